"""The Marking page: the class's table, and beside it the chosen entry with its points and comment."""

from PySide6.QtCore import QRegularExpression, QSignalBlocker, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QPalette, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QSplitter,
    QTableView,
    QWidget,
)

from foldlab.gui import theme
from foldlab.gui.results.parts import packed
from foldlab.gui.widgets import Sentence, column, row, scrolling, text_button
from foldlab.gui.window.lab.marks_model import COLUMNS, MAIN, SORTED_BY, MarksModel
from foldlab.gui.window.lab.passages import TextBox, excerpt_view
from foldlab.marking.marks import Mark
from foldlab.marking.summary import HEADINGS
from foldlab.marking.table import TableLine
from foldlab.messages import Problem, UserError, tr

SECONDS = 60


class MarkingPage(QWidget):
    unsaved = Signal(Problem)
    """The marks could not be written."""

    def __init__(self) -> None:
        super().__init__()
        self.model = MarksModel()
        self._sorted = QSortFilterProxyModel(self, sortRole=SORTED_BY, dynamicSortFilter=False)
        self._sorted.setSourceModel(self.model)
        self.status = Sentence()
        self.all_columns = QCheckBox(tr("All columns"))
        self.seconds = QSpinBox(minimum=1, maximum=86_400, value=SECONDS, suffix=" s")
        self.seconds.setPrefix(tr("limit") + " ")
        self.seconds.setToolTip(tr("The time limit for each process"))
        self.seconds.setAccessibleName(self.seconds.toolTip())
        self.again, self.answers = QPushButton(), QPushButton(tr("Model Answers…"))
        self.export, self.feedback = QPushButton(tr("Export Marks…")), QPushButton(tr("Write Feedback…"))
        controls = self.all_columns, self.seconds, self.again, self.answers, self.export, self.feedback
        bar = row(self.status, *controls, spacing=8, wide=self.status)
        bar.setContentsMargins(12, 8, 12, 8)
        splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        splitter.addWidget(self._make_table())
        splitter.addWidget(self._make_side())
        splitter.setSizes([885, 480])
        column(self, spacing=0, parts=[bar]).addWidget(splitter, 1)
        self.setFocusProxy(self.table)
        self.all_columns.toggled.connect(self._show_columns)
        self.model.modelReset.connect(self._begin)
        self.model.dataChanged.connect(self._show_entry)
        self._shown: object = None

    def _make_table(self) -> QWidget:
        table = self.table = QTableView(
            alternatingRowColors=True, showGrid=False, wordWrap=False, tabKeyNavigation=False
        )
        table.setAccessibleName(tr("Submissions"))
        table.setModel(self._sorted)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(24)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        table.selectionModel().currentRowChanged.connect(self._choose)
        return table

    def _make_side(self) -> QWidget:
        side = theme.styled(QFrame(minimumWidth=320), "paper")
        self.heading, self._area = Sentence(role="heading"), scrolling()
        self._area.setBackgroundRole(QPalette.ColorRole.Base)
        self.open = text_button("workflow", tr("Open the Process"))
        self.points = QLineEdit(maximumWidth=70, accessibleName=tr("Points"))
        self.points.setValidator(
            QRegularExpressionValidator(QRegularExpression(r"-?[0-9]{0,6}([.,][0-9]{0,3})?"))
        )
        self.points.textEdited.connect(self._give)
        self.points.returnPressed.connect(self._go_on)
        self.comment = TextBox("", tr("Comment"), tr("A comment for the student"), 3)
        self.comment.textChanged.connect(self._give)
        hint = theme.styled(QLabel(tr("Enter goes to the next")), "muted")
        points = packed(QLabel(tr("Points")), self.points, hint, None, self.open)
        layout = column(side, spacing=6, margin=10, parts=[self.heading, self._area, points, self.comment])
        layout.setStretchFactor(self._area, 1)
        return side

    @property
    def line(self) -> TableLine | None:
        index = self._sorted.mapToSource(self.table.currentIndex())
        return self.model.lines[index.row()] if index.isValid() else None

    def _begin(self) -> None:
        self._show_columns()
        self.table.selectRow(0)
        self._choose()

    def _show_columns(self) -> None:
        """Without lab books, the score takes the place of what only they have."""
        books = any(line.submission.handed for line in self.model.lines)
        brief = (
            list(MAIN)
            if books
            else ["student", "task", "points", "mistakes", "same_as", "validation", "scores"]
        )
        for at, name in enumerate(COLUMNS):
            self.table.setColumnHidden(at, name not in brief and not self.all_columns.isChecked())
            self.table.setColumnWidth(at, MAIN.get(name, 130))

    def _choose(self) -> None:
        line, marks = self.line, self.model.marks
        with QSignalBlocker(self.comment):
            self.comment.setPlainText(marks.of(line).comment if line and marks else "")
        self.points.setText(self.model.text(line, "points") if line else "")
        for widget in (self.points, self.comment):
            widget.setEnabled(line is not None)
        self._show_entry()

    def _show_entry(self) -> None:
        line = self.line
        if (shown := line and (line, line.row)) == self._shown:
            return
        self._shown = shown
        self.open.setEnabled(
            bool(line and not line.submission.fault and (line.submission.entry or not line.submission.handed))
        )
        self.heading.say(
            " · ".join(dict.fromkeys(self.model.text(line, name) for name in ("student", "task")))
            if line
            else ""
        )
        self._area.setWidget(body := self._entry_view(line) if line else QWidget())
        body.setAutoFillBackground(False)

    def _entry_view(self, line: TableLine) -> QWidget:
        row, handed, entry, view = line.row, line.submission.handed, line.submission.entry, QWidget()
        layout = column(view, spacing=6)

        def say(text: object, role: str = "") -> None:
            layout.addWidget(Sentence(str(text), role))

        for finding in row.findings():
            say(finding, "" if finding == row.agreement else "warning")
        if row.same_as:
            say(tr("The same as: {names}", names=self.model.text(line, "same_as")), "warning")
        if handed and entry:
            say(tr("Conclusion"), "heading")
            say(row.conclusion or entry.conclusion or tr("(none)"))
            for answer in line.task.answers if line.task else ():
                if answer.conclusion.strip():
                    say(tr("Your model conclusion: {text}", text=answer.conclusion), "muted")
            layout.addWidget(excerpt_view(entry.excerpt, handed.folder))
        for name in ("scores", "validation", "settings", "learners", "data") if not entry else ("settings",):
            if text := self.model.text(line, name):
                say(f"{HEADINGS[name]}: {text}", "muted")
        layout.addStretch()
        return view

    def _give(self) -> None:
        line, marks, text = self.line, self.model.marks, self.points.text().replace(",", ".")
        if line and marks:
            try:
                marks.give(line, Mark(float(text) if text.strip("-.") else None, self.comment.toPlainText()))
            except UserError as error:
                self.unsaved.emit(error.problem)
            self.model.redraw()

    def _go_on(self) -> None:
        self.table.selectRow(min(self.table.currentIndex().row() + 1, self._sorted.rowCount() - 1))
        self.points.setFocus()
        self.points.selectAll()
