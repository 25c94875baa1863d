"""The editor of a cost matrix: a cell for each predicted and true class."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from foldlab.catalog import CostMatrix, Raw, Real, UserError, parse_number
from foldlab.document import edits
from foldlab.gui.panels.parameters.fields import LineField, ParameterField
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import Sentence, column, discard, tooltip
from foldlab.messages import tr
from foldlab.plan.settings import as_setting
from foldlab.report.text import shortened

MOST_CLASSES = 6


class MatrixField(ParameterField):
    """Falls back to a line of text while the classes are unknown or too many, or the text does not fit them."""

    def __init__(self, parameter: CostMatrix, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self._matrix = parameter
        self._classes: list[str] = []
        self.cells: dict[tuple[int, int], LineField] = {}
        self._line = LineField(parameter, subject)
        self._line.edited.connect(partial(self.report))
        self._hint = Sentence(role="muted")
        self._grid = QWidget()
        self._body = column(self, parts=[self._line, self._grid, self._hint])

    def _costs(self, size: int) -> list[list[float]] | None:
        with suppress(UserError):
            costs = self._matrix.parse(self.raw) or [
                [float(i != j) for j in range(size)] for i in range(size)
            ]
            if len(costs) == size == len(costs[0]):
                return [list(line) for line in costs]
        return None

    def draw(self) -> None:
        order = self._matrix.classes
        classes = list(order.parse(self.subject.raw(order))) or self.subject.classes
        costs = self._costs(len(classes)) if 0 < len(classes) <= MOST_CLASSES else None
        self._line.display(self.raw)
        self._line.setVisible(costs is None)
        if costs is not None and classes != self._classes:
            self._lay_out_grid(classes)
        self._grid.setVisible(costs is not None)
        if costs is None:
            self._hint.say(
                tr("Write it like [0 1;5 0]: a row for each predicted class, a column for each true one.")
            )
            return
        self._hint.say(tr("Rows are predicted classes, and columns true ones."))
        for (i, j), cell in self.cells.items():
            cell.display(f"{costs[i][j]:.15g}")

    def _lay_out_grid(self, classes: list[str]) -> None:
        self._classes, self.cells = classes, {}
        discard(self._grid)
        self._grid = QWidget()
        self._body.insertWidget(1, self._grid)
        grid = QGridLayout(self._grid)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for i, name in enumerate(classes):
            for place in ((0, i + 1), (i + 1, 0)):
                title = QLabel(shortened(name, 36 // (len(classes) + 1)), textFormat=Qt.TextFormat.PlainText)
                title.setToolTip(tooltip(name))
                grid.addWidget(title, *place)
            grid.setColumnStretch(i + 1, 1)
            for j, truth in enumerate(classes):
                label = tr("predicted {predicted}, truly {true}", predicted=name, true=truth)
                cell = self.cells[i, j] = LineField(Real(label), self.subject)
                cell.setMinimumWidth(28)
                cell.setToolTip(tooltip(label))
                cell.edited.connect(partial(self._set, i, j))
                grid.addWidget(cell, i + 1, j + 1)

    def _set(self, i: int, j: int, text: Raw) -> None:
        """Also writes the order of the classes, so that the costs stay with them if the data changes."""
        costs, number = self._costs(len(self._classes)), parse_number(str(text))
        if costs is None or number is None or abs(number) == float("inf"):
            self.draw()
            return
        costs[i][j] = number
        matrix, subject = self._matrix, self.subject
        settings = {
            p.key: as_setting(p, value) for p, value in ((matrix, costs), (matrix.classes, self._classes))
        }
        subject.editor.edit(
            tr("Change the costs"), edits.set_settings(subject.document, subject.name, settings)
        )
