"""Results next to the canvas, their refresh after an edit, and what Export takes."""

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressDialog

from foldlab.document.edits import move, set_settings
from foldlab.gui import language
from foldlab.gui.window import auto_refresh
from foldlab.gui.window.manual import ManualWindow
from support.processes import op
from support.window import LEFT, activate, answering, choosing, cross_validation, press, run


@pytest.fixture(autouse=True)
def any_run_is_quick(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr(auto_refresh, "QUICK_SECONDS", 600)
    monkeypatch.setattr(auto_refresh, "LIMIT_MS", 600_000)


def set_folds(window, folds):
    window.editor.edit(
        "", set_settings(window.editor.document, "Validation", {"number_of_validations": folds})
    )


def folds_shown(window):
    return window.results.run.document.nodes["Validation"].settings.get("number_of_validations")


def test_results_stand_beside_the_canvas_until_that_panel_is_closed(qtbot, window, task):
    canvas, places = window.design.canvas, window.results_places
    run(qtbot, window)
    assert canvas.isVisible() and window.results.isVisible() and canvas.width() > 600
    QTest.mouseClick(window.design.operators_tab, LEFT)
    run(qtbot, window)
    assert window.design.operators.isVisible()
    QTest.mouseClick(places.enlarger, LEFT)
    assert window.results.isVisible() and not canvas.isVisible()
    press(window, "F8")
    places.toggle.trigger()
    assert not window.results.isVisible()
    run(qtbot, window)
    assert window.results.isVisible() and not canvas.isVisible()
    places.to_side.trigger()
    assert window.results.isVisible() and canvas.isVisible()


def test_edits_refresh_one_run_and_leave_the_focus_alone(qtbot, window, task):
    run(qtbot, window)
    window.design.parameters.name.setFocus()
    focused = window.focusWidget()
    for folds in ("3", "4"):
        set_folds(window, folds)
        qtbot.waitUntil(lambda folds=folds: folds_shown(window) == folds)
    assert window.results.run.results.json() == window.editor.process.run().json()
    assert len(window.results.history.runs) == 2 and window.focusWidget() is focused

    set_folds(window, "nonsense")
    qtbot.waitUntil(window.results_places.remark.isVisible)
    assert (folds_shown(window), window.banner.text) == ("4", "")
    run(qtbot, window)
    assert (
        window.editor.statuses["Validation"] == "failed" and "Press F5" in window.results_places.remark.text()
    )
    press(window, "Ctrl+Z")
    assert window.results_places.remark.isHidden()


def test_a_slow_or_writing_process_is_only_marked_as_changed(qtbot, window, tmp_path):
    writer = op("write_csv", "Write", csv_file="out.csv")
    wires = ["Validation.averagable 1 > result 1", "Validation.training > Write.input"]
    window.files.open(cross_validation(tmp_path, writer, wires=wires))
    run(qtbot, window)
    window.editor.edit("", move(window.editor.document, window.design.canvas.pane.place, {"Write": (9, 300)}))
    assert window.results_places.remark.isHidden()
    set_folds(window, "3")
    assert "Press F5" in window.results_places.remark.text()

    window.editor.history.setClean()
    window.files.open(cross_validation(tmp_path))
    assert not window.results.isVisible()
    run(qtbot, window)
    window.runner.seconds = 601
    set_folds(window, "3")
    assert "Press F5" in window.results_places.remark.text()


def test_export_takes_the_run_on_screen(qtbot, window, task, tmp_path):
    set_folds(window, "3")
    run(qtbot, window)
    press(window, "F9")
    set_folds(window, "4")
    (tmp_path / "data.csv").unlink()  # so that it cannot be run again
    activate(window)
    with answering(choosing(tmp_path / "report.html")):
        window.commands["report"].trigger()
    qtbot.waitUntil(lambda: not window.findChild(QProgressDialog))
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "3-fold" in report and "4-fold" not in report
    assert "differs" in window.banner.text


def test_the_problems_panel_takes_room_only_for_problems(qtbot, window, task):
    qtbot.waitUntil(lambda: window.design.inspector.current)
    assert not window.design.problems.isVisible()
    set_folds(window, "nonsense")
    qtbot.waitUntil(window.design.problems.isVisible)


def test_help_opens_the_manual_in_the_users_language(open_window):
    language.choose("pl")
    try:
        window = open_window()
        window.commands["window manual"].trigger()
    finally:
        language.choose("en")
    browser = window.findChild(ManualWindow).browser
    assert browser.toPlainText().startswith("Okno programu")
    browser.anchorClicked.emit(QUrl("lab.pl.md"))
    assert browser.toPlainText().startswith("Laboratorium")
