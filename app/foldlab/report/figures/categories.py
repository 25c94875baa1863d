"""Layers whose categories run down the y axis: bars, boxes and intervals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from foldlab.language import localized
from foldlab.messages import Words
from foldlab.report.figures.style import HATCHES, ChartStyle, Entries, cue
from foldlab.report.figures.ticks import MOST_NAMES, is_narrow, name_ticks, notes_at_right
from foldlab.values.blocks import Bars, Boxes, Intervals

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Sideways = Bars | Boxes | Intervals
MOST_NUMBERED = 12
"""Up to this many bars have their numbers beside them."""
MOST_DOTS, MOST_OUTLIERS = 2000, 200
FEWEST_PLACES = 5
"""The axis has room for this many, so that one or two bars do not swell to fill it."""


def places(layers: Sequence[Sideways]) -> tuple[list[str], list[np.ndarray]]:
    """All categories, and where those of each layer stand. A name that a layer repeats gets its own place."""
    found: dict[tuple[str, int], int] = {}
    positions = []
    for layer in layers:
        seen: Counter[str] = Counter()
        here = []
        for name in map(str, layer.categories):
            seen[name] += 1
            here.append(found.setdefault((name, seen[name]), len(found)))
        positions.append(np.array(here, float))
    return [name for name, _count in found], positions


def draw_sideways(axes: Axes, layers: Sequence[Sideways], style: ChartStyle, percent: bool) -> Entries:
    names, positions = places(layers)
    height = 0.72 / max(sum(isinstance(layer, Bars | Boxes) for layer in layers), 1)
    entries: Entries = []
    bar_entries: Entries = []
    notes: dict[float, Words] = {}
    for layer, y in zip(layers, positions, strict=True):
        index = len(bar_entries)
        if isinstance(layer, Bars):
            bars = _draw_bars(axes, layer, y - 0.36 + index * height, height, index, style, percent)
            bar_entries.append((layer.label, bars))
        elif isinstance(layer, Boxes):
            middle = y - 0.36 + (index + 0.5) * height
            bar_entries.append((layer.label, _draw_boxes(axes, layer, middle, 0.38 * height, index, style)))
        else:
            alone = all(isinstance(other, Intervals) for other in layers)
            entries.append((layer.label, _draw_intervals(axes, layer, y, style, alone)))
            notes |= zip(y, layer.notes, strict=False)
    if notes and len(names) <= MOST_NAMES:
        notes_at_right(axes, [notes.get(place, "") for place in range(len(names))], style)
    name_ticks(axes.yaxis, names, width=14 if is_narrow(axes) and len(names) <= 5 else 0)
    spare = max((FEWEST_PLACES / len(bar_entries) if bar_entries else 3) - len(names), 0) / 2
    axes.set_ylim(len(names) - 0.4 + spare, -0.6 - spare)
    axes.grid(False, axis="y")
    return entries + (bar_entries if len(bar_entries) > 1 else [])


def _draw_intervals(axes: Axes, layer: Intervals, y: np.ndarray, style: ChartStyle, alone: bool) -> Any:
    if layer.look == "level":
        return axes.plot(
            layer.centres, y, "D", color=style.ink, fillstyle="none", markersize=11, markeredgewidth=1
        )[0]
    color = style.color(4) if layer.look == "warning" else style.color(0) if alone else style.ink
    for place, sample in zip(y, layer.samples, strict=False):
        if len(dots := np.asarray(sample, float)[:MOST_DOTS]) > 1:
            offsets = 0.5 * (np.arange(len(dots)) * 0.618 % 1 - 0.5)  # equal scores would hide each other
            axes.plot(
                np.sort(dots),
                place + offsets,
                "o",
                color=color,
                alpha=0.35,
                markersize=4.5,
                markeredgewidth=0,
            )
    axes.hlines(y, layer.lows, layer.highs, color=color, linewidth=1.8)
    axes.plot(np.r_[layer.lows, layer.highs], np.r_[y, y], "|", color=color, markersize=9)
    return axes.plot(layer.centres, y, "X" if layer.look == "warning" else "o", color=color, markersize=8)[0]


def _draw_bars(
    axes: Axes, bars: Bars, top: np.ndarray, height: float, index: int, style: ChartStyle, percent: bool
) -> Any:
    from matplotlib.collections import PolyCollection

    ends = np.nan_to_num(np.asarray(bars.heights, float), posinf=0, neginf=0)
    corners = [
        [(0, y), (end, y), (end, y + height), (0, y + height)] for y, end in zip(top, ends, strict=True)
    ]
    colors = [style.color(4 if bars.signed and end < 0 else index) for end in ends]
    shapes = PolyCollection(  # one artist, since there may be thousands of bars
        corners,
        facecolor=colors or style.color(index),
        edgecolor=style.paper,
        linewidth=0,
        hatch=cue(HATCHES, index),
    )
    shapes.sticky_edges.x.append(0)
    axes.add_collection(shapes)
    if len(ends) <= MOST_NUMBERED:
        axes.margins(x=0.4 if is_narrow(axes) else 0.12)
        known = np.isfinite(np.asarray(bars.heights, float))
        for y, end in zip(top[known], ends[known], strict=True):
            spec = ".1%" if percent else ".0f" if abs(end) >= 100 else ".3g"
            text = localized(end, f"+z{spec}" if bars.signed else spec)
            axes.annotate(
                text, (end, y + height / 2), (-4 if end < 0 else 4, 0), textcoords="offset points",
                ha="right" if end < 0 else "left", va="center", fontsize=8, color=style.muted, in_layout=False,
            )  # fmt: skip
    axes.autoscale_view()
    return shapes


def _draw_boxes(axes: Axes, boxes: Boxes, y: np.ndarray, half: float, index: int, style: ChartStyle) -> Any:
    from matplotlib.cbook import boxplot_stats
    from matplotlib.patches import Patch

    color = style.color(index)
    look: dict[str, Any] = {"facecolor": (color, 0.3), "edgecolor": color, "hatch": cue(HATCHES, index)}
    for place, sample in zip(y, boxes.samples, strict=True):
        numbers = np.asarray(sample, float)
        numbers = numbers[np.isfinite(numbers)]
        if not len(numbers):
            continue
        box = boxplot_stats(numbers)[0]
        axes.hlines([place] * 2, [box["whislo"], box["q3"]], [box["q1"], box["whishi"]], color=color)
        axes.fill_between([box["q1"], box["q3"]], place - half, place + half, **look)
        axes.vlines(box["med"], place - half, place + half, color=style.ink, linewidth=2)
        dots = numbers if len(numbers) <= 30 else np.unique(box["fliers"])
        dots = dots[np.linspace(0, len(dots) - 1, min(len(dots), MOST_OUTLIERS)).astype(int)]
        offsets = half * np.resize([0, 0.5, -0.5, 0.25, -0.25], len(dots))
        axes.plot(dots, place + offsets, "o", color=color, markersize=3)
    return Patch(**look)
