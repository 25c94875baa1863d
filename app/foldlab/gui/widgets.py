"""Small widgets and layouts that all parts of the window share."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from foldlab.gui import theme
from foldlab.messages import Words, tr
from foldlab.report.text import shortened

Index = QModelIndex | QPersistentModelIndex
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TIP_LINES, _TIP_LETTERS = 30, 1000


def tooltip(text: Words | None) -> str:
    """Plain text as a tooltip that Qt wraps, and never reads as markup."""
    if not text:
        return ""
    lines = (html.escape(shortened(line, _TIP_LETTERS)) for line in str(text).split("\n")[:_TIP_LINES])
    return f"<p>{'<br>'.join(lines)}</p>"


def literal(text: Words) -> str:
    """Escape text for buttons, tabs and menus, where `&` would mark a shortcut."""
    return str(text).replace("&", "&&")


class Sentence(QLabel):
    """Plain text that wraps, never widens its panel, and takes no room while it is empty."""

    def __init__(self, text: Words = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, minimumWidth=1)
        self.setProperty("role", role)
        self.setText(str(text))
        if not text:
            self.hide()

    def say(self, text: Words, role: str | None = None) -> None:
        self.setText(str(text))
        self.setVisible(bool(text))
        if role is not None and role != self.property("role"):
            theme.styled(self, role)


class Glyph(QWidget):
    """An icon alone. Unlike a label's pixmap, it follows the theme and the screen's scale."""

    def __init__(self, side: int, icon: QIcon | None = None) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self._icon = icon

    def show_icon(self, icon: QIcon) -> None:
        self._icon = icon
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._icon:
            with QPainter(self) as painter:
                self._icon.paint(painter, self.rect())


class Combo(QComboBox):
    """A combo box that stays narrow. The wheel scrolls the panel and never changes the value."""

    def __init__(self, name: str = "") -> None:
        super().__init__(accessibleName=name, focusPolicy=Qt.FocusPolicy.StrongFocus, maxVisibleItems=16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def offer(self, items: list[tuple[str, str]], current: str) -> None:
        """Items are (text, value). A current value that is not among them is kept as the first."""
        if not self.isEditable() and all(value != current for _text, value in items):
            items = [(current, current), *items]
        if items != [(self.itemText(i), self.itemData(i)) for i in range(self.count())]:
            self.clear()
            for text, value in items:
                self.addItem(text, value)
        self.setCurrentIndex(self.findData(current))

    def offer_texts(self, texts: Iterable[str], current: str) -> None:
        """The same, for values that are shown as they are."""
        self.offer([(text, text) for text in texts], current)


def icon_button(icon: str, name: str, action: Callable[[], object]) -> QToolButton:
    button = QToolButton(autoRaise=True, toolTip=tooltip(name), accessibleName=name, iconSize=QSize(16, 16))
    button.setIcon(theme.icon(icon, "muted"))
    button.clicked.connect(action)
    return button


def text_button(icon: str, text: str) -> QToolButton:
    button = QToolButton(autoRaise=True, text=literal(text))
    button.setIcon(theme.icon(icon, "accent"))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def outline(frame: QFrame) -> None:
    frame.setObjectName("card")
    frame.setStyleSheet("#card { border: 1px solid palette(mid); border-radius: 5px; }")


def passing_menu(parent: QWidget) -> QMenu:
    """A menu that is shown once, and deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop_down(button: QWidget, fill: Callable[[QMenu], None]) -> None:
    menu = passing_menu(button.window())
    fill(menu)
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))


def dialog_buttons(dialog: QDialog, confirming: str) -> tuple[QDialogButtonBox, QPushButton]:
    """A box with Cancel and the button that Enter presses, and that button."""
    box = QDialogButtonBox(accepted=dialog.accept, rejected=dialog.reject)
    confirm = theme.styled(box.addButton(confirming, box.ButtonRole.AcceptRole), "primary")
    confirm.setDefault(True)
    box.addButton(tr("Cancel"), box.ButtonRole.RejectRole)
    return box, confirm


def column(
    parent: QWidget | None = None, spacing: int = 4, margin: int = 0, parts: Iterable[QWidget | QLayout] = ()
) -> QBoxLayout:
    """A vertical layout that begins with `parts`."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        layout.addLayout(part) if isinstance(part, QLayout) else layout.addWidget(part)
    return layout


def row(
    *widgets: QWidget, parent: QWidget | None = None, spacing: int = 4, wide: QWidget | None = None
) -> QBoxLayout:
    """A horizontal layout. Spare room goes to `wide`, or else evenly to all but the tool buttons."""
    layout = QHBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget, widget is wide if wide else not isinstance(widget, QToolButton))
    return layout


def scrolling(body: QWidget | None = None) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if body:
        area.setWidget(body)
    return area


def discard(widget: QWidget) -> None:
    """Hide and delete a widget. Safe from inside one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()
