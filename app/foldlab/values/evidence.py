"""What a Performance is computed from: each round's test rows, truth, predictions and confidences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.stats.groups import group_codes
from foldlab.stats.predictions import Confidences, Predictions
from foldlab.stats.radix_sort import positions_in
from foldlab.values.class_order import class_order, natural_positive
from foldlab.values.column import Column
from foldlab.values.model import Prediction, with_prediction
from foldlab.values.rounds import Stacked
from foldlab.values.table import ExampleSet, Origin
from foldlab.values.terms import kind_term


@dataclass(frozen=True, eq=False)
class Evidence:
    """The predictions behind a Performance, round by round, from which every score and chart is computed.

    Args:
        rows: The truth, predictions, confidences and weights, and where each round starts.
        label: The label without its rows.
        origin: Which row each prediction is about.
        source: A table that holds those rows, if there is one.

    >>> truth, guess = Column.of_texts("y", "aabb"), Column.of_texts("guess", "abbb")
    >>> scored = ExampleSet([truth, guess], {"y": "label", "guess": "prediction"})
    >>> evidence = Evidence.of(scored)
    >>> evidence.classes, evidence.rows.confusion.astype(int).tolist()
    (('a', 'b'), [[1, 1], [0, 2]])
    """

    rows: Predictions
    label: Column
    """Its value list gives the classes: the scored label's, then any further training classes."""
    origin: Origin
    source: ExampleSet | None

    @classmethod
    def of(
        cls, table: ExampleSet, weighted: bool = True, positive: str | None = None, natural: bool = False
    ) -> Evidence:
        """The evidence in a table that Apply Model delivered. Rows without a label are skipped.

        Args:
            table: It has a label and a prediction.
            weighted: Whether its weights count.
            positive: The positive class; by default the second one of the training data.
            natural: Whether, by default, names such as "no" and "yes" decide the positive class instead.
        """
        label, prediction = table.label, table.prediction
        if label.is_nominal != prediction.is_nominal:
            message = _(
                'The label "{name}" is {found} but its predictions are {expected}; give the label the same '
                "type in the training and the test table.",
                name=label.name,
                found=kind_term(label.kind),
                expected=kind_term(prediction.kind),
            )
            raise UserError(message, "retyped-column", column=label.name)
        classes = tuple(dict.fromkeys(label.values + prediction.values))
        if natural and not positive and len(classes) == 2:
            positive = natural_positive(classes)
        rows = Predictions(
            label.data,
            prediction.codes_in(classes) if classes else prediction.data,
            table.stacked.offsets,
            len(classes),
            confidences_in(table, classes),
            table.weights if weighted else None,
            _positive(classes, prediction.values, positive) if classes else 0,
        )
        origin, unlabelled = table.origin, label.missing
        if np.count_nonzero(unlabelled):
            rows, origin = rows.where(~unlabelled), Origin(origin.key, origin.rows[~unlabelled])
        return cls(rows, Column(label.name, label.kind, label.emptied().base, classes), origin, table)

    @classmethod
    def joined(cls, parts: Sequence[Evidence]) -> Evidence:
        """The rounds of all parts, one after another. Classes match by text."""
        first = parts[0]
        if len(parts) == 1:
            return first
        if any(part.label.is_nominal != first.label.is_nominal for part in parts):
            raise UserError(
                _("Scores of classes and scores of numbers cannot be combined; keep to one kind of label.")
            )
        classes = tuple(dict.fromkeys(value for values in {p.classes: 0 for p in parts} for value in values))
        each = [part._in_classes(classes) for part in parts]
        confidences = [rows.stored_confidences.runs for rows in each if rows.stored_confidences]
        weights = (np.ones(len(rows.truth)) if rows.weights is None else rows.weights for rows in each)
        rows = replace(
            each[0],
            truth=np.concatenate([rows.truth for rows in each]),
            predicted=np.concatenate([rows.predicted for rows in each]),
            offsets=Stacked.of_sizes(np.concatenate([rows.sizes for rows in each])).offsets,
            stored_confidences=Confidences(*chain(*confidences)) if len(confidences) == len(each) else None,
            weights=np.concatenate([*weights]) if any(rows.weights is not None for rows in each) else None,
        )
        one_origin = all(part.origin.key == first.origin.key for part in parts)
        origin = Origin(
            first.origin.key if one_origin else 0, np.concatenate([part.origin.rows for part in parts])
        )
        whole = one_origin and first.source is not None and first.source.origin.whole
        source = first.source if whole or all(part.source is first.source for part in parts) else None
        return cls(rows, replace(first.label, values=classes), origin, source)

    def _in_classes(self, classes: tuple[str, ...]) -> Predictions:
        rows = self.rows
        if classes == self.classes:
            return rows
        codes = np.array([*map(classes.index, self.classes), -1], np.int32)
        confidences = None
        if rows.confidences is not None:
            confidences = np.zeros((len(classes), len(rows.truth)))
            confidences[codes[:-1]] = rows.confidences
        return replace(
            rows,
            truth=codes[rows.truth],
            predicted=codes[rows.predicted],
            class_count=len(classes),
            positive=int(codes[rows.positive]),
            stored_confidences=None if confidences is None else Confidences(confidences),
        )

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for a numeric label."""
        return self.label.values

    def in_source(self, positions: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Where the rows behind these predictions stand in `source`, which must exist."""
        assert self.source is not None
        return positions_in(self.source.origin.rows, self.origin.rows[positions])

    @cached_property
    def groups(self) -> np.ndarray | None:
        """Each prediction's group by the column with the role `batch`, counted from 0. None without one."""
        column = None if self.source is None else self.source.with_role("batch")
        return None if column is None else group_codes(column.data[self.in_source()])

    @cached_property
    def ordered(self) -> Evidence:
        """The same with its classes in `class_order`, as views show them."""
        classes = tuple(self.classes[code] for code in class_order(self.classes))
        return replace(self, rows=self._in_classes(classes), label=replace(self.label, values=classes))

    def to_store(self) -> Evidence:
        """Of the source, a file keeps only the groups."""
        source, batch = self.source, None if self.source is None else self.source.with_role("batch")
        return replace(self, source=None if source is None or batch is None else source.having([batch]))

    def pooled(self) -> Evidence:
        """All rounds as one."""
        return self if self.rows.count == 1 else replace(self, rows=self.rows.pooled)

    def round(self, index: int, count: int = 1) -> Evidence:
        """Only the round at `index`, or `count` rounds from there on."""
        start, end = self.rows.offsets[[index, index + count]]
        return replace(
            self,
            rows=self.rows.round(index, count),
            origin=Origin(self.origin.key, self.origin.rows[start:end]),
        )

    @property
    def positive(self) -> str:
        """The name of the positive class."""
        return self.classes[self.rows.positive]

    def tested_on(self, table: ExampleSet) -> Evidence:
        """The same, with `table`, from which the tested rows were selected, as its source."""
        return Evidence(
            self.rows, self.label, self.origin, table if table.origin.key == self.origin.key else None
        )

    def shares_splits(self, other: Evidence) -> bool:
        """Whether both tested the same rows in the same rounds."""
        if not (
            np.array_equal(self.rows.offsets, other.rows.offsets)
            and np.array_equal(self.origin.rows, other.origin.rows)
        ):
            return False
        theirs = replace(other.label, base=other.rows.truth)
        return np.array_equal(self.rows.truth, theirs.codes_in(self.classes) if self.classes else theirs.data)

    def examples(self, positions: np.ndarray) -> ExampleSet:
        """The rows behind these predictions, each with its round, label, prediction and confidences."""
        rows = self.rows.take(positions, np.array([0, len(positions)]))
        if self.source is None:
            table = ExampleSet([replace(self.label, base=rows.truth)], {self.label.name: "label"})
        else:
            table = self.source.take(self.in_source(positions))
        numbers = [Column.of_numbers("(row)", self.origin.rows[positions] + 1, "integer")]
        if self.rows.count > 1:
            numbers.append(Column.of_numbers("(round)", self.rows.owners[positions] + 1, "integer"))
        table = table.having([*numbers, *table.columns])
        return with_prediction(table, self.label, Prediction(rows.predicted, rows.confidences))

    def positions_of(self, examples: ExampleSet) -> np.ndarray:
        """Where the rows that `examples` gave stand among these predictions."""
        span = int(self.origin.rows.max()) + 1
        keys = self.rows.owners.astype(np.int64) * span + self.origin.rows
        wanted = examples["(row)"].data - 1
        if self.rows.count > 1:
            wanted += (examples["(round)"].data - 1) * span
        return positions_in(keys, wanted)


def confidences_in(table: ExampleSet, classes: tuple[str, ...]) -> Confidences | None:
    """A class that the model does not know has confidence 0."""
    holders = {role: name for name, role in table.roles.items()}
    names = [holders.get(f"confidence_{value}") for value in classes]
    if not any(names):
        return None
    return Confidences([np.zeros(len(table)) if name is None else table[name].data for name in names])


def _positive(classes: tuple[str, ...], trained: tuple[str, ...], chosen: str | None) -> int:
    if not chosen:
        return classes.index(trained[1]) if len(trained) > 1 else len(classes) - 1
    if chosen not in classes:
        raise UserError(
            _(
                'There is no class "{name}"; set positive class to one of: {names}.',
                name=chosen,
                names=name_list(classes),
            ),
            depends_on_rows=True,
        )
    return classes.index(chosen)
