"""Aggregate: one row of statistics for each group of rows."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    ColumnName,
    ColumnSet,
    Context,
    PairList,
    UserError,
    Values,
    parse_number,
)
from foldlab.stats.radix_sort import unique_keys
from foldlab.values import Column, ExampleSet, count_scale
from foldlab.values.terms import kind_term
from foldlab_operators import _
from foldlab_operators.common.groups import Groups, combined, identities, modes, ranks
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.common.selector import SELECTOR, chosen
from foldlab_operators.common.versions import AFTER_5

MAX_COMBINATIONS = 10_000_000


@dataclass
class GroupedCells:
    """One column's known values, each with its group and its row's weight."""

    column: Column
    data: np.ndarray
    groups: Groups
    weights: np.ndarray | None
    unknown: np.ndarray
    """The weight of each group's missing values."""

    def total(self, terms: np.ndarray) -> np.ndarray:
        weighted = terms if self.weights is None else terms * self.weights
        return np.bincount(self.groups.ids, weighted, self.groups.size).astype(float)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.groups.ids, self.weights, self.groups.size).astype(float)

    def extreme(self, pick: np.ufunc) -> np.ndarray:
        found = np.full(self.groups.size, np.nan)
        pick.at(found, self.groups.ids, self.data)
        return found


def _average(cells: GroupedCells) -> np.ndarray:
    return cells.total(cells.data) / cells.counts


def _variance(cells: GroupedCells) -> np.ndarray:
    shifted = cells.data - cells.extreme(np.fmin)[cells.groups.ids]  # a constant gives exactly 0
    squares = cells.total((shifted - (cells.total(shifted) / cells.counts)[cells.groups.ids]) ** 2)
    counted = None if cells.weights is None else cells.weights > 0
    scale = count_scale(cells.counts, np.bincount(cells.groups.ids, counted, cells.groups.size))
    size = cells.counts * scale
    return np.where(size > 1 + 1e-9, squares * scale / (size - 1), np.nan)


def _median(cells: GroupedCells) -> np.ndarray:
    if not len(cells.data):
        return np.full(cells.groups.size, np.nan)
    order = np.lexsort((cells.data, cells.groups.ids))
    reached = np.arange(1.0, len(order) + 1) if cells.weights is None else cells.weights[order].cumsum()
    half = cells.counts.cumsum() - cells.counts / 2
    slack = 0 if cells.weights is None else 1e-12 * reached[-1]
    low, high = (
        cells.data[order.take(reached.searchsorted(at, "right"), mode="clip")]
        for at in (np.nextafter(half - slack, 0), half + slack)
    )
    return np.where(cells.counts > 0, low / 2 + high / 2, np.nan)


def _percentile(cells: GroupedCells, percent: float) -> np.ndarray:
    """The value at rank percent / 100 · (n + 1), between its neighbours. Weights do not count."""
    ordered = np.append(cells.data[np.lexsort((cells.data, cells.groups.ids))], np.nan)
    sizes = np.bincount(cells.groups.ids, minlength=cells.groups.size)
    rank = np.clip(percent / 100 * (sizes + 1), 1, sizes)
    low, high = (
        ordered[np.where(sizes, sizes.cumsum() - sizes + end(rank) - 1, -1).astype(int)]
        for end in (np.floor, np.ceil)
    )
    return np.where(low == high, low, low + rank % 1 * (high - low))


def _product(cells: GroupedCells) -> np.ndarray:
    found = np.ones(cells.groups.size)
    np.multiply.at(found, cells.groups.ids, cells.data ** (1 if cells.weights is None else cells.weights))
    return found


def _share(amounts: np.ndarray) -> np.ndarray:
    return amounts / amounts.sum()


def _frequent(cells: GroupedCells, least: bool = False) -> np.ndarray:
    """Of equally frequent values, the first in the column's list or the lowest number wins."""
    codes = cells.data if cells.column.is_nominal else np.unique(cells.data, return_inverse=True)[1]
    order = codes.argsort(kind="stable")
    rows = modes(codes[order], Groups(cells.groups.ids[order], cells.groups.size), least)
    return np.append(cells.data[order], [cells.column.blank])[rows]


def _least(cells: GroupedCells) -> np.ndarray:
    """A listed value that a group lacks is its rarest."""
    found = _frequent(cells, least=True)
    if not cells.column.is_nominal:
        return found
    listed = len(cells.column.values)
    groups, codes = np.divmod(unique_keys(cells.groups.ids * listed + cells.data), max(listed, 1))
    unbroken = codes == np.arange(len(codes)) - groups.searchsorted(groups)
    absent = np.bincount(groups[unbroken], minlength=cells.groups.size)
    return np.where(absent < listed, absent, found)


