"""Zips that hold a process and its data. They come from other people, so nothing in them is trusted."""

import atexit
import io
import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from foldlab.document.xml_reader import unreadable
from foldlab.files import reason_of, replacing
from foldlab.messages import UserError, _
from foldlab.names import name_list
from foldlab.windows_paths import NOT_ON_WINDOWS, long_form

PROCESS_SUFFIXES = (".xml", ".rmp")
MAX_UNPACKED = 1_000_000_000
MAX_ENTRIES = 5_000
MAX_PROCESSES = 200
MAX_FOLDER_DEPTH = 30
HEAD_BYTES = 4096
"""Enough of a file to tell whether it is a process."""
INNER_FOLDER = "zip/files"
"""Where a zip's files stand in a temporary folder: so deep that a search for data nearby stays inside."""
UNPACKED = re.compile(rf"(?:^|.*/)foldlab-zip-\w+/{INNER_FOLDER}/([^/].*)", re.DOTALL)
"""Matches the path of a file that was unpacked. The group is its name in the zip."""
_BLOCK = 1 << 20
_UTF8_NAME, _ENCRYPTED = 0x800, 0x41

ZipEntries = Mapping[str, zipfile.ZipInfo]


def split_archive(path: Path) -> tuple[Path, str | None] | None:
    """For `a.zip` or `a.zip/task.xml`, the zip and the name in it. None for any other path."""
    for archive in (path, *path.parents):
        if archive.suffix.lower() == ".zip" and os.path.isfile(long_form(archive)):  # noqa: PTH113 - it never raises
            return archive, None if archive == path else path.relative_to(archive).as_posix()
    return None


def is_process(name: str, start: bytes) -> bool:
    """Whether a file is a process, judged by its name and its first bytes, so that a damaged process still counts."""
    path = PurePosixPath(name)
    other_xml = re.search(rb"<(?!process\b)\w", start) and b"<process" not in start
    return path.suffix.lower() in PROCESS_SUFFIXES and not path.name.startswith(".") and not other_xml


def processes_in(path: Path) -> list[str]:
    with _opened(path) as (archive, entries):
        return _processes(archive, entries)


def unpack(path: Path, name: str | None = None, within: Path | None = None) -> Path:
    """Unpack a zip, and return the file of its process. It lasts as long as `within`, or else this program."""
    with _opened(path) as (archive, entries):
        names = _processes(archive, entries)
        if name not in names and (name or len(names) > 1):
            message = _(
                'The zip holds these processes: {names}; name one, as in "{example}".',
                names=name_list(names, 20),
                example=f"{path.name}/{names[0]}",
            )
            raise UserError(message, "several-processes")
        temporary = Path(tempfile.mkdtemp(prefix="foldlab-zip-", dir=within)).resolve()
        folder = temporary / INNER_FOLDER
        try:
            _extract(archive, entries, folder)
        except BaseException:
            shutil.rmtree(temporary, ignore_errors=True)
            raise
    if within is None:
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return folder / (name or names[0])


def unpacked_size(path: Path) -> int:
    with _opened(path) as (_archive, entries):
        return sum(entry.file_size for entry in entries.values())


def extract(path: Path, folder: Path, inner: str = "") -> None:
    """Unpack a zip into `folder` or, with `inner` such as "a/", only what that folder of it holds."""
    with _opened(path) as (archive, entries):
        wanted = {
            name.removeprefix(inner): entry for name, entry in entries.items() if name.startswith(inner)
        }
        _extract(archive, wanted, folder)


