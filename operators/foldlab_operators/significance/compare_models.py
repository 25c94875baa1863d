"""Compare Models: any number of learners, on the same splits of one data set or of several."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from foldlab.catalog import (
    PERFORMANCE,
    TABLE,
    Choice,
    Context,
    Operator,
    ParameterValues,
    Port,
    Splitting,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.values import Collection, Column, ExampleSet, Performance
from foldlab.values.blocks import Block, Cell, Section, Table
from foldlab.values.terms import term
from foldlab.views.scores import headline
from foldlab_operators import _
from foldlab_operators.common.sampling_types import STRATIFIED, sampling_type
from foldlab_operators.scoring.performance import NATURAL, POSITIVE
from foldlab_operators.significance import compare_data_sets, compare_folds, contest, performances
from foldlab_operators.significance.findings import many_data_sets, one_data_set
from foldlab_operators.significance.findings.conclusion import LOGGED
from foldlab_operators.significance.result import ALPHA, SIGNIFICANCE, Significance
from foldlab_operators.validation import cross, forward
from foldlab_operators.validation.schemes import Folds

_K_FOLD = ("test", tuple(test for test in one_data_set.TESTS if not test.startswith("5x2cv")))
_VALIDATION = Choice(
    "validation",
    "cross-validation",
    ("cross-validation", "forward"),
    help=_("Forward trains on the past and tests on the periods that follow, one for each fold."),
)
_CROSS, _FORWARD = ((_VALIDATION.id, (choice,)) for choice in _VALIDATION.choices)
_RANKED = ("data_sets_test", compare_data_sets.WITH_POST_HOC)
_SAMPLING = replace(sampling_type(STRATIFIED, since={}), when=_CROSS, advanced=True)
_TRAINING: Port[ExampleSet | Collection] = Port("training", TABLE, grows=True, collections=True)
_TEST = Choice(
    "test",
    "automatic",
    one_data_set.TESTS,
    help=_("The test on one data set. A 5x2cv test brings its own five repeats of two folds."),
)
_NUMBER_OF_FOLDS = replace(cross.FOLDS, id="number_of_folds", when=_K_FOLD)
_DATA_SETS_TEST = Choice(
    "data_sets_test",
    "automatic",
    many_data_sets.TESTS,
    advanced=True,
    help=_(
        "The test on several data sets. Automatic takes Wilcoxon for two models and Iman-Davenport for more."
    ),
)


def _splitting(settings: ParameterValues) -> Splitting:
    if settings[_VALIDATION] == "forward":
        return forward.splitting(settings, _NUMBER_OF_FOLDS)
    return (
        cross.k_fold(settings, _NUMBER_OF_FOLDS)
        if settings[_TEST] in _K_FOLD[1]
        else cross.five_by_two(settings)
    )


@Operator(
    "compare_models",
    "Compare Models",
    "Evaluation/Validation",
    icon="scale",
    help=_(
        "Cross-validates any number of learners on the same folds, ranks them and tests their "
        "differences.\n\n"
        "Double-click it, drop the learners in, and wire each from tra to mod. To scale or fill in values "
        "first, do it inside, before the learner: the test rows are then prepared in the same way.\n\n"
        "The default is the corrected t test on one 10-fold run, with Holm's correction for several "
        "pairs. Repeats give more false alarms. Connect several data sets to get mean ranks and a "
        "critical-difference diagram instead."
    ),
    keywords=_("benchmark ranking leaderboard several learners classifiers significance test and score"),
    inputs=[_TRAINING],
    outputs=[
        replace(SIGNIFICANCE, id="comparison"),
        Port("scores", TABLE),
        Port("performance", PERFORMANCE, grows=True),
    ],
    subprocesses=[contest.learners("training")],
    parameters=[
        replace(
            performances.CRITERION,
            help=_("The score to rank by. Automatic is accuracy for classes and RMSE for numbers."),
        ),
        _TEST,
        compare_folds.ROPE,
        _VALIDATION,
        _NUMBER_OF_FOLDS,
        *(replace(each, when=each.when or _FORWARD) for each in forward.WINDOW_PARAMETERS),
        replace(cross.REPEATS, when=_CROSS, advanced=True),
        ALPHA,
        _SAMPLING,
        replace(POSITIVE, advanced=True),
        NATURAL,
        _DATA_SETS_TEST,
        replace(compare_data_sets.POST_HOC, when=_RANKED, advanced=True),
        replace(compare_data_sets.CONTROL, when=_RANKED, advanced=True),
        *seed_parameters(),
    ],
    log_values=tuple(
        dict.fromkeys(
            (*LOGGED, *compare_folds.LEADER, "best_rank", *one_data_set.FIGURES, *many_data_sets.FIGURES)
        )
    ),
    splitting=_splitting,
    traits=Trait.SPLITS,
)
def compare_models(context: Context) -> Values:
    tables = _data_sets(context)
    runs = [_validate(context, table) for table in tables.values()]
    if len(runs) == 1:
        result, scores = _on_one(context, {each.subject: each for each in runs[0].values()})
        delivered: Mapping[int, Performance | Collection] = runs[0]
    else:
        by_sink = {number: tuple(run[number] for run in runs) for number in runs[0]}
        result, scores = _on_many(context, {each[0].subject: each for each in by_sink.values()}, list(tables))
        delivered = {number: Collection(each, tuple(tables)) for number, each in by_sink.items()}
    return {
        "comparison": replace(result, title=_("Model comparison")),
        "scores": scores,
        **{f"performance {number}": value for number, value in delivered.items()},
    }


def _data_sets(context: Context) -> dict[str, ExampleSet]:
    """By name: that of the operator that supplies one, or its label in a collection."""
    found = []
    for number, value in context.inputs(_TRAINING).items():
        if isinstance(value, Collection):
            found += performances.items_of(value, ExampleSet)
        else:
            found.append((context.supplier(f"training {number}") or str(number), value))
    if not found:
        raise UserError(
            _("The collection holds no table; check the operators that feed it."),
            "empty-table",
            depends_on_rows=True,
        )
    tables = {name: contest.entered(table) for name, table in performances.by_name(found).items()}
    if len({table.label.is_nominal for table in tables.values()}) > 1:
        raise UserError(_("Some labels hold classes and others numbers; compare on one kind at a time."))
    return tables


def _validate(context: Context, table: ExampleSet) -> dict[int, Performance]:
    splitting = _splitting(context)
    scheme = (
        forward.windows(context, table, _NUMBER_OF_FOLDS)
        if splitting.ordered
        else Folds.of(context, table, splitting, context[_SAMPLING])
    )
    return contest.Contest(context[performances.CRITERION], context.get(POSITIVE)).run(context, table, scheme)


def _on_one(context: Context, models: Mapping[str, Performance]) -> tuple[Significance, ExampleSet]:
    scores, remarks = performances.fold_scores(models, "automatic")
    result = compare_folds.judge(context, scores, remarks, context[_TEST], context[compare_folds.ROPE])
    overview = partial(_overview, scores, context[ALPHA], models, context.get(POSITIVE))
    rounds = [performance.main.rounds for performance in models.values()]
    ids = Column.of_numbers("round", np.arange(len(rounds[0])) + 1, "integer")
    return replace(result, overview=overview), _score_table(ids, scores.names, rounds)


def _on_many(
    context: Context, models: Mapping[str, Sequence[Performance]], names: Sequence[str]
) -> tuple[Significance, ExampleSet]:
    scores = performances.data_set_scores(models, names, "automatic")
    result = compare_data_sets.judge(context, scores, context[_DATA_SETS_TEST])
    return result, _score_table(Column.of_texts("data set", names), scores.names, list(scores.scores.T))


def _score_table(ids: Column, names: Sequence[str], scores: Sequence[np.ndarray]) -> ExampleSet:
    ids = ids.renamed(f"({ids.name})") if ids.name in names else ids
    return ExampleSet([ids, *map(Column.of_numbers, names, scores)], {ids.name: "id"})


def _overview(
    scores: one_data_set.FoldScores, alpha: float, models: Mapping[str, Performance], positive: str | None
) -> list[Block]:
    ranked = [models[scores.names[model]] for model in scores.field.order]
    names = [name for name in list(ranked[0].criteria)[1:] if not name.startswith("AUC (")]
    rows: list[list[Cell]] = [[each.subject, *(headline(each[name]) for name in names)] for each in ranked]
    others = Table(_("Other scores, averaged over the rounds"), [_("Model"), *map(term, names)], rows)
    return [
        *scores.overview(alpha),
        Section(_("Other scores"), [*contest.overlaid_rocs(models, positive), others], folded=True),
    ]
