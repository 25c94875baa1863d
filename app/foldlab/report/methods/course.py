"""The operators that ran and led to one result, with the settings that they really had."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from foldlab.catalog import MODEL, PARAMETERS, Purpose, Trait
from foldlab.engine import Results
from foldlab.engine.record import Ran, TableOutline
from foldlab.plan import BoundWire, Plan, Step
from foldlab.plan.loops import loops_over


class Course:
    """`steps` are in the order in which they first finished."""

    def __init__(self, plan: Plan, results: Results, name: str) -> None:
        self.plan = plan
        self._runs: dict[str, list[Ran]] = {}
        for ran in results.ran:
            self._runs.setdefault(ran.operator, []).append(ran)
        found = self.behind(name) | set(plan.document.owners(name))
        setters = [s for s in plan.steps.values() if s.wires_of(PARAMETERS)]
        self.sets_anew = any(self.is_inside(setter, Trait.SPLITS | Trait.REPEATS) for setter in setters)
        """Whether settings are handed over in each round, so that the first round's do not speak for all."""
        if any(self.given_by_others(plan.steps[each]) for each in found):
            found = found.union(*(self.behind(setter.name) for setter in setters))
        self.steps = [self._as_run(name) for name in self._runs if name in found and name != plan.root.name]

    def _as_run(self, name: str) -> Step:
        step, settings = self.plan.steps[name], self._runs[name][0].settings
        return replace(step, values={**step.values, **settings})

    @cached_property
    def root(self) -> Step:
        return self._as_run(self.plan.root.name)

    def having(self, traits: Trait) -> list[Step]:
        return [step for step in self.steps if step.operator.traits & traits]

    def is_inside(self, step: Step, traits: Trait) -> bool:
        return any(
            self.plan.operators[owner].traits & traits for owner in self.plan.document.owners(step.name)
        )

    def table(self, step: Step) -> TableOutline | None:
        return next((ran.table for ran in self._runs.get(step.name, ()) if ran.table), None)

    def taken(self, step: Step, id: str) -> list[object]:
        """The values that macros gave a parameter."""
        values = [ran.settings[id] for ran in self._runs.get(step.name, ()) if id in ran.settings]
        return list({repr(value): value for value in values}.values())

    def given_by_others(self, step: Step) -> set[str]:
        """The ids of the settings that another operator, such as Set Parameters, gave it."""
        ids = {id for ran in self._runs.get(step.name, ()) for id in ran.settings} - step.pending.keys()
        return {id for id in ids if not loops_over(self.plan, step.name, step.operator.by_id[id])}

    def behind(self, name: str, *, rows_only: bool = False) -> set[str]:
        """An operator and all that fed it. `rows_only` follows no model, and enters no subprocess that trains."""
        found: set[str] = set()
        seen: set[tuple[str, str | None]] = set()
        waiting: list[tuple[str, str | None]] = [(name, None)]
        while waiting:
            each, port = output = waiting.pop()
            if output in seen or each not in self._runs:
                continue
            seen.add(output)
            step = self.plan.steps[each]
            wires = [(step, wire) for wire in step.incoming if (port, wire.id) in step.passed]
            if not wires:
                found.add(each)
                wires = [(step, wire) for wire in step.incoming]
                if not (rows_only and Trait.SPLITS in step.operator.traits):
                    waiting += self._inner(step, port)
                waiting += ((other, None) for other in self._memories(step))
            for receiver, wire in wires:
                if not (rows_only and wire.port.kind is MODEL):
                    waiting += self._suppliers(receiver, wire)
        return found

    def _inner(self, step: Step, port: str | None) -> Iterator[tuple[str, str]]:
        """Of an operator that only groups others, just what leads to this output."""
        sinks = [sink for flow in step.flows for sink in flow.sinks]
        own = [] if step.operator.traits else [sink for sink in sinks if sink.id == port]
        return ((sink.supplier, sink.supplier_port) for sink in own or sinks if sink.supplier)

    def _suppliers(self, step: Step, wire: BoundWire) -> Iterator[tuple[str, str]]:
        """A wire from the edge of a subprocess leads on to what its owner was given."""
        if wire.supplier:
            yield wire.supplier, wire.supplier_port
            return
        place = self.plan.document.places[step.name]
        owner = self.plan.steps[place.owner]
        passed = dict(owner.flows[place.index].passed).get(wire.supplier_port)
        for outer in owner.incoming:
            if passed in (None, outer.id):
                yield from self._suppliers(owner, outer)

    def _memories(self, step: Step) -> list[str]:
        if Trait.RECALLS not in step.operator.traits:
            return []
        return [
            other.name
            for other in self.plan.steps.values()
            if Trait.REMEMBERS in other.operator.traits
            and other.settings_for(Purpose.MEMORY) == step.settings_for(Purpose.MEMORY)
        ]
