"""Weighted means and sums of squares of numeric columns, by round and by group of rows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from foldlab.values.column import Column
from foldlab.values.memo import digest, recall
from foldlab.values.rounds import AllBut, Stacked
from foldlab.values.table import ExampleSet

BLOCK_CELLS, KEPT_COLUMNS = 1 << 18, 200
CANCELLATION = 1e-3
"""A round is summed again on its own when less than this share of its raw squares is spread."""


class Moments(NamedTuple):
    """What `moments` returns. Each array is shaped (columns, rounds, groups). Missing values are skipped.

    >>> table = ExampleSet([Column.of_numbers("x", [1, 3, 10, 10])])
    >>> found = moments(table, ["x"], groups=np.array([0, 0, 1, 1]), size=2)
    >>> found.mean.tolist(), found.squares.tolist()
    ([[[2.0, 10.0]]], [[[2.0, 0.0]]])
    """

    weight: np.ndarray
    mean: np.ndarray
    """NaN where the weight is 0."""
    residue: np.ndarray
    """What rounding took from `mean`. It matters when the mean dwarfs the spread."""
    squares: np.ndarray
    """The weighted sum of squared distances from the mean; exactly 0 for a constant."""

    @property
    def deviation(self) -> np.ndarray:
        """Divides by the weight less one, and is NaN where that leaves nothing."""
        return np.sqrt(self.squares / np.where(self.weight > 1, self.weight - 1, np.nan))


def moments(
    table: ExampleSet,
    names: Sequence[str],
    groups: np.ndarray | None = None,
    size: int = 1,
    weights: np.ndarray | None = None,
) -> Moments:
    """Weighted means and sums of squares of numeric columns, in each of `table.rounds` and each group of rows.

    Args:
        table: The rows.
        names: The columns.
        groups: Each row's group, from 0 to `size` - 1, or -1 to leave the row out. Without it there is one group.
        size: How many groups there are.
        weights: The weight of each row.

    >>> from foldlab.values import Column
    >>> found = moments(ExampleSet([Column.of_numbers("x", [1, 2, 3])]), ["x"])
    >>> found.mean.item(), found.deviation.item()
    (2.0, 1.0)
    """
    rounds = table.rounds
    cells = np.zeros(len(table), np.intp) if groups is None else np.where(groups < 0, size, groups)
    cells = cells.astype(np.intp, copy=False)
    found = _recalled(table, names, cells, size, weights)
    result, raw_squares = Moments(*found[:4]), found[4]

    cancelled = result.squares < CANCELLATION * raw_squares
    if np.count_nonzero(cancelled) and not (isinstance(rounds, Stacked) and rounds.count == 1):
        for index in np.flatnonzero(cancelled.any(axis=(0, 2))).tolist():
            rows, unsure = rounds.rows(index), np.flatnonzero(cancelled[:, index].any(axis=1)).tolist()
            part = table.having(table[names[column]] for column in unsure).take(rows)
            exact = moments(part, part.names, cells[rows], size, None if weights is None else weights[rows])
            found[:4, unsure, index] = np.stack(exact)[:, :, 0]

    for column, name in enumerate(names if rounds.scaling else ()):
        if scaling := rounds.scaling.get(name):
            centred = result.mean[column] - scaling.shift[:, None] + result.residue[column]
            result.mean[column] = centred * scaling.factor[:, None] + scaling.base[:, None]
            result.residue[column] = 0
            result.squares[column] *= scaling.factor[:, None] ** 2
    return result


def _recalled(
    table: ExampleSet, names: Sequence[str], cells: np.ndarray, size: int, weights: np.ndarray | None
) -> np.ndarray:
    """`_summed`. Once the same folds come again, as in a search among the columns, each column's is kept."""
    rounds = table.rounds
    if not (
        isinstance(rounds, AllBut)
        and rounds.count > 1
        and 0 < len(names) <= KEPT_COLUMNS
        and len(table) <= BLOCK_CELLS
    ):
        return _summed(table, names, cells, size, weights)
    key = moments, rounds.count, size, digest(rounds.parts, cells, *(() if weights is None else [weights]))
    if not recall(key, (), lambda again: again, 0, 1):
        return _summed(table, names, cells, size, weights)

    def own(column: Column) -> np.ndarray:
        sources = [array for array in (column.base, column.rows) if array is not None]
        return recall(
            (key, *map(id, sources)),
            sources,
            lambda _size: _summed(table, [column.name], cells, size, weights),
        )

    return np.concatenate([own(table[name]) for name in names], axis=1)


