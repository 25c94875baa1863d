"""What a Log reads, and the rows that it collects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from foldlab.messages import Message
from foldlab.values import Column, LogTable
from foldlab.values.table import LogSource

Loggable = float | str | None
"""What a cell of a log holds."""


class Remarked(NamedTuple):
    """A value for a log, with the warnings that go with it.

    The function given to `Context.publish` may return one. Its `notices` become warnings only if the value is read.

    >>> from foldlab.catalog import Domain
    >>> score = Remarked(0.5, [Domain("course").message("Only {count} rows were tested.", count=2)])
    >>> score.value, [notice.english() for notice in score.notices]
    (0.5, ['Only 2 rows were tested.'])
    """

    value: Loggable
    notices: Sequence[Message]


@dataclass
class LogBook:
    """The rows that one Log has collected so far.

    Args:
        columns: The names of the columns.
        rows: For each row, a cell for each column.

    >>> book = LogBook(["k", "accuracy"], keep=(1, 2, True))
    >>> book.rows += [[1, 0.7], [3, 0.9], [5, 0.8]]
    >>> book.table("Log").cells()
    [(3, 0.9), (5, 0.8)]
    """

    columns: list[str]
    rows: list[list[Loggable]] = field(default_factory=list)
    automatic: bool = False
    """Kept by a loop itself, not by a Log."""
    keep: tuple[int, int, bool] | None = None
    """Show only some rows: the column that decides, how many, and whether the highest or the lowest."""
    parameters: dict[str, str] = field(default_factory=dict)
    """For each column that records a parameter, that parameter's key."""
    sources: dict[str, LogSource] = field(default_factory=dict)
    """For each column that records a value, where it is read."""

    def table(self, name: str) -> LogTable:
        columns = [_column(title, [row[i] for row in self.rows]) for i, title in enumerate(self.columns)]
        table = LogTable(name, columns, self.parameters, self.sources)
        if self.keep is None:
            return table
        column, count, highest = self.keep
        best = (table.columns[column].data * (-1 if highest else 1)).argsort(kind="stable")[:count]
        return LogTable(name, table.take(np.sort(best)).columns, self.parameters, self.sources)


def _column(name: str, cells: list[Loggable]) -> Column:
    if any(isinstance(cell, str) for cell in cells):
        return Column.of_texts(name, [None if cell is None else str(cell) for cell in cells])
    whole = all(isinstance(cell, int | None) for cell in cells)
    return Column.of_numbers(name, cells, "integer" if whole else "real")
