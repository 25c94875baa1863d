"""The lab book's commands: starting a lab, adding to the book, reopening, exporting and setting an assignment."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from foldlab.assignment import authoring, builtin
from foldlab.gui import preferences
from foldlab.gui.window.banner import Banner, opening, showing_folder
from foldlab.gui.window.dialogs import ask_for_file, may_replace, wait_for
from foldlab.gui.window.files import Source
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lab.book_page import BookPage
from foldlab.gui.window.lab.dialogs import AssignmentDialog, StudentDialog
from foldlab.gui.window.lab.guide import Guide
from foldlab.gui.window.lab.open_book import OpenBook, Workspace
from foldlab.gui.worker import WorkerClient
from foldlab.labbook import storage
from foldlab.labbook.entries import new_entry
from foldlab.labbook.model import Assignment, Book, BookEntry
from foldlab.labbook.pages import book_title
from foldlab.messages import UserError, _, tr
from foldlab.names import name_list

KNOWN_ANSWERS = "lab/answers"
"""The preference that lists the files of model answers which were saved or chosen on this computer."""


def remember_answers(path: Path) -> None:
    known = dict.fromkeys([str(path), *preferences.text_list(KNOWN_ANSWERS)])
    preferences.settings().setValue(KNOWN_ANSWERS, list(known)[:20])


class Lab(QObject):
    def __init__(self, window: WindowFrame, worker: WorkerClient, recovery_banner: Banner) -> None:
        super().__init__(window)
        self._window, self._worker = window, worker
        self.opened = OpenBook(window, recovery_banner)
        self.guide = Guide(window, self.opened, worker)
        self.page = BookPage(self.opened, self.guide)
        self.page.reopen_wanted.connect(self.reopen)
        self.page.removal_wanted.connect(self.remove)
        self.opened.restored.connect(self.show_book)
        window.course.changed.connect(self._offer_course_data)

    def show_book(self) -> None:
        self._window.show_page(self.page)

    def new_book(self) -> None:
        if self.opened.may_close():
            self.opened.begin(Book(student=self.opened.book.student, number=self.opened.book.number), None)
            self.show_book()

    def open(self, path: Path) -> bool:
        """Open a book, or start on an assignment. Returns False for a zip that holds neither."""
        if not storage.is_book(path):
            return False
        try:
            book = storage.open_book(path, (workspace := self.opened.new_workspace()).folder)
        except UserError as error:
            self._window.banner.say("error", _("{file}: {message}", file=path.name, message=error.message))
            return True
        if book.kind == "book":
            modified = self.opened.modified
            if not self.opened.may_close():
                return True
            if modified and path == self.opened.path and not self.opened.modified:
                return self.open(path)  # the answer has just saved to it
            self.opened.begin(book, workspace, path if path.suffix.lower() == storage.BOOK else None)
            self.show_book()
        elif book.kind == "answers" and book.assignment:
            remember_answers(path)
            if not self.opened.may_close():
                return True
            self.opened.begin(authoring.teachers_book(book.assignment), workspace)
            self.show_book()
        elif book.assignment and (
            student := self._ask_student(book.assignment.title, book.assignment.text, "")
        ):
            self._start(student, workspace, book.assignment)
        self._window.files.add_recent(path)
        return True

    def start_builtin(self) -> None:
        files = self._window.course.files
        if files and files.test:
            note = tr("The lab runs on {names}.", names=f"{files.training.name}, {files.test.name}")
        else:
            note = tr(
                "The lab runs on sample data. For your teacher's training and test files, first click Use My Own Data."
            )
        if student := self._ask_student(str(builtin.TITLE), str(builtin.TEXT), note):
            workspace = self.opened.new_workspace()
            self._make_builtin(workspace.folder, partial(self._start, student, workspace))

    def _make_builtin(self, folder: Path, then: Callable[[Assignment], object]) -> None:
        window, files = self._window, self._window.course.files
        if files and files.test:
            wait_for(
                window.banner,
                window.worker,
                tr("Reading your data…"),
                then,
                builtin.builtin_lab,
                folder,
                tuple(files),
            )
        else:
            then(builtin.builtin_lab(folder))

    def _offer_course_data(self) -> None:
        """The built-in lab follows the lessons' data for as long as its book is empty."""
        book = self.opened.book

        def switch(assignment: Assignment) -> None:
            self.opened.change(replace(self.opened.book, assignment=assignment, ticks={}))
            self.guide.begin()

        if book.assignment and book.assignment.id == builtin.LAB and not book.entries:
            self._make_builtin(self.opened.folder, switch)

    def _ask_student(self, title: str, text: str, note: str) -> Book | None:
        """A new book for them, once the open book and process may go."""
        dialog = StudentDialog(
            self._window, title, text, note, self.opened.book.student, self.opened.book.number
        )
        accepted = dialog.exec()
        book = Book(student=dialog.student.text().strip(), number=dialog.number.text().strip())
        dialog.deleteLater()
        return book if accepted and self.opened.may_close() and self._window.files.may_close() else None

    def _start(self, book: Book, workspace: Workspace, assignment: Assignment) -> None:
        self.opened.begin(replace(book, assignment=assignment), workspace)
        self._window.editor.history.setClean()  # the student has been asked about it
        self.guide.empty_canvas()

    def add(self) -> None:
        """Add the result on the screen, and go to its conclusion."""
        window, task, book = self._window, self.guide.task, self.opened.book
        shown = window.results.on_screen() if window.results.isVisible() else None
        if shown is None or shown.run.results is None:
            window.banner.say("notice", _("No result is on the screen; run the process first."))
            return
        run, source = shown.run, window.files.source
        heading = (
            task.heading if task else run.title if run.title and run.title != tr("Untitled") else shown.name
        )
        try:
            entry = new_entry(heading, run.document, shown.run.results, shown.blocks, self.opened.folder)
            storage.check_limits(
                added := book.with_entry(entry := replace(entry, task=task.id if task else ""))
            )
        except UserError as error:
            window.banner.say("error", error.message)
            return
        self.opened.change(added)
        self.opened.write_draft()
        if source.path is None and run.document == window.editor.document:
            window.editor.history.setClean()  # the book has it now
        self.show_book()
        self.page.write_in(entry.id)
        window.banner.hide()
        if earlier := [each for each in book.entries if (each.task, each.heading) == (entry.task, heading)]:
            offer = (tr("Replace the Earlier Entry"), partial(self._supersede, earlier[-1].id, entry.id))
            window.banner.say(
                "notice", _("Added. The lab book already had an entry under this heading."), [offer]
            )

    def _supersede(self, old: str, new: str) -> None:
        """The new entry takes the conclusion over."""
        book = self.opened.book
        if (before := book.entry(old)) and (after := book.entry(new)):
            conclusion = "\n".join(filter(None, [before.conclusion, after.conclusion]))
            self.page.setFocus()
            self.opened.change(
                book.without(old).with_changed(new, conclusion=conclusion, instructions=before.instructions)
            )
            self.page.write_in(new)

    def remove(self, id: str) -> None:
        book = self.opened.book
        at = [entry.id for entry in book.entries].index(id)
        self.opened.change(book.without(id))

        def undo(entry: BookEntry) -> None:
            now = self.opened.book
            if now.id == book.id and not now.entry(id):
                self.opened.change(replace(now, entries=(*now.entries[:at], entry, *now.entries[at:])))

        message = _('Removed "{heading}" from the lab book.', heading=book.entries[at].heading)
        self._window.banner.say("notice", message, [(tr("&Undo"), partial(undo, book.entries[at]))])

    def reopen(self, id: str) -> None:
        entry = self.opened.book.entry(id)
        assert entry
        try:
            document = replace(entry.document(self.opened.folder), may_read=None)
        except UserError as error:
            self._window.banner.say("error", error.message)
            return
        if self._window.files.may_close():
            self._window.files.begin(document, Source(entry.heading))
            if self.opened.book.task(entry.task):
                self.guide.choose(entry.task)

    def export(self, suffix: str, kind: str) -> None:
        """As `pdf`, `html` or `zip`."""
        from foldlab.labbook.export import export_book

        window, opened, book = self._window, self.opened, self.opened.book
        path = ask_for_file(window, opened.stem, f".{suffix}", kind, opened.path)
        if path is None:
            return

        def done(_nothing: None) -> None:
            offer = showing_folder(path.parent) if suffix == "zip" else opening(tr("&Open It"), path)
            lacks = _lacks(book)
            message = _("Wrote {path}", path=str(path))
            window.banner.say(
                "warning" if lacks else "notice", f"{message}\n{lacks}" if lacks else message, [offer]
            )

        wait_for(
            window.banner,
            window.run_worker,
            tr("Writing the lab book…"),
            done,
            export_book,
            book,
            opened.folder,
            path,
        )

    def pack(self) -> bool:
        """Pack the book if it has entries, and return whether it has."""
        if self.opened.book.entries:
            self.export("zip", tr("Zip archive"))
        return bool(self.opened.book.entries)

    def save_assignment(self) -> None:
        window, opened, book = self._window, self.opened, self.opened.book
        tasks = authoring.proposed_tasks(book)
        files = list(authoring.data_files((entry for task in tasks for entry in task.answers), opened.folder))
        text = book.introduction or (book.assignment.text if book.assignment else "")
        dialog = AssignmentDialog(window, book_title(book), text, tasks, files)
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return
        title, text, tasks = dialog.title.text().strip(), dialog.text.toPlainText().strip(), dialog.tasks()
        with_answers = dialog.with_answers.isChecked()
        opened.change(authoring.with_texts(opened.book, title, text, tasks))
        path = ask_for_file(window, title, storage.ASSIGNMENT, tr("Assignment"), opened.path)
        # To replace an assignment is to replace its answers too.
        if path and (path.exists() or may_replace(window, path.with_suffix(storage.ANSWERS))):
            try:
                assignment = authoring.new_assignment(book.id, title, text, tasks, opened.folder)
                answers = authoring.save_assignment(assignment, opened.folder, path, with_answers)
            except UserError as error:
                window.banner.say("error", error.message)
                return
            remember_answers(answers.resolve())
            message = _(
                "Give {assignment} to the students. Keep {answers} for marking.",
                assignment=path.name,
                answers=answers.name,
            )
            window.banner.say("notice", message, [showing_folder(path.parent)])


def _lacks(book: Book) -> str:
    """What a teacher would miss."""
    unanswered = [task.heading for task in book.unanswered]
    silent = [entry.heading for entry in book.entries if not entry.conclusion.strip()]
    sentences = [
        "" if book.student.strip() else tr("The lab book has no name on it."),
        tr("No entry yet for: {tasks}", tasks=name_list(unanswered, 3)) if unanswered else "",
        tr("No conclusion yet for: {tasks}", tasks=name_list(silent, 3)) if silent else "",
    ]
    return "\n".join(filter(None, sentences))
