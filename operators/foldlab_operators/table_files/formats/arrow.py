"""Reading a large, regular CSV file with Arrow's threads.

Arrow's own conversions to NumPy import pandas, so the arrays are taken from its buffers.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from foldlab.catalog.readers import ColumnSpec
from foldlab.values import Column
from foldlab_operators.table_files.cells.column_types import clean, declared_kind
from foldlab_operators.table_files.cells.numbers import (
    LARGEST_EXACT,
    MISSING,
    is_missing,
    plain_numbers,
    reads_two_ways,
)
from foldlab_operators.table_files.layout.dialect import Dialect
from foldlab_operators.table_files.layout.header import TableLayout
from foldlab_operators.table_files.layout.records import padded
from foldlab_operators.table_files.layout.summaries import SUMMARY
from foldlab_operators.table_files.raw_table import Settings

_NULLS = [*MISSING, " ", " ?", "NA", "N/A", "n/a", "#N/A", "null", "NULL"]
_RETRIES = 3
_FEW_CELLS = 20_000
"""Up to here, one more copy of a column costs less than going through its chunks."""
_LINE_END = re.compile("[\r\n]")


def numbers_of(chunked: Any, dtype: type = np.float64) -> np.ndarray:
    """An Arrow column of this type as float64, with NaN for null."""
    numbers, start = np.empty(len(chunked)), 0
    for chunk in [chunked.combine_chunks()] if len(chunked) < _FEW_CELLS else chunked.chunks:
        if len(chunk):
            part = numbers[start : start + len(chunk)]
            part[:] = _buffer(chunk, dtype, len(chunk))
            if chunk.null_count:
                part[_nulls(chunk)] = np.nan
            start += len(chunk)
    return numbers


def texts_of(chunked: Any) -> Column:
    """An Arrow dictionary column."""
    chunks = [chunk for chunk in chunked.unify_dictionaries().chunks if len(chunk)]
    if not chunks:
        return Column.of_codes("", [], ())
    codes = np.concatenate([_buffer(chunk.indices, np.int32, len(chunk)) for chunk in chunks])
    if chunked.null_count:
        codes[np.concatenate([_nulls(chunk) for chunk in chunks])] = -1
    return Column.of_codes("", codes, chunks[0].dictionary.to_pylist())


def _nulls(chunk: Any) -> np.ndarray:
    if not chunk.null_count:
        return np.zeros(len(chunk), bool)
    valid = np.unpackbits(np.frombuffer(chunk.buffers()[0], np.uint8), bitorder="little")
    return valid[chunk.offset :][: len(chunk)] == 0


def _buffer(chunk: Any, dtype: type, count: int) -> np.ndarray:
    return np.frombuffer(chunk.buffers()[1], dtype, chunk.offset + count)[chunk.offset :]


def suits_arrow(dialect: Dialect, layout: TableLayout, settings: Settings) -> bool:
    """Whether the separator is one byte, and the rows that are marked as no data all stand above the table."""
    marked = dict(settings.annotations)
    plain = len(dialect.separator.encode()) == 1 and dialect.quote.isascii() and not dialect.trim
    return plain and bool(layout.head) and not layout.baskets and max(marked, default=-1) < len(marked)


def read_regular(
    source: Path | Any, encoding: str, dialect: Dialect, layout: TableLayout, settings: Settings
) -> tuple[list[Column], frozenset[str]] | None:
    """The columns and their decimal mark, or None if some row needs the care of `data_rows`.

    `source` is the file, or an Arrow buffer with its rows of data after `mended` has given them that care.
    """
    import pyarrow as pa
    from pyarrow import csv

    head, width, from_file = layout.head, len(layout.names), isinstance(source, Path)
    if from_file and any(len(row.cells) != width for row in head):
        return None
    samples = zip(*(padded(row, width).cells for row in head), strict=True)
    mark = likely_mark(layout, settings)
    if mark not in ".,":
        return None
    specs = {**layout.declared, **settings.specs}
    words = pa.dictionary(pa.int32(), pa.string())
    types = {}
    for position, sample in enumerate(samples):
        guess = guessed(sample, specs.get(position, ColumnSpec()), mark, dialect, settings)
        types[str(position)] = {"fraction": pa.float64(), "whole": pa.string(), None: words}[guess]
    # Each block costs time for every column, so a wide file gets few; but two for each core, to share them evenly.
    size = source.stat().st_size if isinstance(source, Path) else source.size
    reading = csv.ReadOptions(
        skip_rows=head[0].line - 1 if from_file else 0,
        column_names=list(types),
        encoding="utf8" if encoding.startswith("utf-8") else encoding,
        block_size=max(1 << 20, min(width << 13, size // (2 * pa.cpu_count()) + 1), width << 10),
    )
    parsing = csv.ParseOptions(
        delimiter=dialect.separator,
        quote_char=dialect.quote or False,
        newlines_in_values=not isinstance(source, Path) or _has_quotes(source, dialect),
    )
    for _attempt in range(_RETRIES):
        converting = csv.ConvertOptions(column_types=types, null_values=_NULLS, decimal_point=mark)
        try:
            with pa.OSFile(str(source)) if from_file else pa.BufferReader(source) as file:
                arrays = csv.read_csv(file, reading, parsing, converting).columns
            break
        except (pa.ArrowInvalid, UnicodeError) as error:
            culprit = re.match(r"In CSV column #([0-9]+)", str(error))
            if not culprit or types[culprit[1]] == words:
                return None
            types[culprit[1]] = words
    else:
        return None
    columns = []
    for position in range(width):
        array, arrays[position] = arrays[position], None
        columns.append(_column(array))
        del array
        if position % max(1, width // 20) == 0:  # or the table would be held twice
            pa.default_memory_pool().release_unused()
    marks = frozenset(mark if pa.float64() in types.values() else "")
    sound = _is_sound(columns, layout.names, dialect) and (not from_file or _has_only_data(columns, dialect))
    return (columns, marks) if sound else None


def _has_quotes(path: Path, dialect: Dialect) -> bool:
    """Without any, Arrow can cut the file into blocks at line ends, and spares a slow pass on one core."""
    with path.open("rb") as file:
        blocks = iter(partial(file.read, 1 << 18), b"")
        return any((dialect.quote or '"').encode() in block for block in blocks)


def likely_mark(layout: TableLayout, settings: Settings) -> str:
    cells = "\n".join("\n".join(row.cells) for row in layout.head)
    commas = "," in cells and re.search(r"(?m)^ ?[+-]?[0-9]*,[0-9]+$", cells)
    return settings.decimal_character or ("," if commas else ".")


def guessed(
    sample: Sequence[str], spec: ColumnSpec, mark: str, dialect: Dialect, settings: Settings
) -> str | None:
    """`fraction` or `whole` if a column's first cells are plainly such numbers."""
    if declared_kind(spec, settings) not in (None, "integer", "real"):
        return None
    texts, plain = sample, plain_numbers(sample, mark) is not None
    if not plain:
        texts = [text for cell in sample if not is_missing(text := cell.strip())]
        plain = plain_numbers(texts, mark) is not None
    if not texts or not plain or settings.infinity_representation:
        return None
    sure = (mark == "." and dialect.separator != ";") or settings.decimal_character
    if any(mark in text and (sure or not reads_two_ways(text)) for text in texts):
        return "fraction"
    return "whole" if len(texts) == len(sample) else None


