"""Fixes that put a learner, or a whole search, inside a new cross-validation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from foldlab.catalog import MODEL, PERFORMANCE, TABLE, LogColumns, Trait, installed
from foldlab.catalog.references import Logged
from foldlab.checks.fixes.fix import Case, Fix, Mended, tidied
from foldlab.document import Document, ListSetting, Place, Wire, edits
from foldlab.editing import clipboard, layout, wiring
from foldlab.editing.grouping import own_port
from foldlab.editing.new_nodes import new_node
from foldlab.editing.rename import references
from foldlab.messages import _
from foldlab.plan import bind
from foldlab.plan.loops import SCORE
from foldlab.plan.ports import Pin, Ports, end_of, start_of, wire_between

VALIDATION = "x_validation"


def validate_learner(case: Case, name: str | None = None) -> Iterator[Fix]:
    """For the plain mistake: a learner, then Apply Model on its own table, then this Performance."""
    scorer, learner = case.step, case.plan.steps[name or case.finding.other or ""]
    applier = case.plan.steps.get(scorer.incoming[0].supplier or "") if len(scorer.incoming) == 1 else None
    if not applier or not any(wire.supplier == learner.name for wire in applier.wires_of(MODEL)):
        return
    names = (learner.name, applier.name, scorer.name)
    ports = case.ports
    entry, model = own_port(ports, learner.name, TABLE, False), own_port(ports, learner.name, MODEL, True)
    score = own_port(ports, scorer.name, PERFORMANCE, True)
    if entry and model and score and _can_enclose(case, names, score.pin):
        enclose = partial(_enclose, case, case.document, names, entry.pin, model.pin, score.pin)
        yield Fix(_("Test it in a cross-validation"), enclose)


def validate_search(case: Case) -> Iterator[Fix]:
    """For a search around one validation, whose final model becomes the search's result."""
    search = case.step
    if not search.flows:
        yield from _tune_on_folds(case)
    elif not case.finding.other and len(search.incoming) == 1 and _model_ports(case):
        yield Fix(_("Test it in an outer validation"), partial(_validate_search, case))


def _model_ports(case: Case) -> tuple[Pin, Pin] | None:
    """The final model of the one validation in a search, and the sink through which it can leave."""
    ports, inside = case.ports, Place(case.step.name)
    inner = [step for step in case.step.flows[0].steps if Trait.SPLITS in step.operator.traits]
    # With steps before the validation, the model would need their preparation too.
    if len(inner) != 1 or any(wire.supplier for wire in inner[0].incoming):
        return None
    if not (model := own_port(ports, inner[0].name, MODEL, True)):
        return None
    sinks = [end_of(inside, wire) for wire in ports.wires(model.pin)] or [
        s.pin for s in ports.pins(inside, None, False) if not s.wired and ports.fits(model.pin, s.pin)
    ]
    return (model.pin, sinks[0]) if sinks and sinks[0].node is None else None


def _validate_search(case: Case) -> Mended:
    """A search that logs, or delivers more than a score and a model, stays as it is, and a copy of it is tested."""
    name = case.step.name
    place, steps = case.document.places[name], case.plan.steps
    within = {name, *(step.name for step in case.step.inside)}
    logs = {
        holder
        for holder, to in references(case.document)
        if steps.get(holder) and steps[holder].pairs(LogColumns) and within & {holder, to.operator}
    }
    score = own_port(case.ports, name, PERFORMANCE, True)
    assert score
    others = [s.kind for s in case.ports.pins(place, name, True) if s.wired and s != score]
    if logs or others not in ([], [MODEL]):
        case = _copied(case, score.pin)
    found, tested = _model_ports(case), case.step.name
    assert found
    document = edits.connect(case.document, Place(tested), wire_between(*found))
    ports = Ports(document)
    model = next(s.pin for s in ports.pins(place, tested, True) if ports.origin(s.pin) == found[1])
    entry = Pin(place, tested, case.step.incoming[0].name, False)
    document, box = _enclose(case, document, (tested,), entry, model, score.pin._replace(node=tested))
    best = Logged(name, "value", SCORE)
    for log in logs - within:
        pairs = [
            (t, str(best._replace(operator=box)) if text == str(best) else text)
            for t, text in steps[log].pairs(LogColumns)
        ]
        key = steps[log].operator.parameters_of(LogColumns)[0].key
        document = edits.set_settings(document, log, {key: ListSetting(tuple(pairs))})
    return document, box


