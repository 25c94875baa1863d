"""Earlier runs, with their scores and settings, kept within a bound on memory."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foldlab.catalog import File, Parameter, installed
from foldlab.datafiles.search import local_path
from foldlab.document import Document
from foldlab.engine import Results
from foldlab.messages import Words, _, ngettext
from foldlab.names import distinct
from foldlab.plan import Step, bind
from foldlab.plan.settings import applies
from foldlab.report.facts import Setting, setting_of
from foldlab.stats import fold_tests
from foldlab.values import Collection, ExampleSet, LogTable, Performance, Value
from foldlab.values.blocks import Number
from foldlab.values.terms import term
from foldlab.views import logs
from foldlab.views.performance import distinct_criteria, method
from foldlab.views.scores import headline, score

MOST_RUNS = 100
MOST_CHANGES = 3
MOST_BYTES = 500_000_000
DESCRIPTION_BYTES = 200_000
"""Roughly what the blocks of a model take."""

Key = tuple[str, str]
"""An operator's name and a parameter's label. The empty label stands for the kind of operator."""


class Score(NamedTuple):
    """`criterion` is the identifier of what was measured, if that is known, and `label` its name on the screen."""

    result: str
    criterion: str
    label: Words
    number: Number
    method: Words
    is_main: bool


@dataclass(eq=False)
class Run:
    """`results` is None once they have been dropped to save memory. The scores and settings stay."""

    number: int
    document: Document
    results: Results | None
    scores: list[Score]
    size: int
    title: str = ""
    """Of its process."""
    given_name: str = ""
    changes: str = ""
    """What is different from the run before it, in short."""
    is_refresh: bool = False
    """Whether an edit started it, so that the next such run takes its place."""
    time: datetime = field(default_factory=datetime.now)

    @property
    def name(self) -> Words:
        return self.given_name or _("Run {number}", number=self.number)

    @property
    def headline(self) -> Score | None:
        return next((each for each in self.scores if each.is_main), None)

    @cached_property
    def settings(self) -> dict[Key, Setting]:
        """What was in force, defaults included. Disabled operators and idle parameters play no part."""
        found = {("", name): Setting(value) for name, value in self.document.macros}
        for name, step in bind(self.document, installed()).steps.items():
            found[name, ""] = Setting(step.operator.name)
            for parameter in step.operator.parameters:
                if applies(parameter, step.operator, step.values):
                    found[name, parameter.label] = self._setting(step, parameter)
        return found

    def _setting(self, step: Step, parameter: Parameter) -> Setting:
        setting = setting_of(step, parameter)
        is_input = isinstance(parameter, File) and not (parameter.writes or parameter.entry)
        path = is_input and setting.text and local_path(self.document.base, setting.text)
        return setting._replace(file=os.path.normpath(path)) if path else setting


class History:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.runs: list[Run] = []
        self._most_bytes = most_bytes

    def add(self, results: Results, document: Document, title: str = "", refresh: bool = False) -> Run:
        """The newest run is always kept whole. A refresh replaces the one before it, unless that was given a name."""
        if refresh and self.runs and self.runs[-1].is_refresh and not self.runs[-1].given_name:
            self.runs.pop()
        size = sum({id(part): count for value in results for part, count in _memory(value)}.values())
        number = self.runs[-1].number + 1 if self.runs else 1
        run = Run(number, document, results, _scores(results), size, title, is_refresh=refresh)
        self.runs = [*self.runs[1 - MOST_RUNS :], run]
        run.changes = self.changes(run)
        for earlier in reversed(self.runs[:-1]):
            size += 0 if earlier.results is None else earlier.size
            if size > self._most_bytes:
                earlier.results = None
        return run

    def changes(self, run: Run) -> str:
        """What is different from the run before it, in short."""
        index = self.runs.index(run)
        if not index:
            return ""
        old, new = self.runs[index - 1].settings, run.settings
        before, now = ({operator for operator, _label in each} for each in (old, new))
        if len(before ^ now) > len(before & now):
            return run.title if run.title != self.runs[index - 1].title else str(_("another process"))
        changes: list[Words] = []
        for key in {**old, **new}:
            operator, label = key
            same_kind = old.get((operator, "")) == new.get((operator, ""))
            if key not in new:
                changes += [] if label else [_("without {operator}", operator=operator)]
            elif not label and not same_kind:
                changes.append(new[key].text if key in old else _("with {operator}", operator=operator))
            elif same_kind and (key not in old or old[key].meaning != new[key].meaning):
                text = str(new[key].words or _("(not set)"))
                changes.append(f"{label} = {text}" if len(text) <= 40 else f"{operator}: {label}")
        if len(changes) > MOST_CHANGES:
            rest = len(changes) - MOST_CHANGES
            changes[MOST_CHANGES:] = [ngettext("and {n} more", "and {n} more", rest)]
        return "; ".join(map(str, changes))


def _scores(results: Results) -> list[Score]:
    """The means of what its loops logged, then the scores of its Performances. Other logs count only alone."""
    named = list(zip(distinct(results.names), results.values, strict=True))
    inflated = {problem.inflates for problem in results.warnings}
    named.sort(key=lambda each: each[0] in inflated)
    scores = [
        Score(name, c.name, term(c.name), headline(c), method(value), c is value.main)
        for name, value in named
        if isinstance(value, Performance)
        for c in distinct_criteria(value)
    ]
    tables = [
        (n, log) for n, log in named if isinstance(log, LogTable) and (not scores or any(logs.varied(log)))
    ]
    return [each for name, log in tables for each in _logged(name, log)] + scores


def _logged(name: str, log: LogTable) -> Iterator[Score]:
    how = ngettext("{n} logged row", "mean of {n} logged rows", len(log))
    for index, column in enumerate(logs.score_columns(log)):
        criterion = logs.criterion_of(log, column)
        number = score(criterion, *fold_tests.summary(log[column].data))
        yield Score(name, criterion or column, logs.title_of(log, column), number, how, index == 0)


def _memory(value: Value | None) -> Iterator[tuple[object, int]]:
    """The large things that a value holds, with their sizes. Values share many of them."""
    arrays: list[np.ndarray | None] = []
    if isinstance(value, ExampleSet):
        arrays = [
            value.origin.rows,
            *(part for column in value.columns for part in (column.base, column.rows)),
        ]
        yield from ((column.values, 80 * len(column.values)) for column in value.columns)
    elif isinstance(value, Performance):
        rows = value.evidence.rows
        arrays = [rows.truth, rows.predicted, rows.confidences, rows.weights, value.evidence.origin.rows]
        for part in (value.evidence.source, *value.models):
            yield from _memory(part)
    elif isinstance(value, Collection):
        for item in value.items:
            yield from _memory(item)
    elif value is not None:
        yield value, DESCRIPTION_BYTES
    yield from ((array, array.nbytes) for array in arrays if array is not None)
