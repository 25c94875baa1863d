"""Evaluating a tree on a table's rows."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial

import numpy as np

from foldlab.catalog import Context, PairList, Text, UserError
from foldlab.stats.generator import Generator
from foldlab.values import Column, ExampleSet
from foldlab_operators import _, ngettext
from foldlab_operators.common.columns import as_text, picked, relisted, truths, unified
from foldlab_operators.common.versions import NEW_EXPRESSIONS
from foldlab_operators.expressions import maths, texts, times
from foldlab_operators.expressions.maths import typed
from foldlab_operators.expressions.operands import (
    MANY,
    Function,
    constant_text,
    number,
    numbers,
    spread,
    truth,
)
from foldlab_operators.expressions.parser import Chain, ExpressionError, FunctionCall, Syntax, Token, parse

FUNCTIONS = maths.FUNCTIONS | texts.FUNCTIONS | times.FUNCTIONS
_NEWER_FUNCTIONS = FUNCTIONS | maths.NEWER_FUNCTIONS
CONSTANTS = maths.CONSTANTS | times.CONSTANTS
_ONE_ROW = ExampleSet([Column.of_numbers("", [0])]).having([])


def evaluate(text: str, table: ExampleSet, context: Context, name: str = "") -> Column:
    """The expression's value in each row, as a column of this name. Raises UserError."""
    found = _computed(text, table, context, name, lambda column: column.renamed(name))
    return relisted(found) if found.kind == "nominal" and len(found) else found


def evaluate_condition(text: str, table: ExampleSet | None, context: Context) -> np.ndarray:
    """Whether the expression is true in each row, or without a table in one. Missing is not true."""
    rows = _ONE_ROW if table is None else table
    return _computed(text, rows, context, "", lambda column: truths("", truth(column) == 1)).data == 1


def evaluate_text(text: str, context: Context) -> str:
    """The value of an expression that reads no column, as a macro holds it."""
    value = as_text(evaluate(text, _ONE_ROW, context)).tolist()[0]
    return "?" if value is None else value


def _computed(
    text: str, table: ExampleSet, context: Context, name: str, finish: Callable[[Column], Column]
) -> Column:
    """The expression's values after `finish`, with a warning where RapidMiner's own file would give others."""
    scope = _Scope(table, context, f"{name}={text}", np.zeros(len(table), bool))

    def values(reading: _Scope, tree: Syntax) -> Column:
        return finish(spread(reading.value(tree), len(table)))

    with _explained(text):
        tree = parse(text)
        found = values(scope, tree)
    if not context.imported:
        return found
    with np.errstate(all="ignore"), suppress(ExpressionError):
        if scope.undecided.any() and _differ(found, values(replace(scope, missing_is_false=True), tree)):
            message = _(
                "In {expression}, a comparison with a missing value is missing, where RapidMiner makes it "
                "false, so some rows differ from its result; say what they should get with missing().",
                expression=text[:80],
            )
            context.warn(message)
        theirs = parse(text, minus_first=context.since(NEW_EXPRESSIONS))
        if theirs != tree and _differ(found, values(scope, theirs)):
            message = _(
                "In {expression}, -x^2 means -(x^2), where RapidMiner reads (-x)^2, so some rows differ from "
                "its result; add parentheses.",
                expression=text[:80],
            )
            context.warn(message)
    return found


def _differ(first: Column, second: Column) -> bool:
    pair = unified([first, second])
    return pair is None or not np.array_equal(pair[0].data, pair[1].data, equal_nan=True)


@contextmanager
def _explained(text: str) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except ExpressionError as error:
        if not text.strip():
            raise UserError(_("An expression is empty; write one."), error.code) from None
        at = error.at or 0
        start = max(at - 30, 0)
        excerpt = ("…" if start else "") + " ".join(text[start : at + 30].split())
        message = _(
            "In the expression {excerpt}, at character {position}: {reason}",
            excerpt=excerpt + ("…" if len(text) > at + 30 else ""),
            position=at + 1,
            reason=error.message,
        )
        raise UserError(message, error.code) from None


