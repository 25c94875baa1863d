"""Asking for a data file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from foldlab.datafiles.readers import file_parameter, readers
from foldlab.gui.file_dialogs import ask_to_open, documents, patterns
from foldlab.gui.preferences import settings
from foldlab.messages import tr


def choose_data_file(parent: QWidget, title: str, folder: Path | None) -> Path | None:
    """It starts in `folder`, or else where the last data file was."""
    endings = patterns(s for reader in readers() for s in file_parameter(reader).suffixes)
    start = folder or str(settings().value("data folder", str(documents())))
    path = ask_to_open(parent, title, start, [tr("Tables ({endings})", endings=endings)])
    if path:
        settings().setValue("data folder", str(path.parent))
    return path
