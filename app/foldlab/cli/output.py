"""Where the commands print: JSON Lines for programs, or text for people."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from foldlab.checks.audit.result import Audit
from foldlab.engine import Results
from foldlab.files import reason_of
from foldlab.messages import Problem, Words, _, tr
from foldlab.report.json_lines import problems_line, results_line
from foldlab.values.blocks import Paragraph

# Plain strings, so that JSON names a file as it was given. On Windows, Click expands wildcards itself.
files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")


PIPE_CLOSED = 141
"""The exit status that shells give a program whose reader has gone."""


@contextmanager
def _writing() -> Iterator[None]:
    """End quietly when the reader has had enough, as `head` does, and with a sentence on any other failure."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again on exit
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:  # the latter on Windows
            sys.exit(PIPE_CLOSED)
        sys.exit(
            tr("The output could not be written ({reason}); send it elsewhere.", reason=reason_of(error))
        )


class JsonOutput:
    def results(self, file: str, results: Results) -> None:
        self._write(results_line(file, results))

    def problems(self, file: str, problems: Sequence[Problem]) -> None:
        self._write([problems_line(file, problems)])

    def audit(self, file: str, audit: Audit) -> None:
        self._write([problems_line(file, audit.problems, scores=audit.json()["scores"])])

    @_writing()
    def _write(self, pieces: Iterable[bytes]) -> None:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()


class TextOutput:
    """A run's warnings and error go to the error stream. `headed` names each file before its results."""

    def __init__(self, headed: bool = False) -> None:
        from foldlab.report import terminal  # Rich is slow to import, and JSON does without it

        self._terminal, self._headed = terminal, headed
        self._out, self._errors = terminal.console(sys.stdout), terminal.console(sys.stderr)

    @_writing()
    def results(self, file: str, results: Results) -> None:
        if self._headed:
            self.say(f"== {file}", "bold cyan")
        self._terminal.print_results(self._out, results)
        if not results.values and not results.error:
            self.say(_("The process ran but delivered nothing; connect an output to a result port."))
        self._terminal.print_problems(self._errors, results.problems, file if self._headed else "")

    @_writing()
    def problems(self, file: str, problems: Sequence[Problem]) -> None:
        if not problems:
            self.say(_("{file}: no problems found", file=file))
        self._terminal.print_problems(self._out, problems, file)

    @_writing()
    def audit(self, file: str, audit: Audit) -> None:
        if audit.scores:
            remarks = [Paragraph(remark, "note") for each in audit.scores for remark in each.remarks]
            self._terminal.print_blocks(self._out, [audit.table(file), *remarks])
        self.problems(file, audit.problems)

    @_writing()
    def say(self, words: Words, style: str = "") -> None:
        self._out.print(self._terminal.line(words, style), soft_wrap=True)

    def remarks(self, problems: Sequence[Problem]) -> None:
        self._terminal.print_problems(self._errors, problems, "")


def output(as_json: bool, files: Sequence[str]) -> JsonOutput | TextOutput:
    return JsonOutput() if as_json else TextOutput(headed=len(files) > 1)
