"""Running some items of a loop on a fork of the run's state, and taking their changes back in order.

If an earlier item has changed something that a fork read, the fork's work is thrown away and done again in order.
So the numbers never depend on how many cores there are.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from foldlab.engine.observer import Observer
from foldlab.engine.state import State
from foldlab.engine.stores import NeedsOrder, Store
from foldlab.messages import UserError

Work = Callable[[State, Any], Any]
Chunk = Sequence[tuple[int, Any]]
"""Consecutive items, each with its position in the loop."""


class Changes(NamedTuple):
    """What a fork's items returned, and its stores by name."""

    results: list[Any]
    stores: Mapping[str, Any]


_NEVER_MERGED = ("plan", "options", "observer", "pools")
"""Forks only read the first two, and get their own of the others."""


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str | Path | None)


def _stores(state: State) -> dict[str, Any]:
    """Raises TypeError for a field that could change in a fork without coming back."""
    for name, value in vars(state).items():
        if not (isinstance(value, Store) or name in _NEVER_MERGED or _is_plain(value)):
            raise TypeError(f"State.{name} must be a Store, or a number, a text, a path or a tuple of those")
    return {name: value for name, value in vars(state).items() if isinstance(value, Store)}


@dataclass(frozen=True, eq=False)
class ForkedWork:
    """All that another thread or process needs to run some items of one loop."""

    snapshot: State
    work: Work

    @classmethod
    def of(cls, state: State, work: Work) -> ForkedWork:
        snapshots = {name: store.snapshot() for name, store in _stores(state).items()}
        return cls(replace(state, observer=Observer(), pools=None, **snapshots), work)

    def __call__(self, chunk: Chunk, observer: Observer | None = None) -> Changes | None:
        """None if the items must run in order. That goes for a failure too, which then shows in its proper turn."""
        forks = {name: store.fork() for name, store in _stores(self.snapshot).items()}
        state = replace(self.snapshot, observer=observer or Observer(), **forks)
        try:
            with np.errstate(all="ignore"):
                return Changes([self.work(state.at(index), item) for index, item in chunk], forks)
        except (NeedsOrder, UserError):
            return None

    def merge(self, changes: Changes, state: State) -> bool:
        """Apply a fork's changes, unless it read something that has changed since."""
        stores, snapshots = _stores(state), _stores(self.snapshot)
        if any(store.has_outdated(snapshots[name], changes.stores[name]) for name, store in stores.items()):
            return False
        for name, store in stores.items():
            store.merge(changes.stores[name])
        return True
