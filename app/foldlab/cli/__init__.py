"""The command line. Only opening the window imports Qt."""

import glob
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from foldlab import windows_paths
from foldlab.cli.audit import audit
from foldlab.cli.check import check
from foldlab.cli.export import export
from foldlab.cli.interrupt import INTERRUPTED
from foldlab.cli.language import translate_click, translated
from foldlab.cli.output import TextOutput
from foldlab.cli.pack import pack
from foldlab.cli.predict import predict
from foldlab.cli.run import run
from foldlab.language import ENGLISH, language
from foldlab.messages import UserError, tr


def _expanded(argument: str) -> list[str]:
    """The shells of Windows leave `*` and `?` to the program. Brackets, `~` and `%` can be part of a name."""
    if not windows_paths.ON_WINDOWS or not {"*", "?"} & set(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"), recursive=True)) or [argument]  # noqa: PTH207


class CommandGroup(click.Group):
    """Whatever is not a command goes to `open`, so that `foldlab FILE` opens the window."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):  # redirected on Windows, they would lack Polish letters
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if args is None:
            args = [name for text in sys.argv[1:] for name in _expanded(text)]
        if language() == ENGLISH:
            return super().main(args, *more, **options)
        translate_click()
        return click.Group.main(translated(self), args, *more, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, "--version", *ctx.help_option_names):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            TextOutput().remarks([error.problem])
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo(tr("Stopped."), err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=CommandGroup,
    commands=[run, check, audit, predict, pack, export],
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="foldlab", message="foldlab %(version)s")
def main() -> None:
    """Foldlab, a visual workflow editor for testing machine-learning models.

    Without a command it opens the window, with FILE if one is given.
    """


@main.command("open")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--quit-when-ready", is_flag=True, help="Exit as soon as the window takes input, to time it.")
def open_window(file: Path | None, quit_when_ready: bool) -> None:
    """Open the window. This is the default."""
    if file and not file.suffix and not file.exists():
        raise click.UsageError(
            tr(
                'There is no command or file "{name}"; the commands are: {names}.',
                name=str(file),
                names=", ".join(main.commands),
            )
        )
    from foldlab.gui import app

    sys.exit(app.main(file, quit_when_ready))
