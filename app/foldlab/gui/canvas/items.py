"""What a pane's scene holds. Items only paint: the pane's gestures handle the mouse."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker
from PySide6.QtWidgets import QGraphicsItem

from foldlab.document import Place, Wire
from foldlab.editing.layout import TITLE, WIDTH
from foldlab.gui import theme
from foldlab.gui.canvas import qt_shapes
from foldlab.gui.canvas.node_graph_qt import AbstractNodeItem, PipeItem, PortItem, PortTypeEnum
from foldlab.plan.ports import Pin
from foldlab.report.diagram import EDGE_WIDTH, Face, PlacedPin, Sticky, WireStyle
from foldlab.report.diagram_shapes import (
    Box,
    Icon,
    Shape,
    edge_shapes,
    operator_shapes,
    sticky_shapes,
    wire_shape,
)
from foldlab.report.diagram_wires import Rectangle, curve

ItemFlag = QGraphicsItem.GraphicsItemFlag
PORT_REACH = 9
GRIP = 14
_BADGES = {
    "running": ("play", "accent"),
    "done": ("check", "success"),
    "paused": ("pause", "warning"),
    "failed": ("x", "error"),
    **theme.SIGNS,
}


class PinItem(PortItem):
    """Holds a port's wires. Its operator paints it."""

    def __init__(self, parent: "PortedItem", pin: Pin) -> None:
        super().__init__(parent)
        self.pin = pin
        self.port_type = (PortTypeEnum.OUT if pin.output else PortTypeEnum.IN).value
        self.setFlags(ItemFlag.ItemHasNoContents)
        self.setAcceptHoverEvents(False)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 2 * PORT_REACH, 2 * PORT_REACH)

    @property
    def centre(self) -> QPointF:
        return self.scenePos() + QPointF(PORT_REACH, PORT_REACH)


