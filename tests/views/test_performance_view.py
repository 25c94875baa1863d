"""What a Performance says about itself."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from foldlab.report.terminal import as_text
from foldlab.report.text import cell_text
from foldlab.values.blocks import Chart, Headline, Paragraph, Table
from foldlab.views.classes import ConfusionTable
from foldlab.views.fold_map import NEITHER, TESTED, TRAINED, FoldChart
from foldlab.views.roc import RocChart
from foldlab.views.scores import score
from support.blobs import blobs
from support.processes import op, table, validate, validation
from support.scored import find, scored, tab, validated


def facts(performance, title="Overview"):
    found = find(tab(performance, title), Headline)
    return {str(f.label): (str(f.value), str(f.detail)) for headline in found for f in headline.facts}


def texts(block):
    return [[cell_text(cell) for cell in row] for row in block.rows]


def test_pitfall_6_the_mean_and_the_pooled_accuracy_are_each_labelled():
    right = [int(digit) for digit in "11100" + "11110" + "111110"]
    performance = scored([1] * 16, right, [5, 5, 6])
    criteria, matrix = find(tab(performance, "Overview"), Table)
    shown = dict(zip(map(str, criteria.header), texts(criteria)[0], strict=True))
    assert shown == {
        "Criterion": "accuracy",
        "mean of rounds": "74.4% ± 12.6",
        "micro (pooled)": "75.0%",
    }
    assert matrix.counts.sum() == 16 and "all rounds together" in str(matrix.title)
    assert "accuracy: 74.44% +/- 12.62% (micro: 75.00%)" in as_text(performance.blocks()).splitlines()


def test_pitfall_7_a_cell_opens_the_rows_that_it_counts():
    x, y = [0, 10, 0.2, 10.2, 0.1, 10.1, 0.3, 10.3, 0.15], list("ababababb")
    data = table(id=range(1, 10), x=x, y=y, roles={"id": "id", "y": "label"})
    performance = validated(data, number_of_validations=3, sampling_type="stratified sampling")
    (matrix,) = find(tab(performance, "Overview"), ConfusionTable)
    seen = []
    for row, predicted in enumerate("ab"):
        for column, true in enumerate("ab", 1):
            rows = matrix.examples(row, column)
            ids = rows["id"].tolist()
            assert len(ids) == matrix.rows[row][column]
            assert [y[i - 1] for i in ids] == [true] * len(ids)
            assert rows["x"].tolist() == [x[i - 1] for i in ids]
            assert rows["prediction(y)"].tolist() == [predicted] * len(ids)
            seen += ids
    assert sorted(seen) == list(range(1, 10))
    assert matrix.examples(0, 2)["id"].tolist() == [9]


def roc_of(truth, scores):
    (chart,) = find(tab(scored(truth, np.array(scores) >= 0.5, scores=scores), "ROC"), RocChart)
    return chart


def test_pitfall_11_the_curve_keeps_every_negative():
    curve = roc_of([1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.1]).layers[0]
    assert list(curve.x) == pytest.approx([0, 0, 1 / 3, 1 / 3, 2 / 3, 1])
    assert list(curve.y) == [0, 0.5, 0.5, 1, 1, 1]
    assert str(curve.label).endswith("AUC 0.833")


@pytest.mark.parametrize(("scores", "auc"), [([0.5] * 4, 0.5), ([1, 1, 0, 0], 1.0)])
def test_pitfall_12_tied_scores_make_a_slope(scores, auc):
    curve = roc_of([1, 1, 0, 0], scores).layers[0]
    assert np.trapezoid(curve.y, curve.x) == auc
    assert str(curve.label).endswith(f"AUC {auc:.3f}")


@pytest.mark.parametrize(("threshold", "tp", "fp"), [(0.95, 0, 0), (0.8, 1, 1), (0.5, 2, 1), (0, 2, 3)])
def test_a_threshold_gives_its_matrix_and_rows(threshold, tp, fp):
    chart = roc_of([1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.1])
    matrix = chart.confusion_at(chart.point_at(threshold))
    assert matrix.counts.tolist() == [[tp, 2 - tp], [fp, 3 - fp]]
    assert [len(matrix.examples(*cell)) for cell in ((0, 1), (0, 2), (1, 1), (1, 2))] == [
        tp,
        fp,
        2 - tp,
        3 - fp,
    ]


@pytest.mark.parametrize(("weight", "rows"), [(0.25, 1), (3.0, 3)])
def test_every_tab_counts_weighted_rows_as_the_confusion_matrix_does(weight, rows):
    performance = scored([0, 0, 1, 1], [0, 1, 1, 1], scores=[0.1, 0.6, 0.7, 0.9]).with_evidence(
        lambda evidence: replace(evidence, rows=replace(evidence.rows, weights=np.full(4, weight)))
    )
    (matrix,) = find(tab(performance, "Overview"), ConfusionTable)
    (chart,) = find(tab(performance, "ROC"), RocChart)
    (classes,), (calibration,) = (
        find(tab(performance, title), Table) for title in ("Classes", "Calibration")
    )
    assert matrix.counts.tolist() == [[rows, rows], [0, 2 * rows]]
    assert chart.confusion_at(chart.point_at(0.5)).counts.tolist() == [[2 * rows, 0], [rows, rows]]
    assert [row[1] for row in classes.rows] == [2 * rows, 2 * rows, "", 4 * rows]
    assert [row[1] for row in calibration.rows] == [rows] * 4


def test_each_class_has_a_curve_with_its_folds_and_a_long_one_keeps_its_area():
    performance = validated(blobs(6000, classes=3), number_of_validations=4)
    rows = performance.evidence.rows
    for code, chart in enumerate(find(tab(performance, "ROC"), RocChart)):
        auc = metrics.roc_auc_score(rows.truth == code, rows.confidences[code])
        assert chart.curve.auc == pytest.approx(auc)
        assert np.trapezoid(chart.layers[0].y, chart.layers[0].x) == pytest.approx(auc, abs=1e-4)
        assert [layer.style for layer in chart.layers].count("faint") == 4
    assert code == 2


def test_a_curve_needs_both_classes():
    (note,) = tab(scored([1, 1], [1, 0], scores=[0.9, 0.2]), "ROC")
    assert isinstance(note, Paragraph)


def test_accuracy_stands_beside_its_interval_and_the_baseline():
    found = facts(scored([0] * 50 + [1] * 25, [0] * 40 + [1] * 25 + [0] * 10))
    low, high = binomtest(55, 75).proportion_ci(method="wilson")
    assert found["95% interval of accuracy"] == (f"{low:.1%} to {high:.1%}", "Wilson, 75 rows")
    assert found["majority-class baseline"] == ("66.7%", 'accuracy of always answering "N"')
    assert "approximate" in facts(validated())["95% interval of accuracy"][1]


@pytest.mark.parametrize(
    "settings", [{"repeats": 2}, {"kind": "bootstrapping_validation"}, {"data": blobs(weighted=True)}]
)
def test_no_interval_where_rows_do_not_count_once(settings):
    performance = validated(**settings)
    assert "95% interval of accuracy" not in facts(performance)
    assert any("no interval" in str(note.text) for note in find(tab(performance, "Overview"), Paragraph))


def test_rates_by_class_agree_with_scikit_learn():
    performance = validated(blobs(200, classes=4))
    rows = performance.evidence.rows
    (rates,) = find(tab(performance, "Classes"), Table)
    shown = np.array([[row[column].value for column in (6, 2, 7)] for row in rates.rows])
    each = np.array(metrics.precision_recall_fscore_support(rows.truth, rows.predicted, average=None)[:3]).T
    means = [
        metrics.precision_recall_fscore_support(rows.truth, rows.predicted, average=a)[:3]
        for a in ("macro", "micro")
    ]
    assert shown == pytest.approx(np.vstack([each, means]))
    tn, fp = metrics.multilabel_confusion_matrix(rows.truth, rows.predicted)[:, 0].T
    assert [row[4].value for row in rates.rows[:4]] == pytest.approx(fp / (fp + tn))
    balanced = metrics.balanced_accuracy_score(rows.truth, rows.predicted)
    assert facts(performance, "Classes")["balanced accuracy"][0] == f"{balanced:.1%}"


def test_a_bootstrap_shows_its_parts_and_labels_its_matrix():
    performance = validated(kind="bootstrapping_validation", estimator="optimism")
    found = facts(performance)
    assert [found[str(part.label)][0] for part in performance.parts] == [
        f"{p.value:.1%}" for p in performance.parts
    ]
    assert "out-of-bag" in str(find(tab(performance, "Overview"), ConfusionTable)[0].title)
    steps, rounds = find(tab(performance, "Rounds"), Table)
    assert len({row[3].value for row in rounds.rows}) > 1
    own, whole, optimism = np.array([[cell.value for cell in row[1:]] for row in steps.rows]).T
    assert steps.header[1:] == ["RE", "XE", "opt"]
    assert optimism == pytest.approx(whole - own)
    assert optimism[-1] == pytest.approx(performance.parts[1].value) == optimism[:-1].mean()


def test_the_optimism_of_a_model_that_memorises_is_all_its_error_on_the_undrawn_rows():
    learner = op("k_nn", k=1)
    performance = validate(blobs(), validation(learner, "bootstrapping_validation", estimator="optimism"))
    rows = performance.evidence.rows
    own, whole = performance.parts[1].sides
    assert not own.any()
    assert whole == pytest.approx(rows.total(rows.truth != rows.predicted) / performance.design.rows)


def test_the_fold_map_names_the_groups_and_keeps_each_in_one_piece():
    data = table({"y": "label", "who": "batch"}, x=range(12), y="ab" * 6, who="pqrs" * 3)
    performance = validated(data, number_of_validations=2)
    (strips,) = find(tab(performance, "Fold map"), FoldChart)[0].layers
    assert sorted(name for _at, name in strips.ticks) == list("pqrs") and strips.edges == [3, 6, 9]
    assert strips.cells.tolist() == [[TESTED] * 6 + [TRAINED] * 6, [TRAINED] * 6 + [TESTED] * 6]
    assert facts(performance)["accuracy"][1] == '2-fold cross-validation, grouped by "who"'


def test_the_fold_map_lays_forward_rounds_out_in_time():
    data = table({"y": "label"}, year=range(2008, 2000, -1), y="ab" * 4)
    settings = {"time_attribute": "year", "number_of_validations": 2, "window": "sliding", "gap": 1}
    performance = validated(data, kind="forward_validation", **settings)
    (strips,) = find(tab(performance, "Fold map"), FoldChart)[0].layers
    assert ["".join("t?."[cell] for cell in line) for line in strips.cells] == ["ttt.??..", "..ttt.??"]
    assert (strips.ticks[0], strips.ticks[-1]) == ((0, "2001"), (7, "2008"))


def test_one_auc_row_stands_for_all_three_where_they_agree():
    def aucs(performance):
        return [row[0] for row in texts(find(tab(performance, "Overview"), Table)[0]) if "AUC" in row[0]]

    truth, names = [0, 0, 1, 1], ["AUC (optimistic)", "AUC", "AUC (pessimistic)"]
    assert aucs(scored(truth, truth, scores=[0.1, 0.6, 0.5, 0.9], names=["accuracy", *names])) == ["AUC"]
    assert aucs(scored(truth, truth, scores=[0.1, 0.5, 0.5, 0.9], names=["accuracy", *names])) == names


@pytest.mark.parametrize(
    ("criterion", "numbers", "text"),
    [
        ("accuracy", [0.7014, 0.008174], "70.1% ± 0.8"),
        ("accuracy", [0.9997], "99.97%"),
        ("accuracy", [0.7, 0.0002], "70.00% ± 0.02"),
        ("accuracy", [1, 0], "100.0% ± 0.0"),
        ("AUC", [1, 0.0521], "1.000 ± 0.052"),
        ("squared_error", [2934.12, 512.3], "2934 ± 512"),
        ("squared_error", [0.00001234], "1.23e-05"),
        ("true_positive", [20], "20"),
        ("precision", [np.nan], "unknown"),
    ],
)
def test_the_format_of_scores(criterion, numbers, text):
    assert str(score(criterion, *numbers)) == text


def test_regression():
    truth = np.arange(40.0)
    predicted = truth + np.where(truth < 20, 1, -3)
    performance = scored(truth, predicted, classes=(), names=["root_mean_squared_error"])
    summary = dict(texts(find(tab(performance, "Overview"), Table)[1]))
    assert list(summary.values())[:3] == ["5.000", "2.236", "2.000"]
    assert summary["R²"] == f"{metrics.r2_score(truth, predicted):.3f}"
    _scatter, residuals = find(tab(performance, "Predictions"), Chart)
    assert list(residuals.layers[0].y) == [-1] * 20 + [3] * 20
    (ranges,) = find(tab(performance, "Error by range"), Table)
    assert [row[1:3] for row in ranges.rows] == [(10, 1), (10, 1), (10, 3), (10, 3)]


def maps(performance):
    return [chart.layers[0] for chart in find(tab(performance, "Fold map"), FoldChart)]


def test_the_fold_map_of_three_folds_is_the_textbook_picture():
    performance = validated(blobs(9), number_of_validations=3, sampling_type="shuffled sampling")
    grouped, plain = maps(performance)
    assert grouped.cells.tolist() == np.eye(3).repeat(3, axis=1).tolist()
    assert np.nonzero(plain.cells == TESTED)[1].tolist() == performance.evidence.origin.rows.tolist()
    assert [*map(str, plain.notes)] == [f"{each:.1%}" for each in performance.main.rounds]


def test_the_fold_map_of_other_methods():
    split = validated(kind="split_validation", split="absolute", training_set_size=30, test_set_size=20)
    assert np.bincount(maps(split)[0].cells[0])[[TRAINED, TESTED, NEITHER]].tolist() == [30, 20, 10]
    repeated = maps(validated(kind="five_by_two_validation"))[0]
    assert (repeated.cells == TESTED).sum(axis=0).tolist() == [5] * 60
    assert str(repeated.rows[3]) == "repeat 2, fold 2"
    bootstrap = validated(kind="bootstrapping_validation")
    assert (maps(bootstrap)[0].cells == TESTED).sum(axis=1).tolist() == bootstrap.evidence.rows.sizes.tolist()
    for strips in maps(validated(blobs(1000), leave_one_out=True)):
        assert (strips.cells == TESTED).sum(axis=1).tolist() == [1] * 200


def test_unlabelled_rows_neither_train_nor_test():
    data = blobs(gaps=0.2)
    assert ((maps(validated(data))[1].cells == NEITHER).all(axis=0) == data.label.missing).all()


def test_lazy_blocks_can_be_sent_to_another_process():
    blocks = validated().blocks()
    assert as_text(pickle.loads(pickle.dumps(blocks))) == as_text(blocks)
