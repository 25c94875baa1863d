"""Run, Stop and Continue, and what the window shows meanwhile."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from foldlab.catalog import Trait
from foldlab.document import Document
from foldlab.editing import wiring
from foldlab.engine import Options, Results
from foldlab.gui import preferences
from foldlab.gui.editor import Status
from foldlab.gui.widgets import literal
from foldlab.gui.window.banner import Banner, Offer
from foldlab.gui.window.files import Files
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.messages import Problem, Words, _, tr
from foldlab.plan.ports import Pin, Ports
from foldlab.values import Value
from foldlab.worker import watched_run
from foldlab.worker.watched_run import Halt, Progress

Phase = Literal["idle", "running", "paused", "stopping"]


def computation(document: Document) -> object:
    """Equal for documents that differ only in layout, notes and breakpoints."""
    return document.macros, [
        (node.name, node.kind, node.enabled, node.settings, [inner.wires for inner in node.subprocesses])
        for node in document.nodes.values()
    ]


def run_options(write_anywhere: bool = False, overwrite: bool = False) -> Options:
    """Checksums are on, so that any run on the screen can be exported with its data files."""
    jobs, cluster = preferences.cores_and_cluster()
    return Options(
        jobs=jobs, cluster=cluster, write_anywhere=write_anywhere, overwrite=overwrite, checksums=True
    )


class Runner(QObject):
    phase_changed = Signal()
    progressed = Signal(Progress)
    finished = Signal(Results, Document)
    """The Results, and the Document that gave them."""
    value_arrived: Signal = Signal(str, object)
    """A Value to show, and what to call it."""
    refreshed = Signal()
    """A silent run has ended well."""
    failed = Signal()
    data_wanted = Signal(Problem)
    """The user has agreed to mend this Problem of missing data or a missing label."""

    def __init__(self, files: Files, worker: WorkerClient, banner: Banner) -> None:
        super().__init__(files)
        self._files = files
        self._editor = files.editor
        self._worker = worker
        self._banner = banner
        self.phase: Phase = "idle"
        self.summaries: Mapping[Pin, Words] = {}
        """Of the last run, while the process still computes the same."""
        self._call: PendingCall | None = None
        self._document = self._editor.document
        self._ran: object = None
        self._until: str | None = None
        self.seconds = math.inf
        """How long the last run to the end took."""
        self._complaint: Words = ""
        self._allowed_writes: object = None
        self._editor.changed.connect(self._forget_if_stale)
        files.began.connect(self._abandon)

    def run(self, until: str | None = None, *, overwrite: bool = False) -> None:
        """Start a run or, at a breakpoint, continue it."""
        if self.phase == "paused":
            self.resume()
        if self.phase != "idle":
            return
        self._document, self._until = self._files.document(), until
        if not any(inner.nodes for inner in self._document.root.subprocesses):
            self._banner.say(
                "notice", _("The process is empty; drop a data file on the canvas, or add Read CSV.")
            )
            return
        self._banner.hide()
        self._ran, self.summaries = computation(self._editor.document), {}
        self._editor.set_statuses({})
        options = run_options(
            bool(self._allowed_writes) and self._writes() == self._allowed_writes, overwrite
        )
        self._call = self._worker.call(
            watched_run.timed_run, self._document, options, until,
            done=self._done, failed=self._fail, told=self._told, stopped=self._stopped,
        )  # fmt: skip
        self._set_phase("running")

    def work(self, function: Callable[..., object], done: Callable[[Any], object]) -> None:
        """Have the worker call `function` on the process in place of a run, with progress and Stop."""

        def finish(result: object) -> None:
            self._end("")
            done(result)

        self._banner.hide()
        self._document = self._files.document()
        self._call = self._worker.call(
            function, self._document, done=finish, failed=self._fail, told=self._told, stopped=self._stopped
        )
        self._set_phase("running")

    def resume(self, to_the_end: bool = False) -> None:
        if self.phase == "paused":
            self._banner.hide()
            self._editor.set_statuses(
                {n: "running" if s == "paused" else s for n, s in self._editor.statuses.items()}
            )
            self._worker.resume(to_the_end)
            self._set_phase("running")

    def stop(self) -> None:
        if self._call and self.phase in ("running", "paused"):
            self._banner.hide()
            self._set_phase("stopping")
            self._worker.stop(self._call)

    def forget_values(self) -> None:
        """The worker is about to replace the values on the ports."""
        self._ran, self.summaries = None, {}

    def adopt(self, seconds: float) -> None:
        """Take a refresh of the current process, which has just ended well, for the last run."""
        self._ran, self.seconds = computation(self._editor.document), seconds
        self._editor.set_statuses(dict.fromkeys(self._editor.plan.steps, "done"))
        self._worker.call(watched_run.port_summaries, done=self._take_summaries)
        if str(self._complaint) and str(self._complaint) in self._banner.text:
            self._banner.hide()
        self.refreshed.emit()

    def has_value(self, output: Pin) -> bool:
        return output in self.summaries

    def show_value(self, output: Pin) -> None:
        def show(value: Value | None) -> None:
            if value is None:  # the worker has been replaced since
                self._editor.said.emit(tr("That value is gone; run the process again."))
            else:
                self.value_arrived.emit(f"{output.node or output.place.owner}: {output.name}", value)

        self._worker.call(watched_run.port_value, output, done=show)

    def _set_phase(self, phase: Phase) -> None:
        self.phase = phase
        self.phase_changed.emit()

    def _told(self, event: Progress | Halt) -> None:
        statuses: dict[str, Status]
        if isinstance(event, Progress):
            statuses = dict.fromkeys(event.done, "done")
            statuses |= {name: "running" for name, _done, _total in event.running}
            if self.phase != "paused":
                self._editor.set_statuses(statuses)
            self.progressed.emit(event)
        elif self.phase == "running":
            self._editor.set_statuses({**self._editor.statuses, event.operator: "paused"})
            self._editor.reveal(event.operator)
            self._set_phase("paused")
            self._show(event)
            sentence = (
                _("Paused before {operator}.", operator=event.operator)
                if event.moment == "before"
                else _("Paused after {operator}.", operator=event.operator)
            )
            offers: list[Offer] = [
                (tr("&Continue"), self.resume),
                (tr("Run to the E&nd"), lambda: self.resume(True)),
            ]
            self._banner.say("notice", sentence, offers)

    def _show(self, halt: Halt) -> None:
        for port, value in reversed(halt.values):  # so that the first ends up in front
            self.value_arrived.emit(f"{halt.operator}: {port}", value)

    def _done(self, timed: tuple[Results | Halt, float]) -> None:
        outcome, seconds = timed
        self._worker.call(watched_run.port_summaries, done=self._take_summaries)
        if isinstance(outcome, Results) and outcome.error:
            self._fail(outcome.error)
            return
        self._end(tr("Finished in {seconds:.2f} s.", seconds=seconds))
        if isinstance(outcome, Halt):
            self._show(outcome)
        elif self._until:
            self._banner.say("notice", _("The run never came to {operator}.", operator=self._until))
        elif len(outcome):
            self.seconds = seconds
            self.finished.emit(outcome, self._document)
        elif self._writes():
            self._banner.say("notice", _("The process ran and wrote its files. It has no results to show."))
        else:
            message = _(
                "The process ran, but nothing is wired to a result. Drag from an output, such as ave, to res "
                "at the right edge of the main process."
            )
            self._complaint = message
            self._banner.say("warning", message, self._wiring_offers())

    def _wiring_offers(self) -> list[Offer]:
        """To wire the last operator's main output to a result, and run again."""
        editor = self._editor
        ports = Ports(editor.document)
        steps = editor.plan.root.flows[0].steps
        output = wiring.main_output(ports, steps[-1].name) if steps else None
        if output is None:
            return []
        result = ports.pins(output.pin.place, None, False)[-1].pin

        def connect() -> None:
            editor.edit(tr("Connect"), wiring.join(editor.document, output.pin, result))
            self.run()

        return [(tr("&Connect {operator} and Run", operator=literal(steps[-1].name)), connect)]

    def _fail(self, problem: Problem) -> None:
        self._end(tr("The run failed."), problem.operator)
        if problem.operator:
            self._editor.reveal(problem.operator)
        self.failed.emit()
        offers: dict[str, Offer] = {
            "missing-data": (tr("&Choose the File…"), lambda: self.data_wanted.emit(problem)),
            "no-label": (tr("&Choose the Label…"), lambda: self.data_wanted.emit(problem)),
            "numeric-label": (tr("&Choose the Label…"), lambda: self.data_wanted.emit(problem)),
            "outside-folder": (tr("&Allow Writing Outside the Folder"), self._allow_writes),
            "overwrites-input": (tr("&Overwrite the File"), partial(self.run, self._until, overwrite=True)),
        }
        if problem.operator and (inner := problem.subprocess):
            enter = partial(self._editor.enter, problem.operator)
            offers[problem.code] = (tr("&Open {subprocess}", subprocess=literal(inner)), enter)
        self._complaint = problem.sentence
        self._banner.say("error", problem.sentence, [offers[problem.code]] if problem.code in offers else [])

    def _stopped(self, _nothing: None) -> None:
        self._end(tr("Stopped."))

    def _end(self, sentence: str, culprit: str | None = None) -> None:
        statuses: dict[str, Status] = {n: s for n, s in self._editor.statuses.items() if s == "done"}
        if culprit:  # the mark also goes on what holds it, to lead the way in
            statuses.update(dict.fromkeys([culprit, *self._document.owners(culprit)], "failed"))
        self._call = None
        self._editor.set_statuses(statuses)
        self._set_phase("idle")
        self._forget_if_stale()
        self._editor.said.emit(sentence)

    def _writes(self) -> object:
        """What decides where the process writes, if it does. Permission holds while this stays the same."""
        steps = self._editor.plan.steps.values()
        writers = [step.node.settings for step in steps if Trait.WRITES in step.operator.traits]
        return (writers, self._document.macros) if writers else None

    def _allow_writes(self) -> None:
        self._allowed_writes = self._writes()
        self.run(self._until)

    def _take_summaries(self, summaries: Mapping[Pin, Words]) -> None:
        if self._ran is not None and self.phase == "idle":
            self.summaries = summaries

    def _forget_if_stale(self) -> None:
        if self._ran is not None and self.phase == "idle" and computation(self._editor.document) != self._ran:
            self.forget_values()
            self._editor.set_statuses({})
            if self._complaint and self._banner.text == str(self._complaint):  # it may be mended by now
                sentence = _("In the last run: {problem}", problem=self._complaint)
                self._banner.say("notice", sentence, [(tr("Run A&gain"), self.run)])

    def _abandon(self) -> None:
        """Nothing of a run may reach the process that has taken its place."""
        self._worker.abandon(self._call)
        self._call, self._ran, self._allowed_writes, self.summaries = None, None, None, {}
        self.seconds = math.inf
        self._set_phase("idle")
