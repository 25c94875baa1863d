"""What the declarations of all learners share."""

from dataclasses import replace
from typing import Any

import numpy as np

from foldlab.catalog import (
    MODEL,
    TABLE,
    Boolean,
    Context,
    Fixed,
    Message,
    Operator,
    Port,
    Real,
    Trait,
    UserError,
)
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.attribute_weights import WEIGHTS

FOLDER = "Modeling/Classification and Regression"
TRAINING = Port("training set", TABLE)
OUTPUTS = (Port("model", MODEL), Port("exampleSet", TABLE, passes="training set"))
OUTPUTS_WITH_WEIGHTS = (*OUTPUTS, Port("weights", WEIGHTS))

KERNEL_KEYS = tuple(
    f"kernel_{key}" for key in ("type", "gamma", "sigma1", "sigma2", "sigma3", "degree", "shift", "a", "b")
)
SCALE = Boolean("scale", True, help=_("Standardize the numeric columns first, on the training rows."))
STANDARDIZE = replace(SCALE, id="standardize")
C = Real("C", 1.0, flattens="low", help=_("A higher value fits the training rows more closely. 0 means 1."))
H2O_INERT = ("reproducible", "reproducible_(uses_1_thread)", "maximum_number_of_threads")


def learner(kind: str, name: str, folder: str, *, traits: Trait = Trait.NONE, **fields: Any) -> Operator:
    """An `Operator` with a learner's ports and trait, in a folder of the palette's learners."""
    fields.setdefault("outputs", OUTPUTS)
    return Operator(
        kind, name, f"{FOLDER}/{folder}", inputs=[TRAINING], traits=traits | Trait.LEARNS, **fields
    )


def stand_in(text: Message) -> Message:
    """The help of a learner whose algorithm is not RapidMiner's."""
    return _("{text}\n\nThe algorithm is not RapidMiner's, so the numbers will differ.", text=text)


def unmapped(**defaults: str) -> list[Fixed]:
    """RapidMiner's settings that have no counterpart in the algorithm that stands in."""
    return [Fixed(key, default, approximated=True) for key, default in defaults.items()]


def own(context: Context) -> Operator:
    """The running operator's declaration."""
    return context.operators[context.name]


def no_labelled_rows() -> UserError:
    message = _("No training row has a label and a weight above 0; check the data, and any filter or sample.")
    return UserError(message, depends_on_rows=True)


def known_labels(table: ExampleSet) -> np.ndarray:
    """Which rows have a label. Some must."""
    label = table.label
    missing = label.missing
    if missing.all():
        raise no_labelled_rows()
    if not label.is_nominal and np.isinf(label.data).any():
        message = _('The label "{name}" has infinite values; filter out those rows.', name=label.name)
        raise UserError(message, column=label.name)
    return ~missing


def labelled(table: ExampleSet) -> ExampleSet:
    """The rows that have a label."""
    known = known_labels(table)
    return table if known.all() else table.take(np.flatnonzero(known))


def weighed(table: ExampleSet) -> ExampleSet:
    """The rows whose weight is above 0."""
    weights = table.weights
    if weights is None or weights.all():
        return table
    if not weights.any():
        raise no_labelled_rows()
    return table.take(np.flatnonzero(weights))


def ignore_weights(context: Context, table: ExampleSet) -> None:
    """Warn, for a learner that cannot use row weights, if the table's would have mattered."""
    column = table.with_role("weight")
    if column is not None and len(column) and np.ptp(np.nan_to_num(column.data, nan=1)) > 0:
        message = _("This learner cannot use row weights, so every row counts the same.")
        context.warn(message, "weights-ignored", column=column.name)


def features_of(table: ExampleSet) -> list[Column]:
    if not table.regular:
        raise UserError(_("The table has no regular column to learn from; keep at least one."))
    return table.regular
