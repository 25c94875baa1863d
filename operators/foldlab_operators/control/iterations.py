"""What all loops share: one iteration with its error handling, and collecting what iterations deliver."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from foldlab.catalog import Boolean, Choice, Context, UserError, Values
from foldlab.values import Collection, Performance
from foldlab.values.base import Label
from foldlab_operators import _

ERROR_HANDLING = Choice(
    "error_handling",
    "fail on error",
    ("fail on error", "ignore error"),
    advanced=True,
    help=_("Stop at an iteration that fails, or skip it with a warning."),
)
SAME_SPLITS = Boolean(
    "same_splits",
    initial=True,
    help=_("Test every candidate on the same splits, so that none wins by a lucky draw."),
)


def beats(performance: Performance, other: Performance) -> bool:
    """Means of the same fold scores in another order differ by rounding, and are still a tie."""
    fitness, best = performance.main.fitness, other.main.fitness
    return fitness > best and not math.isclose(fitness, best, rel_tol=1e-13)


def attempt(
    context: Context, index: int, describe: Callable[[], str] = str, sources: Values | None = None
) -> Values | None:
    """Run the subprocess as iteration `index`. None if it failed and errors are ignored."""
    context.publish({"iteration": index})
    try:
        return context.subprocess().run(sources)
    except UserError as error:
        if error.operator is None or error.code in ("unwired-port", "cycle", "bad-wire", "unknown-operator"):
            raise  # no iteration can get past these
        which = f"{index + 1} ({details})" if (details := describe()) else str(index + 1)
        if context[ERROR_HANDLING] == "fail on error":
            message = _(
                "In iteration {which} of {loop}: {message}",
                which=which,
                loop=context.name,
                message=error.message,
            )
            raise UserError.of(replace(error.problem, message=message)) from error
        context.warn(
            _("Iteration {which} was skipped. {error}", which=which, error=error.problem.sentence),
            "skipped-iteration",
        )
        return None


def wanted(context: Context, delivered: Values | None) -> Values | None:
    """Only the sinks whose outputs are wired, so that a loop which only logs holds nothing."""
    return delivered and {sink: value for sink, value in delivered.items() if sink in context.wired}


def finish(context: Context, finished: int, total: int) -> None:
    """End a loop in which `finished` of the `total` iterations did not fail."""
    if total and not finished:
        raise UserError(_('Every iteration failed; set "error handling" to "fail on error" to see why.'))
    context.publish({"iteration": total})


def collected(context: Context, iterations: Iterable[tuple[Label, Values]]) -> Values:
    """A collection for each sink, of what the iterations delivered. A loop of no iterations gives empty ones."""
    items, delivered = defaultdict(list), None
    for label, delivered in iterations:
        for sink, value in delivered.items():
            items[sink].append((value, label))
    if delivered is None:
        return dict.fromkeys(context.wired, Collection(()))
    return {sink: Collection(*zip(*pairs, strict=True)) for sink, pairs in items.items()}
