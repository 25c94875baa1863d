"""Marking for the window. Its worker calls this, and runs each submission in a worker of its own."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from foldlab.engine import Options
from foldlab.marking.answer_keys import answers_near, open_answers
from foldlab.marking.jobs import FileJob, run_job, supervised
from foldlab.marking.submissions import submissions
from foldlab.marking.table import ClassTable
from foldlab.messages import UserError, _
from foldlab.worker import server


def mark_all(source: Path, answers: Sequence[Path], seconds: float, within: Path) -> None:
    """Tells of the table's lines as a list, then of each changed row as a dictionary by line number."""
    found, keys = submissions([str(source)], True, within), []
    for path in (*answers, *answers_near([str(source)])):
        with suppress(UserError):  # the table says which tasks have no model answer
            keys.append(open_answers(path, within))
    with closing(supervised(seconds)) as supervisor:
        table = ClassTable(found, keys, supervisor)
        server.line.tell(table.lines)
        for submission in found:
            server.line.obey()
            outcome = run_job(FileJob(submission, {}, Options(), summarised=True, printed=False), supervisor)
            if outcome.row and outcome.results.error and outcome.results.error.code == "timeout":
                late = _("The run took longer than the time limit of {seconds:g} s.", seconds=seconds)
                outcome = replace(outcome, row=replace(outcome.row, error=late))
            server.line.tell({at: table.lines[at].row for at in table.add(submission, outcome)})
        table.name_copies()
        server.line.tell(dict(enumerate(line.row for line in table.lines)))
