"""The baseline: the same answer for every row."""

from collections.abc import Sequence

import numpy as np

from foldlab.catalog import Choice, ColumnName, Context, Real, Trait, UserError, Values
from foldlab.values import Column, ExampleSet, Json, Prediction, Predictor, storable
from foldlab.values.blocks import Bars, Block, Chart, Paragraph
from foldlab.values.class_order import class_order
from foldlab_operators import _
from foldlab_operators.common.groups import Groups, identities, modes
from foldlab_operators.learners.declaration import TRAINING, ignore_weights, labelled, learner


@storable("constant_model", "kind answer shares")
class ConstantModel(Predictor):
    """Predicts the same for every row. `answer` is a number, or a class code with the classes' `shares`."""

    title = _("Constant model")

    def __init__(self, kind: str, label: Column, answer: float, shares: np.ndarray | None = None) -> None:
        super().__init__(label, ())
        self.kind, self.answer, self.shares = kind, answer, shares

    def predict(self, table: ExampleSet) -> Prediction:
        confidences = None if self.shares is None else self.shares[:, None].repeat(len(table), axis=1)
        return Prediction(np.full(len(table), self.answer), confidences)

    def blocks(self) -> Sequence[Block]:
        answer = f"{self.answer:.6g}" if self.shares is None else self.label.values[int(self.answer)]
        blocks: list[Block] = [Paragraph(_("Always predicts {answer}.", answer=answer), "verdict")]
        if self.shares is not None:
            order = class_order(self.label.values)
            bars = Bars("", [self.label.values[code] for code in order], self.shares[order])
            blocks.append(Chart(_("Confidence"), [bars]))
        return blocks

    def json(self) -> Json:
        answer = self.answer if self.shares is None else self.label.values[int(self.answer)]
        return super().json() | {"prediction": answer}


@storable("copying_model")
class CopyingModel(Predictor):
    """Predicts the value of its one feature."""

    kind = "default_model"
    title = _("Default model")

    def predict(self, table: ExampleSet) -> Prediction:
        column = table.columns[0]
        if not column.is_nominal:
            return Prediction(column.data)
        codes = column.codes_in(self.label.values)
        return Prediction(codes, votes(codes, self.label))

    def blocks(self) -> Sequence[Block]:
        return [Paragraph(_('Predicts the value of "{name}".', name=self.features[0].name), "verdict")]


def votes(codes: np.ndarray, label: Column) -> np.ndarray:
    """Confidences that give all to each row's class. They are NaN for a row without one."""
    return np.where(codes < 0, np.nan, codes == np.arange(len(label.values))[:, None])


def _mode(label: Column) -> float:
    everyone = Groups(np.zeros(len(label), np.intp), 1)
    return label.data[modes(identities(label).ids, everyone)].item()


METHOD = Choice(
    "method",
    "median",
    ("median", "average", "mode", "constant", "attribute"),
    help=_("What to predict for a numeric label. Classes get the mode, unless this is attribute."),
)
CONSTANT = Real("constant", 0.0, when=("method", ("constant",)), help=_("The number to predict."))
ATTRIBUTE_NAME = ColumnName(
    "attribute_name",
    required=True,
    when=("method", ("attribute",)),
    help=_("The column whose value is the prediction."),
)


@learner(
    "default_model",
    "Default Model",
    "Lazy Modeling",
    icon="equal",
    help=_(
        "Predicts the same for every row: the commonest class, or a typical number.\n\n"
        "It is the baseline that any real model must beat."
    ),
    keywords=_("baseline majority dummy ZeroR constant"),
    parameters=[METHOD, CONSTANT, ATTRIBUTE_NAME],
    traits=Trait.GUESSES,
)
def default_model(context: Context) -> Values:
    table, method = labelled(context.input(TRAINING)), context[METHOD]
    label = table.label
    ignore_weights(context, table)
    if method == "attribute":
        column = table[context[ATTRIBUTE_NAME]]
        if column.is_nominal != label.is_nominal:
            message = _('The column "{name}" is not of the label\'s type; choose another.', name=column.name)
            raise UserError(message, parameter=ATTRIBUTE_NAME.id, column=column.name)
        return {"model": CopyingModel(label, [column])}
    if label.is_nominal:
        shares = label.counts() / len(table)
        return {"model": ConstantModel("default_model", label, _mode(label), shares)}
    if method in ("median", "average"):
        answer = np.median(label.data) if method == "median" else label.data.mean()
    else:
        answer = context[CONSTANT] if method == "constant" else _mode(label)
    return {"model": ConstantModel("default_model", label, float(answer))}
