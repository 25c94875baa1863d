"""Converting and combining columns. Work on text is done once for each listed value, never for each row."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from foldlab.catalog import UserError, parse_number
from foldlab.values import Column, ColumnKind, ExampleSet
from foldlab.values.export import number_text
from foldlab.values.table import Origin
from foldlab.values.terms import kind_term
from foldlab_operators import _
from foldlab_operators.common.groups import Groups, identities

KINDS: dict[str, ColumnKind] = {
    "integer": "integer", "real": "real", "numeric": "real", "nominal": "nominal", "polynominal": "nominal",
    "file_path": "nominal", "binominal": "binominal", "text": "text", "date": "date_time", "time": "date_time",
    "date_time": "date_time",
}  # fmt: skip
"""The kind of column that each of RapidMiner's value types becomes."""
TRUTHS = ("false", "true")
MAX_COLUMNS = 100_000
MAX_CELLS = 500_000_000


def check_size(rows: int, columns: int) -> None:
    """Refuse a result that would exhaust the memory, before it is built."""
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = _(
            "The result would have {rows:,} rows and {columns:,} columns, past the limit of {most:,} columns "
            "or {cells:,} cells; use fewer rows, columns or values.",
            rows=rows,
            columns=columns,
            most=MAX_COLUMNS,
            cells=MAX_CELLS,
        )
        raise UserError(message, "too-large")


def truths(name: str, true: np.ndarray, missing: np.ndarray | bool = False) -> Column:
    return Column.of_codes(name, np.where(missing, -1, true), TRUTHS, "binominal")


def picked(column: Column, rows: np.ndarray) -> Column:
    """These rows of the column, where -1 gives a missing value."""
    return column.with_data(np.append(column.data, [column.blank])[rows])


def blank_like(column: Column, rows: int) -> Column:
    return column.with_data(np.full(rows, column.blank))


def per_value(column: Column, results: Iterable[object], missing: object) -> np.ndarray:
    """Each row's result, given one for each listed value."""
    return np.array([*results, missing])[column.data]


def coded(name: str, codes: np.ndarray, texts: Iterable[str | None]) -> Column:
    """A nominal column whose `codes` are positions in `texts`. Equal texts merge, and None is missing."""
    return picked(Column.of_texts(name, texts), codes)


def recoded(column: Column, texts: Iterable[str | None]) -> Column:
    """Give each listed value a new text, or None to make it missing. Equal texts merge."""
    new = coded(column.name, column.data, texts)
    return new if column.kind == "binominal" and len(new.values) > 2 else replace(new, kind=column.kind)


def edited(column: Column, edit: Callable[[str], str | None]) -> Column:
    return recoded(column, map(edit, column.values))


def listing(column: Column, values: Sequence[str]) -> Column:
    """The column with another value list. Values that it lacks go missing."""
    return Column.of_codes(column.name, column.codes_in(values), values, column.kind)


def occurring(column: Column) -> list[str]:
    """The values that some row has, in order of first appearance."""
    firsts = identities(column).firsts()[1:]
    return [column.values[code] for code in firsts.argsort()[: (firsts < len(column)).sum()].tolist()]


def relisted(column: Column) -> Column:
    """As in RapidMiner, an edited column lists just the values that its rows have, in their order."""
    return listing(column, occurring(column))


def as_text(column: Column) -> Column:
    """A nominal column, listed in order of first appearance. Dates become ISO text."""
    if column.is_nominal:
        return column
    distinct, ids = np.unique(column.data, return_inverse=True)
    order = Groups(ids, len(distinct)).firsts().argsort()
    if column.is_numeric:
        numbers = distinct[order] + 0.0  # no minus before a zero
        texts = [None if number != number else number_text(number) for number in numbers.tolist()]
    else:
        texts = column.with_data(distinct[order]).tolist()
    return coded(column.name, order.argsort()[ids], texts)


def as_numbers(column: Column) -> np.ndarray:
    """The numbers that a column holds or spells; NaN where it spells none."""
    if not column.is_nominal:
        return column.data
    return np.array([*map(parse_number, column.values), None], float)[column.data]


def numbers_column(name: str, numbers: np.ndarray) -> Column:
    """An integer column if all the numbers are whole, else a real one."""
    known = numbers[~np.isnan(numbers)]
    whole = len(known) > 0 and np.isfinite(known).all() and (known == np.floor(known)).all()
    return Column.of_numbers(name, numbers, "integer" if whole else "real")


def family(column: Column) -> str:
    return "nominal" if column.is_nominal else "numeric" if column.is_numeric else "date"


