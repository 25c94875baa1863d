"""From Performances to the numbers that tests take, refusing those that a test would misjudge."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from foldlab.catalog import PERFORMANCE, Choice, Context, Port, UserError
from foldlab.stats.criteria import MEASURES
from foldlab.stats.predictions import Predictions
from foldlab.values import Collection, Criterion, Evidence, Performance
from foldlab.values.blocks import Paragraph
from foldlab.values.table import Origin
from foldlab_operators import _, ngettext
from foldlab_operators.significance.findings.many_data_sets import ScoreTable
from foldlab_operators.significance.findings.one_data_set import FoldDesign, FoldScores

T = TypeVar("T")

MOST_MODELS = 100
PERFORMANCES: Port[Performance | Collection] = Port(
    "performance", PERFORMANCE, grows=True, optional=True, collections=True
)
_FOR_CLASSES = (
    "accuracy",
    "balanced_accuracy",
    "kappa",
    "macro_f_measure",
    "classification_error",
    "AUC",
    "f_measure",
    "precision",
    "recall",
)
_FOR_NUMBERS = (
    "root_mean_squared_error",
    "squared_error",
    "absolute_error",
    "r_squared",
    "correlation",
    "cosine_similarity",
)
CRITERION = Choice(
    "criterion",
    "automatic",
    choices=("automatic", *_FOR_CLASSES, *_FOR_NUMBERS),
    help=_("The score to compare. Automatic takes the main criterion of the first performance."),
)


def connected(context: Context) -> dict[str, Performance]:
    """The performances at the growing input, by name. Each item of a collection is a model of its own."""
    found = []
    for number, value in context.inputs(PERFORMANCES).items():
        supplier = context.supplier(f"performance {number}") or str(number)
        if not isinstance(value, Collection):
            found.append((value.subject or supplier, value))
            continue
        items = items_of(value, Performance)
        found += [(f"{item.subject or supplier} [{label}]", item) for label, item in items]
    check_count(len(found))
    for name, performance in found:
        if not performance.main.measure.of_predictions:  # it does not know which rows it tested
            message = _(
                '"{name}" scores no predictions, so this test does not apply; use Compare Across Data Sets.',
                name=name,
            )
            raise UserError(message)
    return by_name(found)


def items_of(collection: Collection, kind: type[T]) -> list[tuple[str, T]]:
    items = [item for item in collection.flattened() if isinstance(item, kind)]
    flat = len(items) == len(collection.items)
    return [(collection.label(i) if flat else str(i + 1), item) for i, item in enumerate(items)]


def distinct(names: Sequence[str]) -> list[str]:
    """Numbers the names that repeat."""
    uses = Counter(names)
    return [f"{name} #{place}" if uses[name] > 1 else name for place, name in enumerate(names, 1)]


def by_name(found: Sequence[tuple[str, T]]) -> dict[str, T]:
    """The items under their `distinct` names."""
    return dict(zip(distinct([name for name, _item in found]), (item for _name, item in found), strict=True))


def check_count(models: int) -> None:
    if models > MOST_MODELS:
        message = _(
            "There are {count} models, but a test takes at most {most}; leave some out.",
            count=models,
            most=MOST_MODELS,
        )
        raise UserError(message)


def require_two(models: int) -> None:
    if models < 2:
        raise UserError(
            _("A comparison needs at least two models; connect another performance or add a column.")
        )


def _in_order(evidence: Evidence) -> Evidence:
    """Leave-one-out makes the same splits whatever its seed, but in another order. This sorts them by row."""
    rows, origin = evidence.rows, evidence.origin
    if rows.count == 1 or rows.sizes.max() > 1:
        return evidence
    order = origin.rows.argsort(kind="stable")
    return replace(
        evidence,
        rows=rows.take(order, np.arange(len(order) + 1)),
        origin=Origin(origin.key, origin.rows[order]),
    )


def require_shared_splits(performances: Mapping[str, Performance]) -> None:
    for (name, first), (other, second) in pairwise(performances.items()):
        if not _in_order(first.evidence).shares_splits(_in_order(second.evidence)):
            message = _(
                '"{first}" and "{second}" were not tested on the same splits, which a '
                "paired test needs; put the learners inside Compare Models, or give their validations the "
                "same data, settings and local random seed.",
                first=name,
                second=other,
            )
            raise UserError(message, "unpaired-test")


def criteria(performances: Sequence[Performance], chosen: str) -> list[Criterion]:
    """One criterion for all, with one positive class, whether or not it was switched on."""
    first = performances[0]
    name, classes = first.main_name if chosen == "automatic" else chosen, first.evidence.classes
    if any(bool(performance.evidence.classes) != bool(classes) for performance in performances):
        raise UserError(
            _("Scores of classes and scores of numbers cannot be compared; keep to one kind of label.")
        )
    if (own := first.criteria.get(name)) is None:
        check_criterion(name, classes)
    elif (own.costs or own.class_weights or own.formula) and any(
        name not in p.criteria for p in performances
    ):
        message = _(
            'A performance lacks the criterion "{name}", which its predictions alone do not give; score every '
            "model in the same way, or choose another criterion.",
            name=name,
        )
        raise UserError(message, parameter=CRITERION.id)
    found = [each.criteria.get(name) or Criterion(name, each.evidence) for each in performances]
    if not found[0].measure.two_class:
        return found
    positive = found[0].evidence.positive
    return [_with_positive(criterion, positive) for criterion in found]


def check_criterion(name: str, classes: Sequence[str], has_positive: bool = False) -> None:
    two_class = has_positive or len(classes) == 2
    offered = _FOR_CLASSES if classes else _FOR_NUMBERS
    fitting = [key for key in offered if two_class or not MEASURES[key].two_class]
    if name not in fitting:
        message = _(
            'The criterion "{name}" does not suit this label; choose one of: {names}.',
            name=name,
            names=", ".join(fitting),
        )
        raise CRITERION.refused(message, depends_on_rows=True)


def _with_positive(criterion: Criterion, positive: str) -> Criterion:
    evidence = criterion.evidence
    if positive not in evidence.classes or evidence.positive == positive:
        return criterion
    rows = replace(evidence.rows, positive=evidence.classes.index(positive))
    return replace(criterion, evidence=replace(evidence, rows=rows), estimates=None)


def fold_scores(performances: Mapping[str, Performance], chosen: str) -> tuple[FoldScores, list[Paragraph]]:
    """Each model's score in each round, and what the reader should know about them."""
    found = criteria(list(performances.values()), chosen)
    remarks = []
    if any(
        performance.estimator and performance.main.estimates is not None
        for performance in performances.values()
    ):
        found = [replace(criterion, estimates=None) for criterion in found]
        remarks.append(Paragraph(_("A bootstrap is compared by the out-of-bag score of each round."), "note"))
    for name, criterion in zip(performances, found, strict=True):
        if not criterion.has_spread:
            message = _(
                '"{name}" has no folds with scores of their own to test; validate with '
                "a few larger folds, or "
                "use Compare Predictions for a single split or leave-one-out.",
                name=name,
            )
            raise UserError(message, depends_on_rows=True)
    first, *others = (performance.evidence for performance in performances.values())
    paired, criterion = all(map(first.shares_splits, others)), found[0]
    scores = [each.rounds for each in found]
    undefined = [np.isnan(rounds) for rounds in scores]
    if paired:
        undefined = [np.any(undefined, axis=0)] * len(scores)
    scores = [rounds[~skipped] for rounds, skipped in zip(scores, undefined, strict=True)]
    if any(len(rounds) < 2 or np.isinf(rounds).any() for rounds in scores):
        raise UserError(
            _(
                "{criterion} is undefined or infinite in too many rounds; choose another "
                "criterion or fewer folds.",
                criterion=criterion.name,
            ),
            depends_on_rows=True,
        )
    if skipped := max(int(mask.sum()) for mask in undefined):
        message = ngettext(
            "{n} round is left out, because {criterion} is undefined in it.",
            "{n} rounds are left out, because {criterion} is undefined in them.",
            skipped,
            criterion=criterion.name,
        )
        remarks.append(Paragraph(message, "warning"))
    designs = [_design(performance, complete=not skipped) for performance in performances.values()]
    higher = not criterion.measure.lower_is_better
    table = FoldScores(
        list(performances), scores, criterion.name, higher, designs, paired, _limits(criterion)
    )
    if criterion.name == "accuracy" and paired:
        rows = criterion.evidence.rows
        sizes = np.bincount(rows.truth, rows.weights)
        table = replace(table, baseline=float(sizes.max() / sizes.sum()))
    return table, remarks


