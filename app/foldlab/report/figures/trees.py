"""A tree, drawn from the top down as in a textbook or, if that is too wide, from left to right."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from foldlab.messages import Words, ngettext
from foldlab.report.figures.style import HATCHES, ChartStyle, Entries, cue
from foldlab.report.text import shortened
from foldlab.values.blocks import Branch, Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_LEAVES = 32
MOST_LEVELS = 5
LETTER, BOX, NOTE = 0.072, 0.48, 0.14
"""In inches: the width of a letter, the height of a box, and what a note adds to that."""
LINE, STOREY, WIDEST = 0.7, 1.08, 9.5
"""In inches: the distance between leaves from left to right, that between levels from the top down, and the
widest tree that is drawn from the top down."""


@dataclass
class Spot:
    """A node that is drawn. `hidden` counts its descendants that are not."""

    branch: Branch
    level: int
    children: list[Spot] = field(default_factory=list)
    hidden: int = 0
    x: float = 0.0
    """Of the box's middle, as is `y`."""
    y: float = 0.0
    width: float = 0.0

    @property
    def height(self) -> float:
        return BOX + NOTE * bool(self.branch.note)


class TreeLayout:
    """The top of the tree, breadth first, as far as it stays readable."""

    def __init__(self, tree: Tree) -> None:
        self.spots, leaves = [Spot(tree.root, 0)], 1
        for spot in self.spots:  # which grows as children are found
            branch, children = spot.branch, spot.branch.children
            if spot.level and (spot.level + 1 >= MOST_LEVELS or leaves + len(children) - 1 > MOST_LEAVES):
                children = ()
            spot.children = [Spot(child, spot.level + 1) for child in children[:MOST_LEAVES]]
            spot.hidden = _count(branch.children[len(spot.children) :])
            leaves += max(len(spot.children) - 1, 0)
            self.spots += spot.children
            letters = max(
                len(_label(branch)) * 1.15, len(_small(branch.detail)) * 0.85, len(_small(branch.note)) * 0.85
            )
            spot.width = max(0.2 + LETTER * letters, 0.7)
        self.width = self._place_downwards(self.spots[0], 0.0)
        self.height = STOREY * self.spots[-1].level + BOX + NOTE + 0.1
        self.downwards = self.width <= WIDEST and not any(spot.hidden for spot in self.spots)
        if not self.downwards:
            self.height = LINE * self._place_in_lines(self.spots[0], 0)
            self._place_in_columns()

    def _place_downwards(self, spot: Spot, left: float) -> float:
        """Returns where the subtree ends."""
        room = max(spot.width, LETTER * len(_condition(spot.branch))) + 0.2
        spot.y, right = STOREY * spot.level + (BOX + NOTE) / 2 + 0.03, left
        for child in spot.children:
            right = self._place_downwards(child, right)
        middle = (spot.children[0].x + spot.children[-1].x) / 2 if spot.children else 0
        spot.x = max(middle, left + room / 2)
        return max(right, spot.x + room / 2)

    def _place_in_lines(self, spot: Spot, line: int) -> int:
        if not spot.children:
            spot.y = LINE * (line + 0.5)
            return line + 1
        for child in spot.children:
            line = self._place_in_lines(child, line)
        spot.y = spot.children[0].y  # so that the root is at the top, where a reader starts
        return line

    def _place_in_columns(self) -> None:
        right = 0.0
        for level in range(self.spots[-1].level + 1):
            here = [spot for spot in self.spots if spot.level == level]
            width = max(spot.width for spot in here)
            right += width + (
                0.35 + LETTER * max(len(_condition(spot.branch)) for spot in here) if level else 0.05
            )
            for spot in here:
                spot.x, spot.width = right - width / 2, width
        self.width = right + (1.2 if any(spot.hidden for spot in self.spots) else 0.05)


def _count(branches: Any) -> int:
    waiting, count = list(branches), 0
    while waiting:
        count += 1
        waiting += waiting.pop().children
    return count


