"""Sentences for the user: an id with arguments, translated when shown."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Real
from pathlib import Path
from typing import Any, Literal, NamedTuple

from foldlab.language import ENGLISH, language, localized
from foldlab.translations import translations


@dataclass(frozen=True)
class Message:
    """`str()` gives the text in the user's language; `english()` is for files and JSON.

    Numbers among the arguments follow the language too. `context` tells apart two meanings of one English text.

    Args:
        id: The English text, with placeholders as for `str.format`.
        arguments: The values of the placeholders.
        domain, folder: The `name` and the `folder` of the `Domain` that made it.
        plural: The English text for when the argument `n` is not 1.

    >>> Domain("course").plural("{n} row lacks {name}.", "{n} rows lack {name}.", 3, name="age").english()
    '3 rows lack age.'
    """

    id: str
    arguments: Mapping[str, object] = field(default_factory=dict, hash=False)
    domain: str = "foldlab"
    plural: str | None = None
    folder: Path | None = None
    context: str | None = None

    def __str__(self) -> str:
        return self._render(language())

    def english(self) -> str:
        """The text in English, for files and JSON."""
        return self._render(ENGLISH)

    def _render(self, code: str) -> str:
        table = translations(self.domain, code, self.folder)
        if not self.domain:
            template = self.id
        elif self.context:
            template = table.pgettext(self.context, self.id)
        elif self.plural is None:
            template = self.id and table.gettext(self.id)  # gettext answers "" with the file's header
        else:
            template = table.ngettext(self.id, self.plural, int(str(self.arguments["n"])))
        if not self.arguments:
            return template
        return template.format_map({name: _argument(value, code) for name, value in self.arguments.items()})


@dataclass(frozen=True)
class Number:
    """A number with its own format, as a table's cell or a message's argument. NaN is undefined.

    Args:
        value: The number.
        format: A specification for `format()`, such as `.1%`.
        deviation: Its spread, shown in the same units.

    >>> Number(0.701, ".1%", 0.008).words.english()
    '70.1% ± 0.8'
    """

    value: float
    format: str = ".3f"
    deviation: float = math.nan

    @property
    def words(self) -> Message:
        """For a place that takes text."""
        return Message("{number}", {"number": self}, domain="")

    def __str__(self) -> str:
        return self._render(language())

    def _render(self, code: str) -> str:
        if math.isnan(self.value):
            return _("unknown")._render(code)
        text = localized(self.value, self.format, code)
        if math.isnan(self.deviation):
            return text
        return f"{text} ± {localized(self.deviation, self.format.lstrip('+'), code).removesuffix('%')}"


class _Localized(NamedTuple):
    """Takes its format from the message."""

    number: Any
    code: str

    def __format__(self, spec: str) -> str:
        return localized(self.number, spec, self.code)


def _argument(value: object, code: str) -> object:
    if isinstance(value, Message | Number):
        return value._render(code)
    return _Localized(value, code) if isinstance(value, Real) else value


Words = Message | str
"""A message, or text that is never translated, such as a column's name."""


def in_language(words: Words, code: str) -> str:
    return words._render(code) if isinstance(words, Message) else words


def english(words: Words) -> str:
    return in_language(words, ENGLISH)


def listed(texts: Iterable[Words], separator: str = "; ") -> Words:
    """Each text once. The whole is still translated when it is shown."""
    parts = {f"p{at}": text for at, text in enumerate(dict.fromkeys(filter(None, texts)))}
    if len(parts) < 2:
        return next(iter(parts.values()), "")
    return Message(separator.join(f"{{{name}}}" for name in parts), parts, domain="")


