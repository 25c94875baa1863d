"""Giving one column its type: numbers, dates or categories."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from foldlab.catalog import Message, UserError
from foldlab.catalog.readers import DETECTED, ColumnSpec
from foldlab.values import Column, ColumnKind
from foldlab.values.export import number_text
from foldlab_operators import _
from foldlab_operators.common.columns import KINDS, as_text, edited, recoded
from foldlab_operators.table_files.cells import display_formats
from foldlab_operators.table_files.cells.dates import are_packed_dates, is_date, read_dates
from foldlab_operators.table_files.cells.numbers import (
    MISSING,
    MISSING_NUMBERS,
    NumberCell,
    first_code,
    is_missing,
    plain_numbers,
    read_numbers,
    reads_two_ways,
)
from foldlab_operators.table_files.raw_table import SHOWN, Notes, RawTable, Settings

_NUMERIC = ("integer", "real")
_DIGIT = re.compile(r"\d")
MOST_CATEGORIES = 50


def declared_kind(spec: ColumnSpec, settings: Settings) -> ColumnKind | None:
    if spec.type != DETECTED and spec.type not in KINDS:
        message = _('"{type}" is no type of column; choose one in the import dialog.', type=spec.type)
        raise UserError(message, "bad-parameter")
    if settings.read_all_values_as_polynominal or (spec.type == DETECTED and not settings.parse_numbers):
        return "nominal"
    return KINDS.get(spec.type)


def clean(text: str) -> str:
    """Without the blanks around it, and with each accented letter as one character."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", text.strip().strip("\u200b\ufeff").strip())


def _cleaned(cells: Column) -> Column:
    texts = (text if isinstance(text, NumberCell) else clean(text) for text in cells.values)
    return recoded(cells, (None if text in MISSING else text for text in texts))


def _without_blanks(cells: Column, numbers: np.ndarray) -> tuple[Column, np.ndarray]:
    """Drop from the value list what gave no number."""
    known = ~np.isnan(numbers)
    if known.all():
        return cells, numbers
    codes = np.append(np.where(known, known.cumsum() - 1, -1), -1)[cells.data]
    return Column.of_codes(cells.name, codes, compress(cells.values, known.tolist())), numbers[known]


def _alike(values: Sequence[str]) -> tuple[str, str] | None:
    """Among a few categories, two words that differ only in letter case or a full stop."""
    seen: dict[str, str] = {}
    for text in values if len(values) <= MOST_CATEGORIES else ():
        word = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
        if len(word) > 1 and seen.setdefault(word, text) != text:
            return seen[word], text
    return None


def _as_text(column: Column) -> Column:
    if not column.is_numeric:
        return as_text(column)
    return Column.of_texts(
        column.name, (None if n != n else NumberCell(number_text(n)) for n in column.data.tolist())
    )


def _number_column(name: str, numbers: np.ndarray, kind: ColumnKind | None) -> Column:
    plainly_real = kind == "real" or any(number % 1 > 0 for number in numbers[:10].tolist())
    is_real = plainly_real or ((np.floor(numbers) < numbers) | np.isinf(numbers)).any()
    return Column.of_numbers(name, numbers, "real" if is_real else "integer")


def _spread(cells: Column, numbers: np.ndarray) -> np.ndarray:
    """From one number for each value to one for each row."""
    return np.append(numbers, np.nan)[cells.data]