def _label(branch: Branch) -> str:
    return shortened(branch.label, 20)


def _small(words: Words) -> str:
    return shortened(words, 28)


def _condition(branch: Branch) -> str:
    return shortened(branch.condition, 24)


def draw_tree(axes: Axes, tree: Tree, style: ChartStyle) -> Entries:
    from matplotlib.patches import Patch

    layout = TreeLayout(tree)
    for spot in layout.spots:
        left, width = spot.x - spot.width / 2, spot.width
        _draw_node(axes, spot, style)
        for child in spot.children:
            (_draw_slope if layout.downwards else _draw_elbow)(axes, spot, child, style)
        if spot.hidden:
            more = str(ngettext("+ {n} more node", "+ {n} more nodes", spot.hidden))
            x0, y0 = (left, spot.y + BOX * 0.75) if spot.children else (left + width + 0.07, spot.y)
            axes.text(x0, y0, more, va="center", fontsize=8, color=style.muted)
    axes.set(xlim=(0, layout.width), ylim=(layout.height, 0), aspect="equal", anchor="NW")
    axes.set_axis_off()
    return [(name, Patch(**_fill(index, style))) for index, name in enumerate(tree.classes)]


def _fill(index: int, style: ChartStyle) -> dict[str, Any]:
    hatch = cue(HATCHES, index // len(style.series))
    return {"facecolor": style.color(index), "edgecolor": style.paper, "linewidth": 0, "hatch": hatch}


def _draw_slope(axes: Axes, parent: Spot, child: Spot, style: ChartStyle) -> None:
    """The condition stands just above the child, where no other edge passes."""
    top, bottom = parent.y + parent.height / 2, child.y - (BOX + NOTE) / 2
    x, y = [parent.x, child.x, child.x], [top, bottom - 0.24, child.y - child.height / 2]
    axes.plot(x, y, color=style.muted, linewidth=1, zorder=0)
    ground = {"facecolor": style.paper, "linewidth": 0, "pad": 1}
    axes.text(
        child.x, bottom - 0.12, _condition(child.branch), ha="center", va="center", fontsize=8.5, bbox=ground
    )


def _draw_elbow(axes: Axes, parent: Spot, child: Spot, style: ChartStyle) -> None:
    right = parent.x + parent.width / 2
    x = [right, right + 0.12, right + 0.12, child.x - child.width / 2]
    axes.plot(x, [parent.y, parent.y, child.y, child.y], color=style.muted, linewidth=1)
    axes.text(right + 0.19, child.y - 0.03, _condition(child.branch), va="bottom", fontsize=8.5)


def _draw_node(axes: Axes, spot: Spot, style: ChartStyle) -> None:
    from matplotlib.patches import Rectangle

    branch, width, height = spot.branch, spot.width, spot.height
    left, top = spot.x - width / 2, spot.y - height / 2
    face = style.grid if branch.children else style.paper
    axes.add_artist(
        Rectangle((left, top), width, height, facecolor=face, edgecolor=style.muted, linewidth=0.8)
    )
    weight = "normal" if branch.children else "bold"
    axes.text(
        spot.x,
        top + (0.12 if branch.detail else 0.2),
        _label(branch),
        ha="center",
        va="center",
        weight=weight,
    )
    for line, words in enumerate(words for words in (branch.note, branch.detail) if words):
        y = top + 0.29 + NOTE * line
        axes.text(spot.x, y, _small(words), ha="center", va="center", fontsize=7.5, color=style.muted)
    shares, bar = np.asarray(branch.shares, float), 0.06 if branch.children else 0.1
    for index in np.flatnonzero(shares > 0.005 * shares.sum()):
        start, length = (width * part / shares.sum() for part in (shares[:index].sum(), shares[index]))
        axes.add_artist(
            Rectangle((left + start, top + height - bar), length, bar, **_fill(int(index), style))
        )
