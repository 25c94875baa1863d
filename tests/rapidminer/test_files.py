"""What RapidMiner's files hold beside operators: macros, the context, loose ends and foreign paths."""

import re
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from foldlab.api import Process, load
from foldlab.datafiles.relocation import relinked
from foldlab.messages import UserError
from support.files import columns
from support.processes import op, sub, validation
from support.rapidminer import codes, iris, saved

GENERATE = ["Iris.output > New.example set input", "New.example set output > result 1"]


def generated(tmp_path, expression, **options):
    new = op("generate_attributes", "New", function_descriptions={"z": expression})
    return saved(tmp_path / "lab 1.rmp", iris(), new, wires=GENERATE, **options).run()[0]["z"].tolist()[0]


@pytest.mark.parametrize(
    ("expression", "text", "value"),
    [
        ("%{m}", 'a "b" [c]', 'a "b" [c]'),
        ("%{m}", "007", "007"),
        ('concat(%{m}, "_x")', "3", "3_x"),
        ('"is %{m}"', "a1", "is a1"),
        ("[%{m}]", "a1", 5.1),
        ("#{m}", "a1", 5.1),
        ("eval(%{m})", "a1 * 2", 10.2),
        ("parse(%{m}) - 1", "3", 2),
        ("%{m} * 2", "3", 6),
        ("if(label == %{m}, 1, 0)", "Iris-setosa", 1),
        ("%{process_name}", "", "lab 1"),
        ('macro("process_file")', "", "lab 1.rmp"),
        ("%{operator_name}", "", "New"),
    ],
)
def test_macros_in_newer_expressions(tmp_path, expression, text, value):
    assert generated(tmp_path, expression, macros={"m": text}) == value


def test_a_macro_is_a_part_of_an_older_expression(tmp_path):
    assert generated(tmp_path, "%{m} * 2", macros={"m": "a1"}, version="5.3.015") == 10.2


def test_the_time_macros(tmp_path):
    assert re.fullmatch(
        r"(\d{4}_\d\d_\d\d-[AP]M(_\d\d){3} ?){2}", generated(tmp_path, '"%{t} %{process_start}"')
    )


@pytest.mark.parametrize(
    ("macro", "ks"), [("a", [1, 2, 3]), ("execution_count", [1, 2, 3]), ("b", [2, 3, 4])]
)
def test_the_execution_count(tmp_path, macro, ks):
    cut = op("filter_example_range", "Cut", first_example=1, last_example=f"%{{{macro}}}")
    inside = sub(
        iris(), cut, wires=["Iris.output > Cut.example set input", "Cut.example set output > output 1"]
    )
    loop = op("concurrency:loop", "Loop", inside, number_of_iterations=3)
    found = saved(tmp_path / "p.rmp", loop, wires=["Loop.output 1 > result 1"]).run(jobs=2)[0]
    assert [len(table) for table in found.items] == ks


def test_the_execution_count_advances_with_each_fold(tmp_path):
    folds = validation(op("k_nn", k="%{a}"), number_of_validations=3)
    found = saved(
        tmp_path / "p.rmp",
        iris(),
        folds,
        wires=["Iris.output > Validation.training", "Validation.averagable 1 > result 1"],
    )
    fixed = [found.set({"k_nn.k": k}).run()[0]["accuracy"].rounds[k - 1] for k in (1, 2, 3)]
    assert list(found.run()[0]["accuracy"].rounds) == fixed


def test_the_context_feeds_the_input_ports(tmp_path):
    context = [
        "<input><location>unwired</location><location>//Local Repository/data/d</location></input>",
        "<output><location>kept</location></output>",
    ]
    found = saved(tmp_path / "p.rmp", wires=["input 2 > result 1"], context=context)
    assert codes(found.check()) == [("error", "missing-data", "Process"), ("warning", "notice", "Process")]
    (tmp_path / "d.csv").write_text("x\n1\n2", encoding="utf-8")
    assert columns(found.run()[0]) == {"x": [1, 2]}


def test_a_context_entry_is_relinked_and_survives_a_move(tmp_path):
    context = ["<input><location>//Local Repository/gone</location></input>"]
    found = saved(tmp_path / "a/p.rmp", wires=["input 1 > result 1"], context=context)
    (tmp_path / "d.csv").write_text("x\n1\n2", encoding="utf-8")
    Process(relinked(found.document, "Process", tmp_path / "d.csv")).save(tmp_path / "q.rmp")
    assert columns(load(tmp_path / "q.rmp").run()[0]) == {"x": [1, 2]}


def searching(tmp_path, target, *others):
    learner = op("h2o:logistic_regression", "Learner", reproducible=False)
    log = op("log", "Log", log={"value": f"operator.{target.replace('.', '.parameter.')}"})
    loop = op("loop_parameters", "Loop", sub(log, *others), parameters={target: "true,false"})
    data = op("generate_data", "Data", target_function="random classification")
    return saved(tmp_path / "p.rmp", loop, data, learner, wires=["Data.output > Learner.training set"])


