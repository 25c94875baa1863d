import csv
import os
import subprocess
import sys
import zipfile
from contextlib import closing

import pandas
import psutil
import pytest

import foldlab
from foldlab.editing.rename import rename
from foldlab.marking.summary import SummaryRow, completed, outline, write_summary
from foldlab.messages import Problem, _
from foldlab.values import LogTable
from foldlab.worker import supervisor
from support.processes import op, process, table
from support.submissions import (
    command,
    endless,
    held_out,
    json_lines,
    looped,
    validated,
    write,
    write_data,
    writing,
)


def read_summary(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {os.path.basename(row["file"]): row for row in csv.DictReader(file)}  # noqa: PTH119


def test_a_class_of_submissions(tmp_path, temporary):
    folder = tmp_path / "class"
    for seed, name in enumerate(("data", "train", "test")):
        write_data(folder / f"{name}.csv", seed=seed)
    write(folder / "1.xml", writing("write_csv", "data.csv", "csv_file"))
    write(folder / "2.xml", writing("write_csv", "10.xml", "csv_file"))
    write(folder / "3.xml", writing("write_csv", "summary.csv", "csv_file"))
    (folder / "4.xml").write_text("<process><oper", encoding="utf-8")
    write(folder / "5.xml", held_out())
    write(folder / "6.xml", held_out(test="train.csv"))
    write(
        folder / "deep" / "7.rmp",
        looped({"Validation.number_of_validations": "2,3"}, validated("own.csv")),
    )
    write(folder / "10.xml", rename(validated(number_of_validations=4), "Validation", "=1+1"))
    write_data(folder / "deep" / "own.csv")
    secret = write_data(tmp_path / "secret.csv", 90, seed=7)
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}

    result = command("run", folder, "--summary", folder / "summary.csv", "--test-data", secret)
    assert result.exit_code == 1 and "6 of 8 ran" in result.stdout
    rows = read_summary(folder / "summary.csv")
    assert [row["ran"] for row in rows.values()] == ["yes", "no", "yes", "no", "yes", "yes", "yes", "yes"]
    assert {path: path.read_bytes() for path in folder.rglob("*.*") if path.name != "summary.csv"} == before
    assert not list(temporary.iterdir())
    assert "not well-formed" in rows["4.xml"]["error"]
    assert (
        float(rows["5.xml"]["score"])
        == foldlab.run(folder / "5.xml", {"Test.csv_file": secret})[0].main.value
    )
    assert rows["5.xml"]["validation"] == "separate test data"
    assert rows["5.xml"]["replaced"] == "Test: secret.csv in place of test.csv."
    assert (
        rows["6.xml"]["mistakes"] == "tested-on-training-data" and "No test data" in rows["6.xml"]["replaced"]
    )
    assert (
        rows["7.rmp"]["criterion"] == "accuracy (mean of 2)" and "2,3 (looped)" in rows["7.rmp"]["settings"]
    )
    assert float(rows["10.xml"]["score"]) == foldlab.run(folder / "10.xml")[0].main.value
    assert rows["10.xml"]["settings"].startswith("'=1+1: number of validations = 4")


def test_a_timeout_is_that_files_error(tmp_path, monkeypatch):
    monkeypatch.setattr("foldlab.marking.jobs._LIBRARIES", ())
    write_data(tmp_path / "data.csv")
    files = write(tmp_path / "a.xml", endless()), write(tmp_path / "b.xml", process())
    before = set(psutil.Process().children())
    result = command("run", *files, "--json", "--timeout", 2, "--jobs", 1, "--summary", tmp_path / "s.csv")
    first, second = json_lines(result)
    assert first["error"]["code"] == "timeout" and second["error"] is None
    assert read_summary(tmp_path / "s.csv")["a.xml"]["validation"] == "X-Validation"
    assert not [
        child for child in set(psutil.Process().children()) - before if "spawn_main" in str(child.cmdline())
    ]


def test_the_worker_is_reused_until_it_dies_or_takes_too_much_memory(monkeypatch):
    with closing(supervisor.Supervisor(60)) as calls:
        first = calls.call(os.getpid, told=print)
        assert calls.call(os.getpid, told=print) == first
        with pytest.raises(foldlab.UserError, match="ended from outside"):
            calls.call(os._exit, 9, told=print)
        assert calls.call(os.getpid, told=print) != first
        monkeypatch.setattr(supervisor, "MEMORY_SHARE", 30e6 / psutil.virtual_memory().available)
        hungry = [sys.executable, "-c", "import time; a = b'x' * 80_000_000; time.sleep(60)"]
        with pytest.raises(foldlab.UserError, match="memory ran out"):
            calls.call(subprocess.call, hungry, told=print)
    found = [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == hungry]
    psutil.wait_procs(found, timeout=5)
    assert not [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == hungry]


def test_text_stays_text_in_a_workbook(tmp_path):
    write_summary([SummaryRow(file="=1+1", error="<b>x</b>", scores="$a_b$", score=0.5)], tmp_path / "s.xlsx")
    header, cells = pandas.read_excel(tmp_path / "s.xlsx", header=None, engine="calamine").to_numpy()
    row = dict(zip(header, cells, strict=True))
    assert (row["file"], row["error"], row["scores"], row["score"]) == ("=1+1", "<b>x</b>", "$a_b$", 0.5)


def test_a_workbook_is_wide_enough_to_show_whose_file_it_is(tmp_path):
    write_summary([SummaryRow(file="submissions/Brzęczyszczykiewicz.zip")], tmp_path / "s.xlsx")
    with zipfile.ZipFile(tmp_path / "s.xlsx") as book:
        assert b'<col min="1" max="1" width="37"' in book.read("xl/worksheets/sheet1.xml")


