"""X-Validation under all its names, and 5x2 cross-validation."""

from dataclasses import replace

import numpy as np

from foldlab.catalog import (
    TABLE,
    Boolean,
    Context,
    Integer,
    ParameterValues,
    Port,
    Splitting,
    Subprocess,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.values import CannotBatch, ExampleSet, Performance, Prediction, with_prediction
from foldlab_operators import _
from foldlab_operators.common.columns import stacked
from foldlab_operators.common.sampling_types import AUTOMATIC, LINEAR, STRATIFIED, sampled, sampling_type
from foldlab_operators.validation.common import (
    AVERAGABLE,
    TRAINING,
    combined,
    deliver,
    input_table,
    outcomes,
    validation,
)
from foldlab_operators.validation.schemes import Folds
from foldlab_operators.validation.sweep import sweep

MAX_REPEATS = 10_000
_PREDICTIONS = Port("test result set", TABLE)
_K_FOLD = ("leave_one_out", (False,))
_SAMPLING = sampling_type(STRATIFIED)
_LEAVE_ONE_OUT = Boolean(
    "leave_one_out",
    help=_("Test each row, or each group of a batch column, once, on a model trained on all the others."),
)
FOLDS = Integer(
    "number_of_validations", 10, minimum=2, when=_K_FOLD, help=_("How many folds the rows are cut into.")
)
REPEATS = Integer(
    "repeats", 1, 1, MAX_REPEATS, when=_K_FOLD, help=_("How often to cut the folds anew and run them all.")
)


def k_fold(settings: ParameterValues, folds: Integer = FOLDS) -> Splitting:
    """Folds as the sampling type, `folds` and `REPEATS` say."""
    return sampled(
        settings[_SAMPLING],
        "folds",
        settings[folds],
        repeats=settings[REPEATS],
        rounds_parameter=folds,
        repeats_parameter=REPEATS,
    )


def five_by_two(settings: ParameterValues) -> Splitting:
    return sampled(settings[_SAMPLING], "folds", 2, repeats=5)


def _splitting(settings: ParameterValues) -> Splitting:
    return Splitting("folds") if settings[_LEAVE_ONE_OUT] else k_fold(settings)


@validation(
    "x_validation",
    "X-Validation",
    [_LEAVE_ONE_OUT, FOLDS, _SAMPLING, REPEATS, *seed_parameters()],
    further_outputs=[_PREDICTIONS],
    traits=Trait.SWEEPS,
    splitting=_splitting,
    icon="table-rows-split",
    help=_(
        "Cuts the rows into folds, and tests on each in turn after training on the others.\n\n"
        "Double-click it to put a learner in Training, and Apply Model and Performance in Testing. The "
        "mean score comes out at ave; mod gives a model trained on all rows.\n\n"
        "The +/- is the deviation between folds, not the error of the mean. Leave-one-out has none, and no "
        "seed changes its score.\n\n"
        "Rows with the same value in a column of the role batch, such as one patient's, stay in one fold. "
        "tes delivers each labelled row with the prediction that it got as a test row."
    ),
    keywords=_(
        "cross-validation k-fold leave-one-out xval, grouped folds, leave one group out, out-of-fold predictions"
    ),
)
def x_validation(context: Context) -> Values:
    return _cross_validate(context, _splitting(context))


def _cross_validate(context: Context, splitting: Splitting) -> Values:
    table = input_table(context)
    if splitting.grouped and table.with_role("batch") is None:
        message = _('Splitting on batches needs a column with the role "batch"; give it with Set Role.')
        raise UserError(message, "unknown-column")
    if context.iterations > 1:
        if not splitting.rounds or splitting.rounds > len(table):
            raise CannotBatch
        return sweep(
            context, table, splitting, np.full(splitting.rounds, 1 / splitting.rounds), context[_SAMPLING]
        )
    folds = Folds.of(context, table, splitting, LINEAR if splitting.grouped else context[_SAMPLING])
    finished = list(outcomes(context, table, folds))
    scores = combined(context, table, folds, finished)
    outputs = deliver(context, table, scores)
    if _PREDICTIONS.id in context.wired:
        if "test set results" in finished[0].tested[-1]:
            outputs[_PREDICTIONS.id] = stacked([each.tested[-1]["test set results"] for each in finished])
        elif scores:
            outputs[_PREDICTIONS.id] = _out_of_fold(context.input(TRAINING), next(iter(scores.values())))
    return outputs


def _out_of_fold(table: ExampleSet, performance: Performance) -> ExampleSet:
    """The tested rows with their predictions, in the table's order; once for each repeat."""
    evidence, design = performance.evidence, performance.design
    if evidence.source is None or design is None:
        message = _(
            "Testing scores other rows than it was given, so their predictions cannot be put back into the "
            "table; score the test set itself."
        )
        raise UserError(message, port=_PREDICTIONS.id)
    rows, label = evidence.rows, evidence.label
    order = np.lexsort((evidence.origin.rows, rows.owners // (rows.count // design.repeats)))
    rows = rows.take(order, rows.offsets)
    tested = table.take(evidence.origin.rows[order]).with_columns([replace(label, base=rows.truth)])
    return with_prediction(
        tested.assigning(label.name, "label"), label, Prediction(rows.predicted, rows.confidences)
    )


@validation(
    "five_by_two_validation",
    "5x2 Cross-Validation",
    [sampling_type(STRATIFIED, since={}), *seed_parameters()],
    traits=Trait.SWEEPS,
    splitting=five_by_two,
    icon="columns-2",
    help=_(
        "Halves the rows five times; each half trains once and tests once, which gives ten scores.\n\n"
        "It is the design that the 5x2cv tests need. It is no optimum: each model learns from only half "
        "the rows, and those tests can raise more false alarms than the corrected t on one 10-fold run."
    ),
    keywords=_("5x2cv Dietterich"),
)
def five_by_two_validation(context: Context) -> Values:
    return _cross_validate(context, five_by_two(context))


def _by_batch_or_as_usual(settings: ParameterValues) -> Splitting:
    return Splitting("folds", grouped=True) if settings[_BY_BATCH] else _splitting(settings)


_TRAINING, _TESTING = x_validation.subprocesses
_BY_BATCH = Boolean(
    "split_on_batch_attribute", advanced=True, help=_("Make one fold of each value of the batch column.")
)
cross_validation = x_validation.spelled(
    "concurrency:cross_validation",
    "Cross Validation",
    ports={"training": "example set", "averagable": "performance"},
    inner_ports={"training": "training set", "averagable": "performance"},
    keys={"number_of_validations": "number_of_folds"},
    defaults={"sampling_type": AUTOMATIC},
    outputs=[
        *x_validation.outputs[:2],
        replace(_PREDICTIONS, follows="test set results"),
        x_validation.outputs[2],
    ],
    subprocesses=[
        _TRAINING,
        Subprocess(
            "Testing",
            _TESTING.sources,
            [Port("test set results", TABLE, optional=True), replace(AVERAGABLE, optional=True)],
        ),
    ],
    parameters=[_BY_BATCH, *x_validation.parameters],
    value_spellings={
        "performance main criterion": "performance",
        "std deviation main criterion": "deviation",
        "variance main criterion": "variance",
        **{f"performance {number}": f"performance{number}" for number in (1, 2, 3)},
    },
    splitting=_by_batch_or_as_usual,
    run=lambda context: _cross_validate(context, _by_batch_or_as_usual(context)),
)

_EACH_BATCH = Splitting("folds", grouped=True)
batch_x_validation = x_validation.spelled(
    "batch_x_validation",
    "Batch-X-Validation",
    parameters=[],
    splitting=lambda settings: _EACH_BATCH,
    run=lambda context: _cross_validate(context, _EACH_BATCH),
)
