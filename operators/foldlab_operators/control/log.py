"""Log, and Log to Data."""

from contextlib import suppress
from string import ascii_lowercase

from foldlab.catalog import (
    COMMON_VALUES,
    TABLE,
    Choice,
    Context,
    Integer,
    LogBook,
    LogColumns,
    Loggable,
    OperatorName,
    PerIteration,
    Port,
    Text,
    Trait,
    UserError,
    Values,
)
from foldlab.catalog.grids import logged_setting
from foldlab.catalog.references import TIME_SPELLINGS, Logged, parse_logged
from foldlab.values import ExampleSet
from foldlab.values.table import LogSource
from foldlab_operators import _
from foldlab_operators.control.ports import THROUGH_OUT, through_operator

_SORTED = ("sorting_type", ("top-k", "bottom-k"))
_LOG = LogColumns("log", help=_("The table's columns."))
_SORTING_TYPE = Choice(
    "sorting_type",
    "none",
    ("none", "top-k", "bottom-k"),
    advanced=True,
    help=_("Keep only the highest or lowest rows."),
)
_SORTING_DIMENSION = Text(
    "sorting_dimension", required=True, when=_SORTED, advanced=True, help=_("The column that decides.")
)
_SORTING_K = Integer(
    "sorting_k", 100, minimum=1, when=_SORTED, advanced=True, help=_("How many rows to keep.")
)
_FILENAME = Text(
    "filename",
    advanced=True,
    help=_("Not written: export the table from Results, or use Log to Data and Write CSV."),
)


@through_operator(
    "log",
    "Log",
    "Utility/Logging",
    icon="notebook-pen",
    help=_(
        "Adds one row to a table each time it runs: the parameters and values that you pick from other "
        "operators.\n\n"
        "Inside a loop it records each iteration. The table appears in Results without any wire. After a "
        "validation, log the validation's performance: the Performance inside it only knows the last round."
    ),
    keywords=_("record table"),
    parameters=[_LOG, _SORTING_TYPE, _SORTING_DIMENSION, _SORTING_K, _FILENAME],
    inert=["persistent"],
    traits=Trait.SWEEPS,
)
def log(context: Context) -> Values:
    columns = context[_LOG]
    if context.name not in context.logs:
        names = [name for name, _reference in columns]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise _LOG.refused(_('Two columns are called "{name}"; rename one of them.', name=twice))
        if not names:
            context.warn(_("It has no columns, so it records nothing; choose what to log."))
        if context.get(_FILENAME):
            context.warn(_("Its file is not written; export the table from Results instead."))
        logged = {name: parse_logged(reference) for name, reference in columns}
        parameters = {
            name: found.key for name, found in logged.items() if found and found.source == "parameter"
        }
        sources = {name: _source(context, found) for name, found in logged.items() if found}
        context.logs[context.name] = LogBook(
            names, keep=_kept(context, names), parameters=parameters, sources=sources
        )
    cells, rows = [_read(context, reference) for _name, reference in columns], context.logs[context.name].rows
    if context.iterations == 1 or not cells:
        rows += [cells] * context.iterations
    else:
        each = (cell if isinstance(cell, PerIteration) else [cell] * context.iterations for cell in cells)
        rows += map(list, zip(*each, strict=True))
    return {}


def _source(context: Context, logged: Logged) -> LogSource:
    """An operator that publishes `performance` or `performance2` says under `criterion` or `criterion2` which it is."""
    if logged.source == "parameter":
        return LogSource(logged.operator, logged.key)
    name, operator, criterion = logged.operator, context.operators.get(logged.operator), None
    key = operator.value_spellings.get(logged.key, logged.key) if operator else logged.key
    if operator and key.startswith(("performance", "deviation")):
        criterion = context.value_of(name, "criterion" + key.lstrip(ascii_lowercase))
    return LogSource(name, key, criterion if isinstance(criterion, str) else key)


def _kept(context: Context, names: list[str]) -> tuple[int, int, bool] | None:
    if context[_SORTING_TYPE] == "none":
        return None
    column = context[_SORTING_DIMENSION]
    if column not in names:
        raise _SORTING_DIMENSION.refused(
            _('The log has no column "{name}" to sort by; name one of its columns.', name=column)
        )
    return names.index(column), context[_SORTING_K], context[_SORTING_TYPE] == "top-k"


def _read(context: Context, reference: str) -> Loggable:
    logged = parse_logged(reference)
    operator = context.operators.get(logged.operator) if logged else None
    if logged and operator:
        found = None
        if logged.source == "parameter":
            with suppress(UserError):
                found = context.parameter_of(f"{logged.operator}.{logged.key}")[1]
        if found:
            return logged_setting(found, context.setting_of(logged.operator, found.id))
        key = operator.value_spellings.get(logged.key) or TIME_SPELLINGS.get(logged.key, logged.key)
        if logged.source == "value" and (key in operator.log_values or key in COMMON_VALUES):
            return context.value_of(logged.operator, key)
    context.warn(
        _('"{reference}" does not exist, so its column stays empty; pick it again.', reference=reference),
        "unknown-log-value",
    )
    return None


_LOG_NAME = OperatorName("log_name", kind="log", help=_("Which Log. If empty: the first that ran."))


@through_operator(
    "log_to_data",
    "Log to Data",
    "Utility/Logging",
    icon="table-2",
    help=_(
        "Turns the rows that a Log has so far into a table, for example to average them with Aggregate.\n\n"
        "To make sure that it runs after the loop, wire an output of the loop to its through port."
    ),
    keywords=_("log as a table"),
    outputs=[Port("exampleSet", TABLE), THROUGH_OUT],
    parameters=[_LOG_NAME],
    traits=Trait.ORDERED,
)
def log_to_data(context: Context) -> Values:
    name = context.get(_LOG_NAME) or next(iter(context.logs), "")
    if name not in context.logs:
        if name and name not in context.operators:
            raise _LOG_NAME.refused(
                _('There is no Log called "{name}"; choose one in "log name".', name=name)
            )
        raise UserError(
            _("The Log has not run yet; wire an output of its loop to the through port here."), "no-log"
        )
    return {"exampleSet": ExampleSet(context.logs[name].table(name).columns)}
