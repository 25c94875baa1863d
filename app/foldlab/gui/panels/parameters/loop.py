"""The editor of a loop's parameters: which to vary, and over which values."""

import math
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from foldlab.catalog import Choice, Integer, Parameter, Real, Text, UserError
from foldlab.catalog.grids import SCALES, Grid, check_iterations, looped_values
from foldlab.catalog.references import split_setting
from foldlab.checks.rules.references import looped_parameter
from foldlab.editing.proposals import choices_of, loopable, proposed_values
from foldlab.gui.panels.parameters.fields import ChoiceField, LineField, ParameterField
from foldlab.gui.panels.parameters.lists import ListEntry, ListField
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.panels.parameters.ticks import TickList
from foldlab.gui.widgets import Combo, Sentence, column, literal, outline, row
from foldlab.messages import ngettext, tr
from foldlab.plan.settings import MACRO

PREVIEWED = 12


class _GridFields(QWidget):
    """The four parts of `[from;to;steps;scale]`, each kept as typed."""

    def __init__(self, entry: "LoopEntry", subject: Subject) -> None:
        super().__init__()
        self._entry = entry
        self.fields: list[ParameterField] = [
            *(LineField(Real(key), subject) for key in ("from", "to", "steps")),
            ChoiceField(Choice("scale", "linear", choices=list(SCALES)), subject),
        ]
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(1)
        layout.setHorizontalSpacing(4)
        for index, title in enumerate((tr("from"), tr("to"), tr("steps"), tr("scale"))):
            layout.addWidget(Sentence(title, "muted"), 0, index)
            layout.addWidget(self.fields[index], 1, index)
            layout.setColumnStretch(index, 5 if index == 3 else 3)
            self.fields[index].edited.connect(self._report)

    def display(self, text: str) -> None:
        parts = [*text.strip()[1:-1].split(";"), "", ""]
        for field, part in zip(self.fields, parts, strict=False):
            field.display(part.strip())

    def _report(self) -> None:
        start, end, steps, scale = (field.raw for field in self.fields)
        self._entry.set_second(f"[{start};{end};{steps};{scale or 'linear'}]")


class LoopEntry(ListEntry):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        outline(self)
        self._subject = subject
        self.values: list[object] | None = None
        self.operator, self.parameter = Combo(tr("Operator")), Combo(tr("Parameter"))
        self.form = Combo(tr("List or grid"))
        self.listed = LineField(Text("values"), subject)
        self.listed.line.setPlaceholderText(tr("Values, with commas between"))
        self.grid = _GridFields(self, subject)
        self.ticks = TickList()
        self.preview = Sentence(role="muted")

        top, choice = row(self.operator, self.remove), row(self.parameter, self.form)
        choice.setStretch(0, 3)
        column(self, margin=6, parts=[top, choice, self.listed, self.grid, self.ticks, self.preview])
        self.operator.activated.connect(self._pick)
        self.parameter.activated.connect(self._pick)
        self.form.activated.connect(self._change_form)
        self.listed.edited.connect(self._set_list)
        self.ticks.ticked.connect(lambda values: self.set_second(",".join(values)))

    def draw(self) -> None:
        subject, (target, text) = self._subject, self.pair
        name, key = split_setting(target, subject.document.nodes)
        offered = loopable(subject.document, subject.name)
        self.operator.offer_texts(offered, name)
        self.parameter.offer([(p.label, p.key) for p in offered.get(name, ())], key)
        self._target: Parameter | None = None
        self.values = None
        try:
            if not MACRO.search(target):
                self._target = looped_parameter(subject.editor.plan, target)
            if self._target and not MACRO.search(text):
                self.values = looped_values(self._target, text)
            self.preview.say(self._preview(), "muted")
        except UserError as error:
            self.preview.say(error.message, "error")

        choices = [] if MACRO.search(text) or not self._target else choices_of(self._target)
        is_grid = text.strip().startswith("[") and ";" in text
        self.form.offer([(tr("List"), "list"), (tr("Grid"), "grid")], "grid" if is_grid else "list")
        self.form.setVisible(is_grid or isinstance(self._target, Integer | Real))
        self.grid.setVisible(is_grid)
        self.ticks.setVisible(bool(choices) and not is_grid)
        self.listed.setVisible(not choices and not is_grid)
        if is_grid:
            self.grid.display(text)
        elif choices:
            self.ticks.offer(choices, [item.strip() for item in text.split(",") if item.strip()])
        else:
            self.listed.display(text)

    def _preview(self) -> str:
        if self.values is None:
            return ""
        texts = [_shown(value) for value in self.values[:PREVIEWED]]
        if len(self.values) > PREVIEWED:
            texts[-2:] = ["…", _shown(self.values[-1])]
        return str(
            ngettext("{n} value: {values}", "{n} values: {values}", len(self.values), values=", ".join(texts))
        )

    def _pick(self) -> None:
        name, key = self.operator.currentData(), self.parameter.currentData()
        parameters = loopable(self._subject.document, self._subject.name).get(name)
        if parameters:
            parameter = next((p for p in parameters if p.key == key), parameters[0])
            if f"{name}.{parameter.key}" != self.pair[0]:
                self.edited.emit(_proposed(self._subject, name, parameter))

    def _set_list(self, text: Any) -> None:
        """People who write a decimal comma separate with semicolons, or with a comma and a space."""
        if isinstance(self._target, Integer | Real) and not text.strip().startswith("["):
            text = with_decimal_points(text, whole=isinstance(self._target, Integer))
        self.set_second(text)

    def _change_form(self) -> None:
        numbers = [value for value in self.values or () if isinstance(value, int | float)]
        if self.form.currentData() == "list" and self.listed.isHidden():
            self.set_second(",".join(map(_shown, numbers)))
        elif self.form.currentData() == "grid" and self.grid.isHidden():
            numbers = numbers or [0, 1]
            self.set_second(str(Grid(min(numbers), max(numbers), max(len(numbers) - 1, 1))))


