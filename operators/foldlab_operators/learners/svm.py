"""Support vector machines, as RapidMiner's mySVM and LibSVM operators set them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    ClassName,
    Context,
    Integer,
    PairList,
    Real,
    UserError,
    Values,
    Words,
)
from foldlab.values import storable
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import AttributeWeights
from foldlab_operators.learners.adapter import MatrixFormat, ScikitModel, TrainingMatrix, train
from foldlab_operators.learners.declaration import (
    OUTPUTS_WITH_WEIGHTS,
    SCALE,
    C,
    learner,
    stand_in,
    unmapped,
)
from foldlab_operators.learners.kernel_function import KernelFunction
from foldlab_operators.learners.kernel_machine import KernelMachine
from foldlab_operators.learners.linear_functions import LinearModel

MOST_KERNEL_ROWS = 200_000
_C = replace(C, default=0.0, initial=1.0)


@storable("kernel_model")
class KernelModel(ScikitModel):
    def facts(self) -> list[tuple[Words, Any]]:
        machine = self.estimator
        facts = [
            (_("Kernel"), machine.kernel.name),
            (_("Support vectors"), int(machine.counts.sum())),
            *super().facts(),
        ]
        for name, count in zip(self.class_names, machine.counts.tolist(), strict=False):
            facts.append((_('Support vectors of "{name}"', name=name), count))
        return facts

    def weights(self) -> AttributeWeights | None:
        return super().weights() if self.estimator.kernel.name == "linear" else None

    def term_weights(self) -> np.ndarray:
        return np.abs(self.estimator.coef_).mean(axis=0)


def _model(context: Context, data: TrainingMatrix, machine: KernelMachine) -> ScikitModel:
    """A linear machine shows its coefficients, unless it has a set for every pair of classes."""
    linear = machine.kernel.name == "linear" and len(data.classes) <= 2
    return (LinearModel if linear else KernelModel)(context, data, machine)


def _kernel(
    data: TrainingMatrix, name: str, gamma: float = 0.0, coef0: float = 0.0, degree: int = 1
) -> KernelFunction:
    if name != "linear" and len(data.y) > MOST_KERNEL_ROWS:
        message = _(
            "A kernel SVM takes at most {limit:,} rows; use a sample or a linear kernel.",
            limit=MOST_KERNEL_ROWS,
        )
        raise UserError(message, "too-large")
    return KernelFunction(name, gamma or float(1 / (data.x.shape[1] * data.x.var() or 1)), coef0, degree)


def _costs(context: Context, factors: Any) -> np.ndarray:
    """C times each class's factor. A numeric label has none, and gets C alone."""
    return (context[_C] if context[_C] > 0 else 1.0) * np.maximum(factors if len(factors) else [1.0], 1e-12)


def _when(*kernels: str) -> tuple[str, tuple[str, ...]]:
    return "kernel_type", kernels


KERNEL_TYPE = Choice(
    "kernel_type",
    "dot",
    ("dot", "radial", "polynomial", "neural"),
    positions=(
        "dot",
        "radial",
        "polynomial",
        "neural",
        "anova",
        "epachnenikov",
        "gaussian_combination",
        "multiquadric",
    ),
    lacking=("anova", "epachnenikov", "epanechnikov", "gaussian_combination", "multiquadric"),
    help=_("How the likeness of two rows is measured, which sets the shape of the borders."),
)
KERNEL_GAMMA = Real(
    "kernel_gamma",
    1.0,
    0,
    flattens="high",
    initial=0.0,
    when=_when("radial"),
    help=_("A higher value gives more winding borders. 0 chooses it from the data."),
)
KERNEL_DEGREE = Integer(
    "kernel_degree", 2, 0, 100, when=_when("polynomial"), help=_("The polynomial's degree.")
)
KERNEL_A = Real("kernel_a", 1.0, 0, when=_when("neural"), help=_("a in tanh(a·x·y + b)."))
KERNEL_B = Real("kernel_b", 0.0, when=_when("neural"), help=_("b in tanh(a·x·y + b)."))
EPSILON = Real(
    "epsilon", 0.0, 0, advanced=True, help=_("For a numeric label: errors up to this size cost nothing.")
)
BALANCE_COST = Boolean("balance_cost", advanced=True, help=_("Errors on rare classes cost more."))
CONVERGENCE_EPSILON = Real(
    "convergence_epsilon",
    0.001,
    1e-15,
    advanced=True,
    help=_("The solver's tolerance. A higher one stops sooner."),
)


