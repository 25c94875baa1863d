"""`foldlab pack`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from foldlab import api
from foldlab.cli.export import write_book
from foldlab.cli.output import TextOutput
from foldlab.document.archive import files_in
from foldlab.labbook.storage import is_book
from foldlab.messages import _, tr


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("target", metavar="[OUT.zip]", required=False, type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace a zip that Foldlab did not pack.")
def pack(file: Path, target: Path | None, overwrite: bool) -> None:
    """Put a process, its data and its report in one zip.

    By default the zip goes beside FILE. If the run fails, the zip is still made, and the exit status is 1.
    """
    if target is None and file.suffix.lower() == ".zip":
        raise click.UsageError(tr("The file is a zip already; name the new zip after it."))
    out, target = TextOutput(), target or Path(f"{file.parent / file.stem}.zip")
    if is_book(file):
        write_book(file, target, overwrite)
        return
    with redirect_stdout(sys.stderr):
        results = api.load(file).pack(target, overwrite=overwrite)
    out.remarks(results.problems)
    out.say(_("Wrote {path}", path=str(target)))
    for name in files_in(target):
        out.say(f"  {name}")
    sys.exit(int(results.error is not None))
