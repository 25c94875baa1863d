"""Running one operator or one subprocess, and answering what an operator asks for meanwhile."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from foldlab.catalog import (
    COMMON_VALUES,
    Choice,
    Context,
    Fixed,
    LogBook,
    Operator,
    Parameter,
    PerIteration,
    Port,
    Remarked,
    Together,
    Trait,
    Values,
    numbered,
)
from foldlab.engine import file_access
from foldlab.engine.column_names import naming_columns, respaced
from foldlab.engine.delivery import receive
from foldlab.engine.failures import exception_text, out_of_memory
from foldlab.engine.histories import note_advice, note_histories, note_threshold
from foldlab.engine.nested_run import called, reported
from foldlab.engine.parallel.scheduler import Scheduler
from foldlab.engine.record import note_run
from foldlab.engine.state import State
from foldlab.engine.stores import SharedRandom
from foldlab.engine.sweep import can_sweep, run_together
from foldlab.messages import Message, Problem, UserError, _
from foldlab.plan import Flow, Step
from foldlab.plan.settings import applies, not_set
from foldlab.stats.generator import Generator, Generators
from foldlab.values import CannotBatch, ExampleSet, Value
from foldlab.versions import is_from

Item = TypeVar("Item")
T = TypeVar("T")


def run_step(
    state: State,
    step: Step,
    delivered: Mapping[str | None, Values],
    new_context: Callable[[State, Step, Values], RunContext] | None = None,
) -> Values:
    """Run an operator on what its suppliers delivered. Any failure becomes a UserError that names it.

    `new_context` makes the operator's context, where that is to be a subclass of `RunContext`.
    """
    name = step.name
    try:
        if step.faults:
            raise UserError.of(step.faults[0])
        inputs = receive(step.incoming, delivered)
        state.starts[name] += state.width
        start = time.perf_counter()
        state.clocks[name] = (start, None)
        state.observer.started(name, inputs)
        context = (new_context or RunContext)(state, step, inputs)
        if step.pending:
            context.refuse_unsupported()
        assert step.operator.run  # a placeholder has a fault
        if Trait.WRITES in step.operator.traits:
            note_advice(inputs.values(), state.observer.advice)
        outputs = dict(step.operator.run(context))
        if state.following:
            note_histories(step, context, context.version, inputs, outputs)
        for output, id in step.passed:
            if id in inputs:
                outputs.setdefault(output, inputs[id])
    except UserError as error:
        error.problem = replace(error.problem, operator=error.operator or name)
        raise
    except CannotBatch:
        raise
    except MemoryError as error:
        raise UserError.of(out_of_memory(name)) from error
    except Exception as error:
        message = _(
            "It failed unexpectedly ({error}); check its input and settings, and report this if they are "
            "sound.",
            error=exception_text(error),
        )
        raise UserError(message, "internal", name) from error
    state.clocks[name] = (start, time.perf_counter())
    if step.pending or name not in state.ran:
        note_run(state, step, inputs, outputs)
    state.observer.finished(name, outputs)
    return outputs


def _run_item(
    step: Step, inputs: Values, body: Callable[[Context, Item], T], same_draws: bool, state: State, item: Item
) -> T:
    if same_draws:  # every item is the first, and has a generator of its own
        outer = state.position[:-1]
        state = replace(state, position=(*outer, 0), random=SharedRandom())
        state.random.restart(zlib.crc32(ascii((state.seed, outer)).encode("ascii")) if outer else state.seed)
    if state.following and Trait.SPLITS in step.operator.traits:
        state = replace(state, following=False)

    def work(state: State, item: Any) -> Any:
        return body(RunContext(state, step, inputs), item)

    return (
        cast(T, run_together(work, step.name, state, item))
        if isinstance(item, Together)
        else work(state, item)
    )


def _last_learner(flow: Flow, supplier: str | None) -> str | None:
    wanted = {supplier}
    for step in reversed(flow.steps):
        if step.name in wanted:
            if Trait.LEARNS in step.operator.traits:
                return step.name
            wanted.update(wire.supplier for wire in step.incoming)
    return None


class RunningFlow:
    def __init__(self, state: State, flow: Flow, inputs: Values, trains_for: Step | None = None) -> None:
        self._state = state
        self._trains_for = trains_for
        self._flow = flow
        self._inputs = inputs

    @property
    def _passed(self) -> Values:
        return {source: self._inputs[id] for source, id in self._flow.passed if id in self._inputs}

    @property
    def batched(self) -> bool:
        return self._flow.batched

    @property
    def sweeps(self) -> bool:
        return not self._state.options.stepwise and all(map(can_sweep, self._flow.steps))

    @property
    def suppliers(self) -> Mapping[str, str | None]:
        return {wire.id: wire.supplier for wire in self._flow.sinks}

    @property
    def passed(self) -> Sequence[str]:
        return list(self._passed)

    @property
    def searches(self) -> Sequence[str]:
        return [step.name for step in self._flow.inside if Trait.SEARCHES in step.operator.traits]

    def maker(self, sink: str) -> str:
        supplier = self.suppliers.get(sink)
        return _last_learner(self._flow, supplier) or supplier or ""

    def run(self, sources: Values | None = None) -> Values:
        # A circle stops the run at once. An unwired sink waits, as a fault inside is the likelier cause.
        faults = self._flow.faults
        for fault in faults:
            if fault.code == "cycle":
                raise UserError.of(fault)
        delivered: dict[str | None, Values] = {None: {**self._passed, **(sources or {})}}
        for step in self._flow.steps:
            delivered[step.name] = run_step(self._state, step, delivered)
        if faults:
            raise UserError.of(faults[0])
        sinks = receive(self._flow.sinks, delivered, self._flow.name)
        if self._state.following and self._trains_for:
            note_threshold(self._trains_for, sinks, lambda step: run_step(self._state, step, {}))
        return sinks


class RunContext:
    """The `Context` of one operator's run."""

    replayed = False

    def __init__(self, state: State, step: Step, inputs: Values) -> None:
        self._state = state
        self._step = step
        self._inputs = inputs

    @property
    def name(self) -> str:
        return self._step.name

    def __getitem__(self, parameter: Parameter | str) -> Any:
        if isinstance(parameter, str):
            return self._setting(parameter)
        if (value := self._setting(parameter.id)) is None:
            raise not_set(self._step.operator.by_id[parameter.id])
        return value

    def get(self, parameter: Parameter) -> Any:
        return self._setting(parameter.id)

    def _setting(self, parameter: str) -> Any:
        value = self._state.setting(self._step, parameter)
        declared = naming_columns(self._step.operator).get(parameter)
        if declared and value and self._state.plan.document.imported:
            tables = (self._inputs.get(port.id) for port in self._step.operator.inputs)
            table = next((found for found in tables if isinstance(found, ExampleSet)), None)
            return value if table is None else respaced(declared, value, table)
        return value

    def entries(self, parameter: Parameter) -> Iterator[Any]:
        pairs = self._step.pending.get(parameter.id)
        if isinstance(pairs, tuple):
            for pair in pairs:
                yield from parameter.parse(self._state.expand(self._step, parameter.id, (pair,)))
        else:
            yield from self[parameter]

    def refuse_unsupported(self) -> None:
        """Read the settings that the plan could not, so that none is ignored just because the code skips it."""
        step, overrides = self._step, self._state.overrides
        for id in step.pending:
            parameter = step.operator.by_id[id]
            if isinstance(parameter, Fixed | Choice):
                known = {key: overrides.get((step.name, key), value) for key, value in step.values.items()}
                if applies(parameter, step.operator, known):
                    self[id]

    def input(self, port: Port | str) -> Any:
        return self._inputs.get(port if isinstance(port, str) else port.id)

    optional_input = input

    def inputs(self, port: Port | str) -> dict[int, Any]:
        return numbered(self._inputs, port if isinstance(port, str) else port.id)

    @property
    def version(self) -> str:
        return self._step.node.compatibility or self._state.plan.document.version

    def since(self, version: str) -> bool:
        return is_from(self.version, version)

    @property
    def imported(self) -> bool:
        return self._state.plan.document.imported

    def supplier(self, port: str) -> str | None:
        return next((self._state.plan.origin(wire) for wire in self._step.incoming if wire.id == port), None)

    def learner(self, port: str) -> str | None:
        plan = self._state.plan
        place = plan.document.places[self.name]
        return _last_learner(plan.steps[place.owner].flows[place.index], self.supplier(port))

    @property
    def wired(self) -> frozenset[str]:
        return self._step.wired

    def generator(self) -> Generator:
        if self._state.sweep:
            raise CannotBatch
        state = self._state
        shared = state.shares_generator(self._step)
        return cast(Generator, state.random.generator(state.seed)) if shared else Generator(self.seed())

    @property
    def iterations(self) -> int:
        return self._state.sweep.iterations if self._state.sweep else 1

    def generators(self) -> Generators:
        state, seed = self._state, self._state.own_seed(self._step)
        if seed is None and not isinstance(state.seed, PerIteration):
            raise CannotBatch  # each iteration goes on from where the last one left the shared generator
        if seed is None:
            return cast(Generators, state.random.generator(state.seed))
        return Generators(seed if isinstance(seed, PerIteration) else [seed] * self.iterations)

    def seed(self) -> int:
        if self._state.sweep:
            raise CannotBatch
        seed = self._state.own_seed(self._step)
        if seed is None:
            return zlib.crc32(ascii((self._state.seed, self.name, self._state.position)).encode("ascii"))
        return seed

    def subprocess(self, index: int = 0) -> RunningFlow:
        trains = self._state.following and not index and Trait.SPLITS in self._step.operator.traits
        return RunningFlow(self._state, self._step.flows[index], self._inputs, self._step if trains else None)

    @property
    def subprocess_count(self) -> int:
        return len(self._step.flows)

    @property
    def repeated(self) -> bool:
        return bool(self._state.position)

    def varied(self, parameter: Parameter) -> bool:
        # Past the first iteration, rows that came back would be in the memo already.
        return (self.name, parameter.id) in self._state.overrides and not any(self._state.position)

    def each(
        self,
        body: Callable[[Context, Item], T],
        items: Iterable[Item],
        total: int,
        size: Callable[[Item], int] = lambda item: 1,
        *,
        same_draws: bool = False,
    ) -> Iterator[T]:
        work = partial(_run_item, self._step, self._inputs, body, same_draws)
        return Scheduler(self._state, self._step, self._inputs, work, total, size).run(items)

    def at_once(self, rounds: int, body: Callable[[], T]) -> T | None:
        state, starts = self._state, dict(self._state.starts)
        self._state = replace(state, width=rounds, following=False)
        try:
            return body()
        except CannotBatch:
            if state.sweep:
                raise
            state.starts.clear()
            state.starts.update(starts)
            return None
        finally:
            self._state = state

    def progress(self, done: int, total: int) -> None:
        self._state.observer.progress(self.name, done, total)

    def status(self, message: Message | None) -> None:
        self._state.observer.status(message)

    @property
    def cores(self) -> int:
        return self._state.pools.cores if self._state.pools else 1

    def warn(self, message: Message, code: str = "notice", *, column: str | None = None) -> None:
        self._state.warn(Problem("warning", code, self.name, message, column=column))

    @property
    def warnings(self) -> Sequence[Problem]:
        return list(self._state.warnings.values())

    def publish(self, values: Mapping[str, Any] | Callable[[str], Any]) -> None:
        published, name = self._state.published, self._step.name
        if callable(values):
            published[name, None] = values
        else:
            for key, value in values.items():
                published[name, key] = value

    @property
    def operators(self) -> Mapping[str, Operator]:
        return self._state.plan.operators

    def value_of(self, operator: str, key: str) -> Any:
        value, sweep = self._published(operator, key), self._state.sweep
        if isinstance(value, PerIteration):
            return value if sweep else value[-1]
        if sweep and (
            key in COMMON_VALUES or sweep.loop in (operator, *self._state.plan.document.owners(operator))
        ):
            raise CannotBatch
        return value

    def _published(self, operator: str, key: str) -> Any:
        state = self._state
        if key == "applycount":
            return state.starts.of(operator)
        if key in ("time", "execution-time") and operator in state.clocks:
            start, end = state.clocks[operator]
            return 1000 * ((end if end and key == "execution-time" else time.perf_counter()) - start)
        value = state.published.get((operator, key))
        if value is None and (compute := state.published.get((operator, None))):
            value = compute(key)
        if isinstance(value, Remarked):
            for notice in value.notices:
                state.warn(Problem("warning", "notice", operator, notice))
            return value.value
        return value

    def parameter_of(self, target: str) -> tuple[str, Parameter]:
        return self._state.plan.parameter(target)

    def setting_of(self, operator: str, parameter: str) -> Any:
        return self._state.setting(self._state.plan.steps[operator], parameter)

    def override(self, operator: str, parameter: str, value: Any) -> None:
        self._state.override(operator, parameter, value)

    @property
    def macros(self) -> MutableMapping[str, str]:
        return self._state.macros

    def macro(self, name: str) -> str | None:
        return self._state.macro(self._step, name)

    @property
    def logs(self) -> dict[str, LogBook]:
        return self._state.logs

    @property
    def remembered(self) -> MutableMapping[str, Value]:
        return self._state.remembered

    def locate(self, path: str, suffixes: Sequence[str] = ()) -> Path:
        return file_access.locate(self._state, self.name, path, suffixes)

    def destination(self, path: str) -> Path:
        return file_access.destination(self._state, self.name, path)

    def execute(self, path: str, inputs: Values, macros: Mapping[str, str]) -> Values:
        inner = called(self._state, self.name, path)
        inner.macros.update(macros)
        root = inner.plan.root
        root = replace(root, values={**root.values, "sources": {**root.values["sources"], **inputs}})
        with reported(inner, self._state, self.name):
            return run_step(inner, root, {})
