"""Each student's own random seed."""

import hashlib
import unicodedata

from foldlab.catalog.registry import RANDOM_SEED
from foldlab.document import Document
from foldlab.document.edits import set_settings

LOWEST_SEED = 10_000_000


def student_seed(number: str) -> int:
    """Eight digits from the student's number. Spaces and letter case do not count.

    >>> student_seed("s 123456") == student_seed("S123456") != student_seed("s123457")
    True
    """
    plain = "".join(unicodedata.normalize("NFKC", number).casefold().split())
    return LOWEST_SEED + int.from_bytes(hashlib.sha256(plain.encode()).digest()[:8]) % (9 * LOWEST_SEED)


def is_foreign(seed: int | None, number: str) -> bool:
    """Whether a seed is not this student's. Somebody without a number, such as the teacher, may use any."""
    return bool(number.strip()) and seed != student_seed(number)


def with_seed(document: Document, seed: int) -> Document:
    return set_settings(document, document.root.name, {RANDOM_SEED.key: str(seed)})


def seed_of(document: Document) -> int | None:
    """None unless the file spells out a whole number."""
    text = document.root.settings.get(RANDOM_SEED.key)
    return int(text) if isinstance(text, str) and text.strip().isdecimal() and len(text) < 30 else None
