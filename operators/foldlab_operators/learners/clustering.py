"""k-Means, DBSCAN and agglomerative clustering."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from foldlab.catalog import (
    MODEL,
    TABLE,
    Boolean,
    Choice,
    Context,
    Integer,
    Kind,
    Operator,
    Parameter,
    Port,
    Real,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.columns import numbered_rows
from foldlab_operators.common.distances import MEASURE_PARAMETERS
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.learners.cluster_models import (
    CentroidModel,
    ClusterModel,
    Hierarchy,
    MemberModel,
    Space,
)
from foldlab_operators.learners.declaration import KERNEL_KEYS, ignore_weights, own, stand_in
from foldlab_operators.learners.library_fits import guarded

FOLDER = "Modeling/Clustering and Segmentation"
MOST_PAIRED_ROWS = 20_000
HIERARCHY = Kind("hierarchy", _("a cluster hierarchy"), Hierarchy)
CLUSTERS, MERGES = Port("model", MODEL), Port("hierarchical", HIERARCHY)
_OUTPUTS = (Port("cluster model", MODEL), Port("clustered set", TABLE))
_AS_LABEL = Boolean("add_as_label", help=_("Give the new column the role label instead of cluster."))
ADD_CLUSTER_ATTRIBUTE = Boolean(
    "add_cluster_attribute", True, help=_("Add a column with each row's cluster.")
)
_MARKING = (ADD_CLUSTER_ATTRIBUTE, _AS_LABEL)
_SPACE_HELP = _(
    "Columns are not scaled, so put Normalize before it. Two different nominal values are 1 apart, and a "
    "missing value counts as the column's mean."
)


def _euclidean(squared: bool) -> list[Parameter]:
    """The measures' parameters, with only the choices that come to Euclidean distance."""
    allowed = {"MixedMeasures", "NumericalMeasures", "MixedEuclideanDistance", "EuclideanDistance"}
    if squared:
        allowed |= {"BregmanDivergences", "SquaredEuclideanDistance", "NominalMeasures", "NominalDistance"}
    defaults = (
        {"measure_types": "BregmanDivergences", "divergence": "SquaredEuclideanDistance"} if squared else {}
    )
    return [
        replace(
            choice,
            default=defaults.get(choice.id, choice.default),
            choices=[name for name in choice.choices if name in allowed],
            lacking=[*choice.lacking, *(name for name in choice.choices if name not in allowed)],
            positions=choice.positions or choice.choices,
            advanced=True,
        )
        for choice in MEASURE_PARAMETERS
        if allowed.intersection(choice.choices)
    ]


_UNUSED_MEASURES = (*KERNEL_KEYS, "nominal_measure", "divergence")


def _points(context: Context, fewest: int, most: float = np.inf) -> tuple[Space, np.ndarray]:
    table = context.input(EXAMPLE_SET)
    if len(table) < fewest:
        message = _(
            "At least {needed} rows are needed, and the table has {rows}.", needed=fewest, rows=len(table)
        )
        raise UserError(message, depends_on_rows=True)
    if len(table) > most:
        message = _(
            "This compares all pairs of rows, so it takes at most {limit:,}; use a sample.", limit=most
        )
        raise UserError(message, "too-large")
    ignore_weights(context, table)
    space = Space(table)
    return space, space.points(table)


def _clustered(context: Context, model: ClusterModel, clusters: np.ndarray) -> ExampleSet:
    """As in RapidMiner, a table without an id gets one."""
    table = context.input(EXAMPLE_SET)
    if table.with_role("id") is None and "id" not in table:
        table = numbered_rows(table)
    if ADD_CLUSTER_ATTRIBUTE.id in own(context).by_id and not context[ADD_CLUSTER_ATTRIBUTE]:
        return table
    return model.marked(table, clusters, "label" if context[_AS_LABEL] else "cluster")


