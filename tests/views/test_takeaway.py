"""The sentence and the chart that a run opens on, for processes that are no lessons."""

import statistics
from dataclasses import replace

import numpy as np
import pytest

import foldlab
from foldlab.catalog import installed
from foldlab.document import ListSetting, read_file
from foldlab.document.edits import set_settings
from foldlab.engine import Results, run_plan
from foldlab.plan import bind
from foldlab.report import figures
from foldlab.report.concerns import concerns, main_concerns
from foldlab.report.takeaway import takeaway
from foldlab.values import Collection, LogTable
from foldlab.values.blocks import Rule
from foldlab.views import logs
from support.books import validated
from support.lessons import lesson, results
from support.processes import op, process, sub, table, validation
from support.scored import scored


def said(found, document=None):
    *_title, sentence, chart = takeaway(found, document or process()).blocks()
    return sentence.text, chart


def of(*values):
    return said(Results(values, tuple("ABCD"[: len(values)])))


def log(parameters, **columns):
    return LogTable("Log", table(**columns).columns, {name: name for name in parameters})


def test_tasks_1_and_2_share_an_axis_and_show_the_true_accuracy():
    (_text, first), (text, second) = (
        said(results(name), read_file(lesson(name))) for name in ("split_validation", "cross_validation")
    )
    assert first.y_range == second.y_range == (0.5, 1)
    assert [layer.at for layer in second.layers if isinstance(layer, Rule)] == [0.722]
    assert list(second.layers[0].spread) == results("cross_validation")["Log"]["deviation"].tolist()
    assert text == (
        "As number of folds goes from 2 to 20, accuracy stays between 69.2% and 70.8%, "
        'while "True Accuracy" is 72.2%.'
    )


def test_a_log_knows_its_criterion_whatever_its_columns_are_called():
    columns = [
        ("n", "parameter.number_of_validations"),
        ("sd", "value.deviation"),
        ("wynik", "value.performance"),
    ]
    setting = ListSetting(tuple((name, f"operator.Validation.{what}") for name, what in columns))
    document = set_settings(foldlab.load(lesson("cross_validation")).document, "Log", {"log": setting})
    kappa = {"Performance.kappa": True, "Performance.main_criterion": "kappa"}
    found = foldlab.Process(document).set(kappa).run()["Log"]
    assert (logs.score_columns(found), logs.criterion_of(found, "wynik")) == (["wynik"], "kappa")
    assert [name for name, _mean in logs.summary(found).rows] == ["wynik"]


def test_seeds_are_dots_with_their_mean_and_deviation():
    found = results("random_seeds")
    text, chart = said(found)
    dots, split = chart.layers[0], found["Log"]["split"].tolist()
    assert list(dots.samples[0]) == split
    assert dots.highs[0] - dots.centres[0] == pytest.approx(statistics.stdev(split))
    assert text.startswith(f'Over 20 seeds, "split" ({statistics.mean(split):.1%} ±')


def test_the_answer_names_the_closest_method():
    assert said(results("which_method_is_best"))[0].startswith('"Leave One Out" (70.8% ± 0.0) comes closest')


def test_the_lesson_on_clusters_answers_its_question():
    assert "is best at 3" in said(results("choosing_k"))[0]


def test_a_logarithmic_grid_gets_a_logarithmic_axis_and_an_error_is_best_when_low():
    text, chart = of(log(["C"], C=[0.01, 0.1, 1, 10], squared_error=[4.0, 2.0, 3.0, 5.0]))
    assert text.endswith("and is best at 0.1.")
    assert figures.draw(chart).axes[0].get_xscale() == "log" and chart.y_range == (0, 5)
    assert not of(log(["k"], k=[1, 3, 5, 7], accuracy=[0.6] * 4))[1].x_log


def test_a_setting_that_the_chart_does_not_show_is_not_averaged():
    a, b, c = np.indices((3, 2, 2)).reshape(3, -1).tolist()
    _text, chart = of(log("abc", a=a, b=b, c=c, accuracy=np.linspace(0.6, 0.9, 12).tolist()))
    assert [(layer.style, len(layer.y), layer.spread) for layer in chart.layers] == [("points", 6, None)] * 2


def test_a_loop_without_a_log_is_summed_up_too():
    items = scored([1, 1], [1, 0]), scored([1, 1], [1, 1])
    text, _chart = of(Collection(items, ({"k-NN.k": 1}, {"k-NN.k": 3})))
    assert text == "As k goes from 1 to 3, accuracy stays between 50.0% and 100.0%, and is best at 3."


