"""A run as the worker does it for the window: watched, able to pause, and remembered port by port.

The worker imports this module, so it must not import Qt.
"""

from __future__ import annotations

import importlib
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from foldlab.catalog import TABLE, Values, installed
from foldlab.catalog.ports import find_port, of_kind
from foldlab.checks.run import run_advised
from foldlab.document import Document
from foldlab.document.edits import breakpoints
from foldlab.engine import Observer, Options, Results, Stopped
from foldlab.messages import Message, Words, _
from foldlab.plan import bind
from foldlab.plan.ports import Pin, Ports, end_of
from foldlab.values import CannotBatch, ExampleSet, Model, Performance, Value
from foldlab.values.terms import term
from foldlab.views.scores import headline
from foldlab.views.tables import size
from foldlab.worker import kept, server

TICK = 0.05
"""Seconds between reports, however many operators run meanwhile."""

Named = tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Progress:
    done: frozenset[str]
    running: tuple[tuple[str, int, int], ...]
    """The running operators from the outermost in, each with its rounds done and in all (0 if none)."""
    status: Message | None = None

    @property
    def share(self) -> float | None:
        """How much of the outermost loop is done, counting the loops inside it."""
        share = None
        for _name, done, total in reversed(self.running):
            if total:
                share = min((done + (share or 0)) / total, 1)
        return share


@dataclass(frozen=True)
class Halt:
    """The values at an operator, `before` or `after` it ran."""

    operator: str
    moment: str
    values: Named


class _Reached(Stopped):
    pass


class _Watcher(Observer):
    def __init__(self, document: Document, until: str | None) -> None:
        self.ports = Ports(document)
        self.pauses = {name: found for name, node in document.nodes.items() if (found := breakpoints(node))}
        self._until = until
        self._status: Message | None = None
        self._inputs: dict[str, Values] = {}
        self._outputs: dict[str, Values] = {}
        self._running: dict[str, tuple[int, int]] = {}

    def started(self, operator: str, inputs: Values) -> None:
        server.line.obey()
        self._inputs[operator] = inputs
        if (operator in self.pauses or operator == self._until) and self._last_round(operator):
            raise CannotBatch  # the user wants to see one round at a time
        self._running[operator] = (0, 0)
        self._pause(operator, "before")

    def finished(self, operator: str, outputs: Values) -> None:
        self._outputs[operator] = outputs
        # Whatever started after it and never finished had its failure handled inside it.
        while operator in self._running:
            self._running.popitem()
        if operator == self._until:
            raise _Reached
        self._pause(operator, "after")

    def progress(self, operator: str, done: int, total: int) -> None:
        server.line.obey()
        self._running[operator] = (done, total)

    def status(self, message: Message | None) -> None:
        self._status = message

    def _pause(self, operator: str, moment: str) -> None:
        line = server.line
        if moment in self.pauses.get(operator, ()) and not line.finishing.is_set():
            line.resumed.clear()
            line.obey()
            line.tell(self.snapshot())
            line.tell(self.halt(operator, moment))
            line.resumed.wait()
            line.obey()

    def snapshot(self) -> Progress:
        """Safe to call from another thread, as each copy is made in one step."""
        running = self._running.copy()
        return Progress(
            frozenset(self._outputs), tuple((name, *counts) for name, counts in running.items()), self._status
        )

    def halt(self, operator: str, moment: str) -> Halt:
        place = self.ports.document.places.get(operator)
        states = self.ports.pins(place, operator, moment == "after") if place else []
        states.sort(key=lambda state: bool(state.port.passes))  # what it made comes first
        values = ((state.pin.name, self.value(state.pin)) for state in states)
        return Halt(operator, moment, tuple((name, kept.sent(v)) for name, v in values if v is not None))

    def value(self, pin: Pin) -> Value | None:
        """What last passed a port. Of rounds that went through at once, that is the last round."""
        if pin.node is None:
            if not pin.output:
                start = self.ports.origin(pin)
                return self.value(start) if start and start.node else None
            ends = (end_of(pin.place, wire) for wire in self.ports.wires(pin))
            return next((self.value(end) for end in ends if end.node), None)
        found = find_port(self.ports.declared(pin.place, pin.node, pin.output), pin.name)
        value = (
            (self._outputs if pin.output else self._inputs).get(pin.node, {}).get(found[1] if found else "")
        )
        last = self._last_round(pin.node)
        if isinstance(value, Model) or (last and isinstance(value, ExampleSet | Performance)):
            return value.round(last)
        return value

    def _last_round(self, operator: str) -> int:
        tables = of_kind(self._inputs.get(operator, {}), TABLE)
        return max((table.rounds.count for table in tables), default=1) - 1

    def outputs(self) -> Iterator[Pin]:
        ports = self.ports
        for name in self._inputs:
            sides = [(place, None) for place in ports.places(name)]
            for place, node in [*sides, (ports.document.places.get(name), name)]:
                if place:
                    yield from (state.pin for state in ports.pins(place, node, True))


_last: _Watcher | None = None


def run(document: Document, options: Options, until: str | None) -> Results | Halt:
    """Run to the end, or until an operator has first finished. Tells of `Progress` and of each `Halt`."""
    global _last
    kept.begin_run()
    _last = watcher = _Watcher(document, until)
    if watcher.pauses or until:
        options = replace(options, jobs=1, cluster=None, stepwise=True)  # rounds elsewhere could not pause
    ended = threading.Event()
    reporter = threading.Thread(target=_report, args=(watcher, ended), daemon=True)
    reporter.start()
    try:
        results = run_advised(bind(document, installed()), options, watcher)
        return replace(results, values=tuple(map(kept.sent, results)))
    except _Reached:
        assert until
        return watcher.halt(until, "after")
    finally:
        ended.set()
        reporter.join()
        server.line.tell(watcher.snapshot())


def timed_run(document: Document, options: Options, until: str | None) -> tuple[Results | Halt, float]:
    """`run`, and the seconds that it took, which leave out any wait for the worker."""
    began = time.perf_counter()
    return run(document, options, until), time.perf_counter() - began


def _report(watcher: _Watcher, ended: threading.Event) -> None:
    told = None
    while not ended.wait(TICK):
        if (progress := watcher.snapshot()) != told:
            told = progress
            server.line.tell(progress)


def port_value(pin: Pin) -> Value | None:
    value = _last.value(pin) if _last else None
    return None if value is None else kept.sent(value)


def port_summaries() -> Mapping[Pin, Words]:
    """A line about each output's value in the last run."""
    values = ((pin, _last.value(pin)) for pin in _last.outputs()) if _last else ()
    return {pin: _summary(value) for pin, value in values if value is not None}


def _summary(value: Value) -> Words:
    if isinstance(value, ExampleSet):
        return size(value)
    if isinstance(value, Performance):
        return _("{criterion}: {value}", criterion=term(value.main_name), value=headline(value.main))
    return value.title


def find_fonts() -> None:
    """matplotlib's first import on a computer takes seconds to list the fonts. The window reuses the list."""
    importlib.import_module("matplotlib.font_manager")
