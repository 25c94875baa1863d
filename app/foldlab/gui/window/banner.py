"""One sentence across the top of the window, with buttons for what can be done about it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton

from foldlab.gui import theme
from foldlab.gui.widgets import Glyph, discard, icon_button
from foldlab.messages import Problem, Words, tr

Tone = Literal["error", "warning", "notice"]
Offer = tuple[str, Callable[[], object]]


def opening(text: str, path: Path) -> Offer:
    """The offer to have the system open a file or a folder."""
    return text, lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))


def showing_folder(folder: Path) -> Offer:
    return opening(tr("&Show the Folder"), folder)


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._sign = Glyph(18)
        self._label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setMinimumWidth(200)  # a long path must not widen the window
        self._offers = QHBoxLayout()
        self.buttons: list[QPushButton] = []
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 6, 6)
        row.setSpacing(10)
        row.addWidget(self._sign)
        row.addWidget(self._label, 1)
        row.addLayout(self._offers)
        row.addWidget(icon_button("x", tr("Hide this message"), self.hide))
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def say(self, tone: Tone, sentence: Words, offers: Sequence[Offer] = ()) -> None:
        """Show a sentence, with a button for each offer. A click on one hides the banner first."""
        theme.styled(self, f"{tone}-bar")
        self._sign.show_icon(theme.sign(tone))
        self._label.setText(str(sentence))
        for button in self.buttons:
            discard(button)
        self.buttons = [QPushButton(text, autoDefault=True) for text, _action in offers]
        for button, (_text, action) in zip(self.buttons, offers, strict=True):
            button.clicked.connect(partial(self._take, action))
            self._offers.addWidget(button)
        self.show()

    def complain(self, problem: Problem) -> None:
        self.say("error", problem.sentence)

    def _take(self, action: Callable[[], object], _checked: bool = False) -> None:
        self.hide()
        action()
