"""The editors of Loop Parameters and Log, and Try several values."""

import pytest

from foldlab.api import Process
from foldlab.catalog import installed
from foldlab.catalog.grids import looped_values
from foldlab.document import ListSetting, Place, edits
from foldlab.editing.new_nodes import new_document
from foldlab.editing.placement import add_plain
from foldlab.editing.proposals import can_loop, proposed_values
from foldlab.editing.replacement import replace_operator
from foldlab.editing.try_values import try_values
from foldlab.gui.panels.parameters.loop import with_decimal_points
from support.advice import by_hand, chain, cross, reader, write_data
from support.forms import choose, click, pick, right_click, tick, type_in
from support.processes import op, process, sub

FOLDS = "number_of_validations"


def swept(document, name, key):
    return try_values(document, name, Process(document).plan.steps[name].operator.by_key[key])[0]


def log_of(document):
    return Process(document).run()["Log"]


def add(button, *path):
    click(button)
    choose(*path)


def test_try_several_values_takes_two_gestures_and_one_undo(desk):
    before = desk.editor.document
    right_click(desk.field(FOLDS).line)
    choose("Try several values")
    log = log_of(desk.editor.document)
    assert log.names == ["number of validations", "performance"]
    assert log["number of validations"].tolist() == [2, 3, 5, 10, 20]
    assert desk.editor.selection == ("Loop Parameters",)
    desk.editor.history.undo()
    assert desk.editor.document is before


def test_no_more_folds_are_proposed_than_there_are_rows(desk):
    write_data(desk.folder, classes=[("a", 7), ("b", 7)])
    desk.open(chain(desk.folder), "Validation")
    click(desk.form.rows[FOLDS].sweep)
    assert log_of(desk.editor.document)["number of validations"].tolist() == [2, 3, 5, 10]


def test_a_learners_parameter_loops_over_its_validation(tmp_path):
    write_data(tmp_path)

    def validated(k):
        return chain(tmp_path, last=cross(learner=op("k_nn", "kNN", k=k), use_local_random_seed=True))

    document = swept(validated(1), "kNN", "k")
    assert document.places["Validation"] == Place("Loop Parameters")
    for k, score in log_of(document).cells():
        assert score == Process(validated(k)).run()[0]["accuracy"].value


def test_a_split_by_hand_takes_its_scoring_along(tmp_path):
    write_data(tmp_path)
    split = op("split_data", "Split", partitions=[0.7, 0.3])
    document = by_hand(
        tmp_path, "Split.partition 1", "Split.partition 2", split, wires=["Read.output > Split.example set"]
    )
    log = log_of(swept(document, "Process", "random_seed"))
    assert log["random seed"].tolist() == list(range(1, 11)) and len(set(log["performance"].tolist())) > 1


def test_one_loop_serves_the_lab_tasks_in_turn(tmp_path):
    write_data(tmp_path)
    document = swept(chain(tmp_path, last=cross(kind="split_validation")), "Validation", "split_ratio")
    assert log_of(document)["split ratio"].tolist() == pytest.approx([n / 10 for n in range(1, 10)])
    document, name = replace_operator(document, "Validation", "x_validation")
    document = swept(swept(document, name, FOLDS), "Process", "random_seed")
    log = log_of(document)
    assert (log.names, len(log)) == (["number of validations", "random seed", "performance"], 50)
    assert swept(document, name, FOLDS) == document


def test_every_proposal_is_valid():
    for kind, operator in installed().items():
        document, name = (
            add_plain(new_document(), Place("Process"), kind)
            if operator.path
            else (new_document(), "Process")
        )
        for parameter in filter(can_loop, operator.parameters):
            assert 1 <= len(looped_values(parameter, proposed_values(document, name, parameter))) <= 40


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("0,5; 0,7", "0.5,0.7"),
        ("0,5, 0,7", "0.5,0.7"),
        ("0.5, 0.7", "0.5,0.7"),
        ("1,2,3", "1,2,3"),
        ("0,5", "0.5"),
        ("1 2", "1,2"),
    ],
)
def test_lists_as_people_type_them(typed, stored):
    assert with_decimal_points(typed, whole=False) == stored


@pytest.fixture
def looping(desk):
    loop = op(
        "loop_parameters", "Loop", sub(cross(), op("log", "Log"), wires=["input 1 > Validation.training"])
    )
    desk.open(process(reader(), loop, wires=["Read.output > Loop.input 1"], folder=desk.folder), "Loop")
    return desk


def test_a_loop_is_set_up_from_lists(looping):
    field = looping.field("parameters")
    add(field.add, "Validation", "number of validations")
    entry = field.entries[0]
    pick(entry.form, "Grid")
    type_in(entry.grid.fields[1].line, "10")
    assert entry.preview.text() == "5 values: 2, 4, 6, 8, 10"
    add(field.add, "Process", "random seed")
    assert field.summary.text() == "50 runs in all"
    pick(field.entries[1].operator, "Validation")
    pick(field.entries[1].parameter, "sampling type")
    tick(field.entries[1].ticks, "automatic")
    assert looping.settings("Loop")["parameters"] == ListSetting((
        (f"Validation.{FOLDS}", "[2;10;4;linear]"),
        ("Validation.sampling_type", "linear sampling,shuffled sampling,stratified sampling"),
    ))  # fmt: skip
    type_in(entry.grid.fields[0].line, "1")
    assert "from 2 up" in entry.preview.text()


def test_a_log_is_set_up_from_lists(looping):
    grid = ListSetting(((f"Validation.{FOLDS}", "2,3"),))
    looping.open(edits.set_settings(looping.editor.document, "Loop", {"parameters": grid}), "Log")
    field = looping.field("log")
    add(field.add, "All of these")
    add(field.add, "Validation", "value: variance")
    pick(field.entries[2].source, "value: deviation")
    type_in(field.entries[1].title.line, "accuracy")
    log = log_of(looping.editor.document)
    assert (log.names, len(log)) == (["number of validations", "accuracy", "deviation"], 2)
