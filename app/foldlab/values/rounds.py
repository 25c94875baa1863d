"""Which rows of a table each of several rounds sees.

A validation hands its batched operators all rounds at once. Only this module knows how to get every
round's sums without visiting each round's rows.
"""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from foldlab.stats.radix_sort import stable_order
from foldlab.stats.runs import Runs
from foldlab.values.memo import digest

Summer = Callable[[np.ndarray], np.ndarray]
"""Turns k numbers for each row, shaped (k, rows), into their sums, shaped (k, rounds, groups)."""


class CannotBatch(Exception):
    """An operator cannot take these rounds at once, so the validation runs them one by one.

    >>> from foldlab.values import Column, ExampleSet
    >>> folds = ExampleSet([Column.of_numbers("x", [1, 2, 3])]).in_rounds(AllBut(np.arange(3), 3))
    >>> folds.stacked  # these rounds share rows
    Traceback (most recent call last):
    foldlab.values.rounds.CannotBatch
    """


@dataclass(frozen=True, eq=False)
class Scaling:
    """A column's rescaling in each round: x becomes (x - shift) / divisor * span + base. Arrays go by round.

    >>> Scaling(np.array([1.0]), np.array([2.0]), np.array([0.0])).apply(np.array([3.0]), 0).tolist()
    [1.0]
    """

    shift: np.ndarray
    divisor: np.ndarray
    base: np.ndarray
    span: float = 1.0

    @property
    def factor(self) -> np.ndarray:
        return self.span / self.divisor

    def apply(self, numbers: np.ndarray, rounds: np.ndarray | int) -> np.ndarray:
        scaled = numbers - self.shift[rounds]
        scaled /= self.divisor[rounds]
        if self.span != 1:
            scaled *= self.span
        scaled += self.base[rounds]
        return scaled


