"""The one order in which views list classes, and the class that a pair's names make the positive one."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

_NEGATIVE = re.compile(
    r"^(<|-$|[nf]$)|\b(no|not|non|none|false|neg|negative|absent|off|healthy|normal|benign|ham"
    r"|nie|brak|fałsz|ujemny|negatywny|negatywna|zdrowy|zdrowa|zdrowi)\b"
)
_POSITIVE = re.compile(
    r"^(>|\+$|[yt]$)|\b(yes|true|pos|positive|present|on|ill|sick|malignant|spam|fraud"
    r"|tak|prawda|dodatni|pozytywny|pozytywna|chory|chora|chorzy)\b"
)
_NEGATIONS = ("nie", "non", "not", "no", "un", "in", "ab")
_NUMBER = re.compile(r"[+-]?[0-9]{1,300}([.,][0-9]+)?")


@lru_cache(maxsize=64)
def natural_positive(classes: tuple[str, ...]) -> str | None:
    """The positive one of two classes, where their names tell: the larger number, "yes" and the like.

    >>> natural_positive(("1", "0")), natural_positive(("Nie", "Tak")), natural_positive(("cat", "dog"))
    ('1', 'Tak', None)
    """
    if len(classes) != 2:
        return None
    first, second = (name.strip().casefold().replace("_", " ") for name in classes)
    lead = _leaning(first, second) - _leaning(second, first)
    return classes[0 if lead > 0 else 1] if lead else None


def _leaning(name: str, other: str) -> float:
    if _NUMBER.fullmatch(name) and _NUMBER.fullmatch(other):
        return float(name.replace(",", "."))
    if _NEGATIVE.search(name) or any(name == prefix + other for prefix in _NEGATIONS):
        return -1
    return 1 if _POSITIVE.search(name) else 0


def class_order(classes: Sequence[str]) -> list[int]:
    """The classes' positions in the order for showing them, which no order of rows changes.

    The negative one of a natural pair comes first. Other classes go by the alphabet, and numbers by size.

    >>> class_order(["grade 10", "Grade 9", "other"]), class_order(["chory", "zdrowy"])
    ([1, 0, 2], [1, 0])
    """
    positive = natural_positive(tuple(classes)) if len(classes) == 2 else None

    def key(code: int) -> tuple:
        name = classes[code]
        if _NUMBER.fullmatch(name):
            return name == positive, ["", float(name.replace(",", "."))], name
        pieces = re.split(r"([0-9]{1,300})", name.casefold())
        return name == positive, [int(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)], name

    return sorted(range(len(classes)), key=key)


def commonest(classes: Sequence[str], counts: np.ndarray, most: int) -> np.ndarray:
    """The codes of up to `most` classes that have the most rows, in `class_order`."""
    codes = (-counts).argsort(kind="stable")[: min(np.count_nonzero(counts), most)]
    return codes[class_order([classes[code] for code in codes])]
