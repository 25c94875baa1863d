"""A document with copies of its data: to send it to another computer, and to keep one that came in a zip."""

import filecmp
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

from foldlab.catalog import ParameterGrid, installed
from foldlab.datafiles.relocation import file_uses, files_read, names_files_late, stored_path
from foldlab.datafiles.search import data_links, file_name, local_path, sample_file, with_links
from foldlab.document import Document, Node, read_file
from foldlab.document.archive import UNPACKED, check_size, split_archive, unpack
from foldlab.document.edits import change_nodes, set_settings
from foldlab.files import reason_of
from foldlab.messages import UserError, _
from foldlab.plan import bind
from foldlab.plan.declarations import declared_parameters
from foldlab.windows_paths import NOT_ON_WINDOWS

DATA = "data"


def gathered(
    document: Document, folder: Path, read: Mapping[str, Path], reserved: Iterable[str] = ()
) -> Document:
    """Copy the data into `folder`, and return the document that finds it there and names no other place.

    `read` gives the files that only a run could tell, by the text that named them. No copy takes a name in
    `reserved`. A disabled reader's file stays behind.
    """
    start = document.base.resolve()
    uses = list(file_uses(document))
    enabled = bind(document, installed()).steps
    files = files_read(document, [use for use in uses if use.operator in enabled]) | dict(read)
    files = {text: Path(os.path.abspath(path)) for text, path in files.items() if not sample_file(text)}  # noqa: PTH100
    names = _Names()
    names.reserve(reserved)
    inside = [path for text, path in files.items() if path.is_relative_to(start) and not _leads_out(text)]
    places = {path: names.take(path.relative_to(start).as_posix()) for path in dict.fromkeys(inside)}
    names.reserve(files)
    for path in files.values():
        places[path] = places.get(path) or names.take(f"{DATA}/{path.name}")
    _copy({path: folder / place for path, place in places.items()})

    aliases = {text: places[path] for text, path in files.items() if _leads_out(text)}
    for use in uses:
        if _leads_out(use.text) and use.text not in aliases and "%{" not in use.text:
            aliases[use.text] = names.take(file_name(use.text))
    texts = [
        *files,
        *(use.text for use in uses),
        *_other_paths(document),
        f"{start}/",
        f"{Path.home()}/",
    ]
    for number, above in enumerate(dict.fromkeys(above for text in texts for above in _above(text)), 1):
        aliases.setdefault(above, f"folder{number}")
    packed, used = _aliased(replace(document, folder=folder), aliases)
    links = {
        spelling: places[path]
        for text, path in files.items()
        for spelling in (
            *([] if _leads_out(text) else [text]),
            *(aliases[head] + text[len(head) :] for head in (text, *_above(text)) if head in used),
        )
        if spelling != places[path]
    }
    return with_links(packed, links)


def open_document(path: Path, within: Path | None = None) -> Document:
    """Read a process file, or unpack a zip in the folder `within` and read its process.

    If only a run can tell which of the zip's files it needs, the document remembers them all.
    """
    if not (archive := split_archive(path)):
        return read_file(path)
    document = read_file(unpack(*archive, within))
    if data_links(document) or not names_files_late(document):
        return document
    names = [stored_path(file, document.base) for file in document.base.rglob("*") if file.is_file()]
    return with_links(document, {name: name for name in sorted(names)})


def kept(document: Document, path: Path) -> Document:
    """Copy the data that is still in an unpacked zip, which will vanish, to a folder beside the process file."""
    uses, links = list(file_uses(document)), data_links(document)
    texts = [*(use.written for use in uses), *links.values()]
    names, sources = {}, {}
    for text in texts:
        match, source = UNPACKED.fullmatch(text), local_path(path.parent, text)
        if match and source and os.path.isfile(source) and not _leads_out(match[1]):  # noqa: PTH113
            names[text], sources[text] = match[1], source
    if not names:
        return document
    for number in count(1):
        home = f"{path.stem}_files" + (f"_{number}" if number > 1 else "")
        copies = {sources[text]: path.parent / home / name for text, name in names.items()}
        if all(not new.exists() or filecmp.cmp(old, new, shallow=False) for old, new in copies.items()):
            break
    _copy(copies)
    moved = {text: f"{home}/{name}" for text, name in names.items()}
    for use in uses:
        if use.written in moved:
            document = set_settings(document, use.operator, {use.parameter.key: moved[use.written]})
    return with_links(document, {text: moved.get(link, link) for text, link in links.items()})