class Rounds(ABC):
    """Which rows of a table each of `count` rounds has: `Stacked`, `AllBut` or `Resampled`.

    >>> folds = AllBut(np.array([0, 0, 1, 1]), 2)
    >>> folds.tally(np.array([0, 1, 1, 1]), 2).tolist()  # the size of each class in each round
    [[0.0, 2.0], [1.0, 1.0]]
    """

    count: int
    _layout: np.ndarray
    scaling: Mapping[str, Scaling] = MappingProxyType({})
    """For a column whose numbers differ between rounds that share rows: how each round sees it."""

    @abstractmethod
    def rows(self, index: int) -> np.ndarray:
        """One round's rows, in table order, with repeats."""

    @abstractmethod
    def copies(self, rounds: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """How often each round has each row. The two arrays broadcast."""

    @abstractmethod
    def summer(self, groups: np.ndarray, size: int) -> Summer:
        """Prepare to sum by round and group. `groups` gives each row's group, from 0 to `size` - 1."""

    def tally(self, groups: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
        """The weight of each group in each round, shaped (rounds, groups)."""
        return self.summer(groups, size)(np.ones((1, len(groups))) if weights is None else weights[None])[0]

    @abstractmethod
    def minima(self, numbers: np.ndarray) -> np.ndarray:
        """Each round's smallest number, skipping NaN; NaN where it has none."""

    @property
    @abstractmethod
    def sizes(self) -> np.ndarray:
        """How many rows each round has."""

    @property
    def key(self) -> Hashable:
        """Equal for rounds with the same rows and scalings. See `ExampleSet.memoized`."""
        scalings = np.array([(each.shift, each.divisor, each.base) for each in self.scaling.values()])
        spans = tuple((name, each.span) for name, each in self.scaling.items())
        return type(self), self.count, spans, digest(self._layout, scalings)

    def rescaled(self, scaling: Mapping[str, Scaling]) -> Rounds:
        if not self.scaling.keys().isdisjoint(scaling):
            raise CannotBatch
        rounds = copy.copy(self)
        rounds.scaling = {**self.scaling, **scaling}
        return rounds


class Stacked(Runs, Rounds):
    """Rounds whose rows stand one after another, as test parts do. A plain table is one such round.

    Args:
        offsets: The first row of each round, then the number of rows.

    >>> Stacked.of_sizes([2, 3]).rows(1).tolist()
    [2, 3, 4]
    """

    def __init__(self, offsets: np.ndarray) -> None:
        self.offsets = self._layout = offsets
        self.count = len(offsets) - 1

    @classmethod
    def of_sizes(cls, sizes: np.ndarray | list[int]) -> Stacked:
        offsets = np.zeros(len(sizes) + 1, np.intp)
        np.add.accumulate(sizes, out=offsets[1:])
        return cls(offsets)

    def rows(self, index: int) -> np.ndarray:
        return np.arange(self.offsets[index], self.offsets[index + 1])

    def copies(self, rounds: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (self.offsets[rounds] <= rows) & (rows < self.offsets[rounds + 1])

    def summer(self, groups: np.ndarray, size: int) -> Summer:
        return _cell_summer(self.owners, self.count, groups, size)

    def minima(self, numbers: np.ndarray) -> np.ndarray:
        return _part_minima(self.owners, self.count, numbers)

    def tiles(self, limit: int) -> Iterator[tuple[slice, np.ndarray | slice, tuple[int, int]]]:
        """Cover all rows with tiles of about `limit` rows: some rounds, their rows, and the shape (rounds, width).

        A round with fewer rows than the width repeats its last one. So a round's model broadcasts along its
        line of the tile, and results can be written straight back to those rows. No round may be empty.
        """
        offsets, sizes = self.offsets.tolist(), self.sizes.tolist()
        height = max(1, limit // max(*sizes, 1))
        for first in range(0, self.count, height):
            rounds = slice(first, first + height)
            start, widths = offsets[first], sizes[rounds]
            lines, width = len(widths), max(widths)
            if lines == 1:
                for done in range(0, width, limit):
                    part = min(limit, width - done)
                    yield rounds, slice(start + done, start + done + part), (1, part)
            elif min(widths) == width:
                yield rounds, slice(start, start + lines * width), (lines, width)
            else:
                edges = self.offsets[first : first + lines + 1, None]
                yield rounds, np.minimum(edges[:-1] + np.arange(width), edges[1:] - 1).ravel(), (lines, width)


class AllBut(Rounds):
    """The training rounds of a cross-validation: round i has every row outside part i.

    Args:
        parts: The part of each row. Rows of part `count` are in all rounds.
        count: How many rounds there are.

    >>> AllBut(np.array([0, 1, 2, 0]), 3).rows(0).tolist()
    [1, 2]
    """

    def __init__(self, parts: np.ndarray, count: int) -> None:
        self.parts = self._layout = parts
        self.count = count

    @property
    def sizes(self) -> np.ndarray:
        return len(self.parts) - np.bincount(self.parts, minlength=self.count)[: self.count]

    def rows(self, index: int) -> np.ndarray:
        return np.flatnonzero(self.parts != index)

    def tally(self, groups: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
        if weights is not None:
            return super().tally(groups, size, weights)
        by_part = np.bincount(self.parts * size + groups, minlength=(self.count + 1) * size).reshape(-1, size)
        return np.subtract(by_part.sum(axis=0), by_part[:-1], dtype=np.float64)  # counts subtract exactly

    def copies(self, rounds: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return self.parts[rows] != rounds

    def summer(self, groups: np.ndarray, size: int) -> Summer:
        by_part = _cell_summer(self.parts, self.count + 1, groups, size)
        return lambda numbers: _of_others(np.add, by_part(numbers))

    def minima(self, numbers: np.ndarray) -> np.ndarray:
        return _of_others(np.fmin, _part_minima(self.parts, self.count + 1, numbers)[None])[0]


class Resampled(Rounds):
    """The training rounds of a bootstrap.

    Args:
        counts: Round i has row j `counts[i, j]` times.

    >>> Resampled(np.array([[2, 0, 1]])).rows(0).tolist()
    [0, 0, 2]
    """

    def __init__(self, counts: np.ndarray) -> None:
        self.counts = self._layout = counts
        self.count = len(counts)

    @property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    def rows(self, index: int) -> np.ndarray:
        return np.arange(self.counts.shape[1]).repeat(self.counts[index])

    def copies(self, rounds: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return self.counts[rounds, rows]

    def summer(self, groups: np.ndarray, size: int) -> Summer:
        order = stable_order(groups, size)
        edges = Stacked.of_sizes(np.bincount(groups, minlength=size)).offsets
        counts = self.counts.take(order, axis=1).astype(np.float64)

        def sums(numbers: np.ndarray) -> np.ndarray:
            numbers = numbers.take(order, axis=1)
            result = np.zeros((len(numbers), self.count, size))
            for group in np.flatnonzero(np.diff(edges)):
                members = slice(edges[group], edges[group + 1])
                result[:, :, group] = numbers[:, members] @ counts[:, members].T
            return result

        return sums

    def tally(self, groups: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
        return np.stack(
            [np.bincount(groups, line if weights is None else line * weights, size) for line in self.counts]
        )

    def minima(self, numbers: np.ndarray) -> np.ndarray:
        order = numbers.argsort()
        return numbers[order[(self.counts > 0).take(order, axis=1).argmax(axis=1)]]


def _cell_summer(parts: np.ndarray, count: int, groups: np.ndarray, size: int) -> Summer:
    cells = parts * size + groups

    def sums(numbers: np.ndarray) -> np.ndarray:
        by_cell = [np.bincount(cells, line, count * size) for line in numbers]
        return np.array(by_cell, np.float64).reshape(len(numbers), count, size)

    return sums


def _part_minima(parts: np.ndarray, count: int, numbers: np.ndarray) -> np.ndarray:
    minima = np.full(count, np.nan)
    np.fmin.at(minima, parts, numbers)
    return minima


def _of_others(operation: np.ufunc, by_part: np.ndarray) -> np.ndarray:
    """For each part but the last, along axis 1, combine all other parts.

    Joining the parts before it with those after it avoids the cancellation in "total less this part".
    """
    after = operation.accumulate(by_part[:, :0:-1], axis=1)[:, ::-1]
    operation(after[:, 1:], operation.accumulate(by_part[:, :-2], axis=1), out=after[:, 1:])
    return after
