"""Learners on one data set, judged by the scores of their folds or repeated splits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldlab.catalog import UserError
from foldlab.stats import fold_tests
from foldlab.stats.criteria import MEASURES
from foldlab.values import Json
from foldlab.values.blocks import (
    Block,
    Boxes,
    Cell,
    Chart,
    Intervals,
    Layer,
    Paragraph,
    Rule,
    Series,
    Table,
)
from foldlab.views.scores import is_percentage, score, score_axis
from foldlab_operators import _, ngettext
from foldlab_operators.significance.findings.bayesian import bayesian
from foldlab_operators.significance.findings.conclusion import (
    Conclusion,
    Figure,
    confidence_level,
    criterion_words,
    restated,
)
from foldlab_operators.significance.findings.pair_tests import (
    Contenders,
    Duel,
    PairTest,
    compare,
    follow_up,
    verdict_on_many,
)

TESTS = ("automatic", "corrected t", "paired t", "5x2cv t", "5x2cv F", "Bayesian correlated t")
T_FIGURES = ("difference", "difference_low", "difference_high", "standard_error", "cohens_d")
FIGURES = (
    *T_FIGURES,
    "five_by_two_t",
    "five_by_two_t_p",
    "five_by_two_f",
    "five_by_two_f_p",
    "p_first_better",
    "p_equivalent",
    "p_second_better",
)
_H0 = _("The models have the same expected score.")
_H1 = _("The models differ in expected score.")


@dataclass(frozen=True)
class FoldDesign:
    """How the rounds came about. `overlap` is test rows over training rows; 0 if independent or unknown."""

    overlap: float
    repeated: bool = False
    five_by_two: bool = False


@dataclass(frozen=True)
class FoldScores:
    """Each model's scores, round by round. `paired` means that the models share their rounds."""

    names: Sequence[str]
    scores: Sequence[np.ndarray]
    criterion: str
    """Empty for the numbers of a typed table."""
    higher_is_better: bool
    designs: Sequence[FoldDesign]
    paired: bool = True
    limits: tuple[float, float] = (-math.inf, math.inf)
    baseline: float | None = None
    """The accuracy of always answering with the commonest class."""

    @cached_property
    def field(self) -> Contenders:
        return Contenders(
            self.names,
            np.array([scores.mean() for scores in self.scores]),
            self.higher_is_better,
            percent=is_percentage(self.criterion),
        )

    def intervals(self, alpha: float) -> np.ndarray:
        """Each model's corrected interval. It is cut to the limits of the criterion."""
        bounds = np.array(
            [
                fold_tests.mean_interval(scores, design.overlap, 1 - alpha)
                for scores, design in zip(self.scores, self.designs, strict=True)
            ]
        )
        return np.clip(bounds, *self.limits)

    def overview(self, alpha: float) -> list[Block]:
        """The box plot and the ranked table."""
        if len(self.names) == 1:
            return self._alone(alpha)
        field, bounds = self.field, self.intervals(alpha)
        id, words = self.criterion, criterion_words(self.criterion)
        rows: list[list[Cell]] = [
            [
                1 + sum(field.sign * field.gap(other, model) > 0 for other in field.order),
                self.names[model],
                score(id, *fold_tests.summary(self.scores[model])),
                *(score(id, end) for end in bounds[model]),
            ]
            for model in field.order
        ]
        level = confidence_level(alpha)
        header = [_("Rank"), _("Model"), _("Mean ± SD"), _("{level} interval, from", level=level), _("to")]
        boxes = Boxes(
            [self.names[model] for model in field.order], [self.scores[model] for model in field.order]
        )
        layers: list[Layer] = [boxes]
        shown = list(self.scores)
        if self.baseline is not None:
            rows.append(["", _("(commonest class)"), score(id, self.baseline), "", ""])
            layers.append(Rule(_("Commonest class"), "x", self.baseline))
            shown.append(np.array([self.baseline]))
        return [
            Chart(_("Scores of the rounds"), layers, words, **score_axis(id, np.concatenate(shown), "x")),
            Table(_("Models ranked by {criterion}", criterion=words), header, rows, frozenset({(0, 1)})),
        ]

    def _alone(self, alpha: float) -> list[Block]:
        """With a single model: its mean, and the rounds around it."""
        (scores,), ((low, high),) = self.scores, self.intervals(alpha)
        # A typed table's one column is often named after its criterion.
        id = self.names[0] if self.names[0] in MEASURES else self.criterion
        words, found = criterion_words(id), fold_tests.summary(scores)
        verdict = ngettext(
            "Over {n} round, the {criterion} is {value} (mean ± SD).",
            "Over {n} rounds, the {criterion} is {value} (mean ± SD).",
            len(scores),
            criterion=words,
            value=score(id, *found),
        )
        layers: list[Layer] = [
            Series("", np.arange(len(scores)) + 1, scores, "points"),
            Rule(_("mean {value}", value=score(id, found.mean)), "y", found.mean),
        ]
        note = _(
            "The mean's {level} interval runs from {low} to {high}. A test needs a second model to compare with.",
            level=confidence_level(alpha),
            low=score(id, low),
            high=score(id, high),
        )
        chart = Chart(_("Scores of the rounds"), layers, _("round"), words, **score_axis(id, scores, "y"))
        return [Paragraph(verdict, "verdict"), chart, Paragraph(note, "note")]

    def json(self, alpha: float) -> Json:
        bounds = self.intervals(alpha).tolist()
        models = [
            {
                "name": self.names[model],
                "mean": float(self.scores[model].mean()),
                "sd": fold_tests.summary(self.scores[model]).sd,
                "interval": bounds[model],
                "scores": self.scores[model].tolist(),
            }
            for model in self.field.order
        ]
        return {
            "criterion": self.criterion or _("score"),
            "higher_is_better": self.higher_is_better,
            "paired": self.paired,
            "models": models,
        }


