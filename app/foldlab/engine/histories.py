"""Noting how each table and model came about, so that a model can be saved with the steps before it.

A validation's rounds are not followed, as none of their models is kept for use.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from foldlab.catalog import MODEL, PERFORMANCE, TABLE, Context, Trait, Values
from foldlab.catalog.history import Applied, ModelHistory, Scoring, TableHistory, model_history, table_history
from foldlab.catalog.pipeline import RepeatedOperator, Stage
from foldlab.catalog.ports import of_kind
from foldlab.messages import Problem, UserError
from foldlab.plan import Step
from foldlab.values import Collection, ExampleSet, Model, Performance, Value

MOST_TESTS = 8


def note_histories(
    step: Step, context: Context, version: str, inputs: Values, outputs: dict[str, Any]
) -> None:
    """Give the new tables and models among the `outputs` their history."""
    tables, given = of_kind(inputs, TABLE), of_kind(inputs, MODEL)
    made = [new for new in of_kind(outputs, MODEL) if not any(new is model for model in given)]
    scores = of_kind(outputs, PERFORMANCE)
    traits = step.operator.traits
    for collection in (value for value in outputs.values() if isinstance(value, Collection) and step.flows):
        for item in collection.flattened():
            if isinstance(item, Model):
                _leaving(step, item, tables, [])
    inner = bool(step.flows) or Trait.EXECUTES in traits
    for model in made:
        if inner and Trait.LEARNS not in traits:
            _leaving(step, model, tables, scores)
        elif tables and not model.decides:
            _set(model, ModelHistory.of(step.name, tables[0], model))
        elif given:
            _grouped(step.name, model, given)
    if Trait.SCORES in traits and tables and scores:
        _tested(step, tables[0], scores[0])
    for id, table in outputs.items():
        if not isinstance(table, ExampleSet):
            continue
        if not tables:
            if "history" not in vars(table):
                _set(table, TableHistory(table.having(table.columns)))
            continue
        applied = (model for model in given if Trait.APPLIES in traits or model.decides)
        fitted = made if Trait.FITS in traits or not (inner or Trait.LEARNS in traits) else []
        repeated = [_repeated(step, context, version)] if Trait.ROW_BY_ROW in traits else []
        stage = next(iter([*applied, *fitted, *repeated]), None)
        if any(table is earlier for earlier in tables):
            if stage:  # it changed nothing here, but may in other rows
                outputs[id] = copy.copy(table)
                _set(outputs[id], _continued(step, tables, table, stage))
        elif inner and "history" in vars(table):
            own = table_history(table)
            _set(table, own.behind(table_history(tables[0]))._replace(applied=own.applied))
        else:
            source = _applied(traits, tables[0], table, stage, scores)
            _set(table, _continued(step, tables, table, stage)._replace(applied=source))


def note_advice(values: Iterable[Value], advice: Callable[[], Sequence[Problem]]) -> None:
    """Tell the models among the `values` of the run's advice, which may bear on their estimate."""
    for value in values:
        if isinstance(value, Model):
            _change(value, advice=tuple(advice()))


def note_threshold(step: Step, sinks: Values, run: Callable[[Step], Values]) -> None:
    """Give the model that a validation's Training delivers the threshold that its Testing applies.

    That comes from Training too, or from an operator without inputs, which `run` runs.
    """
    models = [model for model in of_kind(sinks, MODEL) if not model.decides]
    if step.operator.repeats_subprocess or not models:
        return
    testing = {inner.name: inner for flow in step.flows[1:] for inner in flow.steps}
    for wire in (wire for inner in testing.values() for wire in inner.incoming):
        if getattr(wire.port.kind.type, "decides", False):
            supplier = testing.get(wire.supplier or "")
            offered = sinks if supplier is None else {} if supplier.incoming else run(supplier)
            _change(models[0], threshold=offered.get(wire.supplier_port))


def _set(value: ExampleSet | Model, history: TableHistory | ModelHistory) -> None:
    vars(value)["history"] = history


