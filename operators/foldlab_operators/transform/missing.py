"""Replacing and declaring missing values."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from foldlab.catalog import (
    Choice,
    ColumnName,
    Context,
    PairList,
    Real,
    Text,
    Trait,
    UserError,
    Values,
    parse_number,
)
from foldlab.values import CannotBatch, Column, ExampleSet, Stacked, storable
from foldlab.values.blocks import Cell
from foldlab_operators import _
from foldlab_operators.common.columns import blank_like, edited, filled, picked
from foldlab_operators.common.date_formats import date_in
from foldlab_operators.common.groups import Groups, modes
from foldlab_operators.common.ports import INPUT, OUTPUT, PREPROCESSING, modelling_operator, table_operator
from foldlab_operators.common.selector import SELECTOR, chosen, chosen_numeric, present
from foldlab_operators.expressions import evaluate_condition
from foldlab_operators.transform.column_model import ColumnModel, changed_first, delivered

PATH = "Data Transformation/Data Cleansing"
_FUNCTIONS = ("none", "minimum", "maximum", "average", "zero", "value")


@storable("filling")
@dataclass(frozen=True)
class Filling:
    value: Column
    """One row, or one for each cell that is replaced."""
    infinity: float | None = None
    """What is replaced, if not the missing values."""

    def __call__(self, column: Column) -> list[Column]:
        return [
            filled(
                column, column.missing if self.infinity is None else column.data == self.infinity, self.value
            )
        ]

    def summary(self) -> Cell:
        return self.value.tolist()[0]


class _RoundFillings(ColumnModel):
    """Fitted on several rounds: each Filling has a row for each of them."""

    rules: dict[str, Any]

    def apply(self, table: ExampleSet) -> ExampleSet:
        table = table.unfolded()
        owners = table.stacked.owners
        model = self._of(lambda name: owners[table[name].missing] if name in table else owners[:0])
        return model.apply(table)

    def round(self, index: int) -> ColumnModel:
        return self._of(lambda name: np.array([index]))

    def to_store(self) -> ColumnModel:
        return self.round(0)

    def _of(self, rounds: Callable[[str], np.ndarray]) -> ColumnModel:
        rules = {name: Filling(picked(rule.value, rounds(name))) for name, rule in self.rules.items()}
        model = ColumnModel(self.kind, self.name, ExampleSet(self.features), rules)
        model.optional = self.optional
        return model


def _number(column: Column, number: float) -> Column:
    kind = "real" if column.kind == "integer" and number % 1 > 0 else column.kind
    return Column.of_numbers(column.name, [number], kind)


def _statistic(column: Column, function: str, rounds: Stacked) -> Column | None:
    """A row for each round, or None if some round has no such value."""
    if function == "zero" and not column.is_nominal:
        return column.with_data(np.zeros(rounds.count))
    rows = np.flatnonzero(~column.missing if column.is_nominal else np.isfinite(column.data))
    known, edges = column.data[rows], rows.searchsorted(rounds.offsets)
    if not np.diff(edges).all():
        return None
    if column.is_nominal:
        groups = Groups(rounds.owners[rows], rounds.count)
        return column.with_data(known[modes(known, groups)]) if function == "average" else None
    combine = {"minimum": np.minimum, "maximum": np.maximum, "average": np.add}[function].reduce
    numbers = np.array([combine(known[start:end]) for start, end in pairwise(edges.tolist())])
    if function == "average":
        # Rounding must not make a constant column vary: a learner would take that for a signal.
        lowest, highest = (end.reduceat(known, edges[:-1]) for end in (np.minimum, np.maximum))
        numbers = (numbers / np.diff(edges)).clip(lowest, highest)
        numbers = numbers if column.kind == "real" else np.floor(numbers + 0.5)
    return column.with_data(numbers)


def _typed(column: Column, text: str | None) -> Column | None:
    """The user's value. One that does not fit is an error only where something is missing."""
    if not text:
        message = _('The function is "value", but there is no replenishment value; type one.')
        raise REPLENISHMENT_VALUE.refused(message)
    if column.is_nominal:
        return Column.of_texts(column.name, [text], column.kind)
    number = parse_number(text) if column.is_numeric else None
    if number is not None:
        return _number(column, number)
    if not column.missing.any():
        return None
    if column.kind == "date_time":
        return _number(column, date_in(text))
    message = _(
        'The column "{name}" holds numbers, so "{text}" cannot fill it; type a number, or leave the column '
        "out.",
        name=column.name,
        text=text[:80],
    )
    raise UserError(message, "bad-parameter", column=column.name)


def _constant_only(values: Mapping[str, Any]) -> Trait:
    functions = {values.get("default"), *(function for _name, function in values.get("columns", [("", "")]))}
    return Trait.FITS if functions <= {"none", "zero", "value"} else Trait.NONE


DEFAULT = Choice(
    "default", "average", _FUNCTIONS, help=_("What fills the columns that are not listed below.")
)
COLUMNS = PairList(
    "columns",
    first=ColumnName("attribute"),
    second=Choice("replace_with", "average", _FUNCTIONS),
    help=_("Chosen columns that get a function of their own."),
)
REPLENISHMENT_VALUE = Text("replenishment_value", help=_('What the function "value" fills in.'))


