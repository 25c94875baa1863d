"""The one attribute selector: parameters that say which columns an operator works on."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    ColumnName,
    ColumnSet,
    Context,
    Parameter,
    Purpose,
    Text,
    name_list,
    parse_number,
)
from foldlab.values import CannotBatch, Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.ports import INPUT

ColumnTest = Callable[[Column], bool]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<>": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
COMPARISON = "|".join(COMPARISONS)
SELECTION = "Data Transformation/Attribute Set Reduction and Transformation/Selection"
"""The palette's folder for operators that keep some columns."""
RELATIONS: dict[str, Callable[[Any, float], Any]] = {
    "greater": operator.gt,
    "greater equals": operator.ge,
    "equals": operator.eq,
    "less equals": operator.le,
    "less": operator.lt,
}

_NUMERIC, _NOMINAL = ("integer", "real"), ("nominal", "binominal", "text")
VALUE_TYPES = {
    "attribute_value": (*_NUMERIC, *_NOMINAL, "date_time"),
    "nominal": _NOMINAL,
    "numeric": _NUMERIC,
    "integer": ("integer",),
    "real": ("real",),
    "text": ("text",),
    "binominal": ("binominal",),
    "polynominal": ("nominal",),
    "file_path": (),
    "date_time": ("date_time",),
    "date": ("date_time",),
    "time": (),
}
_NEWER_TYPES = VALUE_TYPES | {"date-time": ("date_time",), "non-binominal": ("nominal", "text")}
_BLOCKS = (
    "attribute_block",
    "single_value",
    *(f"value_series{part}" for part in ("", "_start", "_end")),
    *(f"value_matrix{part}" for part in ("", "_start", "_end", "_row_start")),
)
_BY_ROWS = ("no_missing_values", "numeric_value_filter", "no missing values")
_PATTERN_HELP = _("Must match a column's whole name, such as att.* for all that start with att.")


def _named(value: str) -> tuple[str, tuple[str]]:
    return "attribute_filter_type", (value,)


_FILTERS = ("all", "single", "subset", "regular_expression", "value_type", "block_type", *_BY_ROWS[:2])
_NEWER_FILTERS = ("all attributes", "one attribute", "a subset", "regular expression", "type(s) of values")
FILTER = Choice("attribute_filter_type", "all", _FILTERS, help=_("How to choose the columns."))
ATTRIBUTE = ColumnName("attribute", required=True, when=_named("single"), help=_("The one column."))
ATTRIBUTES = ColumnSet("attributes", when=_named("subset"), help=_("The columns to choose."))
REGULAR_EXPRESSION = Text(
    "regular_expression",
    purpose=Purpose.COLUMN_RULE,
    style="pattern",
    required=True,
    when=_named("regular_expression"),
    help=_PATTERN_HELP,
)
USE_EXCEPT_EXPRESSION = Boolean(
    "use_except_expression",
    when=_named("regular_expression"),
    advanced=True,
    help=_("Leave out the names that match a second pattern."),
)
EXCEPT_REGULAR_EXPRESSION = Text(
    "except_regular_expression",
    style="pattern",
    when=("use_except_expression", (True,)),
    help=_("The pattern of the names to leave out."),
)
VALUE_TYPE = Choice(
    "value_type",
    "attribute_value",
    tuple(VALUE_TYPES),
    when=_named("value_type"),
    help=_("The type of the columns to choose."),
)
USE_VALUE_TYPE_EXCEPTION = Boolean(
    "use_value_type_exception",
    when=_named("value_type"),
    advanced=True,
    help=_("Leave out one type among them."),
)
EXCEPT_VALUE_TYPE = Choice(
    "except_value_type",
    "time",
    tuple(VALUE_TYPES),
    when=("use_value_type_exception", (True,)),
    help=_("The type to leave out."),
)
BLOCK_TYPE = Choice(
    "block_type",
    _BLOCKS[0],
    _BLOCKS,
    when=_named("block_type"),
    help=_("Every column in Foldlab is a single_value."),
)
USE_BLOCK_TYPE_EXCEPTION = Boolean(
    "use_block_type_exception",
    when=_named("block_type"),
    advanced=True,
    help=_("Leave out one type among them."),
)
EXCEPT_BLOCK_TYPE = Choice(
    "except_block_type",
    _BLOCKS[-1],
    _BLOCKS,
    when=("use_block_type_exception", (True,)),
    help=_("The type to leave out."),
)
NUMERIC_CONDITION = Text(
    "numeric_condition",
    required=True,
    when=_named("numeric_value_filter"),
    help=_("What all of a column's numbers must meet, such as > 0 && <= 10. Nominal columns pass."),
)
INVERT_SELECTION = Boolean(
    "invert_selection", purpose=Purpose.COLUMN_RULE, help=_("Choose the other columns instead.")
)
INCLUDE_SPECIAL = Boolean(
    "include_special_attributes", help=_("Also choose among the label, the id and other columns with a role.")
)


SELECTOR: tuple[Parameter, ...] = (
    *(FILTER, ATTRIBUTE, ATTRIBUTES, REGULAR_EXPRESSION, USE_EXCEPT_EXPRESSION, EXCEPT_REGULAR_EXPRESSION),
    *(VALUE_TYPE, USE_VALUE_TYPE_EXCEPTION, EXCEPT_VALUE_TYPE),
    *(BLOCK_TYPE, USE_BLOCK_TYPE_EXCEPTION, EXCEPT_BLOCK_TYPE),
    *(NUMERIC_CONDITION, INVERT_SELECTION, INCLUDE_SPECIAL),
)

