"""The lab book, an assignment's steps and marking, in the window."""

import csv
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QProgressDialog

import foldlab
from foldlab.assignment.seeds import seed_of, student_seed
from foldlab.gui.window.lab.feature import LabFeature
from foldlab.labbook.model import Book
from foldlab.labbook.storage import new_folder, open_book
from foldlab.language import choose_language
from foldlab.messages import tr
from support.books import a_download
from support.student import Student
from support.window import LEFT, activate, answering, choosing, click_button, press, run

KEPT = Path(__file__).parents[1] / "limits" / "book_format_1"


@pytest.fixture
def open_window(open_window, worker, monkeypatch):
    """Its windows check answers in the session's worker, and give their books up without a question."""
    windows = []
    monkeypatch.setattr("foldlab.gui.window.lab.feature.WorkerClient", lambda _parent: worker)
    monkeypatch.setattr(worker, "close", lambda: None)

    def opened():
        windows.append(window := open_window())
        window.feature = window.findChild(LabFeature)
        window.lab = window.feature.lab
        return window

    yield opened
    for window in windows:
        window.lab.opened.begin(Book(), None)


def write(window, text):
    QTest.keyClicks(window.focusWidget(), text)


def signing(name, number):
    def answer(dialog):
        for field, text in ((dialog.student, name), (dialog.number, number)):
            field.selectAll()
            QTest.keyClicks(field, text)
        QTest.keyClick(dialog.number, Qt.Key.Key_Return)

    return answer


def test_an_entry_survives_a_crash_and_the_loss_of_its_data(qtbot, open_window, window, task, tmp_path):
    accuracy = run(qtbot, window)[0].main.value
    press(window, "Ctrl+B")
    write(window, "<b>Fine</b>")
    qtbot.waitUntil(lambda: "Fine" in (window.lab.opened.folder / "book.json").read_text(encoding="utf-8"))
    (tmp_path / "data.csv").unlink()
    window.lab.opened._current.lock.unlock()  # as the end of its process would

    again = open_window()
    qtbot.waitUntil(lambda: bool(again.feature.recovery_banner.text))
    click_button(again.feature.recovery_banner, "Restore the Lab Book")
    [card] = again.lab.page.cards.values()
    assert card.conclusion.toPlainText() == "<b>Fine</b>"
    with answering("Cancel"):
        assert not again.close()
    with answering(choosing(tmp_path / "mine")):
        press(again, "Ctrl+S")
    assert open_book(tmp_path / "mine.labbook", new_folder(tmp_path)) == again.lab.opened.book
    QTest.mouseClick(card.reopen, LEFT)
    assert run(qtbot, again)[0].main.value == accuracy
    with answering(choosing(tmp_path / "copy.xml")):
        press(again, "Ctrl+Shift+S")
    shutil.rmtree(again.lab.opened.folder)
    assert foldlab.run(tmp_path / "copy.xml")[0].main.value == accuracy


def test_a_result_that_is_out_of_sight_is_not_added(qtbot, window, task):
    run(qtbot, window)
    press(window, "Ctrl+N")
    press(window, "Ctrl+B")
    assert not window.lab.opened.book.entries and "No result" in window.banner.text


def test_the_built_in_lab_becomes_an_assignment_as_it_is(window, tmp_path):
    window.lab.opened.change(Book(title="Unsaved"))
    with answering(signing("Teacher", "1"), "Don't Save"):
        click_button(window.welcome, "Start the Lab")
    with answering("Save…", choosing(tmp_path / "lab")):
        window.commands["assignment"].trigger()
    handed, kept = (
        open_book(tmp_path / f"lab.{end}", new_folder(tmp_path)) for end in ("assignment", "answers")
    )
    assert len(handed.tasks) == 6 and not handed.assignment.has_answers
    assert all(task.answers for task in kept.tasks)

    with answering("Don't Save"):
        window.files.open(tmp_path / "lab.answers")
    QTest.mouseClick(next(iter(window.lab.page.cards.values())).remove, LEFT)
    with answering("Save…", choosing(tmp_path / "shorter")):
        window.commands["assignment"].trigger()
    assert open_book(tmp_path / "shorter.assignment", new_folder(tmp_path)).tasks == handed.tasks[1:]


def test_a_removed_entry_comes_back_and_a_changed_file_is_not_overwritten(window, tmp_path):
    path = Path(shutil.copy(KEPT / "student.labbook", tmp_path))
    window.files.open(path)
    entries, (first, _second) = window.lab.opened.book.entries, window.lab.page.cards.values()
    QTest.mouseClick(first.remove, LEFT)
    assert window.lab.opened.book.entries == entries[1:]
    click_button(window.banner, "Undo")
    assert window.lab.opened.book.entries == entries and not window.lab.opened.modified
    QTest.keyClicks(window.lab.page.fields["title"], "Mine")
    path.write_bytes(b"somebody else's")
    with answering("Cancel"):
        press(window, "Ctrl+S")
    assert path.read_bytes() == b"somebody else's"


