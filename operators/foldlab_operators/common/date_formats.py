"""Reading and writing dates by Java's patterns, such as dd.MM.yyyy."""

from __future__ import annotations

import re
from functools import reduce
from itertools import pairwise

import numpy as np

from foldlab.catalog import Fixed, UserError
from foldlab.values import Column
from foldlab_operators import _
from foldlab_operators.common.calendar import position, valid
from foldlab_operators.common.columns import coded
from foldlab_operators.common.date_parser import WORD, YEAR_FIRST, ZONE, read_times, with_clock

ISO = "yyyy-MM-dd HH:mm:ss"
TIME_ZONE = Fixed(
    "time_zone", "SYSTEM", notice=_("Dates have no time zone in Foldlab: they stay as they are written.")
)
ANY_REST = r"(?!\d)(?s:.*)"
"""Java ignores whatever follows the date."""
_TOKEN = re.compile(r"'((?:[^']|'')*)'|([A-Za-z])\2*|.", re.DOTALL)
_MONTH_NAMES = "January February March April May June July August September October November December"
_DAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def _tokens(pattern: str) -> list[tuple[str | None, str]]:
    """Each run of a pattern letter as (letter, run), and other text as (None, text)."""
    tokens = []
    for match in _TOKEN.finditer(pattern):
        if match[2] and match[2] not in "yYMdHhmsSaEDZXz":
            message = _(
                'The date format "{pattern}" has the unknown letter {letter}; write one like {example}.',
                pattern=pattern[:80],
                letter=match[2],
                example=ISO,
            )
            raise UserError(message, "bad-parameter")
        tokens.append((match[2], match[0] if match[1] is None else match[1].replace("''", "'") or "'"))
    return _as_meant(tokens)


def _as_meant(tokens: list[tuple[str | None, str]]) -> list[tuple[str | None, str]]:
    """Mend letters in the wrong case. To Java, dd/mm/yyyy has minutes in it and DD counts from New Year."""
    letters = "".join(letter for letter, _run in tokens if letter).replace("Y", "y")
    letters = re.sub("(?<=[Hh])M(?![dDy])", "m", letters)
    letters = re.sub("(?<=[dDy])m(?!s)|(?<![Hh])m(?=[dDy])", "M", letters)
    letters = letters.replace("D", "d") if "M" in letters else letters
    meant = iter(letters if "s" in letters else letters.replace("mS", "ms"))
    return [((new := next(meant)), new * len(run)) if letter else (None, run) for letter, run in tokens]


def spelling_of(pattern: str, rest: str = "") -> re.Pattern[str]:
    """A Java date pattern as a spelling for `read_times`. `rest` is what may follow the date.

    A number has a fixed width only if another follows it.
    """
    parts = []
    for (letter, run), (following, _run) in pairwise([*_tokens(pattern.strip()), (None, "")]):
        if letter is None:
            parts.append(r"\s+" if run == " " else re.escape(run))
        elif letter in "EaZXz":
            parts.append({"E": WORD, "a": "(?P<a>[ap]m)"}.get(letter, ZONE))
        elif run.startswith("MMM"):
            parts.append(f"(?P<M>{WORD})")
        elif letter == "y":
            digits = r"\d{4}" if len(run) > 2 else r"\d\d" if following else r"\d{4}|\d\d"
            parts.append(f"(?P<y>{digits})")
        else:
            width = len(run) if following and following not in "EaZXz" else "1,9" if letter in "SD" else "1,2"
            parts.append(rf"(?P<{letter.replace('h', 'H')}>\d{{{width}}})")
    if "?P<H>" in (spelling := "".join(parts)) and "?P<a>" not in spelling:
        spelling += "(?: ?(?P<a>[ap]m))?"
    try:
        return re.compile(spelling + rest, re.IGNORECASE)
    except re.error:
        message = _(
            'The date format "{pattern}" cannot be read; write one like {example}.',
            pattern=pattern[:80],
            example=ISO,
        )
        raise UserError(message, "bad-parameter") from None


def parsed(column: Column, pattern: str | None) -> Column:
    """The dates that a nominal column spells, in ISO form without a pattern."""
    spellings = (
        [spelling_of(pattern, ANY_REST)]
        if pattern
        else [YEAR_FIRST, *map(spelling_of, ("yyyyMMdd", "yyyy-MM", "yyyy"))]
    )
    times = np.append(read_times(spellings, [value.strip() for value in column.values]), np.nan)[column.data]
    unread = np.isnan(times) & ~column.missing
    if unread.any():
        message = _(
            '"{text}" is not a date in the format {pattern}; correct the value or the format.',
            text=column.values[column.data[unread.argmax()]][:80],
            pattern=(pattern or ISO)[:80],
        )
        raise UserError(message, column=column.name or None)
    return Column.of_numbers(column.name, times, "date_time")


def formatted(column: Column, pattern: str) -> Column:
    """Dates as text. Months and days have their English names."""
    times = valid(column.data)
    distinct, ids = np.unique(np.nan_to_num(times), return_inverse=True)
    fields = [_field(distinct, *token) for token in _tokens(pattern)]
    texts = reduce(np.strings.add, fields, np.full(len(distinct), "")) if len(distinct) else distinct
    return coded(column.name, np.where(np.isnan(times), -1, ids), texts.tolist())


def _field(times: np.ndarray, letter: str | None, run: str) -> np.ndarray | str:
    if letter is None:
        return run
    if letter in "ZXz":
        return "UTC" if letter == "z" else "+0000"
    if letter == "a":
        return np.where(position(times, "hour") < 12, "AM", "PM")
    if letter == "E" or run.startswith("MMM"):
        names, unit = (_DAY_NAMES, ("day", "week")) if letter == "E" else (_MONTH_NAMES, ("month", "year"))
        listed = np.array([name if len(run) > 3 else name[:3] for name in names.split()])
        return listed[position(times, *unit).astype(int) - 1]
    units = {
        "y": "year",
        "M": "month",
        "m": "minute",
        "s": "second",
        "S": "millisecond",
        "H": "hour",
        "h": "hour",
    }
    numbers = position(times, units.get(letter, "day"), "year" if letter == "D" else None).astype(int)
    numbers = numbers % 100 if run == "yy" else (numbers + 11) % 12 + 1 if letter == "h" else numbers
    distinct, ids = np.unique(numbers, return_inverse=True)
    return np.array([str(number).zfill(len(run)) for number in distinct], str)[ids]


def date_in(text: str) -> float:
    """A typed date: in ISO form, or in the American one that RapidMiner writes."""
    (time,) = read_times([with_clock(spelling_of("MM/dd/yyyy").pattern)], [text.strip()])
    return parsed(Column.of_texts("", [text]), None).data[0] if np.isnan(time) else time
