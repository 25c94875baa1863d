"""What a dry run runs in place of learners and writers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from foldlab.catalog import MODEL, TABLE, Context, Trait, Values
from foldlab.messages import _
from foldlab.plan import Step
from foldlab.values import Column, ExampleSet, Model, Prediction, Predictor, class_label, numeric_label
from foldlab.values.blocks import Block

MAX_CONFIDENCES = 20_000_000


class Unknown(BaseException):
    """Only a run can tell what this operator delivers. No operator catches it."""


class TooLarge(Unknown):
    """The data is more than a check should hold in memory."""


class _StandIn(Model):
    kind = "stand_in"
    title = _("Model")

    def blocks(self) -> Sequence[Block]:
        return ()

    def apply(self, table: ExampleSet) -> ExampleSet:
        return table


class Guesser(Predictor, _StandIn):
    """Adds the columns that a real model would, with every class among its predictions."""

    def predict(self, table: ExampleSet) -> Prediction:
        rows, classes = np.arange(len(table)), len(self.label.values)
        if not self.label.is_nominal:
            return Prediction(rows.astype(float))
        if classes * len(rows) > MAX_CONFIDENCES or classes > 2000:
            raise TooLarge
        return Prediction((rows % classes).astype(np.int32), np.full((classes, len(rows)), 1 / classes))


def stand_in(step: Step, context: Context) -> Values:
    """A writer does nothing. A learner checks the label and delivers a `Guesser`."""
    traits = step.operator.traits
    if Trait.LEARNS not in traits:
        return {}
    table = next((context.input(wire.id) for wire in step.wires_of(TABLE)), None)
    if not isinstance(table, ExampleSet):
        raise Unknown
    if Trait.FITS in traits:  # it uses its models itself, to fill gaps in the table
        return {port.id: table if port.kind is TABLE else _StandIn() for port in step.operator.outputs}
    label: Column = numeric_label(table) if Trait.NEEDS_NUMBERS in traits else table.label
    if Trait.NEEDS_CLASSES in traits or label.is_nominal:
        label = class_label(table)
    model = Guesser(label, table.regular)
    return {port.id: model for port in step.operator.outputs if port.kind is MODEL and not port.grows}