def test_an_assignment_without_answers_seeds_the_canvas_and_shows_no_solution(window):
    with answering(signing("Ala", "77")):
        window.files.open(KEPT / "lab.assignment")
    steps = window.lab.guide.steps
    assert steps.isVisible() and not steps.solution.isVisible()
    assert steps.heading.text() == "Walidacja krzyżowa" and [file.text() for file in steps.files] == [
        "łąka.csv"
    ]
    press(window, "Ctrl+N")
    assert seed_of(window.editor.document) == student_seed("77") and not window.files.modified


@pytest.fixture
def polish():
    choose_language("pl")
    yield
    choose_language("en")


def test_the_solution_comes_on_request_in_polish_and_is_ticked(qtbot, polish, window):
    with answering(signing("Ala", "77")):
        click_button(window.welcome, tr("Start the Lab"))
    with answering("Pokaż"):
        QTest.mouseClick(window.lab.guide.steps.solution, LEFT)
    assert "Prawdziwa dokładność" in window.editor.document.nodes and run(qtbot, window)
    qtbot.waitUntil(lambda: not window.lab.guide.checks)
    book = window.lab.opened.book
    assert (book.revealed, book.ticks) == (("1_split_validation",), {"1_split_validation": "exact"})


def do_the_tasks(qtbot, window, words, count):
    """As the steps say. Each result is ticked before it goes into the book."""
    student, guide = Student(qtbot, window), window.lab.guide

    def add_file(number):
        student.importing(lambda: QTest.mouseClick(guide.steps.files[number], LEFT))

    def validate(text):
        add_file(0)
        student.type(text)
        student.double_click("Validation")
        student.type("naive")
        student.go_up()
        student.click(student.operator("Validation"))

    for number, task in enumerate(window.lab.opened.book.tasks[:count], 1):
        assert guide.task == task and len(window.editor.document.nodes) == 1
        if number <= 3:
            validate(("split val", "x-val", "bootstrapping val")[number - 1])
            student.try_several("split_ratio" if number == 1 else "number_of_validations")
        elif number == 4:
            validate("x-val")
            student.click_on(student.form.rows["leave_one_out"].findChild(QCheckBox))
        elif number == 5:
            add_file(0)
            student.type("naive")
            add_file(1)
            student.type("apply")
            student.type("performance")
        else:
            validate("x-val")
            student.click(student.at(100, 400))
            student.try_several("random_seed")
        student.run()
        qtbot.waitUntil(lambda: not guide.checks)
        assert task.id in window.lab.opened.book.ticks, guide.steps.verdict.words.text()
        click_button(window.results, tr("To Lab Book"))
        write(window, f"{words} {number}")
        qtbot.waitUntil(lambda: not guide.checks)
        if number < count:
            QTest.mouseClick(window.lab.page.cards[window.lab.opened.book.entries[-1].id].next, LEFT)
            activate(window)


def written(qtbot, window, act, *answers):
    """Do something that ends with a file, and wait for it."""
    window.banner.hide()
    with answering(*answers):
        act()
    qtbot.waitUntil(lambda: bool(window.banner.text))
    qtbot.waitUntil(lambda: not any(dialog.isVisible() for dialog in window.findChildren(QProgressDialog)))


