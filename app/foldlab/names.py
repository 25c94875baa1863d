"""Listing, numbering and comparing the names that users give to columns, classes, operators and files."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice


def name_list(names: Iterable[object], limit: int = 12) -> str:
    """The first `limit` of the names, joined for a sentence.

    >>> name_list("abc", 2)
    'a, b, …'
    """
    shown = [str(name) for name in islice(names, limit + 1)]
    return ", ".join([*shown[:limit], "…"] if len(shown) > limit else shown)


def distinct(names: Iterable[str]) -> list[str]:
    """A name that comes again gets a number."""
    found: dict[str, None] = {}
    for name in names:
        numbered, count = name, 1
        while numbered in found:
            count += 1
            numbered = f"{name} ({count})"
        found[numbered] = None
    return list(found)


def respellings(names: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For each name that differs from exactly one known name only in letter case or outer blanks, that one.

    >>> respellings(["AGE ", "Sex", "x", "ab"], ["Age", "Sex", "AB", "Ab"])
    {'AGE ': 'Age'}
    """
    alike = defaultdict(set)
    for name in known:
        alike[name.strip().casefold()].add(name)
    found = ((name, alike.get(name.strip().casefold(), ())) for name in names)
    return {name: min(others) for name, others in found if len(others) == 1 and name not in others}


def unaccented(text: str) -> str:
    """In lower case and without accents, to search or sort by."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))  # ł does not decompose
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
