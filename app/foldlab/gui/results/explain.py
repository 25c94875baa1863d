"""The Explain tab. The models are in the worker, so each view asks it when it is shown, and only then."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from foldlab.explain.views import ROW, TOPICS
from foldlab.gui.results.blocks import widgets
from foldlab.gui.results.parts import Opener, Slot, SplitPane, captioned, chooser, label, packed, page, stack
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.table_models import ExampleModel
from foldlab.gui.results.tabs import TabsView
from foldlab.gui.widgets import column
from foldlab.gui.worker import PendingCall, WorkerClient
from foldlab.messages import Problem, tr
from foldlab.values import ExampleSet, Performance, Value
from foldlab.values.base import Ticket
from foldlab.values.blocks import Paragraph
from foldlab.worker import explaining

PATIENCE_MS = 200
"""A quicker answer shows no progress bar."""
_FIRST = ("id", "label", "prediction", "confidence")
"""The roles that lead a table of predictions to choose from."""


class ModelKeeper(NamedTuple):
    """The worker that holds the models of the last runs, and how to have it make them again."""

    worker: WorkerClient
    run_again: Callable[[], None]


class AnswerView(QWidget):
    """One topic's blocks under its choosers. Hiding it ends the work, and a run goes first."""

    def __init__(self, keeper: ModelKeeper, ticket: Ticket, topic: str, opener: Opener) -> None:
        super().__init__()
        self._keeper, self._ticket, self._topic, self._opener = keeper, ticket, topic, opener
        self._picks: dict[str, int] = {}
        self._call: PendingCall | None = None
        self.is_answered = False
        self.choosers, self.slot = Slot(), Slot()
        self.bar = QProgressBar(maximum=100, textVisible=False, accessibleName=tr("Asking the model…"))
        self.bar.setFixedSize(240, 6)
        self._waiting = stack([label(tr("Asking the model…"), "muted"), self.bar], spacing=6)
        self._slow = QTimer(self, singleShot=True, interval=PATIENCE_MS, timeout=self._show_progress)
        column(self, spacing=8, parts=[self.choosers, self._waiting]).addWidget(self.slot, 1)
        self.choosers.hide()
        self._waiting.hide()
        self.setProperty("grows", True)

    def pick(self, key: str, index: int) -> None:
        self._picks[key], self.is_answered = index, False
        self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._withdraw()

    def _ask(self, _stopped: None = None) -> None:
        self._withdraw()
        if self.isVisible() and not self.is_answered:
            self.bar.setValue(0)
            self._slow.start()
            self._call = self._keeper.worker.call(
                explaining.answer, self._ticket, self._topic, self._picks,
                done=self._show, failed=self._fail, told=self._advance, stopped=self._ask, gives_way=True,
            )  # fmt: skip

    def _withdraw(self) -> None:
        self._slow.stop()
        self._keeper.worker.abandon(self._call)
        self._call = None

    def _show_progress(self) -> None:
        self.slot.put(QWidget())  # the last answer is about other choices
        self._waiting.show()

    def _advance(self, share: float) -> None:
        self.bar.setValue(int(100 * share))

    def _fail(self, problem: Problem) -> None:
        self._show(
            explaining.Answer([], [Paragraph(problem.message, "warning")]), problem.code == "forgotten"
        )

    def _show(self, answer: explaining.Answer, offers_run: bool = False) -> None:
        self._call, self.is_answered = None, True
        self._slow.stop()
        self._waiting.hide()
        parts = widgets(answer.blocks, self._opener)
        if offers_run:
            parts.append(line := QWidget())
            line.setLayout(packed(button := QPushButton(tr("Run Again")), None))
            button.clicked.connect(lambda: self._keeper.run_again())
        self.slot.put(stack(parts))
        if answer.choices and self.choosers.content is None:
            boxes = [chooser(choice.title, choice.options, choice.picked) for choice in answer.choices]
            for choice, (_title, box) in zip(answer.choices, boxes, strict=True):
                self._picks[choice.key] = choice.picked
                box.currentIndexChanged.connect(partial(self.pick, choice.key))
            row = QWidget()
            column(row).addLayout(captioned(*boxes))
            self.choosers.put(row)
            self.choosers.show()


class RowView(QWidget):
    """Predictions, beside what pushed the chosen one."""

    def __init__(self, table: ExampleSet, positions: np.ndarray | None, answer: AnswerView) -> None:
        super().__init__()
        self._positions, self.answer = positions, answer
        ranks = {
            name: next((rank for rank, lead in enumerate(_FIRST) if role.startswith(lead)), len(_FIRST))
            for name, role in table.roles.items()
        }
        table = table.having(sorted(table.columns, key=lambda c: ranks.get(c.name, len(_FIRST))))
        self.grid = TitledTable(ExampleModel(table), tr("Choose a row"), fill=True, numbered=True)
        view = self.grid.view
        column(self).addWidget(SplitPane(page([self.grid]), page([answer]), view.sizeHint().width()))
        view.offer_rows(self._explain)

    def choose(self, row: int) -> None:
        """`row` counts in the table, however it is sorted."""
        order = self.grid.view.cells.order
        self.grid.view.selectRow(row if order is None else int(np.argmax(order == row)))

    def _explain(self, row: int) -> None:
        self.answer.pick("row", row if self._positions is None else int(self._positions[row]))


def _topic_page(keeper: ModelKeeper, value: Value, ticket: Ticket, topic: str, opener: Opener) -> QWidget:
    answer = AnswerView(keeper, ticket, topic, opener)
    if topic != ROW:
        return page([answer])
    if isinstance(value, Performance):
        value = value.evidence.examples(np.arange(len(value.evidence.rows.truth)))
    assert isinstance(value, ExampleSet)
    return RowView(value, ticket.positions, answer)


class ExplainView(TabsView):
    def __init__(self, keeper: ModelKeeper, value: Value, opener: Opener) -> None:
        super().__init__()
        assert value.ticket
        self._topics = value.ticket.topics
        for topic in self._topics:
            self.add(
                Slot(partial(_topic_page, keeper, value, value.ticket, topic, opener)), TOPICS[topic].title
            )
        self.setTabBarAutoHide(True)

    def explain_row(self, row: int) -> None:
        self.setCurrentIndex(self._topics.index(ROW))
        if view := self.findChild(RowView):
            view.choose(row)


def explaining_rows(value: Value, opener: Opener) -> Opener:
    """An opener by which the rows behind a Performance's count or round can be explained one by one."""
    if not (isinstance(value, Performance) and (ticket := value.ticket) and ROW in ticket.topics):
        return opener

    def open_value(name: str, opened: Value) -> None:
        if isinstance(opened, ExampleSet):
            opened.ticket = Ticket(ticket.key, (ROW,), value.evidence.positions_of(opened))
        opener(name, opened)

    return open_value
