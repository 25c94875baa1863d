"""Qt models over a block's table and over an ExampleSet. They read a cell only when it is on the screen."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from foldlab.gui import theme
from foldlab.gui.widgets import Index, tooltip
from foldlab.language import localized
from foldlab.messages import Message, tr
from foldlab.names import distinct
from foldlab.report.text import cell_text, is_number, shortened
from foldlab.values import Column, ExampleSet
from foldlab.values.blocks import Block, Cell, Number, Sparkline, Table
from foldlab.values.terms import kind_term, role_term
from foldlab.views.classes import ConfusionTable
from foldlab.views.tables import LOG_ROWS, cell_format, first_rows

Role = Qt.ItemDataRole
ROOT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CellModel(QAbstractTableModel):
    """`order` gives the source row of each row shown; None is the source's own order."""

    def __init__(self, rows: int, header: Sequence[str], numeric: Sequence[bool]) -> None:
        super().__init__()
        self.header = header
        self._alignments = [RIGHT if each else LEFT for each in numeric]
        self.order: np.ndarray | None = None
        self._rows = rows
        self._sorted = -1, ""

    def cell(self, row: int, column: int) -> Cell:
        """`row` counts in the source."""
        raise NotImplementedError

    def sort_keys(self, column: int) -> np.ndarray:
        """A number for each row that may move. NaN comes last."""
        raise NotImplementedError

    def as_table(self) -> ExampleSet:
        """All of it, in the order shown."""
        raise NotImplementedError

    def blocks(self) -> list[Block]:
        """The same as blocks, of which a long table's hold its first rows."""
        return first_rows(self.as_table(), LOG_ROWS)

    def copied(self, rows: np.ndarray, column: int) -> list[Any]:
        """These shown rows of a column, for the clipboard."""
        raise NotImplementedError

    def excerpt(self, rows: list[int], columns: list[int]) -> Table:
        """These shown rows and columns."""
        cells = [[self.cell(self.source_row(row), column) for column in columns] for row in rows]
        return Table("", [self.header[column] for column in columns], cells)

    def look(self, row: int, column: int, role: int) -> Any:
        return None

    def source_row(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self.source_row(index.row()), index.column()
        if role == Role.DisplayRole:
            cell = self.cell(row, column)
            return "" if isinstance(cell, Sparkline) else shortened(cell_text(cell), 300)
        if role == Role.TextAlignmentRole:
            return self._alignments[column]
        if role == Role.ToolTipRole:
            cell = self.cell(row, column)
            value = cell.value if isinstance(cell, Number) else cell
            text = (
                localized(value, ".15g")
                if isinstance(value, float) and not math.isnan(value)
                else cell_text(cell)
            )
            return tooltip(text) if text else None
        if role == Role.ForegroundRole and self.cell(row, column) is None:
            return QColor(theme.colors().muted)
        return self.look(row, column, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == Role.DisplayRole:
                return str(self.source_row(section) + 1)
            return RIGHT if role == Role.TextAlignmentRole else None
        if role == Role.DisplayRole:
            sorted_by, arrow = self._sorted
            return (arrow if section == sorted_by else "") + self.heading(section)
        if role == Role.ToolTipRole and self.header[section]:
            return tooltip(self.header[section])
        return self._alignments[section] if role == Role.TextAlignmentRole else None

    def heading(self, column: int) -> str:
        return shortened(self.header[column], 36)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.order, self._sorted = None, (column, "↑" if order == Qt.SortOrder.AscendingOrder else "↓")
        if column >= 0:
            keys = self.sort_keys(column)
            moved = (keys if order == Qt.SortOrder.AscendingOrder else -keys).argsort(kind="stable")
            self.order = np.r_[moved, np.arange(len(keys), self._rows)]
        self.endResetModel()


def _text_ranks(texts: Sequence[str]) -> np.ndarray:
    ranks = np.empty(len(texts))
    ranks[sorted(range(len(texts)), key=[text.casefold() for text in texts].__getitem__)] = range(len(texts))
    return ranks


def _number(cell: Cell) -> float:
    if isinstance(cell, Number):
        return cell.value
    return math.nan if cell is None or isinstance(cell, Message | str) else float(cell)


class BlockModel(CellModel):
    def __init__(self, table: Table) -> None:
        self.table = table
        self._row = lru_cache(512)(table.rows.__getitem__)
        sample = [self._row(index) for index in range(min(len(table.rows), 30))]
        count = max(map(len, [table.header, *sample]))
        header = [*map(str, table.header), *[""] * (count - len(table.header))]
        numeric = [
            bool(table.header) and any(is_number(row[j]) for row in sample if j < len(row))
            for j in range(count)
        ]
        super().__init__(len(table.rows), header, numeric)

    def cell(self, row: int, column: int) -> Cell:
        cells = self._row(row)
        return cells[column] if column < len(cells) else ""

    def blocks(self) -> list[Block]:
        return [self.table]

    def excerpt(self, rows: list[int], columns: list[int]) -> Table:
        table, sources = self.table, list(map(self.source_row, rows))
        places = ((i, j, (row, column)) for i, row in enumerate(sources) for j, column in enumerate(columns))
        emphasis = frozenset((i, j) for i, j, source in places if source in table.emphasis)
        footer = sum(row >= self.rowCount() - table.footer for row in sources)
        return replace(super().excerpt(rows, columns), title=table.title, emphasis=emphasis, footer=footer)

    def sort_keys(self, column: int) -> np.ndarray:
        cells = [self.cell(row, column) for row in range(self.rowCount() - self.table.footer)]
        if any(map(is_number, cells)):
            return np.array([_number(cell) for cell in cells])
        return _text_ranks([cell_text(cell) for cell in cells])

    def as_table(self) -> ExampleSet:
        rows = [self.table.rows[self.source_row(row)] for row in range(self.rowCount())]
        columns = []
        for j, name in enumerate(distinct(self.header)):
            cells = [row[j] if j < len(row) and row[j] != "" else None for row in rows]
            if all(cell is None or is_number(cell) for cell in cells):
                columns.append(Column.of_numbers(name, [_number(cell) for cell in cells], "integer"))
            else:
                texts = [
                    cell if cell is None else cell_text(cell) if is_number(cell) else str(cell)
                    for cell in cells
                ]
                columns.append(Column.of_texts(name, texts))
        return ExampleSet(columns)

    def copied(self, rows: np.ndarray, column: int) -> list[Any]:
        return [self.cell(self.source_row(row), column) for row in rows.tolist()]

    def look(self, row: int, column: int, role: int) -> Any:
        table = self.table
        in_footer = row >= self.rowCount() - table.footer
        if role == Role.FontRole and (row, column) in table.emphasis:
            font = QFont()
            font.setBold(True)
            return font
        colors = theme.colors()
        count = table.count_at(row, column) if isinstance(table, ConfusionTable) else None
        if role == Role.ForegroundRole and count == 0:
            return QColor(colors.disabled)
        if role != Role.BackgroundRole:
            return None
        if isinstance(table, ConfusionTable) and count is not None:
            tint = QColor(colors.accent if row == column - 1 else colors.error)
            tint.setAlphaF(0.08 + 0.3 * count / table.counts[column - 1].sum() if count else 0)
            return tint
        return QColor(colors.window) if in_footer else None


class ExampleModel(CellModel):
    def __init__(self, table: ExampleSet) -> None:
        super().__init__(len(table), table.names, [column.is_numeric for column in table.columns])
        self.table = table
        self._format = lru_cache(512)(partial(cell_format, table))

    def cell(self, row: int, column: int) -> Cell:
        source = self.table.columns[column]
        value = source.base.item(row if source.rows is None else source.rows[row])
        if source.is_nominal:
            return None if value < 0 else source.values[value]
        if source.kind == "date_time":
            return Column.of_numbers("", [value], "date_time").tolist()[0]
        return None if math.isnan(value) else self._format(source.name)(value)

    def sort_keys(self, column: int) -> np.ndarray:
        source = self.table.columns[column]
        return np.r_[_text_ranks(source.values), np.nan][source.data] if source.is_nominal else source.data

    def as_table(self) -> ExampleSet:
        return self.table if self.order is None else self.table.take(self.order)

    def copied(self, rows: np.ndarray, column: int) -> list[Any]:
        alone = self.table.having([self.table.columns[column]])
        return alone.take(rows if self.order is None else self.order[rows]).columns[0].tolist()

    def _role(self, column: int) -> str:
        role = self.table.roles.get(self.header[column], "")
        return "confidence" if role.startswith("confidence_") else role

    def heading(self, column: int) -> str:
        """The second line gives the type and any role."""
        kind, role = kind_term(self.table.columns[column].kind), shortened(role_term(self._role(column)), 20)
        return f"{super().heading(column)}\n{tr('{role}, {type}', role=role, type=kind) if role else kind}"

    def look(self, row: int, column: int, role: int) -> Any:
        if role != Role.BackgroundRole or not (held := self._role(column)):
            return None
        colors = theme.colors()
        tints = {"label": colors.success, "prediction": colors.accent, "confidence": colors.warning}
        tint = QColor(tints.get(held, colors.muted))
        tint.setAlphaF(0.11)
        return tint
