"""A table on the screen: it sorts, copies and exports."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QMimeData, QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QFontMetrics, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from foldlab.gui import theme
from foldlab.gui.actions import make_action
from foldlab.gui.results import export
from foldlab.gui.results.parts import label, menu_button, packed, tool
from foldlab.gui.results.table_models import CellModel
from foldlab.gui.theme import icon
from foldlab.gui.widgets import ENTER, Index, column
from foldlab.messages import Words, tr
from foldlab.report import table_formats
from foldlab.report.text import cell_text, shortened
from foldlab.values.blocks import Block, Cell, Sparkline, Table

MOST_COPIED, MOST_PRINTED = 1_000_000, 50_000
MEASURED_COLUMNS, MEASURED_ROWS = 40, 25
FITTED_ROWS = 22
WIDEST = 340
_SHEET = """
QTableView {{ border: 1px solid {c.border}; gridline-color: {c.hover}; background: {c.base};
    selection-background-color: {c.selection}; selection-color: {c.text}; }}
QTableView:focus {{ border-color: {c.accent}; }}
QTableView::item {{ padding: 0 5px; }}
QHeaderView {{ background: {c.base}; }}
QHeaderView::section, QTableCornerButton::section {{ background: {c.window}; color: {c.muted}; border: none;
    border-right: 1px solid {c.hover}; border-bottom: 1px solid {c.hover}; padding: 4px 8px; }}
QHeaderView::section:vertical {{ padding: 0 6px; }}
QHeaderView::up-arrow, QHeaderView::down-arrow {{ width: 0; }}
"""


class _Sparklines(QStyledItemDelegate):
    """Paints the cells that are small charts."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = cast(CellModel, index.model())
        if isinstance(cell := model.cell(model.source_row(index.row()), index.column()), Sparkline):
            room = QRectF(option.rect).adjusted(8, 4, -8, -4)
            step = room.width() / max(len(cell.heights), 4)
            for place, share in enumerate(cell.heights):
                height = share and max(share * room.height(), 1)
                bar = QRectF(room.left() + place * step, room.bottom() - height, step - 1, height)
                painter.fillRect(bar, QColor(theme.colors().accent))


