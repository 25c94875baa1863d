"""Cluster Distance Performance: how tight the clusters are, and how well they stand apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import MODEL, PERFORMANCE, Boolean, Choice, Context, Operator, Port, UserError, Values
from foldlab.stats.criteria import ScoreFormula, mean_prediction
from foldlab.stats.generator import Generator
from foldlab.values import Column, Criterion, Evidence, ExampleSet, Json, Performance, Value, storable
from foldlab.values.blocks import Block, Cell, Chart, Layer, Number, Paragraph, Rule, Series, Table
from foldlab.values.terms import OF_ONE_CLUSTER, term
from foldlab.views.scores import headline
from foldlab_operators import _, ngettext
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED, table_with_rows
from foldlab_operators.learners.cluster_models import CentroidModel

WITHIN, DAVIES_BOULDIN, SILHOUETTE = "Avg. within centroid distance", "Davies Bouldin", "silhouette"
SILHOUETTE_ROWS = 5000
"""The silhouette compares all pairs of rows, so a larger table is sampled."""
DRAWN_CLUSTERS = 30


@storable("cluster_performance", "names distances silhouettes")
@dataclass(frozen=True, eq=False, repr=False)
class ClusterPerformance(Performance):
    """The lists have an entry for each cluster. `distances` are its rows' squared distances to the centroid."""

    names: Sequence[str] = ()
    distances: Sequence[np.ndarray] = ()
    silhouettes: Sequence[np.ndarray] = ()

    def blocks(self) -> Sequence[Block]:
        widths = np.concatenate(self.silhouettes)
        clusters: list[Sequence[Cell]] = [
            (name, len(distances), Number(_mean(distances), ".4g"), Number(_mean(own), ".3f"))
            for name, distances, own in zip(self.names, self.distances, self.silhouettes, strict=True)
        ]
        criteria = [
            (term(n), headline(c)) for n, c in self.criteria.items() if not n.startswith(OF_ONE_CLUSTER)
        ]
        notes = [
            _(
                "A silhouette near 1 means that a row is far nearer to its own cluster than to the next, and below "
                "0 that it is nearer to another. For the other two criteria, nearer to 0 is better; as in "
                'RapidMiner they are negative, unless "maximize" is on.'
            )
        ]
        if 0 < len(widths) < sum(map(len, self.distances)):
            notes.append(
                _("The silhouettes are those of a random sample of {rows:,} rows.", rows=len(widths))
            )
        header = [_("Cluster"), _("Rows"), _("Mean squared distance"), term(SILHOUETTE)]
        return [
            *self._silhouette(widths),
            Table(_("Criteria"), [_("Criterion"), _("Value")], criteria),
            Table(_("Clusters"), header, clusters),
            *(Paragraph(note, "note") for note in notes),
        ]

    def _silhouette(self, widths: np.ndarray) -> list[Block]:
        if not len(widths):
            text = _("A silhouette needs at least two clusters, and more rows than clusters.")
            return [Paragraph(text, "verdict")]
        verdict = ngettext(
            "With {n} cluster the mean silhouette is {mean:.2f}; {share:.0%} of the rows fit another one better.",
            "With {n} clusters the mean silhouette is {mean:.2f}; {share:.0%} of the rows fit another one better.",
            sum(len(own) > 0 for own in self.silhouettes),
            mean=widths.mean(),
            share=(widths < 0).mean(),
        )
        layers: list[Layer] = []
        start = 0
        for name, own in list(zip(self.names, self.silhouettes, strict=True))[:DRAWN_CLUSTERS]:
            edges = np.arange(start, start + len(own) + 1).repeat(2)[1:-1]  # a step for each row
            layers.append(Series(name, edges, np.sort(own)[::-1].repeat(2), "area"))
            start += len(own)
        layers.append(Rule(_("Mean"), "y", widths.mean()))
        y_range = (min(math.floor(widths.min() * 10) / 10, 0.0), 1.0)
        chart = Chart(_("The silhouette of each row"), layers, _("Rows"), term(SILHOUETTE), y_range=y_range)
        return [Paragraph(verdict, "verdict"), chart]

    def json(self) -> Json:
        return super().json() | {"sizes": dict(zip(self.names, map(len, self.distances), strict=True))}

    def portable(self) -> Value:
        return Value.portable(self)


def _mean(numbers: np.ndarray) -> float:
    return float(numbers.mean()) if len(numbers) else math.nan


@storable("mean_of_rows", "lower_is_better")
class _Mean(ScoreFormula):
    compute = staticmethod(mean_prediction)  # a file holds no function
    of_predictions = False


def _criterion(name: str, numbers: np.ndarray, lower_is_better: bool = False) -> Criterion:
    """The mean of the numbers. They stand where predictions would, so that rounds join and pool as usual."""
    columns = [Column.of_numbers("zero", np.zeros(len(numbers))), Column.of_numbers(name, numbers)]
    evidence = Evidence.of(ExampleSet(columns, {"zero": "label", name: "prediction"}))
    return Criterion(name, evidence, formula=_Mean(mean_prediction, lower_is_better=lower_is_better))


