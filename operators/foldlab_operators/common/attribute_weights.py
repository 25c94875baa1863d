"""Attribute weights: one number for each column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Kind, Words
from foldlab.values import Json, Value, storable
from foldlab.values.blocks import Bars, Block, Chart, Number, Table
from foldlab_operators import _

LONGEST_CHART = 25


@storable("attribute_weights")
@dataclass(frozen=True, eq=False)
class AttributeWeights(Value):
    weights: Mapping[str, float]

    title = _("Attribute weights")

    @classmethod
    def of(cls, names: Sequence[str], numbers: np.ndarray, normalize: bool = False) -> AttributeWeights:
        """With `normalize`, the sizes are spread from 0 to 1."""
        if normalize and len(numbers):
            numbers = np.abs(numbers)
            span = np.ptp(numbers)
            numbers = (numbers - numbers.min()) / span if span else np.ones(len(numbers))
        return cls(dict(zip(names, numbers.tolist(), strict=True)))

    def blocks(self) -> Sequence[Block]:
        rows = [(name, Number(weight, ".4g")) for name, weight in self.weights.items()]
        return [self.chart(_("Weight")), Table("", [_("Attribute"), _("Weight")], rows)]

    def chart(self, quantity: Words) -> Chart:
        return largest_bars(quantity, list(self.weights), np.array(list(self.weights.values())))

    def json(self) -> Json:
        return {"type": "weights", "weights": dict(self.weights)}


WEIGHTS = Kind("weights", _("attribute weights"), AttributeWeights)


def largest_bars(quantity: Words, names: Sequence[str], numbers: np.ndarray) -> Chart:
    """As many of the numbers as a chart can show, those farthest from zero first."""
    order = np.argsort(-np.abs(numbers), kind="stable")[:LONGEST_CHART]
    title = quantity
    if len(order) < len(names):
        title = _(
            "{title}: the largest {shown} of {total}", title=quantity, shown=len(order), total=len(names)
        )
    return Chart(title, [Bars("", [names[index] for index in order], numbers[order])])
