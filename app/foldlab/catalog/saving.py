"""Saving a model with what its history tells: the steps before it, the columns that it needs, and its estimate."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from foldlab.catalog.history import ModelHistory, Scoring, model_history
from foldlab.catalog.pipeline import Pipeline, outline
from foldlab.catalog.registry import installed
from foldlab.messages import Message, UserError, _
from foldlab.values import Column, ExampleSet, Model, Value
from foldlab.values.model_card import ColumnProfile, ModelCard, ValidatedScore
from foldlab.values.saved_files import read_model, write_value
from foldlab.views.performance import method
from foldlab.views.scores import headline

TRIED_ROWS = 2000


def save_value(value: Value, path: Path, with_steps: bool) -> list[Message]:
    """Write a model with its card, or another result, and return what the user should be warned of.

    Args:
        value: A model that a run has made knows its history.
        path: The file to write.
        with_steps: Whether a model takes in the steps before it and its threshold, so that it scores raw data.
    """
    card = history = None
    if isinstance(value, Model):
        card, history = value.card, model_history(value)
        if history:
            # A group that cannot score its own training rows is saved as it is.
            with np.errstate(all="ignore"), suppress(*[] if with_steps else [UserError]):
                value, card = _packaged(value, history, with_steps)
    warnings = list(card.cautions) if card and history else []
    if write_value(value, path, card):
        warnings.append(
            _('"{name}" holds training rows, so share it only as you would the data.', name=path.name)
        )
    return warnings


def load_model(path: Path) -> Model:
    """Read a model outside a run, where the operators that declare its classes may not be loaded yet."""
    installed()
    return read_model(path)


def _packaged(model: Model, history: ModelHistory, with_steps: bool) -> tuple[Model, ModelCard]:
    table, cautions = history.table, []
    if with_steps:
        pipeline, raw = Pipeline((*history.before.stages, history.last), (), history.threshold), _raw(history)
        if lost := _not_rebuilt(pipeline, raw, history.trained):
            message = _(
                'The column "{name}" cannot be made again from raw data, so the file holds no earlier steps.',
                name=lost,
            )
            cautions.append(message)
        else:
            model, table = pipeline, raw
            cautions += _step_cautions(pipeline, _head(table), history.before.after)
    whole = isinstance(model, Pipeline)
    scored, needed = model.apply(_head(table, 1)), _needed(model, _spread(table))
    if isinstance(model, Pipeline):
        model = replace(model, needed=tuple(map(outline, needed)))
    predicted, label = scored.with_role("prediction"), scored.with_role("label")
    if label is not None and any(column.name == label.name for column in needed):
        cautions.append(
            _('Its columns are made from the label "{name}", which new rows will lack.', name=label.name)
        )
    ids = (each.with_role("id") for each in (history.trained, table))
    has_threshold = whole or any(member.decides for member in model.parts())
    estimate, doubts = _estimate(history, history.threshold if has_threshold else None)
    card = ModelCard(
        tuple(ColumnProfile.of(table[column.name]) for column in needed),
        len(table),
        None if predicted is None or label is None else predicted.emptied().renamed(label.name),
        next((id.name for id in ids if id is not None and id.name in table), None),
        estimate,
        (*cautions, *doubts),
        left_out=() if whole else tuple(s.name for s in history.before.stages if not _holds(model, s.model)),
    )
    with suppress(UserError):
        model.apply(card.typical_row())
        card = replace(card, tried=True)
    return model, card


def _holds(model: Model, other: Model) -> bool:
    return all(any(part is own for own in model.parts()) for part in other.parts())


def _head(table: ExampleSet, rows: int = TRIED_ROWS) -> ExampleSet:
    return table.take(np.arange(min(len(table), rows)))


def _spread(table: ExampleSet) -> ExampleSet:
    return table.take(np.arange(0, len(table), max(1, len(table) // TRIED_ROWS)))


def _raw(history: ModelHistory) -> ExampleSet:
    """The training rows as they were read, or all that were read if the steps made rows of their own."""
    source, trained = history.before.source, history.trained
    if source.origin.key != trained.origin.key:
        return source
    if source.origin.whole:
        return source.take(trained.origin.rows)
    order = source.origin.rows.argsort()
    return source.take(order.take(source.origin.rows[order].searchsorted(trained.origin.rows), mode="clip"))


def _not_rebuilt(pipeline: Pipeline, raw: ExampleSet, trained: ExampleSet) -> str | None:
    """A column that the steps do not make as they did in training, such as a row's number."""
    try:
        made = pipeline.prepared(_head(raw))
    except UserError as error:
        return error.problem.column or trained.names[0]
    same_rows = raw.origin.key == trained.origin.key
    for column in (_head(trained) if same_rows else trained).regular:
        if made[column.name].missing.all() and column.missing.mean() < 0.5:
            return column.name
        if same_rows and _differing(made[column.name], column) > 1 / TRIED_ROWS:  # `lead` sees a row more
            return column.name
    return None


