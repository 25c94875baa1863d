"""A model made of trees: one for each round, or a forest."""

from __future__ import annotations

import copy
from collections.abc import Sequence

import numpy as np

from foldlab.catalog import Words
from foldlab.values import Column, ExampleSet, Json, Prediction, Predictor, matched, storable, with_prediction
from foldlab.values.blocks import Block
from foldlab_operators.common.attribute_weights import AttributeWeights
from foldlab_operators.learners.trees.growing import numbers_of
from foldlab_operators.learners.trees.nodes import LEAST_SQUARE, Trees
from foldlab_operators.learners.trees.view import TreeReader


@storable("tree_model", "kind _title trees criterion")
class TreeModel(Predictor):
    """A decision tree for each round. `criterion` is the one that scored the splits."""

    def __init__(
        self, kind: str, title: str, label: Column, features: Sequence[Column], trees: Trees, criterion: int
    ) -> None:
        super().__init__(label, features)
        self.kind, self._title, self.trees, self.criterion = kind, title, trees, criterion

    def apply(self, table: ExampleSet) -> ExampleSet:
        known = matched(table, self.features)
        numbers = numbers_of(known.columns, len(table))
        for line, column in zip(numbers, known.columns, strict=True):
            if column.is_nominal and column is not table[column.name]:  # an unseen value is not a missing one
                line[column.missing & ~table[column.name].missing] = -1
        return with_prediction(table, self.label, self._predict(table, numbers))

    def predict(self, table: ExampleSet) -> Prediction:
        return self._predict(table, numbers_of(table.columns, len(table)))

    def _predict(self, table: ExampleSet, numbers: np.ndarray) -> Prediction:
        trees = self.trees
        roots = trees.roots[table.stacked.owners] if len(trees.roots) > 1 else trees.roots.repeat(len(table))
        ends = trees.reached(numbers, roots[None])[0]
        if not self.label.is_nominal:
            return Prediction(trees.nodes["mean"][ends])
        return Prediction(
            trees.nodes["answer"][ends], trees.totals.take(ends, 0).T / trees.nodes["weight"][ends]
        )

    def round(self, index: int) -> TreeModel:
        model = copy.copy(self)
        model.trees = self.trees.only(index) if len(self.trees.roots) > 1 else self.trees
        return model

    def _shares(self, amounts: np.ndarray) -> np.ndarray:
        """Each column's share of an amount that every split has."""
        inner = self.trees.inner
        sums = np.bincount(self.trees.splits[inner], amounts[inner], len(self.features))
        return sums / (sums.sum() or 1)

    def importance(self, normalize: bool = False) -> AttributeWeights:
        """Each column's share of the splits' scores, each counted by the weight of its node."""
        nodes = self.trees.nodes
        if self.criterion == LEAST_SQUARE:
            amounts = np.bincount(nodes["parent"], self.trees.explained, len(nodes))
        else:
            amounts = nodes["score"] * nodes["weight"]
        return AttributeWeights.of(
            [column.name for column in self.features], self._shares(amounts), normalize
        )

    def summed_scores(self) -> AttributeWeights:
        """The `weights` of RapidMiner's later edition, which adds up the bare scores and omits unused columns."""
        nodes = self.trees.nodes
        shares = self._shares(nodes["score"] / (nodes["size"] if self.criterion == LEAST_SQUARE else 1))
        used = np.unique(self.trees.splits[self.trees.inner])
        return AttributeWeights.of([self.features[index].name for index in used], shares[used])

    @property
    def title(self) -> Words:
        return self._title

    def _reader(self) -> TreeReader:
        """Of the first round, which for a forest has all the trees."""
        return TreeReader(self.round(0).trees, self.label, self.features, self.criterion)

    def blocks(self) -> Sequence[Block]:
        return self._reader().blocks(self.importance())

    def json(self) -> Json:
        return super().json() | {"tree": self._reader().json()}


@storable("rule_model")
class RuleModel(TreeModel):
    """A tree that is shown as one rule for each leaf."""

    def blocks(self) -> Sequence[Block]:
        return self._reader().rules()


@storable("forest_model", "majority")
class ForestModel(TreeModel):
    """The mean of its trees' confidences or numbers or, with `majority`, of their votes."""

    majority = False

    def round(self, index: int) -> TreeModel:
        return self

    def _predict(self, table: ExampleSet, numbers: np.ndarray) -> Prediction:
        trees, nodes = self.trees, self.trees.nodes
        if not self.label.is_nominal:
            answers = nodes["mean"][None]
        elif self.majority:
            answers = nodes["answer"] == np.arange(len(self.label.values))[:, None]
        else:
            answers = np.divide(trees.totals.T, nodes["weight"], order="C")
        result = trees.summed(numbers, trees.roots, answers) / len(trees.roots)
        return Prediction.of_confidences(result, 1e-12) if self.label.is_nominal else Prediction(result[0])

    def blocks(self) -> Sequence[Block]:
        return self._reader().forest(self.importance())

    def json(self) -> Json:
        return Predictor.json(self) | {"trees": len(self.trees.roots), "weights": self.importance().weights}
