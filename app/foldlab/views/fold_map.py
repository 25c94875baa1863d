"""The fold map: which rows each round of a validation trained on and tested, with their groups or times."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from foldlab.messages import Words, _
from foldlab.stats.groups import group_codes
from foldlab.values.blocks import Alternatives, Block, Chart, Later, Paragraph, Section, Strips
from foldlab.values.column import Column
from foldlab.values.performance import Design, Performance
from foldlab.values.table import ExampleSet
from foldlab.views.rounds import own_scores, round_name, score_name
from foldlab.views.scores import score

MOST_STRIPS = 200
MOST_COLUMNS = 600
MOST_NAMED_GROUPS = 50
TRAINED, TESTED, NEITHER = range(3)


@dataclass(frozen=True, eq=False)
class FoldChart(Chart):
    """`rounds` says which round each strip shows."""

    performance: Performance = field(kw_only=True)
    rounds: np.ndarray = field(kw_only=True)


class _RowOrder(NamedTuple):
    """One way to lay the rows out: sorted by `keys`, the last one first, and named by `column` if there is one."""

    title: Words
    axis: Words
    keys: tuple[np.ndarray, ...] = ()
    column: Column | None = None
    groups: np.ndarray | None = None


def has_fold_map(performance: Performance) -> bool:
    """The tested rows must be traceable to the table that the validation divided."""
    design, source = performance.design, performance.evidence.source
    return design is not None and source is not None and len(source) == design.rows and not design.names


def fold_map(performance: Performance) -> list[Block]:
    """The clearest order comes first: time if it matters, or else folds side by side, as a lecture draws them."""
    design, evidence = performance.design, performance.evidence
    assert design is not None
    assert evidence.source is not None
    count, source = evidence.rows.count, evidence.source
    first_test = np.full(design.rows, count)
    np.minimum.at(first_test, evidence.origin.rows, evidence.rows.owners)
    idle = _idle(source, design, first_test == count)
    overlapping = design.method in ("bootstrap", "subsets")
    by_round = np.where(first_test == count, np.where(idle, count, -1), first_test) * (not overlapping)

    orders = []
    if design.time:
        time = source[design.time]
        orders.append(_RowOrder(_("in time"), time.name, (time.data,), time))
    if batch := source.with_role("batch"):
        groups = group_codes(batch.data)
        first = np.full(groups.max() + 1, -1)
        np.maximum.at(first, groups, by_round)
        axis = _('the {count} groups of "{name}"', count=len(first), name=batch.name)
        orders.append(_RowOrder(_("by group"), axis, (groups, first[groups]), batch, groups))
    elif not overlapping and design.method != "forward":
        axis = _("the {count} rows, grouped by the round that first tested them", count=design.rows)
        orders.append(_RowOrder(_("grouped by fold"), axis, (by_round,)))
    orders.append(_RowOrder(_("as in the table"), _("row of the table")))
    options = [
        Section(order.title, Later(partial(_map, performance, design, idle, order))) for order in orders
    ]
    return [Alternatives(_("Order of rows"), options)] if len(options) > 1 else list(options[0].blocks)


def _spaced(count: int, most: int) -> np.ndarray:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def _idle(source: ExampleSet, design: Design, untested: np.ndarray) -> np.ndarray:
    """The rows that count in no round: left over by a split, unlabelled, or in a fold but never scored."""
    idle = np.zeros(design.rows, bool)
    if design.unused is not None:
        idle[design.unused] = True
    if (label := source.with_role("label")) is not None:
        idle |= label.missing
    return idle | untested if design.method == "folds" and design.trained is None else idle


def _map(performance: Performance, design: Design, idle: np.ndarray, layout: _RowOrder) -> list[Block]:
    rows, tested = performance.evidence.rows, performance.evidence.origin.rows
    rounds = _spaced(rows.count, MOST_STRIPS)
    order = np.arange(design.rows)
    if len(rounds) < rows.count and rows.sizes.max() == 1 and design.method == "folds":
        # Only the tested rows, or the lone ones would fall between columns.
        order = np.unique(tested[np.isin(rows.owners, rounds)])
    if layout.keys:
        order = order[np.lexsort([key[order] for key in layout.keys])]
    shown = order[_spaced(len(order), MOST_COLUMNS)]

    cells = _cells(performance, design, idle, rounds, shown)
    criterion = own_scores(performance, performance.main_name)
    scores = [float(criterion.rounds[index]) for index in rounds]
    strips = Strips(
        [round_name(performance, int(index)) for index in rounds],
        ["" if math.isnan(value) else score(criterion, value).words for value in scores],
        cells,
        _kinds(design, cells),
    )
    title = _(
        "Who trained and who tested, with each round's {criterion}",
        criterion=score_name(performance, criterion.name),
    )
    if len(rounds) > 25:
        title = _("Who trained and who tested")
    chart = FoldChart(
        title, [_marked(strips, layout, shown)], layout.axis, performance=performance, rounds=rounds
    )
    if len(shown) == design.rows and len(rounds) == rows.count:
        return [chart]
    note = _(
        "The map shows {columns} of the {rows} rows and {strips} of the {rounds} rounds, evenly spaced.",
        columns=len(shown),
        rows=design.rows,
        strips=len(rounds),
        rounds=rows.count,
    )
    return [chart, Paragraph(note, "note")]


def _cells(
    performance: Performance, design: Design, idle: np.ndarray, rounds: np.ndarray, shown: np.ndarray
) -> np.ndarray:
    offsets, tested = performance.evidence.rows.offsets, performance.evidence.origin.rows
    column_of = np.full(design.rows, -1)
    column_of[shown] = np.arange(len(shown))
    cells = np.full((len(rounds), len(shown)), NEITHER if design.method == "subsets" else TRAINED, np.int8)
    cells[:, idle[shown]] = NEITHER
    for strip, index in zip(cells, rounds, strict=True):
        if design.trained is not None:
            strip[np.unpackbits(design.trained[index])[shown] == 0] = NEITHER
        columns = column_of[tested[offsets[index] : offsets[index + 1]]]
        strip[columns[columns >= 0]] = TESTED
    return cells


def _marked(strips: Strips, layout: _RowOrder, shown: np.ndarray) -> Strips:
    """With the groups' names and borders, some of the times, or some row numbers along the axis."""
    places, column = _spaced(len(shown), 7), layout.column
    if column is None:
        return replace(
            strips, ticks=[] if layout.keys else [(at, str(shown[at] + 1)) for at in places.tolist()]
        )
    edges: list[int] = []
    if layout.groups is not None:
        starts = np.flatnonzero(np.diff(layout.groups[shown], prepend=-1, append=-1))
        if len(starts) - 1 <= MOST_NAMED_GROUPS:
            places = (starts[:-1] + starts[1:] - 1) / 2
        if len(starts) <= MOST_COLUMNS // 4:
            edges = starts[1:-1].tolist()
    cells = replace(column, base=column.data, rows=shown[places.astype(np.intp)]).tolist()
    texts = (
        "?" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    return replace(strips, ticks=list(zip(places.tolist(), texts, strict=True)), edges=edges)


def _kinds(design: Design, cells: np.ndarray) -> list[Words]:
    """A kind without a name stays out of the legend."""
    kinds: list[Words] = [_("training"), _("test"), _("not used")]
    if design.method == "bootstrap":
        kinds[:2] = _("drawn for training, once or more"), _("out-of-bag test")
    return [name if (cells == kind).any() else "" for kind, name in enumerate(kinds)]
