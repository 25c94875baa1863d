"""SMOTE (Chawla et al.): new rows on the lines between near rows of one class."""

import numpy as np

from foldlab.catalog import Boolean, Context, Integer, Real
from foldlab.stats.generator import Generator
from foldlab.values import Column, ExampleSet, moments
from foldlab_operators import _

_SMOTE = ("method", ("SMOTE",))
NUMBER_OF_NEIGHBOURS = Integer(
    "number_of_neighbours",
    5,
    minimum=1,
    when=_SMOTE,
    help=_("How many near rows of its class a row may be blended with."),
)
NORMALIZE = Boolean(
    "normalize", True, when=_SMOTE, advanced=True, help=_("Measure nearness in standard deviations.")
)
ROUND_INTEGERS = Boolean(
    "round_integers", True, when=_SMOTE, advanced=True, help=_("Keep integer columns whole in the new rows.")
)
NOMINAL_CHANGE_RATE = Real(
    "nominal_change_rate",
    0.5,
    0,
    1,
    when=_SMOTE,
    advanced=True,
    help=_("The chance of taking the neighbour's nominal value."),
)
SMOTE_PARAMETERS = [NUMBER_OF_NEIGHBOURS, NORMALIZE, ROUND_INTEGERS, NOMINAL_CHANGE_RATE]


def with_blends(context: Context, table: ExampleSet, wanted: np.ndarray) -> ExampleSet:
    """The table, then `wanted[c]` new rows of each class c. Columns with a role come from the parent row."""
    neighbours, normalize = context[NUMBER_OF_NEIGHBOURS], context[NORMALIZE]
    whole, change_rate = context[ROUND_INTEGERS], context[NOMINAL_CHANGE_RATE]
    generator = context.generator()
    if not wanted.any():
        return table
    points = _points(table, normalize)
    pairs = [
        _pairs(points, np.flatnonzero(table.label.data == code), count, neighbours, generator)
        for code, count in enumerate(wanted)
        if count
    ]
    parents, partners = np.concatenate(pairs, axis=1)
    steps = generator.doubles(len(parents))

    def extended(column: Column) -> Column:
        own, other = column.data[parents], column.data[partners]
        kind = "real" if column.kind == "integer" and not whole else column.kind
        if column.is_nominal:
            new = np.where(generator.doubles(len(own)) < change_rate, other, own)
        else:
            new = np.where(np.isnan(other), own, own + steps * (other - own))
        if kind == "integer":
            new = np.floor(new + 0.5)
        return Column(column.name, kind, np.concatenate([column.data, new]), column.values)

    result = table.take(np.concatenate([np.arange(len(table)), parents]))
    return result.with_columns(map(extended, table.regular))


def _points(table: ExampleSet, normalize: bool) -> np.ndarray:
    """The numeric columns, by which nearness is measured. A missing number counts as the mean."""
    names = [column.name for column in table.regular if not column.is_nominal]
    found = moments(table, names)
    points = table.matrix(names) - found.mean[:, 0]
    if normalize:
        points /= found.deviation[:, 0]
    return np.nan_to_num(points.T, posinf=0, neginf=0)


def _pairs(
    points: np.ndarray, rows: np.ndarray, count: int, neighbours: int, generator: Generator
) -> np.ndarray:
    """Random rows of one class, and one of the nearest others for each."""
    from sklearn.neighbors import NearestNeighbors

    parents = generator.integers(len(rows), count)
    near = min(neighbours, len(rows) - 1)
    if not near or not points.shape[1]:
        return rows[np.stack([parents, generator.integers(len(rows), count)])]
    nearest = NearestNeighbors(n_neighbors=near).fit(points[rows]).kneighbors(return_distance=False)
    return rows[np.stack([parents, nearest[parents, generator.integers(near, count)]])]
