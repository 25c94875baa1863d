"""Conversions to and from dates."""

import re

from foldlab.catalog import (
    Boolean,
    Choice,
    ColumnName,
    Context,
    Integer,
    PairList,
    Real,
    Text,
    Trait,
    UserError,
    Values,
)
from foldlab.values import Column
from foldlab.values.terms import kind_term
from foldlab_operators import _
from foldlab_operators.common import calendar, date_formats
from foldlab_operators.common.columns import as_text
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.transform.conversion import PATH

_COLUMN = ColumnName("attribute_name", required=True, help=_("The column to convert."))
_KEEP = Boolean("keep_old_attribute", help=_("Add a new column instead of replacing the old one."))
_FORMAT = Text(
    "date_format",
    required=True,
    initial="yyyy-MM-dd",
    help=_(
        "y is the year, M the month, d the day, H the hour, m the minute and s the second: dd.MM.yyyy HH:mm."
    ),
)
_LOCALE = Text(
    "locale", "English (United States)", advanced=True, help=_("Names of months and days must be English.")
)
_UNITS = (*calendar.MILLISECONDS, *calendar.MONTHS)


def _source(context: Context, kind: str) -> Column:
    column = context.input(INPUT)[context[_COLUMN]]
    if not (column.is_numeric if kind == "numeric" else column.kind == kind):
        message = _(
            'The column "{name}" is {found}, but must be {wanted}; choose another, or convert it first.',
            name=column.name,
            found=kind_term(column.kind),
            wanted=kind_term(kind),
        )
        raise UserError(message, "retyped-column", column=column.name)
    return column


def _format(context: Context) -> str:
    named = re.search("MMM|E", context[_FORMAT])
    if named and not context[_LOCALE].startswith("English"):
        raise _LOCALE.unsupported(context[_LOCALE])
    return context[_FORMAT]


def _stored(context: Context, column: Column, suffix: str) -> Values:
    table = context.input(INPUT)
    if context[_KEEP]:
        return {OUTPUT.id: table.having([*table.columns, column.renamed(f"{column.name}_{suffix}")])}
    return {OUTPUT.id: table.with_columns([column])}


def _relative_to(unit: str) -> Choice:
    longer = _UNITS[_UNITS.index(unit) + 1 :]
    default = {"day": "month", "year": "era"}.get(unit, longer[0] if unit in _UNITS[:4] else "year")
    return Choice(
        f"{unit.replace(' ', '_')}_relative_to",
        default,
        (*(longer or ["era"]), "epoch"),
        when=("time_unit", (unit,)),
        help=_("Where the counting starts. The epoch is 1 January 1970."),
    )


TIME_UNIT = Choice(
    "time_unit", "millisecond", _UNITS, initial="year", help=_("The part of the date to take.")
)


@table_operator(
    "date_to_numerical",
    "Date to Numerical",
    PATH,
    icon="calendar",
    help=_(
        "Takes one part of a date as a number, such as its month or its day of the week.\n\n"
        "January is 1. As in RapidMiner, Sunday is day 1 of the week; the weeks of a year follow ISO 8601."
    ),
    keywords=_("year, month, weekday"),
    parameters=[_COLUMN, TIME_UNIT, *map(_relative_to, _UNITS), _KEEP],
    traits=Trait.ROW_BY_ROW,
)
def date_to_numerical(context: Context) -> Values:
    column, unit = _source(context, "date_time"), context[TIME_UNIT]
    within = context[_relative_to(unit)]
    if within == "epoch":
        numbers = calendar.since_epoch(column.data, unit) + (unit in ("month", "quarter", "half year"))
    else:
        numbers = calendar.position(column.data + (calendar.DAY if within == "week" else 0), unit, within)
    return _stored(context, Column.of_numbers(column.name, numbers, "integer"), unit)


TIME_OFFSET = Real("time_offset", 0.0, help=_("Milliseconds to add."))


@table_operator(
    "numerical_to_date",
    "Numerical to Date",
    PATH,
    icon="calendar",
    help=_("Reads numbers as milliseconds since 1 January 1970."),
    keywords=_("timestamp, epoch"),
    parameters=[_COLUMN, _KEEP, TIME_OFFSET],
    traits=Trait.ROW_BY_ROW,
)
def numerical_to_date(context: Context) -> Values:
    column = _source(context, "numeric")
    times = calendar.valid(column.data + context[TIME_OFFSET])
    return _stored(context, Column.of_numbers(column.name, times, "date_time"), "AS_DATE")


@table_operator(
    "nominal_to_date",
    "Nominal to Date",
    PATH,
    icon="calendar",
    help=_("Reads nominal values as dates. A column that holds dates already stays as it is."),
    keywords=_("parse date"),
    parameters=[_COLUMN, _FORMAT, _LOCALE, _KEEP, date_formats.TIME_ZONE],
    inert=["date_type"],
    traits=Trait.ROW_BY_ROW,
)
def nominal_to_date(context: Context) -> Values:
    old = context.input(INPUT)[context[_COLUMN]]
    new = old if old.kind == "date_time" else date_formats.parsed(as_text(old), _format(context))
    return _stored_as_old(context, old, new)


def _stored_as_old(context: Context, old: Column, new: Column) -> Values:
    """Here it is the old column that gets another name."""
    table = context.input(INPUT).with_columns([new])
    kept = [old.renamed(f"{old.name}_old")] if context[_KEEP] else []
    return {OUTPUT.id: table.having([*table.columns, *kept])}


@table_operator(
    "date_to_nominal",
    "Date to Nominal",
    PATH,
    icon="calendar",
    help=_("Writes dates as text in a format of yours."),
    keywords=_("format date as text"),
    parameters=[_COLUMN, _FORMAT, _LOCALE, _KEEP, date_formats.TIME_ZONE],
    traits=Trait.ROW_BY_ROW,
)
def date_to_nominal(context: Context) -> Values:
    old = _source(context, "date_time")
    return _stored_as_old(context, old, date_formats.formatted(old, _format(context)))


ADJUSTMENTS = PairList(
    "adjustments",
    first=Integer("adjustment", 1),
    second=Choice("date_unit", "Day", ("Year", "Month", "Day", "Hour", "Minute", "Second", "Millisecond")),
    help=_("How many of each unit to add. A negative number goes back."),
)


@table_operator(
    "adjust_date",
    "Adjust Date",
    "Data Transformation/Value Modification/Date Value Modification",
    icon="calendar",
    help=_("Moves dates forwards or backwards by years, months, days or shorter units."),
    keywords=_("add days"),
    parameters=[_COLUMN, ADJUSTMENTS, _KEEP],
    traits=Trait.ROW_BY_ROW,
)
def adjust_date(context: Context) -> Values:
    column = _source(context, "date_time")
    for amount, unit in context[ADJUSTMENTS]:
        column = column.with_data(calendar.added(column.data, amount, unit.lower()))
    return _stored(context, column, "adjusted")
