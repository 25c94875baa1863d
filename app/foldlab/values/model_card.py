"""What a saved model tells about itself: the columns that it expects, how they were distributed, and its score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.messages import Message, Number, Words, _, ngettext
from foldlab.names import name_list, respellings
from foldlab.stats.shift import count_shift, summary_shift
from foldlab.values.base import Json
from foldlab.values.blocks import Block, Cell, Paragraph, Table
from foldlab.values.column import Column
from foldlab.values.export import number_text
from foldlab.values.retyping import as_number, retyped
from foldlab.values.storage import require, storable
from foldlab.values.table import ExampleSet
from foldlab.values.terms import kind_term, term

MOST_POINTS = 101
MOST_VALUES = 100
"""A column with more values, such as names, is not summed up: the summary would be the data."""
ALPHA, SMALLEST_SHIFT = 0.01, 0.1
"""A shift must be significant over all columns together, and move this share of the rows."""


@storable("column_profile")
@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """How a column was distributed in training.

    For numbers, `counts` has how many rows were below each of `points`, and how many at or below it. For a nominal
    column it has the rows of each value.
    """

    column: Column
    points: np.ndarray
    counts: np.ndarray
    missing: int

    def after_loading(self) -> None:
        shape = (len(self.column.values),) if self.column.is_nominal else (2, len(self.points))
        require(self.points.ndim == 1, self.counts.shape == shape or not self.counts.size, self.missing >= 0)

    @classmethod
    def of(cls, column: Column) -> ColumnProfile:
        missing, empty = int(column.missing.sum()), column.emptied()
        if column.is_nominal and len(column.values) > MOST_VALUES:
            odd = tuple(v for v in column.values if (n := as_number(v)) == n and number_text(n) != v)  # 007
            return cls(Column(column.name, column.kind, empty.base, odd), np.empty(0), np.empty(0), missing)
        if column.is_nominal:
            return cls(empty, np.empty(0), column.counts(), missing)
        known = np.sort(column.data[~column.missing])
        points = np.unique(
            known[np.linspace(0, len(known) - 1, min(len(known), MOST_POINTS)).astype(np.intp)]
        )
        counts = np.stack([known.searchsorted(points, "left"), known.searchsorted(points, "right")])
        return cls(empty, points, counts, missing)

    def shift(self, column: Column) -> tuple[float, float]:
        """The share of the rows that have moved, and its p-value."""
        if not self.counts.size or column.is_nominal != self.column.is_nominal:
            return 0.0, 1.0
        if column.is_nominal:
            codes = column.codes_in(self.column.values)[~column.missing]
            counts = np.bincount(codes + 1, minlength=len(self.counts) + 1)
            return count_shift([0, *self.counts], counts, SMALLEST_SHIFT)
        known, low, high = column.data[~column.missing], self.points[0], self.points[-1]
        if high > low and len(known) and np.mean((known < 2 * low - high) | (known > 2 * high - low)) > 0.5:
            return 1.0, 0.0  # a test needs several rows, but another unit shows in one
        test = summary_shift(self.points, self.counts, known)
        return test.statistic, test.p

    def typical(self) -> float:
        """The commonest value's code, or about the median."""
        if not self.counts.size:
            return self.column.blank
        if self.column.is_nominal:
            return int(self.counts.argmax())
        return float(self.points[self.counts[1].searchsorted(self.counts[1, -1] / 2)])

    def summary(self) -> Cell:
        column = self.column
        if column.is_nominal or not len(self.points):
            return name_list(column.values if self.counts.size else ())
        low, high = Column.of_numbers("", self.points[[0, -1]], column.kind).tolist()
        if column.is_numeric:
            low, high = Number(low, ".6g"), Number(high, ".6g")
        return _("{low} to {high}", low=low, high=high)


@storable("estimate")
@dataclass(frozen=True)
class ValidatedScore:
    """The main criterion of the validation or test that a model came from."""

    criterion: str
    score: Number
    method: Words
    fair: bool
    """False if the card's cautions give a reason to doubt it."""


