"""Names and values that look like markup, formulas or mathematics stay text all over the window."""

from matplotlib.text import Text
from PySide6.QtGui import Qt, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QTabWidget, QToolTip

from foldlab import Process
from foldlab.document import Place, edits
from foldlab.editing.rename import rename_all
from foldlab.gui.results.chart import ChartView
from foldlab.gui.results.export import complain
from foldlab.gui.results.table import TitledTable
from foldlab.gui.window.files import Source
from foldlab.report import figures
from support.forms import click
from support.gestures import Hand
from support.processes import op, process, validation
from support.window import answering, press, run

BOLD, FORMULA, MATHS = "<b>x</b>", "=1+1", "$a_b$"


def rendered(text, form=Qt.TextFormat.AutoText):
    document = QTextDocument()
    rich = form == Qt.TextFormat.RichText or (form == Qt.TextFormat.AutoText and Qt.mightBeRichText(text))
    (document.setHtml if rich else document.setPlainText)(text)
    return document.toPlainText()


def labels(parent):
    """What the labels and tooltips that mention the name show, which must be the name as it was written."""
    texts = [(label.text(), label.textFormat()) for label in parent.findChildren(QLabel)]
    texts += [(label.toolTip(), Qt.TextFormat.AutoText) for label in parent.findChildren(QLabel)]
    shown = [rendered(*each) for each in texts if BOLD in each[0] or "&lt;b&gt;x" in each[0]]
    assert all(BOLD in text for text in shown)
    return shown


def test_markup_stays_text(qtbot, window, tmp_path):
    rows = [f"{row % 7},{row % 2 + row / 50},{(BOLD, MATHS, FORMULA)[row % 3]}" for row in range(30)]
    (tmp_path / "data.csv").write_text("\n".join([f"{BOLD},{MATHS},{FORMULA}", *rows]), encoding="utf-8")
    document = process(
        op("read_csv", "Read", csv_file="data.csv"),
        op("set_role", "Role", attribute_name=FORMULA, target_role="label"),
        op("normalize", "Step"),
        validation(op("naive_bayes"), number_of_validations=3),
        wires=[
            "Read.output > Role.example set input",
            "Role.example set output > Step.example set input",
            "Step.example set output > Validation.training",
            "Validation.averagable 1 > result 1",
            "Validation.model > result 2",
        ],
        folder=tmp_path,
    )
    Process(rename_all(document, {"Step": BOLD, "Validation": MATHS})).save(tmp_path / "task.xml")
    window.files.open(tmp_path / "task.xml")
    qtbot.waitUntil(lambda: bool(window.design.problems.cards))
    hand = Hand(window.design.canvas)
    hand.click(hand.operator(BOLD))
    assert labels(window.design)
    for spot in (hand.operator(BOLD), hand.output("Read")):
        QToolTip.hideText()
        qtbot.waitUntil(lambda: not QToolTip.isVisible())
        hand.rest(spot)
        assert BOLD in rendered(QToolTip.text())

    assert run(qtbot, window)
    cells, drawn = set(), []
    for index in range(3):
        window.results.tabs.setCurrentIndex(index)
        page = window.results.tabs.currentWidget()
        for tabs in page.findChildren(QTabWidget):
            for inner in range(tabs.count()):
                tabs.setCurrentIndex(inner)
        for model in (grid.view.cells for grid in page.findChildren(TitledTable)):
            cells |= {model.index(row, 0).data() for row in range(model.rowCount())}
        drawn += [
            text for view in page.findChildren(ChartView) for text in figures.draw(view.block).findobj(Text)
        ]
    assert labels(window.results)
    assert {BOLD, FORMULA, MATHS} <= cells
    assert {text.get_parse_math() for text in drawn if MATHS in text.get_text()} == {False}


def test_names_stay_text_in_questions_buttons_menus_and_tabs(qtbot, window, task):
    name, editor, hand = "<b>x</b> &y", window.editor, Hand(window.design.canvas)
    escaped = name.replace("&", "&&")
    window.files.open(task.rename(task.with_name("R&D.xml")))
    editor.edit(f"Rename {name}", rename_all(editor.document, {"Validation": name}))
    assert window.commands["undo"].text() == f"&Undo: Rename {escaped}"
    [recent] = [menu for menu in window.findChildren(QMenu) if menu.title() == "Open &Recent"]
    recent.aboutToShow.emit()
    assert recent.actions()[0].text().endswith("R&&D.xml")

    hand.double_click(name)
    assert window.design.canvas.breadcrumb.buttons[name].text() == escaped
    run(qtbot, window)
    assert escaped in window.results.tabs.tabText(1)

    root = Place("Process")
    editor.edit("Cut", edits.disconnect(editor.document, root, editor.document.subprocess(root).wires[-1:]))
    run(qtbot, window)
    assert window.banner.buttons[0].text() == f"&Connect {escaped} and Run"

    editor.edit("Log", edits.add(editor.document, root, [op("log", "Log")]))
    window.show_page(window.design)
    editor.reveal("Log")
    click(window.design.parameters.rows["log"].field.add)
    menu = QApplication.activePopupWidget()
    assert escaped in [action.text() for action in menu.actions()]
    menu.close()

    def look(dialog):
        assert labels(dialog)
        dialog.reject()

    window.files.source = Source(name)
    with answering(look):
        press(window, "Ctrl+N")
    editor.edit("Rename", rename_all(editor.document, {"Read": name + "z"}))
    with answering(look):
        press(window, "Ctrl+U")
    with answering(look) as waiting:
        complain(window, name)
        qtbot.waitUntil(lambda: not waiting)