def write_archive(folder: Path, path: Path) -> None:
    """Zip all that a folder holds."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    write_entries({file.relative_to(folder).as_posix(): file for file in files}, path)


def write_entries(entries: Mapping[str, Path | bytes], path: Path) -> None:
    """Zip files and contents under these names."""
    sizes = (len(item) if isinstance(item, bytes) else item.stat().st_size for item in entries.values())
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
    ):
        check_size(len(entries), sum(sizes))
        for name, item in entries.items():
            archive.writestr(name, item) if isinstance(item, bytes) else archive.write(item, name)
        archive.comment = _seal(archive)


def _seal(archive: zipfile.ZipFile) -> bytes:
    """The comment of a zip that Foldlab made. It no longer fits once somebody adds or changes a file."""
    contents = ascii([(entry.filename, entry.CRC) for entry in archive.infolist()])
    return b"Foldlab %08x" % zlib.crc32(contents.encode("ascii"))


def is_own_archive(path: Path) -> bool:
    with suppress(UserError), _opened(path) as (archive, _entries):
        return archive.comment == _seal(archive)
    return False


def files_in(path: Path) -> list[str]:
    with _opened(path) as (_archive, entries):
        return list(entries)


def check_size(count: int, size: int) -> None:
    if count > MAX_ENTRIES:
        raise _too_many()
    if size > MAX_UNPACKED:
        message = _(
            "A zip may unpack to {limit} MB at most; hand larger data in separately.",
            limit=MAX_UNPACKED // 10**6,
        )
        raise UserError(message, "too-large")


def _too_many() -> UserError:
    message = _(
        "A zip may hold {files} files and {processes} processes at most; pack only the process and its data.",
        files=MAX_ENTRIES,
        processes=MAX_PROCESSES,
    )
    return UserError(message, "too-large")


class _BoundedReader(io.BufferedReader):
    """`zipfile` reads the list of entries in one piece, so a list of millions is refused before it is parsed."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > 4 * _BLOCK:
            raise _too_many()
        return super().read(size)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, ZipEntries]]:
    try:
        with _BoundedReader(io.FileIO(long_form(path))) as file, zipfile.ZipFile(file) as archive:
            listed = archive.infolist()
            check_size(len(listed), sum(entry.file_size for entry in listed))
            named = ((_name(entry), entry) for entry in listed)
            yield archive, {name: entry for name, entry in named if name}
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        NotImplementedError,
        OverflowError,
    ) as error:
        message = _("The zip is damaged ({reason}); pack it again.", reason=str(error)[:200] or "EOF")
        raise unreadable(message) from error
    except OSError as error:
        message = _(
            "The zip cannot be unpacked ({reason}); pack it again, or free some space.",
            reason=reason_of(error),
        )
        raise unreadable(message) from error


def _name(entry: zipfile.ZipInfo) -> str | None:
    """Where an entry goes. None for a folder, and for what macOS adds."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS then writes UTF-8 all the same, and a Polish Windows cp852
        with suppress(UnicodeEncodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp852")
            with suppress(UnicodeDecodeError):
                name = raw.decode("utf-8")
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16):
        message = _(
            '"{name}" in the zip is a link or points outside it; pack plain files only.', name=name[:200]
        )
        raise unreadable(message)
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise unreadable(_("The zip has a password or an unusual compression; pack it again without."))
    if name.endswith(("/", "\\")) or "__MACOSX" in path.parts or path.name.startswith("._"):
        return None
    if len(path.parts) > MAX_FOLDER_DEPTH:
        raise _too_many()
    return "/".join(NOT_ON_WINDOWS.sub("_", part) if os.name == "nt" else part for part in path.parts)


def _processes(archive: zipfile.ZipFile, entries: ZipEntries) -> list[str]:
    names = []
    for name in sorted(name for name in entries if name.lower().endswith(PROCESS_SUFFIXES)):
        with archive.open(entries[name]) as file:
            if is_process(name, file.read(HEAD_BYTES)):
                names.append(name)
    if not names:
        raise unreadable(_("The zip holds no process; pack it again with the .xml file."))
    if len(names) > MAX_PROCESSES:
        raise _too_many()
    return names


def _extract(archive: zipfile.ZipFile, entries: ZipEntries, folder: Path) -> None:
    size = 0
    for name, entry in entries.items():
        path = long_form(folder / name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, path.open("xb") as target:
            while block := source.read(_BLOCK):
                size += len(block)
                check_size(0, size)
                target.write(block)
