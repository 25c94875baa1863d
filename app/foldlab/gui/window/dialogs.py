"""The window's own small dialogs."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontDatabase, QSyntaxHighlighter
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMainWindow,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QProgressDialog,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from foldlab.document import Document, serialize
from foldlab.gui import preferences, theme
from foldlab.gui.actions import shortcut_text
from foldlab.gui.editor import Editor
from foldlab.gui.file_dialogs import ask_to_export
from foldlab.gui.window.banner import Banner
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem, tr

ButtonRole = QDialogButtonBox.ButtonRole


def ask(
    parent: QWidget, question: str, detail: str, safe: str, risky: str
) -> Literal["safe", "risky"] | None:
    """Ask a question that has a safe and a risky answer. None if the user cancels."""
    box = QMessageBox(parent, text=question, informativeText=detail, textFormat=Qt.TextFormat.PlainText)
    box.setIconPixmap(theme.sign("warning").pixmap(32, 32))
    safe_button = box.addButton(safe, QMessageBox.ButtonRole.AcceptRole)
    risky_button = box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole)
    box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(safe_button)
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return "safe" if clicked is safe_button else "risky" if clicked is risky_button else None


def offer_to_save(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Ask about unsaved changes. Returns whether the work may go: it was saved, or given up."""
    answer = ask(
        parent, question, tr("They are lost if you do not."), safe=tr("&Save"), risky=tr("Do&n't Save")
    )
    return save() if answer == "safe" else answer == "risky"


def save_despite_changes(
    parent: QWidget, path: Path, write: Callable[[Path], bool], save_as: Callable[[], bool]
) -> bool:
    """Ask whether to write over a file that another program has changed. Returns whether the work was saved."""
    answer = ask(
        parent,
        tr('Another program has changed "{file}" since you opened it.', file=path.name),
        tr("Saving over it loses those changes."),
        safe=tr("Save &As…"),
        risky=tr("&Overwrite"),
    )
    return save_as() if answer == "safe" else answer == "risky" and write(path)


def ask_for_file(parent: QWidget, title: str, suffix: str, kind: str, beside: Path | None) -> Path | None:
    """Ask where to write a file that must end in `suffix`. None if the user cancels."""
    chosen = ask_to_export(parent, title, suffix.lstrip("."), [kind], beside and beside.parent)
    return chosen and with_ending(parent, chosen.path, suffix)


def with_ending(parent: QWidget, path: Path, suffix: str) -> Path | None:
    """A name such as `lab.2` gets the ending that Foldlab knows the file by. None to keep a file of that name."""
    if path.suffix.lower() == suffix:
        return path
    path = path.with_name(path.name + suffix)
    return path if may_replace(parent, path) else None


def may_replace(parent: QWidget, path: Path) -> bool:
    """Ask before writing over a file that the file dialog has not asked about."""
    if not path.exists():
        return True
    question = tr('"{file}" already exists.', file=path.name)
    detail = tr("Saving over it loses what it holds.")
    return ask(parent, question, detail, safe=tr("&Keep It"), risky=tr("&Overwrite")) == "risky"


def wait_for(
    banner: Banner, worker: WorkerClient, doing: str, then: Callable[[Any], object], *call: Any,
    title: str = "Foldlab", ended: Callable[[], None] = lambda: None,
) -> None:  # fmt: skip
    """Have the worker call a function, behind a dialog that can cancel it. A failure goes to the banner.

    `ended` is called however the call ends.
    """
    dialog = QProgressDialog(doing, tr("Cancel"), 0, 0, banner.window(), windowTitle=title)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)

    def end(_nothing: None = None) -> None:
        ended()
        dialog.reset()
        dialog.deleteLater()

    def done(result: object) -> None:
        end()
        then(result)

    def failed(problem: Problem) -> None:
        end()
        banner.complain(problem)

    pending = worker.call(*call, done=done, failed=failed, stopped=end)
    for signal in (dialog.canceled, dialog.rejected):
        signal.connect(lambda: worker.stop(pending))
    dialog.show()


