"""Conditions on one column, in the two notations of Filter Examples."""

import math
import re
from collections.abc import Callable

import numpy as np

from foldlab.catalog import Context, UserError, parse_number
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.common.columns import as_numbers, as_text, per_value
from foldlab_operators.common.date_formats import date_in
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.selector import COMPARISON, COMPARISONS

_SIGNS = {
    "eq": "=",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
    "equals": "=",
    "does_not_equal": "!=",
}
_OPPOSITES = {"is_not_missing": "is_missing", "is_not_in": "is_in", "does_not_contain": "contains"}
_TEXT_TESTS: dict[str, Callable[[str], Callable[[str], bool]]] = {
    "is_in": lambda listed: set(_unescaped_parts(listed, ";")).__contains__,
    "contains": lambda part: lambda text: part in text,
    "starts_with": lambda part: lambda text: text.startswith(part),
    "ends_with": lambda part: lambda text: text.endswith(part),
    "matches": lambda pattern: Pattern(pattern).matches,
}


def _unescaped_parts(text: str, separator: str, most: int = -1) -> list[str]:
    """The parts between at most `most` separators. A backslash makes a separator or a backslash literal."""
    parts = [""]
    for token in re.findall(rf"\\[\\{separator}]|.", text, re.DOTALL):
        if token == separator and len(parts) - 1 != most:
            parts.append("")
        else:
            parts[-1] += token[-1]
    return parts


def written_condition(context: Context, table: ExampleSet, text: str) -> np.ndarray:
    """`column sign value`, or several joined by `||` or by `&&`."""
    return np.any(
        [
            np.all([_written(context, table, part) for part in choice.split("&&")], axis=0)
            for choice in text.split("||")
        ],
        axis=0,
    )


def _written(context: Context, table: ExampleSet, text: str) -> np.ndarray:
    signs = list(re.finditer(COMPARISON, text))
    if not signs:
        message = _('"{text}" is not a condition; write one like age >= 18.', text=text.strip()[:80])
        raise UserError(message, "bad-parameter")
    # A name may hold a sign itself, as those of dummy columns do.
    sign = next((s for s in reversed(signs) if text[: s.start()].strip() in table), signs[0])
    column, value = table[text[: sign.start()].strip()], text[sign.end() :].strip()
    value = "?" if value == "\\?" else value
    accepted = {value}
    if column.is_nominal and value != "?":
        try:
            pattern = Pattern(value)
        except UserError:  # a value such as C++ or (none is only text
            pass
        else:
            accepted.update(filter(pattern.matches, column.values))
    return _compared(context, column, sign[0], value, accepted)


def listed_condition(context: Context, table: ExampleSet, text: str) -> np.ndarray:
    """`column.test.value`, in which `\\.` is a dot, or else a written condition."""
    name, test, value = [*_unescaped_parts(text, ".", 2), "", ""][:3]
    positive = _OPPOSITES.get(test, test)
    if positive not in (*_SIGNS, *_TEXT_TESTS, "is_missing"):
        if re.search(COMPARISON, text):
            return written_condition(context, table, text)
        message = _(
            '"{text}" is not a filter; write column.test.value with one of these tests: {tests}.',
            text=text[:80],
            tests=", ".join([*_SIGNS, *_TEXT_TESTS, "is_missing", *_OPPOSITES]),
        )
        raise UserError(message, "bad-parameter")
    column = table[name]
    if test in ("eq", "ne") and column.is_nominal and parse_number(value) is not None:
        column = _as_numeric(context, column)
    if test in _SIGNS:
        return _compared(context, column, _SIGNS[test], value, {value})
    if positive == "is_missing":
        found = column.missing
    else:
        column = as_text(column)
        found = per_value(column, map(_TEXT_TESTS[positive](value), column.values), False)
        if positive == "is_in" and _TEXT_TESTS[positive](value)("?"):
            found |= column.missing
    return ~found if test in _OPPOSITES else found


def _as_numeric(context: Context, column: Column) -> Column:
    message = _(
        'The column "{name}" is nominal, but its filter compares numbers, so values that spell none count as '
        "missing; correct the filter, or convert the column with Parse Numbers.",
        name=column.name,
    )
    context.warn(message, column=column.name)
    return Column.of_numbers(column.name, as_numbers(column))


def _snapped(column: Column, number: float) -> np.ndarray:
    """The column's numbers, with those that only rounding sets apart from `number`, as in 0.1 + 0.2, equal to it."""
    if column.kind != "real" or not math.isfinite(number):
        return column.data
    scale = np.abs(column.data).max(initial=abs(number), where=np.isfinite(column.data))
    tolerance = max(min(1e-14 * scale, 1e-10), 4 * math.ulp(number))
    return np.where(np.abs(column.data - number) <= tolerance, number, column.data)


def _compared(context: Context, column: Column, sign: str, value: str, accepted: set[str]) -> np.ndarray:
    compare = COMPARISONS[sign]
    equality = sign in ("=", "==", "!=", "<>")
    if value == "?" and equality:
        return compare(column.missing, True)
    if column.is_nominal and not equality and parse_number(value) is not None:
        column = _as_numeric(context, column)
    if not column.is_nominal:
        number = _number(column, value)
        return compare(_snapped(column, number), number)
    if not equality:
        message = _(
            'The column "{name}" is nominal, so it has no order; use = or !=, or convert it with Parse '
            "Numbers.",
            name=column.name,
        )
        raise UserError(message, "bad-parameter", column=column.name)
    return compare(per_value(column, (text in accepted for text in column.values), False), True)


def _number(column: Column, text: str) -> float:
    if text == "?":
        return math.nan
    if column.kind == "date_time":
        return date_in(text)
    number = parse_number(text)
    if number is None:
        message = _(
            'The column "{name}" holds numbers, but "{text}" is not one; correct the value.',
            name=column.name,
            text=text[:80],
        )
        raise UserError(message, "bad-parameter", column=column.name)
    return number
