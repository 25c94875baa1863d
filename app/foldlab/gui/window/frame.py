"""The parts of a window, joined up. Features add their commands, pages and panels to it; see `main`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from foldlab.document import Document
from foldlab.editing.new_nodes import new_document
from foldlab.engine import Results
from foldlab.gui import preferences, theme
from foldlab.gui.canvas.drops import OPENED_SUFFIXES, dropped_files
from foldlab.gui.course_data import CourseData
from foldlab.gui.editor import Editor
from foldlab.gui.importing import add_file, mend_data
from foldlab.gui.results import ResultsView
from foldlab.gui.widgets import column
from foldlab.gui.window.banner import Banner
from foldlab.gui.window.commands import WindowCommands
from foldlab.gui.window.design import DesignView
from foldlab.gui.window.files import Files
from foldlab.gui.window.recovery import Recovery
from foldlab.gui.window.results_places import ResultsPlaces
from foldlab.gui.window.run_controls import Runner
from foldlab.gui.window.status_line import StatusLine
from foldlab.gui.window.welcome import Welcome
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem
from foldlab.plan.ports import Pin
from foldlab.values import Value


class WindowFrame(QMainWindow):
    """A window without its commands. `worker` does previews and checks and `run_worker` runs, so neither waits."""

    ready = Signal()
    """It has been painted, and takes input."""
    closed = Signal()
    another_wanted = Signal()
    language_changed = Signal()
    replaced = Signal(object)
    """The new window that takes this one's work over, after a change of language. This one closes next."""

    def __init__(self, worker: WorkerClient, run_worker: WorkerClient) -> None:
        super().__init__()
        self.worker = worker
        self.run_worker = run_worker
        self.editor = Editor(new_document(), self)
        self.banner = Banner()
        self.recovery_banner = Banner()
        self.files = Files(self, self.editor, self.banner)
        self.recovery = Recovery(self.files, self.recovery_banner)
        self.runner = Runner(self.files, run_worker, self.banner)
        self.course = CourseData(self, worker)
        self.status = StatusLine(self.runner)
        self.pages = QStackedWidget()
        self.design = DesignView(self.editor, worker)
        self.results = ResultsView(run_worker)
        self.results_places = ResultsPlaces(self.results, self.design)
        self.welcome = Welcome()
        self._painted = False
        self.close_guards: list[Callable[[], bool]] = [self.files.may_close]
        """Each is asked whether the window may close."""
        self._page_actions = QActionGroup(self)

        self.setCentralWidget(QWidget())
        banners = self.recovery_banner, self.banner
        column(self.centralWidget(), spacing=0, parts=banners).addWidget(self.pages, 1)
        self.setStatusBar(self.status)
        self.commands = WindowCommands(self)
        self.setWindowIcon(theme.logo())
        self.setAcceptDrops(True)

        self.editor.said.connect(self.status.say)
        self.files.about_to_read.connect(self.design.settle)
        self.files.changed.connect(self._show_file)
        self.files.recent_changed.connect(self.welcome.show_recent)
        self.files.began.connect(lambda: self.results_places.panel.set_empty(True))
        self.files.began.connect(self._show_design)
        self.results_places.side_wanted.connect(self._show_design)
        self.results_places.full_wanted.connect(lambda: self.show_page(self.results))
        self.results.run_wanted.connect(self.runner.run)
        self.welcome.file_chosen.connect(self.files.open)
        self.runner.finished.connect(self._show_results)
        self.runner.value_arrived.connect(self._show_value)
        self.runner.failed.connect(self._show_design)
        self.runner.data_wanted.connect(self._mend_data)
        for client in (worker, run_worker):
            client.unheard.connect(self.banner.complain)
        for signal in (self.runner.phase_changed, self.files.changed, self.editor.selection_changed):
            signal.connect(self.commands.refresh)
        self._join_canvas()
        self._show_file()

    def _join_canvas(self) -> None:
        canvas = self.design.canvas
        self.runner.failed.connect(self.design.inspector.check_again)  # a file may have gone
        canvas.port_details = self._port_details
        canvas.has_value = self.runner.has_value
        canvas.view_requested.connect(self.runner.show_value)
        canvas.file_dropped.connect(self.files.open)
        canvas.other_suffixes = self.files.openers.keys()

    def _port_details(self, output: Pin) -> str:
        """What the last run left at an output, and what the checks expect there."""
        expected = self.design.inspector.port_text(output)
        found = self.runner.summaries.get(output)
        return "\n".join([str(found), *expected.splitlines()[1:]]) if found else expected

    def add_page(self, name: str, text: str, page: QWidget, *keys: str, icon: str) -> None:
        """Add a page that fills the window, with a command called `name` in the View menu and the toolbar."""
        action = self.commands.add(name, text, partial(self.show_page, page), *keys, icon=icon)
        self._page_actions.addAction(action).setCheckable(True)
        view = self.commands.menus["view"]
        view.insertAction(view.actions()[self.pages.addWidget(page)], action)
        self.commands.offer("toolbar", name)
        self.commands.show_text(name)

    def show_page(self, page: QWidget) -> None:
        page = self.results_places.page if page is self.results else page
        self.results_places.move(in_full=page is self.results_places.page)
        self.pages.setCurrentWidget(page)
        self._page_actions.actions()[self.pages.currentIndex()].setChecked(True)
        self.commands.refresh()
        page.setFocus()

    def is_designing(self) -> bool:
        return self.pages.currentWidget() is self.design

    def has_process(self) -> bool:
        return self.pages.currentWidget() is not self.welcome or len(self.editor.document.nodes) > 1

    def can_run(self) -> bool:
        return self.has_process() and self.runner.phase == "idle"

    def find_operator(self) -> None:
        self.show_page(self.design)
        self.design.panels["operators"].toggle.setChecked(True)
        self.design.operators.start_search()

    def remember_sizes(self) -> None:
        self.design.remember_sizes()
        preferences.settings().setValue("geometry", self.saveGeometry())

    def _show_file(self) -> None:
        self.setWindowTitle(self.files.source.title.replace("[*]", "[*][*]") + "[*]")
        self.setWindowModified(self.files.modified)

    def _show_design(self) -> None:
        self.show_page(self.design)

    def _show_results(self, results: Results, document: Document) -> None:
        self.results.add_run(results, document, self.files.source.title)
        self._bring_results_up()

    def _show_value(self, name: str, value: Value) -> None:
        self.results.show_value(name, value)
        self._bring_results_up()

    def _bring_results_up(self) -> None:
        """Beside the canvas if the user is there and has that panel on, and else in full."""
        self.results_places.panel.set_empty(False)
        if not (self.is_designing() and self.results_places.beside):
            self.show_page(self.results)

    def _mend_data(self, problem: Problem) -> None:
        if mend_data(self, self.editor, self.worker, problem):
            self.runner.run()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_files(event.mimeData()):
            event.acceptProposedAction()
            # Not at once: a dialog here would hold up the program that the file was dragged from.
            QTimer.singleShot(0, self, lambda: self._take_dropped(paths))

    def _take_dropped(self, paths: list[Path]) -> None:
        if not self.design.canvas.take_files(paths):
            self.take_file(paths[0])

    def take_file(self, path: Path) -> None:
        """Open a process, or add a reader for a data file."""
        if path.suffix.lower() in (*OPENED_SUFFIXES, *self.files.openers):
            self.files.open(path)
        elif add_file(self, self.editor, self.worker, path):
            self._show_design()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.files.notice_changes()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(guard() for guard in self.close_guards):
            event.ignore()
            return
        self.runner.stop()
        self.recovery.close()
        self.remember_sizes()
        self.closed.emit()
