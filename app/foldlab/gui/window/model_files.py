"""Save Model and Save Predictions in Results, and scoring the files that are dropped with a saved model."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from foldlab.catalog.applying import answer_of, id_and_answer
from foldlab.datafiles.readers import reader_for
from foldlab.editing.scoring import awaits_tables, delivered, validated_model, with_scoring
from foldlab.gui.file_dialogs import ask_to_export
from foldlab.gui.importing.file_prompt import choose_data_file
from foldlab.gui.window.dialogs import ask_for_file
from foldlab.gui.window.frame import WindowFrame
from foldlab.messages import Message, _, ngettext, tr
from foldlab.values import Described, ExampleSet, Performance, Value
from foldlab.values.export import write_csv
from foldlab.values.saved_files import MODEL_SUFFIX, is_saved
from foldlab.worker import kept


class ModelFiles(QObject):
    def __init__(self, window: WindowFrame) -> None:
        super().__init__(window)
        self._window = window
        self._after_run: Callable[[], object] | None = None
        commands = window.commands
        for name, text, act, icon, subject in (
            ("save model", tr("Save Mode&l…"), self.save_model, "package", self._model_source),
            (
                "save predictions",
                tr("Save Pre&dictions…"),
                self.save_predictions,
                "file-output",
                self._predictions,
            ),
        ):
            action = commands.add(name, text, act, icon=icon, enabled=partial(self._applies, subject))
            commands.offer("file", name, before="report")
            button = QAction(action.icon(), action.iconText(), self)
            button.triggered.connect(action.trigger)
            window.results.bar.add_tool(button)
            for signal in (window.results.shown_changed, window.editor.changed):
                signal.connect(partial(_show_if, button, subject))
            action.enabledChanged.connect(button.setEnabled)
            button.setVisible(False)
        window.results.shown_changed.connect(commands.refresh)
        window.runner.finished.connect(self._go_on)
        window.runner.failed.connect(self._forget)
        window.runner.phase_changed.connect(self._forget_if_stopped)
        window.files.openers[MODEL_SUFFIX] = lambda path: self.take([path])
        window.design.canvas.take_files = self.take

    def _applies(self, subject: Callable[[], object]) -> bool:
        return self._window.runner.phase == "idle" and subject() is not None

    def _named_results(self) -> list[tuple[str, Value]]:
        """The result in front, then the run's others."""
        shown = self._window.results.in_front()
        results = self._window.results.run and self._window.results.run.results
        return [
            *([shown] if shown else []),
            *(results.named if results else ()),
        ]

    def _model_source(self) -> tuple[str, Value] | None:
        """The model in front, or of the operator in front, or the run's only one. A validation stands for its own."""
        window, found = self._window, self._named_results()
        if self._predictions() is not None:
            return None  # the bar has room for one of the two
        document, run = window.editor.document, window.results.run
        current = run is not None and run.title == window.files.source.title
        sources: dict[str, Value] = {
            name: value
            for name, value in found
            if isinstance(value, Performance) and current and validated_model(document, name)
        }
        sources |= {name: value for name, value in reversed(found) if _is_model(value)}
        if found and found[0][0] in sources:
            return found[0][0], sources[found[0][0]]
        return next(iter(sources.items())) if len(sources) == 1 else None

    def _predictions(self) -> ExampleSet | None:
        table = next((value for _name, value in self._named_results()[:1]), None)
        return table if isinstance(table, ExampleSet) and answer_of(table) is not None else None

    def save_model(self) -> None:
        window, source = self._window, self._model_source()
        file = window.files.source.path
        path = source and ask_for_file(
            window, file.stem if file else "model", MODEL_SUFFIX, tr("Foldlab model"), file
        )
        if not source or not path:
            return
        name, value = source
        if _is_model(value):
            self._write_model(path, [(name, value)], name)
        elif output := validated_model(window.editor.document, name):
            window.editor.edit(tr("Train on all rows"), delivered(window.editor.document, output))
            self._run_then(lambda: self._write_model(path, self._named_results(), name))

    def _write_model(self, path: Path, results: Sequence[tuple[str, Value]], name: str) -> None:
        offer = tr("&Score a File…"), partial(self._choose_data, path.parent, path)

        def done(warnings: list[Message]) -> None:
            said = " ".join(map(str, [_("Saved the model as {path}.", path=str(path)), *warnings]))
            self._window.banner.say("warning" if warnings else "notice", said, [offer])

        for model in [value for source, value in results if source == name and _is_model(value)][:1]:
            self._window.run_worker.call(kept.save, model.ticket, path, done=done)

    def save_predictions(self) -> None:
        window, table, file = self._window, self._predictions(), self._window.files.source.path
        if table is None:
            return
        if chosen := ask_to_export(window, tr("predictions"), "csv", ["CSV"], file and file.parent):
            wrote = ngettext(
                "Wrote {n} row to {path}", "Wrote {n} rows to {path}", len(table), path=str(chosen.path)
            )
            window.worker.call(
                write_csv,
                id_and_answer(table),
                chosen.path,
                done=lambda _none: window.banner.say("notice", wrote),
            )

    def take(self, paths: Sequence[Path]) -> bool:
        """Score dropped files, if a model is among them or waits for them. Returns whether they were taken."""
        window = self._window
        models = [path for path in paths if path.suffix.lower() == MODEL_SUFFIX]
        tables = [path for path in paths if reader_for(path) and not is_saved(path)]
        if not models and not (tables and awaits_tables(window.editor.document)):
            return False
        document, added = with_scoring(window.editor.document, models, tables)
        window.editor.enter(document.root.name)  # where the new operators are
        window.editor.edit(tr("Score with a saved model"), document, added)
        window.show_page(window.design)
        if added:
            self._run_then(lambda: window.results.bring_to_front(added[0]))
        else:
            offer = tr("&Choose a Data File…"), partial(self._choose_data, models[0].parent)
            window.banner.say("notice", _("Now drop the data file that this model is to score."), [offer])
        return True

    def _choose_data(self, folder: Path, *models: Path) -> None:
        if path := choose_data_file(self._window, tr("Choose a Data File"), folder):
            self.take([*models, path])

    def _run_then(self, act: Callable[[], object]) -> None:
        self._after_run = act
        self._window.runner.run()

    def _go_on(self) -> None:
        act, self._after_run = self._after_run, None
        if act:
            act()

    def _forget_if_stopped(self) -> None:
        if self._window.runner.phase == "stopping":
            self._forget()

    def _forget(self) -> None:
        self._after_run = None


def _show_if(button: QAction, subject: Callable[[], object]) -> None:
    button.setVisible(subject() is not None)


def _is_model(value: Value) -> bool:
    return isinstance(value, Described) and value.ticket is not None and value.data.get("type") == "model"
