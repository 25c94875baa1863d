import csv
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import foldlab
from foldlab.assignment.authoring import save_assignment
from foldlab.assignment.seeds import student_seed
from foldlab.bundled import bundled
from foldlab.document import serialize
from foldlab.editing.rename import rename
from foldlab.labbook.export import export_book
from foldlab.labbook.model import Book
from foldlab.labbook.storage import new_folder, open_book, save_book
from foldlab.marking.marks import Mark, Marks
from foldlab.marking.submissions import Submission, submissions
from foldlab.marking.summary import SummaryRow
from foldlab.marking.table import TableLine
from support import books
from support.books import entry_of, hand_in, right_answers, validated
from support.processes import op, wire
from support.submissions import command, zipped

LIMITS = Path(__file__).parents[1] / "limits"


def summary(path, *arguments):
    command("run", *arguments, "--summary", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def edited(path, change):
    """As with a text editor."""
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    change(data := json.loads(entries["book.json"]))
    return zipped(path, entries | {"book.json": json.dumps(data)})


@pytest.fixture(scope="module")
def marked(lab, tmp_path_factory):
    """The rows of a download, by student. The lab is cut down to its tasks 4 and 5."""
    root, (whole, source) = tmp_path_factory.mktemp("class"), lab
    assignment = replace(whole, id="short", tasks=whole.tasks[3:5])
    save_assignment(assignment, source, root / "lab.assignment", with_answers=False)
    (root / "secret.csv").write_text("x1,x2,class\n1,2,A\n2,1,B\n", encoding="utf-8")
    right, words = right_answers()[3:5], "Each row is tested alone, so the seed plays no part."

    def book(name, number, documents=right, **more):
        return hand_in(
            root / "made" / f"{name}.labbook",
            source,
            assignment.without_answers(),
            name,
            number,
            documents,
            **more,
        )

    def forge(data):
        data["entries"][0]["excerpt"][0]["text"] = "99%"
        data["entries"][1]["process"] = serialize(books.tested(test=root / "secret.csv"))

    made = [
        book("Honest", "1", conclusions=["It agrees.", "Close to the others, as I expected it to be."]),
        book("Terse", "2", conclusions=["It agrees.", "Fine."]),
        book("Source", "3", conclusions=[words, "One."]),
        book("Copier", "4", conclusions=[words.upper().replace(",", ""), "Two."]),
        book("Lender", "5"),
        book("Borrower", "6", seed=student_seed("5")),
        book("Mistaken", "7", [validated("x_validation"), books.tested(test=books.TRAIN)]),
        book("Hasty", "8", [None, right[1]]),
        edited(book("Forger", "9"), forge),
    ]
    entries = {
        f"{path.stem}_{at}_assignsubmission_file/{path.name}": path.read_bytes()
        for at, path in enumerate(made)
    }
    export_book(
        open_book(made[0], folder := new_folder(root / "made")), folder, packed := root / "made" / "lab.zip"
    )
    entries["Honest_0_assignsubmission_file/lab.zip"] = packed.read_bytes()
    entries["Old_20_assignsubmission_file/old.zip"] = next((LIMITS / "format_1").glob("*.zip")).read_bytes()
    entries["Broken_21_assignsubmission_file/lab.zip"] = b"PK but no zip"
    entries["Writer_22_assignsubmission_file/report.docx"] = b"words"
    rows = {}
    for row in summary(root / "summary.csv", zipped(root / "download.zip", entries)):
        rows.setdefault(row["student"], []).append(row)
    return rows


def column(rows, name):
    return [row[name] for row in rows]


def test_honest_work_reproduces_and_agrees_even_if_handed_in_twice(marked):
    for row in (*marked["Honest"], *marked["Terse"]):
        assert (row["reproduces"], row["agrees"], row["mistakes"], row["same_as"]) == (
            "yes",
            "exactly",
            "",
            "",
        )
    assert column(marked["Terse"], "conclusion") == ["It agrees.", "Fine."]
    assert Path(marked["Terse"][0]["file"]).parts[-3:] == (
        "download.zip",
        "Terse_1_assignsubmission_file",
        "Terse.labbook",
    )


def test_copies_name_each_other(marked):
    def named(student):
        return [row["same_as"].partition(" (")[0] for row in marked[student]]

    assert (named("Source"), named("Copier")) == (["Copier", ""], ["Source", ""])
    assert (named("Lender"), named("Borrower")) == (["Borrower"] * 2, ["Lender"] * 2)
    assert column(marked["Borrower"] + marked["Lender"], "mistakes") == ["foreign-seed"] * 2 + [""] * 2


def test_wrong_missing_and_forged_entries(marked):
    assert column(marked["Mistaken"], "agrees") == ["no", "no"]
    assert column(marked["Mistaken"], "reproduces") == ["yes", "yes"]
    assert "tested-on-training-data" in marked["Mistaken"][1]["mistakes"]
    assert column(marked["Hasty"], "agrees") == ["no entry", "exactly"]
    assert column(marked["Forger"], "reproduces") == ["no", "no"]
    assert "may read" in marked["Forger"][1]["error"]


def test_nobody_in_a_download_is_lost(marked):
    assert column(marked["Old"], "ran") == ["yes"]
    assert "damaged" in marked["Broken"][0]["error"] and "report.docx" in marked["Writer"][0]["error"]


def test_nobody_is_lost_in_a_download_that_was_unpacked_by_hand(tmp_path):
    (home := tmp_path / "Ala_7_assignsubmission_file").mkdir()
    (home / "lab.pdf").touch()
    [found] = submissions([str(tmp_path)], marking=True)
    assert "lab.pdf" in found.fault.message.english()


def test_the_kept_marks_of_format_1_open_whole():
    marks = Marks(Path(__file__).parents[1] / "limits" / "book_format_1" / "class.zip")
    line = TableLine(Submission("Łęcka.zip"), None, None, SummaryRow())
    assert marks.of(line) == Mark(2.5, "Brak wniosku o rozrzucie.")


def test_outside_an_assignment_the_same_process_and_data_is_a_copy(tmp_path, folder):
    root = tmp_path / "class"
    root.mkdir()
    first = validated("x_validation", sweep=("Validation.number_of_validations", "2,3"))
    foldlab.Process(first).save(root / "a.xml")
    foldlab.Process(rename(first, "Validation", "Mine")).save(root / "b.xml")
    save_book(Book(entries=(entry_of(first, folder),)), folder, root / "c.labbook")
    foldlab.Process(first).set({"Process.random_seed": 5}).save(root / "d.xml")
    foldlab.load(bundled("workflows") / "lab" / "4_leave_one_out.xml").save(root / "e.xml")
    rows = summary(tmp_path / "summary.csv", root)
    named = [[Path(name).name for name in row["same_as"].split("; ")] for row in rows]
    assert named == [
        ["b.xml", "c.labbook"],
        ["a.xml", "c.labbook"],
        ["a.xml", "b.xml"],
        [""],
        ["lesson 4_leave_one_out"],
    ]


def test_a_student_s_zip_with_zipped_data_is_no_download(tmp_path):
    path = zipped(tmp_path / "a.zip", {"task.xml": serialize(validated("x_validation")), "data.zip": b""})
    assert [each.file for each in submissions([str(path)])] == [str(path)]


def test_the_command_line_runs_and_exports_a_book(tmp_path):
    book = LIMITS / "book_format_1" / "student.labbook"
    assert command("run", book, "--json").stdout.count('"error": null') == 2
    assert command("export", book, tmp_path / "a.html").exit_code == 0
    assert "Ziarno nic nie zmienia." in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_the_audit_finds_a_score_on_only_the_rows_that_were_right(tmp_path):
    honest = books.tested()
    [inner] = honest.root.subprocesses
    keep = op("filter_examples", "Keep", condition_class="correct_predictions")
    wires = [each for each in inner.wires if each.to_op != "Score"]
    wires += map(
        wire,
        ["Apply.labelled data > Keep.example set input", "Keep.example set output > Score.labelled data"],
    )
    leaky = replace(
        honest.root, subprocesses=(replace(inner, nodes=(*inner.nodes, keep), wires=tuple(wires)),)
    )
    foldlab.Process(honest).save(tmp_path / "a.xml")
    foldlab.Process(replace(honest, root=leaky)).save(tmp_path / "b.xml")
    assert column(summary(tmp_path / "summary.csv", tmp_path), "mistakes") == ["", "scores-on-noise"]
