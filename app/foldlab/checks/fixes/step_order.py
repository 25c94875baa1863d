"""Whether a fitted step may move past a later step and leave the process meaning the same."""

import re

from foldlab.catalog import PairList, Purpose, Real, Trait
from foldlab.checks.fixes.fix import Case, Columns
from foldlab.plan import Step
from foldlab.plan.settings import applies


def commutes(case: Case, moved: str, later: str, at_split: Columns) -> bool:
    """True if `later` only picks rows or columns, or works on columns that `moved` leaves alone."""
    step, (before, after) = case.plan.steps[later], _sides(case, later)
    first, (given, made) = case.plan.steps[moved], _sides(case, moved)
    if _ignores_values(step):
        return True
    if not (before and after and given) or len(step.incoming) > 1 or step.flows:
        return False
    named = _named(first, given)
    if named and not named <= {column.name for column in at_split if not column.role}:
        return False
    only_drops = bool(made) and set(made) < set(given)
    changed = set() if only_drops else named or {column.name for column in given if not column.role}
    changed |= {column.name for column in made} - {column.name for column in given}
    unchanged = {column[:2] for column in before} >= {column[:2] for column in after}
    if unchanged and after != before and not step.operator.traits & ~(Trait.BATCHED | Trait.ARRANGES):
        return {column.name for column in after} <= {column.name for column in given} or not _named(
            step, made
        )
    if not named and {c.name for c in after if not c.role} - {c.name for c in before}:
        return False  # behind it, the moved step would take up the new columns too
    if not any(isinstance(parameter, Real | PairList) for parameter in step.operator.parameters):
        changed -= {column.name for column in at_split if column.role}  # such as a label made nominal
    return not changed & (_named(step, before) or {column.name for column in before})


def _sides(case: Case, name: str) -> tuple[Columns, Columns]:
    """The columns that go into a step and those that come out. Empty where they are not known."""
    made = next((port.id for port in case.plan.steps[name].operator.outputs if not port.passes), "")
    return case.columns_at(name), case.columns_from(name, made) or case.columns_from(name, f"{made} 1")


def _named(step: Step, columns: Columns) -> set[str]:
    """The columns that a step's settings single out. Empty if it chooses them by a rule."""
    operator, values = step.operator, step.values
    applying = [p for p in operator.parameters if applies(p, operator, values)]
    if any(p.purpose is Purpose.COLUMN_RULE and values.get(p.id) != p.default for p in applying):
        return set()
    settings = [values.get(p.id) for p in applying]
    text = "\n".join(str(setting) for setting in settings if isinstance(setting, str | tuple))
    return {c.name for c in columns if re.search(rf"(?<!\w){re.escape(c.name)}(?!\w)", text)}


def _ignores_values(step: Step) -> bool:
    """Whether it only sets roles, or draws or orders rows. That is known even without the data."""
    traits = step.operator.traits
    draws = step.operator.seeded and not traits & ~(Trait.SELECTS_ROWS | Trait.PARTITIONS)
    return not step.flows and len(step.incoming) == 1 and (draws or Trait.ARRANGES in traits)
