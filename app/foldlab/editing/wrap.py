"""Wrapping operators in a container."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from foldlab.catalog import ANY, Operator, Port, installed
from foldlab.catalog.search import listed
from foldlab.document import Document, Place, edits
from foldlab.editing import layout
from foldlab.editing.new_nodes import new_node
from foldlab.messages import UserError, _
from foldlab.plan.order import upstream
from foldlab.plan.ports import Ports, port_name, start_of


def containers() -> list[Operator]:
    """The operators that `wrap` can use."""
    found = [o for o in listed(installed()) if _passages(o)]
    return sorted(found, key=lambda operator: operator.name.casefold())


def _passages(container: Operator) -> tuple[Port, Port, Port, Port] | None:
    """The growing input, source, sink and output through which any number of values go in and out."""
    if not container.subprocesses:
        return None
    inner = container.subprocess(0)
    ways_in = [(i, s) for i in container.inputs for s in inner.sources if s.passes == i.id and i.grows]
    ways_out = [(s, o) for s in inner.sinks for o in container.outputs if o.follows == s.id and s.grows]
    ways_out = [way for way in ways_out if way[0].kind is ANY]
    return (*ways_in[0], *ways_out[0]) if ways_in and ways_out else None


def wrap(document: Document, names: Collection[str], kind: str) -> tuple[Document, str]:
    """Move operators of one subprocess into a new container, wired through. Returns its name too."""
    place = document.places[next(iter(names))]
    ports = Ports(document)
    container = installed()[kind]
    passages, suppliers = _passages(container), ports.suppliers(place)
    if passages is None:
        raise UserError(_("{name} cannot hold other operators; choose another.", name=container.name))
    for outsider in set().union(*(suppliers[name] for name in names)).difference(names):
        if upstream(suppliers, outsider).intersection(names):
            raise UserError(_("{name} runs between the selected operators; select it too.", name=outsider))
    entry, source, sink, way_out = passages
    spots = {name: spot for name, spot in layout.positions(ports, place).items() if name in names}
    left, top = (min(axis) for axis in zip(*spots.values(), strict=True))
    box = new_node(document, kind, min(spots.values()))
    subprocess = document.subprocess(place)
    inner = [wire for wire in subprocess.wires if wire.from_op in names and wire.to_op in names]
    outer = []
    for number, wire in enumerate(
        (w for w in subprocess.wires if w.from_op not in names and w.to_op in names), 1
    ):
        outer.append(replace(wire, to_op=box.name, to_port=port_name(entry, number)))
        inner.append(replace(wire, from_op=None, from_port=port_name(source, number)))
    needed = [
        (port, output)
        for port in container.subprocess(0).sinks
        for output in container.outputs
        if output.follows == port.id and not port.optional and not port.grows
    ]
    numbers = count(1)
    for wire in (w for w in subprocess.wires if w.from_op in names and w.to_op not in names):
        if way := next((way for way in needed if way[0].kind == ports.kind(start_of(place, wire))), None):
            needed.remove(way)
        end, start = way or (sink, way_out)
        number = 1 if way else next(numbers)
        inner.append(replace(wire, to_op=None, to_port=port_name(end, number)))
        outer.append(replace(wire, from_op=box.name, from_port=port_name(start, number)))

    document = edits.add(edits.remove(layout.pinned(ports, place), place, names), place, [box], outer)
    document = edits.add(document, Place(box.name), [n for n in subprocess.nodes if n.name in names], inner)
    shifted = {name: (x - left + layout.LEFT, y - top + layout.TOP) for name, (x, y) in spots.items()}
    return edits.move(document, Place(box.name), shifted), box.name
