"""Faults in what loops vary and in what Logs read. They need no data."""

from collections.abc import Iterator

from foldlab.catalog import COMMON_VALUES, LogColumns, Parameter, ParameterGrid
from foldlab.catalog.grids import check_iterations, looped_values
from foldlab.catalog.references import TIME_SPELLINGS, parse_logged, split_setting
from foldlab.checks.findings import Finding
from foldlab.messages import Problem, UserError, _
from foldlab.plan import Plan, Step
from foldlab.plan.settings import MACRO, is_unknown


def looped_parameter(plan: Plan, target: str) -> Parameter | None:
    """None for a parameter that has no effect here, about which nothing is known."""
    name, parameter = plan.parameter(target)
    return parameter if name in plan.steps and parameter.key in plan.operators[name].by_key else None


def check_logged(plan: Plan, reference: str) -> None:
    logged = parse_logged(reference)
    if logged and (step := plan.steps.get(logged.operator)):
        operator = step.operator
        values = (*operator.log_values, *operator.value_spellings, *COMMON_VALUES, *TIME_SPELLINGS)
        known = logged.key in values if logged.source == "value" else not is_unknown(logged.key, operator)
        if operator.run is None or known:
            return
    message = _(
        '"{reference}" does not exist, so its column stays empty; pick it again.', reference=reference
    )
    raise UserError(message, "unknown-log-value")


def reference_findings(plan: Plan) -> Iterator[Finding]:
    for step in plan.steps.values():
        yield from _grid_findings(plan, step)
        if step.operator.parameters_of(LogColumns) and not step.pairs(LogColumns):
            message = _("It has no columns, so it records nothing; choose what to log.")
            yield Finding(Problem("warning", "empty-log", step.name, message))
        for _title, reference in step.pairs(LogColumns):
            try:
                if not MACRO.search(reference):
                    check_logged(plan, reference)
            except UserError as error:
                yield Finding(Problem("warning", error.code, step.name, error.message), texts=(reference,))


def _grid_findings(plan: Plan, step: Step) -> Iterator[Finding]:
    counts = []
    for target, values in step.pairs(ParameterGrid):
        try:
            parameter = None if MACRO.search(target) else looped_parameter(plan, target)
            name = split_setting(target, plan.document.nodes)[0]
            if name in plan.document.nodes and name not in plan.steps:
                message = _('"{name}" is disabled, so varying its parameter changes nothing.', name=name)
                yield Finding(Problem("warning", "notice", step.name, message))
            if parameter and not MACRO.search(values):
                counts.append(len(looped_values(parameter, values)))
                check_iterations(step.combinations(counts))
        except UserError as error:
            yield Finding(Problem("error", error.code, step.name, error.message))
            if error.code == "too-large":
                return
