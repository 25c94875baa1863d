"""The threads, processes or cluster that one run spreads its rounds over. Each starts when first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property, partial
from typing import Any, Protocol

from foldlab.catalog import Values
from foldlab.engine.observer import Observer, Stopped
from foldlab.engine.options import Options
from foldlab.engine.pools import serialization
from foldlab.engine.pools.serialization import Submit
from foldlab.threads import thread_pools

START_SECONDS = 2.0
"""How much work, done or expected, justifies starting processes."""
IDLE_SECONDS = 120
_ENVIRONMENT = {
    **dict.fromkeys(
        ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
    ),
    "PYTHONFAULTHANDLER": "",  # if unset, loky enables the handler, which kills a worker that has no console
}


class Pool(Protocol):
    size: int

    def running(self, job: Callable[..., Any], inputs: Values) -> AbstractContextManager[Submit]:
        """Run chunks of one job. Leaving the block cancels what is unfinished."""


class Pools(ExitStack):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._waited = 0.0
        self._processes: Processes | None = None
        self.refused: set[str] = set()
        """The operators whose items turned out to depend on each other."""
        self.cluster: Pool | None = None
        if options.cluster:
            from foldlab.engine.pools.cluster import Cluster

            self.cluster = Cluster(options.cluster, self)
        if options.jobs:
            self.enter_context(thread_pools().limit(limits=self.cores))

    @cached_property
    def cores(self) -> int:
        if self._options.jobs:
            return self._options.jobs
        from joblib import cpu_count

        return cpu_count()

    @cached_property
    def threads(self) -> Pool:
        return Threads(self.cores)

    def processes(self, spent: float, expected: float) -> Pool | None:
        """The process pool once it is up. Work goes on here while it starts, so starting it never delays a run."""
        self._waited += spent
        if self._processes is None and self._waited + expected > START_SECONDS:
            self._processes = Processes(self.cores)
        return self._processes if self._processes and self._processes.ready() else None


class _Cancellable(Observer):
    def __init__(self) -> None:
        self.cancelled = threading.Event()

    def started(self, operator: str, inputs: Values) -> None:
        if self.cancelled.is_set():
            raise Stopped


class Threads:
    def __init__(self, size: int) -> None:
        self.size = size

    @contextmanager
    def running(self, job: Callable[..., Any], inputs: Values) -> Iterator[Submit]:
        libraries, observer = thread_pools(), _Cancellable()
        # The BLAS limit holds for the whole process, but OpenMP's must be set in each thread.
        executor = ThreadPoolExecutor(
            self.size, initializer=lambda: libraries.limit(limits=1, user_api="openmp")
        )
        try:
            with libraries.limit(limits=1):
                yield lambda chunk: executor.submit(job, chunk, observer).result
        finally:
            observer.cancelled.set()
            executor.shutdown(wait=False, cancel_futures=True)


_executors: dict[int, Any] = {}
"""The last run's processes, by their number. They idle for a while, so that the next run finds them ready."""


class Processes:
    """An executor of our own, since the program that calls Foldlab may use joblib's shared one."""

    def __init__(self, size: int) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        self.size = size
        for kept, executor in list(_executors.items()):
            if kept == size:
                with suppress(RuntimeError):  # it is broken, or has been shut down
                    self._warm_up(executor)
                    return
            del _executors[kept]  # it ends once no run uses it
        _executors[size] = ProcessPoolExecutor(size, timeout=IDLE_SECONDS, env=_ENVIRONMENT)
        self._warm_up(_executors[size])

    def _warm_up(self, executor: Any) -> None:
        self._executor, libraries = executor, serialization.loaded_libraries()
        self._warming = [executor.submit(serialization.warm_up, libraries) for _worker in range(self.size)]

    def ready(self) -> bool:
        return all(future.done() and not future.exception() for future in self._warming)

    @contextmanager
    def running(self, job: Callable[..., Any], inputs: Values) -> Iterator[Submit]:
        shared = serialization.SharedArrays.of(inputs)
        packed = shared.pack(job)
        chunks = serialization.Chunks(
            shared, partial(self._executor.submit, serialization.run_packed, shared, packed)
        )
        try:
            yield chunks.submit
        except BaseException:
            self._executor.shutdown(wait=False, kill_workers=True)
            self._warming = [Future()]  # never ready again in this run
            raise
        finally:
            for future in chunks.unfinished:
                future.cancel()
