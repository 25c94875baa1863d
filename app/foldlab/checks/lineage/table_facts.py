"""The few facts about real tables that advice needs, noted the first time that each operator runs."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from foldlab.catalog import PERFORMANCE, TABLE, Trait, Values
from foldlab.catalog.ports import of_kind
from foldlab.checks.lineage.tracer import Trace
from foldlab.checks.patterns.identifiers import identifiers
from foldlab.checks.patterns.label_copies import label_copies
from foldlab.datafiles.preview import is_coded
from foldlab.engine import Observer
from foldlab.messages import Message
from foldlab.values import Column, ExampleSet
from foldlab.values.table import Origin

_ONE_KIND_OF_LABEL = Trait.NEEDS_CLASSES | Trait.NEEDS_NUMBERS | Trait.FITS
_WATCHED = Trait.LEARNS | Trait.FITS | Trait.RESAMPLES | Trait.SCORES | Trait.SPLITS | Trait.PARTITIONS


class WholeTables:
    """What lies behind the tables that operators get. In a run they are whole; a dry run has samples."""

    def true_column(self, table: ExampleSet, column: Column) -> Column | None:
        """A column as the whole table has it, or None if only a sample is known."""
        return column

    def whole(self, table: ExampleSet) -> ExampleSet | None:
        """The table that this one is a sample of, as it was read."""
        return None


class Surroundings(NamedTuple):
    table: ExampleSet
    columns: list[Column]
    """All but the label, with those that its rows had when they were read."""


class ClassCounts(NamedTuple):
    label: Column
    counts: np.ndarray
    exact: bool


class TableFacts(Observer):
    """Observes a run or a dry run, so that both give the same advice. It passes every event on to `observer`."""

    def __init__(
        self,
        trace: Trace,
        observer: Observer | None = None,
        wholes: WholeTables | None = None,
    ) -> None:
        self._observer = observer or Observer()
        self.trace = trace
        self._wholes = wholes or WholeTables()
        self._unstarted = {name for name, traits in trace.traits.items() if traits & _WATCHED}
        self._counted = {visit.table.whole or visit.step.name for visit in trace.scorings}
        self._counted |= {visit.step.name for visit in trace.splits}
        self._unfinished = {*trace.sources, *(visit.step.name for visit in (*trace.scorings, *trace.splits))}
        self._preparing = {name for name, each in trace.plan.operators.items() if each.preprocessing_port}
        self._unstarted |= self._preparing
        self._unfinished |= self._preparing | {visit.step.name for visit in trace.applications}
        self._kept = self._preparing | self._counted
        self._kept |= {f.operator for v in trace.scorings if not v.table.whole for f in v.table.learners}
        self._tables: dict[str, ExampleSet] = {}
        self._read: dict[int, ExampleSet] = {}
        self._sources: dict[int, Hashable] = {}
        self._origins: dict[str, Origin] = {}
        self._rounds: dict[str, int] = {}
        self.classes: dict[str, ClassCounts] = {}
        self.criteria: dict[str, tuple[str, ...]] = {}
        self.main_criteria: dict[str, str] = {}
        self.folds: dict[str, int] = {}
        self.coded_labels: dict[str, str] = {}
        """By learner: the numeric label that it predicts, where that looks like a few classes."""
        self.features: dict[str, list[str]] = {}
        self.identifiers: dict[str, list[str]] = {}
        """By learner and by reader."""
        self.label_copies: dict[str, dict[str, bool]] = {}
        self.predicted_columns: set[str] = set()
        """The names of the columns that hold a model's predictions or confidences."""
        self.changers: set[str] = set()
        """The preparing steps that did more than drop columns or add special ones."""
        self.changed_identifiers: dict[str, list[str]] = {}
        """By fitted step."""
        self.ids: dict[str, str] = {}
        """By learner: the column with the role `id`."""

    def started(self, operator: str, inputs: Values) -> None:
        self._observer.started(operator, inputs)
        if operator not in self._unstarted:
            return
        self._unstarted.discard(operator)
        if not (tables := of_kind(inputs, TABLE)):
            return
        table = tables[0]
        self._origins[operator] = table.origin
        if operator in self._kept:
            self._tables[operator] = table
        if Trait.LEARNS in self.trace.traits[operator]:
            self._note_learning(operator, table)
        label = table.with_role("label") if operator in self._counted else None
        if label is not None and label.is_nominal:
            true = self._wholes.true_column(table, label)
            counts = (label if true is None else true).counts()
            self.classes[operator] = ClassCounts(label.emptied(), counts, true is not None)

    def _note_learning(self, operator: str, table: ExampleSet) -> None:
        self.features[operator] = [column.name for column in table.regular]
        self.identifiers[operator] = identifiers(table)
        self.label_copies[operator] = label_copies(table)
        if (identifier := table.with_role("id")) is not None:
            self.ids[operator] = identifier.name
        if self.trace.traits[operator] & _ONE_KIND_OF_LABEL or self.trace.plan.steps[operator].flows:
            return
        if (label := table.with_role("label")) and is_coded(label):
            self.coded_labels[operator] = label.name

    def progress(self, operator: str, done: int, total: int) -> None:
        self._observer.progress(operator, done, total)
        if operator in self._unfinished:
            self._rounds[operator] = total

    def status(self, message: Message | None) -> None:
        self._observer.status(message)

    def finished(self, operator: str, outputs: Values) -> None:
        self._observer.finished(operator, outputs)
        if operator not in self._unfinished:
            return
        self._unfinished.discard(operator)
        tables = of_kind(outputs, TABLE)
        if tables and Trait.APPLIES in self.trace.traits[operator]:
            self.predicted_columns |= {
                n for n, role in tables[0].roles.items() if role.startswith(("prediction", "confidence_"))
            }
        if operator in self._preparing and operator in self._tables:
            self._note_change(operator, self._tables.pop(operator), tables)
        if tables and operator in self.trace.sources:
            table = tables[0]
            self._read[table.origin.key] = table
            self._sources[table.origin.key] = self.trace.sources[operator]
            self.identifiers[operator] = identifiers(table) if self.trace.learnings else []
        for score in of_kind(outputs, PERFORMANCE)[:1]:
            self.criteria[operator], self.main_criteria[operator] = tuple(score.criteria), score.main_name
            if (design := score.design) and design.method == "folds":
                folds = self._rounds.get(operator, 0) // design.repeats
                self.folds[operator] = folds if folds < design.rows else 0

    def _note_change(self, operator: str, before: ExampleSet, made: list[ExampleSet]) -> None:
        fits = Trait.FITS in self.trace.traits[operator]
        for after in made:
            rescaled = after.rounds.scaling is not before.rounds.scaling and after.rounds.scaling
            if rescaled or any(
                c.name not in before or (fits and c.base is not before[c.name].base) for c in after.regular
            ):
                self.changers.add(operator)
                self.changed_identifiers[operator] = [
                    name
                    for name in (identifiers(before) if fits else ())
                    if name in after.rounds.scaling
                    or (name in after and after[name].base is not before[name].base)
                ]

    def in_full(self, operator: str) -> Iterator[Surroundings]:
        """The labelled table that an operator first got. If that is a sample, all the rows as read come first."""
        table = self._tables.get(operator)
        if table is None or (label := table.with_role("label")) is None or not len(table):
            return
        whole = self._wholes.whole(table)
        if whole is not None and label.name in whole:
            dropped = {name: f"dropped {name}" for name in whole.names if name not in table}
            yield Surroundings(
                whole.having(whole.columns, table.roles | dropped),
                [c for c in whole.columns if c.name != label.name],
            )
        columns = list(table.columns)
        if (read := self._read.get(table.origin.key)) is not None and read.origin.whole:
            bases = {id(column.base) for column in columns}
            columns += (
                read.having(c for c in read.columns if id(c.base) not in bases)
                .take(table.origin.rows)
                .columns
            )
        yield Surroundings(table, [column for column in columns if column.name != label.name])

    def shared_rows(self, first: str | None, second: str | None) -> bool | None:
        """Whether the tables of two operators had a row in common. None if they cannot be compared."""
        a, b = self._origins.get(first or ""), self._origins.get(second or "")
        if a is None or b is None or self._sources.get(a.key, a.key) != self._sources.get(b.key, b.key):
            return None
        return bool(np.isin(a.rows, b.rows, kind="table").any())