@learner(
    "support_vector_machine",
    "Support Vector Machine",
    "Support Vector Modeling",
    node_name="SVM",
    icon="diameter",
    approximated=True,
    help=stand_in(
        _(
            "Separates classes by the widest margin, or fits numbers within one.\n\n"
            "The kernel dot gives straight borders and radial gives curved ones. Confidences rank the rows, "
            "but are not probabilities. Only the kernel dot gives weights."
        )
    ),
    keywords=_("SVM SVR kernel margin"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        KERNEL_TYPE,
        KERNEL_GAMMA,
        KERNEL_DEGREE,
        KERNEL_A,
        KERNEL_B,
        _C,
        SCALE,
        EPSILON,
        BALANCE_COST,
        CONVERGENCE_EPSILON,
        *unmapped(
            max_iterations="100000",
            L_pos="1.0",
            L_neg="1.0",
            epsilon_plus="0.0",
            epsilon_minus="0.0",
            quadratic_loss_pos="false",
            quadratic_loss_neg="false",
        ),
    ],
    inert=[
        *(f"kernel_{key}" for key in ("sigma1", "sigma2", "sigma3", "shift", "cache")),
        "calculate_weights",
        "return_optimization_performance",
        "estimate_performance",
    ],
)
def support_vector_machine(context: Context) -> Values:
    def kernel(data: TrainingMatrix) -> KernelFunction:
        match context[KERNEL_TYPE]:
            case "radial":
                return _kernel(data, "rbf", context[KERNEL_GAMMA])
            case "polynomial":
                return _kernel(data, "poly", coef0=1.0, degree=context[KERNEL_DEGREE])
            case "neural":
                return replace(_kernel(data, "sigmoid", coef0=context[KERNEL_B]), gamma=context[KERNEL_A])
        return _kernel(data, "linear")

    def build(data: TrainingMatrix) -> KernelMachine:
        factors = np.ones(len(data.classes))
        if context[BALANCE_COST] and len(factors):
            factors *= data.total / len(factors) / np.bincount(data.y, data.weights)
        limits = context[EPSILON] / data.scale, context[CONVERGENCE_EPSILON]
        return KernelMachine(context, kernel(data), _costs(context, factors), *limits)

    style = MatrixFormat("standard" if context[SCALE] else "centred", scale_label=context[SCALE])
    return train(context, build, build, model=_model, style=style)


SVM_TYPE = Choice(
    "svm_type",
    "C-SVC",
    ("C-SVC", "nu-SVC", "epsilon-SVR", "nu-SVR"),
    lacking=("one-class",),
    positions=("C-SVC", "nu-SVC", "one-class", "epsilon-SVR", "nu-SVR"),
    help=_("SVC predicts classes and SVR numbers. The nu kinds are tuned by nu."),
)
DEGREE = Integer("degree", 3, 1, 100, when=_when("poly"), help=_("The polynomial's degree."))
GAMMA = Real(
    "gamma",
    0.0,
    0,
    flattens="high",
    when=_when("poly", "rbf", "sigmoid"),
    help=_("0 chooses it from the data."),
)
COEF0 = Real(
    "coef0", 0.0, when=_when("poly", "sigmoid"), help=_("The constant that the kernel adds to gamma·x·y.")
)
NU = Real(
    "nu",
    0.5,
    1e-9,
    1,
    when=("svm_type", ("nu-SVC", "nu-SVR")),
    help=_("The least share of support vectors, and the most of margin errors."),
)
P = Real("p", 0.1, 0, when=("svm_type", ("epsilon-SVR",)), help=_("Errors up to this size cost nothing."))
CLASS_WEIGHTS = PairList(
    "class_weights",
    first=ClassName("class_name"),
    second=Real("weight", 1.0, 0),
    advanced=True,
    help=_("A factor on C for each listed class."),
)


def _libsvm(context: Context) -> Values:
    kind = context[SVM_TYPE]

    def build(data: TrainingMatrix) -> KernelMachine:
        kernel = _kernel(data, context[LIBSVM_KERNEL], context[GAMMA], context[COEF0], context[DEGREE])
        listed = dict(context[CLASS_WEIGHTS])
        costs = _costs(context, [listed.get(data.label.values[code], 1.0) for code in data.classes])
        nu = context[NU] if kind.startswith("nu") else None
        return KernelMachine(context, kernel, costs, context[P], context[LIBSVM_TOLERANCE], nu)

    estimators = (build, None) if kind.endswith("SVC") else (None, build)
    return train(context, *estimators, model=_model, style=MatrixFormat("raw"))


LIBSVM_KERNEL = replace(
    KERNEL_TYPE,
    default="rbf",
    choices=("linear", "poly", "rbf", "sigmoid"),
    lacking=("precomputed",),
    positions=("linear", "poly", "rbf", "sigmoid", "precomputed"),
)
LIBSVM_TOLERANCE = replace(CONVERGENCE_EPSILON, id="epsilon")
libsvm = support_vector_machine.spelled(
    "support_vector_machine_libsvm",
    "Support Vector Machine (LibSVM)",
    run=_libsvm,
    parameters=[
        SVM_TYPE,
        LIBSVM_KERNEL,
        DEGREE,
        GAMMA,
        COEF0,
        _C,
        NU,
        P,
        LIBSVM_TOLERANCE,
        CLASS_WEIGHTS,
        *unmapped(calculate_confidences="false", confidence_for_multiclass="true"),
    ],
    inert=["cache_size", "shrinking"],
    depends_on={"scale": "Like LibSVM, it does not scale the columns."},
)
