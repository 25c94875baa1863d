"""Leading a student through an assignment: the chosen task, their seed, the ticks and the solution."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSplitter

from foldlab.assignment.agreement import TICKS, Agreement, best
from foldlab.assignment.builtin import LAB
from foldlab.assignment.progress import check_task
from foldlab.assignment.seeds import is_foreign, seed_of, student_seed, with_seed
from foldlab.document import Document
from foldlab.editing.lesson_names import translated
from foldlab.editing.new_nodes import new_document
from foldlab.gui.importing import add_file
from foldlab.gui.window.dialogs import ask
from foldlab.gui.window.files import Source
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lab.open_book import OpenBook
from foldlab.gui.window.lab.steps import StepsPanel
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.labbook.model import BookEntry, Task
from foldlab.messages import Problem, UserError, _, tr


class Guide(QObject):
    """`worker` is the lab's own, so that checking an answer never holds up a run."""

    judged = Signal()

    def __init__(self, window: WindowFrame, opened: OpenBook, worker: WorkerClient) -> None:
        super().__init__(window)
        self._window, self._opened, self._worker = window, opened, worker
        self.steps = StepsPanel()
        self._panel = window.design.add_panel("steps", tr("Steps"), self.steps, "left", index=0, stretch=3)
        self._current = ""
        self._last_run: object = None
        self.checks: dict[str, PendingCall] = {}
        self._verdicts: dict[str, Agreement] = {}
        """By the id of a task or an entry."""
        self._entries: dict[str, list[str]] = {}
        """The ids of each task's entries when it was last checked."""
        self.steps.task_chosen.connect(self.choose)
        self.steps.file_chosen.connect(self._add_file)
        self.steps.clear.clicked.connect(self.empty_canvas)
        self.steps.solution.clicked.connect(self._show_solution)
        self.steps.use_seed.clicked.connect(self._use_seed)
        opened.began.connect(self.begin)
        opened.changed.connect(self._follow_book)
        window.files.began.connect(self._seed_new_process)
        window.editor.changed.connect(self._show)
        window.results.shown_changed.connect(self._check_run)
        self.begin()

    @property
    def task(self) -> Task | None:
        return self._opened.book.task(self._current)

    def seeded(self, document: Document) -> Document:
        number = self._opened.book.number.strip()
        return with_seed(document, student_seed(number)) if self.task and number else document

    def begin(self) -> None:
        """Show the assignment of the book that is open now, at its first task without an entry."""
        book = self._opened.book
        while self.checks:
            self.checks.popitem()[1].cancel()
        self._verdicts, self._entries = {}, self._entry_ids()
        self._panel.toggle.setChecked(bool(book.tasks))
        self._panel.toggle.setEnabled(bool(book.tasks))
        if book.assignment and book.tasks:
            self.steps.begin(book.tasks, book.assignment.files(self._opened.folder))
            self.choose(self._first_unanswered() or book.tasks[0].id)
            splitter = self._panel.parentWidget()
            assert isinstance(splitter, QSplitter)
            splitter.setSizes([700, 300])
            if book.assignment.has_answers:
                self._worker.start()

    def _first_unanswered(self) -> str:
        """After the chosen task, if there is one."""
        book = self._opened.book
        ids = [task.id for task in book.tasks]
        at = ids.index(self._current) if self._current in ids and book.entries else 0
        return next((id for id in (*ids[at:], *ids) if not book.entries_for(id)), "")

    def choose(self, id: str) -> None:
        self._current = id
        self._show()

    def next_task(self) -> None:
        if (id := self._first_unanswered()) and self._window.files.may_close():
            self.choose(id)
            self._open(new_document())

    def empty_canvas(self) -> None:
        if self._window.files.may_close():
            self._open(new_document())

    def _open(self, document: Document) -> None:
        self._window.files.begin(
            self.seeded(document), Source(self.task.heading if self.task else tr("Untitled"))
        )

    def _seed_new_process(self) -> None:
        editor = self._window.editor
        if self.task and len(editor.document.nodes) == 1 and not self._window.files.modified:
            editor.reset(self.seeded(editor.document))

    def _use_seed(self) -> None:
        self._window.editor.edit(tr("Use My Seed"), self.seeded(self._window.editor.document))

    def _add_file(self, path: Path) -> None:
        window = self._window
        add_file(window, window.editor, window.worker, path)
        window.design.canvas.setFocus()

    def _show_solution(self) -> None:
        task = self.task
        assert task
        if (
            task.id not in self._opened.book.revealed
            and ask(
                self._window,
                tr("Show the solution of this task?"),
                tr("The lab book will note that you looked at it."),
                safe=tr("&Keep Trying"),
                risky=tr("&Show It"),
            )
            != "risky"
        ):
            return
        if not self._window.files.may_close():
            return
        book = self._opened.book  # a check may have ended behind the dialogs
        self._opened.change(replace(book, revealed=tuple(dict.fromkeys([*book.revealed, task.id]))))
        self._open_answer(task, 0)

    def _open_answer(self, task: Task, number: int) -> None:
        try:
            document = replace(task.answers[number].document(self._opened.folder), may_read=None)
        except UserError as error:
            self._window.banner.say("error", error.message)
            return
        if (assignment := self._opened.book.assignment) and assignment.id == LAB:
            document = translated(document)
        if number and not self._window.files.may_close():
            return
        self._window.files.begin(self.seeded(document), Source(tr("Solution: {task}", task=task.heading)))
        if number + 1 < len(task.answers):
            offer = (tr("Open the Next"), partial(self._open_answer, task, number + 1))
            self._window.banner.say("notice", _("The solution has another process."), [offer])

    def _entry_ids(self) -> dict[str, list[str]]:
        book = self._opened.book
        return {task.id: [entry.id for entry in book.entries_for(task.id)] for task in book.tasks}

    def _follow_book(self) -> None:
        before, self._entries = self._entries, self._entry_ids()
        for task in self._opened.book.tasks:
            if before.get(task.id) != self._entries[task.id]:
                self._check(task, None)
        self._show()

    def _check_run(self) -> None:
        """Each new run is checked, also one that follows an edit by itself."""
        runs = self._window.results.history.runs
        if runs and runs[-1] is not self._last_run:
            self._last_run = runs[-1]
            if self.task:
                self._check(self.task, runs[-1].document)
                self._show()

    def _check(self, task: Task, on_canvas: Document | None) -> None:
        """A run can only win a tick. Once the task's entries change, they alone decide."""
        if task.id in self.checks:
            self.checks.pop(task.id).cancel()
        self._verdicts.pop(task.id, None)
        entries = self._entries[task.id]

        def done(found: list[Agreement]) -> None:
            self.checks.pop(task.id, None)
            ticks = dict(self._opened.book.ticks)
            if found and (tick := best(found).tick):
                ticks[task.id] = tick
            elif on_canvas is None:
                ticks.pop(task.id, None)
            if found:
                self._verdicts[task.id] = found[-1] if on_canvas else best(reversed(found))
            self._verdicts |= dict(zip(entries, found, strict=False))
            self._opened.change(replace(self._opened.book, ticks=ticks))
            self._show()
            self.judged.emit()

        def failed(problem: Problem) -> None:
            done([Agreement("no", problem.sentence)])

        if task.answers and (on_canvas or entries):
            arguments = self._opened.book, self._opened.folder, task, on_canvas
            self.checks[task.id] = self._worker.call(check_task, *arguments, done=done, failed=failed)
        elif task.answers:
            done([])

    def verdict(self, entry: BookEntry) -> Agreement | None:
        """Opening a book runs nothing, so until then a task's tick speaks for its only entry."""
        book = self._opened.book
        if entry.task in self.checks or not book.task(entry.task):
            return None
        alone = len(book.entries_for(entry.task)) == 1
        return self._verdicts.get(entry.id) or (TICKS.get(book.ticks.get(entry.task, "")) if alone else None)

    def _show(self) -> None:
        book, task, document = self._opened.book, self.task, self._window.editor.document
        if task is None:
            return
        self.steps.follow(book, task)
        foreign = is_foreign(seed_of(document), book.number)
        self.steps.use_seed.setVisible(foreign)
        found = self._verdicts.get(task.id) or TICKS.get(book.ticks.get(task.id, ""))
        if foreign:
            found = Agreement("no", _("This process does not have your random seed."))
        elif task.id in self.checks:
            found = Agreement("partly", _("Comparing with the model answer…"))
        elif found and found.tick and not book.entries_for(task.id):
            found = replace(found, reason=_("{verdict} Now add it to the lab book.", verdict=found.reason))
        self.steps.verdict.say(found)
