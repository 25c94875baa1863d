"""A document bound to the catalog: what runs, in which order, fed by what."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from foldlab.catalog import (
    Kind,
    LogColumns,
    Operator,
    PairList,
    Parameter,
    ParameterGrid,
    Port,
    Purpose,
    Raw,
    Text,
    Trait,
)
from foldlab.catalog.references import Logged, parse_logged, split_setting
from foldlab.document.model import Document, Node
from foldlab.messages import Problem, UserError, _
from foldlab.plan.settings import applies, is_unknown


class BoundWire(NamedTuple):
    """A wire into an input or a sink. `id` and `supplier_port` are port ids, with their numbers."""

    id: str
    port: Port
    name: str
    """What the file and the canvas call the receiving port."""
    supplier: str | None
    """None for a source of the subprocess."""
    supplier_port: str
    from_caller: bool = False
    """Whether it starts at an input of the whole process."""


@dataclass(frozen=True, eq=False)
class Step:
    node: Node
    operator: Operator
    values: Mapping[str, Any]
    """The parameters that are known before the run, parsed, by id."""
    pending: Mapping[str, Raw]
    """The others, as written: they hold a macro, or are invalid unless a loop sets them."""
    incoming: tuple[BoundWire, ...]
    wired: frozenset[str]
    passed: tuple[tuple[str, str], ...]
    """(output, input) for each wired output that hands an input on."""
    flows: tuple[Flow, ...]
    faults: tuple[Problem, ...]
    """The errors that stop the run when it reaches this step."""

    @cached_property
    def name(self) -> str:
        return self.node.name

    @cached_property
    def inside(self) -> tuple[Step, ...]:
        """The steps in its subprocesses, at any depth."""
        return tuple(step for flow in self.flows for step in flow.inside)

    def wires_of(self, kind: Kind) -> list[BoundWire]:
        """The wires into its ports that are declared to be of this very kind."""
        return [wire for wire in self.incoming if wire.port.kind is kind]

    def combinations(self, counts: Sequence[int]) -> int:
        """How many iterations its `ParameterGrid` makes of lists of these lengths."""
        grids = self.operator.parameters_of(ParameterGrid)
        in_step = any(grid.in_step and self.values.get(grid.in_step.id) for grid in grids)
        return max(counts) if in_step else math.prod(counts)

    def pairs(self, kind: type[PairList]) -> list[tuple[str, str]]:
        """The entries of its lists of this kind, as written."""
        lists = [
            self.values.get(p.id) or self.pending.get(p.id, ()) for p in self.operator.parameters_of(kind)
        ]
        return [pair for pairs in lists if not isinstance(pairs, str) for pair in pairs]

    def settings_for(self, purpose: Purpose) -> list[Any]:
        """The settings that have this purpose and apply. One that holds a macro is as written."""
        operator, known = self.operator, {**self.pending, **self.values}
        return [
            known[p.id]
            for p in operator.parameters
            if p.purpose is purpose and applies(p, operator, self.values)
        ]

    def logged_values(self) -> list[Logged]:
        """The values of other operators that it logs."""
        references = (parse_logged(text) for _title, text in self.pairs(LogColumns))
        return [logged for logged in references if logged and logged.source == "value"]


@dataclass(frozen=True, eq=False)
class Flow:
    """A subprocess's enabled operators in running order."""

    name: str
    steps: tuple[Step, ...]
    sinks: tuple[BoundWire, ...]
    passed: tuple[tuple[str, str], ...]
    """(source, input of the owner) for each wired source that hands an input on."""
    batched: bool
    faults: tuple[Problem, ...]

    @property
    def inside(self) -> list[Step]:
        """Its steps, each followed by those in its own subprocesses."""
        return [found for step in self.steps for found in (step, *step.inside)]


@dataclass(frozen=True, eq=False)
class Plan:
    document: Document
    root: Step
    steps: Mapping[str, Step]
    """The enabled operators by name."""
    problems: tuple[Problem, ...]

    @cached_property
    def operators(self) -> Mapping[str, Operator]:
        return {name: step.operator for name, step in self.steps.items()}

    def having(self, traits: Trait) -> Mapping[str, Step]:
        """The enabled operators that declare any of these traits, by name."""
        return {name: step for name, step in self.steps.items() if step.operator.traits & traits}

    def parameter(self, target: str) -> tuple[str, Parameter]:
        """What `Operator.key` names. An inert key, and any of a placeholder or a disabled operator, is idle text."""
        name, key = split_setting(target, self.document.nodes)
        operator = self.operators.get(name)
        if operator and key in operator.by_key:
            return name, operator.by_key[key]
        if name in self.document.nodes and not (operator and operator.run and is_unknown(key, operator)):
            return name, Text(key)
        message = _(
            '"{target}" is not a parameter of any operator; choose it again or remove it.', target=target
        )
        raise UserError(message, "bad-parameter")

    def origin(self, wire: BoundWire) -> str | None:
        """The operator to name a value after: not one that only hands it on, or only holds several makers."""
        if wire.supplier is None:
            return None
        step, port = self.steps[wire.supplier], wire.supplier_port
        earlier = [found for found in step.incoming if (port, found.id) in step.passed]
        if len(step.flows) == 1 and len(step.wired) > 1 and not step.operator.traits:
            earlier += [sink for sink in step.flows[0].sinks if sink.id == port]
        return next(filter(None, map(self.origin, earlier)), step.name)
