"""How well numbers were predicted."""

from itertools import pairwise

import numpy as np

from foldlab.messages import Words, _
from foldlab.stats.criteria import MEASURES
from foldlab.stats.predictions import Predictions
from foldlab.values.blocks import (
    Bars,
    Beside,
    Block,
    Cell,
    Chart,
    Fact,
    Number,
    Paragraph,
    Rule,
    Series,
    Table,
)
from foldlab.values.evidence import Evidence
from foldlab.values.terms import term
from foldlab.views.scores import score

RANGES = 8
SUMMARY = ("squared_error", "root_mean_squared_error", "absolute_error", "r_squared", "cosine_similarity")


def _computed(name: str, rows: Predictions) -> np.ndarray:
    with np.errstate(all="ignore"):
        return MEASURES[name].compute(rows)


def _pooled(name: str, evidence: Evidence) -> Number:
    return score(name, _computed(name, evidence.rows.pooled)[0])


def r_squared(evidence: Evidence, scope: Words) -> Fact:
    how = _("{scope}; always answering the mean gives 0", scope=scope)
    return Fact("R²", _pooled("r_squared", evidence).words, how)


def summary(evidence: Evidence, scope: Words) -> Table:
    rows: list[list[Cell]] = [[term(name), _pooled(name, evidence)] for name in SUMMARY]
    return Table(_("Errors: {scope}", scope=scope), [], rows)


def _finite(evidence: Evidence) -> Predictions:
    rows = evidence.rows.pooled
    return rows.where(np.isfinite(rows.truth) & np.isfinite(rows.predicted))


def _nothing() -> list[Block]:
    return [Paragraph(_("No row has both a label and a prediction."), "note")]


def scatter(evidence: Evidence, scope: Words) -> list[Block]:
    rows, name = _finite(evidence), evidence.label.name
    if not len(rows.truth):
        return _nothing()
    ends = [rows.truth.min(), rows.truth.max()]
    predicted = _("predicted {name}", name=name)
    against = [
        Series(scope, rows.truth, rows.predicted, "points"),
        Series(_("no error"), ends, ends, "dashed"),
    ]
    residuals = Series(scope, rows.predicted, rows.truth - rows.predicted, "points")
    return [
        Beside(
            [
                Chart(_("Predicted against true"), against, _("true {name}", name=name), predicted),
                Chart(
                    _("Residuals"), [residuals, Rule(_("no error"), "y", 0)], predicted, _("true − predicted")
                ),
            ]
        )
    ]


def by_range(evidence: Evidence, scope: Words) -> list[Block]:
    """The target's span is cut into equally wide ranges, each of which is then scored like a round."""
    rows, name = _finite(evidence), evidence.label.name
    if not len(rows.truth):
        return _nothing()
    low, high = rows.truth.min(), rows.truth.max()
    edges = np.linspace(low, high, min(RANGES, max(2, len(rows.truth) // 10)) + 1 if high > low else 2)
    order = rows.truth.argsort()
    ranges = rows.take(order, np.r_[rows.truth[order].searchsorted(edges[:-1]), len(order)])
    decimals = int(np.clip(2 - np.floor(np.log10(edges[1] - edges[0] or 1)), 0, 15))
    marks = [Number(edge, f".{decimals}f") for edge in edges]
    names = [_("{start} … {end}", start=start, end=end) for start, end in pairwise(marks)]
    mae, rmse = _computed("absolute_error", ranges), _computed("root_mean_squared_error", ranges)
    bias = ranges.mean(ranges.truth - ranges.predicted)
    table = Table(
        _("Error by range: {scope}", scope=scope),
        [_("true {name}", name=name), _("Rows"), "MAE", "RMSE", _("mean residual")],
        list(zip(names, ranges.sizes.tolist(), mae.tolist(), rmse.tolist(), bias.tolist(), strict=True)),
    )
    bars = [Bars("MAE", names, mae), Bars("RMSE", names, rmse)]
    return [
        Beside(
            [table, Chart(_("Error by range of the target"), bars, _("error"), _("true {name}", name=name))]
        )
    ]
