"""The drawing of one subprocess. It follows the document by changing only the items that differ."""

import math

from PySide6.QtCore import QPointF, QRectF

from foldlab.document import Place, Wire
from foldlab.document.edits import Point
from foldlab.editing import layout
from foldlab.gui.canvas import qt_shapes
from foldlab.gui.canvas.items import PORT_REACH, EdgeItem, NoteItem, OperatorItem, PinItem, WireItem
from foldlab.gui.canvas.viewer import Viewer
from foldlab.plan.ports import Pin, Ports, end_of, start_of
from foldlab.report.diagram import Diagram, diagram
from foldlab.report.diagram_wires import wire_paths

SNAP = 7
Hit = PinItem | OperatorItem | WireItem | NoteItem | None


class Sheet(Viewer):
    ports: Ports
    drawn: Diagram

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.operators: dict[str, OperatorItem] = {}
        self.wires: dict[Wire, WireItem] = {}
        self.notes: list[NoteItem] = []
        self.marked: list[QPointF] = []
        """Where the ports are that would take the wire being drawn."""
        self.lit: Wire | None = None
        """The wire that is selected, or that a drop would go into."""
        self.sources, self.sinks = EdgeItem(place), EdgeItem(place)
        for edge in (self.sources, self.sinks):
            self.add_node(edge)

    def draw(self, ports: Ports) -> None:
        self.ports, was_empty = ports, self.empty
        drawn = self.drawn = diagram(ports, self.place)
        for wire in self.wires.keys() - drawn.links.keys():
            self.wires.pop(wire).delete()
        for name in self.operators.keys() - drawn.blocks.keys():
            self.remove_node(self.operators.pop(name))
        for name, (x, y, face) in drawn.blocks.items():
            item = self.operators.get(name)
            if item is None:
                item = self.operators[name] = OperatorItem(self.place, name)
                item.set_face(face)
                self.add_node(item)
            elif item.face != face:
                item.set_face(face)
            item.setPos(QPointF(x, y))
        self.sources.set_edge(drawn.sources)
        self.sinks.set_edge(drawn.sinks)
        self.content = QRectF(QPointF(drawn.left, drawn.top), QPointF(drawn.right, drawn.bottom))
        self._draw_wires()
        self.arrange()
        self._draw_notes()
        if was_empty or self.empty:  # a hint is painted across an empty sheet
            self.viewport().update()

    @property
    def empty(self) -> bool:
        return not self.operators and not self.notes

    def _draw_wires(self) -> None:
        for wire, link in self.drawn.links.items():
            item = self.wires.get(wire)
            if item is None:
                item = self.wires[wire] = WireItem(wire, link)
                self.scene().addItem(item)
                item.set_connections(
                    self.pin_item(start_of(self.place, wire)), self.pin_item(end_of(self.place, wire))
                )
            elif item.link != link:
                item.link = link
                item.restyle()

    def route_wires(self, ignored: OperatorItem | None = None) -> None:
        """Lead the wires around the operators, wherever those stand at the moment, but through `ignored`."""
        ends = {
            item: (item.output_port.centre.toTuple(), item.input_port.centre.toTuple())
            for item in map(self.wires.__getitem__, self.drawn.links)
        }
        obstacles = [
            item.obstacle
            for item in map(self.operators.__getitem__, self.drawn.blocks)
            if item is not ignored
        ]
        for item, path in wire_paths(ends, obstacles).items():
            item.setPath(qt_shapes.path_of(path))

    def _draw_notes(self) -> None:
        stickies = self.drawn.stickies
        if len(stickies) != len(self.notes):  # the indices have shifted, and the selection with them
            while self.notes:
                self.remove_node(self.notes.pop())
            self.notes = [NoteItem(index, sticky) for index, sticky in enumerate(stickies)]
            for item in self.notes:
                self.add_node(item)
        for item, sticky in zip(self.notes, stickies, strict=True):
            if item.sticky != sticky or item.pos() != QPointF(sticky.x, sticky.y):
                item.set_sticky(sticky)

    def sheet_changed(self, sheet: QRectF) -> None:
        self.sources.setPos(QPointF(sheet.left(), 0))
        self.sinks.setPos(QPointF(sheet.right(), 0))
        if self.wires:
            self.route_wires()

    def retheme(self) -> None:
        self.recolor()
        for wire in self.wires.values():
            wire.restyle()
        for item in self.all_nodes():
            item.update()

    def pin_item(self, pin: Pin) -> PinItem:
        edge = self.sources if pin.output else self.sinks
        return (edge if pin.node is None else self.operators[pin.node]).pins[pin.name, pin.output]

    def pin_items(self) -> list[PinItem]:
        return [
            placed
            for item in (self.sources, *self.operators.values(), self.sinks)
            for placed in item.pins.values()
        ]

    def light(self, wire: Wire | None) -> None:
        for each, lit in ((self.lit, False), (wire, True)):
            if each in self.wires:
                self.wires[each].light(lit)
        self.lit = wire

    def mark(self, pins: list[PinItem]) -> None:
        self.marked = [placed.centre for placed in pins]
        self.viewport().update()

    def end_gesture(self) -> None:
        """Drop whatever the mouse is in the middle of."""
        raise NotImplementedError

    @property
    def selected_notes(self) -> list[int]:
        return [note.index for note in self.notes if note.isSelected()]

    def snapped(self, spot: Point, moving: set[str] | None = None) -> Point:
        """In line with the first row or another operator, if that is close, and not beyond the top left."""
        others = [block for name, block in self.drawn.blocks.items() if name not in (moving or ())]
        columns = [layout.LEFT, *(block.x + step for block in others for step in (0, layout.COLUMN))]
        rows = [layout.TOP, *(block.y for block in others)]

        def nearest(value: float, lines: list[float]) -> float:
            line = min(lines, key=lambda line: abs(line - value))
            return line if abs(line - value) <= SNAP else round(value)

        x, y = max(spot[0], self.drawn.left + 60), max(spot[1], self.drawn.top + 12)
        return nearest(x, columns), nearest(y, rows)

    def spot_at(self, point: QPointF) -> Point:
        """The position of an operator whose box is centred on a point."""
        return self.snapped(
            (point.x() - layout.WIDTH / 2, point.y() - layout.TITLE - layout.box_height(1) / 2)
        )

    def hit(self, point: QPointF) -> Hit:
        """The item at a point: a port before its operator, and a wire before a note."""
        reach = max(PORT_REACH, 6 / self.zoom)
        near = self.scene().items(around(point, reach))
        distances = {
            item: math.dist(item.centre.toTuple(), point.toTuple())
            for item in near
            if isinstance(item, PinItem)
        }
        placed = min(distances, key=distances.__getitem__, default=None)
        if placed and distances[placed] <= reach:
            return placed
        under = [item for item in near if item.contains(item.mapFromScene(point))]
        operator = next((item for item in under if isinstance(item, OperatorItem)), None)
        return (
            operator
            or next((self.wires[wire] for wire in self.wires_in(around(point, 4 / self.zoom))), None)
            or next((item for item in under if isinstance(item, NoteItem)), None)
        )

    def wires_in(self, area: QRectF) -> list[Wire]:
        return [item.wire for item in self.scene().items(area) if isinstance(item, WireItem) and item.wire]


def around(point: QPointF, reach: float) -> QRectF:
    return QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
