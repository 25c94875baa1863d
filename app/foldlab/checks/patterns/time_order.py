"""Finding dated rows whose neighbours in time have like labels."""

import re
from collections.abc import Sequence

import numpy as np

from foldlab.checks.patterns.order import go_one_way
from foldlab.checks.patterns.resemblance import Labels, Resemblance
from foldlab.values import Column, ExampleSet

FEWEST_DATES = 20
LEAST_RESEMBLANCE = 0.3
_MOST_COLUMNS = 5
_OF_BIRTH = re.compile(r"(?i)birth|born|(^|[\W_])dob($|[\W_])|urodz")
"""Such a date is a measurement, like an age, and says nothing of when the row was recorded."""
_STAMP = re.compile(r"(?i)(^|[\W_])(date|data|datetime|timestamp|unix|yyyymm(dd)?)($|[\W_])")
_PERIOD = re.compile(
    r"(?i)year|yr|rok|quarter|kwarta[lł]|month|miesi[aą]c|week|tydzie[nń]|day|dzie[nń]|hour|godzina|time|czas|period|okres"
)
_SPELLED = ((190001, 210012), (19000101, 21001231), (10**8, 5 * 10**9), (10**11, 5 * 10**12))
"""The ranges of 202401, of 20240131, and of Unix time in seconds and in milliseconds."""


def telling_date(table: ExampleSet, columns: Sequence[Column]) -> str | None:
    """The first date among `columns` in whose order a row's label resembles that of the row before."""
    dates = [column for column in columns if _is_time(column, columns) and not _OF_BIRTH.search(column.name)]
    if not dates or not (labels := Labels(table.label)).vary:
        return None
    for column in dates[:_MOST_COLUMNS]:
        times = column.data[labels.rows]
        # Within one date, the table's own order may be that of the label.
        order = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(times)))
        order = order[times[order].argsort(kind="stable")]
        steps = int(np.count_nonzero(np.diff(times[order])))
        if steps >= FEWEST_DATES and (
            labels.of_pairs(order[:-1], order[1:]).exceeds(LEAST_RESEMBLANCE)
            or any(_tells_within(labels, times, order, series) for series in _series(columns, steps + 1))
        ):
            return column.name
    return None


def _is_time(column: Column, columns: Sequence[Column]) -> bool:
    """A date, a number that spells one, or a count of periods along which the table runs.

    A year that many rows share is a measurement, such as a car's, unless a finer period goes with it.
    """
    if not column.is_numeric:
        return column.kind == "date_time"
    if _STAMP.search(column.name):
        known = column.data[~column.missing]
        return any(((low <= known) & (known <= high)).all() for low, high in _SPELLED)
    if not _PERIOD.fullmatch(column.name):
        return False
    steps = np.diff(column.data[~column.missing])
    is_finest = 2 * np.count_nonzero(steps) > len(steps)
    has_finer = any(c is not column and _PERIOD.fullmatch(c.name) for c in columns)
    return go_one_way(steps) and bool(is_finest or has_finer)


def _series(columns: Sequence[Column], dates: int) -> list[Column]:
    """The columns that may name several series over the same dates, such as shops."""
    if len(columns[0]) < 1.5 * dates:
        return []
    return [c for c in columns if c.is_nominal and 1 < len(c.values) <= len(c) / FEWEST_DATES][:_MOST_COLUMNS]


def _tells_within(labels: Labels, times: np.ndarray, order: np.ndarray, series: Column) -> bool:
    """Whether neighbours in one series resemble each other more than its other rows do."""
    codes = series.data[labels.rows] + 1
    order = order[codes[order].argsort(kind="stable")]
    if not np.diff(times[order]).all() or (level := labels.within(codes).strength) >= 1:
        return False
    strength, error = labels.of_pairs(order[:-1], order[1:])
    error /= (1 - level) ** 0.5 if labels.are_classes else 1  # only the rows of a series' rarer classes tell
    return Resemblance((strength - level) / (1 - level), error).exceeds(LEAST_RESEMBLANCE)
