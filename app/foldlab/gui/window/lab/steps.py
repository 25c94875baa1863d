"""The Steps panel beside the canvas: an assignment's tasks with their ticks, the chosen one's text, and the data."""

import html
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from foldlab.assignment.agreement import TICKS, Agreement
from foldlab.assignment.seeds import student_seed
from foldlab.gui import theme
from foldlab.gui.widgets import Glyph, Sentence, column, discard, scrolling, text_button, tooltip
from foldlab.labbook.model import Book, Task
from foldlab.messages import tr
from foldlab.report.text import printable, shortened

IN_A_ROW = 6


class VerdictLine(QWidget):
    """Whether a result agrees with the model answer, as a sign and a sentence."""

    def __init__(self) -> None:
        super().__init__()
        self._sign, self.words = Glyph(16), Sentence()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._sign, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.words, 1)

    def say(self, found: Agreement | None) -> None:
        self.setVisible(found is not None)
        self.words.say(shortened(found.reason, 260) if found else "")
        if found:
            self.setToolTip(tooltip(found.reason))
            sign = theme.sign("notice" if found.level == "partly" else "warning")
            self._sign.show_icon(theme.icon("circle-check", "success") if found.tick else sign)


class StepsPanel(QFrame):
    task_chosen = Signal(str)
    file_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__(minimumWidth=270)
        theme.styled(self, "paper")
        self.buttons: dict[str, QPushButton] = {}
        self.files: list[QWidget] = []
        self._group, self._grid = QButtonGroup(self), QGridLayout()
        self._grid.setSpacing(3)
        self._grid.setContentsMargins(0, 0, 0, 3)
        self.heading, self.text, self._about = Sentence(role="heading"), Sentence(), Sentence(role="muted")
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = QWidget()
        column(body, spacing=6, parts=[self.heading, self.text, self._about]).addStretch()
        self._area = scrolling(body)
        self._area.setBackgroundRole(QPalette.ColorRole.Base)
        body.setAutoFillBackground(False)
        self._data = QGridLayout()
        self._data.setSpacing(0)
        self.verdict = VerdictLine()
        self.use_seed = QPushButton(tr("Use My Seed"))
        self.clear = text_button("file-plus", tr("Empty Canvas"))
        self.solution = text_button("lightbulb", tr("Solution"))
        tools = QHBoxLayout()
        tools.addWidget(self.clear)
        tools.addStretch()
        tools.addWidget(self.solution)
        parts = self._grid, self._area, self._data, self.verdict, self.use_seed, tools
        column(self, spacing=5, margin=8, parts=parts).setStretchFactor(self._area, 1)
        self.use_seed.hide()

    def begin(self, tasks: Sequence[Task], files: Sequence[Path]) -> None:
        for widget in (*self.buttons.values(), *self.files):
            discard(widget)
        self.buttons, self.files = {}, []
        for at, task in enumerate(tasks):
            button = self.buttons[task.id] = theme.styled(QPushButton(str(at + 1), checkable=True), "step")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(partial(self._choose, task.id))
            self._group.addButton(button)
            self._grid.addWidget(button, *divmod(at, IN_A_ROW))
        side_by_side = 1 + all(len(path.name) <= 16 for path in files)
        for at, path in enumerate(sorted(files, key=lambda path: "test" in path.name.lower())):
            file = text_button("file-spreadsheet", shortened(path.name, 32))
            file.setToolTip(tooltip(tr("Add {name} to the process", name=path.name)))
            file.clicked.connect(lambda _checked=False, path=path: self.file_chosen.emit(path))
            self._data.addWidget(file, *divmod(at, side_by_side))
            self.files.append(file)

    def _choose(self, id: str, _checked: bool = False) -> None:
        self._area.verticalScrollBar().setValue(0)
        self.task_chosen.emit(id)

    def follow(self, book: Book, task: Task) -> None:
        """A tick marks a task that agrees with the model answer, and a book one that only has an entry."""
        for each in book.tasks:
            tick, written = book.ticks.get(each.id), bool(book.entries_for(each.id))
            sign = theme.icon("circle-check", "success") if tick else theme.icon("notebook-pen", "muted")
            state = str(TICKS[tick].reason) if tick else tr("It is in the lab book.") if written else ""
            button = self.buttons[each.id]
            button.setIcon(sign if state else QIcon())
            button.setToolTip(tooltip(f"{each.heading}\n{state}".strip()))
            button.setAccessibleName(f"{each.heading} {state}")
        self.buttons[task.id].setChecked(True)
        self.heading.say(task.heading)
        self.text.say(_formatted(task.text))
        seed = (
            tr("Your random seed is {seed}.", seed=str(student_seed(book.number)))
            if book.number.strip()
            else ""
        )
        self._about.say(f"{book.assignment.text if book.assignment else ''}\n{seed}".strip())
        self.solution.setVisible(bool(task.answers))


def _formatted(text: str) -> str:
    """A task's plain text as markup. A line that starts with a number or a dash hangs from it."""
    paragraphs = []
    for line in text.split("\n"):
        indent = 16 if re.match(r"(\d{1,2}[.)]|[-•]) ", line) else 0
        style = f"margin: 0 0 3px {indent}px; text-indent: -{indent}px"
        paragraphs.append(f"<p style='{style}'>{html.escape(printable(line))}</p>")
    return "".join(paragraphs)
