import pytest
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from foldlab.gui.editor import Editor
from foldlab.gui.inspector import Inspector
from foldlab.gui.panels.parameters import ParameterPanel
from foldlab.gui.panels.problems import ProblemsPanel
from support.advice import chain, write_data


class AtOnce:
    """A worker that answers in this process."""

    def call(self, function, *arguments, done, failed):
        done(function(*arguments))


class Desk(QWidget):
    """The panels, beside a Run command that notes the document it would run."""

    def __init__(self, qtbot, folder):
        super().__init__()
        self.qtbot, self.folder, self.ran = qtbot, folder, []
        self.editor = Editor(chain(folder), self)
        self.inspector = Inspector(self.editor, AtOnce())
        self.form = ParameterPanel(self.editor, self.inspector)
        self.problems = ProblemsPanel(self.editor, self.inspector)
        run = QAction("Run", self, shortcut="F5")
        run.triggered.connect(lambda: self.ran.append(self.editor.document))
        undo = self.editor.history.createUndoAction(self)
        undo.setShortcut("Ctrl+Z")
        self.addActions([run, undo])
        self.run_button = QToolButton()
        self.run_button.setDefaultAction(run)
        layout = QHBoxLayout(self)
        for widget in (self.run_button, self.form, self.problems):
            layout.addWidget(widget)
        self.resize(680, 700)

    def open(self, document, name=None):
        self.editor.reset(document)
        if name:
            self.editor.reveal(name)
        self.checked()

    def checked(self):
        self.qtbot.waitUntil(lambda: self.inspector.current)
        QTest.qWait(1)

    def field(self, key):
        return self.form.rows[key].field

    def settings(self, name):
        return self.editor.document.nodes[name].settings


@pytest.fixture
def desk(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("foldlab.gui.inspector.DELAY_MS", 0)
    write_data(tmp_path)
    desk = Desk(qtbot, tmp_path)
    qtbot.addWidget(desk)
    with qtbot.waitActive(desk):
        desk.show()
        desk.activateWindow()
    desk.editor.reveal("Validation")
    desk.checked()
    return desk