class _Dialog(QDialog):
    """Some widgets above OK and Cancel or, with nothing to `apply`, above Close."""

    def __init__(
        self, parent: QWidget, title: str, *content: QWidget, apply: Callable[[], None] | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(accepted=self.accept, rejected=self.reject)
        if apply:
            self.buttons.addButton(tr("OK"), ButtonRole.AcceptRole)
            self.accepted.connect(apply)
        self.buttons.addButton(tr("Cancel") if apply else tr("Close"), ButtonRole.RejectRole)
        column = QVBoxLayout(self)
        column.setSpacing(10)
        for widget in (*content, self.buttons):
            column.addWidget(widget)


class _XmlColors(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.colors()
        for pattern, color in ((r"</?[\w:]+|/?>", colors.accent), (r'"[^"]*"', colors.success)):
            for found in re.finditer(pattern, text):
                self.setFormat(found.start(), len(found[0]), QColor(color))


def show_xml(parent: QWidget, document: Document) -> None:
    xml = serialize(document)
    view = QPlainTextEdit(xml, readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
    view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    theme.changed.connect(_XmlColors(view.document()).rehighlight)
    dialog = _Dialog(parent, tr("Process XML"), view)
    copy = dialog.buttons.addButton(tr("Copy &All"), ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(xml))
    dialog.resize(900, 560)
    dialog.open()


def choose_cores(parent: QWidget) -> None:
    """Ask how many cores and which cluster to use. They are kept with the preferences, not in the process."""
    jobs, address = preferences.cores_and_cluster()
    cores = QSpinBox(maximum=os.cpu_count() or 1, specialValueText=tr("all"), value=jobs or 0)
    cluster = QLineEdit(address or "", placeholderText=tr("none: run on this computer"))
    fields = QWidget()
    form = QFormLayout(fields)
    form.setContentsMargins(0, 0, 0, 0)
    form.addRow(tr("&Cores"), cores)
    form.addRow(tr("&Dask scheduler"), cluster)
    hint = QLabel(
        tr("The numbers are the same on any number of cores. A cluster gets a copy of your data."),
        wordWrap=True,
    )

    def store() -> None:
        stored = preferences.settings()
        stored.setValue("jobs", cores.value())
        stored.setValue("cluster", cluster.text().strip())

    dialog = _Dialog(parent, tr("Cores and Cluster"), fields, hint, apply=store)
    dialog.setMinimumWidth(460)
    dialog.open()


def edit_macros(parent: QWidget, editor: Editor) -> None:
    macros = editor.document.macros
    hint = QLabel(
        tr(
            "Write {example} in a parameter to use a macro's value. Empty a name to remove it.",
            example="%{name}",
        ),
        wordWrap=True,
    )
    table = QTableWidget(len(macros) + 1, 2)
    table.setHorizontalHeaderLabels([tr("Name"), tr("Value")])
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.verticalHeader().hide()
    for row, macro in enumerate(macros):
        for column, text in enumerate(macro):
            table.setItem(row, column, QTableWidgetItem(text))
    table.setCurrentCell(len(macros), 0)
    table.cellChanged.connect(lambda row, _column: table.setRowCount(max(table.rowCount(), row + 2)))

    def cell(row: int, column: int) -> str:
        item = table.item(row, column)
        return item.text() if item else ""

    def apply() -> None:
        table.setCurrentCell(-1, -1)  # takes in the cell that is being typed
        pairs = [(cell(row, 0).strip(), cell(row, 1)) for row in range(table.rowCount())]
        editor.edit(tr("Edit macros"), replace(editor.document, macros=tuple(p for p in pairs if p[0])))

    dialog = _Dialog(parent, tr("Macros"), theme.styled(hint, "muted"), table, apply=apply)
    dialog.resize(480, 340)
    dialog.open()
    table.edit(table.currentIndex())


def show_about(parent: QWidget) -> None:
    libraries = (
        "scikit-learn",
        "scipy",
        "numpy",
        "pandas",
        "matplotlib",
        "PySide6-Essentials",
        "NodeGraphQt",
    )
    credits = tr(
        "Free software under the MIT licence, with icons by Lucide. Built on:\n{libraries}",
        libraries=", ".join(f"{name}\u00a0{version(name)}" for name in libraries),
    )
    dialog = _Dialog(
        parent,
        tr("About Foldlab"),
        theme.styled(QLabel(f"Foldlab {version('foldlab')}"), "title"),
        QLabel(tr("Build a model, test it honestly, and see how far to trust the number.")),
        theme.styled(QLabel(credits, wordWrap=True), "muted"),
    )
    dialog.open()


def show_shortcuts(window: QMainWindow) -> None:
    """List the shortcuts of all that the menus offer."""
    tree = QTreeWidget(columnCount=2, headerHidden=True, rootIsDecorated=False, itemsExpandable=False)
    theme.styled(tree, "list")
    bold = QFont(tree.font())
    bold.setBold(True)
    for title in window.menuBar().actions():
        group = QTreeWidgetItem([title.iconText()])
        group.setFont(0, bold)
        for action in _with_shortcuts(title):
            QTreeWidgetItem(group, [action.iconText(), shortcut_text(action)])
        if group.childCount():
            tree.addTopLevelItem(group)
    tree.expandAll()
    tree.setColumnWidth(0, 280)
    dialog = _Dialog(window, tr("Keyboard Shortcuts"), tree)
    dialog.resize(520, 560)
    dialog.open()


def _with_shortcuts(action: QAction) -> Iterator[QAction]:
    if not action.shortcut().isEmpty():
        yield action
    if isinstance(menu := action.menu(), QMenu):
        for inner in menu.actions():
            yield from _with_shortcuts(inner)
