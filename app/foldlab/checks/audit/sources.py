"""Finding, from the tables of a run, where the labels come from and which operators could leak them."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator

import numpy as np

from foldlab.catalog import TABLE, Trait, Values
from foldlab.catalog.ports import of_kind
from foldlab.checks.patterns.order import go_one_way
from foldlab.checks.scores import ScoreCollector
from foldlab.engine import Observer
from foldlab.plan import Plan, Step
from foldlab.values import Column, ExampleSet

_BY_LUCK = 1e-6


def fingerprint(columns: Iterable[Column]) -> int:
    """The same for the same cells."""
    total = 0
    for column in columns:
        total = zlib.crc32(np.ascontiguousarray(column.data).data, total)
    return total


class TableRecorder(ScoreCollector):
    """Also keeps the tables that each operator first took and made."""

    def __init__(self, plan: Plan, deadline: float, observer: Observer) -> None:
        super().__init__(plan, deadline, observer)
        self.plan = plan
        self.taken: dict[str, list[ExampleSet]] = {}
        self.made: dict[str, list[ExampleSet]] = {}
        """In running order. Operators with subprocesses only hand on what others made."""
        self.runs: Counter[str] = Counter()

    def started(self, operator: str, inputs: Values) -> None:
        super().started(operator, inputs)
        self.runs[operator] += 1
        self.taken.setdefault(operator, of_kind(inputs, TABLE))

    def finished(self, operator: str, outputs: Values) -> None:
        super().finished(operator, outputs)
        step = self.plan.steps[operator]
        if operator not in self.made and not step.flows:
            passed = dict(step.passed)
            self.made[operator] = of_kind({id: outputs[id] for id in outputs if id not in passed}, TABLE)

    def _taken_by(self, traits: Trait) -> list[ExampleSet]:
        return [table for name in self.plan.having(traits) for table in self.taken.get(name, ())]

    def label_sources(self, rereaders: Container[str]) -> tuple[set[str], set[str]]:
        """The operators that read or compute a scored label, and the names that it has on its way.

        `rereaders` read what this very run has written, which comes from a source already.
        """
        labels = [table.with_role("label") for table in self._taken_by(Trait.SPLITS | Trait.SCORES)]
        sources, names = set(), {label.name for label in labels if label is not None}
        for operator, tables in reversed(self.made.items()):
            step, taken = self.plan.steps[operator], self.taken[operator]
            fetches = Trait.RECALLS in step.operator.traits or operator in rereaders
            if fetches or (step.incoming and not taken):  # it unpacks a collection, or the like
                continue
            for table, name in [(table, name) for table in tables for name in names if name in table]:
                earlier = next(_earlier(table[name], taken), None)
                if earlier and _is_same_label(table, table[name], *earlier):
                    names.add(earlier[1].name)
                elif not earlier and (recoded := _recoded(step, table, table[name], taken)):
                    names.update(recoded)
                else:
                    sources.add(operator)
        return sources, names

    def groups(self, table: ExampleSet) -> np.ndarray | None:
        """The group of each row of a source's table, if rows get the role `batch` on their way."""
        for other in (table, *(other for tables in self.taken.values() for other in tables)):
            if (batch := other.with_role("batch")) is None:
                continue
            if other.origin.key == table.origin.key:
                groups = -1 - np.arange(
                    1 + max(other.origin.rows.max(initial=0), table.origin.rows.max(initial=0))
                )
                groups[other.origin.rows] = np.unique(batch.data, return_inverse=True)[1]
                return groups[table.origin.rows]
            if batch.name in table:
                return table[batch.name].data
        return None

    def made_from_label(
        self, other: "TableRecorder", scorer: str, sources: Container[str]
    ) -> tuple[str, str] | None:
        """An operator, and a column that it computes from each tested row's own label for a learner.

        `other` ran on other labels. Such a column leaks even if the learner finds nothing in it on shuffled labels.
        """
        features = {column.name for table in self._taken_by(Trait.LEARNS) for column in table.regular}
        for ours, theirs in zip(self.taken.get(scorer, ()), other.taken.get(scorer, ()), strict=False):
            if (label := ours.with_role("label")) is None:
                continue
            changes = _changes(ours, theirs)
            relabelled = changes(label.name)
            for name in (column.name for column in ours.regular if column.name in features):
                changed = changes(name)
                if (
                    changed.any()
                    and relabelled[changed].all()
                    and relabelled.mean() ** changed.sum() < _BY_LUCK
                ):
                    return next(((maker, name) for maker in self._changers(other, name, sources)), None)
        return None

    def _changers(self, other: "TableRecorder", column: str, sources: Container[str]) -> Iterator[str]:
        """The operators, in running order, that give the column other cells in the two runs."""
        for operator, tables in self.made.items():
            pairs = zip(tables, other.made.get(operator, ()), strict=False)
            if operator not in sources and any(_changes(*pair)(column).any() for pair in pairs):
                yield operator

    def suspects(self, other: "TableRecorder", labels: Container[str]) -> list[str]:
        """The operators that add rows, or whose other columns differ between this run and one with other labels."""

        def marks(tables: list[ExampleSet]) -> list[int]:
            return [fingerprint(c for c in table.columns if c.name not in labels) for table in tables]

        scored = {wire.supplier for step in self.plan.having(Trait.SCORES).values() for wire in step.incoming}
        return [
            name
            for name, tables in self.made.items()
            if tables
            and self.taken[name]
            and not (name in scored and Trait.APPLIES in self.plan.operators[name].traits)
            and (
                max(map(len, tables)) > max(map(len, self.taken[name]))
                or Trait.RESAMPLES in self.plan.operators[name].traits
                or marks(tables) != marks(other.made.get(name, []))
            )
        ]


