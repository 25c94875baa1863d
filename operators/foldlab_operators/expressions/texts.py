"""Functions of text. Each runs once for each distinct combination of its arguments."""

import html
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from foldlab.values import Column
from foldlab_operators import _
from foldlab_operators.common.columns import as_numbers, as_text, coded, picked, truths
from foldlab_operators.common.groups import combined, identities
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.expressions.operands import MANY, Function, aligned, number, numbers
from foldlab_operators.expressions.parser import ExpressionError

MAX_TEXT = 10_000_000

_pattern = lru_cache(64)(Pattern)


def _check_length(length: int) -> None:
    if length > MAX_TEXT:
        message = _("A text would be longer than {limit:,} characters; make it shorter.", limit=MAX_TEXT)
        raise ExpressionError(message, code="too-large")


def _mapped(compute: Callable[..., Any], takes: str, gives: str = "text") -> Function:
    """`takes` has a t for each text and an n for each whole number. A missing one gives no result."""

    def apply(*operands: Column) -> Column:
        columns = aligned(
            *(
                as_text(operand)
                if letter == "t"
                else number(np.trunc(numbers(operand).clip(-1e9, 1e9)), "integer")
                for operand, letter in zip(operands, takes, strict=True)
            )
        )
        groups = combined(map(identities, columns), len(columns[0]))
        firsts = groups.firsts()
        cases = zip(*(picked(column, firsts).tolist() for column in columns), strict=True)
        results = [None if None in case else compute(*case) for case in cases]
        if gives == "text":
            return coded("", groups.ids, results)
        found = np.array(results, float)[groups.ids]
        return number(found, "integer") if gives == "integer" else truths("", found == 1, np.isnan(found))

    return Function(apply, len(takes), len(takes))


def _join(*texts: str) -> str:
    _check_length(sum(map(len, texts)))
    return "".join(texts)


def joined(*operands: Column) -> Column:
    return _mapped(_join, "t" * len(operands)).compute(*operands)


def concat(*operands: Column) -> Column:
    """A missing value adds nothing."""
    texts = [as_text(operand) for operand in operands]
    return joined(*(Column.of_codes("", text.data + 1, ("", *text.values)) for text in texts))


def _replace(text: str, old: str, new: str) -> str:
    _check_length(len(text) + text.count(old) * (len(new) - len(old)))
    return text.replace(old, new) if old else text


def _replace_all(text: str, pattern: str, new: str) -> str:
    _check_length(len(text) * len(new) // 100)
    replaced = _replacer(pattern, new)(text)
    _check_length(len(replaced))
    return replaced


@lru_cache(64)
def _replacer(pattern: str, new: str) -> Callable[[str], str]:
    return Pattern(pattern).replacer(new)


def _cut(text: str, start: int, length: int) -> str | None:
    return text[start : start + length] if 0 <= start <= len(text) and length >= 0 else None


def _compare(first: str, second: str) -> int:
    """As in Java: the difference of the first characters that differ, or else of the lengths."""
    return next(
        (ord(a) - ord(b) for a, b in zip(first, second, strict=False) if a != b), len(first) - len(second)
    )


FUNCTIONS = {
    "str": Function(as_text),
    "parse": Function(lambda x: number(as_numbers(x) if x.is_nominal else numbers(x))),
    "concat": Function(concat, 1, MANY),
    "lower": _mapped(str.lower, "t"),
    "upper": _mapped(str.upper, "t"),
    "trim": _mapped(str.strip, "t"),
    "escape_html": _mapped(html.escape, "t"),
    "length": _mapped(len, "t", "integer"),
    "index": _mapped(str.find, "tt", "integer"),
    "compare": _mapped(_compare, "tt", "integer"),
    "char": _mapped(lambda text, at: _cut(text, at, 1) or None, "tn"),
    "cut": _mapped(_cut, "tnn"),
    "prefix": _mapped(lambda text, n: text if n < 0 else text[:n], "tn"),
    "suffix": _mapped(lambda text, n: text if n < 0 else text[max(len(text) - n, 0) :], "tn"),
    "replace": _mapped(_replace, "ttt"),
    "replaceAll": _mapped(_replace_all, "ttt"),
    "replace_all": _mapped(_replace_all, "ttt"),
    "equals": _mapped(str.__eq__, "tt", "truth"),
    "contains": _mapped(str.__contains__, "tt", "truth"),
    "starts": _mapped(str.startswith, "tt", "truth"),
    "ends": _mapped(str.endswith, "tt", "truth"),
    "matches": _mapped(lambda text, pattern: _pattern(pattern).matches(text), "tt", "truth"),
    "finds": _mapped(lambda text, pattern: _pattern(pattern).finds(text), "tt", "truth"),
}
