"""What a saved model carries, and what it does with raw new rows."""

import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import foldlab
from foldlab import ProcessWarning, UserError
from foldlab.messages import in_language
from foldlab.values import Column, from_frame
from foldlab.values.model_card import ColumnProfile, ModelCard
from support.processes import op, prepared, process, run_node, sub, validation
from support.saved_models import chained, passengers, preparation, read, run_in, saved, validated

NEW = passengers(80, seed=1, first_id=500).drop(columns="Survived")


def codes(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        action()
    return [each.message.problem.code for each in caught if each.category is ProcessWarning]


def by_hand(frame):
    title = frame["Name"].str.extract(r", (.*)\.")[0]
    return from_frame(
        frame.assign(Title=title, Family=frame["Siblings"] + 1, Class=frame["Class"].astype(str))
    )


@pytest.fixture(scope="module")
def bayes(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("bayes"), validated(preparation()))


def test_raw_rows_score_as_rows_prepared_by_hand(bayes):
    model, results = bayes
    expected = results[0].apply(by_hand(NEW))
    assert model.classes_.tolist() == [0, 1]
    assert model.predict(NEW).tolist() == list(map(int, expected.prediction.tolist()))
    assert model.predict_proba(NEW)[:, 1] == pytest.approx(expected["confidence(1)"].data, abs=1e-12)
    assert model.predict(NEW[NEW.columns[::-1]].iloc[7:8]).tolist() == model.predict(NEW)[7:8].tolist()
    assert model.predict(NEW[model.feature_names_in_].to_numpy()).tolist() == model.predict(NEW).tolist()
    assert model.transform(NEW.iloc[5:9]).index.tolist() == [5, 6, 7, 8]


def test_letter_case_and_blanks_do_not_matter(tmp_path):
    train = pd.DataFrame({"Sky": ["sun", "rain"] * 10, "Wind": range(20), "y": ["go", "stay"] * 10})
    fitted = run_node(op("naive_bayes"), {"training set": from_frame(train, {"y": "label"})}, ["model"])[0]
    foldlab.save_model(fitted, tmp_path / "m.model")
    model, typed = foldlab.load_model(tmp_path / "m.model"), ["SUN", " Rain", "sun", "rain"] * 5
    assert model.predict(pd.DataFrame({"sky ": typed, "WIND": range(20)})).tolist() == list(train["y"])
    with pytest.raises(UserError, match='"Wind"'):
        model.predict(pd.DataFrame({"Sky": typed, "WIND": range(20), "wind": range(20)}))


def test_the_card_has_the_raw_columns_and_the_estimate(bayes):
    model, results = bayes
    assert list(model.card["columns"]) == ["Class", "Name", "Age", "Siblings", "Fare"]
    estimate = model.card["estimate"]
    assert (estimate["value"], estimate["fair"]) == (results[1].main.value, True)
    assert "3" in estimate["method"]
    with pytest.raises(UserError, match='"Name"'):
        model.predict(NEW.drop(columns="Name"))


@pytest.mark.parametrize(
    ("change", "shifted"),
    [
        (lambda rows: rows, False),
        (lambda rows: rows.iloc[:1], False),
        (lambda rows: rows.assign(Age=rows["Age"] + 30), True),
        (lambda rows: rows.assign(Class=3), True),
        (lambda rows: rows.assign(Fare=np.nan), True),
        (lambda rows: rows.iloc[:1].assign(Fare=1e5), True),
    ],
)
def test_it_warns_of_shifted_rows(bayes, change, shifted):
    assert codes(lambda: bayes[0].predict(change(NEW))) == ["shifted-rows"] * shifted


def test_fitted_preparation_agrees_with_scikit_learn(tmp_path):
    frame = passengers()[["Age", "Siblings", "Fare"]].assign(
        Age=lambda rows: rows["Age"] + rows["Fare"] / 1e3
    )
    frame["Siblings"] += np.linspace(0, 0.5, len(frame))
    frame.to_csv(tmp_path / "train.csv", index=False)
    node = validation(op("k_nn", "Learner", k=3), number_of_validations=3, sampling_type="shuffled sampling")
    document = process(
        op(
            "read_csv",
            "Read",
            csv_file="train.csv",
            data_set_meta_data_information={"2": "Fare.true.real.label"},
        ),
        prepared(node, op("replace_missing_values", "Fill"), op("normalize", "Scale")),
        wires=["Read.output > Validation.training", "Validation.model > result 1"],
    )
    with pytest.warns(ProcessWarning, match="holds training rows"):
        model, _results = saved(tmp_path, document)
    theirs = make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsRegressor(3))
    new = NEW[["Age", "Siblings"]].assign(Siblings=NEW["Siblings"] + 0.123)
    expected = theirs.fit(frame[["Age", "Siblings"]], frame["Fare"]).predict(new)
    assert model.predict(new) == pytest.approx(expected)
    assert not hasattr(model, "classes_")