def _changes(ours: ExampleSet, theirs: ExampleSet) -> Callable[[str], np.ndarray]:
    """A function of a column's name: for each row that both tables have, whether its cell differs."""
    _rows, here, there = np.intersect1d(ours.origin.rows, theirs.origin.rows, return_indices=True)

    def changes(name: str) -> np.ndarray:
        if name not in ours or name not in theirs or ours[name].is_nominal != theirs[name].is_nominal:
            return np.zeros(len(here), bool)
        old, new = ours[name], theirs[name]
        cells = new.codes_in(old.values) if old.is_nominal else new.data
        return (old.data[here] != cells[there]) & ~(old.missing[here] & new.missing[there])

    return changes


def _earlier(column: Column, taken: list[ExampleSet]) -> Iterator[tuple[ExampleSet, Column]]:
    """The column in the tables that an operator took: by its name, or else renamed."""
    yield from ((table, table[column.name]) for table in taken if column.name in table)
    yield from ((table, old) for table in taken for old in table.columns if old.base is column.base)


def _recoded(step: Step, table: ExampleSet, new: Column, taken: list[ExampleSet]) -> list[str]:
    """The columns, of those that a step's settings name, that alone decide a new label, as in `if(y > 0, ...)`."""
    settings = str(step.node.settings)
    return [
        old.name
        for before in taken
        if before.origin is table.origin
        for old in before.columns
        if re.search(rf"(?<!\w){re.escape(old.name)}(?!\w)", settings) and _decides(old, new)
    ]


def _along(old: Column, new: Column) -> tuple[np.ndarray, np.ndarray]:
    """The new cells in the order of the old, and whether the old value changes from each row to the next."""
    known = ~(new.missing | old.missing)
    order = old.data[known].argsort()
    return new.data[known][order], np.diff(old.data[known][order]) != 0


def _decides(old: Column, new: Column) -> bool:
    """Whether each value of the new column stands for whole categories, or for one range, of the old."""
    cells, moved = _along(old, new)
    steps = np.diff(cells)
    if steps[~moved].any() or not steps.any():
        return False
    if old.is_nominal:
        return bool(2 * moved.sum() < len(cells))
    if new.is_nominal:
        return bool(np.count_nonzero(steps) < len(np.unique(cells)))
    return go_one_way(steps)


def _is_same_label(table: ExampleSet, new: Column, old_table: ExampleSet, old: Column) -> bool:
    """False if it now depends on other columns too, as `price / area` does, and so is a label of its own."""
    same_rows = table.origin is old_table.origin
    if new.base is old.base or not same_rows or table.with_role("prediction"):
        return True
    cells, moved = _along(old, new)
    steps = np.diff(cells)
    return (new.is_nominal or old.is_nominal or go_one_way(steps)) and not steps[~moved].any()
