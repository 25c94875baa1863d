"""Paired tests whose validations cannot share their splits. The settings tell, so no data is needed."""

from collections.abc import Iterator
from itertools import combinations

from foldlab.catalog import Splitting, Trait
from foldlab.catalog.parameters import LOCAL_SEED, USE_LOCAL_SEED
from foldlab.catalog.registry import RANDOM_SEED
from foldlab.checks.findings import Finding
from foldlab.messages import Problem, _
from foldlab.plan import Plan, Step
from foldlab.plan.loops import looped


def unpaired_tests(plan: Plan) -> Iterator[Finding]:
    """A finding's `texts` are the validations, if one seed for all of them mends it."""
    for step in plan.having(Trait.PAIRS).values():
        makers = [plan.steps[name] for name in dict.fromkeys(map(plan.origin, step.incoming)) if name]
        validations = {maker: found for maker in makers if (found := _fixed_splitting(plan, maker))}
        rounds_differ = len({splitting.total_rounds for splitting in validations.values()} - {None}) > 1
        for first, second in combinations(validations, 2):
            rounds = {validations[each].total_rounds for each in (first, second)} - {None}
            drawn = all(validations[each].random and each.operator.seeded for each in (first, second))
            if len(rounds) > 1 or (drawn and _draws_differ(plan, first, second)):
                message = _(
                    '"{first}" and "{second}" split the rows differently, and a paired test needs the same '
                    "splits; give them the same settings and local random seed, or use Compare Models.",
                    first=first.name,
                    second=second.name,
                )
                names = () if rounds_differ else tuple(each.name for each in validations)
                yield Finding(Problem("error", "unpaired-test", step.name, message), texts=names)
                break


def _fixed_splitting(plan: Plan, step: Step) -> Splitting | None:
    """None also where a macro or a loop may change the settings, or the operator does not declare its splitting."""
    operator = step.operator
    declared = operator.splitting and Trait.SPLITS in operator.traits
    if not declared or step.pending or any(looped(plan, step.name)):
        return None
    return operator.splitting_for(step.values)


def _draws_differ(plan: Plan, *steps: Step) -> bool:
    seeds = [step.values[LOCAL_SEED.id] for step in steps if step.values[USE_LOCAL_SEED.id]]
    if len(seeds) == 1:  # the other may be the first to draw from the process's generator
        seeds.append(plan.root.values.get(RANDOM_SEED.id, seeds[0]))
    return not seeds or seeds[0] != seeds[1]