def test_the_threshold_of_the_validation_is_kept(tmp_path):
    node = validation(op("naive_bayes", "Learner"), number_of_validations=3)
    training, testing = node.subprocesses
    testing = sub(
        testing.nodes[0],
        op("create_threshold", "Limit", threshold=0.9, first_class="0", second_class="1"),
        op("apply_threshold", "Cut"),
        testing.nodes[1],
        wires=[
            "model > Validation Apply.model",
            "test set > Validation Apply.unlabelled data",
            "Validation Apply.labelled data > Cut.example set",
            "Limit.output > Cut.threshold",
            "Cut.example set > Validation Score.labelled data",
            "Validation Score.performance > averagable 1",
        ],
    )
    model, _results = saved(
        tmp_path, validated(preparation(), replace(node, subprocesses=(training, testing)))
    )
    yes = model.predict_proba(NEW)[:, 1]
    assert ((yes > 0.5) & (yes <= 0.9)).any() and model.predict(NEW).tolist() == (yes > 0.9).tolist()
    assert model.card["estimate"]["fair"]


def tuned(name="Tune"):
    inner = validation(op("k_nn", "Learner"), name="Inner", number_of_validations=3)
    wires = ["input 1 > Inner.training", "Inner.averagable 1 > performance", "Inner.model > result 1"]
    return op("optimize_parameters_grid", name, sub(inner, wires=wires), parameters={"Learner.k": "1,9"})


def test_only_a_validated_search_gives_a_fair_estimate(tmp_path):
    steps = preparation()
    bare = process(
        read(), *steps, tuned(), wires=[*chained(steps, "Tune.input 1"), "Tune.result 1 > result 1"]
    )
    card = saved(tmp_path, bare)[0].card
    assert not card["estimate"]["fair"] and "best of several" in card["cautions"][0]
    outer = validation(op("k_nn"), number_of_validations=4)
    training = sub(tuned(), wires=["training > Tune.input 1", "Tune.result 1 > model"])
    model, results = saved(
        tmp_path, validated(steps, replace(outer, subprocesses=(training, outer.subprocesses[1])))
    )
    assert (model.card["estimate"]["value"], model.card["cautions"]) == (results[1].main.value, [])
    assert model.predict(NEW).tolist() == list(map(int, results[0].apply(by_hand(NEW)).prediction.tolist()))


def test_a_leak_is_named_in_the_file_that_write_model_writes(tmp_path):
    write = op("write_model", "Write", model_file="leaky", include_preparation=True)
    steps = [*preparation(), op("rebalance", "More")]
    wires = [*chained(steps, "Validation.training"), "Validation.model > Write.input"]
    run_in(tmp_path, process(read(), *steps, validation(op("naive_bayes")), write, wires=wires))
    model = foldlab.load_model(tmp_path / "leaky.model")
    assert not model.card["estimate"]["fair"] and "More" in model.card["cautions"][0]
    assert len(model.predict(NEW)) == len(NEW)


@pytest.mark.parametrize(("file", "estimated"), [("train.csv", False), ("test.csv", True)])
def test_a_score_on_training_rows_is_no_estimate(tmp_path, file, estimated):
    passengers(60, 3, 900).to_csv(tmp_path / "test.csv", index=False)
    document = process(
        read(), read("Test", file), op("naive_bayes", "Learner"), op("apply_model", "Apply"),
        op("performance", "Score"),
        wires=[
            "Read.output > Learner.training set", "Learner.model > Apply.model", "Test.output > Apply.unlabelled data",
            "Apply.labelled data > Score.labelled data", "Apply.model > result 1", "Score.performance > result 2",
        ],
    )  # fmt: skip
    assert bool(saved(tmp_path, document)[0].card["estimate"]) == estimated


@pytest.mark.parametrize(
    ("steps", "caution"),
    [
        (
            [op("generate_attributes", "Copy", function_descriptions={"Luck": 'Survived == "1"'})],
            "from the label",
        ),
        ([op("generate_tfidf", "Weigh")], '"Weigh" cannot be repeated'),
        (
            [op("generate_attributes", "Lag", function_descriptions={"Before": "lag(Fare, 1)"})],
            "depends on the other rows",
        ),
        (
            [
                op("generate_id", "Number"),
                op("generate_attributes", "Half", function_descriptions={"Half": "id / 2"}),
            ],
            '"Half" cannot be made again',
        ),
        (
            [
                op(
                    "filter_examples",
                    "Adults",
                    condition_class="attribute_value_filter",
                    parameter_string="Age > 17",
                )
            ],
            None,
        ),
        (
            [
                op("sort", "Sort", attribute_name="Fare"),
                op("rename", "Name", old_name="Fare", new_name="Price"),
            ],
            None,
        ),
    ],
)
def test_steps_that_new_rows_cannot_repeat_are_named(tmp_path, steps, caution):
    model, _results = saved(tmp_path, validated([*preparation(), *steps]))
    if caution:
        assert caution in model.card["cautions"][0]
    else:
        assert model.card["cautions"] == [] and len(model.predict(NEW)) == len(NEW)


