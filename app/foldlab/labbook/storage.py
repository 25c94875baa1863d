"""A lab book on disk: a zip of `book.json`, data and pictures, and the folder that it is unpacked in.

An assignment, its model answers and a packed hand-in are the same format.
"""

import hashlib
import json
import re
import shutil
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from foldlab.document import archive
from foldlab.files import reason_of, write_text
from foldlab.labbook.model import DATA, PICTURES, Book, BookEntry
from foldlab.labbook.typed_json import typed
from foldlab.messages import UserError, _

FORMAT = 1
MANIFEST = "book.json"
BOOK, ASSIGNMENT, ANSWERS = ".labbook", ".assignment", ".answers"
SUFFIXES = (BOOK, ASSIGNMENT, ANSWERS)
MAX_MANIFEST = 20_000_000
MAX_ENTRIES = 200
MAX_TEXT = 20_000
"""Characters of a heading, a conclusion or a task."""
MAX_PASSAGES, MAX_ROWS, MAX_COLUMNS = 60, 60, 12
"""Of one entry's excerpt."""
_NAME = re.compile("[0-9a-f]{0,64}")


def new_folder(within: Path) -> Path:
    """An empty place for a book. It is named like an unpacked zip, so saving a process copies its data out."""
    folder = within.resolve() / f"foldlab-zip-{uuid.uuid4().hex[:12]}" / archive.INNER_FOLDER
    folder.mkdir(parents=True)
    return folder


def remove_folder(folder: Path) -> None:
    shutil.rmtree(folder.parents[1], ignore_errors=True)


def is_book(path: Path) -> bool:
    """Judged by the ending and, for a zip, by what it holds."""
    if path.suffix.lower() == ".zip":
        try:
            return _manifest_in(path) is not None
        except UserError:
            return False
    return path.suffix.lower() in SUFFIXES


def _manifest_in(path: Path) -> str | None:
    """It may lie in a folder, if the book was unpacked and zipped again by hand."""
    found = [name for name in archive.files_in(path) if name.rpartition("/")[2] == MANIFEST]
    return found[0] if len(found) == 1 else MANIFEST if MANIFEST in found else None


def open_book(path: Path, folder: Path) -> Book:
    """Unpack a book's file into an empty folder. Raises `UserError` if it cannot be read."""
    if path.is_dir():
        book = read_manifest(path)
        copy_files(book, path, folder)
        return book
    manifest = _manifest_in(path)
    if manifest is None:
        raise UserError(_("The file is no lab book or assignment of Foldlab."), "unreadable")
    archive.extract(path, folder, manifest.removesuffix(MANIFEST))
    return read_manifest(folder)


def save_book(book: Book, folder: Path, path: Path, extras: Mapping[str, Path] | None = None) -> None:
    """Write the book and the files that it refers to, and no others. A failure leaves the old file whole."""
    files = {file.relative_to(folder).as_posix(): file for file in _files(book, folder)}
    archive.write_entries({MANIFEST: _manifest(book), **files, **(extras or {})}, path)


def copy_files(book: Book, source: Path, folder: Path) -> None:
    try:
        for file in _files(book, source):
            copy = folder / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    except OSError as error:
        raise not_stored(error) from error


def not_stored(error: OSError) -> UserError:
    message = _("The lab book's files could not be stored ({reason}).", reason=reason_of(error))
    return UserError(message, "unwritable")


def _all_entries(book: Book) -> list[BookEntry]:
    return [*book.entries, *(entry for task in book.tasks for entry in task.answers)]


def _names(book: Book) -> tuple[set[str], set[str]]:
    """Of the data folders, and of the pictures."""
    entries = _all_entries(book)
    data = {entry.data for entry in entries} | {book.assignment.data if book.assignment else ""}
    return data - {""}, {passage.picture for entry in entries for passage in entry.excerpt} - {""}


def _files(book: Book, folder: Path) -> Iterator[Path]:
    data, pictures = _names(book)
    paths = [path for name in data for path in (folder / DATA / name).rglob("*")]
    paths += [picture_file(folder, name) for name in pictures]
    return (
        path
        for path in sorted(paths)
        if path.is_file() and path.resolve() == folder.resolve() / path.relative_to(folder)
    )


def picture_file(folder: Path, name: str) -> Path:
    return folder / PICTURES / f"{name}.png"


def digest(content: bytes) -> str:
    """Short enough for a path on Windows."""
    return hashlib.sha256(content).hexdigest()[:16]


def _manifest(book: Book) -> bytes:
    content = json.dumps({"foldlab_book": FORMAT, **asdict(book)}, ensure_ascii=False, indent=1)
    encoded = content.encode("utf-8", "replace")
    check_limits(book, len(encoded))
    return encoded


def write_manifest(book: Book, folder: Path) -> None:
    write_text(folder / MANIFEST, _manifest(book).decode("utf-8"))


def read_manifest(folder: Path) -> Book:
    try:
        check_limits(Book(), (folder / MANIFEST).stat().st_size)
        data = json.loads((folder / MANIFEST).read_bytes())
        if typed(int, data["foldlab_book"], "foldlab_book") > FORMAT:
            raise UserError(_("A newer Foldlab wrote this file; update Foldlab to open it."), "unreadable")
        book: Book = typed(Book, data)
        if not all(_NAME.fullmatch(name) for names in _names(book) for name in names):
            raise ValueError(DATA)
        if any(len({each.id for each in items}) < len(items) for items in (book.entries, book.tasks)):
            raise ValueError("id")
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        message = _("The lab book is damaged ({reason}); use another copy of it.", reason=str(error)[:100])
        raise UserError(message, "unreadable") from error
    check_limits(book)
    return book


def check_limits(book: Book, size: int = 0) -> None:
    entries = _all_entries(book)
    passages = [passage for entry in entries for passage in entry.excerpt]
    rows = [row for passage in passages for row in (passage.header, *passage.rows)]
    texts = [
        *(
            book.title,
            book.introduction,
            book.student,
            book.number,
            book.assignment.text if book.assignment else "",
        ),
        *(text for task in book.tasks for text in (task.heading, task.text)),
        *(text for entry in entries for text in (entry.heading, entry.conclusion, entry.instructions)),
        *(passage.text for passage in passages),
        *(cell for row in rows for cell in row),
    ]
    for found, limit in (
        ([size], MAX_MANIFEST),
        ([len(book.entries), len(book.tasks), len(entries) - len(book.entries)], MAX_ENTRIES),
        (map(len, texts), MAX_TEXT),
        ((len(entry.excerpt) for entry in entries), MAX_PASSAGES),
        ((len(passage.rows) for passage in passages), MAX_ROWS),
        (map(len, rows), MAX_COLUMNS),
    ):
        if max(found, default=0) > limit:
            message = _(
                "A lab book may hold {entries} entries, {letters} characters in one text and {size} MB of "
                "text in all; shorten it, or split it in two.",
                entries=MAX_ENTRIES,
                letters=MAX_TEXT,
                size=MAX_MANIFEST // 10**6,
            )
            raise UserError(message, "too-large")
