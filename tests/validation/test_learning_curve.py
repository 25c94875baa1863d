"""Learning Curve against scikit-learn's."""

import numpy as np
import pytest
from sklearn.model_selection import KFold, learning_curve
from sklearn.neighbors import KNeighborsClassifier

from foldlab.document import Place
from foldlab.editing import placement
from foldlab.editing.new_nodes import new_document
from foldlab.values import Column
from foldlab.values.blocks import Chart
from support.contests import blobs
from support.processes import op, run_node, table, validate, validation
from support.scored import find

NEAR = op("k_nn", k=3, weighted_vote=False)


def curve(data, learner=NEAR, batched=True, **settings):
    return run_node(
        validation(learner, "learning_curve", **settings), {"training": data}, ["curve"], batched=batched
    )[0]


@pytest.mark.parametrize("batched", [True, False])
def test_sizes_means_and_spreads_are_scikit_learns(batched):
    data = blobs(125, gap=1)
    found = curve(data, batched=batched, sampling_type="linear sampling", number_of_sizes=4)
    sizes, *sides = learning_curve(
        KNeighborsClassifier(3),
        data.matrix(["x", "z"]).T,
        data.label.data,
        train_sizes=[10, 40, 70, 100],
        cv=KFold(5),
    )
    for line, scores in zip(find(found.blocks(), Chart)[0].layers, sides[::-1], strict=True):
        assert np.array([line.x, line.y, line.spread]) == pytest.approx(
            np.array([sizes, scores.mean(1), scores.std(1, ddof=1)])
        )


def test_the_full_size_is_a_cross_validation_and_the_smallest_has_every_class():
    data = table({"y": "label"}, x=np.random.default_rng(0).random(200), y="a" * 180 + "b" * 20)
    found = curve(data)
    assert found.test[-1].main.rounds == pytest.approx(
        validate(data, validation(NEAR, number_of_validations=5)).main.rounds
    )
    rows = found.training[0].evidence.rows
    assert set(rows.total(rows.truth == 1)) <= {1, 2, 3}


def test_groups_join_whole_and_stay_out_of_their_test_fold():
    data = blobs().with_columns([Column.of_numbers("who", np.arange(120) // 4)]).assigning("who", "batch")
    found = curve(data)
    for training, test in zip(found.training, found.test, strict=True):
        for fold in range(5):
            seen, tested = (each.evidence.round(fold).origin.rows // 4 for each in (training, test))
            assert set(np.bincount(seen)) <= {0, 4} and not set(seen) & set(tested)


def test_a_new_one_delivers_its_curve():
    document, reader = placement.add_wired(new_document(), Place("Process"), "retrieve")
    document, name = placement.add_wired(document, Place("Process"), "learning_curve", reader)
    assert [
        wire.from_port for wire in document.subprocess(Place("Process")).wires if wire.from_op == name
    ] == ["curve"]


def test_the_axis_of_an_error_has_room_for_its_spread():
    numbers = np.random.default_rng(0).normal(size=(2, 60))
    [chart] = find(curve(table({"y": "label"}, x=numbers[0], y=numbers[1])).blocks(), Chart)
    assert chart.y_range[1] >= max(max(line.y + line.spread) for line in chart.layers)
