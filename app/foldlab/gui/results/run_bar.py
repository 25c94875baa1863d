"""The bar above the results: which run is shown, its name, and the buttons that act on it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from foldlab.gui.actions import make_action
from foldlab.gui.results.parts import GAP, NARROW, packed, tool
from foldlab.gui.theme import icon
from foldlab.messages import tr
from foldlab.report.history import History, Run
from foldlab.report.text import shortened

LONGEST_NAME = 60


class _ElidingBox(QComboBox):
    """A text that does not fit ends in dots."""

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width() - 2
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class RunBar(QWidget):
    chosen = Signal(Run)
    renamed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._history = History()
        self._tools: list[QToolButton] = []
        self.runs = _ElidingBox(accessibleName=tr("Run"), maxVisibleItems=20, minimumContentsLength=6)
        self.runs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.runs.activated.connect(self._choose)
        self.name = QLineEdit(accessibleName=tr("Name of the run"), maxLength=LONGEST_NAME, visible=False)
        self.name.editingFinished.connect(self._finish_renaming)
        cancel = make_action(self.name, tr("Cancel"), self._stop_renaming, ["Esc"])
        cancel.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.name.addAction(cancel)
        self.rename = QAction(icon("pencil", "muted"), tr("Rename this run"), self)
        self.rename.triggered.connect(self._start_renaming)
        self.compare = QAction(icon("columns-3"), tr("Compare runs"), self, checkable=True)
        self._compare = tool(self.compare, text=True)
        self._layout = packed(self.runs, self.name, tool(self.rename), self._compare, None)
        self._layout.setContentsMargins(GAP, 6, GAP, 2)
        for index, field in enumerate((self.runs, self.name)):
            field.setMaximumWidth(700)
            self._layout.setStretch(index, 100)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def add_tool(self, action: QAction) -> None:
        """Add a button at the right end."""
        button = tool(action, text=True)
        action.visibleChanged.connect(lambda: button.setVisible(action.isVisible()))
        action.visibleChanged.connect(self._fit)
        action.changed.connect(self._fit)
        self._layout.addWidget(button)
        self._tools.append(button)

    def show_runs(self, history: History, current: Run | None) -> None:
        """The newest first, each with its score and what changed."""
        self._history = history
        self._stop_renaming()
        self.runs.clear()
        for run in reversed(history.runs):
            main = run.headline
            parts = [str(run.name), f"{main.label} {main.number}" if main else "", run.changes]
            self.runs.addItem(shortened("  ·  ".join(filter(None, parts)), 140))
        self.runs.setCurrentIndex(history.runs[::-1].index(current) if current else -1)
        self.runs.view().setMinimumWidth(self.runs.view().sizeHintForColumn(0) + 24)
        self._compare.setVisible(len(history.runs) > 1)

    @property
    def _run(self) -> Run:
        return self._history.runs[-1 - self.runs.currentIndex()]

    def _choose(self) -> None:
        self.chosen.emit(self._run)

    def _start_renaming(self) -> None:
        self.name.setText(str(self._run.name))
        self.runs.hide()
        self.name.show()
        self.name.selectAll()
        self.name.setFocus()

    def _finish_renaming(self) -> None:
        """An empty name brings back the number."""
        if self.name.isModified():
            self._run.given_name = " ".join(self.name.text().split())
            self.show_runs(self._history, self._run)
            self.renamed.emit()
        self._stop_renaming()

    def _stop_renaming(self) -> None:
        self.name.setModified(False)
        self.runs.show()
        if self.name.hasFocus():
            self.runs.setFocus()
        self.name.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a narrow bar, only the last button of the highest priority keeps its text."""
        styles, narrow = Qt.ToolButtonStyle, self.width() < NARROW
        shown = [button for button in self._tools if not button.isHidden()]
        shown.sort(key=lambda button: button.defaultAction().priority().value)
        for button in (self._compare, *shown):
            bare = narrow and [button] != shown[-1:]
            button.setToolButtonStyle(styles.ToolButtonIconOnly if bare else styles.ToolButtonTextBesideIcon)
