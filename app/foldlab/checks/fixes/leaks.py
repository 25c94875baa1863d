"""Fixes for fitted steps: one moves behind the split, and its model is grouped with the learner's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from foldlab.catalog import MODEL, TABLE, Trait
from foldlab.checks.fixes.fix import Case, Fix, Mended, tidied, way_back
from foldlab.checks.fixes.step_order import commutes
from foldlab.checks.lineage.tracer import Trace, trace
from foldlab.document import Document, edits
from foldlab.editing import wiring
from foldlab.editing.grouping import grouped, model_user, own_port, preparations
from foldlab.messages import _
from foldlab.plan.order import upstream
from foldlab.plan.ports import Pin, Ports, end_of, wire_between

Unit = tuple[str, ...]
"""What moves as one: a single step, or one that weighs columns and the one that selects by those weights."""
_trace = lru_cache(maxsize=1)(trace)


class TrainingPins(NamedTuple):
    """Where a model is made: the output that gives the training rows, and the input that takes the model."""

    rows: Pin
    model: Pin


def move_into_training(case: Case) -> Iterator[Fix]:
    traced = _trace(case.plan)
    learners = [
        v.step.name for v in traced.learnings if any(f.operator == case.step.name for f in v.table.fits)
    ]
    moves: dict[TrainingPins, list[Unit]] = {}
    for learner in learners:
        found = _way(case, traced, learner)
        if found is None or moves.setdefault(*found) != found[1]:
            return
    apart = len({training.rows for training in moves}) == len(moves)
    if moves and apart and not _serves_others(case, learners):
        yield Fix(_("Move it into Training"), partial(_move, case, moves))


def _serves_others(case: Case, learners: list[str]) -> bool:
    """Whether a branch without a learner, such as a clustering, would lose the step."""
    document = case.document
    holders = {name for learner in learners for name in (learner, *document.owners(learner))}
    passed = {pin.node for learner in learners for pin in way_back(case.ports, learner) if pin.node}
    for name in (case.step.name, *document.owners(case.step.name)):
        if name in holders:
            break
        suppliers = case.ports.suppliers(document.places[name])
        makers = holders.intersection(suppliers)
        on_the_way = set().union(*(upstream(suppliers, n) for n in makers or passed.intersection(suppliers)))
        others = (upstream(suppliers, other) for other in suppliers.keys() - on_the_way)
        if any(name in before and not before & makers for before in others):
            return True
    return False


def _unit(case: Case, name: str) -> Unit | None:
    """None for a step that could not be repeated on the test rows, or whose model is used elsewhere."""
    ports = case.ports
    if model := own_port(ports, name, MODEL, True):
        return (name,) if own_port(ports, name, TABLE, True) and not model.wired else None
    if Trait.RESAMPLES in ports.operator(name).traits:
        return (name,)
    place = case.document.places[name]
    made = [s.pin for s in ports.pins(place, name, True) if not s.port.passes]
    users = [wire.to_op for pin in made for wire in ports.wires(pin)]
    if len(users) != 1 or not (selector := users[0]) or own_port(ports, name, TABLE, True):
        return None
    return (name, selector) if own_port(ports, selector, TABLE, True) else None


def _way(case: Case, traced: Trace, learner: str) -> tuple[TrainingPins, list[Unit]] | None:
    """The learner's Training and the units to move, the last first: this step and those after it that need it."""
    own = _unit(case, case.step.name)
    if own is None:
        return None
    pins = list(way_back(case.ports, learner))
    end = next(
        (i for i, pin in enumerate(pins) if pin.node == own[-1] and not case.ports.port(pin).passes), None
    )
    splits = [i for i, pin in enumerate(pins[:end]) if _splits(case, traced, pin)]
    if end is None or not splits or not (training := _training(case, pins[splits[-1]], learner)):
        return None
    split = pins[splits[-1]]
    at_split = case.columns_at(split.node or split.place.owner)
    units = [own]
    for pin in reversed(pins[splits[-1] + 1 : end]):
        if pin.node is None or _hands_on(case, pin):
            continue
        if traced.traits.get(pin.node, Trait.NONE) & (Trait.FITS | Trait.RESAMPLES):
            unit = _unit(case, pin.node)
        elif not (unit := _selecting_unit(case, pin.node)):
            if all(commutes(case, moved[-1], pin.node, at_split) for moved in units):
                continue
            unit = _unit(case, pin.node) if own_port(case.ports, pin.node, MODEL, True) else None
        if unit is None:
            return None
        units.append(unit)
    return training, units[::-1]


