"""Spreading an operator's own work over the cores. The work must release the GIL to gain from it."""

from __future__ import annotations

import contextvars
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from foldlab.catalog import Context

Item = TypeVar("Item")
T = TypeVar("T")


def threaded(work: Callable[[Item], T], items: Sequence[Item], cores: int) -> Iterator[T]:
    """`work` of each item, in order. Closing the iterator drops the items that have not started."""
    if min(cores, len(items)) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(cores)
    settings = contextvars.copy_context()  # NumPy's error state is among them
    try:
        yield from pool.map(lambda item: settings.copy().run(work, item), items)
    finally:
        pool.shutdown(cancel_futures=True)


def on_cores(context: Context, work: Callable[[Item], T], items: Sequence[Item], worth: bool) -> list[T]:
    """`work` of each item, with progress; on threads if the items are long enough to be `worth` it."""
    results: list[T] = []
    for result in threaded(work, items, context.cores if worth else 1):
        results.append(result)
        context.progress(len(results), len(items))
    return results