def _by_appearance(clusters: np.ndarray) -> np.ndarray:
    _values, first, index = np.unique(clusters, return_index=True, return_inverse=True)
    return first.argsort().argsort()[index]


K = Integer("k", 2, minimum=1, since={"9.0": 5}, initial=3, tries=range(2, 11), help=_("How many clusters."))
MAX_RUNS = Integer("max_runs", 10, minimum=1, help=_("How many random starts to try. The best is kept."))
DETERMINE_GOOD_START_VALUES = Boolean(
    "determine_good_start_values", since={"9.0": True}, initial=True, help=_("Start with k-means++.")
)
MAX_OPTIMIZATION_STEPS = Integer(
    "max_optimization_steps",
    100,
    minimum=1,
    advanced=True,
    help=_("The most times that one start moves its centroids."),
)


@Operator(
    "k_means",
    "k-Means",
    FOLDER,
    node_name="Clustering",
    icon="group",
    approximated=True,
    help=stand_in(_("Divides the rows into k clusters, each around its mean.\n\n{space}", space=_SPACE_HELP)),
    keywords=_("kmeans clustering segmentation centroid"),
    inputs=[EXAMPLE_SET],
    outputs=_OUTPUTS,
    parameters=[
        K,
        *_MARKING,
        MAX_RUNS,
        DETERMINE_GOOD_START_VALUES,
        MAX_OPTIMIZATION_STEPS,
        *_euclidean(squared=True),
        *seed_parameters(),
    ],
    inert=[*KERNEL_KEYS, "remove_unlabeled"],
    log_values=["within_distance"],
    traits=Trait.FITS,
    depends_on={"units": "Distances add up the columns as they are."},
)
def k_means(context: Context) -> Values:
    from sklearn.cluster import KMeans

    space, points = _points(context, context[K])
    means = KMeans(
        context[K],
        init="k-means++" if context[DETERMINE_GOOD_START_VALUES] else "random",
        n_init=context[MAX_RUNS],
        max_iter=context[MAX_OPTIMIZATION_STEPS],
        random_state=context.seed(),
    )
    too_alike = _("There are fewer distinct rows than k, so there are fewer clusters.")
    clusters = _by_appearance(guarded(context, lambda: means.fit_predict(points), too_alike))
    model = CentroidModel("k_means", space, points, clusters)
    context.publish({"within_distance": model.within})
    return {"cluster model": model, "clustered set": _clustered(context, model, clusters)}


concurrent_k_means = k_means.spelled("concurrency:k_means")
fast_k_means = k_means.spelled(
    "fast_k_means", "k-Means (fast)", defaults={"measure_types": "NumericalMeasures"}
)


EPSILON = Real("epsilon", 1.0, 1e-300, 1e300, help=_("The radius of a row's neighbourhood."))
MIN_POINTS = Integer("min_points", 5, minimum=1, help=_("The fewest rows in a dense neighbourhood."))
REMOVE_UNLABELED = Boolean("remove_unlabeled", help=_("Leave the noise out of the table."))


@Operator(
    "dbscan",
    "DBSCAN",
    FOLDER,
    icon="group",
    approximated=True,
    help=stand_in(
        _(
            "Finds clusters as dense regions of any shape. cluster_0 holds the noise.\n\n{space}",
            space=_SPACE_HELP,
        )
    ),
    keywords=_("density clustering"),
    inputs=[EXAMPLE_SET],
    outputs=_OUTPUTS,
    parameters=[EPSILON, MIN_POINTS, *_MARKING, REMOVE_UNLABELED, *_euclidean(squared=False)],
    inert=_UNUSED_MEASURES,
    traits=Trait.FITS,
    depends_on={"scale": "Epsilon is a distance."},
)
def dbscan(context: Context) -> Values:
    from sklearn.cluster import DBSCAN

    space, points = _points(context, 1, MOST_PAIRED_ROWS)
    found = guarded(context, lambda: DBSCAN(context[EPSILON], min_samples=context[MIN_POINTS]).fit(points))
    clusters = found.labels_ + 1
    model = MemberModel("dbscan", space, points, clusters, found.core_sample_indices_, context[EPSILON])
    table = _clustered(context, model, clusters)
    kept = table.take(np.flatnonzero(clusters)) if context[REMOVE_UNLABELED] else table
    return {"cluster model": model, "clustered set": kept}


