"""Pages set for A4 paper, as the plain shapes of a diagram plus images. All lengths are in points."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foldlab.labbook.model import Passage
from foldlab.labbook.pages import Chapter, Diagrams, Pages
from foldlab.labbook.storage import picture_file
from foldlab.labbook.tables import numeric_columns, padded
from foldlab.report.diagram_shapes import Align, Box, Label, Shape
from foldlab.report.diagram_svg import picture_of
from foldlab.report.text import printable, shortened

PAPER = (595.3, 841.9)
MARGIN = 52
WIDTH, HEIGHT = PAPER[0] - 2 * MARGIN, PAPER[1] - 2 * MARGIN
INK, MUTED, ACCENT, RULE = "#1c2128", "#59626e", "#0b67b2", "#d3d7de"
LEADING, CELL_GAP = 1.42, 12
TALLEST_PICTURE, DIAGRAM_SCALE, MOST_PIXELS = 235, 0.44, 40_000_000


class Lettering(NamedTuple):
    size: float
    bold: bool = False
    color: str = INK
    above: float = 4
    bar: str = ""
    """The colour of a bar down the left side."""


STYLES = {
    "title": Lettering(19, True, above=0),
    "heading": Lettering(12.5, True, above=20),
    "subheading": Lettering(9.5, True, above=10),
    "verdict": Lettering(10, True),
    "body": Lettering(9.5),
    "note": Lettering(7.5, color=MUTED),
    "warning": Lettering(8.5, above=6, bar="#e69f00"),
    "quote": Lettering(9.5, bar=ACCENT),
}
CELL, HEADER, FACT = Lettering(8), Lettering(8, True), Lettering(13, True)


class Image(NamedTuple):
    x: float
    width: float
    height: float
    path: Path


class Scaled(NamedTuple):
    x: float
    y: float
    scale: float
    shapes: Sequence["Shape | Image | Scaled"]


class Band(NamedTuple):
    """A strip across the page that is never cut. One that `leads` stays with the next."""

    height: float
    shapes: Sequence[Shape | Image | Scaled] = ()
    leads: bool = False


def typeset(pages: Pages) -> list[list[Scaled]]:
    """What is on each sheet."""
    sheets: list[list[Scaled]] = [[]]
    y = 0.0
    for chapter in pages.chapters:
        bands = list(_chapter(chapter, pages.folder))
        whole = sum(band.height for band in bands)
        for index, band in enumerate(bands):
            last = next((i for i in range(index, len(bands)) if not bands[i].leads), index)
            needed = (
                whole if not index and whole <= HEIGHT else sum(b.height for b in bands[index : last + 1])
            )
            if y and (y + min(needed, HEIGHT) > HEIGHT or (chapter.on_new_page and not index)):
                sheets.append([])
                y = 0
            if y or band.shapes:
                sheets[-1].append(Scaled(MARGIN, MARGIN + y, 1, band.shapes))
                y += band.height
    name = shortened(" · ".join(filter(None, [pages.title, pages.author])), 100)
    for number, sheet in enumerate(sheets, 1):
        count = Label(WIDTH, 0, f"{number} / {len(sheets)}", 7.5, MUTED, WIDTH, "end")
        sheet.append(Scaled(MARGIN, PAPER[1] - 28, 1, [Label(0, 0, name, 7.5, MUTED, WIDTH), count]))
    return sheets


def _chapter(chapter: Chapter, folder: Path | None) -> Iterator[Band]:
    for part in chapter.parts:
        if isinstance(part, Diagrams):
            yield from _diagrams(part)
        elif part.kind == "picture":
            yield from _picture(picture_file(folder, part.picture)) if folder else ()
        elif part.kind == "facts":
            yield from _facts(part.rows)
        elif part.kind == "table":
            yield from _table(part)
        elif part.text:
            yield from _paragraph(part.text, STYLES[part.kind], part.kind.endswith("heading"))
            if part.kind == "heading":
                yield Band(5, [Box(0, 1, WIDTH, 1, 0, ACCENT)], leads=True)


@cache
def _advance(letter: str, bold: bool) -> float:
    """The width of a letter of size 1, in the font that comes with matplotlib."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")))
    font.set_size(100, 72)
    index = font.get_char_index(ord(letter))
    return font.load_glyph(index).linearHoriAdvance / 65536 / 100 if index else 1.15


def _width(text: str, style: Lettering) -> float:
    return sum(_advance(letter, style.bold) for letter in text) * style.size


def _wrapped(text: str, style: Lettering, room: float) -> list[str]:
    """Lines break at spaces, and inside a word only if it alone is too long."""
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for letter in printable(paragraph):
            step = _advance(letter, style.bold) * style.size
            if used + step > room + 0.01 and line and letter != " ":
                done, _space, line = line.rpartition(" ") if " " in line else (line, "", "")
                lines.append(done)
                used = _width(line, style)
            line, used = line + letter, used + step
        lines.append(line)
    return lines


