"""Mending the few odd lines of a large CSV file, so that Arrow can still read it.

Only those lines and their neighbours go through `data_rows`, which decides as it would for the whole file.
"""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, count, islice, repeat
from typing import Any

import numpy as np

from foldlab_operators.table_files.layout.dialect import Dialect, records
from foldlab_operators.table_files.layout.header import TableLayout
from foldlab_operators.table_files.layout.records import Record
from foldlab_operators.table_files.layout.rows import data_rows
from foldlab_operators.table_files.raw_table import Notes

_BLOCK_LINES = 20_000
_NEIGHBOURS, _MOST_NOTES = 3, 30
_MOST_CELLS = 5_000_000
"""With more cells than this in odd lines, the file is not worth mending."""


def mended(
    lines: Iterator[str], dialect: Dialect, layout: TableLayout, notes: Notes
) -> tuple[Any, set[int]] | None:
    """An Arrow buffer with the rows of data in UTF-8, and the numbers of the lines that were left out."""
    import pyarrow as pa

    first, head_end = layout.head[0].line, layout.head[-1].line
    lines = islice(lines, first - 1, None)
    blocks: list[bytes] = []
    chosen: dict[int, str] = {}
    while block := list(islice(lines, _BLOCK_LINES)):
        start = first + len(blocks) * _BLOCK_LINES
        chosen |= {
            start + i: block[i] for i in _odd_lines(block, dialect, layout.names) if start + i > head_end
        }
        blocks.append("".join(block).encode())
        if len(chosen) * len(layout.names) > _MOST_CELLS:
            return None
    if dialect.quote and any(line.count(dialect.quote) % 2 for line in chosen.values()):
        return None
    numbers = list(chosen)
    rest = (Record(numbers[row.line - 1], row.cells) for row in records(chosen.values(), dialect, notes))
    kept = dict(data_rows(replace(layout, rest=rest), notes))
    seen = {*range(first, head_end + 1), *numbers}
    output = pa.BufferOutputStream()
    changed = {
        line for line in seen if line not in chosen or _joined(kept.get(line), dialect) != chosen[line]
    }
    for index in range(len(blocks)):
        data, blocks[index], start = blocks[index], b"", first + index * _BLOCK_LINES
        if here := changed.intersection(range(start, start + _BLOCK_LINES)):
            block = list(io.StringIO(data.decode(), newline=""))
            for line in here:
                block[line - start] = _joined(kept.get(line), dialect)
            data = "".join(block).encode()
        output.write(data)
    return output.getvalue(), seen - kept.keys()


def _odd_lines(block: Sequence[str], dialect: Dialect, names: Sequence[str]) -> list[int]:
    """Lines that may be no plain row, with those around them. Notes may stand at the end, and above a header."""
    separator, quote, gaps = dialect.separator, dialect.quote or '"', len(names) - 1
    blank = f"{separator}{quote} \t\r\n"
    counts = np.fromiter(map(str.count, block, repeat(separator)), int, len(block))
    odd = [
        index
        for index in np.flatnonzero(counts != gaps).tolist()
        if block[index][0] not in "\r\n" and "".join(block[index].split(quote)[::2]).count(separator) != gaps
    ]
    odd += [index for index in _starting(block, tuple(blank[:-2])) if not block[index].strip(blank)]
    odd += [index for mark in dialect.comments for index, line in enumerate(block) if mark in line]
    header = (separator.join(names[:2]), f"{quote}{names[0]}{quote}{separator}{quote}")
    ends = _starting(block, header) if any(names) else []
    near = {index + step for index in (0, *odd) for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1)}
    near |= {index - step for index in (*ends, len(block)) for step in range(-1, _MOST_NOTES)}
    return sorted(index for index in near if 0 <= index < len(block))


def _starting(block: Sequence[str], starts: tuple[str, ...]) -> list[int]:
    return list(compress(count(), map(str.startswith, block, repeat(starts))))


def _joined(cells: Sequence[str] | None, dialect: Dialect) -> str:
    quote = dialect.quote

    def field(cell: str) -> str:
        special = quote and any(mark in cell for mark in (quote, dialect.separator, "\n", "\r"))
        return quote + cell.replace(quote, quote * 2) + quote if special else cell

    return dialect.separator.join(map(field, cells or ())) + "\n"
