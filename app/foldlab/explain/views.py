"""The explanations as blocks, with the choices that the window offers above each."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from foldlab.explain import effects
from foldlab.explain.application import Application, Progress, sample, unwatched
from foldlab.explain.importances import importance
from foldlab.explain.regions import regions, typical
from foldlab.explain.shapley import Pushes, pushes
from foldlab.messages import Message, Number, UserError, Words, _, listed, ngettext
from foldlab.report.text import cell_words, shortened
from foldlab.values import Column
from foldlab.values.blocks import (
    Bars,
    Beside,
    Block,
    Cell,
    Chart,
    Intervals,
    Layer,
    Paragraph,
    Regions,
    Rule,
    Section,
    Series,
    Table,
)
from foldlab.values.terms import term
from foldlab.views.performance import distinct_criteria
from foldlab.views.plots import jittered, smooth_first
from foldlab.views.scores import is_percentage, percent, score

CHARTED, LINES, DOTS, MOST_OPTIONS, NAMED = 12, 40, 3000, 1000, 8


class Pick(NamedTuple):
    key: str
    title: Words
    options: Sequence[Words]
    picked: int


@dataclass
class Question:
    """What the user has picked, by key. A view adds the `choices` that it offers."""

    picks: Mapping[str, int] = field(default_factory=dict)
    progress: Progress = unwatched
    choices: list[Pick] = field(default_factory=list)

    def choose(self, key: str, title: Words, options: Sequence[Words], default: int = 0) -> int:
        picked = self.picks.get(key, default)
        if len(options) > 1:
            self.choices.append(Pick(key, title, options[:MOST_OPTIONS], picked))
        return picked


def _threshold_warning(application: Application) -> list[Block]:
    warning = _("This is about the model alone, without the threshold that followed it.")
    return [Paragraph(warning, "warning")] if application.lacks_threshold else []


def _counted(application: Application, count: int, total: int = 0) -> Message:
    rows = {
        "tested": ngettext("{n} tested row", "{n} tested rows", count),
        "training": ngettext("{n} training row", "{n} training rows", count),
        "new": ngettext("{n} row", "{n} rows", count),
    }[application.rows_are]
    total = total or len(application.table)
    if count == total:
        return rows
    return _("{rows}, drawn from {total}", rows=rows, total=total)


def _quantity(application: Application, code: int) -> Message:
    label = application.label
    if label.is_nominal:
        return _("confidence that {label} = {name}", label=label.name, name=label.values[code])
    return _("predicted {label}", label=label.name)


def _setting(column: Column) -> Message:
    """The first row's value, under the column's name."""
    value = cell_words(column.tolist()[0])
    return _("{name} = {value}", name=column.name, value=shortened(value, 24) if column.is_nominal else value)


def _largest(title: Message, count: int) -> Message:
    if count <= CHARTED:
        return title
    return _("{title}: the largest {shown} of {total}", title=title, shown=CHARTED, total=count)


def importance_view(application: Application, question: Question) -> list[Block]:
    performance = application.performance
    assert performance is not None
    names = [criterion.name for criterion in distinct_criteria(performance)]
    picked = question.choose(
        "criterion", _("Criterion"), [*map(term, names)], names.index(performance.main_name)
    )
    found = importance(application, names[picked], question.progress)
    name, means, deviations = found.criterion, found.means, found.deviations
    order = np.argsort(-means, kind="stable")
    top, best = order[:CHARTED], order[0]
    if not np.isfinite(means).any():
        raise UserError(_("This criterion is undefined for these rows; choose another."))
    verdict = _("Shuffling a column does not make {criterion} worse.", criterion=term(name))
    sign = 1 if performance[name].measure.lower_is_better else -1
    if means[best] > 0:
        verdict = _(
            'The model relies most on "{name}": with it shuffled, {criterion} goes from {before} to {after}.',
            name=found.names[best],
            criterion=term(name),
            before=score(name, found.baseline),
            after=score(name, found.baseline + sign * means[best]),
        )
    loss = _("fall in {criterion}", criterion=term(name))
    if sign > 0:
        loss = _("rise in {criterion}", criterion=term(name))
    spread = means[top] - deviations[top], means[top] + deviations[top]
    layers: list[Layer] = [
        Intervals([found.names[j] for j in top], means[top], *spread, samples=list(found.losses[top])),
        Rule("", "x", 0),
    ]
    title = _("Permutation importance")
    chart = Chart(
        _largest(title, len(order)), layers, loss, x_unit="percent" if is_percentage(name) else "plain"
    )
    spec = ".1%" if is_percentage(name) else score(name, np.nanmax(np.abs(means)) or 1).format
    rows: list[list[Cell]] = [[found.names[j], Number(means[j], f"z{spec}", deviations[j])] for j in order]
    how = _(
        "Each column was shuffled {shuffles} times. Measured on: {rows}.",
        shuffles=found.shuffles,
        rows=_counted(application, found.rows),
    )
    dots = (
        _("A dot is one round, with its own model; ± is the deviation between rounds.")
        if found.by_round
        else _("A dot is one shuffle; ± is the deviation between shuffles.")
    )
    caveat = _("Columns that tell the same stand in for each other, so each of them may look unimportant.")
    note = Paragraph(listed([how, dots, caveat], " "), "note")
    warnings = [
        *(Paragraph(each, "warning") for each in application.cautions),
        *_threshold_warning(application),
    ]
    table = Table(title, [_("Column"), loss], rows)
    return [Paragraph(verdict, "verdict"), *warnings, Beside([chart, table]), note]


def effect_view(application: Application, question: Question) -> list[Block]:
    columns, label, classes = application.columns, application.label, application.classes
    column = columns[
        question.choose("column", _("Column"), [c.name for c in columns], smooth_first(columns)[0])
    ]
    code = 0
    if classes:
        names = [label.values[each] for each in classes]
        code = classes[question.choose("class", _("Class"), names, classes.index(application.positive))]
    found = effects.effect(application, column.name, question.progress)
    means, answers = found.means[code], found.answers[code]
    each = answers[:, np.linspace(0, answers.shape[1] - 1, min(LINES, answers.shape[1])).astype(int)].T
    title, quantity = _('The effect of "{name}"', name=column.name), _quantity(application, code)
    axis = "x" if column.is_nominal else "y"
    units: dict[str, Any] = {f"{axis}_unit": "percent", f"{axis}_range": (0.0, 1.0)} if classes else {}
    values = column.with_data(found.values).tolist()
    if column.is_nominal:
        layer = Intervals(values, means, means, means, _("mean"), list(each.T))
        chart = Chart(title, [layer], quantity, column.name, **units)
    else:
        lines = [Series(_("single rows"), found.values, line, "faint") for line in each]
        lines.append(Series(_("mean"), found.values, means, "line+points" if len(means) < 15 else "line"))
        units |= {"x_unit": "date"} if column.kind == "date_time" else {}
        chart = Chart(title, lines, column.name, quantity, **units)
    numbers: list[Cell] = [percent(mean) if classes else float(mean) for mean in means]
    table = Table(title, [column.name, quantity], list(zip(values, numbers, strict=True)))
    note = _(
        "Every row was given each value in turn, and kept its other columns (partial dependence). Rows: {rows}. "
        "This shows what the model does, not what causes what.",
        rows=_counted(application, answers.shape[1]),
    )
    return [Beside([chart, table]) if len(values) <= effects.MOST_VALUES else chart, Paragraph(note, "note")]


def regions_view(application: Application, question: Question) -> list[Block]:
    numbers = [column for column in application.columns if column.is_numeric]
    if len(numbers) < 2:
        raise UserError(_("Decision regions need a model that reads two numeric columns."))
    names, first = [column.name for column in numbers], smooth_first(numbers)
    x = numbers[question.choose("x", _("Across"), names, first[0])]
    y = numbers[question.choose("y", _("Up"), names, first[1])]
    owner = question.choose("round", _("Round"), [str(i + 1) for i in range(len(application.chains))])
    others = [column for column in application.columns if column not in (x, y)]
    label, truth = application.label, application.table.with_role("label")
    codes = np.full(len(application.table), -1)
    if truth is not None and truth.is_nominal:
        codes = truth.codes_in(label.values)
    classes = {c: _("{name} = {value}", name=label.name, value=label.values[c]) for c in application.classes}
    present = (
        [code for code in islice(classes, 30) if (codes == code).any()]
        if len(application.columns) > 2
        else []
    )

    @cache
    def plane(option: int) -> tuple[Regions, list[Column]]:
        alike = np.flatnonzero(codes == present[option - 1]) if option else np.arange(len(codes))
        held = [typical(column, alike) for column in others]
        return regions(application, x.name, y.name, held, owner, question.progress), held

    options = [_("typical of all rows"), *(_("typical of {name}", name=classes[code]) for code in present)]
    tried = range(0 if question.picks else min(len(options), 3))
    with_border = next((option for option in tried if np.ptp(plane(option)[0].cells)), 0)
    picked = question.choose("others", _("Other columns"), options, with_border)
    if x is y:
        raise UserError(_("Choose two different columns."))
    background, held = plane(picked)
    rows = np.unique(application.table.origin.rows, return_index=True)[1]  # a row may be tested again
    rows = rows[np.isfinite(x.data[rows]) & np.isfinite(y.data[rows])]
    count, rows = len(rows), rows[sample(len(rows), DOTS)]
    xs, ys = (jittered(c.with_data(c.data[rows]), seed)[0] for seed, c in enumerate((x, y)))
    layers: list[Layer] = [background]
    for code, name in {**classes, -1: _("no label")}.items():
        if (own := codes[rows] == code).any() or code >= 0:
            layers.append(Series(name, xs[own], ys[own], "points" if code >= 0 else "specks"))
    note = _(
        "The background is the predicted class, paler where the model is less sure. The dots have their true "
        "class: {rows}.",
        rows=_counted(application, len(rows), count),
    )
    chart = Chart(_("Decision regions"), layers, x.name, y.name)
    return [*_threshold_warning(application), chart, Paragraph(listed([note, _held_note(held)], " "), "note")]


def _held_note(held: Sequence[Column]) -> Words:
    if not held:
        return ""
    settings: list[Words] = [*map(_setting, held[:NAMED]), "…" if len(held) > NAMED else ""]
    return _(
        "The background holds the other columns at {values}. A row has values of its own there, so its "
        "prediction may differ from its background.",
        values=listed(settings),
    )


def row_view(application: Application, question: Question) -> list[Block]:
    row, label = question.picks.get("row", 0), application.label
    if row >= len(application.table):
        raise UserError(_("This row's round keeps no model; choose a row of an earlier round."))
    found, own = pushes(application, row, question.progress), application.table.take(np.array([row]))
    order = np.argsort(-np.abs(found.pushes), kind="stable")
    settings, numbers = [_setting(own[found.names[j]]) for j in order], found.pushes[order]
    names, heights = settings, numbers
    if len(order) > CHARTED:
        rest = ngettext("{n} other column", "{n} other columns", len(order) - CHARTED + 1)
        names, heights = (
            [*settings[: CHARTED - 1], rest],
            np.r_[numbers[: CHARTED - 1], numbers[CHARTED - 1 :].sum()],
        )
    quantity, title = _quantity(application, found.code), _("What pushed this prediction")
    chart = Chart(
        title,
        [Bars("", names, heights.round(3) if label.is_nominal else heights, signed=True), Rule("", "x", 0)],
        _("change in {quantity}", quantity=quantity),
        x_unit="percent" if label.is_nominal else "plain",
    )
    spec = ".1%" if label.is_nominal else score("", numbers[0]).format
    rows: list[list[Cell]] = [
        [name, Number(n, f"+z{spec}")] for name, n in zip(settings, numbers, strict=True)
    ]
    table = Table(title, [_("Value"), _("Push")], rows)
    verdict = Paragraph(_row_verdict(application, found, settings[0], numbers[0]), "verdict")
    return [
        verdict,
        chart,
        Section(_("The numbers"), [table], folded=True),
        Paragraph(_row_note(found), "note"),
    ]


def _row_verdict(application: Application, found: Pushes, setting: Message, push: float) -> Message:
    shown = percent if application.label.is_nominal else partial(score, "")
    sentence = _(
        "The {quantity} is {answer}, against {usual} on average.",
        quantity=_quantity(application, found.code),
        answer=shown(found.answer),
        usual=shown(found.usual),
    )
    if abs(push) < 1e-12:
        return sentence
    if push > 0:
        return _("{sentence} {value} pushes most, and upwards.", sentence=sentence, value=setting)
    return _("{sentence} {value} pushes most, and downwards.", sentence=sentence, value=setting)


def _row_note(found: Pushes) -> Message:
    count = found.compared
    rows = ngettext("{n} training row", "{n} training rows", count)
    return _(
        "The pushes add up to that difference. They are Shapley values, {how}. Compared with: {rows}.",
        how=_("worked out exactly") if found.exact else _("estimated from random orders of the columns"),
        rows=rows if found.with_training else ngettext("{n} row", "{n} rows", count),
    )


class Topic(NamedTuple):
    title: Words
    view: Callable[[Application, Question], list[Block]]


IMPORTANCE, EFFECT, REGIONS, ROW = "importance", "effect", "regions", "row"
TOPICS = {
    IMPORTANCE: Topic(_("Importance"), importance_view),
    EFFECT: Topic(_("Effect of a column"), effect_view),
    REGIONS: Topic(_("Decision regions"), regions_view),
    ROW: Topic(_("One row"), row_view),
}
