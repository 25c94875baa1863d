"""The confusion matrix and the rates of each class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from foldlab.messages import Words, _
from foldlab.stats.classes import Counts, Rate, class_counts
from foldlab.values.blocks import Bars, Block, Cell, Chart, Each, Fact, Headline, Heatmap, Paragraph, Table
from foldlab.values.evidence import Evidence
from foldlab.values.table import ExampleSet
from foldlab.views.scores import percent

MOST_CLASSES, MOST_DRAWN = 2000, 200
RATES: tuple[tuple[Rate, Words], ...] = (
    ("tpr", _("TPR (recall)")),
    ("tnr", "TNR"),
    ("fpr", "FPR"),
    ("fnr", "FNR"),
    ("precision", _("precision")),
    ("f1", "F"),
)


@dataclass(frozen=True, eq=False)
class ConfusionTable(Table):
    """Laid out as in RapidMiner: a row for each predicted class and a column for each true one.

    With `cut`, a class and a threshold, it is that class against the rest, predicted by its confidence.
    """

    classes: Sequence[Words] = field(kw_only=True)
    counts: np.ndarray = field(kw_only=True)
    evidence: Evidence = field(kw_only=True)
    cut: tuple[int, float] | None = field(default=None, kw_only=True)

    def count_at(self, row: int, column: int) -> float | None:
        """None outside the counts."""
        size = len(self.counts)
        return float(self.counts[column - 1, row]) if row < size and 1 <= column <= size else None

    def examples(self, row: int, column: int) -> ExampleSet:
        """The rows that a cell counts."""
        rows = self.evidence.rows
        if self.cut is None or rows.confidences is None:
            chosen = (rows.predicted == row) & (rows.truth == column - 1)
        else:
            code, threshold = self.cut
            scores = rows.confidences[code]
            chosen = ((scores >= threshold) == (row == 0)) & ((rows.truth == code) == (column == 1))
            chosen &= ~rows.unpredicted & ~np.isnan(scores)
        return self.evidence.examples(np.flatnonzero(chosen))


def confusion_table(
    title: Words,
    classes: Sequence[Words],
    counts: np.ndarray,
    evidence: Evidence,
    cut: tuple[int, float] | None = None,
) -> ConfusionTable:
    """`counts` is indexed [true, predicted]. Many long names get numbers, to keep the columns narrow."""
    rates, size = class_counts(counts), len(classes)
    precision, recall = rates.precision, rates.recall
    numbered = size > 4 and sum(max(len(str(name)) - 3, 0) for name in classes) > 80

    def row(index: int) -> list[Cell]:
        if index == size:
            return [_("class recall"), *map(percent, recall), ""]
        name = _(
            "pred. {name}",
            name=_("{number}: {name}", number=index + 1, name=classes[index]) if numbered else classes[index],
        )
        return [name, *counts[:, index].tolist(), percent(precision[index])]

    header: list[Words] = [
        "",
        *(_("true {name}", name=name) for name in (range(1, size + 1) if numbered else classes)),
        _("class precision"),
    ]
    diagonal = frozenset((index, index + 1) for index in range(size))
    return ConfusionTable(
        title,
        header,
        Each(size + 1, row),
        diagonal,
        1,
        classes=classes,
        counts=counts,
        evidence=evidence,
        cut=cut,
    )


def confusion(evidence: Evidence, scope: Words) -> Block:
    if len(evidence.classes) > MOST_CLASSES:
        text = _("There is no confusion matrix for more than {count} classes.", count=MOST_CLASSES)
        return Paragraph(text, "note")
    weighted = evidence.rows.weights is not None
    title = (
        _("Confusion matrix: {scope}, weighted", scope=scope)
        if weighted
        else _("Confusion matrix: {scope}", scope=scope)
    )
    return confusion_table(title, evidence.classes, evidence.rows.confusion, evidence)


def counts_of(evidence: Evidence) -> Counts:
    return Counts.of_margins(*(margin[0] for margin in evidence.rows.pooled.margins))


def rates_chart(evidence: Evidence) -> Chart:
    counts = counts_of(evidence)
    rates = (_("precision"), counts.precision), (_("recall"), counts.recall), (_("F measure"), counts.f1)
    bars = [Bars(name, evidence.classes, heights) for name, heights in rates]
    return Chart(_("Each class against the rest"), bars, x_unit="percent", x_range=(0, 1))


def class_rates(evidence: Evidence, scope: Words) -> list[Block]:
    counts, answered = counts_of(evidence), evidence.rows.answered
    true = np.bincount(answered.truth, answered.counts, len(evidence.classes))
    rates = [getattr(counts, rate) for rate, _name in RATES]
    rows: list[list[Cell]] = [
        [name, float(true[code]), *(percent(rate[code]) for rate in rates)]
        for code, name in enumerate(evidence.classes)
    ]
    rows += [
        [name, total, *(percent(float(mean(rate))) for rate, _name in RATES)]
        for name, total, mean in (
            (_("macro average"), "", counts.macro),
            (_("micro average"), float(true.sum()), counts.micro),
        )
    ]
    balanced, macro_f = (percent(float(counts.macro(rate))).words for rate in ("recall", "f1"))
    blocks: list[Block] = [
        Headline(
            [
                Fact(_("balanced accuracy"), balanced, _("the mean recall of the classes")),
                Fact(_("macro F"), macro_f, _("the mean F of the classes")),
            ]
        ),
        Table(
            _("Each class against the rest: {scope}", scope=scope),
            [_("Class"), _("Rows"), *(name for _rate, name in RATES)],
            rows,
            footer=2,
        ),
        Paragraph(
            _(
                "Macro is the mean over the classes for which a rate is defined, so a rare class counts as "
                "much as a common one. Micro adds up the counts first, so every row counts the same."
            ),
            "note",
        ),
    ]
    if 5 <= len(evidence.classes) <= MOST_DRAWN:
        blocks.append(confusion_chart(evidence))
    return blocks


def confusion_chart(evidence: Evidence) -> Chart:
    heatmap = Heatmap(evidence.classes, evidence.classes, evidence.rows.confusion.T)
    return Chart(
        _("Which classes are confused"), [heatmap], _("true class"), _("predicted class"), square=True
    )
