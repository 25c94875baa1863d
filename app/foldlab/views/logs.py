"""What a log says: which columns are scores, and the chart of them against what was varied."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from foldlab.messages import Message, Number, Words, _
from foldlab.stats import fold_tests
from foldlab.stats.criteria import MEASURES
from foldlab.values.blocks import Chart, Intervals, Layer, Rule, Series, Table
from foldlab.values.table import SEED_KEYS, LogTable
from foldlab.values.terms import term
from foldlab.views.groups import colours
from foldlab.views.scores import MEAN_AND_DEVIATION, score, score_axis

MOST_GROUPS = 35
FEW_SCORES = 8
_NOT_SCORES = ("deviation", "variance", "iteration", "applycount", "time")


class Axes(NamedTuple):
    """Column names. Without `x` it is the row's number, or all seeds at once; without `y`, each score."""

    x: str | None
    y: str | None
    group: str | None = None


class Level(NamedTuple):
    """A score that does not change, such as the true accuracy, and that others are measured against."""

    name: Words
    criterion: str
    value: float

    @property
    def number(self) -> Number:
        return score(self.criterion, self.value)


def criterion_of(log: LogTable, name: str) -> str:
    """Which criterion a column holds, or "" if that is not known."""
    found = log.sources[name].criterion if name in log.sources else name
    return found if found in MEASURES else ""


def title_of(log: LogTable, name: str) -> Words:
    """A loop that logs by itself heads its columns with identifiers."""
    key = log.parameters.get(name)
    if key and (name == key or name.endswith(f".{key}")):
        return key.replace("_", " ") if list(log.parameters.values()).count(key) == 1 else name
    if is_untitled(log, name):
        return term(criterion_of(log, name))
    return term(name) if name in MEASURES else name


def is_untitled(log: LogTable, name: str) -> bool:
    """Whether a column of a known criterion is headed only by the key that logged it, such as "performance"."""
    return name in log.sources and log.sources[name].key == name and bool(criterion_of(log, name))


def score_columns(log: LogTable) -> list[str]:
    """The numbers that are neither settings nor counters, deviations and times."""
    names = [
        c.name for c in log.columns if c.is_numeric and c.name not in log.parameters and not c.missing.all()
    ]
    keys = {name: log.sources[name].key if name in log.sources else name.lower() for name in names}
    return [name for name in names if not any(word in keys[name] for word in _NOT_SCORES)] or names


def _distinct(log: LogTable, names: Sequence[str]) -> int:
    """How many combinations of values these columns have."""
    codes = [np.unique(log[name].data, return_inverse=True)[1] for name in names]
    return np.unique(codes, axis=1).shape[1] if names else 1


def varied(log: LogTable) -> tuple[list[str], list[str]]:
    """The settings that took several values: those that change the method, and the seeds, which only repeat it."""
    names = [name for name in log.parameters if _distinct(log, [name]) > 1]
    seeds = [name for name in names if log.parameters[name] in SEED_KEYS]
    return [name for name in names if name not in seeds], seeds


def scores_and_levels(log: LogTable) -> tuple[list[str], list[Level]]:
    """The scores to plot, which share a criterion, and those of that criterion that never change."""
    names = score_columns(log)
    moving = [name for name in names if _distinct(log, [name]) > 1] or names
    if not moving:
        return [], []
    criterion = criterion_of(log, moving[0])
    alike = [name for name in names if criterion_of(log, name) == criterion]
    if len(alike) > FEW_SCORES or (not criterion and any((abs(log[n].data) > 1).any() for n in alike)):
        return moving[:1], []
    levels = [Level(title_of(log, n), criterion, float(log[n].data[0])) for n in alike if n not in moving]
    return [name for name in alike if name in moving], levels


def default_axes(log: LogTable) -> Axes:
    """The scores against the setting that took most values, with a line for each value of a second one."""
    scores, (settings, _seeds) = scores_and_levels(log)[0], varied(log)
    settings.sort(key=lambda name: (log[name].is_nominal, -_distinct(log, [name])))
    x = settings[0] if settings else None
    apart = [
        name for name in settings[1:] if _distinct(log, [settings[0], name]) > _distinct(log, settings[:1])
    ]
    group = next((name for name in apart if _distinct(log, [name]) <= MOST_GROUPS), None)
    return Axes(x, None if len(scores) > 1 and not group else (scores or log.names)[0], group)


def summary(log: LogTable) -> Table:
    """The mean and the deviation of each score."""
    rows = [
        [title_of(log, n), score(criterion_of(log, n), *fold_tests.summary(log[n].data))]
        for n in score_columns(log)
    ]
    return Table(_("Mean and deviation"), [], rows)


def plot(log: LogTable, axes: Axes, further: Sequence[Level] = ()) -> Chart:
    """`axes.y` is numeric. `further` are levels from outside the log; those of another criterion are left out."""
    scores, levels = scores_and_levels(log)
    columns = scores if axes.y is None else [axes.y]
    criterion = criterion_of(log, columns[0])
    levels = [*(levels if columns[0] in scores else ()), *(x for x in further if x.criterion == criterion)]
    name = title_of(log, columns[0]) if len(columns) == 1 else term(criterion) if criterion else _("score")
    settings, seeds = varied(log)
    if axes.x is None and not axes.group and (len(log) == 1 or (seeds and not settings)):
        return _dots([(title_of(log, n), log[n].data) for n in columns], name, criterion, levels)
    if axes.x is not None and log[axes.x].is_nominal:
        rows = [
            (_joined(value, label), log[column].data[chosen & (log[axes.x].data == code)])
            for code, value in enumerate(log[axes.x].values)
            for label, column, chosen in _lines(log, columns, axes.group)
        ]
        return _dots(rows, name, criterion, levels)
    return _trends(log, axes, columns, name, levels)


