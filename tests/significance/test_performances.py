"""The test operators on the results of real validations."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from foldlab.catalog import UserError
from foldlab.values import Collection, plain
from support.contests import blobs, compare, three_learners, validated
from support.processes import apply, given, op, process, run, validate, validation

GUESS, BAYES, NEAR = three_learners()


def found(kind, inputs, **settings):
    return plain(apply(kind, inputs, **settings)["significance"].json())


@pytest.mark.parametrize(
    ("settings", "overlap"),
    [({}, 1 / 9), ({"number_of_validations": 4, "repeats": 3}, 1 / 3)],
)
@pytest.mark.parametrize("kind", ["compare_folds", "t_test", "anova"])
def test_shared_folds_get_the_corrected_t(kind, settings, overlap):
    inputs = validated([BAYES, NEAR], **settings)
    d = np.subtract(*(performance.main.rounds for performance in inputs.values()))
    t = d.mean() / np.sqrt((1 / len(d) + overlap) * d.var(ddof=1))
    assert found(kind, inputs)["p_value"] == pytest.approx(2 * stats.t.sf(abs(t), len(d) - 1))


def test_a_five_by_two_design_gets_the_corrected_t_unless_its_own_test_is_chosen():
    inputs = validated([BAYES, NEAR], kind="five_by_two_validation")
    assert found("compare_folds", inputs)["test"].startswith("Corrected t")
    assert "5x2cv" in found("compare_folds", inputs, test="5x2cv F")["test"]
    with pytest.raises(UserError, match="five repeats of two folds"):
        found("compare_folds", validated([BAYES, NEAR]), test="5x2cv t")


@pytest.mark.parametrize("kind", ["compare_folds", "compare_predictions"])
def test_other_splits_are_refused_with_the_remedy(kind):
    with pytest.raises(UserError, match=r'"Bayes" and "Near".*Compare Models.*local random seed'):
        found(kind, validated([BAYES, NEAR], seeds=[1, 2]))


@pytest.mark.parametrize("kind", ["t_test", "anova"])
def test_rapidminers_tests_go_unpaired_and_say_so(kind):
    inputs = validated([GUESS, BAYES, NEAR], seeds=[1, 2, 3])
    outputs = apply(kind, inputs)
    test = plain(outputs["significance"].json())
    assert not test["paired"] and "do not share their splits" in test["notes"][0]
    assert test["pairs"][0]["better"] == "Bayes"
    assert outputs["performance 2"] is inputs["performance 2"]


def test_a_criterion_need_not_have_been_switched_on():
    inputs = validated([GUESS, BAYES])
    test = found("compare_folds", inputs, criterion="classification_error")
    assert test["verdict"].startswith("Bayes is significantly better than Guess")
    with pytest.raises(UserError, match="does not suit this label"):
        found("compare_folds", inputs, criterion="r_squared")


def test_folds_without_an_auc_are_left_out_and_counted():
    data = blobs().take(np.r_[0:120:2, 1:12:2])
    test = found("compare_folds", validated([BAYES, NEAR], data), criterion="AUC")
    assert test["df"] == 5
    assert "4 rounds are left out" in test["notes"][-1]


@pytest.mark.parametrize("settings", [{"leave_one_out": True}, {"kind": "split_validation"}])
def test_one_score_per_row_or_model_goes_to_mcnemar(settings):
    inputs = validated([GUESS, BAYES], **settings)
    with pytest.raises(UserError, match="Compare Predictions"):
        found("compare_folds", inputs)
    test = found("compare_predictions", inputs)
    assert test["difference"] == pytest.approx(np.subtract(*(each.main.value for each in inputs.values())))


def test_delong_takes_the_confidences():
    inputs = validated([BAYES, NEAR], kind="split_validation")
    test = found("compare_predictions", inputs, test="DeLong")
    assert [test["auc_first"], test["auc_second"]] == pytest.approx(
        [each["AUC"].value for each in inputs.values()]
    )


def test_a_bootstrap_is_compared_out_of_bag_but_never_counted():
    inputs = validated([GUESS, BAYES], kind="bootstrapping_validation", estimator=".632")
    assert found("compare_folds", inputs)["df"] == 9
    with pytest.raises(UserError, match="more than once"):
        found("test_against_chance", {"performance": inputs["performance 2"]})


def test_against_chance_counts_every_fold():
    (performance,) = validated([BAYES]).values()
    test = found("test_against_chance", {"performance": performance})
    assert test["accuracy"] == pytest.approx(performance.main.micro)
    assert test["p_value"] == pytest.approx(stats.binom.sf(test["correct"] - 1, 120, 0.5))


def test_a_collection_holds_models_or_data_sets():
    models = Collection(tuple(validated([BAYES, BAYES]).values()), ("k=1", "k=2"))
    names = [model["name"] for model in found("compare_folds", {"performance 1": models})["models"]]
    assert names == ["Bayes [k=1]", "Bayes [k=2]"]
    outputs = ["comparison", "performance 1", "performance 2"]
    whole, *each = compare([blobs(seed=seed) for seed in range(6)], [GUESS, BAYES], outputs)
    test = found("compare_across_data_sets", dict(zip(outputs[1:], each, strict=True)))
    assert test["p_value"] == whole.json()["p_value"] == 2 / 2**6


def test_statistics_can_be_logged():
    a, b = validated([BAYES, NEAR]).values()
    keys = ["probability", "statistic", "critical_value", "effect_size", "best"]
    log = op("log", "Log", log={key: f"operator.Test.value.{key}" for key in keys})
    wires = ["A.output > Test.performance 1", "B.output > Test.performance 2", "Test.significance > result 1"]
    test, logged = run(process(given("A"), given("B"), op("anova", "Test"), log, wires=wires), A=a, B=b)
    assert logged.cells() == [(*(test.json()[key] for key in ["p_value", *keys[1:4]]), "Bayes")]


def test_leave_one_out_is_paired_whatever_its_seeds():
    same, other = (
        found("compare_predictions", validated([GUESS, BAYES], seeds=seeds, leave_one_out=True))
        for seeds in ([1, 1], [1, 2])
    )
    assert same["p_value"] < 0.05
    assert other == same


def clusterings(k, **settings):
    """The scores of k-Means on three data sets."""
    scores = []
    for data in (blobs(seed=seed) for seed in range(3)):
        model = apply("k_means", {"example set": data}, k=k)["cluster model"]
        inputs = {"cluster model": model, "example set": data}
        scores.append(apply("cluster_distance_performance", inputs, **settings)["performance"])
    return Collection(tuple(scores))


@pytest.mark.parametrize("criterion", ["Davies Bouldin", "Avg. within centroid distance"])
def test_a_criterion_with_a_formula_of_its_own_can_be_compared(criterion):
    scores = clusterings(2, main_criterion=criterion, maximize=True)
    result = found("compare_across_data_sets", {"performance 1": scores, "performance 2": scores})
    assert result["models"][0]["scores"] == [each[criterion].value for each in scores.items]
    assert not result["higher_is_better"]


def test_costs_are_not_compared_with_a_performance_that_has_none():
    costs = op("performance_costs", "Costs", cost_matrix="[0 5;9 0]")
    node = validation(BAYES, scorer=costs, use_local_random_seed=True, local_random_seed=7)
    training, testing = node.subprocesses
    wires = [replace(w, to_port="example set") if w.to_op == "Costs" else w for w in testing.wires]
    node = replace(node, subprocesses=(training, replace(testing, wires=tuple(wires))))
    inputs = validated([BAYES, BAYES]) | {"performance 1": validate(blobs(), node)}
    with pytest.raises(UserError, match="lacks the criterion"):
        found("t_test", inputs)
    assert found("t_test", inputs, criterion="accuracy")["p_value"] == 1
