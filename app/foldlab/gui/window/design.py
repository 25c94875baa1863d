"""The Design view: the operators on the left, the canvas over its problems, and the form over its help."""

from PySide6.QtCore import QByteArray, QRect, Qt, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QSplitter, QToolButton, QWidget

from foldlab.catalog import installed
from foldlab.gui import preferences, theme
from foldlab.gui.canvas import Canvas
from foldlab.gui.editor import Editor
from foldlab.gui.importing import add_file
from foldlab.gui.inspector import Inspector
from foldlab.gui.panels.help import HelpPanel
from foldlab.gui.panels.palette import Palette
from foldlab.gui.panels.parameters import ParameterPanel
from foldlab.gui.panels.problems import ProblemsPanel
from foldlab.gui.widgets import column, row
from foldlab.gui.worker import WorkerClient
from foldlab.messages import tr
from foldlab.plan import declaration

ROOMY = 1600
"""The width of a window that holds the operators, the canvas, the results and the parameters side by side."""
_REMEMBERED = ("whole", "middle", "right")


class TitledPanel(QWidget):
    """A panel under its name. It takes no room while its `toggle` is off or it has nothing to show."""

    shown = Signal(bool)

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.title, self._empty = title, False
        self.heading = theme.styled(QLabel(title, minimumWidth=40), "pane")
        self.bar = row(self.heading)
        """The heading's row, for buttons."""
        self.toggle = QAction(title, self, checkable=True, checked=True)
        self.toggle.toggled.connect(lambda: self.set_empty(self._empty))
        self.setFocusProxy(content)
        column(self, spacing=0, parts=[self.bar]).addWidget(content, 1)

    def set_empty(self, empty: bool) -> None:
        self._empty = empty
        self.setVisible(self.toggle.isChecked() and not empty)
        self.shown.emit(not self.isHidden())


class _EdgeTab(QToolButton):
    """An upright tab at the window's edge, which brings a hidden panel back."""

    def __init__(self, panel: TitledPanel) -> None:
        super().__init__(autoRaise=True, accessibleName=panel.title)
        self.setFixedWidth(self.fontMetrics().height() + 10)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.clicked.connect(panel.toggle.toggle)
        panel.toggle.toggled.connect(self.setHidden)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.fillRect(self.width() - 1, 0, 1, self.height(), QColor(theme.colors().border))
            theme.icon("chevron-right", "accent").paint(painter, 0, 8, self.width(), 16)
            painter.rotate(90)
            painter.drawText(
                QRect(32, -self.width(), 300, self.width()),
                Qt.AlignmentFlag.AlignVCenter,
                self.accessibleName(),
            )


def _split(orientation: Qt.Orientation, *parts: tuple[QWidget, int, int]) -> QSplitter:
    """Each part is a widget, its first size, and its share of any further room."""
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    for index, (widget, _size, stretch) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, stretch)
    splitter.setSizes([size for _widget, size, _stretch in parts])
    return splitter


