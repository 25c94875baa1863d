"""Importing matplotlib ahead of the first plot, in pieces too short to be felt."""

import importlib

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor, QGuiApplication

from foldlab.gui.worker import WorkerClient
from foldlab.worker.watched_run import find_fonts

_PIECES = (
    "pyparsing", "PIL.Image", "PIL.PngImagePlugin", "matplotlib", "matplotlib.font_manager",
    "matplotlib.artist", "matplotlib.patches", "matplotlib.text", "matplotlib.collections",
    "matplotlib.image", "matplotlib.axis", "matplotlib.legend", "matplotlib.axes", "matplotlib.projections",
    "matplotlib.figure", "matplotlib.backends.backend_qtagg",
)  # fmt: skip


class MatplotlibPreloader(QObject):
    def __init__(self, parent: QObject, worker: WorkerClient) -> None:
        super().__init__(parent)
        self._left = list(_PIECES)
        self._cursor = QCursor.pos()
        self._timer = QTimer(self, interval=60, timeout=self._step)
        worker.call(find_fonts, done=self._begin)

    def _begin(self, _nothing: None) -> None:
        self._timer.start()

    def _step(self) -> None:
        cursor, self._cursor = self._cursor, QCursor.pos()
        if cursor == self._cursor and not QGuiApplication.mouseButtons():
            importlib.import_module(self._left.pop(0))
        if not self._left:
            self._timer.stop()
