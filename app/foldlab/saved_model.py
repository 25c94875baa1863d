"""A saved model in Python, with the methods of scikit-learn's estimators."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from foldlab.api import FilePath, issue
from foldlab.catalog import saving
from foldlab.catalog.applying import answer_of, scored
from foldlab.messages import Problem, UserError, _
from foldlab.values import Column, ExampleSet, Json, Model, from_frame, plain
from foldlab.values.export import number_text
from foldlab.values.retyping import as_number

if TYPE_CHECKING:
    import pandas as pd


class SavedModel:
    """What `load_model` returns. Its methods take a DataFrame, whose columns are found by name.

    They issue a `ProcessWarning` if the rows have shifted from the training rows, or have values that those lacked.
    A missing column is a `UserError`.

    >>> import pandas as pd
    >>> model = load_model("task.model")
    >>> model.predict_proba(pd.read_csv("data.csv")).shape[1] == len(model.classes_)
    True
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    def __repr__(self) -> str:
        return f"<SavedModel: {self.model.title}>"

    @property
    def card(self) -> Json:
        """The `columns` that it expects, its training `rows`, its `estimate` with the method, and any `cautions`."""
        return plain(self.model.card.json()) if self.model.card else {}

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The columns that it reads. An array, which has no names, must have them in this order."""
        return np.array(list(self.card.get("columns", ())), object)

    @property
    def classes_(self) -> np.ndarray:
        """A classifier's classes, sorted. They are numbers or booleans if they all spell such, as pandas reads them."""
        return np.sort(self._classes)

    @cached_property
    def _classes(self) -> np.ndarray:
        label = self.model.card and self.model.card.label
        if label is None or not label.is_nominal:
            raise AttributeError(str(_("This model predicts no classes; use predict or transform.")))
        return _typed(label.values)

    def predict(self, rows: pd.DataFrame | np.ndarray) -> np.ndarray:
        """For each row its class, number or cluster, with the threshold applied. None or NaN where it has none."""
        answer = answer_of(self._scored(rows))
        if answer is None:
            raise UserError(_("This model only prepares data, and predicts nothing; use transform."))
        if not answer.is_nominal:
            return answer.data.copy()
        values = _typed(answer.values)
        return (np.array([*values, None], object) if answer.missing.any() else values)[answer.data]

    def predict_proba(self, rows: pd.DataFrame | np.ndarray) -> np.ndarray:
        """The confidences, shaped (rows, classes), in the order of `classes_`."""
        order, table = self._classes.argsort(), self._scored(rows)
        values = self.model.card.label.values
        return np.column_stack([_with_role(table, f"confidence_{values[code]}").data for code in order])

    def transform(self, rows: pd.DataFrame | np.ndarray) -> pd.DataFrame:
        """The whole table that Apply Model would deliver."""
        frame = self._scored(rows).to_pandas()
        return frame if isinstance(rows, np.ndarray) else frame.set_axis(rows.index)

    def _scored(self, rows: Any) -> ExampleSet:
        import pandas as pd

        if not isinstance(rows, pd.DataFrame):
            names = self.feature_names_in_
            if np.ndim(rows) != 2 or np.shape(rows)[1] != len(names):
                message = _(
                    "Pass a DataFrame, or an array with these columns: {names}.", names=", ".join(names)
                )
                raise UserError(message)
            rows = pd.DataFrame(rows, columns=names).infer_objects()
        table, problems = scored(self.model, from_frame(rows))
        issue(problems, 4)
        return table


def _with_role(table: ExampleSet, role: str) -> Column:
    column = table.with_role(role)
    if column is None:
        raise UserError(_("This model predicts no classes; use predict or transform."))
    return column


def _typed(values: tuple[str, ...]) -> np.ndarray:
    numbers = np.array([as_number(value) for value in values])
    if np.isfinite(numbers).all() and tuple(map(number_text, numbers.tolist())) == values:
        return numbers.astype(np.int64) if (numbers == numbers.astype(np.int64)).all() else numbers
    if sorted(value.lower() for value in values) == ["false", "true"]:
        return np.array([value.lower() == "true" for value in values])
    return np.array(values, object)


def load_model(path: FilePath) -> SavedModel:
    """Read a model that Foldlab saved. Nothing in the file is executed.

    Args:
        path: A `.model` file.

    Returns:
        The model, for use on DataFrames.

    Raises:
        UserError: If the file cannot be read, or holds no model.

    >>> import pandas as pd
    >>> load_model("task.model").predict(pd.read_csv("data.csv")).shape
    (60,)
    """
    return SavedModel(saving.load_model(Path(path)))


def save_model(model: Model, path: FilePath) -> None:
    """Save a model from a run's results as Save Model does: with the steps before it, so that it scores raw data.

    A `ProcessWarning` says if the file holds training rows, or if its estimate is in doubt.

    Args:
        model: One of a run's results.
        path: The `.model` file to write.

    Raises:
        UserError: If it is no model, or a plug-in's that is not `storable`.

    >>> from foldlab import run
    >>> save_model(run("training.xml")[1], "mine.model")
    >>> load_model("mine.model").classes_.tolist()
    ['a', 'b']
    """
    if not isinstance(model, Model):
        raise UserError(_("This is no model; wire a model output to a result port, and pass that result."))
    warned = saving.save_value(model, Path(path), with_steps=True)
    issue([Problem("warning", "notice", None, message) for message in warned], 3)
