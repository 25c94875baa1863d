"""Copying and pasting. What is copied is a whole process in XML, so any process pastes too."""

import re
from collections.abc import Collection
from dataclasses import replace
from html import escape

from foldlab.catalog import Fixed
from foldlab.catalog.ports import find_port
from foldlab.datafiles.relocation import relocated
from foldlab.document import Document, Place, Subgraph, edits, parse, serialize
from foldlab.document.edits import Point
from foldlab.document.notes import notes_in
from foldlab.editing import layout
from foldlab.editing.rename import rename_all
from foldlab.plan.declarations import declared_parameters
from foldlab.plan.ports import Ports, end_of, start_of
from foldlab.plan.settings import as_setting, default_of


def copy(document: Document, place: Place, names: Collection[str], notes: Collection[int] = ()) -> str:
    """The XML of some operators, their wires and some notes. Data paths become absolute, to work anywhere."""
    source = layout.pinned(Ports(document), place).subprocess(place)
    part = Subgraph(
        tuple(node for node in source.nodes if node.name in names),
        tuple(wire for wire in source.wires if wire.from_op in names and wire.to_op in names),
        tuple(note for index, note in enumerate(notes_in(document, place)) if index in notes),
    )
    root = replace(document.root, subprocesses=(part,), note=None)
    return serialize(relocated(replace(document, root=root), None))


def paste(
    document: Document, place: Place, text: str, position: Point | None = None
) -> tuple[Document, list[str]]:
    """Add copied XML; returns the document and the new names. Raises `UserError` if the text is no process."""
    guest = _same_meaning(parse(_whole(text, document.version)), document.version)
    if document.folder:
        guest = relocated(guest, document.folder)
    taken, names = {*document.nodes, *guest.nodes}, {}
    for name in guest.places:
        if name in document.nodes:
            names[name] = edits.unique_name(name, taken)
            taken.add(names[name])
    guest, main = rename_all(guest, names), Place(guest.root.name)
    part, ports = layout.pinned(Ports(guest), main).subprocess(main), Ports(document)
    part = _shifted(part, position or layout.below_all(ports, place))

    # A wire to the pasted process's edge stays if this subprocess has that port free.
    wires = [
        wire
        for wire in part.wires
        if all(
            pin.node
            or (find_port(ports.declared(place, None, pin.output), pin.name) and not ports.wires(pin))
            for pin in (start_of(place, wire), end_of(place, wire))
        )
    ]
    document = edits.add(layout.pinned(ports, place), place, part.nodes, wires)
    document = edits.change_subprocess(
        document, place, lambda old: replace(old, notes=old.notes + part.notes)
    )
    macros = tuple(macro for macro in guest.macros if macro[0] not in dict(document.macros))
    return replace(document, macros=document.macros + macros), [node.name for node in part.nodes]


def _whole(text: str, version: str) -> str:
    """Wrap bare `<operator>` elements, as forums and manuals quote them, in a whole process."""
    bare = re.match(r"\s*(?:<\?xml[^>]*>\s*)?(<operator\b[^>]*>)", text)
    if not bare:
        return text
    inner = text[bare.start(1) :]
    if not re.search(r"""\sclass\s*=\s*["']process["']""", bare[1]):
        inner = f'<operator class="process" name="(pasted)"><process>{inner}</process></operator>'
    return f'<process version="{escape(version)}">{inner}</process>'


def _same_meaning(guest: Document, version: str) -> Document:
    """Spell out each default that differs between the two files' RapidMiner versions."""
    for node in guest.root.walk():
        for parameter in declared_parameters(node).values():
            default = default_of(parameter, guest.version, node)
            if parameter.key not in node.settings and default not in (
                None,
                default_of(parameter, version, node),
            ):
                setting = default if isinstance(parameter, Fixed) else as_setting(parameter, default)
                guest = edits.set_settings(guest, node.name, {parameter.key: setting})
    return guest


def _shifted(part: Subgraph, corner: Point) -> Subgraph:
    spots = [(n.x or 0, n.y or 0) for n in part.nodes] + [(n.x or 0, n.y or 0) for n in part.notes]
    dx, dy = (round(corner[axis] - min((spot[axis] for spot in spots), default=0)) for axis in (0, 1))
    return replace(
        part,
        nodes=tuple(replace(n, x=(n.x or 0) + dx, y=(n.y or 0) + dy) for n in part.nodes),
        notes=tuple(replace(n, x=(n.x or 0) + dx, y=(n.y or 0) + dy) for n in part.notes),
    )
