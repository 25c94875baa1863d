"""From lines of text to rows of fields."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from foldlab.catalog import UserError
from foldlab_operators import _
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.table_files.cells.numbers import is_number
from foldlab_operators.table_files.layout.records import Record
from foldlab_operators.table_files.raw_table import LONGEST_LINE, Notes, Settings

SPACES = r"\s+"
_MARKER = "\x1f"
"""Stands in for a separator that is a pattern."""


@dataclass(frozen=True)
class Dialect:
    separator: str
    """One character, or a regular expression."""
    quote: str = '"'
    """Empty if there is none, as are `escape` and `comments`."""
    escape: str = ""
    comments: str = ""
    trim: bool = False


def find_dialect(lines: Sequence[str], settings: Settings, notes: Notes) -> Dialect:
    separator, quote = settings.column_separators, settings.quotes_character
    escape = settings.escape_character or settings.escape_character_for_quotes
    comments = (settings.comment_characters or "#") if settings.skip_comments else ""
    if not separator:
        sample = [line for line in lines if line.strip() and line[0] not in comments]
        found = _sniff(sample, settings.decimal_character)
        separator = found.separator
        notes.detected["column_separators"] = separator.replace("\t", r"\t")
        if not quote and found.quote != '"':
            quote = notes.detected["quotes_character"] = found.quote
        if not escape and found.escape:
            escape = notes.detected["escape_character"] = found.escape
    if re.fullmatch(r"\\[^A-Za-z0-9]", separator):
        separator = separator[1]
    quote = (quote or '"') if settings.use_quotes else ""
    separator = "\t" if separator == r"\t" else separator
    if separator in (quote, escape, "\n", "\r"):
        raise UserError(
            _("The separator cannot also be a quote, an escape or a line end; choose another."),
            "bad-parameter",
        )
    return Dialect(separator, quote, "" if escape == quote else escape, comments, settings.trim_lines)


def _sniff(lines: Sequence[str], decimal: str) -> Dialect:
    import clevercsv

    if (
        all(re.fullmatch(r"[0-9]+( [0-9]+)*\s*", line) for line in lines)
        and len({len(line.split()) for line in lines}) > 2
    ):
        return Dialect(SPACES)  # baskets of numbered items
    sample = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    separators = "\t;|" + "," * (not _has_decimal_commas(lines, decimal)) + " " * _has_spaced_columns(lines)
    found = clevercsv.Detector().detect(sample, delimiters=separators)
    if not found or not found.delimiter:  # one column
        return Dialect(SPACES if _is_aligned(lines) else "\t")
    aligned = found.delimiter == " " or (found.delimiter == "\t" and _is_aligned(lines))
    separator = SPACES if aligned else found.delimiter
    # CleverCSV also offers ~, and in ragged rows takes a lone apostrophe for a quote.
    edge = re.escape(found.delimiter)
    single = found.quotechar == "'" and re.search(rf"(?m)(^|{edge}) ?'[^'\n]*'({edge}|$)", sample)
    return Dialect(separator, "'" if single else '"', "\\" if found.escapechar == "\\" else "")


def _has_decimal_commas(lines: Sequence[str], decimal: str) -> bool:
    """Whether this is one column of numbers, as a line without a comma or the setting shows."""
    numbers = sum(is_number(line.strip()) for line in lines[1:]) > len(lines[1:]) * 0.8
    return numbers and (decimal == "," or any("," not in line for line in lines))


def _has_spaced_columns(lines: Sequence[str]) -> bool:
    """As against one column of names or sentences."""
    rows = [line.split() for line in (*lines[:1], *lines[len(lines) // 2 :])]
    widths = {len(row) for row in rows[1:]}
    if len(widths) != 1 or min(map(len, rows)) < 2 or "\t" in lines[-1]:
        return False
    three = len(lines) > 3 and all(len(line.split()) == 3 for line in lines)
    return max(widths) > 3 or three or all(any(map(is_number, row)) for row in rows[1:])


def _is_aligned(lines: Sequence[str]) -> bool:
    """Whether tabs only line the columns up: some are doubled, or runs of spaces part other numbers."""
    tabs = {line.strip().count("\t") for line in lines}
    ragged = len(tabs) > 1 and len({line.count("\t") for line in lines}) > 1
    spaced = len(lines) > 1 and all(re.search(r"[0-9.] {2,}-?[0-9?]", line) for line in lines[1:])
    if not any(tabs) or not (ragged or spaced):
        return False
    widths = {len(re.findall(r'"[^"]*"|\S+', line)) for line in lines}
    return len(widths) == 1 and (spaced or min(widths) <= min(tabs) + 1)


def records(lines: Iterable[str], dialect: Dialect, notes: Notes) -> Iterator[Record]:
    """The rows, each with the number of its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    patterned = len(dialect.separator) > 1
    splitter = _splitter(dialect) if patterned else None
    trim = dialect.trim or (patterned and Pattern(dialect.separator).matches(" "))
    escape = dialect.escape
    escapable = re.escape(dialect.quote + escape + ("" if patterned else dialect.separator))
    taken: list[str] = []  # the lines of the row that is being read
    number = 0

    def prepared() -> Iterator[str]:
        nonlocal number
        for line in lines:
            number += 1
            if not taken:
                if dialect.comments and line.lstrip()[:1] in tuple(dialect.comments):
                    continue
                if trim:
                    line = line.strip(" \r\n" if dialect.separator == "\t" else None) + "\n"
            if dialect.comments and any(mark in line for mark in dialect.comments):
                line = _uncommented(line, dialect, bool(taken))
            if escape and escape in line:  # before any other character it stays, as in C:\data
                line = re.sub(
                    rf"({re.escape(escape)})([{escapable}])?", lambda m: m[1] + (m[2] or m[1]), line
                )
            if splitter:
                line = splitter(line, bool(taken))
            taken.append(line)
            yield line

    def reader(source: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            source,
            delimiter=_MARKER if patterned else dialect.separator,
            quotechar=dialect.quote or None,
            quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
            escapechar=escape or None,
            skipinitialspace=dialect.separator != " ",
            strict=strict,
        )

    rows = reader(prepared(), strict=True)
    while True:
        try:
            for cells in rows:
                if len(taken) > 1:
                    _doubt_quote(taken, len(cells), number + 1 - len(taken), dialect, notes)
                yield Record(number + 1 - len(taken), cells)
                taken.clear()
            return
        except csv.Error as error:
            # Text after a closing quote is harmless. A quote left open would swallow the rows below.
            line = number + 1 - len(taken)
            if len(taken) > 1 or taken[0].count(dialect.quote or '"') % 2:
                message = _(
                    'A quote on line {line} is not closed; correct the file, or turn off "use quotes".',
                    line=line,
                )
                raise UserError(message, "bad-data") from error
            yield Record(line, next(reader([taken.pop()], strict=False)))