class CellView(QTableView):
    """Asks for just the room that its cells need, up to `FITTED_ROWS` rows."""

    opened = Signal(int, int)
    """A cell was double-clicked, or Enter was pressed on it. Its row counts in the source, however it is sorted."""

    row_chosen = Signal(int)

    def __init__(self, numbered: bool) -> None:
        super().__init__(wordWrap=False, tabKeyNavigation=False, cornerButtonEnabled=False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 10)
        rows.setVisible(numbered)
        columns.setDefaultSectionSize(110)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.setSortIndicatorClearable(True)
        columns.sortIndicatorChanged.connect(self.scrollToTop)
        self._numbered = numbered
        self.setItemDelegate(_Sparklines(self))
        self.doubleClicked.connect(self._open)
        theme.changed.connect(self._dress)
        self._dress()

    def _dress(self) -> None:
        self.setStyleSheet(_SHEET.format(c=theme.colors()))

    def show_model(self, model: CellModel) -> None:
        self.cells = model  # the view does not own its model
        self.setModel(model)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that shares the selection asks about every selected row each time it paints.
            header.setSelectionModel(QItemSelectionModel(model, model))
        self.horizontalHeader().setVisible(any(model.header))
        if self._numbered:
            self.verticalHeader().setFixedWidth(
                self.fontMetrics().horizontalAdvance(f"{model.rowCount()}") + 16
            )

    def fit_columns(self) -> None:
        bold, model = QFont(self.font()), self.cells
        bold.setBold(True)
        plain, strong = self.fontMetrics().horizontalAdvance, QFontMetrics(bold).horizontalAdvance
        count = model.rowCount()
        rows = {*range(min(count, MEASURED_ROWS)), *range(max(count - 2, 0), count)}
        for j in range(model.columnCount()):
            widths = [plain(line) + 28 for line in model.heading(j).split("\n")]
            if j < MEASURED_COLUMNS:
                cells = [model.cell(i, j) for i in rows]
                widths += [
                    136 if isinstance(c, Sparkline) else strong(cell_text(c)[:200]) + 24 for c in cells
                ]
            prose = j == model.columnCount() - 1 or model.columnCount() <= 4
            widest = WIDEST + 260 if prose else WIDEST
            self.setColumnWidth(j, min(max(*widths, 48 if j < MEASURED_COLUMNS else 90), widest))

    def _height(self, rows: int) -> int:
        header = self.horizontalHeader()
        top = 0 if header.isHidden() else header.sizeHint().height()
        bar = self.horizontalScrollBar().sizeHint().height() if self.horizontalScrollBar().maximum() else 0
        return top + rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth() + bar

    def sizeHint(self) -> QSize:
        count = self.cells.rowCount()
        side = self.verticalHeader().width() if self._numbered else 0
        bar = self.verticalScrollBar().sizeHint().width() if count > FITTED_ROWS else 0
        width = self.horizontalHeader().length() + side + bar + 2 * self.frameWidth()
        return QSize(width, self._height(min(count, FITTED_ROWS)))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self._height(min(self.cells.rowCount(), 8)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(self.cells.source_row(index.row()), index.column())

    def offer_rows(self, chosen: Callable[[int], object]) -> None:
        """Let the user go from row to row, beginning at the first. `chosen` gets each one's row in the source."""
        self.row_chosen.connect(chosen)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.selectRow(0)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(self.cells.source_row(index.row()))

    def selected(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns that the selection touches. Without one, all of them."""
        rows, columns = np.zeros(self.cells.rowCount(), bool), np.zeros(self.cells.columnCount(), bool)
        selection = self.selectionModel().selection()
        for part in map(selection.at, range(selection.count())):
            rows[part.top() : part.bottom() + 1] = columns[part.left() : part.right() + 1] = True
        if not rows.any():
            rows[:] = columns[:] = True
        return np.flatnonzero(rows), np.flatnonzero(columns)


class TitledTable(QWidget):
    """The cells under their title and buttons. With `fill` it takes all the room that it is given."""

    def __init__(
        self, model: CellModel, title: Words = "", *, fill: bool = False, numbered: bool = False
    ) -> None:
        super().__init__()
        self._title = str(title)
        self.view = CellView(numbered)
        self.view.show_model(model)
        self.view.fit_columns()
        self.view.setAccessibleName(self._title)
        self.view.setSortingEnabled(any(model.header))
        self.copy_action = QAction(icon("copy", "muted"), tr("Copy"), self)
        self.copy_word = make_action(self, tr("Copy for Word or LibreOffice"), self._copy_for_word)
        self.copy_latex = make_action(self, tr("Copy as LaTeX"), partial(self._copy_as, table_formats.latex))
        self.copy_markdown = make_action(
            self, tr("Copy as Markdown"), partial(self._copy_as, table_formats.markdown)
        )
        copies = [self.copy_action, self.copy_word, self.copy_latex, self.copy_markdown]
        self.export_action = QAction(icon("download", "muted"), tr("Export as CSV…"), self)
        self.copy_action.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_action.triggered.connect(self._copy)
        self.export_action.triggered.connect(self._export)
        self.view.addActions([*copies, self.export_action])
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        self.heading = label(shortened(title, 90), "heading", wrap=False)
        self.heading.setMinimumWidth(1)
        self.body = layout = column(self, spacing=2)
        copy = menu_button("copy", tr("Copy the selected cells, or the whole table"), copies)
        layout.addLayout(packed(self.heading, None, copy, tool(self.export_action)))
        layout.addWidget(self.view, 1)
        long = model.rowCount() > FITTED_ROWS
        self.setProperty("grows", fill or long)
        if not fill:
            self.setProperty("narrow", True)
            spare = self.heading.sizeHint().width() + 84 - self.view.sizeHint().width()
            if spare > 0 and model.columnCount():  # as wide as its title
                self.view.setColumnWidth(0, self.view.columnWidth(0) + spare)
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        if not fill and not long:
            self.view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.view.horizontalScrollBar().rangeChanged.connect(self.view.updateGeometry)
            layout.setStretch(1, 0)
            layout.addStretch(1)

    def shown_blocks(self) -> list[Block]:
        return self.view.cells.blocks()

    def _copy(self) -> None:
        """As tab-separated text, which spreadsheets paste. Whole columns come with their names."""
        model, (rows, columns) = self.view.cells, self.view.selected()
        if self._too_many(len(rows) * len(columns), MOST_COPIED):
            return
        named = len(rows) == model.rowCount() and any(model.header)
        lines: list[Sequence[Cell]] = [[model.header[j] for j in columns]] if named else []
        lines += zip(*(model.copied(rows, j) for j in columns), strict=True)
        QApplication.clipboard().setText(export.clipboard_text(lines))

    def _too_many(self, cells: int, most: int) -> bool:
        if cells > most:
            text = tr("That is more than {count} cells; select fewer, or export the table.", count=most)
            export.complain(self.window(), text)
        return cells > most

    def _for_print(self) -> Table | None:
        """The selected cells as they are shown. One cell is where the user clicked, so it stands for all."""
        model, (rows, columns) = self.view.cells, self.view.selected()
        if len(rows) * len(columns) == 1:
            rows, columns = np.arange(model.rowCount()), np.arange(model.columnCount())
        if self._too_many(len(rows) * len(columns), MOST_PRINTED):
            return None
        return model.excerpt(rows.tolist(), columns.tolist())

    def _copy_as(self, write: Callable[[Table], str]) -> None:
        if table := self._for_print():
            QApplication.clipboard().setText(write(table))

    def _copy_for_word(self) -> None:
        if table := self._for_print():
            content = QMimeData()
            content.setHtml(table_formats.word(table))
            content.setText(export.clipboard_text([table.header, *table.rows]))
            QApplication.clipboard().setMimeData(content)

    def _export(self) -> None:
        export.export_table(self.window(), self._title, self.view.cells.as_table)
