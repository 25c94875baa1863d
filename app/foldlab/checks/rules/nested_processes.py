"""What keeps the processes that a process runs from running."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from foldlab.catalog import File, Trait
from foldlab.checks.findings import Finding
from foldlab.datafiles.nested_processes import executed_path, executed_plan, own_path, within
from foldlab.messages import Problem, UserError
from foldlab.plan import Plan

Known = dict[Path, Problem | None]
"""The first error of each process that has been looked at."""


def executed_findings(plan: Plan) -> Iterator[Finding]:
    return map(Finding, _errors(plan, [own_path(plan.document)], {}))


def _errors(plan: Plan, callers: Sequence[Path], known: Known) -> Iterator[Problem]:
    for step in plan.having(Trait.EXECUTES).values():
        try:
            if text := step.values.get(step.operator.parameters_of(File)[0].id):
                path = executed_path(plan.document, text, callers)
                if error := _first_error(path, plan, callers, known):
                    yield within(path, error, step.name)
        except UserError as fault:
            yield replace(fault.problem, operator=step.name)


def _first_error(path: Path, outer: Plan, callers: Sequence[Path], known: Known) -> Problem | None:
    if path not in known:
        plan = executed_plan(path, outer.document)
        own = (problem for problem in plan.problems if problem.severity == "error")
        known[path] = next(chain(own, _errors(plan, [*callers, path], known)), None)
    return known[path]