def unified(columns: Sequence[Column]) -> list[Column] | None:
    """The columns with one kind and one value list, or None if they mix numbers, text and dates.

    A column without any value fits the others.
    """
    if len({family(column) for column in columns}) > 1:
        filled = [column for column in columns if not column.missing.all()] or columns[:1]
        if len({family(column) for column in filled}) > 1:
            return None
        model = filled[0]
        columns = [
            c if family(c) == family(model) else blank_like(model, len(c)).renamed(c.name) for c in columns
        ]
    first = columns[0]
    kind, values = first.kind, first.values
    if any(column.values is not values for column in columns):
        values = tuple(dict.fromkeys(value for column in columns for value in column.values))
    if any(column.kind != kind for column in columns) or (kind == "binominal" and len(values) > 2):
        kind = "nominal" if first.is_nominal else "real"
    return [replace(listing(c, values) if c.is_nominal else c, kind=kind) for c in columns]


def same_type(columns: Sequence[Column]) -> list[Column]:
    """Like `unified`, for columns of several tables that have to fit."""
    found = unified(columns)
    if found is None:
        other = next(column for column in columns if family(column) != family(columns[0]))
        message = _(
            'The column "{name}" is {kind}, but "{other}" in the other table is {other_kind}; '
            "convert one of them.",
            name=columns[0].name,
            kind=kind_term(columns[0].kind),
            other=other.name,
            other_kind=kind_term(other.kind),
        )
        raise UserError(message, "retyped-column", column=columns[0].name)
    return found


def chained(columns: Sequence[Column]) -> Column:
    """The rows of all the columns, one after another."""
    parts = same_type(columns)
    return parts[0].with_data(np.concatenate([part.data for part in parts]))


def replaced(table: ExampleSet, successors: Mapping[str, Sequence[Column]]) -> ExampleSet:
    """The table with some columns replaced, in place, by any number of others.

    The pieces of a special column stay special: those of a label must not become features.
    """
    roles = dict(table.roles)
    for name, pieces in successors.items():
        if role := table.roles.get(name):
            roles |= {c.name: role if len(pieces) == 1 else f"{role}_{n}" for n, c in enumerate(pieces, 1)}
    return table.having((new for old in table.columns for new in successors.get(old.name, [old])), roles)


def with_special(table: ExampleSet, column: Column, role: str) -> ExampleSet:
    """Add a column in place of the role's holder. A different column of that name is never overwritten."""
    holder = table.with_role(role)
    kept = [other for other in table.columns if other is not holder]
    return table.having([*kept, column], table.roles | {column.name: role})


def filled(column: Column, where: np.ndarray, source: Column) -> Column:
    """The column with the source's values, or its only value, in the marked rows."""
    if not where.any():
        return column
    column, source = same_type([column, source])
    data = column.data.copy()
    data[where] = source.data
    return column.with_data(data)


def incomplete(columns: list[Column], rows: int) -> np.ndarray:
    """Whether each row lacks a value in any of the columns."""
    found = np.zeros(rows, bool)
    for column in columns:
        found |= column.missing
    return found


def keeping(table: ExampleSet, names: Container[str]) -> ExampleSet:
    """The named columns, and all that have a role."""
    return table.having(c for c in table.columns if c.name in names or c.name in table.roles)


def stacked(tables: Sequence[ExampleSet]) -> ExampleSet:
    """The rows of all the tables, with the first one's roles. Columns match by name, and values by text."""
    first = tables[0]
    names = set(first.names)
    for number, table in enumerate(tables, 1):
        if odd := sorted(names.symmetric_difference(table.names)):
            message = _(
                'The column "{name}" is in only one of the tables 1 and {number}; rename or remove it, or '
                "use Union.",
                name=odd[0],
                number=number,
            )
            raise UserError(message, "unknown-column", column=odd[0])
    origin = None
    if all(table.origin.key == first.origin.key for table in tables):
        origin = Origin(first.origin.key, np.concatenate([table.origin.rows for table in tables]))
    return ExampleSet(
        [chained([table[name] for table in tables]) for name in first.names], first.roles, origin
    )


def numbered_rows(table: ExampleSet, offset: int = 0, nominal: bool = False) -> ExampleSet:
    """The table with a column `id` that counts the rows from 1, in place of any earlier id."""
    rows = np.arange(len(table))
    if nominal:
        column = Column.of_codes("id", rows, (f"id_{row + 1 + offset}" for row in range(len(table))))
    else:
        column = Column.of_numbers("id", rows + 1 + offset, "integer")
    return with_special(table, column, "id")
