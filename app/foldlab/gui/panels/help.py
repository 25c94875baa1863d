"""An operator's help, derived from its declaration."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QFrame, QTextBrowser

from foldlab.catalog import Boolean, Choice, Fixed, Integer, Operator, Parameter, Port, Real
from foldlab.catalog.ports import abbreviation
from foldlab.gui import theme
from foldlab.messages import tr


class HelpPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(frameShape=QFrame.Shape.NoFrame, openLinks=False, accessibleName=tr("Help"))
        self.document().setDocumentMargin(10)
        self._operator: Operator | None = None
        theme.changed.connect(self._draw)
        self._draw()

    def show_operator(self, operator: Operator | None) -> None:
        if operator is not self._operator:
            self._operator = operator
            self._draw()

    def _draw(self) -> None:
        self.document().setDefaultStyleSheet(
            f".muted {{ color: {theme.colors().muted}; }} h3 {{ margin: 0; }} h4 {{ margin: 12px 0 0 0; }}"
            "p { margin: 5px 0 0 0; }"
        )
        hint = _muted(tr("Select an operator to read what it does."))
        self.setHtml(_page(self._operator) if self._operator else hint)


def _page(operator: Operator) -> str:
    parts = [f"<h3>{escape(operator.name)}</h3>", _muted(operator.path.replace("/", " › "))]
    parts += [f"<p>{escape(paragraph)}</p>" for paragraph in str(operator.help or "").split("\n\n")]
    shown = [parameter for parameter in operator.parameters if not isinstance(parameter, Fixed)]
    parts += _section(tr("Parameters"), [_parameter(parameter) for parameter in shown])
    parts += _section(tr("Inputs"), _ports(operator.inputs))
    parts += _section(tr("Outputs"), _ports(operator.outputs))
    for inner in operator.subprocesses:
        parts += _section(tr("{subprocess} gets", subprocess=inner.name), _ports(inner.sources))
        parts += _section(tr("{subprocess} delivers", subprocess=inner.name), _ports(inner.sinks))
    if operator.log_values:
        parts += _section(tr("Values for a Log"), [escape(", ".join(operator.log_values))])
    return "".join(parts)


def _section(title: str, entries: Sequence[str]) -> list[str]:
    return [f"<h4>{escape(title)}</h4>", *(f"<p>{entry}</p>" for entry in entries)] if entries else []


def _muted(text: str) -> str:
    return f'<span class="muted">{escape(text)}</span>'


def _parameter(parameter: Parameter) -> str:
    entry = f"<b>{escape(parameter.label)}</b>"
    value = parameter.starting_value
    if value is not None and isinstance(parameter, Boolean | Choice | Integer | Real):
        entry += " " + _muted(f"= {parameter.format(value)}")
    return entry + (f"<br>{escape(str(parameter.help))}" if parameter.help else "")


def _ports(ports: Sequence[Port]) -> list[str]:
    return [
        f"<b>{escape(abbreviation(port.name))}</b> {escape(port.name)} " + _muted(f"({port.kind.noun})")
        for port in ports
    ]