def _copied(case: Case, score: Pin) -> Case:
    """The same case about a copy of the search, which has no Logs and takes over the score's wire."""
    place, ports = score.place, case.ports
    text = clipboard.copy(case.document, place, [case.step.name])
    document, (name,) = clipboard.paste(case.document, place, text)
    for step in bind(document, installed()).steps[name].inside:
        if step.operator.parameters_of(LogColumns) or Trait.WRITES in step.operator.traits:
            document = wiring.delete(document, document.places[step.name], [step.name])
    wires = ports.wires(score)
    document = edits.add(
        edits.disconnect(document, place, wires), place, wires=[replace(w, from_op=name) for w in wires]
    )
    entry = Pin(place, case.step.name, case.step.incoming[0].name, False)
    document = wiring.join(document, start_of(place, ports.wires(entry)[0]), entry._replace(node=name))
    plan = bind(document, installed())
    return Case(plan, case.inspection, case.finding, plan.steps[name])


def _tune_on_folds(case: Case) -> Iterator[Fix]:
    """For a threshold: it is found beside the learner instead, on the out-of-fold predictions of a new validation."""
    ports, finder, (learner, *more) = case.ports, case.step.name, case.finding.texts
    here, there = case.document.places[finder], case.document.places[learner]
    made = [s.pin for s in ports.pins(here, finder, True) if s.wired and not s.port.passes]
    entry, model = own_port(ports, learner, TABLE, False), own_port(ports, learner, MODEL, True)
    if more or len(made) != 1 or not entry or not model or here not in (there, Place(there.owner, 1)):
        return

    def apply() -> Mended:
        user = end_of(here, ports.wires(made[0])[0])
        document = wiring.delete(case.document, here, [finder])
        document, box = _enclose(case, document, (learner,), entry.pin, model.pin, None)
        (table,) = case.step.incoming
        wires = [Wire(box, "test result set", finder, table.name)]
        document = edits.add(document, there, [case.step.node], wires)
        start = made[0]._replace(place=there)
        if here != there:
            through = Ports(document).pins(there, None, False)[-1].pin
            document = edits.connect(document, there, wire_between(start, through))
            start = Pin(here, None, through.name, True)
        document = edits.connect(document, here, wire_between(start, user))
        return tidied(document, here, there), finder

    yield Fix(_("Find it on out-of-fold predictions"), apply)


def _successors(ports: Ports, place: Place, names: tuple[str, ...], score: Pin | None) -> dict[Wire, str]:
    """For each wire that leaves these operators, the output of a validation that can take it over, or else ""."""
    found: dict[Wire, str] = {}
    for wire in sorted(ports.document.subprocess(place).wires, key=lambda wire: wire.to_op is None):
        if wire.from_op in names and wire.to_op not in names:
            table = "training" if wire.from_op == names[0] else "test result set"
            start = start_of(place, wire)
            port = (
                "averagable 1"
                if start == score
                else {MODEL: "model", TABLE: table}.get(ports.kind(start), "")
            )
            found[wire] = "" if port in found.values() else port
    return found


def _can_enclose(case: Case, names: tuple[str, ...], score: Pin) -> bool:
    """Only a wire to a result may be lost."""
    at_top = score.place.owner == case.document.root.name
    return all(
        port or (at_top and not w.to_op)
        for w, port in _successors(case.ports, score.place, names, score).items()
    )


def _enclose(
    case: Case, document: Document, names: tuple[str, ...], entry: Pin, model: Pin, score: Pin | None
) -> Mended:
    """The first operator goes into Training. The others, if any, are the Testing's Apply Model and Performance."""
    place = entry.place
    ports = Ports(document)
    first, *testers = (document.nodes[name] for name in names)
    box = new_node(document, VALIDATION, layout.positions(ports, place)[first.name], filled=not testers)
    inner = [step for step in case.plan.steps[first.name].inside if Trait.SPLITS in step.operator.traits]
    if inner and (way := inner[0].operator.splitting_for(inner[0].values)) and way.ordered:
        box = replace(box, kind=inner[0].node.kind, settings=inner[0].node.settings)  # it goes forwards too
    wires = [replace(wire, to_op=box.name, to_port="training") for wire in ports.wires(entry)]
    successors = _successors(ports, place, names, score).items()
    wires += [replace(wire, from_op=box.name, from_port=port) for wire, port in successors if port]
    document = edits.add(edits.remove(layout.pinned(ports, place), place, names), place, [box], wires)

    training, testing = Place(box.name, 0), Place(box.name, 1)
    wires = [Wire(None, "training", first.name, entry.name), Wire(first.name, model.name, None, "model")]
    document = edits.add(document, training, [first], wires)
    if testers and score:
        applier, scorer = (case.plan.steps[node.name] for node in testers)
        wires = [
            Wire(None, "model" if f.port.kind is MODEL else "test set", applier.name, f.name)
            for f in applier.incoming
        ]
        wires += [w for w in case.document.subprocess(place).wires if w.to_op == scorer.name]
        document = edits.add(
            document, testing, testers, [*wires, Wire(scorer.name, score.name, None, "averagable 1")]
        )
    return tidied(document, training, testing), box.name
