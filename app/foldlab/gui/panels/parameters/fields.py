"""Editors of single values. Each shows a setting as the file has it, and reports the same."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPlainTextEdit, QWidget
from shiboken6 import isValid

from foldlab.catalog import Choice, File, Integer, Parameter, Raw, Real, UserError, parse_number
from foldlab.datafiles.network import trust
from foldlab.datafiles.relocation import stored_path
from foldlab.datafiles.search import SAMPLES, file_name, local_path
from foldlab.gui.file_dialogs import ask_to_open, ask_to_save, patterns
from foldlab.gui.importing import import_data
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.panels.parameters.typing_guard import TypingGuard
from foldlab.gui.widgets import Combo, drop_down, icon_button, literal, row
from foldlab.messages import tr

LONGEST_TEXT = 2**24


class ParameterField(QWidget):
    edited = Signal(object)
    labelled = False
    """Whether it shows the parameter's label itself."""
    explains = False
    """Whether it shows what is wrong with its value itself."""

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__()
        self.parameter = parameter
        self.subject = subject
        self.raw: Raw = ""

    def display(self, raw: Raw) -> None:
        self.raw = raw
        self.draw()

    def draw(self) -> None:
        """Show `raw`, without reporting an edit and without disturbing what is being typed."""
        raise NotImplementedError

    def report(self, raw: Raw) -> None:
        if raw != self.raw:
            self.raw = raw
            self.edited.emit(raw)

    def lay_out(self, control: QWidget, *others: QWidget) -> None:
        row(control, *others, parent=self)
        control.setAccessibleName(self.parameter.label)
        self.setFocusProxy(control)


