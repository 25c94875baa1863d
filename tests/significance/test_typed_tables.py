"""Published numbers, typed into a table, through the test operators."""

import json
import re

import numpy as np
import pytest

from foldlab.catalog import UserError, installed
from foldlab.values import plain
from foldlab.values.blocks import Chart, CriticalDifference
from support.processes import apply, table

VEHICLES = table(true=["truck", "car", "bike"], truck=[20, 3, 5], car=[2, 19, 4], bike=[3, 3, 16])
TEN_FOLDS = table(
    a=[0.89, 0.84, 0.82, 0.87, 0.88, 0.84, 0.87, 0.89, 0.84, 0.82],
    b=[0.86, 0.81, 0.77, 0.88, 0.87, 0.84, 0.89, 0.86, 0.80, 0.82],
)
DEMSAR = table(
    base=[0.763, 0.599, 0.954, 0.628, 0.882, 0.936, 0.661, 0.583, 0.775, 1.0, 0.940, 0.619, 0.972, 0.957],
    m=[0.768, 0.591, 0.971, 0.661, 0.888, 0.931, 0.668, 0.583, 0.838, 1.0, 0.962, 0.666, 0.981, 0.978],
    cf=[0.771, 0.590, 0.968, 0.654, 0.886, 0.916, 0.609, 0.563, 0.866, 1.0, 0.965, 0.614, 0.9751, 0.946],
    both=[0.798, 0.569, 0.967, 0.657, 0.898, 0.931, 0.685, 0.625, 0.875, 1.0, 0.962, 0.669, 0.975, 0.970],
)
TWO = DEMSAR.having(DEMSAR.columns[:2])
COUNTS = table(right=[50, 2], wrong=[9, 14])
ANSWERS = table(p=[1] * 18 + [0] * 2, q=[1] * 8 + [0] * 12, r=[0, 1] * 10)
CONFIDENCES = table(
    y=[1, 0, 1, 0, 0, 1],
    p=[0.9, 0.8, 0.7, 0.4, 0.1, 0.6],
    q=[0.2, 0.5, 0.7, 0.4, 0.3, 0.1],
    roles={"y": "label"},
)
SAME = table(a=[0.7, 0.8] * 5, b=[0.7, 0.8] * 5, c=[0.7, 0.8] * 5)
STEADY = table(a=[0.73, 0.83] * 5, b=[0.7, 0.8] * 5)


def result(kind, data, **settings):
    return apply(kind, {"table": data}, **settings)["significance"]


def found(kind, data, **settings):
    return plain(result(kind, data, **settings).json())


def every(kind, *tables):
    return [(kind, test, data) for test in installed()[kind].by_id["test"].choices for data in tables]


@pytest.mark.parametrize(
    ("kind", "test", "data"),
    [
        *every("test_against_chance", VEHICLES, table(a=[90, 10], b=[0, 0]), table(a=[9, 0], b=[0, 0])),
        *every("compare_folds", TEN_FOLDS, SAME, STEADY),
        *every("compare_across_data_sets", DEMSAR, TWO, SAME, STEADY),
        *(case for case in every("compare_predictions", COUNTS, ANSWERS) if case[1] != "DeLong"),
        ("compare_predictions", "DeLong", CONFIDENCES),
    ],
)
def test_every_result_is_complete(kind, test, data):
    value = result(kind, data, test=test)
    described = json.loads(json.dumps(plain(value.json()), allow_nan=False))
    assert {"h0", "h1", "statistic", "critical_value", "p_value", "effect_size"} <= described.keys()
    assert not re.search(r"\b(equal|same|identical|nan)\b", described["verdict"])
    assert value.blocks()[0].style == "verdict"
    assert any(isinstance(block, Chart) for block in value.blocks())
    assert value.findings[0].numbers().keys() <= set(installed()[kind].log_values)


def test_the_vehicle_matrix():
    test = found("test_against_chance", VEHICLES)
    assert (test["correct"], test["rows"], test["critical_value"]) == (55, 75, 33)
    assert test["p_value"] == pytest.approx(1.68e-12, rel=0.01)
    assert [test["wilson_low"], test["wilson_high"]] == pytest.approx([0.624, 0.820], abs=5e-4)
    assert test["further_tests"][0]["statistic"] == pytest.approx(54.58, abs=0.005)


def test_rows_follow_the_columns_names():
    assert found("test_against_chance", VEHICLES.take(np.array([2, 0, 1])))["correct"] == 55


def test_ninety_percent_does_not_beat_the_majority_class():
    guesser = table(a=[90, 10], b=[0, 0])
    assert not found("test_against_chance", guesser)["significant"]
    assert found("test_against_chance", guesser, baseline="uniform guessing")["significant"]


def test_small_counts_get_fisher():
    assert found("test_against_chance", table(a=[85, 6], b=[5, 4]))["further_tests"][0][
        "p_value"
    ] == pytest.approx(0.0052036, rel=1e-4)


def test_one_column_is_summarised():
    (model,) = found("compare_folds", table(fold=[1, 2, 3], accuracy=[83, 91, 88]))["models"]
    assert [model["mean"], model["sd"]] == pytest.approx([87.33, 4.04], abs=0.005)


