"""Which processes the arguments of a command stand for, and which data they share."""

import atexit
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from foldlab.datafiles.copies import open_document
from foldlab.datafiles.relocation import file_uses, files_read, texts_written
from foldlab.document import Document, read_file
from foldlab.document.archive import HEAD_BYTES, PROCESS_SUFFIXES, is_process, processes_in, split_archive
from foldlab.editing.settings import with_settings
from foldlab.labbook.model import Book, BookEntry
from foldlab.labbook.storage import BOOK, MANIFEST, is_book, new_folder, open_book
from foldlab.marking.confinement import Confinement, confinement_of, is_shared_data, supplied
from foldlab.marking.downloads import MAX_DEPTH, Unpacker, is_download, student_in
from foldlab.messages import Problem, UserError, _
from foldlab.names import unaccented
from foldlab.windows_paths import long_form


class HandedBook(NamedTuple):
    """A student's lab book, and the temporary folder that it is unpacked in."""

    book: Book
    folder: Path


class Submission(NamedTuple):
    """A process that a command's arguments stand for: a file, one in a zip, or an entry of a lab book."""

    file: str
    """What to call it. The path goes on through any zips around it."""
    confined: bool = False
    """Whether it is somebody else's, and so may read only its own files."""
    home: Path | None = None
    """The top-level subfolder that it came in."""
    owner: str = ""
    """What one student handed in: the zip, book or subfolder that it is part of, or else itself."""
    path: Path | None = None
    """Where it really is, if a download was unpacked."""
    handed: HandedBook | None = None
    entry: BookEntry | None = None
    fault: Problem | None = None
    """Why there is no process to open."""

    def open(self, settings: Mapping[str, object], within: Path | None = None) -> Document:
        """With the teacher's settings, whose files it may read. A zip is unpacked in `within`."""
        if self.fault:
            raise UserError.of(self.fault)
        if self.handed and self.entry:
            original = replace(self.entry.document(self.handed.folder), may_read=None)
        else:
            original = open_document(self.path or Path(self.file), within)
        free = with_settings(original, settings)
        if not self.confined:
            return free
        limits = Confinement(free.base) if self.entry else confinement_of(free, self.home)
        document = replace(free, may_read=limits)
        for use in set(file_uses(free)) - set(file_uses(original)):
            for path in files_read(free, [use]).values():
                document = supplied(document, use.operator, path)
        return document


def submissions(
    arguments: Sequence[str], marking: bool = False, within: Path | None = None
) -> list[Submission]:
    """A folder or a download stands for all that it holds, a zip for its processes and a book for its entries.

    Those are confined, and with `marking` so is a file that is named directly. Downloads and books are unpacked
    in `within`, or else in a temporary folder that goes when Python ends.
    """
    found = [each for text in arguments for each in _Finder(within).named(text)]
    marking = marking or [each.file for each in found] != list(arguments)
    return [each._replace(confined=marking or bool(split_archive(Path(each.file)))) for each in found]


