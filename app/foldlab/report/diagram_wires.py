"""The paths of wires: a plain curve where that is clear, and else a detour around the operators in the way."""

import heapq
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from foldlab.document.edits import Point

Rectangle = tuple[float, float, float, float]
"""Left, top, right and bottom."""
WireKey = TypeVar("WireKey", bound=Hashable)

CLEARANCES = (11, 16, 21, 6)
"""How far a detour stays from operators. A wire takes the first at which it does not lie on another."""
_BEND_COST, _RADIUS, _SEARCHED = 30, 12, 220
_MOST_WORK = 40_000
"""Grid points that one subprocess may search, a fraction of a second's worth. Further wires stay plain curves."""
_RIGHT = (1, 0)


def wire_paths(
    ends: Mapping[WireKey, tuple[Point, Point]], operators: Sequence[Rectangle]
) -> dict[WireKey, list[Point]]:
    """Each wire as a chain of cubic Béziers: its start, then three points for each piece."""
    paths: dict[WireKey, list[Point]] = {}
    taken: list[Rectangle] = []
    work = 0
    for key, (start, end) in ends.items():
        paths[key], span = curve(start, end), _span(start, end)
        near = tuple(box for box in operators if _overlap(box, _grown(span, _SEARCHED)))
        if work + len(near) ** 2 > _MOST_WORK or _is_clear(start, end, near):
            continue
        best, least = None, math.inf
        for clearance in CLEARANCES:
            work += len(near) ** 2
            if corners := _detour(start, end, near, clearance):
                runs = [_grown(_span(*run), 2) for run in pairwise(corners)]
                shared = sum(_alongside(run, other) for run in runs for other in taken)
                if shared < least:
                    best, least = (corners, runs), shared
                if not shared:
                    break
        if best:
            paths[key] = _rounded(best[0])
            taken += best[1]
    return paths


def curve(start: Point, end: Point) -> list[Point]:
    """One Bézier that leaves `start` and enters `end` from left to right."""
    (x1, y1), (x2, y2) = start, end
    reach = min(max(abs(x2 - x1) / 2, min(abs(y2 - y1) / 3, 36)), 140)
    return [start, (x1 + reach, y1), (x2 - reach, y2), end]


def points_along(path: Sequence[Point], step: float = 5) -> Iterator[Point]:
    """Points of a chain of Béziers, about `step` apart."""
    for index in range(0, len(path) - 1, 3):
        piece = path[index : index + 4]
        count = min(math.ceil(sum(math.dist(*pair) for pair in pairwise(piece)) / step), 1000)
        for t in (number / count for number in range(count)):
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            x, y = (a * p + b * q + c * r + d * s for p, q, r, s in zip(*piece, strict=True))
            yield x, y


def _span(first: Point, second: Point) -> Rectangle:
    (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
    return left, top, right, bottom


def _grown(box: Rectangle, across: float, down: float | None = None) -> Rectangle:
    down = across if down is None else down
    return box[0] - across, box[1] - down, box[2] + across, box[3] + down


def _overlap(a: Rectangle, b: Rectangle) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _covered(point: Point, boxes: Iterable[Rectangle]) -> bool:
    x, y = point
    return any(left < x < right and top < y < bottom for left, top, right, bottom in boxes)


def _alongside(a: Rectangle, b: Rectangle) -> bool:
    """Whether two straight runs lie on each other, as opposed to crossing."""
    return _overlap(a, b) and max(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) > 14


@lru_cache(maxsize=4096)
def _is_clear(start: Point, end: Point, operators: tuple[Rectangle, ...]) -> bool:
    """A wire may touch its own two operators. It keeps off the others' ports, which it would seem to enter."""
    boxes = [
        _grown(box, -1) if any(_covered(tip, [_grown(box, 1)]) for tip in (start, end)) else _grown(box, 7, 2)
        for box in operators
    ]
    boxes = [box for box in boxes if _overlap(box, _grown(_span(start, end), 45))]
    return not any(_covered(point, boxes) for point in points_along(curve(start, end)))


@lru_cache(maxsize=4096)
def _detour(
    start: Point, end: Point, operators: tuple[Rectangle, ...], clearance: float
) -> list[Point] | None:
    """The corners of the shortest right-angled path, with bends counted as length. None if there is no way.

    This is an A* search on the grid of lines that run along the operators' sides.
    """
    first, last = (start[0] + clearance, start[1]), (end[0] - clearance, end[1])
    boxes = [_grown(box, clearance, clearance - 4) for box in operators]
    if _covered(first, boxes) or _covered(last, boxes):
        return None
    xs = sorted({first[0], last[0], *(x for box in boxes for x in box[::2])})
    ys = sorted({first[1], last[1], *(y for box in boxes for y in box[1::2])})
    queue = [(0.0, 0.0, xs.index(first[0]), ys.index(first[1]), _RIGHT, [start])]
    seen = set()
    while queue:
        _estimate, cost, column, row, heading, corners = heapq.heappop(queue)
        here = (xs[column], ys[row])
        if here == last:
            return [*corners, *[here] * (heading != _RIGHT), end]
        if (here, heading) in seen:
            continue
        seen.add((here, heading))
        for dx, dy in (heading, heading[::-1], (-heading[1], -heading[0])):
            if not (0 <= column + dx < len(xs) and 0 <= row + dy < len(ys)):
                continue
            there, bends = (xs[column + dx], ys[row + dy]), (dx, dy) != heading
            blocked = _covered(((here[0] + there[0]) / 2, (here[1] + there[1]) / 2), boxes)
            if not blocked and not (there == last and dx < 0):
                spent = cost + math.dist(here, there) + _BEND_COST * (bends + (there == last and dx == 0))
                left = abs(last[0] - there[0]) + abs(last[1] - there[1])
                step = (column + dx, row + dy, (dx, dy), [*corners, here] if bends else corners)
                heapq.heappush(queue, (spent + left, spent, *step))
    return None


def _rounded(corners: list[Point]) -> list[Point]:
    path = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        entry, leaving = _towards(corner, before), _towards(corner, after)
        path += [
            path[-1],
            entry,
            entry,
            _between(entry, corner, 0.6),
            _between(leaving, corner, 0.6),
            leaving,
        ]
    return [*path, path[-1], corners[-1], corners[-1]]


def _towards(corner: Point, other: Point) -> Point:
    return _between(corner, other, min(_RADIUS / math.dist(corner, other), 0.5))


def _between(first: Point, second: Point, share: float) -> Point:
    return first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share
