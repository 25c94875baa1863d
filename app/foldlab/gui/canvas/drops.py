"""What may be dropped on a pane: an operator from the palette, data files, or a process file."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, QTimer

from foldlab.catalog import installed
from foldlab.document import Wire
from foldlab.document.archive import PROCESS_SUFFIXES
from foldlab.editing import layout, placement, wiring
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.sheet import Sheet, around

OPERATOR_MIME = "application/x-foldlab-operator"
"""Its data is the operator's class, in UTF-8."""
OPENED_SUFFIXES = (*PROCESS_SUFFIXES, ".zip")
"""Files that the window opens. Any other is taken for data."""


def _kind(data: QMimeData) -> str | None:
    kind = bytes(data.data(OPERATOR_MIME).data()).decode("utf-8", "replace")
    return kind if kind in installed() else None


def dropped_files(data: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [path for path in paths if path.is_file()]


def is_welcome(data: QMimeData) -> bool:
    return bool(_kind(data) or dropped_files(data))


def wire_under(pane: Sheet, data: QMimeData, point: QPointF) -> Wire | None:
    """The wire that the dragged operator would be inserted into."""
    kind = _kind(data)
    wires = pane.wires_in(around(point, 12))
    if not kind or not wires:
        return None
    document, name = placement.add_plain(pane.ports.document, pane.place, kind, (0, 0))
    return next((wire for wire in wires if wiring.splice(document, name, wire)), None)


def drop(canvas: CanvasBase, data: QMimeData, point: QPointF) -> None:
    pane, place, (x, y) = canvas.pane, canvas.pane.place, canvas.pane.spot_at(point)
    if kind := _kind(data):
        canvas.commands.add_plain(place, kind, (x, y), wire_under(pane, data, point))
        return
    files = dropped_files(data)

    def take() -> None:
        if canvas.take_files(files):
            return
        opened = (*OPENED_SUFFIXES, *canvas.other_suffixes)
        if process := next((path for path in files if path.suffix.lower() in opened), None):
            canvas.file_dropped.emit(process)
            return
        for path in files:
            canvas.data_dropped.emit(path, place, layout.free_spot(canvas.ports, place, (x, y)))

    QTimer.singleShot(0, canvas, take)  # a dialog opened during the drop would freeze the file manager
