"""Keeping a document's data paths true: when it is saved somewhere else, and when its data has moved."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foldlab.catalog import File, installed
from foldlab.catalog.registry import entry_parameter
from foldlab.datafiles.network import trust
from foldlab.datafiles.search import (
    FoundFile,
    data_links,
    file_name,
    find_data,
    local_path,
    placed_in,
    sample_file,
    with_link,
    with_links,
)
from foldlab.document import Document, ListSetting
from foldlab.document.archive import UNPACKED
from foldlab.document.edits import set_settings
from foldlab.messages import UserError
from foldlab.plan.declarations import declared_parameters
from foldlab.plan.settings import MACRO, with_macros
from foldlab.windows_paths import plain_form


class FileUse(NamedTuple):
    operator: str
    parameter: File
    written: str
    text: str
    """With the document's macros filled in."""

    def find(self, document: Document) -> FoundFile | None:
        return find_data(document, self.text, self.parameter.suffixes)


def file_uses(document: Document) -> Iterator[FileUse]:
    macros = dict(document.macros)
    for node in document.root.walk():
        for parameter in declared_parameters(node).values():
            written = node.settings.get(parameter.key)
            if isinstance(parameter, File) and isinstance(written, str) and written:
                text = written
                with suppress(UserError):  # too long to be a path, as the run will say
                    text = with_macros(written, macros.get)
                yield FileUse(node.name, parameter, written, text)
    for entry in document.locations("input").values():
        yield FileUse(document.root.name, entry_parameter(installed()), entry, entry)


def names_files_late(document: Document) -> bool:
    """Whether a macro or a loop may choose a file, so that only a run tells which are read."""
    keys = tuple(
        f".{parameter.key}"
        for node in document.root.walk()
        for parameter in declared_parameters(node).values()
        if isinstance(parameter, File)
    )
    lists = (s for node in document.root.walk() for s in node.settings.values() if isinstance(s, ListSetting))
    return any(MACRO.search(use.written) for use in file_uses(document)) or any(
        target.endswith(keys) for pairs in lists for target, _values in pairs.items
    )


def real_path(path: Path) -> Path:
    """Without links. A mapped drive keeps its letter, by which the user knows it."""
    real = plain_form(path.resolve())
    return plain_form(path).absolute() if real.drive.startswith("\\\\") else real


def stored_path(path: Path, folder: Path | None) -> str:
    """The text by which a process in `folder` names a file that the user has chosen, or that it has already found.

    It is relative, with forward slashes; absolute if there is no folder, or the file is on another drive. Such a
    file on a network share is trusted from now on, or the process could not follow the text.
    """
    path = plain_form(path)
    with suppress(ValueError):
        if folder:
            return Path(os.path.relpath(path, plain_form(folder))).as_posix()
    trust(path)
    return path.as_posix()


def relocated(document: Document, folder: Path | None) -> Document:
    """The document for `folder`, from where it finds the same data. With no folder, paths become absolute.

    A path that leads straight to its file is rewritten. A repository entry, a path with a macro and one
    whose file was found nearby stay as written, and the document remembers where they lead. What the
    process writes, and reads back, goes with it, unless the file came in its zip and would be lost.
    """
    start = document.base
    uses = list(file_uses(document))
    own = texts_written(uses)
    moved, links = placed_in(document, folder), {}
    if names_files_late(document):
        for text in data_links(document):
            if found := find_data(document, text):
                links[text] = stored_path(found.path.resolve(), folder)
    overwritten = _unpacked(document, [use for use in uses if use.text in own]) if folder else {}
    for name, parameter, written, text in uses:
        if written in overwritten:
            moved = set_settings(moved, name, {parameter.key: stored_path(overwritten[written], folder)})
        found = None if text in own or sample_file(text) else find_data(document, text, parameter.suffixes)
        if found is None:
            continue
        path, absolute = real_path(found.path), Path(text).is_absolute()
        if text == written and found.path == local_path(start, text) and (absolute or not parameter.entry):
            if start != folder or absolute:
                moved = set_settings(moved, name, {parameter.key: stored_path(path, folder)})
        else:
            there = find_data(moved, text, parameter.suffixes)
            if folder is None or there is None or real_path(there.path) != path:
                links[text] = stored_path(path, folder)
    return with_links(moved, links)


def texts_written(uses: Iterable[FileUse]) -> set[str]:
    """How these uses name the files that they write."""
    return {use.text for use in uses if use.parameter.writes}


def files_read(document: Document, uses: Iterable[FileUse]) -> dict[str, Path]:
    """The files that these uses read and that exist, by the text that names them."""
    return {
        use.text: found.path for use in uses if not use.parameter.writes and (found := use.find(document))
    }


def _unpacked(document: Document, uses: Iterable[FileUse]) -> dict[str, Path]:
    files = files_read(document, uses)
    return {text: path for text, path in files.items() if UNPACKED.fullmatch(path.as_posix())}


def wanted_by(document: Document, name: str) -> FileUse | None:
    """The file to ask for on this operator's behalf: the first that is missing, or else its first."""
    uses = [use for use in file_uses(document) if use.operator == name]
    return min(uses, key=lambda use: bool(use.find(document)), default=None)


def relinked(document: Document, name: str, path: Path) -> Document:
    """Point a reader at `path`, with every other that misses the same file or one that lies beside it.

    All other settings stay.
    """
    uses = [use for use in file_uses(document) if not use.parameter.writes]
    own = texts_written(file_uses(document))
    asked = {use.text for use in [wanted_by(document, name)] if use}
    beside = placed_in(document, path.parent)
    for operator, parameter, _written, text in uses:
        target: Path | None = path
        if text not in asked:
            if text in own or find_data(document, text, parameter.suffixes):
                continue
            found = find_data(beside, text, parameter.suffixes)
            target = found.path if found else path if file_name(text) in map(file_name, asked) else None
        if target and operator == document.root.name:  # the context keeps its entry
            document = with_link(document, text, stored_path(target, document.folder))
        elif target:
            document = set_settings(document, operator, {parameter.key: stored_path(target, document.folder)})
    return document
