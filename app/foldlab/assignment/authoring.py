"""Turning a teacher's lab book into an assignment, and an assignment into a student's book."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from foldlab.datafiles.reads import checksum
from foldlab.datafiles.relocation import file_uses, files_read
from foldlab.datafiles.search import data_links, file_name, find_data, sample_file
from foldlab.labbook.entries import stored
from foldlab.labbook.model import Assignment, Book, BookEntry, Task
from foldlab.labbook.storage import ANSWERS, not_stored, save_book


def proposed_tasks(book: Book) -> list[Task]:
    """A task for each entry. Entries that answer one task of the book's own assignment stay together.

    A book with no entries passes its own assignment on, such as the built-in lab on the teacher's data.
    """
    if not book.entries:
        return [task for task in book.tasks if task.answers]
    tasks: dict[str, Task] = {}
    for entry in book.entries:
        old = book.task(entry.task)
        new = replace(old, answers=()) if old else Task(entry.id, entry.heading)
        task = tasks.setdefault(
            new.id, replace(new, heading=entry.heading, text=entry.instructions or new.text)
        )
        tasks[task.id] = replace(task, answers=(*task.answers, entry))
    return list(tasks.values())


def with_texts(book: Book, title: str, introduction: str, tasks: Sequence[Task]) -> Book:
    """The teacher's book keeps what they wrote for the students, for the next time that they save it."""
    for task in tasks:
        book = book.with_changed(task.answers[0].id, heading=task.heading, instructions=task.text)
    return replace(book, title=title, introduction=introduction)


def teachers_book(assignment: Assignment) -> Book:
    """The model answers as a book to go on with. An assignment that is saved from it replaces this one."""
    entries = (replace(entry, task=task.id) for task in assignment.tasks for entry in task.answers)
    book = Book(assignment.id, entries=tuple(entries), assignment=assignment)
    return with_texts(
        book, assignment.title, assignment.text, [task for task in assignment.tasks if task.answers]
    )


def new_assignment(id: str, title: str, text: str, tasks: Sequence[Task], folder: Path) -> Assignment:
    """Its data is every file that the model answers read."""
    files = data_files((entry for task in tasks for entry in task.answers), folder)

    def fill(place: Path) -> None:
        for name, path in files.items():
            shutil.copyfile(path, place / name)
            if (beside := Path(f"{path}.json")).is_file():  # a stored table's types and roles
                shutil.copyfile(beside, place / f"{name}.json")

    try:
        return Assignment(id, title, text, tuple(tasks), stored(folder, fill)[1])
    except OSError as error:
        raise not_stored(error) from error


def data_files(entries: Iterable[BookEntry], folder: Path) -> dict[str, Path]:
    """Each file once, under a name of its own."""
    files: dict[str, Path] = {}
    for entry in entries:
        document = entry.document(folder)
        read = files_read(document, file_uses(document))
        read |= {text: found.path for text in data_links(document) if (found := find_data(document, text))}
        for text, path in read.items():
            if checksum(path) not in map(checksum, files.values()):
                name = (
                    file_name(text.replace("//", "")) + "".join(path.suffixes)
                    if sample_file(text)
                    else path.name
                )
                while name.casefold() in map(str.casefold, files):
                    name = f"{len(files) + 1}_{name}"
                files[name] = path
    return files


def save_assignment(assignment: Assignment, folder: Path, path: Path, with_answers: bool) -> Path:
    """Write the students' file, and beside it the model answers for marking. Returns the path of those.

    Even `with_answers`, the students get only the processes: the teacher's results and conclusions stay back.
    """
    answers = path.with_suffix(ANSWERS)
    save_book(Book(assignment.id, "answers", assignment=assignment), folder, answers)
    tasks = tuple(
        replace(task, answers=tuple(BookEntry(e.id, task.heading, e.process, e.data) for e in task.answers))
        for task in assignment.tasks
    )
    handed = replace(assignment, tasks=tasks) if with_answers else assignment.without_answers()
    save_book(Book(assignment.id, "assignment", assignment=handed), folder, path)
    return answers
