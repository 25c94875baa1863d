"""Learning Curve: training and test scores against the number of training rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    TABLE,
    Context,
    Integer,
    Kind,
    ParameterValues,
    Port,
    Splitting,
    Values,
    numbered,
    seed_parameters,
)
from foldlab.stats.groups import first_rows
from foldlab.values import Column, Design, ExampleSet, Json, Performance, Resampled, Stacked, Value
from foldlab.values.blocks import Block, Cell, Chart, Paragraph, Series, Table
from foldlab.values.terms import term
from foldlab.views.scores import headline, score, score_axis
from foldlab_operators import _
from foldlab_operators.common.sampling_types import (
    LINEAR,
    SHUFFLED,
    STRATIFIED,
    class_ranks,
    row_groups,
    sampled,
    sampling_type,
)
from foldlab_operators.validation import cross
from foldlab_operators.validation.common import (
    combined,
    deliver,
    design_of,
    input_table,
    outcomes,
    validation,
)
from foldlab_operators.validation.loop import Batch, TestedRows
from foldlab_operators.validation.schemes import BOOTSTRAP_CELLS, Folds


@dataclass(frozen=True, eq=False, repr=False)
class LearningCurve(Value):
    """For each size, the mean number of training rows, and the scores on those rows and on the test folds."""

    sizes: Sequence[float]
    training: Sequence[Performance]
    test: Sequence[Performance]

    title = _("Learning curve")

    def table(self) -> ExampleSet:
        columns = [Column.of_numbers("rows", self.sizes)]
        for name, side in (("training", self.training), ("test", self.test)):
            columns.append(Column.of_numbers(name, [each.main.value for each in side]))
            columns.append(Column.of_numbers(f"{name} deviation", [each.main.std for each in side]))
        return ExampleSet(columns)

    def blocks(self) -> Sequence[Block]:
        name, (_sizes, *numbers) = self.test[0].main_name, (column.data for column in self.table().columns)
        verdict = _(
            "From {few:.0f} to {many:.0f} training rows, the {criterion} on test rows goes from {first} to {last}; "
            "on the training rows it ends at {seen}.",
            few=self.sizes[0],
            many=self.sizes[-1],
            criterion=term(name),
            first=score(name, numbers[2][0]),
            last=score(name, numbers[2][-1]),
            seen=score(name, numbers[0][-1]),
        )
        sides = _("on test rows"), _("on training rows")
        layers = [
            Series(side, self.sizes, values, "line+points", spread)
            for side, values, spread in zip(sides, numbers[2::-2], numbers[3::-2], strict=True)
        ]
        means, spreads = np.concatenate(numbers[::2]), np.concatenate(numbers[1::2])
        axis = score_axis(name, np.concatenate([means, means - spreads, means + spreads]), "y")
        chart = Chart(_("Learning curve"), layers, _("training rows"), term(name), **axis)
        rows: list[list[Cell]] = [
            [round(size), headline(test.main), headline(training.main)]
            for size, test, training in zip(self.sizes, self.test, self.training, strict=True)
        ]
        note = _(
            "The spread is the deviation between folds. If the test score is still improving, more rows will help. A "
            "wide gap means overfitting; two poor scores that have met mean that the model is too simple."
        )
        table = Table(_("Each size"), [_("training rows"), *sides], rows)
        return [Paragraph(verdict, "verdict"), chart, Paragraph(note, "note"), table]

    def json(self) -> Json:
        numbers = {column.name: column.data for column in self.table().columns}
        return {"type": "learning curve", "criterion": self.test[0].main_name, **numbers}


@dataclass(frozen=True, eq=False)
class _Shrunk:
    """Folds that train on a share of their rows, and are scored on those and then on the test fold.

    `places` gives each row's place in the order in which rows join. The rows of a group have the same.
    """

    parts: np.ndarray
    count: int
    places: np.ndarray
    share: float

    def design(self, rows: int, training_sizes: np.ndarray) -> Design:
        return Design("folds", rows, training_sizes)

    def _training(self, fold: int) -> np.ndarray:
        outside = self.parts != fold
        places = self.places[outside]
        last = max(int(round(len(places) * self.share, 6)), 1) - 1
        return outside & (self.places <= np.partition(places, last)[last])

    def batches(self, limit: int) -> Iterator[Batch]:
        limit = min(limit, max(1, BOOTSTRAP_CELLS // len(self.parts)))
        for first in range(0, self.count, limit):
            folds = np.arange(first, min(first + limit, self.count))
            training = np.array([self._training(fold) for fold in folds.tolist()])
            tests = [
                TestedRows(mask.nonzero()[1], Stacked.of_sizes(mask.sum(axis=1)))
                for mask in (training, self.parts == folds[:, None])
            ]
            yield Batch(first, Resampled(training.astype(np.int32)), tests)


_FOLDS = replace(cross.FOLDS, default=5, when=None)
_SIZES = Integer(
    "number_of_sizes",
    7,
    2,
    100,
    help=_("How many sizes are tried, evenly from 10% to all of the training rows."),
)
_SAMPLING = sampling_type(STRATIFIED, since={})
_CURVE = Port("curve", Kind("learning curve", _("a learning curve"), LearningCurve))


def _splitting(settings: ParameterValues) -> Splitting:
    return sampled(settings[_SAMPLING], "folds", settings[_FOLDS], rounds_parameter=_FOLDS)


_DECLARED = validation(
    "learning_curve",
    "Learning Curve",
    [_FOLDS, _SIZES, _SAMPLING, *seed_parameters()],
    further_outputs=[Port("scores", TABLE)],
    splitting=_splitting,
    icon="trending-up",
    help=_(
        "Cross-validates a learner on ever more training rows, to show whether more data would help.\n\n"
        "Fill it as you would X-Validation. Every size is tested on the same folds, and also on its own "
        "training rows. cur delivers the chart, and ave the score at the full size."
    ),
    keywords=_("training set size, more data, overfitting, bias and variance"),
)


@replace(_DECLARED, node_name=None, outputs=[_CURVE, *_DECLARED.outputs])
def learning_curve(context: Context) -> Values:
    table = input_table(context)
    folds = Folds.of(context, table, _splitting(context), context[_SAMPLING])
    parts, places = folds.cut(), _places(context, table)
    sizes, training, test = [], [], []
    for share in np.linspace(0.1, 1, context[_SIZES]):
        scheme = _Shrunk(parts, folds.folds, places, share)
        finished = list(outcomes(context, table, scheme))
        scores = combined(context, table, scheme, finished)
        number = min(scores)
        sizes.append(float(design_of(table, scheme, finished).training_sizes.mean()))
        training.append(
            Performance.joined([numbered(each.tested[0], "averagable")[number] for each in finished])
        )
        test.append(scores[number].having(models=()))
    curve = LearningCurve(sizes, training, test)
    return {**deliver(context, table, scores), _CURVE.id: curve, "scores": curve.table()}


def _places(context: Context, table: ExampleSet) -> np.ndarray:
    """The order in which rows join the training part. Stratified, every start of it has the classes' shares."""
    sampling, groups = context[_SAMPLING], row_groups(table)
    groups = np.arange(len(table)) if groups is None else groups
    rows = first_rows(groups)
    if sampling != LINEAR:
        rows = rows[context.generator().permutation(len(rows))]
    if sampling not in (LINEAR, SHUFFLED) and (classes := class_ranks(table)) is not None:
        own = classes[rows]
        totals = np.bincount(own)
        ranks = own.argsort(kind="stable").argsort() - (totals.cumsum() - totals)[own]
        rows = rows[(ranks / totals[own]).argsort(kind="stable")]
    return groups[rows].argsort()[groups]
