"""Compare Across Data Sets: which of several learners does best over many data sets?"""

from collections.abc import Sequence

from foldlab.catalog import Choice, Context, Text, UserError, Values
from foldlab.values import Collection, ExampleSet, Performance
from foldlab_operators import _
from foldlab_operators.significance import performances, typed_tables
from foldlab_operators.significance.findings import many_data_sets
from foldlab_operators.significance.findings.conclusion import LOGGED
from foldlab_operators.significance.findings.many_data_sets import ScoreTable
from foldlab_operators.significance.result import ALPHA, Significance

WITH_POST_HOC = ("automatic", "Iman-Davenport", "Friedman", "aligned ranks", "Quade")
POST_HOC = Choice(
    "post_hoc",
    "automatic",
    choices=many_data_sets.POST_HOC,
    when=("test", WITH_POST_HOC),
    help=_(
        "With several data sets, the correction for many pairs. Automatic is Shaffer, or Holm with a control."
    ),
)
CONTROL = Text(
    "control",
    "",
    when=("test", WITH_POST_HOC),
    help=_("A model, chosen in advance, to compare each other one with. Leave it empty for all pairs."),
)
_TEST = Choice(
    "test",
    "automatic",
    choices=many_data_sets.TESTS,
    help=_("Automatic takes Wilcoxon for two models and Iman-Davenport for more."),
)


@typed_tables.statistical_test(
    "compare_across_data_sets",
    "Compare Across Data Sets",
    help=_(
        "Tests whether learners differ over many data sets, by ranking them on each.\n\n"
        "Connect a table with a row for each data set and a column for each model, or for each model a "
        "collection with its performance on each data set. The rows must be separate data sets, not folds "
        "of one.\n\n"
        "Wilcoxon and the sign test compare pairs, with Holm's correction if there are several. Friedman, "
        "Iman-Davenport, aligned ranks and Quade test all models together and then draw a "
        "critical-difference diagram. The last two need scores on comparable scales."
    ),
    keywords=_(
        "Wilcoxon sign Friedman Iman-Davenport Quade aligned ranks Nemenyi Bonferroni-Dunn Holm Shaffer "
        "Bergmann-Hommel Demšar critical difference post-hoc"
    ),
    parameters=[_TEST, POST_HOC, CONTROL, performances.CRITERION, ALPHA, typed_tables.LOWER_IS_BETTER],
    log_values=(*LOGGED, *many_data_sets.FIGURES, "best", "best_rank"),
    depends_on={
        "scale": "A table's columns are scores, which are compared with each other.",
        "column order": "Pairs of models are listed in the table's order.",
    },
)
def compare_across_data_sets(context: Context) -> Values:
    table = typed_tables.typed_table(context, context.inputs(performances.PERFORMANCES))
    scores = (
        _of_collections(context) if table is None else _of_table(table, context[typed_tables.LOWER_IS_BETTER])
    )
    performances.require_two(len(scores.names))
    return {"significance": judge(context, scores, context[_TEST])}


def judge(context: Context, scores: ScoreTable, test: str) -> Significance:
    """Tests as the context's parameters say, and publishes the statistics."""
    performances.check_count(len(scores.names))
    if len(scores.data_sets) < 2:
        raise UserError(
            _("This test needs at least two data sets; add more, or use Compare Folds for one."),
            depends_on_rows=True,
        )
    findings = []
    if len(scores.names) > 1:
        control = _control(scores.names, context[CONTROL]) if test in WITH_POST_HOC else None
        findings = [
            many_data_sets.compare_data_sets(scores, test, context[ALPHA], context[POST_HOC], control)
        ]
    result = Significance(findings, scores.overview, scores.json())
    best = result.data["models"][0]
    result.publish(context, {"best": best["name"], "best_rank": best["mean_rank"]})
    return result


def _control(names: Sequence[str], name: str) -> int | None:
    if name and name not in names:
        message = _(
            'There is no model "{name}"; set "control" to one of: {names}.', name=name, names=", ".join(names)
        )
        raise CONTROL.refused(message)
    return names.index(name) if name else None


def _of_table(table: ExampleSet, lower_is_better: bool) -> ScoreTable:
    found = typed_tables.grid(table)
    return ScoreTable(found.columns, found.rows, found.numbers, "", not lower_is_better)


def _of_collections(context: Context) -> ScoreTable:
    found = []
    labels: Sequence[str] = ()
    for number, value in context.inputs(performances.PERFORMANCES).items():
        items = performances.items_of(value, Performance) if isinstance(value, Collection) else []
        if not items:
            message = _(
                "Each port needs one model's performances on several data sets; connect a loop's "
                "collections, or give Compare Models several data sets."
            )
            raise UserError(message, "bad-wire", port=f"performance {number}")
        own_labels, own = zip(*items, strict=True)
        found.append((own[0].subject or context.supplier(f"performance {number}") or str(number), own))
        labels = labels or own_labels
    return performances.data_set_scores(performances.by_name(found), labels, context[performances.CRITERION])