@cache
def _until_exit() -> Path:
    folder = Path(mkdtemp(prefix="foldlab-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class _Finder:
    def __init__(self, within: Path | None) -> None:
        self._within = within

    @cached_property
    def _unpacker(self) -> Unpacker:
        return Unpacker(self._within or _until_exit())

    def named(self, text: str) -> list[Submission]:
        """An empty folder stands for itself, so that it gets its error."""
        if os.path.isdir(text) and not os.path.isfile(Path(text, MANIFEST)):  # noqa: PTH112, PTH113
            return list(self._folder(Path(text), Path(text), 0)) or [Submission(text, owner=text)]
        return list(self._file(Submission(text, owner=text), Path(text), 0))

    def _folder(self, folder: Path, name: Path, depth: int) -> Iterator[Submission]:
        """In a download, also an unpacked one, a student's folder that holds nothing to mark still gets its row."""
        paths = list(_walk(folder))
        used = {path.relative_to(folder).parts[:1] for path in paths}
        homes = (path for path in folder.glob("[!.]*") if depth == 1 or student_in(path.name))
        paths += [path for path in homes if path.is_dir() and (path.name,) not in used]
        for path in sorted(paths, key=lambda path: _natural(str(path))):
            inner = path.relative_to(folder)
            home = (folder / inner.parts[0]).resolve() if len(inner.parts) > 1 else None
            file, loose = str(name / inner), home and path.suffix.lower() in PROCESS_SUFFIXES
            owner = str(name / inner.parent) if loose else file
            if home and student_in(home.name):
                owner = str(name / home.name)
            found = Submission(file, home=home, owner=owner, path=path if depth else None)
            yield from self._file(found, path, depth)

    def _file(self, found: Submission, path: Path, depth: int) -> Iterator[Submission]:
        path = long_form(path)
        is_zip = split_archive(path) == (path, None)
        try:
            if os.path.isdir(path) and not (path / MANIFEST).is_file():  # noqa: PTH112
                names = ", ".join(sorted(each.name for each in path.iterdir())[:5])
                raise UserError(_("There is no lab book, zip or process here, only: {names}.", names=names))
            if is_zip and depth < MAX_DEPTH and is_download(path):
                inner = list(self._folder(self._unpacker.download(path), Path(found.file), depth + 1))
                yield from inner or [found]
            elif os.path.isfile(path / MANIFEST) or (os.path.isfile(path) and is_book(path)):  # noqa: PTH113
                yield from self._book(found, path)
            elif is_zip and len(names_inside := _processes(path)) > 1:
                for name in sorted(names_inside, key=_natural):
                    yield found._replace(file=f"{found.file}/{name}", path=found.path and found.path / name)
            else:
                yield found
        except UserError as error:
            yield found._replace(fault=error.problem)

    def _book(self, found: Submission, path: Path) -> Iterator[Submission]:
        if path.is_file():
            self._unpacker.count(path)
        folder = new_folder(self._unpacker.within)
        book = open_book(path, folder)
        found = found._replace(owner=found.file, handed=HandedBook(book, folder))
        if not book.entries:
            yield found._replace(fault=UserError(_("The lab book has no entries.")).problem)
        for number, entry in enumerate(book.entries, 1):
            yield found._replace(file=f"{found.file}/{number}", entry=entry)


def _processes(path: Path) -> list[str]:
    with suppress(UserError):  # its own run says what is wrong
        return processes_in(path)
    return []


def inputs_of(files: Sequence[str]) -> frozenset[Path]:
    """The data files that exist now and that one of the processes reads but does not write."""
    inputs: set[Path] = set()
    for file in filter(os.path.isfile, files):
        with suppress(UserError):  # its own run says what is wrong
            document = read_file(Path(file))
            uses = list(file_uses(document))
            written = texts_written(uses)
            inputs |= {
                path.resolve() for text, path in files_read(document, uses).items() if text not in written
            }
    return frozenset(filter(is_shared_data, inputs))


def _walk(folder: Path) -> Iterator[Path]:
    """A folder that is an unpacked lab book counts as one file."""
    top = long_form(folder, always=True)  # else Windows would hide what lies deep inside
    for above, folders, names in os.walk(top):
        here = folder / Path(above).relative_to(top)
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        if MANIFEST in names:
            folders.clear()
            yield here
        else:
            yield from (here / name for name in names if _is_submission(Path(above, name)))


def _is_submission(path: Path) -> bool:
    suffix = path.suffix.lower()
    if path.name.startswith(".") or suffix not in (".zip", BOOK, *PROCESS_SUFFIXES) or not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return suffix not in PROCESS_SUFFIXES or is_process(path.name, file.read(HEAD_BYTES))
    return True


def _natural(text: str) -> list[str]:
    """2 comes before 10, and ą beside a."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", unaccented(text))]
