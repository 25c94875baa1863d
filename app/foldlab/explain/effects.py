"""Partial dependence: what the model answers when every row is given the same value in one column."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from foldlab.explain.application import Application, Progress, known_values, unwatched
from foldlab.values import Column
from foldlab.values.class_order import commonest

MOST_ROWS, STEPS, MOST_VALUES = 1000, 30, 16


@dataclass(frozen=True, eq=False)
class Effect:
    """`answers` is shaped (classes, values, rows). A numeric label counts as one class."""

    values: np.ndarray
    """Numbers, or the codes of a nominal column."""
    answers: np.ndarray

    @property
    def means(self) -> np.ndarray:
        """Shaped (classes, values), over the rows that got an answer."""
        known = np.isfinite(self.answers)
        with np.errstate(invalid="ignore"):
            return np.where(known, self.answers, 0).sum(axis=2) / known.sum(axis=2)


def effect(application: Application, name: str, progress: Progress = unwatched) -> Effect:
    """Give the rows each of a column's values in turn, and leave their other columns as they are.

    Args:
        application: The models and the rows.
        name: The column.
        progress: Is told the share that is done.

    Returns:
        The `values` that were tried, and the `means` of each class's confidence or of the predicted number.

    >>> import foldlab
    >>> from foldlab.explain import application_of
    >>> tested = application_of(foldlab.run("task.xml")["Validation"])
    >>> bool(np.allclose(effect(tested, tested.columns[0].name).means.sum(axis=0), 1))
    True
    """
    values, rows = tried_values(application.table[name]), application.sample(MOST_ROWS)
    found = application.predict(np.tile(rows, len(values)), {name: values.repeat(len(rows))}, progress)
    answers = found.predicted if found.confidences is None else found.confidences
    return Effect(values, answers.reshape(-1, len(values), len(rows)))


def tried_values(column: Column) -> np.ndarray:
    """The commonest classes; every number of a few; or else even steps from the 5th to the 95th percentile."""
    known = known_values(column)
    if column.is_nominal:
        return commonest(column.values, column.counts(), MOST_VALUES)
    if len(distinct := np.unique(known)) <= STEPS:
        return distinct
    low, high = np.quantile(known, [0.05, 0.95])
    steps = np.linspace(low, high, STEPS) if low < high else np.linspace(distinct[0], distinct[-1], STEPS)
    return np.unique(steps.round()) if (distinct == distinct.round()).all() else steps
