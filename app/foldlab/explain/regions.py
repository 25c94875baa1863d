"""Decision regions: the class that a model predicts at each point of the plane of two columns."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from foldlab.explain.application import Application, Progress, known_values, unwatched
from foldlab.values import Column
from foldlab.values.blocks import Regions

CELLS = 160, 120


def typical(column: Column, rows: np.ndarray) -> Column:
    """One row: the median or the commonest class among these rows."""
    data = column.data[rows]
    known = data[data >= 0 if column.is_nominal else np.isfinite(data)]
    if not len(known):
        return column.with_data(np.array([column.blank]))
    middle = np.bincount(known).argmax() if column.is_nominal else np.quantile(known, 0.5, method="lower")
    return column.with_data(np.array([middle]))


def regions(
    application: Application, x: str, y: str, held: list[Column], owner: int, progress: Progress = unwatched
) -> Regions:
    """What the model of round `owner` predicts while the other columns are `held` at their one value."""
    edges = [_edges(application.table[name], cells) for name, cells in zip((x, y), CELLS, strict=True)]
    xs, ys = np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in edges))
    table = application.table.take(np.arange(1)).with_columns(held)
    alone = replace(application, table=table, owners=np.array([owner]))
    found = alone.predict(np.zeros(xs.size, np.intp), {x: xs.ravel(), y: ys.ravel()}, progress)
    assert found.confidences is not None
    places = np.r_[np.argsort(application.classes), -1]
    sureness = np.take_along_axis(found.confidences, found.predicted[None], axis=0)
    across, up = ((float(each[0]), float(each[-1])) for each in edges)
    return Regions(across, up, places[found.predicted].reshape(xs.shape), sureness.reshape(xs.shape))


def _edges(column: Column, cells: int) -> np.ndarray:
    known = known_values(column)
    low, high = known.min(), known.max()
    steps = np.diff(np.unique(known[:2000]))
    margin = max(0.04 * (high - low), 0.4 * steps.min() if 0 < len(steps) < 40 else 0) or 0.5
    return np.linspace(low - margin, high + margin, cells + 1)