def test_a_folder_of_submissions_is_not_changed_without_a_summary_either(tmp_path):
    before = write_data(tmp_path / "data.csv").read_bytes()
    write(tmp_path / "a.xml", writing("write_csv", "data.csv", "csv_file"))
    assert "not kept" in command("run", tmp_path).stderr and (tmp_path / "data.csv").read_bytes() == before
    command("run", tmp_path, "--write-anywhere")
    assert (tmp_path / "data.csv").read_bytes() != before


def test_one_process_can_prepare_the_data_of_the_next_again_and_again(tmp_path):
    data = tmp_path / "data.csv"
    first = write(tmp_path / "a.xml", writing("write_csv", "data.csv", "csv_file"))
    second = write(
        tmp_path / "b.xml", process(op("read_csv", "R", csv_file="data.csv"), wires=["R.output > result 1"])
    )
    assert command("run", first, second).exit_code == 0
    prepared = data.read_bytes()
    data.write_text("stale\n1\n", encoding="utf-8")
    assert command("run", first, second).exit_code == 0 and data.read_bytes() == prepared


def test_a_row_has_whole_sentences_and_no_rounding_noise():
    plan = foldlab.Process(validated()).plan
    log = LogTable("Log", table(accuracy=[0.7, 0.1 * 7, 0.7]).columns)
    warnings = tuple(Problem("warning", "notice", None, _(text)) for text in ("One.", "Two."))
    row = completed(SummaryRow(), plan, foldlab.Results((log,), ("Log",), warnings=warnings), None)
    assert (row.deviation, str(row.warnings)) == (0, "One. Two.")


@pytest.mark.parametrize("name", ["train", "secret"])
def test_the_summary_never_takes_the_place_of_data(name, tmp_path):
    files = {each: write_data(tmp_path / f"{each}.csv") for each in ("train", "test", "secret")}
    before, task = files[name].read_bytes(), write(tmp_path / "a.xml", held_out())
    result = command("run", task, "--test-data", files["secret"], "--summary", files[name])
    assert result.exit_code == 2 and files[name].read_bytes() == before


def test_test_data_with_other_classes_is_pointed_out(tmp_path):
    for name in ("train", "test"):
        write_data(tmp_path / f"{name}.csv")
    (tmp_path / "secret.csv").write_text("x,y,class\n1,2,A\n3,4,b\n", encoding="utf-8")
    result = command("run", write(tmp_path / "a.xml", held_out()), "--test-data", tmp_path / "secret.csv")
    assert "Its classes A are not in the old file" in result.stderr


def test_the_summary_does_not_depend_on_the_language(monkeypatch):
    plan = foldlab.Process(looped({"Validation.number_of_validations": "2,3"})).plan
    expected = outline(plan).settings
    monkeypatch.setattr("foldlab.messages.Message.__str__", lambda message: "przetłumaczone")
    assert outline(plan).settings == expected


def accuracy(*arguments):
    [line] = json_lines(command("run", "--json", *arguments))
    assert line["error"] is None
    return line["results"][0]["criteria"]["accuracy"]["value"]


@pytest.mark.parametrize("header", ["x,y,class", "x,y,klasa", "a,b,c", "", "reordered"])
@pytest.mark.parametrize("old", ["present", "missing"])
def test_the_teachers_test_data_may_be_written_otherwise(header, old, tmp_path):
    write_data(tmp_path / "lab" / "train.csv")
    plain = write_data(tmp_path / "plain.csv", 200, seed=3)
    secret = write_data(tmp_path / "secret.csv", 200, seed=3, header=header, separator=";")
    if header == "reordered":
        lines = plain.read_text(encoding="utf-8").splitlines()
        secret.write_text("\n".join(",".join(line.split(",")[::-1]) for line in lines), encoding="utf-8")
    columns = {"0": "x.true.real.attribute", "1": "y.true.real.attribute", "2": "answer.true.binominal.label"}
    read = op(
        "read_csv", "Test", csv_file="test.csv", column_separators=",", data_set_meta_data_information=columns
    )
    task = write(tmp_path / "lab" / "task.xml", held_out(read_test=read, label="answer"))
    if old == "present":
        write_data(tmp_path / "lab" / "test.csv", seed=1)
    assert accuracy(task, "--test-data", secret) == accuracy(task, "--set", f"Test.csv_file={plain}")


def test_data_is_replaced_by_name_or_supplied_when_missing(tmp_path):
    task = write(tmp_path / "class" / "jan" / "task.xml", validated(r"C:\lab\Data.csv"))
    mine = write_data(tmp_path / "teacher" / "data.csv", seed=1)
    other = write_data(tmp_path / "teacher" / "other.csv", seed=2)
    expected = [accuracy(task, "--set", f"Read.csv_file={file}") for file in (mine, other)]
    assert expected[0] != expected[1]
    assert accuracy(task, "--data", mine.parent) == expected[0]
    write_data(task.parent / "Data.csv", seed=2)
    assert accuracy(task, "--data", mine.parent) == expected[1]
    assert accuracy(task, "--data", mine) == expected[0]
    write_data(task.parent / "Data.csv", seed=1)
    assert accuracy(task, "--data", f"data={other}") == expected[1]
    assert command("run", task, "--data", tmp_path / "absent.csv").exit_code == 2


def test_a_log_is_marked_by_its_score_and_not_by_its_counter():
    log = LogTable("Log", table(iteration=[1, 2, 3], accuracy=[0.5, 0.7, 0.9]).columns)
    row = completed(SummaryRow(), foldlab.Process(process()).plan, foldlab.Results((log,), ("Log",)), None)
    assert (row.criterion, row.score) == ("accuracy (mean of 3)", pytest.approx(0.7))