class TypedField(ParameterField):
    """Typing is committed by Enter, by leaving, or by any command; Escape takes it back."""

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self._guard = TypingGuard(self, self.commit)

    def text(self) -> str:
        raise NotImplementedError

    def show_text(self, text: str) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        if not self._guard.armed:
            self.show_text(self.raw if isinstance(self.raw, str) else "")

    def on_typing(self) -> None:
        self._guard.arm()

    def commit(self) -> None:
        if self._guard.armed:
            self.accept(self.text())

    def accept(self, text: str) -> None:
        self._guard.arm(False)
        if isinstance(self.parameter, Real) and parse_number(text) is not None:
            text = text.strip().replace(",", ".")
        self.report(text)
        self.draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        elif isinstance(event, QKeyEvent):
            return self._on_key(event)
        return False

    def _on_key(self, event: QKeyEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if not self._guard.armed:  # with nothing typed, Undo and Redo are the document's
            return overriding and (
                event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            )
        if event.key() != Qt.Key.Key_Escape:
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._guard.arm(False)
            self.draw()
        event.accept()
        return True


class LineField(TypedField):
    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self.line = QLineEdit(maxLength=LONGEST_TEXT, minimumWidth=40)
        self.line.textEdited.connect(self.on_typing)
        self.line.returnPressed.connect(self.commit)
        self.line.installEventFilter(self)
        self.lay_out(self.line, *self.buttons())

    def buttons(self) -> list[QWidget]:
        return []

    def _meaning_of_empty(self) -> str:
        parameter = self.parameter
        if parameter.default is None:
            return tr("detected") if self.subject.operator.read and not isinstance(parameter, File) else ""
        return str(self.subject.default(parameter)) if isinstance(parameter, Integer | Real) else ""

    def text(self) -> str:
        return self.line.text()

    def show_text(self, text: str) -> None:
        if not text and self.parameter in self.subject.operator.parameters:
            self.line.setPlaceholderText(self._meaning_of_empty())
        if text != self.line.text():
            self.line.setText(text)
            self.line.setCursorPosition(0)


class FileField(LineField):
    def buttons(self) -> list[QWidget]:
        parameter = cast(File, self.parameter)
        buttons: list[QWidget] = [icon_button("folder-open", tr("Choose a file…"), self._browse)]
        if parameter.entry and not parameter.writes:
            buttons.append(
                icon_button("database", tr("Choose a sample…"), lambda: drop_down(self, self._list_samples))
            )
        return buttons

    def accept(self, text: str) -> None:
        if "." in file_name(text):  # unlike an entry of a repository
            trust(text)
        super().accept(text)

    def _list_samples(self, menu: QMenu) -> None:
        for entry in SAMPLES:
            menu.addAction(file_name(entry), partial(self.accept, entry))

    def show_text(self, text: str) -> None:
        super().show_text(text)
        if not self.line.hasFocus():
            self.line.end(False)  # the file's name matters most

    def _browse(self) -> None:
        parameter, folder = cast(File, self.parameter), self.subject.document.folder
        kinds, base = patterns(parameter.suffixes), self.subject.document.base
        filters = [tr("Data files ({patterns})", patterns=kinds)] if kinds else []
        title, start, name = tr("Choose a file"), local_path(base, self.text()) or base, self.subject.name
        if parameter.writes:
            chosen = ask_to_save(self, title, start, [*filters, tr("All files (*)")])
            path = chosen.path if chosen else None
        else:
            path = ask_to_open(self, title, start, filters)
        # A run that failed meanwhile has turned the form to another operator.
        if not path or not isValid(self) or self.subject.name != name:
            return
        if self.subject.operator.read:
            self.commit()
            import_data(self.window(), self.subject.editor, self.subject.inspector.worker, name, path)
        else:
            self.accept(stored_path(path, folder))


class LinesField(TypedField):
    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self.box = QPlainTextEdit(tabChangesFocus=True)
        self.box.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.box.textChanged.connect(self.on_typing)
        self.box.installEventFilter(self)
        self.lay_out(self.box)

    def text(self) -> str:
        return self.box.toPlainText()

    def show_text(self, text: str) -> None:
        if text != self.text():
            with QSignalBlocker(self.box):
                self.box.setPlainText(text)


class SuggestingField(TypedField):
    """Any text, with a list of likely values."""

    def __init__(self, parameter: Parameter, subject: Subject, suggest: Callable[[], list[str]]) -> None:
        super().__init__(parameter, subject)
        self._suggest = suggest
        self.combo = Combo()
        self.combo.setEditable(True)
        self.combo.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        self.combo.setDuplicatesEnabled(True)  # or Enter would swap "a" for an item "A"
        completer, line = self.combo.completer(), self.combo.lineEdit()
        assert completer and line
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        line.textEdited.connect(self.on_typing)
        line.returnPressed.connect(self.commit)
        self.combo.textActivated.connect(self.accept)
        self.combo.installEventFilter(self)
        self.lay_out(self.combo)

    def text(self) -> str:
        return self.combo.currentText()

    def show_text(self, text: str) -> None:
        self.combo.offer_texts(self._suggest(), text)
        self.combo.setEditText(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        to_popup = isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.PopupFocusReason
        return not to_popup and super().eventFilter(watched, event)


class ChoiceField(ParameterField):
    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self.combo = Combo()
        self.combo.activated.connect(lambda: self.report(self.combo.currentData()))
        self.lay_out(self.combo)

    def draw(self) -> None:
        try:
            current = self.parameter.parse(self.raw or self.subject.default(self.parameter))
        except UserError:
            current = str(self.raw)
        self.combo.offer_texts(cast(Choice, self.parameter).choices, current)


class DetectedTickField(ChoiceField):
    """A switch that is left to the file until it is set."""

    def draw(self) -> None:
        current = str(self.parameter.format(self.parameter.parse(self.raw))) if self.raw else ""
        self.combo.offer([(tr("detected"), ""), (tr("yes"), "true"), (tr("no"), "false")], current)


class TickField(ParameterField):
    labelled = True

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self.box = QCheckBox(literal(parameter.label), minimumWidth=40)
        self.box.clicked.connect(lambda: self.report(parameter.format(self.box.isChecked())))
        self.lay_out(self.box)

    def draw(self) -> None:
        self.box.setChecked(self.parameter.parse(self.raw or self.subject.default(self.parameter) or "false"))
