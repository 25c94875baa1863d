"""Loops that run a subprocess several times: by count, or for each column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from foldlab.catalog import (
    ANY,
    PERFORMANCE,
    TABLE,
    Boolean,
    Context,
    Fixed,
    Integer,
    Operator,
    Port,
    Subprocess,
    Text,
    Trait,
    UserError,
    Values,
    numbered,
)
from foldlab.catalog.grids import MAX_ITERATIONS
from foldlab.values import ExampleSet
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET
from foldlab_operators.common.selector import SELECTOR, chosen
from foldlab_operators.control.collections import averaged
from foldlab_operators.control.iterations import (
    ERROR_HANDLING,
    attempt,
    collected,
    finish,
    wanted,
)
from foldlab_operators.control.ports import INPUTS, SINKS, SOURCES
from foldlab_operators.validation.common import AVERAGABLE, SCORE_VALUES, publish_scores

FOLDER = "Process Control/Loop"
_OUTPUT = Port("output", ANY, grows=True, follows="output", collections=True)
_ITERATION = Subprocess("Iteration", [SOURCES], [SINKS])
_REUSE = Boolean(
    "reuse_results",
    advanced=True,
    help=_("Feed each iteration's outputs to the next, and deliver only the last."),
)
_MACRO = ("set_iteration_macro", (True,))


def _iterate(
    macro: str | None, context: Context, item: tuple[int, str], sources: Values | None = None
) -> Values | None:
    index, text = item
    if macro:
        context.macros[macro] = text
    return attempt(context, index, lambda: f"{macro} = {text}" if macro else "", sources)


def _alone(macro: str | None, context: Context, item: tuple[int, str]) -> Values | None:
    return wanted(context, _iterate(macro, context, item))


def _repeat(context: Context, macro: str | None, texts: Sequence[str]) -> Values:
    """One iteration for each text, which the macro holds meanwhile."""
    if context[_REUSE]:
        return _chain(context, macro, texts)
    return collected(context, _apart(context, macro, texts))


def _apart(context: Context, macro: str | None, texts: Sequence[str]) -> Iterator[tuple[str, Values]]:
    finished = 0
    for index, delivered in enumerate(context.each(partial(_alone, macro), enumerate(texts), len(texts))):
        if delivered is not None:
            finished += 1
            yield texts[index], delivered
    finish(context, finished, len(texts))


def _chain(context: Context, macro: str | None, texts: Sequence[str]) -> Values:
    current, finished = context.inputs(INPUTS), 0
    for item in enumerate(texts):
        context.progress(item[0], len(texts))
        delivered = _iterate(
            macro, context, item, {f"input {number}": value for number, value in current.items()}
        )
        if delivered is not None:
            finished += 1
            current |= numbered(delivered, "output")
    finish(context, finished, len(texts))
    return {f"output {number}": value for number, value in current.items()}


_ITERATIONS = Integer(
    "iterations", 1, 0, MAX_ITERATIONS, initial=10, help=_("How many times the subprocess runs.")
)
_SET_ITERATION_MACRO = Boolean(
    "set_iteration_macro", help=_("Keep the iteration's number in a macro that parameters can use.")
)
_MACRO_NAME = Text(
    "macro_name", "iteration", when=_MACRO, help=_("The macro that holds the iteration's number.")
)
_MACRO_START_VALUE = Integer(
    "macro_start_value", 1, when=_MACRO, help=_("The number of the first iteration.")
)


@Operator(
    "loop",
    "Loop",
    FOLDER,
    icon="repeat",
    help=_(
        "Runs what is inside it a number of times on the same inputs, and collects what comes out.\n\n"
        "Operators without a local seed draw new random numbers each time. Average turns the collected "
        "performances into one."
    ),
    keywords=_("repeat"),
    inputs=[INPUTS],
    outputs=[_OUTPUT],
    subprocesses=[_ITERATION],
    parameters=[
        _ITERATIONS,
        _SET_ITERATION_MACRO,
        _MACRO_NAME,
        _MACRO_START_VALUE,
        _REUSE,
        ERROR_HANDLING,
        Fixed("limit_time", "false"),
    ],
    inert=["timeout"],
    log_values=["iteration"],
    traits=Trait.REPEATS,
)
def loop(context: Context) -> Values:
    start = context[_MACRO_START_VALUE]
    macro = context[_MACRO_NAME] if context[_SET_ITERATION_MACRO] else None
    return _repeat(context, macro, [str(start + index) for index in range(context[_ITERATIONS])])


concurrent_loop = loop.spelled(
    "concurrency:loop",
    keys={"iterations": "number_of_iterations", "macro_name": "iteration_macro"},
    defaults={"iterations": 5, "set_iteration_macro": True},
)
_ATTRIBUTE_NAME_MACRO = Text(
    "attribute_name_macro", "loop_attribute", help=_("The macro that holds the column's name.")
)


@Operator(
    "concurrency:loop_attributes",
    "Loop Attributes",
    FOLDER,
    icon="repeat",
    help=_(
        "Runs what is inside it once for each chosen column of its first input, with the column's name in "
        "a macro."
    ),
    keywords=_("for each column"),
    inputs=[replace(INPUTS, optional=False)],
    outputs=[_OUTPUT],
    subprocesses=[_ITERATION],
    parameters=[*SELECTOR, _ATTRIBUTE_NAME_MACRO, _REUSE, ERROR_HANDLING],
    log_values=["iteration"],
    traits=Trait.REPEATS,
)
def loop_attributes(context: Context) -> Values:
    table = context.inputs(INPUTS).get(1)
    if not isinstance(table, ExampleSet):
        raise UserError(_("Its first input needs {noun}; wire one to it.", noun=TABLE.noun), "bad-wire")
    return _repeat(
        context, context[_ATTRIBUTE_NAME_MACRO], [column.name for column in chosen(context, table)]
    )


@loop_attributes.spelled(
    "loop_attributes",
    keys={_ATTRIBUTE_NAME_MACRO.id: "iteration_macro"},
    inputs=[EXAMPLE_SET],
    outputs=[EXAMPLE_SET, Port("result", grows=True, follows="result", collections=True)],
    subprocesses=[
        Subprocess(
            "Subprocess",
            [EXAMPLE_SET],
            [replace(EXAMPLE_SET, optional=True), Port("result", grows=True, optional=True)],
        )
    ],
    parameters=[*SELECTOR, _ATTRIBUTE_NAME_MACRO, ERROR_HANDLING],
)
def older_loop_attributes(context: Context) -> Values:
    """Each iteration gets the table that the one before it delivered."""
    table = context.input(EXAMPLE_SET)
    names, finished = [column.name for column in chosen(context, table)], []
    for item in enumerate(names):
        context.progress(item[0], len(names))
        delivered = _iterate(context[_ATTRIBUTE_NAME_MACRO], context, item, {EXAMPLE_SET.id: table})
        if delivered is not None:
            results = dict(delivered)
            table = results.pop(EXAMPLE_SET.id, table)
            finished.append((item[1], results))
    finish(context, len(finished), len(names))
    return {**collected(context, finished), EXAMPLE_SET.id: table}


@Operator(
    "loop_and_average",
    "Loop and Average",
    FOLDER,
    icon="repeat",
    help=_("Runs what is inside it a number of times, and averages the performances as Average does."),
    keywords=_("repeat, mean"),
    inputs=[Port("in", grows=True, optional=True)],
    outputs=[Port("averagable", PERFORMANCE, grows=True, follows="averagable")],
    subprocesses=[Subprocess("Subprocess", [Port("in", grows=True, passes="in")], [AVERAGABLE])],
    parameters=[replace(_ITERATIONS, default=10, minimum=1), ERROR_HANDLING],
    inert=["average_performances_only"],
    log_values=[*SCORE_VALUES, "iteration"],
    traits=Trait.REPEATS,
)
def loop_and_average(context: Context) -> Values:
    total = context[_ITERATIONS]
    finished = [
        numbered(values, "averagable") for values in context.each(attempt, range(total), total) if values
    ]
    finish(context, len(finished), total)
    scores = {number: averaged([each[number] for each in finished]) for number in finished[0]}
    publish_scores(context, next(iter(scores.values())))
    return {f"averagable {number}": score for number, score in scores.items()}
