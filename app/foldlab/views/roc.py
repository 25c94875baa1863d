"""The ROC curve of one class against the rest: each round's, the pooled one, and the equal-error point."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from foldlab.messages import Words, _
from foldlab.stats.roc import RocCurve
from foldlab.values.blocks import Block, Chart, Paragraph, Series
from foldlab.values.evidence import Evidence
from foldlab.views.classes import ConfusionTable, confusion_table
from foldlab.views.confidences import RankedRows, by_class, thinned
from foldlab.views.scores import percent

MOST_ROUNDS = 30


@dataclass(frozen=True, eq=False)
class RocChart(Chart):
    """`curve` is the pooled one in full, and `code` the class that counts as positive."""

    curve: RocCurve = field(kw_only=True)
    evidence: Evidence = field(kw_only=True)
    code: int = field(kw_only=True)

    def point_at(self, threshold: float) -> int:
        """The point of the curve at which confidences from `threshold` up are called positive."""
        return int(np.count_nonzero(self.curve.thresholds >= threshold)) - 1

    def confusion_at(self, point: int) -> ConfusionTable:
        tp, fp, classes = self.curve.tp, self.curve.fp, self.evidence.classes
        counts = np.array([[tp[point], tp[-1] - tp[point]], [fp[point], fp[-1] - fp[point]]])
        names = [classes[self.code], classes[1 - self.code] if len(classes) == 2 else _("other")]
        cut = self.code, float(self.curve.thresholds[point])
        return confusion_table(_("Confusion matrix at this threshold"), names, counts, self.evidence, cut)


def roc(evidence: Evidence, scope: Words) -> list[Block]:
    return by_class(partial(_of_class, evidence, scope), evidence)


def curve_points(full: RocCurve) -> tuple[np.ndarray, np.ndarray]:
    kept = thinned(full)
    return full.fpr[kept], full.tpr[kept]


def _of_class(evidence: Evidence, scope: Words, code: int) -> list[Block]:
    rows, name = evidence.rows, evidence.classes[code]
    pooled = RankedRows.of(evidence, code).curve
    if pooled.flag:
        text = _('A ROC curve needs tested rows both of the class "{name}" and of another.', name=name)
        return [Paragraph(text, "note")]
    shown = min(rows.count, MOST_ROUNDS) if rows.count > 1 else 0
    label = _("each round") if shown == rows.count else _("the first {count} rounds", count=shown)
    each = [RankedRows.of(evidence.round(index), code).curve for index in range(shown)]
    layers = [
        Series(_("{scope}: AUC {auc:.3f}", scope=scope, auc=pooled.auc), *curve_points(pooled)),
        *(Series(label, *curve_points(one), "faint") for one in each if not one.flag),
        Series(_("EER {rate}", rate=percent(pooled.eer)), [pooled.eer], [1 - pooled.eer], "points"),
        Series(_("guessing"), [0, 1], [0, 1], "dashed"),
    ]
    title = _("ROC curve (positive class: {name})", name=name)
    axes = _("false positive rate (FPR)"), _("true positive rate (TPR)")
    return [RocChart(title, layers, *axes, curve=pooled, evidence=evidence, code=code)]
