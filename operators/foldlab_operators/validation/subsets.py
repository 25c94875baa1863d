"""Test Subsets: one trained model, scored on several subsets or several test sets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from foldlab.catalog import (
    MODEL,
    PERFORMANCE,
    TABLE,
    Boolean,
    Choice,
    Context,
    Integer,
    Message,
    Operator,
    Port,
    Real,
    Splitting,
    Subprocess,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.catalog.applying import applied
from foldlab.stats.generator import Generator
from foldlab.stats.partitions import round_half_up
from foldlab.stats.subsets import overlap
from foldlab.values import Column, Design, Evidence, ExampleSet, Model, Performance
from foldlab_operators import _
from foldlab_operators.common.sampling_types import count_groups, row_groups
from foldlab_operators.scoring.constant_answers import point_out_constant
from foldlab_operators.scoring.performance import NATURAL, scored
from foldlab_operators.validation.common import KEPT_MODELS, SCORE_VALUES, publish_scores

MAX_SUBSETS = 10_000
_DIVIDED = ("test_on", ("automatic", "subsets"))
_MODEL = Port("model", MODEL)
_TEST_SET = Port("test set", TABLE, grows=True)
_TEST_ON = Choice(
    "test_on",
    "automatic",
    ("automatic", "subsets", "whole sets"),
    help=_("Automatic divides a single test set, and takes several as they are."),
)
_NUMBER_OF_SUBSETS = Integer(
    "number_of_subsets", 5, 1, MAX_SUBSETS, when=_DIVIDED, help=_("How many subsets each test set gives.")
)
_OVERLAPPING = Boolean(
    "overlapping",
    when=_DIVIDED,
    help=_("Draw each subset anew from all rows, instead of dealing the rows out."),
)
_SUBSET_RATIO = Real(
    "subset_ratio",
    0.5,
    0,
    1,
    when=("overlapping", (True,)),
    help=_("The share of the test set in each subset."),
)


@Operator(
    "test_subsets",
    "Test Subsets",
    "Evaluation/Validation",
    icon="layout-grid",
    help=_(
        "Scores one trained model on several equally large subsets of a test set, or on several test "
        "sets.\n\n"
        "It suits a model that is too costly to train again. The +/- describes a test of that size, not "
        "the training. Overlapping subsets agree more than independent ones would, so no t-test holds for "
        "them.\n\n"
        "It scores as Performance does. For other criteria, double-click it and wire Apply Model and a "
        "Performance."
    ),
    keywords=_("several test sets overlapping"),
    inputs=[_MODEL, _TEST_SET],
    outputs=[Port("averagable", PERFORMANCE), Port("scores", TABLE), Port("model", MODEL, passes="model")],
    subprocesses=[
        Subprocess(
            "Testing",
            [Port("model", MODEL, passes="model"), Port("test set", TABLE)],
            [Port("averagable", PERFORMANCE, optional=True)],
        )
    ],
    parameters=[_TEST_ON, _NUMBER_OF_SUBSETS, _OVERLAPPING, _SUBSET_RATIO, NATURAL, *seed_parameters()],
    splitting=lambda settings: Splitting(
        "subsets",
        settings[_NUMBER_OF_SUBSETS],
        random=settings[_TEST_ON] != "whole sets",
        rounds_parameter=_NUMBER_OF_SUBSETS,
    ),
    log_values=SCORE_VALUES,
    traits=Trait.APPLIES | Trait.SCORES,
)
def test_subsets(context: Context) -> Values:
    tables = {number: table.renumbered() for number, table in context.inputs(_TEST_SET).items()}
    divided = context[_TEST_ON] == "subsets" or (context[_TEST_ON] == "automatic" and len(tables) == 1)
    generator = context.generator()
    names: list[str] = []
    numbers: list[int] = []
    scores: list[Performance] = []
    remarks: list[Message] = []
    for port, table in tables.items():
        subsets = _subsets(context, table, generator) if divided else [np.arange(len(table))]
        scores += context.each(partial(_score, context.input(_MODEL), table), subsets, len(subsets))
        names += [context.supplier(f"test set {port}") or str(port)] * len(subsets)
        numbers += range(1, len(subsets) + 1)
        remarks += _overlap_remarks(subsets)

    titles = (f"{name} ({number})" if divided else name for name, number in zip(names, numbers, strict=True))
    design = Design(
        "subsets", len(table), np.zeros(len(scores), np.intp), names=tuple(titles) if len(tables) > 1 else ()
    )
    result = replace(
        Performance.joined(scores),
        design=design,
        remarks=tuple(remarks),
        subject=context.supplier("model") or "",
        models=() if context.repeated else (context.input(_MODEL),) * min(len(scores), KEPT_MODELS),
    )
    if len(tables) > 1:  # one may be another with changed columns, so no table stands for all their rows
        result = result.with_evidence(lambda evidence: replace(evidence, source=None))
    publish_scores(context, result)
    point_out_constant(context, context.learner(_MODEL.id), result.evidence)
    columns = [
        Column.of_texts("test set", names),
        Column.of_numbers("subset", numbers, "integer"),
        Column.of_numbers("rows", result.evidence.rows.sizes, "integer"),
        *(Column.of_numbers(name, criterion.rounds) for name, criterion in result.criteria.items()),
    ]
    return {"averagable": result, "scores": ExampleSet(columns)}


def _subsets(context: Context, table: ExampleSet, generator: Generator) -> list[np.ndarray]:
    """Each subset's rows. It takes groups whole."""
    groups, drawn = row_groups(table), _drawn(context, count_groups(table, 1), generator)
    return drawn if groups is None else [np.flatnonzero(np.isin(groups, chosen)) for chosen in drawn]


def _drawn(context: Context, rows: int, generator: Generator) -> list[np.ndarray]:
    count = context[_NUMBER_OF_SUBSETS]
    size = round_half_up(rows * context[_SUBSET_RATIO]) if context[_OVERLAPPING] else rows // count
    if not size:
        raise UserError(
            _("The subsets would have no rows; use fewer or larger ones."), "empty-part", depends_on_rows=True
        )
    if context[_OVERLAPPING]:
        return [np.sort(generator.permutation(rows)[:size]) for _subset in range(count)]
    return list(np.sort(generator.permutation(rows)[: count * size].reshape(count, size)))


def _score(model: Model, table: ExampleSet, context: Context, rows: np.ndarray) -> Performance:
    if not len(rows):
        raise UserError(
            _("A test set has no rows; check the operators that feed it."),
            "empty-table",
            depends_on_rows=True,
        )
    subset = table.take(rows)
    score = context.subprocess().run({"test set": subset}).get("averagable") or scored(
        Evidence.of(applied(context, model, subset), natural=context[NATURAL])
    )
    return score.as_one_round().with_evidence(lambda evidence: evidence.tested_on(table))


def _overlap_remarks(subsets: list[np.ndarray]) -> Iterator[Message]:
    shared = overlap(subsets)
    if shared.overlapping:
        yield _(
            "The subsets overlap: together they hold {rows} different rows, and their mean is worth "
            "{worth:.0f} independent ones.",
            rows=shared.union_size,
            worth=shared.effective_n,
        )
