"""Models together with the rows to ask them about."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from foldlab.messages import Message, UserError, _
from foldlab.values import Column, ExampleSet, Model, Performance, Prediction
from foldlab.values.class_order import class_order, natural_positive
from foldlab.values.evidence import confidences_in

Chain = Sequence[Model]
"""Models that are applied one after another."""
Progress = Callable[[float], object]
"""Is told the share that is done. It may raise to end the work."""

MOST_COLUMNS = 1000
CHUNK_CELLS, CHUNK_SECONDS = 1 << 22, 0.1
"""Rows are predicted in chunks, which grow while they are this small and this quick."""


def unwatched(_share: float) -> None:
    pass


@dataclass(eq=False)
class Application:
    """Rows, each with the model that predicts it. `application_of` finds the one behind a result.

    Args:
        table: The rows, with their columns as the models take them.
        chains: For each round, its models.
        owners: For each row its round, counted from 0.
        label: What is predicted, with its classes.
        rows_are: What the rows are to their models.
        performance: What gives the criteria and the true labels of these rows, if they were tested.
        training: The rows that the model learned from, where they are known and are not `table`.
    """

    table: ExampleSet
    chains: Sequence[Chain]
    owners: np.ndarray
    label: Column
    rows_are: Literal["tested", "training", "new"]
    performance: Performance | None = None
    training: ExampleSet | None = None
    cautions: Sequence[Message] = ()
    """What bears on a score of these rows."""
    lacks_threshold: bool = False
    """Whether the scored predictions went through a threshold that is not among the models."""
    _chunk: int = field(default=128, init=False, repr=False)

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that a model may read."""
        read: set[str] = set()
        for chain in self.chains:
            first = chain[0].parts()[0]
            read |= {c.name for c in getattr(first, "features", getattr(first, "needed", self.table.regular))}
        columns = [column for column in self.table.columns if column.name in read]
        if not columns:
            raise UserError(_("This model reads no column, so there is nothing to explain."))
        return columns

    def few_columns(self) -> list[Column]:
        """`columns`, for work that grows with the square of their number."""
        if len(self.columns) > MOST_COLUMNS:
            message = _(
                "This needs at most {most} columns, but there are {count}; select fewer before the learner.",
                most=MOST_COLUMNS,
                count=len(self.columns),
            )
            raise UserError(message)
        return self.columns

    @property
    def classes(self) -> list[int]:
        """The codes of the classes, as views list them."""
        return class_order(self.label.values)

    @property
    def positive(self) -> int:
        """The code of the class whose confidence is shown at first; 0 for a numeric label."""
        values = self.label.values
        if len(values) != 2:
            return self.classes[0] if values else 0
        if self.performance and any(c.measure.two_class for c in self.performance.criteria.values()):
            return self.performance.evidence.rows.positive
        return values.index(name) if (name := natural_positive(values)) else self.classes[1]

    def sample(self, most: int) -> np.ndarray:
        """The positions of all rows or, of more than `most`, of a random choice that is always the same."""
        return sample(len(self.table), most)

    def predict(
        self,
        rows: np.ndarray,
        changes: Mapping[str, np.ndarray] | None = None,
        progress: Progress = unwatched,
    ) -> Prediction:
        """The answers for the rows at these positions, whose `changes` stand in for the columns of those names.

        Classes always get confidences: 1 for the predicted class, if the model gives none.
        """
        label, owners, done = self.label, self.owners[rows], 0
        predicted = np.empty(len(rows), label.base.dtype)
        confidences = np.zeros((len(label.values), len(rows)))
        for owner in np.unique(owners):
            waiting = np.flatnonzero(owners == owner)
            while len(waiting):
                progress(done / len(rows))
                began, part, waiting = time.perf_counter(), waiting[: self._chunk], waiting[self._chunk :]
                table = self.table.take(rows[part])
                table = table.with_columns(
                    table[name].with_data(data[part]) for name, data in (changes or {}).items()
                )
                predicted[part], confidences[:, part] = self._answers(_through(self.chains[owner], table))
                done += len(part)
                quick = len(part) == self._chunk and time.perf_counter() - began < CHUNK_SECONDS
                self._chunk *= 1 + (quick and self._chunk * len(table.columns) < CHUNK_CELLS)
        return Prediction(predicted, confidences if label.is_nominal else None)

    def _answers(self, scored: ExampleSet) -> tuple[np.ndarray, np.ndarray]:
        if not self.label.is_nominal:
            return scored.prediction.data, np.empty((0, len(scored)))
        classes = self.label.values
        codes, given = scored.prediction.codes_in(classes), confidences_in(scored, classes)
        return codes, given.array if given else codes == np.arange(len(classes))[:, None]

    def output(self, prediction: Prediction, code: int) -> np.ndarray:
        """The confidence of a class, or the predicted number."""
        return prediction.predicted if prediction.confidences is None else prediction.confidences[code]

    def take(self, rows: np.ndarray) -> Application:
        """The same models with some of the rows, untested."""
        return replace(self, table=self.table.take(rows), owners=self.owners[rows], performance=None)


def _through(chain: Chain, table: ExampleSet) -> ExampleSet:
    with np.errstate(all="ignore"):
        for model in chain:
            table = model.apply(table)
    return table


def sample(count: int, most: int) -> np.ndarray:
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def known_values(column: Column) -> np.ndarray:
    """Its codes or finite numbers, of which it must have some."""
    known = column.data[column.data >= 0 if column.is_nominal else np.isfinite(column.data)]
    if not len(known):
        raise UserError(_('The column "{name}" has no values; choose another.', name=column.name))
    return known


def within(progress: Progress, step: int, steps: int) -> Progress:
    """The progress of one of several equal steps."""
    return lambda share: progress((step + share) / steps)
