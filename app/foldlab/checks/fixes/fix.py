"""What a fix is, and what it is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from foldlab.catalog import TABLE
from foldlab.checks.findings import ColumnOutline, Finding, Inspection
from foldlab.document import Document, Place
from foldlab.editing import layout
from foldlab.editing.grouping import own_port
from foldlab.messages import Words
from foldlab.plan import Plan, Step
from foldlab.plan.ports import Pin, Ports

Columns = tuple[ColumnOutline, ...]
Mended = tuple[Document, str]
"""The new document, and the operator to show in it."""


class Fix(NamedTuple):
    title: Words
    apply: Callable[[], Mended]


@dataclass
class Case:
    plan: Plan
    inspection: Inspection
    finding: Finding
    step: Step

    @property
    def document(self) -> Document:
        return self.plan.document

    @cached_property
    def ports(self) -> Ports:
        return Ports(self.document)

    @property
    def columns(self) -> Columns:
        """Of the table that the operator gets."""
        return self.columns_at(self.step.name)

    def columns_at(self, name: str) -> Columns:
        """Of the first table that any operator gets. Empty where they are not known."""
        return next((table.columns or () for table in self.inspection.tables.get(name, ())), ())

    def columns_from(self, name: str, port: str) -> Columns:
        """Likewise, of the table at an operator's output, given its id."""
        outline = self.inspection.outputs.get((name, port))
        return outline.columns or () if outline else ()

    @property
    def all_columns(self) -> list[ColumnOutline]:
        """Of every table in the process."""
        return [column for outline in self.inspection.outputs.values() for column in outline.columns or ()]


def tidied(document: Document, *places: Place) -> Document:
    for place in set(places):
        document = layout.tidy(Ports(document), place)
    return document


def way_back(ports: Ports, name: str) -> Iterator[Pin]:
    """The outputs and sources through which an operator's table came, from the nearest."""
    entry, seen = own_port(ports, name, TABLE, False), set()
    pin = entry.pin if entry else None
    while pin and pin not in seen:
        seen.add(pin)
        if pin.output:
            yield pin
        owner = pin.node or pin.place.owner
        if (origin := ports.origin(pin)) or not pin.output or owner not in ports.document.places:
            pin = origin
        else:
            entry = own_port(ports, owner, TABLE, False)
            pin = entry.pin if entry else None
