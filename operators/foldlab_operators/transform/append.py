"""Operators that put tables one under another, or compare their ids."""

import numpy as np

from foldlab.catalog import TABLE, Boolean, Context, Fixed, Operator, Port, Trait, UserError, Values
from foldlab.values import Collection, Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.columns import blank_like, same_type, stacked
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator

PATH = "Data Transformation/Set Operations"


TABLES = Port("example set", TABLE, grows=True, collections=True)


@Operator(
    "append",
    "Append",
    PATH,
    icon="between-horizontal-end",
    help=_(
        "Puts tables with the same columns one under another. It also takes a loop's collection of tables."
    ),
    keywords=_("concatenate, merge, stack, add rows"),
    inputs=[TABLES],
    outputs=[Port("merged set", TABLE)],
    parameters=[Fixed("merge_type", "all", position=0)],
)
def append(context: Context) -> Values:
    values = list(Collection(tuple(context.inputs(TABLES).values())).flattened())
    tables = [value for value in values if isinstance(value, ExampleSet)]
    if len(tables) < len(values):
        raise UserError(_("The collection holds something other than tables; collect only tables."))
    if not tables:
        message = _("There are no tables to append; check the loop that collects them.")
        raise UserError(message, depends_on_rows=True)
    return {"merged set": stacked(tables)}


def _widened(table: ExampleSet, other: ExampleSet, special: bool = True) -> ExampleSet:
    """The table with the other's further columns, empty. A role that is taken gets a suffix."""
    added = [column for column in (other.columns if special else other.regular) if column.name not in table]
    roles = {
        name: f"{role}_2" if table.with_role(role) else role
        for name, role in other.roles.items()
        if name not in table
    }
    return table.having([*table.columns, *(blank_like(c, len(table)) for c in added)], table.roles | roles)


_PAIR = (Port("example set 1", TABLE), Port("example set 2", TABLE))


@Operator(
    "union",
    "Union",
    PATH,
    icon="between-horizontal-end",
    help=_("Puts two tables one under another. A column that only one has is missing in the other's rows."),
    keywords=_("stack different tables"),
    inputs=_PAIR,
    outputs=[Port("union", TABLE)],
)
def union(context: Context) -> Values:
    first, second = (context.input(port) for port in _PAIR)
    return {"union": stacked([_widened(first, second), _widened(second, first)])}


INCLUDE_SPECIAL_ATTRIBUTES = Boolean(
    "include_special_attributes", help=_("Also add the columns that have a role.")
)


@Operator(
    "superset",
    "Superset",
    PATH,
    icon="columns-3",
    help=_("Gives each of two tables the other's columns too, filled with missing values."),
    keywords=_("same columns"),
    inputs=_PAIR,
    outputs=[Port("superset 1", TABLE), Port("superset 2", TABLE)],
    parameters=[INCLUDE_SPECIAL_ATTRIBUTES],
)
def superset(context: Context) -> Values:
    first, second = (context.input(port) for port in _PAIR)
    special = context[INCLUDE_SPECIAL_ATTRIBUTES]
    return {"superset 1": _widened(first, second, special), "superset 2": _widened(second, first, special)}


def id_of(table: ExampleSet) -> Column:
    column = table.with_role("id")
    if column is None:
        message = _("A table has no id; give a column that role with Set Role, or use Generate ID.")
        raise UserError(message, "no-id")
    return column


def _by_id(table: ExampleSet, other: ExampleSet, shared: bool) -> Values:
    own, theirs = same_type([id_of(table), id_of(other)])
    found = np.isin(own.data, theirs.data) & ~own.missing
    return {OUTPUT.id: table.take(np.flatnonzero(found == shared))}


SUBTRAHEND = Port("subtrahend", TABLE)


@table_operator(
    "set_minus",
    "Set Minus",
    PATH,
    icon="squares-subtract",
    help=_("Keeps the rows whose id is not in the second table."),
    keywords=_("difference, except"),
    inputs=[INPUT, SUBTRAHEND],
    traits=Trait.SELECTS_ROWS,
)
def set_minus(context: Context) -> Values:
    return _by_id(context.input(INPUT), context.input(SUBTRAHEND), shared=False)


SECOND = Port("second", TABLE)


@table_operator(
    "intersect",
    "Intersect",
    PATH,
    icon="squares-intersect",
    help=_("Keeps the rows whose id is also in the second table."),
    keywords=_("common rows"),
    inputs=[INPUT, SECOND],
    traits=Trait.SELECTS_ROWS,
)
def intersect(context: Context) -> Values:
    return _by_id(context.input(INPUT), context.input(SECOND), shared=True)
