"""What will fail or mislead, each with a fix where there is one."""

import time
from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QWidget

from foldlab.checks.findings import Finding
from foldlab.checks.fixes import Fix, fixes
from foldlab.datafiles.readers import file_parameter
from foldlab.gui import theme
from foldlab.gui.editor import Editor
from foldlab.gui.importing import import_data, mend_data
from foldlab.gui.inspector import Inspector
from foldlab.gui.widgets import (
    Glyph,
    Sentence,
    column,
    discard,
    drop_down,
    literal,
    outline,
    scrolling,
    tooltip,
)
from foldlab.messages import UserError, tr

LISTED = 40
BUTTON_WIDTH = 320
WIDE = 560
TURN_SECONDS = 0.01


class ProblemCard(QFrame):
    reveal_asked = Signal()

    def __init__(self, finding: Finding) -> None:
        super().__init__()
        self.finding = finding
        problem = finding.problem
        outline(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        severity = tr("Error") if problem.severity == "error" else tr("Warning")
        sign = Glyph(16, theme.sign(problem.severity))
        sign.setAccessibleName(severity)
        sign.setToolTip(severity)
        self.button = QPushButton()
        sentence = Sentence(f"<b>{escape(problem.operator or severity)}</b>: {escape(str(problem.message))}")
        sentence.setTextFormat(Qt.TextFormat.RichText)
        sentence.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(8, 3, 6, 3)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self._grid.addWidget(sign, 0, 0)
        self._grid.addWidget(sentence, 0, 1)
        self._wide: bool | None = None

    def arrange(self, wide: bool) -> None:
        """The button stands beside the sentence where there is room, and else below it."""
        if wide != self._wide:
            self._wide = wide
            self._grid.removeWidget(self.button)
            cell = (0, 2) if wide else (1, 1)
            self._grid.addWidget(self.button, *cell, Qt.AlignmentFlag.AlignLeft)

    def name_button(self, text: str) -> None:
        self.button.setText(
            literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, BUTTON_WIDTH))
        )
        self.button.setToolTip(tooltip(text))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.reveal_asked.emit()


class ProblemsPanel(QWidget):
    counted = Signal(int)
    focus_released = Signal()
    """The card that has the focus is about to go."""

    def __init__(self, editor: Editor, inspector: Inspector) -> None:
        super().__init__()
        self._editor = editor
        self._inspector = inspector
        self.cards: list[ProblemCard] = []
        self._unnamed: list[ProblemCard] = []
        self._mended: list[Finding] = []
        """Their cards stay until new findings come, and a second click must not apply the fix again."""
        self._later = QTimer(self, singleShot=True, interval=1)
        self._later.timeout.connect(self._name_buttons)
        self.remark = Sentence(role="muted")
        body = QWidget()
        self._list = column(spacing=3)
        column(body, spacing=6, margin=6, parts=[self._list, self.remark]).addStretch(1)
        column(self, parts=[scrolling(body)])
        inspector.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(300, 220)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for card in self.cards:
            card.arrange(self.width() >= WIDE)

    def _refresh(self) -> None:
        if self._inspector.current:
            self._mended.clear()
        findings = sorted(self._inspector.findings, key=lambda finding: finding.problem.severity != "error")
        if findings[:LISTED] != [card.finding for card in self.cards]:
            self._list_cards(findings[:LISTED])
        self._unnamed = self.cards[::-1]
        self._name_buttons()
        self.remark.say(tr("… and {count} more", count=len(findings) - LISTED) if findings[LISTED:] else "")
        self.counted.emit(len(findings))

    def _list_cards(self, findings: list[Finding]) -> None:
        """The card of a finding that is still there stays, since making cards is slow."""
        spare, self.cards = self.cards, []
        for index, finding in enumerate(findings):
            card = next((card for card in spare if card.finding == finding), None)
            if card:
                spare.remove(card)
                card.finding = finding  # its follow-ups may be newer
            self.cards.append(card or self._card(finding))
            self._list.insertWidget(index, self.cards[-1])
        for card in spare:
            if card.button is self.window().focusWidget():
                self.focus_released.emit()
            discard(card)

    def _name_buttons(self) -> None:
        """Finding a fix takes time in a large process, so the window gets its turn in between."""
        if not self._inspector.current:
            return  # new findings are on their way
        end = time.perf_counter() + TURN_SECONDS
        while self._unnamed and time.perf_counter() < end:
            card = self._unnamed.pop()
            title, _act = self._offer(card)
            card.name_button(title)
        if self._unnamed:
            self._later.start()

    def _card(self, finding: Finding) -> ProblemCard:
        card = ProblemCard(finding)
        card.reveal_asked.connect(partial(self._reveal, finding))
        card.button.clicked.connect(partial(self._act, card))
        card.arrange(self.width() >= WIDE)
        return card

    def _offer(self, card: ProblemCard) -> tuple[str, Callable[[], object]]:
        """What a card's button says and does, for the document as it is now: that may be newer than the finding."""
        finding, editor, worker = card.finding, self._editor, self._inspector.worker
        problem = finding.problem
        if problem.code == "missing-data":
            return tr("Find the file…"), partial(mend_data, self, editor, worker, problem)
        if self._lacks_file(finding):
            return tr("Choose the file…"), partial(import_data, self, editor, worker, problem.operator or "")
        offered = fixes(editor.plan, self._inspector.inspection, finding)
        if len(offered) > 1:
            title = tr("Choose the label…") if problem.code == "no-label" else tr("Choose a fix…")
            return title, partial(drop_down, card.button, partial(self._list_fixes, finding, offered))
        if offered:
            return str(offered[0].title), partial(self._apply, finding, offered[0])
        return tr("Show"), partial(self._reveal, finding)

    def _lacks_file(self, finding: Finding) -> bool:
        step = self._editor.plan.steps.get(finding.problem.operator or "")
        if step is None or not step.operator.read or finding.problem.code != "bad-parameter":
            return False
        return not step.node.settings.get(file_parameter(step.operator).key)

    def _reveal(self, finding: Finding) -> None:
        """A fault at the edge of a subprocess shows only from inside."""
        name = finding.problem.operator
        if name:
            (self._editor.enter if finding.problem.subprocess else self._editor.reveal)(name)

    def _act(self, card: ProblemCard, _checked: bool = False) -> None:
        if card.finding not in self._mended:
            _title, act = self._offer(card)
            act()

    def _list_fixes(self, finding: Finding, offered: list[Fix], menu: QMenu) -> None:
        for fix in offered:
            menu.addAction(literal(fix.title), partial(self._apply, finding, fix))

    def _apply(self, finding: Finding, fix: Fix) -> None:
        try:
            document, changed = fix.apply()
        except UserError as error:
            self._editor.said.emit(str(error))
            return
        self._editor.edit(str(fix.title), document)
        if not self._inspector.current:
            self._mended.append(finding)
        self._editor.reveal(changed)
