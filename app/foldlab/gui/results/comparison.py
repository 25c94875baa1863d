"""Earlier runs, and the chosen ones side by side."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QSplitter

from foldlab.gui.results.blocks import blocks_page
from foldlab.gui.results.parts import Opener, Slot, page
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.table_models import BlockModel
from foldlab.messages import tr
from foldlab.report.comparison import comparison, overview
from foldlab.report.history import History, Run

FIRST_CHOSEN = 4


class ComparisonView(QSplitter):
    run_opened = Signal(Run)

    def __init__(self, history: History, opener: Opener) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._runs, self._opener = history.runs[::-1], opener
        model = BlockModel(overview(history))
        self.grid = TitledTable(
            model, tr("Select runs to compare them; double-click one to open it"), fill=True
        )
        view = self.grid.view
        view.setMinimumHeight(70)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.horizontalHeader().setStretchLastSection(True)
        self.slot = Slot()
        self.addWidget(page([self.grid]))
        self.addWidget(self.slot)
        self.setStretchFactor(1, 1)
        self.setSizes([min(self.grid.sizeHint().height() + 30, 240), 100])
        view.selectionModel().selectionChanged.connect(self._show)
        view.opened.connect(self._open)
        last = model.index(min(FIRST_CHOSEN, len(self._runs)) - 1, model.columnCount() - 1)
        chosen = QItemSelection(model.index(0, 0), last)
        view.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.Select)

    def _show(self) -> None:
        view = self.grid.view
        runs = sorted(
            (self._runs[view.cells.source_row(row)] for row in view.selected()[0]), key=lambda run: run.number
        )
        self.slot.put(blocks_page(comparison(runs), self._opener))

    def _open(self, row: int) -> None:
        self.run_opened.emit(self._runs[row])
