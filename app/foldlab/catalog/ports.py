"""Typed ports."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from foldlab.messages import Message, _
from foldlab.values import ExampleSet, Model, ParameterSet, Performance, Value

T = TypeVar("T")
V = TypeVar("V", bound=Value)
V_co = TypeVar("V_co", bound=Value, covariant=True)
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


@dataclass(frozen=True)
class Kind(Generic[V_co]):
    """What a port carries. A plug-in with a new type of value declares a kind for it.

    >>> TABLE.fits(ANY), TABLE.fits(MODEL)
    (True, False)
    """

    name: str
    noun: Message
    """It completes the sentence "This port needs ..."."""
    type: type[V_co]

    def fits(self, other: Kind) -> bool:
        """Whether a wire may join a port of this kind to one of the other."""
        return issubclass(self.type, other.type) or issubclass(other.type, self.type)


ANY: Kind[Any] = Kind("any", _("any value"), Value)
"""The kind of a port that carries any value."""
TABLE = Kind("table", _("an example set"), ExampleSet)
"""The kind of a port that carries an `ExampleSet`."""
MODEL = Kind("model", _("a model"), Model)  # type: ignore[type-abstract]
"""The kind of a port that carries a `Model`."""
PERFORMANCE = Kind("performance", _("a performance"), Performance)
"""The kind of a port that carries a `Performance`."""
PARAMETERS = Kind("parameters", _("a parameter set"), ParameterSet)
"""The kind of a port that carries a `ParameterSet`."""


@dataclass(frozen=True)
class Port(Generic[V_co]):
    """An input or output of an operator, or a source or sink of a subprocess.

    Keep an input in a constant, and read its value with `context.input(CONSTANT)`.

    >>> Port("example set", TABLE, spelling="training").name
    'training'
    """

    id: str
    """What the operator's code calls it."""
    kind: Kind[V_co] = ANY
    grows: bool = False
    """Whether it stands for `id 1`, `id 2` and so on, as many as are wired."""
    optional: bool = False
    """For inputs and sinks. A growing one that is not optional needs one wire."""
    passes: str | None = None
    """For outputs and sources: the input that the engine hands on here, unchanged."""
    follows: str | None = None
    """For outputs and sources: the sink whose value the operator delivers here."""
    collections: bool = False
    """An input that also takes a Collection of its kind, or an output that delivers one."""
    spelling: str | None = None
    """Its name in the file, where that is not `id`."""

    @property
    def name(self) -> str:
        """What the file calls it."""
        return self.spelling or self.id


def split_number(name: str) -> tuple[str, int | None]:
    """`"result 2"` gives `("result", 2)`."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def find_port(ports: Iterable[Port], name: str) -> tuple[Port, str] | None:
    """The declaration of a port that a file names, and what the operator's code calls it."""
    stem, number = split_number(name)
    for port in ports:
        if port.grows and number and port.name == stem:
            return port, f"{port.id} {number}"
        if not port.grows and port.name == name:
            return port, port.id
    return None


def abbreviation(name: str) -> str:
    """The three letters that the canvas shows."""
    return name[:3]


def of_kind(values: Mapping[str, object], kind: Kind[V]) -> list[V]:
    """Those of the values at some ports that are tables, say, in the order of the ports."""
    return [value for value in values.values() if isinstance(value, kind.type)]


def numbered(values: Mapping[str, T], stem: str) -> dict[int, T]:
    """The values of the growing port `stem`, by ascending number.

    >>> numbered({"result 2": "b", "model": "m", "result 1": "a"}, "result")
    {1: 'a', 2: 'b'}
    """
    prefix = stem + " "
    found = {
        int(n): v
        for name, v in values.items()
        if name.startswith(prefix) and (n := name[len(prefix) :]).isdigit()
    }
    return dict(sorted(found.items()))
