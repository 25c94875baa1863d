"""Load, check and run a process: what Python, the window and the command line all call."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from foldlab.catalog import installed
from foldlab.checks.audit.result import Audit
from foldlab.checks.findings import Inspection
from foldlab.checks.run import inspect_plan, run_advised
from foldlab.datafiles.copies import kept, open_document
from foldlab.datafiles.relocation import real_path, relocated
from foldlab.datafiles.swap import substituted
from foldlab.document import Document, serialize
from foldlab.editing.settings import with_settings
from foldlab.engine import Observer, Options, Results
from foldlab.files import write_text
from foldlab.messages import Problem, UserError, _
from foldlab.plan import Plan, bind
from foldlab.report import display
from foldlab.values.showing import Shown

FilePath = str | PathLike[str]
Shown.display = display


class ProcessWarning(UserWarning):
    """A warning of a run, as Python's `warnings` shows it. `problem` has its code and its operator.

    >>> import warnings
    >>> warnings.simplefilter("ignore", ProcessWarning)  # they stay in `Results.warnings`
    >>> print(ProcessWarning(Problem("warning", "notice", "Read", _("A line was skipped."))))
    Read: A line was skipped. [notice]
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.problem.sentence} [{self.problem.code}]"


@dataclass(frozen=True, eq=False)
class Process:
    """A loaded process. It is immutable: `set`, `with_data` and `save` return another.

    >>> process = load("task.xml")
    >>> process.check()
    []
    >>> process.run().names
    ('Validation',)
    """

    document: Document

    @cached_property
    def plan(self) -> Plan:
        """The document with its operators' declarations, defaults and order."""
        return bind(self.document, installed())

    def set(self, settings: Mapping[str, object]) -> Process:
        """Change parameters.

        Args:
            settings: Values by `"Operator.key"`. Setting a local random seed also switches it on.

        Returns:
            The changed process.

        >>> results = load("task.xml").set({"Validation.number_of_validations": 5}).run()
        >>> len(results[0]["accuracy"].rounds)
        5
        """
        return Process(with_settings(self.document, settings))

    def with_data(self, files: Mapping[str, FilePath], label: str | None = None) -> Process:
        """Give readers other files. How those are written is detected anew.

        Args:
            files: Paths by the reader's name.
            label: A column of the first file. By default it is the old label's name, or else a guess.

        Returns:
            The changed process, whose operators name the new label.

        >>> load("task.xml").with_data({"Read": "mine.csv"}, label="klasa").check()
        []
        """
        paths = {name: real_path(Path(path)) for name, path in files.items()}
        return Process(substituted(self.document, paths, label))

    def save(self, path: FilePath) -> Process:
        """Write the process as XML, with its data paths made relative to the new file.

        Args:
            path: The file to write.

        Returns:
            The process as it was saved.

        >>> load("task.xml").save("copy.xml").document.file_name
        'copy.xml'
        """
        target = Path(path).resolve()
        if target.suffix.lower() == ".zip":
            raise UserError(
                _("A process is saved as .xml; to make a zip, pack it for hand-in."), "unwritable"
            )
        named = replace(self.document, file_name=target.name)
        document = kept(relocated(named, target.parent), target)
        write_text(target, serialize(document))
        return Process(document)

    def report(self, path: FilePath, title: str | None = None) -> Results:
        """Run, and write the process and its results as one HTML page. The run changes no other file.

        Args:
            path: The `.html` file to write.
            title: The page's heading. By default it is the file's name.

        Returns:
            The results. A failure is reported too, and is their `error`.

        >>> load("task.xml").report("task.html").error is None
        True
        """
        from foldlab.marking.hand_in import write_report

        return write_report(self.document, Path(path), title or Path(path).stem)

    def pack(self, path: FilePath, title: str | None = None, *, overwrite: bool = False) -> Results:
        """Run, and write one zip of the process, the data of its enabled readers and its report.

        Args:
            path: The `.zip` file to write.
            title: As for `report`.
            overwrite: Whether to replace a zip that Foldlab did not pack.

        Returns:
            The results, as for `report`.

        >>> from zipfile import ZipFile
        >>> results = load("task.xml").pack("task.zip")
        >>> ZipFile("task.zip").namelist()
        ['data.csv', 'process.xml', 'report.html']
        """
        from foldlab.marking.hand_in import write_pack

        return write_pack(self.document, Path(path), title or Path(path).stem, overwrite=overwrite)

    def inspect(self) -> Inspection:
        """The problems, and what each port will carry."""
        return inspect_plan(self.plan)

    def check(self) -> list[Problem]:
        """Find what will fail or mislead. It may read data files, but it trains and writes nothing.

        Returns:
            The errors, then the warnings.

        >>> [each.code for each in load("task.xml").set({"Read.csv_file": "absent.csv"}).check()]
        ['missing-data']
        """
        return inspect_plan(self.plan, for_fixing=False).problems

    def audit(self, *, seconds: float = math.inf) -> Audit:
        """Run again and again with the labels shuffled at their source, where only a leak can beat chance.

        It writes nothing.

        Args:
            seconds: A limit on the time that it takes.

        Returns:
            Its `scores` have the `real` and the `shuffled` values, `chance` and a `p_value`. Its `problems` are those
            of a run and, for a leak that no other advice explains, `scores-on-noise`.

        >>> load("task.xml").audit().leaks
        False
        """
        from foldlab.checks.audit.run import audit

        return audit(self.plan, seconds=seconds)

    def attempt(self, options: Options | None = None, observer: Observer | None = None) -> Results:
        """Run, and return a failure as the results' `error`."""
        return run_advised(self.plan, options, observer)

    def run(
        self,
        *,
        jobs: int | None = None,
        cluster: str | None = None,
        write_anywhere: bool = False,
        overwrite: bool = False,
    ) -> Results:
        """Run the process. Each of its warnings is also issued as a `ProcessWarning`.

        Args:
            jobs: How many cores to use; all by default. The numbers do not depend on it.
            cluster: The address of a Dask scheduler to run rounds on.
            write_anywhere: Whether operators may write outside the process's folder.
            overwrite: Whether the process may write to a file that it reads.

        Returns:
            The values at the result ports, then a table for each Log.

        Raises:
            UserError: If an operator fails.

        >>> load("task.xml").run(jobs=1)["Validation"].main_name
        'accuracy'
        """
        return _announced(
            self.attempt(Options(jobs, cluster, write_anywhere=write_anywhere, overwrite=overwrite))
        )


