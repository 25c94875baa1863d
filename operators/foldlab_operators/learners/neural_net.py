"""Multi-layer perceptrons, as RapidMiner's Neural Net and Deep Learning operators set them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    Context,
    Integer,
    PairList,
    Real,
    Text,
    ValueList,
    Values,
    Words,
    seed_parameters,
)
from foldlab.values import storable
from foldlab.values.blocks import Block, Chart, Series
from foldlab_operators import _
from foldlab_operators.learners.adapter import MatrixFormat, ScikitModel, TrainingMatrix, train
from foldlab_operators.learners.declaration import (
    H2O_INERT,
    OUTPUTS_WITH_WEIGHTS,
    STANDARDIZE,
    learner,
    stand_in,
    unmapped,
)
from foldlab_operators.learners.perceptron import RECTIFIER, SIGMOID, TANH, Perceptron

FOLDER = "Neural Net Training"
WIDEST_LAYER = 10_000


@storable("neural_net")
class NetModel(ScikitModel):
    def term_weights(self) -> np.ndarray:
        """Olden's measure: the products of the weights along all paths from an input, added up."""
        shares = np.abs(reduce(np.matmul, [layer[:, :-1].T for layer in self.estimator.layers])).sum(axis=1)
        return shares / (shares.sum() or 1)

    def facts(self) -> list[tuple[Words, Any]]:
        net = self.estimator
        return [
            (_("Layers"), " → ".join(map(str, net.sizes))),
            (_("Epochs"), len(net.losses)),
            *super().facts(),
        ]

    def blocks(self) -> Sequence[Block]:
        loss = self.estimator.losses
        curve = Chart(
            _("Training loss"), [Series("", np.arange(1, len(loss) + 1), loss)], _("Epochs"), _("Loss")
        )
        facts, *rest = super().blocks()
        return [facts, curve, *rest]


def _train(context: Context, scaled: bool, build: Callable[[TrainingMatrix], Perceptron]) -> Values:
    style = MatrixFormat("standard" if scaled else "raw", scale_label=True)
    return train(context, build, build, model=NetModel, style=style)


HIDDEN_LAYERS = PairList(
    "hidden_layers",
    first=Text("hidden_layer_name"),
    second=Integer("hidden_layer_sizes", -1, -1, WIDEST_LAYER),
    help=_("A name and a size for each layer. -1, or no layer, means (inputs + classes) / 2 + 1 units."),
)
TRAINING_CYCLES = Integer(
    "training_cycles",
    500,
    flattens="low",
    minimum=1,
    since={"9.0": 200},
    help=_("The most passes over the rows."),
)
LEARNING_RATE = Real(
    "learning_rate",
    0.3,
    1e-12,
    1,
    flattens="low",
    since={"9.0": 0.01},
    initial=0.1,
    help=_("The length of a step. For a numeric label it is capped, as long steps diverge."),
)
MOMENTUM = Real(
    "momentum",
    0.2,
    0,
    1,
    since={"9.0": 0.9},
    initial=0.8,
    help=_("The share of the previous step that each step repeats."),
)
DECAY = Boolean("decay", advanced=True, help=_("Lower the learning rate whenever the loss stops falling."))
SHUFFLE = Boolean("shuffle", True, advanced=True, help=_("Take the rows in a new random order in each pass."))
NORMALIZE = replace(STANDARDIZE, id="normalize")
ERROR_EPSILON = Real(
    "error_epsilon",
    1e-5,
    0,
    since={"9.0": 1e-4},
    initial=1e-3,
    advanced=True,
    help=_("Stop when the loss has not fallen by this much for 20 passes."),
)


