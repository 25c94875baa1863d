"""Does a column have the same distribution in two samples?"""

import math
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from foldlab.stats.contingency import ChiSquare, chi_square
from foldlab.stats.hypothesis_tests import HypothesisTest

_EMPTY = HypothesisTest(math.nan, math.nan, flag="empty_sample")


def numeric_shift(reference: ArrayLike, current: ArrayLike) -> HypothesisTest:
    """Kolmogorov-Smirnov, without missing values. The statistic D is also the effect size."""
    from scipy.stats import ks_2samp

    samples = [
        values[~np.isnan(values)] for values in (np.asarray(reference, float), np.asarray(current, float))
    ]
    if min(map(len, samples)) == 0:
        return _EMPTY
    with warnings.catch_warnings():
        # SciPy turns to the asymptotic p when the exact one overflows, and says so.
        warnings.filterwarnings("ignore", "ks_2samp: Exact calculation unsuccessful")
        result = ks_2samp(*samples)
    return HypothesisTest(float(result.statistic), float(result.pvalue))


def critical_d(n: int, m: int, alpha: float) -> float:
    """The large-sample critical value of Kolmogorov-Smirnov's D."""
    return math.sqrt(-math.log(alpha / 2) * (n + m) / (2 * n * m)) if n and m else math.nan


@dataclass(frozen=True)
class CategoryShift:
    """`total_variation` is the share of rows that would have to change category."""

    test: ChiSquare
    total_variation: float


def categorical_shift(reference_counts: ArrayLike, current_counts: ArrayLike) -> CategoryShift:
    """Both samples are counted over the same categories."""
    counts = np.array([reference_counts, current_counts], float)
    if not counts.sum(1).all():
        return CategoryShift(ChiSquare(_EMPTY), math.nan)
    return CategoryShift(chi_square(counts), _total_variation(counts))


def _total_variation(counts: np.ndarray) -> float:
    reference, current = counts / counts.sum(1, keepdims=True)
    return float(np.abs(reference - current).sum() / 2)


def summary_shift(points: np.ndarray, counts: np.ndarray, current: np.ndarray) -> HypothesisTest:
    """Kolmogorov-Smirnov against a sample that is known only at some of its values, its largest among them.

    `counts` has how many of it are below each point, and how many at or below. D is exact if the points are all of
    its values, and otherwise a little low. The p-value inverts `critical_d`, which errs high for few rows.
    """
    if not len(current):
        return _EMPTY
    n, m, ordered = int(counts[1, -1]), len(current), np.sort(current)
    theirs = np.stack([ordered.searchsorted(points, "left"), ordered.searchsorted(points, "right")])
    d = float(np.abs(counts / n - theirs / m).max())
    return HypothesisTest(d, min(1.0, 2 * math.exp(-2 * d * d * n * m / (n + m))))


def count_shift(reference_counts: ArrayLike, current_counts: ArrayLike, least: float) -> tuple[float, float]:
    """The total variation and the G-test's p-value, which is 1 if the variation is below `least`.

    Unlike Pearson's test, it is not alarmed by a single row with a rare value.
    """
    counts = np.array([reference_counts, current_counts], float)
    counts = counts[:, counts.any(0)]
    sizes = counts.sum(1, keepdims=True)
    variation = _total_variation(counts) if sizes.all() else 0.0
    if variation < least:
        return variation, 1.0
    from scipy.special import chdtrc, rel_entr

    g = 2 * rel_entr(counts, sizes * counts.sum(0) / sizes.sum()).sum()
    return variation, float(chdtrc(counts.shape[1] - 1, g))