def _column(array: Any) -> Column:
    import pyarrow as pa

    if array.type == pa.float64():
        return Column.of_numbers("", numbers_of(array))
    if array.type == pa.string():
        try:
            numbers = numbers_of(array.cast(pa.int64()), np.int64)
            if np.abs(numbers).max() < LARGEST_EXACT and not any(map(_has_padding, array.chunks)):
                return Column.of_numbers("", numbers)
        except pa.ArrowInvalid:
            pass  # more than whole numbers: the typing step looks at each value
        array = array.dictionary_encode()
    return texts_of(array)


def _has_padding(chunk: Any) -> bool:
    """Whether some text is like 007."""
    if not len(chunk):
        return False
    offsets = _buffer(chunk, np.int32, len(chunk) + 1)
    firsts = np.frombuffer(chunk.buffers()[2], np.uint8)[offsets[:-1]]
    return bool(((firsts == ord("0")) & (np.diff(offsets) > 2)).any())


def _is_sound(columns: Sequence[Column], names: Sequence[str], dialect: Dialect) -> bool:
    """No repeated header, and no quote or escape that Arrow took otherwise."""
    odd = re.compile(f"[\0{re.escape(dialect.escape)}]|\x1f +{re.escape(dialect.quote or chr(0))}")
    header = all(name in map(clean, column.values) for name, column in zip(names, columns, strict=True))
    if header or any(odd.search("\x1f".join(["", *column.values])) for column in columns):
        return False
    # A value of several lines may be rows between stray quotes, or the rest of the file after an open one.
    return not any(
        text[-1] in "\r\n" or text.count(dialect.separator) >= len(names) - 1
        for text in broken_values(columns)
    )


def broken_values(columns: Sequence[Column]) -> Iterator[str]:
    """The values that span several lines."""
    for column in columns:
        if _LINE_END.search("".join(column.values)):
            yield from filter(_LINE_END.search, column.values)


def _has_only_data(columns: Sequence[Column], dialect: Dialect) -> bool:
    """No blank row, comment, summary or note."""

    def blanks(column: Column, rows: Any) -> np.ndarray:
        if column.is_nominal:
            return np.array([not text.strip() for text in column.values])[column.data[rows]]
        return np.isnan(column.data[rows])

    rows = np.flatnonzero(blanks(columns[0], slice(None)))
    for column in columns[1:]:
        rows = rows[blanks(column, rows)] if len(rows) else rows
    note = len(columns) > 1 and all(blanks(column, -1) for column in columns[1:])
    total = any(c.is_nominal and SUMMARY.fullmatch(c.values[c.data[-1]]) for c in columns)
    comment = any(mark in "".join(column.values) for mark in dialect.comments for column in columns)
    return not (len(rows) or note or total or comment)
