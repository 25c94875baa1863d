"""Running a loop's items: in order, or side by side where that pays and changes nothing."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from foldlab.catalog import TABLE, Together, Trait, Values, seed_parameters
from foldlab.catalog.ports import of_kind
from foldlab.engine.parallel.fork import Chunk, ForkedWork, Work
from foldlab.engine.pools.local import Pool, Pools
from foldlab.engine.state import State
from foldlab.messages import Problem, _
from foldlab.plan import Step

LARGE_CELLS = 30_000
"""From this size on, libraries spend their time outside the GIL, so threads are enough."""
FITTED_CELLS = 10_000
"""The same for the rounds of a learner that fits them one by one, which it does in compiled code."""
THREAD_SECONDS = 0.03
"""The least that an item must take to be worth a thread. Shorter ones mostly wait for the GIL."""
SHIPPED_CELLS = 500_000
"""The most that is sent along with each task to another process."""
PROCESS_SECONDS = 0.3
"""The least that the remaining items must take to be worth sending to other processes."""
TASK_SECONDS = 0.1
POLL_SECONDS = 0.05


def _numbered(items: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """Each item with its position. Iterations that come together take up one each."""
    index = 0
    for item in items:
        yield index, item
        index += len(item) if isinstance(item, Together) else 1


class Scheduler:
    """Runs the items of one call of `Context.each`, and decides where."""

    def __init__(
        self, state: State, step: Step, inputs: Values, work: Work, total: int, size: Callable[[Any], int]
    ) -> None:
        self._state = state
        self._step = step
        self._inputs = inputs
        self._work = work
        self._total = total
        self._size = size
        self._done = 0
        self._seconds = 0.0
        """How long the latest item took."""
        self._rounds = 1
        """How many rounds it stood for."""

    def run(self, items: Iterable[Any]) -> Iterator[Any]:
        queue: Iterator[tuple[int, Any]] = _numbered(items)
        self._advance(0)
        for index, item in queue:
            if pool := self._pool(index, item):
                queue = chain([(index, item)], queue)
                unfinished = yield from self._side_by_side(pool, queue, index == 0)
                for late in chain(unfinished, queue):
                    yield self._here(*late)
                return
            yield self._here(index, item)

    @property
    def _nested(self) -> bool:
        return any(step.flows for step in self._step.inside)

    def _advance(self, rounds: int) -> None:
        self._done += rounds
        self._state.observer.progress(self._step.name, self._done, self._total)

    def _here(self, index: int, item: Any) -> Any:
        start = time.perf_counter()
        result = self._work(self._state.at(index), item)
        self._seconds, self._rounds = time.perf_counter() - start, self._size(item)
        self._advance(self._rounds)
        return result

    def _pool(self, index: int, item: Any) -> Pool | None:
        """Where to run this item and the rest, or None for here and now."""
        pools, left = self._state.pools, (self._total - self._done) / self._size(item)
        if pools is None or left <= 1 or self._step.name in pools.refused:
            return None
        if pools.cluster:
            return pools.cluster if index and self._independent() else None
        cells = self._cells()
        least = LARGE_CELLS if index or self._nested else min(LARGE_CELLS, FITTED_CELLS)
        if cells >= least and (self._are_long(index) if index else self._fits_slowly()):
            return pools.threads if self._may_spread(pools, left) else None
        expected = self._seconds * left
        if index < 2 or cells > SHIPPED_CELLS or expected < PROCESS_SECONDS:  # item 0 also loads libraries
            return None
        return pools.processes(self._seconds, expected) if self._may_spread(pools, left) else None

    def _are_long(self, index: int) -> bool:
        """A loop's first iteration fills the memo, so it says little of the later ones."""
        return self._seconds > THREAD_SECONDS and (index > 1 or not self._nested)

    def _may_spread(self, pools: Pools, left: float) -> bool:
        """A few items that have rounds of their own share the cores better one at a time."""
        return pools.cores > 1 and (left >= 2 * pools.cores or not self._nested) and self._independent()

    def _cells(self) -> int:
        return sum(len(table) * len(table.columns) for table in of_kind(self._inputs, TABLE))

    def _fits_slowly(self) -> bool:
        """Whether a learner inside goes round by round, so that threads pay without timing an item first."""
        traits = [step.operator.traits for step in self._step.inside]
        return (
            any(Trait.LEARNS in each and Trait.BATCHED not in each for each in traits)
            and not self._draws_inside()
        )

    def _draws_inside(self) -> bool:
        """Whether an inner operator may draw from the shared generator. A seed that holds a macro might."""
        return any(
            any(seed.id in step.pending for seed in seed_parameters()) or self._state.shares_generator(step)
            for step in self._step.inside
        )

    def _independent(self) -> bool:
        """Whether the items may run in parallel, judged from the operators' traits and seeds alone."""
        if any(step.operator.traits & (Trait.WRITES | Trait.ORDERED) for step in self._step.inside):
            return False
        # Taking items ahead would move the shared generator before the rounds in between have drawn.
        return not (self._state.shares_generator(self._step) and self._draws_inside())

    def _side_by_side(
        self, pool: Pool, queue: Iterator[tuple[int, Any]], first_here: bool
    ) -> Generator[Any, None, Chunk]:
        """Yield results in order. Returns the items that were taken from the queue but must be run here."""
        state, pools = self._state, self._state.pools
        assert pools
        job = ForkedWork.of(state, self._work)
        per_task = 1
        if pool is not pools.threads:
            share = (self._total - self._done) // (4 * pool.size)
            per_task = min(share, int(TASK_SECONDS * self._rounds / max(self._seconds, 1e-6)))
        running: deque[tuple[Chunk, Callable[[float], Any]]] = deque()
        self._state = replace(state, pools=None)
        try:
            with pool.running(job, self._inputs) as submit:

                def fill(count: int) -> None:
                    while len(running) < count and (chunk := self._chunk(queue, per_task)):
                        running.append((chunk, submit(chunk)))

                if first_here:  # so that the observer sees one round
                    first = next(queue)
                    fill(pool.size - 1)
                    yield self._here(*first)
                fill(2 * pool.size)
                while running:
                    changes = self._wait(running[0][1])
                    if changes is None or not job.merge(changes, state):
                        pools.refused.add(self._step.name)
                        break
                    chunk = running.popleft()[0]
                    fill(2 * pool.size)
                    self._advance(sum(self._size(item) for _index, item in chunk))
                    yield from changes.results
        finally:
            self._state = state
        return [item for chunk, _result in running for item in chunk]

    def _chunk(self, queue: Iterator[tuple[int, Any]], rounds: int) -> Chunk:
        """The next items that make up this many rounds, and at least one."""
        chunk = []
        for index, item in queue:
            chunk.append((index, item))
            if (rounds := rounds - self._size(item)) <= 0:
                break
        return chunk

    def _wait(self, result: Callable[[float], Any]) -> Any:
        while True:
            try:
                return result(POLL_SECONDS)
            except TimeoutError:
                self._advance(0)  # gives Stop its chance
            except Exception as error:  # a lost worker or connection
                message = _(
                    "The parallel workers failed ({error}), so the rest ran here, one by one.",
                    error=type(error).__name__,
                )
                self._state.warn(Problem("warning", "workers-lost", self._step.name, message))
                return None