@modelling_operator(
    "replace_missing_values",
    "Replace Missing Values",
    PATH,
    icon="paint-bucket",
    help=_(
        "Fills the gaps in each column with its average, its minimum, a value of yours or the like.\n\n"
        "The average of a nominal column is its commonest value; that of an integer column is rounded. In a "
        "validation, put this on the Training side and join its model to the learner's with Group Models."
    ),
    keywords=_("impute, fill, gaps, NaN"),
    parameters=[*SELECTOR, DEFAULT, COLUMNS, REPLENISHMENT_VALUE],
    traits=Trait.FITS | Trait.BATCHED,
    idle_traits=_constant_only,
)
def replace_missing_values(context: Context) -> Values:
    table = context.input(INPUT).unfolded()
    rounds = table.stacked
    functions, rules = dict(context[COLUMNS]), {}
    present(context, table, list(functions))
    for column in chosen(context, table):
        function = functions.get(column.name, context[DEFAULT])
        if function == "none":
            continue
        if function == "average" and column.kind == "integer" and not context.since("5.2.001"):
            column = replace(column, kind="real")  # the oldest files do not round it
        value = (
            _typed(column, context.get(REPLENISHMENT_VALUE))
            if function == "value"
            else _statistic(column, function, rounds)
        )
        if rounds.count > 1 and (value is None or function == "value"):
            raise CannotBatch  # the rounds' columns or warnings may differ
        if value is not None:
            rules[column.name] = Filling(value)
        elif column.missing.any():
            message = _(
                'The column "{name}" has no {function}, so its gaps stay.',
                name=column.name,
                function=function,
            )
            context.warn(message, column=column.name)
    if rounds.count == 1:
        return delivered(context, rules)
    model = _RoundFillings(replace_missing_values.kind, replace_missing_values.name, table, rules)
    return {OUTPUT.id: changed_first(context, model.apply(table), rules), PREPROCESSING.id: model}


_INFINITE = {
    "zero": 0,
    "max_byte": 127,
    "max_int": 2**31 - 1,
    "max_double": np.finfo(float).max,
    "missing": np.nan,
}
_FOR_INFINITE = ("none", *_INFINITE, "value")
INFINITY_DEFAULT = replace(DEFAULT, default="max_double", choices=_FOR_INFINITE, initial="missing")
INFINITY_COLUMNS = replace(COLUMNS, second=Choice("replace_with", "missing", _FOR_INFINITE))
REPLENISH_WHAT = Choice(
    "replenish_what",
    "positive_infinity",
    ("positive_infinity", "negative_infinity"),
    help=_("Which of the two infinities to replace."),
)
INFINITY_VALUE = Real("replenishment_value", 0.0, help=_('What the function "value" fills in.'))


@modelling_operator(
    "replace_infinite_values",
    "Replace Infinite Values",
    PATH,
    icon="infinity",
    help=_("Replaces infinite numbers, such as those that a division by zero gives."),
    keywords=_("infinity, inf"),
    parameters=[*SELECTOR, INFINITY_DEFAULT, INFINITY_COLUMNS, REPLENISH_WHAT, INFINITY_VALUE],
)
def replace_infinite_values(context: Context) -> Values:
    sign = 1 if context[REPLENISH_WHAT] == "positive_infinity" else -1
    numbers = {name: sign * number for name, number in _INFINITE.items()} | {"value": context[INFINITY_VALUE]}
    functions, rules = dict(context[INFINITY_COLUMNS]), {}
    for column in chosen_numeric(context):
        if (function := functions.get(column.name, context[INFINITY_DEFAULT])) != "none":
            rules[column.name] = Filling(_number(column, numbers[function]), sign * np.inf)
    return delivered(context, rules)


MODE = Choice(
    "mode",
    "numeric",
    ("numeric", "nominal", "expression"),
    help=_("How to recognize the values that are really missing."),
)
NUMERIC_VALUE = Real(
    "numeric_value",
    required=True,
    when=("mode", ("numeric",)),
    help=_("The number that stands for a missing value."),
)
NOMINAL_VALUE = Text(
    "nominal_value", "", when=("mode", ("nominal",)), help=_("The text that stands for a missing value.")
)
EXPRESSION_VALUE = Text(
    "expression_value",
    style="expression",
    required=True,
    when=("mode", ("expression",)),
    help=_("The chosen columns go missing in the rows where this is true."),
)


@table_operator(
    "declare_missing_value",
    "Declare Missing Value",
    "Data Transformation/Value Modification",
    icon="circle-off",
    help=_("Turns a stand-in such as -999 or unknown into a missing value."),
    keywords=_("mark as missing"),
    parameters=[*SELECTOR, MODE, NUMERIC_VALUE, NOMINAL_VALUE, EXPRESSION_VALUE],
    traits=Trait.ROW_BY_ROW,
)
def declare_missing_value(context: Context) -> Values:
    table = context.input(INPUT)
    columns = chosen(context, table)
    if context[MODE] == "nominal":
        text = context[NOMINAL_VALUE]
        new = [edited(c, lambda value: None if value == text else value) for c in columns if c.is_nominal]
    elif context[MODE] == "numeric":
        number = context[NUMERIC_VALUE]
        new = [filled(c, c.data == number, blank_like(c, 1)) for c in columns if c.is_numeric]
    else:
        rows = evaluate_condition(context[EXPRESSION_VALUE], table, context)
        new = [filled(c, rows, blank_like(c, 1)) for c in columns]
    return {OUTPUT.id: table.with_columns(new)}
