"""Giving a lesson's operators, columns and classes their names in the user's language, as it is opened."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from foldlab.bundled import bundled
from foldlab.catalog import (
    ColumnName,
    ColumnSet,
    ColumnTypes,
    LogColumns,
    PairList,
    Parameter,
    ParameterGrid,
    Text,
    ValueList,
    installed,
)
from foldlab.document import Document, ListSetting, Node, Setting
from foldlab.document.edits import change_nodes
from foldlab.editing.rename import rename_all
from foldlab.language import language
from foldlab.plan.declarations import declared_parameters
from foldlab.translations import translations

CONTEXT = "name"
Translate = Callable[[str], str]


@cache
def phrases(workflows: Path) -> list[str]:
    """The lines of `workflows/names.txt`, less its comments."""
    lines = (workflows / "names.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def translated(lesson: Document, code: str | None = None) -> Document:
    """The same process with each listed phrase translated, into the user's language unless `code` names one.

    Operators that bear their own name keep it, as on the lab sheet. So do the columns of data files.
    """
    table = translations("lessons", code or language())
    longest_first = "|".join(map(re.escape, sorted(phrases(bundled("workflows")), key=len, reverse=True)))
    translate = partial(
        re.compile(rf"(?<!\w)({longest_first})(?!\w)").sub, lambda m: table.pgettext(CONTEXT, m[0])
    )

    def with_settings(node: Node) -> Node:
        declared = declared_parameters(node)
        settings = {
            key: _setting(declared.get(key), value, translate) for key, value in node.settings.items()
        }
        return replace(node, settings=settings)

    given = [name for name, node in lesson.nodes.items() if name != installed()[node.kind].name]
    names = {name: translate(name) for name in given}
    return change_nodes(rename_all(lesson, names), with_settings)


def _setting(parameter: Parameter | None, setting: Setting, translate: Translate) -> Setting:
    if isinstance(setting, str):
        return translate(setting) if isinstance(parameter, Text | ColumnName | ColumnSet) else setting
    if isinstance(parameter, ValueList):
        items = ((key, str(_setting(parameter.entry, value, translate))) for key, value in setting.items)
        return replace(setting, items=tuple(items))
    if not isinstance(parameter, PairList) or isinstance(parameter, ColumnTypes):
        return setting
    first = (
        None if isinstance(parameter, ParameterGrid) else parameter.first
    )  # references follow the renaming
    second = None if isinstance(parameter, LogColumns) else parameter.second
    pairs = ((_setting(first, a, translate), _setting(second, b, translate)) for a, b in setting.items)
    return ListSetting(tuple((str(a), str(b)) for a, b in pairs))