@learner(
    "neural_net",
    "Neural Net",
    FOLDER,
    icon="brain",
    approximated=True,
    help=stand_in(
        _(
            "Trains a multi-layer perceptron with sigmoid units by backpropagation.\n\n"
            "A missing value counts as the column's training mean."
        )
    ),
    keywords=_("MLP perceptron network ANN"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        HIDDEN_LAYERS,
        TRAINING_CYCLES,
        LEARNING_RATE,
        MOMENTUM,
        DECAY,
        SHUFFLE,
        NORMALIZE,
        ERROR_EPSILON,
        *seed_parameters(),
    ],
    depends_on={"column order": "The random starting weights go by position."},
)
def neural_net(context: Context) -> Values:
    def build(data: TrainingMatrix) -> Perceptron:
        automatic = min((data.x.shape[1] + max(len(data.classes), 1)) // 2 + 1, 200)
        layers = [size if size > 0 else automatic for _name, size in context[HIDDEN_LAYERS]] or [automatic]
        rate = context[LEARNING_RATE]
        if not data.label.is_nominal:
            rate = min(rate, 4 / (layers[-1] + 4))  # a linear output diverges with longer steps
        return Perceptron(
            context,
            len(data.classes),
            layers,
            SIGMOID,
            context[TRAINING_CYCLES],
            rate,
            context[ERROR_EPSILON],
            patience=20,
            penalty=1e-4,
            momentum=context[MOMENTUM],
            decay=context[DECAY],
            shuffle=context[SHUFFLE],
        )

    return _train(context, context[NORMALIZE], build)


ACTIVATION = Choice(
    "activation",
    "Rectifier",
    ("Rectifier", "Tanh"),
    synonyms={"RectifierWithDropout": "Rectifier", "TanhWithDropout": "Tanh"},
    lacking=("Maxout", "MaxoutWithDropout", "ExpRectifier", "ExpRectifierWithDropout"),
    help=_("The function of the hidden units: max(0, x) or tanh(x)."),
)
HIDDEN_LAYER_SIZES = ValueList(
    "hidden_layer_sizes",
    (50, 50),
    Integer("hidden_layer_sizes", 50, 1, WIDEST_LAYER),
    help=_("How many units each hidden layer has."),
)
EPOCHS = Real("epochs", 10.0, 0, 1e9, flattens="low", initial=100.0, help=_("The most passes over the rows."))
ADAPTIVE_RATE = Boolean(
    "adaptive_rate", True, advanced=True, help=_("Use Adam instead of plain gradient descent.")
)
DEEP_LEARNING_RATE = Real("learning_rate", 0.005, 1e-12, 1, flattens="low", help=_("The length of a step."))
L2 = Real("L2", 0.0, 0, 1, help=_("The penalty on the squared weights."))


@learner(
    "h2o:deep_learning",
    "Deep Learning",
    FOLDER,
    icon="brain-circuit",
    approximated=True,
    help=stand_in(_("Trains a perceptron with several layers, by default with rectifier units and Adam.")),
    keywords=_("MLP perceptron network relu"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[
        ACTIVATION,
        HIDDEN_LAYER_SIZES,
        EPOCHS,
        ADAPTIVE_RATE,
        DEEP_LEARNING_RATE,
        STANDARDIZE,
        L2,
        *seed_parameters(),
        *unmapped(
            hidden_dropout_ratios="",
            epsilon="1.0E-8",
            rho="0.99",
            learning_rate_annealing="1.0E-6",
            learning_rate_decay="1.0",
            momentum_start="0.0",
            momentum_ramp="1000000.0",
            momentum_stable="0.0",
            nesterov_accelerated_gradient="true",
            L1="1.0E-5",
            max_w2="10.0",
            loss_function="Automatic",
            distribution_function="AUTO",
            early_stopping="false",
            missing_values_handling="MeanImputation",
            max_runtime_seconds="0",
            expert_parameters="",
            expert_parameters_="",
        ),
    ],
    inert=[
        *H2O_INERT,
        "compute_variable_importances",
        "train_samples_per_iteration",
        "stopping_rounds",
        "stopping_metric",
        "stopping_tolerance",
    ],
    depends_on={"column order": "The random starting weights go by position."},
)
def deep_learning(context: Context) -> Values:
    def build(data: TrainingMatrix) -> Perceptron:
        return Perceptron(
            context,
            len(data.classes),
            context[HIDDEN_LAYER_SIZES],
            RECTIFIER if context[ACTIVATION] == "Rectifier" else TANH,
            max(1, round(context[EPOCHS])),
            context[DEEP_LEARNING_RATE],
            tolerance=1e-3,
            patience=10,
            penalty=context[L2],
            adam=context[ADAPTIVE_RATE],
        )

    return _train(context, context[STANDARDIZE], build)
