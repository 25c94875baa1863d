"""The trees' parameters in both of RapidMiner's editions, and what they ask of growing and pruning."""

from __future__ import annotations

from dataclasses import replace

from foldlab.catalog import Boolean, Choice, Context, Integer, Parameter, Real
from foldlab_operators import _
from foldlab_operators.learners.declaration import TRAINING, own
from foldlab_operators.learners.trees.growing import NO_LIMIT, GrowthLimits
from foldlab_operators.learners.trees.nodes import INFORMATION_GAIN, LEAST_SQUARE

CRITERIA = ("gain_ratio", "information_gain", "gini_index", "accuracy", "least_square")
CRITERION = Choice(
    "criterion",
    "gain_ratio",
    CRITERIA,
    initial="information_gain",
    help=_("How splits are chosen. A numeric label always uses least squares."),
)
DEPTH = Integer(
    "maximal_depth",
    20,
    minimum=-1,
    since={"9.0": 10},
    help=_("The most levels, the root included. -1 sets no limit."),
)
APPLY_PRUNING = Boolean("apply_pruning", True, help=_("Cut the grown tree back, from the leaves up."))
NO_PRUNING = Boolean("no_pruning", help=_("Keep the tree as it has grown."))
PRUNING_RULE = Choice(
    "pruning_rule",
    "RapidMiner",
    ("RapidMiner", "expected error"),
    initial="expected error",
    help=_(
        "RapidMiner's rule does little more than merge leaves that agree, and skips numeric labels. The other keeps "
        "a subtree only if it should err less on new rows: as in C4.5 or, for numbers, by an F test."
    ),
)
CONFIDENCE = Real(
    "confidence",
    0.25,
    1e-7,
    0.5,
    since={"9.1": 0.1},
    help=_('The level of the bounds that pruning compares. With "expected error", a lower one prunes more.'),
)
APPLY_PREPRUNING = Boolean(
    "apply_prepruning", True, help=_("Pre-pruning stops at small nodes and small gains.")
)
NO_PREPRUNING = Boolean("no_pre_pruning", help=_("Also split small nodes, and for small gains."))
GAIN = Real(
    "minimal_gain",
    0.1,
    0,
    flattens="high",
    since={"9.1": 0.01},
    initial=0.01,
    help=_("The least gain for which a node is split, as a share of its impurity."),
)
LEAF_SIZE = Integer("minimal_leaf_size", 2, flattens="high", minimum=1, help=_("The fewest rows in a leaf."))
SPLIT_SIZE = Integer(
    "minimal_size_for_split",
    4,
    flattens="high",
    minimum=1,
    help=_("The fewest rows in a node that is split."),
)
ALTERNATIVES = Integer(
    "number_of_prepruning_alternatives",
    3,
    minimum=0,
    advanced=True,
    help=_("How many further columns to try when the best one would leave too small a leaf."),
)
SMALL_SHARE = Real(
    "small_branch_share",
    0.0,
    0,
    1,
    initial=0.05,
    advanced=True,
    help=_(
        "The share of a node's rows that a nominal split may put into too small leaves. With 0, as in RapidMiner, "
        "one rare value blocks its column."
    ),
)
MISSING = Choice(
    "missing_numbers",
    "own branch",
    ("own branch", "better side"),
    initial="better side",
    advanced=True,
    help=_(
        "Where rows without a number go: into a third branch, as in RapidMiner, or to the side that suits them."
    ),
)


def tree_parameters(later: bool, forest: bool = False) -> list[Parameter]:
    """Version 5 has switches that turn pruning off, and later versions have ones that turn it on."""
    late, early = (APPLY_PRUNING, APPLY_PREPRUNING) if later else (NO_PRUNING, NO_PREPRUNING)
    if forest:
        late, early = (replace(switch, default=False, initial=not later) for switch in (late, early))
    pruning, prepruning = (late.id, (later,)), (early.id, (later,))
    return [
        CRITERION,
        DEPTH,
        late,
        replace(PRUNING_RULE, when=pruning),
        replace(CONFIDENCE, when=pruning),
        early,
        replace(GAIN, when=prepruning),
        replace(LEAF_SIZE, when=prepruning if later else None),
        replace(SPLIT_SIZE, when=prepruning),
        replace(ALTERNATIVES, when=prepruning),
        replace(SMALL_SHARE, when=prepruning),
        MISSING,
    ]


def criterion_of(context: Context) -> int:
    if not context.input(TRAINING).label.is_nominal:
        return LEAST_SQUARE
    chosen = CRITERIA.index(context[CRITERION])
    if chosen == LEAST_SQUARE:
        context.warn(_("least_square needs a numeric label, so information_gain chooses the splits."))
        return INFORMATION_GAIN
    return chosen


def growth_limits(context: Context) -> GrowthLimits:
    later, depth = APPLY_PRUNING.id in own(context).by_id, context[DEPTH]
    limits = GrowthLimits(
        criterion_of(context),
        later,
        depth if depth > 0 else NO_LIMIT,
        split_size=1 if later else context[LEAF_SIZE],
        join_missing=context[MISSING] == "better side",
    )
    if not (context[APPLY_PREPRUNING] if later else not context[NO_PREPRUNING]):
        return limits
    return replace(
        limits,
        prepruning=True,
        gain=context[GAIN],
        split_size=max(context[SPLIT_SIZE], context[LEAF_SIZE]),
        leaf_size=context[LEAF_SIZE],
        small_share=context[SMALL_SHARE],
        alternatives=min(context[ALTERNATIVES], NO_LIMIT),
    )
