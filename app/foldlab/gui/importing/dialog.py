"""The import dialog: a reader's settings beside a live preview of what they give."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QTabWidget,
    QWidget,
)

from foldlab.catalog import Operator, installed
from foldlab.catalog.readers import DETECTED, SETTLED, ColumnSpec, Notice, Reading
from foldlab.datafiles.label_choice import preview_and_label
from foldlab.datafiles.preview import Preview, is_coded, labelled, preview
from foldlab.datafiles.readers import file_parameter, specs_of, with_file, with_specs, with_values
from foldlab.datafiles.relocation import stored_path
from foldlab.document import Document
from foldlab.document.edits import set_settings
from foldlab.gui import theme
from foldlab.gui.importing.file_prompt import choose_data_file
from foldlab.gui.importing.form import ROW_SETTINGS, FormatForm
from foldlab.gui.importing.label import LabelBar, titled
from foldlab.gui.importing.tables import ColumnsModel, RowsModel, columns_view, table_view, type_name
from foldlab.gui.widgets import Sentence, column, dialog_buttons, row, scrolling
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.messages import Problem, UserError, tr
from foldlab.values import ExampleSet
from foldlab.views import tables

_LENIENT = "read_not_matching_values_as_missings"
_NA_MISSING = "read_na_as_missing"
_RESHAPING = {*ROW_SETTINGS, "column_separators"}
"""After a change of these, the columns are other ones."""
_CLASSES = "polynominal"
_FITTED_COLUMNS = 60
_SIZE, _MARGINS = QSize(1040, 620), QMargins(20, 40, 20, 40)


class ImportDialog(QDialog):
    """It edits a draft of the document. `classes` names a numeric label that should be read as classes."""

    def __init__(
        self,
        parent: QWidget,
        worker: WorkerClient,
        document: Document,
        name: str,
        *,
        ask_label: bool = False,
        classes: str | None = None,
    ) -> None:
        super().__init__(parent)
        self.name = name
        self._worker, self._draft = worker, document
        self._specs: dict[int, ColumnSpec] = {}
        with suppress(UserError):  # unreadable column settings are set anew here
            self._specs = specs_of(document, name)
        self._preview: Preview | None = None
        self._call: PendingCall | None = None
        self._propose = ask_label or not self._specs
        self._wants_label, self._classes = ask_label, classes
        self._label_name = classes
        """The label to keep when the columns change."""
        self._confirmed = False
        self.setWindowTitle(tr("Which Column Is the Label?") if ask_label else tr("Import Data"))
        self._build()
        self._refresh()

    def _build(self) -> None:
        self.file = QLineEdit()
        self.file.editingFinished.connect(self._on_typed_file)
        browse = QPushButton(tr("&Browse…"), autoDefault=False)
        detect = QPushButton(tr("Detect A&gain"), autoDefault=False)
        browse.clicked.connect(self._browse)
        detect.clicked.connect(self._detect_again)
        self.form = FormatForm()
        self.form.changed.connect(self._on_values)
        self.label = LabelBar()
        self.label.combo.activated.connect(lambda: self._choose_label(self._label_position(self.label.name)))
        self.label.classes.clicked.connect(self._on_classes)
        self.columns = ColumnsModel()
        self.columns.edited.connect(self._on_column)
        self.rows = RowsModel(self.columns)
        self.columns_view, self.rows_view = columns_view(self.columns), table_view(self.rows, tr("Preview"))
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.rows_view, tr("Table"))
        self.tabs.addTab(self.text, tr("File"))
        panes = QSplitter(childrenCollapsible=False)
        panes.addWidget(self.columns_view)
        panes.addWidget(self.tabs)
        panes.setStretchFactor(1, 1)
        panes.setSizes([360, 640])
        self.message, self.size_note = Sentence(), theme.styled(QLabel(), "muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._message_area = scrolling(self.message)
        self._message_area.hide()
        self.lenient = QCheckBox(tr("Read stray values as &missing"))
        self.lenient.clicked.connect(lambda: self._on_values({_LENIENT: self.lenient.isChecked()}))
        self.na_missing = QCheckBox(tr("Read N/A as m&issing"))
        self.na_missing.clicked.connect(lambda: self._on_values({_NA_MISSING: self.na_missing.isChecked()}))
        self.settle = QCheckBox(tr("This is right: do not &warn again"))
        boxes = (self.lenient, self.na_missing, self.settle)
        for box in boxes:
            box.hide()
        buttons, self.confirm = dialog_buttons(self, tr("Import"))

        top = row(titled(tr("&File"), self.file), self.file, browse, detect, spacing=10, wide=self.file)
        bottom = row(self.size_note, *boxes, buttons, spacing=10, wide=self.size_note)
        layout = column(self, 10, 12, [top, self.form, self.label, panes, self._message_area, bottom])
        layout.setStretchFactor(panes, 1)
        self.form.show_values(self._operator, {}, ())
        self.label.combo.setFocus()
        self.resize(self.screen().availableSize().shrunkBy(_MARGINS).boundedTo(_SIZE))

    @property
    def _operator(self) -> Operator:
        return installed()[self._draft.nodes[self.name].kind]

    @property
    def _reading(self) -> Reading | None:
        return self._preview.reading if self._preview else None

    @property
    def busy(self) -> bool:
        return self._call is not None

    def document(self) -> Document:
        """The draft with what was detected written into it."""
        reading, operator = self._reading, self._operator
        assert self._preview and reading
        # Types are only as sure as the rows that were seen, and a set type would silence a notice.
        doubted = {notice.column for notice in reading.notices}
        sure = reading.complete and len(reading.table) > 0 and not file_parameter(operator).entry
        specs = {}
        for index, (position, found) in enumerate(zip(reading.positions, reading.table.columns, strict=True)):
            spec = self.columns.spec(index)
            if sure and spec.type == DETECTED and found.name not in doubted and not found.missing.all():
                spec = replace(spec, type=type_name(found.kind))
            if position in self._specs or spec.type != DETECTED:
                specs[position] = replace(spec, name=found.name)
        values, file = dict(reading.detected), file_parameter(operator)
        settled = [n.key for n in reading.notices if self.settle.isChecked() or not self._is_open(n)]
        values[SETTLED.id] = " ".join(settled) or None
        if not file.entry and any(notice.code == "relinked-data" for notice in reading.notices):
            values[file.id] = stored_path(self._preview.path, self._draft.folder)
        return with_specs(with_values(self._draft, operator, self.name, values), self.name, specs)

    def _is_open(self, notice: Notice) -> bool:
        """Whether it is a doubt about a column that the user has not answered. Import accepts any other notice."""
        reading, preview = self._reading, self._preview
        if not reading or not preview or notice.column not in reading.table.names:
            return False
        spec = self.columns.spec(reading.table.names.index(notice.column))
        if notice.key in (preview.values.get(SETTLED.id) or "") or not spec.selected:
            return False
        if notice.code == "stray-values" and self.lenient.isChecked():
            return False
        return spec.type == DETECTED or notice.code == "missing-as-value"

    def accept(self) -> None:
        """If a preview is on its way, the dialog closes when that turns out well."""
        self._confirmed = self.busy
        if not self.busy and self._preview and not self._preview.error:
            super().accept()

    def done(self, result: int) -> None:
        if self._call:
            self._call.cancel()
        super().done(result)

    def _refresh(self) -> None:
        if self._call:
            self._call.cancel()
        self.file.setText(
            str(self._draft.nodes[self.name].settings.get(file_parameter(self._operator).key, ""))
        )
        self.size_note.setText(tr("Reading…"))
        self.confirm.setEnabled(True)
        draft = with_specs(self._draft, self.name, self._specs)
        if self._propose:
            self._call = self._worker.call(
                preview_and_label,
                draft,
                self.name,
                self._wants_label,
                done=self._on_proposal,
                failed=self._on_failure,
            )
        else:
            self._call = self._worker.call(
                preview, draft, self.name, done=self._on_preview, failed=self._on_failure
            )

    def _on_failure(self, problem: Problem) -> None:
        self._call = self._preview = None
        self._confirmed = False
        self._show(str(problem.message))

    def _on_proposal(self, answer: tuple[Preview, str | None]) -> None:
        self._on_preview(*answer)

    def _on_preview(self, found: Preview, proposed: str | None = None) -> None:
        self._call, self._preview = None, found
        reading = found.reading
        values = {**found.values, **(reading.detected if reading else {})}
        self.form.show_values(self._operator, values, reading.sheets if reading else ())
        self.lenient.setChecked(bool(values.get(_LENIENT)))
        self.na_missing.setChecked(bool(values.get(_NA_MISSING)))
        self._show(str(found.error or ""))
        if reading and self._propose:
            self._propose = False
            table, name = reading.table, self._label_name
            label = name if name and name in table else proposed
            if label and (label == self._classes or table.roles.get(label) != "label"):
                self._choose_label(self._label_position(label))
        if self._confirmed:
            self.accept()

    def _show(self, error: str) -> None:
        reading = self._reading or Reading(ExampleSet([]))
        table = reading.table
        scrolled = self.rows_view.horizontalScrollBar().value()
        self.columns.show(reading, self._specs)
        self.rows.show(table)
        for section in range(min(len(table.columns), _FITTED_COLUMNS)):
            header = self.rows_view.horizontalHeader().sectionSizeHint(section)
            self.rows_view.setColumnWidth(
                section, min(220, max(header, self.rows_view.sizeHintForColumn(section)) + 12)
            )
        self.rows_view.horizontalScrollBar().setValue(scrolled)
        self.text.setPlainText(
            "\n".join(f"{number:3}  {line}" for number, line in enumerate(reading.lines, 1))
        )
        self.tabs.setTabVisible(1, bool(reading.lines))
        self.label.show_table(table)
        size = str(tables.size(table))
        if not reading.complete:
            size = tr("{size} from the start of the file", size=size)
        self.size_note.setText(size if self._reading else "")
        said = error or "\n".join(str(notice.message) for notice in reading.notices)
        self.message.say(said, "error" if error else "warning")
        most = 4 * self.fontMetrics().lineSpacing()
        self._message_area.setFixedHeight(
            min(most, self.message.heightForWidth(self.width() - 40) if said else 0) + 4
        )
        self._message_area.setVisible(bool(said))
        codes = {notice.code for notice in reading.notices}
        strays = "stray-values" in codes
        self.na_missing.setVisible("missing-as-value" in codes or self.na_missing.isChecked())
        self.settle.setVisible(
            SETTLED.id in self._operator.by_id and any(map(self._is_open, reading.notices))
        )
        self.lenient.setVisible(
            _LENIENT in self._operator.by_id
            and bool(self._reading)
            and (strays or bool(error) or self.lenient.isChecked())
        )
        self.confirm.setEnabled(not error)

    def _label_position(self, name: str) -> int | None:
        reading = self._reading
        return (
            reading.positions[reading.table.names.index(name)] if reading and name in reading.table else None
        )

    def _choose_label(self, position: int | None) -> None:
        if (reading := self._reading) is None:
            return
        specs = labelled(reading, self._specs, position)
        old = reading.table.with_role("label")
        if old is not None and self.label.classes.isChecked():  # a former label's numbers are numbers again
            former = reading.positions[reading.table.names.index(old.name)]
            if former != position:
                specs[former] = replace(specs[former], type=DETECTED)
        self._label_name = None
        if position is not None:
            label = reading.table.columns[reading.positions.index(position)]
            self._label_name = label.name
            if is_coded(label) or label.name == self._classes:
                specs[position] = replace(specs[position], type=_CLASSES)
        self._specs = specs
        self._refresh()

    def _on_classes(self) -> None:
        ticked = self.label.classes.isChecked()
        position = self._label_position(self.label.name)
        if position is not None:
            self._on_column(
                position,
                replace(
                    self._specs.get(position, ColumnSpec(role="label")), type=_CLASSES if ticked else DETECTED
                ),
            )

    def _on_column(self, position: int, spec: Any) -> None:
        reading = self._reading
        assert reading
        if spec.role == "label" and position != self._label_position(self.label.name):
            self._choose_label(position)
            return
        for index, other in enumerate(reading.positions):  # a role has one holder
            if spec.role != "attribute" and self.columns.spec(index).role == spec.role:
                self._specs[other] = replace(self.columns.spec(index), role="attribute")
        self._specs[position] = spec
        self.columns.show(reading, self._specs)
        self._refresh()

    def _on_values(self, values: Any) -> None:
        self._draft = with_values(self._draft, self._operator, self.name, values)
        if values.keys() & _RESHAPING:
            self._forget_columns()
        for position, spec in self._specs.items():  # names and types that the wrong setting led to
            if "encoding" in values and not spec.name.isascii():
                self._specs[position] = replace(spec, name="")
            elif values.keys() & {"decimal_character", "date_format"} and spec.role == "attribute":
                self._specs[position] = replace(spec, type=DETECTED)
        self._refresh()

    def _forget_columns(self) -> None:
        self._label_name = self.label.name or self._label_name
        self._specs, self._propose = {}, True

    def _browse(self) -> None:
        folder = self._preview.path.parent if self._preview else self._draft.folder
        if path := choose_data_file(self, tr("Choose a Data File"), folder):
            self._use_file(path, stored_path(path, self._draft.folder))

    def _on_typed_file(self) -> None:
        if self.file.isModified():
            text = self.file.text().strip().strip('"')
            self._use_file(Path(text), text)

    def _detect_again(self) -> None:
        self._use_file(Path(self.file.text()), self.file.text(), anew=True)

    def _use_file(self, path: Path, text: str, anew: bool = False) -> None:
        """In place of a missing file, the settings stay. In place of another one, they are detected."""
        draft = with_file(self._draft, self.name, path)
        if anew or self._preview or draft.nodes[self.name].kind != self._operator.kind:
            self._draft = draft
            self._forget_columns()
        self._draft = set_settings(self._draft, self.name, {file_parameter(self._operator).key: text})
        self._refresh()
