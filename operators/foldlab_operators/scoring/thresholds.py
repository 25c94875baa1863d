"""Moving the confidence at which a two-class model changes its answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    Boolean,
    ClassName,
    Context,
    Kind,
    Operator,
    Port,
    Real,
    Trait,
    UserError,
    Values,
)
from foldlab.values import Column, ExampleSet, Json, Model, blocks, class_label, storable
from foldlab.values.class_order import natural_positive
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.scoring.performance import NATURAL, WEIGHTED

FOLDER = "Modeling/Model Application/Thresholds"


@storable("threshold")
@dataclass(frozen=True)
class Threshold(Model):
    """As a model, it can follow a learner's in Group Models."""

    value: float
    first: str
    second: str
    kind = "threshold"
    title = _("Threshold")
    decides = True

    def apply(self, table: ExampleSet) -> ExampleSet:
        confidences, old = _confidences(table, self.first, self.second), _prediction(table)
        second = old.values.index(self.second)
        codes = np.where(np.isnan(confidences), -1, np.where(confidences > self.value, second, 1 - second))
        return table.with_columns([Column.of_codes(old.name, codes, old.values, old.kind)])

    def blocks(self) -> Sequence[blocks.Block]:
        rule = _(
            'Predict "{second}" where its confidence is above {value:.6g}, and "{first}" elsewhere.',
            first=self.first,
            second=self.second,
            value=self.value,
        )
        return [blocks.Paragraph(rule, "verdict")]

    def json(self) -> Json:
        return {"type": "threshold", "threshold": self.value, "first": self.first, "second": self.second}


THRESHOLD = Kind("threshold", _("a threshold"), Threshold)


def _prediction(table: ExampleSet) -> Column:
    prediction = table.prediction
    if len(prediction.values) != 2:
        raise UserError(_("A threshold needs a model of exactly two classes; use a two-class label."))
    return prediction


def _confidences(table: ExampleSet, first: str, second: str) -> np.ndarray:
    """Of the second class."""
    classes = _prediction(table).values
    if {first, second} != set(classes):
        message = _(
            'The classes are "{one}" and "{other}"; name each of them once.', one=classes[0], other=classes[1]
        )
        raise UserError(message, "bad-parameter")
    column = table.with_role(f"confidence_{second}")
    if column is None or not column.is_numeric:
        raise UserError(_('The table has no confidence for "{name}"; keep that column.', name=second))
    return column.data


_THRESHOLD = Real("threshold", 0.5, 0, 1, help=_("The confidence above which the second class is predicted."))
_FIRST_CLASS = ClassName("first_class", required=True, help=_("The class predicted up to the threshold."))
_SECOND_CLASS = ClassName("second_class", required=True, help=_("The class predicted above the threshold."))


@Operator(
    "create_threshold",
    "Create Threshold",
    FOLDER,
    icon="sliders-horizontal",
    help=_(
        "Makes a threshold for Apply Threshold: the second class is predicted where its confidence is above "
        "it."
    ),
    keywords=_("cutoff"),
    outputs=[Port("output", THRESHOLD)],
    parameters=[_THRESHOLD, _FIRST_CLASS, _SECOND_CLASS],
)
def create_threshold(context: Context) -> Values:
    return {"output": Threshold(context[_THRESHOLD], context[_FIRST_CLASS], context[_SECOND_CLASS])}


_THRESHOLD_PORT = Port("threshold", THRESHOLD)
_DEFINE_LABELS = Boolean(
    "define_labels", help=_("Name the first and second class instead of taking the label's order.")
)
_FIRST_LABEL = replace(_FIRST_CLASS, id="first_label", when=(_DEFINE_LABELS.id, (True,)))
_SECOND_LABEL = replace(_SECOND_CLASS, id="second_label", when=_FIRST_LABEL.when)
_MISCLASSIFICATION_COSTS_FIRST = Real(
    "misclassification_costs_first", 1.0, 0, 1e100, help=_("The cost of missing a row of the first class.")
)
_MISCLASSIFICATION_COSTS_SECOND = Real(
    "misclassification_costs_second", 1.0, 0, 1e100, help=_("The cost of missing a row of the second class.")
)


@Operator(
    "find_threshold",
    "Find Threshold",
    FOLDER,
    icon="sliders-horizontal",
    help=_(
        "Finds the threshold whose errors cost least on scored rows; of equally good ones, the nearest to "
        "0.5.\n\n"
        "It learns from those rows, so judge the threshold on others."
    ),
    keywords=_("cutoff cost"),
    inputs=[EXAMPLE_SET],
    outputs=[EXAMPLE_SET_PASSED, _THRESHOLD_PORT],
    parameters=[
        _DEFINE_LABELS,
        replace(NATURAL, when=(_DEFINE_LABELS.id, (False,))),
        _FIRST_LABEL,
        _SECOND_LABEL,
        _MISCLASSIFICATION_COSTS_FIRST,
        _MISCLASSIFICATION_COSTS_SECOND,
        replace(WEIGHTED, advanced=False),
    ],
    inert=["show_roc_plot", "roc_bias"],
    traits=Trait.FITS | Trait.NEEDS_CLASSES,
)
def find_threshold(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    named = context[_DEFINE_LABELS]
    first, second = (context[_FIRST_LABEL], context[_SECOND_LABEL]) if named else _prediction(table).values
    if not named and context[NATURAL] and natural_positive((first, second)) == first:
        first, second = second, first
    confidences, truth = _confidences(table, first, second), class_label(table).codes_in((first, second))
    costs = np.where(truth, context[_MISCLASSIFICATION_COSTS_SECOND], context[_MISCLASSIFICATION_COSTS_FIRST])
    if context[WEIGHTED] and table.weights is not None:
        costs = costs * table.weights
    known = (truth >= 0) & ~np.isnan(confidences)
    if not known.any():
        raise UserError(
            _("No row has both a label and a confidence; use labelled rows."), depends_on_rows=True
        )
    levels, index = np.unique(confidences[known], return_inverse=True)
    # Cut i calls the lowest i levels first: their second-class rows start to cost, and the others stop.
    changes = np.bincount(index, np.where(truth, costs, -costs)[known])
    totals = np.concatenate([[0], changes.cumsum()])
    lowest = levels[0] / 2 if levels[0] > 0 else -np.finfo(float).tiny
    middles = np.minimum((levels[:-1] + levels[1:]) / 2, np.nextafter(levels[1:], 0))
    cuts = np.concatenate([[lowest], middles, [(levels[-1] + 1) / 2]])
    best = cuts[totals <= totals.min() + 1e-12 * costs[known].sum()]
    return {"threshold": Threshold(float(best[np.abs(best - 0.5).argmin()]), first, second)}


@Operator(
    "apply_threshold",
    "Apply Threshold",
    FOLDER,
    icon="sliders-horizontal",
    help=_("Predicts anew from the confidences that Apply Model gave, by a threshold. The confidences stay."),
    keywords=_("cutoff"),
    inputs=[EXAMPLE_SET, _THRESHOLD_PORT],
    outputs=[EXAMPLE_SET],
)
def apply_threshold(context: Context) -> Values:
    return {"example set": context.input(_THRESHOLD_PORT).apply(context.input(EXAMPLE_SET))}
