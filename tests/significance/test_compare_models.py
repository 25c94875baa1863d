import numpy as np
import pytest

from foldlab.catalog import UserError
from foldlab.document import Place
from foldlab.editing.placement import add_wired
from foldlab.values import plain
from foldlab.values.blocks import Alternatives, Boxes, Chart, CriticalDifference, Series
from support.contests import blobs, compare, contest, three_learners, validated
from support.processes import given, op, process, run, run_node, sub, table
from support.scored import find

SEEDED = {"use_local_random_seed": True, "local_random_seed": 7}


def layers(value):
    return {type(layer) for block in find(value.blocks(), Chart) for layer in block.layers}


@pytest.mark.parametrize("batched", [True, False])
def test_each_learner_scores_as_in_its_own_validation(batched):
    learners, outputs = three_learners()[1:], ["performance 1", "performance 2"]
    together = compare([blobs()], learners, outputs, batched, **SEEDED)
    for performance, alone in zip(together, validated(learners).values(), strict=True):
        assert performance.evidence.shares_splits(alone.evidence)
        assert performance["AUC"].rounds == pytest.approx(alone["AUC"].rounds)
        assert performance.subject == alone.subject


def test_the_default_is_the_corrected_t_on_ten_folds_with_holm():
    result, scores = compare([blobs()], three_learners(), ["comparison", "scores"])
    found = plain(result.json())
    assert (found["test"][:11], found["df"], found["correction"]) == ("Corrected t", 9, "Holm")
    assert [model["name"] for model in found["models"]] == ["Bayes", "Near", "Guess"]
    assert found["p_value"] == pytest.approx(3 * min(pair["p_value"] for pair in found["pairs"]))
    assert found["verdict"].startswith("Bayes ranks first and is significantly better than Guess")
    assert scores["Near"].tolist() == found["models"][1]["scores"]
    assert {Boxes, Series} <= layers(result)


def test_a_five_by_two_test_brings_its_design():
    result, performance = compare(
        [blobs()], three_learners(), ["comparison", "performance 1"], test="5x2cv t"
    )
    assert (performance.design.repeats, result.json()["df"]) == (5, 5)


def test_regression_ranks_the_lowest_error_first():
    x = np.random.default_rng(0).normal(size=(2, 60))
    data = table(x=x[0], y=3 * x[0] + x[1], roles={"y": "label"})
    found = compare([data], [op("default_model", "Mean"), op("linear_regression", "Line")])[0].json()
    assert found["criterion"] == "root_mean_squared_error"
    assert found["verdict"].english().startswith("Line is significantly better than Mean")


def test_several_data_sets_give_ranks_and_a_diagram():
    result, scores = compare(
        [blobs(seed=seed) for seed in range(6)], three_learners(), ["comparison", "scores"]
    )
    assert [model["mean_rank"] for model in result.json()["models"]][-1] == 3
    assert CriticalDifference in layers(result)
    assert scores.with_role("id").tolist() == [f"In{index}" for index in range(6)]


def test_many_classes_get_a_roc_chart_each():
    (result,) = compare([blobs(classes=4)], three_learners())
    (charts,) = find(result.blocks(), Alternatives)
    assert [option.title for option in charts.options] == ["c0", "c1", "c2", "c3"]


def test_auc_of_many_classes_needs_a_positive_one():
    with pytest.raises(UserError, match="does not suit"):
        compare([blobs(classes=3)], three_learners(), criterion="AUC")
    (result,) = compare([blobs(classes=3)], three_learners(), criterion="AUC", positive_class="c2")
    assert result.json()["models"][0]["mean"] > 0.85


def test_one_learner_is_scored_without_a_test():
    found = compare([blobs()], three_learners()[1:2])[0].json()
    assert "p_value" not in found and len(found["models"][0]["scores"]) == 10


@pytest.mark.parametrize(("folds", "test"), [(10, "Corrected t"), (-1, "DeLong"), (120, "DeLong")])
def test_compare_rocs(folds, test):
    node = contest(three_learners()[1:], "compare_rocs", number_of_folds=folds, roc_bias="optimistic")
    found = plain(run_node(node, {"example set": blobs()}, ["rocComparison"])[0].json())
    assert found["test"].startswith(test)
    assert found["models"][0]["name"] == "Bayes" and found["models"][0]["auc"] > 0.8


def test_learners_dropped_inside_wire_themselves():
    wires = ["Data.output > Compare.training 1", "Compare.comparison > result 1"]
    document = process(given("Data"), contest([]), wires=wires)
    for kind in ("naive_bayes", "k_nn", "default_model"):
        document, _name = add_wired(document, Place("Compare", 0), kind)
    assert len(run(document, Data=blobs())[0].json()["models"]) == 3


@pytest.mark.parametrize("batched", [True, False])
@pytest.mark.parametrize("coding", ["unique integers", "dummy coding", None])
def test_steps_before_a_learner_prepare_the_test_rows_too(coding, batched):
    data = blobs().with_columns([table(c=list("uvw") * 40)["c"]] * bool(coding))
    steps = [op("nominal_to_numerical", "Code", coding_type=coding)] * bool(coding) + [
        op("normalize", "Scale")
    ]
    starts = ["training 1", *(f"{step.name}.example set output" for step in steps)]
    ends = [*(f"{step.name}.example set input" for step in steps), "Near.training set"]
    wires = [*map(" > ".join, zip(starts, ends, strict=True)), "training 2 > Guess.training set"]
    models = [*(f"{step.name}.preprocessing model" for step in steps), "Near.model"]
    grouped = [f"{model} > Group.models in {number}" for number, model in enumerate(models, 1)]

    def scored(more, *nodes):
        learners = [op("k_nn", "Near"), op("default_model", "Guess")]
        inner = sub(*steps, *learners, *nodes, wires=[*wires, *more, "Guess.model > model 2"])
        node = op("compare_models", "Compare", inner, **SEEDED)
        return run_node(node, {"training 1": data}, ["performance 1"], batched=batched)

    direct, by_hand = (
        scored(["Near.model > model 1"]),
        scored([*grouped, "Group.model out > model 1"], op("group_models", "Group")),
    )
    assert direct[0]["AUC"].rounds == pytest.approx(by_hand[0]["AUC"].rounds)
    assert "unapplied-step" not in [warning.code for warning in direct.warnings]
