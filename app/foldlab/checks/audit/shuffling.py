"""A plan whose sources deliver their labels shuffled."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from foldlab.catalog import TABLE, Context, Operator, Trait, Values
from foldlab.catalog.ports import of_kind
from foldlab.checks.audit.sources import TableRecorder, fingerprint
from foldlab.plan import bind
from foldlab.plan.loops import looped
from foldlab.values import Column, ExampleSet

MAX_POOLED = 1000
_MARKED_COLUMNS = 8


def shuffled(labels: np.ndarray, groups: np.ndarray | None, random: np.random.Generator) -> np.ndarray:
    """Rows that belong together get labels that belonged together, so they stay as dependent as they were."""
    if groups is None:
        return random.permutation(labels)
    _values, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    places = random.permutation(len(first))
    if (labels == labels[first][groups]).all():
        return labels[first][places][groups]
    dealt = np.empty_like(labels)
    dealt[groups.argsort(kind="stable")] = labels[np.lexsort((random.random(len(labels)), places[groups]))]
    return dealt


@dataclass(frozen=True)
class _Labels:
    column: Column
    groups: np.ndarray | None = None


def _dealt(pool: dict[int, _Labels], mark: int, draw: int) -> Column:
    """One table's share, once the labels of the whole pool are shuffled. Missing labels stay where they are."""
    members, own = pool.values(), pool[mark].column
    values = tuple(dict.fromkeys(value for member in members for value in member.column.values))
    cells = np.concatenate([m.column.codes_in(values) if own.is_nominal else m.column.data for m in members])
    known = ~np.concatenate([member.column.missing for member in members])
    starts = np.cumsum([0, *(len(member.column) for member in members)])
    groups = None
    if any(member.groups is not None for member in members):
        each = [
            np.arange(len(m.column)) if m.groups is None else np.unique(m.groups, return_inverse=True)[1]
            for m in members
        ]
        groups = np.concatenate([codes + start for codes, start in zip(each, starts, strict=False)])[known]
    cells[known] = shuffled(cells[known], groups, np.random.default_rng([draw, min(pool)]))
    start = starts[list(pool).index(mark)]
    kind = "nominal" if own.kind == "binominal" and len(values) > 2 else own.kind
    return Column(own.name, kind, cells[start : start + len(own)], values)


class Shuffler:
    """Run `plan` once for each value of `draw`.

    Tables with the same cells get the same labels, so that reading a file twice leaks as it did. Tables with the
    same columns share one pool, or else files that differ in their classes would keep a real signal.
    """

    def __init__(self, real: TableRecorder, sources: Collection[str], labels: Collection[str]) -> None:
        self.draw: int | None = None
        """With None, nothing is shuffled, and the tables of a source that runs many times join the pools."""
        self.again_after: str | None = None
        """An operator whose output is shuffled once more, which undoes any leak up to there."""
        self.labels = labels
        self._real = real
        self._sources = sources
        self._pools: dict[Hashable, dict[int, _Labels]] = defaultdict(dict)
        self._read: dict[str, Values] = {}
        for source in sorted(sources):
            self._pool(real.made[source])
        declared = [operator for operator in real.plan.operators.values() if operator.run]
        self.plan = bind(real.plan.document, {each.kind: each(partial(self._run, each)) for each in declared})

    def _key(self, table: ExampleSet, name: str) -> tuple[Hashable, int]:
        mark = fingerprint([table[name], *table.columns[:_MARKED_COLUMNS]])
        return (name, table[name].is_nominal, frozenset(table.names)), mark

    def _pool(self, tables: Iterable[ExampleSet]) -> None:
        for table in tables:
            for name in filter(table.__contains__, self.labels):
                kind, mark = self._key(table, name)
                if len(self._pools[kind]) < MAX_POOLED:
                    self._pools[kind][mark] = _Labels(table[name], self._real.groups(table))

    def _shuffled(self, table: object, draw: int) -> object:
        if not isinstance(table, ExampleSet):
            return table
        columns = []
        for name in filter(table.__contains__, self.labels):
            kind, mark = self._key(table, name)
            pool = self._pools[kind] if mark in self._pools[kind] else {mark: _Labels(table[name])}
            columns.append(_dealt(pool, mark, draw))
        return table.with_columns(columns)

    def _run(self, operator: Operator, context: Context) -> Values:
        assert operator.run
        name = context.name
        outputs = self._read.get(name) or operator.run(context)
        if name not in self._sources and name != self.again_after:
            return outputs
        step = self.plan.steps[name]
        if Trait.READS in operator.traits and not (
            operator.seeded or step.pending or any(looped(self.plan, name))
        ):
            self._read[name] = outputs
        if self.draw is None:
            self._pool(of_kind(outputs, TABLE))
            return outputs
        return {id: self._shuffled(value, self.draw) for id, value in outputs.items()}
