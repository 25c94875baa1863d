"""k nearest neighbours. One list of neighbours serves every round: each round masks the rows it lacks."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from foldlab.catalog import Boolean, Context, Integer, Trait, Values, Words
from foldlab.values import CannotBatch, ExampleSet, Prediction, Predictor, Stacked, require, storable
from foldlab.values.blocks import Block, Cell, Paragraph, Table
from foldlab.values.class_order import class_order
from foldlab.values.memo import digest
from foldlab_operators import _
from foldlab_operators.common.cores import threaded
from foldlab_operators.common.distances import MEASURE_PARAMETERS, DistanceMeasure, chosen_measure
from foldlab_operators.common.neighbours import Neighbours
from foldlab_operators.learners.declaration import (
    KERNEL_KEYS,
    TRAINING,
    features_of,
    ignore_weights,
    learner,
    no_labelled_rows,
)

CHUNK_CELLS = 1 << 20

AMPLE_K = 32
BEYOND, CLOSE = 4, 1e-10
"""How many neighbours past the k-th are looked at for ties, and the relative difference that makes one."""
THREAD_CELLS = 20_000


def _new_search(
    features: ExampleSet, rows: np.ndarray, measure: DistanceMeasure, cores: int = 1
) -> Neighbours:
    points = measure.points(features if len(rows) == len(features) else features.take(rows))
    return Neighbours(points, np.array([column.is_nominal for column in features.columns]), measure, cores)


@storable("neighbour_model", "k weighted measure _labels _points", holds_rows=True)
class NeighbourModel(Predictor):
    kind = "k_nn"
    title = _("k-NN model")
    _points: np.ndarray
    """Only for storing."""

    def __init__(
        self, table: ExampleSet, k: int, weighted: bool, measure: DistanceMeasure, cores: int = 1
    ) -> None:
        label, features = table.label, features_of(table)
        super().__init__(label, features)
        self.k, self.weighted, self.rounds = k, weighted, table.rounds
        self._only = 0 if self.rounds.count == 1 else None
        known = ~label.missing
        self._rows = np.flatnonzero(known)
        self._labels, self._origin = label.data[self._rows], table.origin
        self._sizes = self.rounds.sizes
        if not known.all():
            self._sizes = self.rounds.summer(np.zeros(len(table), np.intp), 1)(known[None] * 1.0).ravel()
        if not self._sizes.all():
            raise no_labelled_rows()
        self.measure, self.cores = measure, cores
        self._prepare(table, table.having(features))

    def _prepare(self, table: ExampleSet, features: ExampleSet) -> None:
        def search(_size: int = 0) -> Neighbours:
            return _new_search(features, self._rows, self.measure, self.cores)

        key = Neighbours, self.measure
        self._columns = () if isinstance(self.rounds, Stacked) else features.columns
        if self.rounds.count > 1 or table.origin.whole:
            self._search = table.memoized(key, search)
        else:  # one round's rows seldom come again
            self._search = table.memoized_up_to(key, 1, 1, search)

    def round(self, index: int) -> NeighbourModel:
        model = copy.copy(self)
        model._only = index if self._only is None else self._only
        return model

    def predict(self, table: ExampleSet) -> Prediction:
        classes = len(self.label.values)
        owners = table.stacked.owners if self._only is None else np.full(len(table), self._only)
        result = np.full((max(classes, 1), len(table)), np.nan)
        for queries, counts, neighbours, distances in self._nearest(table, owners):
            voters = np.arange(len(queries)).repeat(counts)
            votes, labels = self._votes(voters, counts, distances), self._labels[neighbours]
            if self.label.is_nominal:
                sums = np.bincount(
                    labels.astype(np.intp) * len(queries) + voters, votes, classes * len(queries)
                )
            else:
                sums = np.bincount(voters, votes * labels, len(queries))
            result[:, queries] = np.where(counts > 0, sums.reshape(len(result), len(queries)), np.nan)
        return Prediction.of_confidences(result, 1e-12) if self.label.is_nominal else Prediction(result[0])

    def _votes(self, voters: np.ndarray, counts: np.ndarray, distances: np.ndarray) -> np.ndarray:
        if not self.weighted:
            return (1 / np.maximum(counts, 1)).repeat(counts)
        k = counts.repeat(counts)
        total = np.bincount(voters, distances, len(counts))[voters]
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where((k > 1) & (total > 0), (1 - distances / total) / (k - 1), 1 / k)

    def _nearest(self, table: ExampleSet, owners: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """In chunks: rows of the table, how many neighbours each has, and those neighbours and distances."""
        search, shared = self._search, not isinstance(self.rounds, Stacked)
        k = width = min(self.k, int(self._sizes.max()))
        if shared:
            width = math.ceil((k + 2 * math.sqrt(k) + 1) * max(1, search.size / self._sizes.min()))
        waiting = np.arange(len(table))
        while len(waiting):
            width = min(width, search.size)
            step = max(1, CHUNK_CELLS // max(width, len(self.features) // 4, len(self.label.values)))
            short = []
            for first in range(0, len(waiting), step):
                queries = waiting[first : first + step]
                part = table if len(queries) == len(table) else table.take(queries)
                own = self._among_training(part) if shared else None
                if own is None:
                    rows, distances = search.of(search.measure.points(part), width)
                else:
                    rows, distances = search.of_own(own, width, len(waiting) - first - len(queries))
                real = np.isfinite(distances)
                copies = real * self.rounds.copies(owners[queries, None], self._rows[rows])
                reached = np.minimum(copies.cumsum(axis=1), k)
                done = (reached[:, -1] == k) | ~real[:, -1] | (width == search.size)
                used = (np.diff(reached, axis=1, prepend=0) * done[:, None]).ravel()
                yield queries[done], reached[done, -1], rows.repeat(used), distances.repeat(used)
                short.append(queries[~done])
            waiting, width = np.concatenate(short), width * 3

    @cached_property
    def _places(self) -> np.ndarray:
        """For each row of the origin, its place among the points, if it has one."""
        places = np.zeros(self._origin.rows.max() + 1, np.intp)
        places[self._origin.rows[self._rows]] = np.arange(len(self._rows))
        return places

    def _among_training(self, table: ExampleSet) -> np.ndarray | None:
        """The rows' places among the points, if they are the very rows of the rounds' shared table."""
        pairs = list(zip(self._columns, table.columns, strict=True))
        if any(ours.base is not theirs.base for ours, theirs in pairs):
            return None
        places = self._places.take(table.origin.rows, mode="clip")
        for ours, theirs in {(id(a.rows), id(b.rows)): (a.rows, b.rows) for a, b in pairs}.values():
            rows = self._rows[places] if ours is None else ours[self._rows[places]]
            if not np.array_equal(rows, np.arange(len(table)) if theirs is None else theirs):
                return None
        return places

    def blocks(self) -> Sequence[Block]:
        stored = self._labels.repeat(self.rounds.copies(np.array(self._only or 0), self._rows))
        facts: list[tuple[Words, Cell]] = [
            ("k", self.k),
            (_("Distance"), self.measure.name),
            (_("Votes"), _("weighted by distance") if self.weighted else _("equal")),
            (_("Stored rows"), len(stored)),
            (_("Columns"), len(self.features)),
        ]
        note = _("k-NN fits no formula: it keeps the training rows and asks the nearest ones.")
        blocks: list[Block] = [Paragraph(note, "note"), Table("", [], facts)]
        if self.label.is_nominal:
            counts = np.bincount(stored, minlength=len(self.label.values)).tolist()
            blocks.append(
                Table(
                    "",
                    [_("Class"), _("Rows")],
                    [(self.label.values[code], counts[code]) for code in class_order(self.label.values)],
                )
            )
        return blocks

    def to_store(self) -> NeighbourModel:
        """One round's rows on their own."""
        model = self.round(0)
        copies = model.rounds.copies(np.array(model._only), model._rows).astype(np.intp)
        model._labels, model._points = (
            model._labels.repeat(copies),
            model._search.points.repeat(copies, axis=1),
        )
        return model

    def after_loading(self) -> None:
        size, nominal = len(self._labels), np.array([column.is_nominal for column in self.features])
        require(self.k >= 1, size, self._points.shape == (len(nominal), size), self._points.dtype == float)
        require(not self.label.is_nominal or (self._labels < len(self.label.values)))
        self.rounds, self._only, self._rows = Stacked(np.array([0, size])), 0, np.arange(size)
        self._sizes, self._search = self.rounds.sizes, Neighbours(self._points, nominal, self.measure)


