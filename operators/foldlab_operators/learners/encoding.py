"""Turning any table into the matrix of numbers that scikit-learn takes. It learns from training rows only."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from foldlab.values import Column, ExampleSet, storable

MOST_VALUES = 100
INDICATOR_CELLS = 1 << 26
"""Nominal columns keep fewer of their values when their indicators would take more cells than this."""


@storable("matrix_format")
@dataclass(frozen=True)
class MatrixFormat:
    """What an algorithm needs of its numbers."""

    numbers: Literal["raw", "centred", "scaled", "standard", "gappy"] = "standard"
    """`gappy` is for trees: raw numbers, with NaN for missing. The others put
    the training mean in place of a missing value."""
    reference: bool = False
    """Whether a nominal column's commonest value goes without an indicator, as regression needs."""
    scale_label: bool = False


@storable("term")
class Term(NamedTuple):
    """One column of the matrix: (x - shift) / scale, where x is a number or 1 for a nominal `code`."""

    feature: int
    code: int | None
    mean: float
    shift: float = 0.0
    scale: float = 1.0


@storable("encoding", "style features terms shortened")
class Encoding:
    def __init__(
        self, columns: Sequence[Column], style: MatrixFormat, weights: np.ndarray | None = None
    ) -> None:
        self.style = style
        self.features = [column.emptied() for column in columns]
        self.terms: list[Term] = []
        self.shortened: list[str] = []
        """The columns whose rarer values are not told apart."""
        limit = _value_limit(columns)
        for index, column in enumerate(columns):
            self.terms += (
                self._indicators(index, column, limit, weights)
                if column.is_nominal
                else self._number(index, column, weights)
            )

    def _number(self, index: int, column: Column, weights: np.ndarray | None) -> list[Term]:
        known, finite = column.data, np.isfinite(column.data)
        if not (complete := finite.all()):
            known = known[finite]
        if not len(known) or (known.min() == known.max() and (complete or self.style.numbers != "gappy")):
            return []
        if self.style.numbers == "gappy":
            return [Term(index, None, np.nan)]
        mean, deviation = mean_and_deviation(known, None if weights is None else weights[finite])
        shift = mean if self.style.numbers in ("centred", "standard") else 0.0
        return [
            Term(index, None, mean, shift, deviation if self.style.numbers in ("scaled", "standard") else 1.0)
        ]

    def _indicators(self, index: int, column: Column, limit: int, weights: np.ndarray | None) -> list[Term]:
        counts = np.bincount(column.data + 1, weights, len(column.values) + 1)[1:]
        codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        if len(codes) > limit:
            self.shortened.append(column.name)
            codes = codes[:limit][column.counts()[codes[:limit]] > 1]
        elif self.style.reference or len(codes) <= 2:
            codes = codes[1:]
        return [Term(index, code, counts[code] / counts.sum()) for code in sorted(codes.tolist())]

    def matrix(self, table: ExampleSet, fill: bool = True) -> np.ndarray:
        """Shaped (rows, terms), from a table of exactly the features. Without `fill`, a missing value is NaN."""
        lines = np.empty((len(self.terms), len(table)))
        for line, term in zip(lines, self.terms, strict=True):
            data = table.columns[term.feature].data
            line[:] = data if term.code is None else np.where(data < 0, np.nan, data == term.code)
        if self.style.numbers != "gappy" and self.terms:
            means, shifts, scales = np.array([term[2:] for term in self.terms]).T[:, :, None]
            np.copyto(lines, means if fill else np.nan, where=~np.isfinite(lines))
            lines -= shifts
            lines /= scales
        return lines.T

    @property
    def names(self) -> list[str]:
        """A column's name, or `name = value` for an indicator."""
        return [
            feature.name if term.code is None else f"{feature.name} = {feature.values[term.code]}"
            for term in self.terms
            for feature in [self.features[term.feature]]
        ]

    @property
    def alone(self) -> np.ndarray:
        """For each term, whether it is its feature's only one."""
        owners = np.array([term.feature for term in self.terms], np.intp)
        return np.bincount(owners)[owners] == 1

    def by_feature(self, numbers: np.ndarray) -> np.ndarray:
        """Add up a number for each term into one for each feature."""
        return np.bincount(
            np.array([term.feature for term in self.terms], np.intp), numbers, len(self.features)
        )


def class_shares(scores: np.ndarray) -> np.ndarray:
    """The softmax of scores with a line for each class. A single line is the second of two classes' log odds."""
    if len(scores) == 1:
        odds = np.exp(np.clip(scores[0], -700, 700))
        first = 1 / (1 + odds)
        return np.stack([first, odds * first])
    shares = np.exp(scores - scores.max(axis=0))
    return np.divide(shares, shares.sum(axis=0), out=shares)


def mean_and_deviation(numbers: np.ndarray, weights: np.ndarray | None) -> tuple[float, float]:
    """The weighted mean, and the deviation about it or 1 for a constant."""
    total = len(numbers) if weights is None else weights.sum()
    mean = float((numbers if weights is None else numbers * weights).sum() / total)
    distances = numbers - mean
    unit = math.ldexp(1, math.frexp(np.abs(distances).max())[1] - 1)  # or huge and tiny squares would be lost
    squares = np.square(distances / unit)
    return mean, unit * float((squares if weights is None else squares * weights).sum() / total) ** 0.5 or 1.0


def _value_limit(columns: Sequence[Column]) -> int:
    sizes = np.array([len(column.values) for column in columns])
    room = INDICATOR_CELLS // max(len(columns[0]), 1) if columns else 0
    return next((n for n in range(MOST_VALUES, 8, -1) if np.minimum(sizes, n).sum() <= room), 8)
