"""The kinds of parameter. The set is closed: the window has one editor for each."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, Generic, Literal, TypeVar

from foldlab.messages import Message, UserError, _

Raw = str | tuple[tuple[str, str], ...]
"""A setting as the file has it: text, or the pairs of a list."""

T_co = TypeVar("T_co", covariant=True)
First = TypeVar("First")
Second = TypeVar("Second")

LARGEST_INTEGER = 2**31 - 1
_NUMBER = re.compile(r"[+-]?(([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?|Infinity)")


def parse_number(text: str) -> float | None:
    """A number as people type it, with a point or a comma. None for any other text.

    >>> parse_number(" 1,5 "), parse_number("one")
    (1.5, None)
    """
    text = text.strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


class Purpose(Enum):
    """What a parameter stands for, where the checks need to know.

    >>> from foldlab.catalog import installed
    >>> [each.id for each in installed()["remember"].parameters if each.purpose is Purpose.MEMORY]
    ['name']
    """

    PART_OF_FILE = auto()
    """It picks the sheet or the rows that a reader takes, so two readers that differ in it read other data."""
    SUBPROCESS = auto()
    """The number, from 1, of the only subprocess that runs."""
    MEMORY = auto()
    """The name under which a value is remembered or recalled."""
    COLUMN_RULE = auto()
    """While it differs from its default, columns are chosen by a rule, and not just those that the settings name."""


@dataclass(frozen=True)
class Parameter(Generic[T_co]):
    """A setting of an operator. Keep it in a constant, and read its value with `context[CONSTANT]`.

    >>> k = Integer("number_of_neighbours", 5, minimum=1)
    >>> k.label, k.parse("7")
    ('number of neighbours', 7)
    """

    id: str
    """What the operator's code calls it."""
    default: Any = None
    """What its absence from a file means. None leaves it without a value."""
    _: KW_ONLY
    help: Message | None = None
    """Its meaning, for the form and the reference."""
    initial: Any = None
    """What a new operator gets, where that is not the default."""
    since: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Later defaults, by the RapidMiner version that brought them, oldest first: `{"9.0": 5}`."""
    until: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Earlier defaults, by the last `compatibility` of an operator that has them, oldest first."""
    required: bool = False
    """Whether it is an error to leave it without a value."""
    when: tuple[str, tuple[Any, ...]] | None = None
    """It applies, and is shown, only while this other parameter applies and has one of these values."""
    flattens: Literal["high", "low"] | None = None
    """For a learner's number: the end of its range at which the model gives every row the same answer."""
    advanced: bool = False
    """Whether the form folds it away."""
    purpose: Purpose | None = None
    spelling: str | None = None
    """Its key in the file, where that is not `id`."""

    @property
    def key(self) -> str:
        """What the file calls it."""
        return self.spelling or self.id

    @property
    def starting_value(self) -> Any:
        """What a new operator gets."""
        return self.default if self.initial is None else self.initial

    @property
    def label(self) -> str:
        """What the form and messages call it."""
        return self.key.replace("_", " ")

    def parse(self, raw: Raw) -> Any:
        """The value that the operator gets. Raises UserError."""
        if not isinstance(raw, str):
            raise self.invalid("…", _("a single value, not a list"))
        return self.parse_text(raw)

    def parse_text(self, text: str) -> Any:
        return text

    def format(self, value: Any) -> Raw:
        """The inverse of `parse`."""
        return str(value)

    def refused(self, message: Message, **where: Any) -> UserError:
        """The error for a setting that cannot be used, in your own words. `where` is as for `UserError`."""
        return UserError(message, "bad-parameter", parameter=self.id, **where)

    def invalid(self, text: str, expected: Message) -> UserError:
        """The error for a setting `text` that is not what was `expected`, such as "a number"."""
        message = _(
            'The parameter "{label}" is "{text}"; set it to {expected}.',
            label=self.label,
            text=text[:80],
            expected=expected,
        )
        return self.refused(message)

    def unsupported(self, text: str) -> UserError:
        """The error for a setting that RapidMiner has and Foldlab lacks."""
        message = _(
            'Foldlab does not implement "{label}" = "{text}", which would change the result; choose '
            "another setting.",
            label=self.label,
            text=text[:80],
        )
        return UserError(message, "unsupported-setting", parameter=self.id)


