"""Models: things that are fitted on one table and applied to others."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.values.base import Json, Value
from foldlab.values.column import Column
from foldlab.values.storage import storable
from foldlab.values.table import ExampleSet
from foldlab.values.terms import kind_term
from foldlab.values.unseen import note_unseen


class Model(Value):
    """What is fitted on one table and applied to others: a predictor, or a preparation such as Normalize's.

    >>> class Halver(Model):
    ...     title = "Halver"
    ...     def apply(self, table):
    ...         return table.with_columns([Column.of_numbers("x", table["x"].data / 2)])
    >>> Halver().apply(ExampleSet([Column.of_numbers("x", [2, 5])])).cells()
    [(1.0,), (2.5,)]
    """

    kind: str
    """The class of the operator that made it."""
    decides = False
    """Whether it only turns another model's confidences into predictions, as a threshold does."""

    @property
    def card(self) -> Any:
        """For a model that was read from a file, its `ModelCard`; otherwise None."""
        return vars(self).get("card")

    @abstractmethod
    def apply(self, table: ExampleSet) -> ExampleSet:
        """Return `table` with the model's predictions or changes. A batched model has a fit for each round."""

    def round(self, index: int) -> Model:
        """One round's fit on its own. Only a batched operator's model needs to override this."""
        return self

    def parts(self) -> Sequence[Model]:
        """The models that it applies one after another. Most are their own only part."""
        return (self,)

    def json(self) -> Json:
        return {"type": "model", "kind": self.kind} | ({"card": self.card.json()} if self.card else {})


@dataclass(frozen=True, eq=False)
class Prediction:
    """What a predictor answers for the rows of a table.

    Args:
        predicted: For each row a number or a class code; NaN or -1 where there is none.
        confidences: For classes, an array shaped (classes, rows).

    >>> Prediction.of_confidences(np.array([[0.9, 0.2], [0.1, 0.8]])).predicted.tolist()
    [0, 1]
    """

    predicted: np.ndarray
    confidences: np.ndarray | None = None

    @classmethod
    def of_confidences(cls, confidences: np.ndarray, tolerance: float = 0.0) -> Prediction:
        """The highest confidence wins, or the first class within `tolerance` of it. NaN means no prediction."""
        size = len(confidences)
        precedence = np.arange(size, 0, -1, dtype=np.min_scalar_type(size))[:, None]
        winners = ((confidences >= confidences.max(axis=0) - tolerance) * precedence).max(axis=0)
        predicted = np.array([-1, *range(size - 1, -1, -1)], np.int32).take(winners)  # quicker than argmax
        return cls(predicted, confidences)


@storable("predictor", "label features")
class Predictor(Model):
    """A model that predicts a label. A subclass gives `predict`, `title` and `blocks`.

    Args:
        label: The training label.
        features: The columns that it learned from. It keeps their names, kinds and values, not their rows.

    >>> class Doubler(Predictor):
    ...     title = "Doubler"
    ...     def predict(self, table):
    ...         return Prediction(2 * table["x"].data)
    >>> x, y = Column.of_numbers("x", [1, 2]), Column.of_numbers("y", [2, 4])
    >>> Doubler(y, [x]).apply(ExampleSet([x])).prediction.tolist()
    [2.0, 4.0]
    """

    def __init__(self, label: Column, features: Sequence[Column]) -> None:
        self.label = label.emptied()
        self.features = tuple(column.emptied() for column in features)

    @abstractmethod
    def predict(self, table: ExampleSet) -> Prediction:
        """`table` has exactly the features, in order, and their codes refer to the training value lists."""

    def apply(self, table: ExampleSet) -> ExampleSet:
        return with_prediction(table, self.label, self.predict(matched(table, self.features)))


