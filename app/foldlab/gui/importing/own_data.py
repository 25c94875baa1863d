"""Pointing all of a process's readers at the user's own files, in one step."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLabel, QLineEdit, QPushButton, QWidget

from foldlab.catalog import installed
from foldlab.catalog.readers import Reading
from foldlab.datafiles.preview import proposed_label
from foldlab.datafiles.readers import file_parameter
from foldlab.datafiles.search import file_name
from foldlab.datafiles.swap import read_anew, substituted
from foldlab.document import Document
from foldlab.gui.editor import Editor
from foldlab.gui.importing.file_prompt import choose_data_file
from foldlab.gui.importing.flows import add_file
from foldlab.gui.widgets import Combo, Sentence, column, dialog_buttons, row
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.messages import Problem, ngettext, tr
from foldlab.names import name_list


def use_own_data(parent: QWidget, editor: Editor, worker: WorkerClient) -> bool:
    """A process that reads no file yet gets a reader."""
    sources = _sources(editor.document)
    if not sources:
        path = choose_data_file(parent, tr("Choose a Data File"), editor.document.folder)
        return path is not None and add_file(parent, editor, worker, path)
    dialog = OwnDataDialog(parent, worker, editor.document, sources)
    accepted = bool(dialog.exec())
    if accepted:
        editor.edit(tr("Use my own data"), dialog.document)
    dialog.deleteLater()
    return accepted


def _sources(document: Document) -> dict[str, list[str]]:
    """The readers by the file that they read, test data last."""
    sources: dict[str, list[str]] = {}
    for node in document.root.walk():
        if (operator := installed().get(node.kind)) and operator.read:
            text = str(node.settings.get(file_parameter(operator).key) or node.name)
            sources.setdefault(text, []).append(node.name)
    return dict(sorted(sources.items(), key=lambda item: "test" in (file_name(item[0]) + item[1][0]).lower()))


class OwnDataDialog(QDialog):
    def __init__(
        self, parent: QWidget, worker: WorkerClient, document: Document, sources: dict[str, list[str]]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Use My Own Data"))
        self.document = document
        self._worker, self._readers = worker, list(sources.values())
        self._calls: dict[int, PendingCall] = {}
        self._readings: dict[int, Reading] = {}
        self._confirmed = False
        self.fields: list[QLineEdit] = []
        self._notes: list[Sentence] = []
        form = QFormLayout()
        for index, (text, names) in enumerate(sources.items()):
            field = QLineEdit(placeholderText=tr("in place of {name}", name=file_name(text)))
            browse, note = QPushButton(tr("Browse…"), autoDefault=False), Sentence()
            field.editingFinished.connect(partial(self._on_typed, index))
            browse.clicked.connect(lambda _checked=False, index=index: self._browse(index))
            caption = QLabel(names[0][:40], textFormat=Qt.TextFormat.PlainText)
            form.addRow(caption, column(parts=[row(field, browse, wide=field), note]))
            self.fields.append(field)
            self._notes.append(note)
        self.label = Combo()
        form.addRow(tr("&Label (the column to predict)"), self.label)
        self.message = Sentence()
        buttons, _confirm = dialog_buttons(self, tr("Use These Files"))
        opening = Sentence(tr("The process will run on your files. Their columns may have any names."))
        layout = column(self, 12, 14, [opening, form, self.message])
        layout.addStretch()
        layout.addWidget(buttons)
        self.resize(720, 130 + 64 * len(sources))

    def event(self, event: QEvent) -> bool:
        """It grows with the notes under its fields."""
        if event.type() == QEvent.Type.LayoutRequest:
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        return super().event(event)

    @property
    def busy(self) -> bool:
        return bool(self._calls)

    def _path(self, index: int) -> Path:
        return self.document.base / self.fields[index].text().strip().strip('"')

    def _browse(self, index: int) -> None:
        chosen = [self._path(other).parent for other in self._readings]
        if path := choose_data_file(self, tr("Choose a Data File"), chosen[0] if chosen else None):
            self.fields[index].setText(str(path))
            self._read(index)

    def _on_typed(self, index: int) -> None:
        if self.fields[index].isModified():
            self.fields[index].setModified(False)
            self._read(index)

    def _read(self, index: int) -> None:
        if earlier := self._calls.pop(index, None):
            earlier.cancel()
        self._readings.pop(index, None)
        self.message.say("")
        self._notes[index].say("")
        if self.fields[index].text().strip():
            self._notes[index].say(tr("Reading…"), "muted")
            self._calls[index] = self._worker.call(
                read_anew,
                self.document,
                self._readers[index][0],
                self._path(index),
                done=partial(self._on_read, index),
                failed=partial(self._on_unread, index),
            )

    def _on_unread(self, index: int, problem: Problem) -> None:
        del self._calls[index]
        self._confirmed = False
        self._notes[index].say(problem.message, "error")

    def _on_read(self, index: int, reading: Reading) -> None:
        del self._calls[index]
        self._readings[index] = reading
        table = reading.table
        names = name_list((name[:24] for name in table.names), 6)
        found = ngettext("{n} column: {names}", "{n} columns: {names}", len(table.columns), names=names)
        notices = [notice.message for notice in reading.notices[:1]]
        self._notes[index].say("\n".join(map(str, [found, *notices])), "warning" if notices else "muted")
        if index == min(self._readings):
            self.label.offer_texts(table.names, proposed_label(table).name)
        if index == 0 and len(self.fields) > 1 and not self.fields[-1].text():
            self._offer_test_file(self._path(0))
        if self._confirmed:
            self.accept()

    def _offer_test_file(self, training: Path) -> None:
        """`SimpleTest.csv` beside `SimpleTrain.csv`."""
        wanted = re.sub("train(ing)?", "test", training.name.lower())
        if wanted != training.name.lower():
            with suppress(OSError):
                if found := next((p for p in training.parent.iterdir() if p.name.lower() == wanted), None):
                    self.fields[-1].setText(str(found))
                    self._read(len(self.fields) - 1)

    def accept(self) -> None:
        """If a file is still being read, the dialog closes when that turns out well."""
        self._confirmed = self.busy
        if self.busy:
            return
        if len(self._readings) < len(self.fields):
            self.message.say(tr("Choose a readable file in each field."), "error")
            return
        files = {name: self._path(index) for index, names in enumerate(self._readers) for name in names}
        self._calls[-1] = self._worker.call(
            substituted,
            self.document,
            files,
            self.label.currentData(),
            done=self._finish,
            failed=self._refuse,
        )

    def _finish(self, document: Document) -> None:
        self.document = document
        super().accept()

    def _refuse(self, problem: Problem) -> None:
        del self._calls[-1]
        self._confirmed = False
        self.message.say(problem.sentence, "error")

    def done(self, result: int) -> None:
        for call in self._calls.values():
            call.cancel()
        super().done(result)
