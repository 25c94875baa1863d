"""Detect Data Shift: do two tables come from the same distribution, column by column?"""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from foldlab.catalog import TABLE, Context, Message, Operator, Port, UserError, Values, Words
from foldlab.stats import posthoc, shift
from foldlab.stats.generator import Generator
from foldlab.stats.groups import first_rows
from foldlab.stats.hypothesis_tests import HypothesisTest
from foldlab.values import Column, ExampleSet, Json
from foldlab.values.blocks import (
    Alternatives,
    Bars,
    Block,
    Cell,
    Chart,
    Number,
    Paragraph,
    Section,
    Series,
    Table,
)
from foldlab_operators import _, ngettext
from foldlab_operators.common.columns import listing
from foldlab_operators.common.sampling_types import row_groups
from foldlab_operators.significance.findings.charts import equation
from foldlab_operators.significance.findings.conclusion import LOGGED, Conclusion, Figure, odds
from foldlab_operators.significance.findings.pairs import in_verdict
from foldlab_operators.significance.result import ALPHA, FOLDER, SIGNIFICANCE, Significance

_MOST_CHARTED = 20
"""Columns, or categories of one column."""
_STEPS = 200


@dataclass(frozen=True)
class Shift:
    """One column in both tables. `size` is D for numbers and the total variation for categories."""

    reference: Column
    current: Column
    outcome: HypothesisTest
    size: float
    sparse: bool = False
    adjusted: float = math.nan

    @property
    def name(self) -> str:
        return self.reference.name

    @property
    def symbol(self) -> str:
        return "χ²" if self.reference.is_nominal else "D"

    def critical(self, alpha: float) -> float:
        if self.reference.is_nominal:
            return self.outcome.critical(alpha)
        return shift.critical_d(
            int((~self.reference.missing).sum()), int((~self.current.missing).sum()), alpha
        )


_REFERENCE = Port("reference", TABLE)
_CURRENT = Port("current", TABLE)


@Operator(
    "detect_data_shift",
    "Detect Data Shift",
    FOLDER,
    icon="chart-column",
    help=_(
        "Tests whether each column is distributed differently in two tables, such as training and new "
        "data.\n\n"
        "Numbers get the Kolmogorov–Smirnov test and categories the chi-square test, with Holm's "
        "correction across the columns. The size of a shift runs from 0 to 1; in large tables even a tiny "
        "one is significant.\n\n"
        "A change in how columns relate to each other or to the label goes unseen, so also score the "
        "model on both tables."
    ),
    keywords=_("drift covariate distribution Kolmogorov-Smirnov KS mismatch"),
    inputs=[_REFERENCE, _CURRENT],
    outputs=[
        SIGNIFICANCE,
        Port("reference", TABLE, passes="reference"),
        Port("current", TABLE, passes="current"),
    ],
    parameters=[ALPHA],
    log_values=(*LOGGED, "shift_size", "shifted_columns", "tested_columns"),
)
def detect_data_shift(context: Context) -> Values:
    reference, current = _features(context.input(_REFERENCE)), _features(context.input(_CURRENT))
    alpha = context[ALPHA]
    names = list({**reference, **current})
    shifts = []
    for done, name in enumerate(names):
        context.progress(done, len(names))
        if name in reference and name in current and reference[name].is_nominal == current[name].is_nominal:
            shifts.append(_test(reference[name], current[name]))
    shifts = [found for found in shifts if found.outcome.flag != "empty_sample"]
    if not shifts:
        raise UserError(
            _("The tables share no column that has values in both; give them the same columns and types."),
            depends_on_rows=True,
        )
    adjusted = posthoc.holm([found.outcome.p for found in shifts]).tolist()
    shifts = [replace(found, adjusted=p) for found, p in zip(shifts, adjusted, strict=True)]
    shifts.sort(key=lambda found: (found.outcome.p, -found.size))
    tested = {found.name for found in shifts}
    untested = [name for name in names if name not in tested]
    result = Significance(
        [_finding(shifts, alpha)],
        partial(_overview, shifts, alpha),
        {"columns": [_json(found, alpha) for found in shifts], "untested": untested},
        _remarks(
            shifts, untested, any(context.input(port).with_role("batch") for port in (_REFERENCE, _CURRENT))
        ),
        _("Data shift"),
    )
    result.publish(context)
    return {"significance": result}


def _features(table: ExampleSet) -> dict[str, Column]:
    """The label and the regular columns. Of rows in groups, a fixed draw of one from each is independent."""
    if (groups := row_groups(table)) is not None:
        order = Generator(0).permutation(len(table))
        table = table.take(order[first_rows(groups[order])])
    return {
        column.name: column for column in table.columns if table.roles.get(column.name, "label") == "label"
    }


def _test(reference: Column, current: Column) -> Shift:
    if not reference.is_nominal:
        outcome = shift.numeric_shift(reference.data, current.data)
        return Shift(reference, current, outcome, outcome.statistic)
    found = shift.categorical_shift(*_counts(reference, current)[1])
    return Shift(reference, current, found.test.outcome, found.total_variation, found.test.min_expected < 5)


