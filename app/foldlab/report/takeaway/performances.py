"""What one Performance shows, or several with the same main criterion."""

from collections.abc import Sequence

import numpy as np

from foldlab.messages import Message, Words, _
from foldlab.stats.criteria import BY_CLASS
from foldlab.values import Performance
from foldlab.values.blocks import Block, Chart, Intervals
from foldlab.values.terms import term
from foldlab.views import classes, regression, roc, rounds, side_by_side
from foldlab.views.performance import baseline, method
from foldlab.views.scores import best_first, headline, percent, scope, score, score_axis
from foldlab.views.side_by_side import Entrant

MOST_ENTRANTS = 30
FEW_CLASSES = 12


def point(entrants: Sequence[Entrant]) -> tuple[Words, Sequence[Block]]:
    """Honest scores come first in the sentence, whatever their order in the process."""
    entrants = entrants[:MOST_ENTRANTS]
    honest, inflated = ([e for e in entrants if e.inflated == flag] for flag in (False, True))
    pictures: Sequence[Block]
    if len(entrants) == 1:
        finding, pictures = _of_one(entrants[0])
    else:
        finding, pictures = _of_several(honest or inflated), [side_by_side.chart(entrants)]
    if inflated and honest:
        finding = _(
            "{finding}; {name} is too hopeful, because its test rows helped to make the model",
            finding=finding,
            name=_named(inflated[0]),
        )
    elif inflated:
        finding = _(
            "{finding}, but that is too hopeful: the test rows helped to make the model", finding=finding
        )
    return _("{finding}.", finding=finding), pictures


def _named(entrant: Entrant) -> Message:
    return _('"{name}" ({score})', name=entrant.name, score=headline(entrant.performance.main))


def _of_several(entrants: Sequence[Entrant]) -> Message:
    mains = [entrant.performance.main for entrant in entrants]
    name, values = term(mains[0].name), np.array([main.value for main in mains])
    if len(entrants) == 1:
        return _(
            'the honest {criterion} is {score} ("{name}")',
            criterion=name,
            score=headline(mains[0]),
            name=entrants[0].name,
        )
    above = [e for e in entrants if e.interval and e.interval[0] > e.baseline]
    unproven = [e for e in entrants if e.interval and e.interval[0] <= e.baseline < e.performance.main.value]
    if above and unproven:
        return _(
            "{proven} beats guessing with its whole 95% interval, while {unproven} may be luck",
            proven=_named(above[0]),
            unproven=_named(unproven[0]),
        )
    deviations = np.array([main.std for main in mains])
    if np.ptp(values) < deviations.max() and deviations.max() > 2 * deviations.min():
        most, least = (_named(entrants[int(index)]) for index in (deviations.argmax(), deviations.argmin()))
        return _(
            "{criterion} varies most between rounds for {most} and least for {least}",
            criterion=name,
            most=most,
            least=least,
        )
    best, worst = (entrants[index] for index in best_first(mains[0], values)[[0, -1]])
    if np.ptp(values) == 0:
        finding = _(
            "{criterion} is {score} for all of them", criterion=name, score=score(mains[0], values[0])
        )
    else:
        finding = _(
            "{criterion} is best for {best} and worst for {worst}",
            criterion=name,
            best=_named(best),
            worst=_named(worst),
        )
    if all(e.performance.main.value <= e.baseline + 1e-9 for e in entrants):
        return _("{finding}, yet none beats always answering with the commonest class", finding=finding)
    return finding


def _of_one(entrant: Entrant) -> tuple[Message, Sequence[Block]]:
    performance = entrant.performance
    main, evidence, how = performance.main, performance.evidence, method(performance)
    if interval := entrant.interval:
        how = _("{how}; 95% interval {low:.1%} to {high:.1%}", how=how, low=interval[0], high=interval[1])
    finding = _("{criterion} is {score} ({how})", criterion=term(main.name), score=headline(main), how=how)
    if not performance.has_predictions:
        return finding, []
    if main.is_averaged and performance.design and performance.design.names:
        return _of_named_rounds(performance)
    if not evidence.classes:
        return finding, regression.scatter(evidence, scope(performance))[:1]
    if main.name == "accuracy":
        name, share = baseline(evidence)
        finding = _(
            '{finding}, against {score} for always answering "{name}"',
            finding=finding,
            score=percent(share),
            name=name,
        )
    if main.name.startswith("AUC"):
        finding = _("{finding}, against {score} for guessing", finding=finding, score=score(main, 0.5))
    if main.name.startswith(("AUC", "equal_error")) and evidence.rows.stored_confidences:
        return finding, roc.roc(main.evidence, scope(performance))
    if main.name in BY_CLASS and len(evidence.classes) <= FEW_CLASSES:
        return _with_weakest_class(finding, performance), [classes.rates_chart(evidence)]
    if optimism := [rounds.optimism_chart(part) for part in performance.parts if part.sides is not None]:
        return finding, optimism[:1]
    if main.is_averaged or len(evidence.classes) > classes.MOST_DRAWN:
        return finding, rounds.score_chart(main, term(main.name)) if main.is_averaged else []
    return finding, [classes.confusion_chart(evidence)]


def _with_weakest_class(finding: Message, performance: Performance) -> Message:
    recalls = classes.counts_of(performance.evidence).recall
    if np.isnan(recalls).all() or np.nanmin(recalls) == np.nanmax(recalls):
        return finding
    weakest = int(np.nanargmin(recalls))
    return _(
        '{finding}; "{name}" is missed most often, with a recall of {score}',
        finding=finding,
        name=performance.evidence.classes[weakest],
        score=percent(recalls[weakest]),
    )


def _of_named_rounds(performance: Performance) -> tuple[Message, Sequence[Block]]:
    """Test sets with names of their own, whose mean would say little."""
    main = performance.main
    scores, names = main.rounds, [rounds.round_name(performance, i) for i in range(len(main.rounds))]
    notes = [score(main, value).words for value in scores]
    best, worst = (
        _('"{name}" ({score})', name=names[i], score=notes[i]) for i in best_first(main, scores)[[0, -1]]
    )
    dots = Intervals(names, scores, scores, scores, notes=notes)
    return (
        _(
            "{criterion} is best for {best} and worst for {worst}",
            criterion=term(main.name),
            best=best,
            worst=worst,
        ),
        [Chart("", [dots], term(main.name), **score_axis(main.name, scores, "x"))],
    )
