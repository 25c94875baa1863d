"""How a value declares its state, and how that state becomes JSON and plain arrays and comes back.

Only declared classes are ever made from a file, and only their declared fields are set. No constructor runs.
"""

from __future__ import annotations

import dataclasses
import math
import re
from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from foldlab.messages import Message, Number
from foldlab.values.column import Column

Class = TypeVar("Class", bound=type)
_FORMAT = re.compile(r"[+ ]?z?,?(\.[0-9]{1,2})?[defg%]?")
_NAME = re.compile(r"\w*")


class _Declaration(NamedTuple):
    name: str
    kind: Any
    fields: tuple[str, ...]
    holds_rows: bool


_by_name: dict[str, _Declaration] = {}
_by_class: dict[type, _Declaration] = {}


class Undeclared(Exception):
    """A class that is not `storable`, or a file's name of a class or field that is not. The argument names it."""


def storable(name: str, fields: str | None = None, *, holds_rows: bool = False) -> Callable[[Class], Class]:
    """Decorate a class whose objects may be saved, such as a model or a part of one.

    A field may hold None, a number, a text, a message, an array of numbers, a `Column`, another storable object, or
    a list, tuple, set or dictionary of those. A field that an older file lacks takes the class's attribute of that
    name. Two methods are optional: `to_store()` returns an equivalent object that is fit to be saved, and
    `after_loading()` rebuilds what was left out and raises `ValueError` if the fields do not fit together.

    Args:
        name: What files call the class, for good. A plug-in starts it with its own prefix.
        fields: The attributes to keep, between blanks, besides those of storable base classes. By default they are
            the fields of a dataclass or named tuple.
        holds_rows: Whether it keeps training rows, which saving then says.

    >>> @storable("course:line", "slope offset")
    ... class Line:
    ...     def __init__(self):
    ...         self.slope, self.offset = np.array([2.0]), 1
    >>> encoder = Encoder()
    >>> data = encoder.encode(Line())
    >>> data
    {'$': 'course:line', 'slope': {'$': 'array', 'number': 0}, 'offset': 1}
    >>> decode(data, encoder.arrays).slope.tolist()
    [2.0]
    """

    def declare(kind: Class) -> Class:
        bases = [_by_class[base] for base in kind.__mro__[:0:-1] if base in _by_class]
        if fields is not None:
            own = fields.split()
        elif dataclasses.is_dataclass(kind):
            own = [field.name for field in dataclasses.fields(kind)]
        else:
            own = list(getattr(kind, "_fields", ()))
        every = tuple(dict.fromkeys([*(field for base in bases for field in base.fields), *own]))
        rows = holds_rows or any(base.holds_rows for base in bases)
        _by_name[name] = _by_class[kind] = _Declaration(name, kind, every, rows)
        return kind

    return declare


def require(*conditions: object) -> None:
    """For `after_loading`: raise `ValueError` unless each condition holds, for an array in every cell.

    >>> require(np.arange(3) >= 0, 2 > 1)
    >>> require(np.arange(3) > 0)
    Traceback (most recent call last):
    ValueError
    """
    if not all(np.all(np.asarray(condition)) for condition in conditions):
        raise ValueError


