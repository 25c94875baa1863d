"""The state that the canvas and the panels share: the document, its undo history and the selection."""

from collections.abc import Iterable, Mapping
from typing import Literal

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from foldlab.api import Process
from foldlab.document import Document
from foldlab.plan import Plan

Status = Literal["running", "done", "failed", "paused"]


class Editor(QObject):
    changed = Signal()
    """The document is another one: after an edit, an undo or `reset`."""
    about_to_change = Signal()
    """A gesture in progress must end now."""
    was_reset = Signal()
    """The document is that of another file."""
    selection_changed = Signal()
    entered = Signal()
    """Another operator's subprocesses are open."""
    statuses_changed = Signal()
    said = Signal(str)
    """A sentence for the status line, such as why a wire was refused."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.process = Process(document)
        self.owner = document.root.name
        """The operator whose subprocesses the canvas shows."""
        self.selection: tuple[str, ...] = ()
        self.statuses: Mapping[str, Status] = {}

    @property
    def document(self) -> Document:
        return self.process.document

    @property
    def plan(self) -> Plan:
        return self.process.plan

    @property
    def current(self) -> str:
        """The operator that the panels describe: the last one selected, or else the open one."""
        return self.selection[-1] if self.selection else self.owner

    def edit(self, text: str, document: Document, select: Iterable[str] | None = None) -> None:
        """Make `document` the current one, as one undoable step called `text`."""
        if document != self.document:
            self.history.push(
                _Edit(self, text, document, self.selection if select is None else tuple(select))
            )

    def reset(self, document: Document) -> None:
        """Start on another file, with no history."""
        self.history.clear()
        self.history.setClean()  # clearing leaves an empty stack as it is, even if marked as modified
        self.set_statuses({})
        self.show(document, document.root.name, ())
        self.was_reset.emit()

    def take_over(self, other: "Editor") -> None:
        """Go on where another editor is, with all its undo and redo steps."""
        here, theirs = (self.document, self.owner, self.selection), other.history
        with QSignalBlocker(self):
            for edit in map(theirs.command, range(theirs.count())):
                assert isinstance(edit, _Edit)
                self.show(*edit.before)
                self.history.push(_Edit(self, edit.text(), edit.after[0], edit.after[2]))
            self.history.resetClean()
            if theirs.cleanIndex() >= 0:
                self.history.setIndex(theirs.cleanIndex())
                self.history.setClean()
            self.history.setIndex(theirs.index())
            self.show(*here)
        self.show(other.document, other.owner, other.selection)

    def select(self, names: Iterable[str]) -> None:
        self.show(self.document, self.owner, tuple(names))

    def enter(self, owner: str) -> None:
        self.show(self.document, owner, ())

    def reveal(self, name: str) -> None:
        """Open the subprocess that holds an operator, and select it."""
        place = self.document.places.get(name)
        self.show(self.document, place.owner if place else self.document.root.name, (name,) if place else ())

    def set_statuses(self, statuses: Mapping[str, Status]) -> None:
        self.statuses = statuses
        self.statuses_changed.emit()

    def show(self, document: Document, owner: str, selection: tuple[str, ...]) -> None:
        """Change all three at once, so that no listener sees them disagree."""
        owner = owner if owner in document.nodes else document.root.name
        selection = tuple(name for name in selection if name in document.places)
        changed = document is not self.document
        entered = owner != self.owner
        selected = selection != self.selection
        if changed or entered:
            self.about_to_change.emit()
        if changed:
            self.process = Process(document)
        self.owner, self.selection = owner, selection
        if changed:
            self.changed.emit()
        if entered:
            self.entered.emit()
        if selected:
            self.selection_changed.emit()


class _Edit(QUndoCommand):
    """Undo and redo also return to where the edit was made."""

    def __init__(self, editor: Editor, text: str, document: Document, selection: tuple[str, ...]) -> None:
        super().__init__(text)
        self._editor = editor
        self.before = (editor.document, editor.owner, editor.selection)
        self.after = (document, editor.owner, selection)

    def redo(self) -> None:
        self._editor.show(*self.after)

    def undo(self) -> None:
        self._editor.show(*self.before)
