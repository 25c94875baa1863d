"""Models that are linear functions of the columns, and their table of coefficients."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from foldlab.catalog import (
    Context,
    Words,
)
from foldlab.values import Json, storable
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import largest_bars
from foldlab_operators.learners.adapter import ScikitModel, TrainingMatrix


@storable("linear_functions")
class LinearFunctions(NamedTuple):
    """A fitted linear estimator: one function of the matrix, or one for each class."""

    coef_: np.ndarray
    intercept_: np.ndarray
    log_link: bool = False

    def decision_function(self, x: np.ndarray) -> np.ndarray:
        return x @ self.coef_.T + self.intercept_

    def predict(self, x: np.ndarray) -> np.ndarray:
        return np.exp(self.decision_function(x)) if self.log_link else self.decision_function(x)


@storable("linear_model", "term_spreads")
class LinearModel(ScikitModel):
    """Keeps only the `coef_` and `intercept_` of an estimator."""

    def __init__(
        self, context: Context, data: TrainingMatrix, estimator: Any, log_link: bool = False
    ) -> None:
        functions = LinearFunctions(
            np.atleast_2d(estimator.coef_), np.atleast_1d(estimator.intercept_), log_link
        )
        super().__init__(context, data, functions)
        self.term_spreads = data.spreads

    @property
    def standardized(self) -> np.ndarray:
        """Each function's change for one standard deviation of each term."""
        return self.estimator.coef_ * self.scale * self.term_spreads

    @property
    def slopes(self) -> np.ndarray:
        """In the units of the table, shaped (functions, terms)."""
        return self.estimator.coef_ * self.scale / [term.scale for term in self.encoding.terms]

    @property
    def intercepts(self) -> np.ndarray:
        at_shifts = self.estimator.intercept_ * self.scale + self.shift
        return at_shifts - self.slopes @ [term.shift for term in self.encoding.terms]

    def term_weights(self) -> np.ndarray:
        """Signed where the sign has one meaning: one function, and one term for the feature."""
        sizes = np.abs(self.standardized).mean(axis=0)
        return np.where(self.encoding.alone, self.standardized[0], sizes) if len(self.slopes) == 1 else sizes

    def blocks(self) -> Sequence[Block]:
        names, single = self.encoding.names, len(self.slopes) == 1
        labels: list[Words] = [*names, _("Intercept")]
        numbers = np.vstack([self.slopes.T, self.intercepts])
        rows: list[list[Cell]] = [
            [name, *(Number(number, ".4g") for number in line)]
            for name, line in zip(labels, numbers, strict=True)
        ]
        header = [_("Column"), *([_("Coefficient")] if single else self.class_names)]
        blocks: list[Block] = [Table(_("Coefficients"), header, rows)]
        if single and self.label.is_nominal:
            blocks.append(
                Paragraph(_('A positive coefficient speaks for "{name}".', name=self.class_names[1]), "note")
            )
        if any(term.code is not None for term in self.encoding.terms):
            blocks.append(
                Paragraph(
                    _(
                        "A nominal value's coefficient is relative to the values of its column that are "
                        "not listed."
                    ),
                    "note",
                )
            )
        if single:
            return [*blocks, largest_bars(_("Effect of one standard deviation"), names, self.standardized[0])]
        return [*blocks, largest_bars(_("Importance"), names, self.term_weights())]

    def json(self) -> Json:
        coefficients = dict(zip(self.encoding.names, self.slopes.T, strict=True))
        return super().json() | {"coefficients": coefficients, "intercepts": self.intercepts}
