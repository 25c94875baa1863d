"""The record of which operators ran, with which settings and on what tables."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from foldlab.catalog import TABLE, PerIteration, Trait, Values
from foldlab.catalog.ports import of_kind
from foldlab.engine.state import State
from foldlab.messages import UserError
from foldlab.plan import Step
from foldlab.values import ExampleSet

MOST_CLASSES = 12
_OUTLINED = Trait.READS | Trait.LEARNS | Trait.SPLITS | Trait.PARTITIONS | Trait.REPEATS


class TableOutline(NamedTuple):
    rows: int
    columns: int
    regular: int
    label: str | None
    classes: int
    """How many classes have rows; 0 for a numeric label."""
    counts: Mapping[str, int]
    """The rows of each class, if there are few classes."""
    batch: str | None

    @classmethod
    def of(cls, table: ExampleSet) -> TableOutline:
        label, batch = table.with_role("label"), table.with_role("batch")
        counts = label.counts() if label and label.is_nominal else np.empty(0)
        present = np.flatnonzero(counts)
        few = len(present) <= MOST_CLASSES
        return cls(
            len(table),
            len(table.columns),
            len(table.regular),
            label.name if label else None,
            len(present),
            {label.values[code]: int(counts[code]) for code in present} if label and few else {},
            batch.name if batch else None,
        )


class Ran(NamedTuple):
    """An operator's first run with one filling of its macros."""

    operator: str
    settings: Mapping[str, Any]
    """Those that macros, loops or other operators gave it, by id."""
    table: TableOutline | None
    """The one table that it was given or, without inputs, delivered. Only where data enter, split or train."""


def note_run(state: State, step: Step, inputs: Values, outputs: Values) -> None:
    filled = {}
    for id in step.pending:
        with suppress(UserError):  # one that does not apply may be unset
            filled[id] = state.setting(step, id)
    key = (step.name, repr(filled)) if filled else step.name
    if key not in state.ran:
        given = {id: state.overrides.get((step.name, id)) for id in step.operator.by_id}
        settings = {id: v for id, v in (given | filled).items() if not isinstance(v, PerIteration | None)}
        outlined = step.operator.traits & _OUTLINED and not state.position and state.width == 1
        tables = of_kind(inputs or outputs, TABLE)
        table = TableOutline.of(tables[0]) if outlined and len(tables) == 1 else None
        state.ran[key] = Ran(step.name, settings, table)
