"""Learners on many data sets, judged by their ranks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from foldlab.catalog import Message, UserError
from foldlab.stats import count_tests, posthoc, rank_tests
from foldlab.stats.hypothesis_tests import HypothesisTest, differences
from foldlab.values import Json
from foldlab.values.blocks import Bars, Block, Cell, Chart, CriticalDifference, Number, Paragraph, Table
from foldlab.views.scores import is_percentage, score
from foldlab_operators import _
from foldlab_operators.significance.findings.conclusion import Conclusion, Figure, criterion_words, restated
from foldlab_operators.significance.findings.pair_tests import (
    Contenders,
    Duel,
    PairTest,
    compare,
    verdict_on_many,
)
from foldlab_operators.significance.findings.pairs import Pair, Pairs, in_verdict

TESTS = ("automatic", "Wilcoxon", "sign", "Iman-Davenport", "Friedman", "aligned ranks", "Quade")
POST_HOC = ("automatic", "Nemenyi", "Bonferroni-Dunn", "Holm", "Shaffer", "Bergmann-Hommel")
FIGURES = (
    "difference",
    "r_plus",
    "r_minus",
    "z",
    "p_normal",
    "rank_biserial",
    "wins",
    "losses",
    "ties",
    "p_ties_dropped",
    "win_share",
    "friedman",
    "friedman_p",
    "iman_davenport",
    "iman_davenport_p",
    "tie_corrected",
    "tie_corrected_p",
    "kendalls_w",
    "critical_difference",
    "diagram_difference",
)
_H0 = _("Across data sets, no model tends to score better than another.")
_H1 = _("Across data sets, some model tends to score better than another.")
_FEW_DATA_SETS = 6


@dataclass(frozen=True)
class ScoreTable:
    """`scores` has a row for each data set and a column for each model."""

    names: Sequence[str]
    data_sets: Sequence[str]
    scores: np.ndarray
    criterion: str
    """Empty for the numbers of a typed table."""
    higher_is_better: bool

    @property
    def merits(self) -> np.ndarray:
        """The scores, turned so that higher is better."""
        return self.scores if self.higher_is_better else -self.scores

    def overview(self) -> list[Block]:
        ranks = rank_tests.ranks_by_row(self.merits)
        rows: list[list[Cell]] = [
            [name, *(score(self.criterion, value) for value in scores)]
            for name, scores in zip(self.data_sets, self.scores.tolist(), strict=True)
        ]
        rows.append([_("Mean rank"), *(Number(rank, ".2f") for rank in ranks.mean(0).tolist())])
        best = np.argwhere(ranks == ranks.min(1, keepdims=True)).tolist()
        return [
            Table(
                _("Each model's {criterion} on each data set", criterion=criterion_words(self.criterion)),
                [_("Data set"), *self.names],
                rows,
                frozenset((row, column + 1) for row, column in best),
            )
        ]

    def json(self) -> Json:
        ranks = rank_tests.ranks_by_row(self.merits).mean(0)
        models = [
            {
                "name": self.names[model],
                "mean_rank": float(ranks[model]),
                "scores": self.scores[:, model].tolist(),
            }
            for model in np.argsort(ranks, kind="stable")
        ]
        return {
            "criterion": self.criterion or _("score"),
            "higher_is_better": self.higher_is_better,
            "data_sets": list(self.data_sets),
            "models": models,
        }


def compare_data_sets(
    table: ScoreTable, test: str, alpha: float, post_hoc: str = "automatic", control: int | None = None
) -> Conclusion:
    """`test` is one of TESTS and `post_hoc` one of POST_HOC. A `control` limits the pairs to its own."""
    if test == "automatic":
        test = "Wilcoxon" if len(table.names) == 2 and post_hoc == "automatic" else "Iman-Davenport"
    if test in ("Wilcoxon", "sign"):
        finding = _pair_by_pair(table, test, alpha)
    else:
        finding = _all_together(table, test, alpha, post_hoc, control)
    if len(table.scores) >= _FEW_DATA_SETS:
        return finding
    caution = _("With under six data sets, rank tests find little and their p is rough; add data sets.")
    return replace(finding, notes=[Paragraph(caution, "warning"), *finding.notes])


def _pair_by_pair(table: ScoreTable, test: str, alpha: float) -> Conclusion:
    merits, names = table.merits, table.names
    percent = is_percentage(table.criterion)
    exact = len(merits) <= rank_tests.MOST_FOR_EXACT

    def chart(first: int, second: int) -> Chart:
        gaps = differences(merits[:, first], merits[:, second])
        order = np.argsort(-gaps, kind="stable")
        label = _("Advantage of {first} over {second}", first=names[first], second=names[second])
        return Chart(
            label,
            [Bars("", [table.data_sets[row] for row in order], gaps[order])],
            criterion_words(table.criterion),
            x_unit="percent" if percent else "plain",
        )

    def wilcoxon(first: int, second: int) -> Duel:
        found = rank_tests.wilcoxon(merits[:, first], merits[:, second])
        return Duel(
            found.exact if exact and found.exact else found.normal,
            Figure("rank_biserial", _("rank-biserial correlation"), found.rank_biserial, ".3g"),
            [
                Figure("r_plus", _("Rank sum where {name} wins", name=names[first]), found.r_plus, "g"),
                Figure("r_minus", _("Rank sum where {name} wins", name=names[second]), found.r_minus, "g"),
                Figure("z", _("z of the normal approximation"), found.normal.statistic),
                Figure("p_normal", _("p of the normal approximation"), found.normal.p, ".3g"),
            ],
            [chart(first, second)],
            found.r_plus - found.r_minus,
        )

    def sign(first: int, second: int) -> Duel:
        found = count_tests.sign_test(merits[:, first], merits[:, second])
        share = (found.wins + found.ties / 2) / len(merits)
        return Duel(
            found.ties_split,
            Figure("win_share", _("share of wins for {name}", name=names[first]), share, ".1%"),
            [
                Figure("wins", _("Wins of {name}", name=names[first]), found.wins, ".0f"),
                Figure("losses", _("Wins of {name}", name=names[second]), found.losses, ".0f"),
                Figure("ties", _("Ties, shared evenly"), found.ties, ".0f"),
                Figure("p_ties_dropped", _("p with ties dropped"), found.ties_dropped.p, ".3g"),
            ],
            [chart(first, second)],
            found.wins - found.losses,
        )

    if test == "sign":
        chosen = PairTest(_("Sign test"), "S", _H0, _H1, sign)
    else:
        chosen = PairTest(_("Wilcoxon signed-rank test"), "T" if exact else "z", _H0, _H1, wilcoxon)
    ranks = rank_tests.ranks_by_row(merits).mean(0)
    field = Contenders(names, table.scores.mean(0), table.higher_is_better, places=ranks, percent=percent)
    finding = compare(chosen, field, alpha)
    if finding.pairs:
        differing = [(pair.first, pair.second) for pair in finding.pairs.differing]
    else:
        differing = [(0, 1)] if finding.significant else []
    return replace(finding, picture=_diagram(names, ranks, posthoc.cliques(field.order, differing)))


def _omnibus(
    merits: np.ndarray, test: str
) -> tuple[Message, str, rank_tests.Ranking, HypothesisTest, list[Figure]]:
    """The test's name and symbol, the ranks and outcome that it gives, and its related statistics."""
    if test == "aligned ranks":
        ranking = rank_tests.aligned_ranks(merits)
        return _("Friedman aligned-ranks test"), "T", ranking, ranking.outcome, []
    if test == "Quade":
        ranking = rank_tests.quade(merits)
        name, symbol, outcome, figures = _("Quade test"), "F", ranking.outcome, []
    else:
        found = rank_tests.friedman(merits)
        ranking = found.ranking
        name, symbol, outcome = _("Friedman test"), "χ²", ranking.outcome
        if test == "Iman-Davenport":
            name, symbol, outcome = _("Friedman test with Iman and Davenport's F"), "F", found.iman_davenport
        figures = [
            *restated("iman_davenport", _("Iman and Davenport's F"), found.iman_davenport, outcome),
            *restated("friedman", _("Friedman's χ²"), ranking.outcome, outcome),
        ]
    if ranking.tie_corrected:
        label = _("{symbol} corrected for ties", symbol="F" if test == "Quade" else "χ²")
        figures += restated("tie_corrected", label, ranking.tie_corrected, outcome)
    return name, symbol, ranking, outcome, figures


