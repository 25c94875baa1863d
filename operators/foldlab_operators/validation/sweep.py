"""A split or a cross-validation under many seeds at once, for a loop over seeds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from foldlab.catalog import Context, PerIteration, Splitting, Values
from foldlab.stats.generator import BLOCK
from foldlab.stats.partitions import Ratios
from foldlab.values import CannotBatch, Design, ExampleSet, Performance, Resampled, Stacked
from foldlab_operators.common.sampling_types import row_groups, row_partition
from foldlab_operators.validation.common import AVERAGABLE, TRAINING, combined, criterion_for, outcomes
from foldlab_operators.validation.loop import Batch, TestedRows

MOST_TESTS = 1 << 21
"""How many predictions one sweep may hold."""
BATCH_CELLS = 1 << 19


@dataclass(frozen=True, eq=False)
class _Partitions:
    """Each line of `parts` gives a round for each of the `tested` parts, which trains on all the others."""

    parts: np.ndarray
    tested: np.ndarray
    splitting: Splitting

    @property
    def count(self) -> int:
        return len(self.parts) * len(self.tested)

    def design(self, rows: int, training_sizes: np.ndarray) -> Design:
        if self.splitting.kind == "split":
            return Design("split", rows, training_sizes, unused=np.empty(0, np.intp))
        return Design("folds", rows, training_sizes, self.splitting.repeats)

    def batches(self, limit: int) -> Iterator[Batch]:
        size, first = self.parts.shape[1], 0
        lines = min(limit, BATCH_CELLS // size) // len(self.tested)
        if lines < 4:
            raise CannotBatch
        for parts in np.array_split(self.parts, -(-len(self.parts) // lines)):
            held_out = (parts[:, None] == self.tested[:, None]).reshape(-1, size)
            cells, starts = np.flatnonzero(held_out), np.arange(len(held_out) + 1) * size
            rounds = Stacked(cells.searchsorted(starts))
            if not rounds.sizes.all() or rounds.sizes.max() == size:
                raise CannotBatch
            cells -= starts[:-1].repeat(rounds.sizes)
            yield Batch(first, Resampled((~held_out).view(np.int8)), [TestedRows(cells, rounds)])
            first += len(held_out)


def sweep(context: Context, table: ExampleSet, splitting: Splitting, ratios: Ratios, sampling: str) -> Values:
    """Each `averagable` has the rounds of all iterations, one iteration after another."""
    count, size = context.iterations, len(table)
    only_scores = all(port.startswith((AVERAGABLE.id, TRAINING.id)) for port in context.wired)
    if (
        not only_scores
        or row_groups(table) is not None
        or size > BLOCK
        or count * splitting.repeats * size > MOST_TESTS
    ):
        raise CannotBatch
    generators = context.generators()
    parts = np.empty((count, splitting.repeats, size), np.min_scalar_type(len(ratios)))
    for repeat in range(splitting.repeats):
        parts[:, repeat] = row_partition(table, ratios, sampling, generators)
    if splitting.kind == "split" and parts.max() > 1:  # some rows neither train nor test
        raise CannotBatch
    tested = np.array([1] if splitting.kind == "split" else range(len(ratios)), parts.dtype)
    scheme = _Partitions(parts.reshape(-1, size), tested, splitting)
    scores = combined(context, table, scheme, list(outcomes(context, table, scheme)))
    if any(
        criterion.estimates is not None for each in scores.values() for criterion in each.criteria.values()
    ):
        raise CannotBatch
    context.publish({"iteration": PerIteration([scheme.count // count] * count)})
    if scores:
        context.publish(partial(_logged, next(iter(scores.values())), count))
    return {f"{AVERAGABLE.id} {number}": score for number, score in scores.items()}


def _logged(performance: Performance, count: int, key: str) -> PerIteration | None:
    """Only plain means are worked out for all iterations together."""
    criterion = criterion_for(performance, key)
    if criterion is None:
        return None
    if key.startswith("criterion"):
        return PerIteration([criterion.name] * count)
    rounds = criterion.rounds.reshape(count, -1)
    single = rounds.shape[1] == 1
    plain = single or criterion.evidence.rows.sizes.min() > 1
    if not plain or not np.isfinite(rounds).all() or criterion.notices():
        raise CannotBatch
    if key.startswith("performance"):
        return PerIteration((rounds.sum(axis=1) / rounds.shape[1]).tolist())
    deviations = np.full(count, np.nan) if single else rounds.std(axis=1, ddof=1)
    return PerIteration((deviations**2 if key == "variance" else deviations).tolist())
