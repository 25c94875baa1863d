"""The operator tree and its search field."""

import html
from collections.abc import Iterable

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from foldlab.catalog import Catalog, Operator
from foldlab.catalog.search import listed, search
from foldlab.gui import theme
from foldlab.gui.canvas import OPERATOR_MIME
from foldlab.gui.widgets import ENTER, column, tooltip
from foldlab.messages import tr

KIND = Qt.ItemDataRole.UserRole
FOLDER_ORDER = (
    "Import",
    "Repository Access",
    "Data Transformation",
    "Modeling",
    "Evaluation",
    "Process Control",
)
"""The order in which a process uses them. Other folders follow by name."""


class Palette(QWidget):
    chosen = Signal(str)
    """The class of an operator to add."""
    pointed = Signal(Operator)
    """The declaration of the operator that the user is looking at."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self._catalog = catalog
        self.tree = _OperatorTree()
        self.matches = _OperatorTree()
        self.matches.setRootIsDecorated(False)
        self.field = _SearchField(self)
        self._nothing = theme.styled(QLabel(tr("No operator matches."), margin=12, wordWrap=True), "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        layout = column(self, spacing=0, parts=[column(margin=6, parts=[self.field])])
        for widget in (self.tree, self.matches, self._nothing):
            layout.addWidget(widget, 1)
        for tree in (self.tree, self.matches):
            tree.picked.connect(self.chosen)
            tree.currentItemChanged.connect(self._point)
            tree.itemClicked.connect(self._point)
        self.field.textChanged.connect(self._search)
        self._fill()
        self._search("")
        self.setFocusProxy(self.field)

    @property
    def shown(self) -> "_OperatorTree":
        return self.matches if self.field.text().strip() else self.tree

    def start_search(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _fill(self) -> None:
        def order(operator: Operator) -> tuple[int, list[str]]:
            parts = operator.path.split("/")
            rank = FOLDER_ORDER.index(parts[0]) if parts[0] in FOLDER_ORDER else len(FOLDER_ORDER)
            return rank, [*parts, "\uffff"]  # a folder's subfolders come before its operators

        folders = {"": self.tree.invisibleRootItem()}

        def folder(path: str) -> QTreeWidgetItem:
            if path not in folders:
                parent, _, name = path.rpartition("/")
                item = folders[path] = QTreeWidgetItem(folder(parent), [name])
                item.setIcon(0, theme.icon("folder", "muted"))
                item.setToolTip(0, tooltip(name))
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDragEnabled)
            return folders[path]

        for operator in sorted(listed(self._catalog), key=order):
            folder(operator.path).addChild(_item(operator))
        for path in ("Import", "Import/Data", "Evaluation", "Evaluation/Validation"):
            if path in folders:
                folders[path].setExpanded(True)

    def _search(self, text: str) -> None:
        found = search(self._catalog, text) if text.strip() else []
        self.matches.clear()
        self.matches.addTopLevelItems([_item(operator) for operator in found])
        if best := self.matches.topLevelItem(0):
            self.matches.setCurrentItem(best)
        self.tree.setVisible(not text.strip())
        self.matches.setVisible(bool(found))
        self._nothing.setVisible(bool(text.strip()) and not found)

    def _point(self, item: QTreeWidgetItem | None, _other: object) -> None:
        if item and (kind := item.data(0, KIND)):
            self.pointed.emit(self._catalog[kind])


def _item(operator: Operator) -> QTreeWidgetItem:
    item = QTreeWidgetItem([operator.name])
    item.setData(0, KIND, operator.kind)
    item.setIcon(0, theme.icon(operator.icon, "accent"))
    item.setToolTip(0, f"<nobr><b>{html.escape(operator.name)}</b><br>{html.escape(operator.path)}</nobr>")
    return item


class _OperatorTree(QTreeWidget):
    """A double-click or Enter picks an operator. A click opens a folder."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__(
            accessibleName=tr("Operators"), headerHidden=True, indentation=12, uniformRowHeights=True
        )
        self.setFrameShape(self.Shape.NoFrame)
        self.setDragDropMode(self.DragDropMode.DragOnly)
        self.setExpandsOnDoubleClick(False)
        theme.styled(self, "list")
        self.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        self.itemDoubleClicked.connect(self._pick)

    def _pick(self, item: QTreeWidgetItem) -> None:
        if kind := item.data(0, KIND):
            self.picked.emit(kind)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item = self.currentItem()
        if item and event.key() in ENTER:
            item.setExpanded(not item.isExpanded())
            self._pick(item)
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        super().startDrag(actions)
        self.clearSelection()

    def mimeTypes(self) -> list[str]:
        return [OPERATOR_MIME]

    def mimeData(self, items: Iterable[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(OPERATOR_MIME, next(iter(items)).data(0, KIND).encode("utf-8"))
        return data


class _SearchField(QLineEdit):
    """The arrows and Enter work on the list while the cursor stays here."""

    def __init__(self, palette: Palette) -> None:
        super().__init__(placeholderText=tr("Search operators"), clearButtonEnabled=True)
        self._operators = palette
        self.setAccessibleName(self.placeholderText())
        self.addAction(theme.icon("search", "muted"), self.ActionPosition.LeadingPosition)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() in (key.Key_Up, key.Key_Down, *ENTER):
            QApplication.sendEvent(self._operators.shown, event)
            if not self.hasFocus():  # an operator was added, so the search is over
                self.clear()
        elif event.key() == key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)
