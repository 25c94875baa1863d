"""The window's end of a worker process. Nothing here waits for it."""

from __future__ import annotations

import atexit
import io
import pickle
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from foldlab.engine.failures import problem_of
from foldlab.messages import Problem, _
from foldlab.worker import server
from foldlab.worker.handle import WorkerHandle

GRACE_MS = 700
"""How long a stopped call has to end by itself."""
GIVING_WAY_MS = 5000
"""The same for a call that gives way, since ending the process would lose the values that it is about."""

Callback = Callable[[Any], object]


@dataclass(eq=False)
class PendingCall:
    order: bytes
    callbacks: dict[str, Callback | None]
    gives_way: bool = False
    cancelled: bool = False

    def cancel(self) -> None:
        """No callback follows, and a call that has not begun never does."""
        self.cancelled = True


class WorkerClient(QObject):
    """Calls run in order. The process starts with the first, and starts again if it dies."""

    unheard = Signal(Problem)
    """The Problem of a call that has no `failed`."""
    _replied = Signal(object, str, object)

    def __init__(self, parent: QObject | None = None, warm: Sequence[str] = ("pandas",)) -> None:
        super().__init__(parent)
        self._warm = warm
        self._link: _Link | None = None
        self._waiting: deque[PendingCall] = deque()
        self._running: PendingCall | None = None
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(lambda: self._restart("stopped", None))
        self._census = QTimer(self, singleShot=True, interval=1000)
        self._census.timeout.connect(self._note_children)
        self._replied.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def pid(self) -> int | None:
        return self._link.process.pid if self._link else None

    def start(self) -> None:
        self._link = self._link or _Link(self._warm, self._replied.emit)

    def call(
        self,
        function: Callable[..., object],
        *arguments: object,
        done: Callback | None = None,
        failed: Callback | None = None,
        told: Callback | None = None,
        stopped: Callback | None = None,
        gives_way: bool = False,
    ) -> PendingCall:
        """Run a module-level function whose module does not import Qt.

        `done` gets its result, `failed` a Problem, and `told` whatever it reports meanwhile. A callback that
        is a method, or a `partial` of one, of a widget which has been deleted is skipped. A call that
        `gives_way` is stopped for any later one that does not.
        """
        callbacks = {"done": done, "failed": failed or self.unheard.emit, "told": told, "stopped": stopped}
        call = PendingCall(pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL), callbacks, gives_way)
        self._waiting.append(call)
        if not gives_way:
            self._waiting = deque(sorted(self._waiting, key=lambda each: each.gives_way))
            if self._running and self._running.gives_way:
                self.stop(self._running)
        self._advance()
        return call

    def stop(self, call: PendingCall) -> None:
        """Ask a call to end, and end the whole process if it does not. Its `stopped` follows."""
        if call in self._waiting:
            self._waiting.remove(call)
            self._notify(call, "stopped", None)
        elif self._link and call is self._running and not self._grace.isActive():
            self._link.outbox.put(server.STOP)
            self._grace.setInterval(GIVING_WAY_MS if call.gives_way else GRACE_MS)
            self._grace.start()

    def abandon(self, call: PendingCall | None) -> None:
        """Stop a call, if there is one, with no callback."""
        if call:
            call.cancel()
            self.stop(call)

    def resume(self, to_the_end: bool = False) -> None:
        if self._link and self._running:
            self._link.outbox.put(server.FINISH if to_the_end else server.RESUME)

    def close(self) -> None:
        self._waiting.clear()
        self._running = None
        self._grace.stop()
        self._hang_up()

    def _hang_up(self) -> None:
        if self._link:
            self._link.end()
            self._link = None

    def _advance(self) -> None:
        while self._waiting and not self._running:
            call = self._waiting.popleft()
            if not call.cancelled:
                self.start()
                assert self._link
                self._running = call
                self._link.outbox.put(call.order)
                self._census.start()

    def _note_children(self) -> None:
        if self._link:
            self._link.note_children()
            if self._running:
                self._census.start()

    def _receive(self, link: object, reply: str, content: object) -> None:
        if link is not self._link:
            return
        if reply != "died":
            self._deliver(reply, content)
        elif self._running:
            message = _(
                "The computation was ended from outside, probably because the memory ran out; "
                "try again, or use fewer rows, columns or rounds."
            )
            self._restart("failed", Problem("error", "worker-died", None, message))
        else:
            self._hang_up()

    def _restart(self, reply: str, content: object) -> None:
        self._hang_up()
        self.start()
        self._deliver(reply, content)

    def _deliver(self, reply: str, content: object) -> None:
        call = self._running
        if reply != "told":
            self._grace.stop()
            self._running = None
            self._advance()
        if call:
            self._notify(call, reply, content)

    def _notify(self, call: PendingCall, reply: str, content: object) -> None:
        callback = None if call.cancelled else call.callbacks[reply]
        method = callback.func if isinstance(callback, partial) else callback
        if callback and isValid(getattr(method, "__self__", self)):
            callback(content)


class _Link(WorkerHandle):
    """A worker with a thread that writes to it and one that reads from it."""

    def __init__(self, warm: Sequence[str], report: Callable[[_Link, str, object], None]) -> None:
        super().__init__(warm)
        atexit.register(self.end)
        self.outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._report = report
        self._ended = False
        for job in (self._write, self._read):
            threading.Thread(target=job, daemon=True).start()

    def end(self) -> None:
        atexit.unregister(self.end)
        self._ended = True
        super().end()
        self.outbox.put(None)

    def _write(self) -> None:
        with suppress(OSError), self.orders:
            for order in iter(self.outbox.get, None):
                self.orders.send_bytes(order)

    def _read(self) -> None:
        with suppress(EOFError, OSError, MemoryError), self.replies:
            while True:
                self._pass_on(*_unpickle(self.replies.recv_bytes()))
        self._pass_on("died", None)

    def _pass_on(self, reply: str, content: object) -> None:
        if not self._ended:
            with suppress(RuntimeError):  # the client has been deleted
                self._report(self, reply, content)


class _Frames(io.BytesIO):
    """Reading through Python code lets the window's thread run between the frames of a large pickle."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


def _unpickle(message: bytes) -> tuple[str, object]:
    try:
        return pickle.load(_Frames(message))
    except Exception as error:
        return "failed", problem_of(error)