def _step_cautions(pipeline: Pipeline, rows: ExampleSet, after: str | None) -> Iterator[Message]:
    if after:
        yield _(
            '"{name}" cannot be repeated on new rows, so the model expects data as it leaves that step.',
            name=after,
        )
    together = pipeline.prepared(rows)
    for some in (np.arange(len(rows))[::-1], np.arange(len(rows))[-1:]):
        apart = pipeline.prepared(rows.take(some))
        if names := [c.name for c in together.take(some).regular if _differing(c, apart[c.name])]:
            yield _(
                'The column "{name}" depends on the other rows; give new rows together, in the same kind of order.',
                name=names[0],
            )
            return


def _estimate(history: ModelHistory, threshold: Model | None) -> tuple[ValidatedScore | None, list[Message]]:
    """The score with the fewest doubts, and those doubts. One on training rows is no estimate at all."""

    def inflating(scoring: Scoring) -> list[Message]:
        return [problem.sentence for problem in history.advice if problem.inflates in scoring.operators]

    def is_fair(test: Scoring) -> bool:
        tested, trained = test.score.main.evidence.origin, history.trained.origin
        seen = tested.key == trained.key and np.isin(tested.rows, trained.rows).any()
        return not seen and not any(
            problem.code == "tested-on-training-data" and problem.inflates in test.operators
            for problem in history.advice
        )

    def doubts(scoring: Scoring) -> list[Message]:
        found = inflating(scoring)
        if scoring.best_of_many:
            found = [
                _("The estimate is the best of several tries, so it is too high; validate the whole search.")
            ]
        if scoring.threshold != threshold:
            found.append(_("The estimate was made with another threshold than this file has."))
        return found

    scorings = [*filter(None, [history.validation]), *filter(is_fair, history.tests)]
    if not scorings:
        return None, []
    best = min(scorings, key=lambda scoring: len(doubts(scoring)))
    score, how = best.score, method(best.score)
    if score.design and score.design.chosen:
        how = _("{method}, with the search repeated in each round", method=how)
    return ValidatedScore(score.main_name, headline(score.main), how, not doubts(best)), doubts(best)


def _needed(model: Model, table: ExampleSet) -> list[Column]:
    """The columns without which the model fails, or gets other features. They are found by leaving groups out."""
    prepare = model.prepared if isinstance(model, Pipeline) else lambda rows: rows
    last = model.stages[-1].model if isinstance(model, Pipeline) else model
    whole = prepare(table)
    read = {column.name for column in getattr(last, "features", whole.regular)} - whole.roles.keys()

    def search(columns: list[Column]) -> list[Column]:
        names = {column.name for column in columns}
        with suppress(UserError):
            rest = prepare(table.having(c for c in table.columns if c.name not in names))
            if all(name in rest and not _differing(rest[name], whole[name]) for name in read):
                return []
        half = len(columns) // 2
        return search(columns[:half]) + search(columns[half:]) if half else columns

    found = read | {c.name for c in search([c for c in table.columns if c.name not in read])}
    return [column for column in table.columns if column.name in found]


def _differing(first: Column, second: Column) -> float:
    """The share of the rows in which two columns differ."""
    if first.is_nominal != second.is_nominal:
        return 1.0
    data = first.codes_in(second.values) if first.is_nominal else first.data
    return float((~np.isclose(data, second.data, 1e-9, 1e-12, equal_nan=True)).sum() / max(len(data), 1))
