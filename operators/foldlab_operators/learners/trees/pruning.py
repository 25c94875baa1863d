"""Cutting back a grown tree, from the leaves up."""

from __future__ import annotations

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from foldlab_operators.learners.trees.nodes import NOISE, Trees

_RAPIDMINER_QUANTILES = {0.25: 1.2012457231, 0.1: 1.0583901973}
"""RapidMiner's inexact ones at its two defaults, which decide the trees that its users know."""


def _upper_bound(rows: np.ndarray, errors: np.ndarray, confidence: float, z: float) -> np.ndarray:
    """C4.5's pessimistic estimate of a leaf's errors."""
    half = errors + 0.5
    usual = (
        rows * (half + z * z / 2 + z * np.sqrt(np.abs(half * (1 - half / rows)) + z * z / 4)) / (rows + z * z)
    )
    return np.select(
        [errors < 1e-6, half >= rows],
        [errors + rows * (1 - confidence ** (1 / rows)), errors + 0.67 * (rows - errors)],
        usual,
    )


def _wrong_shares(trees: Trees) -> np.ndarray:
    return 1 - trees.totals[np.arange(len(trees.nodes)), trees.nodes["answer"]] / trees.nodes["weight"]


def _over_children(trees: Trees, parents: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """For each parent, the sum of its children's numbers."""
    counts = trees.nodes["count"][parents]
    return np.add.reduceat(numbers[trees.children(parents)], counts.cumsum() - counts)


def as_rapidminer(trees: Trees, confidence: float) -> Trees:
    """Merge leaves that agree, or whose mean bound is no better than their parent's. The root stays."""
    nodes, splits = trees.nodes, trees.splits.copy()
    rows, answers = nodes["size"].astype(float), nodes["answer"]
    z = _RAPIDMINER_QUANTILES.get(confidence) or NormalDist().inv_cdf(1 - confidence)
    bounds = _upper_bound(rows, _wrong_shares(trees), confidence, z)  # RapidMiner gives it shares, not counts
    dissent, weighted = 1 * (answers != answers[nodes["first"][nodes["parent"]]]), rows * bounds
    for parents in reversed(list(trees.levels())[1:]):
        agree = _over_children(trees, parents, dissent) == 0
        no_worse = bounds[parents] - 0.001 <= _over_children(trees, parents, weighted) / rows[parents] + NOISE
        splits[parents[(agree | no_worse) & (_over_children(trees, parents, splits + 1) == 0)]] = -1
    return replace(trees, splits=splits)


def by_error(trees: Trees, confidence: float, columns: int, classes: bool) -> Trees:
    """Keep a subtree only if it is likely to err less on new rows than a leaf.

    For classes this is C4.5's rule, with exact binomial bounds. For numbers, each split must pay for itself in an
    F test that is corrected for the splits tried.
    """
    from scipy.special import betaincinv, stdtrit

    nodes, splits = trees.nodes, trees.splits.copy()
    inner, rows = trees.inner, nodes["size"].astype(float)
    surplus = np.zeros(len(nodes))
    if not len(inner):
        return trees
    if classes:
        used = np.concatenate([trees.roots, trees.children(inner)])
        pairs, index = np.unique(
            (rows + 1j * (rows * _wrong_shares(trees)).round(9))[used], return_inverse=True
        )
        errors = np.zeros(len(nodes))
        errors[used] = (pairs.real * betaincinv(pairs.imag + 1, pairs.real - pairs.imag, 1 - confidence))[
            index
        ]
        surplus[inner] = errors[inner] - _over_children(trees, inner, errors)
    else:
        added, share = nodes["count"][inner] - 1, np.minimum(nodes["score"][inner], 1)
        freedom = np.maximum(rows[inner] - added - 1, 1)
        tries = columns * np.where(np.isnan(nodes["threshold"][inner]), 1, rows[inner])
        critical = stdtrit(freedom, confidence / 2 / tries) ** 2 + 2 * (added - 1)
        explained = _over_children(trees, inner, trees.explained)
        surplus[inner] = explained * (1 - critical * (1 - share) / np.maximum(share, NOISE) / freedom)
    for parents in reversed(list(trees.levels())):
        surplus[parents] = np.maximum(surplus[parents] + _over_children(trees, parents, surplus), 0)
        splits[parents[surplus[parents] <= NOISE * classes]] = -1
    return replace(trees, splits=splits)
