"""Telling a column that names repeated subjects, such as patients, from an ordinary category."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from foldlab.checks.patterns.duplicates import LEAST_SHARE
from foldlab.checks.patterns.order import places_among_equals
from foldlab.checks.patterns.resemblance import Labels
from foldlab.values import Column, ExampleSet

FEWEST_NAMED, FEWEST_UNNAMED = 4, 8
LARGE_GROUP = 30
"""An unnamed column with larger groups is a category, unless the label hardly varies within them."""
LAST_PART = r"[-_./# ][0-9]+([.][A-Za-z][A-Za-z0-9]*)?$"
"""What tells one subject's rows apart in an identifier such as `S01_3` or `S01_3.wav`."""
_MOST_NAMES, _MOST_COLUMNS, _NEIGHBOUR_ROWS = 20_000, 30, 600
_MOST_MISSING = 0.2
_MOST_CELLS = 1_000_000
"""Of the columns whose names say nothing, as many are tried as fit in this."""
_ID = r"(id|no|nr|num|number|numer|name|code|kod|key)"
_SUBJECT = re.compile(
    rf"({_ID}_?)?(id|pid|patient|subject|subj|person|participant|respondent|user|customer|client|student|speaker"
    r"|writer|author|player|animal|donor|household|pacjent(a|ki|ka)?|osob[ay]|klienta?|uczestnika?|badan(y|ego)"
    rf"|studenta|ucze[nń]|ucznia|u[zż]ytkownika?|m[oó]wc[ay])_?{_ID}?"
)
_CATEGORY = re.compile(
    r"(^|_)(type|kind|category|class|species|country|state|region|city|town|district|neighbou?rhood|zip|make|brand"
    r"|genre|occupation|education|department|month|year|age|typ|rodzaj|kategoria|gatunek|kraj|miasto|powiat"
    r"|wojew[oó]dztwo|dzielnica|marka|zaw[oó]d|miesi[aą]c|rok|wiek)($|_)"
)


class Subjects(NamedTuple):
    column: str
    number: int
    by_prefix: bool
    """Whether the column's values name a subject only without their `LAST_PART`."""


def repeated_subjects(table: ExampleSet, columns: Sequence[Column]) -> Subjects | None:
    """The first of `columns` whose rows give away each other's label. They need not be in the table."""
    labels, identifier = Labels(table.label), table.with_role("id")
    named = [c for c in columns if c is identifier or _SUBJECT.fullmatch(_words(c.name))]
    unnamed = [
        c
        for c in columns
        if (c.is_nominal or c.kind == "integer") and c not in named and not _CATEGORY.search(_words(c.name))
    ]
    unnamed.sort(key=lambda c: (not re.search(rf"(^|_){_ID}($|_)", _words(c.name)), -len(c.values)))
    for column in [*named, *unnamed[: min(_MOST_COLUMNS, max(_MOST_CELLS // len(table), 1))]]:
        for groups, by_prefix in _groupings(column):
            groups = groups[labels.rows]
            sizes = np.bincount(groups)
            count, is_named = int(np.count_nonzero(sizes)), column in named and not by_prefix
            repeats = sizes[sizes > 1].sum() >= len(groups) / 3 and sizes.max(initial=0) <= len(groups) / 3
            if count >= (FEWEST_NAMED if is_named else FEWEST_UNNAMED) and repeats and labels.vary:
                features = [c for c in table.regular if c.name != column.name]
                if _depend(labels, groups, features, is_named):
                    return Subjects(column.name, count, by_prefix)
    return None


def subjects_seen(training: ExampleSet, test: ExampleSet) -> tuple[str, float] | None:
    """The column of the training table that names subjects, and the share of the test rows that are of those."""
    name, shared = None, [c for c in training.columns if c.name in test and c is not training.label]
    if (batch := training.with_role("batch")) is not None:
        name = batch.name
    elif (found := repeated_subjects(training, shared)) and not found.by_prefix:
        name = found.column
    if name is None or name not in test or training[name].is_nominal != test[name].is_nominal:
        return None
    old, new = training[name], test[name]
    cells = new.codes_in(old.values) if old.is_nominal else new.data
    share = float(np.isin(cells, old.data[~old.missing]).mean())
    return (name, share) if share >= LEAST_SHARE else None


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()


def _groupings(column: Column) -> Iterator[tuple[np.ndarray, bool]]:
    """Rows without a value are one group, as they are in a validation."""
    if column.kind == "date_time" or column.missing.mean() > _MOST_MISSING:
        return
    if not column.is_nominal:
        yield np.unique(column.data, return_inverse=True)[1], False
    elif 6 * len(column.values) < 5 * len(column):
        yield column.data + 1, False
    elif len(column.values) <= _MOST_NAMES and all(re.search(LAST_PART, v) for v in column.values[:20]):
        prefixes = Column.of_texts("", (re.sub(LAST_PART, "", value) for value in column.values))
        yield np.r_[prefixes.data + 1, 0][column.data], True


def _depend(labels: Labels, groups: np.ndarray, features: Sequence[Column], is_named: bool) -> bool:
    """A name is enough if a subject's labels are alike. Otherwise the other columns must betray the subject."""
    within = labels.within(groups)
    if is_named and within.exceeds(0.2):
        return True
    is_large = len(groups) > LARGE_GROUP * len(np.unique(groups)) if within.exceeds(0.3) else True
    if not features or not (is_named or within.exceeds(0.95 if is_large else 0.3)):
        return False
    places = np.random.default_rng(0).permutation(groups.max() + 1)[groups]
    rows = np.lexsort((np.random.default_rng(0).random(len(groups)), places))
    rows = rows[places_among_equals(places[rows]) < LARGE_GROUP][:_NEIGHBOUR_ROWS]
    distances = _distances(features, labels.rows[rows])
    together = groups[rows][:, None] == groups[rows]
    np.fill_diagonal(distances, np.inf)
    nearest, stranger = distances.argmin(axis=1), np.where(together, np.inf, distances).argmin(axis=1)
    known, new = labels.of_pairs(rows, rows[nearest]), labels.of_pairs(rows, rows[stranger])
    recognised = together[np.arange(len(rows)), nearest].mean()
    gain = known.strength - max(new.strength, 0)
    return bool(recognised >= 0.3 and gain >= max(0.1 if is_named else 0.2, 2 * known.error))


def _distances(features: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    distances = np.zeros((len(rows), len(rows)), np.float32)
    for column in features[:: -(-len(features) // (2 * _MOST_COLUMNS))]:
        cells = column.data[rows]
        if column.is_nominal:
            distances += cells[:, None] != cells
        elif (finite := np.isfinite(cells)).any() and (spread := cells[finite].std()):
            scaled = np.where(finite, (cells - cells[finite].mean()) / spread, 0).astype(np.float32)
            distances += (scaled[:, None] - scaled) ** 2
    return distances
