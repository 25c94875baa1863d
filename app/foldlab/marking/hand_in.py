"""The report and the zip that a student hands in. A run made for them changes no file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from foldlab.catalog import installed
from foldlab.checks.run import run_advised
from foldlab.datafiles.copies import gathered
from foldlab.datafiles.relocation import names_files_late
from foldlab.document import Document, serialize
from foldlab.document.archive import INNER_FOLDER, is_own_archive, write_archive
from foldlab.engine import Options, Results
from foldlab.files import check_writable, write_text
from foldlab.messages import UserError, _
from foldlab.plan import bind
from foldlab.report.page import page

PROCESS, REPORT = "process.xml", "report.html"


def write_report(
    document: Document, path: Path, title: str, within: Path | None = None, results: Results | None = None
) -> Results:
    """Report `results`, or else a fresh run, even one that fails. Temporary files go in `within`."""
    check_writable(path, ".html", ".htm")
    with TemporaryDirectory(prefix="foldlab-", dir=within, ignore_cleanup_errors=True) as scratch:
        results = _run(document, Path(scratch)) if results is None else results
    write_text(path, page(title, document, results, Path(scratch)))
    return results


def write_pack(
    document: Document, path: Path, title: str, within: Path | None = None, overwrite: bool = False
) -> Results:
    """The report is made from the packed copy, so it shows what the zip gives on another computer."""
    check_replaceable(path, overwrite)
    with TemporaryDirectory(prefix="foldlab-", dir=within, ignore_cleanup_errors=True) as name:
        temporary = Path(name).resolve()
        folder = temporary / INNER_FOLDER
        folder.mkdir(parents=True)
        late = names_files_late(document)
        reads = _run(document, temporary / "trial").reads if late else ()
        read = {each.text: each.path for each in reads if not each.path.is_relative_to(temporary)}
        packed = gathered(document, folder, read, [PROCESS, REPORT])
        results = write_report(packed, temporary / REPORT, title, temporary)
        (temporary / REPORT).replace(folder / REPORT)
        write_text(folder / PROCESS, serialize(packed))
        write_archive(folder, path)
    return results


def _run(document: Document, scratch: Path) -> Results:
    options = Options(write_anywhere=True, scratch=scratch, checksums=True)
    return run_advised(bind(document, installed()), options)


def check_replaceable(path: Path, overwrite: bool) -> None:
    check_writable(path, ".zip")
    if path.exists() and not overwrite and not is_own_archive(path):
        message = _(
            '"{path}" exists and is not as Foldlab packed it; choose another name, or allow replacing it '
            "(--overwrite on the command line).",
            path=str(path),
        )
        raise UserError(message, "unwritable")
