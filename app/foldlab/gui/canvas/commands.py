"""Each thing that the user can do to the process, as one undoable step with a name."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from foldlab.catalog import installed
from foldlab.document import Document, Note, Place, Wire, edits, notes
from foldlab.document.edits import Point
from foldlab.editing import clipboard, layout, placement, rename, replacement, wiring, wrap
from foldlab.editing.grouping import group_in_training
from foldlab.gui.editor import Editor
from foldlab.messages import UserError, tr
from foldlab.plan.ports import Pin, Ports
from foldlab.report.diagram import UNSIZED_NOTE_WIDTH, note_height


class CanvasCommands:
    def __init__(self, editor: Editor, refuse: Callable[[str], None]) -> None:
        self.editor = editor
        self.refuse = refuse

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def _ports(self) -> Ports:
        return Ports(self.document)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """A `UserError` ends the block, and is shown as the reason."""
        try:
            yield
        except UserError as error:
            self.refuse(str(error))

    def add_plain(self, place: Place, kind: str, position: Point, wire: Wire | None) -> None:
        """Add a dragged operator, unwired as the lab sheet expects. Only a learner in a comparison wires itself."""
        if wire is None and placement.competes(self._ports, place, kind):
            self.add_wired(place, kind, None, position)
            return
        document, name = placement.add_plain(self.document, place, kind, position)
        self.editor.edit(tr("Add {name}", name=name), self._inserted(document, name, wire), [name])

    def add_wired(
        self, place: Place, kind: str, anchor: Pin | Wire | str | None, position: Point | None
    ) -> None:
        document, name = placement.add_wired(self.document, place, kind, anchor, position)
        self.editor.edit(tr("Add {name}", name=name), self._grouped(document, place), [name])
        self.editor.reveal(name)

    def _inserted(self, document: Document, name: str, wire: Wire | None) -> Document:
        spliced = wiring.splice(document, name, wire) if wire else None
        if spliced is None:
            return document
        return self._grouped(wiring.settle(Ports(spliced), name), document.places[name])

    def _grouped(self, document: Document, place: Place) -> Document:
        return group_in_training(self.document, document, place)

    def join(self, first: Pin, second: Pin, instead: Wire | None = None) -> None:
        document = edits.disconnect(self.document, first.place, [instead]) if instead else self.document
        with self._refusing():
            self.editor.edit(tr("Connect"), wiring.join(document, first, second))

    def disconnect(self, place: Place, wires: Collection[Wire]) -> None:
        self.editor.edit(tr("Disconnect"), edits.disconnect(self.document, place, wires))

    def move(
        self,
        place: Place,
        operators: Mapping[str, Point],
        stickies: Mapping[int, Point],
        wire: Wire | None = None,
    ) -> None:
        """Move operators and notes. With a `wire`, the one operator is inserted into it."""
        old = notes.notes_in(self.document, place)
        moved = {index: replace(old[index], x=round(x), y=round(y)) for index, (x, y) in stickies.items()}
        document = notes.change_notes(
            edits.move(layout.pinned(self._ports, place), place, operators), place, moved
        )
        if wire:
            (name,) = operators
            self.editor.edit(tr("Insert {name}", name=name), self._inserted(document, name, wire))
        else:
            self.editor.edit(tr("Move"), document)

    def delete(self, place: Place, names: Collection[str], stickies: Collection[int]) -> None:
        document = wiring.delete(self.document, place, names) if names else self.document
        self.editor.edit(tr("Delete"), notes.change_notes(document, place, dict.fromkeys(stickies)), [])

    def rename(self, old: str, new: str) -> None:
        name = " ".join(new.split())
        with self._refusing():
            document = rename.rename(self.document, old, name)
            self.editor.edit(tr("Rename {name}", name=old), document, [name])

    def set_enabled(self, names: Collection[str], enabled: bool) -> None:
        self.editor.edit(
            tr("Enable") if enabled else tr("Disable"), edits.set_enabled(self.document, names, enabled)
        )

    def toggle_breakpoint(self, name: str, moment: str) -> None:
        wanted = moment not in edits.breakpoints(self.document.nodes[name])
        text = tr("Add Breakpoint") if wanted else tr("Remove Breakpoint")
        self.editor.edit(text, edits.set_breakpoint(self.document, name, moment, wanted))

    def replace(self, old: str, kind: str) -> None:
        document, name = replacement.replace_operator(self.document, old, kind)
        lost = replacement.losses(self.document, document, old)
        self.editor.edit(tr("Replace {name}", name=old), document, [name])
        if lost:
            self.refuse(" ".join(map(str, lost)))

    def wrap(self, names: Collection[str], kind: str) -> None:
        with self._refusing():
            document, name = wrap.wrap(self.document, names, kind)
            self.editor.edit(tr("Move into {name}", name=installed()[kind].name), document, [name])

    def copy(self, place: Place, names: Collection[str], stickies: Collection[int]) -> bool:
        with self._refusing():
            text = clipboard.copy(self.document, place, names, stickies)
            QGuiApplication.clipboard().setText(text)
            return True
        return False

    def paste(self, place: Place, position: Point | None) -> None:
        text = QGuiApplication.clipboard().text().lstrip("\ufeff \t\r\n")
        if not text.startswith("<"):
            self.refuse(tr("The clipboard holds no operators; copy some, or the XML of a process."))
            return
        with self._refusing():
            self.editor.edit(tr("Paste"), *clipboard.paste(self.document, place, text, position))

    def duplicate(self, place: Place, names: Collection[str], stickies: Collection[int]) -> None:
        with self._refusing():
            text = clipboard.copy(self.document, place, names, stickies)
            self.editor.edit(tr("Duplicate"), *clipboard.paste(self.document, place, text))

    def tidy(self, places: Iterable[Place]) -> None:
        document = self.document
        for place in places:
            document = layout.tidy(Ports(document), place)
        self.editor.edit(tr("Tidy Layout"), document)

    def add_note(self, place: Place, text: str, position: Point) -> None:
        if text.strip():
            note = _roomy(notes.new_note(text, position))
            self.editor.edit(tr("Add Note"), notes.add_note(self.document, place, note))

    def write_note(self, place: Place, index: int, text: str) -> None:
        """Set a note's text. Empty text removes the note."""
        markup = notes.markup_of(text)
        self.change_note(place, index, lambda note: _roomy(replace(note, markup=markup)) if markup else None)

    def resize_note(self, place: Place, index: int, width: float, height: float) -> None:
        width, height = max(round(width), notes.SMALLEST[0]), max(round(height), notes.SMALLEST[1])
        self.change_note(place, index, lambda note: replace(note, width=width, height=height))

    def change_note(self, place: Place, index: int, change: Callable[[Note], Note | None]) -> None:
        note = change(notes.notes_in(self.document, place)[index])
        self.editor.edit(tr("Edit Note"), notes.change_notes(self.document, place, {index: note}))

    def set_operator_note(self, name: str, text: str) -> None:
        self.editor.edit(tr("Edit Note"), notes.set_operator_note(self.document, name, text))

    def add_subprocess(self, owner: str) -> None:
        count = len(self._ports.places(owner))
        self.editor.edit(tr("Add Subprocess"), edits.add_subprocess(self.document, Place(owner, count)))

    def remove_subprocess(self, place: Place) -> None:
        self.editor.edit(tr("Remove Subprocess"), edits.remove_subprocess(self.document, place), [])


def _roomy(note: Note) -> Note:
    """The note, made tall enough for its text."""
    needed = note_height(notes.plain_text(note.markup), note.width or UNSIZED_NOTE_WIDTH)
    return replace(note, height=max(note.height or 0, needed))
