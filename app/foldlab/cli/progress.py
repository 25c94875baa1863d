"""A progress bar, on a terminal only."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foldlab.catalog import Values
from foldlab.engine import Observer
from foldlab.messages import Message
from foldlab.report.text import shortened

if TYPE_CHECKING:
    from rich.progress import Progress


class Bar(Observer):
    """Follows the outermost operator that counts its rounds, and names the one that is running."""

    def __init__(self, progress: Progress, file: str) -> None:
        self._progress, self._file = progress, shortened(file, 30)
        self._task = progress.add_task(self._file, total=None)
        self._running: list[str] = []
        self._counts: dict[str, tuple[int, int]] = {}
        self._due = 0.0

    def started(self, operator: str, inputs: Values) -> None:
        self._running.append(operator)
        self._show()

    def finished(self, operator: str, outputs: Values) -> None:
        while self._running and self._running.pop() != operator:  # a skipped failure never finishes
            pass
        self._counts.pop(operator, None)

    def progress(self, operator: str, done: int, total: int) -> None:
        self._counts[operator] = done, total
        self._show()

    def status(self, message: Message | None) -> None:
        if message:
            self._progress.update(self._task, description=f"{self._file}: {message}")

    def _show(self) -> None:
        if len(self._running) > 2 and time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.05
        done, total = next((self._counts[name] for name in self._running if name in self._counts), (0, None))
        name = shortened(self._running[:2][-1], 30) if self._running else ""
        self._progress.update(self._task, description=f"{self._file}: {name}", completed=done, total=total)


@contextmanager
def watching(file: str, quiet: bool) -> Iterator[Observer | None]:
    if quiet or not sys.stderr.isatty():
        yield None
        return
    from rich import progress

    from foldlab.report.terminal import console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console(sys.stderr),
        transient=True,
    ) as display:
        yield Bar(display, file)
