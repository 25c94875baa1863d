"""The operators that score data files with saved models, added to the main process."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from foldlab.catalog import MODEL, Trait, installed
from foldlab.datafiles.readers import reader_for, with_file
from foldlab.datafiles.relocation import stored_path
from foldlab.document import Document, Place, edits
from foldlab.editing import layout, wiring
from foldlab.editing.placement import add_plain
from foldlab.plan.ports import Pin, Ports

READ_MODEL, APPLY_MODEL = "read_model", "apply_model"


def with_scoring(
    document: Document, models: Sequence[Path], tables: Sequence[Path]
) -> tuple[Document, list[str]]:
    """Apply each model to each table. Returns the document and the Apply Models that were added.

    Without new models, the last Read Model on the canvas serves. Without new tables, the last reader that feeds
    no operator serves, or else the last that a saved model scores.
    """
    place, ports = Place(document.root.name), Ports(document)
    readers = [name for name in _names(document) if ports.operator(name).read]
    old_tables = [name for name in readers if _is_scored(ports, name)]
    old_tables += [name for name in readers if _is_free(document, name)]
    old_models, model_names, table_names, added = _names(document, READ_MODEL), [], [], []
    for path in models:
        document, name = add_plain(document, place, READ_MODEL, _next_row(document))
        document = edits.set_settings(document, name, {"model_file": stored_path(path, document.folder)})
        model_names.append(name)
    for path in tables:
        kind = (reader_for(path) or installed()["read_csv"]).kind
        document, name = add_plain(document, place, kind, _next_row(document))
        document = with_file(document, name, path)
        table_names.append(name)
    for model, table in product(model_names or old_models[-1:], table_names or old_tables[-1:]):
        document, name = _applied(Ports(document), place, model, table)
        added.append(name)
    return document, added


def _applied(ports: Ports, place: Place, model: str, table: str) -> tuple[Document, str]:
    spots = layout.positions(ports, place)
    x, y = map(max, spots[model], spots[table])
    spot = layout.free_spot(ports, place, (x + 2 * layout.COLUMN, y - layout.ROW // 2))
    document, name = add_plain(ports.document, place, APPLY_MODEL, spot)
    for source, port in ((model, "model"), (table, "unlabelled data")):
        document = wiring.join(document, Pin(place, source, "output", True), Pin(place, name, port, False))
    document = delivered(document, Pin(place, name, "labelled data", True))
    if _is_free(ports.document, model):  # the model's own tab tells what it expects and how good it is
        document = delivered(document, Pin(place, name, "model", True))
    return document, name


def awaits_tables(document: Document) -> bool:
    """Whether a data file is meant for a saved model: one has nothing to score yet, or nothing else learns."""
    models = _names(document, READ_MODEL)
    operators = (installed().get(node.kind) for node in document.nodes.values())
    learns = any(operator and Trait.LEARNS in operator.traits for operator in operators)
    return bool(models) and (_is_free(document, models[-1]) or not learns)


def validated_model(document: Document, name: str) -> Pin | None:
    """The model output of this operator, if it is a validation in the main process."""
    ports, place = Ports(document), Place(document.root.name)
    if document.places.get(name) != place or Trait.SPLITS not in ports.operator(name).traits:
        return None
    return next((state.pin for state in ports.pins(place, name, True) if state.port.kind is MODEL), None)


def delivered(document: Document, output: Pin) -> Document:
    """With this output wired to a free result port."""
    free = next(state.pin for state in Ports(document).pins(output.place, None, False) if not state.wired)
    return wiring.join(document, output, free)


def _next_row(document: Document) -> edits.Point:
    return layout.below_all(Ports(document), Place(document.root.name))


def _names(document: Document, kind: str | None = None) -> list[str]:
    nodes = document.subprocess(Place(document.root.name)).nodes
    return [node.name for node in nodes if node.enabled and kind in (None, node.kind)]


def _is_free(document: Document, name: str) -> bool:
    return not any(
        wire.from_op == name and wire.to_op for wire in document.subprocess(document.places[name]).wires
    )


def _is_scored(ports: Ports, reader: str) -> bool:
    document, place = ports.document, ports.document.places[reader]
    for name in _names(document, APPLY_MODEL):
        model, table = (ports.origin(Pin(place, name, port, False)) for port in ("model", "unlabelled data"))
        if model and table and table.node == reader and model.node in _names(document, READ_MODEL):
            return True
    return False
