"""How an operator divides rows, declared so that checks and proposals need not know the operator."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol, TypeVar, overload

from foldlab.catalog.parameters import Parameter
from foldlab.values.performance import DesignMethod

T = TypeVar("T")


class ParameterValues(Protocol):
    """An operator's settings, read by declaration or by id. A `Context` is one.

    >>> from foldlab.catalog import Integer, Operator
    >>> FOLDS = Integer("folds", 10)
    >>> def splitting(settings: ParameterValues) -> Splitting:
    ...     return Splitting("folds", settings[FOLDS])
    >>> validation = Operator("course:folds", "Folds", "Validation", parameters=[FOLDS], splitting=splitting)
    >>> validation.splitting_for({"folds": 5}).rounds, validation.splitting_for({}).rounds
    (5, 10)
    """

    @overload
    def __getitem__(self, parameter: Parameter[T]) -> T: ...
    @overload
    def __getitem__(self, parameter: str) -> Any: ...
    def __getitem__(self, parameter: Parameter | str) -> Any: ...


@dataclass(frozen=True)
class KnownValues:
    """Settings before a run. One that a macro gives, or that is faulty, reads as its default."""

    declared: Mapping[str, Parameter]
    values: Mapping[str, Any]

    def __getitem__(self, parameter: Parameter | str) -> Any:
        id = parameter if isinstance(parameter, str) else parameter.id
        return self.values.get(id, self.declared[id].default)


@dataclass(frozen=True)
class Splitting:
    """How an operator divides rows into training and test parts, under its present settings.

    >>> Splitting("folds", 2, repeats=5).total_rounds
    10
    """

    kind: DesignMethod
    """One split; folds that each test once; samples with replacement; subsets that only test; or windows in time."""
    rounds: int | None = None
    """The rounds of one repeat, such as the number of folds. None if the table decides, as in leave-one-out."""
    _: KW_ONLY
    repeats: int = 1
    """How often all the rounds are drawn anew."""
    random: bool = False
    """Whether another seed gives other parts."""
    stratified: bool = False
    """Whether each part keeps the classes' shares."""
    grouped: bool = False
    """Whether the groups of the `batch` column define the rounds. Any splitting keeps those groups whole."""
    rounds_parameter: Parameter[int] | None = None
    """The parameter that sets `rounds`, if one does under these settings."""
    ratio_parameter: Parameter[float] | None = None
    """The parameter that sets the share of the rows that trains."""
    repeats_parameter: Parameter[int] | None = None
    """The parameter that sets `repeats`."""

    @property
    def ordered(self) -> bool:
        """Whether every round trains only on rows that come before its test rows in time."""
        return self.kind == "forward"

    @property
    def total_rounds(self) -> int | None:
        """The rounds of all repeats, or None if the table decides."""
        return self.rounds and self.rounds * self.repeats
