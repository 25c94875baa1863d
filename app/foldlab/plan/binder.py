"""Binding a document to the catalog. It never raises: what is wrong becomes a problem of the plan."""

import graphlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from foldlab.catalog import TABLE, Catalog, Operator, Port, Trait
from foldlab.catalog.ports import abbreviation, find_port, split_number
from foldlab.document.model import Document, Node, Place, Wire
from foldlab.messages import Problem, UserError, _
from foldlab.plan.declarations import declaration
from foldlab.plan.model import BoundWire, Flow, Plan, Step
from foldlab.plan.order import running_order
from foldlab.plan.settings import read_settings


def bind(document: Document, catalog: Catalog) -> Plan:
    binder = _Binder(document, catalog)
    root = binder.step(document.root, declaration(document, catalog, document.root), _Ends(), _Ends())
    return Plan(document, root, binder.steps, tuple(binder.problems))


class _Ends:
    """The wires that meet one side of an operator or a subprocess, and what is wrong with them."""

    def __init__(self) -> None:
        self.incoming: list[BoundWire] = []
        self.wired: dict[str, Port] = {}
        self.faults: list[UserError] = []

    def passed(self, operator: Operator) -> tuple[tuple[str, str], ...]:
        """Each port that hands an input on, with that input. Of a growing one it takes its own number."""
        growing = {port.id for port in operator.inputs if port.grows}
        return tuple(
            (id, f"{stem} {split_number(id)[1] or 1}" if stem in growing else stem)
            for id, port in self.wired.items()
            if (stem := port.passes)
        )

    def unwired(self, ports: Sequence[Port]) -> list[Port]:
        """Those of the ports that need a wire and have none."""
        return [
            port
            for port in ports
            if not port.optional and not any(wire.port is port for wire in self.incoming)
        ]


class _Binder:
    def __init__(self, document: Document, catalog: Catalog) -> None:
        self.document = document
        self.catalog = catalog
        self.steps: dict[str, Step] = {}
        self.problems: list[Problem] = []

    def step(self, node: Node, operator: Operator, inputs: _Ends, outputs: _Ends) -> Step:
        settings = read_settings(node, operator, self.document.version, self.document.imported)
        if node is self.document.root:
            settings.values["sources"] = self._context_sources()
        faults = inputs.faults + outputs.faults
        if operator.run is None:
            message = _(
                'Foldlab has no operator of class "{kind}"; replace it, disable it or delete it.',
                kind=node.kind,
            )
            faults = [UserError(message, "unknown-operator")]
        for port in inputs.unwired(operator.inputs):
            message = _(
                'The input "{port}" ({short}) has no wire from an enabled operator; connect {noun} to it.',
                port=port.name,
                short=abbreviation(port.name),
                noun=port.kind.noun,
            )
            faults.append(UserError(message, "unwired-port", port=port.name))
        reported = self._report(node.name, faults)
        self.problems += settings.problems

        count = len(operator.subprocesses)
        count = max(count, len(node.subprocesses)) if operator.repeats_subprocess else count
        flows = tuple(self.flow(Place(node.name, index), operator) for index in range(count))
        self.steps[node.name] = Step(
            node,
            operator,
            settings.values,
            settings.pending,
            tuple(inputs.incoming),
            frozenset(outputs.wired),
            outputs.passed(operator),
            flows,
            reported,
        )
        return self.steps[node.name]

    def flow(self, place: Place, owner: Operator) -> Flow:
        drawn, declared = self.document.subprocess(place), owner.subprocess(place.index)
        nodes = {node.name: node for node in drawn.nodes if node.enabled}
        operators = {name: declaration(self.document, self.catalog, node) for name, node in nodes.items()}
        # The key None stands for the subprocess's own ports.
        offers: dict[str | None, Sequence[Port]] = {
            None: declared.sources,
            **{n: o.outputs for n, o in operators.items()},
        }
        takes: dict[str | None, Sequence[Port]] = {
            None: declared.sinks,
            **{n: o.inputs for n, o in operators.items()},
        }
        inputs: dict[str | None, _Ends] = defaultdict(_Ends)
        outputs: dict[str | None, _Ends] = defaultdict(_Ends)
        for wire in drawn.wires:
            if wire.from_op in offers and wire.to_op in takes and not self._is_idle(wire, place, operators):
                _connect(
                    wire, offers[wire.from_op], takes[wire.to_op], outputs[wire.from_op], inputs[wire.to_op]
                )
        if declared.gathers_steps:
            _gather_steps(operators, inputs, outputs)
        if place.owner == self.document.root.name:
            for ends in inputs.values():
                ends.incoming = [wire._replace(from_caller=not wire.supplier) for wire in ends.incoming]

        steps = {
            name: self.step(node, operators[name], inputs[name], outputs[name])
            for name, node in nodes.items()
        }
        boundary = inputs[None].faults + outputs[None].faults
        for port in inputs[None].unwired(declared.sinks):
            message = _(
                'Nothing is wired to "{port}" ({short}) in its subprocess {subprocess}; connect {noun} '
                "there.",
                port=port.name,
                short=abbreviation(port.name),
                subprocess=declared.name,
                noun=port.kind.noun,
            )
            boundary.append(UserError(message, "unwired-port", port=port.name, subprocess=declared.name))
        faults = self._report(place.owner, boundary)

        suppliers = {
            name: {wire.supplier for wire in step.incoming if wire.supplier} for name, step in steps.items()
        }
        try:
            order = running_order(suppliers, self._waits(steps))
        except graphlib.CycleError as error:
            cycle, order = error.args[1], list(steps)
            message = _("The wires run in a circle ({names}); remove one of them.", names=" → ".join(cycle))
            faults += self._report(cycle[0], [UserError(message, "cycle")])
        batched = all(Trait.BATCHED in step.operator.traits for step in steps.values())
        return Flow(
            declared.name,
            tuple(steps[name] for name in order),
            tuple(inputs[None].incoming),
            outputs[None].passed(owner),
            batched,
            faults,
        )

    def _context_sources(self) -> dict[str, str]:
        """The entries that the file's context ties to wired input ports. Those for results are not written."""
        root = self.document.root.name
        for entry in self.document.locations("output").values():
            message = _('Nothing is stored as "{entry}"; use Store for that.', entry=entry)
            self.problems.append(Problem("warning", "notice", root, message))
        wires = self.document.subprocess(Place(root)).wires
        wired = {
            wire.from_port
            for wire in wires
            if wire.from_op is None
            and self.document.nodes.get(wire.to_op or root, self.document.root).enabled
        }
        entries = {f"input {number}": entry for number, entry in self.document.locations("input").items()}
        return {port: entry for port, entry in entries.items() if port in wired}

    def _is_idle(self, wire: Wire, place: Place, operators: Mapping[str, Operator]) -> bool:
        name, port = (wire.from_op, wire.from_port) if wire.from_op else (wire.to_op, wire.to_port)
        at_edge = place.owner == self.document.root.name and not (wire.from_op and wire.to_op)
        if not (name and at_edge and port in operators[name].inert_ports):
            return False
        message = _('The port "{port}" carries nothing in Foldlab; its wire can be removed.', port=port)
        self.problems.append(Problem("warning", "notice", name, message, port=port))
        return True

    def _waits(self, steps: dict[str, Step]) -> Iterator[tuple[str, str]]:
        """A log waits for the operators whose values it reads, or for their ancestors in its own subprocess."""
        for step in steps.values():
            for logged in step.logged_values():
                names = (logged.operator, *self.document.owners(logged.operator))
                yield from ((step.name, name) for name in names if name in steps)

    def _report(self, operator: str, faults: Iterable[UserError]) -> tuple[Problem, ...]:
        problems = tuple(replace(fault.problem, operator=operator) for fault in faults)
        self.problems += problems
        return problems