def _hands_on(case: Case, pin: Pin) -> bool:
    """Whether an output gives a table as it came in, or as a plain subprocess left it."""
    port = case.ports.port(pin)
    return bool(
        port.passes or (port.follows and port.grows and not case.ports.operator(pin.node or "").traits)
    )


def _selecting_unit(case: Case, name: str) -> Unit | None:
    for wire in case.plan.steps[name].incoming:
        if (
            wire.supplier
            and wire.port.kind is not TABLE
            and _unit(case, wire.supplier) == (wire.supplier, name)
        ):
            return wire.supplier, name
    return None


def _splits(case: Case, traced: Trace, pin: Pin) -> bool:
    if case.ports.port(pin).passes:
        return False
    if pin.node is None:
        return Trait.SPLITS in traced.traits.get(pin.place.owner, Trait.NONE)
    operator = case.ports.operator(pin.node)
    return Trait.PARTITIONS in operator.traits and operator.seeded


def _training(case: Case, rows: Pin, learner: str) -> TrainingPins | None:
    ports, place = case.ports, rows.place
    maker = next(
        (n for n in (learner, *case.document.owners(learner)) if case.document.places.get(n) == place), None
    )
    if rows.node is None:
        suppliers = ports.suppliers(place)
        for sink in ports.pins(place, None, False):
            start = ports.origin(sink.pin) if sink.port.kind is MODEL else None
            if start and start.node and maker in upstream(suppliers, start.node):
                return TrainingPins(rows, sink.pin)
        return None
    user = model_user(ports, maker) if maker else None
    return TrainingPins(rows, user) if user else None


def _move(case: Case, moves: dict[TrainingPins, list[Unit]]) -> Mended:
    document = case.document
    for unit in dict.fromkeys(unit for units in moves.values() for unit in units):
        document = wiring.delete(document, document.places[unit[0]], unit[::-1])
    for training, units in moves.items():
        for unit in units:
            document = _prepend(document, case.document, unit, training)
    trainings = (training.rows.place for training in moves)
    return tidied(document, case.document.places[case.step.name], *trainings), case.step.name


def _prepend(document: Document, original: Document, unit: Unit, training: TrainingPins) -> Document:
    """Put a copy of the unit first on the training rows."""
    place, names = training.rows.place, []
    for name in unit:
        names.append(edits.unique_name(name, document.nodes))
        document = edits.add(document, place, [replace(original.nodes[name], name=names[-1])])
    ports = Ports(document)
    start, end = training.rows, end_of(place, ports.wires(training.rows)[0])
    for name in names:
        entry, made = own_port(ports, name, TABLE, False), own_port(ports, name, TABLE, True)
        assert entry
        document = edits.connect(document, place, wire_between(start, entry.pin))
        start = made.pin if made else next(s.pin for s in ports.pins(place, name, True) if s.port.passes)
    document = edits.connect(document, place, wire_between(start, end))
    for wire in original.subprocess(original.places[unit[0]]).wires:
        if (wire.from_op, wire.to_op) == unit:
            document = edits.connect(document, place, replace(wire, from_op=names[0], to_op=names[-1]))
    model = own_port(ports, names[0], MODEL, True)
    return grouped(document, model.pin, training.model) if model else document


def apply_to_tests(case: Case) -> Iterator[Fix]:
    """The fix for a step whose model never reaches the test rows. The finding's `texts` are the learners."""
    ports, model = case.ports, own_port(case.ports, case.step.name, MODEL, True)
    learners = [name for name in case.finding.texts if model and model.pin in preparations(ports, name)]

    def apply() -> Mended:
        document = case.document
        for learner in learners:
            user = model_user(Ports(document), learner)
            assert model and user
            document = grouped(document, model.pin, user)
        return document, case.step.name

    if len(learners) == len(case.finding.texts) and all(model_user(ports, name) for name in learners):
        yield Fix(_("Group its model with the learner's"), apply)