@storable("model_card")
@dataclass(frozen=True, eq=False)
class ModelCard:
    """What is saved beside a model. A model that was read from a file has it as `card`."""

    columns: tuple[ColumnProfile, ...]
    rows: int
    label: Column | None = None
    id: str | None = None
    """The column that named the rows in training."""
    estimate: ValidatedScore | None = None
    cautions: tuple[Message, ...] = ()
    tried: bool = False
    """Whether the model scored the typical row when it was saved, and so must when it is read."""
    left_out: tuple[str, ...] = ()
    """The steps before the model that the file does not hold."""

    def after_loading(self) -> None:
        require(isinstance(self.label, Column | None), isinstance(self.id, str | None), self.rows >= 0)

    def typical_row(self) -> ExampleSet:
        return ExampleSet(profile.column.with_data(np.array([profile.typical()])) for profile in self.columns)

    def conformed(self, table: ExampleSet) -> ExampleSet:
        """With the spelling of training, and its types where a file leaves them open, as for the classes 1, 2 and 3."""
        wanted = [profile.column for profile in self.columns] + ([] if self.label is None else [self.label])
        known = {name for name in (*(like.name for like in wanted), self.id) if name}
        names = respellings((name for name in table.names if name not in known), known)
        claims = Counter([*table.names, *names.values()])
        table = table.renamed({old: new for old, new in names.items() if claims[new] == 1})
        return table.with_columns(retyped(table[like.name], like) for like in wanted if like.name in table)

    def shift_warning(self, table: ExampleSet) -> Message | None:
        """Names the columns whose values, or whose share of missing ones, differ clearly from training."""
        present = [profile for profile in self.columns if profile.column.name in table]
        shifted = []
        for profile in present:
            column = table[profile.column.name]
            gaps = int(column.missing.sum())
            then, now = [profile.missing, self.rows - profile.missing], [gaps, len(table) - gaps]
            tests = profile.shift(column), count_shift(then, now, SMALLEST_SHIFT)
            if any(size >= SMALLEST_SHIFT and p < ALPHA / (2 * len(present)) for size, p in tests):
                shifted.append(column.name)
        if not shifted:
            return None
        if self.left_out:
            return _(
                "The new rows differ from the training rows in: {names}. {advice}",
                names=name_list(shifted),
                advice=self.remarks[-1],
            )
        return _(
            "The new rows differ from the training rows in: {names}. The model may do worse here than its "
            "estimate says; check the units and where the rows come from.",
            names=name_list(shifted),
        )

    @property
    def verdict(self) -> Message:
        if self.estimate is None:
            return _("This model has no validated estimate.")
        criterion, score, method = term(self.estimate.criterion), self.estimate.score, self.estimate.method
        if not self.estimate.fair:
            return _(
                "Measured, but not to be expected on new rows: {criterion} {score} ({method}).",
                criterion=criterion,
                score=score,
                method=method,
            )
        return _(
            "Expect on new rows: {criterion} {score} ({method}).",
            criterion=criterion,
            score=score,
            method=method,
        )

    @property
    def remarks(self) -> Sequence[Message]:
        """The cautions, and then what new rows must go through first."""
        steps = _(
            "The file does not hold these steps, so new rows must go through them first: {steps}. Save Model "
            "includes them.",
            steps=name_list(self.left_out),
        )
        return (*self.cautions, steps) if self.left_out else self.cautions

    def blocks(self) -> Sequence[Block]:
        rows: list[list[Cell]] = [
            [
                p.column.name,
                kind_term(p.column.kind),
                p.summary(),
                Number(p.missing / max(self.rows, 1), ".0%"),
            ]
            for p in self.columns
        ]
        return [
            *([] if self.label is None else [Paragraph(self.verdict, "verdict")]),
            *(Paragraph(caution, "warning") for caution in self.remarks),
            Paragraph(ngettext("Trained on {n} row.", "Trained on {n} rows.", self.rows), "note"),
            Table(
                _("Columns that it expects"), [_("Column"), _("Type"), _("In training"), _("Missing")], rows
            ),
        ]

    def json(self) -> Json:
        estimate = self.estimate and {
            "criterion": self.estimate.criterion,
            "value": self.estimate.score.value,
            "std": self.estimate.score.deviation,
            "method": self.estimate.method,
            "fair": self.estimate.fair,
        }
        columns = {profile.column.name: profile.column.kind for profile in self.columns}
        return {"columns": columns, "rows": self.rows, "estimate": estimate, "cautions": self.remarks}
