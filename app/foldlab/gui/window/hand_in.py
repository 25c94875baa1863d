"""Export Report and Pack for Hand-in. Both act on the run on screen or, without one, on the open process.

Beside the canvas, Pack takes the process as it now stands, so that no edit is missing from what is handed in.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from foldlab import api
from foldlab.document.archive import files_in
from foldlab.gui.file_dialogs import ask_to_export
from foldlab.gui.window.banner import Banner, opening, showing_folder
from foldlab.gui.window.dialogs import wait_for
from foldlab.gui.window.files import Files
from foldlab.gui.window.run_controls import computation
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem, _, tr
from foldlab.names import name_list
from foldlab.report.history import Run


class HandingIn(QObject):
    def __init__(
        self,
        window: QWidget,
        files: Files,
        worker: WorkerClient,
        banner: Banner,
        on_screen: Callable[[bool], Run | None],
    ) -> None:
        super().__init__(window)
        self._window, self._files, self._worker, self._banner = window, files, worker, banner
        self._on_screen = on_screen
        self.pack_instead: Callable[[], bool] = lambda: False
        """Asked first by `pack`. It returns whether it has packed something else, such as a lab book."""

    def export_report(self) -> None:
        self._make("html", tr("Web page"), tr("Writing the report…"))

    def pack(self) -> None:
        if not self.pack_instead():
            self._make("zip", tr("Zip archive"), tr("Running the process and packing it with its data…"))

    def _make(self, suffix: str, kind: str, doing: str) -> None:
        document, source = self._files.document(), self._files.source
        title = source.title.removesuffix(".zip") if source.path is None else source.path.stem
        run, behind = self._on_screen(suffix == "zip"), False
        if run:
            behind = computation(run.document) != computation(document)
            document, title = run.document, title if run.title == source.title else run.title
        chosen = ask_to_export(self._window, title, suffix, [kind], source.path and source.path.parent)
        if chosen is None:
            return
        path = chosen.path
        # Made here, since Cancel may kill the worker before it can clear up.
        temporary = TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True)
        wait_for(
            self._banner, self._worker, doing, lambda error: self._announce(path, error, run if behind else None),
            api.hand_in, document, path, suffix == "zip", title, Path(temporary.name),
            run.results if run and suffix != "zip" else None,
            title=path.name, ended=temporary.cleanup,
        )  # fmt: skip

    def _announce(self, path: Path, error: Problem | None, earlier: Run | None) -> None:
        is_zip = path.suffix.lower() == ".zip"
        offer = showing_folder(path.parent) if is_zip else opening(tr("&Open the Report"), path)
        message = _("Wrote {path}", path=str(path))
        if is_zip:
            message = _("Wrote {path} with {names}", path=str(path), names=name_list(files_in(path)))
        if error:
            message = _("{done}, but the run failed. {problem}", done=message, problem=error.sentence)
        elif earlier:
            message = _(
                '{done} from the run on screen, "{run}". The process on the canvas differs from it.',
                done=message, run=earlier.name,
            )  # fmt: skip
        self._banner.say("warning" if error or earlier else "notice", message, [offer])
