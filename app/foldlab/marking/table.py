"""The table of a whole class: a line for each process, entry and unanswered task, filled in as they run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from foldlab.assignment.agreement import LEVELS, Agreement, agreements
from foldlab.assignment.model_answer import ModelAnswer
from foldlab.assignment.seeds import student_seed
from foldlab.assignment.trials import Attempt
from foldlab.labbook.model import Task
from foldlab.marking.answer_keys import AnswerKeys
from foldlab.marking.copies import Work, same_as
from foldlab.marking.downloads import student_in
from foldlab.marking.jobs import JobOutcome
from foldlab.marking.submissions import HandedBook, Submission
from foldlab.marking.summary import SummaryRow
from foldlab.messages import Problem, UserError, Words, _, listed
from foldlab.worker.supervisor import Supervisor

NO_ENTRY = _("no entry")


@dataclass
class TableLine:
    submission: Submission
    """For a task that has no entry, one with only the book."""
    task: Task | None
    key_folder: Path | None
    """Where the task's model answer has its files."""
    row: SummaryRow
    done: bool = False


class ClassTable:
    def __init__(
        self, found: Sequence[Submission], answers: Sequence[HandedBook], supervisor: Supervisor
    ) -> None:
        self._supervisor = supervisor
        books = {each.owner: each.handed for each in found if each.handed}
        self._keys = AnswerKeys(answers, books.values())
        groups: dict[object, list[Submission]] = {}
        for at, each in enumerate(found):
            groups.setdefault(each.handed.folder if each.handed else at, []).append(each)
        self.lines = [line for group in groups.values() for line in self._lines(group)]
        self._works: dict[int, Work] = {}
        self._attempts: dict[int, Attempt] = {}

    def _lines(self, group: Sequence[Submission]) -> Iterator[TableLine]:
        """In the order of the tasks, then the entries that answer none."""
        first = group[0]
        if first.handed is None:
            yield TableLine(
                first, None, None, SummaryRow(file=first.file, ran="", student=student_in(first.file))
            )
            return
        book, key = first.handed.book, self._keys.of(first.handed)
        row = SummaryRow(
            file=first.owner, ran="", student=book.student or student_in(first.file), number=book.number
        )
        left = list(group)
        for task in key.book.tasks:
            own = [each for each in left if each.entry and each.entry.task == task.id]
            left = [each for each in left if each.entry and each.entry.task != task.id]
            for each in own:
                yield TableLine(each, task, key.folder, replace(row, task=task.heading))
            if not own:
                absent = _("The lab book has no entry for this task.")
                empty = first._replace(file=f"{first.owner}/{task.id}", entry=None, fault=None)
                blank = replace(row, task=task.heading, ran=_("no"), error=absent, agrees=NO_ENTRY)
                yield TableLine(empty, task, key.folder, blank, done=True)
        for each in left:
            yield TableLine(each, None, None, replace(row, task=each.entry.heading if each.entry else ""))

    def add(self, submission: Submission, outcome: JobOutcome) -> list[int]:
        """Take a run's outcome, and compare it with the model answer. Returns the lines that have changed."""
        at = next((i for i, line in enumerate(self.lines) if line.submission is submission), None)
        if at is None or outcome.row is None:
            return []
        line, entry = self.lines[at], submission.entry
        known = {name: getattr(line.row, name) for name in ("file", "student", "number", "task")}
        line.row = replace(outcome.row, **known, conclusion=entry.conclusion.strip() if entry else "")
        line.done, self._works[at] = True, Work(submission, outcome.fingerprint, outcome.seed)
        if not (submission.handed and line.task and line.key_folder):
            return [at]
        book = submission.handed.book
        for problem in _remarks(submission.handed, line.task, outcome):
            line.row = line.row.with_mistake(problem)
        if not line.task.answers:
            line.row = replace(line.row, agreement=_("There is no model answer to compare with."))
            return [at]
        if outcome.attempt is None:
            line.row = replace(line.row, agrees=LEVELS["no"] if outcome.results.error else "")
            return [at]
        self._attempts[at] = outcome.attempt
        peers = [
            i
            for i in self._attempts
            if self.lines[i].task is line.task and self.lines[i].submission.owner == submission.owner
        ]
        found = self._judged(
            [self._attempts[i] for i in peers], line.task, line.key_folder, student_seed(book.number)
        )
        for index, (level, reason) in zip(peers, found, strict=True):
            self.lines[index].row = replace(self.lines[index].row, agrees=level, agreement=reason)
        return peers

    def _judged(
        self, attempts: list[Attempt], task: Task, folder: Path, seed: int
    ) -> list[tuple[Words, Words]]:
        with TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True) as scratch:
            try:
                found = self._supervisor.call(_judge, attempts, task, folder, seed, Path(scratch), told=print)
            except UserError as error:
                reason = _("The model answer itself fails. {problem}", problem=error.problem.sentence)
                return [("", reason)] * len(attempts)
        return [(LEVELS[each.level], each.reason) for each in found]

    def name_copies(self) -> None:
        """Fill in `same_as`, among the submissions that have run."""
        for at, names in zip(self._works, same_as(list(self._works.values())), strict=True):
            self.lines[at].row = replace(self.lines[at].row, same_as=listed(names))

    def rows(self) -> list[SummaryRow]:
        """Those that are done."""
        self.name_copies()
        return [line.row for line in self.lines if line.done]


def _judge(attempts: list[Attempt], task: Task, folder: Path, seed: int, scratch: Path) -> list[Agreement]:
    return agreements(attempts, ModelAnswer(task, folder, seed, scratch))


def _remarks(handed: HandedBook, task: Task, outcome: JobOutcome) -> Iterator[Problem]:
    own = student_seed(handed.book.number)
    if outcome.fingerprint and outcome.seed != own:
        message = _("The random seed is not the student's own, which is {seed}.", seed=str(own))
        yield Problem("warning", "foreign-seed", None, message)
    if task.id in handed.book.revealed:
        yield Problem("warning", "saw-solution", None, _("The student looked at the solution."))
