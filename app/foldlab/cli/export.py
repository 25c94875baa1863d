"""`foldlab export`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from foldlab.cli.output import TextOutput
from foldlab.messages import _


@click.command()
@click.argument("book", type=click.Path(exists=True, path_type=Path))
@click.argument("target", metavar="[OUT.pdf|html|zip]", required=False, type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace a zip that Foldlab did not pack.")
def export(book: Path, target: Path | None, overwrite: bool) -> None:
    """Write a lab book as a PDF, a web page, or a zip to hand in.

    By default a PDF goes beside BOOK.
    """
    write_book(book, target or book.with_suffix(".pdf"), overwrite)


def write_book(book: Path, target: Path, overwrite: bool) -> None:
    from foldlab.labbook.export import export_book
    from foldlab.labbook.storage import new_folder, open_book
    from foldlab.marking.hand_in import check_replaceable

    if target.suffix.lower() == ".zip":
        check_replaceable(target, overwrite)
    with TemporaryDirectory(prefix="foldlab-", ignore_cleanup_errors=True) as temporary:
        folder = new_folder(Path(temporary))
        export_book(open_book(book, folder), folder, target)
    TextOutput().say(_("Wrote {path}", path=str(target)))
