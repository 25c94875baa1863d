"""The main window: the frame with every feature installed. Also opens windows."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from foldlab.gui import preferences
from foldlab.gui.window import hand_in, manual, menus
from foldlab.gui.window.auditing import Auditing
from foldlab.gui.window.auto_refresh import AutoRefresh
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lab.feature import LabFeature
from foldlab.gui.window.lesson_opener import LessonOpener
from foldlab.gui.window.model_files import ModelFiles
from foldlab.gui.window.preload import MatplotlibPreloader
from foldlab.gui.worker import WorkerClient

FOR_RUNS = ("pandas", "joblib", "scipy.stats", "sklearn.linear_model")


FEATURES: tuple[Callable[[WindowFrame], object], ...] = (
    LessonOpener,
    hand_in.install,
    menus.install,
    LabFeature,
    manual.install,
    AutoRefresh,
    Auditing,
    ModelFiles,
)
"""Each adds its commands, pages and panels to a new window."""


class MainWindow(WindowFrame):
    def __init__(self, worker: WorkerClient, run_worker: WorkerClient) -> None:
        super().__init__(worker, run_worker)
        for install in FEATURES:
            install(self)
        self.another_wanted.connect(lambda: open_window(None))
        self.language_changed.connect(self.reopen_all)
        self.show_page(self.welcome)

    def reopen_all(self) -> None:
        for window in dict.fromkeys([self, *_windows]):
            QTimer.singleShot(0, window, window._reopen)

    def _reopen(self) -> None:
        """Hand the work to a new window, which speaks today's language. A run may finish first."""
        if not self.isVisible():
            return
        if self.runner.phase != "idle" or self.run_worker.busy or QApplication.activeModalWidget():
            QTimer.singleShot(200, self, self._reopen)
            return
        self.design.settle()
        self.remember_sizes()
        new = open_window(None)
        new.files.begin(self.editor.document, self.files.source.in_this_language(self.editor.document))
        new.editor.take_over(self.editor)
        new.results.take_over(self.results, {self.files.source.title: new.files.source.title})
        new.results_places.panel.set_empty(not self.results_places.beside)
        self.replaced.emit(new)
        new.show_page(new.pages.widget(self.pages.currentIndex()) or new.design)
        new.recovery.write()
        self.editor.history.setClean()
        self.close()
        new.recovery.offer()  # what this window was offering


_windows: list[MainWindow] = []


class FileOpenListener(QObject):
    """macOS passes a double-clicked file as an event to the running application, not as an argument."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        path = Path(event.file())
        unused = next(
            (window for window in _windows if window.isVisible() and not window.has_process()), None
        )
        window = unused or open_window(None)
        QTimer.singleShot(0, window, lambda: window.take_file(path))
        return True


def open_window(file: Path | None) -> MainWindow:
    """A window with workers of its own, which start once it is on the screen and end with it."""
    workers = WorkerClient(), WorkerClient(warm=FOR_RUNS)
    window = MainWindow(*workers)
    _windows.append(window)

    def warm_up() -> None:
        if window.isVisible():
            for worker in workers:
                worker.start()
            MatplotlibPreloader(window, window.worker)

    def clear_up() -> None:
        for worker in workers:
            worker.close()
        window.deleteLater()

    window.ready.connect(lambda: QTimer.singleShot(20, window, warm_up))
    window.closed.connect(clear_up)
    window.destroyed.connect(lambda: _windows.remove(window))
    window.recovery.offer()
    if file:
        window.files.open(file)
    geometry, room = preferences.settings().value("geometry"), window.screen().availableSize()
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        window.resize(min(1440, room.width() - 40), min(900, room.height() - 80))
        if room.width() <= 1440:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    return window
