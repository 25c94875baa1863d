"""Running one file for the command line, here or in a worker that can be killed."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from foldlab.assignment.seeds import seed_of
from foldlab.catalog import installed
from foldlab.checks.run import run_advised
from foldlab.document import Document
from foldlab.engine import Observer, Options, Results
from foldlab.files import write_text
from foldlab.marking.confinement import Confinement
from foldlab.marking.submissions import Submission
from foldlab.marking.teacher_data import Exchange, exchanged
from foldlab.messages import Message, Problem, UserError, _, listed
from foldlab.plan import Plan, bind

if TYPE_CHECKING:
    from foldlab.assignment.trials import Attempt
    from foldlab.marking.summary import SummaryRow
    from foldlab.worker.supervisor import Supervisor

_LIBRARIES = ("pandas", "pyarrow.csv", "scipy.stats", "sklearn.linear_model")
_SHORT_SECONDS = 30
_AUDIT_SHARE = 0.9
"""How much of the time limit the run and its audit aim to use."""
LOOSE = _("loose process: it may read only the shared data files directly beside it")


@dataclass(frozen=True)
class FileJob:
    submission: Submission
    settings: Mapping[str, str]
    options: Options
    exchange: Exchange | None = None
    report: Path | None = None
    summarised: bool = False
    """Whether a row is wanted."""
    printed: bool = True
    """Whether the values are wanted."""


@dataclass(frozen=True)
class JobOutcome:
    results: Results
    row: SummaryRow | None = None
    fingerprint: str = ""
    seed: int | None = None
    attempt: Attempt | None = None
    """Of a lab book's entry that ran as it was handed in."""


def run_job(
    job: FileJob, supervisor: Supervisor | None = None, observer: Observer | None = None
) -> JobOutcome:
    """The temporary folder is made here, since a worker that is killed cannot remove it."""
    if not (supervisor or job.submission.confined):
        return _perform(job, None, observer)
    with TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True) as temporary:
        if supervisor is None:
            return _perform(job, Path(temporary), observer)
        told = [JobOutcome(Results())]
        try:
            return supervisor.call(
                _perform_in_worker, job, Path(temporary), supervisor.seconds, told=told.append
            )
        except UserError as error:
            last = told[-1]
            return last if last.row and last.row.seconds >= 0 else _failure(job, error.problem, last)


def supervised(seconds: float) -> Supervisor:
    """A short timeout must not go on imports, so they come first."""
    from foldlab.worker.supervisor import Supervisor

    return Supervisor(seconds, _LIBRARIES if seconds < _SHORT_SECONDS else ())


def _perform_in_worker(job: FileJob, temporary: Path, seconds: float) -> JobOutcome:
    from foldlab.worker import server

    def portable(outcome: JobOutcome) -> JobOutcome:
        results = outcome.results.portable() if job.printed else Results(error=outcome.results.error)
        return replace(outcome, results=results)

    return portable(_perform(job, temporary, None, lambda each: server.line.tell(portable(each)), seconds))


def _perform(
    job: FileJob,
    temporary: Path | None,
    observer: Observer | None,
    tell: Callable[[JobOutcome], None] | None = None,
    seconds: float = math.inf,
) -> JobOutcome:
    """`tell` hears how far it has come, in case it is ended. A row that has its `seconds` lacks only the audit."""
    began, outcome = time.perf_counter(), JobOutcome(Results())
    replaced: list[Message] = []
    try:
        document = job.submission.open(job.settings, temporary)
        if job.exchange:
            document, replaced = exchanged(document, job.exchange)
    except UserError as error:
        return _failure(job, error.problem, outcome)
    plan = bind(document, installed())
    options = replace(job.options, checksums=job.summarised or job.report is not None)
    if job.summarised and tell:
        from foldlab.marking import summary
        from foldlab.marking.fingerprints import fingerprint

        row = replace(summary.outline(plan), replaced=listed(replaced, " "))
        tell(outcome := JobOutcome(Results(), row, fingerprint(plan), seed_of(document)))
    if temporary and job.submission.confined and not options.write_anywhere:
        options = replace(options, scratch=temporary / "scratch")
    with redirect_stdout(sys.stderr):  # a library's prints are not results
        if outcome.row and job.submission.entry and temporary and not (job.settings or replaced):
            outcome = _rerun_entry(job.submission, plan, options, outcome, temporary)
        else:
            results = run_advised(plan, options, observer)
            outcome = replace(
                outcome,
                results=results,
                row=outcome.row and summary.completed(outcome.row, plan, results, options.scratch),
            )
    results = outcome.results
    if outcome.row:
        row = outcome.row
        if isinstance(document.may_read, Confinement) and document.may_read.shared:
            row = replace(row, data=listed([row.data, LOOSE]))
        row = replace(row, file=job.submission.file, seconds=round(time.perf_counter() - began, 2))
        outcome = replace(outcome, row=row)
    notices = [Problem("warning", "replaced-data", None, message) for message in replaced]
    if options.scratch and options.scratch.exists():
        message = _("The files that the process wrote were not kept; to keep them, run its .xml file alone.")
        notices.append(Problem("warning", "notice", None, message))
    results = replace(results, warnings=(*notices, *results.warnings))
    outcome = replace(outcome, results=_reported(job, document, results, options.scratch))
    if outcome.row and tell and not results.error:
        from foldlab.marking.audits import audited, unaudited

        tell(replace(outcome, row=unaudited(outcome.row)))
        left = _AUDIT_SHARE * seconds - (time.perf_counter() - began)
        with redirect_stdout(sys.stderr):
            outcome = replace(outcome, row=audited(outcome.row, plan, results, options, left))
    return outcome


def _rerun_entry(
    submission: Submission, plan: Plan, options: Options, so_far: JobOutcome, temporary: Path
) -> JobOutcome:
    """Run a lab book's entry, and say whether it gives the numbers that the book shows."""
    from foldlab.assignment.trials import attempt, trial_run
    from foldlab.marking import summary
    from foldlab.marking.reproduction import discrepancy

    assert submission.entry and submission.handed and so_far.row
    run, results = attempt(plan, options)
    row = summary.completed(so_far.row, plan, results, options.scratch)
    reason = discrepancy(
        submission.entry, submission.handed.folder, run, lambda: trial_run(plan.document, temporary)
    )
    if reason and not results.error:
        row = row.with_mistake(Problem("warning", "not-reproduced", None, reason))
    return replace(
        so_far,
        results=results,
        row=replace(row, reproduces=summary.NO if reason else summary.YES),
        attempt=run,
    )


def _failure(job: FileJob, error: Problem, so_far: JobOutcome) -> JobOutcome:
    if job.summarised:
        from foldlab.marking.summary import NO, SummaryRow

        row = replace(so_far.row or SummaryRow(), file=job.submission.file).failed(error)
        so_far = replace(so_far, row=replace(row, reproduces=NO if job.submission.entry else ""))
    return replace(so_far, results=_reported(job, None, Results(error=error), None))


def _reported(job: FileJob, document: Document | None, results: Results, scratch: Path | None) -> Results:
    """A report that cannot be written is the file's error."""
    if job.report:
        from foldlab.report.page import page

        try:
            write_text(job.report, page(Path(job.submission.file).name, document, results, scratch))
        except UserError as error:
            return Results(warnings=results.problems, error=error.problem)
    return results