def _change(model: Model, **fields: Any) -> None:
    if history := model_history(model):
        _set(model, replace(history, **fields))


def _continued(step: Step, inputs: list[ExampleSet], table: ExampleSet, model: Model | None) -> TableHistory:
    """A step that only chooses rows, columns or roles is no stage. One that cannot be repeated starts anew."""
    first, history = inputs[0], table_history(inputs[0])
    if model:
        if model.decides and history.stages:
            _change(history.stages[-1].model, threshold=model)
        return history._replace(stages=(*history.stages, Stage.of(step.name, first, model)))
    kept = all(c.name in first and first[c.name].base is c.base for c in table.regular)
    appended = len(inputs) > 1 and all(
        _stage_names(each) == _stage_names(first) and set(each.names) == set(table.names) for each in inputs
    )
    if kept or appended or Trait.RESAMPLES in step.operator.traits:
        return history
    return TableHistory(table.having(table.columns), after=step.name)


def _applied(
    traits: Trait, given: ExampleSet, table: ExampleSet, model: Model | None, scores: list[Performance]
) -> Applied | None:
    """It lasts while the predictions do. A preparation's model joins in if the next step applies another."""
    earlier = table_history(given).applied
    before, after = given.with_role("prediction"), table.with_role("prediction")
    if before and after and before.base is after.base:
        return earlier
    if model and (model.decides or Trait.APPLIES in traits):
        if earlier and earlier.models and model.decides == bool(before):
            return earlier._replace(models=(*earlier.models, model))
        return None if model.decides else Applied(given, (model,))
    if after and scores and (design := scores[0].design) and design.repeats == 1 and Trait.SPLITS in traits:
        return Applied(given, validation=scores[0])
    return None


def _stage_names(table: ExampleSet) -> list[str]:
    return [stage.name for stage in table_history(table).stages]


def _repeated(step: Step, context: Context, version: str) -> RepeatedOperator:
    settings = {}
    for parameter in step.operator.parameters:
        with suppress(UserError):  # one that does not apply may be unset
            settings[parameter.id] = context[parameter.id]
    text = repr(settings)
    macros = (
        {name: context.macros[name] for name in context.macros if name in text} if "macro" in text else {}
    )
    return RepeatedOperator(step.operator.kind, settings, macros, version, context.imported, context.seed())


def _grouped(name: str, group: Model, members: list[Model]) -> None:
    """A model that is made of others follows the last of them that learned from a table."""
    known = [history for member in members if not member.decides and (history := model_history(member))]
    if len(members) < 2 or not known:
        return
    first, last = known[0], known[-1]
    within = {id(stage.model) for stage in (*last.before.stages, last.last)}
    if all(id(member) in within or member.decides for member in members):
        threshold = next((member for member in members if member.decides), last.threshold)
        _set(group, replace(last, table=first.table, threshold=threshold))
    else:
        _set(group, ModelHistory.of(name, first.table, group))


def _leaving(step: Step, model: Model, tables: list[ExampleSet], scores: list[Performance]) -> None:
    """A model leaves the operator inside which it was made."""
    history, traits = model_history(model), step.operator.traits
    if history is None:
        return
    if tables:
        _change(model, before=history.before.behind(table_history(tables[0])))
    if scores and traits & (Trait.SPLITS | Trait.SEARCHES):
        operators = frozenset(each.name for each in (step, *step.inside))
        scoring = Scoring(scores[0], operators, history.threshold, Trait.SEARCHES in traits)
        _change(model, validation=scoring, tests=())  # a search has chosen by the tests inside it


def _tested(step: Step, table: ExampleSet, score: Performance) -> None:
    models = [stage.model for stage in table_history(table).stages]
    threshold = models.pop() if models and models[-1].decides else None
    if models and (history := model_history(models[-1])):
        threshold = threshold or next((part for part in models[-1].parts() if part.decides), None)
        scoring = Scoring(score, frozenset([step.name]), threshold)
        _change(models[-1], tests=(*history.tests, scoring)[:MOST_TESTS])