def with_decimal_points(text: str, whole: bool) -> str:
    """`0,5; 0,7` and `0,5 0,7` become `0.5,0.7`. In `1,2,3` and `0.5, 0.7` the commas separate."""
    items = [item.strip(",") for item in text.replace(";", " ").split()]
    if MACRO.search(text) or not items:
        return text
    decimal = not whole and "." not in text and (len(items) > 1 or items[0].startswith("0,"))
    if decimal and all(item.count(",") <= 1 for item in items):
        items = [item.replace(",", ".") for item in items]
    return ",".join(filter(None, items))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return format(value, ".10g") if isinstance(value, float) else str(value)


def _proposed(subject: Subject, name: str, parameter: Parameter) -> tuple[str, str]:
    return f"{name}.{parameter.key}", proposed_values(
        subject.document, name, parameter, subject.inspector.rows_at(name)
    )


class LoopField(ListField):
    explains = True

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject, tr("Add a parameter"))
        self.add_from_menu(self._fill)

    def new_entry(self) -> ListEntry:
        return LoopEntry(self.subject)

    def draw(self) -> None:
        super().draw()
        counts = [
            len(entry.values) for entry in self.entries if isinstance(entry, LoopEntry) and entry.values
        ]
        if not self.pairs:
            self.summary.say(tr("Put operators inside the loop, then add a parameter of theirs."), "muted")
        elif len(counts) < len(self.pairs):
            self.summary.say("")
        else:
            step = self.subject.editor.plan.steps.get(self.subject.name)
            runs = step.combinations(counts) if step else math.prod(counts)
            try:
                check_iterations(runs)
                self.summary.say(ngettext("{n} run in all", "{n} runs in all", runs), "heading")
            except UserError as error:
                self.summary.say(error.message, "error")

    def _fill(self, menu: QMenu) -> None:
        taken = {target for target, _values in self.pairs}
        for name, parameters in loopable(self.subject.document, self.subject.name).items():
            inner = menu.addMenu(literal(name))
            for parameter in parameters:
                action = inner.addAction(literal(parameter.label))
                action.triggered.connect(partial(self._add, name, parameter))
                action.setEnabled(f"{name}.{parameter.key}" not in taken)

    def _add(self, name: str, parameter: Parameter, _checked: bool = False) -> None:
        self.append(_proposed(self.subject, name, parameter))