def _labels(lines: Sequence[str], style: Lettering, x: float, y: float, right: bool = False) -> list[Shape]:
    size = style.size
    align: Align = "end" if right else "start"
    return [
        Label(x, y + size * (LEADING * row + 1.05), line, size, style.color, WIDTH, align, style.bold)
        for row, line in enumerate(lines)
    ]


def _paragraph(text: str, style: Lettering, leads: bool = False) -> Iterator[Band]:
    yield Band(style.above, leads=True)
    indent, height = 9 if style.bar else 0, style.size * LEADING
    for line in _wrapped(text, style, WIDTH - indent):
        bar = [Box(0, 0, 2.5, height + 0.3, 0, style.bar)] if style.bar else []
        yield Band(height, [*bar, *_labels([line], style, indent, 0)], leads)


def _facts(facts: Iterable[Sequence[str]]) -> Iterator[Band]:
    def card(fact: Sequence[str]) -> tuple[float, float, Sequence[Shape]]:
        texts = list(zip(fact, (STYLES["note"], FACT, STYLES["note"]), strict=False))
        width = min(WIDTH, max([1.0, *(min(_width(t, s), WIDTH if s is FACT else 150) for t, s in texts)]))
        shapes: list[Shape] = []
        y = 0.0
        for text, style in texts:
            lines = _wrapped(text, style, width)[:4] if text else []
            shapes += _labels(lines, style, 0, y)
            y += len(lines) * style.size * LEADING
        return width, y, shapes

    return _in_rows(map(card, facts), 20)


def _in_rows(items: Iterable[tuple[float, float, Sequence[Shape | Scaled]]], gap: float) -> Iterator[Band]:
    """Each item is a width, a height and shapes. As many stand side by side as fit."""
    row: list[Scaled] = []
    x = tallest = 0.0
    for width, height, shapes in items:
        if row and x + width > WIDTH:
            yield Band(tallest + 8, row)
            row, x, tallest = [], 0, 0
        row.append(Scaled(x, 6, 1, shapes))
        x, tallest = x + width + gap, max(tallest, height)
    yield Band(tallest + 8, row)


def _diagrams(diagrams: Diagrams) -> Iterator[Band]:
    def item(owner: str) -> tuple[float, float, Sequence[Scaled]]:
        width, height, shapes = picture_of(diagrams.document, owner)
        scale = min(DIAGRAM_SCALE, WIDTH / width, HEIGHT / 2 / height)
        return width * scale, height * scale, [Scaled(0, 0, scale, shapes)]

    return _in_rows(map(item, diagrams.owners), 6)


def _picture(path: Path) -> Iterator[Band]:
    """One that is missing, damaged or absurdly large is left out."""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(24)
        width, height = int.from_bytes(head[16:20]), int.from_bytes(head[20:24])
        if head.startswith(b"\x89PNG") and 0 < width * height <= MOST_PIXELS:
            scale = min(WIDTH / width, TALLEST_PICTURE * max(1, min(2, 1.2 * height / width)) / height)
            yield Band(6, leads=True)
            yield Band(height * scale + 2, [Image(0, width * scale, height * scale, path)])


def _table(table: Passage) -> Iterator[Band]:
    header, rows = padded(table)
    styled = [*([(header, HEADER)] if header else []), *((row, CELL) for row in rows)]
    if not styled or not styled[0][0]:
        return
    yield from (
        _paragraph(table.text, HEADER._replace(above=8), leads=True) if table.text else [Band(6, leads=True)]
    )
    wanted = [max(_width(row[j], style) for row, style in styled) for j in range(len(styled[0][0]))]
    widths, numeric = _shared(wanted, WIDTH - CELL_GAP * len(wanted)), numeric_columns(table)
    for index, (row, style) in enumerate(styled):
        cells = [_wrapped(cell, style, width)[:40] for cell, width in zip(row, widths, strict=True)]
        height, x = max(map(len, cells)) * style.size * LEADING + 1.5, 0.0
        shapes: list[Shape] = []
        for lines, width, right in zip(cells, widths, numeric, strict=True):
            shapes += _labels(lines, style, x + width * right, 0.5, right)
            x += width + CELL_GAP
        shapes.append(Box(0, height - 0.4, x - CELL_GAP, 0.4, 0, MUTED if style is HEADER else RULE))
        yield Band(height, shapes, leads=index < min(2, len(styled) - 1))


def _shared(wanted: Sequence[float], room: float) -> list[float]:
    """Narrow columns get what they want, and the wide ones share the rest evenly."""
    widths = list(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], room / (len(wanted) - done))
        room -= widths[column]
    return widths
