"""Least squares with RapidMiner's ways of choosing columns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from foldlab.catalog import Boolean, Choice, Context, Integer, Real, UserError, Values, Words, name_list
from foldlab.values import Column, ExampleSet, Json, Prediction, Predictor, storable
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import AttributeWeights, largest_bars
from foldlab_operators.common.least_squares import (
    LinearFit,
    by_akaike,
    centre,
    error_rises,
    independent,
    solve,
    stepwise,
    t_tests,
    triangle,
)
from foldlab_operators.common.library_calls import library_call
from foldlab_operators.learners.declaration import OUTPUTS_WITH_WEIGHTS, TRAINING, labelled, learner, weighed

_STEPWISE = ("feature_selection", ("Iterative T-Test",))


@storable(
    "linear_regression", "names coefficients intercept _fit _means _spreads _dropped _freedom _at_means"
)
class LinearRegressionModel(Predictor):
    """A fitted line. `means` and `spreads` have a number for each feature, then one for the label."""

    kind = "linear_regression"
    title = _("Linear regression")

    def __init__(
        self,
        label: Column,
        features: Sequence[Column],
        fit: LinearFit,
        means: np.ndarray,
        spreads: np.ndarray,
        bias: bool,
        count: float,
        dropped: Sequence[str],
    ) -> None:
        super().__init__(label, features)
        self.names = [column.name for column in features]
        self.coefficients = fit.coefficients
        self._fit, self._means, self._spreads, self._dropped = fit, means[:-1], spreads, dropped
        self._freedom = count - len(features) - bias
        self._at_means = means[-1] if bias else self.coefficients @ self._means
        self.intercept = float(self._at_means - self.coefficients @ self._means)

    def predict(self, table: ExampleSet) -> Prediction:
        predicted = np.full(len(table), self._at_means)
        for column, mean, coefficient in zip(table.columns, self._means, self.coefficients, strict=True):
            predicted += np.where(np.isfinite(column.data), column.data - mean, 0) * coefficient
        if not self.label.is_nominal:
            return Prediction(predicted)
        second = 0.5 + np.tanh((predicted - 0.5) / 2) / 2  # the logistic function, without overflow
        return Prediction.of_confidences(np.stack([1 - second, second])[: len(self.label.values)])

    def blocks(self) -> Sequence[Block]:
        standardized = self.coefficients * self._spreads[:-1] / (self._spreads[-1] or np.nan)
        numbers = zip(self.coefficients, standardized, *t_tests(self._fit, self._freedom), strict=True)
        formats = (".6g", ".3f", ".4g", ".2f", ".4f")
        rows: list[list[Cell]] = [
            [name, *map(Number, line, formats)] for name, line in zip(self.names, numbers, strict=True)
        ]
        rows.append([_("Intercept"), Number(self.intercept, ".6g"), "", "", "", ""])
        header: list[Words] = [
            _("Column"),
            _("Coefficient"),
            _("Standardized"),
            _("Standard error"),
            "t",
            "p",
        ]
        blocks: list[Block] = [Table(_("Coefficients"), header, rows)]
        if self.label.is_nominal:
            note = _('A value above 0.5 predicts "{name}".', name=self.label.values[-1])
            blocks.append(Paragraph(note, "note"))
        if self._dropped:
            note = _(
                "Left out as constant, collinear or not selected: {names}.",
                names=name_list(self._dropped, 20),
            )
            blocks.append(Paragraph(note, "note"))
        if self.names:
            blocks.append(
                largest_bars(_("Standardized coefficient"), self.names, np.nan_to_num(standardized))
            )
        return blocks

    def json(self) -> Json:
        coefficients = dict(zip(self.names, self.coefficients, strict=True))
        return super().json() | {"coefficients": coefficients, "intercept": self.intercept}


FEATURE_SELECTION = Choice(
    "feature_selection",
    "M5 prime",
    ("none", "M5 prime", "greedy", "T-Test", "Iterative T-Test"),
    initial="none",
    help=_(
        "M5 prime and greedy drop weak columns while Akaike's criterion improves. T-Test drops those "
        "whose p is above alpha."
    ),
)
ALPHA = Real(
    "alpha",
    0.05,
    0,
    1,
    when=("feature_selection", ("T-Test",)),
    help=_("A column is dropped if its p is above this."),
)
MAX_ITERATIONS = Integer(
    "max_iterations", 10, minimum=1, when=_STEPWISE, help=_("The most passes of adding and dropping.")
)
FORWARD_ALPHA = Real(
    "forward_alpha", 0.05, 0, 1, when=_STEPWISE, help=_("A column enters if its p is at most this.")
)
BACKWARD_ALPHA = Real(
    "backward_alpha", 0.05, 0, 1, when=_STEPWISE, help=_("A column leaves if its p is above this.")
)
USE_BIAS = Boolean("use_bias", True, help=_("Fit an intercept. Without it the line goes through the origin."))
RIDGE = Real(
    "ridge",
    1e-8,
    0,
    1e100,
    flattens="high",
    help=_(
        "The penalty on the squared coefficients. Up to 1e-8 it only steadies the solution, in any units."
    ),
)


def _selected(
    context: Context, rows: np.ndarray, fit: LinearFit, spreads: np.ndarray, count: float, ridge: np.ndarray
) -> LinearFit:
    selection = context[FEATURE_SELECTION]
    if selection == "none":
        return fit
    message = _(
        'The feature selection "{name}" follows its published description, so it may keep other columns than '
        "RapidMiner does.",
        name=selection,
    )
    context.warn(message, "approximated")

    def p_values(columns: np.ndarray) -> np.ndarray:
        return t_tests(solve(rows, columns, ridge), count - len(columns) - context[USE_BIAS])[2]

    if selection == "T-Test":
        columns = fit.columns[~(p_values(fit.columns) > context[ALPHA])]
    elif selection == "Iterative T-Test":
        columns = stepwise(
            p_values, fit.columns, context[FORWARD_ALPHA], context[BACKWARD_ALPHA], context[MAX_ITERATIONS]
        )
    elif selection == "greedy":
        columns = by_akaike(fit, count, error_rises)
    else:
        columns = by_akaike(fit, count, lambda fit: np.abs(fit.coefficients) * spreads[fit.columns])
    return solve(rows, columns, ridge)


ELIMINATE_COLINEAR_FEATURES = Boolean(
    "eliminate_colinear_features", True, help=_("Drop columns that the others nearly determine.")
)
MIN_TOLERANCE = Real(
    "min_tolerance",
    0.05,
    0,
    1,
    when=("eliminate_colinear_features", (True,)),
    help=_("A column is dropped while 1 − R² on the others is below this."),
)


@learner(
    "linear_regression",
    "Linear Regression",
    "Function Fitting",
    icon="trending-up",
    help=_(
        "Predicts a number as a weighted sum of the numeric columns, by least squares.\n\n"
        "A missing value counts as the column's training mean. Nominal columns are left out; convert them "
        "with Nominal to Numerical. Two classes are fitted as 0 and 1."
    ),
    keywords=_("least squares OLS ridge line"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        FEATURE_SELECTION,
        ALPHA,
        MAX_ITERATIONS,
        FORWARD_ALPHA,
        BACKWARD_ALPHA,
        ELIMINATE_COLINEAR_FEATURES,
        MIN_TOLERANCE,
        USE_BIAS,
        RIDGE,
    ],
)
def linear_regression(context: Context) -> Values:
    table = weighed(labelled(context.input(TRAINING)))
    label, weights, bias = table.label, table.weights_as_counts, context[USE_BIAS]
    if len(label.values) > 2:
        message = _(
            'The label "{name}" has {count} classes, but a line can separate only two; use Logistic '
            "Regression or a numeric label.",
            name=label.name,
            count=len(label.values),
        )
        raise UserError(message, "nominal-label", column=label.name)
    if nominal := [column.name for column in table.regular if column.is_nominal]:
        message = _(
            "Nominal columns are left out: {names}. To use them, add Nominal to Numerical.",
            names=name_list(nominal),
        )
        context.warn(message)
    columns = [column for column in table.regular if not column.is_nominal]
    numbers = np.stack([column.data for column in (*columns, label)], dtype=np.float64)
    means, count = centre(numbers, weights), len(table) if weights is None else float(weights.sum())
    with library_call():
        rows = triangle(numbers, weights)
        spreads = np.linalg.norm(rows, axis=0)
        used = np.flatnonzero(spreads[:-1])
        if context[ELIMINATE_COLINEAR_FEATURES]:
            used = used[independent(rows[:, used], context[MIN_TOLERANCE])]
        if not bias:  # one more row turns products about the means into products about zero
            rows = np.vstack([rows, means * np.sqrt(count)])
        ridge = np.full(len(spreads), context[RIDGE])
        if context[RIDGE] <= RIDGE.default:  # it must not outweigh a column in small units
            ridge *= np.minimum(spreads**2, 1)
        fit = _selected(context, rows, solve(rows, used, ridge), spreads, count, ridge)
    kept = [*fit.columns, -1]
    dropped = [columns[index].name for index in np.setdiff1d(np.arange(len(columns)), fit.columns)]
    features = [columns[index] for index in fit.columns]
    model = LinearRegressionModel(label, features, fit, means[kept], spreads[kept], bias, count, dropped)
    return {"model": model, "weights": AttributeWeights.of(model.names, model.coefficients)}
