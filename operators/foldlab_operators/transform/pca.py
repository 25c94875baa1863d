"""Principal Component Analysis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Choice, Context, Integer, Real, Trait, UserError, Values
from foldlab.values import Column, ExampleSet, Json, Model, matched, storable
from foldlab.values.blocks import Block, Chart, Layer, Number, Rule, Series, Table
from foldlab_operators import _
from foldlab_operators.common.least_squares import centre, triangle
from foldlab_operators.common.ports import INPUT, OUTPUT, PREPROCESSING, modelling_operator

SHOWN_LOADINGS = 10


@storable("components")
@dataclass(frozen=True, eq=False)
class Components(Model):
    features: Sequence[Column]
    means: np.ndarray
    directions: np.ndarray
    """Shaped (kept components, features)."""
    variances: np.ndarray
    """Of all components."""
    kind = "principal_component_analysis"
    title = _("Principal components")

    @property
    def names(self) -> list[str]:
        return [f"pc_{number}" for number in range(1, len(self.directions) + 1)]

    def apply(self, table: ExampleSet) -> ExampleSet:
        used = matched(table, self.features)
        numbers = used.matrix(used.names)
        numbers -= self.means[:, None]
        numbers[~np.isfinite(numbers)] = 0
        added = map(Column.of_numbers, self.names, self.directions @ numbers)
        return table.having([*added, *(column for column in table.columns if column.name not in used)])

    def blocks(self) -> Sequence[Block]:
        shares, numbers = _shares(self.variances), np.arange(1, len(self.variances) + 1)
        layers: list[Layer] = [
            Series(_("Each"), numbers, 100 * shares, "line+points"),
            Series(_("Cumulative"), numbers, 100 * shares.cumsum(), "line+points"),
            Rule(_("Kept"), "x", len(self.directions)),
        ]
        lines = zip(self.names, np.sqrt(self.variances), shares, shares.cumsum(), strict=False)
        loadings = zip(self.features, self.directions[:SHOWN_LOADINGS].T, strict=True)
        return [
            Chart(_("Explained variance"), layers, _("Component"), _("% of variance")),
            Table(
                _("Kept components"),
                [_("Component"), _("Standard deviation"), _("Share of variance"), _("Cumulative")],
                [(name, *map(Number, line, (".4g", ".1%", ".1%"))) for name, *line in lines],
            ),
            Table(
                _("Loadings"),
                [_("Column"), *self.names[:SHOWN_LOADINGS]],
                [(column.name, *map(Number, line)) for column, line in loadings],
            ),
        ]

    def json(self) -> Json:
        loadings = {column.name: line for column, line in zip(self.features, self.directions.T, strict=True)}
        return super().json() | {"variances": self.variances, "loadings": loadings}


def _shares(variances: np.ndarray) -> np.ndarray:
    return variances / (variances.sum() or 1)


DIMENSIONALITY_REDUCTION = Choice(
    "dimensionality_reduction",
    "keep variance",
    ("none", "keep variance", "fixed number"),
    help=_("How to decide how many components stay."),
)
VARIANCE_THRESHOLD = Real(
    "variance_threshold",
    0.95,
    0,
    1,
    when=("dimensionality_reduction", ("keep variance",)),
    help=_("Keep the fewest components that explain this share of the variance."),
)
NUMBER_OF_COMPONENTS = Integer(
    "number_of_components",
    1,
    minimum=1,
    when=("dimensionality_reduction", ("fixed number",)),
    help=_("How many components stay."),
)


@modelling_operator(
    "principal_component_analysis",
    "Principal Component Analysis",
    "Data Transformation/Attribute Set Reduction and Transformation/Transformation",
    node_name="PCA",
    icon="axis-3d",
    help=_(
        "Replaces the numeric columns by uncorrelated ones, in order of their variance.\n\n"
        "Columns are not scaled, so put Normalize before it when their units differ. A missing value counts "
        "as the column's mean. Nominal columns stay as they are. A component's sign is arbitrary."
    ),
    keywords=_("PCA dimensionality reduction"),
    parameters=[DIMENSIONALITY_REDUCTION, VARIANCE_THRESHOLD, NUMBER_OF_COMPONENTS],
    traits=Trait.FITS,
    depends_on={"units": "Components follow the variance of the columns as they are."},
)
def principal_component_analysis(context: Context) -> Values:
    table, method = context.input(INPUT), context[DIMENSIONALITY_REDUCTION]
    features = [column.emptied() for column in table.regular if column.is_numeric]
    if not features:
        raise UserError(_("The table has no numeric regular column; convert some with Nominal to Numerical."))
    wanted = context[NUMBER_OF_COMPONENTS] if method == "fixed number" else 0
    numbers = table.matrix([column.name for column in features])
    means = centre(numbers)
    rows = triangle(numbers)
    # Few rows span fewer directions than are asked for.
    complete = method == "none" or len(rows) < max(wanted, 1)
    _left, lengths, directions = np.linalg.svd(rows, full_matrices=complete)
    variances = np.pad(lengths**2 / max(len(table) - 1, 1), (0, len(directions) - len(lengths)))
    if method == "keep variance":
        wanted = int((_shares(variances).cumsum() < context[VARIANCE_THRESHOLD] - 1e-12).sum()) + 1
    elif wanted > len(features):
        context.warn(_("There can be no more components than numeric columns, so all are kept."))
    directions = directions[: wanted or None]
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], 1)
    model = Components(features, means, directions * np.sign(largest), variances)
    return {OUTPUT.id: model.apply(table), PREPROCESSING.id: model}
