"""The one format of scores, and the axis that charts of them share."""

import math
from typing import Any, Literal

import numpy as np

from foldlab.messages import Number, Words, _
from foldlab.stats.criteria import MEASURES
from foldlab.values.blocks import Numbers
from foldlab.values.performance import Criterion, Performance

MEAN_AND_DEVIATION = _("mean ± deviation")
_UP_TO_ONE = (
    "AUC",
    "kappa",
    "youden",
    "psep",
    "correlation",
    "_rho",
    "_tau",
    "r_squared",
    "cosine",
    "margin",
)
"""Parts of the names of the criteria that are no percentages, and whose best value is 1."""


def percent(share: float, deviation: float = math.nan) -> Number:
    """One decimal, or up to two more where that would show a share as 0 or 100% or hide the deviation."""
    smallest = min((gap for gap in (abs(share), abs(1 - share), deviation) if gap > 1e-9), default=1)
    return Number(float(share), f".{1 + int(smallest < 5e-4) + int(smallest < 5e-5)}%", float(deviation))


def score(criterion: Criterion | str, value: float, deviation: float = math.nan) -> Number:
    """A value of a criterion, such as "70.1% ± 0.8" or "0.841 ± 0.052".

    >>> score("accuracy", 0.7014, 0.008174).words.english(), score("squared_error", 2934.12).words.english()
    ('70.1% ± 0.8', '2934')
    """
    name = criterion if isinstance(criterion, str) else criterion.name
    if is_percentage(name):
        return percent(value, deviation)
    size, is_count = abs(value), name.endswith(("_positive", "_negative")) and value % 1 == 0
    decimals = 0 if is_count else 3 - sum(size >= limit for limit in (10, 100, 1000))
    return Number(float(value), ".3g" if 0 < size < 0.01 else f".{decimals}f", float(deviation))


def headline(criterion: Criterion) -> Number:
    """Its value, with its deviation between rounds if it has one."""
    return score(criterion, criterion.value, criterion.std)


def best_first(criterion: Criterion | str, scores: np.ndarray) -> np.ndarray:
    """The positions of the scores from the best to the worst, with undefined ones last."""
    measure = MEASURES.get(criterion) if isinstance(criterion, str) else criterion.measure
    return np.argsort(scores if measure and measure.lower_is_better else -scores, kind="stable")


def is_percentage(criterion: str) -> bool:
    return criterion in MEASURES and MEASURES[criterion].percent


def score_axis(criterion: str, numbers: Numbers, axis: Literal["x", "y"]) -> dict[str, Any]:
    """The arguments of `Chart` for an axis of these scores that does not magnify small differences.

    A score runs up to 1 from 0.5, and an error from 0; either reaches further if the numbers do.

    >>> score_axis("accuracy", [0.70, 0.717], "y")
    {'y_unit': 'percent', 'y_range': (0.5, 1.0)}
    """
    known = np.asarray(numbers, float)
    known, share = known[np.isfinite(known)], is_percentage(criterion)
    if criterion not in MEASURES or not len(known):
        return {}
    low, high = float(known.min()), float(known.max())
    if MEASURES[criterion].lower_is_better or not (share or any(part in criterion for part in _UP_TO_ONE)):
        ends = min(low, 0.0), max(high, 0.5 * share) or 1.0
    else:
        ends = min(math.floor(low * 10) / 10, 0.5), max(high, 1.0) if criterion == "lift" else 1.0
    return {f"{axis}_unit": "percent" if share else "plain", f"{axis}_range": ends}


def scope(performance: Performance) -> Words:
    """Which rows a pooled figure is about."""
    design = performance.design
    if performance.estimator or (design and design.method == "bootstrap"):
        return _("out-of-bag rows of all rounds")
    return _("all rounds together") if performance.evidence.rows.count > 1 else _("all tested rows")
