"""The typing step that all readers share: from a file's cells to a table with names and roles."""

from dataclasses import replace

from foldlab.catalog import UserError
from foldlab.catalog.readers import DETECTED, ColumnSpec, Notice, Reading
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.table_files.cells import display_formats
from foldlab_operators.table_files.cells.column_types import MOST_CATEGORIES, ColumnTyper
from foldlab_operators.table_files.cells.names import final_names
from foldlab_operators.table_files.cells.numbers import is_missing
from foldlab_operators.table_files.cells.unnamed_summary import without_unnamed_summary
from foldlab_operators.table_files.raw_table import Notes, RawTable, Settings, first_few

_MOST_NOTICES = 20


def typed(raw: RawTable, settings: Settings, notes: Notes) -> Reading:
    names = final_names(raw.names, settings.specs, notes)
    specs = dict(raw.declared)
    for position, spec in settings.specs.items():
        own = specs.pop(position, spec)  # the stated ones go last, and so win a role
        specs[position] = replace(spec, type=own.type) if spec.type == DETECTED else spec
    typer = ColumnTyper(raw, settings, notes)
    found: dict[int, Column] = {}
    undecided: dict[int, Column] = {}
    for position, cells in enumerate(raw.columns):
        spec = specs.get(position, ColumnSpec())
        spare = not raw.names[position] and position not in specs and _blank(cells)
        if spec.selected and not (spare and (any(raw.names) or position == len(names) - 1)):
            cells = cells.renamed(names[position])
            if (column := typer.column(cells, spec)) is None:
                undecided[position] = cells
            else:
                found[position] = column
    for position, cells in undecided.items():
        found[position] = typer.settled(cells, specs.get(position, ColumnSpec()))
    for position, column in found.items():
        if specs.get(position, ColumnSpec()).type == DETECTED and not raw.typed:
            display_formats.doubt_dates(column, notes)
    if not found:
        raise UserError(_("No column is left to read; include one in the import dialog."), "bad-parameter")
    if len(typer.marks) == 1 and not typer.mark:
        notes.detected["decimal_character"] = min(typer.marks)
    positions = sorted(found)
    holders = {spec.role: names[p] for p, spec in specs.items() if p in found and spec.role != "attribute"}
    table = ExampleSet([found[p] for p in positions], {name: role for role, name in holders.items()})
    if not raw.typed:
        table = without_unnamed_summary(table, raw.line, notes) if notes.complete else table
        _doubt_missing(table, notes)
    if not len(table):
        notes.say("no-rows", _("The file has column names but no rows."))
    notices = notes.notices[:_MOST_NOTICES]
    if more := len(notes.notices) - len(notices):
        notices.append(Notice("notice", _("Further notices about this file: {count}.", count=more)))
    return Reading(table, positions, notes.detected, notices, notes.complete, notes.sheets, notes.lines)


def _doubt_missing(table: ExampleSet, notes: Notes) -> None:
    """Point out N/A among the classes or, while no label is chosen, in any column of categories."""
    label = table.with_role("label")
    categories = [c for c in ([label] if label else table.columns) if 1 < len(c.values) <= MOST_CATEGORIES]
    if found := {c.name: text for c in categories for text in c.values if is_missing(text)}:
        message = _(
            '"{text}" counts as a value of its own in: {names}. If it means that there is none, turn on '
            '"read na as missing".',
            text=next(iter(found.values())),
            names=first_few(list(found)),
        )
        notes.say("missing-as-value", message, label.name if label else None)


def _blank(cells: Column) -> bool:
    return len(cells) > 0 and cells.is_nominal and not any(text.strip() for text in cells.values)