class _Names:
    """Paths that every system can hold, and tells apart."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(name.casefold() for name in names)

    def take(self, wanted: str) -> str:
        wanted = re.sub(r"[\\,%\ud800-\udfff]", "_", wanted)
        path = PurePosixPath(*(NOT_ON_WINDOWS.sub("_", part) for part in wanted.split("/")))
        numbered = (path.parent / str(number) / path.name if number > 1 else path for number in count(1))
        name = next(str(each) for each in numbered if str(each).casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def _copy(copies: Mapping[Path, Path]) -> None:
    """Each file goes with the JSON file that Store keeps beside it."""
    beside = {Path(f"{old}.json"): Path(f"{new}.json") for old, new in copies.items()}
    copies = {**copies, **{old: new for old, new in beside.items() if os.path.isfile(old)}}  # noqa: PTH113
    try:
        check_size(len(copies), sum(old.stat().st_size for old in copies))
        for old, new in copies.items():
            new.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(old, new)
    except OSError as error:
        message = _(
            'The data file "{name}" could not be copied ({reason}); close it elsewhere, or free some space.',
            name=file_name(str(error.filename)),
            reason=reason_of(error),
        )
        raise UserError(message, "unwritable") from error


def _leads_out(text: str) -> bool:
    """Whether a path tells of the computer that it was written on. A repository entry does not."""
    path = PureWindowsPath(text)
    return not text.startswith("//") and (bool(path.anchor) or ".." in path.parts)


def _other_paths(document: Document) -> Iterator[str]:
    """What looks like a path in a loop's values, or in a setting that Foldlab does not use."""
    for node in document.root.walk():
        known = declared_parameters(node)
        for key, setting in node.settings.items():
            if key not in known or "file" in key or isinstance(known[key], ParameterGrid):
                values = [setting] if isinstance(setting, str) else [value for _key, value in setting.items]
                items = (item.strip() for value in values for item in value.split(","))
                yield from (item for item in items if len(PureWindowsPath(item).parts) > 3)


def _above(text: str) -> list[str]:
    """The folders on a path as it spells them, the longest first, short of the root."""
    heads = [text[: match.start()] for match in re.finditer(r"(?<=[^\\/])[\\/]", text[:4096])]
    return [head for head in reversed(heads) if _leads_out(head) and head.strip("./\\") and head[-1] != ":"]


def _aliased(document: Document, aliases: Mapping[str, str]) -> tuple[Document, set[str]]:
    """Replace these paths wherever a setting, a list or a macro holds them, and tell which were met."""
    used: set[str] = set()
    choices = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    pattern = re.compile(rf"""(?<![^\s,"'(=])(?:{choices})(?=$|[\\/,"')]|%\{{)""")

    def alias(match: re.Match[str]) -> str:
        used.add(match[0])
        return aliases[match[0]]

    def change(text: str) -> str:
        return pattern.sub(alias, text) if aliases else text

    macros = tuple((name, change(value)) for name, value in document.macros)
    return change_nodes(replace(document, macros=macros), lambda node: _retexted(node, change)), used


def _retexted(node: Node, change: Callable[[str], str]) -> Node:
    settings = {
        key: change(setting)
        if isinstance(setting, str)
        else replace(setting, items=tuple((first, change(second)) for first, second in setting.items))
        for key, setting in node.settings.items()
    }
    return replace(node, settings=settings)
