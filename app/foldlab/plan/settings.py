"""Reading a node's settings through its declaration."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from foldlab.catalog import Fixed, Operator, Parameter, ParameterGrid, Raw, ValueList
from foldlab.document.model import EnumerationSetting, ListSetting, Node, Setting
from foldlab.messages import Problem, UserError, _
from foldlab.versions import is_from

MACRO = re.compile(r"%\{([^{}]*)\}")
MAX_EXPANDED = 10_000_000
"""Characters that the macros in one setting may stand for."""
_ALWAYS_INERT = (
    "parallelize_",
    "enable_parallel_execution",
    "datamanagement",
    "data_management",
    "create_view",
)


class BoundSettings(NamedTuple):
    values: dict[str, Any]
    pending: dict[str, Raw]
    problems: list[Problem]


def with_macros(text: str, value: Callable[[str], str | None]) -> str:
    """Fill in the macros. One whose value is None stays as written."""
    room = MAX_EXPANDED

    def fill(match: re.Match[str]) -> str:
        nonlocal room
        found = value(match[1])
        room -= len(found or "")
        if room < 0:
            message = _(
                'The macro "{name}" makes a setting longer than {limit:,} characters; shorten it.',
                name=match[1][:80],
                limit=MAX_EXPANDED,
            )
            raise UserError(message, "too-large")
        return match[0] if found is None else found

    return MACRO.sub(fill, text)


def raw_setting(setting: Setting) -> Raw:
    return setting if isinstance(setting, str) else setting.items


def as_setting(parameter: Parameter, value: Any) -> Setting:
    """A parsed value as the document holds it."""
    raw = parameter.format(value)
    if isinstance(raw, str):
        return raw
    return EnumerationSetting(raw) if isinstance(parameter, ValueList) else ListSetting(raw)


def default_of(parameter: Parameter, version: str, node: Node) -> Any:
    """What the parameter's absence from this node means in a file of this RapidMiner version."""
    for last, value in parameter.until.items():
        if is_from(last, node.compatibility or version):
            return value
    later = [value for since, value in parameter.since.items() if is_from(version, since)]
    return later[-1] if later else parameter.default


def applies(parameter: Parameter, operator: Operator, values: Mapping[str, Any]) -> bool:
    """Whether the other settings give this one any effect. One that is not known yet may."""
    if parameter.when is None:
        return True
    other, wanted = parameter.when
    return (other not in values or values[other] in wanted) and applies(
        operator.by_id[other], operator, values
    )


def not_set(parameter: Parameter) -> UserError:
    if isinstance(parameter, ParameterGrid):
        message = _("It has nothing to vary; add a parameter and its values.")
    else:
        message = _('The parameter "{label}" is not set; give it a value.', label=parameter.label)
    return parameter.refused(message)


def read_settings(node: Node, operator: Operator, version: str, imported: bool = False) -> BoundSettings:
    found = BoundSettings({}, {}, [])
    errors: dict[str, UserError] = {}
    for parameter in operator.parameters:
        raw = raw_setting(node.settings[parameter.key]) if parameter.key in node.settings else None
        default = default_of(parameter, version, node)
        try:
            if raw is not None and _has_macro(raw):
                found.pending[parameter.id] = raw
            elif raw or (raw is not None and _keeps_empty(parameter)):
                found.values[parameter.id] = parameter.parse(raw)
            elif isinstance(default, str) and not isinstance(parameter, Fixed):
                raw = default  # a version's default may be a choice that Foldlab lacks
                found.values[parameter.id] = parameter.parse(default)
            else:
                found.values[parameter.id] = default
            if parameter.required and found.values.get(parameter.id, True) in (None, "", ()):
                raise not_set(parameter)
        except UserError as error:
            found.values.pop(parameter.id, None)
            found.pending[parameter.id] = raw or ""
            errors[parameter.id] = error

    for id, fault in errors.items():
        if applies(operator.by_id[id], operator, found.values):
            found.problems.append(replace(fault.problem, operator=node.name, parameter=id))
    if operator.run:
        found.problems.extend(_approximations(node, operator, found.values, imported))
        found.problems.extend(_unused_settings(node, operator))
    return found


def _keeps_empty(parameter: Parameter) -> bool:
    """Empty text and an empty list are settings of their own; an empty number or choice means the default."""
    try:
        return parameter.parse("") in ("", ()) and parameter.default is not None
    except UserError:
        return False


def _has_macro(raw: Raw) -> bool:
    return any(MACRO.search(text) for pair in ([(raw,)] if isinstance(raw, str) else raw) for text in pair)


def is_unknown(key: str, operator: Operator) -> bool:
    return not (key in operator.by_key or key in operator.inert or key.startswith(_ALWAYS_INERT))


def _approximations(
    node: Node, operator: Operator, values: Mapping[str, Any], imported: bool
) -> list[Problem]:
    """An operator that Foldlab made has no such settings, and no numbers from RapidMiner to differ from."""
    labels = [
        parameter.label
        for parameter in operator.parameters
        if isinstance(parameter, Fixed)
        and parameter.approximated
        and (imported or parameter.key in node.settings)
        and applies(parameter, operator, values)
    ]
    if labels:
        message = _(
            "Another algorithm stands in for RapidMiner's, so the numbers will differ; it has no "
            "counterpart for: {labels}.",
            labels=", ".join(labels),
        )
    elif imported and operator.approximated:
        message = _("Another algorithm stands in for RapidMiner's, so the numbers will differ.")
    else:
        return []
    return [Problem("warning", "approximated", node.name, message)]


def _unused_settings(node: Node, operator: Operator) -> list[Problem]:
    problems = []
    for key, setting in node.settings.items():
        parameter = operator.by_key.get(key)
        if (
            isinstance(parameter, Fixed)
            and parameter.notice
            and not parameter.is_default(raw_setting(setting))
        ):
            problems.append(Problem("warning", "notice", node.name, parameter.notice))
        if is_unknown(key, operator) and raw_setting(setting):
            message = _(
                'Foldlab does not know the setting "{key}" and runs without it; check whether it matters.',
                key=key,
            )
            problems.append(Problem("warning", "unsupported-setting", node.name, message, parameter=key))
    return problems


def initial_settings(operator: Operator) -> dict[str, Setting]:
    """Every parameter spelled out, so that a later change of default cannot change the file's meaning."""
    values = [(p, p.starting_value) for p in operator.parameters]
    return {
        p.key: as_setting(p, value) for p, value in values if value is not None and not isinstance(p, Fixed)
    }
