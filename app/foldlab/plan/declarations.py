"""The declaration that a node of a document goes by."""

from collections.abc import Mapping

from foldlab.catalog import Catalog, Operator, Parameter, Port, Subprocess, installed
from foldlab.document.model import Document, Node
from foldlab.messages import _


def declaration(document: Document, catalog: Catalog, node: Node) -> Operator:
    """An unknown class gets a placeholder, which has no `run` and takes its ports from the wires."""
    if node.kind in catalog:
        return catalog[node.kind]
    place = document.places.get(node.name)
    wires = document.subprocess(place).wires if place else ()
    return Operator(
        node.kind,
        node.kind,
        "",
        icon="puzzle",
        help=_(
            "Foldlab does not have this operator. Its settings and wires are kept when you save, but it "
            "cannot run."
        ),
        inputs=_ports([wire.to_port for wire in wires if wire.to_op == node.name]),
        outputs=_ports([wire.from_port for wire in wires if wire.from_op == node.name]),
        subprocesses=[
            Subprocess(
                f"Subprocess {number}",
                _ports([wire.from_port for wire in inner.wires if wire.from_op is None]),
                _ports([wire.to_port for wire in inner.wires if wire.to_op is None]),
            )
            for number, inner in enumerate(node.subprocesses, 1)
        ],
    )


def declared_parameters(node: Node) -> Mapping[str, Parameter]:
    """By key. An unknown class has none."""
    operator = installed().get(node.kind)
    return operator.by_key if operator else {}


def _ports(names: list[str]) -> list[Port]:
    return [Port(name, optional=True) for name in dict.fromkeys(names)]
