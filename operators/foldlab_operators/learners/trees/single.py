"""Decision Tree and the other learners of one tree, which take all of a validation's rounds at once."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from foldlab.catalog import Choice, Context, Trait, Values, name_list, seed_parameters
from foldlab.values import CannotBatch, Column, Stacked, class_label
from foldlab_operators import _
from foldlab_operators.common.cores import on_cores
from foldlab_operators.learners.declaration import (
    OUTPUTS_WITH_WEIGHTS,
    TRAINING,
    features_of,
    known_labels,
    learner,
    no_labelled_rows,
    own,
    unmapped,
)
from foldlab_operators.learners.trees import pruning
from foldlab_operators.learners.trees.growing import NO_LIMIT, Grower, GrowthLimits, SortedColumns
from foldlab_operators.learners.trees.model import RuleModel, TreeModel
from foldlab_operators.learners.trees.nodes import Trees
from foldlab_operators.learners.trees.parameters import (
    APPLY_PRUNING,
    CONFIDENCE,
    CRITERION,
    GAIN,
    LEAF_SIZE,
    NO_PRUNING,
    PRUNING_RULE,
    SPLIT_SIZE,
    criterion_of,
    growth_limits,
    tree_parameters,
)

FOLDER = "Tree Induction"
MOST_BRANCHES = 127
"""The later edition never splits on a column with more values."""
THREAD_CELLS = 10_000
"""From this size on, a tree takes long enough to be worth a thread."""
FEW_ROUNDS, BATCH_ROWS = 20, 1 << 22
"""More rounds than the first are grown at once only if they have fewer rows than the second in all."""
AMPLE_DEPTH = 32


class Sample:
    """What a learner grows trees on: its table's usable columns, and the rows that have a label and a weight."""

    def __init__(self, context: Context, limits: GrowthLimits) -> None:
        self.context, self.limits = context, limits
        self.table = table = context.input(TRAINING)
        self.label, weights = table.label, table.weights
        self.weights = np.ones(len(table)) if weights is None else weights
        self.usable = known_labels(table) & (self.weights > 0)
        if not self.usable.any():
            raise no_labelled_rows()
        self.features = features_of(table)
        many = [c.name for c in self.features if limits.later and len(c.values) > MOST_BRANCHES]
        if many:
            message = _(
                "These columns have over {count} values, so no split uses them: {names}.",
                count=MOST_BRANCHES,
                names=name_list(many),
            )
            context.warn(message, column=many[0])
            self.features = [column for column in self.features if column.name not in many]

    def grower(self, limits: GrowthLimits) -> Grower:
        columns = self.features or [Column.of_numbers("", np.zeros(len(self.table)))]
        if self.table.rounds.count > 1:
            ordered = self.table.memoized((SortedColumns, limits.later), lambda: SortedColumns.of(columns))
        else:
            ordered = SortedColumns.of(columns)
        return Grower(self.context, ordered, self.label, self.weights, limits)

    @property
    def large(self) -> bool:
        return len(self.table) * len(self.features) >= THREAD_CELLS

    def round_trees(self) -> Trees:
        """A tree for each round. A shallower tree is a deeper one cut short, so a loop over the depth grows few."""
        context, table, limits = self.context, self.table, self.limits
        rounds, every = table.rounds, np.arange(len(table))
        costly = isinstance(rounds, Stacked) or rounds.count * len(table) > BATCH_ROWS
        if rounds.scaling or (rounds.count > FEW_ROUNDS and costly):
            raise CannotBatch

        def grow(depth: int) -> Trees:
            grower = self.grower(replace(limits, depth=depth))

            def one(index: int) -> tuple[np.ndarray, np.ndarray]:
                counts = rounds.copies(np.array(index), every) * self.usable
                if not counts.any():
                    raise no_labelled_rows()
                return grower.tree(counts)

            return Trees.joined(on_cores(context, one, range(rounds.count), self.large))

        if not context.repeated:
            return grow(limits.depth)
        key = replace(limits, depth=NO_LIMIT), rounds.key
        return table.memoized_up_to(key, limits.depth, AMPLE_DEPTH, grow).cut(limits.depth)

    def pruned(self, trees: Trees) -> Trees:
        context, classes = self.context, self.label.is_nominal
        if not (context[APPLY_PRUNING] if self.limits.later else not context[NO_PRUNING]):
            return trees
        if context[PRUNING_RULE] != "RapidMiner":
            return pruning.by_error(trees, context[CONFIDENCE], len(self.features), classes)
        return pruning.as_rapidminer(trees, context[CONFIDENCE]) if classes else trees

    def outputs(self, trees: Trees, kind: type[TreeModel] = TreeModel) -> Values:
        operator = own(self.context)
        model = kind(operator.kind, operator.name, self.label, self.features, trees, self.limits.criterion)
        if "weights" not in self.context.wired:
            return {"model": model}
        if self.table.rounds.count > 1:
            raise CannotBatch
        return {"model": model, "weights": model.summed_scores() if self.limits.later else model.importance()}


