"""Finding the table among a file's rows: titles, the header, units and the data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from statistics import median_high

from foldlab.catalog import UserError
from foldlab.catalog.readers import ColumnSpec
from foldlab_operators import _
from foldlab_operators.table_files.cells.column_types import clean
from foldlab_operators.table_files.cells.dates import is_date
from foldlab_operators.table_files.cells.numbers import NumberCell, is_missing, is_number, read_number
from foldlab_operators.table_files.layout.baskets import are_baskets, basket_width
from foldlab_operators.table_files.layout.orange import orange_header
from foldlab_operators.table_files.layout.records import JUDGED_COLUMNS, Record, cell_at, is_blank, is_value
from foldlab_operators.table_files.raw_table import Notes, Settings, empty_file, first_few

_HEAD_ROWS, _WIDE_HEAD_ROWS, _WIDE = 60, 24, 500


@dataclass(frozen=True)
class TableLayout:
    names: list[str]
    """One for each column; empty where the file gives none."""
    head: list[Record]
    """The first rows of data."""
    rest: Iterator[Record]
    declared: Mapping[int, ColumnSpec] = field(default_factory=dict)
    baskets: bool = False
    """Whether each row lists any number of items, so that short rows are no fault."""


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - list(map(str.strip, cells)).count("")


def find_layout(records: Iterator[Record], settings: Settings, notes: Notes) -> TableLayout:
    """Whatever the settings state about rows is taken as it is. The rest is judged from the first rows."""
    marked = dict(settings.annotations)
    named, start, header_line = settings.use_header_row, settings.starting_row, settings.header_row
    named = settings.first_row_as_names if named is None else named
    header_line = header_line if named is not False else None
    first_line = max(start or 1, header_line or 1)
    head: list[Record] = []
    for record in records:
        reached = record.line >= first_line or record.line == header_line
        if reached and not is_blank(record.cells):
            head.append(record)
            wanted = _WIDE_HEAD_ROWS if len(record.cells) > _WIDE else _HEAD_ROWS
            if len(head) >= wanted + max(marked, default=0):
                break
    if not head:
        if first_line > 1:
            raise UserError(
                _("The file ends before the starting row; choose an earlier one."), "bad-parameter"
            )
        raise empty_file()
    free = not (marked or header_line)
    baskets = settings.one_basket_per_line
    if baskets is None and free and not named and are_baskets(head):
        baskets = notes.detected["one_basket_per_line"] = True
    elif baskets is None and free and named is not False and are_baskets(head[1:], header=head[0]):
        baskets = named = notes.detected["one_basket_per_line"] = notes.detected["first_row_as_names"] = True
    if baskets:
        return _baskets(head, list(records), bool(named))
    if free and named is not False and (orange := orange_header(head)):
        notes.detected |= {} if named else {"first_row_as_names": True}
        names, declared, data = orange
        return TableLayout(list(map(clean, names)), data, records, declared)
    if named is None and not (marked or start or header_line):
        if titles := _titles(head):
            lines = first_few([record.line for record in head[:titles]])
            notes.say("skipped-rows", _("Lines skipped above the table: {lines}.", lines=lines))
        head = head[titles:]
        notes.detected["starting_row"] = head[0].line
        notes.detected |= {} if settings.count_blank_lines else {"count_blank_lines": True}
    if "Name" not in marked.values():
        if named is None and not header_line:
            named = notes.detected["first_row_as_names"] = _is_header(head) or _is_spelled_out(
                head, notes.lines
            )
            (_doubt_header if named else _doubt_years)(head, notes)
            if named and not marked and (count := _unit_rows(head[1:])):
                marked = dict.fromkeys(range(1, count + 1), "Unit")
                notes.detected["annotations"] = tuple(marked.items())
                lines = first_few([record.line for record in head[1 : count + 1]])
                notes.say("skipped-rows", _("Lines skipped as units below the header: {lines}.", lines=lines))
        if named or header_line:
            marked[0] = "Name"
    header = next((head[i].cells for i, kind in marked.items() if kind == "Name" and i < len(head)), None)
    data = [record for index, record in enumerate(head) if index not in marked]
    return TableLayout(_column_names(header, data, notes), data, records)


def _baskets(head: list[Record], rest: list[Record], named: bool) -> TableLayout:
    """Items are text, even if they are numbers. A header with too few names, such as `items`, is passed over."""
    width = basket_width([*head, *rest])
    names = list(map(clean, head[0].cells[:width])) if named and len(head[0].cells) >= width else [""] * width
    declared = dict.fromkeys(range(width), ColumnSpec(type="nominal"))
    return TableLayout(names, head[named:], iter(rest), declared, baskets=True)


def _column_names(header: list[str] | None, data: Sequence[Record], notes: Notes) -> list[str]:
    if header is None:
        return [""] * max((len(record.cells) for record in data), default=0)
    names = [re.sub(r"\s*[\r\n]\s*", " ", clean(name)) for name in header]
    widths = {len(record.cells) for record in data}
    if len(widths) != 1 or (width := widths.pop()) <= len(names):
        return names
    if all(is_blank(record.cells[len(names) :]) for record in data):
        return names + [""] * (width - len(names))
    firsts = [record.cells[0] for record in data]
    named = firsts == [str(n + 1) for n in range(len(data))] or not any(map(is_number, firsts))
    distinct = len(data) > 1 and len(set(firsts)) == len(data)
    if width == len(names) + 1 and named and distinct:  # as R writes tables
        notes.say(
            "notice", _("The header is one name short, so the first column was taken for the rows' names.")
        )
        return ["", *names]
    return names


def _titles(head: Sequence[Record]) -> int:
    """How many rows stand above the table: those with little in them, and names of groups of columns."""
    filled = [_filled(record.cells) for record in head]
    usual = median_high(filled[len(filled) // 2 :])
    width = max(len(record.cells) for record in head[len(head) // 2 :])

    def is_title(index: int) -> bool:
        cells = head[index].cells
        lone = filled[index] == 1 and usual > 1 and (bool(cells[0].strip()) or usual > 2)
        return lone or (usual > 2 and filled[index] <= usual / 2)

    first = next(index for index in range(len(head)) if not is_title(index))
    # Export details can be as wide as a narrow table, and group names nearly so. A fuller header follows them.
    for index in range(first + 1, min(first + 12, len(head) - 1)):
        apart = head[index].line > head[index - 1].line + 1
        fuller = filled[index] > max(filled[:index])
        grouped = index == first + 1 and len(set(map(str.strip, head[first].cells)) - {""}) < filled[index]
        details = apart and width == 2 and all(r.cells[0].rstrip().endswith(":") for r in head[first:index])
        if (fuller or grouped or details) and _words(head[index:]) == 1:
            return index
    # A first row of data may have little in it, too.
    if first and not _is_header(head[first:]):
        above = [
            i for i in range(first) if len(head[i].cells) == width and (filled[i] > 1 or _fits(head[i:]))
        ]
        return min(above, default=first)
    return first


def _value_columns(rows: Sequence[Record]) -> dict[int, list[str]]:
    """The columns that hold numbers or dates, going by the last few of these rows."""
    found = {}
    last = rows[-7:] if len(rows) < 20 else rows[10:17]
    for position in range(min(JUDGED_COLUMNS, max((len(row.cells) for row in last), default=0))):
        texts = [text for row in last if not is_missing(text := cell_at(row, position))]
        if sum(map(is_value, texts)) > len(texts) / 2:
            found[position] = texts
    return found


def _words(rows: Sequence[Record]) -> float | None:
    """The share of the columns of numbers in which the first row has a word. None without such columns."""
    texts = [cell_at(rows[0], position) for position in _value_columns(rows[1:])]
    return sum(not is_missing(text) and not is_value(text) for text in texts) / len(texts) if texts else None


def _fits(rows: Sequence[Record]) -> bool:
    return any(is_value(cell_at(rows[0], position)) for position in _value_columns(rows[1:]))


def _is_header(rows: Sequence[Record]) -> bool:
    first, body = rows[0], rows[1:]
    if not body:
        return not any(is_value(cell.strip()) for cell in first.cells)
    values = _value_columns(body)
    again = [
        bool(top := cell_at(first, p)) and any(cell_at(row, p) == top for row in body)
        for p in range(min(len(first.cells), JUDGED_COLUMNS))
        if p not in values
    ]
    if words := _words(rows):  # a stray word does not make names of numbers and a class that recurs
        return words >= 0.5 or not any(again)
    if not values:
        repeated = any(row.cells == first.cells for row in body) and len(set(first.cells)) == len(first.cells)
        return sum(again) <= len(again) / 2 or (repeated and len(body) < 5 and len(again) > 1)
    named = {position: text for position in values if (text := cell_at(first, position))}
    if named and all(is_date(text) and not is_date(values[p][0]) for p, text in named.items()):
        return True
    if all(_is_year(text) and not any(map(_is_year, values[p][:2])) for p, text in named.items()):
        recurs = any(cell_at(row, 0) == cell_at(first, 0) for row in body)
        return bool(named) or (_filled(first.cells) > 0 and not recurs)
    texts = list(named.values())
    if _are_ordered_years(texts):
        below = [text for position in named for text in values[position]]
        even = len(texts) > 2 and len({int(b) - int(a) for a, b in pairwise(texts)}) == 1
        return even or sum(map(_is_year, below)) < 0.7 * len(below)
    # pandas numbers the columns that have no names.
    counted = [cell.strip() for cell in first.cells[0 if cell_at(first, 0) else 1 :]]
    fractions = any("." in text for column in values.values() for text in column)
    return counted == list(map(str, range(len(counted)))) and (
        len(counted) > 3 or (fractions and len(counted) > 1)
    )


def _is_spelled_out(rows: Sequence[Record], lines: Sequence[str]) -> bool:
    """Whether the first row alone has its numbers as text: in quotes, or in a sheet's text cells."""
    first, body = rows[0], rows[1:10]
    if len(body) < 2 or not any(map(is_number, first.cells)) or "," in "".join(first.cells):
        return False
    if any(is_missing(cell.strip()) for cell in first.cells):
        return False

    def all_text(row: Record) -> bool:
        if not lines:
            return not any(isinstance(cell, NumberCell) for cell in row.cells)
        line = lines[row.line - 1] if row.line <= len(lines) else ""
        return not re.search("[0-9]", "".join(line.split('"')[::2]))

    return all_text(first) and not any(map(all_text, body))


