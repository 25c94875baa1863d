import shutil
import zipfile

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QProgressDialog

import foldlab
from foldlab.document import serialize
from foldlab.document.edits import set_settings
from support.submissions import endless, validated, write, write_data, zipped
from support.window import activate, answering, choosing, press, run


def hand_in(window, command, path):
    activate(window)
    with answering(choosing(path)):
        window.commands[command].trigger()


def wait(qtbot, window):
    qtbot.waitUntil(lambda: not window.findChild(QProgressDialog))


def wait_for_workers(qtbot, window):
    """Windows cannot delete a file that a check or an audit is reading."""
    qtbot.waitUntil(lambda: not window.worker.busy and not window.run_worker.busy)


def test_the_zip_holds_unsaved_edits_and_opens_again(qtbot, window, task, tmp_path):
    window.editor.edit("", set_settings(window.editor.document, "Validation", {"number_of_validations": "3"}))
    expected = run(qtbot, window).json()["results"]
    hand_in(window, "pack", tmp_path / "lab.zip")
    wait(qtbot, window)
    assert window.banner.text == f"Wrote {tmp_path / 'lab.zip'} with data.csv, process.xml, report.html"
    assert b"3-fold" in zipfile.ZipFile(tmp_path / "lab.zip").read("report.html")
    wait_for_workers(qtbot, window)
    (tmp_path / "data.csv").unlink()

    with answering("Don't Save"):
        window.files.open(tmp_path / "lab.zip")
    unpacked = window.editor.document.folder
    assert run(qtbot, window).json()["results"] == expected
    window.editor.edit("", set_settings(window.editor.document, "Process", {"random_seed": "1"}))
    with answering(choosing(tmp_path / "mine.xml")):
        press(window, "Ctrl+S")
    window.editor.history.undo()  # back to a document that lies in the temporary folder
    press(window, "Ctrl+S")
    wait_for_workers(qtbot, window)
    shutil.rmtree(unpacked)
    assert foldlab.run(tmp_path / "mine.xml").json()["results"] == expected


def test_an_endless_report_can_be_cancelled(qtbot, window, tmp_path):
    write_data(tmp_path / "data.csv")
    window.files.open(write(tmp_path / "task.xml", endless()))
    hand_in(window, "report", tmp_path / "report.html")
    QTest.keyClick(window.findChild(QProgressDialog), Qt.Key.Key_Escape)
    wait(qtbot, window)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "task.xml"]


def test_a_zip_of_several_processes_asks_which(window, tmp_path):
    def second(dialog):
        QTest.keyClick(dialog.findChild(QComboBox), Qt.Key.Key_Down)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    with answering(second):
        window.files.open(
            zipped(tmp_path / "a.zip", {"1.xml": serialize(validated()), "2.xml": serialize(endless())})
        )
    assert "Outer" in window.editor.document.nodes and window.files.source.path is None
