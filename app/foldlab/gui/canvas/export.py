"""Saving what the canvas shows as a picture, on white whatever the theme."""

import math
from pathlib import Path

from PySide6.QtGui import QImage, QPainter

from foldlab.document import Document
from foldlab.files import replacing, write_text
from foldlab.gui.canvas import qt_shapes
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.file_dialogs import ask_to_save, documents
from foldlab.messages import UserError, _, tr
from foldlab.report.diagram_svg import picture_of, svg_of

_MAX_SIDE = 8000


def image_of(document: Document, owner: str) -> QImage:
    """A picture of an operator's subprocesses, at twice the size so that it is sharp in a report."""
    width, height, shapes = picture_of(document, owner)
    scale = min(2, _MAX_SIDE / max(width, height))
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        qt_shapes.paint(painter, shapes)
    return image


def export(document: Document, owner: str, path: Path) -> None:
    """Save a picture as SVG or PNG, by the suffix. Raises `UserError`."""
    if path.suffix.lower() == ".svg":
        write_text(path, svg_of(document, owner))
        return
    with replacing(path) as draft:
        if not image_of(document, owner).save(str(draft), "PNG"):  # type: ignore[call-overload]
            raise UserError(
                _('The picture could not be written to "{path}"; choose another folder.', path=str(path))
            )


def ask_and_export(canvas: CanvasBase) -> None:
    editor = canvas.editor
    filters = [tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)")]
    start = (editor.document.folder or documents()) / "process"
    if chosen := ask_to_save(canvas, tr("Export Picture"), start, filters):
        path = chosen.path
        try:
            export(editor.document, editor.owner, path)
            editor.said.emit(tr("Saved the picture as {path}.", path=str(path)))
        except UserError as error:
            canvas.refuse(str(error))