def _summed(
    table: ExampleSet, names: Sequence[str], cells: np.ndarray, size: int, weights: np.ndarray | None
) -> np.ndarray:
    """What `_fill` writes, for all these columns."""
    rounds = table.rounds
    summer, found = rounds.summer(cells, size + 1), np.empty((5, len(names), rounds.count, size))
    step = max(1, BLOCK_CELLS // max(len(table), 1))
    for first in range(0, len(names), step):
        prepare = partial(_terms, table, names[first : first + step], cells, size + 1, weights)
        if len(names) < step and rounds.count > 1:
            key = (tuple(names), size, cells.tobytes(), None if weights is None else weights.tobytes())
            terms = table.memoized(key, prepare)
        else:
            terms = prepare()
        _fill(found[:, first : first + step], terms, summer(terms.lines)[:, :, :size].copy())
    return found


class _Terms(NamedTuple):
    """What is summed for k columns. `lines` has k of centred numbers, k of their squares, then the weights: one
    line if nothing is missing, else k. `anchor` and `drift` add up to each group's centre."""

    lines: np.ndarray
    anchor: np.ndarray
    drift: np.ndarray


def _terms(
    table: ExampleSet, names: Sequence[str], groups: np.ndarray, size: int, weights: np.ndarray | None
) -> _Terms:
    numbers, count = table.matrix(names), len(names)
    missing = ~np.isfinite(numbers)
    anchor, drift = _centre(numbers, missing, groups, size)
    present = ~missing if missing.any() else ~missing[:1]
    lines = np.empty((2 * count + len(present), len(groups)))
    lines[2 * count :] = present if weights is None else present * weights
    np.multiply(numbers, lines[2 * count :], out=lines[:count])
    np.multiply(numbers, lines[:count], out=lines[count : 2 * count])
    return _Terms(lines, anchor[:, None, :-1], drift[:, None, :-1])


def _fill(found: np.ndarray, terms: _Terms, sums: np.ndarray) -> None:
    """Write the fields of `Moments`, then the squares about the centre that all rounds share."""
    count = len(terms.anchor)
    total, raw_squares, weight = sums[:count], sums[count : 2 * count], sums[2 * count :]
    average = total / np.where(weight > 0, weight, np.nan)
    offset = terms.drift + average
    found[0] = weight
    found[1] = terms.anchor + offset
    found[2] = offset - (found[1] - terms.anchor)
    found[3] = np.fmax(raw_squares - total * average, 0)
    found[4] = raw_squares


def _centre(
    numbers: np.ndarray, missing: np.ndarray, groups: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """Centre each group in place and zero what is missing. Returns the two amounts taken away.

    The first is one of the group's own values, which makes a constant exactly zero. The second is the
    mean of what is left.
    """
    anchor, drift = np.zeros((2, len(numbers), size))
    counts = np.maximum(np.bincount(groups, minlength=size), 1)
    members = np.zeros(size, np.intp)
    members[groups] = np.arange(len(groups))
    for index, line in enumerate(numbers):
        if missing[index].any():
            present = ~missing[index]
            anchor[index, groups[present]] = line[present]
            line[:] = np.where(present, line - anchor[index].take(groups), 0)
            drift[index] = np.bincount(groups, line, size) / np.maximum(np.bincount(groups, present, size), 1)
            line -= drift[index].take(groups) * present
        elif len(line):
            anchor[index] = line.take(members)
            line -= anchor[index].take(groups)
            drift[index] = np.bincount(groups, line, size) / counts
            line -= drift[index].take(groups)
    return anchor, drift