def _concatenation(cells: GroupedCells) -> Column:
    pieces: list[list[str]] = [[] for _group in range(cells.groups.size)]
    known = cells.column.with_data(cells.data)
    for group, value in zip(cells.groups.ids.tolist(), known.tolist(), strict=True):
        pieces[group].append(str(value))
    return Column.of_texts("", ["|".join(texts) if texts else None for texts in pieces])


@dataclass(frozen=True)
class Aggregation:
    compute: Callable[[GroupedCells], np.ndarray | Column]
    takes: tuple[str, ...] | None = ("real", "integer")
    """The kinds of column; None for any."""
    gives: str = "real"
    """`real`, `count`, or `same` as the column."""
    prefix: str | None = None


_ORDERED = ("real", "integer", "date_time")
FUNCTIONS = {
    "average": Aggregation(_average, _ORDERED),
    "concatenation": Aggregation(_concatenation, None, prefix="concat"),
    "count": Aggregation(lambda c: c.counts, None, "count"),
    "count (fractional)": Aggregation(lambda c: _share(c.counts), None, prefix="fractional_count"),
    "count (ignoring missings)": Aggregation(lambda c: c.counts, None, "count", "countWithOutMissings"),
    "count (including missings)": Aggregation(
        lambda c: c.counts + c.unknown, None, "count", "countWithMissings"
    ),
    "count (percentage)": Aggregation(lambda c: 100 * _share(c.counts), None, prefix="percentage_count"),
    "least": Aggregation(_least, None, "same"),
    "least (only occurring)": Aggregation(lambda c: _frequent(c, least=True), None, "same", "leastO"),
    "log product": Aggregation(lambda c: c.total(np.log(c.data)), prefix="logProduct"),
    "maximum": Aggregation(lambda c: c.extreme(np.fmax), _ORDERED, "same"),
    "median": Aggregation(_median, _ORDERED),
    "minimum": Aggregation(lambda c: c.extreme(np.fmin), _ORDERED, "same"),
    "mode": Aggregation(_frequent, None, "same"),
    "percentile (75)": Aggregation(partial(_percentile, percent=75), _ORDERED),
    "product": Aggregation(_product),
    "standard_deviation": Aggregation(lambda c: np.sqrt(_variance(c))),
    "sum": Aggregation(lambda c: c.total(c.data)),
    "sum (fractional)": Aggregation(lambda c: _share(c.total(c.data)), prefix="fractional_sum"),
    "variance": Aggregation(_variance),
}


FUNCTION = Choice("aggregation_functions", "average", tuple(FUNCTIONS), open=True)


def _aggregation(name: str) -> Aggregation:
    match = re.fullmatch(r"percentile *\((.*)\)", name)
    if match and 0 < (percent := parse_number(match[1]) or 0) <= 100:
        return Aggregation(partial(_percentile, percent=percent), _ORDERED)
    return FUNCTIONS[replace(FUNCTION, open=False).parse(name)]


def fits(name: str, column: Column) -> bool:
    takes = _aggregation(name).takes
    return takes is None or column.kind in takes


def grouped_cells(
    column: Column, groups: Groups, weights: np.ndarray | None = None, distinct: bool = False
) -> GroupedCells:
    missing = column.missing
    unknown = np.bincount(groups.ids[missing], None if weights is None else weights[missing], groups.size)
    rows = np.flatnonzero(~missing)
    if distinct:
        firsts = np.sort(combined([groups, identities(column)], len(column)).firsts())
        rows, unknown, weights = firsts[~missing[firsts]], np.minimum(unknown, 1), None
    known = Groups(groups.ids[rows], groups.size)
    return GroupedCells(column, column.data[rows], known, None if weights is None else weights[rows], unknown)


def summary(name: str, cells: GroupedCells, ignore_missings: bool = True) -> Column:
    function, source = _aggregation(name), cells.column
    if not fits(name, source):
        message = _(
            'The function {function} needs numbers, but "{name}" is {kind}; choose count or mode instead.',
            function=name,
            name=source.name,
            kind=kind_term(source.kind),
        )
        raise UserError(message, column=source.name)
    with np.errstate(all="ignore"):
        found = function.compute(cells)
    if isinstance(found, Column):
        column = found
    elif function.gives == "count":
        column = Column.of_numbers("", found, "integer" if cells.weights is None else "real")
    elif function.gives == "same" or (source.kind == "date_time" and function.takes):
        column = source.with_data(found)
    else:
        column = Column.of_numbers("", found)
    if not ignore_missings and not name.startswith("count"):
        column = column.with_data(np.where(cells.unknown > 0, column.blank, column.data))
    return column.renamed(f"{function.prefix or name}({source.name})")


def _key_ranks(key: Column) -> Groups:
    """As in RapidMiner, a missing number sorts last, and a missing text as "?"."""
    if key.is_nominal:
        return ranks(Column.of_codes(key.name, key.data + 1, ("?", *key.values)))
    ids, size = ranks(key)
    return Groups(np.where(ids == 0, size, ids), size + 1)


