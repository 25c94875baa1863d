"""Fixes that insert an operator to give a column another role or type."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from foldlab.catalog import Trait
from foldlab.catalog.ports import find_port
from foldlab.checks.findings import ColumnOutline
from foldlab.checks.fixes.fix import Case, Fix, Mended, way_back
from foldlab.document import Document, ListSetting, Setting, edits
from foldlab.editing.placement import add_wired
from foldlab.messages import Words, _
from foldlab.plan.ports import Pin, Ports

OFFERED_LABELS = 25
_NOMINAL = ("nominal", "binominal")


def entry_of(case: Case) -> Pin | None:
    """Where the table was last made or changed: before any validation, split or branch that it went through."""
    found = None
    for pin in way_back(case.ports, case.step.name):
        if pin.node is not None:
            found, port = pin, case.ports.port(pin)
            traits = case.ports.operator(pin.node).traits
            if not (port.passes or traits & (Trait.PARTITIONS | Trait.APPLIES)):
                break
    return found


def pins_with(case: Case, names: Sequence[str]) -> Iterator[tuple[Pin, list[ColumnOutline]]]:
    """The outputs on the table's way that have all these columns, from the nearest, as far back as it is one table."""
    for pin in way_back(case.ports, case.step.name):
        if pin.node and (found := find_port(case.ports.operator(pin.node).outputs, pin.name)):
            columns = [c for c in case.columns_from(pin.node, found[1]) if c.name in names]
            if len(columns) == len(names):
                yield pin, columns
            if len(case.inspection.tables.get(pin.node, ())) > 1:
                return


def first_made(case: Case, names: Sequence[str]) -> Pin | None:
    """Where these columns first have their present roles, so that no step has changed their values yet."""
    runs = groupby(pins_with(case, names), key=lambda found: [column.role for column in found[1]])
    return next(([*run][-1][0] for _roles, run in runs), None)


def _inserting(
    case: Case, title: Words, kind: str, settings: Mapping[str, Setting], pin: Pin | None = None
) -> Iterator[Fix]:
    if pin := pin or entry_of(case):
        yield Fix(title, partial(insert, case.document, pin, kind, settings))


def insert(document: Document, pin: Pin, kind: str, settings: Mapping[str, Setting]) -> Mended:
    """Put a new operator into the wire that leaves an output."""
    wire = Ports(document).wires(pin)[0]
    document, name = add_wired(document, pin.place, kind, wire)
    return edits.set_settings(document, name, settings), name


def choose_label(case: Case) -> Iterator[Fix]:
    """A label usually stands last, and holds classes."""
    if any(column.role == "label" for column in case.columns):
        return
    regular = [column for column in reversed(case.columns) if column.role is None]
    for column in sorted(regular, key=lambda c: c.kind not in _NOMINAL)[:OFFERED_LABELS]:
        yield from _predict(case, column.name)


def _predict(case: Case, name: str) -> Iterator[Fix]:
    settings = {"attribute_name": name, "target_role": "label"}
    return _inserting(case, _('Predict "{name}"', name=name), "set_role", settings)


def treat_as_classes(case: Case) -> Iterator[Fix]:
    """A label of fractions is more likely the wrong column, so the nominal ones are offered first."""
    if any(column.role == "label" and column.kind == "real" for column in case.columns):
        nominal = [c.name for c in reversed(case.columns) if c.role is None and c.kind in _NOMINAL]
        for name in nominal[:OFFERED_LABELS]:
            yield from _predict(case, name)
    for column in case.columns:
        if column.role == "label" and column.kind in ("real", "integer"):
            settings = {
                "attribute_filter_type": "single",
                "attribute": column.name,
                "include_special_attributes": "true",
            }
            title = _('Treat "{name}" as classes', name=column.name)
            yield from _inserting(case, title, "numerical_to_polynominal", settings)


def give_id_role(case: Case) -> Iterator[Fix]:
    yield from _set_aside(case, "id", _('Give "{name}" the role id', name=case.finding.texts[0]))


def leave_out(case: Case) -> Iterator[Fix]:
    if case.finding.texts:  # the audit's finding has none: there the formula is what must change
        yield from _set_aside(case, "unused", _('Do not learn from "{name}"', name=case.finding.texts[0]))


def _set_aside(case: Case, wanted: str, title: Words) -> Iterator[Fix]:
    """A role has one holder, so further columns get roles of their own, which keeps them from the learner too."""
    taken, roles = {column.role or "" for column in case.all_columns}, []
    if all(column.role is not None or column.name in case.finding.texts for column in case.columns):
        return  # nothing would be left to learn from
    for name in case.finding.texts:
        roles.append((name, edits.unique_name(wanted, taken)))
        taken.add(roles[-1][1])
    (name, role), *more = roles
    settings: dict[str, Setting] = {
        "attribute_name": name,
        "target_role": role,
        "set_additional_roles": ListSetting(tuple(more)),
    }
    yield from _inserting(case, title, "set_role", settings, first_made(case, case.finding.texts))
