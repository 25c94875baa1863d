"""What one test found, and how that reads on screen, in JSON and in a log."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from foldlab.catalog import Message, Words
from foldlab.stats.hypothesis_tests import Continuous, HypothesisTest
from foldlab.values import Json
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab.values.terms import term
from foldlab_operators import _
from foldlab_operators.significance.findings.charts import equation, null_chart
from foldlab_operators.significance.findings.pairs import Pairs

LOGGED = (
    "statistic",
    "p_value",
    "critical_value",
    "effect_size",
    "df",
    "df2",
    "significant",
    "significant_pairs",
)
"""What every finding can log, besides its own figures."""

_FLAGS = {
    "no_difference": _("The models do not differ anywhere in these data, so the statistic is 0 and p is 1."),
    "zero_variance": _("The differences never vary, so the statistic would divide by zero."),
    "degenerate_table": _("Only one row or one column has any counts, so the statistic is 0 and p is 1."),
    "perfect_agreement": _(
        "Every data set gives the same order, so F is infinite and p is computed exactly."
    ),
    "single_class": _("The test rows hold only one class, so the AUC is undefined."),
    "empty_sample": _("One of the samples has no values."),
}


@dataclass(frozen=True)
class Figure:
    """A number that belongs to a finding. `key` names it in JSON and in a log."""

    key: str
    label: Message
    value: float
    format: str = ".4g"
    hidden: bool = False
    """Whether it is only for JSON and logs, as when the view shows it as the statistic."""


@dataclass(frozen=True)
class Conclusion:
    """`threshold` replaces the outcome's own critical value. `details` follow the table of figures."""

    test: Message
    h0: Message
    h1: Message
    symbol: str
    outcome: HypothesisTest
    alpha: float
    effect: Figure
    verdict: Message
    figures: Sequence[Figure] = ()
    notes: Sequence[Paragraph] = ()
    details: Sequence[Block] = ()
    pairs: Pairs | None = None
    threshold: float | None = None
    picture: Sequence[Block] = ()
    """The chart that makes the verdict's point."""

    @property
    def critical(self) -> float:
        return self.outcome.critical(self.alpha) if self.threshold is None else self.threshold

    @property
    def significant(self) -> bool:
        return self.outcome.rejects(self.alpha)

    def numbers(self) -> dict[str, float]:
        df = (*self.outcome.df, math.nan, math.nan)[:2]
        common = (
            self.outcome.statistic,
            self.outcome.p,
            self.critical,
            self.effect.value,
            *df,
            self.significant,
        )
        pairs = len(self.pairs.differing) if self.pairs else self.significant
        own = {figure.key: float(figure.value) for figure in (self.effect, *self.figures)}
        return dict(zip(LOGGED, map(float, (*common, pairs)), strict=True)) | own

    def json(self) -> Json:
        return {
            "test": self.test,
            "h0": self.h0,
            "h1": self.h1,
            "verdict": self.verdict,
            "alpha": self.alpha,
            "statistic_name": self.symbol,
            "effect_size_name": self.effect.key,
            **self.numbers(),
            "significant": self.significant,
            "flag": self.outcome.flag,
            "notes": [note.text for note in self.notes],
            **(self.pairs.json() if self.pairs else {}),
        }

    @property
    def warnings(self) -> list[Paragraph]:
        return [note for note in self.notes if note.style == "warning"]

    def blocks(self) -> list[Block]:
        return [Paragraph(self.verdict, "verdict"), *self.warnings, *self.picture, *self.evidence()]

    def evidence(self) -> list[Block]:
        """What the verdict rests on."""
        outcome = self.outcome
        blocks: list[Block] = [Table(self.test, (), self._facts())]
        if outcome.flag:
            blocks.append(Paragraph(_FLAGS[outcome.flag], "note"))
        blocks += [note for note in self.notes if note.style != "warning"]
        blocks += self.details
        if self.pairs:
            blocks += self.pairs.blocks()
        if outcome.null:
            blocks.append(null_chart(outcome.null, self.symbol, outcome.statistic, self.critical))
        return blocks

    def _facts(self) -> list[Sequence[Cell]]:
        outcome = self.outcome
        rows: list[Sequence[Cell]] = [
            (_("H0 (null hypothesis)"), self.h0),
            (_("H1 (alternative)"), self.h1),
            (_("Statistic {symbol}", symbol=self.symbol), Number(outcome.statistic, self._format)),
        ]
        if outcome.df:
            rows.append((_("Degrees of freedom"), _degrees(*(round(df, 1) for df in outcome.df))))
        return [
            *rows,
            (_("Critical value at α = {alpha}", alpha=Number(self.alpha, "g")), self._rule()),
            (_("p-value"), Number(outcome.p, ".3g")),
            (_("Effect size: {name}", name=self.effect.label), Number(self.effect.value, self.effect.format)),
            *(
                (figure.label, Number(figure.value, figure.format))
                for figure in self.figures
                if not figure.hidden
            ),
        ]

    @property
    def _format(self) -> str:
        """Counts and rank sums are shown whole."""
        return ".4g" if abs(self.outcome.statistic) < 1000 else ".0f"

    def _rule(self) -> Message:
        null, critical = self.outcome.null, self.critical
        if math.isnan(critical):
            return (
                _("None: the sample is too small to reject H0") if null else _("None: p is compared with α")
            )
        value = Number(critical, ".4g" if critical < 1000 else ".0f")
        if null is None or not null.two_sided:
            rule = equation(self.symbol, "≥", value)
        elif isinstance(null, Continuous):
            rule = equation(f"|{self.symbol}|", "≥", value)
        else:
            rule = equation(self.symbol, "≤", value)
        return _("Reject H0 when {rule}", rule=rule)


def _degrees(first: float, second: float | None = None) -> Cell:
    return Number(first, "g") if second is None else _("{first:g} and {second:g}", first=first, second=second)


def restated(key: str, label: Message, outcome: HypothesisTest, chosen: HypothesisTest) -> list[Figure]:
    """A related statistic and its p, under keys that stay the same whichever test is `chosen`."""
    return [
        Figure(key, label, outcome.statistic, hidden=outcome is chosen),
        Figure(f"{key}_p", _("… and its p"), outcome.p, ".3g", hidden=outcome is chosen),
    ]


def odds(p: float, alpha: float) -> Message:
    """The p-value against alpha, for a verdict."""
    shown = equation("p", "<" if p < 1e-300 else "=", Number(max(p, 1e-300), ".3g"))
    return _("{p} {relation} α = {alpha:g}", p=shown, relation="≤" if p <= alpha else ">", alpha=alpha)


def criterion_words(criterion: str) -> Words:
    return term(criterion) if criterion else _("score")


def confidence_level(alpha: float) -> Message:
    return _("{level:g}%", level=100 * (1 - alpha))
