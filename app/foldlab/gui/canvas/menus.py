"""The canvas's actions, for the window's menus, and its context menus."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPixmap
from PySide6.QtWidgets import QMenu

from foldlab.catalog import Operator
from foldlab.document.edits import breakpoints
from foldlab.editing import replacement, wrap
from foldlab.gui import theme
from foldlab.gui.actions import StandardKey, make_action
from foldlab.gui.canvas import qt_shapes
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.export import ask_and_export
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem, WireItem
from foldlab.gui.canvas.prompts import Prompts
from foldlab.gui.canvas.sheet import Hit
from foldlab.gui.widgets import literal, passing_menu
from foldlab.messages import tr

_MENU_ROWS = 24


class CanvasMenus:
    def __init__(self, canvas: CanvasBase, prompts: Prompts) -> None:
        self._canvas, self._prompts = canvas, prompts
        act, commands = self._action, canvas.commands
        self.add = act(tr("Add Operator…"), "plus", ["Ctrl+Space"], prompts.add_after_selection)
        self.note = act(tr("Add Note"), "sticky-note", ["Ctrl+Shift+N"], prompts.add_note)
        self.cut = act(tr("Cut"), "scissors", [StandardKey.Cut], self._cut)
        self.copy = act(tr("Copy"), "copy", [StandardKey.Copy], lambda: commands.copy(*canvas.selected()))
        self.paste = act(
            tr("Paste"),
            "clipboard-paste",
            [StandardKey.Paste],
            lambda: commands.paste(canvas.pane.place, None),
        )
        self.duplicate = act(tr("Duplicate"), "", ["Ctrl+D"], lambda: commands.duplicate(*canvas.selected()))
        self.delete = act(tr("Delete"), "trash-2", ["Del"], self._delete)
        self.select_all = act(tr("Select All"), "", [StandardKey.SelectAll], self._select_all)
        self.rename = act(tr("Rename"), "pencil", ["F2"], self._rename)
        self.enabled = act(tr("Enabled"), "", ["Ctrl+E"], self._toggle)
        self.breakpoints = {
            "before": act(tr("Breakpoint Before"), "", ["Shift+F7"], partial(self._pause, "before")),
            "after": act(tr("Breakpoint After"), "", ["F7"], partial(self._pause, "after")),
        }
        for action in (self.enabled, *self.breakpoints.values()):
            action.setCheckable(True)
        self.wire = act(tr("Connect…"), "spline", ["Ctrl+L"], lambda: prompts.connect(self._name()))
        self.replace = act(tr("Replace With…"), "replace", ["Ctrl+H"], self._replace)
        self.tidy = act(tr("Tidy Layout"), "wand-sparkles", ["Ctrl+Shift+L"], self._tidy)
        self.open = act(tr("Open Subprocess"), "", ["Alt+Down"], prompts.open_selected)
        self.up = act(tr("Up One Level"), "arrow-up", ["Alt+Up"], canvas.leave)
        self.zoom_in = act(tr("Zoom In"), "zoom-in", ["Ctrl++", "Ctrl+="], partial(self._zoom, 1.2))
        self.zoom_out = act(tr("Zoom Out"), "zoom-out", ["Ctrl+-"], partial(self._zoom, 1 / 1.2))
        self.fit = act(tr("Zoom to Fit"), "scan", ["Ctrl+0"], self._fit)
        self.export = act(tr("Export Picture…"), "image", [], partial(ask_and_export, canvas))
        self.edit_actions = self._grouped(
            [self.cut, self.copy, self.paste, self.duplicate, self.delete, self.select_all],
            [self.add, self.wire, self.replace, self.rename, self.enabled],
            list(self.breakpoints.values()),
            [self.note, self.tidy],
        )
        self.view_actions = self._grouped(
            [self.open, self.up], [self.zoom_in, self.zoom_out, self.fit], [self.export]
        )

    def _action(
        self, text: str, icon: str, keys: list[StandardKey | str], run: Callable[[], object]
    ) -> QAction:
        def trigger() -> None:
            self._canvas.settle()
            if action.isEnabled():
                run()

        action = make_action(self._canvas, text, trigger, keys, icon)
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._canvas.addAction(action)
        return action

    def _grouped(self, *groups: list[QAction]) -> list[QAction]:
        actions = []
        for group in groups:
            actions += [*group, QAction(self._canvas)]
            actions[-1].setSeparator(True)
        return actions[:-1]

    def update(self) -> None:
        """Enable what the selection allows."""
        canvas = self._canvas
        _place, names, notes = canvas.selected()
        name, shown = self._name(), canvas.isVisible()
        allowed: dict[QAction, object] = {
            **dict.fromkeys((self.cut, self.copy, self.duplicate), names or notes),
            **dict.fromkeys((self.replace, *self.breakpoints.values()), name),
            self.delete: names or notes or canvas.pane.lit,
            self.rename: len(names) + len(notes) == 1,
            self.enabled: names,
            self.open: name and canvas.ports.places(name),
            self.up: canvas.editor.owner in canvas.editor.document.places,
        }
        for action in (*self.edit_actions, *self.view_actions):
            action.setEnabled(shown and bool(allowed.get(action, True)))
        nodes = [canvas.ports.document.nodes[each] for each in names]
        self.enabled.setChecked(bool(nodes) and all(node.enabled for node in nodes))
        for moment, action in self.breakpoints.items():
            action.setChecked(any(moment in breakpoints(node) for node in nodes))

    def _name(self) -> str | None:
        names = self._canvas.selected()[1]
        return names[0] if len(names) == 1 else None

    def _cut(self) -> None:
        if self._canvas.commands.copy(*self._canvas.selected()):
            self._delete()

    def _delete(self) -> None:
        canvas, pane = self._canvas, self._canvas.pane
        if pane.lit:
            canvas.commands.disconnect(pane.place, [pane.lit])
        else:
            canvas.commands.delete(*canvas.selected())

    def _select_all(self) -> None:
        pane = self._canvas.pane
        self._canvas.select_items([*pane.operators.values(), *pane.notes])

    def _rename(self) -> None:
        for item in self._canvas.pane.selected_nodes():
            (self._prompts.rename if isinstance(item, OperatorItem) else self._prompts.edit_note)(item)

    def _toggle(self) -> None:
        names, nodes = self._canvas.selected()[1], self._canvas.editor.document.nodes
        self._canvas.commands.set_enabled(names, not all(nodes[name].enabled for name in names))

    def _pause(self, moment: str) -> None:
        if name := self._name():
            self._canvas.commands.toggle_breakpoint(name, moment)

    def _replace(self) -> None:
        if name := self._name():
            self._prompts.replace(name)

    def _tidy(self) -> None:
        self._canvas.commands.tidy([pane.place for pane in self._canvas.panes])

    def _zoom(self, factor: float) -> None:
        for pane in self._canvas.panes:
            pane.set_view_zoom(pane.zoom * factor)

    def _fit(self) -> None:
        for pane in self._canvas.panes:
            pane.fit()

    def for_hit(self, hit: Hit, point: QPointF) -> QMenu:
        menu = passing_menu(self._canvas)
        if isinstance(hit, OperatorItem):
            self._for_operator(menu, hit)
        elif isinstance(hit, PinItem | WireItem):
            self._for_port(menu, hit)
        elif isinstance(hit, NoteItem):
            self._for_note(menu, hit)
        else:
            prompts, pane = self._prompts, self._canvas.pane
            spot = pane.spot_at(point)
            for action, run in (
                (self.add, partial(prompts.add_operator, None, spot)),
                (self.note, partial(prompts.add_note, (point.x(), point.y()))),
                (self.paste, partial(self._canvas.commands.paste, pane.place, spot)),
            ):
                menu.addAction(action.icon(), action.text(), run)
            menu.addSeparator()
            menu.addActions(
                [self.select_all, self.tidy, self.fit, self.export, *[self.up] * self.up.isEnabled()]
            )
        return menu

    def _for_operator(self, menu: QMenu, item: OperatorItem) -> None:
        canvas, names = self._canvas, self._canvas.selected()[1]
        menu.addActions([*[self.open] * self.open.isEnabled(), self.rename, self.enabled, self.wire])
        if len(names) == 1:
            alike = replacement.replacements(canvas.ports.operator(item.node))
            submenu = menu.addMenu(self.replace.icon(), tr("Replace With"))
            _list(submenu, alike[:_MENU_ROWS], partial(canvas.commands.replace, item.node))
            submenu.addSeparator()
            submenu.addAction(theme.icon("search"), tr("Another Operator…"), self._replace)
        _list(menu.addMenu(tr("Move Into")), wrap.containers(), partial(canvas.commands.wrap, names))
        note = partial(self._prompts.edit_operator_note, item)
        menu.addAction(self.note.icon(), tr("Edit Note") if item.face.caption else tr("Attach Note"), note)
        menu.addSeparator()
        for placed in item.pins.values():
            if placed.pin.output and canvas.can_view(placed.pin):
                text = tr('View "{port}"', port=literal(placed.pin.name))
                menu.addAction(theme.icon("eye"), text, partial(canvas.view, placed.pin))
        menu.addActions([*canvas.node_actions, *self.breakpoints.values()])
        menu.addSeparator()
        menu.addActions([self.cut, self.copy, self.duplicate, self.delete])

    def _for_port(self, menu: QMenu, hit: PinItem | WireItem) -> None:
        canvas, pin, wire = self._canvas, hit.pin, hit.wire if isinstance(hit, WireItem) else None
        wires = [wire] if wire else canvas.ports.wires(pin)
        view = menu.addAction(theme.icon("eye"), tr("View Value"))
        view.triggered.connect(lambda: canvas.view(pin))
        view.setEnabled(canvas.can_view(pin))
        add = partial(self._prompts.add_operator, wire or pin, None)
        menu.addAction(self.add.icon(), tr("Insert Operator…") if wire else self.add.text(), add)
        cut = menu.addAction(theme.icon("x"), tr("Disconnect"))
        cut.triggered.connect(lambda: canvas.commands.disconnect(pin.place, wires))
        cut.setEnabled(bool(wires))

    def _for_note(self, menu: QMenu, item: NoteItem) -> None:
        menu.addAction(self.rename.icon(), tr("Edit Note"), partial(self._prompts.edit_note, item))
        names = {
            "yellow": tr("Yellow"), "orange": tr("Orange"), "red": tr("Red"), "purple": tr("Purple"),
            "blue": tr("Blue"), "green": tr("Green"), "gray": tr("Grey"),
        }  # fmt: skip
        colors = menu.addMenu(tr("Colour"))
        for color, name in names.items():
            swatch = QPixmap(14, 14)
            swatch.fill(QColor(qt_shapes.scheme().outline(color)))
            change = partial(
                self._canvas.commands.change_note,
                self._canvas.pane.place,
                item.index,
                partial(replace, color=color),
            )
            colors.addAction(QIcon(swatch), name, change)
        menu.addSeparator()
        menu.addActions([self.cut, self.copy, self.duplicate, self.delete])


def _list(menu: QMenu, operators: Iterable[Operator], choose: Callable[[str], None]) -> None:
    for operator in operators:
        menu.addAction(theme.icon(operator.icon), literal(operator.name), partial(choose, operator.kind))
