"""The rule by which row weights become counts."""

from typing import Any

import numpy as np


def count_scale(total: Any, rows: Any) -> Any:
    """The factor that turns weights into counts, from their `total` and the number of `rows` that have any.

    >>> count_scale(np.array([0.5, 8]), 4).tolist()
    [8.0, 1.0]
    """
    return np.maximum(rows / np.where(total > 0, total, 1), 1)


def as_counts(weights: np.ndarray | None) -> np.ndarray | None:
    return None if weights is None else weights * count_scale(weights.sum(), np.count_nonzero(weights))
