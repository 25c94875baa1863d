"""The ends and ticks of axes: names, percentages, and numbers as the language writes them."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from foldlab.language import localized
from foldlab.messages import Words
from foldlab.report.figures.style import ChartStyle
from foldlab.report.text import shortened
from foldlab.values.blocks import Chart, Histogram, Series, Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

MOST_NAMES = 60
MOST_TRIED = 12
"""A logarithmic axis has a tick at each of up to this many places."""
_YEARS = np.array(["0002", "9998"], "M8[ms]").astype(float)
"""The dates that matplotlib can name."""


def wrapped(text: str, width: int) -> str:
    """A word is broken only if it is over twice as long as a line."""
    return textwrap.fill(text, width, break_long_words=max(map(len, text.split()), default=0) > 2 * width)


def name_ticks(
    axis: Axis, names: Sequence[Words], most: int = MOST_NAMES, width: int = 0, slant: int = 0
) -> None:
    """Name the positions 0, 1, 2…, or evenly spaced ones among very many. `width` wraps the names.

    If they are crowded, they turn by `slant` degrees.
    """
    turned = slant and sum(len(str(name)) + 2 for name in names[:most]) > 50
    look: dict[str, Any] = {"rotation": slant, "ha": "right", "rotation_mode": "anchor"} if turned else {}
    shown = range(0, len(names), -(-len(names) // most) or 1)
    texts = [shortened(names[i], 32) for i in shown]
    axis.set_ticks(
        shown, [wrapped(text, width) for text in texts] if width else texts, parse_math=False, **look
    )
    axis.set_tick_params(length=0)


def notes_at_right(axes: Axes, notes: Sequence[Words], style: ChartStyle) -> None:
    """A text beside each of the positions 0, 1, 2… of the y axis."""
    side = axes.secondary_yaxis("right")
    side.spines[:].set_visible(False)
    side.tick_params(labelcolor=style.ink, labelsize=9)
    name_ticks(side.yaxis, notes)


def is_narrow(axes: Axes) -> bool:
    return axes.figure.bbox.width / axes.figure.dpi < 5


def number_ticks(axis: Axis, unit: Unit = "plain") -> None:
    axis.set_major_formatter(partial(_tick_text, axis, unit == "percent"))


def _date_ticks(axis: Axis, most: int) -> None:
    """In ISO form, which needs no names of months, and no longer than the ticks need to differ."""
    from matplotlib.dates import AutoDateLocator, date2num, num2date

    low, high = (
        num2date(date2num(np.datetime64(int(end), "ms")))
        for end in np.clip(axis.get_view_interval(), *_YEARS)
    )
    days = AutoDateLocator(minticks=2, maxticks=most, interval_multiples=True).tick_values(low, high)
    dates = np.array([np.datetime64(num2date(day).replace(tzinfo=None), "ms") for day in days])
    dates = dates[(date2num(dates) >= date2num(low)) & (date2num(dates) <= date2num(high))]
    unit = next(
        unit for unit in ("Y", "M", "D", "m", "s", "ms") if (dates.astype(f"M8[{unit}]") == dates).all()
    )
    texts = [text.replace("T", "\n") for text in np.datetime_as_string(dates.astype(f"M8[{unit}]"))]
    axis.set_ticks(dates.astype(float), texts)


def _tick_text(axis: Axis, percent: bool, value: float, _index: int) -> str:
    """With as many decimals as the ticks need to differ."""
    ticks = np.asarray(axis.get_majorticklocs()) * (100 if percent else 1)
    largest = np.abs(ticks).max(initial=0)
    if axis.get_scale() == "log" or not 1e-5 < largest < 1e9:
        return localized(value, ".4g" if value < 1e4 or value >= 1e9 else ".0f").replace("-", "−")
    step = np.ptp(ticks) or largest
    decimals = next((n for n in range(15) if np.abs(ticks.round(n) - ticks).max() < step / 1000), 15)
    return localized(value, f"z.{decimals}{'%' if percent else 'f'}").replace("-", "−")


def fit_axes(axes: Axes, chart: Chart, series: Sequence[Series]) -> None:
    """Names where positions stand for values, the chart's own ends, and no tick at 2.5 among whole numbers."""
    from matplotlib.ticker import LogLocator, MaxNLocator

    whole_numbers = partial(MaxNLocator, "auto", integer=True, steps=[1, 2, 5, 10])
    if chart.x_names:
        name_ticks(axes.xaxis, chart.x_names, 20, slant=30)
        axes.set_xlim(-0.5, len(chart.x_names) - 0.5)
    elif chart.x_unit == "date":
        _date_ticks(axes.xaxis, 4 if is_narrow(axes) else 8)
    elif chart.x_log:
        axes.set_xscale("log")
        axes.xaxis.minorticks_off()
        number_ticks(axes.xaxis)
        if series and len(tried := np.unique(np.concatenate([s.x for s in series]))) <= MOST_TRIED:
            axes.set_xticks(tried)
        elif (decades := np.ptp(np.log10(axes.get_xlim()))) < 3:
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)) if decades > 0.8 else MaxNLocator(6))
    elif series and np.ptp(axes.get_xlim()) > 2 and all(np.array_equal(s.x, np.round(s.x)) for s in series):
        axes.xaxis.set_major_locator(whole_numbers())
    if chart.y_unit == "date":
        _date_ticks(axes.yaxis, 8)
    elif any(isinstance(layer, Histogram) for layer in chart.layers):
        axes.yaxis.set_major_locator(whole_numbers())
    if chart.y_names:
        name_ticks(axes.yaxis, chart.y_names, 20)
    for limit, ends in ((axes.set_xlim, chart.x_range), (axes.set_ylim, chart.y_range)):
        if ends:
            margin = 0.025 * (ends[1] - ends[0])  # so that a dot at 100% is drawn whole
            limit(ends[0] - margin, ends[1] + margin)
