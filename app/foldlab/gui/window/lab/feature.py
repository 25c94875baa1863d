"""Where the lab stands in the window: its commands, pages, file types and its card on the welcome screen."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QMenu, QMessageBox, QPushButton

from foldlab.assignment import builtin
from foldlab.assignment.authoring import proposed_tasks
from foldlab.gui import theme
from foldlab.gui.file_dialogs import ask_for_folder, ask_to_open, documents
from foldlab.gui.widgets import Glyph, Sentence, column
from foldlab.gui.window.banner import Banner
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lab.book_page import action_button
from foldlab.gui.window.lab.lab import Lab
from foldlab.gui.worker import WorkerClient
from foldlab.labbook import storage
from foldlab.marking.downloads import is_download
from foldlab.messages import tr

if TYPE_CHECKING:
    from foldlab.gui.window.lab.marking import Marking


class LabFeature(QObject):
    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window, worker, self.recovery_banner = window, WorkerClient(self), Banner()
        layout = window.centralWidget().layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.recovery_banner)
        self.lab = lab = Lab(window, worker, self.recovery_banner)
        self.marking: Marking | None = None
        """Made when it is first wanted, which keeps the window's start short."""
        window.add_page("book", tr("Lab &Book"), lab.page, "F10", icon="notebook-pen")
        self._add_commands()
        window.welcome.feature(self._welcome_card())
        window.files.openers |= dict.fromkeys(storage.SUFFIXES, lab.open) | {".zip": self._open_zip}
        window.commands.instead |= {
            "save": partial(self._save, anew=False),
            "save as": partial(self._save, anew=True),
            "pack": lab.pack,
        }
        window.close_guards.append(lab.opened.may_close)
        window.replaced.connect(self._hand_over)
        for end in (worker.close, lab.opened.close):
            window.closed.connect(end)
        for signal in (lab.opened.changed, window.results.shown_changed):
            signal.connect(self._refresh)
        QTimer.singleShot(0, self, lab.opened.offer_drafts)

    def _add_commands(self) -> None:
        window, lab, add = self._window, self.lab, self._window.commands.add

        def filled() -> bool:
            return bool(lab.opened.book.entries)

        def showing() -> bool:
            return bool(window.results.run and window.results.run.results)

        add("start lab", tr("S&tart the Lab…"), lab.start_builtin, icon="list-checks")
        add("new book", tr("New &Lab Book"), lab.new_book)
        add("add to book", tr("Add to Lab &Book"), lab.add, "Ctrl+B", icon="notebook-pen", enabled=showing)
        add("save book", tr("Sa&ve the Lab Book"), lab.opened.save, icon="save",
            enabled=lambda: lab.opened.modified or (filled() and not lab.opened.path))  # fmt: skip
        add("book pdf", tr("Export as &PDF…"), lambda: lab.export("pdf", tr("PDF")), enabled=filled)
        add(
            "book html",
            tr("Export as a &Web Page…"),
            lambda: lab.export("html", tr("Web page")),
            enabled=filled,
        )
        add("assignment", tr("Save as an &Assignment…"), lab.save_assignment,
            enabled=lambda: bool(proposed_tasks(lab.opened.book)))  # fmt: skip
        add("mark", tr("&Mark Submissions…"), self.choose_submissions, icon="list-checks")
        commands = window.commands
        menu = commands.menus["book"] = QMenu(tr("Lab &Book"), window)
        commands.offer(
            "book", "start lab", "new book", "save book", None, "book pdf", "book html", None, "assignment"
        )
        commands.offer("file", menu, before="report")
        commands.offer("file", "mark", None, before="window")
        commands.offer("process", "add to book", None, before="macros")
        commands.also_enable("pack", lambda: filled() and window.runner.phase == "idle")
        commands["save book"].setIconText(tr("Save"))
        commands["book pdf"].setIconText(tr("PDF"))
        commands["add to book"].setIconText(tr("To Lab Book"))
        window.results.bar.add_tool(commands["add to book"])
        lab.page.offer([commands[name] for name in ("save book", "book pdf", "pack")])

    def _welcome_card(self) -> QFrame:
        card, commands = theme.styled(QFrame(), "sheet"), self._window.commands
        heading, row = Sentence(tr("Lab: {title}", title=builtin.TITLE), "heading"), QHBoxLayout(card)
        summary = tr(
            "Six tasks from an empty canvas, with the steps beside it. You end with a lab book to hand in."
        )
        words = column(spacing=2, parts=[heading, Sentence(summary, "muted")])
        theirs = QPushButton(tr("Open an Assignment"))
        theirs.clicked.connect(self._window.files.choose_and_open)
        row.setContentsMargins(16, 12, 16, 12)
        row.setSpacing(10)
        row.addWidget(Glyph(32, theme.icon("list-checks", "accent")))
        row.addLayout(words, 1)
        row.addWidget(action_button(commands["start lab"], primary=True))
        row.addWidget(theirs)
        return card

    def _refresh(self) -> None:
        self._window.commands["book"].setIconText(tr("Lab Book") + "*" * self.lab.opened.modified)
        in_use, priorities = self.lab.opened.book.tasks or self.lab.opened.book.entries, QAction.Priority
        self._window.commands["add to book"].setPriority(
            priorities.HighPriority if in_use else priorities.NormalPriority
        )
        self._window.commands.refresh()

    def _save(self, anew: bool) -> bool:
        """On the book's page, Save is for the book. So it is beside an assignment's untitled process."""
        window, opened = self._window, self.lab.opened
        in_lab = (
            self.lab.guide.task
            and window.files.source.path is None
            and not window.files.modified
            and not anew
        )
        if window.pages.currentWidget() is not self.lab.page and not in_lab:
            return False
        opened.save_as() if anew else opened.save()
        return True

    def _open_zip(self, path: Path) -> bool:
        if is_download(path):
            self.mark(path)
            return True
        return self.lab.open(path)

    def choose_submissions(self) -> None:
        window, start = self._window, documents()
        box = QMessageBox(window, windowTitle=tr("Mark Submissions"), text=tr("Where are the submissions?"))
        box.setInformativeText(tr("A download from a course platform can stay zipped, as it came."))
        zipped = box.addButton(tr("In a &Zip…"), QMessageBox.ButtonRole.AcceptRole)
        folder = box.addButton(tr("In a &Folder…"), QMessageBox.ButtonRole.AcceptRole)
        box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        box.exec()
        box.deleteLater()
        path = None
        if box.clickedButton() is zipped:
            path = ask_to_open(
                window, tr("Mark Submissions"), start, [f"{tr('Zip archive')} (*.zip *{storage.BOOK})"]
            )
        elif box.clickedButton() is folder:
            path = ask_for_folder(window, tr("Mark Submissions"), start)
        if path:
            self.mark(path.resolve())

    def mark(self, source: Path) -> None:
        from foldlab.gui.window.lab.marking import Marking

        if self.marking is None:
            self.marking = Marking(self._window)
            self._window.add_page("marking", tr("&Marking"), self.marking.page, icon="list-checks")
        if self.marking.start(source):
            self._window.show_page(self.marking.page)

    def _hand_over(self, window: object) -> None:
        assert isinstance(window, WindowFrame)
        other = window.findChild(LabFeature)
        assert other
        other.lab.opened.take_over(self.lab.opened)
        if task := self.lab.guide.task:
            other.lab.guide.choose(task.id)
        if self.marking and self.marking.source:
            other.mark(self.marking.source)
