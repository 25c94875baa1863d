"""Loop Parameters and Optimize Parameters: running a subprocess for each combination of settings."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from foldlab.catalog import (
    ANY,
    MODEL,
    PARAMETERS,
    PERFORMANCE,
    Boolean,
    Context,
    LogBook,
    Operator,
    Parameter,
    ParameterGrid,
    PerIteration,
    Port,
    Subprocess,
    Together,
    Trait,
    Values,
)
from foldlab.catalog.grids import check_iterations, logged_setting, looped_values
from foldlab.catalog.registry import is_seed
from foldlab.values import ExampleSet, ParameterSet, Performance
from foldlab.values.table import LogSource
from foldlab_operators import _
from foldlab_operators.control.iterations import (
    ERROR_HANDLING,
    SAME_SPLITS,
    attempt,
    beats,
    collected,
    finish,
    wanted,
)
from foldlab_operators.control.ports import INPUTS, SOURCES
from foldlab_operators.validation.loop import CHOSEN

_SYNCHRONIZE = Boolean(
    "synchronize",
    advanced=True,
    help=_("Step through the lists side by side instead of trying every combination."),
)
_PARAMETERS = ParameterGrid(
    "parameters",
    required=True,
    in_step=_SYNCHRONIZE,
    help=_("The parameters to vary, each with a list or a grid of values."),
)
_LOG_PERFORMANCE = Boolean(
    "log_performance", advanced=True, help=_("Keep a table of each iteration's settings and main criterion.")
)
_LOG_ALL_CRITERIA = Boolean(
    "log_all_criteria",
    advanced=True,
    when=("log_performance", (True,)),
    help=_("Put every criterion in that table."),
)
PARAMETERS_TO_LOOP = [_PARAMETERS, _SYNCHRONIZE, ERROR_HANDLING, _LOG_PERFORMANCE, _LOG_ALL_CRITERIA]
_RESULT = Port("result", ANY, grows=True, optional=True)


FEWEST_TOGETHER, MOST_TOGETHER = 8, 256
SWEPT_ROWS = 1 << 17
"""How many rows, over all its iterations, one sweep of seeds may have."""

Combination = tuple[int, tuple[Any, ...]]
"""An iteration's number, and its value on each axis."""
Finished = tuple[dict[str, Any], Values | None]
"""An iteration's settings, and what it delivered."""


@dataclass(frozen=True)
class Axis:
    """One looped parameter."""

    operator: str
    parameter: Parameter
    values: Sequence[Any]

    @property
    def key(self) -> str:
        return f"{self.operator}.{self.parameter.key}"


def _axis(context: Context, target: str, values: str) -> Axis:
    name, parameter = context.parameter_of(target)
    return Axis(name, parameter, looped_values(parameter, values))


def _combinations(axes: Sequence[Axis], synchronize: bool) -> tuple[Iterator[tuple[Any, ...]], int]:
    """The first parameter changes fastest."""
    lengths = [len(axis.values) for axis in axes]
    if not synchronize:
        check_iterations(math.prod(lengths))
        backwards = itertools.product(*(axis.values for axis in reversed(axes)))
        return (values[::-1] for values in backwards), math.prod(lengths)
    if len(set(lengths)) > 1:
        message = _(
            "Synchronized lists must be equally long, but have {lengths} values; even them out.",
            lengths=", ".join(map(str, lengths)),
        )
        raise _PARAMETERS.refused(message)
    return zip(*(axis.values for axis in axes), strict=True), lengths[0]


def _settings(axes: Sequence[Axis], values: Sequence[Any]) -> dict[str, Any]:
    return {axis.key: logged_setting(axis.parameter, value) for axis, value in zip(axes, values, strict=True)}


def _described(settings: dict[str, Any]) -> str:
    return ", ".join(
        f"{key} = {value:.10g}" if isinstance(value, float) else f"{key} = {value}"
        for key, value in settings.items()
    )


