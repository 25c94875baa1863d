import numpy as np
import pytest

from foldlab.catalog import Integer, Real
from foldlab.catalog.grids import looped_values
from foldlab.document.edits import set_settings
from foldlab.messages import UserError
from foldlab.values import Column
from support.blobs import blobs
from support.processes import given, op, process, run, run_node, sub, table, validation
from support.sweeps import SCORE, seeds, sweep

DATA = blobs(60)
BAYES = op("naive_bayes")


def around_validation(kind, source, sink, **settings):
    inner = sub(
        validation(BAYES, number_of_validations=7),
        wires=[f"{source} > Validation.training", f"Validation.averagable 1 > {sink}"],
    )
    return op(kind, "Loop", inner, **settings)


def test_average_counts_each_performance_once_by_its_micro():
    document = process(
        given("Data"),
        around_validation("loop", "input 1", "output 1", iterations=4),
        op("multiply"),
        op("average"),
        wires=[
            "Data.output > Loop.input 1",
            "Loop.output 1 > multiply.input",
            "multiply.output 1 > result 1",
            "multiply.output 2 > average.averagable 1",
            "average.average > result 2",
        ],
    )
    each, mean = run(document, Data=DATA)
    micros = [item.main.micro for item in each.items]
    assert [mean.main.value, mean.main.std] == pytest.approx([np.mean(micros), np.std(micros, ddof=1)])
    assert mean.evidence.rows.confusion.sum() == 240
    in_one = around_validation("loop_and_average", "in 1", "averagable 1", iterations=4)
    assert run_node(in_one, {"in 1": DATA}, ["averagable 1"])[0].json()["criteria"] == mean.json()["criteria"]


def logging_macro(name):
    return [
        op("provide_macro_as_log_value", "Macro", macro_name=name),
        op("log", "Log", log={"value": "operator.Macro.value.macro_value"}),
    ]


@pytest.mark.parametrize(
    ("kind", "settings", "values"),
    [
        (
            "loop",
            {"iterations": 3, "set_iteration_macro": True, "macro_name": "m", "macro_start_value": 5},
            [5, 6, 7],
        ),
        ("concurrency:loop", {"number_of_iterations": 2, "iteration_macro": "m"}, [1, 2]),
        ("concurrency:loop_attributes", {"attribute_name_macro": "m"}, ["x0", "x1", "x2"]),
    ],
)
def test_loops_set_their_macro(kind, settings, values):
    node = op(kind, "Loop", sub(*logging_macro("m")), **settings)
    assert run_node(node, {"input 1": DATA}, [])["Log"]["value"].tolist() == values


def test_reusing_results_chains_the_iterations():
    step = op("set_role", attribute_name="%{loop_attribute}", target_role="was %{loop_attribute}")
    inner = sub(
        step, wires=["input 1 > set_role.example set input", "set_role.example set output > output 1"]
    )
    node = op("concurrency:loop_attributes", "Loop", inner, reuse_results=True)
    assert run_node(node, {"input 1": DATA}, ["output 1"])[0].regular == []


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "3"),
        ({"macro_type": "number_of_attributes"}, "2"),
        ({"macro_type": "data_value", "attribute_name": "c", "example_index": -1}, "q"),
        ({"macro_type": "statistics", "attribute_name": "x"}, "2.5"),
        ({"macro_type": "statistics", "statistics": "unknown", "attribute_name": "x"}, "1"),
        (
            {
                "macro_type": "statistics",
                "statistics": "count",
                "attribute_name": "c",
                "attribute_value": "p",
            },
            "2",
        ),
    ],
)
def test_extract_macro(settings, text):
    document = process(
        given("Data"),
        op("extract_macro", macro="m", **settings),
        op("set_macro", macro="n", value="<%{m}>"),
        op("log", "Log", log={"n": "operator.set_macro.value.macro_value"}),
        wires=["Data.output > extract_macro.example set"],
    )
    assert run(document, Data=table(x=[1, None, 4], c=list("ppq")))["Log"].cells() == [(f"<{text}>",)]


def test_select_subprocess_remember_and_recall():
    keep = sub(op("remember", name="kept"), wires=["in 1 > remember.store"])
    choice = op(
        "select_subprocess",
        "Choice",
        sub(),
        sub(),
        sub(op("recall", name="kept"), wires=["recall.result > output 1"]),
        select_which=3,
    )
    document = process(
        given("Data"),
        op("subprocess", "Keep", keep),
        choice,
        wires=["Data.output > Keep.in 1", "Choice.output 1 > result 1"],
    )
    assert run(document, Data=DATA)[0] is DATA


def test_collect_and_select():
    other = blobs(5)
    collected = run_node(op("collect"), {"input 1": DATA, "input 2": other}, ["collection"])[0]
    assert run_node(op("select", index=2), {"collection": collected}, ["selected"])[0] is other


def test_ignored_errors_skip_the_iteration_with_a_warning():
    node = around_validation(
        "loop_parameters",
        "input 1",
        "result 1",
        parameters={"Validation.number_of_validations": "2,99,3"},
        error_handling="ignore error",
    )
    results = run_node(node, {"input 1": DATA}, ["result 1"])
    assert [item.evidence.rows.count for item in results[0].items] == [2, 3]
    assert "Iteration 2 (Validation.number_of_validations = 99) was skipped" in str(
        results.warnings[0].message
    )


