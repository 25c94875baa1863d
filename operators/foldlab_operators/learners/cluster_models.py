"""Models that put rows into clusters."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from foldlab.catalog import Words
from foldlab.values import Column, ExampleSet, Json, Model, Value, matched, storable
from foldlab.values.blocks import Bars, Block, Branch, Cell, Chart, Heatmap, Number, Paragraph, Table, Tree
from foldlab_operators import _, ngettext
from foldlab_operators.common.distances import MEASURES
from foldlab_operators.common.neighbours import Neighbours
from foldlab_operators.learners.declaration import features_of
from foldlab_operators.learners.encoding import Encoding, MatrixFormat

SHOWN_CLUSTERS = 50
SHOWN_TERMS = 30
DRAWN_CLUSTERS = 16


@storable("space", "encoding units")
class Space:
    """Rows as points. Two different nominal values are 1 apart, and a missing value is the mean."""

    def __init__(self, table: ExampleSet) -> None:
        self.encoding = Encoding(features_of(table), MatrixFormat("centred"))
        self.units = np.where(self.encoding.alone, 1.0, np.sqrt(0.5))

    def points(self, table: ExampleSet) -> np.ndarray:
        """Shaped (rows, terms), with one column of zeros if nothing tells the rows apart."""
        points = self.encoding.matrix(matched(table, self.encoding.features)) * self.units
        return points if len(self.units) else np.zeros((len(table), 1))


@storable("cluster_model", "kind space sizes names centres within _spreads")
class ClusterModel(Model):
    """Clusters and their centroids, from the training `points` and the cluster of each."""

    title = _("Cluster model")

    def __init__(self, kind: str, space: Space, points: np.ndarray, clusters: np.ndarray) -> None:
        self.kind, self.space, self.sizes = kind, space, np.bincount(clusters)
        self.names = [f"cluster_{index}" for index in range(len(self.sizes))]
        sums = np.column_stack([np.bincount(clusters, line) for line in points.T])
        self.centres = sums / np.maximum(self.sizes, 1)[:, None]
        self.within = float(((points - self.centres[clusters]) ** 2).sum(axis=1).mean())
        self._spreads = points.std(axis=0)

    @abstractmethod
    def assign(self, points: np.ndarray) -> np.ndarray: ...

    def apply(self, table: ExampleSet) -> ExampleSet:
        return self.marked(table, self.assign(self.space.points(table)), "cluster")

    def marked(self, table: ExampleSet, clusters: np.ndarray, role: str) -> ExampleSet:
        name = role
        while name in table and table.roles.get(name) != role:
            name += "_"
        return table.with_columns([Column.of_codes(name, clusters, self.names)]).assigning(name, role)

    def centroids(self) -> dict[str, np.ndarray]:
        """Each cluster's mean of a column, or its share of a nominal value; NaN for an empty cluster."""
        encoding = self.space.encoding
        lines = zip(encoding.names, encoding.terms, self.centres.T, self.space.units, strict=False)
        return {
            name: np.where(self.sizes, line / unit + term.shift, np.nan) for name, term, line, unit in lines
        }

    def blocks(self) -> Sequence[Block]:
        names, centroids = self.names[:SHOWN_CLUSTERS], self.centroids()
        facts: list[tuple[Words, Cell]] = [
            (_("Clusters"), len(self.names)),
            (_("Mean squared distance to the centroid"), Number(self.within, ".4g")),
        ]
        rows: list[Sequence[Cell]] = [
            (name, *(Number(x, ".6g") for x in line[: len(names)])) for name, line in centroids.items()
        ]
        blocks: list[Block] = [
            Table("", [], facts),
            Chart(_("Cluster sizes"), [Bars("", names, self.sizes[: len(names)])], _("Rows")),
            Table(_("Centroids"), [_("Column"), *names], rows),
        ]
        if centroids:
            means = self.sizes @ self.centres / self.sizes.sum()
            scores = (self.centres - means) / self._spreads * (self.sizes > 0)[:, None]
            cells = scores.T[:SHOWN_TERMS, : len(names)]
            title = _("Centroids, in standard deviations from the mean")
            blocks.append(Chart(title, [Heatmap(list(centroids)[:SHOWN_TERMS], names, cells, "signed")]))
        return blocks

    def json(self) -> Json:
        return super().json() | {"clusters": self.names, "sizes": self.sizes, "centroids": self.centroids()}


def _nearest(known: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    search = Neighbours(known.T.copy(), np.zeros(known.shape[1], bool), MEASURES["EuclideanDistance"])
    rows, distances = search.of(points.T, 1)
    return rows[:, 0], distances[:, 0]


@storable("centroid_model")
class CentroidModel(ClusterModel):
    def assign(self, points: np.ndarray) -> np.ndarray:
        filled = np.flatnonzero(self.sizes)
        return filled[_nearest(self.centres[filled], points)[0]]


@storable("member_model", "_cores _clusters _reach", holds_rows=True)
class MemberModel(ClusterModel):
    """A row joins the cluster of the nearest core row, or cluster 0 if that is beyond `reach`."""

    def __init__(
        self,
        kind: str,
        space: Space,
        points: np.ndarray,
        clusters: np.ndarray,
        cores: np.ndarray,
        reach: float,
    ) -> None:
        super().__init__(kind, space, points, clusters)
        self._cores, self._clusters, self._reach = points[cores], clusters[cores], reach

    def assign(self, points: np.ndarray) -> np.ndarray:
        if not len(self._cores):
            return np.zeros(len(points), np.intp)
        rows, distances = _nearest(self._cores, points)
        return np.where(distances <= self._reach, self._clusters[rows], 0)

    def blocks(self) -> Sequence[Block]:
        noise = [Paragraph(_("cluster_0 holds the noise."), "note")] if np.isfinite(self._reach) else []
        return [*noise, *super().blocks()]


@storable("hierarchy", "space points merges", holds_rows=True)
class Hierarchy(Value):
    """The result of agglomerative clustering: `merges` is SciPy's linkage matrix of the `points`."""

    title = _("Cluster hierarchy")

    def __init__(self, space: Space, points: np.ndarray, merges: np.ndarray) -> None:
        self.space, self.points, self.merges = space, points, merges

    def _branch(self, node: int) -> Branch:
        step = node - len(self.points)
        if step < 0:
            return Branch(_("Row {number}", number=node + 1))
        left, right, distance, size = self.merges[step]
        opened = step > len(self.merges) - DRAWN_CLUSTERS
        children = [self._branch(int(left)), self._branch(int(right))] if opened else []
        detail = _("distance {distance:.4g}", distance=distance)
        return Branch(ngettext("{n} row", "{n} rows", int(size)), detail=detail, children=children)

    def blocks(self) -> Sequence[Block]:
        return [Tree(_("The last merges"), self._branch(2 * len(self.points) - 2))]

    def json(self) -> Json:
        return {"type": "model", "kind": "agglomerative_clustering", "merges": self.merges}
