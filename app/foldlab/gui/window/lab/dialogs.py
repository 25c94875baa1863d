"""The lab's dialogs: who the student is, and what an assignment says."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from foldlab.gui import theme
from foldlab.gui.widgets import Sentence, column, dialog_buttons, scrolling
from foldlab.gui.window.lab.book_page import LONGEST_LINE
from foldlab.gui.window.lab.passages import TextBox
from foldlab.labbook.model import Task
from foldlab.messages import tr


class StudentDialog(QDialog):
    """Asked before an assignment begins, since the number decides the seed."""

    def __init__(self, parent: QWidget, title: str, text: str, note: str, student: str, number: str) -> None:
        super().__init__(parent, minimumWidth=500)
        self.setWindowTitle(tr("Start the Lab"))
        self.student = QLineEdit(student, maxLength=LONGEST_LINE)
        self.number = QLineEdit(number, maxLength=LONGEST_LINE)
        form = QFormLayout()
        form.addRow(tr("Full name"), self.student)
        form.addRow(tr("Student number"), self.number)
        box, self._start = dialog_buttons(self, tr("Start"))
        seed = tr("Your number decides your random seed, so type it as your teacher knows it.")
        heading, hint = Sentence(title[:LONGEST_LINE], "heading"), Sentence(f"{seed} {note}".strip(), "muted")
        layout = column(self, spacing=10, margin=16, parts=[heading, Sentence(text[:600]), form, hint, box])
        for field in (self.student, self.number):
            field.textChanged.connect(self._refresh)
        self._refresh()
        self.resize(500, layout.totalHeightForWidth(500))

    def _refresh(self) -> None:
        self._start.setEnabled(bool(self.student.text().strip() and self.number.text().strip()))


class AssignmentDialog(QDialog):
    """The text that students will see for the lab and for each of its tasks."""

    def __init__(
        self, parent: QWidget, title: str, text: str, tasks: Sequence[Task], files: Sequence[str]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Save as an Assignment"))
        self.resize(760, min(640, self.screen().availableSize().height() - 70))
        self._tasks = tasks
        self.title = theme.styled(
            QLineEdit(title, maxLength=LONGEST_LINE, accessibleName=tr("Title")), "heading"
        )
        self.text = TextBox(text, tr("Introduction"), tr("What is the lab about?"), 3)
        self.headings = [
            QLineEdit(task.heading, maxLength=LONGEST_LINE, accessibleName=tr("Heading")) for task in tasks
        ]
        self.texts = [
            TextBox(task.text, tr("Task"), tr("What should the student do?"), 6 if task.text else 3)
            for task in tasks
        ]
        body = QWidget()
        inner = column(body, spacing=4)
        for heading, words in zip([self.title, *self.headings], [self.text, *self.texts], strict=True):
            heading.setCursorPosition(0)
            inner.addWidget(theme.styled(heading, "heading"))
            inner.addWidget(words, 1)
            inner.addSpacing(10)
        area = scrolling(body)
        self.with_answers = QCheckBox(
            tr("Include the model answers, so that students get ticks and can ask for the solution")
        )
        given = tr("Students get these files: {names}.", names=", ".join(files)) if files else ""
        kept = tr(
            "Your results and conclusions go into a second file, for marking. Keep that one to yourself."
        )
        box, _save = dialog_buttons(self, tr("Save…"))
        parts = area, Sentence(given), self.with_answers, Sentence(kept, "muted"), box
        column(self, spacing=8, margin=16, parts=parts).setStretchFactor(area, 1)

    def tasks(self) -> list[Task]:
        return [
            replace(task, heading=heading.text().strip() or task.heading, text=text.toPlainText().strip())
            for task, heading, text in zip(self._tasks, self.headings, self.texts, strict=True)
        ]