def _all_together(
    table: ScoreTable, test: str, alpha: float, post_hoc: str, control: int | None
) -> Conclusion:
    name, symbol, ranking, outcome, figures = _omnibus(table.merits, test)
    pairs, distance = _post_hoc(table.names, ranking, post_hoc, control, alpha)
    # Where the test of all models overrules a pair's own, no distance tells which pairs differ.
    ruler = None if pairs.differing and not outcome.rejects(alpha) else distance
    pairs = replace(pairs, gated=not outcome.rejects(alpha))
    label = _("Critical difference ({method})", method=pairs.correction)
    q = (posthoc.nemenyi_q if control is None else posthoc.bonferroni_dunn_q)(len(table.names), alpha)
    figures += [
        Figure("diagram_difference", label, distance),
        Figure("critical_difference", label, q * ranking.se, hidden=True),  # Demšar's, whatever the method
    ]
    differing = [(pair.first, pair.second) for pair in pairs.differing]
    if control is None:
        groups, verdict = posthoc.cliques(pairs.order, differing), verdict_on_many(pairs, outcome)
    else:
        near = [model for model in pairs.order if (model, control) not in differing]
        groups = [near] if len(near) > 1 else []
        verdict = _control_verdict(pairs, control) if differing else verdict_on_many(pairs, outcome)
    return Conclusion(
        name,
        _H0,
        _H1,
        symbol,
        outcome,
        alpha,
        Figure("kendalls_w", _("Kendall's W"), rank_tests.friedman(table.merits).kendalls_w, ".3g"),
        verdict,
        figures,
        picture=_diagram(table.names, ranking.mean_ranks, groups, ruler, control),
        pairs=pairs,
    )


