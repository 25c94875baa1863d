"""Correlation Matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Boolean, Context, Fixed, Kind, Operator, Port, Trait, Values
from foldlab.values import Json, Value, storable
from foldlab.values.blocks import Block, Chart, Heatmap, Number, Paragraph, Table
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import WEIGHTS, AttributeWeights
from foldlab_operators.common.correlations import correlations, warn_of_unordered
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.common.selector import SELECTOR, chosen

SHOWN_COLUMNS = 40
SHOWN_PAIRS = 20


@storable("correlation_matrix")
@dataclass(frozen=True, eq=False)
class CorrelationMatrix(Value):
    names: Sequence[str]
    cells: np.ndarray

    title = _("Correlation matrix")

    def blocks(self) -> Sequence[Block]:
        names, shown = self.names, slice(SHOWN_COLUMNS)
        if not names:
            return [Paragraph(_("No column is chosen."), "note")]
        blocks: list[Block] = [
            Chart("", [Heatmap(names[shown], names[shown], self.cells[shown, shown], "signed")])
        ]
        if len(names) > SHOWN_COLUMNS:
            blocks.append(
                Paragraph(_("Only the first {count} columns are drawn.", count=SHOWN_COLUMNS), "note")
            )
        first, second = np.nonzero(np.triu(~np.isnan(self.cells), 1))
        strongest = np.argsort(-np.abs(self.cells[first, second]), kind="stable")[:SHOWN_PAIRS]
        pairs = zip(first[strongest], second[strongest], strict=True)
        rows = [(names[a], names[b], Number(self.cells[a, b])) for a, b in pairs]
        return [
            *blocks,
            Table(_("Strongest pairs"), [_("Column"), _("Other column"), _("Correlation")], rows),
        ]

    def json(self) -> Json:
        return {"type": "matrix", "columns": list(self.names), "cells": self.cells}


_NEWER_CHOICE = (
    Fixed("type", "include attributes"),
    Fixed("attribute_filter_type_", "all attributes"),
    Fixed("also_apply_to_special_attributes_(id,_label..)", "false"),
)
"""Files from version 10 on carry these beside the older selector."""
NORMALIZE_WEIGHTS = Boolean("normalize_weights", True, help=_("Spread the weights from 0 to 1."))
SQUARED_CORRELATION = Boolean("squared_correlation", help=_("Give r² instead of r."))
_OWN = (NORMALIZE_WEIGHTS, SQUARED_CORRELATION)


@Operator(
    "correlation_matrix",
    "Correlation Matrix",
    "Modeling/Correlation and Dependency Computation",
    icon="grid-3x3",
    help=_(
        "Gives Pearson's correlation of every pair of columns, over the rows that have both.\n\n"
        "A column with two values counts as 0 and 1; one with more has no correlation. A column's weight is "
        "higher the less it correlates with the others."
    ),
    keywords=_("Pearson heatmap"),
    inputs=[EXAMPLE_SET],
    outputs=[
        EXAMPLE_SET_PASSED,
        Port("matrix", Kind("matrix", _("a matrix"), CorrelationMatrix)),
        Port("weights", WEIGHTS),
    ],
    parameters=[*SELECTOR, *_OWN, *_NEWER_CHOICE],
    inert=["select_attribute", "select_subset", "expression", "exclude_expression", "type_of_value"],
    traits=Trait.FITS,
    depends_on={"column order": "The matrix has the table's order."},
)
def correlation_matrix(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    columns = chosen(context, table)
    names = [column.name for column in columns]
    warn_of_unordered(context, columns)
    r = correlations(columns, columns, len(table))
    novelty = np.nansum(1 - r * r, axis=1) / max(len(names) - 1, 1)
    return {
        "matrix": CorrelationMatrix(names, r * r if context[SQUARED_CORRELATION] else r),
        "weights": AttributeWeights.of(names, novelty, context[NORMALIZE_WEIGHTS]),
    }


concurrent_matrix = correlation_matrix.spelled("concurrency:correlation_matrix")
