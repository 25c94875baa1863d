"""A table with a line above it that filters its rows."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from foldlab.gui.results.parts import label
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.table_models import BlockModel
from foldlab.gui.widgets import row
from foldlab.messages import tr
from foldlab.report.row_filter import RowFilter
from foldlab.values.blocks import SearchableTable


class SearchableTableView(TitledTable):
    def __init__(self, table: SearchableTable) -> None:
        super().__init__(BlockModel(table), table.title)
        self._table, self._filter = table, RowFilter(table)
        hint = tr("Filter, such as: {example}", example=self._filter.example())
        self.search = QLineEdit(clearButtonEnabled=True, placeholderText=hint)
        self.search.setMinimumWidth(self.fontMetrics().horizontalAdvance(hint) + 40)
        self.search.setAccessibleName(tr("Filter the rows"))
        self.search.textChanged.connect(self._show_matching)
        self.count = label("", "muted", wrap=False)
        self.body.insertLayout(1, row(self.search, self.count, wide=self.search))
        self.view.setMinimumSize(self.view.minimumSizeHint())  # or the page would jump while one types

    def _show_matching(self, text: str) -> None:
        rows, header = self._filter.matching(text), self.view.horizontalHeader()
        widths = [header.sectionSize(column) for column in range(header.count())]
        self.view.show_model(BlockModel(replace(self._table, rows=rows)))
        self.view.cells.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        for column, width in enumerate(widths):
            header.resizeSection(column, width)
        self.count.setText(
            tr("{shown} of {total}", shown=len(rows), total=len(self._table.rows)) if text else ""
        )
