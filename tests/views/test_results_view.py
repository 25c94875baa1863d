"""The Results view, driven by mouse and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QMessageBox, QPushButton, QTabBar, QTabWidget

from foldlab.engine import Results
from foldlab.gui import theme
from foldlab.gui.file_dialogs import Chosen
from foldlab.gui.results import ResultsView, export
from foldlab.gui.results.blocks import AlternativesView
from foldlab.gui.results.chart import ChartView
from foldlab.gui.results.comparison import ComparisonView
from foldlab.gui.results.confusion import ConfusionView, RocView
from foldlab.gui.results.fold_map import FoldMapView
from foldlab.gui.results.pages import CollectionView, PlotView
from foldlab.gui.results.parts import Folded
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.tree import TreeView
from foldlab.messages import Problem, _
from foldlab.values import Collection, Described, ExampleSet, LogTable, showing, tab
from foldlab.values.blocks import Branch, Paragraph, Section, Tree
from support.blobs import blobs
from support.processes import apply, op, process, table, validation
from support.scored import scored, tricky_table, validated
from support.window import click_tab

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def view(qtbot):
    view = ResultsView()
    qtbot.addWidget(view)
    view.resize(1366, 640)
    with qtbot.waitActive(view):
        view.show()
        view.activateWindow()
    return view


def show(view, *values, warnings=(), **settings):
    results = Results(values, tuple(f"Op{index}" for index in range(len(values))), tuple(warnings))
    view.add_run(results.portable(), process(validation(op("naive_bayes"), **settings)))
    if view.tabs.tabText(view.tabs.currentIndex()) == "Summary":
        click_tab(view, view.tabs.tabText(1))


def seen(view, kind):
    QApplication.processEvents()
    return [widget for widget in view.findChildren(kind) if widget.isVisible()]


def labels(view):
    return [label.text() for label in seen(view, QLabel)]


def click_cell(grid, row, column, double=False):
    cells = grid.view
    point = cells.visualRect(cells.cells.index(row, column)).center()
    QTest.mouseClick(cells.viewport(), LEFT, pos=point)
    if double:
        QTest.mouseDClick(cells.viewport(), LEFT, pos=point)


def click_header(grid, column):
    header = grid.view.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(column) + header.sectionSize(column) // 2)
    QTest.mouseClick(header.viewport(), LEFT, pos=point)


def shown(grid, column):
    model = grid.view.cells
    return [model.index(row, column).data() for row in range(model.rowCount())]


def drawn(qtbot, view):
    (chart,) = seen(view, ChartView)
    qtbot.waitUntil(lambda: chart.is_drawn)
    return chart


def test_a_performance_opens_on_its_headline_and_builds_nothing_else(view):
    performance = validated()
    show(view, performance, blobs())
    assert f"{performance.main.value:.1%} ± {100 * performance.main.std:.1f}" in labels(view)
    assert not seen(view, ChartView) and view.tabs.widget(2).content is None


def test_a_run_opens_on_its_summary_and_tells_what_is_on_screen(view):
    performance = validated()
    view.add_run(Results((performance,), ("V",)), process())
    QApplication.processEvents()
    sentence, chart = view.on_screen().blocks
    assert sentence.text.startswith("Accuracy is 75.0% ± 14.2") and chart.y_range
    seen(view, ChartView)[0].zoom.trigger()
    assert view.on_screen().blocks[1].y_range is None
    click_tab(view, "Performance")
    click_tab(view, "Classes")
    shown = view.on_screen()
    assert shown.value is performance and str(shown.blocks[1].title).startswith("Each class")


def test_a_run_is_renamed_and_a_refresh_replaces_only_an_unnamed_refresh(view):
    def refresh():
        view.add_run(Results((scored([1], [1]),), ("V",)), process(), refresh=True)

    refresh()
    refresh()
    view.bar.rename.trigger()
    QTest.keyClicks(view.bar.name, "no scaling\r")
    view.bar.rename.trigger()
    QTest.keyClicks(view.bar.name, "typo")
    QTest.keyClick(view.bar.name, Qt.Key.Key_Escape)
    assert view.bar.runs.isVisible() and view.bar.runs.currentText().startswith("no scaling")
    refresh()
    assert [str(run.name) for run in view.history.runs] == ["no scaling", "Run 2"]


def test_a_plug_in_adds_a_tab_to_tables_and_details_stay_folded(view, monkeypatch):
    monkeypatch.setattr(showing, "_tabs", [])
    tab(ExampleSet, "Mine")(lambda table: [Section("More", [Paragraph(f"{len(table)} here")], folded=True)])
    show(view, blobs(7))
    click_tab(view, "Mine")
    assert "7 here" not in labels(view)
    seen(view, Folded)[0].toggle.trigger()
    assert "7 here" in labels(view) and "7 here" in blobs(7)._repr_html_()


def test_a_cell_of_the_matrix_opens_its_rows_in_a_tab_that_closes(view):
    performance = validated()
    show(view, performance)
    click_cell(seen(view, ConfusionView)[0], 0, 2, double=True)
    (rows,) = seen(view, TitledTable)
    names = rows.view.cells.header
    assert len(shown(rows, 0)) == performance.evidence.rows.confusion[1, 0] > 0
    assert set(shown(rows, names.index("y"))) == {"class 1"}
    assert set(shown(rows, names.index("prediction(y)"))) == {"class 0"}
    QTest.mouseClick(view.tabs.tabBar().tabButton(2, QTabBar.ButtonPosition.RightSide), LEFT)
    assert view.tabs.count() == 2
    (matrix,) = seen(view, ConfusionView)
    QTest.keyClick(matrix.view, Qt.Key.Key_Return)
    assert view.tabs.count() == 3


def test_the_threshold_moves_the_matrix(view, qtbot):
    show(view, scored([1, 0, 1, 0, 0], [1, 1, 1, 0, 0], scores=[0.9, 0.8, 0.7, 0.4, 0.1]))
    click_tab(view, "ROC")
    (roc,) = seen(view, RocView)

    def called_positive():
        return shown(roc.matrix, 1)[0], shown(roc.matrix, 2)[0]

    assert called_positive() == ("2", "1")
    QTest.keyClick(roc.slider, Qt.Key.Key_Right)
    assert called_positive() == ("1", "1") and roc.threshold.value() == 0.8
    roc.threshold.selectAll()
    QTest.keyClicks(roc.threshold, "0\r")
    assert called_positive() == ("2", "3")
    chart = drawn(qtbot, view)
    QTest.mouseClick(chart, LEFT, pos=chart.place(0.02, 0.48).toPoint())
    assert called_positive() == ("1", "0")


def test_a_round_of_the_fold_map_opens_its_predictions_and_model(view, qtbot):
    performance = validated(number_of_validations=3)
    show(view, performance)
    click_tab(view, "Fold map")
    chart, (folds,) = drawn(qtbot, view), seen(view, FoldMapView)
    QTest.mouseClick(chart, LEFT, pos=chart.place(10, 2).toPoint())
    assert f"{performance.main.rounds[2]:.1%}" in folds.facts.text()
    QTest.mouseClick(folds.open_predictions, LEFT)
    assert shown(seen(view, TitledTable)[0], 0) == [
        str(row + 1) for row in performance.evidence.round(2).origin.rows
    ]
    QTest.mouseClick(folds.open_model, LEFT)
    assert view.tabs.tabText(view.tabs.currentIndex()) == "Naive Bayes model (round 3)"
    assert shown(seen(view, TitledTable)[0], 2)[0] == f"{performance.models[2].json()['priors'][0]:.3f}"


def test_a_table_sorts_with_missing_values_last_and_copies_as_shown(view):
    show(view, table(x=[2.0, None, 10.0], y=["b", "=1+1", "C"], roles={"y": "label"}))
    (grid,) = seen(view, TitledTable)
    assert grid.view.cells.headerData(1, Qt.Orientation.Horizontal) == "y\nlabel, nominal"
    for expected in (["2", "10", "?"], ["10", "2", "?"], ["2", "?", "10"]):
        click_header(grid, 0)
        assert shown(grid, 0) == expected
    click_header(grid, 1)
    grid.view.setFocus()
    QTest.keyClick(grid.view, Qt.Key.Key_A, CONTROL)
    QTest.keyClick(grid.view, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "x\ty\n\t'=1+1\n2\tb\n10\tC\n"
    click_cell(grid, 2, 0)
    QTest.keyClick(grid.view, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "10\n"


@pytest.mark.parametrize(("kind", "text"), [(0, 'x,y\n0.5,"\'=1+1"\n'), (1, 'x;y\n0,5;"\'=1+1"\n')])
def test_a_table_exports(view, tmp_path, monkeypatch, kind, text):
    monkeypatch.setattr(export, "ask_to_export", lambda *_: Chosen(tmp_path / "t.csv", kind))
    show(view, table(x=[0.5], y=["=1+1"]))
    seen(view, TitledTable)[0].export_action.trigger()
    assert (tmp_path / "t.csv").read_text(encoding="utf-8-sig") == text


def test_a_matrix_exports_and_a_failure_is_a_sentence(view, tmp_path, monkeypatch):
    show(view, scored([0, 0, 1, 1], [0, 1, 1, 1]))
    for path in (tmp_path / "m.csv", tmp_path / "absent" / "m.csv"):
        monkeypatch.setattr(export, "ask_to_export", lambda *_, path=path: Chosen(path, 0))
        seen(view, ConfusionView)[0].export_action.trigger()
    assert (tmp_path / "m.csv").read_text(encoding="utf-8-sig").splitlines()[1::2] == [
        "pred. N,1,0,1",
        "class recall,0.5,1,",
    ]
    assert "could not be written" in view.findChild(QMessageBox).text()


def test_a_log_plots_any_column_and_saves_the_plot(view, tmp_path, monkeypatch):
    show(view, LogTable("Log", table(k=[1, 2, 3], score=[0.5, 0.7, 0.9]).columns, {"k": "k"}))
    _data, summary = seen(view, TitledTable)
    assert (shown(summary, 0), shown(summary, 1)) == (["score"], ["0.700 ± 0.200"])
    assert str(seen(view, ChartView)[0].block.title) == "How score depends on k"
    boxes = {box.accessibleName(): box for box in seen(view, PlotView)[0].findChildren(QComboBox)}
    QTest.keyClick(boxes["against"], Qt.Key.Key_Up)
    (chart,) = seen(view, ChartView)
    assert str(chart.block.title) == "How score depends on row"
    monkeypatch.setattr(
        export, "ask_to_export", lambda _parent, _title, suffix, _kinds: Chosen(tmp_path / f"p.{suffix}", 0)
    )
    chart.save_png.trigger()
    chart.save_svg.trigger()
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG") and b"<svg" in (
        tmp_path / "p.svg"
    ).read_bytes()


def test_a_model_has_a_plot_for_each_column_that_follows_the_theme(view, qtbot):
    show(view, apply("naive_bayes", {"training set": blobs()})["model"])
    QTest.keyClick(seen(view, AlternativesView)[0].box, Qt.Key.Key_Down)
    assert drawn(qtbot, view).block.title == "x1"
    theme.choose("dark")
    try:
        assert drawn(qtbot, view).grab().toImage().pixelColor(2, 60) == QColor(theme.DARK.base)
    finally:
        theme.choose("light")


def test_a_collection_lists_scores_and_opens_the_chosen_item(view):
    items = tuple(scored([1] * 4, [1] * (index % 5) + [0] * (4 - index % 5)) for index in range(3000))
    show(view, Collection((Collection(items[:2]), Collection(items[2:]))))
    grid = seen(view, CollectionView)[0].grid
    assert shown(grid, 0)[1:3] == ["1; 2", "2; 1"]
    QTest.keyClick(grid.view, Qt.Key.Key_Down)
    assert "25.0%" in labels(view)
    click_header(grid, 1)
    click_header(grid, 1)
    click_cell(grid, 0, 0)
    assert labels(view).count("100.0%") == 2  # the score and the baseline


def test_a_large_tree_is_drawn_from_the_chosen_node(view):
    branch = Branch("leaf")
    for level in range(9):
        branch = Branch(f"x{level}", children=[branch, Branch("leaf")])
    show(view, Described("Tree", [Tree("", branch)], {}))
    (tree,) = seen(view, TreeView)
    tree.outline.setCurrentItem(tree.outline.topLevelItem(0))
    QTest.keyClick(tree.outline, Qt.Key.Key_Down)
    assert tree.chart.block.root.label == "x7"


@pytest.mark.usefixtures("view")
def test_a_tree_shrinks_to_a_narrow_pane():
    drawn = TreeView(Tree("", Branch("root", children=[Branch("leaf") for _leaf in range(6)])))
    drawn.resize(460, 400)
    drawn.show()
    narrow = drawn.chart.size()
    drawn.resize(1000, 400)
    assert narrow.width() <= 460 and narrow.height() < drawn.chart.height()
    drawn.close()


def test_earlier_runs_stay_and_compare(view):
    show(view, scored([1, 1], [1, 0]))
    show(view, scored([1, 1], [0, 0]), number_of_validations=5)
    assert view.bar.runs.currentText().endswith("number of validations = 5") and "0.0%" in labels(view)
    QTest.keyClick(view.bar.runs, Qt.Key.Key_Down)
    assert "50.0%" in labels(view)
    view.compare.trigger()
    runs, differed, scores = sorted(
        seen(view, TitledTable), key=lambda grid: grid.mapTo(view, grid.pos()).y()
    )
    assert (shown(differed, 1), shown(differed, 2), shown(scores, 1)) == (["10"], ["5"], ["50.0%"])
    click_cell(runs, 0, 0, double=True)
    assert not seen(view, ComparisonView) and view.run.number == 2


def test_warnings_are_shown_and_the_rest_are_one_click_away(view):
    warnings = [Problem("warning", "notice", "<b>Op</b>", _("Number {n}.", n=n)) for n in range(5)]
    show(view, blobs(), warnings=warnings)
    assert "<b>Op</b>: Number 0." in labels(view) and "<b>Op</b>: Number 4." not in labels(view)
    QTest.mouseClick(seen(view, QPushButton)[0], LEFT)
    assert "<b>Op</b>: Number 4." in labels(view)


def test_every_page_fits_a_small_screen_and_reads_no_markup(view):
    data = tricky_table()
    show(
        view, validated(data, number_of_validations=3), data, data.take(data.origin.rows[:0]), Collection(())
    )
    for outer in range(view.tabs.count()):
        view.tabs.setCurrentIndex(outer)
        for inner in seen(view.tabs.currentWidget(), QTabWidget):
            for index in range(inner.count()):
                inner.setCurrentIndex(index)
                assert all(
                    each.textFormat() == Qt.TextFormat.PlainText for each in seen(view, QLabel) if each.text()
                )
                assert view.minimumSizeHint().width() < 380 and view.minimumSizeHint().height() < 560
    view.show_value("R&D", data)
    assert view.tabs.tabText(view.tabs.currentIndex()) == "Example set (R&&D)"
