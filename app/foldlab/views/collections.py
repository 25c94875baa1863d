"""Collections, and Performances side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from foldlab.messages import _, ngettext
from foldlab.values.base import Collection, Value
from foldlab.values.blocks import Block, Cell, Each, Later, Paragraph, Section, Table
from foldlab.values.column import Column
from foldlab.values.performance import Criterion, Performance
from foldlab.values.table import LogSource, LogTable
from foldlab.values.terms import OF_ONE_CLUSTER, term
from foldlab.views.performance import distinct_criteria
from foldlab.views.scores import headline, score

MOST_ITEMS = 10
MOST_AVERAGED = 2000
"""Scores are worked out on demand, so more would hold the window up."""


def leaves(collection: Collection, within: str = "") -> list[tuple[str, Value]]:
    """The items of nested collections too, each with the labels that lead to it."""
    found: list[tuple[str, Value]] = []
    for index, item in enumerate(collection.items):
        label = within + collection.label(index)
        found += leaves(item, f"{label}; ") if isinstance(item, Collection) else [(label, item)]
    return found


def performance_summary(items: Sequence[tuple[str, Value]]) -> Table | None:
    """A row for each, worked out when it is looked at. None unless every item is a Performance."""
    performances = [item for _label, item in items if isinstance(item, Performance)]
    if not items or len(performances) < len(items):
        return None
    first = performances[0]
    merged = first.criteria.keys() - {c.name for c in distinct_criteria(first)}
    others = (n for p in performances for n in p.criteria if not n.startswith(OF_ONE_CLUSTER))
    names = dict.fromkeys([first.main_name, *(n for n in others if n not in merged)])

    def row(index: int) -> list[Cell]:
        criteria = performances[index].criteria
        return [items[index][0], *(headline(criteria[name]) if name in criteria else "" for name in names)]

    return Table("", [_("Item"), *map(term, names)], Each(len(performances), row))


def _main_criteria(values: Sequence[Value]) -> list[Criterion]:
    """Empty unless the values are several Performances, and not too many, with the same main criterion."""
    mains = [value.main for value in values if isinstance(value, Performance)]
    alike = 1 < len(mains) == len(values) <= MOST_AVERAGED and len({main.name for main in mains}) == 1
    return mains if alike else []


def as_log(collection: Collection) -> LogTable | None:
    """The settings and the main score of each Performance of a loop over parameters, as a Log would have them."""
    rows = list(islice(_with_settings(collection, {}), MOST_AVERAGED + 1))
    mains = _main_criteria([item for _settings, item in rows])
    if not mains:
        return None
    name, columns = mains[0].name, []
    for target in rows[0][0]:
        cells = [settings.get(target) for settings, _item in rows]
        columns.append(
            Column.of_texts(target, cells) if isinstance(cells[0], str) else Column.of_numbers(target, cells)
        )
    sources = {target: LogSource.of_setting(target) for target in rows[0][0]}
    keys = {target: source.key for target, source in sources.items()}
    columns += [
        Column.of_numbers(name, [c.value for c in mains]),
        Column.of_numbers("±", [c.std for c in mains]),
    ]
    sources |= {name: LogSource("", "performance", name), "±": LogSource("", "deviation", name)}
    return LogTable("", columns, keys, sources)


def _with_settings(collection: Collection, outer: dict[str, Any]) -> Iterator[tuple[dict[str, Any], Value]]:
    for item, label in zip(collection.items, collection.labels or [""] * len(collection.items), strict=True):
        settings = outer if isinstance(label, str) else {**outer, **label}
        yield from _with_settings(item, settings) if isinstance(item, Collection) else [(settings, item)]


def overall(items: Sequence[tuple[str, Value]]) -> Table | None:
    """The main criterion over all items, such as a loop's seeds. None unless each has it."""
    criteria = _main_criteria([item for _label, item in items])
    if not criteria:
        return None
    values, first = np.array([criterion.value for criterion in criteria]), criteria[0]
    row: list[Cell] = [term(first.name), score(first, values.mean(), values.std(ddof=1))]
    return Table(_("Mean and deviation"), [], [row])


def describe(collection: Collection) -> list[Block]:
    items = leaves(collection)
    count = Paragraph(ngettext("{n} item", "{n} items", len(items)), "note")
    if table := performance_summary(items):
        return [count, table]
    blocks: list[Block] = [count, *(Section(label, Later(item.view)) for label, item in items[:MOST_ITEMS])]
    if len(items) > MOST_ITEMS:
        blocks.append(Paragraph(_("Only the first {count} items are shown.", count=MOST_ITEMS), "note"))
    return blocks
