"""The form of the selected operator or, with none selected, of the open one."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from foldlab.catalog import Fixed, Parameter, Text, UserError, ValueList
from foldlab.document import EnumerationSetting, ListSetting
from foldlab.document.edits import set_settings
from foldlab.editing.rename import rename
from foldlab.editing.try_values import try_values
from foldlab.gui import theme
from foldlab.gui.editor import Editor
from foldlab.gui.importing import import_data
from foldlab.gui.inspector import Inspector
from foldlab.gui.panels.parameters.fields import LineField, TypedField
from foldlab.gui.panels.parameters.lists import ListEntry
from foldlab.gui.panels.parameters.rows import ParameterRow
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import Glyph, Sentence, column, discard, row, scrolling, text_button
from foldlab.messages import tr
from foldlab.plan.settings import applies, read_settings


class ParameterPanel(QWidget):
    def __init__(self, editor: Editor, inspector: Inspector) -> None:
        super().__init__()
        self._editor = editor
        self._subject = Subject(editor, inspector, editor.owner)
        self._shown = editor.document
        self._parameters: list[Parameter] | None = None
        self._leaving = False
        self.rows: dict[str, ParameterRow] = {}

        self._icon = Glyph(20)
        self.name = LineField(Text("name"), self._subject)
        self.name.line.setAccessibleName(tr("Operator name"))
        self.name.line.setToolTip(tr("Type here to rename the operator."))
        self.name.edited.connect(self._rename)
        self.remark = Sentence(role="muted")
        self.importer = QPushButton(theme.icon("import"), tr("Import…"))
        self.importer.setToolTip(tr("Choose the file, check how it is read, and pick the label."))
        self.importer.clicked.connect(self._import)
        self.advanced = text_button("chevron-right", "")
        self.advanced.clicked.connect(self._fold)
        self._unfolded = False

        body = QWidget()
        self._plain, self._folded = column(spacing=8), column(spacing=8)
        heading = row(self._icon, self.name, spacing=8, wide=self.name)
        layout = column(body, spacing=8, margin=10, parts=[heading, self.remark, self.importer, self._plain])
        layout.addWidget(self.advanced, 0, Qt.AlignmentFlag.AlignLeft)
        layout.addLayout(self._folded)
        layout.addStretch(1)
        self._area = scrolling(body)
        column(self, parts=[self._area])

        for signal in (editor.changed, editor.entered, editor.selection_changed, inspector.changed):
            signal.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(300, 400)

    def commit(self) -> None:
        """Write whatever is half typed to the document."""
        for field in self.findChildren(TypedField):
            field.commit()

    def _refresh(self) -> None:
        editor, subject = self._editor, self._subject
        if self._leaving:
            return
        if editor.current != subject.name:
            self._leave()
        subject.name, self._shown = editor.current, editor.document
        node, operator = subject.node, subject.operator
        self._build([*operator.parameters, *subject.undeclared])

        self._icon.show_icon(theme.icon(operator.icon, "accent"))
        self.name.display(node.name)
        self.importer.setVisible(operator.read is not None)
        values = read_settings(node, operator, editor.document.version).values
        hidden = 0
        for line in self.rows.values():
            parameter = line.parameter
            shown = applies(parameter, operator, values)
            if isinstance(parameter, Fixed):  # only one that stands in the way, so that it can be reset
                shown = shown and not parameter.is_default(subject.raw(parameter))
            if shown:
                line.refresh()
            folds = shown and parameter.advanced and line.note.isHidden()
            hidden += folds
            line.setVisible(shown and (self._unfolded or not folds))
        self.advanced.setVisible(hidden > 0)
        self.advanced.setText(tr("Advanced ({count})", count=hidden))
        self.advanced.setIcon(theme.icon("chevron-down" if self._unfolded else "chevron-right", "accent"))
        self.remark.say(self._remark(hidden), "muted")

    def _remark(self, hidden: int) -> str:
        node, operator = self._subject.node, self._subject.operator
        if operator.run is None:
            return tr('Foldlab does not have "{kind}". Its settings are kept as they are.', kind=node.kind)
        if not node.enabled:
            return tr("This operator is disabled.")
        if not hidden and all(line.isHidden() for line in self.rows.values()):
            return tr("{operator} has no parameters.", operator=operator.name)
        return "" if node.name == operator.name else operator.name

    def _leave(self) -> None:
        """What was typed belongs to the operator that is being left."""
        self._leaving = True
        try:
            self.commit()
        finally:
            self._leaving = False
        self._area.verticalScrollBar().setValue(0)

    def _build(self, parameters: list[Parameter]) -> None:
        if parameters == self._parameters:
            return
        self._parameters = parameters
        for line in self.rows.values():
            discard(line)
        self.rows = {parameter.key: ParameterRow(parameter, self._subject) for parameter in parameters}
        for line in self.rows.values():
            line.edited.connect(self._set)
            line.sweep_asked.connect(self._sweep)
            (self._folded if line.parameter.advanced else self._plain).addWidget(line)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Fields come and go, so put them in the order of the eye just before Tab needs it."""
        stops = [
            widget
            for widget in self.findChildren(QWidget)
            if widget.isVisible()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not widget.focusProxy()
        ]
        stops.sort(key=lambda widget: _reading_order(widget, self))
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        moved = super().focusNextPrevChild(forwards)
        if (focused := self.focusWidget()) and focused.hasFocus():
            self._area.ensureWidgetVisible(focused)
        return moved

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._refresh()

    def _set(self, parameter: Any, raw: Any) -> None:
        name = self._subject.name
        as_list = EnumerationSetting if isinstance(parameter, ValueList) else ListSetting
        setting = as_list(raw) if isinstance(raw, tuple) else raw
        if setting == "" and parameter.default is None and parameter in self._subject.operator.parameters:
            setting = None

        def write() -> None:
            if name in self._editor.document.nodes:
                document = set_settings(self._editor.document, name, {parameter.key: setting})
                self._editor.edit(tr("Set {label}", label=parameter.label), document)

        if self._editor.document is self._shown:
            write()
        else:  # another edit is under way, and the history takes one at a time
            QTimer.singleShot(0, self, write)

    def _rename(self, new: Any) -> None:
        editor, old = self._editor, self._subject.name
        if editor.document is not self._shown:
            return
        try:
            document = rename(editor.document, old, new)
        except UserError as error:
            self.remark.say(error.message, "error")
            return
        new, was_open = " ".join(new.split()), old == editor.owner
        editor.edit(tr("Rename"), document, [new if name == old else name for name in editor.selection])
        if was_open:
            editor.enter(new)

    def _sweep(self, parameter: Any) -> None:
        self.commit()
        name = self._subject.name
        try:
            document, loop = try_values(
                self._editor.document, name, parameter, self._subject.inspector.rows_at(name)
            )
        except UserError as error:
            self.rows[parameter.key].note.say(error.message, "error")
            return
        self._editor.edit(tr("Try several values of {label}", label=parameter.label), document)
        self._editor.reveal(loop)
        self._editor.said.emit(tr("{loop} now tries these values. Change them here, then run.", loop=loop))

    def _import(self) -> None:
        self.commit()
        import_data(self, self._editor, self._subject.inspector.worker, self._subject.name)


def _reading_order(widget: QWidget, panel: QWidget) -> tuple[int, int]:
    """A list entry's Remove button comes after all of the entry's fields, wherever it is drawn."""
    entry = widget.parentWidget()
    if isinstance(entry, ListEntry) and widget is entry.remove:
        corner = entry.mapTo(panel, entry.rect().bottomRight())
    else:
        corner = widget.mapTo(panel, widget.rect().center())
    return (corner.y() + 4) // 8, corner.x()
