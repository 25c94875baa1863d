"""Grouping the models of preparing steps with the learner's, so that the test rows are prepared alike."""

from foldlab.catalog import MODEL, TABLE, Kind, Trait
from foldlab.catalog.ports import split_number
from foldlab.document import Document, Place, Wire, edits
from foldlab.editing import wiring
from foldlab.editing.placement import add_plain
from foldlab.plan.order import upstream
from foldlab.plan.ports import Pin, PinState, Ports, end_of, start_of

GROUP = "group_models"


def own_port(ports: Ports, name: str, kind: Kind, output: bool) -> PinState | None:
    """An operator's first port of a kind, leaving out those that only hand an input on."""
    states = ports.pins(ports.document.places[name], name, output)
    return next((state for state in states if state.port.kind is kind and not state.port.passes), None)


def preparations(ports: Ports, learner: str) -> list[Pin]:
    """The models of the steps that made a learner's table, in running order. Only its own subprocess counts."""
    found: list[Pin] = []
    seen, entry = set(), own_port(ports, learner, TABLE, False)
    while entry and (start := ports.origin(entry.pin)) and start.node and start.node not in seen:
        seen.add(start.node)
        if ports.operator(start.node).splitting:
            break  # what comes before the split has prepared the test rows too
        if not ports.port(start).passes and (model := own_port(ports, start.node, MODEL, True)):
            found.insert(0, model.pin)
        inputs = ports.pins(start.place, start.node, False)
        entry = next((state for state in inputs if state.wired and state.kind.fits(TABLE)), None)
    return found


def model_user(ports: Ports, learner: str) -> Pin | None:
    """The input that takes a learner's model, behind any Group Models."""
    model = own_port(ports, learner, MODEL, True)
    wires = ports.wires(model.pin) if model else []
    if wires and wires[0].to_op and ports.document.nodes[wires[0].to_op].kind == GROUP:
        return model_user(ports, wires[0].to_op)
    return end_of(ports.document.places[learner], wires[0]) if wires else None


def grouped(document: Document, model: Pin, user: Pin) -> Document:
    """Add a step's model to what `user` gets. It applies after the models of the steps that feed that step."""
    place, ports = user.place, Ports(document)
    wire, before = ports.wires(user)[0], upstream(ports.suppliers(place), model.node or "")
    if wire.from_op and document.nodes[wire.from_op].kind == GROUP:
        group = wire.from_op
        old = [w for w in document.subprocess(place).wires if w.to_op == group]
        members = [start_of(place, w) for w in sorted(old, key=lambda w: split_number(w.to_port)[1] or 0)]
        document = edits.disconnect(document, place, old)
    else:
        members = [start_of(place, wire)]
        document, group = add_plain(document, place, GROUP, wiring.after(ports, members[0]))
        document = edits.connect(document, place, Wire(group, "model out", user.node, user.name))
    members.insert(sum(member.node in before for member in members), model)
    wires = [Wire(pin.node, pin.name, group, f"models in {n}") for n, pin in enumerate(members, 1)]
    own = wires.pop(members.index(model))  # `join` branches it if the model is used elsewhere too
    document = wiring.join(edits.add(document, place, wires=wires), model, end_of(place, own))
    return wiring.settle(Ports(document), group)


def group_in_training(before: Document, after: Document, place: Place) -> Document:
    """After an edit, group each step that has just come to prepare the rows for a model which leaves `place`."""
    known = _ungrouped(Ports(before), place)
    for model, learner in _ungrouped(Ports(after), place):
        ports = Ports(after)
        if (model, learner) not in known and (user := model_user(ports, learner)):
            after = grouped(after, model, user)
    return after


def _ungrouped(ports: Ports, place: Place) -> list[tuple[Pin, str]]:
    if not any(port.kind is MODEL for port in ports.declared(place, None, False)):
        return []
    nodes = [node.name for node in ports.document.subprocess(place).nodes if node.enabled]
    return [
        (model, learner)
        for learner in nodes
        if Trait.LEARNS in ports.operator(learner).traits
        and (user := model_user(ports, learner))
        and user.node is None
        for model in preparations(ports, learner)
        if not ports.wires(model)
    ]