def issue(problems: Iterable[Problem], stacklevel: int) -> None:
    """Issue them as Python's warnings. `stacklevel` counts from this function."""
    for problem in problems:
        warnings.warn(ProcessWarning(problem), stacklevel=stacklevel)


def _announced(results: Results) -> Results:
    """Issue the warnings, at the line that called a `run`, and raise the error."""
    issue(results.warnings, 4)
    if results.error:
        raise UserError.of(results.error)
    return results


def load(path: FilePath, within: Path | None = None) -> Process:
    """Open a process.

    Args:
        path: An `.xml`, `.rmp` or `.zip` file.
        within: The folder to unpack a zip in. By default it is a temporary one that goes when Python ends.

    Returns:
        The process, ready to check, change or run.

    Raises:
        UserError: If the file cannot be read.

    >>> list(load("task.xml").document.nodes)[:3]
    ['Process', 'Read', 'Validation']
    """
    return Process(open_document(Path(path), within))


def run(
    path: FilePath,
    settings: Mapping[str, object] | None = None,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    write_anywhere: bool = False,
    overwrite: bool = False,
) -> Results:
    """Load a process, change its parameters and run it.

    Args:
        path: As for `load`.
        settings: As for `Process.set`.
        jobs, cluster, write_anywhere, overwrite: As for `Process.run`.

    Returns:
        The values at the result ports, then a table for each Log.

    Raises:
        UserError: If the file cannot be read or an operator fails.

    >>> results = run("task.xml", {"Validation.leave_one_out": True})
    >>> round(results[0]["accuracy"].value, 2)
    0.7
    """
    options = Options(jobs, cluster, write_anywhere=write_anywhere, overwrite=overwrite)
    return _announced(load(path).set(settings or {}).attempt(options))


def check(path: FilePath) -> list[Problem]:
    """Find what will fail or mislead in a process file, without running it.

    Args:
        path: As for `load`.

    Returns:
        The errors, then the warnings. A file that cannot be read gives one error.

    >>> [problem.severity for problem in check("absent.xml")]
    ['error']
    """
    try:
        return load(path).check()
    except UserError as error:
        return [error.problem]


def hand_in(
    document: Document, path: Path, packed: bool, title: str, within: Path, results: Results | None
) -> Problem | None:
    """What the window has its worker call for a zip, or a report of `results`. It returns the run's error."""
    from foldlab.marking.hand_in import write_pack, write_report

    if packed:  # the file dialog has asked
        return write_pack(document, path, title, within, overwrite=True).error
    return write_report(document, path, title, within, results).error


def inspect(document: Document) -> Inspection:
    """What the window has its worker call after an edit."""
    return Process(document).inspect()
