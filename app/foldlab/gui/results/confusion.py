"""A confusion matrix whose cells open their rows, and the ROC curve whose threshold moves one."""

import math

import numpy as np
from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from foldlab.gui import theme
from foldlab.gui.results.chart import ChartView
from foldlab.gui.results.parts import Opener, SideBySide, label, packed, stack
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.table_models import BlockModel
from foldlab.gui.widgets import column
from foldlab.language import language
from foldlab.messages import tr
from foldlab.report.text import shortened
from foldlab.views.classes import ConfusionTable
from foldlab.views.roc import RocChart


class ConfusionView(TitledTable):
    def __init__(self, table: ConfusionTable, opener: Opener) -> None:
        super().__init__(BlockModel(table), table.title)
        self._table, self._opener = table, opener
        self.view.setSortingEnabled(False)
        self.view.horizontalHeader().setSectionsClickable(False)
        self.view.opened.connect(self._open)
        hint = label(tr("Double-click a count to see its rows."), "muted", wrap=False)
        self.body.insertWidget(2, hint)

    def show_table(self, table: ConfusionTable) -> None:
        """Another one of the same shape."""
        self._table = table
        self.view.show_model(BlockModel(table))

    def _open(self, i: int, j: int) -> None:
        table = self._table
        if table.count_at(i, j) is not None:
            true, predicted = (shortened(table.classes[code], 18) for code in (j - 1, i))
            name = tr("true {true}, pred. {predicted}", true=true, predicted=predicted)
            self._opener(name, table.examples(i, j))


class _MarkedCurve(ChartView):
    mark = (0.0, 0.0)

    def paint_over(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(theme.colors().text), 2))
        painter.drawEllipse(self.place(*self.mark), 7, 7)


class RocView(SideBySide):
    """The slider steps through the curve's own points, so it reaches each however the confidences crowd."""

    def __init__(self, block: RocChart, opener: Opener) -> None:
        self.chart = _MarkedCurve(block)
        self.matrix = ConfusionView(block.confusion_at(block.point_at(0.5)), opener)
        self.chart.setMaximumWidth(680)
        last = len(block.curve.thresholds) - 1
        self.slider = QSlider(Qt.Orientation.Horizontal, minimum=0, maximum=last, pageStep=max(last // 20, 1))
        self.slider.setAccessibleName(tr("Threshold"))
        ends = np.nan_to_num(block.curve.thresholds[[-1, 1]], posinf=1e9, neginf=-1e9)
        self.threshold = QDoubleSpinBox(decimals=4, singleStep=0.05, keyboardTracking=False)
        self.threshold.setLocale(QLocale(language()))
        self.threshold.setRange(min(ends[0], 0), max(ends[1], 1))
        self.threshold.setAccessibleName(tr("Threshold"))
        self.rates = label("")
        controls = QWidget()
        line = packed(label(tr("Threshold"), "heading", wrap=False), self.threshold, None)
        column(controls, spacing=8, parts=[line, self.slider, self.rates])
        name = shortened(block.evidence.classes[block.code], 30)
        note = tr(
            'A row counts as "{name}" when its confidence reaches the threshold. '
            "The ring marks that point of the curve. At the EER point, FPR equals FNR.",
            name=name,
        )
        side = stack([controls, self.matrix, label(note, "muted")])
        side.setMinimumWidth(300)
        side.setMaximumWidth(max(self.matrix.sizeHint().width(), 360))
        super().__init__([self.chart, side])
        self._block = block
        self.slider.valueChanged.connect(self._slid)
        self.threshold.valueChanged.connect(self._typed)
        self.chart.clicked.connect(self._clicked)
        self.threshold.setValue(0.5)

    def _slid(self, position: int) -> None:
        point = self.slider.maximum() - position
        threshold = float(self._block.curve.thresholds[point])
        with QSignalBlocker(self.threshold):
            self.threshold.setValue(threshold if math.isfinite(threshold) else self.threshold.maximum())
        self._show(point)

    def _typed(self, threshold: float) -> None:
        point = self._block.point_at(threshold)
        with QSignalBlocker(self.slider):
            self.slider.setValue(self.slider.maximum() - point)
        self._show(point)

    def _clicked(self, x: float, y: float) -> None:
        curve = self._block.curve
        self.slider.setValue(self.slider.maximum() - int(np.hypot(curve.fpr - x, curve.tpr - y).argmin()))

    def _show(self, point: int) -> None:
        table = self._block.confusion_at(point)
        (tp, fn), (fp, tn) = table.counts
        self.chart.mark = fp / (fp + tn), tp / (tp + fn)
        self.chart.update()
        self.matrix.show_table(table)
        fpr, tpr = self.chart.mark
        accuracy = (tp + tn) / table.counts.sum()
        self.rates.setText(
            tr("TPR {tpr:.1%}   FPR {fpr:.1%}   accuracy {accuracy:.1%}", tpr=tpr, fpr=fpr, accuracy=accuracy)
        )
