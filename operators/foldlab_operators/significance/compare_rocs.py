"""Compare ROCs: the curves of several learners in one chart."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from foldlab.catalog import (
    PERFORMANCE,
    TABLE,
    Context,
    Integer,
    Operator,
    ParameterValues,
    Port,
    Real,
    Splitting,
    Trait,
    Values,
    seed_parameters,
)
from foldlab.values import ExampleSet, Performance, class_label
from foldlab.values.blocks import Block, Cell, Paragraph, Table
from foldlab.views.scores import percent, score
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET
from foldlab_operators.common.sampling_types import STRATIFIED, partition, sampled, sampling_type
from foldlab_operators.scoring.performance import NATURAL, POSITIVE, WEIGHTED
from foldlab_operators.significance import compare_predictions, contest, performances
from foldlab_operators.significance.findings import one_data_set
from foldlab_operators.significance.findings.conclusion import LOGGED, Conclusion
from foldlab_operators.significance.result import ALPHA, SIGNIFICANCE, Significance
from foldlab_operators.validation.schemes import Folds, Split

_SAMPLING = sampling_type(STRATIFIED, since={})
_NUMBER_OF_FOLDS = Integer(
    "number_of_folds",
    10,
    minimum=-1,
    help=_("How many folds the rows are cut into. Less than 2 means a single split."),
)
_SPLIT_RATIO = Real(
    "split_ratio",
    0.7,
    0,
    1,
    when=("number_of_folds", (-1, 0, 1)),
    help=_("The share of the rows that trains."),
)


def _splitting(settings: ParameterValues) -> Splitting:
    if (folds := settings[_NUMBER_OF_FOLDS]) > 1:
        return sampled(settings[_SAMPLING], "folds", folds, rounds_parameter=_NUMBER_OF_FOLDS)
    return sampled(settings[_SAMPLING], "split", 1, ratio_parameter=_SPLIT_RATIO)


@Operator(
    "compare_rocs",
    "Compare ROCs",
    "Evaluation/Validation",
    icon="chart-spline",
    help=_(
        "Cross-validates the learners inside it on the same folds and overlays their ROC curves.\n\n"
        "Each curve pools the predictions of all folds and joins tied confidences with a straight line. "
        "The AUCs are compared by the corrected t test or, for a single split, by DeLong's test. AUC "
        "measures how well a model ranks rows, not how often it is right."
    ),
    keywords=_("ROC AUC EER curves overlay"),
    inputs=[EXAMPLE_SET],
    outputs=[
        Port("exampleSet", TABLE, passes="example set"),
        replace(SIGNIFICANCE, id="rocComparison"),
        Port("performance", PERFORMANCE, grows=True),
    ],
    subprocesses=[contest.learners("train")],
    parameters=[
        _NUMBER_OF_FOLDS,
        _SPLIT_RATIO,
        _SAMPLING,
        POSITIVE,
        NATURAL,
        ALPHA,
        WEIGHTED,
        *seed_parameters(),
    ],
    inert=["roc_bias"],
    log_values=LOGGED,
    splitting=_splitting,
    traits=Trait.SPLITS | Trait.NEEDS_CLASSES,
)
def compare_rocs(context: Context) -> Values:
    table = contest.entered(context.input(EXAMPLE_SET))
    positive = context.get(POSITIVE)
    two_class = len(class_label(table).values) == 2 or bool(positive)
    trial = contest.Contest("AUC" if two_class else "automatic", positive, context[WEIGHTED])
    scores = trial.run(context, table, _scheme(context, table))
    models = {each.subject: each for each in scores.values()}
    if two_class:
        result = _on_positive(models, positive, context[ALPHA])
    else:
        remark = _('Each class is drawn against the rest. Set "positive class" to test the AUCs for one.')
        result = Significance(
            [], partial(contest.overlaid_rocs, models, None), remarks=[Paragraph(remark, "note")]
        )
    result.publish(context)
    return {
        "rocComparison": replace(result, title=_("ROC comparison")),
        **{f"performance {number}": each for number, each in scores.items()},
    }


def _scheme(context: Context, table: ExampleSet) -> Folds | Split:
    splitting, ratio, sampling = _splitting(context), context[_SPLIT_RATIO], context[_SAMPLING]
    if splitting.kind == "folds":
        return Folds.of(context, table, splitting, sampling)
    return Split(partition(table, [ratio, 1 - ratio], sampling, context.generator()))


def _on_positive(models: Mapping[str, Performance], chosen: str | None, alpha: float) -> Significance:
    evidence = next(iter(models.values())).evidence
    positive = evidence.positive
    curves = contest.pooled_curves(models, positive)
    ranked = sorted(curves, key=lambda name: -curves[name].auc)
    rows: list[list[Cell]] = [
        [name, score("AUC", curves[name].auc), percent(curves[name].eer)] for name in ranked
    ]
    overview: list[Block] = [
        *contest.overlaid_rocs(models, chosen),
        Table(_("On all test rows together"), [_("Model"), "AUC", "EER"], rows),
    ]
    findings, remarks = _test({name: models[name] for name in curves}, positive, alpha)
    if lacking := [name for name in models if name not in curves]:
        message = _(
            "No curve, for lack of confidences or of both classes: {names}.", names=", ".join(lacking)
        )
        remarks.append(Paragraph(message, "warning"))
    data = [{"name": name, "auc": curves[name].auc, "eer": curves[name].eer} for name in ranked]
    return Significance(findings, overview.copy, {"positive": positive, "models": data}, remarks)


def _test(
    models: dict[str, Performance], positive: str, alpha: float
) -> tuple[list[Conclusion], list[Paragraph]]:
    if len(models) < 2:
        return [], []
    if all(performance.main.is_averaged for performance in models.values()):
        scores, remarks = performances.fold_scores(models, "AUC")
        remarks.append(Paragraph(_("The test compares the AUCs of the single folds."), "note"))
        return [one_data_set.compare_folds(scores, "corrected t", alpha)], remarks
    answers = compare_predictions.of_performances(models, "DeLong", positive)
    return [
        replace(compare_predictions.judge(answers, "DeLong", alpha), picture=(), details=())
    ], answers.remarks
