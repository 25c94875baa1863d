"""Fixes that keep rows which depend on each other on one side of the split."""

import re
from collections.abc import Iterator
from functools import partial

from foldlab.catalog import Choice, ColumnName, ColumnSet, Trait, installed
from foldlab.checks.fixes.columns import entry_of, first_made, insert, pins_with
from foldlab.checks.fixes.fix import Case, Fix, Mended
from foldlab.checks.fixes.validation import validate_learner
from foldlab.checks.patterns.subjects import LAST_PART
from foldlab.checks.rules.dependent_rows import Dependence
from foldlab.document import ListSetting, Setting, edits
from foldlab.editing.replacement import replace_operator
from foldlab.messages import _
from foldlab.plan import Step
from foldlab.plan.ports import Pin, Ports
from foldlab.plan.settings import as_setting

FORWARD = "forward_validation"
_MOST_PERIODS = 10
_ORDERED = ("date_time", "integer", "real")


def separate(case: Case) -> Iterator[Fix]:
    column = case.finding.problem.column or ""
    match case.finding.variant:
        case Dependence.TEST_FILE:
            yield from validate_learner(case, case.finding.texts[0])
        case Dependence.COPIES if pin := entry_of(case):
            yield Fix(_("Remove the copies"), partial(_remove_copies, case, pin))
        case Dependence.SUBJECTS | Dependence.PREFIXES if pin := first_made(case, [column]):
            yield Fix(_("Keep each subject's rows together"), partial(_group, case, pin, column))
        case Dependence.TIME if all(_can_go_forward(case.plan.steps[name]) for name in case.finding.texts):
            if dated := [pin for pin, (found,) in pins_with(case, [column]) if found.kind in _ORDERED]:
                yield Fix(_("Test forwards in time"), partial(_go_forward, case, dated[0], column))


def _remove_copies(case: Case, pin: Pin) -> Mended:
    """Rows with different labels are no copies, and rows with different ids may be."""
    settings = {"treat_missing_values_as_duplicates": "true", "include_special_attributes": "true"}
    special = [column.name for column in case.columns if column.role not in (None, "label")]
    if ignored := ColumnSet("attributes").format([*case.finding.identifiers, *special]):
        settings |= {"attribute_filter_type": "subset", "attributes": ignored, "invert_selection": "true"}
    return insert(case.document, pin, "remove_duplicates", settings)


def _group(case: Case, pin: Pin, column: str) -> Mended:
    """A column that has a role keeps it, and a new one holds the subjects."""
    document, having = case.document, dict(pins_with(case, [column]))
    if len(case.finding.texts) == 1:  # as late as can be, which leaves other branches alone
        pin = next(later for later in having if later.place == pin.place)
    held = having[pin][0]
    if held.role or case.finding.variant == Dependence.PREFIXES:
        formula = "[" + re.sub(r"[][\\]", r"\\\g<0>", column) + "]"
        if case.finding.variant == Dependence.PREFIXES:
            formula = f'replaceAll({formula}, "{LAST_PART}", "")'
        column = edits.unique_name("subject", {c.name for c in case.all_columns})
        settings = {"function_descriptions": ListSetting(((column, formula),))}
        document, name = insert(document, pin, "generate_attributes", settings)
        pin = Ports(document).pins(pin.place, name, True)[0].pin
    return insert(document, pin, "set_role", {"attribute_name": column, "target_role": "batch"})


def _in_order(step: Step) -> dict[str, Setting] | None:
    """The choice that makes a validation go forwards, or Split Data cut the rows as they stand."""
    operator = step.operator
    for parameter in operator.parameters_of(Choice):
        for choice in parameter.choices:
            way = operator.splitting_for({**step.values, parameter.id: choice})
            if way and (way.ordered if Trait.SPLITS in operator.traits else not way.random):
                return {parameter.key: as_setting(parameter, choice)}
    return None


def _can_go_forward(step: Step) -> bool:
    outputs = {port.id for port in installed()[FORWARD].outputs}
    replaceable = len(step.flows) == 2 and all(id.rstrip("0123456789 ") in outputs for id in step.wired)
    return replaceable or _in_order(step) is not None


def _go_forward(case: Case, dated: Pin, column: str) -> Mended:
    """Where the split cannot be told the column, the rows are sorted by it at the last place that has it."""
    document = case.document
    shown, sort = [], False
    for step in (case.plan.steps[name] for name in case.finding.texts):
        if settings := _in_order(step):
            document, name = edits.set_settings(document, step.name, settings), step.name
        else:
            document, name = replace_operator(document, step.name, FORWARD)
            old, new = step.operator.splitting_for(step.values), installed()[FORWARD].splitting_for({})
            if old and new and new.rounds_parameter:  # as many periods as there were folds, within reason
                rounds = min(old.rounds or _MOST_PERIODS, _MOST_PERIODS)
                document = edits.set_settings(document, name, {new.rounds_parameter.key: str(rounds)})
        told = Ports(document).operator(name).parameters_of(ColumnName)
        if told and any(c.name == column and c.kind in _ORDERED for c in case.columns_at(step.name)):
            document = edits.set_settings(document, name, {told[0].key: column})
        else:
            sort = True
        shown.append(name)
    if sort:
        document = insert(document, dated, "sort", {"attribute_name": column})[0]
    return document, shown[0]
