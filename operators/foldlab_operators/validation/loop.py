"""The one validation loop. Methods differ only in the rounds that they yield and in how those combine."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from foldlab.catalog import Context, Values
from foldlab.values import Design, ExampleSet, Model, Performance, Rounds, Stacked

BATCH_CELLS = 1 << 22
"""Roughly how many numbers the rounds of one batch may hold in any one array."""
CHOSEN = "chosen"
"""The key under which a search publishes its choice, as text."""


class TestedRows(NamedTuple):
    """The rows that each of some rounds is tested on, round after round."""

    rows: np.ndarray
    rounds: Stacked

    def round(self, index: int) -> np.ndarray:
        return self.rows[self.rounds.offsets[index] : self.rounds.offsets[index + 1]]


@dataclass(frozen=True, eq=False)
class Batch:
    """Consecutive rounds, starting with round `first`. Each round's model takes every one of `tests`."""

    first: int
    training: Rounds
    tests: Sequence[TestedRows]


class SplitScheme(Protocol):
    """A way of making rounds from a table."""

    @property
    def count(self) -> int: ...

    def batches(self, limit: int) -> Iterator[Batch]:
        """All rounds, at most `limit` at a time. Random draws happen as late as they can."""

    def design(self, rows: int, training_sizes: np.ndarray) -> Design:
        """What a result keeps of how its rounds were made from a table of `rows` rows."""


class RoundWork(Protocol):
    """What a round does."""

    def batched(self, context: Context) -> bool: ...

    def train(self, context: Context, table: ExampleSet) -> Values: ...

    def test(self, context: Context, trained: Values, table: ExampleSet) -> Values: ...


class Subprocesses:
    """A round runs the operator's Training subprocess, then Testing with what that delivered."""

    def batched(self, context: Context) -> bool:
        return context.subprocess(0).batched and context.subprocess(1).batched

    def train(self, context: Context, table: ExampleSet) -> Values:
        return context.subprocess(0).run({"training": table})

    def test(self, context: Context, trained: Values, table: ExampleSet) -> Values:
        return context.subprocess(1).run({**trained, "test set": table})


@dataclass(frozen=True, eq=False)
class FinishedRounds:
    """What one or more rounds delivered: `tested` has an entry for each of the batch's tests."""

    training_sizes: np.ndarray
    models: Mapping[str, Model]
    """What Training delivered, by sink. Empty after the first `kept` rounds."""
    tested: Sequence[Values]
    chosen: Mapping[str, str]
    """What each search chose while training."""


def run_rounds(
    context: Context, table: ExampleSet, scheme: SplitScheme, trial: RoundWork, kept: int = 0
) -> Iterator[FinishedRounds]:
    """Run every round, as many at once as the trial allows. Give it a `renumbered()` table."""
    limit = (
        max(1, BATCH_CELLS // table.memoized(_cells_per_round, lambda: _cells_per_round(table)))
        if trial.batched(context)
        else 1
    )
    run = partial(_run_batch, table, trial, kept)
    for outcomes in context.each(
        run, scheme.batches(limit), scheme.count, lambda batch: batch.training.count
    ):
        yield from outcomes
    context.publish({"iteration": scheme.count})


def _cells_per_round(table: ExampleSet) -> int:
    """The size of a round's sums by class."""
    label = table.with_role("label")
    return (len(label.values) + 1 if label else 1) * (
        1 + sum(len(column.values) + 5 for column in table.regular)
    )


def _run_batch(
    table: ExampleSet, trial: RoundWork, kept: int, context: Context, batch: Batch
) -> list[FinishedRounds]:
    count, sizes = batch.training.count, batch.training.sizes

    def run(rounds: slice, training: ExampleSet, tests: Iterator[ExampleSet]) -> FinishedRounds:
        context.publish({"iteration": batch.first + rounds.start})
        trained = trial.train(context, training)
        chosen = {name: str(context.value_of(name, CHOSEN) or "") for name in context.subprocess(0).searches}
        tested = [_detached(trial.test(context, trained, test), test, table) for test in tests]
        shown = trained if batch.first + rounds.start < kept else {}
        models = {sink: value for sink, value in shown.items() if isinstance(value, Model)}
        return FinishedRounds(sizes[rounds], models, tested, chosen)

    def run_all() -> FinishedRounds:
        return run(
            slice(0, count), table.in_rounds(batch.training), (table.take(*test) for test in batch.tests)
        )

    if count > 1 and (outcome := context.at_once(count, run_all)):
        return [outcome]
    return [
        run(
            slice(i, i + 1),
            table.take(batch.training.rows(i)),
            (table.take(test.round(i)) for test in batch.tests),
        )
        for i in range(count)
    ]


def _detached(delivered: Values, test: ExampleSet, table: ExampleSet) -> Values:
    """Let each Performance refer to the whole table, not a copy of its test part, and count once in its round."""

    def detach(performance: Performance) -> Performance:
        performance = performance.as_one_round() if test.rounds.count == 1 else performance
        return performance.with_evidence(lambda evidence: evidence.tested_on(table))

    return {
        sink: detach(value) if isinstance(value, Performance) else value for sink, value in delivered.items()
    }
