import hashlib
import re
from dataclasses import replace
from html.parser import HTMLParser
from importlib.metadata import version

import numpy as np

import foldlab
from foldlab.document import Place
from foldlab.document.notes import add_note, new_note
from foldlab.editing.rename import rename
from foldlab.report.page import page
from foldlab.report.paper import Paper
from foldlab.values import Collection
from foldlab.values.blocks import Chart, Series, Table
from support.processes import op, process, table
from support.submissions import command, held_out, looped, reader, validated, write, write_data


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.references, self.texts = set(), [], []
        self.feed(text)
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.references += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data)


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_the_page_holds_everything_and_needs_nothing_else(tmp_path):
    data = write_data(tmp_path / "data.csv")
    document = validated(number_of_validations=3, use_local_random_seed=True, local_random_seed=4711)
    task = write(
        tmp_path / "task.xml", add_note(document, Place("Validation", 1), new_note("Wniosek", (0, 200)))
    )
    assert command("run", task, "--report", tmp_path / "out.html").exit_code == 0
    text = (tmp_path / "out.html").read_text(encoding="utf-8")
    found, accuracy = Page(text), foldlab.run(task)[0]["accuracy"].value
    for wanted in (
        sha256(data),
        version("foldlab"),
        "Wniosek",
        "4711",
        "2001",
        f"{accuracy:.1%}",
        "ROC curve",
    ):
        assert wanted in found.text
    assert text.count('class="diagram"') == 2
    assert not found.tags & {"script", "link", "iframe", "details"}
    assert all(reference.startswith(("#", "data:")) for reference in found.references)


def test_names_and_values_stay_text(tmp_path):
    rows = "".join(f"{n},{n % 3},{label}\n" for n, label in enumerate(["<b>x</b>", "$a_b$", "=1+1"] * 6))
    (tmp_path / "data.csv").write_text("<script>,$c_d$,class\n" + rows, encoding="utf-8")
    document = validated(wires=["Validation.training > result 2"], number_of_validations=2)
    document = rename(document, "Validation", "<img src=x>")
    document = add_note(document, Place("Process"), new_note("<u>note</u>", (0, 200)))
    foldlab.Process(replace(document, folder=tmp_path, macros=(("<s>", "<i>"),))).report(
        tmp_path / "o.html", "<em>"
    )
    found = Page((tmp_path / "o.html").read_text(encoding="utf-8"))
    assert not found.tags & {"script", "img", "u", "s", "i", "em"}
    for text in ("<b>x</b>", "$a_b$", "=1+1", "<script>", "<img src=x>", "<u>note</u>", "<s>", "<i>", "<em>"):
        assert text in found.texts


def test_a_failed_run_and_an_unreadable_file_each_get_their_own_page(tmp_path):
    write_data(tmp_path / "a" / "train.csv")
    write(tmp_path / "a" / "task.xml", held_out(test="gone.csv"))
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "task.xml").write_text("", encoding="utf-8")
    assert command("run", tmp_path / "a", tmp_path / "b", "--report", tmp_path / "r.html").exit_code == 1
    first, second = (Page((tmp_path / f"r-{n}-task.html").read_text(encoding="utf-8")) for n in "ab")
    assert '"gone.csv" does not exist' in first.text and sha256(tmp_path / "a" / "train.csv") in first.text
    assert "The file is empty" in second.text


def test_the_checksums_are_of_the_files_as_they_were_read(tmp_path):
    sums = [sha256(write_data(tmp_path / f"{n}.csv", seed=n)) for n in range(4)]
    inner = process(
        reader("Read", "0.csv"),
        op("write_csv", "Write", csv_file="1.csv"),
        wires=["Read.output > Write.input"],
    )
    task = write(tmp_path / "task.xml", looped({"Read.csv_file": "1.csv,2.csv,3.csv"}, inner))
    command("run", task, "--overwrite", "--report", tmp_path / "out.html")
    text = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert re.findall(r"\b[0-9a-f]{64}\b", text) == sums[1:]


def test_a_report_from_python_changes_no_other_file(tmp_path, temporary):
    data = write_data(tmp_path / "data.csv")
    before = data.read_bytes()
    document = process(
        reader("Read", data),
        op("write_csv", "Write", csv_file="data.csv"),
        wires=["Read.output > Write.input"],
    )
    results = foldlab.Process(replace(document, folder=tmp_path)).report(tmp_path / "r.html")
    assert results.error is None and data.read_bytes() == before
    assert not list(temporary.iterdir())


def test_a_slip_cannot_overwrite_the_process(tmp_path):
    task = write(tmp_path / "task.xml", validated())
    assert command("run", "--report", task, task).exit_code == 2
    assert command("run", "--summary", tmp_path / "absent" / "s.csv", task).exit_code == 2
    assert foldlab.load(task)


def test_huge_results_give_a_small_page():
    wide = table(**{f"c{n}": np.arange(300.0) for n in range(200)}, text=["x" * 100_000] * 300)
    values = (Collection((wide,) * 500), *[table(text=["x" * 100_000])] * 80)
    text = page("title", None, foldlab.Results(values, ("Loop",) * len(values)))
    assert len(text) < 300_000 and "and 31 more" in text


def test_a_wide_table_is_cut_into_parts_that_fit_the_paper():
    wide = Table("T", [f"column{n}" for n in range(30)], [list(range(30))], frozenset([(0, 29)]))
    parts = Paper(1, 1000).fitted([wide])
    assert len(parts) > 2 and all(part.header[0] == "column0" for part in parts)
    assert [cell for part in parts for cell in part.rows[0][1:]] == list(range(1, 30))
    assert parts[-1].emphasis == {(0, len(parts[-1].header) - 1)}
    charts = Paper(1, 0).fitted([Chart("C", [Series("", [1], [1])])] * 3)
    assert str(charts[1].text) == "2 more tables and plots are in the window."
