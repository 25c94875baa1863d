"""Try several values: the edit that loops over a parameter and logs the score."""

from foldlab.catalog import LogColumns, PairList, Parameter, ParameterGrid, Trait, installed
from foldlab.catalog.references import parse_logged
from foldlab.document import Document, ListSetting, Place, edits
from foldlab.editing import layout, wiring
from foldlab.editing.placement import add_plain
from foldlab.editing.proposals import column_title, proposed_columns, proposed_values, scorers
from foldlab.editing.wrap import wrap
from foldlab.messages import UserError, _
from foldlab.plan.binder import bind
from foldlab.plan.model import Plan, Step
from foldlab.plan.order import upstream
from foldlab.plan.ports import Ports

LOOP, LOG = "loop_parameters", "log"


def try_values(
    document: Document, name: str, parameter: Parameter, rows: int | None = None
) -> tuple[Document, str]:
    """Loop over a parameter, in the loop around the operator or in a new one. Also returns the loop's name."""
    plan = bind(document, installed())
    loop = _existing_loop(plan, name)
    if loop is None:
        document, loop = wrap(document, _affected(plan, name), LOOP)
        if _gaps(plan, document):
            document = layout.tidy(Ports(document), Place(document.root.name))
    step, target = bind(document, installed()).steps[loop], f"{name}.{parameter.key}"
    pairs = step.pairs(ParameterGrid)
    if target not in dict(pairs):
        pairs.append((target, proposed_values(document, name, parameter, rows)))
        document = _set_list(document, step, ParameterGrid, pairs)
    return _logging(document, loop), loop


def _gaps(before: Plan, after: Document) -> bool:
    """Whether so many operators moved into the loop that the rest stand far apart."""
    return len(before.root.node.subprocesses[0].nodes) - len(after.root.subprocesses[0].nodes) > 1


def _set_list(document: Document, step: Step, kind: type[PairList], pairs: list[tuple[str, str]]) -> Document:
    parameter = step.operator.parameters_of(kind)[0]
    return edits.set_settings(document, step.name, {parameter.key: ListSetting(tuple(pairs))})


def _existing_loop(plan: Plan, name: str) -> str | None:
    if name == plan.root.name:  # a search would pick the luckiest seed
        steps = [step for step in plan.root.flows[0].steps if Trait.SEARCHES not in step.operator.traits]
        steps = [] if len(steps) > 1 and any(scorers(tuple(steps))) else steps
    else:
        steps = [plan.steps[owner] for owner in plan.document.owners(name)]
    return next((step.name for step in steps if step.operator.parameters_of(ParameterGrid)), None)


def _affected(plan: Plan, name: str) -> list[str]:
    """The operators of the main process whose results depend on the parameter."""
    steps = plan.root.flows[0].steps
    suppliers = Ports(plan.document).suppliers(Place(plan.root.name))
    if name == plan.root.name:
        starts = {step.name for step in steps if Trait.READS not in step.operator.traits}
    else:
        starts = {[name, *plan.document.owners(name)][-2]}
    if not starts:
        raise UserError(_("There is nothing to repeat yet; add a validation first."))
    return [other for other in suppliers if upstream(suppliers, other) & starts]


def _logging(document: Document, loop: str) -> Document:
    """Make a loop log its parameters and then its scores, the order that the Log's plot expects."""
    inside = bind(document, installed()).steps[loop].flows[0].steps
    log = next((step.name for step in inside if step.operator.parameters_of(LogColumns)), None)
    if log is None:
        document, log = _add_log(document, Place(loop), [step.name for step in scorers(inside)])
    plan = bind(document, installed())
    pairs = plan.steps[log].pairs(LogColumns)
    sources = [logged.source if (logged := parse_logged(text)) else "" for _title, text in pairs]
    for column in proposed_columns(plan, log):
        if all(text != str(column) for _title, text in pairs):
            first_value = sources.index("value") if "value" in sources else len(pairs)
            index = first_value if column.source == "parameter" else len(pairs)
            pairs.insert(index, (column_title(column, dict(pairs)), str(column)))
            sources.insert(index, column.source)
    return _set_list(document, plan.steps[log], LogColumns, pairs)


def _add_log(document: Document, place: Place, scoring: list[str]) -> tuple[Document, str]:
    """Add a Log, inside a wire by which a score leaves, if there is one."""
    document, log = add_plain(document, place, LOG)
    ports = Ports(document)
    for name in reversed(scoring):
        output = wiring.main_output(ports, name) if document.places[name] == place else None
        for wire in ports.wires(output.pin) if output else ():
            if spliced := wiring.splice(document, log, wire):
                return spliced, log
    return document, log