def _joined(first: Words, second: Words) -> Words:
    return Message("{a}, {b}", {"a": first, "b": second}, domain="") if first and second else first or second


def _lines(log: LogTable, columns: list[str], group: str | None) -> Iterator[tuple[Words, str, np.ndarray]]:
    """The label, the column and the rows of each line."""
    names, codes = colours(log[group] if group else None, len(log), MOST_GROUPS)
    for column in columns:
        for code, member in enumerate(names):
            yield _joined(title_of(log, column) if len(columns) > 1 else "", member), column, codes == code


def _rules(levels: Sequence[Level], axis: Literal["x", "y"]) -> list[Rule]:
    return [
        Rule(_("{criterion}: {value}", criterion=level.name, value=level.number), axis, level.value)
        for level in levels
    ]


def _dots(rows: list[tuple[Words, np.ndarray]], name: Words, criterion: str, levels: list[Level]) -> Chart:
    """A line of dots for each, with their mean and deviation."""
    labels, samples = zip(*([row for row in rows if len(row[1])] or rows), strict=True)
    means, deviations = np.array([fold_tests.summary(sample) for sample in samples]).T
    notes = [score(criterion, *each).words for each in zip(means, deviations, strict=True)]
    label = MEAN_AND_DEVIATION if np.isfinite(deviations).any() else ""
    layer = Intervals(labels, means, means - deviations, means + deviations, label, samples, notes)
    axis = score_axis(criterion, np.r_[np.concatenate(samples), [level.value for level in levels]], "x")
    return Chart("", [layer, *_rules(levels, "x")], name, **axis)


def _trends(log: LogTable, axes: Axes, columns: list[str], name: Words, levels: list[Level]) -> Chart:
    xs = np.arange(len(log)) + 1.0 if axes.x is None else log[axes.x].data
    shown = [column for column in (axes.x, axes.group) if column]
    repeats_only = axes.x is None or _distinct(log, [*shown, *varied(log)[0]]) == _distinct(log, shown)
    layers: list[Layer] = []
    reached = [np.array([level.value for level in levels])]
    for label, column, rows in _lines(log, columns, axes.group):
        rows = rows & np.isfinite(xs) & np.isfinite(log[column].data)
        x, y = xs[rows], log[column].data[rows]
        # A mean over settings that the chart does not show would describe no model at all.
        drawn = (
            _trend(label, x, y, _deviations(log, column, rows))
            if repeats_only
            else [Series(label, x, y, "points")]
        )
        layers += drawn
        reached += [
            y,
            *(s.y + sign * np.asarray(s.spread) for s in drawn if s.spread is not None for sign in (-1, 1)),
        ]
    x_label = _("row") if axes.x is None else title_of(log, axes.x)
    axis = score_axis(criterion_of(log, columns[0]), np.concatenate(reached), "y")
    title = _("How {y} depends on {x}", y=name, x=x_label)
    return Chart(title, [*layers, *_rules(levels, "y")], x_label, name, x_log=is_geometric(xs), **axis)


def _deviations(log: LogTable, column: str, rows: np.ndarray) -> np.ndarray | None:
    """The deviation between rounds that was logged from the same operator as this score."""
    own = log.sources.get(column)
    for name, source in log.sources.items():
        if own and own.key == "performance" and (source.operator, source.key) == (own.operator, "deviation"):
            return log[name].data[rows] if np.isfinite(log[name].data).any() else None
    return None


def _trend(label: Words, x: np.ndarray, y: np.ndarray, deviations: np.ndarray | None) -> list[Series]:
    """Where an x was tried several times, its mean and deviation; otherwise any deviation between rounds."""
    places, owners, counts = np.unique(x, return_inverse=True, return_counts=True)
    means = np.bincount(owners, y) / counts
    many = len(places) > 1000
    if counts.max(initial=0) > 1:
        spread = np.sqrt(np.bincount(owners, (y - means[owners]) ** 2) / np.maximum(counts - 1, 1))
        line = Series(label or MEAN_AND_DEVIATION, places, means, "points" if many else "line+points", spread)
        return [line] if label else [line, Series(_("each row"), x, y, "specks")]
    if deviations is not None:
        label, deviations = label or _("mean ± deviation between rounds"), np.bincount(owners, deviations)
    return [Series(label, places, means, "points" if many else "line+points", deviations)]


def is_geometric(numbers: np.ndarray) -> bool:
    """Whether the values are spaced much more evenly on a logarithmic axis than on a plain one.

    >>> is_geometric(np.array([0.01, 0.1, 1])), is_geometric(np.array([1, 3, 5, 7]))
    (True, False)
    """
    values = np.unique(numbers[np.isfinite(numbers)])
    if len(values) < 3 or values[0] <= 0:
        return False
    plain, logged = (steps.std() / steps.mean() for steps in (np.diff(values), np.diff(np.log(values))))
    return bool(plain > 0.2 and logged < 0.6 * plain)
