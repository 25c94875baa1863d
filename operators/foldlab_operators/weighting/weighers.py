"""The operators that give each regular column a weight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    Context,
    Integer,
    Message,
    Operator,
    Parameter,
    Port,
    Trait,
    UserError,
    Values,
)
from foldlab.values import Column, ExampleSet, class_label, moments
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import WEIGHTS, AttributeWeights
from foldlab_operators.common.correlations import correlations, has_order, warn_of_unordered
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.weighting.relevance import chi_squared, gain

FOLDER = "Modeling/Attribute Weighting"
NORMALIZE_WEIGHTS = Boolean(
    "normalize_weights", True, since={"7.0": False}, initial=False, help=_("Spread the weights from 0 to 1.")
)
SORT_WEIGHTS = Boolean("sort_weights", True, advanced=True, help=_("List the columns by weight."))
SORT_DIRECTION = Choice(
    "sort_direction",
    "ascending",
    ("ascending", "descending"),
    initial="descending",
    when=("sort_weights", (True,)),
    advanced=True,
    help=_("Whether the lowest or the highest comes first."),
)


def _weigher(
    kind: str,
    name: str,
    help: Message,
    parameters: Sequence[Parameter] = (),
    traits: Trait = Trait.FITS,
    **fields: Any,
) -> Operator:
    advice = _(
        "{text}\n\nWeights that learn from the rows belong in a validation's Training, with Select by "
        "Weights.",
        text=help,
    )
    return Operator(
        kind,
        name,
        FOLDER,
        icon="scale",
        help=advice if Trait.FITS in traits else help,
        inputs=[EXAMPLE_SET],
        outputs=[Port("weights", WEIGHTS), EXAMPLE_SET_PASSED],
        parameters=[*parameters, NORMALIZE_WEIGHTS, SORT_WEIGHTS, SORT_DIRECTION],
        traits=traits,
        **fields,
    )


def _deliver(context: Context, numbers: Sequence[float] | np.ndarray) -> Values:
    names = [column.name for column in context.input(EXAMPLE_SET).regular]
    weights = AttributeWeights.of(names, np.nan_to_num(numbers), context[NORMALIZE_WEIGHTS]).weights
    if context[SORT_WEIGHTS]:
        weights = dict(
            sorted(weights.items(), key=lambda item: item[1], reverse=context[SORT_DIRECTION] != "ascending")
        )
    return {"weights": AttributeWeights(weights)}


def _by_classes(context: Context, score: Callable[[Column, np.ndarray, np.ndarray], float]) -> Values:
    table = context.input(EXAMPLE_SET)
    weights = np.ones(len(table)) if table.weights_as_counts is None else table.weights_as_counts
    rows = np.flatnonzero(~class_label(table).missing & (weights > 0))
    classes, weights = table.label.data[rows], weights[rows]
    # Each column is selected on its own, so that only one copy is in memory at a time.
    columns = (table.having([column]).take(rows).columns[0] for column in table.regular)
    return _deliver(context, [score(column, classes, weights) for column in columns])


_BY_CLASSES = Trait.FITS | Trait.NEEDS_CLASSES


@_weigher(
    "weight_by_information_gain",
    "Weight by Information Gain",
    _(
        "Weighs each column by the information, in bits, that it gives about the class. Numbers are split "
        "at their best threshold."
    ),
    traits=_BY_CLASSES,
    keywords=_("feature selection ranking importance relevance, entropy"),
)
def weight_by_information_gain(context: Context) -> Values:
    return _by_classes(context, gain)


@_weigher(
    "weight_by_information_gain_ratio",
    "Weight by Information Gain Ratio",
    _(
        "Weighs each column by its information gain divided by its own entropy, so many values are no "
        "advantage."
    ),
    traits=_BY_CLASSES,
    keywords=_("feature selection ranking importance relevance, C4.5"),
)
def weight_by_information_gain_ratio(context: Context) -> Values:
    return _by_classes(context, partial(gain, ratio=True))


@_weigher(
    "weight_by_gini_index",
    "Weight by Gini Index",
    _("Weighs each column by how much a split on it lowers the Gini impurity of the classes."),
    traits=_BY_CLASSES,
    keywords=_("feature selection ranking importance relevance, impurity"),
)
def weight_by_gini_index(context: Context) -> Values:
    return _by_classes(context, partial(gain, gini=True))


NUMBER_OF_BINS = Integer(
    "number_of_bins", 10, 2, 100_000, help=_("Numbers are cut into this many equally wide bins.")
)


@_weigher(
    "weight_by_chi_squared_statistic",
    "Weight by Chi Squared Statistic",
    _("Weighs each column by the chi-squared statistic of its values against the classes."),
    [NUMBER_OF_BINS],
    traits=_BY_CLASSES,
    keywords=_("feature selection ranking importance relevance, chi2"),
)
def weight_by_chi_squared_statistic(context: Context) -> Values:
    return _by_classes(context, partial(chi_squared, bins=context[NUMBER_OF_BINS]))


SQUARED_CORRELATION = Boolean("squared_correlation", help=_("Give r² instead of r."))


@_weigher(
    "weight_by_correlation",
    "Weight by Correlation",
    _("Weighs each column by the size of its correlation with a numeric or two-class label."),
    [SQUARED_CORRELATION],
    keywords=_("feature selection ranking importance relevance, Pearson"),
)
def weight_by_correlation(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    if not has_order(table.label):
        message = _("A label with more than two classes has no correlation; use Weight by Information Gain.")
        raise UserError(message, "nominal-label", column=table.label.name)
    warn_of_unordered(context, table.regular)
    r = correlations(table.regular, [table.label], len(table))[:, 0]
    return _deliver(context, r * r if context[SQUARED_CORRELATION] else np.abs(r))


@_weigher(
    "weight_by_deviation",
    "Weight by Deviation",
    _("Weighs each numeric column by its standard deviation. Nominal columns get 0."),
    [
        Choice(
            "normalize",
            "none",
            ("none",),
            lacking=("average", "minimum", "maximum"),
            positions=("none", "average", "minimum", "maximum"),
            advanced=True,
            help=_("Deviations stay in their columns' units."),
        )
    ],
    keywords=_("feature selection ranking importance relevance, spread"),
    depends_on={"scale": "A deviation is in its column's units."},
)
def weight_by_deviation(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    names = [column.name for column in table.regular if column.is_numeric]
    deviations = dict(zip(names, moments(table, names).deviation.ravel(), strict=True))
    return _deliver(context, [deviations.get(column.name, 0.0) for column in table.regular])


@_weigher(
    "data_to_weights",
    "Data to Weights",
    _("Gives every regular column the weight 1."),
    traits=Trait.NONE,
    keywords=_("equal weights"),
)
def data_to_weights(context: Context) -> Values:
    return _deliver(context, np.ones(len(context.input(EXAMPLE_SET).regular)))


WEIGHTS_INPUT = Port("attribute weights", WEIGHTS)


@Operator(
    "weights_to_data",
    "Weights to Data",
    FOLDER,
    icon="table",
    help=_("Gives attribute weights as a table, with a row for each column."),
    keywords=_("weights as a table"),
    inputs=[WEIGHTS_INPUT],
    outputs=[EXAMPLE_SET],
    depends_on={"column order": "Equal weights are listed in the table's order."},
)
def weights_to_data(context: Context) -> Values:
    weights = context.input(WEIGHTS_INPUT).weights
    columns = [Column.of_texts("Attribute", weights), Column.of_numbers("Weight", list(weights.values()))]
    return {"example set": ExampleSet(columns)}
