"""Normalize: put numeric columns on a common scale."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    MODEL,
    Boolean,
    Choice,
    Context,
    Operator,
    Port,
    Real,
    Trait,
    UserError,
    Values,
)
from foldlab.values import (
    CannotBatch,
    Column,
    ExampleSet,
    Json,
    Model,
    Scaling,
    Stacked,
    matched,
    moments,
    storable,
)
from foldlab.values.blocks import Block, Number, Paragraph, Table
from foldlab_operators import _
from foldlab_operators.common.ports import INPUT, OUTPUT, PREPROCESSING, modelling_operator
from foldlab_operators.common.selector import SELECTOR, chosen_numeric
from foldlab_operators.transform.column_model import changed_first

FOLDER = "Data Transformation/Value Modification/Numerical Value Modification"
_NORMAL_IQR = 1.349
"""The distance between the quartiles of the standard normal distribution."""


@storable("normalization")
@dataclass(frozen=True, eq=False)
class Normalization(Model):
    """x becomes (x - shift) / divisor * span + base. The arrays are shaped (columns, rounds).

    An infinite divisor sends a constant column to its base.
    """

    features: Sequence[Column]
    shift: np.ndarray
    divisor: np.ndarray
    base: np.ndarray
    span: float = 1.0
    kind = "normalize"
    title = _("Normalization")

    def apply(self, table: ExampleSet) -> ExampleSet:
        return self.scaled(table, matched(table, self.features).columns)

    def round(self, index: int) -> Normalization:
        one = [index if self.shift.shape[1] > 1 else 0]
        return replace(self, shift=self.shift[:, one], divisor=self.divisor[:, one], base=self.base[:, one])

    def scaled(self, table: ExampleSet, columns: Sequence[Column]) -> ExampleSet:
        rounds = table.rounds
        if not isinstance(rounds, Stacked):
            if any(column.name in table.roles for column in columns):
                raise CannotBatch  # only regular columns are read through a scaling
            arrays = [self.shift, self.divisor, self.base]
            if self.shift.shape[1] != rounds.count:
                arrays = [array.repeat(rounds.count, axis=1) for array in arrays]
            scaling = {
                column.name: Scaling(shift, divisor, base, self.span)
                for column, shift, divisor, base in zip(columns, *arrays, strict=True)
            }
            return table.in_rounds(rounds.rescaled(scaling))
        owners = rounds.owners if self.shift.shape[1] > 1 else 0
        return table.with_columns(
            Column(column.name, "real", Scaling(shift, divisor, base, self.span).apply(column.data, owners))
            for column, shift, divisor, base in zip(columns, self.shift, self.divisor, self.base, strict=True)
        )

    def _lines(self) -> list[tuple[str, float, float, float]]:
        names = [column.name for column in self.features]
        return list(
            zip(names, self.shift[:, 0], self.divisor[:, 0] / self.span, self.base[:, 0], strict=True)
        )

    def blocks(self) -> Sequence[Block]:
        header = [_("Column"), _("Subtract"), _("Divide by"), _("Then add")]
        rows = [
            (name, Number(shift, ".6g"), Number(divisor, ".6g"), Number(round(base, 9) + 0.0, ".6g"))
            for name, shift, divisor, base in self._lines()
        ]
        note = _("These numbers come from the training rows, and apply unchanged to any other table.")
        return [Paragraph(note, "note"), Table("", header, rows)]

    def json(self) -> Json:
        keys = ("shift", "divisor", "base")
        lines = {name: dict(zip(keys, numbers, strict=True)) for name, *numbers in self._lines()}
        return super().json() | {"attributes": lines}


ShiftDivisorBase = tuple[np.ndarray, np.ndarray, np.ndarray]


def _z(context: Context, table: ExampleSet, names: list[str]) -> ShiftDivisorBase:
    found = moments(table, names)
    deviation = found.deviation[:, :, 0]
    divisor = np.where(deviation > 0, deviation, np.inf)
    known = found.weight[:, :, 0] > 0
    return (
        np.where(known, found.mean[:, :, 0], 0),
        divisor,
        np.where(known, -found.residue[:, :, 0], 0) / divisor,
    )


def _range(context: Context, table: ExampleSet, names: list[str]) -> ShiftDivisorBase:
    rounds = table.rounds
    low, high = np.zeros((2, len(names), rounds.count))
    for index, name in enumerate(names):
        numbers = _finite(table[name].data)
        low[index], high[index] = rounds.minima(numbers), -rounds.minima(-numbers)
    varies, low = high > low, np.nan_to_num(low)
    base = np.where(varies, context[MIN], np.clip(low, context[MIN], context[MAX]))
    return low, np.where(varies, high - low, np.inf), base


def _proportion(context: Context, table: ExampleSet, names: list[str]) -> ShiftDivisorBase:
    rounds = table.rounds
    summer, sums = rounds.summer(np.zeros(len(table), np.intp), 1), np.zeros((len(names), rounds.count))
    for index, name in enumerate(names):
        numbers = np.nan_to_num(_finite(table[name].data))
        if not context[ALLOW_NEGATIVE_VALUES] and (rounds.minima(numbers) < 0).any():
            message = _(
                'The column "{name}" has negative values, which are no proportions; choose another method or '
                'switch on "allow negative values".',
                name=name,
            )
            raise UserError(message, column=name)
        sums[index] = summer(np.abs(numbers)[None]).ravel()
    return np.zeros_like(sums), np.where(sums > 0, sums, np.inf), np.zeros_like(sums)


def _quartiles(context: Context, table: ExampleSet, names: list[str]) -> ShiftDivisorBase:
    rounds = table.rounds
    low, median, high = quartiles = np.zeros((3, len(names), rounds.count))
    extent = np.ones_like(median)  # stands in where the quartiles are equal
    for number in range(rounds.count):
        for index, name in enumerate(names):
            numbers = table[name].data[rounds.rows(number)]
            if size := len(numbers := np.sort(numbers[np.isfinite(numbers)])):
                first, third = (numbers[max(quarter * (size + 1) // 4 - 1, 0)] for quarter in (1, 3))
                quartiles[:, index, number] = first, np.median(numbers), third
                extent[index, number] = np.ptp(numbers) or 1
    return median, np.where(high > low, (high - low) / _NORMAL_IQR, extent), np.zeros_like(median)


def _finite(numbers: np.ndarray) -> np.ndarray:
    return np.where(np.isinf(numbers), np.nan, numbers)


_RANGE = "range transformation"
_METHODS = {
    "Z-transformation": _z,
    _RANGE: _range,
    "proportion transformation": _proportion,
    "interquartile range": _quartiles,
}


METHOD = Choice(
    "method",
    "Z-transformation",
    tuple(_METHODS),
    help=_(
        "Z: mean 0 and deviation 1. Range: from min to max. Proportion: shares of the column's sum. "
        "Interquartile range: minus the median, divided by the distance between the quartiles "
        "over 1.349, which is the deviation of a normal distribution."
    ),
)
MIN = Real("min", 0.0, when=("method", (_RANGE,)), help=_("What each column's lowest value becomes."))
MAX = Real("max", 1.0, when=("method", (_RANGE,)), help=_("What each column's highest value becomes."))
ALLOW_NEGATIVE_VALUES = Boolean(
    "allow_negative_values",
    when=("method", ("proportion transformation",)),
    help=_("Divide by the sum of the absolute values."),
)


@modelling_operator(
    "normalize",
    "Normalize",
    FOLDER,
    icon="ruler",
    help=_(
        "Puts numeric columns on a common scale.\n\n"
        "It learns from the rows, so it belongs in a validation's Training, with its preprocessing model "
        "and the learner's model joined by Group Models."
    ),
    keywords=_("standardize scale z-score min-max"),
    parameters=[*SELECTOR, METHOD, MIN, MAX, ALLOW_NEGATIVE_VALUES],
    traits=Trait.FITS | Trait.BATCHED,
)
def normalize(context: Context) -> Values:
    table, method = context.input(INPUT), context[METHOD]
    rounds = table.rounds
    span = context[MAX] - context[MIN] if method == _RANGE else 1.0
    if not 0 < span < np.inf:
        message = _('"max" must be a finite number above "min"; correct one of them.')
        raise MAX.refused(message)
    columns = chosen_numeric(context)
    if any(column.name in rounds.scaling for column in columns):
        raise CannotBatch  # an earlier Normalize has left these numbers to be computed
    names = [column.name for column in columns]
    fit = _METHODS[method](context, table, names)
    model = Normalization([column.emptied() for column in columns], *fit, span)
    return {
        OUTPUT.id: changed_first(context, model.scaled(table, columns), names),
        PREPROCESSING.id: model,
    }


MISSING_ATTRIBUTE_HANDLING = Choice(
    "missing_attribute_handling",
    "proceed on missing",
    ("proceed on missing", "fail on missing"),
    help=_("What the model does when a table lacks one of its columns."),
)
NORMALIZATION = Port("model input", MODEL)


@Operator(
    "denormalize",
    "De-Normalize",
    FOLDER,
    icon="ruler",
    help=_("Turns the model of Normalize into one that restores the original units."),
    keywords=_("undo scaling"),
    inputs=[NORMALIZATION],
    outputs=[Port("model output", MODEL), Port("original model output", MODEL, passes="model input")],
    parameters=[MISSING_ATTRIBUTE_HANDLING],
    depends_on={"scale": "Its model restores the units."},
)
def denormalize(context: Context) -> Values:
    model = context.input(NORMALIZATION)
    if not isinstance(model, Normalization):
        raise UserError(_("This is not a model of Normalize; wire that operator's preprocessing model here."))
    divisor = np.where(np.isinf(model.divisor), np.inf, model.span / np.minimum(model.divisor, 1e300))
    kind = Normalization if context[MISSING_ATTRIBUTE_HANDLING] == "fail on missing" else _Lenient
    return {"model output": kind(model.features, model.base, divisor, model.shift)}


@storable("lenient_normalization")
class _Lenient(Normalization):
    """Skips the columns that a table lacks."""

    def apply(self, table: ExampleSet) -> ExampleSet:
        kept = [index for index, column in enumerate(self.features) if column.name in table]
        shift, divisor, base = self.shift[kept], self.divisor[kept], self.base[kept]
        return Normalization([self.features[index] for index in kept], shift, divisor, base).apply(table)
