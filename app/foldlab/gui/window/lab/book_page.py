"""The Lab Book page: whose book it is, and a card for each entry."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton, QWidget

from foldlab.assignment.seeds import is_foreign, seed_of
from foldlab.gui import theme
from foldlab.gui.widgets import Combo, Sentence, column, discard, icon_button, row, scrolling, text_button
from foldlab.gui.window.lab.guide import Guide
from foldlab.gui.window.lab.open_book import OpenBook
from foldlab.gui.window.lab.passages import TextBox, excerpt_view
from foldlab.gui.window.lab.steps import VerdictLine
from foldlab.labbook.model import Book, BookEntry
from foldlab.labbook.pages import book_title
from foldlab.messages import UserError, tr

LONGEST_LINE = 200


def action_button(action: QAction, primary: bool = False) -> QPushButton:
    """A button that follows a command."""
    button = QPushButton(action.iconText(), toolTip=action.toolTip())
    button.clicked.connect(action.trigger)
    button.setEnabled(action.isEnabled())
    action.enabledChanged.connect(button.setEnabled)
    return theme.styled(button, "primary") if primary else button


class BookPage(QWidget):
    reopen_wanted = Signal(str)
    removal_wanted = Signal(str)
    """Each with the id of an entry."""

    def __init__(self, opened: OpenBook, guide: Guide) -> None:
        super().__init__()
        self._opened, self.guide = opened, guide
        self.cards: dict[str, EntryCard] = {}
        self.fields = {"title": QLineEdit(), "student": QLineEdit(), "number": QLineEdit()}
        self._bar = row(spacing=6)
        self._bar.setContentsMargins(16, 10, 16, 10)
        for (name, field), title, share in zip(
            self.fields.items(), (tr("Title"), tr("Full name"), tr("Student number")), (5, 4, 2), strict=True
        ):
            field.setAccessibleName(title)
            field.setMaxLength(LONGEST_LINE)
            field.textEdited.connect(
                lambda text, name=name: opened.change(replace(opened.book, **{name: text}))
            )
            self._bar.addWidget(theme.styled(QLabel(title), "muted"))
            self._bar.addWidget(field, share)
            self._bar.addSpacing(6)
        self._empty = Sentence(
            tr("The lab book is empty. Run a process, then click To Lab Book above its results."), "muted"
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        body = QWidget()
        self._list = column(body, spacing=12)
        self._list.setContentsMargins(16, 2, 16, 16)
        self._list.addWidget(self._empty, 1)
        self._list.addStretch()
        self._area = scrolling(body)
        column(self, spacing=0, parts=[self._bar]).addWidget(self._area, 1)
        self._followed = ""
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(self._scroll, Qt.ConnectionType.QueuedConnection)
        bar.actionTriggered.connect(self._stay)
        self.removal_wanted.connect(self._stay)
        opened.began.connect(self._forget)
        opened.changed.connect(self._refresh)
        guide.judged.connect(self._refresh)

    def offer(self, actions: Sequence[QAction]) -> None:
        """A button for each, of which the last stands out."""
        for action in actions:
            self._bar.addWidget(action_button(action, action is actions[-1]))

    def write_in(self, id: str) -> None:
        """Scroll to an entry, and put the cursor in its conclusion."""
        self._followed = id
        self.cards[id].conclusion.setFocus()
        self._scroll()

    def _scroll(self) -> None:
        """Repeated as the texts wrap, which moves the card, until the user scrolls or removes an entry."""
        if card := self.cards.get(self._followed):
            self._area.verticalScrollBar().setValue(card.y() - 2)

    def _stay(self) -> None:
        self._followed = ""

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _forget(self) -> None:
        while self.cards:
            discard(self.cards.popitem()[1])

    def _refresh(self) -> None:
        book = self._opened.book
        if not self.isVisible():
            return
        for name, field in self.fields.items():
            if field.text() != getattr(book, name):
                field.setText(getattr(book, name))
        self.fields["title"].setPlaceholderText(book_title(replace(book, title="")))
        for id in self.cards.keys() - {entry.id for entry in book.entries}:
            self._list.removeWidget(self.cards[id])
            discard(self.cards.pop(id))
        for at, entry in enumerate(book.entries):
            if entry.id not in self.cards:
                self.cards[entry.id] = EntryCard(self, self._opened, entry)
            if self._list.indexOf(card := self.cards[entry.id]) != at:
                self._list.insertWidget(at, card)
            card.follow(book, entry)
            card.verdict.say(self.guide.verdict(entry))
        self._empty.setVisible(not book.entries)


class EntryCard(QFrame):
    def __init__(self, page: BookPage, opened: OpenBook, entry: BookEntry) -> None:
        super().__init__()
        theme.styled(self, "sheet")
        self._opened, self._id = opened, entry.id
        try:
            self._seed = seed_of(entry.document(opened.folder))
        except UserError:
            self._seed = None
        self.heading = QLineEdit(entry.heading, maxLength=LONGEST_LINE, accessibleName=tr("Heading"))
        self.heading.textEdited.connect(lambda text: self._change(heading=text))
        self.task = Combo()
        self.task.setAccessibleName(tr("Task"))
        self.task.activated.connect(self._assign)
        self.reopen = text_button("workflow", tr("Open the Process"))
        self.reopen.clicked.connect(lambda: page.reopen_wanted.emit(entry.id))
        self._up = icon_button(
            "arrow-up", tr("Move Up"), lambda: opened.change(opened.book.with_moved(entry.id, -1))
        )
        self._down = icon_button(
            "arrow-down", tr("Move Down"), lambda: opened.change(opened.book.with_moved(entry.id, 1))
        )
        self.remove = icon_button(
            "trash-2", tr("Remove the Entry"), lambda: page.removal_wanted.emit(entry.id)
        )
        top = row(
            theme.styled(self.heading, "heading"), self.reopen, self._up, self._down, self.remove, spacing=8
        )

        self._question, self._seed_note = Sentence(role="muted"), Sentence(role="warning")
        self.verdict = VerdictLine()
        self.conclusion = TextBox(
            entry.conclusion, tr("Conclusion"), tr("What does this result tell you?"), 6
        )
        self.conclusion.setMaximumHeight(220)
        self.conclusion.textChanged.connect(lambda: self._change(conclusion=self.conclusion.toPlainText()))
        self.next = QPushButton(tr("Next Task"))
        self.next.clicked.connect(page.guide.next_task)
        caption = theme.styled(QLabel(tr("Conclusion")), "heading")
        side = column(spacing=6, parts=[self.task, self.verdict, self._seed_note, caption, self._question])
        side.addWidget(self.conclusion, 100)
        side.addWidget(self.next, 0, Qt.AlignmentFlag.AlignRight)
        side.addStretch(1)
        body = row(spacing=24)
        body.addWidget(excerpt_view(entry.excerpt, opened.folder), 3)
        body.addLayout(side, 2)
        column(self, spacing=8, margin=12, parts=[top, body])

    def _change(self, **fields: str) -> None:
        self._opened.change(self._opened.book.with_changed(self._id, **fields))

    def _assign(self) -> None:
        """A heading that was the old task's becomes the new one's."""
        book, task = self._opened.book, self.task.currentData()
        headings = {each.id: each.heading for each in book.tasks}
        plain = task and self.heading.text() in headings.values()
        self._change(task=task, heading=headings[task] if plain else self.heading.text())

    def follow(self, book: Book, entry: BookEntry) -> None:
        if self.heading.text() != entry.heading:
            self.heading.setText(entry.heading)
        if self.conclusion.toPlainText() != entry.conclusion and not self.conclusion.hasFocus():
            self.conclusion.setPlainText(entry.conclusion)
        task = book.task(entry.task)
        self.task.setVisible(bool(book.tasks))
        self.task.offer(
            [*((each.heading, each.id) for each in book.tasks), (tr("(no task)"), "")],
            task.id if task else "",
        )
        self._question.say(task.question if task else "")
        foreign = task and is_foreign(self._seed, book.number)
        self._seed_note.say(
            tr("This was not run with your seed. Open the process, run it and add it again.")
            if foreign
            else ""
        )
        self.next.setVisible(bool(task and book.unanswered))
        self._up.setEnabled(entry is not book.entries[0])
        self._down.setEnabled(entry is not book.entries[-1])