def _doubt_header(rows: Sequence[Record], notes: Notes) -> None:
    """A first row may be data if it is mostly numbers in no order or, above words alone, has a word that recurs."""
    numbers = [read_number(cell.strip(), ".") for cell in rows[0].cells[:JUDGED_COLUMNS] if is_number(cell)]
    if 0 < (_words(rows) or 0) < 0.5 and numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
        message = _(
            'The first row was taken for names, though most are numbers; if it is data, turn off "first row as '
            'names".'
        )
        notes.say("ambiguous-data", message)
    body = [row for row in rows[1:] if row.cells != rows[0].cells]
    values = {cell.strip() for row in body[:20] for cell in row.cells[:JUDGED_COLUMNS]}
    for cell in rows[0].cells[:JUDGED_COLUMNS]:
        if (name := cell.strip()) and name in values:
            if not _value_columns(body):
                message = _(
                    'The first row was taken for names, though "{text}" is also a value; '
                    'if it is data, turn off "first row as names".',
                    text=name[:40],
                )
                notes.say("ambiguous-data", message)
            return


def _doubt_years(rows: Sequence[Record], notes: Notes) -> None:
    """Years above numbers that may be years too can be names or data."""
    values = _value_columns(rows[1:])
    tops = [text for position in values if (text := cell_at(rows[0], position))]
    others = not all(_is_year(text) for texts in values.values() for text in texts)
    if _are_ordered_years(tops) or (others and len(tops) > 1 and all(map(_is_year, tops))):
        message = _(
            'The first row was taken for data; if {names} are names of columns, turn on "first row as names".',
            names=first_few(tops),
        )
        notes.say("ambiguous-data", message)


