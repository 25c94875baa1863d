"""Signs, logic and functions of numbers."""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from foldlab.values import Column, ColumnKind
from foldlab_operators import _
from foldlab_operators.common.columns import as_numbers, as_text, truths, unified
from foldlab_operators.common.groups import ranks
from foldlab_operators.common.number_texts import spelled_numbers
from foldlab_operators.expressions.operands import (
    MANY,
    Function,
    aligned,
    constant_text,
    is_truth,
    number,
    numbers,
    times,
    truth,
)
from foldlab_operators.expressions.parser import ExpressionError
from foldlab_operators.expressions.texts import concat, joined


def _numeric(compute: Callable[..., Any], arguments: int = 1, gives: ColumnKind = "real") -> Function:
    return Function(lambda *operands: number(compute(*map(numbers, operands)), gives), arguments, arguments)


def _closed(compute: Callable[..., Any], fewest: int = 1, most: int = 1) -> Function:
    """A function that gives integers for integers."""

    def apply(*operands: Column) -> Column:
        whole = all(operand.kind != "real" for operand in operands)
        return number(compute(*map(numbers, operands)), "integer" if whole else "real")

    return Function(apply, fewest, most)


def _plus(left: Column, right: Column, join: Callable[..., Column] = joined) -> Column:
    if any(operand.is_nominal and not is_truth(operand) for operand in (left, right)):
        return join(left, right)
    return _closed(np.add).compute(left, right)


def _comparable(left: Column, right: Column, ordered: bool) -> tuple[np.ndarray, np.ndarray]:
    """Numbers that compare as the operands do; NaN if missing. Text meets a number as the one it spells."""
    if left.is_nominal and right.is_nominal:
        pair = unified([left, right]) or []
        first, second = (np.where(c.missing, np.nan, ranks(c).ids if ordered else c.data) for c in pair)
        return first, second
    if (left.kind == "date_time") != (right.kind == "date_time"):
        raise ExpressionError(_("A date compares only with a date; make one with date_parse()."))
    first, second = (numbers(c) if is_truth(c) else as_numbers(c) for c in (left, right))
    return first, second


def _equal(left: Column, right: Column) -> np.ndarray:
    first, second = _comparable(left, right, ordered=False)
    return (first == second) | (left.missing & right.missing)


def _order(compare: Callable[[Any, Any], Any]) -> Function:
    def apply(left: Column, right: Column) -> Column:
        first, second = _comparable(left, right, ordered=True)
        return truths("", compare(first, second), np.isnan(first) | np.isnan(second))

    return Function(apply, 2, 2)


def _logic(decisive: int) -> Function:
    """One decisive operand settles the result, even if the other is missing."""

    def apply(left: Column, right: Column) -> Column:
        first, second = truth(left), truth(right)
        decided = (first == decisive) | (second == decisive)
        return truths("", decided == decisive, ~decided & np.isnan(first + second))

    return Function(apply, 2, 2)


def _rounding(to_even: bool) -> Function:
    def apply(operand: Column, digits: Column | None = None) -> Column:
        values = numbers(operand)
        places = 0 if digits is None else np.trunc(numbers(digits))
        up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
        below = np.floor(values * up / down)
        half = (below + 0.5) * down / up  # the very number that is written 1.005, which 1.005 * 100 misses
        above = (values > half) | ((values == half) & ((below % 2 == 1) | (not to_even)))
        rounded = np.where(np.abs(below) >= 2**52, values, (below + above) * down / up)
        return number(rounded, "integer" if digits is None else "real")

    return Function(apply, 1, 2)


def _extreme(pick: np.ufunc) -> Function:
    def apply(*operands: Column) -> Column:
        if all(operand.kind == "date_time" for operand in operands):
            return operands[0].with_data(reduce(pick, (operand.data for operand in operands)))
        return _closed(lambda *values: reduce(pick, values)).compute(*operands)

    return Function(apply, 1, MANY)


