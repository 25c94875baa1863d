"""Renaming operators, together with every setting that names them."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import partial

from foldlab.catalog import LogColumns, OperatorName, PairList, Parameter, ParameterGrid
from foldlab.catalog.references import Logged, parse_logged, split_setting
from foldlab.document import Document, ListSetting, Node, Setting, Subgraph, Wire
from foldlab.document.edits import change_nodes
from foldlab.messages import UserError, _
from foldlab.plan.declarations import declared_parameters

Redirect = Callable[[Logged], Logged | None]
"""Gives what a reference should say instead, or None to drop it. One to the operator itself has no key."""


def rename(document: Document, old: str, new: str) -> Document:
    new = " ".join(new.split())
    if not new or not new.isprintable():
        raise UserError(_("An operator needs a name of ordinary characters; type another."))
    if new != old and new in document.nodes:
        raise UserError(_('Another operator is called "{name}"; choose a different name.', name=new))
    return rename_all(document, {old: new})


def rename_all(document: Document, names: Mapping[str, str]) -> Document:
    def renamed(node: Node) -> Node:
        return replace(
            node, name=names.get(node.name, node.name), subprocesses=tuple(map(inner, node.subprocesses))
        )

    def inner(subprocess: Subgraph) -> Subgraph:
        wires = [Wire(end(w.from_op), w.from_port, end(w.to_op), w.to_port) for w in subprocess.wires]
        return replace(subprocess, wires=tuple(wires))

    def end(name: str | None) -> str | None:
        return name and names.get(name, name)

    document = redirect(document, lambda to: to._replace(operator=names.get(to.operator, to.operator)))
    return change_nodes(document, renamed)


def redirect(document: Document, change: Redirect) -> Document:
    """Pass each reference that a loop, a log or another setting makes to an operator through `change`."""

    def visit(node: Node) -> Node:
        declared = declared_parameters(node)
        settings = {
            key: _redirected(declared[key], setting, document.nodes, change) if key in declared else setting
            for key, setting in node.settings.items()
        }
        return replace(node, settings=settings)

    return change_nodes(document, visit)


def references(document: Document) -> list[tuple[str, Logged]]:
    """Each reference to an operator, with the operator whose setting makes it."""
    found: list[tuple[str, Logged]] = []

    def note(holder: str, reference: Logged) -> Logged:
        found.append((holder, reference))
        return reference

    for node in document.root.walk():
        declared = declared_parameters(node)
        for key in filter(declared.__contains__, node.settings):
            _redirected(declared[key], node.settings[key], document.nodes, partial(note, node.name))
    return found


def _redirected(parameter: Parameter, setting: Setting, names: Container[str], change: Redirect) -> Setting:
    if isinstance(parameter, OperatorName) and isinstance(setting, str):
        target = change(Logged(setting, "", ""))
        return target.operator if target else ""
    if not isinstance(parameter, PairList) or not isinstance(setting, ListSetting):
        return setting
    pairs = []
    for first, second in setting.items:
        name, key = split_setting(first, names)
        if isinstance(parameter, ParameterGrid) and name:
            if target := change(Logged(name, "parameter", key)):
                pairs.append((f"{target.operator}.{target.key}", second))
        elif isinstance(parameter, LogColumns) and (logged := parse_logged(second)):
            if target := change(logged):
                pairs.append((first, str(target)))
        else:
            cells = ((parameter.first, first), (parameter.second, second))
            first, second = (str(_redirected(column, cell, names, change)) for column, cell in cells)
            pairs.append((first, second))
    return ListSetting(tuple(pairs))