class ColumnTyper:
    def __init__(self, raw: RawTable, settings: Settings, notes: Notes) -> None:
        self._raw, self._settings, self._notes = raw, settings, notes
        self.mark = settings.decimal_character
        self.marks = set(raw.marks)
        """The decimal marks that columns have shown beyond doubt."""
        grouped = settings.grouped_digits
        self._grouping = None if grouped is None else settings.grouping_character if grouped else ""
        if self._grouping in (".", ",") and not self.mark:
            self.mark = "," if self._grouping == "." else "."

    def column(self, cells: Column, spec: ColumnSpec) -> Column | None:
        """None if the numbers depend on which decimal mark the other columns have."""
        kind = declared_kind(spec, self._settings)
        if self._raw.typed and kind in (None, cells.kind):
            return cells
        if kind in (None, "date_time") and (dates := self._packed_dates(cells)):
            return dates
        if cells.is_numeric and kind in (None, *_NUMERIC):
            return _number_column(cells.name, cells.data, kind)
        cells = _as_text(cells)
        if kind == "date_time":
            return self._dates(_cleaned(cells), spec.type)
        if kind and kind not in _NUMERIC:
            return self._category(cells if self._raw.typed else _cleaned(cells), kind)
        return self._numbers(cells, kind, [self.mark] if self.mark else [".", ","])

    def settled(self, cells: Column, spec: ColumnSpec) -> Column:
        """A column whose numbers all look like 1,234 or 1.234."""
        cells, kind = _cleaned(cells), declared_kind(spec, self._settings)
        example = next(filter(reads_two_ways, map(display_formats.bare_text, cells.values)))
        own = example[-4]
        sure = min(self.marks) if len(self.marks) == 1 else None
        mark = sure or ("." if own == "." else self._raw.likely_mark)
        if mark is None:
            message = _(
                'In column "{name}", {text} may have a decimal comma or a comma between thousands; '
                "set the decimal character.",
                name=cells.name,
                text=example,
            )
            return self._ambiguous(cells, kind, message)
        if (not sure and self._raw.likely_mark) or (mark, own) == (",", "."):
            message = _(
                'In column "{name}", {text} was read as {number}; if that is wrong, set the decimal '
                "character.",
                name=cells.name,
                text=example,
                number=number_text(float(read_numbers([example], mark)[0])),
            )
            self._notes.say("ambiguous-data", message, cells.name)
        column = self._numbers(cells, kind, [mark])
        assert column is not None
        return column

    def _packed_dates(self, cells: Column) -> Column | None:
        if not (pattern := self._settings.date_format).isalpha():
            return None
        numbers = plain_numbers(cells.values, ".", gaps=True) if cells.is_nominal else cells.data
        if numbers is None or not are_packed_dates(numbers, pattern):
            return None
        texts = _cleaned(_as_text(cells))
        return self._dates(replace(texts, values=tuple(text.zfill(len(pattern)) for text in texts.values)))

    def _numbers(self, cells: Column, kind: ColumnKind | None, marks: Sequence[str]) -> Column | None:
        for mark in marks:
            numbers = plain_numbers(cells.values, mark, gaps=True)
            if numbers is not None:
                cells, numbers = _without_blanks(cells, numbers)
                break
        if numbers is None or not len(numbers):
            mark = marks[0]
            cells = _cleaned(cells)
            if not kind and not _DIGIT.search("".join(cells.values[:1000])):
                return self._category(cells)
            readings = {mark: self._read(cells.values, mark)}
            if len(marks) > 1 and any("," in text or text.count(".") > 1 for text in cells.values):
                readings[","] = self._read(cells.values, ",")
            mark = min(readings, key=lambda mark: np.isnan(readings[mark]).sum())
            numbers = readings[mark]
        strays = self._strays(cells, numbers)
        if display_formats.are_dressed(list(compress(cells.values, strays))):
            bare = edited(cells, display_formats.bare_text)
            column = self._numbers(bare, kind, marks) if kind else self._category(cells)
            if column is not None:
                self._notes.say(
                    "ambiguous-data",
                    display_formats.dressed_notice(column, cells.values[strays.argmax()]),
                    cells.name,
                )
            return column
        if not kind and not np.isfinite(numbers).any():
            return self._dates(cells)
        if not strays.any() or kind:
            if len(marks) > 1 and not self._mark_is_clear(cells.values, numbers, mark):
                return None
            if not kind and (code := first_code(cells.values)):
                message = _(
                    'Column "{name}" was kept as text, as {text} would lose digits; '
                    "make it integer if it holds amounts.",
                    name=cells.name,
                    text=code[:40],
                )
                self._notes.say("kept-as-text", message, cells.name)
                return self._category(cells)
        if not self._accepts(cells, strays, kind, _("numbers")):
            return self._category(cells)
        if self._grouping is None:
            self._doubt_thousands(cells, mark)
        return _number_column(cells.name, _spread(cells, numbers), kind)

    def _doubt_thousands(self, cells: Column, mark: str) -> None:
        """2.125 beside 1,5 may be a slip of the hand, unless another value shows that thousands are set apart."""
        other = "." if mark == "," else ","
        if other not in (joined := "".join(cells.values)) or mark not in joined:
            return
        grouped = [text for text in cells.values if other in text and not isinstance(text, NumberCell)]
        if grouped and all(map(reads_two_ways, grouped)):
            message = _(
                'Column "{name}" has both points and commas, and {text} was read as {number}; '
                "if that is wrong, correct the file.",
                name=cells.name,
                text=grouped[0],
                number=grouped[0].replace(other, ""),
            )
            self._notes.say("ambiguous-data", message, cells.name)

    def _read(self, texts: Sequence[str], mark: str) -> np.ndarray:
        numbers = read_numbers(texts, mark, self._grouping)
        if infinity := self._settings.infinity_representation:
            for code, text in enumerate(texts):
                if text.removeprefix("-") == infinity:
                    numbers[code] = np.inf if text == infinity else -np.inf
        return numbers

    def _mark_is_clear(self, texts: Sequence[str], numbers: np.ndarray, mark: str) -> bool:
        clear = True
        for text, number in zip(texts, numbers.tolist(), strict=True):
            if ("." in text or "," in text) and number == number and not isinstance(text, NumberCell):
                if not reads_two_ways(text):
                    self.marks.add(mark)
                    return True
                clear = False
        return clear

    def _dates(self, cells: Column, declared: str = "") -> Column:
        pattern = self._settings.date_format
        kind: ColumnKind | None = "date_time" if declared else None
        readings = read_dates(cells.values, pattern, declared)
        if kind and np.isnan(readings[0]).all():
            readings = [
                display_formats.serial_dates(read_numbers([t.replace(",", ".") for t in cells.values], "."))
            ]
        if len(readings) > 1:
            message = _(
                'In column "{name}", {text} may have the day or the month first; '
                "set the date format, such as dd/MM/yyyy.",
                name=cells.name,
                text=cells.values[int(np.argmax(np.abs(readings[0] - readings[1]) > 0))],
            )
            return self._ambiguous(cells, kind, message)
        dated = kind or not np.isnan(readings[0]).all()
        strays = self._strays(cells, readings[0])
        if dated and self._accepts(cells, strays, kind, _("dates"), lenient=bool(pattern and not kind)):
            return Column.of_numbers(cells.name, _spread(cells, readings[0]), "date_time")
        if pattern and strays.any() and is_date(text := cells.values[strays.argmax()]):
            message = _(
                'Column "{name}" was kept as text, as {text} does not fit the date format {pattern}.',
                name=cells.name,
                text=text,
                pattern=pattern,
            )
            self._notes.say("stray-values", message, cells.name)
        return self._category(cells)

    def _ambiguous(self, cells: Column, kind: ColumnKind | None, message: Message) -> Column:
        """A column that reads two ways stays text, which is an error if its type is stated."""
        if kind:
            raise UserError(message, "ambiguous-data", column=cells.name)
        self._notes.say("ambiguous-data", message, cells.name)
        return self._category(cells)

    def _category(self, cells: Column, kind: ColumnKind | None = None) -> Column:
        if self._settings.read_na_as_missing:
            cells = edited(cells, lambda text: None if is_missing(text) else text)
        if alike := _alike(cells.values):
            message = _(
                'In column "{name}", "{one}" and "{other}" count as two values; '
                "if they mean the same, correct the file.",
                name=cells.name,
                one=alike[0],
                other=alike[1],
            )
            self._notes.say("similar-values", message, cells.name)
        kind = kind or ("binominal" if 0 < len(cells.values) <= 2 else "nominal")
        return replace(cells, kind=kind, values=tuple(map(str, cells.values)))

    @staticmethod
    def _strays(cells: Column, numbers: np.ndarray) -> np.ndarray:
        """For each value, whether it is neither read nor a way to say that it is missing."""
        strays = np.isnan(numbers)
        strays[strays] = [
            cells.values[code].lower() not in MISSING_NUMBERS for code in np.flatnonzero(strays)
        ]
        return strays

    def _accepts(
        self, cells: Column, strays: np.ndarray, kind: ColumnKind | None, what: object, lenient: bool = False
    ) -> bool:
        """Whether the column is of numbers or dates. The rows that say otherwise are reported."""
        if not strays.any():
            return True
        rows = np.flatnonzero(np.append(strays, False)[cells.data])
        filled = int((cells.data >= 0).sum())
        codes = sum(text[:1].isupper() for text in compress(cells.values, strays)) > 20  # such as PC 17599
        few = len(rows) <= max(2, filled / 10) or ((~strays).sum() > 10 and not codes)
        usual = (~strays).sum() > 1 and all(
            map(display_formats.belongs_among_numbers, compress(cells.values, strays))
        )
        if not kind and not usual and not (few and len(rows) <= filled / 2):
            return False
        places = [
            _(
                '"{text}" in row {row} (line {line})',
                text=cells.values[cells.data[row]][:40],
                row=row + 1,
                line=self._raw.line(row),
            )
            for row in rows[:SHOWN].tolist()
        ]
        where = places[0]
        for place in [*places[1:], *["…"] * (len(rows) > SHOWN)]:
            where = _("{first}, {second}", first=where, second=place)
        if lenient or self._settings.read_not_matching_values_as_missings:
            message = _('Read as missing in column "{name}": {where}.', name=cells.name, where=where)
            self._notes.say("stray-values", message, cells.name)
            return True
        if kind:
            message = _(
                'Column "{name}" should hold {what} but has {where}; '
                "correct the file, or change the type in the import dialog.",
                name=cells.name,
                what=what,
                where=where,
            )
            raise UserError(message, "bad-data", column=cells.name)
        message = _(
            'Column "{name}" holds {what}, except {where}, so it was read as text; '
            "correct the file, or read stray values as missing in the import dialog.",
            name=cells.name,
            what=what,
            where=where,
        )
        self._notes.say("stray-values", message, cells.name)
        return False
