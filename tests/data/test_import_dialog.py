import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton, QToolButton, QWidget

from foldlab.datafiles.label_choice import preview_and_label
from foldlab.datafiles.preview import preview
from foldlab.gui.editor import Editor
from foldlab.gui.importing import add_file, import_data, mend_data, use_own_data
from foldlab.gui.importing.dialog import ImportDialog
from foldlab.gui.importing.tables import NAME, ROLE, TYPE
from foldlab.gui.inspector import Inspector
from foldlab.gui.panels.parameters import ParameterPanel
from foldlab.values import Column, ExampleSet
from foldlab.values.export import write_excel
from support.files import columns
from support.forms import pick, type_in
from support.processes import op, process
from support.window import LEFT, answering, choosing

POLISH = "Pomiary\nwaga;wzrost;chory\n60,5;170;0\n80,25;182;1\n71;166;0\n90;175;1\n"


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


@pytest.fixture
def data(tmp_path):
    (tmp_path / "d.csv").write_text(POLISH, encoding="utf-8")
    return tmp_path / "d.csv"


def editing(folder, kind="read_csv", **settings):
    return Editor(process(op(kind, "Read", **settings), wires=["Read.output > result 1"], folder=folder))


def ready(step):
    """An answer that waits for the preview."""
    return lambda dialog: False if getattr(dialog, "busy", True) else step(dialog)


def enter(dialog):
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)


def click_cell(dialog, row, section, offset=20):
    rect = dialog.columns_view.visualRect(dialog.columns.index(row, section))
    QTest.mouseClick(
        dialog.columns_view.viewport(), LEFT, pos=QPoint(rect.left() + offset, rect.center().y())
    )


def test_enter_on_cancel_imports_nothing(parent, worker, data):
    def cancel(dialog):
        (button,) = (each for each in dialog.findChildren(QPushButton) if each.text() == "Cancel")
        QTest.keyClick(button, Qt.Key.Key_Return)

    editor = editing(data.parent)
    before = editor.document
    with answering(choosing(data), ready(cancel)):
        assert not import_data(parent, editor, worker, "Read")
    assert editor.document is before


def test_enter_takes_the_proposed_label_and_saves_what_was_detected(parent, worker, data):
    editor = editing(data.parent)
    before = editor.document
    with answering(choosing(data), ready(enter)):
        assert import_data(parent, editor, worker, "Read")
    saved = editor.document.nodes["Read"].settings
    keys = (
        "csv_file",
        "encoding",
        "column_separators",
        "decimal_character",
        "starting_row",
        "first_row_as_names",
    )
    assert [saved[key] for key in keys] == ["d.csv", "UTF-8", ";", ",", "2", "true"]
    results = editor.process.run()
    assert (results[0].label.name, results[0].label.values, results.warnings) == ("chory", ("0", "1"), ())
    editor.history.undo()
    assert editor.document == before


def test_correcting_columns_and_label(parent, worker, data):
    editor = editing(data.parent, csv_file="d.csv")

    def retype(dialog):
        click_cell(dialog, 1, TYPE)
        pick(dialog.columns_view.findChild(QComboBox), "nominal")

    def look(dialog):
        assert dialog.rows.index(1, 0).data() == "80.25"
        assert dialog.label.about.text() == "Numbers: for regression."
        QTest.mouseClick(dialog.confirm, LEFT)

    steps = [lambda d: pick(d.label.combo, "waga"), retype, lambda d: click_cell(d, 2, NAME, 10), look]
    with answering(*map(ready, steps)):
        assert import_data(parent, editor, worker, "Read")
    table = editor.process.run()[0]
    assert columns(table) == {"waga": [60.5, 80.25, 71, 90], "wzrost": ["170", "182", "166", "175"]}
    assert (table.roles, editor.history.count()) == ({"waga": "label"}, 1)


def test_correcting_the_header_and_cancelling(parent, worker, data):
    editor = editing(data.parent, csv_file="d.csv")

    def look(dialog):
        assert dialog.rows.index(0, 0).data() == "waga"
        assert dialog.label.name == "att3"
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    with answering(ready(lambda d: QTest.keyClick(d.form.header, Qt.Key.Key_Space)), ready(look)):
        assert not import_data(parent, editor, worker, "Read")
    assert editor.history.count() == 0


def test_correcting_saved_settings_renews_the_names_and_types(parent, worker, tmp_path):
    (tmp_path / "d.csv").write_text("płeć;x\nK;1,5\nM;2,5\n", encoding="cp1250")
    wrong = [("0", "p³eæ.true.polynominal.label"), ("1", "x.true.polynominal.attribute")]
    stated = {"encoding": "windows-1252", "decimal_character": ".", "data_set_meta_data_information": wrong}
    editor = editing(tmp_path, csv_file=r"C:\old\d.csv", **stated)
    steps = [
        lambda d: pick(d.form.encoding, "windows-1250"),
        lambda d: pick(d.form.decimal, "comma  1,5"),
        enter,
    ]
    with answering(*map(ready, steps)):
        assert import_data(parent, editor, worker, "Read")
    results = editor.process.run()
    assert (columns(results[0]), results.warnings) == ({"płeć": ["K", "M"], "x": [1.5, 2.5]}, ())


