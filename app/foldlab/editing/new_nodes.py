"""New documents and new operators."""

from collections.abc import Iterable
from dataclasses import replace

from foldlab.catalog import MODEL, PERFORMANCE, TABLE, Kind, Operator, Port, Trait, installed
from foldlab.catalog.registry import process
from foldlab.document import Document, Node, Subgraph, Wire
from foldlab.document.edits import Point, unique_name
from foldlab.document.model import Foreign
from foldlab.editing.layout import COLUMN, LEFT, TOP, WIDTH
from foldlab.plan.ports import port_name
from foldlab.plan.settings import initial_settings

VERSION = Document.version
_SIZE = Foreign((("expanded", "true"), ("height", "76"), ("width", str(WIDTH))))
"""RapidMiner takes a position only together with a size."""


def new_document() -> Document:
    return Document(
        Node(process.kind, process.name, initial_settings(process), (Subgraph(),), compatibility=VERSION)
    )


def new_node(document: Document, kind: str, position: Point | None = None, *, filled: bool = False) -> Node:
    """An operator with a name that is new to the document; `edits.add` puts it there.

    A `filled` validation has its Testing wired through Apply Model and Performance.
    """
    taken = set(document.nodes)
    operator = installed()[kind]
    node = _plain(operator, taken, position)
    if filled and Trait.SPLITS in operator.traits and len(node.subprocesses) == 2:
        return replace(node, subprocesses=(Subgraph(), _testing(operator, taken)))
    return node


def _plain(operator: Operator, taken: set[str], position: Point | None) -> Node:
    name = unique_name(operator.node_name or operator.name, taken)
    taken.add(name)
    x, y = (round(position[0]), round(position[1])) if position else (None, None)
    return Node(
        operator.kind,
        name,
        initial_settings(operator),
        (Subgraph(),) * len(operator.subprocesses),
        x=x,
        y=y,
        compatibility=VERSION,
        foreign=_SIZE,
    )


def _testing(validation: Operator, taken: set[str]) -> Subgraph:
    edge, applier, scorer = validation.subprocess(1), installed()["apply_model"], installed()["performance"]
    apply, score = _plain(applier, taken, (LEFT, TOP)), _plain(scorer, taken, (LEFT + COLUMN, TOP))
    links = [
        (MODEL, None, edge.sources, apply.name, applier.inputs),
        (TABLE, None, edge.sources, apply.name, applier.inputs),
        (TABLE, apply.name, applier.outputs, score.name, scorer.inputs),
        (PERFORMANCE, score.name, scorer.outputs, None, edge.sinks),
    ]
    wires = [
        Wire(supplier, start, receiver, end)
        for kind, supplier, outputs, receiver, inputs in links
        if (start := _first(outputs, kind)) and (end := _first(inputs, kind))
    ]
    return Subgraph((apply, score), tuple(wires))


def _first(ports: Iterable[Port], kind: Kind) -> str | None:
    return next((port_name(port) for port in ports if port.kind == kind), None)
