"""The audit on shuffled labels."""

from dataclasses import replace

import numpy as np
import pytest

from foldlab.api import Process
from foldlab.catalog import Trait, installed
from foldlab.checks.audit.run import audit
from foldlab.checks.audit.shuffling import shuffled
from foldlab.plan import bind
from foldlab.stats.criteria import ScoreFormula
from foldlab.values import Criterion, Evidence, Performance
from support.advice import IN, OUT, chain, reader
from support.contests import contest
from support.leaks import HONEST, LEAKS, Data, generate, role
from support.processes import op, process, validation

HINT = generate(hint='x2 + if(y == "p", 2, 0)')


@pytest.fixture
def data(tmp_path):
    return Data(tmp_path, signal=True)


def quickly(document, **limits):
    return audit(Process(document).plan, quick=True, **limits)


def named(audited):
    return [(problem.code, problem.operator) for problem in audited.problems if problem.code != "notice"]


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("noisy_column_computed_from_the_label", "Generate"),
        ("numeric_label_in_a_sum", "Generate"),
        ("category_encoded_by_its_mean_label", "Join"),
        ("wrong_answers_filtered_out", "Right"),
        ("awkward_rows_removed_by_their_label", "Tidy"),
        ("table_appended_to_itself", "Append"),
    ],
)
def test_it_names_the_operator_after_which_the_leak_appears(data, case, cause):
    assert named(quickly(LEAKS[case](data))) == [("scores-on-noise", cause)]


@pytest.mark.parametrize(
    ("case", "code"),
    [
        ("tested_on_training_rows", "tested-on-training-data"),
        ("columns_chosen_on_all_rows", "leakage"),
        ("rebalanced_before_the_split", "leakage"),
        ("threshold_from_test_rows", "tuned-on-test-data"),
    ],
)
def test_advice_that_names_the_cause_wins(data, case, code):
    audited = quickly(LEAKS[case](data))
    assert (audited.leaks, [code for code, _operator in named(audited)], audited.news) == (True, [code], ())


@pytest.mark.parametrize("case", HONEST)
def test_an_honest_process_is_not_accused(data, case):
    audited = quickly(HONEST[case](data))
    assert audited.scores and not audited.leaks
    assert not [problem for problem in audited.problems if problem.inflates]


def test_the_figures_are_those_of_a_permutation_test(data):
    document = chain(data.write(data.classes(share=0.3)))
    [score] = Process(document).audit().scores
    assert score.real == Process(document).run()[0].main.value
    assert (score.chance, len(score.shuffled)) == (pytest.approx(0.7), 99)
    assert score.p_value == (1 + (score.shuffled >= score.real - 1e-12).sum()) / 100 < 0.05


def test_a_fault_that_shuffling_cannot_see_is_not_cleared(data):
    [score] = quickly(LEAKS["patients_on_both_sides"](data)).scores
    assert not score.leaks and "only 24 subjects" in score.verdict.english()


def test_a_bootstraps_formula_is_a_remark_and_no_leak(data):
    [score] = quickly(HONEST["optimism_bootstrap"](data)).scores
    assert score.on_noise < 0.6 and "its own bias" in score.remarks[0].english()


def test_each_compared_learner_is_audited_and_the_cause_is_named_once(data):
    wires = [
        f"Read.output > Generate.{IN}",
        f"Generate.{OUT} > Compare.training 1",
        "Compare.comparison > result 1",
    ]
    learners = contest([op("k_nn"), op("naive_bayes")])
    audited = quickly(process(reader(), HINT, learners, wires=wires, folder=data.write(data.classes())))
    assert [score.leaks for score in audited.scores] == [True, True]
    assert named(audited) == [("scores-on-noise", "Generate")]


def test_a_leak_shows_among_groups_and_behind_a_new_name(data):
    steps = role("patient", "batch"), HINT, op("rename", "Rename", old_name="y", new_name="class")
    assert named(quickly(chain(data.write(data.subjects()), *steps))) == [("scores-on-noise", "Generate")]


@pytest.mark.parametrize(("formula", "found"), [("y + x2", [("scores-on-noise", "Hint")]), ("x0 + x2", [])])
def test_a_label_made_from_one_column_is_shuffled_in_that_column(data, formula, found):
    steps = generate(c='if(y > 0, "high", "low")'), generate("Hint", hint=formula), role("c", "label")
    assert named(quickly(chain(data.write(data.numbers()), *steps, role("y", "unused", "Old")))) == found


def test_a_column_made_from_the_label_is_named_though_noise_hides_it_from_the_learner(data):
    hint = generate(hint='x2 + if(y == "p", 0.05, 0)')
    audited = quickly(chain(data.write(data.classes()), hint))
    assert not audited.leaks and named(audited) == [("label-in-a-column", "Generate")]
    assert [problem.column for problem in audited.news] == ["hint"]
    assert 'computes "hint" from the label' in audited.scores[0].verdict.english()


def test_compared_roc_curves_are_audited(data):
    wires = [
        f"Read.output > Generate.{IN}",
        f"Generate.{OUT} > Compare.example set",
        "Compare.rocComparison > result 1",
    ]
    rocs = contest([op("naive_bayes")], "compare_rocs")
    audited = quickly(process(reader(), HINT, rocs, wires=wires, folder=data.write(data.classes())))
    assert named(audited) == [("scores-on-noise", "Generate")]


def test_a_groups_rows_keep_one_label():
    groups = np.arange(60) // 5
    dealt = shuffled(groups % 3, groups, np.random.default_rng(0))
    assert (dealt == dealt[::5].repeat(5)).all() and (dealt != groups % 3).any()
    assert np.bincount(dealt).tolist() == [20, 20, 20]


def test_it_writes_nothing(data):
    folder = data.write(data.classes())
    document = process(
        reader(),
        op("write_csv", "Write", csv_file="out.csv"),
        chain(folder).nodes["Validation"],
        wires=["Read.output > Write.input", "Write.through > Validation.training"],
        folder=folder,
    )
    assert quickly(document).scores
    assert [path.name for path in folder.iterdir()] == ["data.csv"]


def test_what_cannot_be_audited_is_said(data):
    folder = data.write(data.classes())
    unscored = process(reader(), wires=["Read.output > result 1"], folder=folder)
    for audited in (quickly(unscored), quickly(chain(folder), seconds=-1)):
        assert (audited.scores, named(audited)) == ((), [("unchecked", "Process")])


def mistakes(rows):
    return rows.mean(rows.truth != rows.predicted)


def test_a_plug_ins_own_criterion_is_audited_in_its_direction():
    def score(context):
        formula = ScoreFormula(mistakes, lower_is_better=True)
        criterion = Criterion("mistakes", Evidence.of(context.input("labelled data")), formula=formula)
        return {"performance": Performance({"mistakes": criterion}, "mistakes")}

    mine = replace(installed()["performance"], kind="mine", traits=Trait.SCORES, run=score)
    document = process(
        op("retrieve", "Iris", repository_entry="//Samples/data/Iris"),
        validation(op("naive_bayes"), scorer=op("mine")),
        wires=["Iris.output > Validation.training", "Validation.averagable 1 > result 1"],
    )
    (found,) = audit(bind(document, {**installed(), "mine": mine}), quick=True).scores
    assert found.criterion == "mistakes" and not found.leaks
    assert found.p_value == 1 / (1 + len(found.shuffled))
