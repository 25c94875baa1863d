"""Compare Folds, T-Test and ANOVA: which of several learners does best on one data set?"""

import math
from collections.abc import Sequence
from functools import partial

from foldlab.catalog import Choice, Context, Integer, Real, Trait, UserError, Values
from foldlab.values import ExampleSet
from foldlab.values.blocks import Paragraph
from foldlab_operators import _
from foldlab_operators.significance import performances, typed_tables
from foldlab_operators.significance.findings import one_data_set
from foldlab_operators.significance.findings.conclusion import LOGGED
from foldlab_operators.significance.findings.one_data_set import FoldDesign, FoldScores
from foldlab_operators.significance.result import ALPHA, Significance

LEADER = ("best", "best_score", "best_deviation")
ROPE = Real(
    "rope",
    0.01,
    minimum=0,
    when=("test", ("Bayesian correlated t",)),
    help=_("Differences up to this size, in the units of the score, count as practically equivalent."),
)
_TABLE_ROWS = Choice(
    "table_rows",
    "folds",
    choices=("folds", "repeated folds", "5x2 folds", "repeated splits", "independent"),
    help=_("For a table: what its rows are. This decides how much the training sets overlap."),
)
_NUMBER_OF_FOLDS = Integer(
    "number_of_folds",
    10,
    minimum=2,
    when=("table_rows", ("repeated folds",)),
    help=_("The folds in each repetition."),
)
_SPLIT_RATIO = Real(
    "split_ratio",
    0.7,
    minimum=0.01,
    maximum=0.99,
    when=("table_rows", ("repeated splits",)),
    help=_("The share of the rows that trained."),
)
_TABLE_PARAMETERS = [_TABLE_ROWS, _NUMBER_OF_FOLDS, _SPLIT_RATIO, typed_tables.LOWER_IS_BETTER]
_TEST = Choice(
    "test",
    "automatic",
    choices=one_data_set.TESTS,
    help=_("Automatic takes the corrected t test, also for a 5x2 design."),
)


@typed_tables.statistical_test(
    "compare_folds",
    "Compare Folds",
    help=_(
        "Tests whether learners differ on one data set, from their scores in the same folds.\n\n"
        "Connect the performances of validations that share their splits, or a table with a row for each "
        "fold and a column for each model. More than two models are compared in pairs, with Holm's "
        "correction.\n\n"
        "Folds share training rows, so a mean and a variance are not enough and the plain paired t test "
        "finds too many differences. The corrected t test allows for that. The 5x2cv tests are a "
        "heuristic, not an optimum, and need 5x2 Cross-Validation."
    ),
    keywords=_(
        "paired corrected t-test Nadeau Bengio 5x2cv Dietterich Alpaydin Bayesian rope cross-validation"
    ),
    parameters=[_TEST, ROPE, performances.CRITERION, ALPHA, *_TABLE_PARAMETERS],
    log_values=(*LOGGED, *one_data_set.FIGURES, *LEADER),
    traits=Trait.PAIRS,
)
def compare_folds(context: Context) -> Values:
    performances.require_shared_splits(performances.connected(context))
    test = context[_TEST]
    scores, remarks = _scores(context, five_by_two=test.startswith("5x2cv"))
    return {"significance": judge(context, scores, remarks, test, context[ROPE])}


@typed_tables.statistical_test(
    "t_test",
    "T-Test",
    help=_(
        "Compares each pair of cross-validated performances with a t test.\n\n"
        "Performances that share their splits get the paired, corrected test; others get the less "
        "sensitive unpaired one. Several pairs get Holm's correction. RapidMiner's test is always "
        "unpaired and uncorrected, so its p differs. Compare Folds offers further tests."
    ),
    keywords=_("Student Welch significance pairwise"),
    parameters=[ALPHA, performances.CRITERION, *_TABLE_PARAMETERS],
    log_values=(*LOGGED, *one_data_set.T_FIGURES, *LEADER),
)
def t_test(context: Context) -> Values:
    return {"significance": judge(context, *_scores(context), "corrected t")}


@typed_tables.statistical_test(
    "anova",
    "ANOVA",
    help=_(
        "Tests whether any of several cross-validated performances differ, and then which pairs do.\n\n"
        "Performances that share their splits get repeated-measures ANOVA; others get the one-way form. "
        "Both allow for shared training rows, which RapidMiner's ANOVA does not, so its p differs."
    ),
    keywords=_("analysis of variance F test significance"),
    parameters=[ALPHA, performances.CRITERION, *_TABLE_PARAMETERS],
    log_values=(*LOGGED, "eta_squared", "between", "residual", *LEADER),
    value_spellings={"probability": "p_value"},
)
def anova(context: Context) -> Values:
    return {"significance": judge(context, *_scores(context), "ANOVA")}


def judge(
    context: Context, scores: FoldScores, remarks: Sequence[Paragraph], test: str, rope: float = 0.0
) -> Significance:
    """Runs the test, unless there is only one model to summarise, and publishes the statistics."""
    alpha = context[ALPHA]
    findings = [one_data_set.compare_folds(scores, test, alpha, rope)] if len(scores.names) > 1 else []
    result = Significance(findings, partial(scores.overview, alpha), scores.json(alpha), remarks)
    best = result.data["models"][0]
    result.publish(context, dict(zip(LEADER, (best["name"], best["mean"], best["sd"]), strict=True)))
    return result


def _scores(context: Context, five_by_two: bool = False) -> tuple[FoldScores, list[Paragraph]]:
    connected = performances.connected(context)
    table = typed_tables.typed_table(context, connected)
    if table is None:
        return performances.fold_scores(connected, context[performances.CRITERION])
    return _of_table(context, table, "5x2 folds" if five_by_two else context[_TABLE_ROWS]), []


def _of_table(context: Context, table: ExampleSet, rows: str) -> FoldScores:
    found = typed_tables.grid(table)
    performances.check_count(len(found.columns))
    count = len(found.rows)
    if count < 2:
        raise UserError(
            _("The table has one row; give it a row for each fold and a column for each model."),
            depends_on_rows=True,
        )
    match rows:
        case "folds":
            design = FoldDesign(1 / (count - 1))
        case "repeated folds":
            folds = context[_NUMBER_OF_FOLDS]
            if count % folds:
                raise UserError(
                    _(
                        "{rows} rows are not whole runs of {folds} folds; correct the number of folds.",
                        rows=count,
                        folds=folds,
                    ),
                    depends_on_rows=True,
                    parameter=_NUMBER_OF_FOLDS.id,
                )
            design = FoldDesign(1 / (folds - 1), repeated=count > folds)
        case "5x2 folds":
            if count != 10:
                raise UserError(
                    _(
                        "A 5x2 table needs ten rows, both folds of each repetition in turn, but has {rows}.",
                        rows=count,
                    ),
                    depends_on_rows=True,
                )
            design = FoldDesign(1.0, repeated=True, five_by_two=True)
        case "repeated splits":
            design = FoldDesign(1 / context[_SPLIT_RATIO] - 1, repeated=True)
        case _:
            design = FoldDesign(0.0)
    designs = [design] * len(found.columns)
    higher = not context[typed_tables.LOWER_IS_BETTER]
    shares = higher and ((found.numbers >= 0) & (found.numbers <= 1)).all()  # no such score exceeds 1
    limits = (-math.inf, 1 if shares else math.inf)
    return FoldScores(found.columns, list(found.numbers.T), "", higher, designs, limits=limits)
