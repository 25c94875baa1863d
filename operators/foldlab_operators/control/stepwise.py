"""Forward Selection and Backward Elimination: choosing columns one at a time by a validation's score."""

from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from foldlab.catalog import (
    PERFORMANCE,
    Choice,
    Context,
    Integer,
    Operator,
    Parameter,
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
from foldlab_operators.common.ports import EXAMPLE_SET
from foldlab_operators.common.selector import SELECTION
from foldlab_operators.control.iterations import SAME_SPLITS, beats
from foldlab_operators.validation.loop import CHOSEN


class Candidate(NamedTuple):
    names: frozenset[str]
    performance: Performance


_STEPS = Integer("steps", 10, minimum=1, help=_("The most columns to add or to drop."))
_SPECULATIVE_ROUNDS = Integer(
    "speculative_rounds",
    0,
    minimum=0,
    help=_("How many steps to go on without a gain, in case a later one brings it."),
)


def _parameters(limit: str, stop: str, *lacking: str) -> list[Parameter]:
    """Each direction has its own words for the limit on the steps, and for the reasons to stop."""
    stopping = Choice(
        "stopping_behavior",
        stop,
        (stop,),
        lacking=lacking,
        advanced=True,
        help=_("The search stops when a step makes no gain."),
    )
    return [replace(_STEPS, spelling=limit), _SPECULATIVE_ROUNDS, SAME_SPLITS, stopping]


_stepwise = partial(
    Operator,
    path=SELECTION,
    icon="list-checks",
    inputs=[EXAMPLE_SET],
    outputs=[
        EXAMPLE_SET,
        Port("attribute weights", WEIGHTS),
        Port("performance", PERFORMANCE, follows="performance"),
    ],
    subprocesses=[Subprocess("Learning Process", [EXAMPLE_SET], [Port("performance", PERFORMANCE)])],
    log_values=[CHOSEN],
    traits=Trait.FITS | Trait.REPEATS | Trait.SEARCHES,
    depends_on={"column order": "Of equally good columns, the first is taken."},
)


def _score(context: Context, names: frozenset[str]) -> Candidate:
    table = keeping(context.input(EXAMPLE_SET), names)
    return Candidate(names, context.subprocess().run({"example set": table})["performance"])


def _better(first: Candidate, second: Candidate) -> Candidate:
    """A tie goes to the first."""
    return second if beats(second.performance, first.performance) else first


def _is_gain(step: Performance, best: Performance, forward: bool) -> bool:
    """A tie between two steps goes to the smaller set."""
    return beats(step, best) if forward else not beats(best, step)


def _search(context: Context, forward: bool) -> Values:
    table = context.input(EXAMPLE_SET)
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
        if best is None or _is_gain(found.performance, best.performance, forward):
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


forward_selection = _stepwise(
    "optimize_selection_forward",
    "Forward Selection",
    help=_(
        "Starts with no columns, and keeps adding the one that raises the score inside it most.\n\n"
        "Its own score is too optimistic. For an honest one, put it in the Training side of another "
        "validation."
    ),
    keywords=_("feature selection wrapper stepwise, add columns"),
    parameters=_parameters(
        "maximal_number_of_attributes",
        "without increase",
        "without increase of at least",
        "without significant increase",
    ),
    inert=["alpha", "use_relative_increase", "minimal_relative_increase", "minimal_absolute_increase"],
    run=partial(_search, forward=True),
)

backward_elimination = _stepwise(
    "optimize_selection_backward",
    "Backward Elimination",
    help=_(
        "Starts with all columns, and keeps dropping one for as long as the score inside it does not "
        "fall.\n\n"
        "Its own score is too optimistic. For an honest one, put it in the Training side of another "
        "validation."
    ),
    keywords=_("feature selection wrapper stepwise, drop columns"),
    parameters=_parameters(
        "maximal_number_of_eliminations",
        "with decrease",
        "with decrease of more than",
        "with significant decrease",
    ),
    inert=["alpha", "use_relative_decrease", "maximal_relative_decrease", "maximal_absolute_decrease"],
    run=partial(_search, forward=False),
)
