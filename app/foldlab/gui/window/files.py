"""The file behind the open process: new, open, save, and the questions that keep work from being lost."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QWidget
from shiboken6 import isValid

from foldlab import api
from foldlab.datafiles.relocation import file_uses, relocated
from foldlab.datafiles.search import local_path
from foldlab.document import Document
from foldlab.document.archive import PROCESS_SUFFIXES, UNPACKED, processes_in, split_archive
from foldlab.document.notes import note_text
from foldlab.editing.new_nodes import new_document
from foldlab.gui import preferences
from foldlab.gui.canvas.drops import OPENED_SUFFIXES
from foldlab.gui.editor import Editor
from foldlab.gui.file_dialogs import ask_to_open, ask_to_save, documents, patterns
from foldlab.gui.window.banner import Banner
from foldlab.gui.window.dialogs import offer_to_save, save_despite_changes
from foldlab.messages import UserError, _, tr
from foldlab.windows_paths import long_form

MAX_RECENT = 8


@dataclass(frozen=True)
class Source:
    """Where the open process came from."""

    title: str
    path: Path | None = None
    digest: str | None = None
    """Of the file as it was last read or written here."""
    translated: bool = False
    """The title is a lesson's, or says that there is none."""
    lesson: str = ""
    """The key of the lesson that it is an unsaved copy of."""

    def in_this_language(self, document: Document) -> Source:
        if not self.translated:
            return self
        return replace(self, title=note_text(document.root.note).partition("\n")[0] or tr("Untitled"))


def recent_files() -> list[Path]:
    return [Path(text) for text in preferences.text_list("recent")]


