"""Logistic Regression and the other learners whose model is a table of coefficients."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from foldlab.catalog import (
    Boolean,
    Choice,
    Context,
    Fixed,
    Integer,
    Parameter,
    Real,
    Trait,
    UserError,
    Values,
)
from foldlab.values import CannotBatch
from foldlab_operators import _
from foldlab_operators.learners.adapter import MatrixFormat, TrainingMatrix, train
from foldlab_operators.learners.declaration import (
    H2O_INERT,
    KERNEL_KEYS,
    OUTPUTS_WITH_WEIGHTS,
    SCALE,
    STANDARDIZE,
    TRAINING,
    C,
    learner,
    stand_in,
    unmapped,
)
from foldlab_operators.learners.lasso import LassoLogistic
from foldlab_operators.learners.linear_functions import LinearModel
from foldlab_operators.learners.logistic import ridge_logistic
from foldlab_operators.learners.odds_ratios import LogisticModel

ITERATIONS = 1000
LEAST_PENALTY = 1e-6
"""Stands for none. It keeps the coefficients finite if the classes are separable or the columns collinear."""


MAX_ITERATIONS = Integer(
    "max_iterations",
    100_000,
    minimum=1,
    initial=ITERATIONS,
    advanced=True,
    help=_("The most steps that the solver may take."),
)


@learner(
    "logistic_regression",
    "Logistic Regression",
    "Logistic Regression",
    icon="spline",
    approximated=True,
    help=stand_in(
        _(
            "Predicts the probability of each class from a weighted sum of the columns.\n\n"
            "A missing value counts as the column's training mean. A nominal column is compared with its "
            "commonest value."
        )
    ),
    keywords=_("logit softmax linear classifier"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        C,
        SCALE,
        MAX_ITERATIONS,
        Fixed("kernel_type", "dot"),
        Fixed("convergence_epsilon", "0.001", approximated=True),
    ],
    inert=[*KERNEL_KEYS[1:], "kernel_cache", "calculate_weights", "return_optimization_performance"],
    traits=Trait.NEEDS_CLASSES | Trait.BATCHED,
)
def logistic_regression(context: Context) -> Values:
    penalty = max(1 / context[C], 1e-12) if context[C] > 0 else 1.0
    style = MatrixFormat("standard" if context[SCALE] else "centred", reference=True)
    return ridge_logistic(context, lambda _rows: penalty, style, context[MAX_ITERATIONS])


_PENALIZED = ("use_regularization", (True,))
USE_REGULARIZATION = Boolean("use_regularization", True, help=_("Penalize large coefficients."))
LAMBDA = Real(
    "lambda",
    None,
    0,
    flattens="high",
    when=_PENALIZED,
    help=_("The strength of the penalty. Unset, it is a mild ridge."),
)
ALPHA = Real(
    "alpha",
    None,
    0,
    1,
    when=_PENALIZED,
    help=_('0 is ridge and 1 is lasso. If only "lambda" is set, it is 0.5.'),
)
ADD_INTERCEPT = Boolean("add_intercept", True, help=_("Fit a constant term as well as the coefficients."))
H2O_MAX_ITERATIONS = Integer(
    "max_iterations", 0, minimum=0, advanced=True, help=_("With 0, the limit is chosen automatically.")
)


def _h2o_parameters(regularized: bool) -> list[Parameter]:
    return [
        replace(USE_REGULARIZATION, default=regularized),
        LAMBDA,
        ALPHA,
        STANDARDIZE,
        ADD_INTERCEPT,
        H2O_MAX_ITERATIONS,
        Fixed("non-negative_coefficients", "false"),
        Fixed("missing_values_handling", "MeanImputation"),
        *unmapped(
            solver="AUTO",
            lambda_search="false",
            early_stopping="true",
            remove_collinear_columns="true",
            max_runtime_seconds="0",
            expert_parameters="",
            **{"compute_p-values": "true"},
        ),
    ]


_H2O_INERT = (*H2O_INERT, "number_of_lambdas", "lambda_min_ratio", "stopping_rounds", "stopping_tolerance")


def _penalty(context: Context, rows: float) -> tuple[float, float]:
    """The strength for each row, and the lasso's share of it."""
    if not context[USE_REGULARIZATION]:
        return 0.0, 0.0
    strength, share = context.get(LAMBDA), context.get(ALPHA)
    if strength is None:
        return 1 / rows, share or 0.0
    return min(strength, 1e12), 0.5 if share is None else share


