"""Saving a chart for print: its title, the names of its axes and its size, with a preview."""

from dataclasses import replace

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from foldlab.gui.results import export
from foldlab.gui.results.parts import GAP, label, packed
from foldlab.gui.widgets import column
from foldlab.language import language
from foldlab.messages import _, tr
from foldlab.report import figures
from foldlab.values.blocks import Chart, Tree

CM = 2.54
SIZES = (
    (_("Width of an A4 page's text"), 16.0),
    (_("Two thirds of that"), 11.0),
    (_("One of two columns"), 8.5),
)
FORMATS = ("pdf", "png", "svg")
PREVIEW = 620, 380


class PrintDialog(QDialog):
    """Text keeps its size in points, so a figure placed at its own size matches the text around it."""

    def __init__(self, parent: QWidget, block: Chart | Tree) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Save for Print"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._block = block
        self._timer = QTimer(self, singleShot=True, interval=200, timeout=self._draw)
        form = QFormLayout()
        self.texts = {"title": QLineEdit(str(block.title), placeholderText=tr("None, as under a caption"))}
        form.addRow(tr("&Title:"), self.texts["title"])
        self.sizes = QComboBox()
        self.width_box, self.height_box = self._length(tr("Width")), self._length(tr("Height"))
        if isinstance(block, Chart):
            for name, caption in (("x_label", tr("&Horizontal axis:")), ("y_label", tr("&Vertical axis:"))):
                self.texts[name] = QLineEdit(str(getattr(block, name)))
                form.addRow(caption, self.texts[name])
            self.sizes.addItems([str(name) for name, _width in SIZES])
            self.sizes.currentIndexChanged.connect(self._resize)
            self._resize(0)
            form.addRow(
                tr("Size:"), packed(self.sizes, self.width_box, label("×", wrap=False), self.height_box, None)
            )
        for field in self.texts.values():
            field.textChanged.connect(self._later)
        self.format = QComboBox()
        self.format.addItems([name.upper() for name in FORMATS])
        form.addRow(tr("&Format:"), self.format)
        form.setAlignment(self.format, Qt.AlignmentFlag.AlignLeft)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(*PREVIEW)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel,
            accepted=self._save,
            rejected=self.reject,
        )
        column(self, 12, GAP, [form, self.preview, buttons]).setStretchFactor(self.preview, 1)
        self._draw()

    def _length(self, name: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(
            decimals=1, minimum=5, maximum=60, singleStep=0.5, suffix=" cm", accessibleName=name
        )
        box.setLocale(QLocale(language()))
        box.valueChanged.connect(self._later)
        return box

    def _later(self) -> None:
        self._timer.start()

    def _resize(self, index: int) -> None:
        """A narrower figure keeps most of its height, which its names and its legend need."""
        natural, wanted = figures.natural_size(self._block), SIZES[index][1]
        entries = {str(getattr(layer, "label", "")) for layer in getattr(self._block, "layers", ())} - {""}
        legend = 0.4 * min(len(entries), 6) * (wanted < 10)  # its entries then stand one under another
        height = natural[1] * CM * min(1, wanted / CM / natural[0]) ** 0.5 + legend
        self.width_box.setValue(wanted)
        self.height_box.setValue(round(height * 2) / 2)

    def _edited(self) -> tuple[Chart | Tree, tuple[float, float] | None]:
        """A tree keeps the size that its nodes need."""
        block = replace(self._block, **{name: field.text() for name, field in self.texts.items()})  # type: ignore[arg-type]
        return block, (self.width_box.value() / CM, self.height_box.value() / CM) if isinstance(
            block, Chart
        ) else None

    def _draw(self) -> None:
        block, size = self._edited()
        width, height = size or figures.natural_size(block)
        ratio, picture = self.devicePixelRatioF(), QPixmap()
        picture.loadFromData(
            figures.png(block, size, ratio * min(96, PREVIEW[0] / width, PREVIEW[1] / height))
        )
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)

    def _save(self) -> None:
        block, size = self._edited()
        if export.save_picture(self, block, FORMATS[self.format.currentIndex()], size):
            self.accept()