def _digest(path: Path) -> str | None:
    try:
        with long_form(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


class Files(QObject):
    changed = Signal()
    """The title, `modified` or the place in the history is another."""
    recent_changed = Signal()
    began = Signal()
    """Another process is open."""
    about_to_read = Signal()
    """Anything half typed must reach the document now."""

    def __init__(self, window: QWidget, editor: Editor, banner: Banner) -> None:
        super().__init__(window)
        self._window = window
        self._banner = banner
        self.editor = editor
        self.source = Source(tr("Untitled"), translated=True)
        self.openers: dict[str, Callable[[Path], bool | None]] = {}
        """By suffix, what opens files other than processes. One that returns False leaves the file to this class."""
        self._noticed: str | None = None
        editor.history.cleanChanged.connect(self._on_history)
        editor.history.indexChanged.connect(self._on_history)

    def _on_history(self) -> None:
        if isValid(self.editor.history):  # it also reports being emptied while it is destroyed
            self.changed.emit()

    def _set_recent(self, paths: list[Path]) -> None:
        preferences.settings().setValue("recent", [str(path) for path in dict.fromkeys(paths)][:MAX_RECENT])
        self.recent_changed.emit()

    def add_recent(self, path: Path) -> None:
        self._set_recent([path, *recent_files()])

    @property
    def modified(self) -> bool:
        return not self.editor.history.isClean()

    def document(self) -> Document:
        """As `located`, with whatever is half typed taken in."""
        self.about_to_read.emit()
        return self.located()

    def located(self) -> Document:
        """The document as its file would hold it. Undo may have gone back to before it moved there."""
        document, path = self.editor.document, self.source.path
        if path and document.folder != path.parent:
            return relocated(replace(document, file_name=path.name), path.parent)
        return document

    def begin(self, document: Document, source: Source, modified: bool = False) -> None:
        self.source = source
        self._banner.hide()
        self.editor.reset(document)
        if modified:
            self.editor.history.resetClean()
        self.changed.emit()
        self.began.emit()

    def new(self) -> None:
        if self.may_close():
            self.begin(new_document(), Source(tr("Untitled"), translated=True))

    def choose_and_open(self) -> None:
        filters = [tr("Foldlab's files ({patterns})", patterns=patterns([*OPENED_SUFFIXES, *self.openers]))]
        if path := ask_to_open(self._window, tr("Open a File"), self._folder(), filters):
            self.open(path)

    def open(self, path: Path) -> None:
        path = path.resolve()
        if (opener := self.openers.get(path.suffix.lower())) and opener(path) is not False:
            return
        if split_archive(path):
            self._open_archive(path)
            return
        # Read first, so that a bad file costs no question, and again, as the answer may have saved to it.
        if self._read(path) and self.may_close() and (document := self._read(path)):
            self.begin(document, self._adopt(path))

    def _open_archive(self, path: Path) -> None:
        """Open a process from a zip: untitled, since its folder is temporary. Saving copies the data out."""
        inner = path
        with suppress(UserError):  # reading it says what is wrong
            if len(names := processes_in(path)) > 1:
                question = tr("The zip holds several processes. Open:")
                name, chosen = QInputDialog.getItem(self._window, path.name, question, names, editable=False)
                if not chosen:
                    return
                inner = path / name
        if (document := self._read(inner)) and self.may_close():
            self.add_recent(path)
            self.begin(document, Source(inner.name))

    def _read(self, path: Path) -> Document | None:
        try:
            return api.load(path).document
        except UserError as error:
            if not path.exists():
                self._set_recent([other for other in recent_files() if other != path])
            self._banner.say("error", _("{file}: {message}", file=path.name, message=error.message))
            return None

    def _adopt(self, path: Path) -> Source:
        self.add_recent(path)
        return Source(path.name, path, _digest(path))

    def save(self) -> bool:
        path = self.source.path
        if path is None:
            return self.save_as()
        if self._foreign_digest():
            return save_despite_changes(self._window, path, self._write, self.save_as)
        return self._write(path)

    def save_as(self) -> bool:
        start = self.source.path or self._folder(*self._own_data()) / "process.xml"
        filters = [tr("Processes ({patterns})", patterns=patterns(PROCESS_SUFFIXES)), tr("All files (*)")]
        chosen = ask_to_save(self._window, tr("Save the Process"), start, filters)
        return chosen is not None and self._write(chosen.path.resolve())

    def _write(self, path: Path) -> bool:
        editor = self.editor
        try:
            saved = api.Process(self.document()).save(path).document
        except UserError as error:
            self._banner.say("error", error.message, [(tr("Save &As…"), self.save_as)])
            return False
        self.source = self._adopt(path)
        if saved != editor.document:
            editor.show(saved, editor.owner, editor.selection)
        editor.history.setClean()
        self._banner.hide()
        self.changed.emit()
        editor.said.emit(tr("Saved {path}", path=str(path)))
        return True

    def may_close(self) -> bool:
        """Whether the open process may go, after asking about unsaved changes."""
        self.about_to_read.emit()
        question = tr('Save the changes to "{title}"?', title=self.source.title)
        return not self.modified or offer_to_save(self._window, question, self.save)

    def notice_changes(self) -> None:
        """Say once that the file on disk is no longer the one that was opened."""
        path, digest = self.source.path, self._foreign_digest()
        if path and digest and digest != self._noticed:
            self._noticed = digest
            message = _('Another program has changed "{file}" since you opened it.', file=path.name)
            self._banner.say("warning", message, [(tr("Re&load"), lambda: self.open(path))])

    def _foreign_digest(self) -> str | None:
        digest = _digest(self.source.path) if self.source.path else None
        return None if digest == self.source.digest else digest

    def _own_data(self) -> list[Path]:
        """The user's data files. A process saved beside them can move with them."""
        document = self.editor.document
        paths = [] if document.folder else [Path(use.text) for use in file_uses(document)]
        return [
            path
            for path in paths
            if not UNPACKED.fullmatch(path.as_posix())
            and path.is_absolute()
            and local_path(Path(), str(path))  # not a share that the user has never chosen
            and os.access(path.parent, os.W_OK)
        ]

    def _folder(self, *likely: Path) -> Path:
        """Where a dialog starts: beside the open file, a `likely` one, or the most recent."""
        near = self.source.path or next(iter([*likely, *recent_files()]), None)
        return near.parent if near else documents()
