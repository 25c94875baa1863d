"""What an exported book says, in order: the answers first, then the apparatus in an appendix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from foldlab.catalog import File, installed
from foldlab.datafiles.reads import checksum
from foldlab.datafiles.relocation import file_uses, files_read
from foldlab.datafiles.search import file_name
from foldlab.document import Document, Node
from foldlab.document.edits import change_nodes
from foldlab.labbook.model import Book, BookEntry, Passage
from foldlab.messages import UserError, tr
from foldlab.plan import Plan, bind
from foldlab.report.facts import settings_of
from foldlab.report.text import shortened

MOST_DIAGRAMS, MOST_OPERATORS = 8, 60


@dataclass(frozen=True)
class Diagrams:
    """Pictures of the subprocesses of these operators."""

    document: Document
    owners: Sequence[str]


@dataclass(frozen=True)
class Chapter:
    """Passages that stay on one page, if they fit on one."""

    parts: Sequence[Passage | Diagrams]
    on_new_page: bool = False


@dataclass(frozen=True)
class Pages:
    title: str
    author: str
    chapters: Sequence[Chapter]
    folder: Path | None = None
    """Where the book whose pictures they show is unpacked."""


def book_title(book: Book) -> str:
    return book.title or (book.assignment.title if book.assignment else "") or tr("Lab book")


def author(book: Book) -> str:
    return ", ".join(filter(None, [book.student, book.number]))


def book_pages(book: Book, folder: Path) -> Pages:
    made = tr(
        "Foldlab {version}, {time}", version=version("foldlab"), time=f"{datetime.now():%Y-%m-%d %H:%M}"
    )
    front = [Passage("title", book_title(book)), Passage("verdict", author(book)), Passage("note", made)]
    if unanswered := [task.heading for task in book.unanswered]:
        front.append(Passage("warning", tr("No entry yet for: {tasks}", tasks="; ".join(unanswered))))
    answers = [list(_answer(entry, book)) for entry in book.entries] or [[]]
    apparatus = [list(_apparatus(entry, folder)) for entry in book.entries]
    chapters = [Chapter([*front, *answers[0]]), *map(Chapter, answers[1:])]
    if apparatus:
        heading = Passage("heading", tr("Appendix: the processes and their data"))
        note = Passage("note", tr("Parameters that are not listed have their default values."))
        chapters += [Chapter([heading, note, *apparatus[0]], on_new_page=True), *map(Chapter, apparatus[1:])]
        chapters.append(Chapter(list(_data(book, folder))))
    return Pages(book_title(book), author(book), chapters, folder)


def _answer(entry: BookEntry, book: Book) -> Iterator[Passage]:
    yield Passage("heading", entry.heading)
    if (task := book.task(entry.task)) and task.question:
        yield Passage("note", task.question)
    yield from entry.excerpt
    if entry.conclusion.strip():
        yield Passage("subheading", tr("Conclusion"))
        yield Passage("quote", entry.conclusion.strip())


def _apparatus(entry: BookEntry, folder: Path) -> Iterator[Passage | Diagrams]:
    yield Passage("subheading", entry.heading)
    try:
        document = entry.document(folder)
    except UserError as error:
        yield Passage("warning", str(error))
        return
    plan = bind(document, installed())
    owners = [name for name, step in plan.steps.items() if step.flows]
    yield Diagrams(
        change_nodes(document, _without_notes), sorted(owners, key=list(document.nodes).index)[:MOST_DIAGRAMS]
    )
    names = [name for name in document.nodes if name in plan.steps][:MOST_OPERATORS]
    rows = ((shortened(name, 60), _settings(plan, name)) for name in names)
    yield Passage("table", rows=tuple(row for row in rows if row[1]))


def _without_notes(node: Node) -> Node:
    return replace(node, note=None, subprocesses=tuple(replace(each, notes=()) for each in node.subprocesses))


def _settings(plan: Plan, name: str) -> str:
    """The process's seed, a reader's file, and whatever else is not as by default or is the method's own."""
    step = plan.steps[name]
    files = {parameter.label for parameter in step.operator.parameters_of(File)}
    plain = {p.label for p in step.operator.parameters if step.flows and not p.advanced}
    settings = [
        f"{label} = {shortened(file_name(str(text)) if label in files else text, 200)}"
        for label, text, default in settings_of(plan, step)
        if (label in files if step.operator.read else not default or label in plain)
    ]
    kind = [] if name.startswith(step.operator.name) else [step.operator.name]
    return "; ".join([*kind, *settings])


def _data(book: Book, folder: Path) -> Iterator[Passage]:
    rows: dict[tuple[str, ...], None] = {}
    for entry in book.entries:
        try:
            document = entry.document(folder)
        except UserError:
            continue
        files = files_read(document, file_uses(document))
        rows |= dict.fromkeys((file_name(text), checksum(path)) for text, path in files.items())
    if rows:
        yield Passage("subheading", tr("Data files") + " (SHA-256)")
        yield Passage("table", rows=tuple(rows))
