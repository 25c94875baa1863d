"""Small widgets that every page uses. None of them reads the user's text as markup."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QLabel,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QToolButton,
    QWidget,
)

from foldlab.gui.theme import icon, styled
from foldlab.gui.widgets import column, discard, literal, row, tooltip
from foldlab.messages import Words
from foldlab.report.text import printable, shortened
from foldlab.values import Value
from foldlab.values.blocks import Block

Opener = Callable[[str, Value], None]
"""Shows a value in a tab of its own, under a name."""
GAP = 16
NARROW = 700
"""Below this width, as beside the canvas, things stand one above another."""


def label(words: Words, role: str = "", wrap: bool = True) -> QLabel:
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText("\n".join(map(printable, str(words).split("\n"))))
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return styled(widget, role) if role else widget


def tool(action: QAction, text: bool = False) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def menu_button(picture: str, name: str, actions: Sequence[QAction]) -> QToolButton:
    button = QToolButton(autoRaise=True, toolTip=name, accessibleName=name)
    button.setIcon(icon(picture, "muted"))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setStyleSheet("QToolButton::menu-indicator { image: none; }")
    menu = QMenu(button)
    menu.addActions(actions)
    button.setMenu(menu)
    return button


def chooser(title: Words, options: Sequence[Words], current: int = 0) -> tuple[QLabel, QComboBox]:
    box = QComboBox(accessibleName=str(title), maxVisibleItems=20)
    texts = [shortened(option, 34) for option in options]
    box.addItems(texts)
    box.setCurrentIndex(current)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(min(max(map(len, texts), default=0), 26))
    for index, option in enumerate(options):
        if len(str(option)) > 34:
            box.setItemData(index, tooltip(option), Qt.ItemDataRole.ToolTipRole)
    box.view().setMinimumWidth(box.fontMetrics().horizontalAdvance(max(texts, key=len, default="")) + 40)
    return label(title, "muted", wrap=False), box


def packed(*widgets: QWidget | None) -> QBoxLayout:
    """Widgets at their own widths. None stands for the space that is left over."""
    layout = row(spacing=6)
    for widget in widgets:
        layout.addStretch(1) if widget is None else layout.addWidget(widget)
    return layout


def captioned(*choosers: tuple[QLabel, QComboBox]) -> QGridLayout:
    """Choosers in a row, each under its title, which fits a narrow pane."""
    layout = QGridLayout()
    layout.setVerticalSpacing(2)
    for index, (title, box) in enumerate(choosers):
        box.setMinimumWidth(70)
        layout.addWidget(title, 0, index)
        layout.addWidget(box, 1, index)
    layout.setColumnStretch(len(choosers), 1)
    return layout


def grows(widget: QWidget) -> bool:
    """Whether it has a use for spare height."""
    return bool(widget.property("grows"))


def stack(widgets: Sequence[QWidget], margin: int = 0, spacing: int = GAP) -> QWidget:
    """One below another. Spare height goes to those that grow, or else stays at the end."""
    owner = QWidget()
    layout = column(owner, spacing, margin)
    for widget in widgets:
        layout.addWidget(widget, int(grows(widget)))
    owner.setProperty("grows", any(map(grows, widgets)))
    layout.addStretch(int(not grows(owner)))  # also for what a chart at its greatest height leaves
    return owner


def page(widgets: Sequence[QWidget]) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setBackgroundRole(QPalette.ColorRole.Base)
    content = stack(widgets, GAP)
    content.setBackgroundRole(QPalette.ColorRole.Base)
    area.setWidget(content)
    return area


class Slot(QWidget):
    """Holds one widget at a time. Given `build`, it makes that widget when it is first shown."""

    def __init__(self, build: Callable[[], QWidget] | None = None) -> None:
        super().__init__()
        self._layout = column(self)
        self._build = build
        self.content: QWidget | None = None

    def put(self, widget: QWidget) -> None:
        if self.content is not None:
            discard(self.content)
        self.content = widget
        self._layout.addWidget(widget)
        self.setProperty("grows", grows(widget))
        widget.show()

    def showEvent(self, event: QShowEvent) -> None:
        build, self._build = self._build, None
        if build is not None:
            self.put(build())


def showing(widget: QWidget, *blocks: Block) -> QWidget:
    """Note which blocks a plain widget stands for."""
    widget.shown_blocks = lambda: blocks  # type: ignore[attr-defined]
    return widget


def blocks_in(widget: QWidget) -> Iterator[Block]:
    """What it shows now: nothing folded away or in another tab. A widget says so by its `shown_blocks`."""
    if shown := getattr(widget, "shown_blocks", None):
        yield from shown()
        return
    for child in widget.children():
        if isinstance(child, QWidget) and not child.isHidden():
            yield from blocks_in(child)


class SplitPane(QSplitter):
    """Two widgets side by side or, where that is too narrow, the second above the first."""

    def __init__(self, left: QWidget, right: QWidget, wanted: int) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._parts, self._wanted = (left, right), min(max(wanted + 44, 240), 560)
        self._arrange(narrow=False)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 200)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (narrow := self.width() < NARROW) != (self.orientation() == Qt.Orientation.Vertical):
            self._arrange(narrow)
        super().resizeEvent(event)

    def _arrange(self, narrow: bool) -> None:
        self.setOrientation(Qt.Orientation.Vertical if narrow else Qt.Orientation.Horizontal)
        for index, part in enumerate(self._parts[::-1] if narrow else self._parts):
            self.insertWidget(index, part)
            self.setStretchFactor(index, int(part is self._parts[1]))
        self.setSizes([400, 130] if narrow else [self._wanted, max(self.width() - self._wanted, 100)])


class Folded(QWidget):
    """A heading that opens its content, which is built only then."""

    def __init__(self, title: Words, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self.toggle = QAction(
            icon("chevron-right", "muted"), literal(shortened(title, 60)), self, checkable=True
        )
        self.content = Slot(build)
        column(self, spacing=8, parts=[packed(tool(self.toggle, text=True), None), self.content])
        self.content.hide()
        self.toggle.toggled.connect(self._open)

    def _open(self, shown: bool) -> None:
        self.toggle.setIcon(icon("chevron-down" if shown else "chevron-right", "muted"))
        self.content.setVisible(shown)


class SideBySide(QWidget):
    """Its widgets stand in a row while their preferred widths fit, and otherwise in a column."""

    def __init__(self, widgets: Sequence[QWidget]) -> None:
        super().__init__()
        self._widgets = widgets
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self._layout.addWidget(widget)
        self._layout.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setProperty("grows", any(map(grows, widgets)))
        self._arrange(True)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        needed = sum(widget.sizeHint().width() + 2 * GAP for widget in self._widgets) - 2 * GAP
        # The slack keeps a scroll bar that comes and goes from flipping the direction for ever.
        in_row = self._layout.direction() == QBoxLayout.Direction.LeftToRight
        if (needed + (0 if in_row else 24) <= self.width()) != in_row:
            self._arrange(not in_row)

    def _arrange(self, in_row: bool) -> None:
        direction = QBoxLayout.Direction
        self._layout.setDirection(direction.LeftToRight if in_row else direction.TopToBottom)
        self._layout.setSpacing(2 * GAP if in_row else GAP)
        stretches = [grows(widget) and not widget.property("narrow") for widget in self._widgets]
        for index, stretch in enumerate([*stretches, not any(stretches)]):
            self._layout.setStretch(index, int(stretch))
