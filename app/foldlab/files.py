"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from foldlab.litter import noted
from foldlab.messages import UserError, Words, _
from foldlab.windows_paths import long_form, name_fault, plain_form

Result = TypeVar("Result")
PAUSES = (0.05, 0.1, 0.2, 0.4, 0.75, 1.5)
"""Seconds between attempts at a file that another program holds."""
_REASONS: dict[int | None, Words] = {
    errno.ENOENT: _("no such file or folder"),
    errno.EACCES: _("no permission, or open in another program"),
    errno.ENOSPC: _("the disk is full"),
    errno.EROFS: _("the disk is read-only"),
}


def reason_of(error: OSError) -> Words:
    """The system words its errors in English, so the everyday ones have words of our own.

    Returns:
        Why a file could not be used, to go inside a sentence.

    >>> str(reason_of(OSError(errno.ENOSPC, "No space left on device")))
    'the disk is full'
    """
    return _REASONS.get(error.errno) or error.strerror or str(error)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, with the same suffix. It takes the place of `path` only if all went well.

    If another program holds `path` for longer than a moment, what was written is kept under another name, which the
    error gives.

    Raises:
        UserError: If the file cannot be written. An `OSError` in the block becomes one too.

    >>> path = Path("scores.txt")
    >>> with replacing(path) as draft:
    ...     draft.write_text("0.75"), path.exists()
    (4, False)
    >>> path.read_text()
    '0.75'
    """
    if fault := name_fault(path):
        raise UserError(fault, "unwritable")
    path = long_form(path.resolve())
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.draft{path.suffix}")

    def take_place() -> None:
        if path.exists():
            path.open("ab").close()  # renaming would get past a file's write protection
            shutil.copymode(path, draft)
        draft.replace(path)

    try:
        with noted(draft):
            if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
                path.open("ab").close()  # to fail at once, with the system's reason
            yield draft
            with _patiently(lambda: draft.open("ab")) as file:
                os.fsync(file.fileno())
            try:
                _patiently(take_place)
            except PermissionError as error:
                raise _rescued(draft, path) from error
    except OSError as error:
        raise _unwritable(path, error) from error


def _patiently(action: Callable[[], Result]) -> Result:
    """On Windows a file cannot be replaced while a virus scanner or OneDrive reads it, so try for a while."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _rescued(draft: Path, path: Path) -> UserError:
    names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    spare = shutil.copyfile(draft, next(name for name in names if not name.exists()))
    message = _(
        '"{path}" is held by another program, so the new version was saved beside it as "{name}"; close that '
        "program and save again.",
        path=str(plain_form(path)),
        name=spare.name,
    )
    return UserError(message, "unwritable")


@contextmanager
def appending(path: Path) -> Iterator[Path]:
    """Yield an existing file to add to. If that fails, what was added is cut off again."""
    try:
        _patiently(lambda: path.open("r+b")).close()
        size = path.stat().st_size
        try:
            yield path
        except BaseException:
            if path.stat().st_size > size:
                os.truncate(path, size)
            raise
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> UserError:
    message = _(
        '"{path}" could not be written ({reason}); free some space or choose another place.',
        path=str(plain_form(path)),
        reason=reason_of(error),
    )
    return UserError(message, "unwritable")


def check_writable(path: Path, *suffixes: str) -> None:
    """Fail now rather than after a long run. The suffixes keep a slip from overwriting a process or its data."""
    if path.suffix.lower() not in suffixes:
        message = _(
            '"{path}" should end in {suffixes}; choose another name.',
            path=str(path),
            suffixes=", ".join(suffixes),
        )
        raise UserError(message, "unwritable")
    with suppress(_Abandoned), replacing(path) as draft:
        draft.touch()
        if path.exists():
            _patiently(lambda: path.open("ab")).close()
        raise _Abandoned


class _Abandoned(Exception):
    pass


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
