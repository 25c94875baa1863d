"""Export Report and Pack for Hand-in. Both act on the run on screen or, without one, on the open process.

Beside the canvas, Pack takes the process as it now stands, so that no edit is missing from what is handed in.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from foldlab import api
from foldlab.document.archive import files_in
from foldlab.gui.file_dialogs import ask_to_export
from foldlab.gui.window.banner import opening, showing_folder
from foldlab.gui.window.dialogs import wait_for
from foldlab.gui.window.frame import WindowFrame
from foldlab.gui.window.run_controls import computation
from foldlab.messages import Problem, _, tr
from foldlab.names import name_list


def install(window: WindowFrame) -> None:
    add = window.commands.add
    report = partial(_make, window, "html", tr("Web page"), tr("Writing the report…"))
    pack = partial(
        _make, window, "zip", tr("Zip archive"), tr("Running the process and packing it with its data…")
    )
    add("report", tr("&Export Report…"), report, icon="file-text", enabled=window.can_run)
    add("pack", tr("&Pack for Hand-in…"), pack, icon="package", enabled=window.can_run)


def _make(window: WindowFrame, suffix: str, kind: str, doing: str) -> None:
    document, source, packed = window.files.document(), window.files.source, suffix == "zip"
    title = source.title.removesuffix(".zip") if source.path is None else source.path.stem
    on_screen = window.results.isVisible() and not (packed and window.is_designing())
    run = window.results.run if on_screen else None
    earlier = run if run and computation(run.document) != computation(document) else None
    if run:
        document, title = run.document, title if run.title == source.title else run.title
    chosen = ask_to_export(window, title, suffix, [kind], source.path and source.path.parent)
    if chosen is None:
        return
    path = chosen.path

    def done(error: Problem | None) -> None:
        message, offer = _("Wrote {path}", path=str(path)), opening(tr("&Open the Report"), path)
        if packed:
            message = _("Wrote {path} with {names}", path=str(path), names=name_list(files_in(path)))
            offer = showing_folder(path.parent)
        if error:
            message = _("{done}, but the run failed. {problem}", done=message, problem=error.sentence)
        elif earlier:
            message = _(
                '{done} from the run on screen, "{run}". The process on the canvas differs from it.',
                done=message, run=earlier.name,
            )  # fmt: skip
        window.banner.say("warning" if error or earlier else "notice", message, [offer])

    # Made here, since Cancel may kill the worker before it can clear up.
    temporary = TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True)
    wait_for(
        window.banner, window.run_worker, doing, done,
        api.hand_in, document, path, packed, title, Path(temporary.name),
        run.results if run and not packed else None,
        title=path.name, ended=temporary.cleanup,
    )  # fmt: skip
