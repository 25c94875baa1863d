"""Small widgets that float over the panes: a list to search, a box to type in, and a callout."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QEvent,
    QObject,
    QPoint,
    QPointF,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from foldlab.gui import theme
from foldlab.gui.widgets import ENTER, Index, column
from foldlab.messages import tr

Key = Qt.Key
_ROW, _ROWS = 26, 9
_DETAIL = Qt.ItemDataRole.UserRole
_PASSING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def _show_inside(widget: QWidget, corner: QPoint) -> None:
    parent = widget.parentWidget()
    assert parent is not None
    x = max(min(corner.x(), parent.width() - widget.width() - 4), 4)
    widget.move(x, max(min(corner.y(), parent.height() - widget.height() - 4), 4))
    widget.show()
    widget.raise_()


def _put_away(widget: QWidget) -> None:
    """Hide an overlay. If it has the focus, that goes back to the canvas."""
    if (parent := widget.parentWidget()) and widget.window().focusWidget() is (widget.focusProxy() or widget):
        parent.setFocus()
    widget.hide()


class ChooserOption(NamedTuple):
    text: str
    detail: str
    icon: QIcon
    choose: Callable[[], None]


class _OptionPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, row, metrics = theme.colors(), option.rect, option.fontMetrics
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            chosen = option.state & QStyle.StateFlag.State_Selected
            painter.fillRect(row, QColor(colors.selection if chosen else colors.hover))
        index.data(Qt.ItemDataRole.DecorationRole).paint(painter, QRect(row.x() + 6, row.y() + 5, 16, 16))
        area = row.adjusted(30, 0, -6, 0)
        for text, color, side in (
            (index.data(), colors.text, Qt.AlignmentFlag.AlignLeft),
            (index.data(_DETAIL), colors.muted, Qt.AlignmentFlag.AlignRight),
        ):
            if area.width() > 40:
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
                painter.setPen(QColor(color))
                painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)
                area.setLeft(area.left() + metrics.horizontalAdvance(shown) + 14)


class Chooser(QFrame):
    """Type to narrow a list; Enter or a click takes an option."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.options: Sequence[ChooserOption] = ()
        self._find: Callable[[str], Sequence[ChooserOption]] = lambda text: ()
        self.field = QLineEdit()
        self.list = QListWidget(frameShape=QFrame.Shape.NoFrame, uniformItemSizes=True, mouseTracking=True)
        self._nothing = theme.styled(QLabel(tr("Nothing of that name fits here."), margin=6), "muted")
        self.list.setItemDelegate(_OptionPainter(self))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(self.field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        column(self, margin=6, parts=[self.field, self.list, self._nothing])
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.list.clicked.connect(self._choose)
        self.hide()

    def ask(
        self, prompt: str, find: Callable[[str], Sequence[ChooserOption]], corner: QPoint, text: str = ""
    ) -> None:
        colors = theme.colors()
        self.setStyleSheet(
            f"Chooser {{ background: {colors.base}; border: 1px solid {colors.accent}; border-radius: 6px }}"
        )
        self._find, self._corner = find, corner
        self.field.setPlaceholderText(prompt)
        self.field.setAccessibleName(prompt)
        with QSignalBlocker(self.field):
            self.field.setText(text)
        self._fill(text)
        self.field.setFocus()

    def _fill(self, text: str) -> None:
        self.options = self._find(text)
        self.list.clear()
        for option in self.options:
            item = QListWidgetItem(option.icon, option.text, self.list)
            item.setData(_DETAIL, option.detail)
        self.list.setCurrentRow(0)
        self.list.setVisible(bool(self.options))
        self._nothing.setVisible(not self.options)
        self.list.setFixedHeight(_ROW * min(len(self.options), _ROWS))
        self.setFixedSize(
            400, self.field.sizeHint().height() + max(self.list.height(), _ROW + 4 * (not self.options)) + 18
        )
        _show_inside(self, self._corner)

    def _choose(self) -> None:
        if self.options:
            option = self.options[self.list.currentRow()]
            self.dismiss()
            option.choose()

    def dismiss(self) -> None:
        if not self.isHidden():
            _put_away(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _PASSING:
            self.hide()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown):
                QApplication.sendEvent(self.list, event)
            elif event.key() in ENTER:
                self._choose()
            elif event.key() == Key.Key_Escape:
                self.dismiss()
            else:
                return False
            return True
        return False


class InlineEditor(QPlainTextEdit):
    """Edits a name or a note where it stands. Leaving it keeps the text, and Escape does not."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._keep: Callable[[str], object] | None = None
        self._one_line = False
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def ask(self, text: str, area: QRect, keep: Callable[[str], object], one_line: bool = False) -> None:
        self.finish()
        self._keep = lambda typed: typed != text and keep(typed)
        self._one_line = one_line
        wraps = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(wraps.NoWrap if one_line else wraps.WidgetWidth)
        self.setPlaceholderText("" if one_line else tr("Type a note. Ctrl+Enter or a click outside ends it."))
        self.setPlainText(text)
        if one_line:
            self.selectAll()
        else:
            self.moveCursor(QTextCursor.MoveOperation.End)
        height = self.fontMetrics().height() + 12 if one_line else min(max(area.height(), 80), 400)
        self.resize(min(max(area.width(), 180), 600), height)
        _show_inside(self, area.topLeft())
        self.setFocus()

    def finish(self, keeping: bool = True) -> None:
        keep, self._keep = self._keep, None
        if keep:
            _put_away(self)
            if keeping:
                keep(self.toPlainText())

    def event(self, event: QEvent) -> bool:
        # A shortcut such as Save must see what has been typed.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            handled = super().event(event)
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            letter = (
                Key.Key_A <= event.key() <= Key.Key_Z
                and not event.modifiers() & Qt.KeyboardModifier.AltModifier
            )
            if not event.isAccepted() and ((control and letter) or Key.Key_F1 <= event.key() <= Key.Key_F12):
                self.finish()
            return handled
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = self._one_line or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() == Key.Key_Escape or (ends and event.key() in ENTER):
            self.finish(event.key() != Key.Key_Escape)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()


class Callout(QLabel):
    """Why something is refused, said next to where it was tried."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.timer = QTimer(self, singleShot=True, interval=5000)
        self.timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, view: QGraphicsView, point: QPointF) -> None:
        """Show text near a point of the scene. Empty text hides the callout."""
        if not text:
            self.hide()
            return
        colors, parent = theme.colors(), self.parentWidget()
        assert parent is not None
        self.setStyleSheet(
            f"color: {colors.text}; background: {colors.error_fill}; border: 1px solid {colors.error};"
            "border-radius: 5px; padding: 5px"
        )
        self.setText(text)
        self.resize(300, self.heightForWidth(300))
        _show_inside(self, view.viewport().mapTo(parent, view.mapFromScene(point)) + QPoint(12, 22))
        self.timer.start()
