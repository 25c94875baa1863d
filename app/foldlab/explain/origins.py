"""Finding the models and the rows behind a result."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

import numpy as np

from foldlab.catalog.history import model_history, table_history
from foldlab.explain.application import Application, Chain, sample
from foldlab.messages import UserError, _
from foldlab.stats.radix_sort import positions_in
from foldlab.values import Column, ExampleSet, Model, Performance, Value

CHECKED_ROWS = 300


def is_explainable(value: Value) -> bool:
    """Whether `application_of` has something to go on. It asks no model, so it is quick."""
    if isinstance(value, Model):
        return model_history(value) is not None and label_of(value) is not None
    if isinstance(value, Performance):
        source = value.evidence.source
        if source is None or not value.has_predictions:
            return False
        return bool(value.models) if value.design else is_explainable(source)
    if not isinstance(value, ExampleSet) or not len(value) or value.with_role("prediction") is None:
        return False
    found = table_history(value).applied
    return found is not None and found.table.origin.key == value.origin.key


def application_of(value: Value) -> Application:
    """The models and the rows behind a result of a run.

    Args:
        value: A Performance gives its tested rows, a table of predictions its own, and a model its training rows.

    Raises:
        UserError: If no model that predicts led to the value, or its rows cannot be predicted again.

    >>> import foldlab
    >>> len(application_of(foldlab.run("task.xml")["Validation"]).chains)
    10
    """
    if not is_explainable(value):
        raise UserError(_("Only a model that predicts, its predictions or its Performance can be explained."))
    if isinstance(value, Model):
        return _of_model(value)
    if isinstance(value, ExampleSet):
        return _of_predictions(value)
    assert isinstance(value, Performance) and value.evidence.source is not None
    if value.design:
        return _of_validation(value)
    return _tested(_of_predictions(value.evidence.source).take(value.evidence.in_source()), value)


def label_of(model: Model) -> Column | None:
    """What it predicts. A preparation's model and a clustering have none."""
    labels = (getattr(part, "label", None) for part in reversed(model.parts()))
    return next((label for label in labels if isinstance(label, Column)), None)


def _of_model(model: Model) -> Application:
    history, label = model_history(model), label_of(model)
    assert history and label is not None
    return Application(history.table, [[model]], np.zeros(len(history.table), np.intp), label, "training")


def _of_predictions(table: ExampleSet) -> Application:
    found = table_history(table).applied
    assert found is not None
    positions = positions_in(found.table.origin.rows, table.origin.rows)
    if found.validation:
        out_of_fold = positions_in(found.validation.evidence.origin.rows, positions)
        return _of_validation(found.validation).take(out_of_fold)
    history, truth = model_history(found.models[0]), table.with_role("label")
    name = truth.name if truth else table.prediction.name.removeprefix("prediction(").removesuffix(")")
    return Application(
        found.table.take(positions),
        [found.models],
        np.zeros(len(table), np.intp),
        table.prediction.emptied().renamed(name),
        "new",
        training=history.table if history else None,
    )


def _of_validation(performance: Performance) -> Application:
    """Of the rounds whose models were kept. What Testing did with them is found by trying what it was given."""
    count, performance = performance.evidence.rows.count, performance.tested()
    kept = len(performance.models)
    tested = performance.with_evidence(lambda evidence: evidence.round(0, kept))
    evidence = tested.evidence
    assert evidence.source is not None
    table = evidence.source.take(evidence.in_source())
    passed = performance.passed or [()] * kept
    attempts: list[list[Chain]] = [
        [
            [*(m for m in others if prepared and not m.decides), model, *(m for m in others if m.decides)]
            for model, others in zip(cast(Sequence[Model], performance.models), passed, strict=True)
        ]
        for prepared in (True, False)
    ]
    note = _("Only the first {count} rounds are used, as the others keep no model.", count=kept)
    for chains in attempts:
        with suppress(UserError):
            found = Application(table, chains, evidence.rows.owners, evidence.label, "tested")
            return _tested(replace(found, cautions=[note] * (kept < count)), tested)
    raise _irreproducible()


def _tested(application: Application, performance: Performance) -> Application:
    """With the performance's classes, once its models are seen to give the predictions that it scored."""
    evidence, cautions = performance.evidence, list(application.cautions)
    application = replace(application, label=evidence.label, performance=performance)
    rows = sample(len(application.table), CHECKED_ROWS)
    again, scored = application.predict(rows), evidence.rows
    same = np.isclose(again.predicted, scored.predicted[rows], 1e-6, 1e-9, equal_nan=True).mean() > 0.99
    if scored.confidences is not None and again.confidences is not None:
        alike = np.isclose(again.confidences, scored.confidences[:, rows], 0, 1e-5, equal_nan=True)
        if alike.mean() < 0.98:
            raise _irreproducible()
    elif not same:
        raise _irreproducible()
    origin, trained = application.table.origin, application.training
    if trained and trained.origin.key == origin.key and np.isin(origin.rows, trained.origin.rows).any():
        cautions.append(
            _(
                "The model learned from some of these rows, so a column that it only memorised looks important."
            )
        )
    return replace(application, rows_are="tested", cautions=cautions, lacks_threshold=not same)


def _irreproducible() -> UserError:
    message = _(
        "Other steps than models changed the tested rows or their predictions. Put those steps before the "
        "validation, or join their models to the learner's with Group Models."
    )
    return UserError(message)
