"""Collecting the scores that a process reports, in a run that writes nothing and keeps to a time limit."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from foldlab.catalog import Trait, Values
from foldlab.engine import Observer, Options, Stopped
from foldlab.plan import Plan
from foldlab.values import Performance

MAX_KEPT = 200
_SCORING = Trait.SPLITS | Trait.SCORES | Trait.SEARCHES


class OutOfTime(Stopped):
    pass


@contextmanager
def without_writing(options: Options) -> Iterator[Options]:
    """Options for a run on one core, whose files go to a folder that is then removed."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield replace(options, jobs=1, cluster=None, checksums=False, scratch=Path(folder))


def final_scorers(plan: Plan) -> set[str]:
    """The operators whose scores are not just part of another's work."""
    users = plan.having(_SCORING | Trait.LEARNS).keys()
    return {name for name in plan.having(_SCORING) if users.isdisjoint(plan.document.owners(name))}


class ScoreCollector(Observer):
    """Keeps what the final scorers deliver, and raises `OutOfTime` after `deadline`, a `time.monotonic()`."""

    def __init__(self, plan: Plan, deadline: float, observer: Observer | None = None) -> None:
        self._scorers = final_scorers(plan)
        self._deadline = deadline
        self._observer = observer or Observer()
        self.scores: dict[tuple[str, str], list[Performance]] = defaultdict(list)
        """By operator and port, one for each iteration of the loops around it."""

    def started(self, operator: str, inputs: Values) -> None:
        self.progress(operator, 0, 0)

    def progress(self, operator: str, done: int, total: int) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        self._observer.progress(operator, done, total)

    def finished(self, operator: str, outputs: Values) -> None:
        if operator not in self._scorers:
            return
        for port, value in outputs.items():
            for item in value.flattened():
                if isinstance(item, Performance) and len(kept := self.scores[operator, port]) < MAX_KEPT:
                    kept.append(item)
