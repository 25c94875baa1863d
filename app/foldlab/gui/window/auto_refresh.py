"""Running a quick process again after each edit, so that the results beside the canvas follow it."""

from PySide6.QtCore import QObject, QTimer

from foldlab.catalog import Trait
from foldlab.document import Document
from foldlab.document.edits import breakpoints
from foldlab.engine import Results
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.run_controls import computation, run_options
from foldlab.gui.worker import PendingCall
from foldlab.messages import Words, _
from foldlab.worker import watched_run

QUICK_SECONDS = 1.0
DELAY_MS = 250
"""Edits that follow each other faster than this cause one run."""
LIMIT_MS = 3000
"""A refresh that takes longer is stopped, since the edit has made the process slow."""


class AutoRefresh(QObject):
    """A refresh is silent: it moves no focus, opens no banner, and gives way to whatever the user starts."""

    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window = window
        self._call: PendingCall | None = None
        self._shown: object = None
        """The computation that gave the results."""
        self._tried: object = None
        """The computation that the user last ran. If that failed or was stopped, a refresh must not repeat it."""
        self._delay = QTimer(self, singleShot=True, interval=DELAY_MS, timeout=self._start)
        self._limit = QTimer(self, singleShot=True, interval=LIMIT_MS, timeout=self._give_up)
        window.editor.changed.connect(self._follow)
        window.runner.phase_changed.connect(self._follow)
        window.runner.finished.connect(self._note_run)
        window.pages.currentChanged.connect(self._follow)
        window.results_places.toggle.toggled.connect(self._follow)
        window.files.began.connect(self._forget)
        window.closed.connect(self._cancel)

    def _note_run(self, _results: Results, document: Document) -> None:
        self._shown = computation(document)
        self._follow()

    def _forget(self) -> None:
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        window, now = self._window, computation(self._window.editor.document)
        self._cancel()
        if window.runner.phase == "running":
            self._tried = now
        if window.runner.phase != "idle" or not window.results_places.beside or not window.is_designing():
            return
        if self._shown in (None, now):
            self._say("")
        elif now != self._tried and self._may_run():
            self._delay.start()
        else:
            self._say(_("The process has changed since this run. Press F5 to run it again."))

    def _may_run(self) -> bool:
        """Execute Process counts as writing, since the process that it runs may."""
        steps = self._window.editor.plan.steps.values()
        return self._window.runner.seconds < QUICK_SECONDS and not any(
            step.operator.traits & (Trait.WRITES | Trait.EXECUTES) or breakpoints(step.node) for step in steps
        )

    def _start(self) -> None:
        window, document = self._window, self._window.files.located()

        def done(timed: tuple[Results, float]) -> None:
            self._cancel()
            results, seconds = timed
            if results.error or not len(results):
                self._say(_("These results are from before your edit: as it is now, the process gives none."))
                return
            self._shown, self._tried = computation(window.editor.document), None
            window.runner.adopt(seconds)
            window.results.add_run(results, document, window.files.source.title, refresh=True)
            self._say("")

        window.runner.forget_values()
        self._call = window.run_worker.call(
            watched_run.timed_run,
            document,
            run_options(),
            None,
            done=done,
            failed=lambda _problem: self._give_up(),
        )
        self._limit.start()

    def _give_up(self) -> None:
        self._window.runner.seconds = LIMIT_MS / 1000
        self._follow()

    def _cancel(self) -> None:
        self._delay.stop()
        self._limit.stop()
        self._window.run_worker.abandon(self._call)
        self._call = None

    def _say(self, remark: Words) -> None:
        self._window.results_places.remark.say(remark)
