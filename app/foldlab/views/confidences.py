"""What a model's confidences are worth for one class: precision against recall, lift and gain, and calibration."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from foldlab.messages import Number, Words, _
from foldlab.stats.calibration import brier_score, reliability
from foldlab.stats.roc import RocCurve, curve
from foldlab.values.blocks import (
    Alternatives,
    Beside,
    Block,
    Cell,
    Chart,
    Fact,
    Headline,
    Later,
    Layer,
    Paragraph,
    Rule,
    Section,
    Series,
    Table,
)
from foldlab.values.evidence import Evidence
from foldlab.views.scores import percent, score

BINS = 10
MOST_POINTS = 2000


@dataclass(frozen=True, eq=False)
class RankedRows:
    """The tested rows that have a confidence for the class `name`; `truth` marks those of that class."""

    name: str
    truth: np.ndarray
    confidences: np.ndarray
    weights: np.ndarray | None

    @classmethod
    def of(cls, evidence: Evidence, code: int) -> "RankedRows":
        rows = evidence.rows.answered
        assert rows.confidences is not None
        kept, counts = ~np.isnan(rows.confidences[code]), rows.counts
        weights = None if counts is None else counts[kept]
        return cls(evidence.classes[code], rows.truth[kept] == code, rows.confidences[code][kept], weights)

    @cached_property
    def curve(self) -> RocCurve:
        return curve(self.truth, self.confidences, self.weights)

    @property
    def share(self) -> float:
        return float(np.average(self.truth, weights=self.weights))


def thinned(full: RocCurve) -> np.ndarray:
    """The points to draw: of a long curve, those on both sides of evenly spaced marks, which keeps its corners."""
    length = full.fpr + full.tpr
    if len(length) <= MOST_POINTS:
        return np.arange(len(length))
    marks = length.searchsorted(np.linspace(0, 2, MOST_POINTS // 2))
    return np.unique(np.r_[marks - 1, marks, len(length) - 1].clip(0, len(length) - 1))


def by_class(view: Callable[[int], list[Block]], evidence: Evidence) -> list[Block]:
    """The view of the positive class's code or, with more than two, a choice of each against the rest."""
    if len(evidence.classes) == 2:
        return view(evidence.rows.positive)
    options = [Section(name, Later(partial(view, code))) for code, name in enumerate(evidence.classes)]
    return [Alternatives(_("Class against the rest"), options)]


def of_class(
    view: Callable[[RankedRows, Words], list[Block]], evidence: Evidence, scope: Words, code: int
) -> list[Block]:
    rows = RankedRows.of(evidence, code)
    if rows.curve.flag:
        return [
            Paragraph(
                _('This needs tested rows both of the class "{name}" and of another.', name=rows.name), "note"
            )
        ]
    return view(rows, scope)


def precision_recall(rows: RankedRows, scope: Words) -> list[Block]:
    found = rows.curve
    kept = thinned(found)
    recall, precision = found.tpr[kept], found.precision[kept]
    # Each rise in recall comes at the precision of its end, so the area under the steps is the average precision.
    steps = Series(scope, recall.repeat(2)[1:-1], precision[1:].repeat(2))
    guessing = Series(_("guessing"), [0, 1], [rows.share] * 2, "dashed")
    facts = [
        Fact(_("average precision"), percent(found.average_precision).words, _("the area under the curve")),
        Fact(_("guessing"), percent(rows.share).words, _('the share of "{name}"', name=rows.name)),
    ]
    title = _("Precision against recall (positive class: {name})", name=rows.name)
    chart = Chart(
        title,
        [steps, guessing],
        _("recall"),
        _("precision"),
        x_unit="percent",
        y_unit="percent",
        y_range=(0, 1),
    )
    note = _(
        "A lower threshold finds more of the class and admits more false alarms. For a rare class this shows the "
        "trade more clearly than the ROC curve."
    )
    return [Headline(facts), chart, Paragraph(note, "note")]


def lift(rows: RankedRows, scope: Words, bins: int = BINS) -> list[Block]:
    found, taken = rows.curve, np.arange(1, bins + 1) / bins
    gains, kept = found.gain(taken), thinned(found)
    verdict = _(
        'The {taken:.0%} of the rows with the highest confidence hold {gain} of the class "{name}", which is '
        "{lift:.1f} times what guessing finds.",
        taken=taken[0],
        gain=percent(gains[0]),
        name=rows.name,
        lift=gains[0] / taken[0],
    )
    axis = _("rows taken, highest confidence first")
    layers = [
        Series(scope, found.taken[kept], found.tpr[kept]),
        Series(_("perfect"), [0, rows.share, 1], [0, 1, 1], "faint"),
        Series(_("guessing"), [0, 1], [0, 1], "dashed"),
    ]
    found_so_far = _('"{name}" found', name=rows.name)
    gain = Chart(_("Gain"), layers, axis, found_so_far, x_unit="percent", y_unit="percent")
    lifts: list[Layer] = [Series("", taken, gains / taken, "line+points"), Rule(_("guessing"), "y", 1.0)]
    ratio = Chart(
        _("Lift"),
        lifts,
        axis,
        _("times what guessing finds"),
        x_unit="percent",
        y_range=(0, max(gains / taken)),
    )
    within = np.diff(gains, prepend=0) * bins * rows.share
    cells: list[list[Cell]] = [
        [percent(share), percent(hits), percent(total), Number(total / share, ".2f")]
        for share, hits, total in zip(taken, within, gains, strict=True)
    ]
    header = [_("Rows taken"), _("The class's share in this step"), _("Gain"), _("Lift")]
    return [Paragraph(verdict, "verdict"), Beside([gain, ratio]), Table(_("Step by step"), header, cells)]


def calibration(rows: RankedRows, scope: Words) -> list[Block]:
    found = reliability(rows.truth, rows.confidences, rows.weights, BINS)
    own, plain = (brier_score(rows.truth, each, rows.weights) for each in (rows.confidences, rows.share))
    facts = [
        Fact(_("Brier score"), score("", own).words, _("mean squared error of the confidence; 0 is perfect")),
        Fact(
            _("guessing"),
            score("", plain).words,
            _("with a confidence of {share} for all", share=percent(rows.share)),
        ),
    ]
    layers = [
        Series(scope, found.confidences, found.shares, "line+points"),
        Series(_("perfect"), [0, 1], [0, 1], "dashed"),
    ]
    stated, true = _("mean confidence"), _('true share of "{name}"', name=rows.name)
    title = _("Calibration (positive class: {name})", name=rows.name)
    chart = Chart(title, layers, stated, true, square=True, x_unit="percent", y_unit="percent")
    cells: list[list[Cell]] = [
        [
            _("{low:.0%} to {high:.0%}", low=start, high=start + 1 / BINS),
            float(weight),
            percent(mean),
            percent(share),
        ]
        for start, weight, mean, share in zip(*found, strict=True)
    ]
    table = Table(_("By confidence"), [_("Confidence"), _("Rows"), stated, true], cells)
    note = _(
        "Below the diagonal the model promises the class more often than it comes true, and above it less often. "
        "A point of few rows is uncertain."
    )
    return [Headline(facts), Beside([chart, table]), Paragraph(note, "note")]