def _generalized(context: Context, family: str) -> Values:
    table, scaled = context.input(TRAINING), context[STANDARDIZE] or not context[USE_REGULARIZATION]
    with_intercept, steps = context[ADD_INTERCEPT], context[H2O_MAX_ITERATIONS] or ITERATIONS
    for_classes, log_link = family in ("binomial", "multinomial"), family in ("poisson", "gamma")
    logistic = table.label.is_nominal and (for_classes or family == "AUTO")
    if with_intercept:
        style = MatrixFormat("standard" if scaled else "centred", reference=True)
    else:
        style = MatrixFormat("scaled" if scaled else "raw", reference=True)
    if logistic and with_intercept and not all(_penalty(context, 1)):
        return ridge_logistic(
            context, lambda rows: _penalty(context, rows)[0] * rows + LEAST_PENALTY, style, steps
        )
    if table.rounds.count > 1:
        raise CannotBatch

    def classifier(data: TrainingMatrix) -> Any:
        strength, share = _penalty(context, data.total)
        ridge = strength * (1 - share) + LEAST_PENALTY / data.total
        return LassoLogistic(strength * share, ridge, with_intercept, steps)

    def regressor(data: TrainingMatrix) -> Any:
        from sklearn import linear_model

        shared = {"fit_intercept": with_intercept, "max_iter": steps}
        strength, share = _penalty(context, data.total)
        if log_link:
            if share and strength:
                raise UserError(
                    _('The family {name} has only the ridge penalty; set "alpha" to 0.', name=family),
                    parameter=ALPHA.id,
                )
            kind = linear_model.PoissonRegressor if family == "poisson" else linear_model.GammaRegressor
            return kind(alpha=strength, **shared)
        if share and strength:
            return linear_model.ElasticNet(strength, l1_ratio=share, **shared)
        return linear_model.Ridge(max(strength * data.total, 1e-8), fit_intercept=with_intercept)

    return train(
        context,
        classifier if for_classes or logistic else None,
        None if for_classes else regressor,
        model=LogisticModel if logistic else partial(LinearModel, log_link=log_link),
        style=style,
    )


h2o_logistic_regression = logistic_regression.spelled(
    "h2o:logistic_regression",
    parameters=_h2o_parameters(False),
    inert=_H2O_INERT,
    run=partial(_generalized, family="binomial"),
)


FAMILY = Choice(
    "family",
    "AUTO",
    ("AUTO", "gaussian", "binomial", "multinomial", "poisson", "gamma"),
    lacking=("tweedie", "quasibinomial", "ordinal", "negativebinomial"),
    help=_("AUTO is logistic for classes and linear for numbers. poisson and gamma use a log link."),
)


@learner(
    "h2o:generalized_linear_model",
    "Generalized Linear Model",
    "Function Fitting",
    icon="spline",
    approximated=True,
    help=stand_in(_("Fits linear, logistic, Poisson or gamma regression, with a ridge or lasso penalty.")),
    keywords=_("GLM lasso ridge elastic net"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        FAMILY,
        *_h2o_parameters(True),
        Fixed("link", "family_default"),
        Fixed("specify_beta_constraints", "false"),
    ],
    inert=[*_H2O_INERT, "beta_constraints"],
    traits=Trait.BATCHED,
)
def generalized_linear_model(context: Context) -> Values:
    return _generalized(context, context[FAMILY])


@learner(
    "linear_discriminant_analysis",
    "Linear Discriminant Analysis",
    "Discriminant Analysis",
    icon="separator-vertical",
    approximated=True,
    help=stand_in(
        _("Separates classes by straight borders, taking each as normal with one shared covariance.")
    ),
    keywords=_("LDA Fisher"),
    parameters=unmapped(approximate_covariance_inverse="true"),
    traits=Trait.NEEDS_CLASSES,
)
def linear_discriminant_analysis(context: Context) -> Values:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    return train(context, LinearDiscriminantAnalysis(), model=LinearModel, style=MatrixFormat(reference=True))
