"""Lists in which several values are ticked."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from foldlab.catalog import Parameter
from foldlab.gui import theme
from foldlab.gui.panels.parameters.fields import ParameterField
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import column, icon_button, row, tooltip
from foldlab.messages import tr

SHOWN_ROWS = 8


class TickList(QListWidget):
    """A click anywhere on a line, or Space, ticks it."""

    ticked = Signal(list)

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True, iconSize=QSize(14, 14))
        self.setStyleSheet("QListView::item { height: 22px; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self._chosen: list[str] = []
        self.itemClicked.connect(self._toggle)

    def lines(self) -> list[QListWidgetItem]:
        return [self.item(index) for index in range(self.count())]

    def offer(self, values: Sequence[str], chosen: Sequence[str]) -> None:
        """Chosen values that are not on offer are kept, and marked."""
        self._chosen, known, ticked = list(chosen), set(values), set(chosen)
        texts = list(dict.fromkeys([*(value for value in chosen if value not in known), *values]))
        if texts != [item.text() for item in self.lines()]:
            self.clear()
            self.addItems(texts)
        for item in self.lines():
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            item.setCheckState(Qt.CheckState.Checked if item.text() in ticked else Qt.CheckState.Unchecked)
            stray = known and item.text() not in known
            item.setIcon(theme.sign("warning") if stray else QIcon())
            item.setToolTip(tooltip(tr("This name is not among the choices.")) if stray else "")
        self.setFixedHeight(
            min(len(texts), SHOWN_ROWS) * self.sizeHintForRow(0) + 2 * self.frameWidth() if texts else 0
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem) -> None:
        text = item.text()
        others = [value for value in self._chosen if value != text]
        self.ticked.emit(others if text in self._chosen else [*others, text])


class ColumnsField(ParameterField):
    def __init__(self, parameter: Parameter, subject: Subject) -> None:
        super().__init__(parameter, subject)
        self.search = QLineEdit(placeholderText=tr("Find, or type a name and press Enter"))
        self.search.setAccessibleName(tr("Find a column"))
        self.list = TickList()
        self.list.setAccessibleName(parameter.label)
        everything = icon_button("list-checks", tr("Tick or clear all that are shown"), self._tick_all)
        column(self, parts=[row(self.search, everything), self.list])
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._add)
        self.list.ticked.connect(self._choose)

    @property
    def _chosen(self) -> list[str]:
        return list(self.parameter.parse(self.raw if isinstance(self.raw, str) else ""))

    def draw(self) -> None:
        self.list.offer(self.subject.columns, self._chosen)
        self._filter()

    def _choose(self, names: list[str]) -> None:
        self.report(self.parameter.format(list(dict.fromkeys(names))))

    def _filter(self) -> None:
        word = self.search.text().casefold()
        for item in self.list.lines():
            item.setHidden(word not in item.text().casefold())

    def _shown(self) -> list[str]:
        return [item.text() for item in self.list.lines() if not item.isHidden()]

    def _add(self) -> None:
        """Enter takes the only match, or else the name as typed."""
        if typed := self.search.text():
            matches = self._shown()
            self.search.clear()
            self._choose([*self._chosen, matches[0] if len(matches) == 1 else typed])

    def _tick_all(self) -> None:
        shown, chosen = self._shown(), self._chosen
        among = set(shown)
        self._choose(
            [name for name in chosen if name not in among] if among <= set(chosen) else chosen + shown
        )
