"""The plot that suits the types of one or two columns, in colours by a third."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from foldlab.messages import Words, _
from foldlab.values.blocks import Bars, Block, Boxes, Chart, Histogram, Paragraph, Series
from foldlab.values.column import Column
from foldlab.values.table import ExampleSet, LogTable
from foldlab.views import logs
from foldlab.views.groups import OTHER, PlotGroups, colours, few_values, groups_of
from foldlab.views.logs import Axes

ROW = ""
"""As `x`, the number of the row."""
MOST_COLOURS, MOST_CATEGORIES, MOST_BINS = 10, 16, 60
CODED, DISCRETE = 5, 40
"""Up to this many values, numbers that repeat are categories; up to this many, it is jittered."""
LINE_STEPS = 1000


def default_axes(table: ExampleSet) -> Axes:
    """For a log, the score against what was varied. Otherwise the first measurements, by the label."""
    if isinstance(table, LogTable):
        return logs.default_axes(table)
    label = table.with_role("label")
    ranked = (table.regular[index] for index in smooth_first(table.regular))
    numbers = [c.name for c in ranked if c.is_numeric and not _is_counter(c)]
    dates = [column.name for column in table.columns if column.kind == "date_time"]
    if label is not None and not _is_category(label):
        return Axes(next(iter(dates + numbers), None), label.name)
    colour = None if label is None else label.name
    smooth = [name for name in numbers if not _is_category(table[name])][:2]
    if dates and smooth:
        return Axes(dates[0], smooth[0], colour)
    if len(smooth) == 2:
        return Axes(smooth[0], smooth[1], colour)
    return Axes(None, (smooth or [column.name for column in table.regular] or table.names)[0], colour)


def smooth_first(columns: Sequence[Column]) -> list[int]:
    """The positions of the first columns: measurements, then counts and categories, then row numbers."""
    ranks = [
        1 if c.is_nominal or few_values(c, DISCRETE) is not None else 2 * _is_counter(c) for c in columns[:50]
    ]
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def _is_counter(column: Column) -> bool:
    return len(column) > 2 and bool((np.diff(column.data[:1000]) == 1).all())


def plot(table: ExampleSet, x: str | None, y: str | None, group: str | None = None) -> Block:
    """Without `x`, how `y` is distributed. A log has plots of its own, in which no `y` means each score."""
    if isinstance(table, LogTable) and len(table) and (y is None or table[y].is_numeric):
        return logs.plot(table, Axes(x or None, y, group))
    assert y is not None
    across = (
        None
        if x in (None, y)
        else table[x]
        if x
        else Column.of_numbers(str(_("row")), np.arange(len(table)) + 1)
    )
    columns = [table[y]] if across is None else [across, table[y]]
    known = np.logical_and.reduce([c.data >= 0 if c.is_nominal else np.isfinite(c.data) for c in columns])
    if not known.any():
        return Paragraph(_("No row has the values that this plot needs."), "note")
    rows = slice(None) if known.all() else np.flatnonzero(known)
    shown = [column.with_data(column.data[rows]) for column in columns]
    names, codes = colours(None if group in (None, x, y) else table[group], len(table), MOST_COLOURS)
    colour = PlotGroups(names, codes[rows])
    return _of_one(shown[0], colour) if across is None else _of_two(shown[0], shown[1], colour)


def _is_category(column: Column) -> bool:
    most = min(CODED, len(column) // 2)
    return column.is_nominal or (column.is_numeric and few_values(column, most) is not None)


def _of_one(column: Column, colour: PlotGroups) -> Chart:
    title = _("Distribution of {name}", name=column.name)
    if _is_category(column):
        return _bars(title, column, colour)
    edges, bins = binned(column.data, MOST_BINS)
    counts = _crossed(colour, bins, len(edges) - 1)
    layers = [Histogram(name, edges, line) for name, line in zip(colour.names, counts, strict=True)]
    return Chart(title, layers, column.name, _("rows"), **_unit(column, "x"))


def _of_two(x: Column, y: Column, colour: PlotGroups) -> Chart:
    title = _("{y} against {x}", y=y.name, x=x.name)
    if y.kind == "date_time" and x.kind != "date_time":
        x, y = y, x
    categories = [column for column in (x, y) if _is_category(column)]
    if len(categories) == 2:
        return _bars(title, x, colours(y, len(y), MOST_COLOURS))
    if x.kind == "date_time" and y.is_nominal:
        return _of_one(x, colours(y, len(y), MOST_COLOURS))
    if x.kind == "date_time" and y.is_numeric:
        lines = [
            _line(name, x.data[colour.codes == i], y.data[colour.codes == i])
            for i, name in enumerate(colour.names)
        ]
        return Chart(title, lines, x.name, y.name, x_unit="date")
    if categories:
        return _boxes(title, categories[0], y if categories[0] is x else x, colour)
    (xs, moved_x), (ys, moved_y) = jittered(x, 0), jittered(y, 1)
    layers = [
        Series(name, xs[colour.codes == i], ys[colour.codes == i], "points")
        for i, name in enumerate(colour.names)
    ]
    title = _("{plot}, with equal values spread out", plot=title) if moved_x or moved_y else title
    return Chart(title, layers, x.name, y.name, **_unit(x, "x"), **_unit(y, "y"))


def _unit(column: Column, axis: str) -> dict[str, Any]:
    return {f"{axis}_unit": "date"} if column.kind == "date_time" else {}


def _crossed(colour: PlotGroups, codes: np.ndarray, size: int) -> np.ndarray:
    """How many rows have each colour and each code."""
    return np.bincount(colour.codes * size + codes, minlength=len(colour.names) * size).reshape(-1, size)


def binned(numbers: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The edges of equally wide bins, and the bin of each finite number. Whole numbers never lie on an edge.

    >>> binned(np.array([1.0, 2, 2, 4]), 10)[0].tolist()
    [0.5, 1.5, 2.5, 3.5, 4.5]
    """
    low, high = numbers.min(), numbers.max()
    count = int(np.clip(2 * len(numbers) ** (1 / 3), 5, most))  # Rice's rule
    # Bins of whole numbers need a whole width, or some would hold one more value.
    if high / 2 - low / 2 < 1e6 and (numbers == numbers.round()).all():
        width = 1 if high - low < min(most, 20) else np.ceil((high - low + 1) / count)
        edges = low - 0.5 + width * np.arange((high - low) // width + 2)
    else:
        edges = np.linspace(low, high, count + 1) if high > low else low + np.array([-0.5, 0.5])
    return edges, edges[1:-1].searchsorted(numbers, "right")


def _bars(title: Words, column: Column, colour: PlotGroups) -> Chart:
    categories, codes = groups_of(column, MOST_CATEGORIES)
    counts = _crossed(colour, codes, len(categories))
    if counts[:, -1].sum() > 3 * counts[:, :-1].sum(axis=0).max(initial=0) and categories[-1] == OTHER:
        categories, counts = categories[:-1], counts[:, :-1]  # it would dwarf the rest
        title = _("{plot}, for the commonest values", plot=title)
    layers = [Bars(name, categories, line) for name, line in zip(colour.names, counts, strict=True)]
    return Chart(title, layers, _("rows"), column.name)


def _boxes(title: Words, category: Column, number: Column, colour: PlotGroups) -> Chart:
    categories, codes = groups_of(category, MOST_CATEGORIES)
    counts = _crossed(colour, codes, len(categories))
    order = (colour.codes * len(categories) + codes).astype(np.int16).argsort(kind="stable")
    samples = np.split(number.data[order], counts.cumsum()[:-1])
    layers = [
        Boxes(categories, samples[index * len(categories) :][: len(categories)], name)
        for index, name in enumerate(colour.names)
    ]
    return Chart(title, layers, number.name, category.name)


def jittered(column: Column, seed: int) -> tuple[np.ndarray, bool]:
    """Numbers that take few values are moved a little at random, or one dot would stand for many rows."""
    values = few_values(column, min(DISCRETE, len(column) // 3))
    if values is None or len(values) < 2:
        return column.data, False
    reach = 0.3 * np.diff(values).min()
    return column.data + np.random.default_rng(seed).uniform(-reach, reach, len(column)), True


def _line(label: Words, times: np.ndarray, numbers: np.ndarray) -> Series:
    """The mean at each time. Of a long line, the lowest and the highest of each step, so that no peak is lost."""
    times, owners, counts = np.unique(times, return_inverse=True, return_counts=True)
    means = np.bincount(owners, numbers) / counts
    if len(times) > 2 * LINE_STEPS:
        starts = np.unique(times.searchsorted(np.linspace(times[0], times[-1], LINE_STEPS)))
        means = np.c_[np.minimum.reduceat(means, starts), np.maximum.reduceat(means, starts)].ravel()
        times = times[starts].repeat(2)
    if counts.max(initial=1) > 1:
        label = label or _("mean of the rows of each time")
    return Series(label, times, means, "line+points" if len(times) <= 60 else "line")
