"""A model together with the steps before it, so that it scores data as it was read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from foldlab.catalog.operator import Trait
from foldlab.catalog.parameters import Parameter
from foldlab.catalog.ports import TABLE, Port
from foldlab.catalog.registry import installed
from foldlab.catalog.splitting import KnownValues
from foldlab.messages import Message, UserError, Words, _
from foldlab.values import Column, ExampleSet, Json, Model, matched, tab
from foldlab.values.blocks import Block, Cell, Section, Table
from foldlab.values.retyping import retyped
from foldlab.values.storage import Undeclared, require, storable
from foldlab.versions import is_from

FEW_VALUES = 20


@storable("repeated_operator")
@dataclass(frozen=True, eq=False)
class RepeatedOperator(Model):
    """An operator with the trait `ROW_BY_ROW`, and the settings with which it ran, by parameter id."""

    kind: str
    settings: Mapping[str, Any]
    macros: Mapping[str, str]
    version: str
    imported: bool
    seed: int

    def after_loading(self) -> None:
        if self.kind not in installed():
            raise Undeclared(self.kind[:80])
        require(Trait.ROW_BY_ROW in installed()[self.kind].traits)

    def apply(self, table: ExampleSet) -> ExampleSet:
        operator = installed()[self.kind]
        assert operator.run
        outputs = operator.run(_KeptContext(self, table))
        return outputs[next(port.id for port in operator.outputs if port.kind is TABLE)]

    @property
    def title(self) -> Words:
        return installed()[self.kind].name

    def blocks(self) -> Sequence[Block]:
        declared = installed()[self.kind].by_id
        rows: list[list[Cell]] = [
            [declared[id].label, _spelled(value)]
            for id, value in self.settings.items()
            if id in declared and value and value != declared[id].default
        ]
        return [Table("", [_("Parameter"), _("Value")], rows)]


def _spelled(value: Any) -> str:
    if not isinstance(value, tuple):
        return str(value)
    return "; ".join(" = ".join(map(str, item)) if isinstance(item, tuple) else str(item) for item in value)


class _KeptContext:
    """The part of `Context` that a `ROW_BY_ROW` operator may use. It reaches no file and no run."""

    replayed = True

    def __init__(self, kept: RepeatedOperator, table: ExampleSet) -> None:
        self._kept, self._table, self.imported = kept, table, kept.imported

    def __getitem__(self, parameter: Parameter | str) -> Any:
        return KnownValues(installed()[self._kept.kind].by_id, self._kept.settings)[parameter]

    get = __getitem__

    def entries(self, parameter: Parameter) -> Iterator[Any]:
        return iter(self[parameter])

    def input(self, port: Port | str) -> ExampleSet:
        return self._table

    def since(self, version: str) -> bool:
        return is_from(self._kept.version, version)

    def seed(self) -> int:
        return self._kept.seed

    def macro(self, name: str) -> str | None:
        return self._kept.macros.get(name)

    def parameter_of(self, target: str) -> None:
        raise UserError(
            _("A saved model cannot read the parameters of other operators; use a macro instead.")
        )

    def warn(self, message: Message, code: str = "notice", *, column: str | None = None) -> None:
        """The card's comparison with the training rows covers what these would say."""


def outline(column: Column) -> Column:
    """Without its rows, and without a long list of values, such as names."""
    values = column.values if len(column.values) <= FEW_VALUES else ()
    return Column(column.name, column.kind, np.empty(0, column.base.dtype), values)


def _like(table: ExampleSet, like: Column) -> Column:
    """The column with the type of training, whose values come first. Steps choose columns by type."""
    if like.name not in table or table[like.name].missing.all():
        # Split makes no indicator for a piece that these rows lack.
        blank = 0 if like.name not in table and like.values == ("false", "true") else like.blank
        return like.with_data(np.full(len(table), blank))
    column = retyped(table[like.name], like)
    if column.is_nominal and like.is_nominal:
        values = tuple(dict.fromkeys((*like.values, *column.values))) if like.values else column.values
        return Column(like.name, like.kind, column.codes_in(values), values)
    return replace(column, kind=like.kind) if column.is_numeric and like.is_numeric else column


@storable("stage")
@dataclass(frozen=True, eq=False)
class Stage:
    """One step of a pipeline: the operator's name, the columns and roles that it was given, and what it did."""

    name: str
    given: tuple[Column, ...]
    roles: Mapping[str, str]
    model: Model

    @classmethod
    def of(cls, name: str, table: ExampleSet, model: Model) -> Stage:
        return cls(name, tuple(map(outline, table.columns)), table.roles, model)

    def arranged(self, table: ExampleSet) -> ExampleSet:
        """The table as the step knew it. This stands for every step that only chose columns or set roles."""
        return table.having([_like(table, column) for column in self.given], self.roles)

    def apply(self, table: ExampleSet) -> ExampleSet:
        try:
            return self.model.apply(self.arranged(table))
        except UserError as error:
            message = _(
                'In the model\'s step "{name}": {problem}', name=self.name, problem=error.problem.message
            )
            raise UserError(message, error.code, column=error.problem.column, depends_on_rows=True) from error


@storable("pipeline")
@dataclass(frozen=True, eq=False)
class Pipeline(Model):
    """Stages, of which the last is the model itself, and perhaps a threshold. It reads the `needed` columns."""

    stages: tuple[Stage, ...]
    needed: tuple[Column, ...]
    threshold: Model | None = None
    kind = "pipeline"

    def prepared(self, table: ExampleSet) -> ExampleSet:
        """The table as the model itself gets it."""
        for stage in self.stages[:-1]:
            table = stage.apply(table)
        return self.stages[-1].arranged(table)

    def apply(self, table: ExampleSet) -> ExampleSet:
        """A predictor's answers go before the columns as they came. Any other model gives the prepared table."""
        matched(
            table, [c for c in self.needed if c.name not in table or table[c.name].is_nominal != c.is_nominal]
        )
        scored = self.stages[-1].model.apply(self.prepared(table))
        if scored.with_role("prediction") is None:
            return scored
        scored = self.threshold.apply(scored) if self.threshold else scored
        added = {
            n: r
            for n, r in scored.roles.items()
            if _is_answer(r) or (r == "label" and not scored[n].missing.all())
        }
        kept = {n: r for n, r in scored.roles.items() if r == "id"} if table.with_role("id") is None else {}
        kept |= {n: r for n, r in table.roles.items() if r not in added.values()}
        columns = [c for c in table.columns if not _is_answer(table.roles.get(c.name, ""))]
        roles, result = kept | added, table.having(columns).with_columns(scored[name] for name in added)
        return result.having(sorted(result.columns, key=lambda column: column.name not in roles), roles)

    @property
    def title(self) -> Words:
        return self.stages[-1].model.title

    def blocks(self) -> Sequence[Block]:
        return self.stages[-1].model.blocks()

    def json(self) -> Json:
        models = [*(stage.model for stage in self.stages), *([self.threshold] if self.threshold else [])]
        return super().json() | {"models": [model.json() for model in models]}


@tab(Pipeline, _("Preparation"), lambda pipeline: len(pipeline.stages) > 1 or pipeline.threshold is not None)
def _steps(pipeline: Pipeline) -> Sequence[Block]:
    steps = [
        Section(_("{number}. {title}", number=number, title=stage.name), stage.model.blocks())
        for number, stage in enumerate(pipeline.stages[:-1], 1)
    ]
    threshold = pipeline.threshold
    return [*steps, *([Section(threshold.title, threshold.blocks())] if threshold else ())]


def _is_answer(role: str) -> bool:
    return role == "prediction" or role.startswith("confidence_")
