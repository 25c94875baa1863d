"""The Bayesian correlated t test. Its statistic is the probability of a lead beyond the rope."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from foldlab.catalog import Message
from foldlab.stats import fold_tests, posthoc
from foldlab.stats.hypothesis_tests import HypothesisTest
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab_operators import _
from foldlab_operators.significance.findings.charts import posterior_chart
from foldlab_operators.significance.findings.conclusion import Conclusion, Figure
from foldlab_operators.significance.findings.pair_tests import Contenders
from foldlab_operators.significance.findings.pairs import Pair, Pairs


def bayesian(
    field: Contenders, scores: Sequence[np.ndarray], overlap: float, alpha: float, rope: float
) -> Conclusion:
    posteriors = {
        (i, j): fold_tests.bayesian_t(field.sign * scores[i], field.sign * scores[j], overlap, rope)
        for i, j in posthoc.all_pairs(len(scores))
    }
    rows = []
    for (i, j), found in posteriors.items():
        leader, sure = (i, found.above) if found.centre >= 0 else (j, found.below)
        doubt = found.inside + min(found.above, found.below)
        effect = fold_tests.paired_t(scores[i], scores[j]).cohens_d
        rows.append(Pair(i, j, leader, field.gap(i, j), sure, doubt, doubt, effect))
    clearest = min(rows, key=lambda pair: pair.p)
    found = posteriors[clearest.first, clearest.second]
    first, second = field.names[clearest.first], field.names[clearest.second]
    notes = [_("P is the posterior probability of H1, and p here is that of H0.")]
    if found.flag:
        notes.append(_("The differences never vary, so the posterior is a single point."))
    picture = [] if found.flag else [posterior_chart(found, rope, first, second)]
    details: list[Block] = []
    if len(rows) > 1:
        notes.append(_("The figures above are those of the clearest pair. Posteriors take no correction."))
        details.append(_table(field.names, posteriors))
    return Conclusion(
        _("Bayesian correlated t test"),
        _("The leading model is not better by more than {rope}.", rope=Number(rope, "g")),
        _("The leading model is better by more than {rope}.", rope=Number(rope, "g")),
        "P",
        HypothesisTest(clearest.statistic, clearest.p),
        alpha,
        Figure("cohens_d", _("Cohen's d"), clearest.effect, ".3g"),
        _verdict(field.names, clearest, posteriors.values(), alpha, rope),
        [
            field.difference(clearest.first, clearest.second),
            Figure("standard_error", _("Standard error"), found.scale),
            Figure("p_first_better", _("{name} is better", name=first), found.above, ".1%"),
            Figure("p_equivalent", _("Practically equivalent"), found.inside, ".1%"),
            Figure("p_second_better", _("{name} is better", name=second), found.below, ".1%"),
        ],
        [Paragraph(note, "note") for note in notes],
        details,
        Pairs(field.names, field.order, rows, "P", None, alpha) if len(rows) > 1 else None,
        threshold=1 - alpha,
        picture=picture,
    )


def _verdict(
    names: Sequence[str], pair: Pair, posteriors: Collection[fold_tests.Posterior], alpha: float, rope: float
) -> Message:
    inside = min(posterior.inside for posterior in posteriors)
    if inside >= 1 - alpha:
        return _(
            "The models are within {rope} of each other, with probability {share} or more.",
            rope=Number(rope, "g"),
            share=Number(inside, ".1%"),
        )
    words = {
        "leader": names[pair.leader],
        "other": names[pair.trailer],
        "rope": Number(rope, "g"),
        "share": Number(pair.statistic, ".1%"),
    }
    if pair.p <= alpha:
        return _("{leader} is better than {other} by more than {rope}, with probability {share}.", **words)
    return _(
        "Undecided: the probability that {leader} beats {other} by more than {rope} is only {share}.", **words
    )


def _table(names: Sequence[str], posteriors: Mapping[posthoc.Pair, fold_tests.Posterior]) -> Table:
    header = [
        _("First"),
        _("Second"),
        _("First is better"),
        _("Practically equivalent"),
        _("Second is better"),
    ]
    rows: list[list[Cell]] = [
        [names[i], names[j], *(Number(share, ".1%") for share in (found.above, found.inside, found.below))]
        for (i, j), found in posteriors.items()
    ]
    return Table(_("Posterior probabilities"), header, rows)
