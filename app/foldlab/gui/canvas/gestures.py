"""Mouse drags on the canvas: drawing a wire, moving items and resizing a note."""

from PySide6.QtCore import QPointF

from foldlab.document import Wire
from foldlab.document.notes import SMALLEST
from foldlab.editing import layout, wiring
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem, WireItem
from foldlab.gui.canvas.prompts import Prompts
from foldlab.plan.ports import Pin, start_of
from foldlab.report.diagram import FIRST_PORT, WireStyle

DRAG_DISTANCE = 5


class Gesture:
    """A drag in progress. `end` removes whatever it shows, and is called however it stops."""

    def __init__(self, canvas: CanvasBase, origin: QPointF) -> None:
        self.canvas, self.pane, self.origin, self.dragged = canvas, canvas.pane, origin, False

    def move(self, point: QPointF) -> None:
        self.dragged = (
            self.dragged or (point - self.origin).manhattanLength() * self.pane.zoom > DRAG_DISTANCE
        )
        if self.dragged:
            self.drag(point)

    def drag(self, point: QPointF) -> None:
        raise NotImplementedError

    def release(self, point: QPointF) -> None:
        raise NotImplementedError

    def end(self) -> None:
        raise NotImplementedError


class Wiring(Gesture):
    """Drawing a wire from a port, by dragging or by two clicks. From a wired input it picks that wire up."""

    def __init__(self, canvas: CanvasBase, origin: QPointF, placed: PinItem, prompts: Prompts) -> None:
        super().__init__(canvas, origin)
        pane, self._prompts = self.pane, prompts
        self.pressed, self.clicked = placed.pin, False
        wires = (
            [] if placed.pin.output else [wire for wire in pane.ports.wires(placed.pin) if wire in pane.wires]
        )
        self.lifted: Wire | None = wires[0] if wires else None
        self.pin = start_of(pane.place, self.lifted) if self.lifted else placed.pin
        self.live = WireItem(None, WireStyle(pane.ports.kind(self.pin).name, True))
        self.live.setZValue(5)
        pane.scene().addItem(self.live)

    def drag(self, point: QPointF) -> None:
        pane = self.pane
        if not pane.marked:
            pane.mark([placed for placed in pane.pin_items() if self._suits(placed.pin)])
        if self.lifted:
            pane.wires[self.lifted].hide()
        target = self._target(point)
        anchor = self._anchor(target)
        reason = pane.ports.refusal(anchor, target) if target else None
        self.live.draw_path(
            pane.pin_item(anchor), cursor_pos=pane.pin_item(target).centre if target and not reason else point
        )
        self.canvas.callout.say(str(reason or ""), pane, point)

    def _anchor(self, target: Pin | None) -> Pin:
        """The end that stays. A wired input that is led to another output keeps its own end instead."""
        return self.pressed if target and target.output else self.pin

    def _suits(self, pin: Pin) -> bool:
        other_side = pin.output != self.pin.output and (pin.node is None or pin.node != self.pin.node)
        return other_side and not self.pane.ports.wires(pin) and self.pane.ports.fits(self.pin, pin)

    def _target(self, point: QPointF) -> Pin | None:
        """The port under the pointer or, over an operator, its port that suits best."""
        hit, ports = self.pane.hit(point), self.pane.ports
        if isinstance(hit, OperatorItem) and hit.node != self.pin.node:
            states = ports.pins(self.pane.place, hit.node, not self.pin.output)
            fitting = [state.pin for state in states if ports.fits(self.pin, state.pin)]
            return wiring.best_match(ports, self.pin, states) or next(
                iter(fitting or [s.pin for s in states]), None
            )
        return hit.pin if isinstance(hit, PinItem) and hit.pin != self.pin else None

    def release(self, point: QPointF) -> None:
        pane, canvas, hit = self.pane, self.canvas, self.pane.hit(point)
        on_start = isinstance(hit, PinItem) and hit.pin == self.pressed
        if on_start and not self.clicked and not self.dragged:
            if self.pressed.output and pane.ports.wires(self.pressed) and canvas.can_view(self.pressed):
                pane.end_gesture()
                canvas.view(self.pressed)
            self.clicked = True
            return
        target, inside = self._target(point), pane.visible_rect().contains(point)
        foreign = None if inside else canvas.pin_under(pane.viewport().mapToGlobal(pane.mapFromScene(point)))
        pane.end_gesture()
        if on_start or (not inside and foreign is None):
            return
        if other := foreign or target:
            canvas.commands.join(self._anchor(other), other, self.lifted)
        elif self.clicked or isinstance(hit, OperatorItem | PinItem):
            return
        elif self.lifted:
            canvas.commands.disconnect(pane.place, [self.lifted])
        else:
            left = point.x() - (0 if self.pin.output else layout.WIDTH)
            self._prompts.add_operator(self.pin, pane.snapped((left, point.y() - FIRST_PORT)))

    def end(self) -> None:
        self.live.delete()
        self.pane.mark([])
        self.canvas.callout.hide()
        if self.lifted:
            self.pane.wires[self.lifted].show()


class Moving(Gesture):
    """Moving the selected operators and notes. An operator without wires can be dropped into one."""

    def __init__(self, canvas: CanvasBase, origin: QPointF, held: OperatorItem | NoteItem) -> None:
        super().__init__(canvas, origin)
        self.held = held
        self.starts = {item: item.pos() for item in (held, *self.pane.selected_nodes())}

    def drag(self, point: QPointF) -> None:
        wanted = self.starts[self.held] + point - self.origin
        if isinstance(self.held, OperatorItem):
            moving = {item.node for item in self.starts if isinstance(item, OperatorItem)}
            wanted = QPointF(*self.pane.snapped((wanted.x(), wanted.y()), moving))
        for item, start in self.starts.items():
            item.setPos(start + wanted - self.starts[self.held])
        alone = self.held if len(self.starts) == 1 and isinstance(self.held, OperatorItem) else None
        loose = alone if alone and not any(pin.wired for pin in alone.face.pins) else None
        self.pane.route_wires(ignored=loose)  # wires must not dodge an operator that may be dropped into one
        self.pane.light(self._wire_under(loose) if loose else None)

    def _wire_under(self, held: OperatorItem) -> Wire | None:
        ports = self.pane.ports
        wires = self.pane.wires_in(held.mapRectToScene(held.box))
        return next((wire for wire in wires if wiring.splice(ports.document, held.node, wire)), None)

    def release(self, point: QPointF) -> None:
        pane, wire = self.pane, self.pane.lit
        spots = {item: (item.x(), item.y()) for item in self.starts}
        pane.end_gesture()
        if self.dragged:
            self.canvas.move_items(spots, wire)
        else:
            self.canvas.select_items([self.held])

    def end(self) -> None:
        self.pane.light(None)
        for item, start in self.starts.items():
            item.setPos(start)
        self.pane.route_wires()


class Resizing(Gesture):
    def __init__(self, canvas: CanvasBase, origin: QPointF, note: NoteItem) -> None:
        super().__init__(canvas, origin)
        self.note, self.before = note, note.sticky

    def drag(self, point: QPointF) -> None:
        shift = point - self.origin
        width, height = map(max, (self.before.width + shift.x(), self.before.height + shift.y()), SMALLEST)
        self.note.set_sticky(self.before._replace(width=width, height=height))

    def release(self, point: QPointF) -> None:
        sticky = self.note.sticky
        self.pane.end_gesture()
        if self.dragged:
            self.canvas.commands.resize_note(self.pane.place, self.note.index, sticky.width, sticky.height)

    def end(self) -> None:
        self.note.set_sticky(self.before)
