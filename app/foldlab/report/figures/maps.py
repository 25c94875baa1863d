"""Layers that fill the whole chart: heat maps, regions, strips and the critical-difference diagram."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from foldlab.language import localized
from foldlab.messages import tr
from foldlab.report.figures.style import ChartStyle, Entries
from foldlab.report.figures.ticks import name_ticks, notes_at_right, number_ticks
from foldlab.report.text import cell_text, printable, shortened
from foldlab.values.blocks import CriticalDifference, Heatmap, Regions, Strips

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_STRIP_NAMES, MOST_BORDERS = 25, 30


def _bare(axes: Axes) -> None:
    axes.grid(False)
    axes.spines[:].set_visible(False)


def draw_heatmap(axes: Axes, heatmap: Heatmap, style: ChartStyle) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    _bare(axes)
    cells = np.ma.masked_invalid(np.asarray(heatmap.cells, float))
    if not cells.size:
        return
    signed = heatmap.scale == "signed"
    reach = float(np.abs(cells).filled(0).max()) or 1.0
    colors = [style.color(4)] * signed + [style.paper, style.color(0)]
    shades = LinearSegmentedColormap.from_list("", colors).with_extremes(bad=style.grid)
    image = axes.imshow(
        cells, shades, vmin=-reach * signed, vmax=reach, aspect="auto", interpolation="nearest"
    )
    name_ticks(axes.yaxis, heatmap.rows, 40)
    name_ticks(axes.xaxis, heatmap.columns, 30, slant=45)
    if max(cells.shape) > 12:
        scale = axes.figure.colorbar(image, ax=axes, fraction=0.04)
        number_ticks(scale.ax.yaxis)
        scale.ax.tick_params(colors=style.muted, labelcolor=style.ink, labelsize=8)
        return
    for (row, column), value in np.ndenumerate(cells.filled(np.nan)):
        text = localized(value, ".2f") if signed and np.isfinite(value) else cell_text(round(value, 3))
        color = style.paper if abs(value) > 0.65 * reach else style.ink
        axes.text(
            column,
            row,
            text,
            ha="center",
            va="center",
            color=color,
            fontsize=12 if max(cells.shape) <= 4 else 8.5,
        )


def draw_regions(axes: Axes, regions: Regions, style: ChartStyle) -> None:
    """A line marks each border, so that it does not rest on colour alone."""
    from matplotlib.colors import to_rgba_array

    pixels = to_rgba_array(style.series)[regions.cells % len(style.series)]
    strength = 0.04 + 0.3 * np.clip(np.nan_to_num(regions.sureness), 0, 1) ** 2
    pixels[..., 3] = np.where(regions.cells < 0, 0, strength)
    place: dict[str, Any] = {"origin": "lower", "extent": (*regions.x_range, *regions.y_range)}
    axes.grid(False)
    axes.imshow(pixels, aspect="auto", interpolation="nearest", **place)
    for code in np.unique(regions.cells)[1:MOST_BORDERS]:
        axes.contour(regions.cells == code, [0.5], colors=style.muted, linewidths=0.8, **place)
    axes.set(xlim=regions.x_range, ylim=regions.y_range)


def draw_strips(axes: Axes, strips: Strips, style: ChartStyle) -> Entries:
    """Training is pale and testing strong, so they differ in lightness as well as hue."""
    from matplotlib.colors import ListedColormap, to_rgb
    from matplotlib.patches import Patch

    _bare(axes)
    pale = 0.28 * np.array(to_rgb(style.color(0))) + 0.72 * np.array(to_rgb(style.paper))
    colors: list[Any] = [tuple(pale), "#e07b00", style.paper]
    axes.imshow(strips.cells, ListedColormap(colors), vmin=0, vmax=2, aspect="auto", interpolation="nearest")
    count, width = strips.cells.shape
    if count <= 50:
        gap = min(60 / count, 6)
        axes.hlines(np.arange(count + 1) - 0.5, -0.5, width - 0.5, color=style.paper, linewidth=gap)
    if strips.edges:
        axes.vlines(np.array(strips.edges) - 0.5, -0.5, count - 0.5, color=style.paper, linewidth=1.5)
    elif width <= 100:
        axes.vlines(np.arange(1, width) - 0.5, -0.5, count - 0.5, color=style.paper, linewidth=0.6)
    _column_ticks(axes, strips)
    name_ticks(axes.yaxis, strips.rows, MOST_STRIP_NAMES)
    if len(strips.notes) and count <= MOST_STRIP_NAMES:
        notes_at_right(axes, strips.notes, style)
    return [
        (kind, Patch(facecolor=color, edgecolor=style.muted, linewidth=0.5))
        for kind, color in zip(strips.kinds, colors, strict=False)
    ]


def _column_ticks(axes: Axes, strips: Strips) -> None:
    """Name as many of the ticks as fit at the size that the chart is drawn in. Many names stand upright."""
    places, texts = [at for at, _text in strips.ticks], [shortened(text, 19) for _at, text in strips.ticks]
    upright = len(texts) > 8
    points = 10 if upright else 7 * max(map(len, texts), default=0) + 6

    def name(place: float, _index: float) -> str:
        room, last = points * axes.figure.dpi / 72 * strips.cells.shape[1] / axes.bbox.width, -np.inf
        for at, text in zip(places, texts, strict=True):
            last = at if at - last >= room else last
            if at == place == last:
                return text
        return ""

    axes.set_xticks(places)
    axes.xaxis.set_major_formatter(name)
    if upright:
        axes.tick_params("x", labelrotation=90, labelsize=8)


def draw_critical_difference(axes: Axes, diagram: CriticalDifference, style: ChartStyle) -> None:
    """Demšar's diagram: the better half is named on the left, and a bar joins models that do not differ."""
    from matplotlib.ticker import MaxNLocator

    _bare(axes)
    ranks = np.asarray(diagram.ranks, float)
    count, half = len(ranks), (len(ranks) + 1) // 2
    last = max(count, 1 + (diagram.distance or 0))
    groups = [group for group in diagram.groups if len(group) > 1]
    first = 0.9 + 0.45 * len(groups)
    for place, model in enumerate(np.argsort(ranks, kind="stable")):
        left = place < half
        depth, edge = first + (place if left else count - 1 - place), 1 if left else last
        axes.plot([ranks[model], ranks[model], edge], [0, depth, depth], color=style.muted, linewidth=1)
        axes.annotate(
            f"{shortened(diagram.names[model], 26)} ({localized(ranks[model], '.2f')})",
            (edge, depth),
            (-5 if left else 5, 0),
            textcoords="offset points",
            ha="right" if left else "left",
            va="center",
        )
    axes.plot(ranks, np.zeros(count), "o", color=style.ink, markersize=4, clip_on=False)
    for place, group in enumerate(groups):
        span = ranks[list(group)]
        axes.plot([span.min(), span.max()], [0.5 + 0.45 * place] * 2, color=style.color(0), linewidth=4)
    bottom = first + half
    if diagram.distance is not None:
        axes.plot([1, 1 + diagram.distance], [bottom] * 2, "|-", color=style.ink, clip_on=False)
        text = tr("critical difference {distance}", distance=localized(diagram.distance, ".2f"))
        axes.text(1, bottom + 0.25, printable(text), va="top")
        bottom += 1
    axes.set(xlim=(1 - 0.01 * last, 1.01 * last), ylim=(bottom, 0), yticks=[])
    axes.spines["top"].set_visible(True)
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
