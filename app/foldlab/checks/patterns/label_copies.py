"""Finding columns that hold the answer: the label recoded or rescaled, or a faultless predictor of it."""

import math
from collections.abc import Iterator

import numpy as np

from foldlab.checks.patterns.order import go_one_way, places_among_equals
from foldlab.checks.patterns.resemblance import MOST_CODES
from foldlab.values import Column, ExampleSet

MOST_ROWS = 2000
FEWEST_ROWS = 8
_SCREENED_ROWS = 64
_BY_CHANCE = math.log(1e-3)
"""How unlikely it must be that any of the columns agrees with the label so well by luck."""


def label_copies(table: ExampleSet) -> dict[str, bool]:
    """By name, each with whether it follows the label in one piece, and not just value by value."""
    label = table.with_role("label")
    if label is None or not table.regular:
        return {}
    rows = _independent_rows(table, label)
    if len(rows) < FEWEST_ROWS:
        return {}
    truth = label.data[rows]
    values, classes = np.unique(truth, return_inverse=True)
    if len(values) < 2:
        return {}
    limit = _BY_CHANCE - math.log(len(table.regular))
    if not label.is_nominal and len(values) > MOST_CODES:
        return dict.fromkeys(_rescalings(table, rows, truth), True)
    found: dict[str, bool] = {}
    for column in _promising(table, rows, classes):
        cells = column.base[rows if column.rows is None else column.rows[rows]].astype(float)
        known = cells >= 0 if column.is_nominal else ~np.isnan(cells)
        # That a value is missing may be the very thing that tells the class.
        for part in (known, np.ones(len(rows), bool))[: 1 + (not known.all())]:
            if 2 * part.sum() >= len(rows):
                whole = _predicts(
                    np.where(known, cells, np.inf)[part], classes[part], column.is_nominal, limit
                )
                found |= {} if whole is None else {column.name: whole}
    return found


def _independent_rows(table: ExampleSet, label: Column) -> np.ndarray:
    """Labelled rows from all over the table: none twice, and one for each group."""
    rows = np.arange(0, len(table), -(-len(table) // MOST_ROWS) or 1)
    if len(rows) < len(table):  # a stride could miss a class of a table that repeats a pattern
        rows = np.unique(np.random.default_rng(0).integers(len(table), size=MOST_ROWS))
    rows = rows[~label.missing[rows]]
    batch = table.with_role("batch")
    return rows[
        np.unique(table.origin.rows[rows] if batch is None else batch.data[rows], return_index=True)[1]
    ]


def _rescalings(table: ExampleSet, rows: np.ndarray, truth: np.ndarray) -> Iterator[str]:
    """The numeric columns that rise, or fall, with the label at every step."""
    order = truth.argsort(kind="stable")
    rows, truth = rows[order], truth[order]
    names = [column.name for column in table.regular if column.is_numeric]
    steps = np.diff(table.matrix(names, rows[:: -(-len(rows) // 12)]), axis=1)
    for index in np.flatnonzero((steps > 0).any(axis=1) != (steps < 0).any(axis=1)):
        cells = table.matrix([names[index]], rows)[0]
        known = np.isfinite(cells) & np.isfinite(truth)
        if 2 * known.sum() < len(rows):
            continue
        moves = np.diff(cells[known])[np.diff(truth[known]) > 0]
        in_order = go_one_way(moves) and np.count_nonzero(moves) > MOST_CODES
        if in_order or abs(np.corrcoef(cells[known], truth[known])[0, 1]) > 0.99999:
            yield names[index]


def _promising(table: ExampleSet, rows: np.ndarray, classes: np.ndarray) -> list[Column]:
    """The nominal columns, and the numeric ones along which a few rows of each class seldom change class."""
    order = classes.argsort(kind="stable")
    count = int(classes.max()) + 1
    few = order[places_among_equals(classes[order]) <= _SCREENED_ROWS // count]
    numeric = [column for column in table.regular if column.is_numeric]
    cells = table.matrix([column.name for column in numeric], rows[few])
    order = cells.argsort(axis=1)
    along, cells = classes[few][order], np.take_along_axis(cells, order, axis=1)
    changes = (along[:, 1:] != along[:, :-1]) & ~np.isnan(cells[:, 1:])
    clash = (changes & (cells[:, 1:] == cells[:, :-1])).any(axis=1)
    kept = np.flatnonzero(~clash & (changes.sum(axis=1) <= max(count, MOST_CODES)))
    return [*(column for column in table.regular if column.is_nominal), *(numeric[index] for index in kept)]


def _predicts(cells: np.ndarray, classes: np.ndarray, is_nominal: bool, limit: float) -> bool | None:
    """None unless the other rows foretell each row's class. True if each class is one value, or one range of them."""
    order = cells.argsort()
    new_value, new_class = cells[order][1:] != cells[order][:-1], classes[order][1:] != classes[order][:-1]
    if (new_class & ~new_value).any() or not new_class.any():
        return None
    counts = np.bincount(classes)
    counts, size, values = counts[counts > 0], len(cells), 1 + int(new_value.sum())
    if values == len(counts) or (not is_nominal and new_class.sum() == len(counts) - 1):
        orders = math.lgamma(size + 1) - sum(map(math.lgamma, counts + 1)) - math.lgamma(len(counts) + 1)
        # Classes that a measurement merely separates must be large enough for that to hold on further rows.
        margin = math.log(10) if values == len(counts) else -math.log(1e6)
        return True if -orders < limit + margin and 2 * len(counts) <= size else None
    sizes = np.diff(np.flatnonzero(np.r_[True, new_value, True]))
    repeats = sizes[sizes > 1].sum() >= 0.9 * size and 3 * values <= size
    by_chance = (size - values) * math.log(((counts / size) ** 2).sum())
    return (
        False
        if repeats and (is_nominal or values <= MOST_CODES) and by_chance < limit - math.log(1e3)
        else None
    )