@pytest.mark.parametrize(
    ("kind", "settings", "p"),
    [
        ("compare_folds", {}, 0.1674),
        ("compare_folds", {"test": "paired t"}, 0.0570),
        ("compare_folds", {"table_rows": "repeated splits", "split_ratio": 0.9}, 0.1674),
        ("compare_folds", {"test": "Bayesian correlated t"}, 1 - 0.7064),
        ("t_test", {}, 0.1674),
        ("anova", {}, 0.1674),
    ],
)
def test_ten_folds(kind, settings, p):
    assert found(kind, TEN_FOLDS, **settings)["p_value"] == pytest.approx(p, abs=1e-4)


@pytest.mark.parametrize("test", ["corrected t", "Bayesian correlated t"])
def test_lower_is_better_turns_the_verdict(test):
    assert found("compare_folds", TEN_FOLDS, test=test, alpha=0.3)["verdict"].startswith("a is")
    assert found("compare_folds", TEN_FOLDS, test=test, alpha=0.3, lower_is_better=True)[
        "verdict"
    ].startswith("b is")


def test_a_constant_gap_gets_no_verdict():
    test = found("compare_folds", STEADY)
    assert (test["p_value"], test["flag"], test["significant"]) == (None, "zero_variance", False)


def test_mcnemar_on_four_counts():
    test = found("compare_predictions", COUNTS)
    assert (test["only_first"], test["only_second"], test["critical_value"]) == (9, 2, 1)
    assert test["p_value"] == pytest.approx(0.06543, abs=1e-5)


def test_cochran_is_followed_by_pairs():
    test = found("compare_predictions", ANSWERS)
    assert test["statistic_name"] == "Q"
    assert [pair["better"] for pair in test["pairs"]] == ["p", "p", None]


def test_a_label_with_predictions_or_confidences():
    predicted = table(y=list("aabb"), p=list("aabb"), q=list("bbab"), roles={"y": "label"})
    assert found("compare_predictions", predicted)["only_first"] == 3
    assert found("compare_predictions", CONFIDENCES)["auc_first"] == pytest.approx(7 / 9)


def test_demsars_example():
    two = found("compare_across_data_sets", TWO)
    assert (two["r_plus"], two["r_minus"], two["verdict"][:2]) == (12, 93, "m ")
    four = found("compare_across_data_sets", DEMSAR)
    assert [four["friedman"], four["statistic"], four["critical_difference"]] == pytest.approx(
        [9.279, 3.686, 1.254], abs=5e-4
    )
    assert four["significant"] and not four["significant_pairs"]
    control = found("compare_across_data_sets", DEMSAR, control="base")
    assert control["verdict"] == "base is significantly worse than m, both."


def test_the_diagram_follows_the_corrected_pairs():
    blocks = result("compare_across_data_sets", DEMSAR, post_hoc="Nemenyi", alpha=0.1).blocks()
    (diagram,) = [
        b.layers[0] for b in blocks if isinstance(b, Chart) and isinstance(b.layers[0], CriticalDifference)
    ]
    assert diagram.groups == [[3, 1, 2], [2, 0]]


@pytest.mark.parametrize(
    ("kind", "data", "settings", "words"),
    [
        ("test_against_chance", TEN_FOLDS, {}, "must be square"),
        ("test_against_chance", table(a=[0.5, 1.0], b=[2, 1]), {}, "whole numbers"),
        ("compare_folds", table(a=[0.1, None], b=[0.2, 0.3]), {}, 'Row 2 of "a"'),
        ("compare_folds", table(a=[0.1], b=[0.2]), {}, "one row"),
        ("compare_folds", DEMSAR, {"test": "5x2cv t"}, "ten rows"),
        ("compare_predictions", TEN_FOLDS, {}, "neither four counts"),
        ("compare_predictions", COUNTS, {"test": "DeLong"}, "label role"),
        ("compare_across_data_sets", DEMSAR, {"post_hoc": "Bonferroni-Dunn"}, 'name one in "control"'),
        ("compare_across_data_sets", DEMSAR, {"control": "x"}, 'no model "x"'),
        ("compare_across_data_sets", table(a=[0.1, 0.2]), {}, "at least two models"),
    ],
)
def test_bad_tables_are_refused(kind, data, settings, words):
    with pytest.raises(UserError, match=words):
        result(kind, data, **settings)


def test_nothing_connected():
    with pytest.raises(UserError, match="nothing to test"):
        apply("compare_folds")


def test_a_first_column_of_one_two_three_can_be_counts():
    assert found("test_against_chance", table(a=[1, 2, 3], b=[0, 5, 0], c=[0, 0, 5]))["rows"] == 16


def test_a_steady_lead_is_not_reported_as_no_difference():
    scores = table(perfect=[1.0] * 10, guess=[0.5] * 10, other=[0.5] * 10)
    assert found("compare_folds", scores)["verdict"].startswith("No verdict")


def test_an_empty_labelled_table_is_called_empty_and_not_unlabelled():
    empty = table(y=[], a=[], b=[], roles={"y": "label"})
    with pytest.raises(UserError, match="The table is empty"):
        apply("compare_predictions", {"table": empty}, test="DeLong")
