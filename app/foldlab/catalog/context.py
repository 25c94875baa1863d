"""What a running operator may ask for. The engine implements it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar, overload

from foldlab.catalog.logs import LogBook, Loggable, Remarked
from foldlab.catalog.operator import Operator
from foldlab.catalog.parameters import Parameter
from foldlab.catalog.ports import Port
from foldlab.catalog.sweeps import PerIteration
from foldlab.messages import Message, Problem
from foldlab.stats.generator import Generator, Generators
from foldlab.values import Value

Item = TypeVar("Item")
T = TypeVar("T")
V = TypeVar("V", bound=Value)

Published = Loggable | PerIteration
Values = Mapping[str, Any]
"""Values by port id. A growing port's are `"result 1"`, `"result 2"`, ..."""


class Inner(Protocol):
    """One of the running operator's subprocesses.

    >>> from foldlab.catalog import MODEL, TABLE, Subprocess
    >>> from foldlab.testing import check_operator
    >>> ROWS, kinds = Port("table", TABLE), []
    >>> TRAINING = Subprocess("Training", [ROWS], [Port("model", MODEL)])
    >>> @Operator("course:train", "Train", "Utility", inputs=[ROWS], subprocesses=[TRAINING])
    ... def train(context):
    ...     kinds.append(context.subprocess().run({"table": context.input(ROWS)})["model"].kind)
    ...     return {}
    >>> check_operator(train)  # runs it, with a learner inside
    >>> kinds[0]
    'naive_bayes'
    """

    @property
    def batched(self) -> bool:
        """Whether each operator in it can take several rounds at once."""

    @property
    def sweeps(self) -> bool:
        """Whether it can take several iterations of a loop over seeds at once, as far as traits tell."""

    @property
    def suppliers(self) -> Mapping[str, str | None]:
        """For each wired sink, the name of the operator that feeds it."""

    @property
    def passed(self) -> Sequence[str]:
        """The wired sources that pass an input on."""

    @property
    def searches(self) -> Sequence[str]:
        """The names of its operators that keep the best of several tries."""

    def maker(self, sink: str) -> str:
        """The name of the last learner on the way to a sink, or else of its supplier."""

    def run(self, sources: Values | None = None) -> Values:
        """Run once and return what reached the sinks. Sources that pass an input on are filled in."""


