"""From a text file's bytes to its lines."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from foldlab.catalog import UserError, name_list
from foldlab.values.export import codec
from foldlab_operators import _
from foldlab_operators.table_files.raw_table import LONGEST_LINE, Notes, Settings, empty_file

_SAMPLE_BYTES = 1 << 16
_COMMON = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso8859-1", "iso8859-2", "iso8859-15",
    "cp852", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "koi8-r", "cp932",
    "euc-jp", "cp949", "gb18030", "big5",
)  # fmt: skip
"""Offered every encoding, chardet takes a lone "Łódź" for Mac Turkish."""
_ACCENTED = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,20}")
_UNSURE, _FEW_WORDS = 0.03, 10
"""Below this confidence and this many accented words, chardet often names the wrong code page."""


def find_encoding(path: Path, settings: Settings, notes: Notes) -> str:
    stated = settings.encoding
    if not path.stat().st_size:
        raise empty_file()
    if stated and stated != "SYSTEM":
        return codec(stated)
    import chardet

    sample = _telling_lines(path)
    guess = chardet.detect(sample, prefer_superset=True, include_encodings=_COMMON)
    name = guess["encoding"]
    if not name:
        raise UserError(
            _("The file is not text; choose a CSV file, or read a workbook with Read Excel."), "unreadable"
        )
    notes.detected["encoding"] = name.upper().removesuffix("-SIG").replace("WINDOWS", "windows")
    words = list(dict.fromkeys(_ACCENTED.findall(sample))) if guess["confidence"] < _UNSURE else []
    if 0 < len(words) < _FEW_WORDS:
        message = _(
            'The encoding is a guess from few words; if "{words}" is misspelt, choose another encoding.',
            words=name_list([word.decode(name, "replace") for word in words], 3),
        )
        notes.say("ambiguous-data", message)
    return codec(name)


def _telling_lines(path: Path) -> bytes:
    """The first lines that are more than plain ASCII. After a few hundred plain ones, chardet misjudges them."""

    def plain(text: bytes) -> bool:
        return text.isascii() and b"\0" not in text

    with path.open("rb") as file:
        block = file.read(_SAMPLE_BYTES)
        while block and plain(block):
            block = file.read(_SAMPLE_BYTES)
        lines = (block + file.read(16 * _SAMPLE_BYTES)).splitlines(keepends=True)
    return b"".join(line for line in lines if not plain(line))[:_SAMPLE_BYTES]


@contextmanager
def text_lines(path: Path, encoding: str) -> Iterator[Iterator[str]]:
    """The lines with their ends, without byte-order marks, of which joined files have several."""

    def lines(text: io.TextIOWrapper) -> Iterator[str]:
        while line := text.readline(LONGEST_LINE):
            if len(line) >= LONGEST_LINE - 1:
                raise UserError(_("A line is too long for a table; choose another file."), "unreadable")
            yield line.replace("\0", "").removeprefix("\ufeff")

    with path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        try:
            with io.TextIOWrapper(file, encoding, newline="") as text:
                yield lines(text)
        except UnicodeError as error:
            message = _("The file is not all in the encoding {name}; choose another encoding.", name=encoding)
            raise UserError(message, "unreadable") from error
