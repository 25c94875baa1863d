"""What RapidMiner's two formats of table share: its types, the limit on their size, and entries of other kinds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from foldlab.catalog import UserError
from foldlab.values import Column
from foldlab.values.column import NOMINAL_KINDS
from foldlab_operators import _
from foldlab_operators.common.calendar import DAY, valid
from foldlab_operators.common.columns import KINDS, picked

NOMINAL_TYPES = {type: kind for type, kind in KINDS.items() if kind in NOMINAL_KINDS}
MAX_CELLS = 200_000_000
_CONTENTS = {
    "weights": _("column weights"),
    "perf": _("a performance"),
    "parameterset": _("a parameter set"),
    "collection": _("a collection"),
    "mod": _("a model"),
    "learner": _("a model"),
}
"""By a part of the Java class, or of the file's ending."""


def not_a_table(path: Path, java_class: str = "") -> UserError:
    clue = (java_class or path.suffix).lower()
    what = next((what for part, what in _CONTENTS.items() if part in clue), _("a Java object"))
    message = _(
        '"{name}" is no table: it holds {what} that only RapidMiner can open. Make it again: put the operators '
        "that made it in the place of this one.",
        name=path.name,
        what=what,
    )
    return UserError(message, "unreadable")


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        message = _("The table has more than {limit:,} cells; store a part of it.", limit=MAX_CELLS)
        raise UserError(message, "too-large")


def number_column(name: str, numbers: np.ndarray, type: str) -> Column:
    """A date is its author's midnight in UTC, so the nearest midnight restores the day."""
    if type in ("date", "time", "date_time"):
        times = valid(numbers)
        times = {"date": (times + DAY // 2) // DAY * DAY, "time": times % DAY}.get(type, times)
        return Column.of_numbers(name, times, "date_time")
    if type not in ("integer", "real", "numeric", "attribute_value"):
        raise ValueError(type)
    return Column.of_numbers(name, numbers, "integer" if type == "integer" else "real")


def nominal_column(name: str, codes: np.ndarray, values: Sequence[str], type: str) -> Column:
    """The values keep their order, also those that no row has. One that is listed twice counts once."""
    if len(codes) and not -1 <= codes.min() <= codes.max() < len(values):
        raise ValueError(name)
    return picked(Column.of_texts(name, values, NOMINAL_TYPES[type]), codes)
