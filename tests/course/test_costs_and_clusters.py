"""Performance (Costs), Cluster Distance Performance and the older Loop Attributes."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from foldlab.api import Process
from foldlab.catalog import installed
from foldlab.editing.try_values import try_values
from foldlab.engine import Results
from foldlab.messages import UserError
from foldlab.report.takeaway import takeaway
from foldlab.testing import sample_table
from support.lessons import results
from support.processes import apply, op, process, run, run_node, sub, table, validate, validation
from support.tables import lists

SCORED = table(
    y=["a", "a", "b", "b", None], p=["b", "a", "a", "a", "a"], roles={"y": "label", "p": "prediction"}
)


def cost(**settings):
    return apply("performance_costs", {"example set": SCORED}, **settings)["performance"].main.value


def test_a_row_is_the_predicted_class_and_classes_match_by_text():
    assert cost(cost_matrix="[0.5, 10; 1, 0]") == (1 + 0.5 + 10 + 10) / 4
    assert cost(cost_matrix="[0 1;10 0.5]", class_order_definition=["b", "a"]) == (1 + 0.5 + 10 + 10) / 4
    assert cost() == 3 / 4


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cost_matrix": "[0 1 2;1 0 2]"}, "one row and one column for each of"),
        ({"cost_matrix": "[0 1;x 0]"}, "rows of numbers"),
        ({"class_order_definition": ["a"]}, '"b" is not in the class order'),
    ],
)
def test_a_matrix_that_does_not_fit_is_refused(settings, message):
    with pytest.raises(UserError, match=message):
        cost(**settings)


@pytest.mark.parametrize("batched", [True, False])
def test_costs_pool_over_the_folds(batched):
    node = validation(op("naive_bayes"), scorer=op("performance_costs", cost_matrix="[0 2 9;1 0 3;7 5 0]"))
    testing = node.subprocesses[1]
    wires = [replace(w, to_port="example set") if w.to_port == "labelled data" else w for w in testing.wires]
    node = replace(node, subprocesses=(node.subprocesses[0], replace(testing, wires=tuple(wires))))
    found = pickle.loads(pickle.dumps(validate(sample_table(3), node, batched=batched).portable()))
    total = (found.evidence.rows.confusion.T * [[0, 2, 9], [1, 0, 3], [7, 5, 0]]).sum()
    assert found.main.micro == pytest.approx(total / 48)
    assert found.main.fitness == -found.main.value < 0


def clustering(**settings):
    return process(
        op("retrieve", "Iris", repository_entry="//Samples/data/Iris"),
        op("k_means", "Means", k=3),
        op("cluster_distance_performance", "Score", **settings),
        wires=[
            "Iris.output > Means.example set",
            "Means.cluster model > Score.cluster model",
            "Means.clustered set > Score.example set",
            "Score.performance > result 1",
            "Score.example set > result 2",
        ],
    )


def test_the_scores_of_clusters():
    from sklearn.metrics import davies_bouldin_score

    found, rows = run(clustering())
    points, clusters = rows.matrix([c.name for c in rows.regular]).T, rows["cluster"].data
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    widths = []
    for row, own in enumerate(clusters):
        inside = distances[row, clusters == own].sum() / ((clusters == own).sum() - 1)
        outside = min(distances[row, clusters == other].mean() for other in {0, 1, 2} - {own})
        widths.append((outside - inside) / max(inside, outside))
    assert found["silhouette"].value == pytest.approx(np.mean(widths))
    assert found["Davies Bouldin"].value == pytest.approx(-davies_bouldin_score(points, clusters))
    assert found["Avg. within centroid distance_cluster_1"].value == pytest.approx(
        -points[clusters == 1].var(0).sum()
    )
    positive = run(clustering(maximize=True, main_criterion_only=True))[0]
    assert positive.main.fitness == found.main.fitness and len(positive.criteria) == 4


def validated_clustering(kind="x_validation", k=3, **settings):
    means = op("k_means", "Means", k=k)
    score = op("cluster_distance_performance", "Score", main_criterion="Davies Bouldin", maximize=True)
    training = sub(means, wires=["training > Means.example set", "Means.cluster model > model"])
    wires = [
        "model > Score.cluster model",
        "test set > Score.example set",
        "Score.performance > averagable 1",
    ]
    return process(
        op("retrieve", "Iris", repository_entry="//Samples/data/Iris"),
        op(kind, "Validation", training, sub(score, wires=wires), **settings),
        wires=["Iris.output > Validation.training", "Validation.averagable 1 > result 1"],
    )


def summary(*values):
    return takeaway(Results(values, tuple("AB"[: len(values)])), process()).as_text()


@pytest.mark.parametrize("kind", ["x_validation", "split_validation", "bootstrapping_validation"])
def test_clusters_can_be_scored_in_a_validation(kind):
    (found,) = run(validated_clustering(kind))
    assert found.main.value == pytest.approx(0.662, abs=0.05)  # scikit-learn's, on all rows
    shown = found.as_text() + summary(found)
    assert "Davies" in shown and "R²" not in shown and "error" not in shown


def test_the_summary_knows_that_a_low_davies_bouldin_is_best():
    two, three = (run(validated_clustering(k=k))[0] for k in (2, 3))
    assert two.main.value < three.main.value
    assert 'is best for "B"' in summary(three, two)


def test_the_summary_of_one_clustering_is_its_verdict():
    assert summary(run(clustering())[0]).startswith("With 3 clusters the mean silhouette is 0.55")


@pytest.mark.parametrize("test", ["t_test", "compare_folds", "compare_predictions"])
def test_scores_of_clusters_are_not_paired_by_their_rows(test):
    two, three = (run(validated_clustering(k=k))[0] for k in (2, 3))
    with pytest.raises(UserError, match="scores no predictions"):
        apply(test, {"performance 1": two, "performance 2": three})


def test_a_score_of_clusters_is_not_audited():
    audited = Process(validated_clustering(number_of_validations=3)).audit()
    assert not audited.scores and [problem.code for problem in audited.problems] == ["unchecked"]


def test_trying_several_k_is_one_edit():
    document, _loop = try_values(clustering(), "Means", installed()["k_means"].by_id["k"])
    log = lists(run(document)[-1])
    assert list(log) == ["k", "silhouette", "avg within distance", "DaviesBouldin"]
    assert log["k"] == list(range(2, 11)) and log["silhouette"][0] == pytest.approx(0.681, abs=1e-3)


def test_the_lessons_say_what_happens():
    plain, cautious = results("costs")
    assert cautious.main.value < plain.main.value
    assert np.trace(cautious.evidence.rows.confusion) < np.trace(plain.evidence.rows.confusion)
    log = lists(results("choosing_k")[-1])
    assert log["k"][np.argmax(log["silhouette"])] == 3


def test_clusterings_are_listed_without_their_single_clusters():
    header = results("choosing_k")[0].blocks()[-1].header
    assert list(map(str, header[1:])) == [
        "silhouette",
        "mean squared distance to the centroid",
        "Davies-Bouldin index",
    ]


def test_the_older_loop_attributes_hands_its_table_on():
    double = op("generate_attributes", "Double", function_descriptions={"2%{name}": "2 * [%{name}]"})
    wires = [
        "example set > Double.example set input",
        "Double.example set output > example set",
        "Double.original > result 1",
    ]
    loop = op("loop_attributes", None, sub(double, wires=wires), iteration_macro="name")
    last, each = run_node(loop, {"example set": table(a=[1], b=[5])}, ["example set", "result 1"])
    assert lists(last) == {"a": [1], "b": [5], "2a": [2], "2b": [10]}
    assert [len(item.columns) for item in each.items] == [2, 3]
