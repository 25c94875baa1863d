"""Operators that keep some rows."""

from __future__ import annotations

import numpy as np

from foldlab.catalog import (
    TABLE,
    Boolean,
    Choice,
    Context,
    Fixed,
    Integer,
    PairList,
    Port,
    Text,
    Trait,
    UserError,
    Values,
)
from foldlab.values import ExampleSet
from foldlab_operators import _
from foldlab_operators.common.columns import incomplete, same_type
from foldlab_operators.common.groups import combined, identities
from foldlab_operators.common.ports import INPUT, ORIGINAL, OUTPUT, table_operator
from foldlab_operators.common.selector import SELECTOR, chosen
from foldlab_operators.expressions import evaluate_condition
from foldlab_operators.transform.conditions import listed_condition, written_condition

PATH = "Data Transformation/Filtering"
_INVERT = Boolean("invert_filter", help=_("Keep exactly the other rows."))


def _parted(table: ExampleSet, kept: np.ndarray, others: str) -> Values:
    return {OUTPUT.id: table.take(np.flatnonzero(kept)), others: table.take(np.flatnonzero(~kept))}


def _correct(table: ExampleSet) -> np.ndarray:
    truth, predicted = same_type([table.label, table.prediction])
    return (truth.data == predicted.data) & ~truth.missing


def _passing(context: Context, table: ExampleSet) -> np.ndarray:
    match context[CONDITION_CLASS]:
        case "attribute_value_filter":
            return written_condition(context, table, context[PARAMETER_STRING])
        case "expression":
            return evaluate_condition(context[PARAMETER_EXPRESSION], table, context)
        case "custom_filters" if context[FILTERS_LIST]:
            found = [listed_condition(context, table, text) for _key, text in context[FILTERS_LIST]]
            return np.all(found, axis=0) if context[FILTERS_LOGIC_AND] else np.any(found, axis=0)
        case "missing_attributes" | "no_missing_attributes" as which:
            return incomplete(table.regular, len(table)) != which.startswith("no_")
        case "missing_labels" | "no_missing_labels" as which:
            return table.label.missing != which.startswith("no_")
        case "correct_predictions":
            return _correct(table)
        case "wrong_predictions":
            return ~_correct(table) & ~table.label.missing
    return np.ones(len(table), bool)


_CUSTOM = ("condition_class", ("custom_filters",))
CONDITION_CLASS = Choice(
    "condition_class",
    "all",
    (
        "all",
        "correct_predictions",
        "wrong_predictions",
        "no_missing_attributes",
        "missing_attributes",
        "no_missing_labels",
        "missing_labels",
        "attribute_value_filter",
        "expression",
        "custom_filters",
    ),
    since={"6.0": "custom_filters"},
    initial="attribute_value_filter",
    help=_("The kind of condition."),
)
PARAMETER_STRING = Text(
    "parameter_string",
    required=True,
    when=("condition_class", ("attribute_value_filter",)),
    help=_("Such as age >= 18 && colour = red. || means or, and ? is a missing value."),
)
PARAMETER_EXPRESSION = Text(
    "parameter_expression",
    style="expression",
    required=True,
    when=("condition_class", ("expression",)),
    help=_('Such as weight / height^2 > 25 && sex == "f".'),
)
FILTERS_LIST = PairList(
    "filters_list",
    first=Fixed("key", "filters_entry_key"),
    second=Text("filter"),
    when=_CUSTOM,
    help=_("Such as age >= 18 or colour = red, or RapidMiner's age.ge.18 or name.contains.ann."),
)
FILTERS_LOGIC_AND = Boolean(
    "filters_logic_and", True, when=_CUSTOM, help=_("A row must pass all filters, not just one.")
)


@table_operator(
    "filter_examples",
    "Filter Examples",
    PATH,
    icon="funnel",
    help=_("Keeps the rows that meet a condition. The others go to the unmatched port."),
    keywords=_("rows, where, condition, select"),
    outputs=[OUTPUT, ORIGINAL, Port("unmatched example set", TABLE)],
    parameters=[
        CONDITION_CLASS,
        PARAMETER_STRING,
        PARAMETER_EXPRESSION,
        FILTERS_LIST,
        FILTERS_LOGIC_AND,
        _INVERT,
    ],
    inert=["filters_check_metadata"],
    traits=Trait.SELECTS_ROWS | Trait.PARTITIONS,
)
def filter_examples(context: Context) -> Values:
    table = context.input(INPUT)
    return _parted(table, _passing(context, table) != context[_INVERT], "unmatched example set")


FIRST_EXAMPLE = Integer(
    "first_example", minimum=1, initial=1, required=True, help=_("The first row to keep.")
)
LAST_EXAMPLE = Integer("last_example", minimum=1, initial=100, required=True, help=_("The last row to keep."))


@table_operator(
    "filter_example_range",
    "Filter Example Range",
    PATH,
    icon="rows-3",
    help=_("Keeps the rows from one position to another, both included. The first row is 1."),
    keywords=_("head, top, slice"),
    parameters=[FIRST_EXAMPLE, LAST_EXAMPLE, _INVERT],
    traits=Trait.SELECTS_ROWS,
)
def filter_example_range(context: Context) -> Values:
    table = context.input(INPUT)
    first, last = context[FIRST_EXAMPLE], context[LAST_EXAMPLE]
    if first > last:
        message = _("The first example comes after the last; swap them.")
        raise FIRST_EXAMPLE.refused(message)
    positions = np.arange(1, len(table) + 1)
    inside = (first <= positions) & (positions <= last)
    return {OUTPUT.id: table.take(np.flatnonzero(inside != context[_INVERT]))}


TREAT_MISSING_VALUES_AS_DUPLICATES = Boolean(
    "treat_missing_values_as_duplicates", help=_("Count two missing values as equal.")
)


@table_operator(
    "remove_duplicates",
    "Remove Duplicates",
    PATH,
    icon="copy-x",
    help=_("Keeps only the first of the rows that are equal in the chosen columns."),
    keywords=_("unique, distinct"),
    outputs=[OUTPUT, ORIGINAL, Port("duplicates", TABLE)],
    parameters=[*SELECTOR, TREAT_MISSING_VALUES_AS_DUPLICATES],
    traits=Trait.SELECTS_ROWS | Trait.PARTITIONS,
)
def remove_duplicates(context: Context) -> Values:
    table = context.input(INPUT)
    columns = chosen(context, table)
    if not columns:
        raise UserError(_("No column is chosen; choose those that tell rows apart."), "bad-parameter")
    kept = incomplete([] if context[TREAT_MISSING_VALUES_AS_DUPLICATES] else columns, len(table))
    kept[combined(map(identities, columns), len(table)).firsts()] = True
    return _parted(table, kept, "duplicates")
