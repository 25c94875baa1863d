"""Operators that add columns."""

from collections.abc import Iterator
from typing import get_args

import numpy as np

from foldlab.catalog import Boolean, Choice, Context, Integer, Real, Text, Trait, Values
from foldlab.values import Column, ColumnKind, class_label
from foldlab.values.column import NOMINAL_KINDS
from foldlab_operators import _
from foldlab_operators.common.columns import KINDS, blank_like, keeping, numbered_rows, with_special
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.expressions import definitions, generated

PATH = "Data Transformation/Attribute Set Reduction and Transformation/Generation"
FUNCTIONS = definitions("function_descriptions")
KEEP_ALL = Boolean("keep_all", True, help=_("Keep the input's regular columns too."))


@table_operator(
    "generate_attributes",
    "Generate Attributes",
    PATH,
    icon="square-function",
    help=_(
        "Computes new columns from the others, or replaces those of the same name.\n\n"
        'Examples: weight / height^2, if(age >= 18, "adult", "child"), ln([net income] + 1). Text goes in '
        "double quotes, and a name with spaces or signs in square brackets."
    ),
    keywords=_("formula, expression, calculate, new column, generate columns"),
    parameters=[FUNCTIONS, KEEP_ALL],
    inert=["use_standard_constants"],
    traits=Trait.ROW_BY_ROW,
)
def generate_attributes(context: Context) -> Values:
    table = generated(context, context.input(INPUT), context[FUNCTIONS])
    if context[KEEP_ALL]:
        return {OUTPUT.id: table}
    return {OUTPUT.id: keeping(table, dict(context[FUNCTIONS]))}


generate_columns = generate_attributes.spelled(
    "blending:generate_columns",
    ports={INPUT.id: "table input", OUTPUT.id: "table output"},
    keys={"keep_all": "keep_all_columns"},
    inert=["default_time_zone"],
)
CREATE_NOMINAL_IDS = Boolean("create_nominal_ids", help=_("Write id_1 instead of 1."))
OFFSET = Integer("offset", 0, advanced=True, help=_("Added to each number."))


@table_operator(
    "generate_id",
    "Generate ID",
    PATH,
    icon="list-ordered",
    help=_("Numbers the rows from 1 in a column with the role id, in place of any earlier one."),
    keywords=_("row number, index"),
    parameters=[CREATE_NOMINAL_IDS, OFFSET],
)
def generate_id(context: Context) -> Values:
    return {OUTPUT.id: numbered_rows(context.input(INPUT), context[OFFSET], context[CREATE_NOMINAL_IDS])}


newer_generate_id = generate_id.spelled("blending:generate_id")


NAME = Text("name", required=True, help=_("The new column's name."))
VALUE_TYPE = Choice(
    "value_type", "real", get_args(ColumnKind), synonyms=KINDS, help=_("The new column's type.")
)


@table_operator(
    "generate_empty_attribute",
    "Generate Empty Attribute",
    PATH,
    icon="square-dashed",
    help=_("Adds a column in which every value is missing."),
    keywords=_("blank column"),
    parameters=[NAME, VALUE_TYPE],
    traits=Trait.ROW_BY_ROW,
)
def generate_empty_attribute(context: Context) -> Values:
    table = context.input(INPUT)
    kind = KINDS[context[VALUE_TYPE]]
    empty = Column(context[NAME], kind, np.empty(0, np.int32 if kind in NOMINAL_KINDS else float))
    return {OUTPUT.id: table.having([*table.columns, blank_like(empty, len(table))])}


TOTAL_WEIGHT = Real(
    "total_weight",
    1.0,
    0,
    initial=1000.0,
    help=_(
        "The sum of all the weights. Keep it near the number of rows: Naive Bayes reads weights as counts."
    ),
)


@table_operator(
    "generate_weight_stratification",
    "Generate Weight (Stratification)",
    PATH,
    icon="weight",
    help=_(
        "Gives the rows weights that add up to the same amount in each class.\n\n"
        'Performance counts the weights too, unless "use example weights" is off.'
    ),
    keywords=_("imbalanced, class weights"),
    parameters=[TOTAL_WEIGHT],
    traits=Trait.NEEDS_CLASSES,
)
def generate_weight_stratification(context: Context) -> Values:
    table = context.input(INPUT)
    label = class_label(table)
    counts = np.bincount(label.data + 1, minlength=1)
    weights = context[TOTAL_WEIGHT] / (max(np.count_nonzero(counts[1:]), 1) * counts[label.data + 1])
    column = Column.of_numbers("weight", np.where(label.missing, 0, weights))
    return {OUTPUT.id: with_special(table, column, "weight")}


def _tfidf(columns: list[Column], rows: int, frequencies: bool) -> Iterator[Column]:
    totals = sum((np.nan_to_num(column.data) for column in columns), np.zeros(rows)) if frequencies else 1
    for column in columns:
        holders = np.count_nonzero(column.data > 0)
        rarity = np.log(rows / holders) if holders else 0
        yield Column.of_numbers(column.name, column.data / np.where(totals == 0, 1, totals) * rarity)


CALCULATE_TERM_FREQUENCIES = Boolean(
    "calculate_term_frequencies", True, help=_("First divide each count by its row's sum.")
)


@table_operator(
    "generate_tfidf",
    "Generate TFIDF",
    PATH,
    icon="square-function",
    help=_("Multiplies each count by ln(rows / rows in which its column is above 0)."),
    keywords=_("term frequency, inverse document frequency"),
    parameters=[CALCULATE_TERM_FREQUENCIES],
    traits=Trait.FITS,
    depends_on={"units": "It adds up each row's counts."},
)
def generate_tfidf(context: Context) -> Values:
    table = context.input(INPUT)
    columns = [column for column in table.regular if column.is_numeric]
    return {OUTPUT.id: table.with_columns(_tfidf(columns, len(table), context[CALCULATE_TERM_FREQUENCIES]))}