def _counts(*columns: Column) -> tuple[list[str], np.ndarray]:
    """Each column's counts over the categories of both."""
    values = list(dict.fromkeys(value for column in columns for value in column.values))
    return values, np.array([listing(column, values).counts() for column in columns])


def _finding(shifts: list[Shift], alpha: float) -> Conclusion:
    first, shifted = shifts[0], [found.name for found in shifts if found.adjusted <= alpha]
    if shifted:
        verdict = ngettext(
            "{n} column of {count} has shifted significantly: {names}.",
            "{n} columns of {count} have shifted significantly: {names}.",
            len(shifted),
            count=len(shifts),
            names=in_verdict(shifted),
        )
    else:
        verdict = _(
            "No column was shown to have shifted ({odds}); a real shift may still exist.",
            odds=odds(first.adjusted, alpha),
        )
    note = _(
        'The figures above are those of "{name}", the column with the smallest p; p and the critical '
        "value allow for all the columns.",
        name=first.name,
    )
    return Conclusion(
        _("Kolmogorov–Smirnov and chi-square tests, corrected by Holm"),
        _("Each column has the same distribution in both tables."),
        _("At least one column is distributed differently."),
        first.symbol,
        replace(first.outcome, p=first.adjusted, flag=None),
        alpha,
        Figure("shift_size", _("size of the shift"), first.size, ".3g"),
        verdict,
        [
            Figure("shifted_columns", _("Shifted columns"), len(shifted), ".0f"),
            Figure("tested_columns", _("Tested columns"), len(shifts), ".0f"),
        ],
        [Paragraph(note, "note")],
        threshold=first.critical(alpha / len(shifts)),
    )


def _remarks(shifts: list[Shift], untested: list[str], grouped: bool) -> list[Paragraph]:
    remarks: list[Message] = []
    if grouped:
        remarks.append(_("Rows of one group are not independent, so one row of each group is compared."))
    if untested:
        remarks.append(
            _(
                "Not tested, being absent, empty or of another type in one table: {names}.",
                names=in_verdict(untested),
            )
        )
    if sparse := [found.name for found in shifts if found.sparse]:
        remarks.append(_("Some categories are rare, so p is rough for: {names}.", names=in_verdict(sparse)))
    return [Paragraph(remark, "warning") for remark in remarks]


def _overview(shifts: list[Shift], alpha: float) -> list[Block]:
    missing = any(found.reference.missing.any() or found.current.missing.any() for found in shifts)
    header: list[Words] = [_("Column"), _("Shifted"), _("Size"), _("Statistic"), "p", _("Corrected p")]
    header += [_("Missing in reference"), _("Missing in current")] * missing
    rows: list[list[Cell]] = [
        [
            found.name,
            _("yes") if found.adjusted <= alpha else _("not shown"),
            Number(found.size),
            equation(found.symbol, "=", Number(found.outcome.statistic, ".4g")),
            Number(found.outcome.p, ".3g"),
            Number(found.adjusted, ".3g"),
            *[Number(column.missing.mean(), ".1%") for column in (found.reference, found.current)] * missing,
        ]
        for found in shifts
    ]
    stressed = frozenset((row, 1) for row, found in enumerate(shifts) if found.adjusted <= alpha)
    charts = [Section(found.name, [_chart(found)]) for found in shifts[:_MOST_CHARTED]]
    return [Alternatives(_("Column"), charts), Table(_("Columns"), header, rows, stressed)]


def _chart(found: Shift) -> Chart:
    columns, labels = (found.reference, found.current), (_("Reference"), _("Current"))
    if found.reference.is_nominal:
        values, counts = _counts(*columns)
        shares = counts / counts.sum(1, keepdims=True)
        shown = np.sort(np.argsort(-shares.max(0), kind="stable")[:_MOST_CHARTED])
        bars = [
            Bars(label, [values[i] for i in shown], row[shown])
            for label, row in zip(labels, shares, strict=True)
        ]
        return Chart(found.name, bars, _("Share of rows"))
    lines = []
    for label, column in zip(labels, columns, strict=True):
        numbers = np.sort(column.data[np.isfinite(column.data)])
        kept = np.linspace(0, len(numbers) - 1, min(len(numbers), _STEPS)).round().astype(int)
        lines.append(
            Series(label, numbers[kept].repeat(2), np.column_stack([kept, kept + 1]).ravel() / len(numbers))
        )
    return Chart(
        _("Cumulative distribution"), lines, found.name, _("Share of rows up to this value"), y_unit="percent"
    )


def _json(found: Shift, alpha: float) -> Json:
    return {
        "name": found.name,
        "test": "chi-square" if found.reference.is_nominal else "Kolmogorov-Smirnov",
        "statistic": found.outcome.statistic,
        "critical_value": found.critical(alpha),
        "p_value": found.outcome.p,
        "p_adjusted": found.adjusted,
        "effect_size": found.size,
        "significant": found.adjusted <= alpha,
    }