def _post_hoc(
    names: Sequence[str], ranking: rank_tests.Ranking, method: str, control: int | None, alpha: float
) -> tuple[Pairs, float]:
    """The pairs, and the difference in mean rank from which this method tells them apart."""
    k = len(names)
    if method == "automatic":
        method = "Shaffer" if control is None else "Holm"
    if control is None and method == "Bonferroni-Dunn":
        raise UserError(_('Bonferroni-Dunn compares each model with a control; name one in "control".'))
    if control is not None and method not in ("Bonferroni-Dunn", "Holm"):
        raise UserError(_('{method} compares all pairs; clear "control", or choose Holm.', method=method))
    if method == "Bergmann-Hommel" and k > posthoc.MOST_FOR_BERGMANN_HOMMEL:
        most = posthoc.MOST_FOR_BERGMANN_HOMMEL
        raise UserError(_("Bergmann-Hommel takes at most {most} models; choose Shaffer.", most=most))
    compared = posthoc.all_pairs(k) if control is None else posthoc.control_pairs(k, control)
    gaps = posthoc.rank_gaps(ranking.mean_ranks, ranking.se, compared)
    if method == "Nemenyi":
        adjusted, q = posthoc.nemenyi(gaps.z, k), posthoc.nemenyi_q(k, alpha)
    else:
        corrections: dict[str, Callable[[np.ndarray], np.ndarray]] = {
            "Bonferroni-Dunn": posthoc.bonferroni,
            "Holm": posthoc.holm,
            "Shaffer": partial(posthoc.shaffer, k=k),
            "Bergmann-Hommel": partial(posthoc.bergmann_hommel, k=k),
        }
        adjusted, q = corrections[method](gaps.p), posthoc.critical_z(gaps, corrections[method], alpha)
    field = Contenders(names, ranking.mean_ranks, higher_is_better=False)
    rows = [
        Pair(first, second, first if z >= 0 else second, field.gap(first, second), z, p, corrected)
        for (first, second), z, p, corrected in zip(compared, gaps.z, gaps.p, adjusted, strict=True)
    ]
    return Pairs(names, field.order, rows, "z", method, alpha, gap_title=_("Rank difference")), q * ranking.se


def _control_verdict(pairs: Pairs, control: int) -> Message:
    better = [pairs.names[pair.first] for pair in pairs.differing if pair.leader != control]
    worse = [pairs.names[pair.first] for pair in pairs.differing if pair.leader == control]
    words = {"name": pairs.names[control], "better": in_verdict(better), "worse": in_verdict(worse)}
    if better and worse:
        return _("{name} is significantly worse than {better}, and better than {worse}.", **words)
    if better:
        return _("{name} is significantly worse than {better}.", **words)
    return _("{name} is significantly better than {worse}.", **words)


def _diagram(
    names: Sequence[str],
    ranks: np.ndarray,
    groups: Sequence[Sequence[int]],
    distance: float | None = None,
    control: int | None = None,
) -> list[Block]:
    if control is None:
        note = _("Rank 1 is best. A bar joins models that were not shown to differ.")
    else:
        note = _(
            "Rank 1 is best. The bar joins the models not shown to differ from {name}.", name=names[control]
        )
    layer = CriticalDifference(names, ranks, groups, distance)
    return [Chart(_("Critical-difference diagram"), [layer], _("Mean rank")), Paragraph(note, "note")]