def test_a_students_own_loop_shows_the_spread_and_praises_no_number_of_folds():
    folds = validated("x_validation", sweep=("Validation.number_of_validations", "2,5,10"))
    text, chart = said(found := foldlab.Process(untitled(folds)).run(), folds)
    assert text.startswith("As number of validations goes from 2 to 10, accuracy") and "best" not in text
    assert list(chart.layers[0].spread) == [each.main.std for each in found[0].items]
    seeds = validated("x_validation", sweep=("Process.random_seed", "1,2,3"))
    assert said(foldlab.Process(untitled(seeds)).run(), seeds)[0].endswith("(10-fold cross-validation).")


def test_a_summary_keeps_only_the_notices_about_its_own_criterion():
    found = foldlab.Process(validated("x_validation", number_of_validations=50)).attempt()
    assert "undefined in some rounds" in str(found.problems[0].message) and not main_concerns(found)


def untitled(document):
    columns = (("performance", "operator.Validation.value.performance"),)
    return set_settings(document, "Log", {"log": ListSetting(columns)})


def test_a_bootstrap_with_optimism_shows_that_and_not_the_out_of_bag_matrix():
    chart = said(foldlab.Process(validated("bootstrapping_validation", estimator="optimism")).run())[1]
    assert [str(layer.label)[:2] for layer in chart.layers] == ["RE", "XE"]


def test_a_leak_is_blamed_on_its_own_score_only():
    found, document = results("honest_selection"), foldlab.load(lesson("honest_selection")).document
    text, chart = said(found, document)
    assert text.startswith('The honest accuracy is 51.0% ± 13.7 ("Chosen Inside"); "Chosen Before"')
    assert [layer.look for layer in chart.layers[:2]] == ["plain", "warning"]
    assert [len(problems) for problems in concerns(found, document)] == [0, 1, 1]
    alone = replace(found, values=found.values[1:2], names=found.names[1:2])
    assert "but that is too hopeful" in said(alone, document)[0]


@pytest.mark.parametrize(
    "values",
    [
        [log(["k"], k=[1, 2], accuracy=[np.nan, 0.5])],
        [log(["k"], k=["a", "b"], accuracy=[np.inf, np.nan])],
        [log(["seed"], seed=[1, 2], other=[1e12, -3.0])],
        [log([], p=[0.1, 0.1])],
        [scored([1], [1], names=["kappa"]), scored([1], [0], names=["kappa"])],
        [scored([1.0, 2.0], [1.0, np.nan], classes=(), names=["absolute_error"])],
        [scored([1, 1], [1, 1], scores=[0.2, 0.9], names=["AUC"])],
    ],
)
def test_odd_scores_still_give_a_page(values):
    found = takeaway(Results(tuple(values), tuple("AB"[: len(values)])), process())
    assert found is None or "<svg" in found._repr_html_() or found.blocks()[0].text.endswith(".")


def test_a_table_alone_has_no_summary():
    assert takeaway(Results((table(x=[1, 2]),), ("A",)), process()) is None


def tuned(learner, key, values, kind, logged, catalog):
    """The sentence for a loop over one parameter of the learner "L", read from a Log or from the collection."""
    inner = validation(learner, kind, use_local_random_seed=True)
    columns = {"setting": f"operator.L.parameter.{key}", "score": "operator.Validation.value.performance"}
    wires = ["input 1 > Validation.training", "Validation.averagable 1 > result 1"]
    body = sub(inner, *[op("log", "Log", log=columns)] * (logged == "Log"), wires=wires)
    loop = op("loop_parameters", "Loop", body, parameters={f"L.{key}": values})
    document = process(
        op("retrieve", "Data", repository_entry="//Samples/data/Wine"),
        loop,
        wires=["Data.output > Loop.input 1", "Loop.result 1 > result 1"],
    )
    return said(run_plan(bind(document, catalog)), document)[0]


@pytest.mark.parametrize("logged", ["Log", "collection"])
@pytest.mark.parametrize("key", ["rows_per_seed", "split_ratio"])
def test_a_parameters_name_does_not_make_it_a_seed_or_a_way_of_testing(key, logged):
    near = installed()["k_nn"]
    mine = replace(
        near,
        kind="mine",
        parameters=[replace(p, spelling=key) if p.id == "k" else p for p in near.parameters],
    )
    catalog = {**installed(), "mine": mine}
    own = tuned(op("k_nn", "L"), "k", "1,3,9,25", "split_validation", logged, catalog)
    found = tuned(op("mine", "L"), key, "1,3,9,25", "split_validation", logged, catalog)
    assert "is best at" in own and found.partition(" goes ")[2] == own.partition(" goes ")[2]
