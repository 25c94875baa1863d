"""Split Validation."""

from foldlab.catalog import (
    Choice,
    Context,
    Integer,
    ParameterValues,
    Real,
    Splitting,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab_operators import _
from foldlab_operators.common.sampling_types import SHUFFLED, partition, sampled, sampling_type
from foldlab_operators.validation.common import input_table, validate, validation
from foldlab_operators.validation.schemes import Split
from foldlab_operators.validation.sweep import sweep

_REST = _("A number of rows, or -1 for all that the other part leaves.")
_SAMPLING = sampling_type(SHUFFLED)
_SPLIT = Choice(
    "split", "relative", ("absolute", "relative"), help=_("Give the parts as a ratio or as numbers of rows.")
)
_SPLIT_RATIO = Real(
    "split_ratio",
    0.7,
    0,
    1,
    when=("split", ("relative",)),
    help=_("The share of the rows that trains the model."),
)
_TRAINING_SET_SIZE = Integer("training_set_size", 100, minimum=-1, when=("split", ("absolute",)), help=_REST)
_TEST_SET_SIZE = Integer("test_set_size", -1, minimum=-1, when=("split", ("absolute",)), help=_REST)


def _splitting(settings: ParameterValues) -> Splitting:
    ratio = _SPLIT_RATIO if settings[_SPLIT] == "relative" else None
    return sampled(settings[_SAMPLING], "split", 1, ratio_parameter=ratio)


@validation(
    "split_validation",
    "Split Validation",
    [_SPLIT, _SPLIT_RATIO, _TRAINING_SET_SIZE, _TEST_SET_SIZE, _SAMPLING, *seed_parameters()],
    traits=Trait.SWEEPS,
    splitting=_splitting,
    icon="square-split-horizontal",
    help=_(
        "Trains on one part of the rows and tests on the other.\n\n"
        "Double-click it to put a learner in Training, and Apply Model and Performance in Testing. The "
        "score comes out at ave; mod gives a model trained on all rows.\n\n"
        "One split is quick, but on a small table its score depends heavily on which rows were drawn."
    ),
    keywords=_("holdout train test"),
)
def split_validation(context: Context) -> Values:
    table = input_table(context)
    ratios = _ratios(context, len(table))
    if context.iterations > 1:
        return sweep(context, table, _splitting(context), ratios, context[_SAMPLING])
    parts = partition(table, ratios, context[_SAMPLING], context.generator())
    return validate(context, table, Split(parts))


def _ratios(context: Context, rows: int) -> list[float]:
    if context[_SPLIT] == "relative":
        return [context[_SPLIT_RATIO], 1 - context[_SPLIT_RATIO]]
    training, test = context[_TRAINING_SET_SIZE], context[_TEST_SET_SIZE]
    if training < 1 and test < 1:
        raise _TRAINING_SET_SIZE.refused(
            _("Neither part has a size; set the training set size or the test set size.")
        )
    if max(training, 1) + max(test, 1) > rows:
        message = _(
            "The table has only {rows} rows, too few for parts of these sizes; make them smaller.", rows=rows
        )
        raise UserError(message, "empty-part", depends_on_rows=True)
    training, test = rows - test if training < 1 else training, rows - training if test < 1 else test
    return [training / rows, test / rows, (rows - training - test) / rows]
