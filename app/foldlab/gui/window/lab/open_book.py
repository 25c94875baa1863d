"""The lab book that a window has open: its file, and a draft that outlives a crash.

The book lies unpacked in a folder of the user's, under a lock. While it has unsaved changes the folder also holds
them, with a note of the book's file. A folder with that note and a free lock has lost its window.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from foldlab.assignment.builtin import in_this_language
from foldlab.datafiles.reads import checksum
from foldlab.document.archive import INNER_FOLDER
from foldlab.files import write_text
from foldlab.gui.window.banner import Banner
from foldlab.gui.window.dialogs import ask_for_file, offer_to_save, save_despite_changes
from foldlab.gui.window.frame import WindowFrame
from foldlab.labbook import storage
from foldlab.labbook.model import Book
from foldlab.messages import UserError, _, tr
from foldlab.user_folder import user_folder

DELAY_MS = 500
KEPT_SECONDS = 30 * 24 * 3600
"""How long a crashed window's folder stays even without a draft, since a recovered process may read its data."""


class Workspace:
    """A book's folder, with its lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.note = folder.parent / "unsaved.json"
        self.lock = QLockFile(str(folder.parent / "lock"))
        self.lock.setStaleLockTime(0)  # stale only when its process is gone, however old

    def remove(self) -> None:
        self.lock.unlock()
        storage.remove_folder(self.folder)


class OpenBook(QObject):
    changed = Signal()
    began = Signal()
    """Another book is open."""
    restored = Signal()

    def __init__(self, window: WindowFrame, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._banner = window, banner
        self.book = self._saved = Book()
        self.path: Path | None = None
        self._digest = ""
        self._current: Workspace | None = None
        self._workspaces: list[Workspace] = []
        """Those of earlier books stay until the window closes, since the canvas may still read their data."""
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS, timeout=self.write_draft)

    @property
    def modified(self) -> bool:
        return self.book != self._saved

    @property
    def folder(self) -> Path:
        self._current = self._current or self.new_workspace()
        return self._current.folder

    def new_workspace(self) -> Workspace:
        try:
            workspace = Workspace(storage.new_folder(user_folder() / "books"))
        except OSError as error:
            raise storage.not_stored(error) from error
        workspace.lock.tryLock(0)
        self._workspaces.append(workspace)
        return workspace

    def begin(self, book: Book, workspace: Workspace | None, path: Path | None = None) -> None:
        self._drop_draft()
        book = replace(book, assignment=book.assignment and in_this_language(book.assignment))
        self.book = self._saved = book
        self._current, self.path, self._digest = workspace, path, checksum(path) if path else ""
        self.began.emit()
        self.changed.emit()

    def take_over(self, other: "OpenBook") -> None:
        """After a change of language."""
        modified = other.modified
        self._workspaces += other._workspaces
        self.begin(other.book, other._current, other.path)
        self._digest, self._saved = other._digest, Book() if modified else self.book
        other._workspaces, other._current, other._saved = [], None, other.book
        self.write_draft()
        self.changed.emit()

    def change(self, book: Book) -> None:
        if book != self.book:
            self.book = book
            if not self._timer.isActive():  # a restart would put the draft off while the student keeps typing
                self._timer.start()
            self.changed.emit()

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        if checksum(self.path) in ("", self._digest):
            return self._write(self.path)
        return save_despite_changes(self._window, self.path, self._write, self.save_as)

    @property
    def stem(self) -> str:
        """A name for its files."""
        return (
            self.path.stem
            if self.path
            else f"{self.book.student} {self.book.number}".strip() or tr("Lab book")
        )

    def save_as(self) -> bool:
        path = ask_for_file(self._window, self.stem, storage.BOOK, tr("Lab book"), self.path)
        return path is not None and self._write(path.resolve())

    def _write(self, path: Path) -> bool:
        try:
            storage.save_book(self.book, self.folder, path)
        except UserError as error:
            self._window.banner.say("error", error.message, [(tr("Save &As…"), self.save_as)])
            return False
        self.path, self._digest, self._saved = path, checksum(path), self.book
        self._drop_draft()
        self._window.files.add_recent(path)
        self._window.status.say(tr("Saved {path}", path=str(path)))
        self.changed.emit()
        return True

    def may_close(self) -> bool:
        """Whether the book may go, after asking about unsaved changes."""
        return not self.modified or offer_to_save(
            self._window, tr("Save the changes to the lab book?"), self.save
        )

    def close(self) -> None:
        self._timer.blockSignals(True)
        for workspace in self._workspaces:
            workspace.remove()

    def write_draft(self) -> None:
        self._timer.stop()
        if not self.modified:
            self._drop_draft()
            return
        try:
            storage.write_manifest(self.book, self.folder)
            assert self._current
            write_text(self._current.note, json.dumps([self.path and str(self.path), self._digest]))
        except UserError as error:
            message = _(
                "No copy is being kept in case of a crash, so save often. {reason}", reason=error.message
            )
            self._banner.say("warning", message)

    def _drop_draft(self) -> None:
        if self._current:
            with suppress(OSError):
                self._current.note.unlink()

    def offer_drafts(self) -> None:
        """Offer the newest book that a crashed window left unsaved."""
        if orphan := max(self._orphans(), key=lambda each: each.note.stat().st_mtime, default=None):
            written = time.localtime(orphan.note.stat().st_mtime)
            message = _(
                "Foldlab ended with unsaved changes to a lab book, last made on {date} at {time}.",
                date=time.strftime("%Y-%m-%d", written),
                time=time.strftime("%H:%M", written),
            )
            offers = [
                (tr("Restore the Lab Book"), lambda: self._restore(orphan)),
                (tr("Discard It"), lambda: self._discard(orphan)),
            ]
            self._banner.say("warning", message, offers)

    def _orphans(self) -> Iterator[Workspace]:
        for workspace in map(Workspace, (user_folder() / "books").glob(f"*/{INNER_FOLDER}")):
            if workspace.lock.tryLock(0):
                workspace.lock.unlock()
                if workspace.note.exists():
                    yield workspace
                elif workspace.folder.stat().st_mtime < time.time() - KEPT_SECONDS:
                    workspace.remove()

    def _restore(self, orphan: Workspace) -> None:
        if not (self.may_close() and orphan.lock.tryLock(0)):  # another window may have restored it
            self.offer_drafts()
            return
        try:
            book = storage.read_manifest(orphan.folder)
            path, digest = json.loads(orphan.note.read_bytes())
        except (OSError, ValueError, UserError):
            orphan.lock.unlock()
            message = _('The unsaved work in "{path}" cannot be read.', path=str(orphan.folder))
            self._banner.say("warning", message, [(tr("Discard It"), lambda: self._discard(orphan))])
            return
        self._workspaces.append(orphan)
        self.begin(book, orphan, Path(path) if path else None)
        self._digest, self._saved = digest, Book()
        self.changed.emit()
        self.restored.emit()

    def _discard(self, orphan: Workspace) -> None:
        if orphan.lock.tryLock(0):
            orphan.note.unlink(missing_ok=True)
            orphan.lock.unlock()
        self.offer_drafts()
