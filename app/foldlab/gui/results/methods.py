"""The Methods tab: the paragraph in either language, to copy."""

from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from foldlab.document import Document
from foldlab.engine import Results
from foldlab.gui.results.parts import chooser, label, packed, page
from foldlab.gui.widgets import column
from foldlab.language import LANGUAGES, language
from foldlab.messages import Words, _, in_language, tr
from foldlab.report.methods import methods
from foldlab.report.text import printable
from foldlab.values.blocks import Block, Paragraph


def methods_page(results: Results, document: Document, index: int) -> QWidget:
    return page([MethodsView(methods(results, document, index))])


class MethodsView(QWidget):
    def __init__(self, paragraph: Words) -> None:
        super().__init__()
        self._paragraph = paragraph
        title, self.box = chooser(_("Language"), list(LANGUAGES.values()), list(LANGUAGES).index(language()))
        self.copy = QPushButton(tr("Copy"))
        self.text = label("")
        note = _("Written from the operators that ran and led to this result. Add where the data come from.")
        column(
            self,
            spacing=12,
            parts=[packed(title, self.box, self.copy, None), self.text, label(note, "muted")],
        )
        self.setMaximumWidth(820)
        self.box.currentIndexChanged.connect(self._show)
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(self.text.text()))
        self._show()

    def _show(self) -> None:
        self.text.setText(printable(in_language(self._paragraph, list(LANGUAGES)[self.box.currentIndex()])))

    def shown_blocks(self) -> list[Block]:
        return [Paragraph(self.text.text())]