class DesignView(QWidget):
    def __init__(self, editor: Editor, worker: WorkerClient) -> None:
        super().__init__()
        self._editor = editor
        self.inspector = Inspector(editor, worker)
        self.operators = Palette(installed())
        self.canvas = Canvas(editor)
        self.problems = ProblemsPanel(editor, self.inspector)
        self.parameters = ParameterPanel(editor, self.inspector)
        self.help = HelpPanel()
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        left, right = _split(down), _split(down)
        middle = _split(down, (self.canvas, 470, 1))
        self.centre = _split(across, (middle, 500, 3))
        """The canvas, and the results when they are beside or below it."""
        whole = _split(across, (left, 220, 0), (self.centre, 880, 1), (right, 266, 0))
        self._splitters = {
            "whole": whole,
            "left": left,
            "centre": self.centre,
            "middle": middle,
            "right": right,
        }
        self.panels: dict[str, TitledPanel] = {}
        self.panels_menu = QMenu(tr("&Panels"), self)
        self._last_in_menu = self.panels_menu.addSeparator()
        self.add_panel("operators", tr("Operators"), self.operators, "left")
        self.add_panel("problems", tr("Problems"), self.problems, "middle", stretch=0)
        self.add_panel("parameters", tr("Parameters"), self.parameters, "right", stretch=3)
        self.add_panel("help", tr("Help"), self.help, "right", stretch=2)
        middle.setSizes([470, min(154, self.screen().geometry().height() // 5)])
        right.setSizes([400, 220])
        self.operators_tab = _EdgeTab(self.panels["operators"])
        self.operators_tab.clicked.connect(self._keep_operators)
        self._folded, self._may_fold = False, True
        row(self.operators_tab, whole, parent=self, spacing=0)
        for name in _REMEMBERED:
            if isinstance(state := preferences.settings().value(f"splitters/{name}"), QByteArray):
                self._splitters[name].restoreState(state)
        self._count(0)
        self.setFocusProxy(self.canvas)

        self.operators.chosen.connect(self._add)
        self.operators.pointed.connect(self.help.show_operator)
        self.canvas.activated.connect(self._configure)
        self.canvas.data_dropped.connect(lambda *dropped: add_file(self, editor, worker, *dropped))
        self.inspector.changed.connect(self._badge)
        self.problems.counted.connect(self._count)
        self.problems.focus_released.connect(self.canvas.setFocus)
        for signal in (editor.selection_changed, editor.entered, editor.changed):
            signal.connect(self._explain)
        self._explain()

    def add_panel(
        self, name: str, title: str, content: QWidget, side: str, index: int = -1, stretch: int = 1
    ) -> TitledPanel:
        """Add a panel to the `left`, `middle` or `right` column, by default at the bottom. Its `toggle` shows it."""
        panel = self.panels[name] = TitledPanel(title, content)
        splitter = self._splitters[side]
        splitter.insertWidget(index, panel)
        splitter.setStretchFactor(splitter.indexOf(panel), stretch)
        if side in ("left", "right"):
            panel.shown.connect(
                lambda: splitter.setHidden(
                    all(each.isHidden() for each in splitter.findChildren(TitledPanel))
                )
            )
        self.panels_menu.insertAction(self._last_in_menu, panel.toggle)
        return panel

    def make_room(self, needed: bool) -> None:
        """On a narrow screen, fold Operators to a tab while the results need the room. Unfolded by hand, it stays."""
        operators, left = self.panels["operators"], self._splitters["left"]
        alone = [
            panel for panel in self.panels.values() if panel.parent() is left and not panel.isHidden()
        ] == [operators]
        if needed and self._may_fold and alone and self.window().width() < ROOMY:
            self._folded = True
            operators.toggle.setChecked(False)
        elif self._folded and not needed:
            self._folded = False
            operators.toggle.setChecked(True)

    def _keep_operators(self) -> None:
        self._may_fold = False

    def settle(self) -> None:
        """Write whatever is half typed to the document."""
        self.canvas.settle()
        self.parameters.commit()

    def remember_sizes(self) -> None:
        for name in _REMEMBERED:
            preferences.settings().setValue(f"splitters/{name}", self._splitters[name].saveState())

    def focus_next_panel(self, step: int) -> None:
        operators, *others = self.panels.values()
        stops = [stop for stop in (operators, self.canvas, *others) if stop.isVisible()]
        focused = self.window().focusWidget()
        at = next((i for i, stop in enumerate(stops) if focused and stop.isAncestorOf(focused)), -1)
        for offset in range(1, len(stops) + 1):
            if _focus_within(stops[(at + step * offset) % len(stops)]):
                return

    def _add(self, kind: str) -> None:
        self.canvas.add_operator(kind)
        self.canvas.setFocus()

    def _configure(self, name: str) -> None:
        """A reader has its import dialog. For any other operator, go to its form."""
        self._editor.reveal(name)
        if self.parameters.importer.isHidden():
            _focus_within(self.parameters, skip=self.parameters.name)
        else:
            self.parameters.importer.click()

    def _badge(self) -> None:
        self.canvas.show_problems(self.inspector.problems)

    def _explain(self) -> None:
        editor = self._editor
        node = editor.document.nodes[editor.current]
        self.help.show_operator(declaration(editor.document, installed(), node))

    def _count(self, count: int) -> None:
        panel = self.panels["problems"]
        panel.heading.setText(f"{panel.title} ({count})" if count else panel.title)
        panel.set_empty(not count)


def _focus_within(area: QWidget, skip: QWidget | None = None) -> bool:
    """Focus what the area names as its proxy, or else the first thing in it that Tab would stop at."""
    target = area
    while proxy := target.focusProxy():
        target = proxy
    for widget in (target, *area.findChildren(QWidget)):
        if skip and skip.isAncestorOf(widget):
            continue
        if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            return True
    return False
