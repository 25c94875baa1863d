"""Running several iterations of a loop over seeds at once, as `Together` describes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from foldlab.catalog import PERFORMANCE, Together, Trait
from foldlab.engine.state import State, Sweep
from foldlab.engine.stores import Logs, NeedsOrder, Records, Starts
from foldlab.messages import UserError
from foldlab.plan import Step
from foldlab.values import CannotBatch


def can_sweep(step: Step) -> bool:
    """An operator that gives the same in every iteration, and changes nothing, simply runs once."""
    traits = step.operator.traits
    if Trait.SWEEPS in traits:
        return all(flow.batched for flow in step.flows)
    takes_scores = step.wires_of(PERFORMANCE)
    return bool(traits & (Trait.BATCHED | Trait.READS)) and not (step.operator.seeded or takes_scores)


def run_together(work: Callable[[State, Any], Any], loop: str, state: State, items: Together) -> list[Any]:
    count = len(items)
    wide = replace(
        state, sweep=Sweep(loop, count), width=count, logs=Logs(), starts=Starts().fork(), warnings=Records()
    )
    try:
        results = work(wide, items)
    except (CannotBatch, NeedsOrder, UserError):
        results = None
    if results is None or wide.warnings:  # a warning may count rows, or name one iteration
        *outer, first = state.position
        return [
            work(replace(state, position=(*outer, index)), item) for index, item in enumerate(items, first)
        ]
    state.logs.merge(wide.logs)
    state.starts.merge(wide.starts)
    return results
