"""Compare Predictions: which of several trained models does best on one test set?"""

from dataclasses import dataclass, field, replace

import numpy as np

from foldlab.catalog import Choice, ClassName, Context, Trait, UserError, Values, name_list
from foldlab.values import Column, ExampleSet, Performance, blocks
from foldlab.values.class_order import natural_positive
from foldlab_operators import _
from foldlab_operators.common.sampling_types import row_groups
from foldlab_operators.scoring.performance import NATURAL
from foldlab_operators.significance import performances, typed_tables
from foldlab_operators.significance.findings import one_test_set
from foldlab_operators.significance.findings.conclusion import LOGGED, Conclusion
from foldlab_operators.significance.result import ALPHA, Significance


@dataclass(frozen=True)
class Answers:
    """`cells` has a row for each test row and a column for each model.

    They say whether the model was right or, where `truth` marks the positive rows, give its confidence.
    """

    names: list[str]
    cells: np.ndarray
    truth: np.ndarray | None = None
    positive: str = ""
    remarks: list[blocks.Paragraph] = field(default_factory=list)
    groups: np.ndarray | None = None


_TEST = Choice(
    "test",
    "automatic",
    choices=("automatic", *one_test_set.MCNEMAR, "Cochran Q", "DeLong"),
    help=_("Automatic takes McNemar for two models, Cochran's Q for more, and DeLong when the score is AUC."),
)
_POSITIVE_CLASS = ClassName(
    "positive_class",
    "",
    when=("test", ("automatic", "DeLong")),
    advanced=True,
    help=_("For DeLong: the class that high confidences stand for. It is needed with over two classes."),
)


@typed_tables.statistical_test(
    "compare_predictions",
    "Compare Predictions",
    help=_(
        "Tests whether trained models differ on one test set.\n\n"
        "McNemar's test compares two accuracies, Cochran's Q several, and DeLong's test compares AUCs. "
        "McNemar needs to know which rows each model gets right; a confusion matrix does not say that.\n\n"
        "Connect performances on the same test rows, or one of these tables: four counts (rows: first "
        "model right, wrong; columns: second model right, wrong); a column of 1 (right) and 0 (wrong) for "
        "each model; or a label with a column of predictions or confidences for each model."
    ),
    keywords=_("McNemar Cochran Q DeLong AUC paired one test set"),
    parameters=[_TEST, _POSITIVE_CLASS, NATURAL, ALPHA],
    log_values=(*LOGGED, *one_test_set.FIGURES),
    traits=Trait.PAIRS,
)
def compare_predictions(context: Context) -> Values:
    connected, test, positive = performances.connected(context), context[_TEST], context[_POSITIVE_CLASS]
    table = typed_tables.typed_table(context, connected)
    if table is not None and context[NATURAL] and (label := table.with_role("label")):
        positive = positive or natural_positive(label.values) or ""
    answers = (
        of_performances(connected, test, positive) if table is None else _of_table(table, test, positive)
    )
    result = Significance(
        [judge(answers, test, context[ALPHA])], data={"models": answers.names}, remarks=answers.remarks
    )
    result.publish(context)
    return {"significance": result}


def judge(answers: Answers, test: str, alpha: float) -> Conclusion:
    names, cells, groups = answers.names, answers.cells, answers.groups
    performances.require_two(len(names))
    performances.check_count(len(names))
    if answers.truth is not None:
        return one_test_set.delong(names, answers.truth, cells, answers.positive, alpha, groups)
    if test == "Cochran Q" or (test == "automatic" and len(names) > 2):
        return one_test_set.cochran_q(names, cells, alpha, groups)
    return one_test_set.mcnemar(names, cells, "McNemar exact" if test == "automatic" else test, alpha, groups)


def of_performances(connected: dict[str, Performance], test: str, positive: str) -> Answers:
    performances.require_shared_splits(connected)
    counted = {name: performances.each_row_once(performance) for name, performance in connected.items()}
    first, (rows, groups, remarks) = next(iter(connected.values())), next(iter(counted.values()))
    if test != "DeLong" and not (test == "automatic" and first.main_name.startswith("AUC")):
        correct = [each.truth == each.predicted for each, *_rest in counted.values()]
        return Answers(list(connected), np.transpose(correct), remarks=remarks, groups=groups)
    classes = first.evidence.classes
    positive = _positive(classes, positive, classes[rows.positive])
    scores = [
        performances.confidences(name, connected[name].evidence, each, positive)
        for name, (each, *_rest) in counted.items()
    ]
    return Answers(
        list(connected),
        np.transpose(scores),
        rows.truth == classes.index(positive),
        positive,
        remarks,
        groups,
    )


def _of_table(table: ExampleSet, test: str, positive: str) -> Answers:
    if (label := table.with_role("label")) is not None:
        return replace(_of_labelled(label, table.regular, test, positive), groups=row_groups(table))
    if test == "DeLong":
        raise UserError(
            _("DeLong's test needs the true classes; give their column the label role."), "no-label"
        )
    found = typed_tables.grid(table)
    if found.numbers.shape == (2, 2):
        kinds = np.array([[True, True], [True, False], [False, True], [False, False]])
        return Answers(["A", "B"], kinds.repeat(typed_tables.counts(found).ravel(), axis=0))
    if not np.isin(found.numbers, (0, 1)).all():
        message = _(
            "The table is neither four counts nor columns of 1 (right) and 0 (wrong); correct it, or give "
            "the true classes the label role."
        )
        raise UserError(message)
    return Answers(found.columns, found.numbers == 1)


def _of_labelled(label: Column, models: list[Column], test: str, positive: str) -> Answers:
    performances.require_two(len(models))
    if not len(label):
        raise UserError(_("The table is empty; fill in its numbers."), depends_on_rows=True)
    for column in (label, *models):
        typed_tables.require_complete(column)
    names, truth = [column.name for column in models], _texts(label)
    classes = label.values or tuple(np.unique(truth).tolist())
    predictions = [_texts(column) for column in models]
    are_classes = [
        column.is_nominal or np.isin(texts, classes).all()
        for column, texts in zip(models, predictions, strict=True)
    ]
    if test != "DeLong" and all(are_classes):
        return Answers(names, np.transpose([texts == truth for texts in predictions]))
    if test not in ("automatic", "DeLong") or any(column.is_nominal for column in models):
        message = _(
            "DeLong's test needs confidences in every column, and the other tests need classes; "
            "correct the table or the test."
        )
        raise UserError(message)
    positive = _positive(classes, positive, "1" if set(classes) == {"0", "1"} else classes[-1])
    return Answers(names, np.transpose([column.data for column in models]), truth == positive, positive)


def _texts(column: Column) -> np.ndarray:
    return np.array(column.values)[column.data] if column.is_nominal else np.char.mod("%.15g", column.data)


def _positive(classes: tuple[str, ...], chosen: str, usual: str) -> str:
    if chosen in classes or (not chosen and len(classes) <= 2):
        return chosen or usual
    message = _(
        'AUC needs a positive class; set "positive class" to one of: {names}.', names=name_list(classes)
    )
    raise _POSITIVE_CLASS.refused(message)
