"""Operators that keep some columns, or put them in order."""

import numpy as np

from foldlab.catalog import (
    TABLE,
    Boolean,
    Choice,
    ColumnSet,
    Context,
    Port,
    Real,
    Trait,
    UserError,
    Values,
    name_list,
    seed_parameters,
)
from foldlab.values import Column, ExampleSet, text_order
from foldlab_operators import _
from foldlab_operators.common.correlations import correlations
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.ports import INPUT, OUTPUT, modelling_operator, table_operator
from foldlab_operators.common.selector import (
    INCLUDE_SPECIAL,
    NEWER_SELECTOR,
    RELATIONS,
    SELECTION,
    SELECTOR,
    chosen,
    inverted,
    present,
)
from foldlab_operators.transform.column_model import Removal, delivered


@table_operator(
    "select_attributes",
    "Select Attributes",
    SELECTION,
    icon="columns-3",
    help=_(
        "Keeps the chosen columns and removes the others.\n\n"
        "The label and other columns with a role stay, unless special attributes are included."
    ),
    keywords=_("columns, features, drop, remove"),
    parameters=SELECTOR,
    traits=Trait.BATCHED,
)
def select_attributes(context: Context) -> Values:
    table = context.input(INPUT)
    kept = {column.name for column in chosen(context, table, warn_of_roles=inverted(context))}
    if not context[INCLUDE_SPECIAL]:
        kept.update(table.roles)
    return {OUTPUT.id: table.having(column for column in table.columns if column.name in kept)}


newer_select_attributes = select_attributes.spelled("blending:select_attributes", parameters=NEWER_SELECTOR)


def _by_name(context: Context, names: list[str]) -> list[str]:
    direction = context[SORT_DIRECTION]
    if direction == "none":
        return names
    return sorted(names, key=lambda name: text_order(name.casefold()), reverse=direction == "descending")


def _listed_first(context: Context, table: ExampleSet) -> list[str]:
    if context[SORT_MODE] == "reference data":
        reference = context.optional_input(REFERENCE)
        if reference is None:
            message = _("There is no table to take the order from; wire one to reference_data.")
            raise UserError(message, port=REFERENCE.id)
        return [name for name in reference.names if name in table]
    if not context[USE_REGULAR_EXPRESSIONS]:
        return present(context, table, context[ATTRIBUTE_ORDERING])
    names = _by_name(context, table.names)
    return [name for text in context[ATTRIBUTE_ORDERING] for name in filter(Pattern(text).matches, names)]


_USER = ("sort_mode", ("user specified",))
SORT_MODE = Choice(
    "sort_mode",
    "user specified",
    ("user specified", "alphabetically", "reference data"),
    help=_("Order by your list, by name, or as in the second table."),
)
ATTRIBUTE_ORDERING = ColumnSet("attribute_ordering", when=_USER, help=_("The columns in their new order."))
USE_REGULAR_EXPRESSIONS = Boolean(
    "use_regular_expressions",
    when=_USER,
    advanced=True,
    help=_("Read each entry as a pattern for several names."),
)
HANDLE_UNMATCHED = Choice(
    "handle_unmatched",
    "append",
    ("prepend", "append", "remove"),
    when=("sort_mode", ("user specified", "reference data")),
    help=_("Where the other columns go. One with a role is never removed."),
)
SORT_DIRECTION = Choice(
    "sort_direction",
    "ascending",
    ("ascending", "descending", "none"),
    when=("sort_mode", ("alphabetically", "user specified")),
    help=_("The order of the names, or of those that match one regular expression."),
)
REFERENCE = Port("reference_data", TABLE, optional=True)


@table_operator(
    "order_attributes",
    "Reorder Attributes",
    "Data Transformation/Sorting",
    icon="arrow-left-right",
    help=_("Changes the order of the columns."),
    keywords=_("column order, move"),
    inputs=[INPUT, REFERENCE],
    parameters=[SORT_MODE, ATTRIBUTE_ORDERING, USE_REGULAR_EXPRESSIONS, HANDLE_UNMATCHED, SORT_DIRECTION],
)
def order_attributes(context: Context) -> Values:
    table = context.input(INPUT)
    names = table.names
    if context[SORT_MODE] != "alphabetically":
        listed = dict.fromkeys(_listed_first(context, table))
        handling = context[HANDLE_UNMATCHED]
        others = [n for n in names if n not in listed and (handling != "remove" or n in table.roles)]
        names = [*others, *listed] if handling == "prepend" else [*listed, *others]
    else:
        names = _by_name(context, names)
    return {OUTPUT.id: table.having(table[name] for name in names)}