def test_a_loop_may_vary_an_inert_key(tmp_path):
    found = searching(tmp_path, "Learner.reproducible")
    assert codes(found.check()) == [("warning", "approximated", "Learner")]
    assert columns(found.run()[0]) == {"value": ["true", "false"]}


def test_a_loop_over_a_disabled_operator_warns(tmp_path):
    off = replace(op("naive_bayes", "Off"), enabled=False)
    found = searching(tmp_path, "Off.laplace_correction", off)
    assert ("warning", "notice", "Loop") in codes(found.check())
    assert len(found.run()[0]) == 2


def test_a_loop_over_a_placeholder_adds_no_error(tmp_path):
    problems = searching(tmp_path, "Mine.depth", op("other:miner", "Mine")).check()
    assert [found for found in codes(problems) if found[0] == "error"] == [
        ("error", "unknown-operator", "Mine")
    ]


def test_a_loop_over_no_such_key_fails(tmp_path):
    with pytest.raises(UserError, match="not a parameter"):
        searching(tmp_path, "Learner.nothing").run()


def test_blanks_around_a_name_do_not_matter(tmp_path):
    (tmp_path / "d.csv").write_text("a ,b\n2,3\n1,4", encoding="utf-8")
    found = saved(
        tmp_path / "p.rmp",
        op("read_csv", "Read", csv_file="d.csv"),
        op("blending:sort", "Sort", sort_by={"a ": "ascending"}),
        op("select_attributes", "Keep", attribute_filter_type="subset", attributes="a "),
        wires=[
            "Read.output > Sort.example set input",
            "Sort.example set output > Keep.example set input",
            "Keep.example set output > result 1",
        ],
    )
    assert columns(found.run()[0]) == {"a": [1, 2]}


@pytest.mark.parametrize("folder", ["/Users/nobody here/out/", "C:\\Users\\nobody here\\"])
def test_a_file_for_another_computer_is_written_beside_the_process(tmp_path, folder):
    write = op("write_csv", "Write", csv_file=folder + "d.csv")
    (tmp_path / "d.csv").write_text("kept", encoding="utf-8")
    results = saved(
        tmp_path / "p.rmp", iris(), write, wires=["Iris.output > Write.input", "Write.file > result 1"]
    ).run()
    assert [problem.code for problem in results.warnings] == ["notice", "relinked-data"]
    assert (tmp_path / "d.csv").read_text(encoding="utf-8") == "kept"
    assert len((tmp_path / "output/d.csv").read_text(encoding="utf-8").splitlines()) == 151


def test_write_as_text_replaces_the_last_run_and_keeps_each_iteration(tmp_path):
    inside = sub(
        iris(),
        validation(op("default_model")),
        op("write_as_text", "Write", result_file="scores.res"),
        wires=["Iris.output > Validation.training", "Validation.averagable 1 > Write.input 1"],
    )
    found = saved(tmp_path / "p.rmp", op("loop", "Loop", inside, iterations=2))
    found.run()
    first = (tmp_path / "scores.res").read_text(encoding="utf-8")
    found.run()
    assert (tmp_path / "scores.res").read_text(encoding="utf-8") == first
    assert "33.33" in first[: len(first) // 2]
    assert "33.33" in first[len(first) // 2 :]


def test_a_model_that_was_never_stored_is_missing_data(tmp_path):
    found = saved(
        tmp_path / "p.rmp",
        iris(),
        op("retrieve", "Model", repository_entry="model"),
        op("apply_model", "Apply"),
        wires=["Iris.output > Apply.unlabelled data", "Model.output > Apply.model"],
    )
    assert codes(found.check()) == [("error", "missing-data", "Model")]


def test_the_survey_tells_how_far_each_file_gets(tmp_path):
    script = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/real_processes.py"))
    (tmp_path / "d.csv").write_text("x,y\n1,0\n2,0\n5,1\n6,1", encoding="utf-8")
    (tmp_path / "broken.rmp").write_text("<process", encoding="utf-8")
    saved(tmp_path / "text.rmp", op("text:tokenize"))
    for name in ("d", "lost"):
        read = op("retrieve", "Read", repository_entry=name)
        saved(
            tmp_path / f"{name}.rmp",
            read,
            op("naive_bayes"),
            wires=["Read.output > naive_bayes.training set"],
        )
    stages = {
        path.stem: script["survey"](path, tmp_path / "copy.xml", [], 60)[0] for path in tmp_path.glob("*.rmp")
    }
    assert stages == {"broken": 0, "text": 2, "lost": 3, "d": 5}
