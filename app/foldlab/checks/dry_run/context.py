"""The context that a real operator gets in a dry run: one round of each loop, and subprocesses entered once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from foldlab.catalog import TABLE, LogBook, Message, Trait, Values
from foldlab.catalog.ports import of_kind
from foldlab.checks.dry_run.doubts import Doubt, Stores
from foldlab.checks.dry_run.stand_ins import Unknown
from foldlab.engine.context import RunContext, RunningFlow
from foldlab.engine.delivery import receive
from foldlab.engine.state import State
from foldlab.plan import BoundWire, Step
from foldlab.values import ExampleSet, Value

MAX_REPLAYS = 50


class Carried(NamedTuple):
    """What a port holds in a dry run. `value` is None where only a run can tell; an empty port has no entry."""

    value: Value | None = None
    doubt: Doubt = Doubt.NONE


ByPort = dict[str, Carried]


@dataclass
class DryStep:
    """What is known of one operator while the dry run is at it."""

    step: Step
    inputs: ByPort
    state: State
    """The engine's, in the round that the operator has reached."""
    stores: Stores
    enter: Callable[[DryStep, int, ByPort], None]
    """Goes through a subprocess with these sources, and notes in `entered` what reaches its sinks."""
    doubt: Doubt = Doubt.NONE
    has_gaps: bool = False
    """Whether an output may be absent only because something before it is unknown."""
    entered: dict[int, ByPort] = field(default_factory=dict)
    columns: dict[int, list[list[str]]] = field(default_factory=dict)
    """Of the tables with which each subprocess was entered."""
    replays: int = 0

    @property
    def table(self) -> ExampleSet | None:
        return next((item.value for item in self.inputs.values() if isinstance(item.value, ExampleSet)), None)

    def take_on(self, carried: ByPort) -> None:
        for item in carried.values():
            self.doubt |= item.doubt
            self.has_gaps |= item.value is None


def known(
    wires: Iterable[BoundWire], carried: ByPort
) -> tuple[tuple[BoundWire, ...], Mapping[str | None, Values]]:
    """The wires and their values as the engine takes them, less those whose value is unknown."""
    kept = tuple(wire for wire in wires if wire.id not in carried or carried[wire.id].value is not None)
    delivered: dict[str | None, dict[str, Any]] = {wire.supplier: {} for wire in kept}
    for wire in kept:
        if wire.id in carried:
            delivered[wire.supplier][wire.supplier_port] = carried[wire.id].value
    return kept, delivered


class DryContext(RunContext):
    def __init__(self, dry: DryStep, state: State, step: Step, inputs: Values) -> None:
        super().__init__(state, step, inputs)
        self._dry = dry

    def _share_doubt(self, more: Doubt = Doubt.NONE) -> None:
        """Doubt travels through macros, logs and memory as it does along wires."""
        self._dry.stores.doubt |= self._dry.doubt | more
        if not self._step.flows:
            self._dry.doubt |= self._dry.stores.doubt

    def macro(self, name: str) -> str | None:
        self._share_doubt()
        return super().macro(name)

    @property
    def macros(self) -> MutableMapping[str, str]:
        self._share_doubt()
        return super().macros

    @property
    def logs(self) -> dict[str, LogBook]:
        self._share_doubt(Doubt.ROWS)
        return super().logs

    @property
    def remembered(self) -> MutableMapping[str, Value]:
        self._share_doubt()
        return super().remembered

    def subprocess(self, index: int = 0) -> RunningFlow:
        return _DryFlow(self._dry, index, self._state, self._inputs)

    def each(
        self,
        body: Callable[[Any, Any], Any],
        items: Iterable[Any],
        total: int,
        size: Callable[[Any], int] = lambda item: 1,
        *,
        same_draws: bool = False,
    ) -> Iterator[Any]:
        for item in islice(items, 1):
            self.progress(0, total)
            yield body(DryContext(self._dry, self._state.at(0), self._step, self._inputs), item)
        if total > 1:
            self._dry.doubt |= Doubt.ROWS

    def at_once(self, rounds: int, body: Callable[[], Any]) -> None:
        return None

    def warn(self, message: Message, code: str = "notice", *, column: str | None = None) -> None:
        """What an operator says of a sample need not hold for the run."""


class _DryFlow(RunningFlow):
    def __init__(self, dry: DryStep, index: int, state: State, inputs: Values) -> None:
        super().__init__(state, dry.step.flows[index], inputs)
        self._dry = dry
        self._index = index

    @property
    def batched(self) -> bool:
        return False

    def run(self, sources: Values | None = None) -> Values:
        """A second call gets what the first delivered."""
        dry, flow, index, sources = self._dry, self._flow, self._index, sources or {}
        columns = [table.names for table in of_kind(sources, TABLE)]
        if index in dry.entered:
            dry.replays += 1
            alike = Trait.SPLITS in dry.step.operator.traits and columns == dry.columns.get(index)
            dry.doubt |= Doubt.ROWS if alike else Doubt.ROWS | Doubt.COLUMNS
        else:
            dry.columns[index], dry.state = columns, self._state
            unknown = {id: v for sinks in dry.entered.values() for id, v in sinks.items() if v.value is None}
            dry.enter(dry, index, unknown | {id: Carried(v, dry.doubt) for id, v in sources.items()})
        sinks = dry.entered[index]
        dry.take_on(sinks)
        needed = [sinks[wire.id] for wire in flow.sinks if not wire.port.optional and wire.id in sinks]
        if flow.faults or dry.replays > MAX_REPLAYS or any(item.value is None for item in needed):
            raise Unknown
        return receive(*known(flow.sinks, sinks), flow.name)
