"""What the order of some cells shows."""

import numpy as np


def go_one_way(steps: np.ndarray) -> bool:
    """Whether these differences between neighbours never go down, or never go up."""
    return bool((steps >= 0).all() or (steps <= 0).all())


def places_among_equals(ordered: np.ndarray) -> np.ndarray:
    """For each of these sorted values, how many equal ones come before it."""
    return np.arange(len(ordered)) - np.searchsorted(ordered, ordered)