@pytest.mark.parametrize(("tasks", "size"), [(1, 4), pytest.param(6, 30, marks=pytest.mark.slow)])
def test_from_setting_an_assignment_to_the_returned_marks(qtbot, polish, open_window, tmp_path, tasks, size):
    teacher = open_window()
    with answering(signing("Teacher", "1")):
        click_button(teacher.welcome, tr("Start the Lab"))
    do_the_tasks(qtbot, teacher, "The model conclusion of task", tasks)

    def setting(dialog):
        QTest.keyClicks(dialog.title, "2027: ")
        dialog.with_answers.click()
        click_button(dialog, tr("Save…"))

    written(qtbot, teacher, teacher.commands["assignment"].trigger, setting, choosing(tmp_path / "lab"))

    student = open_window()
    with answering(choosing(tmp_path / "lab.assignment"), signing("Zofia", "301234")):
        click_button(student.welcome, tr("Open an Assignment"))
    do_the_tasks(qtbot, student, "This is what I have learned from task", tasks)
    written(
        qtbot,
        student,
        lambda: click_button(student.lab.page, student.commands["pack"].iconText()),
        choosing(tmp_path / "Zofia.zip"),
    )

    assignment = open_book(tmp_path / "lab.assignment", source := new_folder(tmp_path / "class")).assignment
    download = a_download(tmp_path / "class" / "download.zip", source, assignment, size - 1)
    with zipfile.ZipFile(download, "a") as archive:
        archive.write(tmp_path / "Zofia.zip", "A Zofia_77_assignsubmission_file/Zofia.zip")
    with answering(tr("In a &Zip…").replace("&", ""), choosing(download)):
        teacher.commands["mark"].trigger()
    marking = teacher.feature.marking
    page = marking.page
    qtbot.waitUntil(lambda: marking.running is None, timeout=600_000)

    def cells(name, column):
        return [page.model.text(line, column) for line in page.model.lines if line.row.student == name]

    assert len({line.row.student for line in page.model.lines}) == size
    assert cells("Zofia", "reproduces") == ["tak"] * tasks
    assert set(cells("Zofia", "agrees")) <= {"dokładnie", "w granicach rozrzutu"}
    assert {line.row.student for line in page.model.lines if line.row.same_as} == {
        f"Student 0{n}" for n in "1234" if size == 30
    }
    wrong = {line.row.student for line in page.model.lines if str(line.row.agrees) in ("nie", "brak wpisu")}
    assert wrong == {f"Student {n:02}" for n in range(5, size - 2, 5)}

    activate(teacher)
    QTest.mouseClick(page.comment.viewport(), LEFT)
    write(teacher, "Well done")
    QTest.mouseClick(page.points, LEFT)
    for points in ("2,5", "3"):
        write(teacher, points)
        QTest.keyClick(page.points, Qt.Key.Key_Return)
    page.table.selectRow(0)
    QTest.mouseClick(page.open, LEFT)
    assert run(qtbot, teacher) and seed_of(teacher.editor.document) == student_seed("301234")
    teacher.commands["marking"].trigger()
    written(qtbot, teacher, page.export.click, choosing(tmp_path / "marks.csv"))
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    assert len(rows) == size and rows[0]["numer albumu"] == "301234"
    assert rows[0]["suma punktów"] == ("5,5" if tasks > 1 else "2,5")
    assert "Well done" in rows[0]["komentarz"]
    written(qtbot, teacher, page.feedback.click, choosing(tmp_path))
    assert len(list((tmp_path / "download-uwagi").glob("*.pdf"))) == size

    later = open_window()
    later.files.open(download)
    qtbot.waitUntil(lambda: bool(later.feature.marking.page.model.lines))
    QApplication.processEvents()
    assert later.feature.marking.page.points.text() == "2,5"


@pytest.mark.parametrize(
    ("command", "first", "typed", "kept"),
    [
        ("save as", (), "lab.2", "lab.2.labbook"),
        ("book pdf", (), "lab.2", "lab.2.pdf"),
        ("assignment", ("Save…",), "lab.2", "lab.2.assignment"),
        ("assignment", ("Save…",), "lab", "lab.answers"),
    ],
)
def test_a_file_that_the_dialog_did_not_name_is_not_replaced_unasked(
    qtbot, window, tmp_path, command, first, typed, kept
):
    window.files.open(Path(shutil.copy(KEPT / "student.labbook", tmp_path)))
    (tmp_path / kept).write_bytes(b"earlier work")
    with answering(*first, choosing(tmp_path / typed), "Keep It"):
        window.commands[command].trigger()
    assert (tmp_path / kept).read_bytes() == b"earlier work"
    with answering(*first, choosing(tmp_path / typed), "Overwrite"):
        window.commands[command].trigger()
    qtbot.waitUntil(lambda: not window.findChild(QProgressDialog))
    assert (tmp_path / kept).read_bytes() != b"earlier work"


def test_a_tick_that_arrives_behind_a_dialog_is_kept(window):
    opened = window.lab.opened

    def ticking(task, button):
        def answer(dialog):
            opened.change(replace(opened.book, ticks={**opened.book.ticks, task: "exact"}))
            click_button(dialog, button)

        return answer

    with answering(signing("Ala", "77")):
        click_button(window.welcome, "Start the Lab")
    with answering(ticking("1_split_validation", "Show It")):
        QTest.mouseClick(window.lab.guide.steps.solution, LEFT)
    with answering(ticking("3_bootstrap", "Save…"), "Cancel"):
        window.commands["assignment"].trigger()
    assert list(opened.book.ticks) == ["1_split_validation", "3_bootstrap"]
