"""Telling a table's rows from repeated headers, comments, totals and notes."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from foldlab.catalog import UserError
from foldlab_operators import _
from foldlab_operators.table_files.cells.column_types import clean
from foldlab_operators.table_files.cells.numbers import is_missing
from foldlab_operators.table_files.layout.header import TableLayout
from foldlab_operators.table_files.layout.records import Record, is_blank, is_value, padded
from foldlab_operators.table_files.layout.summaries import MOST_SUMMARIES, summary_lines
from foldlab_operators.table_files.raw_table import Notes, first_few

_MOST_NOTES = 20
_CELLS_AT_ONCE = 100_000

Part = TypeVar("Part")


def data_rows(layout: TableLayout, notes: Notes) -> Iterator[Record]:
    """The rows of data, each as wide as the table. Every other line that is not blank is named in a notice."""
    width, names = len(layout.names), layout.names
    needed = max((position + 1 for position, name in enumerate(names) if name), default=width)
    short: list[int] = []
    skipped: list[int] = []
    last: deque[Record] = deque()
    if layout.baskets:
        yield from (padded(row, width) for row in chain(layout.head, layout.rest) if not is_blank(row.cells))
        return
    for record in _without_titles(layout, skipped):
        if len(last) == MOST_SUMMARIES:
            yield last.popleft()
        line, cells = record
        if len(cells) != width:
            if len(cells) < needed:
                short.append(line)
            elif not is_blank(cells[width:]):
                message = _(
                    "Line {line} has {found} fields, but the table has {width}; "
                    "check the separator, or put quotes around a value that holds it.",
                    line=line,
                    found=len(cells),
                    width=width,
                )
                raise UserError(message, "bad-data")
            record = padded(record, width)
        last.append(record)
    summaries = summary_lines(last, layout.head, notes)
    yield from (row for row in last if row.line not in summaries)
    skipped += summaries
    short = [line for line in short if line not in summaries]
    if skipped:
        message = _("Lines skipped as titles, totals or notes: {lines}.", lines=first_few(sorted(skipped)))
        notes.say("skipped-rows", message)
    if short:
        message = _(
            "Lines with too few fields, filled up with missing values: {lines}.", lines=first_few(short)
        )
        notes.say("short-rows", message)


def transposed(
    rows: Iterator[Record], width: int, pack: Callable[[Sequence[str]], Part]
) -> tuple[list[int], Iterator[list[Part]]]:
    """The rows' line numbers, and each column as packed batches of cells. A column is let go once it is taken."""
    numbers: list[int] = []
    columns: list[list[Part]] = [[] for _position in range(width)]
    while batch := list(islice(rows, max(20, _CELLS_AT_ONCE // max(1, width)))):
        lines, cells = zip(*batch, strict=True)
        numbers.extend(lines)
        for parts, column in zip(columns, zip(*cells, strict=True), strict=True):
            parts.append(pack(column))
    columns.reverse()
    return numbers, (columns.pop() for _position in range(width))


def _without_titles(layout: TableLayout, skipped: list[int]) -> Iterator[Record]:
    """A row with only its first cell is held back: it may be a note below the table, or the title of another."""
    names = layout.names
    held: list[Record] = []
    previous = None

    def released() -> Iterator[Record]:
        for index, record in enumerate(held):
            text = record.cells[0].strip()
            apart = previous and (len(record.cells) == 1 or record.line - previous.line > index + 1)
            if apart and not is_missing(text) and not is_value(text):
                skipped.append(record.line)
            else:
                yield record
        held.clear()

    for record in chain(layout.head, layout.rest):
        cells = record.cells
        if len(cells) > 1 and not held and cells[0].strip() != names[0] and cells[1].strip():  # the usual row
            yield (previous := record)
            continue
        if is_blank(cells):
            continue
        if len(names) == 1:
            yield record
        elif cells[0].strip() == names[0] and list(map(clean, cells[: len(names)])) == names:
            yield from released()
            skipped.append(record.line)
        elif len(cells) == 1 and cells[0].startswith("#"):
            skipped.append(record.line)
        elif is_blank(cells[1:]):
            held.append(record)
            if len(held) > _MOST_NOTES:
                yield (previous := held.pop(0))
        else:
            yield from held
            held.clear()
            yield (previous := record)
    yield from released()