def _doubt_quote(lines: Sequence[str], width: int, number: int, dialect: Dialect, notes: Notes) -> None:
    """Point out two stray quotes, such as marks for inches, that make one value of the rows between them."""
    rows = [
        line.strip().split(dialect.separator if len(dialect.separator) == 1 else _MARKER) for line in lines
    ]
    rows = [row for row in rows if row != [""]]
    fitting = [row for row in rows if len(row) == width]
    if len(fitting) < max(2, 0.8 * len(rows)):
        return
    if len(fitting) > 2 or any(all(map(is_number, cells)) for cells in zip(*fitting, strict=True)):
        message = _(
            "A quote on line {line} makes one value of the lines up to {last}; "
            'if they are rows of their own, turn off "use quotes".',
            line=number,
            last=number + len(lines) - 1,
        )
        notes.say("ambiguous-data", message)


def _outside_quotes(line: str, quote: str, inside: bool) -> tuple[list[str], range]:
    """The pieces between a line's quotes, and the positions of those that are not quoted."""
    pieces = line.split(quote) if quote else [line]
    return pieces, range(inside, len(pieces), 2)


def _uncommented(line: str, dialect: Dialect, inside: bool) -> str:
    pieces, outside = _outside_quotes(line, dialect.quote, inside)
    for index in outside:
        if match := re.search(f"[{re.escape(dialect.comments)}]", pieces[index]):
            return dialect.quote.join([*pieces[:index], pieces[index][: match.start()]]).rstrip(" ") + "\n"
    return line


def _splitter(dialect: Dialect) -> Callable[[str, bool], str]:
    """What puts the marker in place of a separator that is a pattern."""
    pattern = Pattern(dialect.separator)
    if pattern.matches(""):
        message = _(
            'The separator "{text}" is neither one character nor a usable regular expression; correct it.',
            text=dialect.separator,
        )
        raise UserError(message, "bad-parameter", parameter="column_separators")
    # Aligned columns are common, and their pattern is safe without a time limit.
    marked = partial(re.compile(SPACES).sub, _MARKER) if pattern.text == SPACES else pattern.replacer(_MARKER)

    def split(line: str, inside: bool) -> str:
        pieces, outside = _outside_quotes(line.rstrip("\r\n"), dialect.quote, inside)
        if not inside and len(pieces) % 2 == 0 and marked(pieces[-2])[-1:] not in ("", _MARKER):
            pieces[-2:] = [dialect.quote.join(pieces[-2:])]  # a quote within a value opens nothing
        for index in outside:
            pieces[index] = marked(pieces[index])
        return dialect.quote.join(pieces) + "\n"

    return split