def _limits(criterion: Criterion) -> tuple[float, float]:
    if criterion.name in _FOR_CLASSES and criterion.name != "kappa":
        return 0.0, 1.0
    if criterion.name in ("kappa", "r_squared", "correlation", "cosine_similarity"):
        return -math.inf, 1.0
    return (0.0 if criterion.measure.lower_is_better else -math.inf), math.inf


def _design(performance: Performance, complete: bool) -> FoldDesign:
    design, evidence = performance.design, performance.evidence
    tested, rows = float(evidence.rows.sizes.mean()), int(np.count_nonzero(np.bincount(evidence.origin.rows)))
    repeated = rows < len(evidence.origin.rows)
    if design and design.method == "subsets":
        if repeated and not design.names:
            raise UserError(
                _("The subsets overlap, so their scores are not independent; use Compare Predictions.")
            )
        return FoldDesign(0.0)
    # Without a design, as after Average, the rows that a round did not test are taken to have trained.
    trained = design.training_sizes.mean() if design and design.method != "bootstrap" else rows - tested
    if trained <= 0:
        raise UserError(
            _(
                "Every round tested the same rows, so the rounds are not a sample; "
                "connect one validation directly."
            ),
            depends_on_rows=True,
        )
    five_by_two = bool(
        design and design.method == "folds" and design.repeats == 5 and evidence.rows.count == 10
    )
    return FoldDesign(tested / trained, repeated, five_by_two and complete)


