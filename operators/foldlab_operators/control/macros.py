"""Setting macros: named texts that `%{name}` stands for in any parameter."""

import math
from collections.abc import Callable

import numpy as np

from foldlab.catalog import (
    Choice,
    ColumnName,
    Context,
    Integer,
    Operator,
    PairList,
    Text,
    UserError,
    Values,
    parse_number,
)
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.control.ports import through_operator

FOLDER = "Utility/Macros"
_MACRO = Text("macro", required=True, help=_("The macro's name."))
_VALUES = ["macro_name", "macro_value"]
_STATISTICS: dict[str, Callable[[np.ndarray], float]] = {
    "average": np.mean,
    "deviation": lambda known: known.std(ddof=1) if len(known) > 1 else math.nan,
    "variance": lambda known: known.var(ddof=1) if len(known) > 1 else math.nan,
    "min": np.min,
    "max": np.max,
}


def _set(context: Context, name: str, text: str) -> Values:
    context.macros[name] = text
    context.publish({"macro_name": name, "macro_value": text})
    return {}


_VALUE = Text("value", "", help=_("The text that %{name} will stand for."))


@through_operator(
    "set_macro",
    "Set Macro",
    FOLDER,
    icon="variable",
    help=_("Gives a macro a value. Any later parameter can use it by writing %{name}."),
    keywords=_("variable"),
    parameters=[_MACRO, _VALUE],
    log_values=_VALUES,
)
def set_macro(context: Context) -> Values:
    return _set(context, context[_MACRO], context[_VALUE])


_MACROS = PairList(
    "macros", first=Text("macro_name"), second=Text("values"), help=_("Each macro's name and value.")
)


@through_operator(
    "set_macros",
    "Set Macros",
    FOLDER,
    icon="variable",
    help=_("Gives several macros their values."),
    keywords=_("several variables"),
    parameters=[_MACROS],
)
def set_macros(context: Context) -> Values:
    for name, text in context.entries(_MACROS):
        context.macros[name] = text
    return {}


_MACRO_NAME = Text("macro_name", required=True, help=_("The macro to log."))


@through_operator(
    "provide_macro_as_log_value",
    "Provide Macro as Log Value",
    "Utility/Logging",
    icon="variable",
    help=_("Lets a Log read a macro, as this operator's macro_value."),
    keywords=_("log a variable"),
    parameters=[_MACRO_NAME],
    log_values=["macro_value"],
)
def provide_macro_as_log_value(context: Context) -> Values:
    text = context.macros.get(context[_MACRO_NAME])
    number = parse_number(text or "")
    context.publish({"macro_value": text if number is None else number})
    return {}


_OF_COLUMN = ("macro_type", ("data_value", "statistics"))
_OF_CELL = ("macro_type", ("data_value",))
_MACRO_TYPE = Choice(
    "macro_type",
    "number_of_examples",
    ("number_of_examples", "number_of_attributes", "data_value", "statistics"),
    help=_("What the macro gets: the number of rows or columns, a cell, or a statistic."),
)
_STATISTIC = Choice(
    "statistics",
    "average",
    (*_STATISTICS, "count", "unknown"),
    when=("macro_type", ("statistics",)),
    help=_("The column's statistic. Unknown counts its missing values."),
)
_ATTRIBUTE_NAME = ColumnName("attribute_name", required=True, when=_OF_COLUMN, help=_("The column to read."))
_ATTRIBUTE_VALUE = Text(
    "attribute_value", when=("statistics", ("count",)), help=_("The value whose rows are counted.")
)
_EXAMPLE_INDEX = Integer(
    "example_index", required=True, when=_OF_CELL, help=_("The row, from 1; -1 is the last.")
)
_ADDITIONAL_MACROS = PairList(
    "additional_macros",
    first=Text("macro"),
    second=ColumnName("attribute_name"),
    when=_OF_CELL,
    advanced=True,
    help=_("Further macros, each set from a column of the same row."),
)


@Operator(
    "extract_macro",
    "Extract Macro",
    FOLDER,
    icon="variable",
    help=_("Sets a macro to something about a table: its size, one cell, or a statistic of a column."),
    keywords=_("variable from a table"),
    inputs=[EXAMPLE_SET],
    outputs=[EXAMPLE_SET_PASSED],
    parameters=[
        _MACRO,
        _MACRO_TYPE,
        _STATISTIC,
        _ATTRIBUTE_NAME,
        _ATTRIBUTE_VALUE,
        _EXAMPLE_INDEX,
        _ADDITIONAL_MACROS,
    ],
    log_values=_VALUES,
)
def extract_macro(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    match context[_MACRO_TYPE]:
        case "number_of_examples":
            text = str(len(table))
        case "number_of_attributes":
            text = str(len(table.regular))
        case "statistics":
            text = _statistic(context, table[context[_ATTRIBUTE_NAME]])
        case _data_value:
            row = _row(table, context[_EXAMPLE_INDEX])
            context.macros.update(
                {macro: _text(row[name].tolist()[0]) for macro, name in context[_ADDITIONAL_MACROS]}
            )
            text = _text(row[context[_ATTRIBUTE_NAME]].tolist()[0])
    return _set(context, context[_MACRO], text)


def _row(table: ExampleSet, number: int) -> ExampleSet:
    if not 0 < abs(number) <= len(table):
        message = _(
            "There is no row {number} in a table of {count}; change the example index.",
            number=number,
            count=len(table),
        )
        raise _EXAMPLE_INDEX.refused(message, depends_on_rows=True)
    return table.take(np.array([number - 1 if number > 0 else len(table) + number]))


def _statistic(context: Context, column: Column) -> str:
    statistic = context[_STATISTIC]
    if statistic == "unknown":
        return str(column.missing.sum())
    if statistic == "count":
        wanted = context.get(_ATTRIBUTE_VALUE) or ""
        return str(column.tolist().count(parse_number(wanted) if column.is_numeric else wanted))
    if not column.is_numeric:
        raise UserError(
            _(
                'The column "{name}" does not hold numbers; choose another column or statistic.',
                name=column.name,
            ),
            column=column.name,
        )
    known = column.data[~column.missing]
    return _text(float(_STATISTICS[statistic](known)) if len(known) else None)


def _text(cell: float | str | None) -> str:
    return "NaN" if cell is None or cell != cell else str(cell)