@contextmanager
def _located(at: int) -> Iterator[None]:
    try:
        yield
    except ExpressionError as error:
        error.at = at if error.at is None else error.at
        raise
    except UserError as error:
        raise ExpressionError(error.message, at, error.code) from None


@dataclass(frozen=True)
class _Scope:
    """`rows` narrows the table inside a branch of `if`, which never sees the rows of the other."""

    table: ExampleSet
    context: Context
    definition: str
    """Seeds `rand()`, so that no two expressions draw the same numbers."""
    undecided: np.ndarray
    """Marks the table's rows in which a comparison has met a missing value."""
    rows: np.ndarray | None = None
    in_eval: bool = False
    missing_is_false: bool = False
    """Whether such a comparison is false, as in RapidMiner."""

    @property
    def positions(self) -> np.ndarray:
        return np.arange(len(self.table)) if self.rows is None else self.rows

    def value(self, node: Syntax) -> Column:
        if isinstance(node, Chain):
            found = self.value(node.first)
            for sign, operand in node.rest:
                with _located(sign.at):
                    found = self._joined(sign.text, found, self.value(operand))
            return found
        with _located(node.at):
            if isinstance(node, Token):
                return self._leaf(node)
            if node.name == "if":
                return self._if(node)
            function = self._functions.get(node.name) or self._function(node)
            _check_count(node, function.fewest, function.most)
            return function.compute(*map(self.value, node.arguments))

    @property
    def _functions(self) -> Mapping[str, Function]:
        return _NEWER_FUNCTIONS if self.context.since(NEW_EXPRESSIONS) else FUNCTIONS

    def _joined(self, sign: str, left: Column, right: Column) -> Column:
        found = self._functions[sign].compute(left, right)
        if sign in ("<", "<=", ">", ">=") and found.missing.any():
            self.undecided[self.positions] |= found.missing
            return truths("", found.data == 1) if self.missing_is_false else found
        if sign in ("&&", "||") and self.context.since(NEW_EXPRESSIONS):
            # Here any missing operand makes the result missing, but not one that RapidMiner would have had as false.
            excused = False if self.missing_is_false else self.undecided[self.positions]
            return truths(
                "",
                found.data == 1,
                found.missing | ((left.missing | right.missing) & np.logical_not(excused)),
            )
        return found

    def _leaf(self, token: Token) -> Column:
        if token.kind == "number":
            return number(float(token.text), "integer" if token.text.isdigit() else "real")
        if token.kind == "text":
            return Column.of_texts("", [token.text])
        if token.kind == "name" and token.text in CONSTANTS and token.text not in self.table:
            return CONSTANTS[token.text]
        return self._column(self._macro(token.text) if token.kind == "macro" else token.text)

    def _column(self, name: str) -> Column:
        if name not in self.table:
            message = _(
                'There is no column "{name}"; correct the name, or put it in "quotes" if it is text.',
                name=name[:80],
            )
            raise ExpressionError(message, code="unknown-column")
        column = self.table[name]
        return column if self.rows is None else column.with_data(column.data[self.rows])

    def _if(self, call: FunctionCall) -> Column:
        _check_count(call, 3, 3)
        positions = self.positions
        condition = truth(spread(self.value(call.arguments[0]), len(positions)))
        sides = [np.flatnonzero(condition == 1), np.flatnonzero(condition == 0)]
        branches = []
        for side, branch in zip(sides, call.arguments[1:], strict=True):
            branches.append(replace(self, rows=positions[side]).value(branch))
        branches = unified(branches) or unified([as_text(branch) for branch in branches]) or []
        data = np.full(len(positions), branches[0].blank)
        for side, found in zip(sides, branches, strict=True):
            data[side] = found.data
        return branches[0].with_data(data)

    def _function(self, call: FunctionCall) -> Function:
        """The functions that need more than their arguments."""
        name = call.name
        functions = {
            "row_number": Function(lambda: number(self.positions + 1, "integer"), 0, 0),
            "rand": Function(partial(self._random, call.at), 0, 1),
            "macro": Function(self._macro_value, 1, 2),
            "attribute": Function(
                lambda name, kind=None: typed(self._column(constant_text(name) or ""), kind), 1, 2
            ),
            "eval": Function(lambda text, kind=None: typed(self._eval(text), kind), 1, 2),
            "param": Function(self._setting, 2, 2),
            "lag": Function(lambda operand, steps: self._shifted(operand, -numbers(steps)), 2, 2),
            "lead": Function(lambda operand, steps: self._shifted(operand, numbers(steps)), 2, 2),
        }
        if name in functions:
            return functions[name]
        if column := next((each for each in self.table.names if each.startswith(f"{name}(")), None):
            message = _("Write the column's name in brackets: [{name}].", name=column)
        elif close := get_close_matches(name.lower()[:40], [*FUNCTIONS, *functions, "if"], 1, 0.7):
            message = _(
                'There is no function "{name}"; did you mean {other}?', name=name[:80], other=close[0]
            )
        else:
            message = _(
                'There is no function "{name}"; if this is a column\'s name, put all of it in [brackets].',
                name=name[:80],
            )
        raise ExpressionError(message)

    def _setting(self, operator: Column, key: Column) -> Column:
        name, parameter = self.context.parameter_of(f"{constant_text(operator)}.{constant_text(key)}")
        value = self.context.setting_of(name, parameter.id)
        return Column.of_texts("", [None if value is None else str(parameter.format(value))])

    def _random(self, at: int, seed: Column | None = None) -> Column:
        if seed is None:
            start = zlib.crc32(ascii((self.context.seed(), self.definition, at)).encode("ascii"))
        else:
            start = int(np.nan_to_num(numbers(seed)[:1].sum()))
        return number(Generator(start).doubles(len(self.table))[self.positions])

    def _shifted(self, operand: Column, steps: np.ndarray) -> Column:
        if self.rows is not None:
            message = _("lag and lead do not work inside a branch of if; make a column of them first.")
            raise ExpressionError(message)
        rows = self.positions + np.trunc(steps)
        inside = (rows >= 0) & (rows < len(self.table))
        return picked(spread(operand, len(self.table)), np.where(inside, rows, -1).astype(np.intp))

    def _macro(self, name: str) -> str:
        if (text := self.context.macro(name)) is None:
            message = _('The macro "{name}" has no value; set it before this operator runs.', name=name[:80])
            raise ExpressionError(message, code="unknown-macro")
        return text

    def _macro_value(self, name: Column, default: Column | None = None) -> Column:
        key = constant_text(name) or ""
        if default is not None and self.context.macro(key) is None:
            return default
        return Column.of_texts("", [self._macro(key)])

    def _eval(self, operand: Column) -> Column:
        """RapidMiner's way to read a macro as a number. The text goes through this parser, like any other."""
        if not operand.is_nominal:
            return operand
        if self.in_eval:
            raise ExpressionError(_("eval cannot be used inside eval; remove one."))
        try:
            return replace(self, in_eval=True).value(parse(constant_text(operand) or "NaN"))
        except ExpressionError as error:
            error.at = None
            raise


def _check_count(call: FunctionCall, fewest: int, most: int) -> None:
    if not fewest <= len(call.arguments) <= most:
        message = ngettext(
            "{name} got {n} argument, but takes {wanted}; correct the call.",
            "{name} got {n} arguments, but takes {wanted}; correct the call.",
            len(call.arguments),
            name=call.name,
            wanted=str(fewest) if fewest == most else f"{fewest}+" if most == MANY else f"{fewest}–{most}",
        )
        raise ExpressionError(message)


def definitions(key: str) -> PairList[str, str]:
    """A parameter that lists new columns, for `generated`."""
    return PairList(
        key,
        first=Text("attribute_name"),
        second=Text("function_expressions", style="expression"),
        help=_("Each column's name and expression. An expression may use the columns above it."),
    )


def generated(context: Context, table: ExampleSet, columns: Iterable[tuple[str, str]]) -> ExampleSet:
    """The table with further columns, each given by its name and its expression."""
    for name, expression in columns:
        if not name.strip():
            raise UserError(_("An expression has no name for its column; give it one."), "bad-parameter")
        table = table.with_columns([evaluate(expression, table, context, name)])
    return table
