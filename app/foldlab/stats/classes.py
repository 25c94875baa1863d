"""Rates of each class against the rest, from confusion matrices whose rows are the true classes.

Everything works on one matrix or on a stack shaped (..., C, C). A rate with a zero denominator is NaN.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from foldlab.stats.predictions import ratio

Rate = Literal["tpr", "tnr", "fpr", "fnr", "precision", "recall", "f1"]


@dataclass(frozen=True, eq=False)
class Counts:
    """The four counts. From `class_counts`, their last axis runs over the classes."""

    tp: np.ndarray
    fp: np.ndarray
    fn: np.ndarray
    tn: np.ndarray

    @classmethod
    def of_margins(cls, hits: np.ndarray, true: np.ndarray, predicted: np.ndarray) -> "Counts":
        """From each class's rows that are correct, truly of it, and predicted as it."""
        fp, negatives = predicted - hits, true.sum(-1, keepdims=True) - true
        return cls(hits, fp, true - hits, np.maximum(negatives - fp, 0))

    @property
    def tpr(self) -> np.ndarray:
        return ratio(self.tp, self.tp + self.fn)

    recall = tpr

    @property
    def tnr(self) -> np.ndarray:
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> np.ndarray:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def fnr(self) -> np.ndarray:
        return ratio(self.fn, self.fn + self.tp)

    @property
    def precision(self) -> np.ndarray:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def npv(self) -> np.ndarray:
        return ratio(self.tn, self.tn + self.fn)

    @property
    def f1(self) -> np.ndarray:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def micro(self, rate: Rate) -> np.ndarray:
        """The rate of the counts added over the classes."""
        return getattr(Counts(self.tp.sum(-1), self.fp.sum(-1), self.fn.sum(-1), self.tn.sum(-1)), rate)

    def macro(self, rate: Rate) -> np.ndarray:
        """The mean of the rate over the classes for which it is defined."""
        return class_mean(getattr(self, rate))


def class_mean(by_class: np.ndarray, weights: np.ndarray | float = 1.0) -> np.ndarray:
    """The mean over classes, leaving out those whose value is undefined."""
    return ratio(np.nansum(by_class * weights, axis=-1), (~np.isnan(by_class) * weights).sum(axis=-1))


def class_counts(confusion: ArrayLike) -> Counts:
    """
    >>> class_counts([[20, 2, 3], [3, 19, 3], [5, 4, 16]]).precision.round(3)
    array([0.714, 0.76 , 0.727])
    """
    matrix = np.asarray(confusion)
    return Counts.of_margins(np.diagonal(matrix, axis1=-2, axis2=-1), matrix.sum(-1), matrix.sum(-2))


def majority_share(confusion: ArrayLike) -> np.ndarray:
    """The no-information rate: the accuracy of always answering with the commonest true class."""
    sizes = np.asarray(confusion).sum(-1)
    return ratio(sizes.max(-1), sizes.sum(-1))
