"""`foldlab predict`."""

from pathlib import Path

import click

from foldlab.catalog.applying import id_and_answer, scored
from foldlab.catalog.registry import read_entry
from foldlab.catalog.saving import load_model
from foldlab.cli.output import TextOutput
from foldlab.messages import Problem, UserError, _, ngettext
from foldlab.names import respellings
from foldlab.values.export import write_csv, write_excel

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("model", type=_FILE)
@click.argument("data", type=_FILE)
@click.option(
    "-o", "--output", "target", metavar="OUT.csv", required=True, type=click.Path(dir_okay=False, path_type=Path),
    help="The CSV or .xlsx file to write.",
)  # fmt: skip
@click.option("--brief", is_flag=True, help="Keep only the id and the prediction, named as the label was.")
@click.option("--id", "id", metavar="COLUMN", help="The column that names the rows. It implies --brief.")
def predict(model: Path, data: Path, target: Path, brief: bool, id: str | None) -> None:
    """Score a data file with a saved model.

    It writes the rows with their predictions and confidences, and warns if they differ from the training rows.
    """
    out = TextOutput()
    if target.exists() and (target.samefile(model) or target.samefile(data)):
        raise UserError(_("The output would replace an input; choose another name."), "overwrites-input")
    loaded, reading = load_model(model), read_entry(data)
    table, notices = reading.table, reading.notices
    if card := loaded.card:  # how the other columns were read is of no account
        names = [profile.column.name for profile in card.columns]
        used = {None, *names, *respellings(table.names, names)}
        notices = [notice for notice in notices if notice.column in used]
    table, problems = scored(loaded, table)
    out.remarks([*(Problem("warning", n.code, None, n.message, column=n.column) for n in notices), *problems])
    if brief or id:
        table = id_and_answer(
            table, id or (loaded.card and loaded.card.id in table and loaded.card.id) or None
        )
    (write_excel if target.suffix.lower() == ".xlsx" else write_csv)(table, target)
    out.say(ngettext("Wrote {n} row to {path}", "Wrote {n} rows to {path}", len(table), path=str(target)))
    if loaded.card and loaded.card.label is not None:
        for line in (loaded.card.verdict, *loaded.card.remarks):
            out.say(line)
