"""Sorting and finding small whole numbers quickly."""

import numpy as np


def stable_order(keys: np.ndarray, bound: int) -> np.ndarray:
    """A stable argsort of keys from 0 to `bound` - 1, which is below 2**31."""
    if bound <= 1 << 16:  # NumPy sorts 8-bit and 16-bit keys in linear time
        return keys.astype(np.uint8 if bound <= 1 << 8 else np.uint16, copy=False).argsort(kind="stable")
    packed = keys.astype(np.int64) << 32 | np.arange(len(keys))
    packed.sort()
    return packed & 0xFFFFFFFF


def positions_in(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each of `wanted` first stands among `keys`, which hold them all."""
    order = keys.argsort(kind="stable")
    return order[keys.searchsorted(wanted, sorter=order)]


def unique_keys(keys: np.ndarray) -> np.ndarray:
    """The sorted keys, each once. Unless asked for counts, `np.unique` hashes, which is 50 times slower."""
    return np.unique(keys, return_counts=True)[0]