def _useless(column: Column, context: Context) -> bool:
    known = column.data[~column.missing]
    if not len(known):
        return len(column) > 0
    if not column.is_nominal:
        limit = context[NUMERICAL_MIN_DEVIATION]
        with np.errstate(all="ignore"):
            return known.min() == known.max() or (limit > 0 and known.std(ddof=1) <= limit)
    top = np.bincount(known).max()
    if context[NOMINAL_REMOVE_ID_LIKE] and top == 1:
        return True
    share = top / len(column)
    return share == 1 or not context[NOMINAL_USELESS_BELOW] <= share <= context[NOMINAL_USELESS_ABOVE]


NUMERICAL_MIN_DEVIATION = Real(
    "numerical_min_deviation", 0.0, 0, help=_("Remove numeric columns with at most this deviation.")
)
NOMINAL_USELESS_ABOVE = Real(
    "nominal_useless_above",
    1.0,
    0,
    1,
    help=_("Remove nominal columns whose commonest value has more than this share of the rows."),
)
NOMINAL_REMOVE_ID_LIKE = Boolean(
    "nominal_remove_id_like", help=_("Remove nominal columns in which no value repeats.")
)
NOMINAL_USELESS_BELOW = Real(
    "nominal_useless_below",
    0.0,
    0,
    1,
    help=_("Remove nominal columns whose commonest value has less than this share of the rows."),
)


@modelling_operator(
    "remove_useless_attributes",
    "Remove Useless Attributes",
    SELECTION,
    icon="eraser",
    help=_("Removes regular columns that are empty, constant or nearly so."),
    keywords=_("constant, variance threshold"),
    parameters=[
        NUMERICAL_MIN_DEVIATION,
        NOMINAL_USELESS_ABOVE,
        NOMINAL_REMOVE_ID_LIKE,
        NOMINAL_USELESS_BELOW,
    ],
    traits=Trait.FITS,
)
def remove_useless_attributes(context: Context) -> Values:
    return delivered(
        context, {c.name: Removal() for c in context.input(INPUT).regular if _useless(c, context)}
    )


CORRELATION = Real("correlation", 0.95, -1, 1, help=_("The threshold for Pearson's r."))
FILTER_RELATION = Choice(
    "filter_relation",
    "greater",
    tuple(RELATIONS),
    advanced=True,
    help=_("How r must compare with the threshold for a column to go."),
)
ATTRIBUTE_ORDER = Choice(
    "attribute_order",
    "original",
    ("original", "random", "reverse"),
    help=_("The order in which columns get the chance to stay."),
)
USE_ABSOLUTE_CORRELATION = Boolean("use_absolute_correlation", True, help=_("Ignore the sign of r."))


@modelling_operator(
    "remove_correlated_attributes",
    "Remove Correlated Attributes",
    SELECTION,
    icon="eraser",
    help=_(
        "Of each pair of strongly correlated numeric columns, removes the later one. One with a missing value stays."
    ),
    keywords=_("collinear, redundant"),
    parameters=[CORRELATION, FILTER_RELATION, ATTRIBUTE_ORDER, USE_ABSOLUTE_CORRELATION, *seed_parameters()],
    traits=Trait.FITS,
)
def remove_correlated_attributes(context: Context) -> Values:
    table = context.input(INPUT)
    names = [column.name for column in table.regular if column.is_numeric]
    if len(names) < 2 or len(table) < 2:
        return delivered(context, {})
    if context[ATTRIBUTE_ORDER] == "reverse":
        names.reverse()
    elif context[ATTRIBUTE_ORDER] == "random":
        names = [names[index] for index in context.generator().permutation(len(names))]
    columns = [table[name] for name in names]
    r = correlations(columns, columns, len(table)).round(12)  # so that an exact relation gives exactly 1
    threshold = context[CORRELATION]
    if context[USE_ABSOLUTE_CORRELATION]:
        r, threshold = abs(r), abs(threshold)
    related = RELATIONS[context[FILTER_RELATION]](r, threshold)
    gaps = np.array([column.missing.any() for column in columns])
    if (spared := gaps & (related & ~np.eye(len(names), dtype=bool)).any(axis=1)).any():
        message = _(
            "These columns are correlated with others, but stay because they have missing values: {names}. "
            "Replace those first.",
            names=name_list([names[index] for index in np.flatnonzero(spared)]),
        )
        context.warn(message)
    related &= ~gaps & ~gaps[:, None]
    removed = np.zeros(len(names), bool)
    for index in range(len(names)):
        if not removed[index]:
            removed[index + 1 :] |= related[index, index + 1 :]
    return delivered(context, {names[index]: Removal() for index in np.flatnonzero(removed)})