EXPRESSION = Text(
    "expression",
    purpose=Purpose.COLUMN_RULE,
    style="pattern",
    required=True,
    when=_named("regular expression"),
    help=_PATTERN_HELP,
)
EXCLUDE_EXPRESSION = Text(
    "exclude_expression",
    style="pattern",
    when=_named("regular expression"),
    help=_("The pattern of the names to leave out."),
)
TYPE_OF_VALUE = Text(
    "type_of_value",
    "",
    when=_named("type(s) of values"),
    help=_("Any of real, integer, date-time, binominal and non-binominal, joined by commas."),
)


NEWER_SELECTOR: tuple[Parameter, ...] = (
    Choice(
        INVERT_SELECTION.id,
        "include attributes",
        ("include attributes", "exclude attributes"),
        spelling="type",
        purpose=Purpose.COLUMN_RULE,
        help=_("Whether the chosen columns stay or go."),
    ),
    replace(FILTER, default=_NEWER_FILTERS[0], choices=(*_NEWER_FILTERS, "no missing values")),
    replace(ATTRIBUTE, when=_named("one attribute"), spelling="select_attribute"),
    replace(ATTRIBUTES, when=_named("a subset"), spelling="select_subset"),
    *(EXPRESSION, EXCLUDE_EXPRESSION, TYPE_OF_VALUE),
    replace(INCLUDE_SPECIAL, spelling="also_apply_to_special_attributes_(id,_label..)"),
)
"""The same, as the `blending:` classes spell it."""


def inverted(context: Context) -> bool:
    return context[INVERT_SELECTION] in (True, "exclude attributes")


def chosen(context: Context, table: ExampleSet, *, warn_of_roles: bool = True) -> list[Column]:
    """The columns that the operator's `SELECTOR` or `NEWER_SELECTOR` parameters choose, in table order."""
    if context[FILTER] in _BY_ROWS and table.rounds.count > 1:
        raise CannotBatch  # each round may choose other columns
    special = context[INCLUDE_SPECIAL]
    names = _names(context, table)
    if warn_of_roles and not special and names and all(name in table.roles for name in names):
        message = _(
            'The column "{name}" has a role, so it is left as it is; include special attributes to '
            "change it.",
            name=names[0],
        )
        context.warn(message, column=names[0])
    listed = set(names or ())
    test = _test(context) if names is None else lambda column: column.name in listed
    invert = inverted(context)
    return [column for column in (table.columns if special else table.regular) if test(column) != invert]


def chosen_numeric(context: Context) -> list[Column]:
    return [column for column in chosen(context, context.input(INPUT)) if column.is_numeric]


def chosen_nominal(context: Context) -> list[Column]:
    return [column for column in chosen(context, context.input(INPUT)) if column.is_nominal]


def present(context: Context, table: ExampleSet, names: Sequence[str]) -> list[str]:
    """The names that the table has, with a warning about any others."""
    if absent := [name for name in names if name not in table]:
        message = _("These columns are not in the table and were skipped: {names}.", names=name_list(absent))
        context.warn(message)
    return [name for name in names if name in table]


def _names(context: Context, table: ExampleSet) -> list[str] | None:
    if context[FILTER] in ("single", "one attribute"):
        return [table[context[ATTRIBUTE]].name]
    if context[FILTER] in ("subset", "a subset"):
        return present(context, table, context[ATTRIBUTES])
    return None


def _test(context: Context) -> ColumnTest:
    match context[FILTER]:
        case "regular_expression":
            unless = context.get(EXCEPT_REGULAR_EXPRESSION) if context[USE_EXCEPT_EXPRESSION] else None
            return _by_name(context[REGULAR_EXPRESSION], unless)
        case "regular expression":
            return _by_name(context[EXPRESSION], context.get(EXCLUDE_EXPRESSION))
        case "value_type":
            kinds = set(VALUE_TYPES[context[VALUE_TYPE]])
            if context[USE_VALUE_TYPE_EXCEPTION]:
                kinds -= set(VALUE_TYPES[context[EXCEPT_VALUE_TYPE]])
            return lambda column: column.kind in kinds
        case "type(s) of values":
            words = re.findall(r"[\w-]+", context[TYPE_OF_VALUE])
            types = [Choice("type_of_value", None, tuple(_NEWER_TYPES)).parse(word) for word in words]
            return lambda column: any(column.kind in _NEWER_TYPES[name] for name in types)
        case "block_type":
            excepted = context[USE_BLOCK_TYPE_EXCEPTION] and context[EXCEPT_BLOCK_TYPE] in _BLOCKS[:2]
            return lambda column: context[BLOCK_TYPE] in _BLOCKS[:2] and not excepted
        case "no_missing_values" | "no missing values":
            return lambda column: not column.missing.any()
        case "numeric_value_filter":
            return _by_numbers(context[NUMERIC_CONDITION])
    return lambda column: True


def _by_name(wanted: str, unless: str | None) -> ColumnTest:
    pattern, exception = Pattern(wanted), Pattern(unless) if unless else None
    return lambda column: pattern.matches(column.name) and not (exception and exception.matches(column.name))


def _by_numbers(condition: str) -> ColumnTest:
    joint, combine = ("||", np.any) if "||" in condition else ("&&", np.all)
    parts = []
    for part in condition.split(joint):
        match = re.fullmatch(rf"({COMPARISON})(.*)", part.strip())
        number = parse_number(match[2]) if match else None
        if match is None or number is None:
            message = _(
                '"{text}" is not a condition on numbers; write one like > 0 && <= 10.', text=condition[:80]
            )
            raise NUMERIC_CONDITION.refused(message)
        parts.append((COMPARISONS[match[1]], number))

    def test(column: Column) -> bool:
        if not column.is_numeric:
            return True
        known = column.data[~column.missing]
        return bool(combine([compare(known, number) for compare, number in parts], axis=0).all())

    return test
