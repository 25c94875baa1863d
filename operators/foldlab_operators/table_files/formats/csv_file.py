"""Reading a text file whose fields are parted by a separator."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path

from foldlab.catalog.readers import ColumnSpec
from foldlab.values import Column
from foldlab.values.export import unguarded
from foldlab_operators import _
from foldlab_operators.table_files.cells.numbers import is_number, plain_numbers
from foldlab_operators.table_files.formats.arrow import (
    broken_values,
    guessed,
    likely_mark,
    read_regular,
    suits_arrow,
)
from foldlab_operators.table_files.formats.mending import mended
from foldlab_operators.table_files.formats.text_file import find_encoding, text_lines
from foldlab_operators.table_files.layout.dialect import Dialect, find_dialect, records
from foldlab_operators.table_files.layout.header import TableLayout, find_layout
from foldlab_operators.table_files.layout.resaved import find_repair
from foldlab_operators.table_files.layout.rows import data_rows, transposed
from foldlab_operators.table_files.raw_table import Notes, RawTable, Settings, cell_column

LARGE_BYTES = 60_000
"""From this size on, Arrow's speed is worth loading it."""
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 20_000


def scan_csv(path: Path, settings: Settings, notes: Notes, limit: int | None) -> RawTable:
    encoding = find_encoding(path, settings, notes)
    if not settings.count_blank_lines:
        settings = _by_line_numbers(path, encoding, settings)
    with text_lines(path, encoding) as lines:
        sample = _sample(lines)
        if repair := find_repair(sample, settings):
            sample, lines = list(map(repair, sample)), map(repair, lines)
            notes.say("notice", _("Whole rows were saved as single cells; they were split into columns."))
        notes.lines = [line.rstrip("\r\n")[:500] for line in sample]
        dialect = find_dialect(sample, settings, notes)
        layout = find_layout(records(chain(sample, lines), dialect, notes), settings, notes)
        if len(layout.names) == 1 and settings.column_separators:
            _doubt_separator(layout, notes)
        large = limit is None and path.stat().st_size >= LARGE_BYTES
        regular, dropped = None, set[int]()
        if large and not repair and suits_arrow(dialect, layout, settings):
            regular, dropped = _with_arrow(path, encoding, dialect, layout, settings, notes)
        if regular is None:
            rows = data_rows(layout, notes)
            # Cells wait joined, as a string for each would take ten times the room.
            numbers, joined = transposed(islice(rows, limit), len(layout.names), "\0".join)
            notes.complete = next(rows, None) is None

    @cache
    def line_numbers() -> Sequence[int]:
        """Arrow keeps none, so its rows are counted only when a notice names one."""
        if regular is None:
            return numbers
        with text_lines(path, encoding) as again:
            filled = (n for n, line in enumerate(again, 1) if line.strip("\r\n"))
            if any(broken_values(regular[0])):
                filled = (row.line for row in records(again, dialect, Notes()) if row.cells)
            return [n for n in filled if n >= layout.head[0].line and n not in dropped]

    columns, marks = regular or _unjoined(
        joined, likely_mark(layout, settings) if large and not layout.declared else None, dialect, settings
    )
    return RawTable(
        list(map(unguarded, layout.names)),
        map(unguarded_column, columns),
        lambda row: line_numbers()[row],
        declared=layout.declared,
        marks=marks,
        likely_mark="," if dialect.separator == ";" else None,
    )


def _by_line_numbers(path: Path, encoding: str, settings: Settings) -> Settings:
    """With the starting and the header row counted over all lines, and not only over those that hold something."""

    def line_of(row: int | None) -> int | None:
        with text_lines(path, encoding) as lines:
            filled = (number for number, line in enumerate(lines, 1) if line.strip())
            return row and next(islice(filled, row - 1, None), sys.maxsize)

    return replace(
        settings, starting_row=line_of(settings.starting_row), header_row=line_of(settings.header_row)
    )


def _with_arrow(
    path: Path, encoding: str, dialect: Dialect, layout: TableLayout, settings: Settings, notes: Notes
) -> tuple[tuple[list[Column], frozenset[str]] | None, set[int]]:
    """What `read_regular` gives, if need be after mending, and the lines that mending left out."""
    if regular := read_regular(path, encoding, dialect, layout, settings):
        return regular, set()
    rows, dropped = None, set[int]()
    own = Notes()  # they count only if Arrow then succeeds
    with suppress(UnicodeError), path.open(encoding=encoding, newline="") as lines:
        rows, dropped = mended(lines, dialect, layout, own) or (None, set())
    if rows is not None and (regular := read_regular(rows, "utf-8", dialect, layout, settings)):
        notes.notices += own.notices
    return regular, dropped


def _doubt_separator(layout: TableLayout, notes: Notes) -> None:
    texts = [*filter(None, layout.names), *(row.cells[0] for row in layout.head)]
    if (
        len(texts) > 1
        and any(all(mark in text for text in texts) for mark in ",;\t")
        and not is_number(texts[0])
    ):
        message = _("The separator that is set gives only one column; empty it to have it detected.")
        notes.say("ambiguous-data", message)


def _sample(lines: Iterator[str]) -> list[str]:
    sample: list[str] = []
    size = 0
    for line in lines:
        sample.append(line)
        size += len(line)
        if len(sample) >= _SAMPLE_LINES or (size > _SAMPLE_CHARACTERS and len(sample) > 3):
            break
    return sample


def _unjoined(
    joined: Iterator[list[str]], mark: str | None, dialect: Dialect, settings: Settings
) -> tuple[Iterator[Column], frozenset[str]]:
    """The columns and their decimal mark. Given a mark, plain fractions become numbers at once, as with Arrow."""
    specs = settings.specs
    waiting: deque[Column | list[str]] = deque()
    for position, parts in enumerate(joined):
        numbers, spec = None, specs.get(position, ColumnSpec())
        if mark and guessed(_cells(parts[:1])[:_SAMPLE_LINES], spec, mark, dialect, settings) == "fraction":
            numbers = plain_numbers(_cells(parts), mark, gaps=True)
        waiting.append(parts if numbers is None else Column.of_numbers("", numbers))
    marks = frozenset(mark if mark and any(isinstance(each, Column) for each in waiting) else "")
    taken = (waiting.popleft() for _position in range(len(waiting)))
    return (each if isinstance(each, Column) else cell_column(_cells(each)) for each in taken), marks


def _cells(parts: Sequence[str]) -> list[str]:
    return "\0".join(parts).split("\0") if parts else []


def unguarded_column(column: Column) -> Column:
    """Without the apostrophes that keep a spreadsheet from taking text for a formula."""
    return (
        replace(column, values=tuple(map(unguarded, column.values)))
        if "'" in "".join(column.values)
        else column
    )
