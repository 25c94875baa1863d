"""The window's commands by name, and the menus and the toolbar that offer them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton

from foldlab.gui.actions import StandardKey, make_action
from foldlab.messages import tr

MenuEntry = str | QAction | QMenu | None
"""A command's name, an action, a submenu, or None for a separator."""


class WindowCommands(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._actions: dict[str, QAction] = {}
        self._conditions: dict[str, Callable[[], bool]] = {}
        self.instead: dict[str, Callable[[], bool]] = {}
        """By name, what a command tries first. It returns whether it has done the job, such as for a lab book."""
        self.toolbar = QToolBar(tr("Toolbar"), movable=False, iconSize=QSize(24, 18))
        self.toolbar.setContentsMargins(4, 2, 6, 4)
        self.toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        window.addToolBar(self.toolbar)
        titles = (tr("&File"), tr("&Edit"), tr("&Process"), tr("&View"), tr("&Help"))
        names = ("file", "edit", "process", "view", "help")
        self.menus = dict(zip(names, map(window.menuBar().addMenu, titles), strict=True))

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self, name: str, text: str, act: Callable[[], object], *keys: StandardKey | str, icon: str = "",
        enabled: Callable[[], bool] = lambda: True,
    ) -> QAction:  # fmt: skip
        """Make a command. `enabled` is asked at each `refresh`."""

        def perform() -> None:
            if not (name in self.instead and self.instead[name]()):
                act()

        self._actions[name], self._conditions[name] = make_action(self, text, perform, keys, icon), enabled
        self._window.addAction(self[name])
        return self[name]

    def also_enable(self, name: str, enabled: Callable[[], bool]) -> None:
        """Let a command apply in one more case."""
        before = self._conditions[name]
        self._conditions[name] = lambda: before() or enabled()

    def offer(self, where: str, *entries: MenuEntry, before: str = "") -> None:
        """Put entries in one of `menus`, or in the `toolbar`: at the end, or before a command."""
        holder = self.toolbar if where == "toolbar" else self.menus[where]
        for entry in entries:
            action = self[entry] if isinstance(entry, str) else entry or QAction(holder)
            action = action.menuAction() if isinstance(action, QMenu) else action
            action.setSeparator(entry is None or action.isSeparator())
            holder.insertAction(self._actions.get(before), action)  # type: ignore[arg-type]

    def show_text(self, name: str) -> QToolButton:
        """Let a command's button in the toolbar show its text beside its icon."""
        button = self.toolbar.widgetForAction(self[name])
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return button

    def refresh(self) -> None:
        """Enable the commands that apply. The window calls this when its file, page, selection or run changes."""
        for name, enabled in self._conditions.items():
            self[name].setEnabled(enabled())