def data_set_scores(
    models: Mapping[str, Sequence[Performance]], data_sets: Sequence[str], chosen: str
) -> ScoreTable:
    """`models` holds each model's performance on each data set."""
    if any(len(performances) != len(data_sets) for performances in models.values()):
        raise UserError(
            _("The models were tested on different numbers of data sets; test each on all of them.")
        )
    rows: list[list[Criterion]] = []
    for index in range(len(data_sets)):
        row = {name: performances[index] for name, performances in models.items()}
        require_shared_splits(row)
        rows.append(criteria(list(row.values()), rows[0][0].name if rows else chosen))
    scores, first = np.array([[criterion.value for criterion in row] for row in rows]), rows[0][0]
    if not np.isfinite(scores).all():
        row_index, column = np.argwhere(~np.isfinite(scores))[0]
        message = _(
            '{criterion} is undefined for "{model}" on "{data}"; choose another criterion.',
            criterion=first.name,
            model=list(models)[column],
            data=data_sets[int(row_index)],
        )
        raise UserError(message, depends_on_rows=True)
    return ScoreTable(list(models), data_sets, scores, first.name, not first.measure.lower_is_better)


def each_row_once(performance: Performance) -> tuple[Predictions, np.ndarray | None, list[Paragraph]]:
    """The class predictions for a test that counts rows, their groups, and what the reader should know."""
    evidence, design = _in_order(performance.evidence), performance.design
    require_classes(evidence)
    rows, groups = evidence.rows.pooled, evidence.groups
    firsts = np.unique(evidence.origin.rows, return_index=True)[1]
    remarks = []
    if design and design.method == "subsets" and not design.names:
        rows = rows.take(firsts, np.array([0, len(firsts)]))
        groups = None if groups is None else groups[firsts]
    elif len(firsts) < len(rows.truth):
        message = _(
            "Some rows were tested more than once, which would overstate the evidence; use one split or "
            "one run of X-Validation, without repeats or resampled test rows."
        )
        raise UserError(message)
    elif evidence.rows.count > 1:
        remarks.append(_("The folds' predictions are pooled though not independent, so p may be too small."))
    if rows.weights is not None:
        remarks.append(_("The test counts rows and ignores their weights."))
    if groups is not None and groups.max() + 1 == len(groups):
        groups = None
    elif groups is not None and not groups.any():
        message = _(
            "All test rows are of one group, and a test counts groups; test on more, or remove the role batch."
        )
        raise UserError(message, depends_on_rows=True)
    elif groups is not None:
        remarks.append(
            _("The test counts the {count} groups, not the rows in them.", count=int(groups.max()) + 1)
        )
    return rows, groups, [Paragraph(remark, "note") for remark in remarks]


def require_classes(evidence: Evidence) -> None:
    if not evidence.classes:
        message = _("This test needs classes, but the label holds numbers; use Compare Folds for regression.")
        raise UserError(message, "numeric-label", column=evidence.label.name)
    if not len(evidence.rows.truth):
        raise UserError(_("No test row has a label; test on labelled rows."), depends_on_rows=True)


def confidences(name: str, evidence: Evidence, rows: Predictions, positive: str) -> np.ndarray:
    """A model's confidence in the positive class, for each of `rows`."""
    if rows.confidences is None or np.isnan(rows.confidences).any():
        raise UserError(
            _('"{name}" lacks confidences for some rows; compare it by accuracy instead.', name=name)
        )
    if positive not in evidence.classes:
        return np.zeros(len(rows.truth))
    return rows.confidences[evidence.classes.index(positive)]
