"""Running a process on other data, whose columns and label may have other names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from foldlab.catalog import ClassName, ColumnName, PairList, RoleName, installed
from foldlab.catalog.readers import DETECTED, ColumnSpec, Reading
from foldlab.datafiles.preview import is_coded, labelled, preview, proposed_label
from foldlab.datafiles.readers import specs_of, with_file, with_specs
from foldlab.document import Document, ListSetting
from foldlab.document.edits import set_settings
from foldlab.messages import Message, UserError, _
from foldlab.names import name_list
from foldlab.plan import bind
from foldlab.plan.declarations import declared_parameters
from foldlab.values import Column, ExampleSet


def read_anew(document: Document, name: str, path: Path) -> Reading:
    """What a reader would make of another file, with everything detected."""
    try:
        found = preview(with_file(document, name, path), name)
    except UserError as error:
        raise UserError(error.message, error.code, name) from error
    if found.reading is None:
        assert found.error
        raise UserError(found.error, "unreadable", name)
    return found.reading


def carried(
    specs: Mapping[int, ColumnSpec], headers: Mapping[int, str], new: Reading, by_position: bool
) -> tuple[dict[int, ColumnSpec], list[Message]]:
    """One file's column settings, at the positions of the matching columns in another, and what is in doubt.

    Columns match by the old file's `headers`, then by the names in the settings, exactly or whatever the letter
    case. With `by_position`, the rest match in order if they are equally many.
    """
    left = dict(zip(new.positions, new.table.names, strict=True))
    free, matches = dict(specs), {}
    for fold in (str, _loosely):
        for names in (headers, {position: spec.name for position, spec in specs.items()}):
            named = {fold(text): position for position, text in reversed(left.items())}
            for position, text in names.items():
                if position in free and (found := named.pop(fold(text), None)) is not None:
                    matches[found] = free.pop(position)
                    del left[found]
    old = [free[position].name or headers.get(position, "") for position in sorted(free)]
    if not (left and by_position and len(left) == len(free)):
        doubts = [_("It has no column for {names}.", names=name_list(old))] if old else []
        return matches, doubts + [
            _("Its columns {names} match none.", names=name_list(left.values()))
        ] * bool(left and headers)
    matches |= zip(left, (free[position] for position in sorted(free)), strict=True)
    pairs = name_list([f"{theirs} = {ours}" for theirs, ours in zip(left.values(), old, strict=True)], 20)
    return matches, [_("These columns were matched by position: {pairs}.", pairs=pairs)]


def _loosely(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").split())


def substituted(document: Document, files: Mapping[str, Path], label: str | None = None) -> Document:
    """Give readers, by name, other files. `label` is a column of the first; by default the old name, or a guess.

    How the files are written is detected anew. Column settings carry over by name, and operators that named
    the old label name the new one.
    """
    catalog = installed()
    readers = [n.name for n in document.root.walk() if n.kind in catalog and catalog[n.kind].read]
    for name in files.keys() - set(readers):
        message = _('"{name}" reads no file; choose one of: {names}.', name=name, names=", ".join(readers))
        raise UserError(message, "bad-parameter")
    readings = {name: read_anew(document, name, path) for name, path in files.items()}
    if not readings:
        return document
    first = next(iter(readings.values())).table
    old = label_of(document, next(iter(files)))
    old_name = old.name if old is not None else next(_declared_labels(document), None)
    chosen = label or (old_name if old_name and old_name in first else None)
    new = first[chosen] if chosen else proposed_label(first) if old_name else None
    for name, reading in readings.items():
        names = reading.table.names
        specs, _doubts = carried(specs_of(document, name), {}, reading, by_position=False)
        if new is not None:
            own = _own_label(new.name, names, first)
            position = reading.positions[names.index(own)] if own else None
            specs = labelled(reading, specs, position)
            if position is not None:
                specs[position] = ColumnSpec(new.name, True, _label_type(new, old), "label")
        document = with_specs(with_file(document, name, files[name]), name, specs)
    return _relabelled(document, old_name, new) if old_name and new is not None else document


def _own_label(label: str, names: list[str], first: ExampleSet) -> str | None:
    """A test file may call the first file's label otherwise, or have none."""
    if label in names:
        return label
    others = [name for name in names if name not in first]
    return others[0] if len(others) == 1 and len(names) == len(first.columns) else None


def _label_type(new: Column, old: Column | None) -> str:
    """Whole numbers are classes if the old label held classes or, without one, if they are few."""
    if old is not None and old.is_numeric:
        return DETECTED
    replaces_classes = old is not None and old.is_nominal and new.kind == "integer"
    return "polynominal" if replaces_classes or is_coded(new) else DETECTED


def label_of(document: Document, name: str) -> Column | None:
    """The column of a reader's file that the process makes the label, if the file can be read."""
    with suppress(UserError):
        if reading := preview(document, name).reading:
            table = reading.table
            return next(
                (table[n] for n in _declared_labels(document) if n in table), table.with_role("label")
            )
    return None


def _declared_labels(document: Document) -> Iterator[str]:
    """The columns that operators make the label, then those that readers declare as such."""
    for step in (steps := bind(document, installed()).steps.values()):
        values = step.values
        if any(values.get(role.id) == "label" for role in step.operator.parameters_of(RoleName)):
            yield from filter(None, (values.get(name.id) for name in step.operator.parameters_of(ColumnName)))
        for pairs in step.operator.parameters_of(PairList):
            if isinstance(pairs.second, RoleName):
                yield from (name for name, role in values.get(pairs.id, ()) if role == "label")
    for step in steps:
        if step.operator.read:
            specs = specs_of(document, step.name).values()
            yield from (spec.name for spec in specs if spec.role == "label" and spec.name)


def _relabelled(document: Document, old: str, new: Column) -> Document:
    classes = {str(value) for value in new.values or new.tolist()}
    for node in document.root.walk():
        for parameter in declared_parameters(node).values():
            setting = before = node.settings.get(parameter.key)
            if isinstance(parameter, ColumnName) and setting == old:
                setting = new.name
            elif (
                isinstance(parameter, PairList)
                and isinstance(parameter.first, ColumnName)
                and isinstance(setting, ListSetting)
            ):
                setting = replace(
                    setting, items=tuple((new.name if k == old else k, v) for k, v in setting.items)
                )
            elif isinstance(parameter, ClassName) and setting and setting not in classes:
                setting = None
            if setting != before:
                document = set_settings(document, node.name, {parameter.key: setting})
    return document
