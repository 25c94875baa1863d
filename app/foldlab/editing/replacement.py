"""Replacing an operator with another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from foldlab.catalog import COMMON_VALUES, Fixed, Kind, Operator, Port, Trait, installed
from foldlab.catalog.ports import find_port, split_number
from foldlab.catalog.references import Logged
from foldlab.catalog.search import listed
from foldlab.document import Document, Node, Setting, Subgraph, Wire, edits
from foldlab.editing.new_nodes import new_node
from foldlab.editing.rename import redirect, references, rename_all
from foldlab.messages import Message, UserError, _
from foldlab.plan.ports import Ports, port_name
from foldlab.plan.settings import initial_settings, raw_setting

_ROLES = (Trait.SPLITS, Trait.LEARNS, Trait.SCORES, Trait.READS, Trait.WRITES, Trait.REPEATS)


def replacements(operator: Operator) -> list[Operator]:
    """Operators that play the same part, or else those of the same palette folder."""

    def role(other: Operator) -> tuple[Trait | str, list[Kind], int]:
        part = next((trait for trait in _ROLES if trait in other.traits), other.path)
        makes = [port.kind for port in other.outputs[:1] if part is Trait.LEARNS]
        return part, makes, len(other.subprocesses) if part is Trait.SPLITS else 0

    own = operator.spelling_of or operator.kind
    found = [o for o in listed(installed()) if o.kind != own and role(o) == role(operator)]
    return sorted(found, key=lambda other: other.name.casefold())


def replace_operator(document: Document, name: str, kind: str) -> tuple[Document, str]:
    """Replace an operator, keeping the wires, subprocesses and settings that fit. Also returns the new name."""
    ports, place, old = Ports(document), document.places[name], document.nodes[name]
    before, after = ports.operator(name), installed()[kind]
    fresh = new_node(document, kind, filled=True)
    inner = fresh.subprocesses
    if old.subprocesses and after.subprocesses:
        kept = old.subprocesses if after.repeats_subprocess else old.subprocesses[: len(inner)]
        inner = (*(_refitted(s, i, before, after) for i, s in enumerate(kept)), *inner[len(kept) :])
    settings = {**fresh.settings, **_carried(old, before, after)}
    node = replace(old, kind=kind, settings=settings, subprocesses=inner, compatibility=fresh.compatibility)

    def swap(subprocess: Subgraph) -> Subgraph:
        wires = _rewired(
            subprocess.wires, name, (before.outputs, after.outputs), (before.inputs, after.inputs)
        )
        return replace(
            subprocess, nodes=tuple(node if n is old else n for n in subprocess.nodes), wires=wires
        )

    document = edits.change_subprocess(document, place, swap)
    document = redirect(document, lambda to: _counterpart(to, before, after) if to.operator == name else to)
    if edits.name_stem(name) not in (before.node_name, before.name):
        return document, name
    title = edits.unique_name(after.node_name or after.name, document.nodes.keys() - {name})
    return rename_all(document, {name: title}), title


def losses(old: Document, new: Document, name: str) -> list[Message]:
    """What replacing the operator `name` has removed besides it."""
    found = []
    before, after = references(old), references(new)
    kept = {(holder, to.source, to.key) for holder, to in after}
    counts = Counter(holder for holder, _to in after)
    for holder, total in Counter(holder for holder, _to in before).items():
        own = [to for other, to in before if other == holder and to.operator == name]
        if holder in new.nodes and counts[holder] < total and own:
            gone = [to for to in own if (holder, to.source, to.key) not in kept] or own
            keys = ", ".join(dict.fromkeys(to.key.replace("_", " ") for to in gone))
            found.append(
                _("{holder} no longer uses {keys}, which the new operator lacks.", holder=holder, keys=keys)
            )
    if inner := [node.name for node in old.nodes[name].walk() if node.name not in {name, *new.nodes}]:
        found.append(
            _("The new operator has no place for {names}; Undo brings them back.", names=", ".join(inner))
        )
    return found


def _carried(old: Node, before: Operator, after: Operator) -> dict[str, Setting]:
    untouched, carried = initial_settings(before), {}
    for key, setting in old.settings.items():
        parameter = after.by_id.get(before.by_key[key].id) if key in before.by_key else after.by_key.get(key)
        if parameter is None or isinstance(parameter, Fixed) or setting == untouched.get(key):
            continue
        try:
            parameter.parse(raw_setting(setting))
        except UserError:
            continue  # the new operator has no such choice, and keeps its own default
        carried[parameter.key] = setting
    return carried


def _counterpart(reference: Logged, before: Operator, after: Operator) -> Logged | None:
    """What a loop or a log should name in the new operator; None if that has no such parameter or value."""
    if reference.source == "parameter":
        old = before.by_key.get(reference.key)
        new = after.by_id.get(old.id) if old else after.by_key.get(reference.key)
        return reference._replace(key=new.key) if new else None
    if reference.source == "value":
        key = before.value_spellings.get(reference.key, reference.key)
        return reference._replace(key=key) if key in (*after.log_values, *COMMON_VALUES) else None
    return reference


def _refitted(subprocess: Subgraph, index: int, before: Operator, after: Operator) -> Subgraph:
    if not before.subprocesses:
        return subprocess
    old, new = before.subprocess(index), after.subprocess(index)
    return replace(
        subprocess, wires=_rewired(subprocess.wires, None, (old.sources, new.sources), (old.sinks, new.sinks))
    )


Sides = tuple[Sequence[Port], Sequence[Port]]


def _rewired(wires: Sequence[Wire], node: str | None, outputs: Sides, inputs: Sides) -> tuple[Wire, ...]:
    starts = _matched([wire.from_port for wire in wires if wire.from_op == node], *outputs)
    ends = _matched([wire.to_port for wire in wires if wire.to_op == node], *inputs)
    return tuple(
        Wire(wire.from_op, start, wire.to_op, end)
        for wire in wires
        if (start := starts.get(wire.from_port) if wire.from_op == node else wire.from_port)
        and (end := ends.get(wire.to_port) if wire.to_op == node else wire.to_port)
    )


def _matched(names: Iterable[str], old: Sequence[Port], new: Sequence[Port]) -> dict[str, str]:
    """Each wired port's successor: one of the same id, else of the same name, else of its kind."""
    wired = {name: found[0] for name in names if (found := find_port(old, name))}
    matched: dict[str, str] = {}
    for closeness in range(3):
        for name, port in wired.items():
            stem, number = split_number(name)
            for other in new:
                alike = (other.id == port.id, other.name in (name, stem), other.kind == port.kind)[closeness]
                successor = port_name(other, number)
                if (
                    alike
                    and other.kind.fits(port.kind)
                    and name not in matched
                    and successor not in matched.values()
                ):
                    matched[name] = successor
    return matched
