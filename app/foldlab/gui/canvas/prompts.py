"""Asking the user on the canvas itself: which operator, which wire, what name, what note."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF

from foldlab.catalog import Operator, installed
from foldlab.catalog.ports import abbreviation, split_number
from foldlab.catalog.search import search
from foldlab.document import Wire, notes
from foldlab.document.edits import Point
from foldlab.editing import layout, placement, replacement, wiring
from foldlab.gui import theme
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.items import NoteItem, OperatorItem
from foldlab.gui.canvas.overlays import ChooserOption
from foldlab.messages import tr
from foldlab.plan.ports import Pin, end_of, start_of


class Prompts:
    def __init__(self, canvas: CanvasBase) -> None:
        self._canvas = canvas

    def open_selected(self) -> None:
        for item in self._canvas.pane.selected_nodes()[:1]:
            if isinstance(item, NoteItem):
                self.edit_note(item)
            else:
                self._canvas.open_operator(item.node)

    def _area(self, area: QRectF) -> QRect:
        shown = self._canvas.pane.mapFromScene(area).boundingRect()
        return QRect(self._canvas.pane.viewport().mapTo(self._canvas, shown.topLeft()), shown.size())

    def _box(self, item: OperatorItem | NoteItem) -> QRect:
        return self._area(item.mapRectToScene(item.box))

    def _corner(self, position: Point | None = None) -> QPoint:
        """Where a prompt opens: at a position, or else under the selection."""
        selected = self._canvas.pane.selected_nodes()
        if position:
            corner = QPointF(*position)
        elif selected:
            corner = selected[0].sceneBoundingRect().bottomLeft()
        else:
            corner = self._canvas.pane.visible_rect().topLeft() + QPointF(56, 110)
        return self._area(QRectF(corner, corner)).topLeft()

    def add_after_selection(self, text: str = "") -> None:
        if self._canvas.chooser.isHidden():
            self.add_operator(self._canvas.anchor(), None, text)
        else:  # keys that were on their way before the list took the focus
            self._canvas.chooser.field.insert(text)

    def add_operator(self, anchor: Pin | Wire | str | None, position: Point | None, text: str = "") -> None:
        ports, place = self._canvas.ports, self._canvas.pane.place
        add = partial(self._canvas.commands.add_wired, place, anchor=anchor, position=position)

        def find(typed: str) -> list[ChooserOption]:
            found = placement.suggestions(
                ports, place, anchor, search(installed(), typed), ranked=bool(typed.strip())
            )
            return [_option(operator, add) for operator in found]

        self._canvas.chooser.ask(tr("Add an operator"), find, self._corner(position), text)

    def replace(self, name: str) -> None:
        """Ask which operator should replace this one. Similar ones are listed; typing finds any other."""
        operator, change = self._canvas.ports.operator(name), partial(self._canvas.commands.replace, name)
        alike = replacement.replacements(operator)

        def find(typed: str) -> list[ChooserOption]:
            found = (
                sorted(search(installed(), typed), key=lambda o: o not in alike)
                if typed or not alike
                else alike
            )
            return [_option(other, change) for other in found if other is not operator]

        self._canvas.chooser.ask(tr("Replace {name} with", name=name), find, self._corner())

    def connect(self, name: str | None) -> None:
        """Wiring by keyboard: each wire that an operator, or else the edge, could get or lose."""
        options = list(self._wire_options(name))

        def find(typed: str) -> Sequence[ChooserOption]:
            words = typed.casefold().split()
            return [o for o in options if all(word in f"{o.text} {o.detail}".casefold() for word in words)]

        self._canvas.chooser.ask(tr("Connect or disconnect"), find, self._corner())

    def _wire_options(self, name: str | None) -> Iterator[ChooserOption]:
        commands, place = self._canvas.commands, self._canvas.pane.place
        for start, end in wiring.possible_wires(self._canvas.ports, place, name):
            yield ChooserOption(
                _route(start, end), "", theme.icon("spline"), partial(commands.join, start, end)
            )
        for wire in self._canvas.pane.wires:
            if name in (wire.from_op, wire.to_op):
                route = _route(start_of(place, wire), end_of(place, wire))
                yield ChooserOption(
                    route, tr("disconnect"), theme.icon("x"), partial(commands.disconnect, place, [wire])
                )

    def rename(self, item: OperatorItem) -> None:
        box = self._box(item)
        area = QRect(box.center().x() - 90, box.top() - 30, 180, 0)
        self._canvas.inline_editor.ask(
            item.node, area, partial(self._canvas.commands.rename, item.node), one_line=True
        )

    def edit_operator_note(self, item: OperatorItem) -> None:
        note = self._canvas.ports.document.nodes[item.node].note
        box = self._box(item)
        area = QRect(box.center().x() - 90, box.bottom() + 8, 180, 0)
        keep = partial(self._canvas.commands.set_operator_note, item.node)
        self._canvas.inline_editor.ask(notes.note_text(note), area, keep)

    def add_note(self, position: Point | None = None) -> None:
        position = position or layout.below_all(self._canvas.ports, self._canvas.pane.place)
        keep = partial(self._canvas.commands.add_note, self._canvas.pane.place, position=position)
        self._canvas.inline_editor.ask("", self._area(QRectF(*position, *notes.SIZE)), keep)

    def edit_note(self, item: NoteItem) -> None:
        keep = partial(self._canvas.commands.write_note, self._canvas.pane.place, item.index)
        self._canvas.inline_editor.ask(item.sticky.text, self._box(item), keep)


def _option(operator: Operator, choose: Callable[[str], None]) -> ChooserOption:
    folder = operator.path.rpartition("/")[2]
    return ChooserOption(operator.name, folder, theme.icon(operator.icon), partial(choose, operator.kind))


def _route(start: Pin, end: Pin) -> str:
    def short(pin: Pin) -> str:
        port = f"{abbreviation(pin.name)} {split_number(pin.name)[1] or ''}".rstrip()
        return f"{pin.node}: {port}" if pin.node else pin.name

    return f"{short(start)} → {short(end)}"
