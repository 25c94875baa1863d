"""One parameter in the form: its label, its editor, and what is wrong with it."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from foldlab.catalog import Boolean, Choice, ColumnSet, Fixed, Integer, Parameter, Raw, Real, UserError
from foldlab.editing.proposals import can_loop
from foldlab.gui import theme
from foldlab.gui.panels.parameters.fields import ParameterField
from foldlab.gui.panels.parameters.kinds import make_field, text_field
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import Sentence, column, discard, icon_button, passing_menu, row, tooltip
from foldlab.messages import Words, tr
from foldlab.plan.loops import loops_over
from foldlab.plan.settings import MACRO, not_set


class ParameterRow(QWidget):
    edited = Signal(object, object)
    """The parameter and its new setting, or None for the default."""
    sweep_asked = Signal(object)

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__()
        self.parameter = parameter
        self._subject = subject
        self._as_text = False
        self._text_asked_for: str | None = None
        self.label = Sentence(parameter.label)
        self.note = Sentence()
        self.sweep = icon_button("repeat", tr("Try several values"), self._ask_sweep)
        self.sweep.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the menu key
        self.setToolTip(tooltip(parameter.help))
        self._line = row(self.sweep)
        column(self, spacing=2, parts=[self.label, self._line, self.note])
        self.field = self._install(make_field(parameter, subject))

    def _install(self, field: ParameterField) -> ParameterField:
        field.edited.connect(lambda raw: self.edited.emit(self.parameter, raw))
        self._line.insertWidget(0, field, 1)
        self.label.setVisible(not field.labelled)
        self.setFocusProxy(field)
        for child in field.findChildren(QWidget):
            child.installEventFilter(self)
        return field

    def refresh(self) -> None:
        subject, parameter = self._subject, self.parameter
        raw = subject.raw(parameter)
        fault = self._fault(raw)
        if isinstance(parameter, Boolean | Choice | ColumnSet):
            as_text = (
                self._text_asked_for == subject.name
                or bool(MACRO.search(str(raw)))
                or (isinstance(parameter, Boolean) and bool(fault))
            )
            if as_text != self._as_text:
                self._as_text = as_text
                discard(self.field)
                self.field = self._install((text_field if as_text else make_field)(parameter, subject))
        self.field.display(raw)
        self.sweep.setVisible(isinstance(parameter, Integer | Real) and self._can_sweep)
        if loop := loops_over(subject.editor.plan, subject.name, parameter):
            self.note.say(tr("{loop} sets this during a run.", loop=loop), "muted")
        else:
            self.note.say("" if self.field.explains else fault, "error")

    def _fault(self, raw: Raw) -> Words:
        if MACRO.search(str(raw)):
            return ""
        if not raw:
            unset = self.parameter.required and not self._subject.default(self.parameter)
            return not_set(self.parameter).message if unset else ""
        try:
            self.parameter.parse(raw)
        except UserError as error:
            return error.message
        return ""

    @property
    def _can_sweep(self) -> bool:
        step = self._subject.editor.plan.steps.get(self._subject.name)
        if step is None or step.operator.run is None or len(self._subject.document.nodes) == 1:
            return False
        return can_loop(self.parameter)

    def _ask_sweep(self) -> None:
        self.sweep_asked.emit(self.parameter)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            self.contextMenuEvent(event)
            return True
        return False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = passing_menu(self)
        if self._can_sweep:
            menu.addAction(theme.icon("repeat"), tr("Try several values"), self._ask_sweep)
        if isinstance(self.parameter, Boolean | Choice | ColumnSet) and not self._as_text:
            menu.addAction(tr("Type a macro"), self._ask_text)
        menu.addAction(
            tr("Remove this setting") if isinstance(self.parameter, Fixed) else tr("Reset to the default"),
            self._reset,
        )
        if (line := self.field.findChild(QLineEdit)) and line.hasFocus():
            menu.addSeparator()
            for text, action in ((tr("Cut"), line.cut), (tr("Copy"), line.copy), (tr("Paste"), line.paste)):
                menu.addAction(text, action)
        menu.popup(event.globalPos())

    def _ask_text(self) -> None:
        self._text_asked_for = self._subject.name
        self.refresh()
        self.field.setFocus()

    def _reset(self) -> None:
        parameter, self._text_asked_for = self.parameter, None
        value = parameter.starting_value
        self.edited.emit(
            parameter, None if value is None or isinstance(parameter, Fixed) else parameter.format(value)
        )
        self.refresh()