def _connect(
    wire: Wire, offers: Sequence[Port], takes: Sequence[Port], supplier: _Ends, receiver: _Ends
) -> None:
    start, end = find_port(offers, wire.from_port), find_port(takes, wire.to_port)
    for found, name, ends in ((start, wire.from_port, supplier), (end, wire.to_port, receiver)):
        if found is None:
            message = _('Foldlab does not have the port "{port}" here; remove its wire.', port=name)
            ends.faults.append(UserError(message, "unsupported-setting", port=name))
    if start:
        supplier.wired[start[1]] = start[0]
    if end and any(wire.id == end[1] for wire in receiver.incoming):
        message = _('Two wires end at the port "{port}"; remove one of them.', port=wire.to_port)
        receiver.faults.append(UserError(message, "bad-wire", port=wire.to_port))
    elif end:
        receiver.incoming.append(
            BoundWire(end[1], end[0], wire.to_port, wire.from_op, start[1] if start else wire.from_port)
        )


def _gather_steps(
    operators: Mapping[str, Operator], inputs: Mapping[str | None, _Ends], outputs: Mapping[str | None, _Ends]
) -> None:
    """Wire the models that prepared a learner's rows to the sinks, beside the learner's own."""

    def on_the_way(name: str, seen: frozenset[str]) -> Iterator[tuple[str, Port]]:
        wire = next((wire for wire in inputs[name].incoming if wire.port.kind.fits(TABLE)), None)
        if wire and (supplier := wire.supplier) and supplier not in seen:
            yield from on_the_way(supplier, seen | {supplier})
            used = outputs[supplier].wired.get(wire.supplier_port)
            if (model := operators[supplier].preprocessing_port) and used and not used.passes:
                yield supplier, model

    for sink in list(inputs[None].incoming):
        if sink.supplier and Trait.LEARNS in operators[sink.supplier].traits:
            for number, (name, model) in enumerate(on_the_way(sink.supplier, frozenset()), 1):
                outputs[name].wired[model.id] = model
                inputs[None].incoming.append(
                    sink._replace(id=f"{sink.id} step {number}", supplier=name, supplier_port=model.id)
                )
