"""A test of two models, applied to two or, pair by pair with Holm's correction, to more."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import Message
from foldlab.stats import posthoc
from foldlab.stats.hypothesis_tests import HypothesisTest, differences
from foldlab.values.blocks import Block, Paragraph
from foldlab_operators import _
from foldlab_operators.significance.findings.conclusion import Conclusion, Figure, odds
from foldlab_operators.significance.findings.pairs import Pair, Pairs


@dataclass(frozen=True)
class Contenders:
    """The models under comparison, each with its overall score. `places`, if given, rank them instead."""

    names: Sequence[str]
    scores: np.ndarray
    higher_is_better: bool = True
    places: np.ndarray | None = None
    percent: bool = False

    @property
    def gap_format(self) -> str:
        return "+.1%" if self.percent else "+.3g"

    @property
    def sign(self) -> int:
        return 1 if self.higher_is_better else -1

    @property
    def order(self) -> list[int]:
        places = -self.sign * self.scores if self.places is None else self.places
        return np.argsort(places, kind="stable").tolist()

    def gap(self, first: int, second: int) -> float:
        return float(differences(self.scores[first], self.scores[second]))

    def difference(self, first: int, second: int) -> Figure:
        label = _("{first} minus {second}", first=self.names[first], second=self.names[second])
        return Figure("difference", label, self.gap(first, second), self.gap_format)


@dataclass(frozen=True)
class Duel:
    """One pair's result. A positive `lead` favours the first model; by default the scores decide."""

    outcome: HypothesisTest
    effect: Figure
    figures: Sequence[Figure] = ()
    details: Sequence[Block] = ()
    lead: float | None = None


@dataclass(frozen=True)
class PairTest:
    name: Message
    symbol: str
    h0: Message
    h1: Message
    duel: Callable[[int, int], Duel]


def compare(test: PairTest, field: Contenders, alpha: float) -> Conclusion:
    """With several pairs, the finding's statistic is that of the pair with the smallest p."""
    duels, pairs = _every_pair(test, field, alpha)
    closest = pairs.by_p[0]
    duel = duels[closest.first, closest.second]
    outcome = replace(duel.outcome, p=closest.adjusted)
    finding = Conclusion(
        test.name,
        test.h0,
        test.h1,
        test.symbol,
        outcome,
        alpha,
        duel.effect,
        _verdict_on_two(field.names, closest, outcome, alpha),
        [field.difference(closest.first, closest.second), *duel.figures],
    )
    if len(duels) == 1:
        return replace(finding, details=duel.details)
    note = _(
        "The figures above are those of the pair with the smallest p; p and the critical value allow for "
        "all {count} pairs.",
        count=len(duels),
    )
    return replace(
        finding,
        verdict=verdict_on_many(pairs, outcome),
        notes=[Paragraph(note, "note")],
        pairs=pairs,
        threshold=outcome.critical(alpha / len(duels)),
    )


def _every_pair(test: PairTest, field: Contenders, alpha: float) -> tuple[dict[posthoc.Pair, Duel], Pairs]:
    duels = {pair: test.duel(*pair) for pair in posthoc.all_pairs(len(field.names))}
    adjusted = posthoc.holm([duel.outcome.p for duel in duels.values()])
    rows = []
    for ((first, second), duel), p in zip(duels.items(), adjusted.tolist(), strict=True):
        gap, outcome = field.gap(first, second), duel.outcome
        leader = first if (field.sign * gap if duel.lead is None else duel.lead) >= 0 else second
        rows.append(Pair(first, second, leader, gap, outcome.statistic, outcome.p, p, duel.effect.value))
    return duels, Pairs(
        field.names, field.order, rows, test.symbol, "Holm", alpha, gap_format=field.gap_format
    )


def follow_up(test: PairTest, field: Contenders, overall: HypothesisTest, alpha: float) -> Pairs:
    """The pairs to show after a test of all the models together."""
    _duels, pairs = _every_pair(test, field, alpha)
    return replace(pairs, gated=not overall.rejects(alpha))


def verdict_on_many(pairs: Pairs, overall: HypothesisTest) -> Message:
    if len(pairs.names) == 2:
        return _verdict_on_two(pairs.names, pairs.rows[0], overall, pairs.alpha)
    if math.isnan(overall.p):
        return _("No verdict: the test is undefined for these data.")
    if overall.rejects(pairs.alpha):
        return pairs.verdict()
    if pairs.undefined and not pairs.gated:
        return _(
            "No verdict on the pairs whose difference never varies; the others were not shown to differ."
        )
    return _(
        "No significant difference among the models was found ({odds}); a real one may still exist.",
        odds=odds(overall.p, pairs.alpha),
    )


def _verdict_on_two(names: Sequence[str], pair: Pair, outcome: HypothesisTest, alpha: float) -> Message:
    leader, other = names[pair.leader], names[pair.trailer]
    if outcome.flag == "zero_variance":
        return _(
            "No verdict: {leader} leads {other}, but the test is undefined because the lead never varies.",
            leader=leader,
            other=other,
        )
    if math.isnan(outcome.p):
        return _("No verdict: the test is undefined for these data.")
    if outcome.rejects(alpha):
        return _(
            "{leader} is significantly better than {other} ({odds}).",
            leader=leader,
            other=other,
            odds=odds(outcome.p, alpha),
        )
    return _(
        "No significant difference between {first} and {second} was found ({odds}); a "
        "real one may still exist.",
        first=names[pair.first],
        second=names[pair.second],
        odds=odds(outcome.p, alpha),
    )
