"""Which editor a parameter gets."""

from foldlab.catalog import (
    Boolean,
    Choice,
    ClassName,
    ColumnName,
    ColumnSet,
    ColumnTypes,
    CostMatrix,
    File,
    LogColumns,
    OperatorName,
    PairList,
    Parameter,
    ParameterGrid,
    Text,
    ValueList,
    installed,
)
from foldlab.gui.panels.parameters.fields import (
    ChoiceField,
    DetectedTickField,
    FileField,
    LineField,
    LinesField,
    ParameterField,
    SuggestingField,
    TickField,
)
from foldlab.gui.panels.parameters.lists import PairsField
from foldlab.gui.panels.parameters.log import LogField
from foldlab.gui.panels.parameters.loop import LoopField
from foldlab.gui.panels.parameters.matrix import MatrixField
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.panels.parameters.ticks import ColumnsField
from foldlab.gui.widgets import Sentence, column
from foldlab.messages import ngettext, tr


class ColumnTypesField(ParameterField):
    """Only a summary: the import dialog edits it."""

    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self._summary = Sentence(role="muted")
        column(self, parts=[self._summary])

    def draw(self) -> None:
        count = 0 if isinstance(self.raw, str) else len(self.raw)
        stated = ngettext(
            "{n} column is set; Import changes it.", "{n} columns are set; Import changes them.", count
        )
        self._summary.say(stated if count else tr("Detected from the file; Import changes them."))


def make_field(parameter: Parameter, subject: Subject) -> ParameterField:
    match parameter:
        case ParameterGrid():
            return LoopField(parameter, subject)
        case LogColumns():
            return LogField(parameter, subject)
        case CostMatrix():
            return MatrixField(parameter, subject)
        case ColumnTypes():
            return ColumnTypesField(parameter, subject)
        case PairList() | ValueList():
            return PairsField(parameter, subject, _entry_field)
        case Boolean(default=None):
            return DetectedTickField(parameter, subject)
        case Boolean():
            return TickField(parameter, subject)
        case Choice(open=False):
            return ChoiceField(parameter, subject)
        case File():
            return FileField(parameter, subject)
        case ColumnSet():
            return ColumnsField(parameter, subject)
        case Text(style="lines" | "expression"):
            return LinesField(parameter, subject)
    return text_field(parameter, subject)


def _entry_field(parameter: Parameter, subject: Subject) -> ParameterField:
    """Inside a list, which has no menu that turns a field into text."""
    return (
        text_field(parameter, subject) if isinstance(parameter, Boolean) else make_field(parameter, subject)
    )


def text_field(parameter: Parameter, subject: Subject) -> ParameterField:
    """A field that takes any text, a macro included."""
    match parameter:
        case Boolean():
            return SuggestingField(parameter, subject, lambda: ["true", "false"])
        case Choice(choices=choices):
            return SuggestingField(parameter, subject, lambda: list(choices))
        case ColumnName():
            return SuggestingField(parameter, subject, lambda: subject.columns)
        case OperatorName(kind=kind):
            return SuggestingField(parameter, subject, lambda: _operators_of(kind, subject))
        case ClassName():
            return SuggestingField(parameter, subject, lambda: subject.classes)
    return LineField(parameter, subject)


def _operators_of(kind: str, subject: Subject) -> list[str]:
    catalog = installed()
    return [
        node.name
        for node in subject.document.nodes.values()
        if not kind or node.kind == kind or (node.kind in catalog and catalog[node.kind].spelling_of == kind)
    ]
