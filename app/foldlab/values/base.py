"""What every value on a wire can do."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from foldlab.language import localized
from foldlab.messages import Message, Words, _
from foldlab.values.blocks import Block, Section, Table, Tabs
from foldlab.values.showing import Shown, added_tabs, main_view

Json = dict[str, Any]
Label = str | Mapping[str, float | str | None]
"""The name of an iteration, or its settings by `Operator.key`."""


@dataclass(frozen=True, eq=False)
class Ticket:
    """Stands for a value that stayed in the worker. `topics` are the ways in which it can be explained."""

    key: int
    topics: tuple[str, ...] = ()
    positions: np.ndarray | None = None
    """For some of a Performance's predictions: where each stands in its evidence."""


class Value(Shown, ABC):
    """What travels on a wire. It is immutable, and describes itself, so the window needs no code for it.

    A new kind of value gives its `title`, its `blocks` and its `json`:

    >>> from foldlab.values.blocks import Paragraph
    >>> class Greeting(Value):
    ...     title = "Greeting"
    ...     def blocks(self):
    ...         return [Paragraph("Hello")]
    ...     def json(self):
    ...         return {"type": "greeting"}
    >>> print(Greeting().as_text().strip())
    Hello
    """

    ticket: Ticket | None = None
    """Set on the portable form that the window gets."""

    @property
    @abstractmethod
    def title(self) -> Words:
        """What kind of thing this is, in a word or two."""

    def blocks(self) -> Sequence[Block]:
        """Its text, tables and charts, from `foldlab.values.blocks`. A new kind of value overrides this."""
        return main_view(self)

    def view(self) -> Sequence[Block]:
        """What is shown: its blocks, and the tabs that were added to its type with `tab`."""
        blocks, added = self.blocks(), added_tabs(self)
        match blocks:
            case [Tabs(sections)]:
                return [Tabs([*sections[:1], *added, *sections[1:]])]
        return [Tabs([Section(self.title, blocks), *added])] if added else blocks

    @abstractmethod
    def json(self) -> Json:
        """The value as a dictionary in English, with a `type` key. `plain` converts any NumPy values in it."""

    def notices(self) -> Sequence[Message]:
        """Warnings without which this result could be misread. The run shows them."""
        return ()

    def flattened(self) -> Iterator[Value]:
        """The value itself or, for a collection, its items at any depth."""
        yield self

    def portable(self) -> Value:
        """An equivalent that holds none of a plug-in's objects, so that a worker can send it to the window."""
        return Described(self.title, tuple(self.view()), self.json())


@dataclass(frozen=True, eq=False, repr=False)
class Described(Value):
    """A result that is only shown, and that no operator computes with.

    Args:
        heading: Its title.
        content: Its blocks.
        data: Its JSON, with a `type` key.

    >>> from foldlab.values.blocks import Paragraph
    >>> Described("Answer", [Paragraph("42")], {"type": "answer"}).json()
    {'type': 'answer'}
    """

    heading: Words
    content: Sequence[Block]
    data: Json

    @property
    def title(self) -> Words:
        return self.heading

    def blocks(self) -> Sequence[Block]:
        return self.content

    view = blocks  # the added tabs are in it already

    def json(self) -> Json:
        return self.data

    def portable(self) -> Value:
        return self if self.ticket else super().portable()


@dataclass(frozen=True, eq=False, repr=False)
class Collection(Value):
    """Several values, such as what a loop delivered in each iteration.

    Args:
        items: The values, which may be collections too.
        labels: A name for each item, or the settings of its iteration. Without them, items are numbered.

    >>> inner = Collection((ParameterSet({"k-NN.k": 1}), ParameterSet({"k-NN.k": 3})))
    >>> [item.parameters["k-NN.k"] for item in Collection((inner,)).flattened()], inner.label(1)
    ([1, 3], '2')
    """

    items: tuple[Value, ...]
    labels: tuple[Label, ...] = ()

    title = _("Collection")

    def flattened(self) -> Iterator[Value]:
        """The items in order, with each inner collection replaced by its own items."""
        for item in self.items:
            yield from item.flattened()

    def label(self, index: int) -> str:
        """The name of the item at `index` in the user's language, or else its number from 1."""
        label = self.labels[index] if self.labels else str(index + 1)
        if isinstance(label, str):
            return label
        keys = [target.rpartition(".")[2] for target in label]
        names = [key.replace("_", " ") for key in keys] if len(set(keys)) == len(keys) else list(label)
        values = [localized(value, ".10g") if isinstance(value, float) else value for value in label.values()]
        return "; ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))

    def json(self) -> Json:
        return {"type": "collection", "items": [item.json() for item in self.items]}

    def notices(self) -> Sequence[Message]:
        return [notice for item in self.items for notice in item.notices()]

    def portable(self) -> Value:
        return Collection(tuple(item.portable() for item in self.items), self.labels)


@dataclass(frozen=True, eq=False, repr=False)
class ParameterSet(Value):
    """Values for the parameters of operators, such as the best ones that a search found.

    Args:
        parameters: Each value under `"Operator.key"`.

    >>> ParameterSet({"k-NN.k": 5}).json()
    {'type': 'parameters', 'parameters': {'k-NN.k': 5}}
    """

    parameters: Mapping[str, float | str]

    title = _("Parameters")

    def blocks(self) -> Sequence[Block]:
        return [Table(self.title, [_("Parameter"), _("Value")], list(self.parameters.items()))]

    def json(self) -> Json:
        return {"type": "parameters", "parameters": dict(self.parameters)}


def plain(data: Any) -> Any:
    """Convert nested dictionaries, lists and arrays to what strict JSON allows.

    Returns:
        The same structure, with None for NaN, text for an infinity, and English for a message.

    >>> plain({"scores": np.array([0.5, np.nan]), "limit": math.inf})
    {'scores': [0.5, None], 'limit': 'Infinity'}
    """
    if isinstance(data, np.ndarray) and data.dtype.kind in "biuf" and not np.isinf(data).any():
        undefined = np.isnan(data)
        return (np.where(undefined, None, data) if undefined.any() else data).tolist()  # type: ignore[call-overload]
    if isinstance(data, np.ndarray | np.generic):
        data = data.tolist()
    if isinstance(data, float) and not math.isfinite(data):
        return None if math.isnan(data) else "Infinity" if data > 0 else "-Infinity"
    if isinstance(data, dict):
        return {key: plain(item) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [item if type(item) in (str, int) else plain(item) for item in data]
    return data.english() if isinstance(data, Message) else data
