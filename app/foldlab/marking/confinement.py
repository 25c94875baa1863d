"""Which files a submission may read while it is being marked."""

import re
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from foldlab.datafiles.nested_processes import own_path
from foldlab.document import Document
from foldlab.document.archive import HEAD_BYTES, PROCESS_SUFFIXES, UNPACKED
from foldlab.labbook.storage import SUFFIXES as BOOK_SUFFIXES

_NOT_DATA = (*PROCESS_SUFFIXES, ".zip", ".html", ".htm", ".pdf", ".marks", *BOOK_SUFFIXES)
_SUMMARY_HEADER = re.compile(
    rb"\bfile\b.{1,200}?\bran\b.{1,200}?\berror\b.{1,200}?\bvalidation\b"
    rb"|\bstudent\b.{1,300}?\b(file|plik)\b.{1,200}?\b(total points|suma punkt)",
    re.DOTALL,
)
"""How the summary begins, and the exported marks in either language."""
_WORKBOOK_TEXTS = ("xl/sharedStrings.xml", "xl/worksheets/sheet1.xml")


@dataclass(frozen=True)
class Confinement:
    """A `Document.may_read`. All paths are without links."""

    folder: Path
    shared: bool = False
    """Whether others use the folder too, so that only its data files count."""
    deep: bool = True
    """Whether its subfolders count."""
    withheld: frozenset[Path] = frozenset()
    """Files and folders in it that do not."""
    supplied: frozenset[tuple[str, Path]] = frozenset()
    """The teacher's files, each with an operator that may read it."""

    def __call__(self, path: Path, operator: str | None) -> bool:
        path = path.resolve()
        if any(path == file and operator in (None, reader) for reader, file in self.supplied):
            return True
        inside = path.is_relative_to(self.folder) if self.deep else path.parent == self.folder
        if not inside or not self.withheld.isdisjoint((path, *path.parents)):
            return False
        return not self.shared or is_shared_data(path)


def confinement_of(document: Document, home: Path | None) -> Confinement:
    """To its zip, or else to its `home`, or else to the data files beside it."""
    path = own_path(document)
    if unpacked := UNPACKED.fullmatch(path.as_posix()):
        return Confinement(path.parents[unpacked[1].count("/")])
    return Confinement(home) if home else Confinement(path.parent, shared=True, deep=False)


def supplied(document: Document, operator: str, path: Path) -> Document:
    """Let one operator read a file of the teacher's."""
    if not isinstance(before := document.may_read, Confinement):
        return document
    return replace(
        document, may_read=replace(before, supplied=before.supplied | {(operator, path.resolve())})
    )


def is_shared_data(path: Path) -> bool:
    """Not a hidden file, somebody's process or report, or a summary of marks."""
    if path.name.startswith(".") or path.suffix.lower() in _NOT_DATA:
        return False
    try:
        with path.open("rb") as file:
            if not zipfile.is_zipfile(file):
                file.seek(0)
                return not _SUMMARY_HEADER.search(file.readline(HEAD_BYTES).replace(b"\0", b""))
            with zipfile.ZipFile(file) as workbook:
                names = set(workbook.namelist()).intersection(_WORKBOOK_TEXTS)
                return not any(_SUMMARY_HEADER.search(workbook.open(name).read(HEAD_BYTES)) for name in names)
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError):
        return True  # its reader says what is wrong with it
