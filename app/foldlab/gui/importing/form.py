"""The dialog's fields for how a file is written. Each shows what is stated, or else what was detected."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from foldlab.catalog import Choice, Operator
from foldlab.gui.importing.label import titled
from foldlab.gui.widgets import Combo, column, row
from foldlab.messages import tr

ROW_SETTINGS = ("starting_row", "first_row_as_names", "use_header_row", "header_row", "annotations")
_NO_ROWS: dict[str, Any] = dict.fromkeys(ROW_SETTINGS)


class FormatForm(QWidget):
    changed = Signal(object)
    """New values by parameter id; None leaves one to be detected."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.encoding, self.separator, self.decimal = Combo(), Combo(), Combo(), Combo()
        self.cell_range = QLineEdit(placeholderText=tr("all"))
        self.dates = QLineEdit(placeholderText=tr("detect"), toolTip=tr("Such as dd/MM/yyyy"))
        self.start = QSpinBox(minimum=1, maximum=1_000_000, keyboardTracking=False)
        self.header = QCheckBox(tr("holds the names"))
        self._boxes: dict[str, QWidget] = {}
        line = row(parent=self, spacing=10)
        for id, title, field, stretch in (
            ("sheet_number", tr("&Sheet"), self.sheet, 4),
            ("imported_cell_range", tr("&Cells"), self.cell_range, 3),
            ("encoding", tr("&Encoding"), self.encoding, 4),
            ("column_separators", tr("&Separator"), self.separator, 4),
            ("decimal_character", tr("&Decimal mark"), self.decimal, 4),
            ("date_format", tr("D&ate format"), self.dates, 4),
            ("starting_row", tr("Starts on li&ne"), self.start, 2),
            ("first_row_as_names", tr("First &row"), self.header, 2),
        ):
            box = self._boxes[id] = QWidget()
            field.setMinimumHeight(self.dates.sizeHint().height())
            column(box, 2, parts=[titled(title, field, "muted"), field])
            line.addWidget(box, stretch, Qt.AlignmentFlag.AlignTop)
        self.sheet.activated.connect(
            lambda index: self.changed.emit(
                _NO_ROWS
                | {"sheet_selection": "sheet number", "sheet_number": index + 1, "imported_cell_range": None}
            )
        )
        self.encoding.activated.connect(lambda: self.changed.emit({"encoding": self.encoding.currentData()}))
        self.separator.activated.connect(
            lambda: self.changed.emit({"column_separators": self.separator.currentData() or None})
        )
        self.decimal.activated.connect(
            lambda: self.changed.emit({"decimal_character": self.decimal.currentData() or None})
        )
        self.cell_range.editingFinished.connect(
            lambda: self._typed(self.cell_range, "imported_cell_range", _NO_ROWS)
        )
        self.dates.editingFinished.connect(lambda: self._typed(self.dates, "date_format", {}))
        self.start.valueChanged.connect(
            lambda: self.changed.emit(_NO_ROWS | {"starting_row": self.start.value()})
        )
        self.header.clicked.connect(
            lambda: self.changed.emit(
                _NO_ROWS | {"starting_row": self.start.value(), "first_row_as_names": self.header.isChecked()}
            )
        )

    def _typed(self, field: QLineEdit, id: str, others: Mapping[str, Any]) -> None:
        if field.isModified():
            field.setModified(False)
            self.changed.emit({**others, id: field.text().strip() or None})

    def show_values(self, operator: Operator, values: Mapping[str, Any], sheets: Sequence[str]) -> None:
        for id, box in self._boxes.items():
            box.setVisible(
                id in operator.by_id and (id != "decimal_character" or "date_format" in operator.by_id)
            )
        if sheets:
            by_name = values.get("sheet_selection") == "sheet name"
            current = values.get("sheet_name") if by_name else sheets[(values.get("sheet_number") or 1) - 1]
            self.sheet.offer_texts(sheets, current or "")
        if isinstance(encoding := operator.by_id.get("encoding"), Choice):
            names = [(tr("detect") if name == "SYSTEM" else name, name) for name in encoding.choices]
            self.encoding.offer(names, values.get("encoding") or "SYSTEM")
        separators = [
            (tr("detect"), ""),
            (tr("comma  ,"), ","),
            (tr("semicolon  ;"), ";"),
            (tr("tab"), r"\t"),
            (tr("spaces"), r"\s+"),
            (tr("bar  |"), "|"),
            (tr("colon  :"), ":"),
        ]
        self.separator.offer(separators, values.get("column_separators") or "")
        marks = [(tr("detect"), ""), (tr("point  1.5"), "."), (tr("comma  1,5"), ",")]
        self.decimal.offer(marks, values.get("decimal_character") or "")
        for field, id in ((self.cell_range, "imported_cell_range"), (self.dates, "date_format")):
            if not field.isModified():
                field.setText(values.get(id) or "")
        with QSignalBlocker(self.start):
            self.start.setValue(values.get("header_row") or values.get("starting_row") or 1)
        named = values.get("use_header_row")
        named = values.get("first_row_as_names") if named is None else named
        self.header.setChecked(
            bool(named) or any(kind == "Name" for _row, kind in values.get("annotations") or ())
        )
