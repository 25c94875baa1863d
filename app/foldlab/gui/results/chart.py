"""A chart or a tree on the screen. matplotlib is imported, and draws, only once one is visible."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from foldlab.gui import theme
from foldlab.gui.actions import make_action
from foldlab.gui.results import export
from foldlab.gui.results.parts import menu_button, packed, tool
from foldlab.gui.results.print_dialog import PrintDialog
from foldlab.gui.widgets import column
from foldlab.messages import tr
from foldlab.report import figures
from foldlab.report.figures.trees import TreeLayout
from foldlab.report.text import printable
from foldlab.values.blocks import Chart, Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DPI = 100
LEAST_SCALE = 0.7
"""How far a tree shrinks to fit its room, before it scrolls."""


class ChartView(QWidget):
    clicked = Signal(float, float)
    """A place inside the axes, in their own units."""
    double_clicked = Signal()

    def __init__(self, block: Chart | Tree) -> None:
        super().__init__()
        self._image: QImage | None = None
        self._axes: Axes | None = None
        self._drawn: tuple[object, ...] = ()
        self._scale = 1.0
        self._timer = QTimer(self, singleShot=True, timeout=self.draw_now)
        self.save_png = make_action(self, tr("Save as PNG…"), lambda: self._save("png"))
        self.save_svg = make_action(self, tr("Save as SVG…"), lambda: self._save("svg"))
        self.save_pdf = make_action(self, tr("Save for Print, as PDF…"), self._save_for_print)
        copy = make_action(self, tr("Copy picture"), self._copy)
        self.zoom = QAction(
            theme.icon("zoom-in", "muted"), tr("Fit the axis to the scores"), self, checkable=True
        )
        self.zoom.toggled.connect(self._repaint)
        self.addActions([self.save_pdf, self.save_png, self.save_svg, copy])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        button = menu_button("download", tr("Save or copy the picture"), self.actions())
        layout = column(self)
        layout.addLayout(packed(None, zoom := tool(self.zoom), button))
        zoom.setVisible(isinstance(block, Chart) and bool(block.x_range or block.y_range))
        layout.addStretch(1)
        theme.changed.connect(self._repaint)
        self.show_block(block)

    def show_block(self, block: Chart | Tree) -> None:
        self.block, self._drawn = block, ()
        width, height = (round(DPI * inches) for inches in figures.natural_size(block))
        if isinstance(block, Tree):
            self._scale = 1.0
            self.setFixedSize(width, height)
        elif block.square:
            self.setMinimumSize(280, round(height * 0.9))
            self.setMaximumSize(width, round(height * 1.2))
        else:
            self.setMinimumSize(280, round(height * 0.8))
            self.setMaximumSize(1000, round(height * 1.7))
        self.setProperty("grows", isinstance(block, Chart))
        self.setAccessibleName(printable(block.title))
        self.update()

    def fit_tree(self, room: int) -> None:
        """Shrink the tree to this width in pixels, as far as it stays readable."""
        assert isinstance(self.block, Tree)
        width, height = (DPI * inches for inches in figures.natural_size(self.block))
        needed = min(width, DPI * (TreeLayout(self.block).width + 0.2))
        self._scale = min(1.0, max(room / needed, LEAST_SCALE))
        self.setFixedSize(int(self._scale * min(width, max(needed, room))), int(self._scale * height))

    def shown_blocks(self) -> list[Chart | Tree]:
        if isinstance(self.block, Chart) and self.zoom.isChecked():
            return [replace(self.block, x_range=None, y_range=None)]
        return [self.block]

    def sizeHint(self) -> QSize:
        return QSize(440, self.minimumHeight())

    def _state(self) -> tuple[object, ...]:
        return self.size(), self.devicePixelRatioF(), theme.colors(), self.zoom.isChecked()

    def _repaint(self) -> None:
        self.update()

    def draw_now(self) -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        colors, ratio = theme.colors(), self.devicePixelRatioF()
        dpi = DPI * self._scale
        figure = Figure((self.width() / dpi, self.height() / dpi), dpi * ratio)
        canvas = FigureCanvasAgg(figure)
        style = figures.DARK if colors.dark else figures.LIGHT
        figures.draw(self.shown_blocks()[0], replace(style, paper=colors.base, ink=colors.text), figure)
        pixels, (width, height) = canvas.print_to_buffer()
        self._image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()
        self._image.setDevicePixelRatio(ratio)
        self._axes, self._drawn = figure.axes[0], self._state()
        self.update()

    @property
    def is_drawn(self) -> bool:
        return self._drawn == self._state()

    def paintEvent(self, event: QPaintEvent) -> None:
        """While the size is changing, the last picture stands in."""
        if not self.is_drawn:
            self._timer.start(60 if self._drawn else 15)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colors().base))
            if self._image is None:
                painter.setPen(QColor(theme.colors().muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Drawing…"))
                return
            if self.is_drawn:
                painter.drawImage(0, 0, self._image)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.paint_over(painter)
            else:
                painter.drawImage(self.rect(), self._image)

    def paint_over(self, painter: QPainter) -> None:
        """For marks that move, which would be slow to redraw with the whole figure."""

    def place(self, x: float, y: float) -> QPointF:
        """Where a point of the chart is in the widget."""
        assert self._axes is not None
        left, up = self._axes.transData.transform((x, y)) / self.devicePixelRatioF()
        return QPointF(left, self.height() - up)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._axes is None or not self.is_drawn or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        ratio = self.devicePixelRatioF()
        pixel = event.position().x() * ratio, (self.height() - event.position().y()) * ratio
        if self._axes.bbox.contains(*pixel):
            self.clicked.emit(*self._axes.transData.inverted().transform(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self.double_clicked.emit()

    def _save(self, suffix: str) -> None:
        export.save_picture(self.window(), self.shown_blocks()[0], suffix)

    def _save_for_print(self) -> None:
        PrintDialog(self.window(), self.shown_blocks()[0]).open()

    def _copy(self) -> None:
        QApplication.clipboard().setImage(QImage.fromData(figures.png(self.shown_blocks()[0])))
