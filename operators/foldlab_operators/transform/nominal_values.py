"""Operators that change nominal values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, zip_longest

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    Context,
    PairList,
    Text,
    Trait,
    UserError,
    Values,
    name_list,
    parse_number,
)
from foldlab.values import Column, storable, text_order
from foldlab.values.blocks import Cell
from foldlab.values.export import number_text
from foldlab_operators import _
from foldlab_operators.common.columns import (
    as_text,
    check_size,
    edited,
    filled,
    listing,
    numbers_column,
    occurring,
    per_value,
    recoded,
    relisted,
    truths,
)
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.ports import INPUT, OUTPUT, modelling_operator, table_operator
from foldlab_operators.common.selector import SELECTOR, chosen, chosen_nominal
from foldlab_operators.transform.column_model import delivered, replacing
from foldlab_operators.transform.rename import REPLACEMENT

PATH = "Data Transformation/Value Modification/Nominal Value Modification"


def _edited(context: Context, edit: Callable[[str], str | None]) -> Values:
    columns = chosen_nominal(context)
    return replacing(context, {column.name: [relisted(edited(column, edit))] for column in columns})


def _map_texts(column: Column, pairs: dict[str, str], default: str | None, patterns: bool) -> Column:
    rules = [(Pattern(old), new) for old, new in pairs.items() if patterns and old != "?"]
    replacers = [(pattern, pattern.replacer(new, whole=True)) for pattern, new in rules]

    def edit(text: str) -> str | None:
        matching = (replacer(text) for pattern, replacer in replacers if pattern.matches(text))
        new = pairs[text] if text in pairs else next(matching, default)
        return text if new is None else None if new == "?" else new

    mapped = edited(column, edit)
    if pairs.get("?", "?") == "?":
        return mapped
    return filled(mapped, column.missing, Column.of_texts(column.name, [pairs["?"]], column.kind))


def _map_numbers(column: Column, pairs: dict[str, str], default: str | None) -> Column:
    def number(text: str) -> float:
        found = parse_number(text)
        return np.nan if found is None else found

    data = column.data.copy() if default is None else np.where(column.missing, np.nan, number(default))
    for old, new in pairs.items():
        data[column.missing if old == "?" else column.data == number(old)] = number(new)
    return (
        numbers_column(column.name, data)
        if column.kind == "integer"
        else Column.of_numbers(column.name, data)
    )


def _all_numbers(texts: Sequence[str | None]) -> bool:
    return all(text in (None, "?") or parse_number(str(text)) is not None for text in texts)


VALUE_MAPPINGS = PairList(
    "value_mappings",
    first=Text("old_values"),
    second=Text("new_value"),
    help=_("Each old value with its new one."),
)
REPLACE_WHAT = Text("replace_what", help=_("One more old value."))
REPLACE_BY = Text("replace_by", "", help=_("Its new value."))
CONSIDER_REGULAR_EXPRESSIONS = Boolean(
    "consider_regular_expressions", advanced=True, help=_("Read the old values as regular expressions.")
)
ADD_DEFAULT_MAPPING = Boolean("add_default_mapping", help=_("Give all other values one new value."))
DEFAULT_VALUE = Text(
    "default_value",
    required=True,
    when=("add_default_mapping", (True,)),
    help=_("The new value of all that are not listed."),
)


@table_operator(
    "map",
    "Map",
    "Data Transformation/Value Modification",
    icon="replace",
    help=_(
        "Replaces whole values by others, such as 1 by yes. On either side, ? is a missing value.\n\n"
        "Numeric columns change only if all old values are numbers. They become nominal if a new value is "
        "text and no nominal column is chosen."
    ),
    keywords=_("recode, replace values"),
    parameters=[
        *SELECTOR,
        VALUE_MAPPINGS,
        REPLACE_WHAT,
        REPLACE_BY,
        CONSIDER_REGULAR_EXPRESSIONS,
        ADD_DEFAULT_MAPPING,
        DEFAULT_VALUE,
    ],
    traits=Trait.ROW_BY_ROW,
)
def map_values(context: Context) -> Values:
    pairs = dict(context[VALUE_MAPPINGS])
    if (old := context.get(REPLACE_WHAT)) and context[REPLACE_BY]:
        pairs.setdefault(old, context[REPLACE_BY])
    default = context[DEFAULT_VALUE] if context[ADD_DEFAULT_MAPPING] else None
    columns = chosen(context, context.input(INPUT))
    new = [
        _map_texts(c, pairs, default, context[CONSIDER_REGULAR_EXPRESSIONS]) for c in columns if c.is_nominal
    ]
    numeric = [column for column in columns if column.is_numeric and _all_numbers(list(pairs))]
    if _all_numbers([*pairs.values(), default]):
        new += [_map_numbers(column, pairs, default) for column in numeric]
    elif not new:
        spelled = {
            old if (n := parse_number(old)) is None else number_text(n + 0.0): to for old, to in pairs.items()
        }
        new = [_map_texts(as_text(column), spelled, default, False) for column in numeric]
    return replacing(context, {c.name: [relisted(c) if c.is_nominal else c] for c in new})


REPLACED_PATTERN = Text(
    "replace_what", style="pattern", required=True, help=_("A regular expression for the text to replace.")
)


@table_operator(
    "replace",
    "Replace",
    PATH,
    icon="replace",
    help=_(
        "Replaces whatever matches a regular expression inside nominal values. "
        "A value of which nothing is left becomes missing."
    ),
    keywords=_("substitute text, regex"),
    parameters=[*SELECTOR, REPLACED_PATTERN, REPLACEMENT],
    traits=Trait.ROW_BY_ROW,
)
def replace_text(context: Context) -> Values:
    replacer = Pattern(context[REPLACED_PATTERN]).replacer(context[REPLACEMENT])
    return _edited(context, lambda text: replacer(text) or None)


@table_operator(
    "trim",
    "Trim",
    PATH,
    icon="scissors",
    help=_("Removes the blanks around nominal values. A value of blanks only becomes missing."),
    keywords=_("strip spaces"),
    parameters=SELECTOR,
    traits=Trait.ROW_BY_ROW,
)
def trim(context: Context) -> Values:
    return _edited(context, lambda text: text.strip() or None)


def _pieces(column: Column, pattern: Pattern, ordered: bool, always: bool) -> list[Column]:
    pieces = [pattern.split(text) for text in column.values]
    if not always and all(len(texts) < 2 for texts in pieces):
        return [column]
    if ordered:
        check_size(len(column), max(map(len, pieces), default=0))
        return [
            recoded(column, (text or None for text in texts)).renamed(f"{column.name}_{number}")
            for number, texts in enumerate(zip_longest(*pieces), 1)
        ]
    held = [set(texts) for texts in pieces]
    distinct = sorted(set().union(*held) - {""}, key=text_order)
    check_size(len(column), len(distinct))
    return [
        truths(
            f"{column.name}_{piece}",
            per_value(column, (piece in texts for texts in held), False),
            column.missing,
        )
        for piece in distinct
    ] or [column]


SPLIT_PATTERN = Text(
    "split_pattern", ",", style="pattern", required=True, help=_("What stands between the pieces.")
)
SPLIT_MODE = Choice(
    "split_mode",
    "ordered_split",
    ("ordered_split", "unordered_split"),
    help=_("Ordered gives a column for each position; unordered, a true-or-false column for each piece."),
)


@table_operator(
    "split",
    "Split",
    PATH,
    icon="scissors",
    help=_("Cuts nominal values into pieces, which become columns in place of the old one."),
    keywords=_("text to columns, separate"),
    parameters=[*SELECTOR, SPLIT_PATTERN, SPLIT_MODE],
    traits=Trait.ROW_BY_ROW,
)
def split(context: Context) -> Values:
    pattern, ordered = Pattern(context[SPLIT_PATTERN]), context[SPLIT_MODE] == "ordered_split"
    columns = chosen_nominal(context)
    pieces = {column.name: _pieces(column, pattern, ordered, context.replayed) for column in columns}
    if context.replayed:  # only the training rows told whether a column has anything to split
        pieces = {c.name: list(dict.fromkeys([c, *pieces[c.name]])) for c in columns}
    return replacing(context, pieces)


NEGATIVE_VALUE = Text("negative_value", required=True, help=_("The value that is listed first."))
POSITIVE_VALUE = Text(
    "positive_value", required=True, help=_("The value that precision and recall are about.")
)


@table_operator(
    "remap_binominals",
    "Remap Binominals",
    PATH,
    icon="toggle-right",
    help=_(
        "Says which of a column's two values is the positive one. No row changes.\n\n"
        "To reach the label, include special attributes."
    ),
    keywords=_("positive class"),
    parameters=[*SELECTOR, NEGATIVE_VALUE, POSITIVE_VALUE],
    traits=Trait.ROW_BY_ROW,
)
def remap_binominals(context: Context) -> Values:
    table = context.input(INPUT)
    values = (context[NEGATIVE_VALUE], context[POSITIVE_VALUE])
    if values[0] == values[1]:
        raise UserError(_("The negative and the positive value are the same; change one."), "bad-parameter")
    fitting = [
        c for c in chosen_nominal(context) if set(values).issuperset(occurring(c)) and {*values} & {*c.values}
    ]
    if not fitting:
        message = _(
            'No chosen column has just the values "{negative}" and "{positive}", so nothing has changed.',
            negative=values[0],
            positive=values[1],
        )
        context.warn(message)
    return {OUTPUT.id: table.with_columns(replace(listing(c, values), kind="binominal") for c in fitting)}


@storable("listing")
@dataclass(frozen=True)
class Listing:
    values: Sequence[str]

    def __call__(self, column: Column) -> list[Column]:
        return [listing(column, self.values)]

    def summary(self) -> Cell:
        return name_list(self.values)


SORT_ALPHABETICALLY = Boolean("sort_alphabetically", True, help=_("Also sort each column's list of values."))


@modelling_operator(
    "remove_unused_values",
    "Remove Unused Values",
    "Data Transformation/Data Cleansing",
    icon="eraser",
    help=_(
        "Makes nominal columns forget the values that no row has, as after Filter Examples.\n\n"
        "To reach the label, include special attributes."
    ),
    keywords=_("drop levels"),
    parameters=[*SELECTOR, SORT_ALPHABETICALLY],
)
def remove_unused_values(context: Context) -> Values:
    rules = {}
    for column in chosen_nominal(context):
        values = list(compress(column.values, column.counts()))
        rules[column.name] = Listing(
            sorted(values, key=text_order) if context[SORT_ALPHABETICALLY] else values
        )
    return delivered(context, rules)