def _is_year(text: str) -> bool:
    return bool(re.fullmatch(r"(19|20)[0-9][0-9]", text))


def _are_ordered_years(texts: Sequence[str]) -> bool:
    in_order = sorted(set(texts))
    years = all(map(_is_year, texts)) or (
        len(texts) > 2 and all(re.fullmatch("(18|19|20)[0-9]{2}", t) for t in texts)
    )
    return len(texts) > 1 and years and list(texts) in (in_order, in_order[::-1])


def _unit_rows(rows: Sequence[Record]) -> int:
    """How many rows continue the header. Statistical offices write several, with the first column left empty."""
    indented = len(list(takewhile(lambda row: not cell_at(row, 0), rows[:6])))
    if 1 < indented < min(6, len(rows)) and any(cell.startswith("[") for cell in rows[indented - 1].cells):
        return indented
    return int(_is_units(rows))


def _is_units(rows: Sequence[Record]) -> bool:
    """Whether the first row has no number, where the others have, and is more than a row with a stray word."""
    if len(rows) < 3 or any(is_value(cell.strip()) for cell in rows[0].cells[:JUDGED_COLUMNS]):
        return False
    values = _value_columns(rows[1:])
    units = [text for position in values if not is_missing(text := cell_at(rows[0], position))]
    others = {
        p: text for p in range(JUDGED_COLUMNS) if p not in values and (text := cell_at(rows[0], p).strip("-"))
    }
    if not units or any(cell_at(row, p) == text for p, text in others.items() for row in rows[1:]):
        return False
    bracketed = all(unit[0] in "([" for unit in units)
    alone = not others and len(rows[0].cells) > 1
    return bracketed or alone or (len(set(units)) > 1 and len(units) == len(values))
