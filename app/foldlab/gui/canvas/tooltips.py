"""What the canvas says about the thing under the pointer."""

from html import escape

from foldlab.catalog import MODEL, Trait
from foldlab.document.notes import note_text
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem, WireItem
from foldlab.gui.canvas.sheet import Hit, Sheet
from foldlab.messages import tr
from foldlab.plan.ports import Pin

_MAX_LETTERS = 1500


def tip(canvas: CanvasBase, hit: Hit) -> str:
    """An item's tooltip, as HTML with the user's text escaped. Empty if there is nothing to say."""
    if isinstance(hit, PinItem | WireItem):
        title, lines = _port(canvas, hit.pin)
    elif isinstance(hit, OperatorItem):
        title, lines = hit.node, _operator(canvas, hit.node)
    elif isinstance(hit, NoteItem) and hit.sticky.text:
        title, lines = "", [hit.sticky.text]
    else:
        return ""
    paragraphs = [f"<b>{escape(title)}</b>"] if title else []
    paragraphs += [escape(line[:_MAX_LETTERS]).replace("\n", "<br>") for line in lines if line]
    wrapping = "pre" if all(len(row) < 70 for line in lines for row in line.splitlines()) else "pre-wrap"
    return "".join(f'<p style="margin: 2px; white-space: {wrapping}">{text}</p>' for text in paragraphs)


def _port(canvas: CanvasBase, pin: Pin) -> tuple[str, list[str]]:
    ports, output = canvas.ports, canvas.output_of(pin)
    if pin.output:
        role = tr("Gives {kind}.", kind=ports.kind(pin).noun)
    else:
        role = tr("Takes {kind}.", kind=ports.port(pin).kind.noun)
    viewing = tr("Double-click to view it.") if canvas.can_view(pin) else ""
    return pin.name, [(output.output and canvas.port_details(output)) or role, viewing]


def _operator(canvas: CanvasBase, name: str) -> list[str]:
    node, operator = canvas.ports.document.nodes[name], canvas.ports.operator(name)
    status = canvas.editor.statuses.get(name)
    statuses = {"running": tr("Running"), "done": tr("Done"), "failed": tr("Failed"), "paused": tr("Paused")}
    return [
        operator.name if operator.name != name else "",
        "" if node.enabled else tr("Disabled: it is skipped when the process runs."),
        statuses[status] if status else "",
        note_text(node.note),
        *(str(p.message if p.operator == name else p.sentence) for p in canvas.problems.get(name, [])[:4]),
        tr("Double-click to open it.") if operator.subprocesses else "",
    ]


def hint(pane: Sheet) -> str:
    """What an empty pane suggests."""
    ports, place = pane.ports, pane.place
    if place.owner == ports.document.root.name:
        return tr("Drop a data file here, drag in an operator,\nor just start typing its name.")
    learns = any(port.kind == MODEL for port in ports.declared(place, None, False))
    if learns and Trait.SPLITS in ports.operator(place.owner).traits:
        return tr("Type a learner's name, such as Naive Bayes, or drag one in.")
    return tr("Drag in an operator, or click here and type its name.")
