"""Gradient boosting of histogram trees, with the methods of a scikit-learn estimator."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Context
from foldlab.values import storable
from foldlab_operators.common.compiled import kernels
from foldlab_operators.common.cores import threaded
from foldlab_operators.learners.encoding import class_shares
from foldlab_operators.learners.trees.nodes import NODE, Trees

BINS = 128
THREAD_ROWS = 20_000


def _bins_of(line: np.ndarray) -> tuple[np.ndarray, int, np.ndarray]:
    """Each cell's bin, from 1 or 0 if it is missing; the number of bins; and their upper edges."""
    known = np.flatnonzero(~np.isnan(line))
    order = known[line[known].argsort()]
    values = line[order]
    starts = np.flatnonzero(values[1:] != values[:-1]) + 1
    if len(starts) >= BINS:  # bins of about equal size
        wanted = starts.searchsorted(np.arange(1, BINS) * len(values) / BINS)
        starts = np.unique(starts.take(wanted, mode="clip"))
    middles = values[starts - 1] / 2 + values[starts] / 2
    bins, edges = np.zeros(len(line), np.uint8), np.full(BINS + 1, np.inf)
    edges[1 : len(starts) + 1] = np.where(middles < values[starts], middles, values[starts - 1])
    bins[order] = np.arange(1, len(starts) + 2).repeat(np.diff(starts, prepend=0, append=len(values)))
    return bins, len(starts) + 2, edges


def _binned(x: np.ndarray, cores: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    bins, widths = np.empty(x.shape, np.uint8), np.empty(x.shape[1], np.int32)
    edges = np.empty((x.shape[1], BINS + 1))
    for column, found in enumerate(threaded(_bins_of, list(x.T), cores if len(x) >= THREAD_ROWS else 1)):
        bins[:, column], widths[column], edges[column] = found
    return bins, widths, edges


@storable("booster", "steps base losses trees columns")
@dataclass
class Booster:
    """With `classes` 0 it lowers the squared error, and otherwise the log loss. `context` serves only `fit`."""

    context: Context
    classes: int
    steps: int
    depth: int
    leaf: int
    rate: float

    def fit(self, x: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> Booster:
        context, size = vars(self).pop("context"), len(y)
        grow = kernels(f"{__package__}._histograms", context).grow
        kernels(f"{__package__}._descent", context)
        wanted = 1.0 * (y == np.arange(self.classes)[:, None]) if self.classes else y[None]
        self.base = np.average(wanted, axis=1, weights=sample_weight)[:, None]
        if self.classes:
            self.base = np.log(self.base)
        if self.classes == 2:  # one score tells two classes apart
            self.base, wanted = self.base[1:] - self.base[0], wanted[1:]
        scores, slopes = self.base.repeat(size, axis=1), np.ones((len(wanted), 2, size))
        binned, alive = _binned(x, context.cores), min(self.depth, size.bit_length()) + 2
        nodes = np.zeros(min(2 * size // self.leaf + 1, 2 << min(self.depth, 31)), NODE)
        space = (
            np.empty((2, size), np.int32),
            np.empty((alive, x.shape[1], 3 * BINS + 3)),
            np.empty(alive, np.int32),
        )
        grown, self.losses, truths = [], np.empty(self.steps + 1), y * size + np.arange(size)
        for step in range(self.steps + 1):
            if self.classes:
                shares = class_shares(scores)
                errors = -np.log(np.maximum(shares.take(truths), 1e-300))
                np.subtract(shares[-len(wanted) :], wanted, out=slopes[:, 0])
                np.multiply(shares[-len(wanted) :], 1 - shares[-len(wanted) :], out=slopes[:, 1])
            else:
                errors = np.subtract(scores[0], y, out=slopes[0, 0]) ** 2 / 2
            self.losses[step] = np.average(errors, weights=sample_weight)
            weighted = slopes if sample_weight is None else slopes * sample_weight
            for line, own in zip(scores, weighted, strict=True) if step < self.steps else ():
                made = grow(*binned, own, self.depth, self.leaf, self.rate, line, *space, nodes)
                grown.append((nodes[:made].view(np.uint8).copy().view(NODE), np.empty((made, 0))))
            context.progress(step, self.steps)
        self.trees, self.columns = Trees.joined(grown), x.shape[1]
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The scores, shaped (rows, scores)."""
        numbers, answers = np.ascontiguousarray(x.T), self.trees.nodes["mean"][None].copy()
        roots = self.trees.roots.reshape(self.steps, -1).T
        return (self.base + [self.trees.summed(numbers, own, answers)[0] for own in roots]).T

    decision_function = predict

    @property
    def feature_importances_(self) -> np.ndarray:
        inner = self.trees.splits >= 0
        gains = np.bincount(self.trees.splits[inner], self.trees.nodes["score"][inner], self.columns)
        return gains / (gains.sum() or 1)
