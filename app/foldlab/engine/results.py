"""What a run leaves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from foldlab.datafiles.reads import FileRead
from foldlab.engine.record import Ran
from foldlab.messages import Problem
from foldlab.values import Json, Value, plain
from foldlab.values.showing import Shown


@dataclass(frozen=True, eq=False, repr=False)
class Results(Shown, Sequence[Value]):
    """The values at the result ports, then one table for each Log. `names` says which operator gave each.

    Args:
        values: What the run delivered. Indexing and iteration give these.
        warnings: What the run warned about, the advice included.
        error: What stopped it, or None. `run` raises it instead.
        reads: The data files that it read.

    >>> from foldlab import run
    >>> results = run("task.xml")
    >>> results.names, round(results["Validation"]["accuracy"].value, 2), results.problems
    (('Validation',), 0.7, ())
    """

    values: tuple[Value, ...] = ()
    names: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    error: Problem | None = None
    loop_logs: int = 0
    """How many of the last values are tables that loops kept by themselves. JSON lists them apart."""
    advice: tuple[Problem, ...] = ()
    """Those of the warnings that point out a mistake in the method."""
    reads: tuple[FileRead, ...] = ()
    ran: tuple[Ran, ...] = ()
    """The operators that ran, in the order in which they first finished."""

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, key: Any) -> Any:
        """By position, or the first result of the operator with this name."""
        if isinstance(key, str):
            return dict(reversed(self.named))[key]
        return self.values[key]

    @property
    def named(self) -> list[tuple[str, Value]]:
        """Each value with the name of the operator that gave it."""
        return list(zip(self.names, self.values, strict=True))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The warnings, then the error if there is one."""
        return (*self.warnings, self.error) if self.error else self.warnings

    def json(self) -> Json:
        described = [plain(value.json()) for value in self.values]
        count = len(described) - self.loop_logs
        return {
            "results": described[:count],
            **({"loop_logs": described[count:]} if self.loop_logs else {}),
            "warnings": [problem_json(warning) for warning in self.warnings],
            "error": self.error and problem_json(self.error),
        }

    def portable(self) -> Results:
        return replace(self, values=tuple(value.portable() for value in self.values))


def problem_json(problem: Problem) -> Json:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "operator": problem.operator,
        "message": problem.sentence.english(),
    }