@dataclass(frozen=True)
class Domain:
    """The messages of one package. Its translations are in `folder/pl/name.po`.

    >>> _ = Domain("course").message
    >>> str(_("Column {name} is empty.", name="age"))
    'Column age is empty.'
    """

    name: str
    folder: Path | None = None

    def message(self, id: str, /, **arguments: object) -> Message:
        """A message from its English text and the values of its placeholders."""
        return Message(id, arguments, self.name, folder=self.folder)

    def in_context(self, context: str, id: str, /, **arguments: object) -> Message:
        """A message whose English text has another meaning elsewhere, and so needs its own translation."""
        return Message(id, arguments, self.name, folder=self.folder, context=context)

    def plural(self, singular: str, plural: str, n: int, /, **arguments: object) -> Message:
        """A message whose form depends on the count `n`, which is also a placeholder."""
        return Message(singular, {"n": n, **arguments}, self.name, plural, self.folder)


_domain = Domain("foldlab")
_ = _domain.message
ngettext = _domain.plural
pgettext = _domain.in_context


def tr(id: str, /, **arguments: object) -> str:
    """Translate at once, for text that goes straight to a widget or the terminal."""
    return str(Message(id, arguments))


@dataclass(frozen=True)
class Problem:
    """An error or a warning. `operator` is None when the file itself is at fault.

    The fields after `message` say what it is about. Code that reacts to a problem reads these, never the message.

    Args:
        severity: An error stops the run; a warning does not.
        code: What kind of fault it is, for programs and for the one-click fixes.
        operator: The name of the operator at fault.
        message: The cause and the remedy.

    >>> from foldlab import load
    >>> [problem] = load("task.xml").set({"Read.csv_file": "absent.csv"}).check()
    >>> problem.severity, problem.code, problem.operator
    ('error', 'missing-data', 'Read')
    """

    severity: Literal["error", "warning"]
    code: str
    operator: str | None
    message: Message
    __: KW_ONLY
    parameter: str | None = None
    """The id of the parameter at fault, or the key of a setting that the operator does not declare."""
    port: str | None = None
    """The port at fault, as the file names it."""
    subprocess: str | None = None
    """The name of the subprocess that has this port, if it is not the operator's own."""
    column: str | None = None
    depends_on_rows: bool = False
    """Whether other rows with the same columns might not have caused it, so that a sample proves nothing."""
    inflates: str | None = None
    """The operator whose score this mistake makes too good."""

    @property
    def sentence(self) -> Message:
        """The message, led by the operator's name."""
        if self.operator is None:
            return self.message
        return _("{operator}: {message}", operator=self.operator, message=self.message)


class UserError(Exception):
    """A fault that the user can mend. The message gives the cause and the remedy.

    Args:
        message: The sentence.
        code: What kind of fault it is, for programs and for the one-click fixes.
        operator: Operators leave it unset: the engine fills in the innermost one that was running.
        parameter, port, subprocess, column, depends_on_rows: As in `Problem`.

    >>> error = UserError(_("It has no rows; use more."), "empty", "Sample", depends_on_rows=True)
    >>> str(error), error.problem.code
    ('Sample: It has no rows; use more.', 'empty')
    """

    def __init__(
        self,
        message: Message,
        code: str = "failed",
        operator: str | None = None,
        *,
        parameter: str | None = None,
        port: str | None = None,
        subprocess: str | None = None,
        column: str | None = None,
        depends_on_rows: bool = False,
    ) -> None:
        super().__init__(message)
        self.problem = Problem(
            "error",
            code,
            operator,
            message,
            parameter=parameter,
            port=port,
            subprocess=subprocess,
            column=column,
            depends_on_rows=depends_on_rows,
        )

    @classmethod
    def of(cls, problem: Problem) -> "UserError":
        """The error that raises a problem."""
        error = cls(problem.message)
        error.problem = replace(problem, severity="error")
        return error

    @property
    def message(self) -> Message:
        return self.problem.message

    @property
    def code(self) -> str:
        return self.problem.code

    @property
    def operator(self) -> str | None:
        return self.problem.operator

    def __str__(self) -> str:
        return str(self.problem.sentence)
