"""Distances between rows, and the parameters that choose one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Choice, Context, UserError
from foldlab.values import Column, ExampleSet, storable
from foldlab.values.terms import kind_term
from foldlab_operators import _
from foldlab_operators.common.cores import threaded

WIDE = 128
"""Beyond this many columns, it is quicker to go row by row than column by column."""
STRIP_CELLS = 3 << 16


@storable("distance")
@dataclass(frozen=True)
class DistanceMeasure:
    """A formula for the distance between rows.

    Rows are columns of a `points` array. A nominal value is its code there, and NaN is missing.
    """

    name: str
    metric: str = "sqeuclidean"
    """SciPy's name for how the columns' differences add up to a total."""
    root: bool = False
    angle: bool = False
    """Rows are scaled to length 1, and the distance is the angle between them."""
    centred: bool = False
    """Each row loses its mean first, which makes the angle's cosine the rows' correlation."""

    def points(self, table: ExampleSet) -> np.ndarray:
        """Shaped (columns, rows). Infinite numbers count as missing."""
        points = np.empty((len(table.columns), len(table)))
        for line, column in zip(points, table.columns, strict=True):
            line[:] = np.where(column.missing, np.nan, column.data) if column.is_nominal else column.data
        points[np.isinf(points)] = np.nan
        if self.angle:
            counts, points = np.maximum((known := ~np.isnan(points)).sum(axis=0), 1), np.nan_to_num(points)
            if self.centred:
                points -= known * (sum(points) / counts)
            length = np.sqrt(sum(line * line for line in points))
            points /= np.where(length > 0, length, np.nan)
        return points

    def totals(
        self, a: np.ndarray, b: np.ndarray, nominal: np.ndarray, rows: np.ndarray, cores: int = 1
    ) -> np.ndarray:
        """From each row of `a` to its line of `rows` in `b`; infinite where no column can be compared.

        Columns add up in a fixed order and from plain differences, so equal distances come out exactly equal.
        """
        if len(a) > WIDE and self.metric == "sqeuclidean":
            return _wide_squares(a, b, nominal, rows, cores)
        total = np.zeros((a.shape[1], rows.shape[1]))
        compared: np.ndarray | bool = False
        for x, line, is_nominal in zip(a[:, :, None], b, nominal, strict=True):
            y = line.take(rows)
            term = np.abs(x - y)
            if is_nominal:
                np.minimum(term, 1, out=term)
            elif self.metric == "sqeuclidean":
                term *= term
            elif self.metric == "canberra":
                np.divide(term, np.abs(x) + np.abs(y), out=term, where=term > 0)
            skipped = np.isnan(term)
            if skipped.any():
                term[skipped] = 0
                compared = compared | ~skipped
            else:
                compared = True
            (np.maximum if self.metric == "chebyshev" else np.add)(total, term, out=total)
        return total if compared is True else np.where(compared, total, np.inf)

    def distances(self, totals: np.ndarray) -> np.ndarray:
        if self.angle:
            return np.where(np.isinf(totals), np.inf, 2 * np.arcsin(np.minimum(np.sqrt(totals) / 2, 1)))
        return np.sqrt(totals) if self.root else totals


def _transposed(points: np.ndarray, cores: int) -> np.ndarray:
    """A copy, made in strips that stay in the processor's cache.

    Zeros fill each row up to whole cache lines, as BLAS may add up in another order at another alignment.
    """
    rows = np.zeros((points.shape[1], -(-len(points) // 8) * 8))

    def fill(first: int) -> None:
        rows[first : first + WIDE, : len(points)] = points[:, first : first + WIDE].T

    list(threaded(fill, range(0, len(rows), WIDE), cores))
    return rows


def _wide_squares(
    a: np.ndarray, b: np.ndarray, nominal: np.ndarray, rows: np.ndarray, cores: int
) -> np.ndarray:
    coded, step = np.flatnonzero(nominal), max(1, STRIP_CELLS // max(1, len(a) * rows.shape[1]))
    if rows.size < b.shape[1]:
        b, rows = b.take(rows.ravel(), axis=1), np.arange(rows.size).reshape(rows.shape)
    others, totals = _transposed(b, cores), np.empty((a.shape[1], rows.shape[1]))
    queries, rows = others if a is b else _transposed(a, cores), np.broadcast_to(rows, totals.shape)

    def fill(firsts: range) -> None:
        for first in firsts:
            own = slice(first, first + step)
            terms = others.take(rows[own], axis=0)
            terms -= queries[own, None]
            if len(coded):
                terms[..., coded] = np.sign(terms[..., coded])
            totals[own] = np.vecdot(terms, terms)
            if np.isnan(totals[own]).any():
                terms[missing := np.isnan(terms)] = 0
                totals[own] = np.where(missing[..., : len(a)].all(axis=2), np.inf, np.vecdot(terms, terms))

    firsts = range(0, len(queries), step)
    list(threaded(fill, [firsts[core::cores] for core in range(min(cores, len(firsts)))], cores))
    return totals


MEASURES = {
    measure.name: measure
    for measure in (
        DistanceMeasure("MixedEuclideanDistance", root=True),
        DistanceMeasure("NominalDistance"),
        DistanceMeasure("EuclideanDistance", root=True),
        DistanceMeasure("ManhattanDistance", "cityblock"),
        DistanceMeasure("ChebychevDistance", "chebyshev"),
        DistanceMeasure("CamberraDistance", "canberra"),
        DistanceMeasure("CosineSimilarity", angle=True),
        DistanceMeasure("CorrelationSimilarity", angle=True, centred=True),
        DistanceMeasure("SquaredEuclideanDistance"),
        DistanceMeasure("SquaredLoss"),
    )
}
_KEYS = {
    "MixedMeasures": "mixed_measure",
    "NominalMeasures": "nominal_measure",
    "NumericalMeasures": "numerical_measure",
    "BregmanDivergences": "divergence",
}


def _family(family: str, choices: Sequence[str], lacking: Sequence[str] = (), default: str = "") -> Choice:
    first = default or choices[0]
    return Choice(
        _KEYS[family],
        first,
        choices,
        lacking=lacking,
        positions=sorted([*choices, *lacking], key=lambda name: (name != first, name)),
        initial=choices[0],
        when=("measure_types", (family,)),
        help=_("The formula for the distance between two rows."),
    )


def _named(names: str, ending: str = "Similarity") -> list[str]:
    return [name + ending for name in names.split()]


_TYPES_HELP = _("How distance is measured. MixedMeasures takes both numeric and nominal columns.")
MEASURE_TYPES = Choice("measure_types", "MixedMeasures", tuple(_KEYS), help=_TYPES_HELP)
MEASURE_PARAMETERS = (
    MEASURE_TYPES,
    _family("MixedMeasures", ["MixedEuclideanDistance"]),
    _family(
        "NominalMeasures",
        ["NominalDistance"],
        _named("Dice Jaccard Kulczynski RogersTanimoto RussellRao SimpleMatching"),
    ),
    _family(
        "NumericalMeasures",
        _named("Euclidean Manhattan Chebychev Camberra", "Distance") + _named("Cosine Correlation"),
        _named("DynamicTimeWarping KernelEuclidean", "Distance")
        + _named("Dice InnerProduct Jaccard MaxProduct Overlap"),
    ),
    _family(
        "BregmanDivergences",
        ["SquaredEuclideanDistance", "SquaredLoss"],
        _named("GeneralizedI KL", "Divergence")
        + _named("ItakuraSaito Mahalanobis", "Distance")
        + _named("Logarithmic Logistic", "Loss"),
        "GeneralizedIDivergence",
    ),
)


def chosen_measure(context: Context, columns: Sequence[Column]) -> DistanceMeasure:
    family = context[MEASURE_TYPES]
    if family != "MixedMeasures":
        for column in columns:
            if column.is_nominal != (family == "NominalMeasures"):
                message = _(
                    '{family} cannot compare the {kind} column "{name}"; set "measure types" to '
                    "MixedMeasures.",
                    family=family,
                    kind=kind_term(column.kind),
                    name=column.name,
                )
                raise UserError(message, parameter=MEASURE_TYPES.id, column=column.name)
    return MEASURES[context[next(choice for choice in MEASURE_PARAMETERS if choice.id == _KEYS[family])]]