def _binomial(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    from scipy.special import binom

    return np.where((n < 0) | (k < 0), np.nan, np.rint(binom(np.trunc(n), np.trunc(k))))


def _bits(compute: np.ufunc, arguments: int = 2) -> Function:
    def apply(*operands: Column) -> Column:
        values = np.array([numbers(operand) for operand in aligned(*operands)])
        known = (np.abs(values) < 2**53).all(axis=0)
        return number(
            np.where(known, compute(*np.where(known, values, 0).astype(np.int64)), np.nan), "integer"
        )

    return Function(apply, arguments, arguments)


def typed(operand: Column, wanted: Column | None) -> Column:
    """The operand as the type that a constant such as REAL names, if one is given."""
    name = None if wanted is None else constant_text(wanted)
    if name is None:
        return operand
    if name not in TYPES:
        raise ExpressionError(_("This needs one of: {names}.", names=", ".join(TYPES)))
    return TYPES[name](operand)


TYPES: dict[str, Callable[[Column], Column]] = {
    "REAL": lambda x: number(numbers(x)),
    "INTEGER": lambda x: number(np.trunc(numbers(x)), "integer"),
    "NOMINAL": as_text,
    "BINOMINAL": lambda x: truths("", truth(x) == 1, x.missing),
    "DATE_TIME": lambda x: number(times(x), "date_time"),
}
_POWER = _numeric(lambda x, y: np.where(np.isnan(x) | np.isnan(y), np.nan, x**y), 2)
FUNCTIONS = {
    "+": Function(_plus, 2, 2),
    "-": _closed(np.subtract, 2, 2),
    "*": _closed(np.multiply, 2, 2),
    "/": _numeric(np.divide, 2),
    "%": _closed(np.fmod, 2, 2),
    "^": _POWER,
    "-x": _closed(np.negative),
    "+x": _closed(np.positive),
    "!x": Function(lambda x: truths("", truth(x) == 0, x.missing)),
    "==": Function(lambda a, b: truths("", _equal(a, b)), 2, 2),
    "!=": Function(lambda a, b: truths("", ~_equal(a, b)), 2, 2),
    "<": _order(operator.lt),
    "<=": _order(operator.le),
    ">": _order(operator.gt),
    ">=": _order(operator.ge),
    "&&": _logic(0),
    "||": _logic(1),
    "missing": Function(lambda x: truths("", x.missing)),
    "finite": Function(lambda x: truths("", np.isfinite(numbers(x)), x.missing)),
    "abs": _closed(np.abs),
    "mod": _closed(np.fmod, 2, 2),
    "pow": _POWER,
    "ln": _numeric(np.log),
    "log": _numeric(np.log10),
    "ld": _numeric(np.log2),
    **{
        name: _numeric(getattr(np, name))
        for name in ("sqrt", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")
    },
    **{
        f"a{name}": _numeric(getattr(np, f"arc{name}"))
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
    },
    "atan2": _numeric(np.arctan2, 2),
    "cot": _numeric(lambda x: 1 / np.tan(x)),
    "sec": _numeric(lambda x: 1 / np.cos(x)),
    "cosec": _numeric(lambda x: 1 / np.sin(x)),
    "sgn": _numeric(np.sign, gives="integer"),
    "floor": _numeric(np.floor, gives="integer"),
    "ceil": _numeric(np.ceil, gives="integer"),
    "rint": _rounding(to_even=True),
    "round": _rounding(to_even=False),
    "min": _extreme(np.minimum),
    "max": _extreme(np.maximum),
    "sum": _closed(lambda *values: sum(values), 1, MANY),
    "avg": _numeric(lambda *values: sum(values) / len(values))._replace(most=MANY),
    "binom": _numeric(_binomial, 2, gives="integer"),
    "bit_and": _bits(np.bitwise_and),
    "bit_or": _bits(np.bitwise_or),
    "bit_xor": _bits(np.bitwise_xor),
    "bit_not": _bits(np.invert, 1),
}
NEWER_FUNCTIONS = {
    "+": Function(partial(_plus, join=concat), 2, 2),
    "parse": Function(lambda x: number(spelled_numbers(x, ".")[0].data if x.is_nominal else numbers(x))),
}
"""From RapidMiner 6.5 on, a missing text adds nothing, and a decimal comma makes no number."""

CONSTANTS = {
    **{name: Column.of_texts("", [name]) for name in TYPES},
    **{name: truths("", np.array([True])) for name in ("true", "TRUE")},
    **{name: truths("", np.array([False])) for name in ("false", "FALSE")},
    "e": number(math.e),
    "pi": number(math.pi),
    "PI": number(math.pi),
    "INFINITY": number(math.inf),
    **{name: number(math.nan) for name in ("MISSING_NUMERIC", "NaN", "NAN")},
    "MISSING_NOMINAL": Column.of_texts("", [None]),
    "MISSING_DATE": number(math.nan, "date_time"),
}
