"""The two places of the one results view: a panel next to the canvas, and a page of its own."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from foldlab.gui import preferences, theme
from foldlab.gui.results import ResultsView
from foldlab.gui.widgets import Sentence, column, icon_button
from foldlab.gui.window.design import DesignView
from foldlab.messages import tr

_BESIDE, _BELOW = "results/beside", "results/below"


class ResultsPlaces(QObject):
    """The panel appears with a process's first result. Once the user has closed it, results open in full."""

    full_wanted = Signal()
    side_wanted = Signal()

    def __init__(self, view: ResultsView, design: DesignView) -> None:
        super().__init__(design)
        self._view, self._design, self._centre = view, design, design.centre
        self.page, side = QWidget(), QWidget()
        self.page.setFocusProxy(view)
        self.remark = Sentence(role="stale")
        """Says so when the results are not those of the process on the canvas."""
        self._full, self._side = column(self.page), column(side, spacing=0)
        self._full.addWidget(view)
        self._side.addWidget(self.remark)
        self.panel = design.add_panel("results", tr("Results"), side, "centre", stretch=2)
        self.panel.set_empty(True)
        self.toggle: QAction = self.panel.toggle
        self.toggle.setText(tr("Results Beside the Canvas"))
        self.toggle.setChecked(preferences.settings().value(_BESIDE, True, bool) is True)
        self.toggle.toggled.connect(lambda on: preferences.settings().setValue(_BESIDE, on))
        self.turner = icon_button("panel-bottom", tr("Beside or below the canvas"), self._turn)
        self.enlarger = icon_button("maximize", tr("Show in full (F9)"), self.full_wanted.emit)
        closer = icon_button("x", tr("Close, and show results in full from now on"), self.toggle.toggle)
        for button in (self.turner, self.enlarger, closer):
            self.panel.bar.addWidget(button)
        self.to_side = QAction(theme.icon("panel-right"), tr("Show Beside the Canvas"), self)
        self.to_side.triggered.connect(self._go_beside)
        view.bar.add_tool(self.to_side)
        self.panel.shown.connect(self._ask_for_room)
        self._arrange(below=preferences.settings().value(_BELOW, False, bool) is True)

    @property
    def beside(self) -> bool:
        """Whether the Design page shows the results."""
        return not self.panel.isHidden()

    def move(self, in_full: bool) -> None:
        self.to_side.setVisible(in_full)
        layout = self._full if in_full else self._side
        if layout.indexOf(self._view) < 0:
            layout.addWidget(self._view, 1)

    def _go_beside(self) -> None:
        self.toggle.setChecked(True)
        self.panel.set_empty(False)
        self.side_wanted.emit()

    def _turn(self) -> None:
        below = self._centre.orientation() == Qt.Orientation.Horizontal
        preferences.settings().setValue(_BELOW, below)
        self._arrange(below)

    def _arrange(self, below: bool) -> None:
        self._centre.setOrientation(Qt.Orientation.Vertical if below else Qt.Orientation.Horizontal)
        self._centre.setSizes([4000, 6000] if below else [6000, 4000])
        self.turner.setIcon(theme.icon("panel-right" if below else "panel-bottom", "muted"))
        self._ask_for_room()

    def _ask_for_room(self) -> None:
        self._design.make_room(self.beside and self._centre.orientation() == Qt.Orientation.Horizontal)
