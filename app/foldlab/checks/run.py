"""Checking a plan before it runs, and advising on a run from the tables that it sees."""

import time
from dataclasses import replace

import numpy as np

from foldlab.catalog import Trait
from foldlab.checks.dry_run.runner import DryRun
from foldlab.checks.findings import Finding, Inspection
from foldlab.checks.fix_trials import SECONDS, is_worth_scoring, with_both_scores, with_follow_ups
from foldlab.checks.lineage.table_facts import TableFacts
from foldlab.checks.lineage.tracer import Trace, trace
from foldlab.checks.rules.advice import advise
from foldlab.checks.rules.nested_processes import executed_findings
from foldlab.checks.rules.overwrites import overwritten_inputs
from foldlab.checks.rules.paired_tests import unpaired_tests
from foldlab.checks.rules.references import reference_findings
from foldlab.engine import Observer, Options, Results, run_plan
from foldlab.engine.histories import note_advice
from foldlab.messages import Problem
from foldlab.plan import Plan
from foldlab.plan.loops import loops_over


def inspect_plan(plan: Plan, *, for_fixing: bool = True) -> Inspection:
    """Check a plan by reading its settings and wires, and by running it on a sample of the rows.

    `for_fixing` also tries the fixes that restructure the process, so that none brings up a new finding.
    """
    inspection = _inspect(plan)
    findings = tuple(with_both_scores(plan, inspection, finding) for finding in inspection.findings)
    inspection = replace(inspection, findings=findings)
    return with_follow_ups(plan, inspection, _inspect) if for_fixing else inspection


def _inspect(plan: Plan) -> Inspection:
    findings = [Finding(problem) for problem in plan.problems if not _is_looped_over(plan, problem)]
    findings += [*reference_findings(plan), *executed_findings(plan), *unpaired_tests(plan)]
    findings += map(Finding, overwritten_inputs(plan))
    faulty = {finding.problem.operator for finding in findings if finding.problem.severity == "error"}

    dry_run = DryRun(plan)
    facts = TableFacts(trace(plan), wholes=dry_run)
    with np.errstate(all="ignore"):
        dry_run.perform(facts)
    errors = [e for e in dry_run.errors if e.operator not in faulty or e.code == "missing-data"]
    readers = plan.having(Trait.READS)
    warnings = [warning for warning in dry_run.state.warnings.values() if warning.operator in readers]
    warnings += dry_run.unchecked(bool(faulty or errors))
    findings += [*map(Finding, (*errors, *warnings)), *advise(facts)]

    order: dict[str | None, int] = {name: index for index, name in enumerate(plan.document.nodes)}
    findings.sort(
        key=lambda found: (found.problem.severity != "error", order.get(found.problem.operator, -1))
    )
    return Inspection(tuple(findings), dry_run.outputs, dry_run.tables)


def _is_looped_over(plan: Plan, problem: Problem) -> bool:
    """A bad setting does no harm if a loop replaces it."""
    step = plan.steps.get(problem.operator or "")
    parameter = step and step.operator.by_id.get(problem.parameter or "")
    return bool(step and parameter and loops_over(plan, step.name, parameter))


class _Adviser(TableFacts):
    def advice(self) -> list[Problem]:
        return [finding.problem for finding in advise(self)]


def run_advised(plan: Plan, options: Options | None = None, observer: Observer | None = None) -> Results:
    """Run, and add the advice to the warnings. The advice comes from the tables that the run sees."""
    return run_with_findings(plan, options, observer)[0]


def run_with_findings(
    plan: Plan, options: Options | None, observer: Observer | None
) -> tuple[Results, list[Finding]]:
    facts = _Adviser(trace(plan), observer)
    began = time.monotonic()
    results = run_plan(plan, options, facts)
    is_quick = time.monotonic() - began < SECONDS
    findings = advise(facts)
    if is_quick and not results.error and any(map(is_worth_scoring, findings)):
        scored = {
            (f.problem.operator, f.variant): f
            for f in inspect_plan(plan, for_fixing=False).findings
            if f.variant
        }
        findings = [scored.get((found.problem.operator, found.variant), found) for found in findings]
    advice = tuple(finding.problem for finding in findings)
    note_advice(results, lambda: advice)
    warnings = [warning for warning in results.warnings if not _is_a_symptom(facts.trace, warning, findings)]
    return replace(results, warnings=(*warnings, *advice), advice=advice), findings


def _is_a_symptom(traced: Trace, warning: Problem, findings: list[Finding]) -> bool:
    """A model that misses its preparation often gives one answer, and then none of its settings is to blame."""
    misled = {name for found in findings if found.problem.code == "unapplied-step" for name in found.texts}
    scorers = {v.step.name for v in traced.scorings if any(f.operator in misled for f in v.table.learners)}
    scorers.update(*map(traced.plan.document.owners, misled))
    return warning.code == "constant-prediction" and warning.operator in scorers
