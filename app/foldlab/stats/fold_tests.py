"""Learners on one data set: tests on the scores of their folds or repeated splits.

`overlap` is test rows over training rows, 1/(k - 1) for k folds. It sizes Nadeau and Bengio's correction
for shared training rows, and 0 gives the uncorrected test.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldlab.stats.hypothesis_tests import Continuous, Flag, HypothesisTest, differences, judge_ratio, rounded
from foldlab.stats.intervals import Interval


class Summary(NamedTuple):
    mean: float
    sd: float


def summary(scores: ArrayLike) -> Summary:
    """The mean and the deviation, by n - 1, of the numbers that are there. NaN where there are too few."""
    numbers = np.asarray(scores, float)
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < 2:
        return Summary(float(numbers[0]) if len(numbers) else math.nan, math.nan)
    with np.errstate(all="ignore"):
        shifted = numbers - (numbers[0] if np.isfinite(numbers[0]) else 0)  # a constant gives exactly 0
        return Summary(float(numbers.mean()), float(shifted.std(ddof=1)))


@dataclass(frozen=True)
class MeanTest:
    """A t test of a mean difference. `cohens_d` is that difference in standard deviations."""

    mean: float
    se: float
    cohens_d: float
    outcome: HypothesisTest

    def interval(self, level: float = 0.95) -> Interval:
        reach = self.outcome.critical(1 - level) * self.se
        return Interval(self.mean - reach, self.mean + reach)


def paired_t(a: ArrayLike, b: ArrayLike, overlap: float = 0.0) -> MeanTest:
    """The paired t test; with an `overlap`, the corrected one."""
    d = differences(a, b).ravel()
    mean, variance = float(d.mean()), _variance(d)
    se = math.sqrt((1 / len(d) + overlap) * variance)
    outcome = judge_ratio(mean, se, Continuous("t", (len(d) - 1,)), differs=bool(d.any()))
    return MeanTest(mean, se, mean / math.sqrt(variance or math.nan), outcome)


def mean_interval(scores: ArrayLike, overlap: float, level: float = 0.95) -> Interval:
    """The corrected t interval of one learner's mean score."""
    return paired_t(scores, np.zeros(np.shape(scores)), overlap).interval(level)


def welch_t(a: ArrayLike, b: ArrayLike, overlaps: tuple[float, float] = (0.0, 0.0)) -> MeanTest:
    """The t test for scores that are not paired, each side corrected by its own overlap."""
    samples = np.asarray(a, float), np.asarray(b, float)
    gap = float(differences(samples[0].mean(), samples[1].mean()))
    sizes = np.array([len(sample) for sample in samples])
    variances = np.array([_variance(rounded(sample, sample)) for sample in samples])
    parts = (1 / sizes + overlaps) * variances
    df = parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum() if parts.any() else sizes.sum() - 2
    se = math.sqrt(parts.sum())
    outcome = judge_ratio(gap, se, Continuous("t", (float(df),)), differs=gap != 0 or se != 0)
    return MeanTest(gap, se, gap / math.sqrt(variances.mean() or math.nan), outcome)


@dataclass(frozen=True)
class FiveByTwo:
    """Dietterich's t, whose numerator is the first difference alone, and Alpaydin's F."""

    mean: float
    t: HypothesisTest
    f: HypothesisTest


def five_by_two(a: ArrayLike, b: ArrayLike) -> FiveByTwo:
    """Ten scores each, in order: both folds of the first repetition, then of the second..."""
    d = differences(a, b).reshape(5, 2)
    variances = float(((d[:, 0] - d[:, 1]) ** 2 / 2).sum())
    differs = bool(d.any())
    return FiveByTwo(
        float(d.mean()),
        judge_ratio(d[0, 0], math.sqrt(variances / 5), Continuous("t", (5,)), differs),
        judge_ratio((d**2).sum(), 2 * variances, Continuous("F", (10, 5)), differs),
    )


@dataclass(frozen=True)
class Posterior:
    """The mean difference's posterior, and its mass above, inside and below the region of equivalence."""

    centre: float
    scale: float
    df: float
    above: float
    inside: float
    below: float
    flag: Flag | None


def bayesian_t(a: ArrayLike, b: ArrayLike, overlap: float, rope: float) -> Posterior:
    """The Bayesian correlated t test. Differences within ±rope count as practically equivalent."""
    from scipy.special import stdtr

    test = paired_t(a, b, overlap)
    (df,) = test.outcome.df
    if test.outcome.flag:
        side = np.sign(test.mean) if differences(abs(test.mean), rope) > 0 else 0
        above, inside, below = float(side > 0), float(side == 0), float(side < 0)
    else:
        above, below = (float(stdtr(df, (sign * test.mean - rope) / test.se)) for sign in (1, -1))
        inside = float(stdtr(df, (rope - abs(test.mean)) / test.se)) - min(above, below)
    return Posterior(test.mean, test.se, df, above, inside, below, test.outcome.flag)


@dataclass(frozen=True)
class Anova:
    """The sums of squares between the models and of the residuals."""

    between: float
    residual: float
    outcome: HypothesisTest

    @property
    def eta_squared(self) -> float:
        return self.between / (self.between + self.residual or math.nan)


def one_way_anova(groups: Sequence[ArrayLike], overlap: float = 0.0) -> Anova:
    """For scores that are not paired: one group for each model."""
    samples = [np.asarray(group, float) for group in groups]
    everything = np.concatenate(samples)
    sizes = np.array([len(sample) for sample in samples])
    offsets = rounded([sample.mean() - everything.mean() for sample in samples], everything)
    residuals = rounded(np.concatenate([sample - sample.mean() for sample in samples]), everything)
    df = len(samples) - 1, len(everything) - len(samples)
    return _anova(sizes @ offsets**2, residuals @ residuals, df, 1 + sizes.mean() * overlap)


def repeated_anova(scores: ArrayLike, overlap: float = 0.0) -> Anova:
    """For shared splits: a row for each, a column for each model. With two, F is the paired t squared."""
    scores = np.asarray(scores, float)
    n, k = scores.shape
    aligned = scores - scores.mean(1, keepdims=True)
    offsets = rounded(aligned.mean(0), scores)
    residuals = rounded(aligned - aligned.mean(0), scores)
    return _anova(n * offsets @ offsets, (residuals**2).sum(), (k - 1, (k - 1) * (n - 1)), 1 + n * overlap)


def _anova(between: float, residual: float, df: tuple[int, int], inflation: float) -> Anova:
    noise = inflation * residual / df[1]
    outcome = judge_ratio(between / df[0], noise, Continuous("F", df), differs=bool(between or residual))
    return Anova(float(between), float(residual), outcome)


def _variance(values: np.ndarray) -> float:
    """The sample variance: exactly zero for equal values, and NaN for a single one."""
    if len(values) < 2:
        return math.nan
    return float(values.var(ddof=1)) if np.ptp(values) else 0.0
