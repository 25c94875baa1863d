"""Shapley values: one row's answer, less the usual answer, shared out among its columns."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from foldlab.explain.application import Application, Progress, sample, unwatched
from foldlab.messages import UserError, _
from foldlab.values import Column, ExampleSet

COMPARED_ROWS = 100
EXACT_COLUMNS = 8
"""Up to this many columns every subset is tried. For more, orders of them are drawn."""
MIXED_ROWS, MIXED_CELLS = 40_000, 2e7
"""About how much the drawn orders may come to."""
Answers = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class Pushes:
    """`usual` and all of `pushes` add up to `answer`: the confidence of the class `code`, or a number."""

    names: list[str]
    pushes: np.ndarray
    usual: float
    answer: float
    code: int
    exact: bool
    compared: int
    """How many rows gave the usual answer."""
    with_training: bool
    """Whether those are training rows, and not others of the same table."""


def pushes(application: Application, row: int, progress: Progress = unwatched) -> Pushes:
    """What each of a row's values adds to the answer, on average, when it replaces another row's.

    Args:
        application: The models and the rows.
        row: The row's position, from 0.
        progress: Is told the share that is done.

    Returns:
        The columns' `names` and `pushes`, which lead from the `usual` answer to this row's `answer`. That is a
        number, or the confidence of the positive class of two, or of the predicted class of more.

    >>> import foldlab
    >>> from foldlab.explain import application_of
    >>> found = pushes(application_of(foldlab.run("task.xml")["Validation"]), 0)
    >>> bool(np.isclose(found.usual + found.pushes.sum(), found.answer))
    True
    """
    names = [column.name for column in application.few_columns()]
    own = application.predict(np.array([row]))
    code = int(own.predicted[0]) if len(application.label.values) > 2 else application.positive
    answer = float(application.output(own, code)[0])
    if code < 0 or not math.isfinite(answer):
        raise UserError(_("This row got no prediction; choose another."))
    others, with_training = _compared_rows(application)
    if len(others) < 2:
        raise UserError(_("There are no other rows to compare this one with; apply the model to more rows."))
    mixed = replace(
        application,
        table=_under(application.table.take(np.array([row])), others, names),
        owners=np.full(len(others) + 1, application.owners[row]),
    )

    def answers(taken: np.ndarray, compared: np.ndarray) -> np.ndarray:
        """For rows that have the explained row's values where `taken`, and else those of `compared`."""
        changes = {
            n: mixed.table[n].data[np.where(t, 0, compared + 1)] for n, t in zip(names, taken, strict=True)
        }
        return mixed.output(mixed.predict(np.zeros(len(compared), np.intp), changes, progress), code)

    exact = len(names) <= EXACT_COLUMNS
    shares = (_by_subsets if exact else _by_orders)(answers, len(names), len(others))
    shares = shares[:, np.isfinite(shares).all(axis=0)]
    if not shares.size:
        raise UserError(_("This row got no prediction; choose another."))
    found = shares.mean(axis=1)
    return Pushes(names, found, answer - found.sum(), answer, code, exact, len(others), with_training)


def _compared_rows(application: Application) -> tuple[ExampleSet, bool]:
    training = application.training
    usable = training is not None and all(
        c.name in training and training[c.name].is_nominal == c.is_nominal for c in application.columns
    )
    table = training if training is not None and usable else application.table
    most = min(COMPARED_ROWS, int(MIXED_CELLS / 2 / len(application.columns) ** 2))
    return table.take(sample(len(table), most)), usable


def _under(row: ExampleSet, others: ExampleSet, names: list[str]) -> ExampleSet:
    """A table of the row, and under it the others' values in the named columns."""
    columns = []
    for name in names:
        own, theirs = row[name], others[name]
        values = (
            own.values if own.values is theirs.values else tuple(dict.fromkeys(own.values + theirs.values))
        )
        data = np.r_[own.data, theirs.codes_in(values) if own.is_nominal else theirs.data]
        columns.append(Column(name, own.kind, data, values))
    return row.take(np.zeros(len(others) + 1, np.intp)).with_columns(columns)


def _by_subsets(answers: Answers, columns: int, compared: int) -> np.ndarray:
    """Shapley's own formula. The result is shaped (columns, compared rows)."""
    subsets = np.arange(1 << columns)
    taken = subsets >> np.arange(columns)[:, None] & 1 == 1
    worth = answers(taken.repeat(compared, axis=1), np.tile(np.arange(compared), len(subsets)))
    worth = worth.reshape(len(subsets), compared)
    weights = np.array([1 / (columns * math.comb(columns - 1, size)) for size in range(columns)])
    sizes = taken.sum(axis=0)
    return np.array(
        [weights[sizes[~has]] @ (worth[subsets[~has] | 1 << j] - worth[~has]) for j, has in enumerate(taken)]
    )


def _by_orders(answers: Answers, columns: int, compared: int) -> np.ndarray:
    """Each compared row takes the values one at a time, in random orders and in their reverses."""
    pairs = max(1, int(min(MIXED_ROWS, MIXED_CELLS / columns) / (2 * compared * (columns + 1))))
    turns = np.random.default_rng(0).random((pairs * compared, columns)).argsort(axis=1)
    turns = np.concatenate([turns, columns - 1 - turns])
    taken = (turns.T[:, :, None] < np.arange(columns + 1)).reshape(columns, -1)
    worth = answers(taken, (np.arange(len(turns)) % compared).repeat(columns + 1)).reshape(len(turns), -1)
    return np.take_along_axis(np.diff(worth, axis=1), turns, axis=1).T