def test_the_newer_search_logs_itself_and_set_parameters_applies_its_best():
    search = around_validation(
        "concurrency:optimize_parameters_grid",
        "input 1",
        "performance",
        parameters={"Validation.number_of_validations": "2,3,4"},
    )
    document = process(
        given("Data"),
        search,
        op("set_parameters"),
        op("log", "Log", log={"k": "operator.Validation.parameter.number_of_validations"}),
        wires=["Data.output > Loop.input 1", "Loop.parameter set > set_parameters.parameter set"],
    )
    results = run(document, Data=DATA)
    best = max(results["Loop"].cells(), key=lambda row: row[1])
    assert results["Log"].cells() == [best[:1]]
    assert [entry["name"] for entry in results.json()["results"]] == ["Log"]


def test_a_log_can_keep_only_its_best_rows():
    document = sweep(seeds(8), {"score": SCORE})
    scores = run(document, Data=DATA)["Log"]["score"].tolist()
    top = set_settings(
        document, "Log", {"sorting_type": "top-k", "sorting_dimension": "score", "sorting_k": "3"}
    )
    assert sorted(run(top, Data=DATA)["Log"]["score"].tolist()) == sorted(scores)[-3:]


@pytest.mark.parametrize(
    "text", ["[1;2;x;linear]", "[0;1;3;logarithmic]", "[1;2;3;cubic]", "[1;2;1e12;linear]", " , ", "[1;2;-1]"]
)
def test_bad_grids(text):
    with pytest.raises(UserError):
        looped_values(Real("x"), text)


def test_a_grid_may_end_on_the_limit_and_a_list_keeps_repeats():
    assert looped_values(Real("x", 0, 0, 0.9), "[0.3;0.9;2;linear]")[-1] == 0.9
    assert looped_values(Integer("k"), "2, 2,3") == [2, 2, 3]


@pytest.mark.parametrize(
    ("settings", "holds"),
    [
        ({"condition_type": "expression", "expression": "2 > 1"}, True),
        ({"condition_type": "min_examples", "condition_value": 61}, False),
        ({"condition_type": "max_attributes", "condition_value": 3}, True),
        ({"condition_type": "attribute_available", "condition_value": "x9"}, False),
        ({"condition_type": "macro_defined", "condition_value": "m"}, False),
    ],
)
def test_branch(settings, holds):
    node = op(
        "branch", "Branch", sub(wires=["condition > input 1"]), sub(wires=["input 1 > input 1"]), **settings
    )
    assert (run_node(node, {"condition": DATA, "input 1": blobs(5)}, ["input 1"])[0] is DATA) == holds


@pytest.mark.parametrize("kind", ["optimize_selection_forward", "optimize_selection_backward"])
def test_stepwise_selection_finds_the_one_telling_column(kind):
    data = DATA.with_columns([Column.of_numbers("x1", DATA.label.data * 10 + DATA["x1"].data)])
    node = around_validation(kind, "example set", "performance")
    chosen, weights, score = run_node(
        node, {"example set": data}, ["example set", "attribute weights", "performance"]
    )
    assert (chosen.names, weights.weights, score.main.value) == (["x1", "y"], {"x0": 0, "x1": 1, "x2": 0}, 1)


@pytest.mark.parametrize("kind", ["optimize_selection_forward", "optimize_selection_backward"])
@pytest.mark.parametrize("seed", [2, 5, 58])
def test_stepwise_selection_takes_no_rounding_for_a_gain(kind, seed):
    """With the noise column, other folds hold the hits, and their mean comes out higher in the last digit."""
    noise, classes = np.random.default_rng(seed).normal(size=(2, 70)), np.arange(70) % 2
    data = table(
        x=(noise[0] + 1.5 * classes).round(1), noise=noise[1].round(1), y="ab" * 35, roles={"y": "label"}
    )
    node = around_validation(kind, "example set", "performance", same_splits=True)
    assert run_node(node, {"example set": data}, ["example set"])[0].names == ["x", "y"]


def test_a_chained_loop_says_when_every_iteration_failed():
    inner = sub(op("sort", attribute_name="absent"), wires=["input 1 > sort.example set input"])
    node = op("loop", "Loop", inner, iterations=2, reuse_results=True, error_handling="ignore error")
    with pytest.raises(UserError, match="Every iteration failed"):
        run_node(node, {"input 1": DATA}, ["output 1"])


def test_the_older_loop_attributes_says_when_every_iteration_failed():
    inner = sub(op("sort", attribute_name="absent"), wires=["example set > sort.example set input"])
    node = op("loop_attributes", "Loop", inner, error_handling="ignore error")
    with pytest.raises(UserError, match="Every iteration failed"):
        run_node(node, {"example set": DATA}, ["example set"])


def test_set_macros_lets_a_later_one_use_an_earlier():
    document = process(
        op("set_macros", macros={"low": "3", "both": "%{low}4"}),
        op("generate_data_user_specification", "Row", attribute_values={"x": "%{both} + %{low}"}),
        wires=["Row.output > result 1"],
    )
    assert run(document)[0]["x"].tolist() == [37]


def test_the_newer_parameter_loop_collects_at_its_output():
    inner = sub(
        op("filter_example_range", "Head", first_example=1, last_example=1),
        wires=["input 1 > Head.example set input", "Head.example set output > output 1"],
    )
    node = op("concurrency:loop_parameters", "Loop", inner, parameters={"Head.last_example": "2,5"})
    assert [len(item) for item in run_node(node, {"input 1": DATA}, ["output 1"])[0].items] == [2, 5]