def test_a_type_that_does_not_fit_is_explained_and_not_imported(parent, worker, tmp_path):
    (tmp_path / "d.csv").write_text("n,c\n1,a\n<b>x</b>,b\n3,a\n", encoding="utf-8")
    editor = editing(
        tmp_path, csv_file="d.csv", data_set_meta_data_information=[("0", "n.true.real.attribute")]
    )

    def look(dialog):
        assert '"<b>x</b>" in row 2' in dialog.message.text()
        enter(dialog)
        assert dialog.isVisible() and not dialog.confirm.isEnabled()
        QTest.keyClick(dialog.lenient, Qt.Key.Key_Space)

    with answering(ready(look), ready(lambda d: QTest.mouseClick(d.confirm, LEFT))):
        assert import_data(parent, editor, worker, "Read")
    assert editor.process.run()[0]["n"].tolist() == [1, None, 3]


def test_a_dropped_workbook_becomes_read_excel(parent, worker, tmp_path):
    table = ExampleSet([Column.of_texts("class", ["a", "b"]), Column.of_numbers("x", [1.5, 2.5])])
    write_excel(table, tmp_path / "d.xlsx")
    editor = Editor(process(folder=tmp_path))
    with answering(ready(enter)):
        assert add_file(parent, editor, worker, tmp_path / "d.xlsx")
    node = editor.document.nodes[editor.selection[0]]
    assert (node.kind, editor.history.count()) == ("read_excel", 1)
    assert node.settings["data_set_meta_data_information"].items[0] == ("0", "class.true.binominal.label")


def test_missing_data_and_then_its_label_are_asked_for(parent, worker, data):
    document = process(
        op("retrieve", "Read", repository_entry="//Repository/gone"),
        op("naive_bayes", "Bayes"),
        wires=["Read.output > Bayes.training set", "Bayes.model > result 1"],
        folder=data.parent,
    )
    editor = Editor(document)
    for code, answer in (("missing-data", choosing(data)), ("no-label", ready(enter))):
        problem = editor.process.attempt().error
        assert problem.code == code
        with answering(answer):
            assert mend_data(parent, editor, worker, problem)
    assert editor.process.run()[0].label.name == "chory"


def test_a_lesson_takes_the_teachers_files_in_one_step(parent, worker, tmp_path):
    for name in ("MyTrain.csv", "MyTest.csv"):
        (tmp_path / name).write_text(POLISH, encoding="utf-8")
    label = [("2", "class.true.polynominal.label")]
    document = process(
        op("read_csv", "B", csv_file="//Samples/data/SimpleTest", data_set_meta_data_information=label),
        op("read_csv", "A", csv_file="//Samples/data/SimpleTrain", data_set_meta_data_information=label),
        wires=["A.output > result 1", "B.output > result 2"],
    )
    editor = Editor(document)

    def type_and_confirm(dialog):
        QTest.keyClicks(dialog.fields[0], str(tmp_path / "MyTrain.csv"))
        QTest.keyClick(dialog.fields[0], Qt.Key.Key_Return)

    QTimer.singleShot(0, lambda: type_and_confirm(QApplication.activeModalWidget()))
    assert use_own_data(parent, editor, worker)
    assert editor.document.nodes["B"].settings["csv_file"].endswith("MyTest.csv")
    assert [table.label.values for table in editor.process.run()] == [("0", "1")] * 2
    assert editor.history.count() == 1