def _unpruned(context: Context, depth: int) -> Values:
    sample = Sample(context, GrowthLimits(criterion_of(context), depth=depth, split_size=context[LEAF_SIZE]))
    return sample.outputs(sample.round_trees())


@learner(
    "decision_tree",
    "Decision Tree",
    FOLDER,
    icon="network",
    help=_(
        "Predicts a class or a number by a tree of questions about the columns.\n\n"
        "A nominal column gets a branch for each value, and a numeric one a threshold. A row that fits no branch "
        "gets the answer of the node where it stops. The result shows the gain of each split, and the tree as rules."
    ),
    keywords=_("CART C4.5"),
    outputs=OUTPUTS_WITH_WEIGHTS,
    parameters=tree_parameters(later=False),
    traits=Trait.BATCHED,
)
def decision_tree(context: Context) -> Values:
    sample = Sample(context, growth_limits(context))
    return sample.outputs(sample.pruned(sample.round_trees()))


parallel_tree = decision_tree.spelled("parallel_decision_tree", parameters=tree_parameters(later=True))
concurrent_tree = parallel_tree.spelled("concurrency:parallel_decision_tree")
_UNSPLIT_SIZE = replace(LEAF_SIZE, help=_("A node with fewer rows is not split."))


@learner(
    "decision_stump",
    "Decision Stump",
    FOLDER,
    icon="network",
    help=_("Grows a tree with a single split, the usual learner inside AdaBoost."),
    keywords=_("one split, weak learner"),
    parameters=[CRITERION, replace(_UNSPLIT_SIZE, default=1)],
    traits=Trait.BATCHED,
)
def decision_stump(context: Context) -> Values:
    return _unpruned(context, 2)


@learner(
    "id3",
    "ID3",
    FOLDER,
    icon="network",
    help=_(
        "Grows Quinlan's textbook tree: a branch for each value, until the leaves are pure, with no pruning.\n\n"
        "Unlike RapidMiner's, it also takes numeric columns, which get thresholds."
    ),
    keywords=_("Quinlan entropy unpruned tree"),
    parameters=[CRITERION, _UNSPLIT_SIZE],
    inert=[GAIN.id, SPLIT_SIZE.id],
    traits=Trait.BATCHED | Trait.NEEDS_CLASSES,
)
def id3(context: Context) -> Values:
    class_label(context.input(TRAINING))
    return _unpruned(context, NO_LIMIT)


@learner(
    "rule_induction",
    "Rule Induction",
    "Rule Induction",
    icon="list-checks",
    approximated=True,
    help=_(
        "Learns if-then rules for classes: one for each leaf of a pruned decision tree.\n\n"
        "RapidMiner learns its rules one by one, so its numbers differ."
    ),
    keywords=_("if-then rules"),
    parameters=[
        Choice(
            "criterion",
            "information_gain",
            ("information_gain", "accuracy"),
            help=_("How splits are chosen."),
        ),
        *unmapped(sample_ratio="0.9", pureness="0.9", minimal_prune_benefit="0.25"),
        *seed_parameters(),
    ],
    traits=Trait.NEEDS_CLASSES,
)
def rule_induction(context: Context) -> Values:
    class_label(context.input(TRAINING))
    sample = Sample(context, GrowthLimits(criterion_of(context), depth=13, split_size=4, join_missing=True))
    trees = pruning.by_error(sample.round_trees(), 0.25, len(sample.features), classes=True)
    return sample.outputs(trees, RuleModel)
