"""The canvas widget: a breadcrumb over the open operator's subprocesses, side by side."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter

from foldlab.document import Place
from foldlab.gui import theme
from foldlab.gui.canvas.bars import Breadcrumb, DataButton, TitledPane
from foldlab.gui.canvas.base import CanvasBase
from foldlab.gui.canvas.menus import CanvasMenus
from foldlab.gui.canvas.pane import SubprocessPane
from foldlab.gui.canvas.prompts import Prompts
from foldlab.gui.editor import Editor
from foldlab.gui.widgets import column
from foldlab.messages import Problem
from foldlab.plan.ports import Ports


class Canvas(CanvasBase):
    panes: list[SubprocessPane]

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._frames: list[TitledPane] = []
        self.prompts = Prompts(self)
        self.menus = menus = CanvasMenus(self, self.prompts)
        self.edit_actions, self.view_actions = menus.edit_actions, menus.view_actions
        tools = [menus.add, menus.note, menus.tidy, menus.zoom_out, menus.zoom_in, menus.fit]
        self.data_button = DataButton(editor)
        self.breadcrumb = Breadcrumb(editor, menus.up, self.data_button, tools)

        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.splitterMoved.connect(self._keep_division)
        self._divided_by_hand = False
        """Until then, each pane gets room by how much it holds."""
        self._scroll = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        """For many subprocesses."""
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._splitter)
        column(self, spacing=0, parts=[self.breadcrumb, self._scroll])

        editor.about_to_change.connect(self._interrupt)
        editor.changed.connect(self._redraw)
        editor.was_reset.connect(self._start_afresh)
        editor.entered.connect(self._redraw)
        editor.selection_changed.connect(self._follow_selection)
        editor.statuses_changed.connect(self._show_badges)
        self.selection_shown.connect(menus.update)
        theme.changed.connect(self._retheme)
        self._redraw()

    def add_operator(self, kind: str) -> None:
        """Add an operator after the selected one, wired in."""
        self.settle()
        self.commands.add_wired(self.pane.place, kind, self.anchor(), None)

    def show_problems(self, problems: Iterable[Problem]) -> None:
        """Badge the operators at fault, and the operators that hold them."""
        document, self.problems = self.editor.document, {}
        for problem in problems:
            for name in [problem.operator, *document.owners(problem.operator)] if problem.operator else []:
                self.problems.setdefault(name, []).append(problem)
        self._show_badges()

    def _set_active(self, index: int) -> None:
        focused = self.window().focusWidget() in self.panes
        self._active = index
        self.setFocusProxy(self.pane)
        if focused:
            self.pane.setFocus()
        for position, frame in enumerate(self._frames):
            frame.light(position == index and len(self.panes) > 1)
        self._scroll.ensureWidgetVisible(self._frames[index], 0, 0)

    def _redraw(self) -> None:
        document, owner = self.editor.document, self.editor.owner
        if document is not self.ports.document:
            self.ports = Ports(document)
        places = self.ports.places(owner) or [Place(owner)]
        if places != [pane.place for pane in self.panes]:
            self._open(places)
        operator = self.ports.operator(owner)
        for pane, frame in zip(self.panes, self._frames, strict=True):
            if pane.ports is not self.ports:
                pane.light(None)
                pane.draw(self.ports)
            repeats = operator.repeats_subprocess and pane.place.index >= len(operator.subprocesses) - 1
            frame.title.setText(pane.drawn.title)
            frame.strip.setVisible(len(places) > 1 or operator.repeats_subprocess)
            frame.add.setVisible(operator.repeats_subprocess and pane is self.panes[-1])
            frame.remove.setVisible(repeats and len(places) > len(operator.subprocesses))
        if not self._divided_by_hand:
            self._splitter.setSizes(
                [10 * round(min(max(pane.content.width(), 380), 900)) for pane in self.panes]
            )
        self.breadcrumb.refresh()
        self.data_button.refresh()
        self._show_badges()
        self.show_selection()

    def _open(self, places: list[Place]) -> None:
        holder, old = self.window().focusWidget(), self._frames
        focused = holder is not None and self.isAncestorOf(holder)
        self.panes = [SubprocessPane(self, self.prompts, self.menus, place) for place in places]
        self._frames = []
        for pane in self.panes:
            pane.draw(self.ports)
            pane.setAccessibleName(pane.drawn.title)
            add = partial(self.commands.add_subprocess, pane.place.owner)
            frame = TitledPane(pane, add, partial(self.commands.remove_subprocess, pane.place))
            self._frames.append(frame)
            self._splitter.addWidget(frame)
            frame.show()
        self._set_active(0)
        if focused:
            self.pane.setFocus()
        for frame in old:  # out of the splitter, but alive until the event that it may be handling ends
            frame.hide()
            frame.setParent(self)
            frame.deleteLater()
        self._divided_by_hand = False
        self._scroll.horizontalScrollBar().setValue(0)

    def _keep_division(self) -> None:
        self._divided_by_hand = True

    def _start_afresh(self) -> None:
        """Another file gets new panes, without the last one's zoom and scrolling."""
        self._open(self.ports.places(self.editor.owner))
        self._redraw()

    def _follow_selection(self) -> None:
        """Turn to the pane that holds the selection, and scroll to it."""
        self.show_selection()
        for name in self.editor.selection[:1]:
            for index, pane in enumerate(self.panes):
                if name in pane.operators:
                    self._set_active(index)
                    if not pane.pressed:
                        pane.ensureVisible(pane.operators[name], 20, 20)
        self.menus.update()

    def _show_badges(self) -> None:
        for pane in self.panes:
            for name, item in pane.operators.items():
                status = self.editor.statuses.get(name)
                severity = min((problem.severity for problem in self.problems.get(name, ())), default=None)
                severity = None if (status, severity) == ("failed", "error") else severity
                item.set_badges(tuple(filter(None, (status, severity))))

    def _retheme(self) -> None:
        for pane in self.panes:
            pane.retheme()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and self.panes:
            self.menus.update()
        return super().event(event)
