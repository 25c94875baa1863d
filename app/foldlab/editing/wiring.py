"""Edits that keep the wires sensible: branching, inserting into a wire, and rejoining after a removal."""

from collections.abc import Collection, Iterable
from itertools import product

from foldlab.catalog import ANY
from foldlab.document import Document, Place, Wire, edits
from foldlab.document.edits import Point
from foldlab.editing import layout
from foldlab.editing.new_nodes import new_node
from foldlab.messages import UserError
from foldlab.plan.order import upstream
from foldlab.plan.ports import Pin, PinState, Ports, end_of, output_first, start_of, wire_between

MULTIPLY = "multiply"


def join(document: Document, first: Pin, second: Pin) -> Document:
    """Wire two ports, or raise `UserError`. A second wire from an output goes through a Multiply."""
    ports = Ports(document)
    if reason := ports.refusal(first, second):
        raise UserError(reason, "bad-wire")
    start, end = output_first(first, second)
    if wire_between(start, end) in ports.wires(start):
        return document
    return _branch(ports, start, end) if ports.wires(start) else connect(document, start, end)


def connect(document: Document, start: Pin, end: Pin) -> Document:
    """Wire two ports that are known to fit."""
    return edits.connect(document, start.place, wire_between(start, end))


def _branch(ports: Ports, start: Pin, end: Pin) -> Document:
    """Wire an output that is in use through the Multiply that is there, or through a new one."""
    document, place, wires = ports.document, start.place, ports.wires(start)
    for name in (start.node, *(wire.to_op for wire in wires)):
        node = document.nodes.get(name or "")
        if node and node.kind == MULTIPLY and node.enabled:
            spare = _spare(ports, node.name)
            if not ports.refusal(spare, end):
                return connect(document, spare, end)
    node = new_node(document, MULTIPLY, after(ports, start))
    document = edits.add(edits.disconnect(layout.pinned(ports, place), place, wires), place, [node])
    document = connect(document, start, Ports(document).pins(place, node.name, False)[0].pin)
    for receiver in (*(end_of(place, wire) for wire in wires), end):
        document = connect(document, _spare(Ports(document), node.name), receiver)
    return settle(Ports(document), node.name)


def _spare(ports: Ports, name: str) -> Pin:
    return next(s.pin for s in ports.pins(ports.document.places[name], name, True) if not s.wired)


def after(ports: Ports, pin: Pin) -> Point:
    """The position one column to the right of a port."""
    x, y = layout.positions(ports, pin.place).get(pin.node or "", (layout.LEFT - layout.COLUMN, layout.TOP))
    return x + layout.COLUMN, y


def settle(ports: Ports, name: str) -> Document:
    """Make room for an operator that has just been wired in, and move it down if it still covers another."""
    document, place = layout.make_room(ports, name), ports.document.places[name]
    others = Ports(edits.remove(document, place, [name]))
    spot = layout.free_spot(others, place, layout.positions(ports, place)[name])
    return edits.move(document, place, {name: spot})


def best_match(ports: Ports, pin: Pin, states: Iterable[PinState]) -> Pin | None:
    """The free port that suits a pin: a typed one before one that takes anything, a needed one first."""
    fitting = [state for state in states if not state.wired and ports.fits(pin, state.pin)]
    best = min(fitting, key=lambda state: (state.kind is ANY, state.port.optional), default=None)
    return best.pin if best else None


def possible_wires(ports: Ports, place: Place, name: str | None) -> list[tuple[Pin, Pin]]:
    """The new wires that an operator, or else the edge, could get. Those that a free input needs come first."""
    nodes = [*(node.name for node in ports.document.subprocess(place).nodes), None]
    suppliers = ports.suppliers(place)
    before = upstream(suppliers, name) if name else set()
    pairs: list[tuple[PinState, PinState]] = []
    for other in nodes:
        if other not in before:
            pairs += product(ports.pins(place, name, True), ports.pins(place, other, False))
        if other != name and (other is None or name not in upstream(suppliers, other)):
            pairs += product(ports.pins(place, other, True), ports.pins(place, name, False))
    pairs.sort(key=lambda pair: (pair[1].wired, pair[0].kind is ANY, pair[1].port.optional, pair[0].wired))
    return [
        (start.pin, end.pin)
        for start, end in pairs
        if ports.fits(start.pin, end.pin) and wire_between(start.pin, end.pin) not in ports.wires(start.pin)
    ]


def splice(document: Document, name: str, wire: Wire) -> Document | None:
    """Insert an operator into a wire of its subprocess. None if it has no free ports that fit."""
    place = document.places[name]
    start, end = start_of(place, wire), end_of(place, wire)
    ports = Ports(edits.disconnect(document, place, [wire]))
    entry = best_match(ports, start, ports.pins(place, name, False))
    if entry is None or ports.refusal(start, entry):
        return None
    ports = Ports(connect(ports.document, start, entry))
    outputs = ports.pins(place, name, True)
    way_out = best_match(ports, end, _by_interest(outputs) if ports.port(end).kind is ANY else outputs)
    if way_out is None or ports.refusal(way_out, end):
        return None
    return connect(ports.document, way_out, end)


def _by_interest(outputs: list[PinState]) -> list[PinState]:
    """Outputs in the order in which a user wants to see them: a verdict, a score, and last what passes through."""
    ranks = {"significance": 0, "learning curve": 0, "performance": 1}
    return sorted(outputs, key=lambda state: (bool(state.port.passes), ranks.get(state.kind.name, 2)))


def main_output(ports: Ports, name: str) -> PinState | None:
    return next(iter(_by_interest(ports.pins(ports.document.places[name], name, True))), None)


def delete(document: Document, place: Place, names: Collection[str]) -> Document:
    """Remove operators. Where one stood in a wire, the wire is joined up again."""
    document = layout.pinned(Ports(document), place)
    for name in names:
        ports = Ports(document)
        inputs = [state for state in ports.pins(place, name, False) if state.wired]
        outputs = [state for state in ports.pins(place, name, True) if state.wired]
        healed = []
        for output in sorted(outputs, key=lambda state: bool(state.port.passes)):
            handed = ports.origin(output.pin) if output.port.passes else None
            same = [s for s in inputs if (s.pin == handed if handed else s.kind == output.kind)]
            start = ports.origin(same[0].pin) if same else None
            end = end_of(place, ports.wires(output.pin)[0])
            if start and name not in (start.node, end.node) and not ports.refusal(start, end):
                inputs.remove(same[0])
                healed.append(wire_between(start, end))
        document = edits.add(edits.remove(document, place, [name]), place, wires=healed)
    return document
