"""Notes. The file holds them as HTML; Foldlab shows and edits them as plain text."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from html.parser import HTMLParser

from foldlab.document.edits import Point, change_node, change_subprocess
from foldlab.document.model import Document, Foreign, Note, Place
from foldlab.messages import Message

COLOR = "yellow"
SIZE = (220, 60)
SMALLEST = (48, 24)
_BLOCKS = {"p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}


class _PlainTextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br" or (tag in _BLOCKS and self.lines[-1].strip()):
            self.lines.append("")
        if tag == "li":
            self.lines[-1] = "• "

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS and self.lines[-1].strip():
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        self.lines[-1] += data


@lru_cache(maxsize=512)
def plain_text(markup: str) -> str:
    parser = _PlainTextParser()
    parser.feed(markup)
    parser.close()
    return "\n".join(re.sub(r"[ \t\r\n]+", " ", line).strip() for line in parser.lines).strip()


def note_text(note: Note | None) -> str:
    """A note as plain text. A lesson's note is translated here, and stays English in the file."""
    return str(Message(plain_text(note.markup), domain="lessons")) if note else ""


def markup_of(text: str) -> str:
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.strip().splitlines())
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def new_note(text: str, position: Point) -> Note:
    foreign = Foreign((("align", "left"), ("colored", "true"), ("resized", "true")))
    x, y = map(round, position)
    return Note(markup_of(text), x, y, *SIZE, COLOR, foreign)


def add_note(document: Document, place: Place, note: Note) -> Document:
    return change_subprocess(document, place, lambda old: replace(old, notes=(*old.notes, note)))


def notes_in(document: Document, place: Place) -> tuple[Note, ...]:
    """The notes that a subprocess shows. In the main process, the note on the process itself comes last."""
    own = document.root.note if place == Place(document.root.name) else None
    return (*document.subprocess(place).notes, *([own] if own else []))


def change_notes(document: Document, place: Place, changes: Mapping[int, Note | None]) -> Document:
    """Replace notes by their position in `notes_in`. None removes one."""
    free = document.subprocess(place).notes
    if len(free) in changes:
        document = change_node(document, place.owner, lambda node: replace(node, note=changes[len(free)]))
    notes = tuple(filter(None, (changes.get(index, note) for index, note in enumerate(free))))
    return change_subprocess(document, place, lambda old: replace(old, notes=notes))


def set_operator_note(document: Document, name: str, text: str) -> Document:
    """Set the note under an operator. Empty text removes it."""
    blank = Note(
        "", width=126, color="transparent", foreign=Foreign((("align", "center"), ("colored", "false")))
    )
    note = replace(document.nodes[name].note or blank, markup=markup_of(text)) if text.strip() else None
    return change_node(document, name, lambda node: replace(node, note=note))