def matched(table: ExampleSet, features: Sequence[Column]) -> ExampleSet:
    """Find in `table`, by name, the `features` that a model was fitted on.

    Returns:
        A table of only those, in their order and with their codes. A value unseen in training is missing.

    >>> trained = Column.of_texts("sky", ["sun", "rain"])
    >>> matched(ExampleSet([Column.of_texts("sky", ["rain", "fog"])]), [trained])["sky"].data.tolist()
    [1, -1]
    """
    if lacking := [feature.name for feature in features if feature.name not in table]:
        message = _(
            'The model needs the column "{name}", which this table lacks; add or rename it.', name=lacking[0]
        )
        if len(lacking) > 1:
            message = _(
                "The model needs these columns, which this table lacks: {names}. Add or rename them.",
                names=name_list(lacking, 100),
            )
        raise UserError(message, "unknown-column", column=lacking[0])
    return table.having([_match(table, feature) for feature in features], {})


def _match(table: ExampleSet, feature: Column) -> Column:
    name = feature.name
    column = table[name]
    note_unseen(column, feature)
    if column.kind == feature.kind and column.values is feature.values:
        return column
    if column.is_nominal != feature.is_nominal or (column.kind == "date_time") != (
        feature.kind == "date_time"
    ):
        if column.missing.all():
            return feature.with_data(np.full(len(table), feature.blank))
        message = _(
            'The column "{name}" is {found} here but was {expected} in training; give it the same type in '
            "both tables.",
            name=name,
            found=kind_term(column.kind),
            expected=kind_term(feature.kind),
        )
        raise UserError(message, "retyped-column", column=name)
    if column.values == feature.values:
        return column
    return Column(name, feature.kind, column.codes_in(feature.values), feature.values)


def with_prediction(table: ExampleSet, label: Column, prediction: Prediction) -> ExampleSet:
    """Return `table` with the columns of a `prediction` of `label`, in place of any earlier ones.

    >>> label = Column.of_texts("y", ["no", "yes"])
    >>> with_prediction(ExampleSet([label]), label, Prediction.of_confidences(np.eye(2))).names
    ['y', 'prediction(y)', 'confidence(no)', 'confidence(yes)']
    """
    name = f"prediction({label.name})"
    if (truth := table.with_role("label")) is not None:
        note_unseen(truth, label)
    if label.is_nominal:
        added = {"prediction": Column.of_codes(name, prediction.predicted, label.values, label.kind)}
    else:
        added = {"prediction": Column.of_numbers(name, prediction.predicted)}
    if prediction.confidences is not None:
        for value, confidences in zip(label.values, prediction.confidences, strict=True):
            added[f"confidence_{value}"] = Column.of_numbers(f"confidence({value})", confidences)
    roles = {column.name: role for role, column in added.items()}
    earlier = {n for n, role in table.roles.items() if role == "prediction" or role.startswith("confidence_")}
    kept = [column for column in table.columns if column.name not in earlier and column.name not in roles]
    return table.having([*kept, *added.values()], table.roles | roles)


def class_label(table: ExampleSet) -> Column:
    """The label of `table`, for an operator that needs classes. Raises `UserError` if it has none.

    >>> class_label(ExampleSet([Column.of_texts("y", ["no", "yes"])], {"y": "label"})).values
    ('no', 'yes')
    """
    label = table.label
    if label.is_nominal and label.values:
        return label
    if label.missing.all():
        raise UserError(
            _('The label "{name}" has no values; use a table with known labels.', name=label.name),
            column=label.name,
            depends_on_rows=True,
        )
    message = _(
        'The label "{name}" holds numbers, but classes are needed; set its type to nominal in the import '
        "dialog, or convert it with Numerical to Polynominal.",
        name=label.name,
    )
    raise UserError(message, "numeric-label", column=label.name)


def numeric_label(table: ExampleSet) -> Column:
    """The label of `table`, for an operator that needs numbers. Raises `UserError` if it holds classes.

    >>> numeric_label(ExampleSet([Column.of_numbers("y", [1.5])], {"y": "label"})).tolist()
    [1.5]
    """
    label = table.label
    if label.is_nominal:
        message = _(
            'The label "{name}" holds classes, but numbers are needed; choose a numeric label or an operator '
            "for classification.",
            name=label.name,
        )
        raise UserError(message, "nominal-label", column=label.name)
    return label
