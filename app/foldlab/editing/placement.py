"""Adding an operator that wires itself in, as the quick search does."""

from foldlab.catalog import ANY, MODEL, Operator, Trait, installed
from foldlab.document import Document, Place, Wire, edits
from foldlab.document.edits import Point
from foldlab.editing import layout, wiring
from foldlab.editing.new_nodes import new_node
from foldlab.plan.ports import Pin, PinState, Ports, end_of, start_of

_COMMON_FIRST = (Trait.SPLITS, Trait.SCORES, Trait.APPLIES, Trait.LEARNS, Trait.READS)


def suggestions(
    ports: Ports, place: Place, anchor: Pin | Wire | str | None, operators: list[Operator], ranked: bool
) -> list[Operator]:
    """The operators that can be added at `anchor`. Unless the list is `ranked` already, the likeliest come first."""
    port = start_of(place, anchor) if isinstance(anchor, Wire) else anchor
    needs = [port] if isinstance(port, Pin) else []
    operators = [operator for operator in operators if all(_fit(ports, pin, operator) for pin in needs)]
    if ranked:
        return operators
    if isinstance(anchor, str):
        needs = [main.pin] if (main := wiring.main_output(ports, anchor)) else []
    elif isinstance(anchor, Wire):
        needs.append(end_of(place, anchor))
    elif anchor is None:
        needs = [
            s.pin
            for out in (True, False)
            for s in ports.pins(place, None, out)
            if s.kind is not ANY and not s.wired
        ]
    order = _COMMON_FIRST if needs else _COMMON_FIRST[::-1]
    return sorted(
        operators,
        key=lambda operator: (
            -sum(_fit(ports, pin, operator) for pin in needs),
            next((rank for rank, trait in enumerate(order) if trait in operator.traits), len(order)),
        ),
    )


def _fit(ports: Ports, pin: Pin, operator: Operator) -> int:
    """2 if an operator has a port made for a pin, 1 if it only has one that will do, and else 0."""
    kind = ports.kind(pin) if pin.output else ports.port(pin).kind
    side = operator.inputs if pin.output else operator.outputs
    return max(
        (1 + (port is side[0] and port.kind is not ANY) for port in side if kind.fits(port.kind)), default=0
    )


def add_plain(
    document: Document, place: Place, kind: str, position: Point | None = None, *, filled: bool = False
) -> tuple[Document, str]:
    """Add an unwired operator, as `new_node` makes it. Returns the document and the operator's name."""
    ports, operator = Ports(document), installed()[kind]
    starts = Trait.READS in operator.traits or not operator.inputs
    position = position or layout.free_spot(ports, place, (layout.LEFT, layout.TOP) if starts else None)
    node = new_node(document, kind, position, filled=filled)
    return edits.add(layout.pinned(ports, place), place, [node]), node.name


def add_wired(
    document: Document,
    place: Place,
    kind: str,
    anchor: Pin | Wire | str | None = None,
    position: Point | None = None,
) -> tuple[Document, str]:
    """Add an operator, wired to `anchor` (a port, a wire or the operator before it) and to what else fits.

    A learner added after a validation that has none goes into its Training.
    """
    ports = Ports(document)
    if isinstance(anchor, str) and Trait.LEARNS in installed()[kind].traits:
        if _lacks_learner(ports, anchor):
            return add_wired(document, Place(anchor), kind)
        if competes(ports, place, kind) and Trait.LEARNS in ports.operator(anchor).traits:
            anchor = None  # beside that learner, not behind it
    document, name = add_plain(document, place, kind, position, filled=True)
    ports = Ports(document)
    if isinstance(anchor, Wire):
        spliced = wiring.splice(document, name, anchor)
        document = spliced or _attach(ports, name, start_of(place, anchor))
    elif isinstance(anchor, Pin):
        document = _attach(ports, name, anchor)
    elif anchor:
        document = _continue(ports, name, anchor)
    else:
        document = _begin(ports, name)
    document = _feed(Ports(document), name)
    document = _deliver(Ports(document), name)

    ports = Ports(document)
    starts = [pin for s in ports.pins(place, name, False) if (pin := ports.origin(s.pin))]
    if position is None and starts:
        spots = [wiring.after(ports, pin) for pin in starts]
        document = edits.move(document, place, {name: (max(spots)[0], min(y for _x, y in spots))})
    return wiring.settle(Ports(document), name), name


def competes(ports: Ports, place: Place, kind: str) -> bool:
    """Whether this is a learner, in a subprocess that takes any number of them side by side."""
    takes_many = any(port.kind is MODEL and port.grows for port in ports.declared(place, None, False))
    return takes_many and Trait.LEARNS in installed()[kind].traits


def _lacks_learner(ports: Ports, name: str) -> bool:
    waiting = [s for s in ports.pins(Place(name), None, False) if s.kind == MODEL and not s.wired]
    return Trait.SPLITS in ports.operator(name).traits and bool(waiting)


def _attach(ports: Ports, name: str, pin: Pin) -> Document:
    other = wiring.best_match(ports, pin, ports.pins(pin.place, name, not pin.output))
    return wiring.join(ports.document, pin, other) if other else ports.document


