"""A picture of an operator's subprocesses as SVG. It needs no display."""

import re
from functools import cache
from html import escape

from foldlab.bundled import icon_file
from foldlab.document import Document
from foldlab.plan.ports import Ports
from foldlab.report.colors import LIGHT
from foldlab.report.diagram import diagram
from foldlab.report.diagram_shapes import Bezier, Box, Group, Icon, Label, Picture, Polygon, Shape, picture

_FONTS = "'Segoe UI', Helvetica, Arial, sans-serif"


def picture_of(document: Document, owner: str) -> Picture:
    ports = Ports(document)
    return picture({place: diagram(ports, place) for place in ports.places(owner)}, LIGHT)


def svg_of(document: Document, owner: str) -> str:
    """One `<svg>` element, which can be saved as a file or put inside a page."""
    width, height, shapes = picture_of(document, owner)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="{_FONTS}" role="img">'
        f"<title>{_text(owner)}</title>\n{_elements(shapes)}</svg>\n"
    )


def _text(text: str) -> str:
    return escape("".join(letter if letter.isprintable() else " " for letter in text))


def _elements(shapes: list[Shape]) -> str:
    return "".join(f"{_element(shape)}\n" for shape in shapes)


def _element(shape: Shape) -> str:
    match shape:
        case Group(x, y, shapes):
            return f'<g transform="translate({x:g} {y:g})">\n{_elements(shapes)}</g>'
        case Box(x, y, width, height, radius, fill, stroke, thickness, dashed):
            paint = _paint(fill, stroke, thickness, dashed)
            return (
                f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" {paint}/>'
            )
        case Polygon(points, fill, stroke, thickness):
            corners = " ".join(f"{x:g},{y:g}" for x, y in points)
            return f'<polygon points="{corners}" {_paint(fill, stroke, thickness, False)}/>'
        case Bezier(points, stroke, thickness, dashed):
            start, *rest = (f"{x:g},{y:g}" for x, y in points)
            return f'<path d="M{start} C{" ".join(rest)}" {_paint(None, stroke, thickness, dashed)}/>'
        case Label(x, y, text, size, color, _room, align, bold):
            style = f'font-size="{size:g}" fill="{color}" text-anchor="{align}"' + ' font-weight="600"' * bold
            return f'<text x="{x:g}" y="{y:g}" {style}>{_text(text)}</text>'
        case Icon(x, y, size, name, color):
            side, drawing = _icon(name)
            placement = f'transform="translate({x:g} {y:g}) scale({size / side:g})"'
            return f"<g {placement} {drawing.replace('currentColor', color)}</g>"


def _paint(fill: str | None, stroke: str | None, thickness: float, dashed: bool) -> str:
    outline = f' stroke="{stroke}" stroke-width="{thickness:g}" stroke-linejoin="round"' if stroke else ""
    return f'fill="{fill or "none"}"{outline}' + ' stroke-dasharray="4 3"' * dashed


@cache
def _icon(name: str) -> tuple[float, str]:
    """The side of an icon's square, and its paint attributes followed by its elements."""
    source = icon_file(name).read_text(encoding="utf-8")
    attributes, _, elements = source.partition("<svg")[2].rpartition("</svg>")[0].partition(">")
    box = re.search(r'viewBox="\S+ \S+ ([0-9.]+)', attributes)
    paint = " ".join(re.findall(r'(?:fill|stroke)[\w-]*="[^"]*"', attributes))
    return float(box[1]) if box else 24, f"{paint}>{' '.join(elements.split())}"
