"""What a lab book holds. Everything is immutable, and is stored in `book.json` under these field names."""

from __future__ import annotations

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from foldlab.document import Document, parse

DATA, PICTURES = "data", "pictures"
"""The folders beside `book.json`. What they hold is named after its checksum, and never changes."""

Tick = Literal["exact", "spread"]
TextKind = Literal["title", "heading", "subheading", "body", "verdict", "note", "warning", "quote"]


def new_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass(frozen=True)
class Passage:
    """A piece of a page, already in words: it reads the same whichever release opens it."""

    kind: TextKind | Literal["facts", "table", "picture"]
    text: str = ""
    """The paragraph, or the title of a table or a picture."""
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """A table's cells or, for facts, the label, the value and the detail of each."""
    picture: str = ""
    """The name of a PNG file, without its ending."""


@dataclass(frozen=True)
class BookEntry:
    """One result, with what the student makes of it and all that is needed to compute it again."""

    id: str
    heading: str
    process: str
    """As XML."""
    data: str = ""
    """The folder that the process's paths start from."""
    numbers: Mapping[str, float] = field(default_factory=dict)
    """Those of the run's results, unrounded."""
    excerpt: tuple[Passage, ...] = ()
    """What was on the screen."""
    seal: str = ""
    """A checksum of the four fields above, which shows whether the file was edited by hand."""
    conclusion: str = ""
    task: str = ""
    """The id of the task that it answers."""
    instructions: str = ""
    """In a teacher's book, the text of the task that this entry is to become."""
    added: str = ""

    def document(self, folder: Path) -> Document:
        """The process, reading its data from the book that is unpacked in `folder`, and no other file."""
        home = folder / DATA / (self.data or "none")
        return replace(parse(self.process, home), may_read=partial(_is_inside, home))


def _is_inside(home: Path, path: Path, _operator: str | None) -> bool:
    return path.resolve().is_relative_to(home.resolve())


@dataclass(frozen=True)
class Task:
    id: str
    heading: str
    text: str = ""
    answers: tuple[BookEntry, ...] = ()
    """The model answer. Empty if the teacher kept it back."""
    methods: tuple[str, ...] = ()
    """Which of the model answer's ways of testing the task is about. Empty for all of them."""
    any_method: bool = False
    """Whether one of the model answer's methods is enough, with any setting."""

    @property
    def question(self) -> str:
        """The first line of its text."""
        return self.text.partition("\n")[0][:300]


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    text: str = ""
    tasks: tuple[Task, ...] = ()
    data: str = ""
    """The folder of the files that the students work on."""

    @property
    def has_answers(self) -> bool:
        return any(task.answers for task in self.tasks)

    def without_answers(self) -> Assignment:
        return replace(self, tasks=tuple(replace(task, answers=()) for task in self.tasks))

    def files(self, folder: Path) -> list[Path]:
        """Its data files, less the descriptions that lie beside stored tables."""
        found = sorted((folder / DATA / self.data).glob("*")) if self.data else []
        return [path for path in found if not (path.suffix == ".json" and path.with_suffix("") in found)]


@dataclass(frozen=True)
class Book:
    """An assignment's own file is a book too: one of another `kind`, with no student and no entries."""

    id: str = field(default_factory=new_id)
    kind: Literal["book", "assignment", "answers"] = "book"
    title: str = ""
    introduction: str = ""
    """In a teacher's book, the text that its assignment is to open with."""
    student: str = ""
    number: str = ""
    entries: tuple[BookEntry, ...] = ()
    assignment: Assignment | None = None
    ticks: Mapping[str, Tick] = field(default_factory=dict)
    """By task, how the student's result agreed with the model answer. Marking never relies on it."""
    revealed: tuple[str, ...] = ()
    """The tasks whose solution the student has asked to see."""

    @property
    def tasks(self) -> tuple[Task, ...]:
        return self.assignment.tasks if self.assignment else ()

    @property
    def unanswered(self) -> list[Task]:
        """The tasks that have no entry."""
        return [task for task in self.tasks if not self.entries_for(task.id)]

    def task(self, id: str) -> Task | None:
        return next((task for task in self.tasks if task.id == id), None)

    def entry(self, id: str) -> BookEntry | None:
        return next((entry for entry in self.entries if entry.id == id), None)

    def entries_for(self, task: str) -> list[BookEntry]:
        return [entry for entry in self.entries if entry.task == task]

    def with_entry(self, entry: BookEntry) -> Book:
        """The entry goes last, or before the first that answers a later task."""
        order = [task.id for task in self.tasks]
        later = order[order.index(entry.task) + 1 :] if entry.task in order else []
        at = next((i for i, other in enumerate(self.entries) if other.task in later), len(self.entries))
        return replace(self, entries=(*self.entries[:at], entry, *self.entries[at:]))

    def with_changed(self, id: str, **fields: Any) -> Book:
        entries = (replace(entry, **fields) if entry.id == id else entry for entry in self.entries)
        return replace(self, entries=tuple(entries))

    def with_moved(self, id: str, step: int) -> Book:
        entries = list(self.entries)
        at = [entry.id for entry in entries].index(id)
        entries.insert(max(0, at + step), entries.pop(at))
        return replace(self, entries=tuple(entries))

    def without(self, id: str) -> Book:
        return replace(self, entries=tuple(entry for entry in self.entries if entry.id != id))
