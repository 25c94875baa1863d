"""Reading Weka's ARFF format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path

import numpy as np

from foldlab.catalog import UserError
from foldlab.values import Column
from foldlab_operators import _
from foldlab_operators.common.columns import listing
from foldlab_operators.table_files.cells.dates import read_dates
from foldlab_operators.table_files.cells.numbers import plain_numbers, read_numbers
from foldlab_operators.table_files.formats.text_file import find_encoding, text_lines
from foldlab_operators.table_files.layout.records import Record
from foldlab_operators.table_files.layout.rows import transposed
from foldlab_operators.table_files.raw_table import (
    Notes,
    RawTable,
    Settings,
    cell_column,
    first_few,
    with_roles,
)

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NEEDS_CARE = re.compile(r"""[\s'"?<]|,,|^,|,$""")
_FIELD = re.compile(rf"(?:^|,)\s*((?:[0-9]+\s+)?(?:{_QUOTED})|[^,]*)")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|[a-z]+)\s*(.*)", re.IGNORECASE)
_COMMENT = re.compile(rf"""((?<![^\s,{{])(?:{_QUOTED}))|(?<![^\s}}'"])%.*""")
_WEIGHT = re.compile(r"[,\s]\{\s*([0-9.]+(?:[eE][+-]?[0-9]+)?)\s*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "u001E": "\x1e"}
_LEFT_OUT = {"date": "1970-01-01", "string": ""}
_MISSING = "\0"
"""A bare ?, as against a quoted one."""
_BETWEEN = "\ud800"
"""Joins a column's cells while they wait. No decoded text holds it."""


@dataclass(frozen=True)
class _Attribute:
    name: str
    type: str
    values: Sequence[str] = ()
    date_format: str = ""


def scan_arff(path: Path, settings: Settings, notes: Notes, limit: int | None) -> RawTable:
    with text_lines(path, find_encoding(path, settings, notes)) as text:
        lines = ((n, line) for n, raw in enumerate(text, 1) if (line := _uncommented(raw)))
        attributes, roles = _header(lines)
        weights: list[str] = []
        rows = (
            Record(n, _row(n, _unweighted(line, weights), attributes)) for n, line in islice(lines, limit)
        )
        numbers, joined = transposed(rows, len(attributes), _BETWEEN.join)
        notes.complete = next(lines, None) is None
    if set(weights) - {"1"}:
        name = next(n for n in ("weight" + "_" * k for k in count()) if all(n != a.name for a in attributes))
        attributes, joined = [*attributes, _Attribute(name, "real")], chain(joined, [weights])
        roles[name] = "weight"
    columns = (
        _column(attribute, _BETWEEN.join(parts).split(_BETWEEN) if parts else [], numbers, notes)
        for attribute, parts in zip(attributes, joined, strict=True)
    )
    names = [attribute.name for attribute in attributes]
    return RawTable(names, columns, numbers.__getitem__, typed=True, declared=with_roles(names, roles))


def _uncommented(line: str) -> str:
    """A % within a word, as in 50%, is taken for part of it."""
    return (_COMMENT.sub(lambda match: match[1] or "", line) if "%" in line else line).strip()


def _unweighted(line: str, weights: list[str]) -> str:
    """The line without the row's weight, such as `,{2}`, which goes to `weights`."""
    match = _WEIGHT.search(line, max(0, len(line) - 40)) if line[-1] == "}" else None
    weights.append(match[1] if match else "1")
    return (line[: match.start()].rstrip(", \t") or "?") if match else line


def _bad_line(number: int, line: str) -> UserError:
    message = _(
        'Line {line} ("{text}") does not fit the ARFF header; correct it, or use Read CSV.',
        line=number,
        text=line[:40],
    )
    return UserError(message, "bad-data")


def _header(lines: Iterator[tuple[int, str]]) -> tuple[list[_Attribute], dict[str, str]]:
    """The columns, and the role of the one that KEEL's variant of the format names as its output."""
    attributes: list[_Attribute] = []
    roles: dict[str, str] = {}
    for number, line in lines:
        keyword = line.split()[0].lower()
        if keyword == "@data" and attributes:
            return attributes, roles
        match = _ATTRIBUTE.match(line)
        name, type = (_value(match[1]), match[2].lower()) if match else ("", "")
        if match and type[0] == "{":
            listed = _fields(match[2][1:-1]) if "," in type else re.findall(rf"{_QUOTED}|\S+", match[2][1:-1])
            values = [value for value in map(_value, listed) if value != _MISSING]
            attributes.append(_Attribute(name, "nominal", list(dict.fromkeys(values))))
        elif type == "relational":  # a bag of rows in one cell, which stays text
            nested = 1
            while nested and (inner := next(lines, (0, "@end"))[1].lower()):
                nested += inner.endswith(" relational") - inner.startswith("@end")
            attributes.append(_Attribute(name, "string"))
        elif match and type in ("numeric", "real", "integer", "string", "date"):
            attributes.append(_Attribute(name, type, (), _value(match[3]) if match[3] else ""))
        elif keyword in ("@output", "@outputs"):
            roles = {line[len(keyword) :].strip(): "label"}
        elif keyword not in ("@relation", "@input", "@inputs"):
            raise _bad_line(number, line)
    raise UserError(_("The file has no @data line; choose an ARFF file, or use Read CSV."), "unreadable")


def _fields(line: str) -> list[str]:
    return _FIELD.findall(" " + line) if "'" in line or '"' in line else line.split(",")


def _value(field: str) -> str:
    field = field.strip()
    if field[:1] in ("'", '"') and field[-1] == field[0] and len(field) > 1:
        return re.sub(r"\\(u001E|.)", lambda match: _ESCAPES.get(match[1], match[1]), field[1:-1])
    return _MISSING if field in ("", "?", "<null>") else field


def _row(number: int, line: str, attributes: Sequence[_Attribute]) -> list[str]:
    if line[0] == "{" and line[-1] == "}":  # sparse: what is left out is 0, or the first value
        row = [
            attribute.values[0] if attribute.values else _LEFT_OUT.get(attribute.type, "0")
            for attribute in attributes
        ]
        for field in _fields(line[1:-1]) if line[1:-1].strip() else ():
            match = re.fullmatch(r"\s*([0-9]{1,9})\s+(.+)", field)
            if not match or int(match[1]) >= len(row):
                raise _bad_line(number, line)
            row[int(match[1])] = _value(match[2])
        return row
    fields = _fields(line) if "," in line or len(attributes) == 1 else re.findall(rf"{_QUOTED}|\S+", line)
    if len(fields) > len(attributes):  # ARFF has no empty field, so a doubled comma is one separator
        fields = [field for field in fields if field.strip()]
    if len(fields) != len(attributes):
        raise _bad_line(number, line)
    return list(map(_value, fields)) if _NEEDS_CARE.search(line) else fields


def _column(attribute: _Attribute, texts: Sequence[str], lines: Sequence[int], notes: Notes) -> Column:
    if attribute.type not in ("nominal", "string", "date"):
        plain = plain_numbers(["" if text == _MISSING else text for text in texts], ".", gaps=True)
        if plain is not None:
            return _numeric(attribute, plain)
    cells = cell_column(texts)
    if attribute.type in ("nominal", "string"):
        values = list(
            dict.fromkeys([*attribute.values, *(text for text in cells.values if text != _MISSING)])
        )
        if attribute.values and (further := values[len(attribute.values) :]):
            message = _(
                'Column "{name}" has values that its header lacks: {values}.',
                name=attribute.name,
                values=first_few(further),
            )
            notes.say("stray-values", message, attribute.name)
        return listing(cells, values)
    if attribute.type == "date":
        numbers = read_dates(cells.values, attribute.date_format, "date_time")[0]
    else:
        numbers = read_numbers(cells.values, ".", "")
    for code in np.flatnonzero(np.isnan(numbers)):
        if cells.values[code] not in (_MISSING, "NaN"):
            raise _bad_line(lines[int(np.argmax(cells.data == code))], cells.values[code])
    return _numeric(attribute, numbers[cells.data])


def _numeric(attribute: _Attribute, numbers: np.ndarray) -> Column:
    whole = attribute.type == "integer" and not (np.floor(numbers) < numbers).any()
    return Column.of_numbers(
        "", numbers, "date_time" if attribute.type == "date" else "integer" if whole else "real"
    )
