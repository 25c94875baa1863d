"""Mark Submissions: running a class's work in the background, and handing the marks back."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject

from foldlab.gui import preferences
from foldlab.gui.file_dialogs import ask_for_folder, ask_to_open, ask_to_save
from foldlab.gui.widgets import tooltip
from foldlab.gui.window.banner import showing_folder
from foldlab.gui.window.dialogs import wait_for, with_ending
from foldlab.gui.window.files import Source
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.lab.lab import KNOWN_ANSWERS, remember_answers
from foldlab.gui.window.lab.marking_page import MarkingPage
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.labbook.storage import ANSWERS
from foldlab.marking.answer_keys import open_answers
from foldlab.marking.marks import Marks, export_marks, write_feedback
from foldlab.marking.session import mark_all
from foldlab.marking.summary import SummaryRow, write_summary
from foldlab.marking.table import TableLine
from foldlab.messages import Problem, UserError, _, tr


class Marking(QObject):
    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window, self._banner, self._worker = window, window.banner, WorkerClient(self, warm=())
        self.page = page = MarkingPage()
        self.source: Path | None = None
        self.running: PendingCall | None = None
        self._temporary = TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True)
        """It lasts as long as the window, since a process that was opened reads its data there."""
        page.again.clicked.connect(self._stop_or_repeat)
        page.answers.clicked.connect(self._choose_answers)
        page.export.clicked.connect(self._export)
        page.feedback.clicked.connect(self._write_feedback)
        page.open.clicked.connect(self._open_process)
        page.table.doubleClicked.connect(self._open_process)
        page.unsaved.connect(self._banner.complain)
        page.model.dataChanged.connect(self._show_status)
        window.closed.connect(self._close)

    def start(self, source: Path) -> bool:
        """Mark a folder or a zip. Returns whether that has begun."""
        try:
            marks = Marks(source)
        except UserError as error:
            self._banner.complain(error.problem)
            return False
        self._worker.abandon(self.running)
        model, self.source = self.page.model, source
        model.begin([], marks)

        def told(news: list[TableLine] | dict[int, SummaryRow]) -> None:
            if isinstance(news, dict):
                model.update(news)
                return
            model.begin(news, marks)
            if any(line.task for line in news) and not any(line.task and line.task.answers for line in news):
                offer = (tr("Choose the Model Answers…"), self._choose_answers)
                self._banner.say(
                    "warning", _("The model answers of this assignment were not found."), [offer]
                )

        def ended(problem: Problem | None) -> None:
            self.running = None
            self._show_status()
            if problem:
                self._banner.complain(problem)

        known = [path for path in map(Path, preferences.text_list(KNOWN_ANSWERS)) if path.is_file()]
        self.running = self._worker.call(
            mark_all, source, known, self.page.seconds.value(), Path(self._temporary.name),
            told=told, done=ended, failed=ended, stopped=ended,
        )  # fmt: skip
        self._banner.hide()
        self._show_status()
        return True

    def _stop_or_repeat(self) -> None:
        if self.running:
            self._worker.stop(self.running)
        elif self.source:
            self.start(self.source)

    def _show_status(self) -> None:
        page, lines, marks = self.page, self.page.model.lines, self.page.model.marks
        assert marks
        done, students = sum(line.done for line in lines), marks.by_student(lines)
        given = [marks.of(each[0]).points is not None for work in students for each in work]
        if self.running or done < len(lines):
            sentence = (
                tr("Checked: {done} of {count}", done=done, count=len(lines)) if lines else tr("Unpacking…")
            )
        else:
            sentence = tr(
                "Submissions: {students}. Marked: {given} of {count}.",
                students=len(students),
                given=sum(given),
                count=len(given),
            )
        page.status.say(sentence)
        page.status.setToolTip(
            tooltip(tr("Points and comments are saved as you type, in {path}", path=str(marks.path)))
        )
        page.again.setText(tr("Stop") if self.running else tr("Check Again"))
        for button in (page.export, page.feedback):
            button.setEnabled(bool(lines) and not self.running)

    def _choose_answers(self) -> None:
        assert self.source
        filters = [f"{tr('Model answers')} (*{ANSWERS})"]
        if path := ask_to_open(self._window, tr("Choose the Model Answers"), self.source.parent, filters):
            try:
                open_answers(path, Path(self._temporary.name))
            except UserError as error:
                self._banner.complain(error.problem)
                return
            remember_answers(path.resolve())
            self.start(self.source)

    def _open_process(self) -> None:
        """It stays confined to its own files, and changes none."""
        line, files = self.page.line, self._window.files
        if not (line and self.page.open.isEnabled()):
            return
        try:
            document = line.submission.open({}, Path(self._temporary.name))
        except UserError as error:
            self._banner.complain(error.problem)
            return
        if files.may_close():
            files.begin(document, Source(self.page.heading.text()))

    def _export(self) -> None:
        model = self.page.model
        assert self.source and model.marks
        kinds = [f"{tr('Marks')} (*.xlsx)", f"{tr('Marks')} (*.csv)"]
        kinds += [f"{tr('The whole table, in English')} (*.{suffix})" for suffix in ("xlsx", "csv")]
        start = self.source.parent / f"{self.source.stem}-{tr('Marks').lower()}"
        if chosen := ask_to_save(self._window, tr("Export Marks"), start, kinds):
            suffix = ".csv" if chosen.path.suffix.lower() == ".csv" else ".xlsx"
            if not (path := with_ending(self._window, chosen.path, suffix)):
                return
            try:
                if chosen.kind < 2:
                    export_marks(model.lines, model.marks, path)
                else:
                    write_summary([line.row for line in model.lines if line.done], path)
            except UserError as error:
                self._banner.complain(error.problem)
                return
            self._banner.say("notice", _("Wrote {path}", path=str(path)), [showing_folder(path.parent)])

    def _write_feedback(self) -> None:
        """Into a new folder, so that no file of the teacher's or of a student's is replaced."""
        assert self.source
        if above := ask_for_folder(self._window, tr("Where Should the Feedback Go?"), self.source.parent):
            names = (f"{self.source.stem}-{tr('feedback')}" + (f"-{n}" if n > 1 else "") for n in count(1))
            folder = next(above / name for name in names if not (above / name).exists())

            def done(written: int) -> None:
                message = _(
                    "Wrote a feedback file for each student ({count}) in {path}",
                    count=written,
                    path=str(folder),
                )
                self._banner.say("notice", message, [showing_folder(folder)])

            model = self.page.model
            wait_for(
                self._banner,
                self._worker,
                tr("Writing the feedback…"),
                done,
                write_feedback,
                model.lines,
                model.marks,
                folder,
            )

    def _close(self) -> None:
        self._worker.close()
        self._temporary.cleanup()
