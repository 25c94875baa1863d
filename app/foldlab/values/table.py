"""The ExampleSet: shared columns, their roles, and a selection of rows."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.stats.weights import as_counts
from foldlab.values.base import Json, Value
from foldlab.values.column import Column
from foldlab.values.memo import digest, recall
from foldlab.values.rounds import CannotBatch, Rounds, Stacked

if TYPE_CHECKING:
    import pandas as pd

UNFOLDED_CELLS = 1 << 20
"""Beyond this, copying every round's rows costs more than running the rounds one by one."""
T = TypeVar("T")
Rows = TypeVar("Rows", bound=np.ndarray | slice)


@dataclass(frozen=True, eq=False)
class Origin:
    """Where each row stood in the table that `key` stands for. It survives selecting rows and changing columns."""

    key: int
    rows: np.ndarray
    whole: bool = False
    """Whether these are all of that table's rows, in order."""

    @classmethod
    def new(cls, size: int) -> Origin:
        return cls(uuid.uuid4().int, np.arange(size, dtype=np.int32), whole=True)


class ExampleSet(Value):
    """An immutable table. Its methods return new tables that share its data.

    Args:
        columns: Columns of one length, with distinct names.
        roles: The role of each special column, such as `{"play": "label"}`. A role has one holder.
        origin: Which rows of an earlier table these are. Leave it out for new rows.
        rounds: Set by a validation that hands an operator all its rounds at once.

    >>> table = ExampleSet([Column.of_numbers("x", [1, 2, 3]), Column.of_texts("y", "aba")], {"y": "label"})
    >>> len(table), table.label.name, table["x"].data.tolist()
    (3, 'y', [1.0, 2.0, 3.0])
    >>> table.take(np.array([2, 1])).cells()
    [(3.0, 'a'), (2.0, 'b')]
    >>> table.with_columns([Column.of_numbers("z", table["x"].data * 2)]).names
    ['x', 'y', 'z']
    """

    title = _("Example set")

    def __init__(
        self,
        columns: Iterable[Column],
        roles: Mapping[str, str] | None = None,
        origin: Origin | None = None,
        rounds: Rounds | None = None,
    ) -> None:
        self.columns = tuple(columns)
        self._by_name = {column.name: column for column in self.columns}
        if len(self._by_name) < len(self.columns):
            twice = next(c.name for c in self.columns if self._by_name[c.name] is not c)
            raise UserError(
                _('Two columns would be called "{name}"; rename one of them.', name=twice), column=twice
            )
        self.roles = {name: role for name, role in (roles or {}).items() if name in self._by_name}
        self.origin = origin or Origin.new(len(self.columns[0]) if self.columns else 0)
        self._rounds = rounds

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_key", "history")}

    @cached_property
    def _key(self) -> bytes:
        """Equal for tables with the same roles and the same rows of the same arrays, while those arrays last."""
        rows = {id(column.rows): column.rows for column in self.columns}
        digests = {key: None if selection is None else digest(selection) for key, selection in rows.items()}
        columns = [(c.name, c.kind, id(c.base), hash(c.values), digests[id(c.rows)]) for c in self.columns]
        return digest(np.frombuffer(ascii((columns, self.roles, len(self))).encode(), np.uint8))

    def memoized(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result of `compute()`, which a loop's iterations and a validation's rounds then share.

        It is kept until the run ends or its room is needed, for every table with these columns, rows and roles.
        `key` must name whatever else it depends on, such as settings or `rounds.key`. Never change the result.

        >>> table = ExampleSet([Column.of_numbers("x", [3, 1])])
        >>> table.memoized("order", table["x"].data.argsort) is table.memoized("order", list)
        True
        """
        return recall((self._key, key), (column.base for column in self.columns), lambda _size: compute())

    def memoized_up_to(self, key: Hashable, size: int, ample: int, compute: Callable[[int], T]) -> T:
        """As `memoized`, for a result that also serves every smaller `size`, such as the k nearest rows.

        The first request gets `compute(size)`. A second shows that there is a loop, so `compute(ample)` is kept.
        With an `ample` of 0, the first is kept.
        """
        return recall((self._key, key), (column.base for column in self.columns), compute, size, ample)

    def after_loading(self) -> None:
        """Completes a table that was saved inside another value."""
        vars(self).update(vars(ExampleSet(self.columns, self.roles, self.origin)))

    def __len__(self) -> int:
        return len(self.origin.rows)

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self._by_name:
            message = _(
                'The table has no column "{name}"; choose one of: {names}.',
                name=name,
                names=name_list(self.names),
            )
            raise UserError(message, "unknown-column", column=name)
        return self._by_name[name]

    @property
    def names(self) -> list[str]:
        """The names of all columns, in order."""
        return list(self._by_name)

    @property
    def regular(self) -> list[Column]:
        """The columns without a role, from which a learner learns."""
        return [column for column in self.columns if column.name not in self.roles]

    def with_role(self, role: str) -> Column | None:
        """The column that has this role, or None."""
        for name, held in self.roles.items():
            if held == role:
                return self._by_name[name]
        return None

    @property
    def label(self) -> Column:
        """The column to predict. Raises `UserError` if there is none."""
        label = self.with_role("label")
        if label is None:
            message = _("The table has no label; choose one in the import dialog or with Set Role.")
            raise UserError(message, "no-label")
        return label

    @property
    def prediction(self) -> Column:
        """The column that Apply Model added. Raises `UserError` if there is none."""
        prediction = self.with_role("prediction")
        if prediction is None:
            message = _("The table has no predictions; wire the output of Apply Model to this port.")
            raise UserError(message, "no-prediction")
        return prediction

    @property
    def weights(self) -> np.ndarray | None:
        """The `weight` column, in which a missing weight counts as 1."""
        column = self.with_role("weight")
        if column is None:
            return None
        if not column.is_numeric or (column.data < 0).any() or np.isinf(column.data).any():
            raise UserError(
                _(
                    'The weights in "{name}" must be numbers from 0 up; correct them or remove the role.',
                    name=column.name,
                ),
                column=column.name,
            )
        return np.nan_to_num(column.data, nan=1.0)

    @property
    def weights_as_counts(self) -> np.ndarray | None:
        """The weights as numbers of rows, for whatever depends on their scale, such as a variance.

        Weights that total less than the rows that have any are rescaled to that count; larger ones stay.

        >>> shares = ExampleSet([Column.of_numbers("w", [0.125, 0.375, 0])], {"w": "weight"})
        >>> shares.weights_as_counts.tolist()
        [0.5, 1.5, 0.0]
        """
        return as_counts(self.weights)

    def take(self, rows: np.ndarray, rounds: Rounds | None = None) -> ExampleSet:
        """These rows, given by position, in this order. Nothing is copied until a column is read."""
        selections = _compose(self.columns, rows)
        columns = [Column(c.name, c.kind, c.base, c.values, selections[id(c.rows)]) for c in self.columns]
        return ExampleSet(columns, self.roles, Origin(self.origin.key, self.origin.rows.take(rows)), rounds)

    def having(self, columns: Iterable[Column], roles: Mapping[str, str] | None = None) -> ExampleSet:
        """The same rows with these columns instead. Roles carry over by name unless given."""
        return ExampleSet(columns, self.roles if roles is None else roles, self.origin, self._rounds)

    def with_columns(self, columns: Iterable[Column]) -> ExampleSet:
        """Replace the columns of the same names in place, and add the others at the end."""
        return self.having((self._by_name | {column.name: column for column in columns}).values())

    def renamed(self, names: Mapping[str, str]) -> ExampleSet:
        """Give columns new names, by their old ones. They keep their roles."""
        return self.having(
            [column.renamed(names.get(column.name, column.name)) for column in self.columns],
            {names.get(name, name): role for name, role in self.roles.items()},
        )

    def assigning(self, name: str, role: str) -> ExampleSet:
        """Give a column a role, or `regular`. The role's previous holder becomes regular."""
        name = self[name].name
        roles = {other: held for other, held in self.roles.items() if other != name and held != role}
        return self.having(self.columns, roles if role == "regular" else {**roles, name: role})

    def renumbered(self) -> ExampleSet:
        """The same table, with its rows counted from 0 as if they came from no earlier table."""
        return self if self.origin.whole else ExampleSet(self.columns, self.roles, Origin.new(len(self)))

    def matrix(self, names: Sequence[str], rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """A new array of the numbers in these columns, shaped (columns, rows)."""
        columns = [self._by_name[name] for name in names]
        selections = _compose(columns, rows)
        matrix = np.empty((len(columns), len(self.origin.rows[rows] if isinstance(rows, slice) else rows)))
        for line, column in zip(matrix, columns, strict=True):
            selection = selections[id(column.rows)]
            if isinstance(selection, slice):
                line[...] = column.base[selection]
            else:
                column.base.take(selection, out=line, mode="clip")  # "raise" would buffer the output
        return matrix

    @property
    def rounds(self) -> Rounds:
        """One round of all rows, unless a validation passes several to a batched operator."""
        return self._rounds or Stacked(np.array([0, len(self)]))

    @property
    def stacked(self) -> Stacked:
        """The rounds, for an operator that needs each row to belong to exactly one."""
        rounds = self.rounds
        if not isinstance(rounds, Stacked):
            raise CannotBatch
        return rounds

    def in_rounds(self, rounds: Rounds) -> ExampleSet:
        """The same table, divided into these rounds."""
        table = ExampleSet(self.columns, self.roles, self.origin, rounds)
        table._key = self._key
        return table

    def round(self, index: int) -> ExampleSet:
        """One round as a plain table."""
        return self._scaled(self.take(self.rounds.rows(index)), index)

    def unfolded(self) -> ExampleSet:
        """Each round with rows of its own, for a batched operator that changes cells round by round."""
        rounds = self.rounds
        if isinstance(rounds, Stacked):
            return self
        stacked = Stacked.of_sizes(rounds.sizes)
        if stacked.offsets[-1] * len(self.columns) > UNFOLDED_CELLS:
            raise CannotBatch
        rows = np.concatenate([rounds.rows(index) for index in range(rounds.count)])
        return self._scaled(self.take(rows, stacked), stacked.owners)

    def _scaled(self, table: ExampleSet, owners: np.ndarray | int) -> ExampleSet:
        return table.with_columns(
            Column.of_numbers(name, scaling.apply(table[name].data, owners))
            for name, scaling in self.rounds.scaling.items()
            if name in table
        )

    def to_pandas(self) -> pd.DataFrame:
        """The table as a DataFrame. Nominal columns become categoricals, and the roles go to `attrs["roles"]`."""
        import pandas as pd

        def convert(column: Column) -> Any:
            if column.is_nominal:
                return pd.Categorical.from_codes(column.data, column.values)
            return pd.to_datetime(column.data, unit="ms") if column.kind == "date_time" else column.data

        frame = pd.DataFrame({c.name: convert(c) for c in self.columns}, index=pd.RangeIndex(len(self)))
        frame.attrs["roles"] = dict(self.roles)
        return frame

    def cells(self) -> list[tuple[float | str | None, ...]]:
        """The rows as plain Python values."""
        return list(zip(*(column.tolist() for column in self.columns), strict=True)) or [()] * len(self)

    def json(self) -> Json:
        return {"type": "examples", "columns": self.names, "roles": self.roles, "rows": self.cells()}

    def portable(self) -> Value:
        return self


SEED_KEYS = ("random_seed", "local_random_seed")
"""The two reserved parameters that hold a seed: the process's, and an operator's own."""


class LogSource(NamedTuple):
    """Where a log's column was read. `criterion` is what it measures, if it is a score or its deviation."""

    operator: str
    key: str
    criterion: str = ""

    @classmethod
    def of_setting(cls, target: str) -> LogSource:
        """From `Operator.key`."""
        operator, _dot, key = target.rpartition(".")
        return cls(operator, key)


class LogTable(ExampleSet):
    """The rows that one Log has collected.

    Args:
        name: The name of the Log.
        columns: What it logged.
        parameters: For each column that holds a setting, the key of that parameter.
        sources: For each column, where it was read.

    >>> LogTable("Log", [Column.of_numbers("k", [1, 3], "integer")], {"k": "k"}).json()["rows"]
    [(1,), (3,)]
    """

    title = _("Log")

    def __init__(
        self,
        name: str,
        columns: Iterable[Column],
        parameters: Mapping[str, str] | None = None,
        sources: Mapping[str, LogSource] | None = None,
    ) -> None:
        super().__init__(columns)
        self.name = name
        self.parameters = dict(parameters or {})
        self.sources = dict(sources or {})

    def json(self) -> Json:
        return {"type": "log", "name": self.name, "columns": self.names, "rows": self.cells()}


def _compose(columns: Iterable[Column], rows: Rows) -> dict[int, Rows | np.ndarray]:
    """Select `rows` from each distinct selection of the columns, keyed by that selection's identity."""
    distinct = {id(column.rows): column.rows for column in columns}
    return {key: rows if selection is None else selection[rows] for key, selection in distinct.items()}