def _davies_bouldin(centres: np.ndarray, distances: Sequence[np.ndarray]) -> np.ndarray:
    """Each cluster's term. Clusters without rows are left out, and one cluster alone has none."""
    from scipy.spatial.distance import cdist

    filled = [index for index, each in enumerate(distances) if len(each)]
    if len(filled) < 2:
        return np.empty(0)
    spreads = np.array([np.sqrt(distances[index]).mean() for index in filled])
    ratios = np.add.outer(spreads, spreads) / cdist(centres[filled], centres[filled])
    np.fill_diagonal(ratios, 0)
    return ratios.max(axis=1)


def _silhouettes(points: np.ndarray, clusters: np.ndarray, count: int) -> list[np.ndarray]:
    from sklearn.metrics import silhouette_samples

    if len(points) > SILHOUETTE_ROWS:
        rows = Generator(0).permutation(len(points))[:SILHOUETTE_ROWS]
        points, clusters = points[rows], clusters[rows]
    if not 1 < len(np.unique(clusters)) < len(clusters):
        return [np.empty(0)] * count
    widths = silhouette_samples(points, clusters)
    return [widths[clusters == index] for index in range(count)]


CLUSTER_MODEL = Port("cluster model", MODEL)
EARLIER = Port("performance", PERFORMANCE, optional=True)
MAIN = Choice(
    "main_criterion",
    WITHIN,
    (WITHIN, DAVIES_BOULDIN, SILHOUETTE),
    initial=SILHOUETTE,
    help=_("The score that logs, searches and tests go by."),
)
MAIN_ONLY = Boolean("main_criterion_only", advanced=True, help=_("Leave out the other criteria."))
NORMALIZE = Boolean(
    "normalize",
    advanced=True,
    help=_("Divide the distances and Davies-Bouldin by the number of regular columns."),
)
MAXIMIZE = Boolean(
    "maximize", initial=True, help=_("Give the distances and Davies-Bouldin without a minus sign.")
)


@Operator(
    "cluster_distance_performance",
    "Cluster Distance Performance",
    "Evaluation/Performance Measurement/Clustering",
    node_name="Performance",
    icon="diameter",
    help=_(
        "Scores the clusters of k-Means by their silhouette, their Davies-Bouldin index and the squared distance "
        "of the rows to their centroids.\n\n"
        'To choose k, click "Try several values" beside it in k-Means, and look for the highest silhouette. '
        "The distance falls with every further cluster, so only a bend in its curve says anything."
    ),
    keywords=_("silhouette, elbow, Davies-Bouldin, choose k, number of clusters"),
    inputs=[CLUSTER_MODEL, EXAMPLE_SET, EARLIER],
    outputs=[
        Port("performance", PERFORMANCE),
        EXAMPLE_SET_PASSED,
        replace(CLUSTER_MODEL, passes=CLUSTER_MODEL.id),
    ],
    parameters=[MAIN, MAIN_ONLY, NORMALIZE, MAXIMIZE],
    log_values=["performance", "silhouette", "avg_within_distance", "DaviesBouldin"],
    proposed_values=["silhouette", "avg_within_distance", "DaviesBouldin"],
    depends_on={"scale": "Distances are in the columns' units."},
)
def cluster_distance_performance(context: Context) -> Values:
    table, model = table_with_rows(context, EXAMPLE_SET), context.input(CLUSTER_MODEL)
    if not isinstance(model, CentroidModel):
        message = _("This model has no centroids; wire the cluster model of k-Means here.")
        raise UserError(message, "bad-wire", port=CLUSTER_MODEL.id)
    points = model.space.points(table)
    clusters = model.assign(points)
    squares = ((points - model.centres[clusters]) ** 2).sum(axis=1)
    distances = [squares[clusters == index] for index in range(len(model.names))]
    terms, silhouettes = (
        _davies_bouldin(model.centres, distances),
        _silhouettes(points, clusters, len(distances)),
    )
    factor = (1 if context[MAXIMIZE] else -1) / (len(table.regular) if context[NORMALIZE] else 1)
    numbers = {
        WITHIN: squares,
        **{OF_ONE_CLUSTER + name: each for name, each in zip(model.names, distances, strict=True)},
        DAVIES_BOULDIN: terms,
    }
    criteria = {name: _criterion(name, each * factor, factor > 0) for name, each in numbers.items()}
    criteria[SILHOUETTE] = silhouette = _criterion(SILHOUETTE, np.concatenate(silhouettes))
    main = context[MAIN]
    criteria = {name: c for name, c in criteria.items() if name.startswith(main) or not context[MAIN_ONLY]}
    if earlier := context.optional_input(EARLIER):
        criteria |= {name: criterion for name, criterion in earlier.criteria.items() if name not in criteria}
    context.publish(
        {
            "performance": criteria[main].value,
            "silhouette": silhouette.value,
            "avg_within_distance": _mean(squares),
            "DaviesBouldin": _mean(terms),
        }
    )
    found = ClusterPerformance(
        criteria, main, names=model.names, distances=distances, silhouettes=silhouettes
    )
    return {"performance": found}
