"""Process > Audit, and the audit that follows a quick run by itself."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from foldlab.checks.audit.result import Audit
from foldlab.checks.scores import final_scorers
from foldlab.gui.window.auto_refresh import QUICK_SECONDS
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.run_controls import computation
from foldlab.gui.worker import PendingCall
from foldlab.messages import _, tr
from foldlab.worker import watched_audit

DELAY_MS = 400
"""The results are drawn first."""
_LEAK = _("This process scores well even on shuffled labels, so the answers leak into its test.")


class Auditing(QObject):
    """The automatic audit gives way to any edit or run, and speaks only of a leak that no advice has named."""

    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window = window
        self._call: PendingCall | None = None
        self._audited: object = None
        """The computation that the audit on show, or on its way, is about."""
        self._announce = False
        self._delay = QTimer(self, singleShot=True, interval=DELAY_MS, timeout=self._start_quietly)
        window.commands.add(
            "audit", tr("&Audit"), self.audit, "Ctrl+Shift+A", icon="shuffle", enabled=window.can_run
        )
        window.commands.offer("process", "audit", before="stop")
        window.runner.finished.connect(lambda _results, _document: self._after_run(True))
        window.runner.refreshed.connect(partial(self._after_run, False))
        window.runner.phase_changed.connect(self._cancel)
        window.editor.changed.connect(self._forget_if_stale)
        window.files.began.connect(self._forget)
        window.closed.connect(self._cancel)

    def audit(self) -> None:
        self._window.design.settle()
        self._audited = computation(self._window.editor.document)
        self._window.runner.work(watched_audit.full, self._show)

    def _show(self, audit: Audit) -> None:
        window = self._window
        if self._audited is not None:
            self._note(audit)
        if audit.scores:
            window.runner.value_arrived.emit(window.editor.document.root.name, audit)
        else:
            window.banner.say(audit.problems[-1].severity, audit.problems[-1].sentence)

    def _note(self, audit: Audit) -> None:
        """A leak joins the problems, and the warnings of the run on show, whose Summary then marks that score."""
        self._window.design.inspector.show_audit(audit)
        results = self._window.results
        if audit.news and results.run and computation(results.run.document) == self._audited:
            results.add_warnings(audit.news)

    def _after_run(self, announce: bool) -> None:
        window = self._window
        self._announce, self._audited = announce, computation(window.editor.document)
        if window.runner.seconds < QUICK_SECONDS and final_scorers(window.editor.plan):
            self._delay.start()

    def _start_quietly(self) -> None:
        window = self._window

        def done(audit: Audit) -> None:
            self._call = None
            self._note(audit)
            if audit.news and self._announce:
                window.banner.say("warning", _LEAK, [(tr("Show the &Audit"), self.audit)])

        self._call = window.run_worker.call(
            watched_audit.quick, window.files.located(), done=done, failed=lambda _problem: None
        )

    def _forget_if_stale(self) -> None:
        if self._audited is not None and computation(self._window.editor.document) != self._audited:
            self._forget()

    def _forget(self) -> None:
        window, self._audited = self._window, None
        self._cancel()
        if window.banner.text == str(_LEAK):
            window.banner.hide()
        window.design.inspector.show_audit(Audit())

    def _cancel(self) -> None:
        self._delay.stop()
        self._window.run_worker.abandon(self._call)
        self._call = None
