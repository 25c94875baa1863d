"""Carrying values along wires, and checking that each is what its port takes."""

from collections.abc import Iterable, Mapping

from foldlab.catalog import Values
from foldlab.messages import Message, UserError, _
from foldlab.plan import BoundWire
from foldlab.values import Value


def receive(
    wires: Iterable[BoundWire], delivered: Mapping[str | None, Values], subprocess: str | None = None
) -> Values:
    """The values at an operator's inputs or, given its name, at the sinks of a subprocess."""
    received = {}
    for wire in wires:
        value = delivered[wire.supplier].get(wire.supplier_port)
        if value is not None:
            if not isinstance(value, wire.port.kind.type):
                _check_collection(wire, value)
            received[wire.id] = value
        elif not wire.port.optional:
            raise UserError(_nothing_arrives(wire), "unwired-port", port=wire.name, subprocess=subprocess)
    return received


def _nothing_arrives(wire: BoundWire) -> Message:
    if wire.from_caller:
        return _(
            'Nothing arrives at "{port}", as this process expects "{supplier}" from another one. Run the '
            "process that calls it with Execute Process, or wire a reader to this port.",
            port=wire.name,
            supplier=wire.supplier_port,
        )
    return _(
        'Nothing arrives at "{port}", because the port that feeds it, "{supplier}", gets nothing '
        "itself; connect that one.",
        port=wire.name,
        supplier=wire.supplier_port,
    )


def _check_collection(wire: BoundWire, value: Value) -> None:
    items = value.flattened() if wire.port.collections else [value]
    for item in items:
        if not isinstance(item, wire.port.kind.type):
            message = _(
                'The port "{port}" needs {noun} but gets "{found}"; wire it to another output.',
                port=wire.name,
                noun=wire.port.kind.noun,
                found=item.title,
            )
            raise UserError(message, "bad-wire", port=wire.name)
