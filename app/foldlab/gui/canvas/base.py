"""What the canvas's gestures, menus and prompts share: its panes, the selection, the commands and the overlays."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QWidget

from foldlab.document import Place, Wire
from foldlab.document.edits import Point
from foldlab.gui.canvas.commands import CanvasCommands
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem
from foldlab.gui.canvas.overlays import Callout, Chooser, InlineEditor
from foldlab.gui.canvas.sheet import Sheet
from foldlab.gui.editor import Editor
from foldlab.messages import Problem, tr
from foldlab.plan.ports import Pin, Ports


class CanvasBase(QWidget):
    activated = Signal(str)
    """An operator without subprocesses was double-clicked."""
    data_dropped = Signal(object, object, object)
    """The path of a data file, and the place and position for its reader."""
    file_dropped = Signal(Path)
    """The path of a process file."""
    view_requested: Signal = Signal(object)
    """The Pin of an output whose value the user wants to see."""
    selection_shown = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self.port_details: Callable[[Pin], str] = lambda output: ""
        """Plain text about an output's value, for its tooltip."""
        self.has_value: Callable[[Pin], bool] = lambda output: False
        self.other_suffixes: Collection[str] = ()
        """Of dropped files that the window opens, besides processes."""
        self.take_files: Callable[[Sequence[Path]], bool] = lambda paths: False
        """Is offered dropped files first, and returns whether it has dealt with them."""
        self.node_actions: list[QAction] = []
        """The window's additions to an operator's context menu."""
        self.problems: dict[str, list[Problem]] = {}
        """By operator, with those of the operators inside it."""
        self.panes: Sequence[Sheet] = []
        self._active = 0
        self.ports = Ports(editor.document)
        self.commands = CanvasCommands(editor, self.refuse)
        self.chooser, self.inline_editor, self.callout = Chooser(self), InlineEditor(self), Callout(self)

    @property
    def pane(self) -> Sheet:
        """The active pane, which keys and menus act on."""
        return self.panes[self._active]

    def selected(self) -> tuple[Place, list[str], list[int]]:
        """The active subprocess, with its selected operators and notes."""
        pane = self.pane
        return (
            pane.place,
            [name for name in self.editor.selection if name in pane.operators],
            pane.selected_notes,
        )

    def anchor(self) -> Wire | str | None:
        """What a typed operator is added to: the selected wire, or else the selected operator."""
        names = self.selected()[1]
        return self.pane.lit or (names[-1] if names else None)

    def open_operator(self, name: str) -> None:
        if self.ports.places(name):
            self.editor.enter(name)
        else:
            self.activated.emit(name)

    def leave(self) -> None:
        if self.editor.owner in self.editor.document.places:
            self.editor.reveal(self.editor.owner)

    def refuse(self, reason: str) -> None:
        """Show why an edit is refused, by the pointer and in the status line."""
        pane, pointer = self.pane, self.pane.viewport().mapFromGlobal(QCursor.pos())
        pointer = pointer if pane.viewport().rect().contains(pointer) else QPoint(40, 110)
        self.callout.say(reason, pane, pane.mapToScene(pointer))
        self.editor.said.emit(reason)

    def pin_under(self, where: QPoint) -> Pin | None:
        """The port at a point of the screen, in whichever pane."""
        for pane in self.panes:
            point = pane.viewport().mapFromGlobal(where)
            if pane.viewport().rect().contains(point) and isinstance(
                hit := pane.hit(pane.mapToScene(point)), PinItem
            ):
                return hit.pin
        return None

    def settle(self) -> None:
        """Keep what is being typed, and drop what is being dragged."""
        self.inline_editor.finish()
        self._interrupt()

    def activate(self, pane: Sheet) -> None:
        """Make a pane the active one, and close any prompt."""
        self.callout.hide()
        self.inline_editor.finish()
        self.chooser.dismiss()
        if pane is not self.pane:
            self.pane.end_gesture()
            self._set_active(self.panes.index(pane))
            self.select_items([])
        pane.setFocus()

    def _interrupt(self) -> None:
        self.chooser.dismiss()
        self.inline_editor.finish(keeping=False)
        self.callout.hide()
        for pane in self.panes:
            pane.end_gesture()

    def show_selection(self) -> None:
        selection = set(self.editor.selection)
        for pane in self.panes:
            for name, item in pane.operators.items():
                if item.isSelected() != (name in selection):
                    item.setSelected(name in selection)
        self.selection_shown.emit()

    def select_items(self, items: Iterable[OperatorItem | NoteItem], wire: Wire | None = None) -> None:
        items = list(items)
        for pane in self.panes:
            pane.light(wire if pane is self.pane else None)
            for note in pane.notes:
                note.setSelected(note in items)
        self.editor.select(item.node for item in items if isinstance(item, OperatorItem))
        self.show_selection()

    def move_items(self, spots: Mapping[OperatorItem | NoteItem, Point], into: Wire | None = None) -> None:
        operators = {item.node: spot for item, spot in spots.items() if isinstance(item, OperatorItem)}
        notes = {item.index: spot for item, spot in spots.items() if isinstance(item, NoteItem)}
        self.commands.move(self.pane.place, operators, notes, into)

    def output_of(self, pin: Pin) -> Pin:
        """The output whose value is on a pin: for a wired input, the one that feeds it."""
        return pin if pin.output else self.ports.origin(pin) or pin

    def can_view(self, pin: Pin) -> bool:
        return self.has_value(self.output_of(pin))

    def view(self, pin: Pin) -> None:
        if self.can_view(pin):
            self.view_requested.emit(self.output_of(pin))
        else:
            self.editor.said.emit(tr("There is no value here yet; run the process first."))

    def _set_active(self, index: int) -> None:
        raise NotImplementedError