def grouped(
    table: ExampleSet, names: Sequence[str], every_combination: bool = False
) -> tuple[Groups, list[Column]]:
    """The rows' groups, sorted, and each group's values in the named columns, which keep the table's order."""
    keys = sorted((table[name] for name in set(names)), key=table.columns.index)
    if not keys:
        return Groups(np.zeros(len(table), np.intp), 1), []
    if not every_combination:
        groups = combined(map(_key_ranks, keys), len(table))
        return groups, list(table.having(keys).take(groups.firsts()).columns)
    levels = [_levels(key) for key in keys]
    shape = [len(values) for values, _ids in levels]
    if (size := math.prod(shape)) > MAX_COMBINATIONS:
        message = _(
            'The groups have more than {limit:,} combinations; switch off "count all combinations".',
            limit=MAX_COMBINATIONS,
        )
        raise UserError(message, "too-large")
    ids, rest, columns = np.zeros(len(table), np.intp), size, []
    for key, (values, positions) in zip(keys, levels, strict=True):
        ids = ids * len(values) + positions
        rest //= len(values) or 1
        columns.append(key.with_data(np.resize(values.repeat(rest), size)))
    return Groups(ids, size), columns


def _levels(key: Column) -> tuple[np.ndarray, np.ndarray]:
    """A key's possible values in sorted order, and each row's position among them."""
    possible = key.with_data(np.append(key.data, np.arange(len(key.values))))
    groups = combined([_key_ranks(possible)], len(possible))
    return possible.data[groups.firsts()], groups.ids[: len(key)]


_DEFAULTS = ("use_default_aggregation", (True,))
AGGREGATION_ATTRIBUTES = PairList(
    "aggregation_attributes",
    first=ColumnName("aggregation_attribute"),
    second=FUNCTION,
    help=_("The columns to summarise, each with its function. Type any number into percentile (75)."),
)
GROUP_BY_ATTRIBUTES = ColumnSet(
    "group_by_attributes", help=_("Rows with the same values in these columns form a group.")
)
USE_DEFAULT_AGGREGATION = Boolean(
    "use_default_aggregation", help=_("Also apply one function to many columns at once.")
)
DEFAULT_AGGREGATION_FUNCTION = replace(
    FUNCTION,
    id="default_aggregation_function",
    when=_DEFAULTS,
    help=_("The function for the chosen columns that are not listed above."),
)
COUNT_ALL_COMBINATIONS = Boolean(
    "count_all_combinations", advanced=True, help=_("Also list groups that have no rows.")
)
ONLY_DISTINCT = Boolean("only_distinct", advanced=True, help=_("Count each value once in its group."))
IGNORE_MISSINGS = Boolean(
    "ignore_missings",
    True,
    advanced=True,
    help=_("Skip missing values. Otherwise one of them makes its group's result missing."),
)


@table_operator(
    "aggregate",
    "Aggregate",
    "Data Transformation/Aggregation",
    icon="sigma",
    help=_(
        "Computes averages, deviations, counts and the like, for the whole table or for each group of "
        "rows.\n\n"
        "The result has one row for each group, sorted, and a column such as average(accuracy) for each "
        "function. Deviations divide by n − 1. Row weights count in sums, counts, averages, medians and "
        "deviations."
    ),
    keywords=_("group by, mean, summary, statistics"),
    parameters=[
        AGGREGATION_ATTRIBUTES,
        GROUP_BY_ATTRIBUTES,
        USE_DEFAULT_AGGREGATION,
        *(replace(parameter, when=parameter.when or _DEFAULTS) for parameter in SELECTOR),
        DEFAULT_AGGREGATION_FUNCTION,
        COUNT_ALL_COMBINATIONS,
        ONLY_DISTINCT,
        IGNORE_MISSINGS,
    ],
)
def aggregate(context: Context) -> Values:
    table = context.input(INPUT)
    groups, columns = grouped(table, context[GROUP_BY_ATTRIBUTES], context[COUNT_ALL_COMBINATIONS])
    wanted = list(dict.fromkeys(context[AGGREGATION_ATTRIBUTES]))
    if context[USE_DEFAULT_AGGREGATION]:
        taken = {name for name, _function in wanted} | {column.name for column in columns}
        default = context[DEFAULT_AGGREGATION_FUNCTION]
        wanted += [
            (c.name, default) for c in chosen(context, table) if c.name not in taken and fits(default, c)
        ]
    if not wanted and not columns:
        message = _('There is nothing to compute; add a column to "aggregation attributes".')
        raise AGGREGATION_ATTRIBUTES.refused(message)
    weights, cells = table.weights, None
    for name, function in wanted:
        if cells is None or cells.column.name != name:
            cells = grouped_cells(table[name], groups, weights, context[ONLY_DISTINCT])
        columns.append(summary(function, cells, context[IGNORE_MISSINGS]))
    return {OUTPUT.id: ExampleSet(columns, table.roles if context.since(AFTER_5) else {})}
