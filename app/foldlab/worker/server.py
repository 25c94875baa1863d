"""The process that works for the window or for marking: it runs the functions that it is sent, one at a time.

Only Foldlab's own two ends ever write to the pipe, so what is unpickled here never comes from a file.
"""

import gc
import importlib
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Literal

import psutil

from foldlab.catalog import installed
from foldlab.engine.failures import problem_of
from foldlab.engine.observer import Stopped
from foldlab.engine.results import Results
from foldlab.language import choose_language
from foldlab.litter import Litter
from foldlab.values import Value

STOP, RESUME, FINISH = b"stop", b"resume", b"finish"
"""Orders for the call that is running. Any other message is a pickled call."""

Reply = Literal["told", "done", "failed", "stopped"]


class Line:
    """The running call's link to its caller."""

    def __init__(self, replies: Connection) -> None:
        self._replies = replies
        self._sending = threading.Lock()
        self.stopping = threading.Event()
        self.finishing = threading.Event()
        """The call is to go on without pausing again."""
        self.resumed = threading.Event()
        """Set by every order."""

    def send(self, reply: Reply, content: object) -> None:
        message = pickle.dumps((reply, content), pickle.HIGHEST_PROTOCOL)
        with self._sending, suppress(OSError):  # the window is gone, and `_listen` is ending this process
            self._replies.send_bytes(message)

    def tell(self, news: object) -> None:
        """Report something while the call goes on."""
        self.send("told", news)

    def obey(self) -> None:
        """Raise `Stopped` if the caller has asked for that."""
        if self.stopping.is_set():
            raise Stopped


line: Line
"""Exists in the worker process only."""


def serve(
    orders: Connection, replies: Connection, warm: Sequence[str], language: str, litter: Litter
) -> None:
    """The worker's main function. While there is nothing to do it imports the modules in `warm`."""
    global line
    line = Line(replies)
    choose_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is the window's to handle
    # joblib's tracker would complain of clearing up after Stop.
    sys.warnoptions.append("ignore:resource_tracker")
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders, calls, litter), daemon=True).start()
    installed()
    cold = list(warm)
    while True:
        while cold and calls.empty():
            importlib.import_module(cold.pop(0))
            gc.freeze()  # libraries stay for good, so collections need not visit them
        with litter.collecting():
            _answer(calls.get())


def _listen(orders: Connection, calls: queue.SimpleQueue[bytes], litter: Litter) -> None:
    """The pipe closes when the window ends, however it ends."""
    with suppress(EOFError, OSError):
        while True:
            order = orders.recv_bytes()
            if order == STOP:
                line.stopping.set()
            elif order == FINISH:
                line.finishing.set()
            if order in (STOP, RESUME, FINISH):
                line.resumed.set()
            else:
                line.stopping.clear()
                line.finishing.clear()
                calls.put(order)
    terminate(descendants(os.getpid()))
    litter.clear()
    os._exit(0)


def _answer(call: bytes) -> None:
    try:
        function, arguments = pickle.loads(call)
        result: Any = function(*arguments)
        line.send("done", result.portable() if isinstance(result, Value | Results) else result)
    except Stopped:
        line.send("stopped", None)
    except Exception as error:
        line.send("failed", problem_of(error))


def descendants(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def terminate(processes: Iterable[psutil.Process]) -> None:
    """Not `kill`: joblib's tracker ignores this, removes the temporary files, and then ends by itself."""
    for process in processes:
        with suppress(psutil.Error):
            process.terminate()
