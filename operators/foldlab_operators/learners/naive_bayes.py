"""Naive Bayes, fitted for all rounds at once from sums by class."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from foldlab.catalog import Boolean, Context, Trait, Values
from foldlab.values import (
    Column,
    ExampleSet,
    Json,
    Moments,
    Prediction,
    Predictor,
    class_label,
    count_scale,
    moments,
    storable,
)
from foldlab.values.blocks import Block
from foldlab_operators import _
from foldlab_operators.learners.declaration import TRAINING, learner, no_labelled_rows
from foldlab_operators.learners.naive_bayes_view import describe

SIGMA_FLOOR = 0.001
TILE_CELLS = 1 << 16
BUFFER_CELLS = 512
FEW_ROUNDS, MOST_CANCELLED = 4, 200
"""Limits of `_by_product`. Terms above the second would lose more than `NOISE` when they cancel."""
NOISE = 1e-12
"""Differences below this come from rounding."""


@storable("naive_bayes", "numeric priors mean residue sigma cells")
class NaiveBayes(Predictor):
    """A Naive Bayes classifier for each round.

    `priors` is shaped (rounds, classes), `mean` and `sigma` (numeric columns, rounds, classes), and each of
    `cells` (rounds, classes, values + 1), the last cell being for a missing value.
    """

    kind = "naive_bayes"
    title = _("Naive Bayes model")

    def __init__(self, table: ExampleSet, laplace: bool) -> None:
        label, features, weights = class_label(table), table.regular, table.weights
        super().__init__(label, features)
        size = len(label.values)
        self.numeric = [column.name for column in features if not column.is_nominal]
        classes, complete = table.memoized(NaiveBayes, lambda: _classes_and_complete(table, self.numeric))
        found = moments(table, self.numeric, classes, size, weights)
        if complete is None:
            class_weights = table.rounds.tally(classes, size + 1, weights)[:, :size]
        else:
            class_weights = found.weight[complete]
        total = class_weights.sum(axis=1, keepdims=True)
        if not total.all():
            raise no_labelled_rows()
        self.priors = class_weights / total
        scale: Any = 1.0
        if weights is not None:
            scale = count_scale(total, table.rounds.tally(classes // size, 2, 1.0 * (weights > 0))[:, :1])
            found = found._replace(weight=found.weight * scale, squares=found.squares * scale)
        if not found.weight.all():
            found = _with_pooled(found, self.priors > 0)
        self.mean, self.residue = found.mean, found.residue
        self.sigma = _floored(found.deviation, table, self.numeric)

        self.cells = {}
        for column in features:
            if column.is_nominal:
                width, smoothing = len(column.values) + 1, (laplace / (total * scale**2))[:, :, None]
                counts = table.rounds.tally(
                    classes * width + column.data % width, (size + 1) * width, weights
                )
                counts = counts.reshape(-1, size + 1, width)[:, :size]
                self.cells[column.name] = (counts + smoothing) / (
                    class_weights[:, :, None] + smoothing * width
                )

    def predict(self, table: ExampleSet) -> Prediction:
        rounds = table.stacked
        with _short_buffers() if len(table) > BUFFER_CELLS * rounds.count else nullcontext():
            scores = self._density_scores(table)
        for name, cells in self.cells.items():
            width = cells.shape[2]
            positions = rounds.owners * width + table[name].data % width
            scores += np.log(cells).swapaxes(0, 1).reshape(len(scores), -1).take(positions, axis=1)
        np.fmax(scores, -np.inf, out=scores)  # an undefined score rules its class out
        scores -= scores.max(axis=0)
        confidences = np.exp(scores, out=scores)
        confidences /= confidences.sum(axis=0)
        return Prediction.of_confidences(confidences, NOISE)

    def _density_scores(self, table: ExampleSet) -> np.ndarray:
        """The log of the prior times the numeric columns' densities, shaped (classes, rows)."""
        mean, residue, sigma = self.mean[..., None], self.residue[..., None], self.sigma[..., None]
        scale = math.sqrt(0.5) / sigma
        peaks = np.log(scale / math.sqrt(math.pi))
        if np.isnan(mean).any():  # a column without training values says nothing
            mean, residue, scale, peaks = (
                np.where(np.isnan(mean), 0, x) for x in (mean, residue, scale, peaks)
            )
        priors = np.log(self.priors)[..., None]
        heights = priors + peaks.sum(axis=0)
        if (found := _by_product(table, self.numeric, mean, residue, scale, heights)) is not None:
            return found
        needs_residue = np.count_nonzero(abs(residue) * scale > NOISE)
        scores = np.empty((priors.shape[1], len(table)))
        for rounds, rows, shape in table.stacked.tiles(max(1024, TILE_CELLS // max(len(self.numeric), 1))):
            numbers = table.matrix(self.numeric, rows).reshape(len(self.numeric), *shape)
            missing = np.isnan(numbers)
            has_gaps = np.count_nonzero(missing)
            distances = np.empty_like(numbers)
            for code, line in enumerate(scores):
                np.subtract(numbers, mean[:, rounds, code], out=distances)
                if needs_residue:
                    distances -= residue[:, rounds, code]
                distances *= scale[:, rounds, code]
                height = heights[rounds, code]
                if has_gaps:
                    np.putmask(distances, missing, 0)
                    height = priors[rounds, code] + (peaks[:, rounds, code] * ~missing).sum(axis=0)
                line[rows] = (height - np.einsum("drm,drm->rm", distances, distances)).ravel()
        return scores

    def round(self, index: int) -> NaiveBayes:
        model, one = copy.copy(self), [index]
        model.priors = self.priors[one]
        model.mean, model.residue, model.sigma = self.mean[:, one], self.residue[:, one], self.sigma[:, one]
        model.cells = {name: cells[one] for name, cells in self.cells.items()}
        return model

    def blocks(self) -> Sequence[Block]:
        numbers = dict(zip(self.numeric, np.stack([self.mean[:, 0], self.sigma[:, 0]], axis=1), strict=True))
        return describe(self, self.priors[0], numbers | {name: x[0].T for name, x in self.cells.items()})

    def json(self) -> Json:
        numbers = zip(self.numeric, self.mean[:, 0].tolist(), self.sigma[:, 0].tolist(), strict=True)
        attributes: Json = {name: {"mean": mean, "std": std} for name, mean, std in numbers}
        for column in self.features:
            if column.is_nominal:
                shares = zip([*column.values, "?"], self.cells[column.name][0].T.tolist(), strict=True)
                attributes[column.name] = {"probabilities": dict(shares)}
        return {
            **super().json(),
            "classes": self.label.values,
            "priors": self.priors[0],
            "attributes": attributes,
        }


def _by_product(
    table: ExampleSet,
    names: list[str],
    mean: np.ndarray,
    residue: np.ndarray,
    scale: np.ndarray,
    heights: np.ndarray,
) -> np.ndarray | None:
    """The density scores as a matrix product, where rounds test much the same complete rows; else None.

    A score is a polynomial of the row's numbers. Each round's is worked out for all rows, and its own are picked.
    """
    columns, rounds = [table[name] for name in names], table.stacked
    if rounds.count < FEW_ROUNDS or not columns or (rows := columns[0].rows) is None:
        return None
    size = len(columns[0].base)
    if rounds.count * size > 4 * len(table) or any(
        c.rows is not rows or len(c.base) != size for c in columns
    ):
        return None
    every_row = ExampleSet(Column(column.name, column.kind, column.base) for column in columns)
    if (powers := every_row.memoized(_powers, lambda: _powers(every_row))) is None:
        return None
    centre, lines = powers
    offsets = mean - centre[:, None, None] + residue
    constants = np.square(offsets * scale).sum(axis=0)
    if not (constants.max() <= MOST_CANCELLED and np.isfinite(heights).all()):
        return None
    factors = np.concatenate([-(scale**2), 2 * scale**2 * offsets, (heights - constants)[None]])[..., 0].T
    scores, step = np.empty((len(factors), len(table))), max(1, 4 * TILE_CELLS // (size * len(factors)))
    for first in range(0, rounds.count, step):
        own = slice(rounds.offsets[first], rounds.offsets[min(first + step, rounds.count)])
        every = factors[:, first : first + step].reshape(-1, len(lines)) @ lines
        places = (rounds.owners[own] - first) * size + rows[own]
        for line, score in zip(every.reshape(len(scores), -1), scores, strict=True):
            line.take(places, out=score[own], mode="clip")
    return scores


def _powers(table: ExampleSet) -> tuple[np.ndarray, np.ndarray] | None:
    """The columns' centres, and lines of the centred squares, the centred numbers and 1. None unless all is finite."""
    centred = table.matrix(table.names)
    centre = centred.mean(axis=1, keepdims=True)
    centred -= centre
    lines = np.vstack([centred * centred, centred, np.ones(len(table))])
    return (centre, lines) if np.isfinite(lines).all() else None


@contextmanager
def _short_buffers() -> Iterator[None]:
    """NumPy copies a broadcast operand into its buffer unless the lines are longer than that."""
    with np.errstate():  # which also restores the size
        np.setbufsize(BUFFER_CELLS)
        yield


def _classes_and_complete(table: ExampleSet, numeric: list[str]) -> tuple[np.ndarray, int | None]:
    """Each row's class, one past the last if it has none; and a numeric column whose sums count every row."""
    label = table.label
    complete = (index for index, name in enumerate(numeric) if np.isfinite(table[name].data).all())
    return np.where(label.data < 0, len(label.values), label.data).astype(np.intp), next(complete, None)


def _with_pooled(found: Moments, occurring: np.ndarray) -> Moments:
    """Give a class that has no value in a column the moments of all classes together."""
    weight = found.weight.sum(axis=2, keepdims=True)
    anchor = np.fmax.reduce(found.mean, axis=2, keepdims=True)
    offsets = np.nan_to_num(found.mean - anchor + found.residue)
    drift = (found.weight * offsets).sum(axis=2, keepdims=True) / np.where(weight > 0, weight, np.nan)
    squares = (found.squares + found.weight * (offsets - drift) ** 2).sum(axis=2, keepdims=True)
    pooled = (weight, anchor + drift, drift - ((anchor + drift) - anchor), squares)
    lacking = (found.weight == 0) & occurring
    return Moments(*(np.where(lacking, every, own) for every, own in zip(pooled, found, strict=True)))


def _floored(sigma: np.ndarray, table: ExampleSet, names: list[str]) -> np.ndarray:
    """Raise each deviation to a floor, which shrinks with the column so that small units are not erased."""
    if not sigma.min(initial=np.inf) >= SIGMA_FLOOR:
        low = np.flatnonzero(~(sigma >= SIGMA_FLOOR).all(axis=(1, 2)))
        spread = moments(table, [names[index] for index in low], np.minimum(table.label.data, 0)).deviation
        sigma[low] = np.fmax(
            sigma[low], np.where(spread > 0, np.minimum(SIGMA_FLOOR, spread / 10), SIGMA_FLOOR)
        )
    return sigma


LAPLACE_CORRECTION = Boolean(
    "laplace_correction",
    True,
    help=_(
        "Keeps an unseen value from ruling a class out. As in RapidMiner, it adds 1/rows to each "
        "count, not 1."
    ),
)


@learner(
    "naive_bayes",
    "Naive Bayes",
    "Bayesian Modeling",
    icon="chart-spline",
    help=_(
        "Learns a classifier that treats the columns as independent within each class.\n\n"
        "A numeric column gets a normal distribution for each class, and a nominal one a table of shares. "
        "Missing values need no treatment. The label must hold classes."
    ),
    keywords=_("Bayes classifier"),
    parameters=[LAPLACE_CORRECTION],
    traits=Trait.NEEDS_CLASSES | Trait.BATCHED,
)
def naive_bayes(context: Context) -> Values:
    return {"model": NaiveBayes(context.input(TRAINING), context[LAPLACE_CORRECTION])}
