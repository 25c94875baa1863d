"""A last row of totals or means that has no known title, and shows only in the numbers of the typed table."""

import math
from collections.abc import Callable

import numpy as np

from foldlab.values import ExampleSet
from foldlab_operators import _
from foldlab_operators.table_files.raw_table import Notes


def without_unnamed_summary(table: ExampleSet, line: Callable[[int], int], notes: Notes) -> ExampleSet:
    """Drop a last row whose numbers are all sums or all means, if it has no title and lacks what the others have.

    Any other such row is only pointed out.
    """
    last = len(table) - 1
    if last < 3:
        return table
    filled = [
        c for c in table.columns if (c.data[last] >= 0 if c.is_nominal else c.data[last] == c.data[last])
    ]
    titles = [column for column in filled if not column.is_numeric]
    filled = [column for column in filled if column.is_numeric]
    if not filled or len(titles) > 1 or any((c.data == c.data[last]).sum() > 1 for c in titles):
        return table
    rounded = len(filled) > 1 or not titles  # one number may well be near the mean
    if not any(all(_is_result(c.data, mean, rounded) for c in filled) for mean in (False, True)):
        return table
    if titles or not any(column.missing.sum() == 1 and column.missing[last] for column in table.columns):
        if len(filled) > 1 or titles:
            doubt_summary(line(last), notes)
        return table
    notes.say("skipped-rows", _("Lines skipped as titles, totals or notes: {lines}.", lines=line(last)))
    return ExampleSet([column.with_data(column.data[:last]) for column in table.columns], table.roles)


def _is_result(numbers: np.ndarray, mean: bool, rounded: bool) -> bool:
    """Whether the last number is the sum or the mean of the others. One that is also among them may be chance."""
    stated, above = float(numbers[-1]), numbers[:-1][np.isfinite(numbers[:-1])]
    digits = len(np.format_float_positional(stated).partition(".")[2])
    if len(above) < 2 or not stated or (not digits and stated in above):
        return False
    rounding = 0.51 * 10.0**-digits if mean and digits and rounded else 0
    return math.isclose(stated, above.mean() if mean else above.sum(), rel_tol=1e-9, abs_tol=rounding)


def doubt_summary(line: int, notes: Notes) -> None:
    message = _(
        "Line {line} was kept as data; if it is a total or a mean, delete it from the file.", line=line
    )
    notes.say("ambiguous-data", message)
