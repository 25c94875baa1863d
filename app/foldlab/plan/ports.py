"""The concrete ports of a document: which exist, what they carry, and which may be joined."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from foldlab.catalog import ANY, File, Kind, Operator, Port, installed
from foldlab.catalog.ports import abbreviation, find_port, split_number
from foldlab.document import Document, Place, Wire
from foldlab.messages import Message, _
from foldlab.plan.declarations import declaration
from foldlab.plan.order import upstream

MAX_GAP = 40
"""Unwired numbers of a growing port are shown up to here, so that `result 999999` draws one port."""


class Pin(NamedTuple):
    """One end of a wire. `node` is None for the subprocess's own ports, whose sources count as outputs."""

    place: Place
    node: str | None
    name: str
    output: bool


@dataclass(frozen=True)
class PinState:
    """A pin with its declared port, the kind that it carries as far as the wires tell, and whether it is wired."""

    pin: Pin
    port: Port
    kind: Kind
    wired: bool


def start_of(place: Place, wire: Wire) -> Pin:
    return Pin(place, wire.from_op, wire.from_port, True)


def end_of(place: Place, wire: Wire) -> Pin:
    return Pin(place, wire.to_op, wire.to_port, False)


def output_first(first: Pin, second: Pin) -> tuple[Pin, Pin]:
    return (first, second) if first.output else (second, first)


def wire_between(first: Pin, second: Pin) -> Wire:
    """The pins may come in either order."""
    start, end = output_first(first, second)
    return Wire(start.node, start.name, end.node, end.name)


def port_name(port: Port, number: int | None = 1) -> str:
    return f"{port.name} {number or 1}" if port.grows else port.name