class Encoder:
    """Turns objects into JSON, and collects the arrays that the JSON refers to by number."""

    def __init__(self) -> None:
        self.arrays: list[np.ndarray] = []
        self.holds_rows = False
        self._numbers: dict[int, int] = {}

    def encode(self, item: Any) -> Any:
        if isinstance(item, np.generic):
            item = item.item()
        if isinstance(item, float) and not math.isfinite(item):
            return {"$": "number", "text": repr(item)}
        if item is None or type(item) in (bool, int, float, str):
            return item
        if type(item) is tuple:
            return [self.encode(each) for each in item]
        if type(item) is list:
            return {"$": "list", "items": self.encode(tuple(item))}
        if type(item) in (set, frozenset):
            return {"$": "set", "items": self.encode(tuple(sorted(item)))}
        if isinstance(item, Mapping):
            return {"$": "dict", "items": self.encode(tuple(item.items()))}
        if isinstance(item, np.ndarray) and is_plain(item.dtype):
            if self._numbers.setdefault(id(item), len(self.arrays)) == len(self.arrays):
                self.arrays.append(item)
            return {"$": "array", "number": self._numbers[id(item)]}
        if isinstance(item, Column):
            data = item.data.astype(np.int32 if item.is_nominal else np.float64, copy=False)
            parts = item.name, item.kind, data, item.values, tuple(item.absent.tolist())
            return {"$": "column", "items": self.encode(parts)}
        if isinstance(item, Message):
            words = item.id, dict(item.arguments), item.domain, item.plural, item.context
            return {"$": "message", "items": self.encode(words)}
        if isinstance(item, Number):
            return {"$": "formatted", "items": self.encode((item.value, item.format, item.deviation))}
        return self._object(item.to_store() if hasattr(item, "to_store") else item)

    def _object(self, item: Any) -> Any:
        if (declared := _by_class.get(type(item))) is None:
            raise Undeclared(type(item).__name__)
        self.holds_rows |= declared.holds_rows
        fields = {field.lstrip("_"): self.encode(getattr(item, field)) for field in declared.fields}
        return {"$": declared.name, **fields}


def is_plain(dtype: np.dtype) -> bool:
    """Whether an array holds only numbers, or flat records of them."""
    return all(each.kind in "biuf" for each in ([dtype[name] for name in dtype.names or ()] or [dtype]))


def decode(data: Any, arrays: Sequence[np.ndarray]) -> Any:
    """The objects that an `Encoder` turned into `data`. Damaged data may raise any exception."""
    if isinstance(data, list):
        return tuple(decode(each, arrays) for each in data)
    if not isinstance(data, dict):
        return data
    fields = {key: decode(each, arrays) for key, each in data.items() if key != "$"}
    match data["$"]:
        case "number":
            return float(fields["text"])
        case "array":
            return arrays[fields["number"]]
        case name if name in _BUILT_IN:
            return _BUILT_IN[name](fields["items"])
        case name if name in _by_name:
            return _restored(_by_name[name], fields)
    raise Undeclared(str(data["$"])[:80])


def _restored(declared: _Declaration, found: dict[str, Any]) -> Any:
    kind, attributes = declared.kind, {field.lstrip("_"): field for field in declared.fields}
    if unknown := found.keys() - attributes.keys():
        raise Undeclared(f"{declared.name}.{min(unknown)[:80]}")
    if issubclass(kind, tuple):
        return kind(**found)
    require([key in found or hasattr(kind, field) for key, field in attributes.items()])
    item = object.__new__(kind)
    vars(item).update({attributes[key]: each for key, each in found.items()})
    if hasattr(item, "after_loading"):
        item.after_loading()
    return item


def _column(parts: tuple) -> Column:
    name, kind, data, values, absent = parts
    column = Column(name, kind, data, values)
    require(isinstance(name, str), [isinstance(value, str) for value in values], data.ndim == 1)
    if column.is_nominal:
        require(data.dtype == np.int32, data >= -1, data < len(values))
    else:
        require(kind in ("real", "integer", "date_time"), data.dtype == np.float64, not values)
    vars(column)["absent"] = np.array(absent, np.intp)
    require(column.absent >= 0, column.absent < len(values))
    return column


def _message(parts: tuple) -> Message:
    """Its placeholders may only name arguments: Python's own could read attributes, or ask for any width."""
    text, arguments, domain, plural, context = parts
    for template in (text, plural or ""):
        for _words, name, spec, _conversion in Formatter().parse(template):
            require(name is None or (_NAME.fullmatch(name) and _FORMAT.fullmatch(spec or "")))
    require(_NAME.fullmatch(domain), len(text) < 2000, text.count("{") + (plural or "").count("{") <= 40)
    message = Message(text, arguments, domain, plural, context=context)
    require(len(message.english()) < 100_000)
    return message


def _formatted(parts: tuple) -> Number:
    value, spec, deviation = parts
    require(_FORMAT.fullmatch(spec))
    return Number(float(value), spec, float(deviation))


_BUILT_IN: dict[str, Callable[[tuple], Any]] = {
    "list": list,
    "set": set,
    "dict": dict,
    "column": _column,
    "message": _message,
    "formatted": _formatted,
}
