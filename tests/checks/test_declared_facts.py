"""The checks go by what operators and problems declare, not by parameters' names or messages' arguments."""

from dataclasses import replace

import pytest

from foldlab.catalog import Real, installed
from foldlab.checks.run import inspect_plan
from foldlab.document import Place, edits
from foldlab.plan import bind
from support.advice import chain, codes, cross, reader, write_data
from support.processes import op, process, sub


def with_plug_in(document, **changes):
    """The codes, where the class `mine` is an X-Validation with these changes."""
    mine = replace(installed()["x_validation"], kind="mine", **changes)
    return [problem.code for problem in inspect_plan(bind(document, {**installed(), "mine": mine})).problems]


@pytest.mark.parametrize("rows", [2400, 2401])
def test_a_syntax_error_is_found_in_a_table_of_any_size(tmp_path, rows):
    write_data(tmp_path, classes=[("a", 1200), ("b", rows - 1200)])
    broken = op("generate_attributes", "Generate", function_descriptions={"z": "1 +* 2"})
    assert codes(chain(tmp_path, broken)) == [("bad-parameter", "Generate")]


@pytest.mark.parametrize("declared", [True, False])
def test_two_deterministic_validations_of_a_plug_in_are_paired(folder, declared):
    own = installed()["x_validation"].splitting
    wires = [
        "Read.output > A.training", "A.training > B.training", "A.averagable 1 > Test.performance 1",
        "B.averagable 1 > Test.performance 2", "Test.significance > result 1",
    ]  # fmt: skip
    nodes = reader(), cross("A", kind="mine"), cross("B", kind="mine"), op("compare_folds", "Test")
    document = process(*nodes, wires=wires, folder=folder)
    splitting = (lambda values: replace(own(values), random=False)) if declared else None
    assert with_plug_in(document, splitting=splitting) == []
    assert with_plug_in(document) == ["unpaired-test"]


def test_a_parameter_called_synchronize_shortens_no_loop(folder):
    grids = {
        "Validation.number_of_validations": "[2;2001;1999;linear]",
        "Process.random_seed": "[1;2000;1999;linear]",
    }
    document = process(op("loop_parameters", "Loop", sub(cross()), parameters=grids, synchronize=True))
    own = installed()["loop_parameters"]
    plain = [replace(p, in_step=None) if p.id == "parameters" else p for p in own.parameters]
    for operator, too_large in ((own, False), (replace(own, parameters=plain), True)):
        problems = inspect_plan(bind(document, {**installed(), "loop_parameters": operator})).problems
        assert ("too-large" in [problem.code for problem in problems]) == too_large


def test_a_parameter_called_split_ratio_silences_nothing(folder):
    log = op("log", "Log", log={"score": "operator.Validation Score.value.performance"})
    document = edits.add(chain(folder, last=cross(kind="mine")), Place("Process"), [log])
    parameters = [*installed()["x_validation"].parameters, Real("split_ratio", 0.7)]
    assert with_plug_in(document, parameters=parameters) == ["last-round-logged"]
