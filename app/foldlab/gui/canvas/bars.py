"""The strips above the panes: the breadcrumb, and each subprocess's name."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSizePolicy, QToolButton, QWidget

from foldlab.datafiles.relocation import file_uses
from foldlab.datafiles.search import SAMPLES, file_name
from foldlab.gui import theme
from foldlab.gui.editor import Editor
from foldlab.gui.widgets import column, discard, drop_down, icon_button, literal, tooltip
from foldlab.messages import tr

_CRUMBS = 4
"""Beyond this many, the middle ones fold into a menu."""


def _button(text: str = "") -> QToolButton:
    button = QToolButton(autoRaise=True, iconSize=QSize(16, 16), focusPolicy=Qt.FocusPolicy.TabFocus)
    button.setText(literal(button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 170)))
    return button


class _Strip(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.lit = False
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(6, 0, 4, 1)
        self.row.setSpacing(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.selection if self.lit else colors.window))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colors.border))


class DataButton(QToolButton):
    """Names the files that the process reads. A click offers the button's actions."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(autoRaise=True, focusPolicy=Qt.FocusPolicy.TabFocus, minimumWidth=28)
        self._editor = editor
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setProperty("role", "chip")

    def refresh(self) -> None:
        uses = file_uses(self._editor.document)
        paths = list(dict.fromkeys(use.text for use in uses if not use.parameter.writes))
        sample, names = all(path in SAMPLES for path in paths), ", ".join(map(file_name, paths))
        text = tr("Sample data: {names}", names=names) if sample else tr("Data: {names}", names=names)
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 300)))
        self.setIcon(
            theme.icon("database" if sample else "file-spreadsheet", "muted" if sample else "accent")
        )
        self.setToolTip(tooltip("\n".join(paths)))
        self.setHidden(not paths)


class Breadcrumb(_Strip):
    def __init__(self, editor: Editor, up: QAction, data: QWidget, tools: Sequence[QAction]) -> None:
        super().__init__(32)
        self._editor = editor
        self.path: list[str] = []
        self.buttons: dict[str, QToolButton] = {}
        self._crumbs = QHBoxLayout()
        self._add_tool(up)
        self.row.addLayout(self._crumbs)
        self.row.addStretch()
        self.row.addWidget(data)
        for action in tools:
            self._add_tool(action)

    def _add_tool(self, action: QAction) -> None:
        button = _button()
        button.setDefaultAction(action)
        self.row.addWidget(button)

    def refresh(self) -> None:
        path = [*reversed(self._editor.document.owners(self._editor.owner)), self._editor.owner]
        if path == self.path:
            return
        self.path, self.buttons = path, {}
        while item := self._crumbs.takeAt(0):
            if widget := item.widget():
                discard(widget)
        folded = path[1 : 2 - _CRUMBS] if len(path) > _CRUMBS else []
        for name in path:
            if name in folded[1:]:
                continue
            if name != path[0]:
                self._crumbs.addWidget(theme.styled(QLabel("›"), "muted"))
            self._crumbs.addWidget(self._folded(folded) if name in folded else self._crumb(name))

    def _crumb(self, name: str) -> QToolButton:
        button = self.buttons[name] = _button(name)
        font = button.font()
        font.setBold(name == self.path[-1])
        button.setFont(font)
        button.clicked.connect(lambda: self._go(name))
        return button

    def _folded(self, names: list[str]) -> QToolButton:
        def fill(menu: QMenu) -> None:
            for name in names:
                menu.addAction(literal(name), partial(self._go, name))

        button = _button("…")
        button.clicked.connect(lambda: drop_down(button, fill))
        return button

    def _go(self, name: str) -> None:
        """Go up to an operator, and select the one that we came out of."""
        if name != self.path[-1]:
            self._editor.reveal(self.path[self.path.index(name) + 1])


class TitledPane(QWidget):
    """A pane under its subprocess's name, which is lit while typing goes there."""

    def __init__(self, pane: QWidget, add: Callable[[], None], remove: Callable[[], None]) -> None:
        super().__init__(minimumWidth=240)
        self.strip = _Strip(26)
        self.title = theme.styled(QLabel(indent=4, textFormat=Qt.TextFormat.PlainText), "heading")
        self.add = icon_button("plus", tr("Add Subprocess"), lambda: add())
        self.remove = icon_button("x", tr("Remove Subprocess"), lambda: remove())
        self.strip.row.addWidget(self.title, 1)
        self.strip.row.addWidget(self.add)
        self.strip.row.addWidget(self.remove)
        column(self, spacing=0, parts=[self.strip, pane])

    def light(self, lit: bool) -> None:
        self.strip.lit = lit
        self.strip.update()