class SeparateRounds(NeighbourModel):
    """For rounds with rows or scales of their own, each of which needs a search. A loop over k shares those."""

    varied = False
    """Whether other values of k are about to be tried."""

    def _prepare(self, table: ExampleSet, features: ExampleSet) -> None:
        self._table = table

    def round(self, index: int) -> NeighbourModel:
        return NeighbourModel(self._table.round(index), self.k, self.weighted, self.measure)

    def _search_round(
        self, queries: np.ndarray, offsets: np.ndarray, width: int, index: int
    ) -> tuple[np.ndarray, ...]:
        """For a round's queries: the neighbours' places, their distances, and which of them are equal rows."""
        own, rows = self._table.round(index), self.rounds.rows(index)
        known = np.flatnonzero(~own.label.missing)
        search = _new_search(own.having(own.regular), known, self.measure)
        found = search.of(queries[:, offsets[index] : offsets[index + 1]], min(width, len(known)))
        padding = (0, 0), (0, width - found.rows.shape[1])
        return (
            np.pad(self._rows.searchsorted(rows[known])[found.rows], padding),
            np.pad(found.distances, padding, constant_values=np.inf),
            np.pad(search.firsts[found.rows], padding),
        )

    def _nearest(self, table: ExampleSet, owners: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        queries, offsets, k = (
            self.measure.points(table),
            table.stacked.offsets,
            min(self.k, int(self._sizes.max())),
        )
        if len(table) * max(k, AMPLE_K) > 4 * CHUNK_CELLS:
            raise CannotBatch

        def search(width: int) -> list[np.ndarray]:
            work = partial(self._search_round, queries, offsets, width)
            cores = self.cores if queries.size >= THREAD_CELLS else 1
            return [
                np.concatenate(parts)
                for parts in zip(*threaded(work, range(self.rounds.count), cores), strict=True)
            ]

        key = SeparateRounds, self.measure, self.rounds.key, digest(queries, offsets)
        sizes = (max(k, AMPLE_K) + BEYOND, 0) if self.varied else (k + BEYOND, AMPLE_K + BEYOND)
        rows, distances, firsts = (
            array[:, : k + BEYOND] for array in self._table.memoized_up_to(key, *sizes, search)
        )
        # A round on its own scales its rows with other rounding, so it must decide any tie that matters.
        tied = np.flatnonzero(
            np.isfinite(distances[:, k]) & (distances[:, k] <= distances[:, k - 1] * (1 + CLOSE))
        )
        group = np.abs(distances[tied] - distances[tied, k, None]) <= CLOSE * distances[tied, k, None]
        labels = self._labels[rows[tied]]
        mixed = [(group & (array != array[:, k, None])).any(axis=1) for array in (labels, firsts[tied])]
        if (group[:, -1] | (mixed[0] & mixed[1])).any():
            raise CannotBatch
        rows, distances = rows[:, :k], distances[:, :k]
        if np.isfinite(distances[:, -1]).all():
            yield np.arange(len(table)), np.full(len(table), k), rows.ravel(), distances.ravel()
        else:
            real = np.isfinite(distances)
            yield np.arange(len(table)), real.sum(axis=1), rows[real], distances[real]


K = Integer(
    "k", 1, flattens="high", minimum=1, since={"9.0": 5}, initial=5, help=_("How many neighbours vote.")
)
WEIGHTED_VOTE = Boolean("weighted_vote", since={"9.0": True}, help=_("Nearer neighbours count for more."))


@learner(
    "k_nn",
    "k-NN",
    "Lazy Modeling",
    icon="locate-fixed",
    help=_(
        "Predicts from the k training rows nearest to each row: their commonest class, or their mean.\n\n"
        "Columns are not scaled, so one with large numbers drowns the others; put Normalize before it, "
        "inside the validation. A missing value leaves its column out of the distance. Among equally far "
        "rows the earlier wins. Row weights are ignored."
    ),
    keywords=_("knn nearest neighbours neighbors lazy instance"),
    parameters=[K, WEIGHTED_VOTE, *MEASURE_PARAMETERS],
    inert=KERNEL_KEYS,
    traits=Trait.BATCHED,
    depends_on={"units": "Distances add up the columns as they are."},
)
def k_nn(context: Context) -> Values:
    table = context.input(TRAINING)
    rounds = table.rounds
    ignore_weights(context, table)
    measure = chosen_measure(context, table.regular)
    settings = table, context[K], context[WEIGHTED_VOTE], measure, context.cores
    if not rounds.scaling and not (isinstance(rounds, Stacked) and rounds.count > 1):
        return {"model": NeighbourModel(*settings)}
    model = SeparateRounds(*settings)
    model.varied = context.varied(K)
    return {"model": model}