def _iterate(
    axes: Sequence[Axis], searching: bool, context: Context, item: Combination | Together[Combination]
) -> Finished | list[Finished]:
    """Returns only what the loop goes on to use, since another process has to send it back."""
    if isinstance(item, Together):
        return _sweep(axes, context, item)
    index, values = item
    for axis, value in zip(axes, values, strict=True):
        context.override(axis.operator, axis.parameter.id, value)
    settings = _settings(axes, values)
    delivered = attempt(context, index, lambda: _described(settings))
    if delivered and "performance" in delivered:
        if context[_LOG_PERFORMANCE]:
            _log(context, settings, delivered["performance"])
        if not searching:
            context.publish(partial(_main_value, delivered["performance"]))
    return settings, delivered if searching else wanted(context, delivered)


def _sweep(axes: Sequence[Axis], context: Context, items: Together[Combination]) -> list[Finished]:
    indices, combinations = zip(*items, strict=True)
    for axis, values in zip(axes, zip(*combinations, strict=True), strict=True):
        context.override(
            axis.operator, axis.parameter.id, PerIteration(values) if is_seed(axis.parameter) else values[0]
        )
    context.publish({"iteration": PerIteration(indices)})
    delivered = context.subprocess().run()
    needed = {
        sink
        for sink in delivered
        if sink in context.wired or (sink == "performance" and context[_LOG_PERFORMANCE])
    }
    if not needed:
        return [({}, {})] * len(items)
    given, each = context.inputs(INPUTS).values(), {}
    for sink in needed:
        value = delivered[sink]
        validated = isinstance(value, Performance) and value.design and value not in given
        each[sink] = value.divided(len(items)) if validated else [value] * len(items)
    finished: list[Finished] = []
    for number, values in enumerate(combinations):
        settings = _settings(axes, values)
        if "performance" in each and context[_LOG_PERFORMANCE]:
            _log(context, settings, each["performance"][number])
        finished.append((settings, wanted(context, {sink: own[number] for sink, own in each.items()})))
    return finished


