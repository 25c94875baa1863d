"""The first screen: start something new, go on with a recent file, or take a lesson."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QWidget

from foldlab.gui import theme
from foldlab.gui.widgets import Glyph, Sentence, column, discard, row, scrolling
from foldlab.gui.window.cards import Card, CardGrid
from foldlab.gui.window.files import recent_files
from foldlab.gui.window.lessons import Lesson, done_lessons, lessons
from foldlab.messages import tr

SHOWN_RECENT = 5


class Welcome(QWidget):
    file_chosen = Signal(Path)
    lesson_chosen = Signal(Lesson)

    def __init__(self) -> None:
        super().__init__()
        self.lessons = {lesson.key: lesson for lesson in lessons()}
        self.cards: dict[str, Card] = {}
        """By the lesson's key."""
        self.recent: list[Card] = []
        self.data_note = Sentence(role="muted")
        """Which data the lessons run on."""
        self._topics: list[_Topic] = []
        self._starts, self._recent, self._featured = column(spacing=6), column(spacing=6), column(spacing=8)
        self._recent_heading = theme.styled(QLabel(tr("Recent")), "heading")
        self._sides = scrolling(self._start_column()), scrolling(self._lesson_column())
        self._sides[0].setFixedWidth(300)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for side in self._sides:
            layout.addWidget(side)
        self.show_recent()

    def _start_column(self) -> QWidget:
        body, title = QWidget(), theme.styled(QLabel("Foldlab"), "title")
        name = row(Glyph(40, theme.logo()), title, spacing=10, wide=title)
        motto = Sentence(tr("Build a model, test it honestly, and see how far to trust the number."), "muted")
        layout = column(body, spacing=10, parts=[name, motto, self._starts, self.data_note])
        layout.setContentsMargins(28, 22, 12, 12)
        layout.addSpacing(6)
        layout.addWidget(self._recent_heading)
        layout.addLayout(self._recent)
        layout.addStretch()
        return body

    def _lesson_column(self) -> QWidget:
        body = QWidget()
        layout = column(body, spacing=14, parts=[self._featured])
        layout.setContentsMargins(10, 14, 24, 20)
        for topic, group in groupby(self.lessons.values(), lambda lesson: lesson.topic):
            cards = {lesson.key: self._card(lesson) for lesson in group}
            self.cards |= cards
            self._topics.append(_Topic(str(topic), list(cards.values())))
            layout.addWidget(self._topics[-1])
        layout.addStretch()
        return body

    def _card(self, lesson: Lesson) -> Card:
        card = Card(lesson.title, lesson.summary, lesson.picture)
        card.clicked.connect(lambda: self.lesson_chosen.emit(lesson))
        return card

    def offer(self, starts: Sequence[QAction]) -> None:
        """Add a button for each action. Enter takes the first."""
        for action in starts:
            button = QPushButton(
                action.iconText(), autoDefault=True, minimumHeight=36, toolTip=action.toolTip()
            )
            button.clicked.connect(action.trigger)
            self._starts.addWidget(theme.styled(button, "card" if self.focusProxy() else "primary"))
            self.setFocusProxy(self.focusProxy() or button)

    def feature(self, widget: QWidget) -> None:
        """Show a widget above the lessons, across their whole width."""
        self._featured.addWidget(widget)

    def show_recent(self) -> None:
        for card in self.recent:
            discard(card)
        self.recent = []
        for path in recent_files()[:SHOWN_RECENT]:
            self.recent.append(Card(path.name, str(path.parent)))
            self.recent[-1].clicked.connect(lambda _checked=False, path=path: self.file_chosen.emit(path))
            self._recent.addWidget(self.recent[-1])
        self._recent_heading.setVisible(bool(self.recent))

    def showEvent(self, event: QShowEvent) -> None:
        done = done_lessons()
        for key, card in self.cards.items():
            card.done = key in done
        for topic in self._topics:
            topic.show_progress()
        stops = [
            button
            for side in self._sides
            for button in sorted(side.findChildren(QPushButton), key=lambda each: each in self.cards.values())
        ]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)


class _Topic(QWidget):
    """A heading, with how many of its lessons have been run, over their cards."""

    def __init__(self, title: str, cards: list[Card]) -> None:
        super().__init__()
        self._cards = cards
        self._count = theme.styled(QLabel(), "muted")
        self._bar = QProgressBar(textVisible=False, maximum=len(cards), maximumHeight=6, maximumWidth=90)
        name = theme.styled(QLabel(title, textFormat=Qt.TextFormat.PlainText), "topic")
        heading = row(name, self._count, self._bar, spacing=8, wide=name)
        column(self, spacing=6, parts=[heading, CardGrid(cards)])

    def show_progress(self) -> None:
        done = sum(card.done for card in self._cards)
        self._count.setText(tr("{done} of {total} run", done=done, total=len(self._cards)))
        self._bar.setValue(done)
