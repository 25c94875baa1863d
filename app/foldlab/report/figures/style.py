"""Colours and the cues that go with them, so that no chart relies on colour alone."""

from dataclasses import dataclass
from typing import Any

from foldlab.messages import Words

Entries = list[tuple[Words, Any]]
"""For a legend: each label with the artist that stands for it."""

MARKERS = "os^Dv"
DASHES: tuple[Any, ...] = ("-", (0, (5, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)), (0, (9, 2)))
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\")


@dataclass(frozen=True)
class ChartStyle:
    """`series` starts with the Okabe-Ito palette. Its eleven colours and the five cues give 55 distinct pairs."""

    paper: str
    ink: str
    muted: str
    grid: str
    series: tuple[str, ...]

    def color(self, index: int) -> str:
        return cue(self.series, index)

    def settings(self) -> dict[Any, Any]:
        return {
            "text.parse_math": False,
            "text.usetex": False,
            "font.size": 9,
            "text.color": self.ink,
            "axes.facecolor": self.paper,
            "axes.edgecolor": self.muted,
            "axes.labelcolor": self.ink,
            "axes.axisbelow": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "hatch.linewidth": 0.6,
            "legend.frameon": False,
            "legend.fontsize": 8.5,
        }


LIGHT = ChartStyle(
    "#ffffff",
    "#1f2328",
    "#6b7280",
    "#e5e7eb",
    ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#444444",
     "#7b3fbf", "#9bb800", "#8c4b2a", "#e0187a"),
)  # fmt: skip
DARK = ChartStyle(
    "#1e2126",
    "#e6e8eb",
    "#9aa3ae",
    "#353a42",
    ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#f0e442", "#bbbbbb",
     "#a583ff", "#8fd14f", "#b98a6a", "#ff5c9d"),
)  # fmt: skip


def cue(cues: Any, index: int) -> Any:
    return cues[index % len(cues)]
