"""Fitted trees as plain arrays, and the records that the compiled code shares with Python."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldlab.values import require, storable
from foldlab_operators.common.compiled import kernels

NOISE = 1e-9
"""Scores this close are equal."""
VOTE_CELLS = 1 << 20
MISSING_RANK = (1 << 31) - 1
GAIN_RATIO, INFORMATION_GAIN, GINI_INDEX, ACCURACY, LEAST_SQUARE = range(5)


def record(integers: str, reals: str) -> np.dtype:
    fields = [*((name, "f8") for name in reals.split()), *((name, "i4") for name in integers.split())]
    return np.dtype(fields, align=True)


NODE = record(
    "column first count gap had_gaps code parent level size answer start end", "threshold score weight mean"
)
"""A node splits on `column`, or is a leaf if that is -1. It has `count` children from `first` on: for a number,
`threshold` or less and then more; for a nominal column, in the order of their `code`. Missing values go to the
child `gap`, if it is not -1; `had_gaps` tells whether any did in training.
`answer` is the predicted class, and `start` and `end` serve only while growing."""
LIMITS = record(
    "criterion later prepruning depth split_size leaf_size alternatives tried random_splits join_missing seed",
    "gain small_share",
)
CANDIDATE = record("column place side", "score")
"""A column's best split: after which `place` of its sorted rows, and the branch (`side`) of missing values."""


@storable("trees")
@dataclass(frozen=True, eq=False)
class Trees:
    """Trees one after another. `totals` has each node's weight of each class."""

    nodes: np.ndarray
    totals: np.ndarray
    roots: np.ndarray
    splits: np.ndarray
    """The column of each node, or -1 where it is a leaf by growth or by pruning."""

    @classmethod
    def joined(cls, grown: Sequence[tuple[np.ndarray, np.ndarray]]) -> Trees:
        """From each tree's nodes and totals, numbered from its own root."""
        sizes = np.array([len(nodes) for nodes, _totals in grown])
        roots = sizes.cumsum() - sizes
        nodes = np.concatenate([nodes.view(np.uint8) for nodes, _totals in grown]).view(NODE)
        shift = roots.repeat(sizes)
        nodes["first"] += shift
        nodes["parent"] += shift
        return cls(nodes, np.concatenate([totals for _nodes, totals in grown]), roots, nodes["column"].copy())

    def cut(self, depth: int) -> Trees:
        """The top `depth` levels."""
        return replace(self, splits=np.where(self.nodes["level"] < depth, self.splits, np.int32(-1)))

    def children(self, parents: np.ndarray) -> np.ndarray:
        counts = self.nodes["count"][parents]
        return (self.nodes["first"][parents] - (counts.cumsum() - counts)).repeat(counts) + np.arange(
            counts.sum()
        )

    def levels(self) -> Iterator[np.ndarray]:
        """The nodes that split, level by level from the roots."""
        nodes = self.roots
        while len(nodes := nodes[self.splits[nodes] >= 0]):
            yield nodes
            nodes = self.children(nodes)

    @cached_property
    def inner(self) -> np.ndarray:
        return np.concatenate([self.roots[:0], *self.levels()])

    @cached_property
    def _width(self) -> int:
        return int(self.splits.max(initial=-1)) + 1

    @property
    def leaf_count(self) -> int:
        return int((self.nodes["count"][self.inner] - 1).sum()) + len(self.roots)

    @property
    def explained(self) -> np.ndarray:
        """For a numeric label, the squared error that each node removes by having a mean apart from its parent's."""
        nodes = self.nodes
        return nodes["weight"] * (nodes["mean"] - nodes["mean"][nodes["parent"]]) ** 2

    def only(self, index: int) -> Trees:
        return replace(self, roots=self.roots[index : index + 1])

    def reached(self, numbers: np.ndarray, roots: np.ndarray) -> np.ndarray:
        """The node at which each row stops, from its entry in `roots`, which is shaped (trees, rows).

        `numbers` is shaped (columns, rows), with NaN for missing and -1 for an unseen nominal value.
        """
        if self._width > len(numbers):
            raise IndexError("A tree splits on a column that it was not given.")
        ends = roots.astype(np.int64, order="C")
        kernels(f"{__package__}._descent").descend(self.nodes, self.splits, numbers, ends)
        return ends

    def summed(self, numbers: np.ndarray, roots: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """For each line of `answers`, which has a number for every node, each row's sum over these trees."""
        size = numbers.shape[1]
        total, step = np.zeros((len(answers), size)), max(1, VOTE_CELLS // max(size, 1))
        for first in range(0, len(roots), step):
            ends = self.reached(numbers, roots[first : first + step, None].repeat(size, axis=1))
            total += [line.take(ends).sum(axis=0) for line in answers]
        return total

    def after_loading(self) -> None:
        """Compiled code checks no bounds, so each branch must lead to a later node that no other leads to."""
        nodes, splits = self.nodes, self.splits
        require(nodes.dtype == NODE, splits.dtype == np.int32, nodes.shape == splits.shape == (len(nodes),))
        require(self.roots.dtype.kind == "i", self.roots >= 0, self.roots < len(nodes))
        at = np.flatnonzero(splits >= 0)
        first, count, gap = (nodes[field][at].astype(np.int64) for field in ("first", "count", "gap"))
        least = np.where(np.isnan(nodes["threshold"][at]), 1, 2)
        require(first > at, count >= least, first + count <= len(nodes), gap < count)
        order = first.argsort()
        require((first + count)[order][:-1] <= first[order][1:])
