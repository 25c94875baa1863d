"""One subprocess on the canvas: it turns the mouse, keys and drops into gestures and commands."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QToolTip

from foldlab.document import Place
from foldlab.gui import theme
from foldlab.gui.canvas import drops, keyboard, qt_shapes, tooltips
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.gestures import Gesture, Moving, Resizing, Wiring
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem, WireItem
from foldlab.gui.canvas.menus import CanvasMenus
from foldlab.gui.canvas.prompts import Prompts
from foldlab.gui.canvas.sheet import Sheet
from foldlab.plan.ports import Pin, wire_between
from foldlab.report.diagram_shapes import Box, Icon

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
_EYE = 10


class SubprocessPane(Sheet):
    def __init__(self, canvas: CanvasBase, prompts: Prompts, menus: CanvasMenus, place: Place) -> None:
        super().__init__(place)
        self.canvas, self._prompts, self._menus = canvas, prompts, menus
        self.gesture: Gesture | None = None
        self._eye: tuple[QPointF, Pin] | None = None
        self._sweeping = False
        self.pressed = False
        """Whether a press is selecting something, so that the view must not scroll away under it."""
        self.connection_sliced.connect(self._cut)

    def end_gesture(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.end()
        self._show_eye(None)

    # The mouse

    def _point(self, event: QMouseEvent | QDropEvent) -> QPointF:
        return self.mapToScene(event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.canvas.activate(self)
        point, modifiers = self._point(event), event.modifiers()
        if self.gesture:
            if event.button() != Button.LeftButton:
                self.end_gesture()
            return
        if event.button() not in (Button.LeftButton, Button.MiddleButton):
            return
        self.ALT_state = bool(modifiers & Modifier.AltModifier)
        self.SHIFT_state = bool(modifiers & (Modifier.ShiftModifier | Modifier.ControlModifier))
        self.CTRL_state = False
        hit = None if self.ALT_state or event.button() == Button.MiddleButton else self.hit(point)
        if self._eye and (self._eye[0] - point).manhattanLength() < 1.5 * _EYE:
            self.canvas.view(self._eye[1])
        elif isinstance(hit, PinItem):
            self.gesture = Wiring(self.canvas, point, hit, self._prompts)
        elif isinstance(hit, WireItem):
            self.canvas.select_items([], hit.wire)
        elif hit:
            self.pressed = True
            self._press_item(hit, point)
            self.pressed = False
        else:
            self._sweeping = True
            super().mousePressEvent(event)

    def _press_item(self, item: OperatorItem | NoteItem, point: QPointF) -> None:
        if self.SHIFT_state:
            others = [other for other in self.selected_nodes() if other is not item]
            self.canvas.select_items(others if item.isSelected() else [*others, item])
            return
        self.canvas.select_items(self.selected_nodes() if item.isSelected() else [item])
        resizes = isinstance(item, NoteItem) and item.grips(point)
        self.gesture = (Resizing if resizes else Moving)(self.canvas, point, item)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._point(event)
        if self.gesture:
            self.gesture.move(point)
            if self.gesture.dragged and not self.visible_rect().contains(point):
                self.ensureVisible(QRectF(point, point), 0, 0)
        elif self._sweeping:
            super().mouseMoveEvent(event)
        else:
            self._hover(point)

    def _hover(self, point: QPointF) -> None:
        if self._eye and (self._eye[0] - point).manhattanLength() < 2 * _EYE:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            return
        hit, cursor = self.hit(point), Qt.CursorShape.ArrowCursor
        if isinstance(hit, PinItem):
            cursor = Qt.CursorShape.CrossCursor
        elif isinstance(hit, NoteItem) and hit.grips(point):
            cursor = Qt.CursorShape.SizeFDiagCursor
        self.viewport().setCursor(cursor)
        if isinstance(hit, WireItem) and self.canvas.can_view(hit.pin):
            self._show_eye((hit.path().pointAtPercent(0.5), hit.pin))
        else:
            self._show_eye(None)

    def _show_eye(self, eye: tuple[QPointF, Pin] | None) -> None:
        """The button on a wire that shows its value."""
        if eye != self._eye:
            self._eye = eye
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture and event.button() == Button.LeftButton:
            self.gesture.release(self._point(event))
        elif self._sweeping:
            self._sweeping = False
            super().mouseReleaseEvent(event)
            self.LMB_state = self.MMB_state = False
            if event.button() == Button.LeftButton and not self.ALT_state:
                self.canvas.select_items(self.selected_nodes())
            self.canvas.show_selection()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Button.LeftButton or event.modifiers():
            self.mousePressEvent(event)
            return
        self.end_gesture()
        self.canvas.activate(self)
        point, prompts = self._point(event), self._prompts
        hit = self.hit(point)
        if isinstance(hit, OperatorItem):
            y = hit.mapFromScene(point).y()
            if y < hit.box.top():
                prompts.rename(hit)
            elif y > hit.box.bottom() + 6 and hit.face.caption:
                prompts.edit_operator_note(hit)
            else:
                self.canvas.open_operator(hit.node)
        elif isinstance(hit, NoteItem):
            prompts.edit_note(hit)
        elif hit:
            self.canvas.view(hit.pin)
        else:
            prompts.add_operator(None, self.spot_at(point))

    def _cut(self, pairs: list[list[PinItem]]) -> None:
        self.canvas.commands.disconnect(self.place, [wire_between(a.pin, b.pin) for a, b in pairs])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.end_gesture()
        self.canvas.activate(self)
        where, point = event.globalPos(), self.mapToScene(event.pos())
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            hit = self.hit(point)
        elif hit := next(iter(self.selected_nodes()), None):
            where = self.viewport().mapToGlobal(self.mapFromScene(hit.sceneBoundingRect().center()))
        if isinstance(hit, WireItem):
            self.canvas.select_items([], hit.wire)
        elif isinstance(hit, OperatorItem | NoteItem) and not hit.isSelected():
            self.canvas.select_items([hit])
        elif hit is None:
            self.canvas.select_items([])
        self._menus.for_hit(hit, point).popup(where)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = "" if self.gesture else tooltips.tip(self.canvas, self.hit(self.mapToScene(event.pos())))
            QToolTip.showText(
                event.globalPos(),
                text,
                self.viewport(),
                QRect(event.pos(), event.pos()).adjusted(-8, -8, 8, 8),
            )
            return True
        return super().viewportEvent(event)

    # Keys, focus and drops

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.gesture:
            event.setAccepted(keyboard.press(self.canvas, self._prompts, event))
        elif event.key() == Qt.Key.Key_Escape:
            self.end_gesture()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.canvas.activate(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.light(drops.wire_under(self, event.mimeData(), self._point(event)))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(drops.is_welcome(event.mimeData()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.light(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragMoveEvent(event)  # type: ignore[arg-type]
        self.light(None)
        self.canvas.activate(self)
        drops.drop(self.canvas, event.mimeData(), self._point(event))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        colors = theme.colors()
        qt_shapes.paint(
            painter, [Box(p.x() - 9, p.y() - 9, 18, 18, 9, None, colors.accent, 1.6) for p in self.marked]
        )
        if self._eye:
            x, y = self._eye[0].x() - _EYE, self._eye[0].y() - _EYE
            button = Box(x, y, 2 * _EYE, 2 * _EYE, _EYE, colors.accent)
            qt_shapes.paint(painter, [button, Icon(x + 3, y + 3, 2 * _EYE - 6, "eye", colors.on_accent)])
        if self.empty:
            painter.resetTransform()
            painter.setPen(QColor(colors.muted))
            area = self.viewport().rect().adjusted(48, 0, -48, 0)
            painter.drawText(
                area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, tooltips.hint(self)
            )
