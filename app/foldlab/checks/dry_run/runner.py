"""Running a plan in miniature, to learn what each port will carry and what will fail.

The real operators run, on the real engine, but on a sample of the rows. Learners have a stand-in, nothing is
written, each subprocess is entered once, and an error ends only its own branch.
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath

from foldlab.catalog import ANY, TABLE, File, Trait, Values
from foldlab.checks.dry_run.context import ByPort, Carried, DryContext, DryStep, known
from foldlab.checks.dry_run.doubts import Doubt, Stores, is_real, spread
from foldlab.checks.dry_run.readings import read_cached
from foldlab.checks.dry_run.samples import Samples
from foldlab.checks.dry_run.stand_ins import TooLarge, Unknown, stand_in
from foldlab.checks.findings import ColumnOutline, Outline
from foldlab.checks.lineage.table_facts import WholeTables
from foldlab.checks.lineage.tracer import own_sources
from foldlab.document import Place
from foldlab.engine import Observer, Options
from foldlab.engine.context import run_step
from foldlab.engine.state import State
from foldlab.messages import Message, Problem, UserError, _
from foldlab.plan import BoundWire, Plan, Step
from foldlab.values import Column, ExampleSet, Value

BUDGET_SECONDS = 6.0
"""Of processor time, reading aside. The operators that are left by then go unchecked."""
MAX_COLUMNS = 20_000
LISTED_CLASSES = 200
_TOO_SLOW = _("The check took too long and stopped here; run the process to find any further errors.")
_TOO_LARGE = _("The data is too large to check from here on; run the process to find any further errors.")
_ONLY_A_RUN = _(
    "The check could not try this operator or those after it; run the process to find any errors there."
)


class DryRun(WholeTables):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.errors: list[Problem] = []
        self.outputs: dict[tuple[str | Place, str], Outline] = {}
        self.tables: dict[str, tuple[Outline, ...]] = {}
        self._stores = Stores()
        self._samples = Samples(" ".join(map(_mentions, plan.steps.values())))
        self._doubt = Doubt.NONE
        self._written: set[str] = set()
        self._executed = False
        """Whether another process will have run, and may have written any file."""
        self._deadline = time.thread_time() + BUDGET_SECONDS
        self._limits: dict[Message, str] = {}
        """The first operator that met each limit."""
        self._doubted = ""
        """The first operator whose table is unknown, or whose error may be the sample's."""
        self._skipped = False
        """Whether that left something untried."""

    def perform(self, observer: Observer) -> None:
        self.state = replace(State.begin(self.plan, Options(jobs=1), observer), following=False)
        self._step(self.plan.root, {}, self.state)

    def unchecked(self, has_errors: bool) -> list[Problem]:
        """Where the check did not look. An error is reason enough for what comes after it."""
        gaps = self._limits or ({_ONLY_A_RUN: self._doubted} if self._skipped and not has_errors else {})
        return [Problem("warning", "unchecked", name, message) for message, name in gaps.items()]

    def true_column(self, table: ExampleSet, column: Column) -> Column | None:
        """For the operator that is about to run."""
        return self._samples.true_column(table, column) if self._doubt & ~Doubt.PREDICTIONS else column

    def whole(self, table: ExampleSet) -> ExampleSet | None:
        return self._samples.whole(table)

    def _enter(self, dry: DryStep, index: int, sources: ByPort) -> None:
        flow = dry.step.flows[index]
        sources = {source: dry.inputs[id] for source, id in flow.passed if id in dry.inputs} | sources
        self._outline(Place(dry.step.name, index), sources)
        delivered: dict[str | None, ByPort] = {None: sources}
        for step in flow.steps:
            delivered[step.name] = self._step(step, _arriving(step.incoming, delivered), dry.state)
        dry.entered[index] = _arriving(flow.sinks, delivered)

    def _step(self, step: Step, inputs: ByPort, state: State) -> ByPort:
        dry = DryStep(step, inputs, state, self._stores, self._enter)
        dry.take_on(inputs)
        if self._stores.doubt and "%{" in repr(step.pending):
            dry.doubt |= Doubt.SETTINGS
        tables = [item for item in inputs.values() if isinstance(item.value, ExampleSet)]
        self.tables[step.name] = tuple(map(self._described, tables))
        try:
            made = self._run(dry)
        except (UserError, Unknown) as error:
            if isinstance(error, UserError) and self._is_real(error, dry):
                self.errors.append(replace(error.problem, operator=step.name))
            elif isinstance(error, TooLarge):
                self._limits.setdefault(_TOO_LARGE, step.name)
            elif isinstance(error, UserError) and dry.table is not None:
                self._doubted = self._doubted or step.name
                self._skipped |= self._samples.any_taken and not step.flows
            made, dry.has_gaps = {}, True
            self._stores.doubt |= Doubt.SETTINGS  # it might have set a macro
        self._enter_the_rest(dry, bool(made))
        outputs = {id: Carried() for id in step.wired} if dry.has_gaps else {}
        outputs |= {id: self._carried(dry, value) for id, value in made.items()}
        for port in step.operator.outputs:  # also those without a wire, for the canvas to describe
            if port.passes in inputs and not port.grows:
                outputs[port.id] = inputs[port.passes]
        outputs |= {id: inputs[source] for id, source in step.passed if source in inputs}
        self._outline(step.name, outputs)
        return outputs

    def _is_real(self, error: UserError, dry: DryStep) -> bool:
        written = self._executed and error.code == "missing-data"
        return not written and is_real(error, dry.step, dry.doubt, dry.table)

    def _run(self, dry: DryStep) -> Values:
        step, traits = dry.step, dry.step.operator.traits
        if time.thread_time() > self._deadline:
            self._limits.setdefault(_TOO_SLOW, step.name)
            raise Unknown
        files = {
            PureWindowsPath(path).stem
            for p in step.operator.parameters_of(File)
            if (path := step.values.get(p.id))
        }
        self._executed |= Trait.EXECUTES in traits
        if Trait.WRITES in traits:
            self._written |= files
        blocked = any(
            wire.id in dry.inputs
            and dry.inputs[wire.id].value is None
            and not (wire.port.optional and wire.port.kind is ANY)
            for wire in step.incoming
        )
        awaits_file = Trait.READS in traits and files & self._written
        if Trait.EXECUTES in traits or (blocked and step.wires_of(TABLE)):
            self._doubted, self._skipped = self._doubted or step.name, True
        if blocked or step.faults or Trait.EXECUTES in traits or awaits_file:
            raise Unknown

        wires, delivered = known(step.incoming, dry.inputs)
        step, self._doubt = replace(step, incoming=wires, passed=()), dry.doubt
        if Trait.READS in traits:
            start = time.thread_time()
            try:
                return read_cached(dry.state, step, delivered)
            finally:
                self._deadline += time.thread_time() - start
        if traits & (Trait.WRITES | Trait.LEARNS):
            dry.has_gaps = True
            step = replace(step, operator=step.operator(partial(stand_in, step)))
        outputs = run_step(dry.state, step, delivered, partial(DryContext, dry))
        if Trait.LEARNS in traits:
            dry.doubt |= Doubt.ROWS if Trait.FITS in traits else Doubt.PREDICTIONS
        return outputs

    def _enter_the_rest(self, dry: DryStep, succeeded: bool) -> None:
        """The subprocesses that the operator did not get to still have columns to offer and files to find."""
        step = dry.step
        ensemble = succeeded and step.operator.traits & (Trait.LEARNS | Trait.FITS) == Trait.LEARNS
        table = Carried(dry.table, dry.doubt | Doubt.ROWS | (Doubt.COLUMNS if ensemble else Doubt.SETTINGS))
        for index in range(len(step.flows)):
            if index not in dry.entered:
                self._stores.doubt |= Doubt.NONE if ensemble else Doubt.SETTINGS
                sources = {
                    source: dry.inputs[id]._replace(doubt=table.doubt)
                    for source, id in step.flows[index].passed
                    if id in dry.inputs
                }
                for id, port in own_sources(step, index).items():
                    sources[id] = table if port.kind is TABLE else Carried()
                self._enter(dry, index, sources)

    def _carried(self, dry: DryStep, value: Value | None) -> Carried:
        doubt = spread(dry.step, dry.doubt, dry.table, value, repr(dry.step.values) if dry.doubt else "")
        if not isinstance(value, ExampleSet):
            return Carried(value, doubt)
        if len(value.columns) > MAX_COLUMNS:
            self._limits.setdefault(_TOO_LARGE, dry.step.name)
            return Carried()
        sample = self._samples.shrunk(value)
        return Carried(sample, doubt if sample is value else doubt | Doubt.ROWS)

    def _outline(self, owner: str | Place, carried: ByPort) -> None:
        self.outputs |= {
            (owner, id): self._described(item) for id, item in carried.items() if item.value is not None
        }

    def _described(self, item: Carried) -> Outline:
        table = item.value
        assert table is not None
        if not isinstance(table, ExampleSet):
            return Outline(table.title)
        whole = self._samples.whole(table) if item.doubt & ~Doubt.PREDICTIONS else table
        label = table.with_role("label")
        return Outline(
            table.title,
            tuple(ColumnOutline(c.name, c.kind, table.roles.get(c.name)) for c in table.columns),
            None if whole is None else len(whole),
            () if label is None else label.values[:LISTED_CLASSES],
        )


def _mentions(step: Step) -> str:
    return repr(step.values).replace("'", '"')


def _arriving(wires: Iterable[BoundWire], delivered: Mapping[str | None, ByPort]) -> ByPort:
    """A supplier that has not run yet stands in a circle of wires."""
    return {
        wire.id: item
        for wire in wires
        if (
            item := delivered[wire.supplier].get(wire.supplier_port)
            if wire.supplier in delivered
            else Carried()
        )
    }
