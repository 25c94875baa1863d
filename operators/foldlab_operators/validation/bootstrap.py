"""Bootstrapping Validation."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from foldlab.catalog import (
    Choice,
    Context,
    Integer,
    Real,
    Splitting,
    UserError,
    Values,
    numbered,
    seed_parameters,
)
from foldlab.stats.partitions import round_half_up
from foldlab.values import ExampleSet, Performance
from foldlab_operators import _, ngettext
from foldlab_operators.common.sampling_types import USE_WEIGHTS, count_groups, drawing_weights, row_groups
from foldlab_operators.validation.common import (
    MAX_ROUNDS,
    combined,
    deliver,
    input_table,
    outcomes,
    validation,
)
from foldlab_operators.validation.estimators import with_optimism, with_point632
from foldlab_operators.validation.loop import Subprocesses
from foldlab_operators.validation.schemes import Bootstrap

MAX_SAMPLE_RATIO = 100
_ROUNDS = Integer(
    "number_of_validations", 10, 2, MAX_ROUNDS, help=_("How many samples are drawn, one for each round.")
)
_SAMPLE_RATIO = Real(
    "sample_ratio", 1.0, 0, MAX_SAMPLE_RATIO, help=_("The size of each sample, as a multiple of the table's.")
)
_ESTIMATOR = Choice(
    "estimator",
    "out-of-bag",
    ("optimism", "out-of-bag", ".632", ".632+"),
    initial="optimism",
    synonyms={"0.632": ".632", "0.632+": ".632+"},
    help=_("How the rounds become one score. RapidMiner always computes out-of-bag."),
)


@validation(
    "bootstrapping_validation",
    "Bootstrapping Validation",
    [_ROUNDS, _SAMPLE_RATIO, _ESTIMATOR, replace(USE_WEIGHTS, advanced=True), *seed_parameters()],
    splitting=lambda settings: Splitting(
        "bootstrap", settings[_ROUNDS], random=True, rounds_parameter=_ROUNDS
    ),
    icon="dices",
    help=_(
        "Trains each round on rows drawn with replacement. A sample holds about 63% of the distinct "
        "rows.\n\n"
        "optimism: e = E + opt. E is the error of a model trained and tested on all rows; opt is the mean "
        "of each round's error on all rows minus its error on its own sample. It is far too optimistic for a "
        "model that memorises, such as 1-NN.\n\n"
        "out-of-bag: the mean score on the rows that each round did not draw. It is a little too "
        "pessimistic.\n\n"
        ".632 blends E with the error on undrawn rows, and .632+ leans further towards the latter the more "
        "the model overfits. These two work for accuracy and for classification, absolute and squared "
        "errors."
    ),
    keywords=_("bootstrap optimism out-of-bag 632"),
)
def bootstrapping_validation(context: Context) -> Values:
    table, estimator = input_table(context), context[_ESTIMATOR]
    scheme = _scheme(context, table)
    out_of_bag = []
    sides: dict[tuple[int, str], list[np.ndarray]] = defaultdict(list)
    for outcome in outcomes(context, table, scheme):
        if scheme.optimism:
            on_all, on_own = (numbered(values, "averagable") for values in outcome.tested[:2])
            for number, performance in on_all.items():
                for name, criterion in performance.criteria.items():
                    sides[number, name].append(np.array([on_own[number][name].rounds, criterion.rounds]))
        if not scheme.optimism or len(outcome.tested) > 2:
            out_of_bag.append(replace(outcome, tested=outcome.tested[-1:]))  # the other tests are large

    scores = {}
    if out_of_bag:
        scores = combined(context, table, scheme, out_of_bag)
        scores = {number: _noting_skipped(score, scheme) for number, score in scores.items()}
    elif not scheme.optimism:
        raise UserError(
            _("Every sample drew every row, so none is left to test on; lower the sample ratio."),
            "empty-part",
            depends_on_rows=True,
            parameter=_SAMPLE_RATIO.id,
        )
    if estimator != "out-of-bag":
        trial = Subprocesses()
        on_all_rows = trial.test(context, trial.train(context, table), table)
        for number, score in numbered(on_all_rows, "averagable").items():
            apparent = score.as_one_round()
            if scheme.optimism:
                rounds = {name: np.hstack(sides[number, name]) for name in apparent.criteria}
                scores[number] = with_optimism(scores.get(number), apparent, rounds)
            else:
                scores[number] = with_point632(scores[number], apparent, estimator)
    return deliver(context, table, scores)


def _scheme(context: Context, table: ExampleSet) -> Bootstrap:
    draws = round_half_up(count_groups(table) * context[_SAMPLE_RATIO])
    if not draws:
        raise UserError(
            _("The samples would have no rows; raise the sample ratio."),
            "empty-part",
            depends_on_rows=True,
            parameter=_SAMPLE_RATIO.id,
        )
    weights = drawing_weights(context, table)
    if weights is not None and (groups := row_groups(table)) is not None:
        weights = np.bincount(groups, weights) / np.bincount(groups)
    optimism = context[_ESTIMATOR] == "optimism"
    return Bootstrap(table, draws, context[_ROUNDS], context.generator(), weights, optimism)


def _noting_skipped(score: Performance, scheme: Bootstrap) -> Performance:
    skipped = scheme.count - score.evidence.rows.count
    if scheme.optimism or not skipped:
        return score
    remark = ngettext(
        "{n} round drew every row and was skipped.", "{n} rounds drew every row and were skipped.", skipped
    )
    return replace(score, remarks=(remark,))
