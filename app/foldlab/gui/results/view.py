"""The Results view."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from foldlab.document import Document
from foldlab.engine import Results
from foldlab.gui.actions import make_action
from foldlab.gui.results.blocks import notice
from foldlab.gui.results.comparison import ComparisonView
from foldlab.gui.results.explain import ModelKeeper
from foldlab.gui.results.methods import methods_page
from foldlab.gui.results.pages import value_page
from foldlab.gui.results.parts import Slot, blocks_in, label, stack
from foldlab.gui.results.run_bar import RunBar
from foldlab.gui.results.tabs import Pages, TabsView
from foldlab.gui.theme import icon
from foldlab.gui.widgets import column, icon_button
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem, Words, _, ngettext, tr
from foldlab.names import distinct
from foldlab.report.concerns import concerns, main_concerns
from foldlab.report.history import History, Run
from foldlab.report.methods import has_methods
from foldlab.report.takeaway import takeaway
from foldlab.report.text import result_title, shortened
from foldlab.values import Described, ExampleSet, LogTable, Performance, Value
from foldlab.values.blocks import Block, Paragraph

SHOWN_PROBLEMS, MOST_PROBLEMS = 2, 500
MOST_OPENED = 12
ICONS = ((Performance, "percent"), (LogTable, "notebook-pen"), (ExampleSet, "table-2"), (Value, "box"))


class OnScreen(NamedTuple):
    run: Run
    name: str
    value: Value
    blocks: Sequence[Block]


class _Content(NamedTuple):
    """Of a tab. `name` is that of the operator that gave the value."""

    name: str
    value: Value
    problems: Sequence[Problem]


class ResultsView(QWidget):
    """Tabs for the chosen run's summary and results, and a closable one for each value that the user opened."""

    shown_changed = Signal()
    """What `on_screen` returns may have changed."""
    run_wanted = Signal()

    def __init__(self, worker: WorkerClient | None = None) -> None:
        """`worker` is the one that runs the process. Without it, no result can be explained."""
        super().__init__()
        self._keeper = ModelKeeper(worker, self.run_wanted.emit) if worker else None
        self.history = History()
        self.run: Run | None = None
        self._opened: dict[str, Slot] = {}
        self._contents: dict[QWidget, _Content] = {}
        self.tabs = TabsView()
        self.tabs.tabBar().setAccessibleName(tr("Results"))
        self.tabs.currentChanged.connect(self._show_problems)
        self.bar = RunBar()
        self.compare = self.bar.compare
        self.bar.chosen.connect(self._show_run)
        self.bar.renamed.connect(self._show_comparison)
        self.compare.toggled.connect(self._show_comparison)
        self.problems, self._comparison = Slot(), Slot()
        self.message = label("", "muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        for each in (self.message, self.tabs, self._comparison):
            self._pages.addWidget(each)
        self._layout = column(self, spacing=0, parts=[self.bar, self._pages, self.problems])
        self._layout.setStretchFactor(self._pages, 1)
        close = make_action(self, tr("Close"), lambda: self._close(self.tabs.currentWidget()), ["Ctrl+W"])
        close.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.addAction(close)
        self.setFocusProxy(self.tabs)
        self._refresh()

    def add_run(self, results: Results, document: Document, title: str = "", refresh: bool = False) -> None:
        """Show a finished run, and keep it in the history. A `refresh` after an edit replaces the last refresh."""
        self._show_run(self.history.add(results, document, title, refresh))

    def add_warnings(self, problems: Sequence[Problem]) -> None:
        """What was found out about the run on show after it had ended."""
        if (run := self.run) and run.results is not None:
            known = {(problem.code, problem.operator) for problem in run.results.warnings}
            if new := [problem for problem in problems if (problem.code, problem.operator) not in known]:
                run.results = replace(run.results, warnings=(*run.results.warnings, *new))
                self._show_run(run)

    def on_screen(self) -> OnScreen | None:
        """The result in front, with the blocks that it shows now."""
        if self.run and self.compare.isChecked():
            blocks = list(blocks_in(self._comparison))
            return OnScreen(self.run, self.compare.text(), Described(self.compare.text(), blocks, {}), blocks)
        page = self.tabs.currentWidget()
        if self.run is None or page not in self._contents:
            return None
        name, value, _problems = self._contents[page]
        return OnScreen(self.run, name, value, list(blocks_in(page)) or value.view())

    def in_front(self) -> tuple[str, Value] | None:
        """The name and the value of `on_screen`, without building its blocks."""
        content = None if self.compare.isChecked() else self._contents.get(self.tabs.currentWidget())
        return content and (content.name, content.value)

    def bring_to_front(self, name: str) -> None:
        """Show the first result of this operator."""
        for page in [page for page, content in self._contents.items() if content.name == name][:1]:
            self.tabs.setCurrentWidget(page)

    def take_over(self, other: "ResultsView", titles: Mapping[str, str]) -> None:
        """Show the runs that another view shows. `titles` translates those of their processes."""
        self.history = other.history
        for run in self.history.runs:
            run.title = titles.get(run.title, run.title)
            run.changes = self.history.changes(run)  # in the new language
        if other.run:
            self._show_run(other.run)

    def show_value(self, name: str, value: Value) -> None:
        """Open a value in a tab of its own, in place of an earlier one of that name and kind."""
        title = result_title(name, value)
        if title in self._opened:
            self._close(self._opened[title])
        elif len(self._opened) >= MOST_OPENED:
            self._close(next(iter(self._opened.values())))
        page = self._opened[title] = self._add(title, _Content(name, value, ()))
        button = icon_button("x", tr("Close"), lambda: self._close(page))
        button.setFixedSize(18, 18)
        self.tabs.tabBar().setTabButton(self.tabs.indexOf(page), QTabBar.ButtonPosition.RightSide, button)
        self.tabs.setCurrentWidget(page)
        self.compare.setChecked(False)
        self._refresh()

    def _add(self, title: str, content: _Content, picture: str = "", further: Pages = ()) -> Slot:
        page = Slot(partial(value_page, content.value, self.show_value, self._keeper, further))
        self._contents[page] = content
        picture = picture or next(name for kind, name in ICONS if isinstance(content.value, kind))
        self.tabs.setTabIcon(self.tabs.add(page, title), icon(picture, "muted"))
        return page

    def _show_run(self, run: Run) -> None:
        """The tabs in front stay in front, if this is a run of the same process with tabs of those names."""
        trail = self.tabs.trail() if self.run and self.run.title == run.title else []
        self.run, results = run, Results() if run.results is None else run.results
        self._pages.setCurrentWidget(self.message)  # hidden, the tabs build no page as they come and go
        for page in list(self._contents):
            self._remove(page)
        if point := takeaway(results, run.document):
            self._add(
                str(point.title), _Content(str(point.title), point, main_concerns(results)), "lightbulb"
            )
        titles = distinct([result_title(*each) for each in results.named])
        contents = map(_Content, results.names, results.values, concerns(results, run.document))
        for index, (title, content) in enumerate(zip(titles, contents, strict=True)):
            paragraph = (_("Methods"), partial(methods_page, results, run.document, index))
            self._add(title, content, further=[paragraph] if has_methods(results, index) else [])
        self.tabs.follow(trail[:1])
        self.bar.show_runs(self.history, run)
        self.compare.setChecked(False)
        self._refresh()
        self.tabs.follow(trail)  # now that the page is built

    def _show_problems(self) -> None:
        """Those of the result in front, below it. Without results, all of the run's, at the top."""
        content, results = self._contents.get(self.tabs.currentWidget()), self.run and self.run.results
        found = content.problems if content else results.problems if isinstance(results, Results) else ()
        problems = sorted(found, key=lambda problem: problem.severity)
        self._layout.removeWidget(self.problems)
        self._layout.insertWidget(2 if content else 1, self.problems)
        bars = [notice(shortened(p.sentence, 600), p.severity) for p in problems[:SHOWN_PROBLEMS]]
        if len(problems) > SHOWN_PROBLEMS:
            more = QPushButton(str(ngettext("Show {n} warning", "Show all {n} warnings", len(problems))))
            texts = [Paragraph(problem.sentence, "warning") for problem in problems[:MOST_PROBLEMS]]
            more.clicked.connect(lambda: self.show_value(tr("Warnings"), Described(_("Warnings"), texts, {})))
            cast(QHBoxLayout, bars[-1].layout()).addWidget(more)
        self.problems.put(stack(bars, spacing=0))
        self.shown_changed.emit()

    def _show_comparison(self) -> None:
        view = ComparisonView(self.history, self.show_value) if self.compare.isChecked() else None
        if view is not None:
            view.run_opened.connect(self._show_run, Qt.ConnectionType.QueuedConnection)
        self._comparison.put(view or QWidget())
        self._refresh()

    def _refresh(self) -> None:
        comparing = self.compare.isChecked()
        self.bar.setVisible(self.run is not None)
        self.problems.setVisible(not comparing)
        self.message.setText(str(_why_empty(self.run)))
        self._pages.setCurrentWidget(
            self._comparison if comparing else self.tabs if self.tabs.count() else self.message
        )
        self._show_problems()

    def _close(self, page: QWidget) -> None:
        if page in self._opened.values():
            self._remove(page)
            self._refresh()

    def _remove(self, page: QWidget) -> None:
        self._opened = {title: other for title, other in self._opened.items() if other is not page}
        del self._contents[page]
        self.tabs.removeTab(self.tabs.indexOf(page))
        page.deleteLater()


def _why_empty(run: Run | None) -> Words:
    if run is None:
        return _("Run the process to see its results here.")
    if run.results is None:
        return _("This run's results were dropped to save memory. Compare runs still has its scores.")
    if run.results.error:
        return _("The run failed, so it has no results.")
    return _("The process ran but delivered nothing; connect an output to a result port.")