class Context(Protocol):
    """What an operator's function gets: its parameters, its inputs, and its access to the run.

    >>> from foldlab.catalog import TABLE, Integer
    >>> from foldlab.testing import check_operator
    >>> ROWS, FOLDS, sizes = Port("table", TABLE), Integer("folds", 10), []
    >>> @Operator("course:fold_size", "Fold Size", "Utility", inputs=[ROWS], parameters=[FOLDS])
    ... def fold_size(context):
    ...     sizes.append(len(context.input(ROWS)) // context[FOLDS])
    ...     return {}
    >>> check_operator(fold_size, {"folds": 4})  # runs it, first on 48 rows
    >>> sizes[0]
    12
    """

    @property
    def name(self) -> str:
        """The running operator's name."""

    @overload
    def __getitem__(self, parameter: Parameter[T]) -> T: ...
    @overload
    def __getitem__(self, parameter: str) -> Any: ...
    def __getitem__(self, parameter: Parameter | str) -> Any:
        """A parameter's value, after loops and macros.

        Read by its declaration, the value has that parameter's type, and a missing one is a `UserError`.
        Read by its id, a missing one is None.
        """

    def get(self, parameter: Parameter[T]) -> T | None:
        """A parameter's value, or None if it has neither a setting nor a default."""

    def entries(self, parameter: Parameter[tuple[T, ...]]) -> Iterator[T]:
        """A list's entries, each read only when it is reached, so that it sees the macros set meanwhile."""

    @overload
    def input(self, port: Port[V]) -> V: ...
    @overload
    def input(self, port: str) -> Any: ...
    def input(self, port: Port | str) -> Any:
        """The value at an input, given its declaration or its id. It is already checked against the port's kind."""

    def optional_input(self, port: Port[V]) -> V | None:
        """The value at an optional input, or None if it has no wire."""

    @overload
    def inputs(self, port: Port[V]) -> dict[int, V]: ...
    @overload
    def inputs(self, port: str) -> dict[int, Any]: ...
    def inputs(self, port: Port | str) -> dict[int, Any]:
        """The values at a growing input, by number."""

    def since(self, version: str) -> bool:
        """Whether the operator's `compatibility` is this RapidMiner version or later. Foldlab's own is 5.3.015."""

    @property
    def imported(self) -> bool:
        """Whether RapidMiner wrote the file. Saving may change this, so it decides warnings, never results."""

    def supplier(self, port: str) -> str | None:
        """The name of the operator that feeds an input."""

    def learner(self, port: str) -> str | None:
        """The name of the last learner on the way to an input, if it is in the same subprocess."""

    @property
    def wired(self) -> frozenset[str]:
        """The outputs that have a wire."""

    def generator(self) -> Generator:
        """The run's shared generator, for an operator with `seed_parameters()` whose local seed is off.

        Any other operator, and any plain learner, gets a fresh one from `seed()`.
        """

    @property
    def iterations(self) -> int:
        """How many iterations of a loop this call stands for. It is 1 unless the operator has `Trait.SWEEPS`."""

    def generators(self) -> Generators:
        """What `generator` would give in each of those iterations."""

    def seed(self) -> int:
        """A seed for a library: the operator's own, or one made from the process seed, its name and the round."""

    def subprocess(self, index: int = 0) -> Inner:
        """The operator's subprocess with this index, from 0, to run."""

    @property
    def subprocess_count(self) -> int:
        """How many subprocesses it has, those that the user added included."""

    @property
    def replayed(self) -> bool:
        """Whether a saved model is repeating this `ROW_BY_ROW` operator. Columns that it does not need are dropped."""

    @property
    def repeated(self) -> bool:
        """Whether this operator runs inside a loop or a validation."""

    def varied(self, parameter: Parameter) -> bool:
        """Whether a loop is likely to come back to these very rows with other values of this parameter."""

    def each(
        self,
        body: Callable[[Context, Item], T],
        items: Iterable[Item],
        total: int,
        size: Callable[[Item], int] = lambda item: 1,
        *,
        same_draws: bool = False,
    ) -> Iterator[T]:
        """Run `body` for each round or iteration, with progress, and yield the results in order.

        `total` counts rounds, and `size` says how many an item stands for.
        The engine may run independent items in other threads or processes. So `body` is a module-level
        function or a `partial` of one, uses only the context that it is given, and changes nothing else.
        With `same_draws`, every item gets the same random numbers, and so the same splits.
        """

    def at_once(self, rounds: int, body: Callable[[], T]) -> T | None:
        """Run batched subprocesses on several rounds. None if they cannot be, and then nothing has happened."""

    def progress(self, done: int, total: int) -> None:
        """Report progress. This is also where Stop takes effect."""

    def status(self, message: Message | None) -> None:
        """Show what the operator is waiting for, such as a compiler. None ends it."""

    @property
    def cores(self) -> int:
        """How many threads the operator may use now: 1 while rounds are running side by side."""

    def warn(self, message: Message, code: str = "notice", *, column: str | None = None) -> None:
        """Add a warning to the results. Repeats are dropped."""

    @property
    def warnings(self) -> Sequence[Problem]:
        """The warnings of the run so far."""

    def publish(self, values: Mapping[str, Published] | Callable[[str], Published | Remarked]) -> None:
        """Set values that a Log can read, or a function that works out any other key when a Log asks for it."""

    @property
    def operators(self) -> Mapping[str, Operator]:
        """The declarations of the process's enabled operators, by name."""

    def value_of(self, operator: str, key: str) -> Loggable:
        """What another operator last published."""

    def parameter_of(self, target: str) -> tuple[str, Parameter]:
        """The operator and the parameter that `Operator.key` names. Raises UserError."""

    def setting_of(self, operator: str, parameter: str) -> Any:
        """The current value of another operator's parameter, by its id."""

    def override(self, operator: str, parameter: str, value: Any) -> None:
        """Set a parameter, by its id, for the rest of the run."""

    @property
    def macros(self) -> MutableMapping[str, str]:
        """The macros that are set, which the operator may change."""

    def macro(self, name: str) -> str | None:
        """A macro that was set, or else a predefined one."""

    @property
    def logs(self) -> MutableMapping[str, LogBook]:
        """By the Log's name, in the order in which they first ran."""

    @property
    def remembered(self) -> MutableMapping[str, Value]:
        """The values that Remember keeps, by name."""

    def locate(self, path: str, suffixes: Sequence[str] = ()) -> Path:
        """An existing file to read. `suffixes` are tried for a path that lacks one."""

    def destination(self, path: str) -> Path:
        """Where to write a file, if the user allows it."""

    def execute(self, path: str, inputs: Values, macros: Mapping[str, str]) -> Values:
        """Run another process from this one's folder, and return what reaches its result ports."""