def test_store_and_retrieve_keep_models_and_results(tmp_path):
    outputs = {
        "m": "Validation.model",
        "p": "Validation.averagable 1",
        "w": "Weigh.weights",
        "s": "Tune.parameter",
    }
    steps = [*preparation(), op("multiply", "Copy")]
    document = process(
        read(), *steps, validation(op("decision_tree", "Tree"), number_of_validations=3), tuned(),
        op("weight_by_information_gain", "Weigh"),
        *(op("store", f"Store {name}", repository_entry=name) for name in outputs),
        wires=[
            *chained(steps[:-1], "Copy.input"), "Copy.output 1 > Validation.training", "Copy.output 2 > Tune.input 1",
            "Copy.output 3 > Weigh.example set",
            *(f"{port} > Store {name}.input" for name, port in outputs.items()),
            *(f"Store {name}.through > result {n}" for n, name in enumerate(outputs, 1)),
        ],
    )  # fmt: skip
    first = run_in(tmp_path, document)
    assert {"m.model", "p.result", "w.result", "s.result"} <= {path.name for path in tmp_path.iterdir()}
    again = process(
        *(op("retrieve", name, repository_entry=name) for name in outputs),
        wires=[f"{name}.output > result {n}" for n, name in enumerate(outputs, 1)],
    )
    second = run_in(tmp_path, again)
    assert foldlab.check(tmp_path / "task.xml") == []
    expected, found = first.json()["results"], second.json()["results"]
    card = found[0].pop("card")
    assert card["estimate"]["value"] == first[1].main.value and "first: Generate." in card["cautions"][0]
    assert found == expected and second[1].as_text()
    pd.testing.assert_frame_equal(*(each[0].apply(by_hand(NEW)).to_pandas() for each in (first, second)))
    with pytest.raises(UserError, match=r"lacks: Title, Family\..*Save Model includes them"):
        foldlab.load_model(tmp_path / "m.model").predict(NEW)


def test_write_model_stays_in_the_folder_of_the_process(tmp_path):
    (tmp_path / "lab").mkdir()
    wires = ["Read.output > Bayes.training set", "Bayes.model > Write.input"]
    nodes = read(), op("naive_bayes", "Bayes"), op("write_model", "Write", model_file="../out")
    with pytest.raises(UserError) as caught:
        run_in(tmp_path / "lab", process(*nodes, wires=wires))
    assert caught.value.code == "outside-folder"


@pytest.mark.parametrize(
    "step",
    [
        op(
            "split",
            "It",
            attribute_filter_type="single",
            attribute="Title",
            split_pattern="r",
            split_mode="unordered_split",
        ),
        op("numerical_to_binominal", "It", attribute_filter_type="value_type", value_type="real", max=20),
        op("nominal_to_numerical", "It"),
    ],
    ids=lambda step: step.kind,
)
def test_a_row_scores_alone_as_among_others(tmp_path, step):
    model, _results = saved(tmp_path, validated([*preparation(), step]))
    rows = NEW.dropna().assign(Fare=lambda rows: rows["Fare"].round())[:6]
    alone = [model.predict_proba(rows[n : n + 1].astype({"Fare": int}))[0] for n in range(6)]
    assert model.card["cautions"] == [] and np.array(alone) == pytest.approx(model.predict_proba(rows))


def test_split_is_repeated_where_no_new_row_has_the_separator(tmp_path):
    cabins = [f"{'AB'[n % 2]} {n}" for n in range(120)]
    passengers().assign(Cabin=cabins, Survived=[0, 1] * 60).to_csv(tmp_path / "train.csv", index=False)
    step = op("split", "It", attribute_filter_type="single", attribute="Cabin", split_pattern=" ")
    model, _results = saved(tmp_path, validated([*preparation(), step]))
    assert model.predict(NEW[:20].assign(Cabin=["A", "B"] * 10)).tolist() == [0, 1] * 10


def test_imputing_is_repeated_on_new_rows(tmp_path):
    inner = sub(
        op("linear_regression", "Line", ridge=0, feature_selection="none"),
        wires=["example set source > Line.training set", "Line.model > model sink"],
    )
    impute = op(
        "impute_missing_values", "Impute", inner, attribute_filter_type="subset", attributes="Age|Fare"
    )
    wires = [
        "Read.output > Impute.example set in",
        "Impute.example set out > k_nn.training set",
        "k_nn.model > result 1",
    ]
    model, _results = saved(tmp_path, process(read(), impute, op("k_nn"), wires=wires))
    known = passengers().dropna()
    ages = NEW["Age"].where(
        NEW["Age"].notna(), LinearRegression().fit(known[["Fare"]], known["Age"]).predict(NEW[["Fare"]])
    )
    assert NEW["Age"].isna().any() and model.card["cautions"] == []
    assert model.model.prepared(from_frame(NEW))["Age"].data == pytest.approx(ages.to_numpy())


def test_the_card_names_types_as_the_other_views_do():
    columns = Column.of_numbers("day", [0], "date_time"), Column.of_numbers("x", [0.5])
    *_notes, expected = ModelCard(tuple(map(ColumnProfile.of, columns)), 1).blocks()
    day, x = (row[1] for row in expected.rows)
    assert (in_language(day, "en"), in_language(day, "pl"), in_language(x, "en")) == ("date", "data", "real")
    assert in_language(x, "pl") != "real"