def _grouped(
    context: Context, axes: Sequence[Axis], items: Iterator[Combination], total: int
) -> Iterator[Any]:
    """Join neighbours that differ only in seeds. The first and the last stay alone, for whoever watches the run."""
    sizes = [len(value) or 1 for value in context.inputs(INPUTS).values() if isinstance(value, ExampleSet)]
    most = min(MOST_TOGETHER, SWEPT_ROWS // max(sizes)) if sizes else 64
    others = [place for place, axis in enumerate(axes) if not is_seed(axis.parameter)]
    if most < FEWEST_TOGETHER or len(others) == len(axes) or not context.subprocess().sweeps:
        yield from items
        return
    for _alike, run in itertools.groupby(
        items, lambda item: (0 < item[0] < total - 1, [item[1][place] for place in others])
    ):
        while group := list(itertools.islice(run, most)):
            yield from [Together(group)] if len(group) >= FEWEST_TOGETHER else group


def _iterations(context: Context, searching: bool = False) -> Iterator[tuple[dict[str, Any], Values]]:
    """The settings of each iteration that finished, and what it delivered."""
    axes = [_axis(context, target, values) for target, values in context[_PARAMETERS]]
    combinations, total = _combinations(axes, context[_SYNCHRONIZE])
    body = partial(_iterate, [replace(axis, values=()) for axis in axes], searching)
    finished = 0
    items = enumerate(combinations) if searching else _grouped(context, axes, enumerate(combinations), total)
    same_draws = searching and context[SAME_SPLITS]
    for outcome in context.each(body, items, total, _size, same_draws=same_draws):
        for settings, delivered in outcome if isinstance(outcome, list) else [outcome]:
            if delivered is not None:
                finished += 1
                yield settings, delivered
    finish(context, finished, total)


def _size(item: object) -> int:
    return len(item) if isinstance(item, Together) else 1


def _log(context: Context, settings: dict[str, Any], performance: Performance) -> None:
    names = performance.criteria if context[_LOG_ALL_CRITERIA] else [performance.main_name]
    row = settings | {name: performance[name].value for name in names}
    if context.name not in context.logs:
        sources = {target: LogSource.of_setting(target) for target in settings}
        keys = {target: source.key for target, source in sources.items()}
        context.logs[context.name] = LogBook(list(row), automatic=True, parameters=keys, sources=sources)
    book = context.logs[context.name]
    book.rows.append([row.get(column) for column in book.columns])


def _main_value(performance: Performance, key: str) -> float | str | None:
    if key == "performance":
        return performance.main.value
    return performance.main_name if key == "criterion" else None


@Operator(
    "loop_parameters",
    "Loop Parameters",
    "Process Control/Loop",
    icon="repeat",
    help=_(
        "Runs what is inside it once for each combination of the parameter values that you choose.\n\n"
        "Put a validation and a Log inside to get a table of scores. The first parameter changes fastest. "
        'A looped seed always takes effect, whether or not its operator has "use local random seed" ticked.'
    ),
    keywords=_("sweep repeat seeds"),
    inputs=[INPUTS],
    outputs=[Port("result", grows=True, follows="result", collections=True)],
    subprocesses=[
        Subprocess("Subprocess", [SOURCES], [Port("performance", PERFORMANCE, optional=True), _RESULT])
    ],
    parameters=PARAMETERS_TO_LOOP,
    log_values=["performance", "iteration"],
    traits=Trait.REPEATS,
)
def loop_parameters(context: Context) -> Values:
    return collected(context, _iterations(context))


@Operator(
    "optimize_parameters_grid",
    "Optimize Parameters (Grid)",
    "Process Control/Parameter",
    icon="sliders-horizontal",
    help=_(
        "Tries every combination of the chosen parameter values and delivers the best.\n\n"
        "The best score is too optimistic, since it was picked for being high. For an honest estimate, put "
        "this operator in the Training side of another validation."
    ),
    keywords=_("grid search tune"),
    inputs=[INPUTS],
    outputs=[
        Port("performance", PERFORMANCE, follows="performance"),
        Port("parameter", PARAMETERS),
        Port("result", grows=True, follows="result"),
    ],
    subprocesses=[Subprocess("Optimization Process", [SOURCES], [Port("performance", PERFORMANCE), _RESULT])],
    parameters=[*PARAMETERS_TO_LOOP, SAME_SPLITS],
    log_values=["performance", "iteration", CHOSEN],
    traits=Trait.REPEATS | Trait.SEARCHES,
)
def optimize_parameters_grid(context: Context) -> Values:
    best: Values = {}
    context.publish({"performance": None})
    for settings, delivered in _iterations(context, searching=True):
        if not best or beats(delivered["performance"], best["performance"]):
            score = delivered["performance"].main
            best = {**delivered, "parameter": ParameterSet(settings)}
            context.publish(
                {"performance": score.value, "criterion": score.name, CHOSEN: _described(settings)}
            )
    return best


_NEWER: dict[str, Any] = {"inner_ports": {"result": "output"}, "defaults": {"log_performance": True}}
concurrent_loop = loop_parameters.spelled("concurrency:loop_parameters", ports={"result": "output"}, **_NEWER)
concurrent_optimize = optimize_parameters_grid.spelled(
    "concurrency:optimize_parameters_grid",
    ports={"result": "output", "parameter": "parameter set"},
    outputs=[
        optimize_parameters_grid.outputs[0],
        Port("model", MODEL, follows="model"),
        *optimize_parameters_grid.outputs[1:],
    ],
    subprocesses=[
        Subprocess(
            "Optimization Process",
            [SOURCES],
            [Port("performance", PERFORMANCE), Port("model", MODEL, optional=True), _RESULT],
        )
    ],
    **_NEWER,
)
