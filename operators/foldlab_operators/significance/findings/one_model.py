"""One model's confusion matrix, whose rows are the true classes, against chance.

An extra last column counts the rows that got no prediction. `worth` is what one row counts for as evidence: less
than 1 if rows come in groups. The counts are scaled by it before a test, as Rao and Scott do.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from foldlab.catalog import UserError
from foldlab.stats import classes, contingency, count_tests, intervals
from foldlab.values.blocks import Block, Chart, Heatmap, Intervals, Paragraph, Rule
from foldlab.values.class_order import class_order
from foldlab.views.scores import percent, score_axis
from foldlab_operators import _
from foldlab_operators.significance.findings.conclusion import (
    Conclusion,
    Figure,
    confidence_level,
    odds,
    restated,
)

BASELINES = {
    "majority class": _("always answering with the commonest class"),
    "uniform guessing": _("guessing each class equally often"),
    "one half": _("being right half of the time"),
}
FIGURES = (
    "accuracy",
    "baseline",
    "correct",
    "rows",
    "wilson_low",
    "wilson_high",
    "clopper_pearson_low",
    "clopper_pearson_high",
    "cohens_h",
    "cramers_v",
    "min_expected",
    "chi_square",
    "chi_square_p",
    "fisher_p",
)
_RELIABLE_COUNT = 5
_MOST_FISHER_CLASSES = 200


def _heatmap(cells: np.ndarray, names: Sequence[str], scale: Literal["counts", "signed"]) -> Heatmap:
    rows = class_order(names)
    columns, titles = [*rows, len(names)][: cells.shape[1]], [*names, "?"]
    return Heatmap(
        [titles[i] for i in rows], [titles[i] for i in columns], cells[np.ix_(rows, columns)], scale
    )


def matrix(confusion: np.ndarray, names: Sequence[str]) -> list[Block]:
    counted = _heatmap(confusion, names, "counts")
    return [Chart(_("Confusion matrix"), [counted], _("Predicted class"), _("True class"))]


def binomial(confusion: np.ndarray, baseline: str, alpha: float, worth: float = 1.0) -> Conclusion:
    correct, n = int(np.trace(confusion)), int(confusion.sum())
    accuracy, trials = correct / n, max(round(n * worth), 1)
    share = {
        "majority class": float(classes.majority_share(confusion)),
        "uniform guessing": 1 / len(confusion),
        "one half": 0.5,
    }[baseline]
    outcome = count_tests.binomial(round(accuracy * trials), trials, share)
    wilson, exact = (
        make(correct * worth, n * worth, 1 - alpha) for make in (intervals.wilson, intervals.clopper_pearson)
    )
    words = {
        "accuracy": percent(accuracy),
        "share": percent(share),
        "baseline": BASELINES[baseline],
        "odds": odds(outcome.p, alpha),
    }
    if outcome.rejects(alpha):
        verdict = _(
            "The accuracy of {accuracy} is significantly above the {share} of {baseline} ({odds}).", **words
        )
    else:
        verdict = _(
            "The accuracy of {accuracy} was not shown to be above the {share} of {baseline} ({odds}).",
            **words,
        )
    verdict = _("{correct} of {rows} answers are right. {verdict}", correct=correct, rows=n, verdict=verdict)
    lows, highs = zip(wilson, exact, strict=True)
    chart = Chart(
        _("Accuracy with {level} confidence intervals", level=confidence_level(alpha)),
        [
            Intervals(["Wilson", "Clopper–Pearson"], [accuracy] * 2, lows, highs),
            Rule(_("Baseline"), "x", share),
        ],
        _("Accuracy"),
        **score_axis("accuracy", [share, *exact], "x"),
    )
    return Conclusion(
        _("Binomial test, one-sided"),
        _("The true accuracy is at most {share}.", share=words["share"]),
        _("The true accuracy is above {share}.", share=words["share"]),
        "k",
        outcome,
        alpha,
        Figure("cohens_h", _("Cohen's h"), count_tests.cohens_h(accuracy, share), ".3g"),
        verdict,
        [
            Figure(
                "correct", _("Correct answers (k)") if worth == 1 else _("Correct answers"), correct, ".0f"
            ),
            Figure("rows", _("Test rows"), n, ".0f"),
            Figure("accuracy", _("Accuracy"), accuracy, ".1%"),
            Figure("baseline", _("Baseline"), share, ".1%"),
            Figure("wilson_low", _("Wilson interval, from"), wilson.low, ".1%"),
            Figure("wilson_high", _("Wilson interval, to"), wilson.high, ".1%"),
            Figure("clopper_pearson_low", _("Clopper–Pearson interval, from"), exact.low, ".1%"),
            Figure("clopper_pearson_high", _("Clopper–Pearson interval, to"), exact.high, ".1%"),
        ],
        []
        if worth == 1
        else [
            Paragraph(
                _("The grouped rows are worth {count} independent ones; k is out of those.", count=trials),
                "note",
            )
        ],
        details=[chart],
    )


def association(
    confusion: np.ndarray, names: Sequence[str], test: str, alpha: float, worth: float = 1.0
) -> Conclusion:
    """`test` is `chi-square`, `Fisher exact`, or `automatic`: Fisher when an expected count is small."""
    pearson = contingency.chi_square(confusion * worth)
    sparse = pearson.min_expected < _RELIABLE_COUNT
    notes = [
        Paragraph(_("This tests association, not correctness: a model that is always wrong passes."), "note")
    ]
    figures = [Figure("min_expected", _("Smallest expected count"), pearson.min_expected)]
    too_large = len(confusion) > _MOST_FISHER_CLASSES
    if test == "Fisher exact" and too_large:
        raise UserError(
            _("Fisher's test takes at most {most} classes; choose chi-square.", most=_MOST_FISHER_CLASSES)
        )
    if test == "Fisher exact" or (test == "automatic" and sparse and not too_large):
        fisher = contingency.fisher_exact(np.rint(confusion * worth).astype(np.int64))
        name, symbol, outcome = _("Fisher's exact test"), "P(table)", fisher.outcome
        figures.append(Figure("fisher_p", _("p of Fisher's test"), outcome.p, ".3g", hidden=True))
        if fisher.draws:
            sampled = _(
                "Too many tables to list: p is estimated from {count} random ones.", count=fisher.draws
            )
            notes.append(Paragraph(sampled, "note"))
    else:
        name, symbol, outcome = _("Chi-square test of independence"), "χ²", pearson.outcome
        if sparse:
            caution = _(
                "An expected count is under 5, so p is unreliable; prefer Fisher's test or more rows."
            )
            notes.append(Paragraph(caution, "warning"))
    if outcome.rejects(alpha):
        verdict = _(
            "The predictions depend significantly on the true class ({odds}).", odds=odds(outcome.p, alpha)
        )
    else:
        verdict = _(
            "The predictions were not shown to depend on the true class ({odds}).",
            odds=odds(outcome.p, alpha),
        )
    surplus = confusion - np.outer(confusion.sum(1), confusion.sum(0)) / confusion.sum()
    chart = Chart(
        _("Observed counts minus those expected under H0"),
        [_heatmap(surplus, names, "signed")],
        _("Predicted class"),
        _("True class"),
    )
    return Conclusion(
        name,
        _("The predicted class is independent of the true class."),
        _("The predicted class depends on the true class."),
        symbol,
        outcome,
        alpha,
        Figure("cramers_v", _("Cramér's V"), pearson.cramers_v, ".3g"),
        verdict,
        [*figures, *restated("chi_square", _("χ² statistic"), pearson.outcome, outcome)],
        notes,
        [chart],
    )