def _continue(ports: Ports, name: str, previous: str) -> Document:
    """Wire a new operator to the main output of the one before; failing that, insert it ahead of that one."""
    place, own = ports.document.places[name], wiring.main_output(ports, name)
    inputs = ports.pins(place, name, False)
    spare = [s for s in ports.pins(place, previous, True) if not (s.kind is ANY and ports.gap(s.pin))]
    offers = [s for s in spare if wiring.best_match(ports, s.pin, inputs)]
    main = wiring.main_output(ports, previous)
    if main and main in offers:
        return _follow(ports, name, main.pin)
    if own:
        entries = [s.pin for s in ports.pins(place, previous, False) if s.kind == own.kind]
        if spliced := _into_first(ports, name, entries):
            return spliced
    offer = min(offers, key=lambda state: (state.wired, bool(state.port.passes)), default=None)
    return _attach(ports, name, offer.pin) if offer else _feed(ports, name)


def _begin(ports: Ports, name: str) -> Document:
    """Wire a new operator that follows none to free outputs; failing that, insert it at the start."""
    place, own = ports.document.places[name], wiring.main_output(ports, name)
    fed = _feed(ports, name)
    if fed is not ports.document or own is None:
        return fed
    if spliced := _into_first(
        ports, name, [s.pin for s in ports.pins(place, None, True) if s.kind == own.kind]
    ):
        return spliced
    inputs = ports.pins(place, name, False)
    ends = [s.pin for s in ports.pins(place, None, False) if s.port.kind is ANY]
    starts = [
        start
        for end in reversed(ends)
        if (start := ports.origin(end)) and wiring.best_match(ports, start, inputs)
    ]
    return _follow(ports, name, starts[0]) if starts else fed


def _follow(ports: Ports, name: str, output: Pin) -> Document:
    """Wire a new operator to an output: inside its wire, in place of a wire to a result, or as a branch."""
    if spliced := _into_first(ports, name, [output]):
        return spliced
    shown = [
        w for w in ports.wires(output) if w.to_op is None and ports.port(end_of(output.place, w)).kind is ANY
    ]
    return _attach(Ports(edits.disconnect(ports.document, output.place, shown)), name, output)


def _into_first(ports: Ports, name: str, pins: list[Pin]) -> Document | None:
    spliced = (wiring.splice(ports.document, name, w) for pin in pins for w in ports.wires(pin))
    return next(filter(None, spliced), None)


def _feed(ports: Ports, name: str) -> Document:
    """Wire each needed input to a free source, or else to the latest free output that fits."""
    document, place = ports.document, ports.document.places[name]
    inputs = ports.pins(place, name, False)
    needed = [s for s in inputs if not s.wired and not s.port.optional]
    for state in needed if needed or any(s.wired for s in inputs) else inputs[:1]:
        if state.port.grows and any(s.wired and s.port is state.port for s in inputs):
            continue
        ports = Ports(document)
        start = next(
            (s.pin for s in _free_outputs(ports, place, name) if not ports.refusal(s.pin, state.pin)), None
        )
        if start:
            document = wiring.connect(edits.disconnect(document, place, ports.wires(start)), start, state.pin)
    return document


def _free_outputs(ports: Ports, place: Place, name: str) -> list[PinState]:
    """The outputs that may feed a new operator. Only main outputs count, so that no model gets its training rows."""
    nodes = [
        node.name for node in ports.document.subprocess(place).nodes if node.enabled and node.name != name
    ]
    outputs = [
        *ports.pins(place, None, True),
        *(wiring.main_output(ports, node) for node in reversed(nodes)),
    ]
    typed = [s for s in outputs if s and s.kind is not ANY]
    return [s for s in typed if not s.wired] + [s for s in typed if _only_shown(ports, s)]


def _only_shown(ports: Ports, output: PinState) -> bool:
    """Whether a reader's or a learner's output goes only to a result, and so is free for the next operator."""
    pin = output.pin
    if pin.node is None or pin.place.owner != ports.document.root.name:
        return False
    supplies = bool(ports.operator(pin.node).traits & (Trait.READS | Trait.LEARNS))
    return supplies and [wire.to_op for wire in ports.wires(pin)] == [None]


def _deliver(ports: Ports, name: str) -> Document:
    """Wire a free output to a sink of its kind or, where no sink needs a kind, to a result."""
    document, place = ports.document, ports.document.places[name]
    sinks, outputs = ports.pins(place, None, False), ports.pins(place, name, True)
    typed = [sink for sink in sinks if sink.port.kind is not ANY]
    filled = {s.port for s in typed if s.wired and not (s.port.grows and s.port.kind is MODEL)}
    main = wiring.main_output(ports, name)
    if main and main.kind is not MODEL and Trait.FITS in ports.operator(name).traits:
        outputs = [s for s in outputs if s.kind is not MODEL]  # its model predicts nothing
    for sink in typed:
        offers = [s for s in outputs if s == main or (not s.port.passes and not sink.port.optional)]
        start = wiring.best_match(ports, sink.pin, [s for s in offers if s.kind is not ANY])
        if start and not sink.wired and sink.port not in filled:
            return wiring.connect(document, start, sink.pin)
    in_use = any(s.wired and (s == main or not s.port.passes) for s in outputs)
    if main and not in_use and all(sink.port.optional for sink in typed):
        end = wiring.best_match(ports, main.pin, [sink for sink in sinks if sink.port.kind is ANY])
        if end:
            return wiring.connect(document, main.pin, end)
    return document
