"""The teacher's files in place of a submission's. The process keeps its own column names, types and label."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from foldlab.catalog import installed
from foldlab.catalog.readers import DETECTED, ColumnSpec, Reading
from foldlab.datafiles.preview import preview
from foldlab.datafiles.readers import specs_of, with_file, with_specs
from foldlab.datafiles.relocation import file_uses, texts_written
from foldlab.datafiles.search import file_name, find_data, placed_in, with_link
from foldlab.datafiles.swap import carried, label_of, read_anew
from foldlab.document import Document
from foldlab.marking.confinement import Confinement, supplied
from foldlab.marking.held_out import held_out
from foldlab.messages import Message, UserError, _
from foldlab.names import name_list
from foldlab.plan import bind


@dataclass(frozen=True)
class Exchange:
    """All paths are absolute."""

    test: Path | None = None
    """For the readers whose rows are only tested on."""
    named: Mapping[str, Path] = field(default_factory=dict)
    """For the readers of files with these names. Letter case and endings do not count."""
    folders: tuple[Path, ...] = ()
    """Where to look for the data that is missing."""
    withheld: frozenset[Path] = frozenset()
    """The students' folders, which supply nothing even if they lie in one of `folders`."""


def exchanged(document: Document, exchange: Exchange) -> tuple[Document, list[Message]]:
    """The document on the teacher's files, and what was replaced or could not be."""
    catalog, own, done = installed(), document, []
    plan = bind(document, catalog)
    uses = [use for use in file_uses(document) if use.operator in plan.steps]
    written = texts_written(uses)
    uses = [use for use in uses if catalog[document.nodes[use.operator].kind].read]
    named = {_stem(name): path for name, path in exchange.named.items()}
    files = {use.operator: named[_stem(use.text)] for use in uses if _stem(use.text) in named}
    if named and not files:
        done.append(
            _("Nothing replaced by name: it reads no file called {names}.", names=", ".join(exchange.named))
        )
    if exchange.test:
        tested = held_out(plan).readers
        tests = [use.operator for use in uses if use.operator in tested]
        files |= dict.fromkeys(tests, exchange.test)
        if not tests:
            done.append(_("No test data replaced: no file is only tested on."))
    for operator, parameter, _written, text in uses:
        missing = text not in written and not find_data(own, text, parameter.suffixes)
        if missing and (found := _in_folders(own, text, parameter.suffixes, exchange)):
            document = with_link(supplied(document, operator, found), text, found.as_posix())
            if operator not in files:
                done.append(
                    _("{operator}: the missing {old} was supplied.", operator=operator, old=file_name(text))
                )
        if operator in files:
            document, doubts = _on_file(
                supplied(document, operator, files[operator]), operator, files[operator]
            )
            done.append(
                _(
                    "{operator}: {new} in place of {old}.",
                    operator=operator,
                    new=files[operator].name,
                    old=file_name(text),
                )
            )
            done += doubts
    return document, done


def _in_folders(document: Document, text: str, suffixes: Sequence[str], exchange: Exchange) -> Path | None:
    withheld = exchange.withheld.union(filter(None, [exchange.test]))
    for folder in exchange.folders:
        there = replace(
            placed_in(document, folder), may_read=Confinement(folder, shared=True, withheld=withheld)
        )
        if found := find_data(there, text, suffixes):
            return found.path
    return None


def _stem(text: str) -> str:
    name = file_name(text).casefold()
    return name.removesuffix(".table.csv").rsplit(".", 1)[0]


def _on_file(document: Document, name: str, path: Path) -> tuple[Document, list[Message]]:
    """How the new file is written is detected. Its columns take the settings of the old ones that they match."""
    specs, headers, old_label = specs_of(document, name), {}, label_of(document, name)
    with suppress(UserError):  # without the old file, the settings are all there is to go by
        old = preview(document, name)
        specs = _in_effect(old.reading, specs) if old.reading else specs
        old_label = old_label if old.reading and old.reading.complete else None
        raw = read_anew(document, name, old.path)
        headers = dict(zip(raw.positions, raw.table.names, strict=True))
    matched, doubts = carried(specs, headers, read_anew(document, name, path), by_position=True)
    matched = {
        p: replace(spec, type=DETECTED) if spec.type == "integer" else spec for p, spec in matched.items()
    }
    document = with_specs(with_file(document, name, path), name, matched)
    label = label_of(document, name) if old_label and old_label.is_nominal else None
    if old_label and label and (unknown := sorted(set(label.values) - set(old_label.values))):
        doubts.append(
            _(
                "Its classes {names} are not in the old file; check their spelling.",
                names=name_list(unknown, 5),
            )
        )
    return document, doubts if specs else []


def _in_effect(reading: Reading, specs: Mapping[int, ColumnSpec]) -> dict[int, ColumnSpec]:
    """The settings, with the names, classes and roles that came from the file itself."""
    found = {}
    for position, column in zip(reading.positions, reading.table.columns, strict=True):
        spec = specs.get(position, ColumnSpec())
        kind = "polynominal" if spec.type == DETECTED and column.is_nominal else spec.type
        found[position] = ColumnSpec(
            column.name, spec.selected, kind, reading.table.roles.get(column.name, spec.role)
        )
    return found
