"""Sending work to other processes of this run. A table's numbers travel apart, so they need to go only once."""

from __future__ import annotations

import importlib
import io
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from foldlab.catalog import TABLE, Operator, Values, installed
from foldlab.catalog.ports import of_kind

Submit = Callable[[Any], Callable[[float], Any]]
"""Starts a chunk of items. What it returns waits some seconds for the outcome, then raises TimeoutError."""


@dataclass(frozen=True, eq=False)
class SharedArrays:
    """Arrays that both ends hold, and that messages refer to by position."""

    arrays: Sequence[np.ndarray]

    @classmethod
    def of(cls, inputs: Values) -> SharedArrays:
        return cls([column.base for table in of_kind(inputs, TABLE) for column in table.columns])

    @property
    def identity(self) -> tuple[int, ...]:
        return tuple(map(id, self.arrays))

    def pack(self, value: object) -> bytes:
        import cloudpickle

        positions, catalog = {key: position for position, key in enumerate(self.identity)}, installed()

        class ArrayPickler(cloudpickle.Pickler):
            def persistent_id(self, item: object) -> int | str | None:
                if type(item) is Operator and catalog.get(item.kind) is item:
                    return item.kind
                return positions.get(id(item))

        buffer = io.BytesIO()
        ArrayPickler(buffer).dump(value)
        return buffer.getvalue()

    def unpack(self, data: bytes) -> Any:
        arrays = self.arrays

        class ArrayUnpickler(pickle.Unpickler):
            def persistent_load(self, key: int | str) -> object:
                return installed()[key] if isinstance(key, str) else arrays[key]

        return ArrayUnpickler(io.BytesIO(data)).load()


@dataclass
class Chunks:
    """The chunks of one job that are under way. `start` takes a packed one and returns its future."""

    shared: SharedArrays
    start: Callable[[bytes], Any]
    before_waiting: Callable[[], None] = lambda: None
    unfinished: set[Any] = field(default_factory=set)

    def submit(self, chunk: Any) -> Callable[[float], Any]:
        future = self.start(self.shared.pack(chunk))
        self.unfinished.add(future)
        done = threading.Event()  # a timeout on Dask's `result` would also cut its download short
        future.add_done_callback(lambda _future: done.set())

        def result(seconds: float) -> Any:
            self.before_waiting()
            if not done.wait(seconds):
                raise TimeoutError
            outcome = self.shared.unpack(future.result())
            self.unfinished.discard(future)
            return outcome

        return result


def run_packed(shared: SharedArrays, job: bytes, chunk: bytes) -> bytes:
    return shared.pack(shared.unpack(job)(shared.unpack(chunk)))


def loaded_libraries() -> list[str]:
    """The slow imports that this process has needed so far."""
    return [name for name in ("pandas", "scipy.stats", "numba", "sklearn.base") if name in sys.modules]


def warm_up(libraries: Sequence[str]) -> None:
    installed()
    for name in libraries:
        importlib.import_module(name)