MODE = Choice(
    "mode",
    "SingleLink",
    ("SingleLink", "CompleteLink", "AverageLink"),
    help=_("Whether clusters are as far apart as their nearest rows, their farthest, or on average."),
)


@Operator(
    "agglomerative_clustering",
    "Agglomerative Clustering",
    FOLDER,
    icon="git-merge",
    help=_(
        "Merges the two nearest clusters until one is left. Flatten Clustering cuts the "
        "hierarchy.\n\n{space}",
        space=_SPACE_HELP,
    ),
    keywords=_("hierarchical dendrogram linkage"),
    inputs=[EXAMPLE_SET],
    outputs=[Port("cluster model", HIERARCHY), EXAMPLE_SET_PASSED],
    parameters=[MODE, *_euclidean(squared=False)],
    inert=_UNUSED_MEASURES,
    traits=Trait.FITS,
    depends_on={"scale": "The merges record distances."},
)
def agglomerative_clustering(context: Context) -> Values:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    space, points = _points(context, 2, MOST_PAIRED_ROWS // 2)
    merges = linkage(pdist(points), context[MODE].removesuffix("Link").lower())
    return {"cluster model": Hierarchy(space, points, merges)}


NUMBER_OF_CLUSTERS = Integer(
    "number_of_clusters", 3, minimum=1, help=_("How many clusters to cut the hierarchy into.")
)


@Operator(
    "flatten_clustering",
    "Flatten Clustering",
    FOLDER,
    icon="scissors",
    help=_("Cuts a cluster hierarchy into a chosen number of clusters."),
    keywords=_("cut dendrogram"),
    inputs=[MERGES, EXAMPLE_SET],
    outputs=[Port("flat", MODEL), Port("hierarchical", HIERARCHY, passes="hierarchical"), EXAMPLE_SET],
    parameters=[NUMBER_OF_CLUSTERS, _AS_LABEL],
    inert=["remove_unlabeled"],
)
def flatten_clustering(context: Context) -> Values:
    from scipy.cluster.hierarchy import fcluster

    tree = context.input(MERGES)
    by_order = tree.merges.copy()
    by_order[:, 2] = np.arange(len(by_order))  # merges at equal distances can then be told apart
    clusters = _by_appearance(fcluster(by_order, context[NUMBER_OF_CLUSTERS], "maxclust"))
    model = MemberModel(
        "flatten_clustering", tree.space, tree.points, clusters, np.arange(len(clusters)), np.inf
    )
    assigned = model.assign(tree.space.points(context.input(EXAMPLE_SET)))
    return {"flat": model, "example set": _clustered(context, model, assigned)}


@Operator(
    "extract_prototypes",
    "Extract Cluster Prototypes",
    FOLDER,
    icon="crosshair",
    help=_("Gives a cluster model's centroids as a table."),
    keywords=_("centroids, centres"),
    inputs=[CLUSTERS],
    outputs=[EXAMPLE_SET, Port("model", MODEL, passes="model")],
)
def extract_prototypes(context: Context) -> Values:
    model = context.input(CLUSTERS)
    if not isinstance(model, ClusterModel):
        raise UserError(
            _("This is not a cluster model; wire the model of k-Means here."), "bad-wire", port="model"
        )
    names = Column.of_texts("cluster", model.names)
    columns = [Column.of_numbers(name, line) for name, line in model.centroids().items()]
    return {"example set": ExampleSet([*columns, names], {"cluster": "cluster"})}
