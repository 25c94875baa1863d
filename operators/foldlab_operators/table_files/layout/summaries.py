"""Rows of totals and means below a table, which are no examples."""

import math
import re
from collections.abc import Sequence
from statistics import fmean, median

from foldlab_operators.table_files.cells.display_formats import bare_text
from foldlab_operators.table_files.cells.numbers import is_missing, read_number
from foldlab_operators.table_files.cells.unnamed_summary import doubt_summary
from foldlab_operators.table_files.layout.records import JUDGED_COLUMNS, Record, cell_at, is_value
from foldlab_operators.table_files.raw_table import Notes

SUMMARY = re.compile(
    r"\s*(?:(?P<sum>(?:grand )?totals?|sum|suma|razem|ogółem|łącznie)"
    r"|(?P<mean>averages?|avg|means?|overall|[śs]redni[aoe]|mediana?)"
    r"|std?|sd|stdd?ev|standard deviation|odch|odchylenie|variance|wariancja|min|max|m..imum|count|rank|wins)"
    r"\b[.:]?\s*(?P<more>.{0,30})",
    re.IGNORECASE,
)
MOST_SUMMARIES = 8


def summary_lines(last: Sequence[Record], head: Sequence[Record], notes: Notes) -> list[int]:
    """The lines of those of a table's last rows that sum it up. `head` is its first rows, which may be all."""
    titled: list[tuple[Record, re.Match[str]]] = []
    for row in reversed(last):
        if not (title := _title(row, [*head, *last])):
            break
        titled.insert(0, (row, title))
    above = [row for row in head if titled and row.line < titled[0][0].line]
    if len(above) < 2:
        return []
    for row, title in titled:
        if _sums_up(row, title, above, whole=len(above) < len(head)):
            return [each.line for each, own in titled if each.line >= row.line or not own["more"]]
    for row, title in titled:
        if (title["sum"] or title["mean"]) and any(is_value(bare_text(cell.strip())) for cell in row.cells):
            doubt_summary(row.line, notes)
    return []


def _title(row: Record, rows: Sequence[Record]) -> re.Match[str] | None:
    """A word such as "Total" that no other row has in that column."""
    others = [other for other in rows if other.line != row.line]
    for position, cell in enumerate(row.cells):
        if (match := SUMMARY.fullmatch(cell)) and all(cell_at(o, position) != cell.strip() for o in others):
            return match
    return None


def _sums_up(row: Record, title: re.Match[str], above: Sequence[Record], whole: bool) -> bool:
    """Whether some number in the row is what its title says. Unless all rows were seen, whether it can be."""
    cells = [bare_text(cell.strip()) for cell in row.cells[:JUDGED_COLUMNS]]
    alone = sum(not is_missing(cell) and not is_value(cell) for cell in cells) <= 1
    for position, cell in enumerate(cells):
        for mark in ".,":
            stated = read_number(cell, mark)
            numbers = [read_number(bare_text(cell_at(other, position)), mark) for other in above]
            if not math.isfinite(stated) or not (seen := list(filter(math.isfinite, numbers))):
                continue
            if whole:
                rounding = 0.51 * 10.0 ** -len(cell.partition(mark)[2])
                results = (
                    [sum(seen)] if title["sum"] else [fmean(seen), median(seen)] if title["mean"] else []
                )
                if any(math.isclose(stated, result, rel_tol=1e-3, abs_tol=rounding) for result in results):
                    return True
            elif not title["more"] and (
                abs(stated) > abs(sum(seen)) if title["sum"] else title["mean"] and alone
            ):
                return True
    return False
