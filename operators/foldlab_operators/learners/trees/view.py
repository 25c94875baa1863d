"""Reading a tree in the table's own names and values: as a drawing, as rules, as gains and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

import numpy as np

from foldlab.catalog import Words
from foldlab.values import Column, Json
from foldlab.values.blocks import (
    Alternatives,
    Block,
    Branch,
    Cell,
    Number,
    Paragraph,
    Section,
    Table,
    Tabs,
    Tree,
)
from foldlab.values.class_order import class_order
from foldlab_operators import _, ngettext
from foldlab_operators.common.attribute_weights import AttributeWeights
from foldlab_operators.learners.trees.nodes import GINI_INDEX, INFORMATION_GAIN, MISSING_RANK, Trees

DRAWN_NODES = 500
DRAWN_DEPTH = 30
JSON_DEPTH = 100
"""JSON readers take about twice as many levels of nesting."""
SHOWN_TREES = 5
SHOWN_ROWS = 200
COUNTED_CLASSES = 4
"""Up to this many classes, a leaf states the count of each."""
_SCORES = (_("gain ratio"), _("gain"), _("Gini gain"), _("accuracy"), _("variance explained"))

Route = dict[tuple[int, str], tuple[Words, bool]]
"""The tests on the way to a node, by column and kind, each with whether missing values pass it too."""


class TreeReader:
    """Describes the first of `trees`, or all as a forest."""

    def __init__(self, trees: Trees, label: Column, features: Sequence[Column], criterion: int) -> None:
        self.trees, self.nodes, self.root = trees, trees.nodes, int(trees.roots[0])
        self.label, self.features, self.criterion = label, features, criterion
        self._order = class_order(label.values)

    def _branches(self, index: int) -> list[tuple[int, str]]:
        """Each child with its key in JSON, in RapidMiner's order: `>`, `<=` or by value, then `?`."""
        node, feature = self.nodes[index], self.features[self.trees.splits[index]]
        children = range(node["first"], node["first"] + node["count"])
        if not feature.is_nominal:
            keyed = list(zip(children, ("<=", ">", "?"), strict=False))
            return [keyed[1], keyed[0], *keyed[2:]]
        codes = self.nodes["code"][children].tolist()
        known = [
            (child, feature.values[code])
            for child, code in zip(children, codes, strict=True)
            if code != MISSING_RANK
        ]
        return sorted(known, key=lambda pair: pair[1]) + [(children[-1], "?")] * (len(known) < len(codes))

    def _tests(self, index: int) -> Iterator[tuple[int, str, Words, bool]]:
        """Each child, the kind and words of its test, and whether missing values go there as well."""
        node, feature = self.nodes[index], self.features[self.trees.splits[index]]
        threshold = float(node["threshold"])
        for child, key in self._branches(index):
            gap = child == node["first"] + node["gap"]
            if gap and (key == "?" or threshold == np.inf):
                yield child, "?", _("is missing"), False
            elif threshold == np.inf:
                yield child, "known", _("is known"), False
            elif feature.is_nominal:
                yield child, "=", f"= {key}", False
            else:
                edge: Cell = Number(threshold, ".12g" if abs(threshold) >= 1e5 else ".6g")
                if feature.kind == "date_time":
                    edge = Column.of_numbers("", [threshold], "date_time").tolist()[0]
                sign = "≤" if key == "<=" else ">"
                yield child, sign, _("{sign} {edge}", sign=sign, edge=edge), gap and bool(node["had_gaps"])

    def _answer(self, index: int) -> Words:
        if self.label.is_nominal:
            return self.label.values[self.nodes["answer"][index]]
        return Number(float(self.nodes["mean"][index]), ".6g").words

    def _rows(self, index: int) -> Words:
        return ngettext("{n} row", "{n} rows", int(self.nodes["size"][index]))

    def _counts(self, index: int) -> Words:
        if not 0 < len(self.label.values) <= COUNTED_CLASSES:
            return self._rows(index)
        counts: list[Words] = [
            Number(count, ",.0f" if count % 1 == 0 or count >= 100 else ".3g").words
            for count in self.trees.totals[index, self._order].tolist()
        ]
        return reduce(lambda first, second: _("{first} / {second}", first=first, second=second), counts)

    def _branch(self, index: int, condition: Words, depth: int) -> Branch:
        shares = self.trees.totals[index, self._order].tolist() if self.label.is_nominal else ()
        if self.trees.splits[index] < 0:
            return Branch(self._answer(index), condition, self._counts(index), shares)
        if not depth:
            return Branch("…", condition, self._counts(index), shares)
        children = [
            self._branch(child, _or_missing(test, gap), depth - 1)
            for child, _kind, test, gap in self._tests(index)
        ]
        note = _(
            "{criterion} {score:.3f}",
            criterion=_SCORES[self.criterion],
            score=float(self.nodes["score"][index]),
        )
        return Branch(
            self.features[self.trees.splits[index]].name,
            condition,
            self._counts(index),
            shares,
            children,
            note,
        )

    def drawing(self) -> list[Block]:
        sizes = np.cumsum([self.nodes["count"][level].sum() for level in self.trees.levels()])
        depth = min(max(int((sizes < DRAWN_NODES).sum()), 1), DRAWN_DEPTH)
        classes = [self.label.values[code] for code in self._order]
        blocks: list[Block] = [Tree("", self._branch(self.root, "", depth), classes)]
        if 0 < len(self.label.values) <= COUNTED_CLASSES:
            note = _("Each node counts its training rows: {classes}.", classes=" / ".join(classes))
            blocks.insert(0, Paragraph(note, "note"))
        if depth < len(sizes):
            blocks.append(Paragraph(_("Only the top {count} levels are drawn.", count=depth + 1), "note"))
        return blocks

    def _condition(self, index: int) -> Words:
        """All that a row must meet to reach a node. Of two bounds on one side of a column, the tighter stays."""
        steps = []
        while index != self.root:
            steps.append(index)
            index = int(self.nodes["parent"][index])
        route: Route = {}
        for step in reversed(steps):
            parent = int(self.nodes["parent"][step])
            kind, test, gap = next(found[1:] for found in self._tests(parent) if found[0] == step)
            key = int(self.trees.splits[parent]), kind
            route[key] = test, gap and route.get(key, ("", True))[1]
        tests: list[Words] = [
            _("{column} {test}", column=self.features[column].name, test=_or_missing(test, gap))
            for (column, _kind), (test, gap) in route.items()
        ]
        return _all_of(tests) if tests else _("always")

    def _largest(self, nodes: np.ndarray) -> list[int]:
        return nodes[np.argsort(-self.nodes["size"][nodes], kind="stable")[:SHOWN_ROWS]].tolist()

    def rules(self) -> list[Block]:
        """One for each leaf, those with the most rows first."""
        every = np.append(self.root, self.trees.children(self.trees.inner))
        leaves = every[self.trees.splits[every] < 0]
        rows: list[list[Cell]] = []
        for leaf in self._largest(leaves):
            rows.append([self._condition(leaf), self._answer(leaf), int(self.nodes["size"][leaf])])
            if self.label.is_nominal:
                rows[-1].append(Number(self.trees.totals[leaf].max() / self.nodes["weight"][leaf], ".1%"))
        header = [_("If"), _("Then"), _("Rows"), _("Correct")][: len(rows[0])]
        note = _("Only the {count} rules that cover the most rows are shown.", count=len(rows))
        return [Table(_("Rules"), header, rows), *[Paragraph(note, "note")] * (len(leaves) > len(rows))]

    def _impurity(self, nodes: np.ndarray) -> np.ndarray:
        shares = self.trees.totals[nodes] / self.nodes["weight"][nodes, None]
        if self.criterion <= INFORMATION_GAIN:
            return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=1) + 0.0
        return 1 - ((shares**2).sum(axis=1) if self.criterion == GINI_INDEX else shares.max(axis=1))

    def gains(self) -> list[Block]:
        """The calculation behind each split, as one would do it by hand."""
        name = (_("Entropy"), _("Entropy"), _("Gini index"), _("Error"), "")[self.criterion]
        header: list[Words] = [_("Where"), _("Split on"), _("Rows")]
        ratio = [] if self.criterion else [_("Split information"), _("Gain ratio")]
        header += (
            [name, _("After the split"), _("Gain"), *ratio] if name else [_("Mean"), _("Variance explained")]
        )
        rows: list[list[Cell]] = []
        for index in self._largest(self.trees.inner):
            node, children = self.nodes[index], self.trees.children(np.array([index]))
            where = _("the root") if index == self.root else self._condition(index)
            rows.append([where, self.features[self.trees.splits[index]].name, int(node["size"])])
            if not name:
                rows[-1] += [Number(float(node["mean"]), ".6g"), Number(float(node["score"]), ".1%")]
                continue
            shares = self.nodes["weight"][children] / node["weight"]
            before, after = self._impurity(np.array([index]))[0], shares @ self._impurity(children)
            numbers = before, after, before - after, -shares @ np.log2(shares), node["score"]
            rows[-1] += [Number(float(number), ".3f") for number in islice(numbers, len(header) - 3)]
        note = _("Only the {count} splits with the most rows are shown.", count=len(rows))
        return [
            Table(_("Splits"), header, rows),
            *[Paragraph(note, "note")] * (len(self.trees.inner) > len(rows)),
        ]

    def _facts(self) -> Table:
        facts: list[tuple[Words, Cell]] = [
            (_("Leaves"), self.trees.leaf_count),
            (_("Levels"), len(list(self.trees.levels())) + 1),
            (_("Training rows"), int(self.nodes["size"][self.root])),
            (_("Columns"), len(self.features)),
        ]
        count = len(self.trees.roots)
        return Table("", [], [(_("Trees"), count), *facts] if count > 1 else facts)

    def blocks(self, importance: AttributeWeights) -> list[Block]:
        if not len(self.trees.inner):
            note = _("No split was good enough, so the tree is one leaf. To get more, prune less.")
            return [Paragraph(note, "note"), *self.drawing()]
        sections = [
            Section(_("Tree"), self.drawing()),
            Section(_("Rules"), self.rules()),
            Section(_("Splits"), self.gains()),
            Section(_("Importance"), [importance.chart(_("Importance")), self._facts()]),
        ]
        return [Tabs(sections)]

    def forest(self, importance: AttributeWeights) -> list[Block]:
        shown = [
            Section(
                _("Tree {number}", number=index + 1),
                TreeReader(self.trees.only(index), self.label, self.features, self.criterion).drawing(),
            )
            for index in range(min(len(self.trees.roots), SHOWN_TREES))
        ]
        return [self._facts(), importance.chart(_("Importance")), Alternatives(_("The first trees"), shown)]

    def json(self, index: int | None = None) -> Json:
        index = self.root if index is None else index
        node, column = self.nodes[index], self.trees.splits[index]
        if column >= 0 and node["level"] < JSON_DEPTH:
            feature, branches = self.features[column], self._branches(index)
            gap = dict(branches).get(node["first"] + node["gap"], "?")
            return {
                "column": feature.name,
                "threshold": None if feature.is_nominal else float(node["threshold"]),
                "branches": {key: self.json(child) for child, key in branches},
            } | ({} if gap == "?" else {"missing": gap})
        leaf: Json = {"size": int(node["size"])} | ({"truncated": True} if column >= 0 else {})
        if not self.label.is_nominal:
            return {"prediction": float(node["mean"])} | leaf
        counts = dict(zip(self.label.values, self.trees.totals[index].tolist(), strict=True))
        return {"prediction": self.label.values[node["answer"]], "counts": counts} | leaf


def _or_missing(test: Words, gap: bool) -> Words:
    return _("{condition} or missing", condition=test) if gap else test


def _all_of(tests: Sequence[Words]) -> Words:
    half = len(tests) // 2
    return (
        _("{first} and {second}", first=_all_of(tests[:half]), second=_all_of(tests[half:]))
        if half
        else tests[0]
    )
