"""Pivot: from a row for each pair of a group and a value, to a row for each group and a column for each value."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from foldlab.catalog import Boolean, ColumnName, ColumnSet, Context, Fixed, UserError, Values
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.columns import as_text, check_size, picked, truths
from foldlab_operators.common.groups import Groups, combined, identities
from foldlab_operators.common.ports import INPUT, ORIGINAL, OUTPUT, table_operator
from foldlab_operators.transform.aggregate import (
    AGGREGATION_ATTRIBUTES,
    DEFAULT_AGGREGATION_FUNCTION,
    fits,
    grouped,
    grouped_cells,
    summary,
)

GROUP_BY = ColumnSet(
    "group_by_attributes",
    help=_("Rows with the same values in these columns, such as one receipt's, become one row."),
)
SPREAD = ColumnName(
    "column_grouping_attribute",
    required=True,
    help=_("Each value of this column, such as a product, gets a column."),
)
AGGREGATIONS = replace(
    AGGREGATION_ATTRIBUTES,
    help=_("What the new columns hold. If empty: true or false, for whether the group has that value."),
)
USE_DEFAULT = Boolean(
    "use_default_aggregation", advanced=True, help=_("Also summarise all the other columns.")
)
DEFAULT_FUNCTION = replace(DEFAULT_AGGREGATION_FUNCTION, advanced=True)


class _PivotCells:
    """The pairs of a group and a value that occur. `places` has each one's number, or -1, shaped (values, groups)."""

    def __init__(self, table: ExampleSet, group_by: tuple[str, ...], spread: str, columns: int) -> None:
        if spread in group_by:
            message = _(
                'The column "{name}" cannot both form the groups and be spread; choose another.', name=spread
            )
            raise UserError(message, "bad-parameter", column=spread)
        self.groups, self.keys = grouped(table, group_by)
        values, [listed] = grouped(table, [spread])
        check_size(self.groups.size, values.size * columns)
        self.names = ["?" if text is None else text for text in as_text(listed).tolist()]
        self.pairs = combined([self.groups, values], len(table))
        self.places = np.full((values.size, self.groups.size), -1, np.int32)
        self.places[values.ids, self.groups.ids] = self.pairs.ids

    def spread(self, column: Column) -> Iterator[Column]:
        """A column with a row for each pair, as a column for each value."""
        data = np.append(column.data, [column.blank]).astype(column.base.dtype)
        for name, places in zip(self.names, self.places, strict=True):
            yield Column(f"{column.name}_{name}", column.kind, data[places], column.values)


@table_operator(
    "blending:pivot",
    "Pivot",
    "Data Transformation/Rotation",
    icon="table-2",
    help=_(
        "Turns a long table into a wide one, with a row for each group and a column for each value of another "
        "column.\n\n"
        "With nothing to aggregate, the result is baskets for FP-Growth: the new columns say true or false, and the "
        "groups' column becomes the id."
    ),
    keywords=_("long to wide, cross table, transactions to baskets"),
    inputs=[replace(INPUT, spelling="input")],
    outputs=[replace(OUTPUT, spelling="output"), ORIGINAL],
    parameters=[GROUP_BY, SPREAD, AGGREGATIONS, USE_DEFAULT, DEFAULT_FUNCTION],
)
def pivot(context: Context) -> Values:
    table, wanted = context.input(INPUT), list(dict.fromkeys(context[AGGREGATIONS]))
    if context[USE_DEFAULT]:
        taken, function = {*context[GROUP_BY], context[SPREAD], *dict(wanted)}, context[DEFAULT_FUNCTION]
        wanted += [(c.name, function) for c in table.regular if c.name not in taken and fits(function, c)]
    cells = _PivotCells(table, context[GROUP_BY], context[SPREAD], len(wanted) or 1)
    if not wanted:
        flags = [truths(name, places >= 0) for name, places in zip(cells.names, cells.places, strict=True)]
        roles = {key.name: f"id_{n}" if n > 1 else "id" for n, key in enumerate(cells.keys, 1)}
        return {OUTPUT.id: ExampleSet([*cells.keys, *flags], roles)}
    summaries = (summary(function, grouped_cells(table[name], cells.pairs)) for name, function in wanted)
    return {OUTPUT.id: ExampleSet([*cells.keys, *(new for each in summaries for new in cells.spread(each))])}


GROUP = ColumnName("group_attribute", required=True, help=GROUP_BY.help)
INDEX = ColumnName("index_attribute", required=True, help=SPREAD.help)
SKIP_CONSTANT = Boolean(
    "skip_constant_attributes", True, help=_("Do not spread a column that never changes within a group.")
)


@pivot.spelled(
    "pivot",
    ports={INPUT.id: INPUT.id, OUTPUT.id: OUTPUT.id},
    parameters=[GROUP, INDEX, SKIP_CONSTANT, Fixed("weight_aggregation", "sum")],
    inert=["consider_weights"],
)
def older_pivot(context: Context) -> Values:
    """It spreads every other regular column as it is."""
    table = context.input(INPUT)
    others = [column for column in table.regular if column.name not in (context[GROUP], context[INDEX])]
    cells = _PivotCells(table, (context[GROUP],), context[INDEX], len(others) or 1)
    if cells.pairs.size < len(table):
        context.warn(_("Some rows share their group and their index, and only the last of them counts."))
    lasts = len(table) - 1 - Groups(cells.pairs.ids[::-1], cells.pairs.size).firsts()
    columns = list(cells.keys)
    for column in others:
        constant = combined([cells.groups, identities(column)], len(table)).size == cells.groups.size
        if constant and context[SKIP_CONSTANT]:
            columns.append(picked(column, cells.groups.firsts()))
        else:
            columns += cells.spread(picked(column, lasts))
    return {OUTPUT.id: ExampleSet(columns)}
