"""The dialog's choice of the label, with what that column holds."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from foldlab.catalog import parse_number
from foldlab.gui import theme
from foldlab.gui.widgets import Combo, row
from foldlab.messages import ngettext, tr
from foldlab.names import name_list
from foldlab.values import Column, ExampleSet


class LabelBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.combo = Combo()
        self.combo.setMinimumWidth(220)
        self.classes = QCheckBox(tr("Its numbers are &classes"))
        self.classes.hide()
        self.about = theme.styled(QLabel(textFormat=Qt.TextFormat.PlainText, minimumWidth=1), "muted")
        title = titled(tr("&Label (the column to predict)"), self.combo)
        row(title, self.combo, self.classes, self.about, parent=self, spacing=10, wide=self.about)

    @property
    def name(self) -> str:
        """Empty for no label."""
        return self.combo.currentData() or ""

    def show_table(self, table: ExampleSet) -> None:
        label = table.with_role("label")
        names = [(tr("(no label)"), ""), *((name, name) for name in table.names)]
        self.combo.offer(names, "" if label is None else label.name)
        values = () if label is None else label.values
        coded = bool(values) and all(parse_number(text) is not None for text in values)
        self.classes.setVisible(coded or (label is not None and label.is_numeric))
        self.classes.setChecked(coded)
        self.about.setText("" if label is None else _about(label))


def _about(label: Column) -> str:
    if not label.is_nominal:
        return tr("Numbers: for regression.")
    counts = Counter(text for text in label.tolist() if text is not None)
    if not counts:
        return ""
    shown = name_list((f"{' '.join(text.split())[:24]} ({count})" for text, count in counts.most_common()), 4)
    return str(ngettext("{n} class: {classes}", "{n} classes: {classes}", len(counts), classes=shown))


def titled(title: str, field: QWidget, role: str = "heading") -> QLabel:
    label = theme.styled(QLabel(title), role)
    label.setBuddy(field)
    return label
