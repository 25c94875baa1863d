"""The editor of a Log's columns."""

from functools import partial

from PySide6.QtWidgets import QMenu

from foldlab.catalog import Parameter, Text, UserError
from foldlab.catalog.references import Logged, parse_logged
from foldlab.checks.rules.references import check_logged
from foldlab.editing.proposals import column_title, loggable, proposed_columns
from foldlab.gui.panels.parameters.fields import LineField
from foldlab.gui.panels.parameters.lists import ListEntry, ListField, TextPair
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import Combo, Sentence, column, literal, outline, row
from foldlab.messages import tr
from foldlab.plan.settings import MACRO


def _label(logged: Logged) -> str:
    if logged.source == "parameter":
        return tr("parameter: {label}", label=logged.key.replace("_", " "))
    return tr("value: {key}", key=logged.key)


class LogEntry(ListEntry):
    def __init__(self, field: "LogField") -> None:
        super().__init__()
        outline(self)
        self._field = field
        self.title = LineField(Text("column_name"), field.subject)
        self.title.line.setPlaceholderText(tr("Column name"))
        self.operator, self.source = Combo(tr("Operator")), Combo(tr("Value or parameter"))
        self.fault = Sentence(role="error")
        column(self, margin=6, parts=[row(self.title, self.remove), self.operator, self.source, self.fault])
        self.title.edited.connect(self.set_first)
        self.operator.activated.connect(self._pick_operator)
        self.source.activated.connect(lambda: self._pick(parse_logged(self.source.currentData())))

    def draw(self) -> None:
        title, text = self.pair
        plan, logged = self._field.subject.editor.plan, parse_logged(text)
        name = logged.operator if logged else ""
        sources = loggable(plan, name)
        self.title.display(title)
        self.operator.offer_texts(self._field.operators(), name)
        if logged and logged not in sources:
            sources.insert(0, logged)
        self.source.offer([(_label(source), str(source)) for source in sources], text)
        try:
            if not MACRO.search(text):
                check_logged(plan, text)
            self.fault.say("")
        except UserError as error:
            self.fault.say(error.message)

    def _pick_operator(self) -> None:
        sources = loggable(self._field.subject.editor.plan, self.operator.currentData())
        old = parse_logged(self.pair[1])
        alike = [source for source in sources if old and source[1:] == old[1:]]
        self._pick(next(iter(alike + sources), None))

    def _pick(self, logged: Logged | None) -> None:
        """A column that the user has not named follows what it logs."""
        if logged and str(logged) != self.pair[1]:
            title, old = self.pair[0], parse_logged(self.pair[1])
            others = [other for other, _text in self._field.pairs if other != title]
            if not title or (old and title in (column_title(old, []), column_title(old, others))):
                title = column_title(logged, others)
            self.edited.emit((title, str(logged)))


class LogField(ListField):
    explains = True

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject, tr("Add a column"))
        self.add_from_menu(self._fill)

    def new_entry(self) -> ListEntry:
        return LogEntry(self)

    def operators(self) -> list[str]:
        steps = self.subject.editor.plan.steps
        return [name for name in self.subject.document.nodes if name in steps and name != self.subject.name]

    def _fill(self, menu: QMenu) -> None:
        plan = self.subject.editor.plan
        taken = {text for _title, text in self.pairs}
        likely = [logged for logged in proposed_columns(plan, self.subject.name) if str(logged) not in taken]
        if len(likely) > 1:
            menu.addAction(tr("All of these"), partial(self._add, likely))
        for logged in likely:
            menu.addAction(literal(f"{logged.operator} › {_label(logged)}"), partial(self._add, [logged]))
        menu.addSeparator()
        for name in self.operators():
            inner = menu.addMenu(literal(name))
            for logged in loggable(plan, name):
                inner.addAction(literal(_label(logged)), partial(self._add, [logged]))

    def _add(self, columns: list[Logged]) -> None:
        added: list[TextPair] = []
        for logged in columns:
            added.append(
                (column_title(logged, [title for title, _text in (*self.pairs, *added)]), str(logged))
            )
        self.append(*added)