class Ports:
    """Answers for one document. They are worked out when first asked for, and kept."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._operators: dict[str, Operator] = {}
        self._wires: dict[Place, dict[tuple[str | None, bool], dict[str, list[Wire]]]] = {}
        self._kinds: dict[Pin, Kind] = {}

    def operator(self, name: str) -> Operator:
        if name not in self._operators:
            self._operators[name] = declaration(self.document, installed(), self.document.nodes[name])
        return self._operators[name]

    def places(self, owner: str) -> list[Place]:
        """An operator's subprocesses: those it declares and any more that the file holds."""
        count = max(len(self.operator(owner).subprocesses), len(self.document.nodes[owner].subprocesses))
        return [Place(owner, index) for index in range(count)]

    def declared(self, place: Place, node: str | None, output: bool) -> Sequence[Port]:
        if node is not None:
            if node not in self.document.nodes:
                return ()
            return self.operator(node).outputs if output else self.operator(node).inputs
        owner = self.operator(place.owner)
        if not owner.subprocesses:
            return ()
        return owner.subprocess(place.index).sources if output else owner.subprocess(place.index).sinks

    def port(self, pin: Pin) -> Port:
        """A wired port that nothing declares takes any value."""
        found = find_port(self.declared(pin.place, pin.node, pin.output), pin.name)
        return found[0] if found else Port(pin.name, optional=True)

    def wires(self, pin: Pin) -> list[Wire]:
        return self._side(pin.place, pin.node, pin.output).get(pin.name, [])

    def pins(self, place: Place, node: str | None, output: bool) -> list[PinState]:
        """One side of an operator or a subprocess, from the top. A growing port has one spare."""
        wired = self._side(place, node, output)
        names: list[str] = []
        for port in self.declared(place, node, output):
            if port.grows:
                own = self._numbers(Pin(place, node, port.name, output))
                last = max(own, default=0) + 1
                shown = max(last, *self._paired_numbers(Pin(place, node, port_name(port), output)), 1)
                numbers = {*range(1, min(shown, MAX_GAP) + 1), *own, last}
                names += [port_name(port, number) for number in sorted(numbers)]
            else:
                names.append(port.name)
        pins = [Pin(place, node, name, output) for name in dict.fromkeys([*names, *wired])]
        return [PinState(pin, self.port(pin), self.kind(pin), pin.name in wired) for pin in pins]

    def kind(self, pin: Pin) -> Kind:
        """The declared kind or, for a port that takes anything, that of whatever feeds it."""
        trail: dict[Pin, None] = {}
        at: Pin | None = pin
        kind = ANY
        while at is not None and at not in trail and kind is ANY:
            if at in self._kinds:
                kind = self._kinds[at]
                break
            trail[at] = None
            kind = self.port(at).kind
            at = self.origin(at) if kind is ANY else None
        self._kinds.update(dict.fromkeys(trail, kind))
        return kind

    def origin(self, pin: Pin) -> Pin | None:
        """The port one step upstream whose value this one gets, if it is handed on."""
        if not pin.output:
            return next((start_of(pin.place, wire) for wire in self.wires(pin)), None)
        port, number = self.port(pin), split_number(pin.name)[1]
        owner = pin.node or pin.place.owner
        sides: list[tuple[Place, str | None]] = []
        if port.passes and owner in self.document.places:
            sides = [(self.document.places[owner], owner)]
        elif port.follows:
            places = self.places(owner)
            if pin.node is None:
                places = places[: pin.place.index] or places
            sides = [(place, None) for place in reversed(places)]
        for place, node in sides:
            for other in self.declared(place, node, False):
                if other.id == (port.passes or port.follows):
                    return Pin(place, node, port_name(other, number), False)
        return None

    def gap(self, pin: Pin) -> Pin | None:
        """The unwired input, here or further back, because of which a port gets nothing."""
        seen = set()
        while pin not in seen and (origin := self.origin(pin)):
            seen.add(pin)
            pin = origin
        return None if pin.output or self.wires(pin) else pin

    def fits(self, first: Pin, second: Pin) -> bool:
        start, end = output_first(first, second)
        return self.kind(start).fits(self.port(end).kind)

    def refusal(self, first: Pin, second: Pin) -> Message | None:
        """Why these two may not be joined, or None if they may."""
        if first.place != second.place:
            return _("A wire cannot leave its subprocess; use the ports at the edges to pass a value on.")
        if first.output == second.output:
            return _("A wire joins an output to an input; these two ports are on the same side.")
        start, end = output_first(first, second)
        if start.node is not None and start.node == end.node:
            return _("An operator cannot feed itself; wire it to another one.")
        if not self.fits(start, end) and not self._retrieves(start):
            return _(
                '"{input}" ({short}) needs {wanted}, but "{output}" gives {given}.',
                input=end.name,
                short=abbreviation(end.name),
                wanted=self.port(end).kind.noun,
                output=start.name,
                given=self.kind(start).noun,
            )
        if start.node and end.node and end.node in upstream(self.suppliers(start.place), start.node):
            return _(
                "That would make a circle: {first} already feeds {second}.", first=end.node, second=start.node
            )
        return None

    def _retrieves(self, output: Pin) -> bool:
        """Whether it gives a stored entry. That is mostly a table, but only the file tells."""
        if output.node is None or self.port(output).passes:
            return False
        settings = self.document.nodes[output.node].settings
        entries = [p.key for p in self.operator(output.node).parameters_of(File) if p.entry]
        return any(not str(settings.get(key, "")).startswith("//Samples/") for key in entries)

    def suppliers(self, place: Place) -> dict[str, set[str]]:
        """For each operator of a subprocess, those that feed it."""
        subprocess = self.document.subprocess(place)
        found: dict[str, set[str]] = {node.name: set() for node in subprocess.nodes}
        for wire in subprocess.wires:
            if wire.from_op in found and wire.to_op in found:
                found[wire.to_op].add(wire.from_op)
        return found

    def _side(self, place: Place, node: str | None, output: bool) -> dict[str, list[Wire]]:
        if place not in self._wires:
            sides = self._wires[place] = defaultdict(dict)
            for wire in self.document.subprocess(place).wires:
                sides[wire.from_op, True].setdefault(wire.from_port, []).append(wire)
                sides[wire.to_op, False].setdefault(wire.to_port, []).append(wire)
        return self._wires[place][node, output]

    def _numbers(self, stem: Pin) -> list[int]:
        names = map(split_number, self._side(stem.place, stem.node, stem.output))
        return [number for name, number in names if name == stem.name and number]

    def _paired_numbers(self, pin: Pin) -> Iterable[int]:
        """A growing output shows every number that is wired at the growing port which it hands on."""
        origin = self.origin(pin) if pin.output else None
        if origin is None or not self.port(origin).grows:
            return ()
        return self._numbers(origin._replace(name=self.port(origin).name))
