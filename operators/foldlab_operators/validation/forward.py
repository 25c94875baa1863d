"""Forward Validation: training on the past and testing on what came next."""

import numpy as np

from foldlab.catalog import (
    Choice,
    ColumnName,
    Context,
    Integer,
    ParameterValues,
    Splitting,
    UserError,
    Values,
    name_list,
)
from foldlab.stats.groups import group_codes
from foldlab.stats.windows import time_windows
from foldlab.values import Column, ExampleSet
from foldlab_operators import _, ngettext
from foldlab_operators.common.sampling_types import row_groups
from foldlab_operators.validation.common import input_table, validate, validation
from foldlab_operators.validation.schemes import Listed

MAX_WINDOWS = 10_000
_ROUNDS = Integer(
    "number_of_validations", 5, 1, MAX_WINDOWS, help=_("How many periods are tested, one after another.")
)
_TIME = ColumnName(
    "time_attribute",
    help=_(
        "The column of dates or numbers that orders the rows. If empty: the date column, or else the table's order."
    ),
)
_WINDOW = Choice(
    "window",
    "expanding",
    ("expanding", "sliding"),
    help=_("Expanding trains on all earlier rows. Sliding trains only on the latest of them."),
)
_TRAINING_SIZE = Integer(
    "training_window_size",
    minimum=1,
    when=("window", ("sliding",)),
    help=_("How many time steps each round trains on. If empty: as many as the first round can."),
)
_TEST_SIZE = Integer(
    "test_window_size",
    minimum=1,
    advanced=True,
    help=_("How many time steps each round tests. If empty: all steps divided by one more than the rounds."),
)
_GAP = Integer("gap", 0, minimum=0, help=_("How many time steps are left out between training and test."))
WINDOW_PARAMETERS = (_TIME, _WINDOW, _TRAINING_SIZE, _TEST_SIZE, _GAP)


def splitting(settings: ParameterValues, rounds: Integer = _ROUNDS) -> Splitting:
    return Splitting("forward", settings[rounds], rounds_parameter=rounds)


@validation(
    "forward_validation",
    "Forward Validation",
    [_ROUNDS, *WINDOW_PARAMETERS],
    splitting=splitting,
    icon="calendar",
    help=_(
        "Trains on the past and tests on the period that follows, several times over.\n\n"
        "Use it when the model will predict later rows. Shuffled folds let a model learn from the days on "
        "both sides of a test day, so their score is too hopeful.\n\n"
        "A time step is one value of the time column, so rows of one date stay together. With a column of "
        "the role batch, a step is a whole group. Set a gap if a label is only known some steps later."
    ),
    keywords=_("time series, sliding window, expanding window, walk forward, backtest, forecast"),
)
def forward_validation(context: Context) -> Values:
    table = input_table(context)
    return validate(context, table, windows(context, table))


def windows(context: Context, table: ExampleSet, periods: Integer = _ROUNDS) -> Listed:
    """The rounds that `periods` and `WINDOW_PARAMETERS` describe."""
    column = _time_column(context, table)
    times = np.arange(len(table), dtype=float) if column is None else column.data
    dated = ~np.isnan(times)
    if undated := len(table) - int(dated.sum()):
        message = ngettext(
            "{n} row has no time, so it is left out.", "{n} rows have no time, so they are left out.", undated
        )
        context.warn(message)
    steps = np.full(len(table), -1)
    steps[dated] = _steps(times[dated], None if (groups := row_groups(table)) is None else groups[dated])
    count, rounds, gap = int(steps.max()) + 1, context[periods], context[_GAP]
    found = time_windows(count, rounds, gap, context.get(_TEST_SIZE))
    if not found:
        message = _(
            "The table has too few time steps ({steps}) for these windows; use fewer rounds, or a smaller gap or "
            "test window.",
            steps=count,
        )
        raise UserError(message, "empty-part", parameter=periods.id, depends_on_rows=True)
    if context[_WINDOW] == "sliding":
        length = context.get(_TRAINING_SIZE) or len(found[0].training)
        found = time_windows(count, rounds, gap, context.get(_TEST_SIZE), length)

    def parts(index: int) -> tuple[np.ndarray, np.ndarray]:
        training, test = ((steps >= span.start) & (steps < span.stop) for span in found[index])
        training &= times < times[test].min()  # an earlier group may last into the test period
        if not training.any():
            message = _(
                "No group starts before the tested ones, so nothing is left to train on. To predict later rows of "
                "the same groups, remove the role batch; to predict new groups, use X-Validation."
            )
            raise UserError(message, "empty-part", depends_on_rows=True)
        return training, np.flatnonzero(test)

    last = found[-1].training
    kept, earlier = int(parts(rounds - 1)[0].sum()), int(((steps >= last.start) & (steps < last.stop)).sum())
    if 2 * kept < earlier:
        message = _(
            "The groups overlap in time, so the last round may train on only {kept} of its {rows} rows. To predict "
            "later rows of the same groups, remove the role batch; to predict new groups, use X-Validation.",
            kept=kept,
            rows=earlier,
        )
        context.warn(message)
    return Listed("forward", rounds, parts, time=column.name if column else None)


def _steps(times: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """Each row's time step: the rank of its time or, with groups, of its group's start."""
    if groups is None:
        return group_codes(times)
    starts = np.full(groups.max(initial=0) + 1, np.inf)
    np.minimum.at(starts, groups, times)
    return group_codes(starts.argsort(kind="stable").argsort()[groups])


def _time_column(context: Context, table: ExampleSet) -> Column | None:
    """None if the table's order is the order in time."""
    if name := context.get(_TIME):
        if table[name].is_nominal:
            message = _(
                '"{name}" holds text, which gives no order in time; make it a date or a number.', name=name
            )
            raise _TIME.refused(message, column=name)
        return table[name]
    dates = [c for c in table.columns if c.kind == "date_time" and table.roles.get(c.name) != "label"]
    if len(dates) > 1:
        message = _(
            'Several columns hold dates; set "time attribute" to one of: {names}.',
            names=name_list([column.name for column in dates]),
        )
        raise _TIME.refused(message)
    return dates[0] if dates else None
