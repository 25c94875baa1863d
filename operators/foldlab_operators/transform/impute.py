"""Impute Missing Values: predicting each gap from the other columns."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    MODEL,
    TABLE,
    Boolean,
    Choice,
    Context,
    Operator,
    Port,
    Subprocess,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.values import Column, ExampleSet, Model, storable
from foldlab.values.blocks import Block, Table
from foldlab_operators import _
from foldlab_operators.common.columns import filled, incomplete
from foldlab_operators.common.ports import PREPROCESSING
from foldlab_operators.common.selector import SELECTOR, chosen
from foldlab_operators.transform.missing import PATH


@storable("imputation")
@dataclass(frozen=True, eq=False)
class Imputation(Model):
    """A model for each column that had gaps, in the order of filling. With `iterate` it sees earlier fillings."""

    models: Mapping[str, Model]
    iterate: bool
    kind = "impute_missing_values"
    title = "Impute Missing Values"

    def apply(self, table: ExampleSet) -> ExampleSet:
        source = table
        for name, model in self.models.items():
            if name in table and table[name].missing.any():
                table = table.with_columns([_imputed(table if self.iterate else source, name, model)])
        return table

    def blocks(self) -> Sequence[Block]:
        return [Table("", [_("Column"), _("Model")], [(name, m.title) for name, m in self.models.items()])]


def _imputed(table: ExampleSet, name: str, model: Model) -> Column:
    column = table[name]
    gaps = table.having(table.columns, {}).take(np.flatnonzero(column.missing))
    predicted = model.apply(gaps).with_role("prediction")
    if predicted is None:
        raise UserError(_("The model inside predicts nothing; wire a learner's model to the sink."))
    return filled(column, column.missing, replace(predicted, name=name))


def _learned(context: Context, table: ExampleSet, name: str, sources: Container[str]) -> Model:
    """Other special columns, the real label among them, are not learned from."""
    columns = [
        c for c in table.columns if c.name == name or (c.name in sources and c.name not in table.roles)
    ]
    table = table.having(columns, {name: "label"})
    column = table[name]
    unusable = incomplete(list(table.columns) if context[LEARN_ON_COMPLETE_CASES] else [column], len(table))
    if unusable.all():
        message = _(
            'No row is complete enough to learn "{name}" from; switch off "learn on complete cases", or '
            "leave it out.",
            name=name,
        )
        raise UserError(message, column=name, depends_on_rows=True)
    usable = table.take(np.flatnonzero(~unusable))
    return context.subprocess().run({"example set source": usable})["model sink"]


ITERATE = Boolean("iterate", True, help=_("Use the values just predicted when learning the next column."))
LEARN_ON_COMPLETE_CASES = Boolean(
    "learn_on_complete_cases", True, help=_("Learn only from rows that have no gaps.")
)
ORDER = Choice(
    "order",
    "chronological",
    ("chronological", "random", "number of missing values"),
    lacking=("information gain",),
    positions=("chronological", "random", "number of missing values", "information gain"),
    help=_("The order in which the columns are filled."),
)
SORT = Choice("sort", "ascending", ("ascending", "descending"), help=_("Descending turns that order round."))
INCOMPLETE = Port("example set in", TABLE)


@Operator(
    "impute_missing_values",
    "Impute Missing Values",
    PATH,
    icon="paint-bucket",
    help=_(
        "Predicts the missing values of each chosen column from the other chosen ones, or those of a single "
        "column from all others.\n\n"
        "Put a learner inside that takes both classes and numbers as its label, such as k-NN."
    ),
    keywords=_("predict gaps, fill"),
    inputs=[INCOMPLETE],
    outputs=[Port("example set out", TABLE), PREPROCESSING],
    subprocesses=[
        Subprocess("Replacement Learning", [Port("example set source", TABLE)], [Port("model sink", MODEL)])
    ],
    parameters=[*SELECTOR, ITERATE, LEARN_ON_COMPLETE_CASES, ORDER, SORT, *seed_parameters()],
    traits=Trait.FITS | Trait.LEARNS,
)
def impute_missing_values(context: Context) -> Values:
    source = table = context.input(INCOMPLETE)
    columns = chosen(context, table)
    names = [column.name for column in columns if column.missing.any()]
    sources = {column.name for column in (columns if len(columns) > 1 else table.regular)}
    if context[ORDER] == "random":
        names = [names[index] for index in context.generator().permutation(len(names))]
    elif context[ORDER] == "number of missing values":
        names.sort(key=lambda name: source[name].missing.sum())
    models = {}
    for done, name in enumerate(names[::-1] if context[SORT] == "descending" else names):
        context.progress(done, len(names))
        known = table if context[ITERATE] else source
        models[name] = _learned(context, known, name, sources)
        table = table.with_columns([_imputed(known, name, models[name])])
    return {"example set out": table, PREPROCESSING.id: Imputation(models, context[ITERATE])}