def compare_folds(table: FoldScores, test: str, alpha: float, rope: float = 0.01) -> Conclusion:
    """`test` is ANOVA or one of TESTS. Scores that are not paired get Welch's t test."""
    design = table.designs[0]
    if test == "automatic":
        test = "corrected t"
    if test == "ANOVA":
        finding = _anova(table, alpha)
    elif test == "Bayesian correlated t":
        finding = bayesian(table.field, table.scores, design.overlap, alpha, rope)
    elif test.startswith("5x2cv"):
        if not design.five_by_two:
            raise UserError(
                _("The 5x2cv tests need five repeats of two folds; validate that way, or choose corrected t.")
            )
        finding = compare(_five_by_two_test(table, test), table.field, alpha)
    else:
        finding = compare(_t_test(table, alpha, corrected=test == "corrected t"), table.field, alpha)
    return replace(finding, notes=[*_cautions(table, test), *finding.notes])


def _anova(table: FoldScores, alpha: float) -> Conclusion:
    overlap = float(np.mean([design.overlap for design in table.designs]))
    if table.paired:
        name = _("Repeated-measures ANOVA, corrected for shared training rows")
        found = fold_tests.repeated_anova(np.transpose(table.scores), overlap)
    else:
        name, found = (
            _("One-way ANOVA, corrected for shared training rows"),
            fold_tests.one_way_anova(table.scores, overlap),
        )
    pairs = follow_up(_t_test(table, alpha, corrected=True), table.field, found.outcome, alpha)
    return Conclusion(
        name if overlap else _("ANOVA"),
        _H0,
        _H1,
        "F",
        found.outcome,
        alpha,
        Figure("eta_squared", _("eta squared"), found.eta_squared, ".3g"),
        verdict_on_many(pairs, found.outcome),
        [
            Figure("between", _("Sum of squares between the models"), found.between),
            Figure("residual", _("Sum of squares of the residuals"), found.residual),
        ],
        pairs=pairs,
    )


def _cautions(table: FoldScores, test: str) -> list[Paragraph]:
    design, cautions = table.designs[0], []
    if not table.paired:
        cautions.append(
            _(
                "The results do not share their splits, so the test is unpaired and less sensitive. To pair "
                "them, use Compare Models, or give every validation the same local random seed."
            )
        )
    if test == "paired t" and design.overlap:
        cautions.append(
            _("Rounds share training rows, so this test finds too many differences; use corrected t.")
        )
    elif test.startswith("5x2cv"):
        cautions.append(
            _("The 5x2cv tests can give up to three times α in false alarms; corrected t is safer.")
        )
    elif design.repeated and not design.five_by_two:
        cautions.append(
            _(
                "Repeats reuse the same rows, so false alarms can exceed α. One "
                "10-fold run is the safer design."
            )
        )
    return [Paragraph(caution, "warning") for caution in cautions]


def _t_test(table: FoldScores, alpha: float, corrected: bool) -> PairTest:
    overlaps = [design.overlap * corrected for design in table.designs]
    field, level = table.field, confidence_level(alpha)

    def duel(first: int, second: int) -> Duel:
        a, b = table.scores[first], table.scores[second]
        if table.paired:
            test = fold_tests.paired_t(a, b, overlaps[0])
        else:
            test = fold_tests.welch_t(a, b, (overlaps[first], overlaps[second]))
        low, high = test.interval(1 - alpha)
        label = field.difference(first, second).label
        chart = Chart(
            _("The difference with its {level} confidence interval", level=level),
            [Intervals([label], [test.mean], [low], [high]), Rule(_("No difference"), "x", 0.0)],
            criterion_words(table.criterion),
            x_unit="percent" if field.percent else "plain",
        )
        figures = [
            Figure("standard_error", _("Standard error"), test.se, field.gap_format.lstrip("+")),
            Figure("difference_low", _("{level} interval, from", level=level), low, field.gap_format),
            Figure("difference_high", _("{level} interval, to", level=level), high, field.gap_format),
        ]
        return Duel(test.outcome, _cohens_d(test), figures, [chart])

    if not table.paired:
        name = (
            _("Welch's t test, corrected for shared training rows") if any(overlaps) else _("Welch's t test")
        )
    else:
        name = _("Corrected t test (Nadeau and Bengio)") if any(overlaps) else _("Paired t test")
    return PairTest(name, "t", _H0, _H1, duel)


def _five_by_two_test(table: FoldScores, test: str) -> PairTest:
    by_f = test == "5x2cv F"

    def duel(first: int, second: int) -> Duel:
        a, b = table.scores[first], table.scores[second]
        found = fold_tests.five_by_two(a, b)
        outcome = found.f if by_f else found.t
        figures = [
            *restated("five_by_two_t", _("Dietterich's t"), found.t, outcome),
            *restated("five_by_two_f", _("Alpaydin's F"), found.f, outcome),
        ]
        return Duel(outcome, _cohens_d(fold_tests.paired_t(a, b)), figures)

    name = _("5x2cv F test (Alpaydin)") if by_f else _("5x2cv t test (Dietterich)")
    return PairTest(name, "F" if by_f else "t", _H0, _H1, duel)


def _cohens_d(test: fold_tests.MeanTest) -> Figure:
    return Figure("cohens_d", _("Cohen's d"), test.cohens_d, ".3g")
