"""Random Tree and Random Forest, and the weights that trees give the columns."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from foldlab.catalog import (
    MODEL,
    Boolean,
    Choice,
    Context,
    Fixed,
    Integer,
    Operator,
    Port,
    Real,
    UserError,
    Values,
    seed_parameters,
)
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import WEIGHTS
from foldlab_operators.common.cores import on_cores
from foldlab_operators.learners.declaration import OUTPUTS_WITH_WEIGHTS, learner
from foldlab_operators.learners.trees.growing import Grower
from foldlab_operators.learners.trees.model import ForestModel, TreeModel
from foldlab_operators.learners.trees.nodes import Trees
from foldlab_operators.learners.trees.parameters import growth_limits, tree_parameters
from foldlab_operators.learners.trees.single import FOLDER, Sample

GUESS_SUBSET = Boolean(
    "guess_subset_ratio", True, help=_("At each split, try √(columns) for classes, and all for numbers.")
)
SUBSET = Real(
    "subset_ratio",
    0.2,
    0,
    1,
    when=(GUESS_SUBSET.id, (False,)),
    help=_("The share of the columns to try at each split."),
)
TREE_COUNT = Integer(
    "number_of_trees", 10, 1, 100_000, since={"9.0": 100}, initial=100, help=_("How many trees vote.")
)
RANDOM_SPLITS = Boolean("random_splits", help=_("Draw each column's threshold at random, as Extra Trees do."))
VOTING = Choice(
    "voting_strategy",
    "confidence vote",
    ("confidence vote", "majority vote"),
    help=_("Whether to average the trees' confidences, or to count their classes."),
)
NORMALIZE = Boolean("normalize_weights", help=_("Spread the weights from 0 to 1."))
FOREST = Port("random forest", MODEL)
_SUBSETS = (GUESS_SUBSET, SUBSET, *seed_parameters())


def _randomized(context: Context) -> tuple[Sample, Grower]:
    limits = growth_limits(context)
    sample = Sample(context, limits)
    columns = len(sample.features)
    guess = math.isqrt(columns) if sample.label.is_nominal else columns
    tried = guess if context[GUESS_SUBSET] else int(context[SUBSET] * columns + 1e-9)
    limits = replace(limits, tried=max(tried, 1), random_splits=limits.later and context[RANDOM_SPLITS])
    return sample, sample.grower(limits)


@learner(
    "random_tree",
    "Random Tree",
    FOLDER,
    icon="network",
    approximated=True,
    help=_(
        "Grows a decision tree that tries only a random few of the columns at each split.\n\n"
        "The draws differ from RapidMiner's."
    ),
    keywords=_("randomized tree"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[*tree_parameters(later=False), *_SUBSETS],
    depends_on={"column order": "Columns are drawn at random, by position."},
)
def random_tree(context: Context) -> Values:
    sample, grower = _randomized(context)
    tree = grower.tree(sample.usable, context.seed() % 2**31)
    return sample.outputs(sample.pruned(Trees.joined([tree])))


@learner(
    "random_forest",
    "Random Forest",
    FOLDER,
    icon="trees",
    approximated=True,
    help=_(
        "Averages many decision trees, each grown on a bootstrap sample and a random few of the columns.\n\n"
        "It is a strong choice that needs little tuning and no scaling. The draws differ from RapidMiner's."
    ),
    keywords=_("ensemble of trees"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=[TREE_COUNT, *tree_parameters(later=False, forest=True), *_SUBSETS],
    depends_on={"column order": "Columns are drawn at random, by position."},
)
def random_forest(context: Context) -> Values:
    sample, grower = _randomized(context)
    rows = np.flatnonzero(sample.usable)

    def one(seed: int) -> tuple[np.ndarray, np.ndarray]:
        drawn = rows[np.random.default_rng(seed).integers(len(rows), size=len(rows))]
        return grower.tree(np.bincount(drawn, minlength=len(sample.usable)), seed)

    seeds = np.random.default_rng(context.seed()).integers(2**31, size=context[TREE_COUNT]).tolist()
    trees = sample.pruned(Trees.joined(on_cores(context, one, seeds, sample.large)))
    outputs = sample.outputs(trees, ForestModel)
    outputs["model"].majority = sample.limits.later and context[VOTING] == "majority vote"
    return outputs


parallel_forest = random_forest.spelled(
    "parallel_random_forest",
    parameters=[TREE_COUNT, *tree_parameters(later=True, forest=True), RANDOM_SPLITS, VOTING, *_SUBSETS],
)
concurrent_forest = parallel_forest.spelled("concurrency:parallel_random_forest")


@Operator(
    "weight_by_forest",
    "Weight by Tree Importance",
    "Modeling/Attribute Weighting",
    icon="scale",
    help=_("Weighs each column by how much its splits lower the impurity in a forest or a tree."),
    keywords=_("feature importance, forest"),
    inputs=[FOREST],
    outputs=[Port("weights", WEIGHTS), Port(FOREST.id, MODEL, passes=FOREST.id)],
    parameters=[Fixed("criterion", "gain_ratio", approximated=True), NORMALIZE],
)
def weight_by_forest(context: Context) -> Values:
    model = context.input(FOREST)
    if not isinstance(model, TreeModel):
        message = _("This model has no trees; wire the model of Random Forest or Decision Tree here.")
        raise UserError(message, port=FOREST.id)
    return {"weights": model.importance(context[NORMALIZE])}