@dataclass(frozen=True)
class Text(Parameter[str]):
    """Free text. `style` chooses its editor, and how macros are filled in.

    >>> Text("formula", style="expression").parse("weight / height^2")
    'weight / height^2'
    """

    style: Literal["line", "lines", "expression", "pattern"] = "line"


@dataclass(frozen=True)
class Boolean(Parameter[bool]):
    """A tick box. With the default None it has a third state, in which the operator decides.

    >>> Boolean("shuffle").parse("Yes")
    True
    """

    default: bool | None = False

    def parse_text(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("true", "false", "yes", "no", "1", "0"):
            raise self.invalid(text, _("true or false"))
        return word in ("true", "yes", "1")

    def format(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Real(Parameter[float]):
    """A number from `minimum` to `maximum`, typed with a point or a comma.

    >>> Real("ratio", 0.7, 0, 1).parse("0,25")
    0.25
    """

    minimum: float = -math.inf
    maximum: float = math.inf

    def parse_text(self, text: str) -> float:
        number = parse_number(text)
        if number is None or not self.minimum <= number <= self.maximum:
            if math.isinf(self.minimum):
                raise self.invalid(text, _("a number"))
            if math.isinf(self.maximum):
                raise self.invalid(text, _("a number from {low:g} up", low=self.minimum))
            raise self.invalid(
                text, _("a number from {low:g} to {high:g}", low=self.minimum, high=self.maximum)
            )
        return number

    def format(self, value: float) -> str:
        return repr(float(value)).replace("inf", "Infinity")


@dataclass(frozen=True)
class Integer(Parameter[int]):
    """A whole number from `minimum` to `maximum`.

    >>> folds = Integer("folds", 10, minimum=2)
    >>> folds.parse("5")
    5
    >>> folds.parse("1")
    Traceback (most recent call last):
    foldlab.messages.UserError: The parameter "folds" is "1"; set it to a whole number from 2 up.
    """

    minimum: int = -LARGEST_INTEGER - 1
    maximum: int = LARGEST_INTEGER
    tries: Sequence[int] = ()
    """The values that a loop over it starts with, where steps such as 1, 2, 5, 10 would not do."""

    def parse_text(self, text: str) -> int:
        number = parse_number(text)
        if number is None or not number.is_integer() or not self.minimum <= number <= self.maximum:
            if self.maximum == LARGEST_INTEGER and (number is None or number <= self.maximum):
                unbounded = self.minimum < -LARGEST_INTEGER
                raise self.invalid(
                    text,
                    _("a whole number") if unbounded else _("a whole number from {low} up", low=self.minimum),
                )
            raise self.invalid(
                text, _("a whole number from {low} to {high}", low=self.minimum, high=self.maximum)
            )
        return int(number)


@dataclass(frozen=True)
class Choice(Parameter[str]):
    """One of the words in `choices`, whatever the letter case.

    >>> Choice("kernel", "linear", ("linear", "radial")).parse("Radial")
    'radial'
    """

    choices: Sequence[str] = ()
    open: bool = False
    """Whether any other text is allowed too."""
    lacking: Sequence[str] = ()
    """RapidMiner's further choices, which are reported as unsupported."""
    synonyms: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Other spellings, each with the choice that it stands for."""
    positions: Sequence[str] = ()
    """RapidMiner's order of the choices, where it is another: old files store a position."""

    def parse_text(self, text: str) -> str:
        text = self.synonyms.get(text, text)
        if text in self.choices or self.open:
            return text
        word = text.strip().casefold()
        if found := next((choice for choice in self.choices if choice.casefold() == word), None):
            return found
        if text in self.lacking:
            raise self.unsupported(text)
        order = self.positions or (() if self.lacking else self.choices)
        if word in map(str, range(len(order))):
            return self.parse_text(order[int(word)])
        raise self.invalid(text, _("one of: {choices}", choices=", ".join(self.choices)))


@dataclass(frozen=True)
class Fixed(Parameter[Raw]):
    """A RapidMiner setting that Foldlab has only at its default, given as the file's text. It is never shown.

    Another value is an error or, where a stand-in algorithm makes the numbers differ anyway, a warning.

    Args:
        approximated: Whether a stand-in algorithm makes the numbers differ anyway.

    >>> limit = Fixed("max_items", "100")
    >>> limit.is_default("100.0"), limit.is_default("5")
    (True, False)
    >>> limit.parse("5")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    foldlab.messages.UserError: Foldlab does not implement "max items" = "5", ...
    """

    approximated: bool = False
    notice: Message | None = None
    """If given, another value is only this warning."""
    position: int | None = None
    """Where the default stands among RapidMiner's choices: old files store that."""

    def is_default(self, raw: Raw) -> bool:
        if not raw or raw in (self.default, str(self.position)):
            return True
        number = parse_number(raw) if isinstance(raw, str) else None
        return number is not None and number == parse_number(self.default or "")

    def parse(self, raw: Raw) -> Raw:
        if self.approximated or self.notice or self.is_default(raw):
            return raw
        raise self.unsupported(raw if isinstance(raw, str) else "…")


@dataclass(frozen=True)
class File(Parameter[str]):
    """A path, relative to the process file. With `entry` it is a repository entry, whose suffix is optional.

    >>> from foldlab.catalog import installed
    >>> [(each.id, each.suffixes, each.writes) for each in installed()["write_csv"].parameters_of(File)]
    [('csv_file', ('.csv',), True)]
    """

    suffixes: Sequence[str] = ()
    """The endings that the file dialog offers, and that are tried on a name without one."""
    writes: bool = False
    """Whether the operator writes the file."""
    entry: bool = False


@dataclass(frozen=True)
class ColumnName(Parameter[str]):
    """A column of the operator's first table.

    >>> from foldlab.catalog import installed
    >>> [each.id for each in installed()["sort"].parameters_of(ColumnName)]
    ['attribute_name']
    """


@dataclass(frozen=True)
class ClassName(Text):
    """One of the label's classes. The form suggests them, and a swap to data without it clears it.

    >>> weights = PairList("class_weights", first=ClassName("class"), second=Real("weight"))
    >>> dict(weights.parse((("ill", "5"),)))
    {'ill': 5.0}
    """


@dataclass(frozen=True)
class RoleName(Choice):
    """The role that the operator gives to a column.

    That column is the other half of its pair in a `PairList`, or else the operator's `ColumnName`.

    >>> roles = PairList("roles", first=ColumnName("column"), second=RoleName("role", choices=("label", "id")))
    >>> roles.parse((("play", "Label"), ("day", "id")))
    (('play', 'label'), ('day', 'id'))
    """


@dataclass(frozen=True)
class ColumnSet(Parameter[tuple[str, ...]]):
    """Several columns of the operator's first table, which the form offers as tick boxes.

    >>> ColumnSet("attributes").parse("age|height")
    ('age', 'height')
    """

    default: tuple[str, ...] = ()

    def parse_text(self, text: str) -> tuple[str, ...]:
        return tuple(name for name in text.split("\u241e" if "\u241e" in text else "|") if name)

    def format(self, value: Sequence[str]) -> str:
        return "\u241e".join(value) + "\u241e" if any("|" in name for name in value) else "|".join(value)


@dataclass(frozen=True)
class OperatorName(Parameter[str]):
    """The name of another operator, of class `kind`.

    >>> from foldlab.catalog import installed
    >>> [(each.id, each.kind) for each in installed()["log_to_data"].parameters_of(OperatorName)]
    [('log_name', 'log')]
    """

    kind: str = ""


_ANY_KEY: Parameter[Any] = Text("key")
_ANY_VALUE: Parameter[Any] = Text("value")


@dataclass(frozen=True)
class PairList(Parameter[tuple[tuple[First, Second], ...]]):
    """A list of pairs, whose halves are parameters themselves. The file has it as a `<list>`.

    >>> costs = PairList("costs", first=ClassName("class"), second=Real("cost"))
    >>> costs.parse((("ill", "5"), ("well", "1")))
    (('ill', 5.0), ('well', 1.0))
    """

    default: tuple[tuple[Any, Any], ...] = ()
    first: Parameter[First] = _ANY_KEY
    second: Parameter[Second] = _ANY_VALUE

    def parse(self, raw: Raw) -> tuple[tuple[Any, Any], ...]:
        return tuple((self.first.parse(key), self.second.parse(value)) for key, value in _pairs(self, raw))

    def format(self, value: Sequence[tuple[Any, Any]]) -> Raw:
        return tuple((str(self.first.format(a)), str(self.second.format(b))) for a, b in value)


@dataclass(frozen=True)
class ValueList(Parameter[tuple[First, ...]]):
    """An `<enumeration>`. The operator gets a tuple of values.

    >>> ratios = ValueList("partitions", entry=Real("ratio", minimum=0, maximum=1))
    >>> ratios.parse((("ratio", "0.7"), ("ratio", "0,3")))
    (0.7, 0.3)
    """

    default: tuple[Any, ...] = ()
    entry: Parameter[First] = _ANY_VALUE

    def parse(self, raw: Raw) -> tuple[Any, ...]:
        return tuple(self.entry.parse(value) for _key, value in _pairs(self, raw))

    def format(self, value: Sequence[Any]) -> Raw:
        return tuple((self.entry.key, str(self.entry.format(item))) for item in value)


@dataclass(frozen=True)
class ParameterGrid(PairList[str, str]):
    """Pairs of `Operator.key` and the values to try; see `foldlab.catalog.grids`.

    >>> from foldlab.catalog.grids import looped_values
    >>> [(target, values)] = ParameterGrid("parameters").parse((("k-NN.k", "[1;9;4;linear]"),))
    >>> target, looped_values(Integer("k"), values)
    ('k-NN.k', [1, 3, 5, 7, 9])
    """

    in_step: Boolean | None = None
    """The parameter that makes the lists advance side by side, instead of in every combination."""


@dataclass(frozen=True)
class LogColumns(PairList[str, str]):
    """Pairs of a column's name and what it logs; see `foldlab.catalog.references`.

    >>> dict(LogColumns("log").parse((("accuracy", "operator.Validation.value.performance"),)))
    {'accuracy': 'operator.Validation.value.performance'}
    """


@dataclass(frozen=True)
class ColumnTypes(PairList[str, str]):
    """A reader's pairs of a column's position and `name.selected.type.role`. The import dialog edits it.

    >>> from foldlab.catalog.readers import column_specs
    >>> column_specs(ColumnTypes("columns").parse((("2", "play.true.binominal.label"),)))
    {2: ColumnSpec(name='play', selected=True, type='binominal', role='label')}
    """


@dataclass(frozen=True)
class CostMatrix(Parameter[tuple[tuple[float, ...], ...]]):
    """Rows of numbers, with a row for each predicted class and a column for each true one.

    Args:
        classes: The parameter that gives the order of the classes, where it is not the label's.

    >>> CostMatrix("costs").parse("[0 1;5 0]")
    ((0.0, 1.0), (5.0, 0.0))
    """

    default: tuple[tuple[float, ...], ...] = ()
    classes: ValueList[str] = field(default_factory=lambda: ValueList("classes"))

    def parse_text(self, text: str) -> tuple[tuple[float, ...], ...]:
        def number(cell: str) -> float:
            found = parse_number(cell)
            return math.nan if found is None else found

        lines = [line for line in text.strip().strip("[]").split(";") if line.strip()]
        rows = tuple(tuple(map(number, line.replace(",", " ").split())) for line in lines)
        if not all(len(row) == len(rows[0]) and all(map(math.isfinite, row)) for row in rows):
            raise self.invalid(text, _("equally long rows of numbers, such as [0 1;5 0]"))
        return rows

    def format(self, value: Sequence[Sequence[float]]) -> str:
        return "[" + ";".join(" ".join(map(str, row)) for row in value) + "]" if value else ""


def _pairs(parameter: Parameter, raw: Raw) -> tuple[tuple[str, str], ...]:
    if isinstance(raw, str) and raw:
        raise parameter.invalid(raw, _("a list"))
    return () if isinstance(raw, str) else raw


USE_LOCAL_SEED = Boolean(
    "use_local_random_seed", help=_("Use a seed of its own instead of the process's random numbers.")
)
LOCAL_SEED = Integer(
    "local_random_seed",
    1992,
    minimum=0,
    when=(USE_LOCAL_SEED.id, (True,)),
    help=_("The same seed gives the same draws every time."),
)


def seed_parameters() -> list[Parameter]:
    """The parameters that give an operator a seed of its own, for `Context.generator` and `Context.seed`.

    >>> [parameter.id for parameter in seed_parameters()]
    ['use_local_random_seed', 'local_random_seed']
    """
    return [USE_LOCAL_SEED, LOCAL_SEED]
