"""An operator with its settings, a way of splitting rows and a search, each as part of a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from foldlab.catalog import Boolean, File, Fixed, Parameter, ParameterGrid, Trait
from foldlab.catalog.grids import looped_values
from foldlab.catalog.parameters import LOCAL_SEED, USE_LOCAL_SEED
from foldlab.messages import Message, Number, UserError, Words, _, listed
from foldlab.plan import Step
from foldlab.plan.loops import looped
from foldlab.plan.settings import applies
from foldlab.report.methods.course import Course
from foldlab.report.text import shortened

MOST_VALUES, LONGEST_VALUE = 10, 200


def and_list(items: Iterable[Words]) -> Words:
    """Each once."""
    *first, last = {repr(item): item for item in items}.values()
    return _("{first} and {last}", first=listed(first, ", "), last=last) if first else last


def noted(head: Words, details: Iterable[Words]) -> Words:
    inside = listed(details)
    return Message("{head} ({details})", {"head": head, "details": inside}, domain="") if inside else head


def _value(parameter: Parameter, value: Any) -> Words:
    if isinstance(value, float):
        return Number(value, ".6g").words
    raw = parameter.format(value)
    if isinstance(raw, str):
        return shortened(raw.replace("|", ", ") if isinstance(value, tuple) else raw, LONGEST_VALUE)
    pairs = all(isinstance(item, tuple) for item in value)
    return shortened(", ".join(f"{key}: {item}" if pairs else item for key, item in raw), 2 * LONGEST_VALUE)


def _values(parameter: Parameter, values: Sequence[Any]) -> Message:
    words = [_value(parameter, value) for value in values]
    if len(words) > MOST_VALUES:
        words[3:-1] = ["…"]
    separator = "; " if any(isinstance(value, float) for value in values) else ", "  # a comma may be decimal
    text = Message(
        "{name} ∈ {{{values}}}", {"name": parameter.label, "values": listed(words, separator)}, domain=""
    )
    return (
        text if len(values) <= MOST_VALUES else _("{values} [{count} values]", values=text, count=len(values))
    )


def grid(course: Course, loop: Step) -> Iterator[Words]:
    """The values that a loop or a search gives each parameter."""
    for target, text in loop.pairs(ParameterGrid):
        with suppress(UserError):
            name, parameter = course.plan.parameter(target)
            values = text if "%{" in text else _values(parameter, looped_values(parameter, text))
            yield noted(values, [course.plan.operators[name].name])


def settings(course: Course, step: Step) -> Iterator[Words]:
    """Those that differ from the defaults, and those on the front of the form. Seeds have a sentence of their own."""
    varied = {key for _loop, key, _text in looped(course.plan, step.name)}
    unsaid = {LOCAL_SEED.id, USE_LOCAL_SEED.id}
    chosen = course.given_by_others(step)
    for parameter in step.operator.parameters:
        value = step.values.get(parameter.id)
        idle = isinstance(parameter, Fixed | File | ParameterGrid) or not applies(
            parameter, step.operator, step.values
        )
        idle |= isinstance(value, str) and "\n" in value  # typed data, or a script
        if idle or parameter.id in unsaid or parameter.key in varied or value in (None, "", ()):
            continue
        if parameter.id in chosen and course.sets_anew:
            yield _("{name} as the search chose", name=parameter.label)
        elif len(taken := course.taken(step, parameter.id)) > 1:
            yield _values(parameter, taken)
        elif value != parameter.default or parameter.id in chosen or _is_telling(parameter):
            on = isinstance(parameter, Boolean) and value
            yield (
                parameter.label
                if on
                else _("{name} = {value}", name=parameter.label, value=_value(parameter, value))
            )


def _is_telling(parameter: Parameter) -> bool:
    """Whether a reader needs it even at its default."""
    return not (parameter.advanced or isinstance(parameter, Boolean))


def operator(course: Course, step: Step) -> Words:
    """An ensemble names its members."""
    inner = {each.name for flow in step.flows for each in flow.steps}
    members = [operator(course, each) for each in course.having(Trait.LEARNS) if each.name in inner]
    own = noted(step.operator.name, settings(course, step))
    return _("{ensemble} with {members}", ensemble=own, members=and_list(members)) if members else own


def splitting(course: Course, step: Step) -> Words:
    """In the nominative, so that any sentence can take it."""
    how = step.operator.splitting_for(step.values)
    assert how is not None
    around = (course.plan.steps[name] for name in course.plan.document.owners(step.name))
    table = next(filter(None, map(course.table, [step, *around])), None)
    batch, has_classes = table and table.batch, not (table and table.label and not table.classes)
    varied = {key for _loop, key, _text in looped(course.plan, step.name)} - {LOCAL_SEED.key}
    varied |= {id for id in step.pending if id != LOCAL_SEED.id and len(course.taken(step, id)) > 1}
    order = _("shuffled") if how.random else _("in the order of the rows")
    details: list[Words] = [_("stratified") if how.stratified and has_classes else order]
    head: Words
    if varied or not (how.kind == "folds" or how.ratio_parameter):
        head, details = step.operator.name, [*settings(course, step)]
    elif how.ratio_parameter:
        share = Number(100 * step.values[how.ratio_parameter.id], ".4g")
        head = _("a single split with {share}% of the rows for training", share=share)
    elif how.rounds is None:
        head, details = _("leave-one-group-out validation") if batch else _("leave-one-out validation"), []
    else:
        head = _("{folds}-fold cross-validation", folds=how.rounds)
        details += [_("repeated {count} times", count=how.repeats)] * (how.repeats > 1)
    return noted(
        head, [*details, _('rows with the same "{name}" kept together', name=batch) if batch else ""]
    )
