"""How a Performance describes itself: an overview, and tabs that are worked out when opened."""

from collections.abc import Callable
from functools import partial

import numpy as np

from foldlab.language import ENGLISH, language
from foldlab.messages import Words, _, ngettext, pgettext
from foldlab.stats.criteria import MEASURES
from foldlab.stats.groups import effective_rows
from foldlab.stats.intervals import wilson
from foldlab.values.blocks import (
    Beside,
    Block,
    Cell,
    Condensed,
    Fact,
    Headline,
    Later,
    Paragraph,
    Section,
    Table,
    Tabs,
)
from foldlab.values.evidence import Evidence
from foldlab.values.performance import Criterion, Performance, positive_class
from foldlab.values.terms import term
from foldlab.views import classes, confidences, regression, roc, rounds, tuning
from foldlab.views.fold_map import fold_map, has_fold_map
from foldlab.views.scores import headline, percent, scope, score

_ESTIMATORS = {
    "optimism": pgettext("estimator", "optimism"),
    "out-of-bag": pgettext("estimator", "out-of-bag"),
}
_OF_CONFIDENCES = (
    (_("Precision–recall"), confidences.precision_recall),
    (_("Lift"), confidences.lift),
    (_("Calibration"), confidences.calibration),
)
_AUCS = ("AUC (optimistic)", "AUC", "AUC (pessimistic)")


def describe(performance: Performance) -> list[Block]:
    evidence = performance.evidence
    tabs: list[tuple[Words, Callable[[], list[Block]]]] = [(_("Overview"), partial(_overview, performance))]
    if performance.has_predictions:
        pooled = evidence.ordered, scope(performance)
        if evidence.rows.count > 1:
            tabs.append((_("Rounds"), partial(rounds.per_round, performance)))
        if performance.design and performance.design.chosen:
            tabs.append((_("Tuning"), partial(tuning.choices_by_round, performance)))
        if has_fold_map(performance):
            tabs.append((_("Fold map"), partial(fold_map, performance)))
        if not evidence.classes:
            tabs.append((_("Predictions"), partial(regression.scatter, *pooled)))
            tabs.append((_("Error by range"), partial(regression.by_range, *pooled)))
        else:
            tabs.append((_("Classes"), partial(classes.class_rates, *pooled)))
            if evidence.rows.stored_confidences and len(evidence.classes) > 1:
                tabs.append(("ROC", partial(roc.roc, *pooled)))
                for title, view in _OF_CONFIDENCES:
                    of_class = partial(confidences.of_class, view, *pooled)
                    tabs.append((title, partial(confidences.by_class, of_class, evidence.ordered)))
    return [Tabs([Section(title, Later(make)) for title, make in tabs])]


def method(performance: Performance) -> Words:
    """How the score came about, in a few words."""
    source = performance.evidence.source
    batch = source.with_role("batch") if performance.design and source is not None else None
    if batch is None:
        return _rounds_made(performance)
    return _('{method}, grouped by "{name}"', method=_rounds_made(performance), name=batch.name)


def _rounds_made(performance: Performance) -> Words:
    design, rows = performance.design, performance.evidence.rows
    if design is None and rows.count <= 1:
        return ngettext("one test on {n} row", "one test on {n} rows", len(rows.truth))
    if design is None or (design.method == "subsets" and design.names):
        return ngettext("{n} test combined", "{n} tests combined", rows.count)
    if design.method == "forward":
        return ngettext(
            "{n} period tested forwards in time", "{n} periods tested forwards in time", rows.count
        )
    if design.method == "split" and rows.count > 1:
        return ngettext("{n} split", "{n} splits", rows.count)
    if design.method == "split":
        return _(
            "split: {training} rows to train, {test} to test",
            training=design.training_sizes[0],
            test=len(rows.truth),
        )
    if design.method == "subsets":
        return ngettext("{n} test subset", "{n} test subsets", rows.count)
    if design.method == "bootstrap":
        name = performance.estimator or "out-of-bag"
        return _("bootstrap, {estimator} estimate", estimator=_ESTIMATORS.get(name, name))
    folds = rows.count // design.repeats
    if design.repeats > 1:
        return _("{repeats} × {folds}-fold cross-validation", repeats=design.repeats, folds=folds)
    if (groups := performance.evidence.groups) is not None and groups.max(initial=0) + 1 == folds:
        return _("leave one group out")
    return _("leave-one-out") if folds == design.rows else _("{folds}-fold cross-validation", folds=folds)


def _overview(performance: Performance) -> list[Block]:
    evidence, main = performance.evidence, performance.main
    context: list[Fact] = []
    detail: list[Block] = []
    if performance.has_predictions and evidence.classes:
        context = [*_accuracy(performance), _baseline(evidence)]
        detail = [classes.confusion(evidence.ordered, scope(performance))]
    elif performance.has_predictions:
        context = [regression.r_squared(evidence, scope(performance))]
        detail = [regression.summary(evidence, scope(performance))]
    parts = [*_parts(performance), *tuning.usual_choices(performance)]
    full = [
        Headline([Fact(term(main.name), headline(main).words, method(performance)), *context]),
        *parts,
        Beside([_criteria(performance), *detail]),
        *_notes(performance),
    ]
    name = str if language() == ENGLISH else term  # scripts read the English lines
    lines = [
        Paragraph(c.line(name(c.name)), "verdict" if c is main else "body")
        for c in performance.criteria.values()
    ]
    small = len(evidence.classes) <= 30
    unsaid = [fact for fact in context if fact.label not in map(term, performance.criteria)]
    return [Condensed(full, [*lines, Headline(unsaid), *parts, *(detail if small else [])])]


