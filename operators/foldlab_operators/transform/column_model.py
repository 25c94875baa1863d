"""The preprocessing model of operators that work column by column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from foldlab.catalog import Context, Values, Words
from foldlab.values import Column, ExampleSet, Model, matched, storable
from foldlab.values.blocks import Block, Cell, Table
from foldlab_operators import _
from foldlab_operators.common.columns import replaced
from foldlab_operators.common.ports import INPUT, OUTPUT, PREPROCESSING
from foldlab_operators.common.versions import AFTER_5


class ColumnRule(Protocol):
    """What was learned about one column."""

    def __call__(self, column: Column) -> list[Column]:
        """The columns that take its place. A nominal one comes with its own table's value list."""

    def summary(self) -> Cell: ...


@storable("removal")
@dataclass(frozen=True)
class Removal:
    def __call__(self, column: Column) -> list[Column]:
        return []

    def summary(self) -> Cell:
        return _("removed")


@storable("column_model", "kind name rules features optional")
class ColumnModel(Model):
    """Rules by column name. A column that had a role, such as the label, may be absent from other tables."""

    def __init__(self, kind: str, name: str, table: ExampleSet, rules: Mapping[str, ColumnRule]) -> None:
        self.kind = kind
        self.name = name
        self.rules = dict(rules)
        self.features = [table[name].emptied() for name in rules]
        self.optional = {n for n, rule in rules.items() if n in table.roles or isinstance(rule, Removal)}

    def apply(self, table: ExampleSet) -> ExampleSet:
        features = [f for f in self.features if f.name in table or f.name not in self.optional]
        successors = {}
        for checked in matched(table, features).columns:
            own = table[checked.name]
            successors[own.name] = self.rules[own.name](
                own if own.is_nominal and checked.is_nominal else checked
            )
        return replaced(table, successors)

    @property
    def title(self) -> Words:
        return self.name

    def blocks(self) -> Sequence[Block]:
        rows = [(name, rule.summary()) for name, rule in self.rules.items()]
        return [Table("", [_("Column"), _("Becomes")], rows)]


def changed_first(context: Context, result: ExampleSet, changed: Iterable[str]) -> ExampleSet:
    """RapidMiner puts what an operator made of the `changed` columns first. Foldlab's own, of version 5.3, do not."""
    if context.since("5.3") and not context.since(AFTER_5):
        return result
    others = set(context.input(INPUT).names).difference(changed)
    return result.having(sorted(result.columns, key=lambda column: column.name in others))


def replacing(context: Context, successors: Mapping[str, Sequence[Column]]) -> Values:
    """The output of an operator that puts these columns in place of its input's, and has no model."""
    return {OUTPUT.id: changed_first(context, replaced(context.input(INPUT), successors), successors)}


def delivered(context: Context, rules: Mapping[str, ColumnRule]) -> Values:
    """The outputs of an operator that has learned these rules from its input."""
    table, operator = context.input(INPUT), context.operators[context.name]
    model = ColumnModel(operator.kind, operator.name, table, rules)
    changed = [name for name, rule in rules.items() if not isinstance(rule, Removal)]
    return {OUTPUT.id: changed_first(context, model.apply(table), changed), PREPROCESSING.id: model}
