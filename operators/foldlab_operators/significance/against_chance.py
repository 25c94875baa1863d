"""Test Against Chance: does one model beat guessing?"""

from functools import partial

import numpy as np

from foldlab.catalog import PERFORMANCE, Choice, Context, Operator, Port, Values
from foldlab.stats.groups import effective_rows
from foldlab.values import Evidence, Performance
from foldlab.values.blocks import Paragraph
from foldlab_operators import _
from foldlab_operators.scoring.performance import scored
from foldlab_operators.significance import performances, typed_tables
from foldlab_operators.significance.findings import one_model
from foldlab_operators.significance.findings.conclusion import LOGGED
from foldlab_operators.significance.result import ALPHA, FOLDER, SIGNIFICANCE, Significance

_PERFORMANCE = Port("performance", PERFORMANCE, optional=True)
_TEST = Choice(
    "test",
    "automatic",
    choices=("automatic", "binomial", "chi-square", "Fisher exact"),
    help=_("Automatic runs the binomial test, then chi-square, or Fisher's test for small counts."),
)
_BASELINE = Choice(
    "baseline",
    "majority class",
    choices=tuple(one_model.BASELINES),
    when=("test", ("automatic", "binomial")),
    help=_("The accuracy to beat: the share of the commonest class, one over the number of classes, or 50%."),
)


@Operator(
    "test_against_chance",
    "Test Against Chance",
    FOLDER,
    icon="dices",
    help=_(
        "Tests whether one model beats guessing.\n\n"
        "Connect a performance, or a confusion matrix with a row for each true class and a column for "
        "each predicted one. The binomial test compares the accuracy with a baseline and gives the Wilson "
        "and Clopper–Pearson intervals. Being right more often than wrong is not the same as beating "
        "chance.\n\n"
        "Chi-square and Fisher's test only show that predictions depend on the true class, which also "
        "holds for a model that is always wrong."
    ),
    keywords=_(
        "binomial chi-square Fisher Wilson Clopper-Pearson confidence interval confusion matrix baseline"
    ),
    inputs=[_PERFORMANCE, typed_tables.TYPED_TABLE],
    outputs=[SIGNIFICANCE, Port("performance", PERFORMANCE, passes="performance")],
    parameters=[_TEST, _BASELINE, ALPHA],
    log_values=(*LOGGED, *one_model.FIGURES),
)
def against_chance(context: Context) -> Values:
    performance, test, alpha = context.optional_input(_PERFORMANCE), context[_TEST], context[ALPHA]
    table = typed_tables.typed_table(context, performance)
    if table is not None and not table.with_role("prediction"):
        found = typed_tables.grid(table, square=True)
        confusion, classes, worth = typed_tables.counts(found), found.columns, 1.0
        remarks: list[Paragraph] = []
    else:
        tested = performance or scored(Evidence.of(context.input(typed_tables.TYPED_TABLE)))
        confusion, classes, worth, remarks = _counted(tested, alpha)
    findings = []
    if test in ("automatic", "binomial"):
        findings.append(one_model.binomial(confusion, context[_BASELINE], alpha, worth))
    if test != "binomial":
        findings.append(one_model.association(confusion, classes, test, alpha, worth))
    result = Significance(
        findings,
        partial(one_model.matrix, confusion, classes),
        {"classes": classes, "confusion": confusion},
        remarks,
    )
    result.publish(context)
    return {"significance": result}


def _counted(performance: Performance, alpha: float) -> tuple[np.ndarray, list[str], float, list[Paragraph]]:
    """The confusion matrix, its classes, what one row is worth as evidence, and remarks."""
    rows, groups, remarks = performances.each_row_once(performance)
    size = rows.class_count
    width = size + bool(rows.unpredicted.any())
    cells = rows.truth.astype(np.intp) * width + np.where(rows.unpredicted, size, rows.predicted)
    confusion = np.bincount(cells, minlength=size * width).reshape(size, width)
    hits = rows.truth == rows.predicted
    worth = 1.0 if groups is None else effective_rows(hits, groups, 1 - alpha) / len(hits)
    return confusion, list(performance.evidence.classes), worth, remarks
