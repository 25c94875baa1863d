"""What a loop showed: how a score moves with a setting, or how much it depends on the seed."""

from collections.abc import Container, Sequence

import numpy as np

from foldlab.messages import Message, Number, Words, _, ngettext
from foldlab.values import LogTable
from foldlab.values.blocks import Block, Chart, Intervals, Rule, Series
from foldlab.views import logs
from foldlab.views.scores import best_first, score


def point(
    log: LogTable, levels: Sequence[logs.Level], inflated: bool, validations: Container[str], method: Words
) -> tuple[Words, list[Block]] | None:
    """The sentence is read from the chart, so the two cannot disagree.

    A parameter of the `validations` has no best value: a higher estimate of the same model is no better one.
    """
    axes = logs.default_axes(log)
    scores, own_levels = logs.scores_and_levels(log)
    chart, criterion = logs.plot(log, axes, levels), logs.criterion_of(log, scores[0])
    drawn = [rule.at for rule in chart.layers if isinstance(rule, Rule)]
    level = next((each for each in (*own_levels, *levels) if drawn and each.criterion == criterion), None)
    if isinstance(dots := chart.layers[0], Intervals):
        sentence = _of_dots(dots, chart.x_label, criterion, level, by_seed=axes.x is None)
    else:
        source = log.sources.get(axes.x or "")
        sentence = _of_lines(chart, criterion, level, not (source and source.operator in validations))
    if sentence is None:
        return None
    if method and axes.x is None:
        sentence = _("{finding} ({method})", finding=sentence, method=method)
    if inflated:
        sentence = _(
            "{finding}, but a mistake in the method makes these scores too hopeful", finding=sentence
        )
    return _("{finding}.", finding=sentence), [chart]


def _beside(finding: Message, level: logs.Level | None) -> Message:
    if level is None:
        return finding
    return _("{finding}, while {name} is {score}", finding=finding, name=level.name, score=level.number)


def _of_lines(chart: Chart, criterion: str, level: logs.Level | None, ranked: bool) -> Message | None:
    lines = [layer for layer in chart.layers if isinstance(layer, Series) and layer.style != "specks"]
    x, y = np.concatenate([line.x for line in lines]), np.concatenate([line.y for line in lines])
    if not len(x):
        return None
    finding = _(
        "as {setting} goes from {first} to {last}, {criterion} stays between {low} and {high}",
        setting=chart.x_label,
        first=_setting(x.min()),
        last=_setting(x.max()),
        criterion=chart.y_label,
        low=score(criterion, y.min()),
        high=score(criterion, y.max()),
    )
    if not (criterion and ranked) or y.min() == y.max():
        return _beside(finding, level)
    best = best_first(criterion, y)[0]
    place: Words = _setting(x[best]).words
    if len(lines) > 1:
        label = [line.label for line in lines for _x in line.x][best]
        place = _("{value} ({line})", value=place, line=label)
    return _beside(_("{finding}, and is best at {place}", finding=finding, place=place), level)


def _setting(value: float) -> Number:
    return Number(float(value), ".0f" if 1000 <= abs(value) < 1e9 else ".4g")


def _of_dots(
    dots: Intervals, name: Words, criterion: str, level: logs.Level | None, by_seed: bool
) -> Message | None:
    means = np.asarray(dots.centres)
    deviations, known = np.nan_to_num(dots.highs - means), np.flatnonzero(np.isfinite(means))
    if not len(known):
        return None

    def named(index: int) -> Message:
        return _('"{name}" ({score})', name=dots.categories[index], score=dots.notes[index])

    most, least = known[deviations[known].argmax()], known[deviations[known].argmin()]
    if by_seed:
        seeds = np.asarray(dots.samples[most])
        finding = (
            _("{most} varies most and {least} least", most=named(most), least=named(least))
            if most != least
            else _(
                "{criterion} is {score}, from {low} to {high}",
                criterion=name,
                score=dots.notes[most],
                low=score(criterion, np.nanmin(seeds)),
                high=score(criterion, np.nanmax(seeds)),
            )
        )
        over = ngettext("over {n} seed, {finding}", "over {n} seeds, {finding}", len(seeds), finding=finding)
        return _beside(over, level)
    if level:
        finding = _(
            "{closest} comes closest to {name}, {score}",
            closest=named(known[abs(means[known] - level.value).argmin()]),
            name=level.name,
            score=level.number,
        )
        return (
            _("{finding}, and {most} varies most", finding=finding, most=named(most))
            if deviations.any()
            else finding
        )
    best, worst = known[best_first(criterion, means[known])[[0, -1]]]
    if not criterion:
        return _(
            "{criterion} is highest for {best} and lowest for {worst}",
            criterion=name,
            best=named(best),
            worst=named(worst),
        )
    return _(
        "{criterion} is best for {best} and worst for {worst}",
        criterion=name,
        best=named(best),
        worst=named(worst),
    )
