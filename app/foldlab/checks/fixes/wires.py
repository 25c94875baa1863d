"""The fix for a port without a wire."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from foldlab.catalog import ANY
from foldlab.catalog.ports import abbreviation
from foldlab.checks.fixes.fix import Case, Fix, Mended
from foldlab.document import Place, edits
from foldlab.editing import wiring
from foldlab.editing.new_nodes import new_node
from foldlab.messages import _
from foldlab.plan.ports import Pin


def connect(case: Case) -> Iterator[Fix]:
    ports, name, problem = case.ports, case.step.name, case.finding.problem
    sides: list[tuple[Place, str | None]] = [
        (Place(name, i), None) for i, flow in enumerate(case.step.flows) if flow.name == problem.subprocess
    ]
    if problem.subprocess is None and name in case.document.places:
        sides = [(case.document.places[name], name)]
    for place, node in sides:
        needy = next(
            (s.pin for s in ports.pins(place, node, False) if problem.port in (s.port.name, s.pin.name)), None
        )
        if node is None and not case.document.subprocess(place).nodes and not (needy and ports.wires(needy)):
            yield from _fill(case, place)
        elif needy and (gap := ports.gap(needy)):  # if it has a wire, the gap is further back
            yield from _offers(case, gap, needy)


def _offers(case: Case, end: Pin, needy: Pin) -> Iterator[Fix]:
    for start in _free_outputs(case, end, needy):
        short = abbreviation(start.name)
        title = _("Connect {operator} ({port})", operator=start.node, port=short)
        yield Fix(
            title if start.node else _('Connect "{port}"', port=start.name), partial(_wire, case, start, end)
        )


def _free_outputs(case: Case, end: Pin, needy: Pin) -> list[Pin]:
    """The sources and main outputs that fit: those that feed nothing yet, or else those that only give results."""
    ports, place = case.ports, end.place
    nodes = [node.name for node in case.document.subprocess(place).nodes if node.enabled]
    offers = [*ports.pins(place, None, True), *(wiring.main_output(ports, name) for name in nodes)]
    unused = [s for s in offers if s and not any(wire.to_op for wire in ports.wires(s.pin))]
    fitting = [s for s in unused if ports.fits(s.pin, needy) and not ports.refusal(s.pin, end)]
    typed = [s for s in fitting if s.kind is not ANY]
    from_outside = [s for s in fitting if s.pin.node is None and not s.wired and ports.gap(s.pin)]
    return [s.pin for s in [s for s in typed if not s.wired] or from_outside[:1] or typed][:12]


def _wire(case: Case, start: Pin, end: Pin) -> Mended:
    return wiring.join(case.document, start, end), end.node or start.node or case.step.name


def _fill(case: Case, place: Place) -> Iterator[Fix]:
    fresh = new_node(case.document, case.step.node.kind, filled=True).subprocesses
    if place.index < len(fresh) and (filled := fresh[place.index]).nodes:

        def apply() -> Mended:
            document = edits.change_subprocess(
                case.document, place, lambda old: replace(old, nodes=filled.nodes, wires=filled.wires)
            )
            return document, filled.nodes[-1].name

        yield Fix(_("Add Apply Model and Performance"), apply)
