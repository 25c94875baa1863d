"""Conversions that change a column's type and keep it one column."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from foldlab.catalog import Boolean, Choice, Context, Real, Text, Trait, UserError, Values
from foldlab.values import Column
from foldlab_operators import _
from foldlab_operators.common.columns import as_text, truths
from foldlab_operators.common.number_texts import DECIMAL_POINT, guessed, spelled_numbers
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.common.selector import SELECTOR, VALUE_TYPES, chosen
from foldlab_operators.transform.column_model import replacing

PATH = "Data Transformation/Type Conversion"


def _converted(context: Context, value_type: str, convert: Callable[[Column], Column]) -> Values:
    columns = chosen(context, context.input(INPUT))
    return replacing(context, {c.name: [convert(c)] for c in columns if c.kind in VALUE_TYPES[value_type]})


MIN = Real("min", 0.0, help=_("The lowest number that becomes false."))
MAX = Real("max", 0.0, help=_("The highest number that becomes false."))


@table_operator(
    "numerical_to_binominal",
    "Numerical to Binominal",
    PATH,
    icon="toggle-right",
    help=_("Turns numbers into false if they lie from min to max, and into true otherwise."),
    keywords=_("binary, threshold, boolean"),
    parameters=[*SELECTOR, MIN, MAX],
    traits=Trait.ROW_BY_ROW,
)
def numerical_to_binominal(context: Context) -> Values:
    low, high = context[MIN], context[MAX]
    return _converted(
        context, "numeric", lambda c: truths(c.name, (c.data < low) | (c.data > high), c.missing)
    )


@table_operator(
    "numerical_to_polynominal",
    "Numerical to Polynominal",
    PATH,
    icon="tags",
    help=_(
        "Makes each distinct number a nominal value, as for classes that are coded 0 and 1.\n\n"
        "To reach the label, include special attributes."
    ),
    keywords=_("nominal, category, factor"),
    parameters=SELECTOR,
    traits=Trait.ROW_BY_ROW,
)
def numerical_to_polynominal(context: Context) -> Values:
    return _converted(context, "numeric", as_text)


@table_operator(
    "numerical_to_real",
    "Numerical to Real",
    PATH,
    icon="decimals-arrow-right",
    help=_("Marks integer columns as real. No value changes."),
    keywords=_("convert to float"),
    parameters=SELECTOR,
    traits=Trait.ROW_BY_ROW,
)
def numerical_to_real(context: Context) -> Values:
    return _converted(context, "integer", lambda column: replace(column, kind="real"))


ROUND_VALUES = Boolean("round_values", help=_("Round to the nearest whole number."))


@table_operator(
    "real_to_integer",
    "Real to Integer",
    PATH,
    icon="decimals-arrow-left",
    help=_("Cuts the fractions off real numbers, or rounds them."),
    keywords=_("round, truncate"),
    parameters=[*SELECTOR, ROUND_VALUES],
    depends_on={"scale": "It rounds to whole units."},
    traits=Trait.ROW_BY_ROW,
)
def real_to_integer(context: Context) -> Values:
    whole = (lambda x: np.floor(x + 0.5)) if context[ROUND_VALUES] else np.trunc
    return _converted(context, "real", lambda c: Column.of_numbers(c.name, whole(c.data) + 0.0, "integer"))


@table_operator(
    "nominal_to_text",
    "Nominal to Text",
    PATH,
    icon="type",
    help=_("Marks nominal columns as free text. No value changes."),
    keywords=_("convert to string"),
    parameters=SELECTOR,
    traits=Trait.ROW_BY_ROW,
)
def nominal_to_text(context: Context) -> Values:
    return _converted(context, "nominal", lambda column: replace(column, kind="text"))


@table_operator(
    "text_to_nominal",
    "Text to Nominal",
    PATH,
    icon="tags",
    help=_("Marks text columns as nominal. No value changes."),
    keywords=_("convert to category"),
    parameters=SELECTOR,
    traits=Trait.ROW_BY_ROW,
)
def text_to_nominal(context: Context) -> Values:
    return _converted(context, "text", lambda column: replace(column, kind="nominal"))


DECIMAL_CHARACTER = replace(DECIMAL_POINT, id="decimal_character")
GROUPED_DIGITS = Boolean("grouped_digits", help=_("Allow a character between the thousands."))
GROUPING_CHARACTER = Text(
    "grouping_character", ",", when=("grouped_digits", (True,)), help=_("What stands between the thousands.")
)
INFINITY_REPRESENTATION = Text(
    "infinity_representation", "", advanced=True, help=_("A text that means infinity, such as inf.")
)
UNPARSABLE_VALUE_HANDLING = Choice(
    "unparsable_value_handling",
    "fail",
    ("fail", "skip attribute", "replace with missing values"),
    until={"6.0.003": "skip attribute"},
    help=_("What to do about a value that is no number."),
)


@table_operator(
    "parse_numbers",
    "Parse Numbers",
    PATH,
    icon="hash",
    help=_("Turns nominal values that spell numbers into numbers."),
    keywords=_("text to number, decimal comma"),
    parameters=[
        *SELECTOR,
        DECIMAL_CHARACTER,
        GROUPED_DIGITS,
        GROUPING_CHARACTER,
        INFINITY_REPRESENTATION,
        UNPARSABLE_VALUE_HANDLING,
    ],
    traits=Trait.ROW_BY_ROW,
)
def parse_numbers(context: Context) -> Values:
    grouping = context[GROUPING_CHARACTER] if context[GROUPED_DIGITS] else ""
    handling = context[UNPARSABLE_VALUE_HANDLING]

    def convert(column: Column) -> Column:
        point, infinity = context[DECIMAL_CHARACTER], context[INFINITY_REPRESENTATION]
        numbers, unread = spelled_numbers(column, point, grouping, infinity)
        if unread is not None and handling == "fail":
            message = _(
                '"{text}" in the column "{name}" is not a number; check the decimal character, or choose '
                'another "unparsable value handling".',
                text=unread[:80],
                name=column.name,
            )
            raise UserError(message, column=column.name)
        if unread is not None and handling == "skip attribute":
            message = _(
                'The column "{name}" stays nominal, as "{text}" is not a number.',
                name=column.name,
                text=unread[:80],
            )
            context.warn(message, column=column.name)
            return column
        return numbers

    return _converted(context, "nominal", convert)


NUMBER_GROUPING_CHARACTER = Text(
    "number_grouping_character", "", advanced=True, help=_("What stands between the thousands.")
)


@table_operator(
    "guess_types",
    "Guess Types",
    PATH,
    icon="wand-sparkles",
    help=_("Makes a column numeric if all its values spell numbers, and integer if all are whole."),
    keywords=_("detect types"),
    parameters=[*SELECTOR, DECIMAL_POINT, NUMBER_GROUPING_CHARACTER],
    traits=Trait.ROW_BY_ROW,
)
def guess_types(context: Context) -> Values:
    table, point, grouping = context.input(INPUT), context[DECIMAL_POINT], context[NUMBER_GROUPING_CHARACTER]
    return {OUTPUT.id: table.with_columns(guessed(c, point, grouping) for c in chosen(context, table))}
