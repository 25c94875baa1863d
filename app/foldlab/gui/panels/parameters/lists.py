"""Editors of lists: one entry for each pair."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from foldlab.catalog import Fixed, PairList, Parameter, Text, ValueList
from foldlab.gui.panels.parameters.fields import ParameterField
from foldlab.gui.panels.parameters.subject import Subject
from foldlab.gui.widgets import (
    Sentence,
    column,
    discard,
    drop_down,
    icon_button,
    outline,
    row,
    text_button,
)
from foldlab.messages import tr

TextPair = tuple[str, str]
MakeField = Callable[[Parameter, Subject], ParameterField]
PAGE = 30


class ListEntry(QFrame):
    edited = Signal(object)
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pair: TextPair = ("", "")
        self.remove = icon_button("x", tr("Remove"), self.removed.emit)

    def display(self, pair: TextPair) -> None:
        self.pair = pair
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def set_first(self, text: Any) -> None:
        self.edited.emit((text, self.pair[1]))

    def set_second(self, text: Any) -> None:
        self.edited.emit((self.pair[0], text))


class ListField(ParameterField):
    """Entries keep their widgets across edits. A long list shows a page at a time."""

    def __init__(self, parameter: Parameter, subject: Subject, adding: str) -> None:
        super().__init__(parameter, subject)
        self.entries: list[ListEntry] = []
        self._limit = PAGE
        self.add = text_button("plus", adding)
        self._more = text_button("chevron-down", tr("Show more"))
        self._more.clicked.connect(self._show_more)
        self.summary = Sentence(role="muted")
        self._entries = column(spacing=6)
        self.body = column(self, parts=[self._entries])
        for button in (self._more, self.add):
            self.body.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        self.body.addWidget(self.summary)
        self.setFocusProxy(self.add)

    @property
    def pairs(self) -> tuple[TextPair, ...]:
        return () if isinstance(self.raw, str) else self.raw

    def new_entry(self) -> ListEntry:
        raise NotImplementedError

    def add_from_menu(self, fill: Callable[[QMenu], None]) -> None:
        self.add.clicked.connect(lambda: drop_down(self.add, fill))

    def draw(self) -> None:
        shown = self.pairs[: self._limit]
        while len(self.entries) > len(shown):
            discard(self.entries.pop())
        while len(self.entries) < len(shown):
            entry = self.new_entry()
            entry.edited.connect(partial(self._change, len(self.entries)))
            entry.removed.connect(partial(self._change, len(self.entries), None))
            self._entries.addWidget(entry)
            self.entries.append(entry)
        for entry, pair in zip(self.entries, shown, strict=True):
            entry.display(pair)
        self._more.setVisible(len(shown) < len(self.pairs))

    def append(self, *pairs: TextPair) -> None:
        self._limit = max(self._limit, len(self.pairs) + len(pairs))
        self.report((*self.pairs, *pairs))

    def _change(self, index: int, pair: TextPair | None) -> None:
        self.report((*self.pairs[:index], *([pair] if pair else []), *self.pairs[index + 1 :]))

    def _show_more(self) -> None:
        self._limit += PAGE
        self.draw()


class _PlainEntry(ListEntry):
    def __init__(self, first: ParameterField | None, second: ParameterField) -> None:
        super().__init__()
        self.first, self.second = first, second
        second.edited.connect(self.set_second)
        if first:
            first.edited.connect(self.set_first)
        if first and getattr(second.parameter, "style", "line") != "line":  # an expression needs the width
            outline(self)
            column(self, margin=6, parts=[row(first, self.remove), second])
        else:
            row(*filter(None, (first, second)), self.remove, parent=self)
        self.setFocusProxy(first or second)

    def draw(self) -> None:
        if self.first:
            self.first.display(self.pair[0])
        self.second.display(self.pair[1])


class PairsField(ListField):
    """For a PairList or a ValueList."""

    def __init__(self, parameter: Parameter, subject: Subject, make: MakeField) -> None:
        super().__init__(parameter, subject, tr("Add"))
        self._make = make
        self._first = parameter.first if isinstance(parameter, PairList) else None
        self._second = (
            parameter.entry
            if isinstance(parameter, ValueList)
            else getattr(parameter, "second", Text("value"))
        )
        self._key = self._second.key
        if isinstance(self._first, Fixed):  # every entry has the same key, so there is nothing to edit
            self._key, self._first = self._first.default, None
        self._heading = QWidget()
        titles = [Sentence(part.label, "muted") for part in (self._first, self._second) if part]
        row(*titles, parent=self._heading).addSpacing(28)
        self.body.insertWidget(0, self._heading)
        self.add.clicked.connect(self._add)

    def new_entry(self) -> ListEntry:
        first = self._make(self._first, self.subject) if self._first else None
        return _PlainEntry(first, self._make(self._second, self.subject))

    def draw(self) -> None:
        super().draw()
        side_by_side = self._first is not None and getattr(self._second, "style", "line") == "line"
        self._heading.setVisible(bool(self.pairs) and side_by_side)

    def _add(self) -> None:
        first = self.subject.default(self._first) if self._first else self._key
        self.append((str(first), str(self.subject.default(self._second))))
        self.entries[-1].setFocus()
