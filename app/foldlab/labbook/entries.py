"""Making an entry from a run, and telling later whether it is still as it was made."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np

from foldlab.datafiles.copies import gathered
from foldlab.datafiles.reads import checksum
from foldlab.document import Document, serialize
from foldlab.engine import Results
from foldlab.labbook.excerpt import excerpt
from foldlab.labbook.model import DATA, BookEntry, new_id
from foldlab.labbook.storage import digest, not_stored, picture_file
from foldlab.values import Collection, ExampleSet, Performance, Value, plain
from foldlab.values.blocks import Block, Paragraph

T = TypeVar("T")
MOST_RESULTS, MOST_NUMBERS, MOST_ROWS, MOST_WARNINGS = 10, 400, 100, 3


def new_entry(
    heading: str, document: Document, results: Results, blocks: Sequence[Block], folder: Path
) -> BookEntry:
    """A run, shown as `blocks`. Its data and pictures are copied into the book's `folder`."""
    warnings = [Paragraph(problem.sentence, "warning") for problem in results.advice[:MOST_WARNINGS]]
    try:
        entry = replace(
            process_entry(heading, document, folder, {read.text: read.path for read in results.reads}),
            numbers=numbers_of(results),
            excerpt=excerpt([*blocks, *warnings], folder),
            added=f"{datetime.now():%Y-%m-%d %H:%M}",
        )
    except OSError as error:
        raise not_stored(error) from error
    return replace(entry, seal=_seal(entry))


def process_entry(heading: str, document: Document, folder: Path, read: dict[str, Path]) -> BookEntry:
    """An entry with no result yet. `read` gives the files that only a run could tell, by their path's text."""
    packed, data = stored(folder, lambda place: gathered(document, place, read))
    return BookEntry(new_id(), heading, serialize(packed), data)


def stored(folder: Path, fill: Callable[[Path], T]) -> tuple[T, str]:
    """Let `fill` write files, and keep them in a data folder that all entries with the same files share."""
    (folder / DATA).mkdir(exist_ok=True)
    with TemporaryDirectory(dir=folder) as temporary:
        place = Path(temporary, DATA)
        place.mkdir()
        made = fill(place)
        name = _folder_digest(place)
        if name and not (folder / DATA / name).exists():
            place.rename(folder / DATA / name)
    return made, name


def _folder_digest(place: Path) -> str:
    files = sorted(
        (path.relative_to(place).as_posix(), checksum(path)) for path in place.rglob("*") if path.is_file()
    )
    return digest(json.dumps(files).encode()) if files else ""


def numbers_of(values: Sequence[Value]) -> dict[str, float]:
    """The first finite numbers of each result, under a path such as `0/accuracy`."""
    each = (islice(_numbers(value, str(at)), MOST_NUMBERS) for at, value in enumerate(values[:MOST_RESULTS]))
    return {path: number for numbers in each for path, number in numbers}


def _numbers(item: Any, path: str) -> Iterator[tuple[str, float]]:
    if isinstance(item, Performance):
        item = {name: criterion.value for name, criterion in item.criteria.items()}
    elif isinstance(item, Collection):
        item = list(item.items)
    elif isinstance(item, ExampleSet):
        head = item.take(np.arange(min(len(item), MOST_ROWS)))
        item = {column.name: column.data.tolist() for column in head.columns if column.is_numeric}
    elif isinstance(item, Value):
        item = plain(item.json())
    if isinstance(item, dict | list):
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item):
            yield from _numbers(inner, f"{path}/{key}")
    elif isinstance(item, int | float) and math.isfinite(item):
        yield path, float(item)


def _seal(entry: BookEntry) -> str:
    shown = [astuple(passage)[:5] for passage in entry.excerpt]
    return digest(json.dumps([entry.process, entry.data, entry.numbers, shown]).encode())


def is_untouched(entry: BookEntry, folder: Path) -> bool:
    """Whether its process, numbers, tables and pictures are still those that Foldlab put there."""
    pictures = (passage.picture for passage in entry.excerpt if passage.picture)
    return entry.seal == _seal(entry) and all(
        checksum(picture_file(folder, name)).startswith(name) for name in pictures
    )
