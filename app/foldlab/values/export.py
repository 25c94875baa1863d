"""Tables as CSV and Excel files, in which text never becomes a formula."""

import codecs
import csv
import html
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, count
from pathlib import Path

import numpy as np

from foldlab.files import appending, replacing
from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.values.column import Column
from foldlab.values.table import ExampleSet
from foldlab.values.workbooks import put_sheet

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_TEXT = 1_048_576, 16_384, 32_767
_CELLS_AT_ONCE = 200_000
_FORMULA = re.compile(r"'*\s*(?![+-][0-9.,]*\Z)[=+@-]")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_START = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetViews>'
    '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)
_JUDGED_TEXT = 1 << 16
_LONGEST_HEADER = 20_000_000
_EPOCH = datetime(1970, 1, 1)


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would evaluate. Signed numbers and lone signs need none."""
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def codec(name: str) -> str:
    """Python's name for an encoding."""
    try:
        "".encode(name := name.removeprefix("x-"))
    except (LookupError, ValueError) as error:
        message = _('"{name}" is no known encoding; choose another, such as UTF-8.', name=name)
        raise UserError(message, "bad-parameter") from error
    return codecs.lookup(name).name


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(number).removesuffix(".0").replace("inf", "Infinity")


def write_csv(
    table: ExampleSet,
    path: Path,
    *,
    separator: str = ",",
    decimal: str = ".",
    header: bool = True,
    quote_text: bool = False,
    encoding: str = "utf-8",
    append: bool = False,
) -> None:
    """Missing values are empty, and dates ISO. Pass `utf-8-sig` for a file that Excel opens by double click.

    With `append`, the rows go below the file's, each column under the name that it has in the header.
    """
    special = re.compile(f"{re.escape(separator)}|[\"\r\n,;\t]|^['#\\s]|\\s$")

    def quoted(text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    def field(text: str) -> str:
        text = guarded(text)
        return quoted(text) if quote_text or special.search(text) else text

    words = {c.name: np.array([*map(field, c.values), ""], object) for c in table.columns if c.is_nominal}

    def fields(column: Column) -> list[str]:
        if column.is_nominal:
            return list(words[column.name][column.data])
        if column.kind == "date_time":
            texts = ["" if math.isnan(ms) else _iso(ms) for ms in column.data.tolist()]
        else:
            joined = "\n".join(map(repr, column.data.tolist())) + "\n"
            for old, new in ((".0\n", "\n"), ("nan", ""), ("inf", "Infinity"), (".", decimal)):
                joined = joined.replace(old, new)
            texts = joined.split("\n")[:-1]
        return [quoted(text) if separator in text else text for text in texts]

    continues, end = append and path.is_file() and path.stat().st_size > 0, "\n"
    empty = separator * (len(table.columns) - 1)
    try:
        with (
            (appending if continues else replacing)(path) as target,
            target.open("a", encoding=encoding, newline="") as file,
        ):
            if continues:
                table, end = _in_order_of(path, table, separator, encoding, header)
                file.write("" if _ends_line(path) else end)
            if header and not continues:
                file.write(separator.join(map(field, table.names)) + end)
            for part in _parts(table):
                lines = map(separator.join, zip(*map(fields, part.columns), strict=True))
                # Readers skip a row with nothing in it.
                file.write("".join(("?" + line if line == empty else line) + end for line in lines))
                file.flush()  # a run that is stopped leaves whole lines
    except UnicodeEncodeError as error:
        message = _(
            'The encoding {encoding} has no "{text}"; write the file as UTF-8.',
            encoding=encoding,
            text=error.object[error.start : error.end][:20],
        )
        raise UserError(message, "unwritable") from error
    except UnicodeError as error:
        message = _(
            'The rows cannot be added to "{name}", which is not in the encoding {encoding}; set that file\'s '
            "encoding, or write another file.",
            name=path.name,
            encoding=encoding,
        )
        raise UserError(message, "unwritable") from error


def _in_order_of(
    path: Path, table: ExampleSet, separator: str, encoding: str, header: bool
) -> tuple[ExampleSet, str]:
    """The table with its columns in the order of the file's header, and the line end that the file uses."""
    with path.open(encoding=encoding, newline="") as file:
        file.read(_JUDGED_TEXT)  # fails if the file is in another encoding
        file.seek(0)
        first = file.readline(_LONGEST_HEADER)
        lines = chain([first.removeprefix("\ufeff")], iter(partial(file.readline, _LONGEST_HEADER), ""))
        cells: list[str] = []
        with suppress(csv.Error):
            cells = next(
                csv.reader((line.replace(separator, "\x1f") for line in lines), delimiter="\x1f"), []
            )
    names = [unguarded(cell.replace("\x1f", separator)).strip() for cell in cells]
    columns = {column.name.strip(): column for column in table.columns}
    if sorted(names) == sorted(name.strip() for name in table.names) and len(columns) == len(names):
        table = table.having(columns[name] for name in names)
    elif header or len(names) != len(table.columns):
        message = _(
            'The rows cannot be added to "{name}", which has the columns {theirs} and not {ours}; '
            "write another file, or use that file's columns and separator.",
            name=path.name,
            theirs=name_list([name[:40] for name in names]),
            ours=name_list(table.names),
        )
        raise UserError(message, "unwritable")
    return table, "\r\n" if first.endswith("\r\n") else "\n"


def write_excel(
    table: ExampleSet, path: Path, *, sheet: str = "Data", date_format: str = "yyyy-mm-dd hh:mm:ss"
) -> None:
    """Write a sheet of an xlsx workbook, and keep any others. `date_format` is Excel's: how dates are shown."""
    _check_fits(table)
    put_sheet(path, sheet, date_format, partial(_sheet_xml, table))


def _sheet_xml(table: ExampleSet, bold: int, dated: int, from_1904: bool) -> Iterator[str]:
    from xlsxwriter.utility import xl_col_to_name

    letters = list(map(xl_col_to_name, range(len(table.columns))))
    words = {c.name: np.array([*map(_text_xml, c.values), ""], object) for c in table.columns if c.is_nominal}
    day_zero, first_day = (24_107, 1) if from_1904 else (25_569, 61)

    def cells(column: Column) -> list[str]:
        """What Excel cannot hold, infinity and dates before March 1900, goes as text."""
        if column.is_nominal:
            return list(words[column.name][column.data])
        if column.kind != "date_time":
            return [
                f"><v>{repr(n).removesuffix('.0')}</v>"
                if math.isfinite(n)
                else _text_xml(number_text(n))
                if n == n
                else ""
                for n in column.data.tolist()
            ]
        days = (column.data / 86_400_000 + day_zero).tolist()
        return [
            f' s="{dated}"><v>{day!r}</v>' if day >= first_day else _text_xml(_iso(ms)) if ms == ms else ""
            for day, ms in zip(days, column.data.tolist(), strict=True)
        ]

    def row_xml(number: int, row: Sequence[str]) -> str:
        row = row if any(row) else [_text_xml("?")]  # readers skip a row with nothing in it
        inner = [
            f'<c r="{letter}{number}"{cell}</c>' for letter, cell in zip(letters, row, strict=False) if cell
        ]
        return f'<row r="{number}">{"".join(inner)}</row>'

    widths = []
    for number, column in enumerate(table.columns, 1):
        longest = max(map(len, (column.name, *column.values[:1000])))
        width = min(40, max(19 if column.kind == "date_time" else 10, longest + 2))
        widths.append(f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>')
    yield _SHEET_START + (f"<cols>{''.join(widths)}</cols>" if widths else "") + "<sheetData>"
    yield row_xml(1, [f' s="{bold}"{_text_xml(name)}' for name in table.names])
    numbers = count(2)
    for part in _parts(table):
        yield "".join(row_xml(next(numbers), row) for row in zip(*map(cells, part.columns), strict=True))
    yield "</sheetData></worksheet>"


def _text_xml(text: str) -> str:
    """The rest of a cell's tag and its content. Excel writes a character that XML forbids as `_x001F_`."""
    text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", html.escape(text, quote=False))
    return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'


def _check_fits(table: ExampleSet) -> None:
    texts = (text for column in table.columns for text in (column.name, *column.values))
    if (
        len(table) >= EXCEL_ROWS
        or len(table.columns) > EXCEL_COLUMNS
        or any(len(t) > EXCEL_TEXT for t in texts)
    ):
        message = _(
            "A sheet holds {rows} rows, {columns} columns and {text} characters in a cell; write this "
            "table as CSV.",
            rows=EXCEL_ROWS - 1,
            columns=EXCEL_COLUMNS,
            text=EXCEL_TEXT,
        )
        raise UserError(message, "unwritable")


def _parts(table: ExampleSet) -> Iterator[ExampleSet]:
    step = max(1, _CELLS_AT_ONCE // max(1, len(table.columns)))
    return (table.take(np.arange(i, min(i + step, len(table)))) for i in range(0, len(table), step))


def _iso(milliseconds: float) -> str:
    moment = _EPOCH + timedelta(milliseconds=round(milliseconds))
    return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")


def _ends_line(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 4))
        return file.read().rstrip(b"\0").endswith((b"\n", b"\r"))
