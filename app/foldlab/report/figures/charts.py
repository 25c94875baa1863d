"""A whole figure: its size, title, layers and legend."""

from __future__ import annotations

import io
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from foldlab.files import replacing
from foldlab.messages import ngettext
from foldlab.report.figures.categories import Sideways, draw_sideways, places
from foldlab.report.figures.maps import draw_critical_difference, draw_heatmap, draw_regions, draw_strips
from foldlab.report.figures.series import draw_crowd, draw_histogram, draw_rule, draw_series
from foldlab.report.figures.style import LIGHT, ChartStyle, Entries
from foldlab.report.figures.ticks import MOST_NAMES, fit_axes, number_ticks, wrapped
from foldlab.report.figures.trees import TreeLayout, draw_tree
from foldlab.report.text import printable, shortened
from foldlab.values.blocks import (
    Bars,
    Boxes,
    Chart,
    CriticalDifference,
    Heatmap,
    Histogram,
    Regions,
    Rule,
    Series,
    Strips,
    Tree,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_ENTRIES = 24


def natural_size(block: Chart | Tree) -> tuple[float, float]:
    """The width and height in inches at which everything can be read."""
    if isinstance(block, Tree):
        layout = TreeLayout(block)
        legend = 0.25 * -(-min(len(block.classes), MOST_ENTRIES + 1) // 4)
        return max(layout.width + 0.2, 7.0), layout.height + legend + 0.6
    if block.square:
        return 6.0, 5.0
    height = 4.0
    if sideways := [layer for layer in block.layers if isinstance(layer, Sideways)]:
        line = 0.2 + 0.08 * min(sum(isinstance(layer, Bars | Boxes) for layer in sideways) or 1, 4)
        height = max(2.8, 1.5 + line * min(len(places(sideways)[0]), MOST_NAMES))
    for layer in block.layers:
        if isinstance(layer, Heatmap):
            height = max(height, 2.2 + 0.19 * min(len(layer.rows), 40))
        elif isinstance(layer, Strips):
            height = min(1.6 + 0.3 * len(layer.rows), 4.8)
        elif isinstance(layer, CriticalDifference):
            height = 1.7 + 0.14 * len(layer.names) + 0.12 * len(layer.groups)
    return 7.4, max(height, 0.6 + 0.2 * min(len({str(s.label) for s in _series(block)}), MOST_ENTRIES + 1))


def draw(block: Chart | Tree, style: ChartStyle = LIGHT, figure: Figure | None = None) -> Figure:
    """Draw on a new figure, or in place of what `figure` shows. The chart is its first axes."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(style.settings()):
        figure = figure or Figure(natural_size(block))
        figure.clear()
        figure.set_layout_engine("constrained")
        figure.set_facecolor(style.paper)
        axes = figure.add_subplot()
        axes.tick_params(colors=style.muted, labelcolor=style.ink, labelsize=8.5)
        if block.title:
            letters = max(int((figure.get_figwidth() - 0.65) * 11), 12)  # the window puts buttons beside it
            title = textwrap.fill(shortened(block.title, 160), letters)
            figure.suptitle(title, x=0.01, ha="left", fontsize=10, weight="bold")
        entries = (
            draw_tree(axes, block, style) if isinstance(block, Tree) else _draw_chart(axes, block, style)
        )
        _draw_legend(figure, entries, beside=isinstance(block, Chart))
    return figure


def _series(chart: Chart) -> list[Series]:
    return [layer for layer in chart.layers if isinstance(layer, Series)]


def _draw_chart(axes: Axes, chart: Chart, style: ChartStyle) -> Entries:
    axes.grid(color=style.grid, linewidth=0.8)
    number_ticks(axes.xaxis, chart.x_unit)
    number_ticks(axes.yaxis, chart.y_unit)
    width, height = np.divide(axes.figure.bbox.size, axes.figure.dpi)
    axes.set_xlabel(wrapped(shortened(chart.x_label, 120), max(int(12 * (width - 1)), 10)))
    axes.set_ylabel(wrapped(shortened(chart.y_label, 80), max(int(12 * (height - 1.3)), 10)))
    sideways = [layer for layer in chart.layers if isinstance(layer, Sideways)]
    entries = draw_sideways(axes, sideways, style, chart.x_unit == "percent") if sideways else []
    colored = rules = 0
    drawn: list[tuple[Series, int]] = []
    points = sum(len(series.x) for series in _series(chart) if series.style == "points")
    for layer in chart.layers:
        if isinstance(layer, Series):
            entries.append((layer.label, draw_series(axes, layer, colored, style, points)))
            drawn.append((layer, colored))
            colored += layer.style not in ("faint", "specks", "dashed")
        elif isinstance(layer, Histogram):
            entries.append((layer.label, draw_histogram(axes, layer, colored, style)))
            colored += 1
        elif isinstance(layer, Rule) and np.isfinite(layer.at):
            entries.append((layer.label, draw_rule(axes, layer, rules, style)))
            rules += 1
        elif isinstance(layer, Heatmap):
            draw_heatmap(axes, layer, style)
        elif isinstance(layer, Regions):
            draw_regions(axes, layer, style)
        elif isinstance(layer, Strips):
            entries += draw_strips(axes, layer, style)
        elif isinstance(layer, CriticalDifference):
            draw_critical_difference(axes, layer, style)
    draw_crowd(axes, drawn, style, points)
    fit_axes(axes, chart, _series(chart))
    return entries


def _draw_legend(figure: Figure, entries: Entries, beside: bool) -> None:
    """Layers with the same label share an entry. It stands outside the axes, so it never hides data."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    distinct = {printable(label): handle for label, handle in entries if str(label)}
    if not distinct:
        return
    beside = beside and len(distinct) > 6
    labels = [shortened(label, 28 if len(distinct) > 6 else 44) for label in distinct][:MOST_ENTRIES]
    handles = list(distinct.values())[:MOST_ENTRIES]
    if len(distinct) > MOST_ENTRIES:
        labels.append(str(ngettext("and {n} more", "and {n} more", len(distinct) - MOST_ENTRIES)))
        handles.append(Patch(visible=False))
    fitting = int(figure.get_figwidth() / (0.6 + 0.068 * max(map(len, labels))))
    legend = figure.legend(
        handles,
        ["-"] * len(labels),
        loc="outside right center" if beside else "outside lower center",
        ncols=1 if beside else max(1, min(fitting, len(labels))),
        labelspacing=0.35,
    )
    for handle in legend.legend_handles:
        if isinstance(handle, Line2D):
            handle.set(markersize=6, alpha=1 if handle.get_marker() != "None" else handle.get_alpha())
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)  # given directly, a label that starts with "_" may be dropped


def svg(block: Chart | Tree, style: ChartStyle = LIGHT) -> str:
    """An `<svg>` element to put in a page. Its text stays text."""
    from matplotlib import rc_context

    text = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "foldlab"}):
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        draw(block, style).savefig(text, format="svg", metadata=metadata, dpi=150)
    return "<svg" + text.getvalue().partition("<svg")[2]


def png(block: Chart | Tree, size: tuple[float, float] | None = None, dpi: float = 200) -> bytes:
    """`size` is in inches."""
    data = io.BytesIO()
    _sized(block, size).savefig(data, format="png", dpi=dpi)
    return data.getvalue()


def _sized(block: Chart | Tree, size: tuple[float, float] | None) -> Figure:
    from matplotlib.figure import Figure

    return draw(block, figure=Figure(size or natural_size(block)))


def save(block: Chart | Tree, path: Path, format: str, size: tuple[float, float] | None = None) -> None:
    """Write a `pdf`, `png` or `svg` file of `size` inches. It is light, for print."""
    from matplotlib import rc_context

    with replacing(path) as draft, rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3
        _sized(block, size).savefig(draft, format=format, dpi=300)
