"""The predictions of one or more rounds, and the sums by round that criteria are made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldlab.stats.radix_sort import stable_order
from foldlab.stats.runs import Runs
from foldlab.stats.weights import as_counts

LONG_ROUND = 1000
"""From this many rows on, going round by round beats one pass with each row's round."""


def ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """NaN where the divisor is zero."""
    return top / np.where(bottom == 0, np.nan, bottom)


class Confidences:
    """Runs of rows, each with one array per class. They are joined only when read, as accuracy never does."""

    def __init__(self, *runs: Sequence[np.ndarray] | np.ndarray) -> None:
        self.runs = runs

    @property
    def array(self) -> np.ndarray:
        runs = self.runs
        if len(runs) == 1 and isinstance(runs[0], np.ndarray):
            return runs[0]
        joined = np.empty((len(runs[0]), sum(len(run[0]) for run in runs)))
        for code, line in enumerate(joined):
            np.concatenate([run[code] for run in runs], out=line)
        self.runs = (joined,)
        return joined


@dataclass(frozen=True, eq=False)
class Predictions(Runs):
    """Labelled rows, round after round.

    With `class_count` 0, `truth` and `predicted` are numbers, and NaN means no prediction. Otherwise they are
    class codes, -1 means no prediction, and `confidences` is shaped (classes, rows).
    """

    truth: np.ndarray
    predicted: np.ndarray
    offsets: np.ndarray
    class_count: int = 0
    stored_confidences: Confidences | None = None
    weights: np.ndarray | None = None
    positive: int = 1

    @property
    def confidences(self) -> np.ndarray | None:
        return self.stored_confidences.array if self.stored_confidences else None

    @property
    def count(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def pooled(self) -> Predictions:
        """All rows as one round."""
        return replace(self, offsets=self.offsets[[0, -1]])

    @property
    def counts(self) -> np.ndarray | None:
        """The weights as numbers of rows, for the figures that count rows."""
        return as_counts(self.weights)

    @property
    def unpredicted(self) -> np.ndarray:
        return self.predicted < 0 if self.class_count else np.isnan(self.predicted)

    @property
    def saturated(self) -> bool:
        """Whether rounding to a confidence of 1 has tied a round's positive and negative rows that differ."""
        if self.confidences is None or not (sure := self.confidences[self.positive] == 1).any():
            return False
        tied, owners = np.flatnonzero(sure), self.owners[sure]
        rest = np.delete(self.confidences[:, tied], self.positive, axis=0).sum(axis=0)
        hits, count = self.truth[tied] == self.positive, self.count
        mixed = np.bincount(owners, hits, count) * np.bincount(owners, ~hits, count) > 0
        return bool((mixed[owners[1:]] & (np.diff(owners) == 0) & (np.diff(rest) != 0)).any())

    @property
    def answered(self) -> Predictions:
        """Without the rows that got no prediction."""
        unpredicted = self.unpredicted
        return self.where(~unpredicted) if unpredicted.any() else self

    def where(self, mask: np.ndarray) -> Predictions:
        rows = np.flatnonzero(mask)
        return self.take(rows, rows.searchsorted(self.offsets))

    def take(self, rows: np.ndarray | slice, offsets: np.ndarray) -> Predictions:
        return replace(
            self,
            truth=self.truth[rows],
            predicted=self.predicted[rows],
            offsets=offsets,
            stored_confidences=None if self.confidences is None else Confidences(self.confidences[:, rows]),
            weights=None if self.weights is None else self.weights[rows],
        )

    def round(self, index: int, count: int = 1) -> Predictions:
        offsets = self.offsets[index : index + count + 1]
        return self.take(slice(offsets[0], offsets[-1]), offsets - offsets[0])

    def total(self, numbers: np.ndarray) -> np.ndarray:
        """Each round's weighted sum."""
        weighted = numbers if self.weights is None else numbers * self.weights
        dtype, sizes = np.int32 if weighted.dtype == bool else None, self.sizes
        if sizes.all():
            return np.add.reduceat(weighted, self.offsets[:-1], dtype=dtype)
        totals = np.zeros(self.count)
        totals[sizes > 0] = np.add.reduceat(weighted, self.offsets[:-1][sizes > 0], dtype=dtype)
        return totals

    def mean(self, numbers: np.ndarray) -> np.ndarray:
        """Each round's weighted mean."""
        return ratio(self.total(numbers), self.sizes if self.weights is None else self.total(np.ones(1)))

    def centred(self, numbers: np.ndarray) -> np.ndarray:
        """Less their round's mean. Taking a round's first number away first makes a constant exactly zero."""
        shifted = numbers - numbers[self.offsets[self.owners]]
        return shifted - self.mean(shifted)[self.owners]

    def tally(self, codes: np.ndarray, size: int, weights: np.ndarray | None) -> np.ndarray:
        """The weight of each code in each round, shaped (rounds, size)."""
        if len(codes) < LONG_ROUND * self.count:
            cells = np.bincount(self.owners * size + codes, weights, self.count * size)
            return cells.reshape(-1, size).astype(np.float64)
        rounds = map(slice, self.offsets[:-1], self.offsets[1:])
        return np.array(
            [np.bincount(codes[r], None if weights is None else weights[r], size) for r in rounds], np.float64
        )

    @cached_property
    def margins(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By round and class, the weight that is correct, truly of it, and predicted as it."""
        rows, size = self.answered, self.class_count
        # Each round's whole matrix takes one pass, if it is small.
        if self.count * size * size <= len(rows.truth):
            cells = rows.tally(rows.truth * size + rows.predicted, size * size, rows.weights)
            matrices = cells.reshape(-1, size, size)
            return matrices.diagonal(axis1=1, axis2=2), matrices.sum(axis=2), matrices.sum(axis=1)
        correct = rows.truth == rows.predicted
        hits = rows.tally(rows.truth, size, correct if rows.weights is None else correct * rows.weights)
        return (
            hits,
            rows.tally(rows.truth, size, rows.weights),
            rows.tally(rows.predicted, size, rows.weights),
        )

    @cached_property
    def outcomes(self) -> tuple[np.ndarray, ...]:
        """TP, FP, FN and TN of each round, for the positive class against the rest."""
        rows = self.answered
        cells = (rows.predicted != self.positive) * np.int8(2) + (rows.truth != self.positive)
        return tuple(rows.tally(cells, 4, rows.counts).T)

    @cached_property
    def confusion(self) -> np.ndarray:
        """Over all rounds, indexed [true, predicted]."""
        rows, size = self.answered, self.class_count
        cells = rows.truth.astype(np.intp) * size + rows.predicted
        return np.bincount(cells, rows.counts, size * size).reshape(size, size)

    @cached_property
    def pair_shares(self) -> tuple[np.ndarray, np.ndarray]:
        """Each round's share of (positive, negative) pairs that the confidences order rightly, and that tie."""
        if 1 < self.count <= len(self.truth) // LONG_ROUND:
            right, tied = np.concatenate(
                [self.round(index).pair_shares for index in range(self.count)], axis=1
            )
            return right, tied
        rows = self.answered
        if rows.confidences is None or not len(rows.truth) or np.isnan(rows.confidences[self.positive]).any():
            return np.full(self.count, np.nan), np.full(self.count, np.nan)
        scores = rows.confidences[self.positive]
        order = scores.argsort()
        order = order[stable_order(rows.owners[order], self.count)]
        scores, owners = scores[order], rows.owners
        starts = np.flatnonzero(np.r_[True, (scores[1:] != scores[:-1]) | (owners[1:] != owners[:-1])])
        weights = np.ones(len(order)) if rows.weights is None else rows.weights[order]
        is_positive = rows.truth[order] == self.positive
        positives = np.add.reduceat(weights * is_positive, starts)
        negatives = np.add.reduceat(weights * ~is_positive, starts)
        owners = owners[starts]

        def by_round(numbers: np.ndarray) -> np.ndarray:
            return np.bincount(owners, numbers, self.count)

        all_negatives = by_round(negatives)
        below = negatives.cumsum() - negatives - (all_negatives.cumsum() - all_negatives)[owners]
        pairs = by_round(positives) * all_negatives
        return ratio(by_round(positives * below), pairs), ratio(by_round(positives * negatives), pairs)
