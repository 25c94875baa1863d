"""A row of a file, before it is known whether it is data."""

from collections.abc import Sequence
from typing import NamedTuple

from foldlab_operators.table_files.cells.dates import is_date
from foldlab_operators.table_files.cells.numbers import is_number

JUDGED_COLUMNS = 60
"""How many columns of a wide table a guess looks at."""


class Record(NamedTuple):
    line: int
    cells: list[str]


def padded(record: Record, width: int) -> Record:
    """Cut to this width, or filled up with empty cells."""
    return Record(record.line, (record.cells + [""] * width)[:width])


def is_blank(cells: Sequence[str]) -> bool:
    return not cells or not (cells[0].strip() or "".join(cells).strip())


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


def cell_at(record: Record, position: int) -> str:
    return record.cells[position].strip() if position < len(record.cells) else ""
