"""No setting that would change a result is ignored."""

import ast
from pathlib import Path

import pytest

import foldlab_operators
from foldlab import catalog
from foldlab.catalog import Choice, Parameter, installed
from foldlab.editing.new_nodes import new_document, new_node
from foldlab.messages import UserError
from foldlab.plan import bind
from support.processes import apply, op, process, run_node, sub, table
from support.rapidminer import codes, saved

DECLARING = {
    name for name, found in vars(catalog).items() if isinstance(found, type) and issubclass(found, Parameter)
} - {"Fixed"}


def test_some_code_reads_every_parameter():
    """A declaration that stands only in lists of parameters is never read, unless a neighbour has its id."""
    folder = Path(foldlab_operators.__file__).parent
    trees = {path: ast.parse(path.read_bytes()) for path in folder.rglob("*.py")}
    used = {path: used_names(tree) for path, tree in trees.items()}
    public = {name for names in used.values() for name in names if not name.startswith("_")}
    read, unread = set(), set()
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign):
                is_read = getattr(node.targets[0], "id", None) in used[path] | public
                (read if is_read else unread).update((path.parent, id) for id in declared_ids([node.value]))
            elif isinstance(node, ast.keyword) and node.arg == "parameters":
                unread |= {(path.parent, id) for id in declared_ids(getattr(node.value, "elts", []))}
    harmless = {
        parameter.id
        for operator in installed().values()
        for parameter in operator.parameters
        if operator.read or (isinstance(parameter, Choice) and len(parameter.choices) == 1)
    }
    assert [each for each in sorted(unread - read) if each[1] not in harmless] == []


def used_names(tree):
    listed = {each for node in ast.walk(tree) if isinstance(node, ast.List) for each in node.elts}
    names = (
        node
        for node in ast.walk(tree)
        if isinstance(getattr(node, "ctx", None), ast.Load) and node not in listed
    )
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in names}


def declared_ids(nodes):
    calls = (
        node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in DECLARING
    )
    return {getattr(call.args[0], "value", None) for call in calls}


def test_a_lacking_choice_stops_the_run_though_no_code_reads_it():
    node = op("optimize_selection_forward", "It", sub(), stopping_behavior="without significant increase")
    with pytest.raises(UserError, match="does not implement"):
        run_node(node, {"example set": table(x=[1, 2])}, ["example set"])


@pytest.mark.parametrize(
    ("kind", "settings", "problem"),
    [
        (
            "concurrency:correlation_matrix",
            {"attribute_filter_type_": "a subset"},
            ("error", "unsupported-setting"),
        ),
        ("blending:rename", {"from_attribute": "x"}, ("error", "unsupported-setting")),
        ("read_csv", {"time_zone": "Asia/Tokyo"}, ("warning", "notice")),
        ("naive_bayes", {"smoothing": "2"}, ("warning", "unsupported-setting")),
    ],
)
def test_what_is_not_implemented_is_reported(kind, settings, problem):
    assert (*problem, "It") in codes(bind(process(op(kind, "It", **settings)), installed()).problems)


STAND_INS = [kind for kind, found in installed().items() if found.approximated]


def test_the_help_of_a_stand_in_says_that_numbers_differ():
    saying = {kind for kind, found in installed().items() if "is scikit-learn's" in found.help.english()}
    assert saying <= set(STAND_INS)
    assert all("differ" in installed()[kind].help.english() for kind in STAND_INS)


@pytest.mark.parametrize("kind", STAND_INS)
def test_a_stand_in_warns_in_a_file_from_rapidminer_only(tmp_path, kind):
    assert ("warning", "approximated", "It") in codes(saved(tmp_path / "p.rmp", op(kind, "It")).plan.problems)
    own = process(new_node(new_document(), kind))
    assert "approximated" not in [problem.code for problem in bind(own, installed()).problems]


@pytest.mark.parametrize(
    ("kind", "key", "position", "choice"),
    [
        ("x_validation", "sampling_type", "2", "stratified sampling"),
        ("k_nn", "numerical_measure", "10", "ManhattanDistance"),
        ("k_nn", "divergence", "6", "SquaredEuclideanDistance"),
        ("performance_binominal_classification", "main_criterion", "6", "AUC"),
    ],
)
def test_a_choice_stored_as_its_position(kind, key, position, choice):
    assert installed()[kind].by_key[key].parse(position) == choice


def test_version_5_keeps_a_branch_expression_as_the_condition_value():
    then = sub(wires=["condition > input 1"])
    node = op("branch", "It", then, sub(), condition_type="expression", condition_value="2 > 1")
    assert len(run_node(node, {"condition": table(x=[1, 2])}, ["input 1"])[0]) == 2


def test_custom_filters_take_both_notations():
    filters = [("filters_entry_key", "x >= 1.5"), ("filters_entry_key", "c.equals.a")]
    data = {"example set input": table(x=[1.0, 2.0, 3.0], c=["a", "a", "b"])}
    found = apply("filter_examples", data, condition_class="custom_filters", filters_list=filters)
    assert found["example set output"]["x"].tolist() == [2.0]