class ShapeItem(AbstractNodeItem):
    def __init__(self) -> None:
        super().__init__()
        self.bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        qt_shapes.paint(painter, self.shapes())

    def shapes(self) -> Iterator[Shape]:
        raise NotImplementedError

    def reshape(self, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self.bounds = bounds
        self.update()


class PortedItem(ShapeItem):
    def __init__(self, place: Place, node: str | None) -> None:
        super().__init__()
        self.place, self.node = place, node
        self.pins: dict[tuple[str, bool], PinItem] = {}

    def set_pins(self, pins: tuple[PlacedPin, ...]) -> None:
        """The wires of a port that goes must be gone already."""
        old, self.pins = self.pins, {}
        for placed in pins:
            key = (placed.name, placed.output)
            item = old.pop(key) if key in old else PinItem(self, Pin(self.place, self.node, *key))
            self.pins[key] = item
            item.setPos(placed.x - PORT_REACH, placed.y - PORT_REACH)
        for item in old.values():
            self.scene().removeItem(item)


class OperatorItem(PortedItem):
    node: str
    face: Face

    def __init__(self, place: Place, node: str) -> None:
        super().__init__(place, node)
        self.badges: tuple[str, ...] = ()

    def set_face(self, face: Face) -> None:
        self.face = face
        left, top, right, bottom = face.extent
        self.reshape(QRectF(left - 1, top - 1, right - left + 2, bottom - top + 4))
        self.set_pins(face.pins)

    def set_badges(self, badges: tuple[str, ...]) -> None:
        if badges != self.badges:
            self.badges = badges
            self.update()

    @property
    def box(self) -> QRectF:
        return QRectF(0, TITLE, WIDTH, self.face.bottom - TITLE)

    @property
    def obstacle(self) -> Rectangle:
        return self.face.obstacle(self.x(), self.y())

    def shape(self) -> QPainterPath:
        path = QPainterPath()
        path.addRect(QRectF(0, self.face.extent[1], WIDTH, self.face.extent[3] - self.face.extent[1]))
        return path

    def shapes(self) -> Iterator[Shape]:
        colors, scheme = theme.colors(), qt_shapes.scheme()
        for shape in operator_shapes(self.face, scheme):
            if self.isSelected() and isinstance(shape, Box) and shape.width == WIDTH - 1:
                shape = shape._replace(stroke=colors.accent, thickness=2.4)
            yield shape
        for index, badge in enumerate(self.badges):
            name, role = _BADGES[badge]
            x, y = WIDTH / 2 + 18 * index - 9 * (len(self.badges) - 1), self.face.bottom - 1
            color = getattr(colors, role)
            if badge in ("error", "warning"):
                yield Box(x - 8, y - 8, 16, 16, 8, scheme.paper)
                yield Icon(x - 8, y - 8, 16, name, color)
            else:
                yield Box(x - 7.5, y - 7.5, 15, 15, 7.5, color, scheme.paper)
                yield from (Icon(x - 5 + nudge, y - 5, 10, name, scheme.paper) for nudge in (-0.2, 0.2))


class EdgeItem(PortedItem):
    """The sources or the sinks of a subprocess."""

    def __init__(self, place: Place) -> None:
        super().__init__(place, None)
        self.drawn: tuple[PlacedPin, ...] = ()
        self.setFlag(ItemFlag.ItemIsSelectable, False)

    def set_edge(self, pins: tuple[PlacedPin, ...]) -> None:
        if pins != self.drawn:
            self.drawn = pins
            self.reshape(QRectF(-EDGE_WIDTH - 8, 0, 2 * EDGE_WIDTH + 16, pins[-1].y + 18 if pins else 0))
            self.set_pins(pins)

    def shapes(self) -> Iterator[Shape]:
        return edge_shapes(self.drawn, qt_shapes.scheme())


class NoteItem(ShapeItem):
    def __init__(self, index: int, sticky: Sticky) -> None:
        super().__init__()
        self.index = index
        self.setCacheMode(QGraphicsItem.CacheMode.NoCache)  # a note may be larger than the screen
        self.set_sticky(sticky)

    def set_sticky(self, sticky: Sticky) -> None:
        self.sticky = sticky
        self.setPos(sticky.x, sticky.y)
        self.setZValue(-3 + 1 / (sticky.width * sticky.height))  # a small note lies on a large one
        self.reshape(QRectF(-2, -2, sticky.width + 4, sticky.height + 4))

    @property
    def box(self) -> QRectF:
        return QRectF(0, 0, self.sticky.width, self.sticky.height)

    def grips(self, point: QPointF) -> bool:
        """Whether a point of the scene is on the corner that resizes the note."""
        reach = self.mapToScene(self.box.bottomRight()) - point
        return reach.x() < GRIP and reach.y() < GRIP

    def shapes(self) -> Iterator[Shape]:
        yield from sticky_shapes(self.sticky, qt_shapes.scheme())
        if self.isSelected():
            accent, width, height = theme.colors().accent, self.sticky.width, self.sticky.height
            yield Box(0, 0, width, height, 4, None, accent, 2)
            yield Box(width - 8, height - 8, 9, 9, 2, accent)


class WireItem(PipeItem):
    """A wire of the document or, without one, the wire that is being drawn."""

    def __init__(self, wire: Wire | None, link: WireStyle) -> None:
        super().__init__()
        self.wire, self.link, self.lit = wire, link, False
        self._dir_pointer.hide()
        self.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        self.setFlag(ItemFlag.ItemIsSelectable, False)
        self.setAcceptHoverEvents(False)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.restyle()

    @property
    def pin(self) -> Pin:
        """The output whose value it carries."""
        return self.output_port.pin

    def restyle(self) -> None:
        look = wire_shape([], self.link, qt_shapes.scheme())
        self.setPen(qt_shapes.pen(look.stroke, look.thickness * (2.2 if self.lit else 1), look.dashed))

    def light(self, lit: bool) -> None:
        self.lit = lit
        self.restyle()

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        painter.strokePath(self.path(), self.pen())

    def shape(self) -> QPainterPath:
        stroker = QPainterPathStroker()
        stroker.setWidth(4)
        return stroker.createStroke(self.path())

    def _draw_path_horizontal(self, start_port: PinItem, pos1: QPointF, pos2: QPointF, path: object) -> None:
        start, end = (pos1, pos2) if start_port.pin.output else (pos2, pos1)
        self.setPath(qt_shapes.path_of(curve((start.x(), start.y()), (end.x(), end.y()))))

    def _draw_direction_pointer(self) -> None:
        """Values always flow from left to right, so wires carry no arrow."""
