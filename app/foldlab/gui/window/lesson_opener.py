"""Lessons in the window: opening them on the teacher's data, choosing that data, and noting progress."""

from PySide6.QtCore import QObject

from foldlab.assignment.builtin import TEST, sample_readers
from foldlab.datafiles.relocation import relocated
from foldlab.document import Document
from foldlab.gui.course_data import CourseFiles
from foldlab.gui.editor import Editor
from foldlab.gui.importing import use_own_data
from foldlab.gui.window.files import Source
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lessons import Lesson, mark_done
from foldlab.messages import Words, _, tr


class LessonOpener(QObject):
    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window, self._course = window, window.course
        self._wanted: Lesson | None = None
        self._offered: object = None
        commands = window.commands
        commands.add("own data", tr("&Use My Own Data…"), self.choose_data, "Ctrl+U", icon="file-spreadsheet")
        commands.add(
            "sample data",
            tr("Back to the Sample Data"),
            self.use_samples,
            enabled=lambda: bool(self._course.files),
        )
        window.welcome.lesson_chosen.connect(self.open)
        window.editor.changed.connect(self._offer_to_remember)
        window.files.began.connect(self._give_up)
        window.runner.finished.connect(self._note_progress)
        self._course.changed.connect(self._show_data)
        self._show_data()

    def open(self, lesson: Lesson) -> None:
        """Open a copy of a lesson, once the worker has pointed it at the teacher's files."""
        window, self._wanted = self._window, lesson

        def begin(document: Document, trouble: Words) -> None:
            if self._wanted is not lesson or not window.files.may_close():
                return
            window.status.clearMessage()
            window.files.begin(document, Source(lesson.title, translated=True, lesson=lesson.key))
            if trouble:
                message = _(
                    "This lesson is running on the sample data, not on yours. {reason}", reason=trouble
                )
                offers = [
                    (tr("&Choose the Files…"), self.choose_data),
                    (tr("&Keep the Samples"), self._forget),
                ]
                window.banner.say("warning", message, offers)

        window.status.say(tr("Reading your data…"))
        self._course.apply(relocated(lesson.document, None), begin)

    def choose_data(self) -> None:
        """Choose files for the open process. In a lesson or on the welcome screen, they hold for all lessons."""
        window, lesson = self._window, self._open_lesson()
        if window.pages.currentWidget() is window.welcome:
            both = next(
                each
                for each in window.welcome.lessons.values()
                if TEST in sample_readers(each.document).values()
            )
            scratch = Editor(both.document)
            if use_own_data(window, scratch, window.worker):
                self._learn(both, scratch.document)
        elif use_own_data(window, window.editor, window.worker):
            window.show_page(window.design)
            if lesson:
                self._learn(lesson, window.editor.document)

    def use_samples(self) -> None:
        self._forget()
        if (
            (lesson := self._open_lesson())
            and sample_readers(lesson.document)
            and self._window.is_designing()
        ):
            self.open(lesson)

    def _learn(self, lesson: Lesson, changed: Document) -> None:
        if files := self._course.files_in(lesson.document, changed):
            self._remember(files)

    def _remember(self, files: CourseFiles) -> None:
        self._course.remember(files)
        self._window.banner.say("notice", self._window.welcome.data_note.text())

    def _offer_to_remember(self) -> None:
        """A file chosen in a lesson's reader may be the teacher's, or only an experiment."""
        lesson, known = self._open_lesson(), self._course.files
        files = lesson and self._course.files_in(lesson.document, self._window.editor.document)
        if files and files[:2] not in (self._offered, known and known[:2]):
            self._offered = files[:2]
            message = _("Only this lesson reads {names} so far.", names=_names(files))
            self._window.banner.say(
                "notice", message, [(tr("&Use in All Lessons"), lambda: self._remember(files))]
            )

    def _forget(self) -> None:
        self._course.remember(None)
        self._window.banner.hide()

    def _give_up(self) -> None:
        self._wanted = None

    def _open_lesson(self) -> Lesson | None:
        return self._window.welcome.lessons.get(self._window.files.source.lesson)

    def _note_progress(self) -> None:
        if key := self._window.files.source.lesson:
            mark_done(key)

    def _show_data(self) -> None:
        files = self._course.files
        self._window.welcome.data_note.say(
            tr("All lab lessons now run on {names}.", names=_names(files))
            if files
            else tr("The lab lessons run on sample data until you choose your teacher's files.")
        )
        self._window.commands.refresh()


def _names(files: CourseFiles) -> str:
    return ", ".join(path.name for path in (files.training, files.test) if path)