def _parts(performance: Performance) -> list[Block]:
    parts = performance.parts
    if not parts:
        return []
    facts = [Fact(part.label, score(part.criterion, part.value).words) for part in parts]
    title = _("The parts of the estimate, as {criterion}", criterion=term(parts[0].criterion))
    return [Section(title, [Headline(facts, stress=len(facts) - 1)])]


def distinct_criteria(performance: Performance) -> list[Criterion]:
    """Its criteria, with one AUC where the ways of counting ties agree."""
    aucs = [performance[name] for name in _AUCS if name in performance.criteria]
    agree = len({f"{c.value:.3f} {c.std:.3f} {c.micro:.3f}" for c in aucs}) == 1
    kept = performance.main if performance.main in aucs else performance.criteria.get("AUC")
    return [c for c in performance.criteria.values() if not (agree and kept and c in aucs and c is not kept)]


def _criteria(performance: Performance) -> Table:
    criteria = distinct_criteria(performance)
    averaged = any(criterion.is_averaged for criterion in criteria)
    rows: list[list[Cell]] = [
        [term(c.name), headline(c) if c.is_averaged else "", score(c, c.micro)]
        if averaged
        else [term(c.name), headline(c)]
        for c in criteria
    ]
    values = [_("mean of rounds"), _("micro (pooled)")] if averaged else [_("Value")]
    title = _("Criteria")
    if (positive := positive_class(criteria)) is not None:
        title = _("Criteria (positive class: {name})", name=positive)
    main = criteria.index(performance.main)
    return Table(title, [_("Criterion"), *values], rows, frozenset({(main, 0), (main, 1)}))


def _notes(performance: Performance) -> list[Block]:
    notes: list[Words] = []
    if performance.estimator:
        notes.append(
            _("The criteria are estimates by formula. All other figures come from the out-of-bag rows.")
        )
    elif performance.main.is_averaged:
        notes.append(
            _(
                "± is the standard deviation between rounds. Micro is computed once on the rows of all "
                "rounds together, like the confusion matrix, so it can differ from the mean."
            )
        )
    if performance.evidence.classes:
        notes.append(_why_no_interval(performance))
    return [Paragraph(note, "note") for note in notes if note]


def _why_no_interval(performance: Performance) -> Words:
    """Wilson's interval holds for independent trials: each row counted once, and all with one weight."""
    evidence = performance.evidence
    if performance.estimator or np.bincount(evidence.origin.rows, minlength=1).max() > 1:
        return _("Accuracy has no interval here, because rows count more than once.")
    weights = evidence.rows.weights
    if weights is not None and (weights != weights[:1]).any():
        return _("Accuracy has no interval here, because rows have different weights.")
    return ""


def accuracy_interval(performance: Performance) -> tuple[float, float] | None:
    """Wilson's 95% interval of the pooled accuracy, where it holds."""
    rows = performance.evidence.rows
    if not len(rows.truth) or _why_no_interval(performance):
        return None
    hits, groups = rows.truth == rows.predicted, performance.evidence.groups
    worth = float(len(hits)) if groups is None else effective_rows(hits, groups)
    return wilson(hits.mean() * worth, worth)


def _accuracy(performance: Performance) -> list[Fact]:
    rows, design = performance.evidence.rows, performance.design
    facts = []
    if performance.main_name != "accuracy":
        accuracy = MEASURES["accuracy"].compute(rows.pooled)[0]
        facts.append(Fact(term("accuracy"), percent(accuracy).words, scope(performance)))
    interval = accuracy_interval(performance)
    if interval is None:
        return facts
    (low, high), groups = interval, performance.evidence.groups
    if groups is None:
        how = ngettext("Wilson, {n} row", "Wilson, {n} rows", len(rows.truth))
    else:
        how = ngettext("Wilson, {n} group", "Wilson, {n} groups", int(groups.max()) + 1)
    if rows.count > 1 and not (design and design.method == "subsets"):
        how = _("{how}; approximate, as rounds share training rows", how=how)
    return [
        *facts,
        Fact(_("95% interval of accuracy"), _("{low:.1%} to {high:.1%}", low=low, high=high), how),
    ]


def baseline(evidence: Evidence) -> tuple[str, float]:
    """The commonest class of the tested rows, and its share."""
    sizes = np.bincount(evidence.rows.truth, evidence.rows.weights)
    return evidence.classes[int(sizes.argmax())], sizes.max() / sizes.sum() if sizes.sum() else np.nan


def _baseline(evidence: Evidence) -> Fact:
    name, share = baseline(evidence)
    how = _('accuracy of always answering "{name}"', name=name)
    return Fact(_("majority-class baseline"), percent(share).words, how)
