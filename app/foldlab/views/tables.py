"""Tables and logs: their first rows, and statistics of their columns."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from foldlab.messages import Words, _, ngettext
from foldlab.names import name_list
from foldlab.stats import fold_tests
from foldlab.values.blocks import Block, Cell, Each, Later, Paragraph, Section, Sparkline, Table, Tabs
from foldlab.values.column import Column
from foldlab.values.table import ExampleSet, LogTable
from foldlab.values.terms import kind_term, role_term
from foldlab.views import logs
from foldlab.views.plots import binned, default_axes, plot
from foldlab.views.scores import score

PREVIEW_ROWS = 20
LOG_ROWS = 200
SPARK_BARS = 20
DAY = 86_400_000


def size(table: ExampleSet) -> Words:
    return _(
        "{rows}, {columns}",
        rows=ngettext("{n} row", "{n} rows", len(table)),
        columns=ngettext("{n} column", "{n} columns", len(table.columns)),
    )


def _selected(column: Column) -> np.ndarray:
    """Unlike `data` it is not kept, since a look at a wide table must not copy all of it."""
    return column.base if column.rows is None else column.base.take(column.rows)


def _column_statistics(table: ExampleSet, index: int) -> list[Cell]:
    column = table.columns[index]
    data = _selected(column)
    known = data[data >= 0] if column.is_nominal else data[~np.isnan(data)]
    kind, role = kind_term(column.kind), role_term(table.roles.get(column.name, ""))
    picture, figures = (_of_classes if column.is_nominal else _of_numbers)(column, known)
    described = _("{role}, {type}", role=role, type=kind) if role else kind
    return [column.name, described, picture, len(data) - len(known), *figures]


def _of_numbers(column: Column, known: np.ndarray) -> tuple[Cell, list[Cell]]:
    """Quartiles are interpolated, as in NumPy, R and Excel."""
    if not len(known):
        return "", [*[None] * 7, ""]
    with np.errstate(all="ignore"):
        five = [known.min(), *np.quantile(known, [0.25, 0.5, 0.75]), known.max()]
    spread = (
        [None if np.isnan(number) else number for number in fold_tests.summary(known)]
        if column.is_numeric
        else ["", ""]
    )
    if column.kind == "date_time" and five[-1] - five[0] > 30 * DAY:
        five = [moment // DAY * DAY for moment in five]
    finite = known[np.isfinite(known)]
    picture = Sparkline(np.bincount(binned(finite, SPARK_BARS)[1])) if len(finite) else ""
    return picture, [*spread, *Column.of_numbers("", five, column.kind).tolist(), ""]


def _of_classes(column: Column, known: np.ndarray) -> tuple[Cell, list[Cell]]:
    """The bars are the commonest values, in the order of the list."""
    counts = np.bincount(known, minlength=1)
    top = [code for code in (-counts).argsort(kind="stable")[:SPARK_BARS] if counts[code]]
    values: Words = ", ".join(f"{column.values[code]} ({counts[code]})" for code in top[:5])
    if rest := int(np.count_nonzero(counts)) - len(top[:5]):
        values = ngettext("{values} and {n} other", "{values} and {n} others", rest, values=values)
    return Sparkline(counts[top]) if top else "", [*[""] * 7, values]


def statistics(table: ExampleSet) -> Table:
    """A column is looked at only when its row is."""
    header: list[Words] = [
        _("Column"), _("Type"), _("Distribution"), _("Missing"), _("Mean"), _("Deviation"), _("Minimum"), "Q1",
        _("Median"), "Q3", _("Maximum"), _("Commonest values"),
    ]  # fmt: skip
    return Table(_("Statistics"), header, Each(len(table.columns), cache(partial(_column_statistics, table))))


def cell_format(table: ExampleSet, name: str) -> Callable[[Any], Cell]:
    """What gives a log's scores their format, and leaves other cells as they are."""
    criterion = (
        logs.criterion_of(table, name) if isinstance(table, LogTable) and table[name].is_numeric else ""
    )
    return lambda cell: score(criterion, cell) if criterion and cell is not None else cell


def first_rows(table: ExampleSet, most: int) -> list[Block]:
    head = table.take(np.arange(min(len(table), most)))
    roles = [
        f"{role_term(role)}: {name}"
        for name, role in table.roles.items()
        if not role.startswith("confidence_")
    ]
    blocks: list[Block] = [Paragraph(size(table), "note")]
    if roles:
        blocks.append(Paragraph(name_list(roles, 10), "note"))
    formats = [cell_format(table, name) for name in table.names]
    rows = [[show(cell) for show, cell in zip(formats, row, strict=True)] for row in head.cells()]
    blocks.append(Table("", table.names, rows))
    if len(head) < len(table):
        blocks.append(Paragraph(_("Only the first {count} rows are shown.", count=len(head)), "note"))
    return blocks


def describe(table: ExampleSet) -> list[Block]:
    if not isinstance(table, LogTable):
        sections = [
            Section(_("Data"), first_rows(table, PREVIEW_ROWS)),
            Section(_("Statistics"), [statistics(table)]),
        ]
        return [Tabs(sections)]
    blocks = first_rows(table, LOG_ROWS)
    if len(table) > 1 and logs.score_columns(table):
        blocks += [logs.summary(table), Section("", Later(lambda: [plot(table, *default_axes(table))]))]
    return blocks
