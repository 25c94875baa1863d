"""A copy of the unsaved work, which outlives a crash.

Each window keeps one draft and holds a lock beside it. A draft whose lock can be taken has lost its window.
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from foldlab.document import Document, parse, serialize
from foldlab.files import write_text
from foldlab.gui.window.banner import Banner
from foldlab.gui.window.files import Files, Source
from foldlab.messages import UserError, _, tr
from foldlab.user_folder import user_folder

DELAY_MS = 500


class _DraftFile:
    """A draft's file, with its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # stale only when its process is gone, however old

    def empty(self) -> None:
        self.path.unlink(missing_ok=True)
        self.lock.unlock()


@dataclass(frozen=True)
class _Orphan:
    slot: _DraftFile
    document: Document
    source: Source
    written: datetime


class Recovery(QObject):
    def __init__(self, files: Files, banner: Banner) -> None:
        super().__init__(files)
        self._files = files
        self._banner = banner
        self._folder = user_folder() / "unsaved"
        self._slot = _DraftFile(self._folder / f"{uuid.uuid4().hex}.json")
        self._orphans: list[_Orphan] = []
        self._complained = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS, timeout=self.write)
        files.changed.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():  # a restart would put the copy off while edits keep coming
            self._timer.start()

    def write(self) -> bool:
        """Bring the draft up to date, and say whether that worked."""
        self._timer.stop()
        document, source = self._files.editor.document, self._files.source
        try:
            if not self._files.modified:
                self._slot.empty()
                return True
            self._folder.mkdir(parents=True, exist_ok=True)
            if not self._slot.lock.isLocked():
                self._slot.lock.tryLock(0)
            draft = {"xml": serialize(document), "folder": document.folder, **vars(source)}
            write_text(self._slot.path, json.dumps(draft, default=str))
        except (OSError, UserError) as error:
            if not self._complained:
                message = _(
                    "No copy is being kept in case of a crash, so save often. {reason}", reason=str(error)
                )
                self._banner.say("warning", message)
            self._complained = True
            return False
        return True

    def close(self) -> None:
        """The user has saved or given up this window's work. Drafts that were only offered stay."""
        self._timer.blockSignals(True)
        with suppress(OSError):
            self._slot.empty()
        for orphan in self._orphans:
            orphan.slot.lock.unlock()

    def offer(self) -> None:
        """Offer what crashed windows left, the newest first."""
        self._orphans = sorted(self._find(), key=lambda orphan: orphan.written)
        self._offer_next()

    def _find(self) -> Iterator[_Orphan]:
        for slot in map(_DraftFile, self._folder.glob("*.json")):
            if not slot.lock.tryLock(0):
                continue
            try:
                draft = json.loads(slot.path.read_text(encoding="utf-8"))
                folder, path = (draft[key] and Path(draft[key]) for key in ("folder", "path"))
                written = datetime.fromtimestamp(slot.path.stat().st_mtime)
                document = parse(draft["xml"], folder)
                if path:
                    document = replace(document, file_name=path.name)
                yield _Orphan(slot, document, Source(draft["title"], path, draft["digest"]), written)
            except (OSError, ValueError, LookupError, TypeError, UserError):
                message = _('The unsaved work in "{path}" cannot be read.', path=str(slot.path))
                self._banner.say("warning", message, [(tr("&Discard"), slot.empty)])

    def _offer_next(self) -> None:
        if self._orphans:
            orphan = self._orphans[-1]
            message = _(
                'Foldlab ended with unsaved changes to "{title}", last made on {date} at {time}.',
                title=orphan.source.title,
                date=f"{orphan.written:%Y-%m-%d}",
                time=f"{orphan.written:%H:%M}",
            )
            self._banner.say(
                "warning", message, [(tr("Rest&ore"), self._restore), (tr("&Discard"), self._discard)]
            )

    def _restore(self) -> None:
        orphan = self._orphans[-1]
        if not self._files.may_close():
            self._offer_next()
            return
        self._files.begin(orphan.document, orphan.source, modified=True)
        if self.write():  # the old draft goes only once the new one is safe
            self._discard()

    def _discard(self) -> None:
        self._orphans.pop().slot.empty()
        self._offer_next()