def test_retrieve_offers_the_samples(qtbot, worker, tmp_path):
    editor = editing(tmp_path, "retrieve")
    editor.select(["Read"])
    qtbot.addWidget(panel := ParameterPanel(editor, Inspector(editor, worker)))
    panel.show()
    [button] = [b for b in panel.findChildren(QToolButton) if b.accessibleName() == "Choose a sample…"]
    QTest.mouseClick(button, LEFT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert editor.process.run()[0].label.name == "Play"


def test_an_early_enter_is_forgotten_when_the_file_cannot_be_read(qtbot, parent, worker, data):
    dialog = ImportDialog(parent, worker, editing(data.parent, csv_file="absent.csv").document, "Read")
    dialog.show()
    enter(dialog)
    qtbot.waitUntil(lambda: not dialog.busy)
    type_in(dialog.file, data.name, enter=False)
    dialog.file.editingFinished.emit()
    qtbot.waitUntil(lambda: not dialog.busy)
    assert dialog.isVisible() and dialog.label.name == "chory"


def warnings_after(parent, worker, folder, text, *steps):
    (folder / "d.csv").write_text(text, encoding="utf-8")
    editor = editing(folder, csv_file="d.csv")
    with answering(*map(ready, [*steps, lambda d: QTest.mouseClick(d.confirm, LEFT)])):
        assert import_data(parent, editor, worker, "Read")
    return editor, [warning.code for warning in editor.process.run().warnings]


def tick(name):
    return lambda dialog: QTest.mouseClick(getattr(dialog, name), LEFT, pos=QPoint(8, 8))


def choose(row, section, text):
    def step(dialog):
        click_cell(dialog, row, section)
        pick(dialog.columns_view.findChild(QComboBox), text)

    return step


STRAY = "n,c\n1,a\nbrak,b\n3,a\n"


@pytest.mark.parametrize(
    ("text", "steps", "codes"),
    [
        (STRAY, [], ["stray-values"]),
        (STRAY, [tick("lenient")], []),
        (STRAY, [tick("settle")], []),
        ("n,c\n15%,a\n20%,b\n5%,a\n", [choose(0, TYPE, "real")], []),
        ("n,c\n1,a\n2,N/A\n3,b\n", [], ["missing-as-value"]),
        ("n,c\n1,a\n2,N/A\n3,b\n", [tick("na_missing")], []),
    ],
)
def test_only_a_doubt_that_was_left_open_comes_back(parent, worker, tmp_path, text, steps, codes):
    assert warnings_after(parent, worker, tmp_path, text, *steps)[1] == codes


def test_a_settled_warning_comes_back_when_the_file_changes(parent, worker, tmp_path):
    editor, codes = warnings_after(parent, worker, tmp_path, "n,x,c\n1,1,a\n2,2\n3,3,b\nTotal,6,\n")
    assert codes == []
    (tmp_path / "d.csv").write_text("n,x,c\n1,1\n2,2\n3,3,b\nTotal,6,\n", encoding="utf-8")
    assert [warning.code for warning in editor.process.run().warnings] == ["short-rows"]


def test_the_role_batch(parent, worker, tmp_path):
    text = "patient,x,c\nA,1,a\nA,2,b\nB,3,a\nB,4,b\n"
    editor, _codes = warnings_after(parent, worker, tmp_path, text, choose(0, ROLE, "batch"))
    assert editor.process.run()[0].roles == {"patient": "batch", "c": "label"}


def test_picking_a_file_in_the_form_offers_the_label(qtbot, worker, data):
    editor = editing(data.parent)
    editor.select(["Read"])
    qtbot.addWidget(panel := ParameterPanel(editor, Inspector(editor, worker)))
    panel.show()
    [button] = [b for b in panel.findChildren(QToolButton) if b.accessibleName() == "Choose a file…"]
    with answering(choosing(data), ready(enter)):
        QTest.mouseClick(button, LEFT)
    assert (editor.process.run()[0].label.name, editor.history.count()) == ("chory", 1)


@pytest.mark.parametrize(
    ("name", "header", "training", "label"),
    [
        ("new.csv", "x,port", "in the process", None),
        ("new.csv", "alive,x,port", "in the process", "alive"),
        ("new.csv", "x,port,zyje", "in the process", "zyje"),
        ("test.csv", "x,port", "beside", None),
        ("test.csv", "alive,x,port", "beside", "port"),
        ("MyTest.csv", "x,port", "", None),
        ("test.csv", "x,class", "", "class"),
        ("latest.csv", "x,port", "", "port"),
    ],
)
def test_an_unlabelled_test_file_gets_no_label(tmp_path, name, header, training, label):
    cells = {"alive": "0101", "x": "1234", "port": "ABAB", "zyje": "0101", "class": "pqpq"}
    for file, names in [(name, header), *[("train.csv", "alive,x,port")] * bool(training)]:
        rows = map(",".join, zip(*(cells[each] for each in names.split(",")), strict=True))
        (tmp_path / file).write_text("\n".join([names, *rows]), encoding="utf-8")
    labelled = [("0", "alive.true.binominal.label")]
    other = [op("read_csv", "Train", csv_file="train.csv", data_set_meta_data_information=labelled)]
    document = process(
        op("read_csv", "Read", csv_file=name), *other * (training == "in the process"), folder=tmp_path
    )
    assert preview_and_label(document, "Read", wanted=False)[1] == label
    assert preview_and_label(document, "Read", wanted=True)[1] is not None


def test_a_dropped_table_of_rapidminers_becomes_retrieve(parent, worker, tmp_path):
    path = shutil.copy(Path(__file__).parent / "rapidminer_tables" / "kind5.ioo", tmp_path / "t.ioo")
    editor = Editor(process(folder=tmp_path))
    with answering(ready(enter)):
        assert add_file(parent, editor, worker, path)
    node = editor.document.nodes[editor.selection[0]]
    assert (node.kind, preview(editor.document, node.name).reading.table.label.values) == (
        "retrieve",
        ("yes", "no"),
    )
