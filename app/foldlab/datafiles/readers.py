"""The operators that read a file: which one suits a file, and giving one another file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from foldlab.catalog import TABLE, ColumnTypes, File, Operator, installed
from foldlab.catalog.readers import ColumnSpec, column_specs
from foldlab.datafiles.relocation import stored_path
from foldlab.document import Document
from foldlab.document.edits import change_node, set_settings
from foldlab.plan.model import Plan
from foldlab.plan.settings import as_setting, initial_settings, raw_setting


def file_parameter(operator: Operator) -> File:
    return operator.parameters_of(File)[0]


def columns_parameter(operator: Operator) -> ColumnTypes:
    return operator.parameters_of(ColumnTypes)[0]


def readers() -> list[Operator]:
    return [operator for operator in installed().values() if operator.read and not operator.spelling_of]


def reader_for(path: Path) -> Operator | None:
    """The reader that names the longest ending of this file, and the fewest others."""
    fitting = [
        (-len(suffix), len(file_parameter(operator).suffixes), operator.kind)
        for operator in readers()
        for suffix in file_parameter(operator).suffixes
        if path.name.lower().endswith(suffix)
    ]
    return installed()[min(fitting)[2]] if fitting else None


def with_file(document: Document, name: str, path: Path) -> Document:
    """The reader as if new, on another file. It becomes another kind of reader if it cannot read that."""
    operator = installed()[document.nodes[name].kind]
    if not path.name.lower().endswith(tuple(file_parameter(operator).suffixes)):
        operator = reader_for(path) or operator
    settings = initial_settings(operator) | {file_parameter(operator).key: stored_path(path, document.folder)}
    return change_node(document, name, lambda node: replace(node, kind=operator.kind, settings=settings))


def with_values(document: Document, operator: Operator, name: str, values: Mapping[str, Any]) -> Document:
    """Set those of these parameters, given by id, that the reader has. None leaves one to be detected."""
    parameters = [(operator.by_id[id], value) for id, value in values.items() if id in operator.by_id]
    return set_settings(
        document, name, {p.key: None if value is None else as_setting(p, value) for p, value in parameters}
    )


def specs_of(document: Document, name: str) -> dict[int, ColumnSpec]:
    """A reader's column settings, by the column's position in the file."""
    parameter = columns_parameter(installed()[document.nodes[name].kind])
    return column_specs(parameter.parse(raw_setting(document.nodes[name].settings.get(parameter.key, ""))))


def with_specs(document: Document, name: str, specs: Mapping[int, ColumnSpec]) -> Document:
    operator = installed()[document.nodes[name].kind]
    pairs = [(str(position), specs[position].text) for position in sorted(specs)]
    return with_values(document, operator, name, {columns_parameter(operator).id: pairs})


def feeding_reader(plan: Plan, name: str) -> str | None:
    """The nearest reader whose table leads to this operator."""
    names = [name]
    for current in names:
        if (step := plan.steps.get(current)) is None or current not in plan.document.places:
            continue
        if step.operator.read:
            return current
        owner = plan.document.places[current].owner
        suppliers = [wire.supplier or owner for wire in step.incoming if wire.port.kind.fits(TABLE)]
        names.extend(supplier for supplier in dict.fromkeys(suppliers) if supplier not in names)
    return None
