"""The ways into the import dialog. Each makes at most one undoable edit, and returns whether it did."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from foldlab.catalog import Trait, installed
from foldlab.datafiles.readers import feeding_reader, file_parameter, reader_for, with_file
from foldlab.datafiles.relocation import relinked, stored_path, wanted_by
from foldlab.datafiles.search import file_name, find_data
from foldlab.document import Document, Place
from foldlab.document.edits import Point, set_settings
from foldlab.editing.placement import add_plain
from foldlab.gui.editor import Editor
from foldlab.gui.importing.dialog import ImportDialog
from foldlab.gui.importing.file_prompt import choose_data_file
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem, tr


def import_data(
    parent: QWidget, editor: Editor, worker: WorkerClient, name: str, path: Path | None = None
) -> bool:
    """Open the dialog on a reader, with its own file or this one. Without either, it asks for a file first."""
    document = editor.document
    node = document.nodes[name]
    file = file_parameter(installed()[node.kind])
    text = str(node.settings.get(file.key, ""))
    if not text and not (path := path or choose_data_file(parent, tr("Choose a Data File"), document.folder)):
        return False
    if path:
        own = text and find_data(document, text, file.suffixes)
        anew = with_file(document, name, path)
        # The settings stay for the same file, and for one that stands in for a missing file.
        stays = (
            text and (not own or own.path.resolve() == path.resolve()) and anew.nodes[name].kind == node.kind
        )
        document = (
            set_settings(document, name, {file.key: stored_path(path, document.folder)}) if stays else anew
        )
    return _confirm(ImportDialog(parent, worker, document, name), editor)


def add_file(
    parent: QWidget,
    editor: Editor,
    worker: WorkerClient,
    path: Path,
    place: Place | None = None,
    position: Point | None = None,
) -> bool:
    """Add the reader that suits a dropped file."""
    reader = reader_for(path)
    if reader is None:
        editor.said.emit(tr('"{name}" is not a table; drop a CSV, Excel or ARFF file.', name=path.name))
        return False
    document, name = add_plain(editor.document, place or Place(editor.owner), reader.kind, position)
    return _confirm(ImportDialog(parent, worker, with_file(document, name, path), name), editor)


def mend_data(parent: QWidget, editor: Editor, worker: WorkerClient, problem: Problem) -> bool:
    """Ask for a missing file, or for the label of the table that reaches the operator at fault."""
    document = editor.document
    if problem.operator is None or problem.operator not in document.nodes:
        return False
    if problem.code == "missing-data":
        return _find_file(parent, editor, problem.operator)
    name = feeding_reader(editor.plan, problem.operator)
    if name is None:
        editor.said.emit(
            tr("No file leads to {name}; choose the label with Set Role.", name=problem.operator)
        )
        return False
    numeric = problem.column if problem.code == "numeric-label" else None
    return _confirm(ImportDialog(parent, worker, document, name, ask_label=True, classes=numeric), editor)


def _find_file(parent: QWidget, editor: Editor, name: str) -> bool:
    document = editor.document
    wanted = wanted_by(document, name)
    executes = Trait.EXECUTES in editor.plan.operators[name].traits
    if wanted and executes and find_data(document, wanted.text, wanted.parameter.suffixes):
        editor.said.emit(tr('Open "{name}" to find its data.', name=file_name(wanted.text)))
        return False
    path = wanted and choose_data_file(
        parent, tr("Where Is {name}?", name=file_name(wanted.text)), document.folder
    )
    if not path:
        return False
    mended = relinked(document, name, path)
    changed = [
        other for other, node in mended.nodes.items() if node.settings != document.nodes[other].settings
    ]
    for other in changed:
        mended = _with_suitable_reader(mended, other)
    editor.edit(tr("Find the data"), mended)
    editor.said.emit(tr("Data found for: {names}.", names=", ".join(changed or [name])))
    return True


def _with_suitable_reader(document: Document, name: str) -> Document:
    """A table that has since been saved in another format needs another reader."""
    node = document.nodes[name]
    operator = installed()[node.kind]
    if not operator.read:
        return document
    path = document.base / str(node.settings[file_parameter(operator).key])
    anew = with_file(document, name, path)
    return document if anew.nodes[name].kind == node.kind else anew


def _confirm(dialog: ImportDialog, editor: Editor) -> bool:
    accepted = bool(dialog.exec())
    if accepted:
        editor.edit(tr("Import data"), dialog.document(), [dialog.name])
    dialog.deleteLater()
    return accepted
