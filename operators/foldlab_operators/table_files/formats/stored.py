"""Reading a table that Store wrote."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from foldlab.catalog import UserError
from foldlab.values import Column, ColumnKind
from foldlab_operators import _
from foldlab_operators.common.stored_tables import checksum_of, companion_of
from foldlab_operators.table_files.formats.arrow import numbers_of, texts_of
from foldlab_operators.table_files.formats.csv_file import scan_csv, unguarded_column
from foldlab_operators.table_files.raw_table import Notes, RawTable, Settings, with_roles


def scan_stored(path: Path, settings: Settings, notes: Notes, limit: int | None) -> RawTable:
    try:
        stored = json.loads(companion_of(path).read_text(encoding="utf-8"))
        roles = {str(column["name"]): str(column["role"]) for column in stored["columns"] if column["role"]}
        if stored["checksum"] == checksum_of(path):
            columns = _stored_columns(path, stored["columns"])
            notes.complete = limit is None or len(columns[0]) <= limit
            columns = [replace(column, base=column.base[:limit]) for column in columns]
            names = [column.name for column in columns]
            return RawTable(
                names, columns, lambda row: row + 2, typed=True, declared=with_roles(names, roles)
            )
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        message = _(
            '"{name}" is damaged; store the table again, or delete that file.', name=companion_of(path).name
        )
        raise UserError(message, "unreadable") from error
    notes.say(
        "notice",
        _('"{name}" has changed since it was stored, so its types were detected anew.', name=path.name),
    )
    raw = scan_csv(path, settings, notes, limit)
    return replace(raw, declared=with_roles(raw.names, roles))


def _stored_columns(path: Path, described: list[dict[str, Any]]) -> list[Column]:
    """Exactly what was stored: nothing is trimmed, detected or skipped."""
    import pyarrow as pa
    from pyarrow import csv

    plain = {"real": pa.float64(), "integer": pa.float64(), "date_time": pa.timestamp("ms")}
    types = {
        str(i): plain.get(c["type"], pa.dictionary(pa.int32(), pa.string())) for i, c in enumerate(described)
    }
    with pa.OSFile(str(path)) as file:
        arrays = csv.read_csv(
            file,
            csv.ReadOptions(column_names=list(types), skip_rows_after_names=1, block_size=1 << 24),
            csv.ParseOptions(newlines_in_values=True),
            csv.ConvertOptions(
                column_types=types,
                null_values=["", "?"],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
            ),
        ).columns
    columns = []
    for array, column in zip(arrays, described, strict=True):
        name, kind, values = str(column["name"]), column["type"], list(map(str, column["values"]))
        if kind not in get_args(ColumnKind):
            raise ValueError(kind)
        if kind in plain:
            numbers = numbers_of(array, np.int64 if kind == "date_time" else np.float64)
            columns.append(Column.of_numbers(name, numbers, kind))
        else:
            codes = unguarded_column(texts_of(array)).codes_in(values)
            columns.append(Column.of_codes(name, codes, values, kind))
    return columns
