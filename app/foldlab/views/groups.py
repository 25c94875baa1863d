"""A column as a few groups of rows, for the colours and the categories of a plot."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foldlab.messages import Number, Words, _, pgettext
from foldlab.values.class_order import commonest
from foldlab.values.column import Column

MISSING, OTHER = "?", pgettext("values", "other")


class PlotGroups(NamedTuple):
    """`codes` gives each row's position in `names`. Missing values are the last group."""

    names: list[Words]
    codes: np.ndarray


def few_values(column: Column, most: int) -> np.ndarray | None:
    """The distinct numbers of a column that has at most this many."""
    for numbers in (column.data[:1000], column.data):  # the first rows rule out most columns
        values = np.unique(numbers[~np.isnan(numbers)])
        if len(values) > most:
            return None
    return values


def groups_of(column: Column, most: int) -> PlotGroups:
    """Of more than `most` values, the rarest classes are joined, and numbers are cut at their quartiles.

    >>> groups = groups_of(Column.of_texts("sky", ["sun", "rain", "sun", "fog", None]), 2)
    >>> [str(name) for name in groups.names], groups.codes.tolist()
    (['sun', 'other', '?'], [0, 1, 0, 1, 2])
    """
    names: list[Words]
    if column.is_nominal:
        counts = column.counts()
        joined = int(np.count_nonzero(counts)) > most
        kept = commonest(column.values, counts, most - 1 if joined else most)
        places = np.full(len(counts) + 1, len(kept))
        places[kept] = np.arange(len(kept))
        names, codes = [*(column.values[code] for code in kept), *[OTHER] * joined], places[column.data]
    elif (values := few_values(column, most)) is not None:
        names, codes = _texts(column, values, ".10g"), values.searchsorted(column.data)
    else:
        edges = np.unique(np.nanquantile(column.data, np.linspace(0, 1, 5), method="nearest"))
        ends = pairwise(_texts(column, edges, ".6g"))
        names = [_("{start} … {end}", start=start, end=end) for start, end in ends]
        codes = edges[1:-1].searchsorted(column.data)
    if (missing := column.missing).any():
        return PlotGroups([*names, MISSING], np.where(missing, len(names), codes))
    return PlotGroups(names, codes)


def _texts(column: Column, numbers: np.ndarray, spec: str) -> list[Words]:
    if column.kind == "date_time":
        return Column.of_numbers("", numbers, "date_time").tolist()
    return [Number(number, spec).words for number in numbers.tolist()]


def colours(column: Column | None, rows: int, most: int) -> PlotGroups:
    """The groups as a legend names them: with the column's name, unless its values speak for themselves."""
    if column is None:
        return PlotGroups([""], np.zeros(rows, np.intp))
    names, codes = groups_of(column, most)
    speak = column.is_nominal and any(len(name) > 5 for name in names if isinstance(name, str))
    return PlotGroups(
        [n if speak and n != MISSING else _("{name} = {value}", name=column.name, value=n) for n in names],
        codes,
    )
