"""Forward Selection and Backward Elimination: choosing columns one at a time by a validation's score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from foldlab.catalog import (
    PERFORMANCE,
    TABLE,
    Choice,
    Context,
    Integer,
    Message,
    Operator,
    Port,
    Subprocess,
    Trait,
    UserError,
    Values,
)
from foldlab.values import Performance
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import WEIGHTS, AttributeWeights
from foldlab_operators.common.columns import keeping
from foldlab_operators.common.selector import SELECTION
from foldlab_operators.control.iterations import SAME_SPLITS, beats
from foldlab_operators.validation.loop import CHOSEN


class Candidate(NamedTuple):
    names: frozenset[str]
    performance: Performance


_EXAMPLE_SET = Port("example set", TABLE)
_STEPS = Integer("steps", 10, minimum=1, help=_("The most columns to add or to drop."))
_SPECULATIVE_ROUNDS = Integer(
    "speculative_rounds",
    0,
    minimum=0,
    help=_("How many steps to go on without a gain, in case a later one brings it."),
)


def _declare(
    kind: str,
    name: str,
    help: Message,
    limit: str,
    stops: Sequence[str],
    inert: Sequence[str],
    keywords: Message,
) -> Operator:
    return Operator(
        kind,
        name,
        SELECTION,
        icon="list-checks",
        help=help,
        keywords=keywords,
        inputs=[_EXAMPLE_SET],
        outputs=[
            Port("example set", TABLE),
            Port("attribute weights", WEIGHTS),
            Port("performance", PERFORMANCE, follows="performance"),
        ],
        subprocesses=[
            Subprocess("Learning Process", [Port("example set", TABLE)], [Port("performance", PERFORMANCE)])
        ],
        parameters=[
            replace(_STEPS, spelling=limit),
            _SPECULATIVE_ROUNDS,
            SAME_SPLITS,
            Choice(
                "stopping_behavior",
                stops[0],
                stops[:1],
                lacking=stops[1:],
                advanced=True,
                help=_("The search stops when a step makes no gain."),
            ),
        ],
        log_values=[CHOSEN],
        inert=["alpha", *inert],
        traits=Trait.FITS | Trait.REPEATS | Trait.SEARCHES,
        depends_on={"column order": "Of equally good columns, the first is taken."},
    )


def _score(context: Context, names: frozenset[str]) -> Candidate:
    table = keeping(context.input(_EXAMPLE_SET), names)
    return Candidate(names, context.subprocess().run({"example set": table})["performance"])


def _better(first: Candidate, second: Candidate) -> Candidate:
    """A tie goes to the first."""
    return second if beats(second.performance, first.performance) else first


def _search(context: Context, forward: bool) -> Values:
    """A tie between two steps goes to the smaller set."""
    table = context.input(_EXAMPLE_SET)
    names = [column.name for column in table.regular]
    if not names:
        raise UserError(
            _("The table has no regular columns to choose from; check the operators that feed it.")
        )
    current = frozenset(() if forward else names)
    same = context[SAME_SPLITS]
    best = None
    if not forward:
        (best,) = context.each(_score, [current], 1, same_draws=True) if same else [_score(context, current)]
    misses = 0
    for _step in range(min(context[_STEPS], len(names) - (not forward))):
        tries = [current ^ {name} for name in names if (name in current) != forward]
        found = reduce(_better, context.each(_score, tries, len(tries), same_draws=same))
        current = found.names
        if best is None or (_better(best, found) if forward else _better(found, best)) is found:
            best, misses = found, 0
        elif (misses := misses + 1) > context[_SPECULATIVE_ROUNDS]:
            break
    assert best
    context.publish({CHOSEN: ", ".join(name for name in names if name in best.names)})
    return {
        "example set": keeping(table, best.names),
        "attribute weights": AttributeWeights({name: float(name in best.names) for name in names}),
        "performance": best.performance,
    }


forward_selection = _declare(
    "optimize_selection_forward",
    "Forward Selection",
    _(
        "Starts with no columns, and keeps adding the one that raises the score inside it most.\n\n"
        "Its own score is too optimistic. For an honest one, put it in the Training side of another "
        "validation."
    ),
    "maximal_number_of_attributes",
    ("without increase", "without increase of at least", "without significant increase"),
    ("use_relative_increase", "minimal_relative_increase", "minimal_absolute_increase"),
    keywords=_("feature selection wrapper stepwise, add columns"),
)(partial(_search, forward=True))

backward_elimination = _declare(
    "optimize_selection_backward",
    "Backward Elimination",
    _(
        "Starts with all columns, and keeps dropping one for as long as the score inside it does not "
        "fall.\n\n"
        "Its own score is too optimistic. For an honest one, put it in the Training side of another "
        "validation."
    ),
    "maximal_number_of_eliminations",
    ("with decrease", "with decrease of more than", "with significant decrease"),
    ("use_relative_decrease", "maximal_relative_decrease", "maximal_absolute_decrease"),
    keywords=_("feature selection wrapper stepwise, drop columns"),
)(partial(_search, forward=False))
