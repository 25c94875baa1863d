"""Turning nominal columns into numbers, or into one column for each value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    ColumnName,
    Context,
    Integer,
    PairList,
    Text,
    UserError,
    Values,
    name_list,
)
from foldlab.values import Column, storable
from foldlab.values.blocks import Cell
from foldlab_operators import _
from foldlab_operators.common.columns import check_size, listing, truths
from foldlab_operators.common.ports import INPUT, modelling_operator
from foldlab_operators.common.selector import SELECTOR, chosen_nominal
from foldlab_operators.transform.column_model import ColumnRule, Removal, delivered
from foldlab_operators.transform.conversion import PATH

MAX_NEW_COLUMNS = 20_000
DUMMY, EFFECT, INTEGERS, TRUTH = "dummy coding", "effect coding", "unique integers", "true or false"
_UNDERSCORE = Boolean(
    "use_underscore_in_name", advanced=True, help=_("Write colour_red instead of colour = red.")
)


@storable("coding")
@dataclass(frozen=True)
class Coding:
    values: tuple[str, ...]
    style: str
    joint: str = " = "
    comparison: str | None = None
    """The value that gets no column of its own."""
    strict: bool = False

    def __call__(self, column: Column) -> list[Column]:
        codes = column.codes_in(self.values)
        if self.strict and (unseen := (codes < 0) & ~column.missing).any():
            message = _(
                'The column "{name}" has the value "{value}", which did not occur in training; change '
                '"unexpected value handling".',
                name=column.name,
                value=column.values[column.data[unseen.argmax()]],
            )
            raise UserError(message, column=column.name, depends_on_rows=True)
        if self.style == INTEGERS:
            return [Column.of_numbers(column.name, np.where(codes < 0, np.nan, codes), "integer")]
        check_size(len(column), len(self.values))
        names = {
            c: f"{column.name}{self.joint}{v}" for c, v in enumerate(self.values) if v != self.comparison
        }
        if self.style == TRUTH:
            return [truths(name, codes == code) for code, name in names.items()]
        base = 1.0 * (codes == self.values.index(str(self.comparison))) if self.style == EFFECT else 0.0
        return [Column.of_numbers(name, (codes == code) - base, "integer") for code, name in names.items()]

    def summary(self) -> Cell:
        if self.style == INTEGERS:
            return name_list([f"{value} = {code}" for code, value in enumerate(self.values)])
        return name_list([value for value in self.values if value != self.comparison])


@storable("as_binominal")
@dataclass(frozen=True)
class _AsBinominal:
    values: tuple[str, ...]

    def __call__(self, column: Column) -> list[Column]:
        return [replace(listing(column, self.values), kind="binominal")]

    def summary(self) -> Cell:
        return name_list(self.values)


def _encoded(context: Context, rules: Mapping[str, ColumnRule]) -> Values:
    widths = {
        name: len(rule.values)
        for name, rule in rules.items()
        if isinstance(rule, Coding) and rule.style != INTEGERS
    }
    if (width := sum(widths.values())) > MAX_NEW_COLUMNS:
        name = max(widths, key=widths.__getitem__)
        message = _(
            'The column "{name}" has {count:,} values, and the result would pass the limit of {limit:,} new '
            "columns; leave it out, or give it the role id if it names the rows.",
            name=name,
            count=widths[name],
            limit=MAX_NEW_COLUMNS,
        )
        raise UserError(message, "too-large", column=name)
    check_size(len(context.input(INPUT)), width)
    return delivered(context, rules)


def _joint(context: Context) -> str:
    return "_" if context[_UNDERSCORE] else " = "


def _comparison(context: Context, column: Column) -> str | None:
    style = context[CODING_TYPE]
    if style == INTEGERS or (style == DUMMY and not context[USE_COMPARISON_GROUPS]):
        return None
    value = dict(context[COMPARISON_GROUPS]).get(column.name)
    if value not in column.values:
        message = _(
            'The column "{name}" needs one of its values in "comparison groups"; choose from: {values}.',
            name=column.name,
            values=name_list(column.values),
        )
        raise COMPARISON_GROUPS.refused(message, column=column.name)
    return value


_SEVERAL = ("coding_type", (DUMMY, EFFECT))
CODING_TYPE = Choice(
    "coding_type",
    DUMMY,
    (DUMMY, EFFECT, INTEGERS),
    until={"5.2.008": INTEGERS},
    help=_("Effect coding gives the comparison group -1. Unique integers suggest an order of the values."),
)
USE_COMPARISON_GROUPS = Boolean(
    "use_comparison_groups",
    when=("coding_type", (DUMMY,)),
    advanced=True,
    help=_("Leave out one value's column."),
)
COMPARISON_GROUPS = PairList(
    "comparison_groups",
    first=ColumnName("comparison_group_attribute"),
    second=Text("comparison_group"),
    when=_SEVERAL,
    advanced=True,
    help=_("For each column, the value that gets no column of its own."),
)
UNEXPECTED_VALUE_HANDLING = Choice(
    "unexpected_value_handling",
    "all 0 and warning",
    ("all 0", "all 0 and warning", "error"),
    when=_SEVERAL,
    advanced=True,
    help=_('With "error", the model stops at a value that it has not seen. Otherwise it writes zeros.'),
)


@modelling_operator(
    "nominal_to_numerical",
    "Nominal to Numerical",
    PATH,
    icon="binary",
    help=_(
        "Turns each nominal column into one column of 0 and 1 for each value, or numbers its values.\n\n"
        "In dummy and effect coding, a missing or unknown value gives 0 in all the new columns."
    ),
    keywords=_("dummy, one-hot, encode"),
    parameters=[
        *SELECTOR,
        CODING_TYPE,
        USE_COMPARISON_GROUPS,
        COMPARISON_GROUPS,
        UNEXPECTED_VALUE_HANDLING,
        _UNDERSCORE,
    ],
)
def nominal_to_numerical(context: Context) -> Values:
    style = context[CODING_TYPE]
    strict = style != INTEGERS and context[UNEXPECTED_VALUE_HANDLING] == "error"
    columns = chosen_nominal(context)
    return _encoded(
        context,
        {c.name: Coding(c.values, style, _joint(context), _comparison(context, c), strict) for c in columns},
    )


TRANSFORM_BINOMINAL = Boolean(
    "transform_binominal", advanced=True, help=_("Also split columns that have only two values.")
)


@modelling_operator(
    "nominal_to_binominal",
    "Nominal to Binominal",
    PATH,
    icon="toggle-right",
    help=_("Turns each nominal column into one true-or-false column for each value."),
    keywords=_("true-or-false columns"),
    parameters=[*SELECTOR, TRANSFORM_BINOMINAL, _UNDERSCORE],
)
def nominal_to_binominal(context: Context) -> Values:
    rules: dict[str, ColumnRule] = {}
    for column in chosen_nominal(context):
        splits = len(column.values) > 2 or context[TRANSFORM_BINOMINAL]
        rules[column.name] = (
            Coding(column.values, TRUTH, _joint(context)) if splits else _AsBinominal(column.values)
        )
    return _encoded(context, rules)


REMOVE_WITH_TOO_MANY_VALUES = Boolean(
    "remove with too many values", help=_("Remove columns with many values, such as names.")
)
MAXIMUM_NUMBER_OF_VALUES = Integer(
    "maximum number of values",
    100,
    1,
    when=("remove with too many values", (True,)),
    help=_("A column with more values is removed."),
)
PERFORM_ENCODING = Boolean(
    "perform encoding", True, advanced=True, help=_("If off, columns are only removed.")
)


@modelling_operator(
    "model_simulator:one_hot_encoding",
    "One-Hot Encoding",
    PATH,
    icon="binary",
    help=_(
        "Turns each nominal column into columns of 0 and 1, one for each value but the rarest, "
        "which is the comparison group."
    ),
    keywords=_("dummy, encode"),
    parameters=[*SELECTOR, REMOVE_WITH_TOO_MANY_VALUES, MAXIMUM_NUMBER_OF_VALUES, PERFORM_ENCODING],
)
def one_hot_encoding(context: Context) -> Values:
    table = context.input(INPUT)
    rules: dict[str, ColumnRule] = {}
    for column in chosen_nominal(context):
        counts = column.counts()
        if (
            context[REMOVE_WITH_TOO_MANY_VALUES]
            and np.count_nonzero(counts) > context[MAXIMUM_NUMBER_OF_VALUES]
        ):
            rules[column.name] = Removal()
        elif context[PERFORM_ENCODING] and column.values:
            rarest = column.values[np.where(counts > 0, counts, len(table) + 1).argmin()]
            rules[column.name] = Coding(column.values, DUMMY, comparison=rarest)
    return _encoded(context, rules)
