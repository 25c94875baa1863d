"""Running readers in a dry run. A file is read again only when it or its reader's settings have changed."""

import math
from collections import OrderedDict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from foldlab.catalog import TABLE, Context, Integer, Values
from foldlab.catalog.parameters import LOCAL_SEED
from foldlab.catalog.ports import of_kind
from foldlab.checks.dry_run.stand_ins import TooLarge
from foldlab.engine.context import RunContext, run_step
from foldlab.engine.state import State
from foldlab.messages import Message, Problem, UserError
from foldlab.plan import Step
from foldlab.plan.settings import applies

MAX_FILE_BYTES = 200_000_000
MAX_GENERATED_CELLS = 20_000_000
CACHED_BYTES = 400_000_000
CACHED_READINGS = 16


@dataclass
class _Record:
    """What a reader did, to be done again without it."""

    files: list[tuple[str, Sequence[str], Hashable]] = field(default_factory=list)
    warnings: list[tuple[Message, str, str | None]] = field(default_factory=list)
    outputs: Values = field(default_factory=dict)
    error: Problem | None = None

    @property
    def size(self) -> int:
        tables = of_kind(self.outputs, TABLE)
        return sum(c.base.nbytes + 80 * len(c.values) for table in tables for c in table.columns)


class _RecordingContext(RunContext):
    def __init__(self, record: _Record, state: State, step: Step, inputs: Values) -> None:
        super().__init__(state, step, inputs)
        self._record = record

    def locate(self, path: str, suffixes: Sequence[str] = ()) -> Path:
        found = super().locate(path, suffixes)
        if found.stat().st_size > MAX_FILE_BYTES:
            raise TooLarge
        self._record.files.append((path, suffixes, _stamp(found)))
        return found

    def warn(self, message: Message, code: str = "notice", *, column: str | None = None) -> None:
        self._record.warnings.append((message, code, column))


def _stamp(path: Path) -> Hashable:
    status = path.stat()
    return path, status.st_size, status.st_mtime_ns


_records: OrderedDict[Hashable, _Record] = OrderedDict()


def read_cached(state: State, step: Step, delivered: Mapping[str | None, Values]) -> Values:
    operator = step.operator

    def read(context: Context) -> Values:
        settings = {p.id: context[p.id] for p in operator.parameters if applies(p, operator, step.values)}
        key = (operator.kind, repr(settings))
        record = _records.pop(key, None)
        if not record or any(
            _stamp(context.locate(path, ends)) != stamp for path, ends, stamp in record.files
        ):
            record = _read_anew(state, step, {w.id: context.input(w.id) for w in step.incoming}, settings)
        if record.files:
            _records[key] = record
        while len(_records) > CACHED_READINGS or sum(kept.size for kept in _records.values()) > CACHED_BYTES:
            _records.popitem(last=False)
        for message, code, column in record.warnings:
            context.warn(message, code, column=column)
        if record.error:
            raise UserError.of(record.error)
        return record.outputs

    return run_step(state, replace(step, operator=operator(read)), delivered)


def _read_anew(state: State, step: Step, inputs: Values, settings: Mapping[str, Any]) -> _Record:
    operator, record = step.operator, _Record()
    if operator.seeded:  # it makes its data up, in a size that its whole numbers give
        sizes = [settings.get(p.id) or 1 for p in operator.parameters_of(Integer) if p.id != LOCAL_SEED.id]
        if math.prod(sorted(sizes)[-2:]) > MAX_GENERATED_CELLS:
            raise TooLarge
    assert operator.run
    try:
        record.outputs = operator.run(_RecordingContext(record, state, step, inputs))
    except UserError as error:
        record.error = error.problem
    return record
