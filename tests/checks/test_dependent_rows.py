"""Rows that belong together, and columns that hold the label, are found from the data alone."""

import numpy as np
import pytest

from foldlab.api import Process
from foldlab.checks.patterns.duplicates import repeated_rows
from foldlab.checks.patterns.label_copies import label_copies
from foldlab.checks.patterns.subjects import repeated_subjects
from foldlab.checks.patterns.time_order import telling_date
from support.advice import advice, chain
from support.fixing import fixed
from support.leaks import LEAKS, Data, nearest, role
from support.processes import apply, op, table


@pytest.fixture
def data(tmp_path):
    return Data(tmp_path)


def labelled(columns):
    return table({"y": "label"}, **{name: cells.tolist() for name, cells in columns.items()})


def subject_column(columns):
    rows = labelled(columns)
    found = repeated_subjects(rows, rows.regular)
    return found and found.column


@pytest.mark.parametrize(
    "spelled",
    [
        lambda row, who: who,
        lambda row, who: 1000 + 7 * int(who[1:]),
        lambda row, who: f"{who}_{row}",
        lambda row, who: f"{who}-{row}.wav",
        lambda row, who: who if row > 2 else None,
    ],
    ids=["names", "numbers", "prefixes", "file names", "gaps"],
)
def test_subjects_are_found_however_they_are_written(data, spelled):
    columns = data.subjects("v7")
    columns["v7"] = np.array([spelled(*cell) for cell in enumerate(columns["v7"].tolist())], object)
    assert subject_column(columns) == "v7"


@pytest.mark.parametrize(("values", "shift"), [(3, 3), (8, 0), (15, 1), (40, 0)])
def test_a_category_that_bears_on_the_label_is_no_subject(data, values, shift):
    kinds = data.random.integers(values, size=400)
    effects = data.random.normal(size=(2, values))[:, kinds]
    columns = data.measured(data.random.normal(size=400) + 2 * effects[0] > 0)
    columns |= {"x2": columns["x2"] + shift * effects[1], "v7": np.char.add("k", kinds.astype(str))}
    assert subject_column(columns) is None


def test_copies_are_told_from_rows_that_agree_by_chance(data):
    def categories(rows, count):
        return {"y": data.classes(rows)["y"]} | {
            f"c{n}": data.random.choice([*"abcd"], rows) for n in range(count)
        }

    assert repeated_rows(labelled(categories(600, 4))) == 0
    assert (
        repeated_rows(labelled({key: np.tile(cells, 2) for key, cells in categories(100, 12).items()})) == 100
    )


@pytest.mark.parametrize("id", ["id", "row|id"])
def test_copies_under_new_ids_are_removed_and_a_row_with_another_label_stays(data, id):
    columns = {key: np.r_[cells, cells[:30]] for key, cells in data.classes().items()}
    columns["y"][-1] = "p" if columns["y"][-1] == "q" else "q"
    document = chain(data.write(columns | {id: np.arange(150)}))
    assert advice(document) == [("dependent-rows", "Validation"), ("id-as-feature", "Validation Learner")]
    assert Process(fixed(document, "dependent-rows")).run()[0].design.rows == 121


@pytest.mark.parametrize(
    ("case", "ending"),
    [
        ("patients_on_both_sides", "on known subjects and {} on new ones."),
        ("shuffled_days", "on mixed rows and {} on later ones."),
        ("shuffled_days_of_several_shops", "on mixed rows and {} on later ones."),
        ("copies_in_the_file", "with the repeated rows and {} on new ones."),
    ],
)
def test_it_tells_the_score_that_the_fix_then_gives(data, case, ending):
    document = LEAKS[case](data)
    [problem] = Process(document).check()
    main = Process(fixed(document, "dependent-rows")).run()[0].main
    shown = f"{main.value:.1%}" if main.name == "accuracy" else f"{main.value:.3f}"
    assert problem.message.english().endswith(ending.format(shown))


@pytest.mark.parametrize(
    ("name", "cells", "found"),
    [
        ("date", 20240101 + np.arange(120) // 28 * 100 + np.arange(120) % 28, True),
        ("timestamp", 1_700_000_000 + 3600 * np.arange(120), True),
        ("Rok", 1900 + np.arange(120), True),
        ("year", 1960 + np.arange(120) // 4, False),  # as a car's, which many rows share
        ("weight", 3 * np.arange(120), False),
    ],
)
def test_time_may_be_a_number(data, name, cells, found):
    columns = data.days()
    del columns["day"]
    document = chain(data.write(columns | {name: cells}), last=nearest(2))
    assert advice(document) == [("dependent-rows", "Validation")] * found
    if found:
        mended = fixed(document, "dependent-rows")
        assert advice(mended) == [] and Process(mended).run()[0].design.method == "forward"


def test_a_dropped_subject_column_still_counts_and_the_role_batch_ends_the_advice(data):
    folder = data.write(data.subjects())
    drop = op(
        "select_attributes",
        "Drop",
        attribute_filter_type="single",
        attribute="patient",
        invert_selection=True,
    )
    assert advice(chain(folder, drop, last=nearest())) == [("dependent-rows", "Validation")]
    assert advice(chain(folder, role("patient", "batch"), last=nearest())) == []


@pytest.mark.parametrize(
    "name", ["Iris", "Wine", "Breast Cancer", "Digits", "Diabetes", "Sonar", "Golf", "Labor-Negotiations"]
)
def test_the_samples_without_such_a_fault_are_silent(name):
    rows = apply("retrieve", repository_entry=f"//Samples/data/{name}")["output"]
    columns = [column for column in rows.columns if column is not rows.label]
    found = (
        repeated_rows(rows),
        repeated_subjects(rows, columns),
        telling_date(rows, columns),
        label_copies(rows),
    )
    assert not any(found)


def test_a_column_holds_the_label_if_it_recodes_rescales_or_separates_it(data):
    columns = data.classes()
    is_p = columns["y"] == "p"
    columns |= {
        "recoded": np.where(is_p, "east", "west"),
        "separates": data.random.random(120) + is_p,
        "strong": data.random.normal(size=120) + 3 * is_p,
    }
    assert set(label_copies(labelled(columns))) == {"recoded", "separates"}
    columns = data.numbers()
    columns |= {"rescaled": np.exp(columns["y"]), "strong": columns["y"] + 0.2 * columns["x0"]}
    assert set(label_copies(labelled(columns))) == {"rescaled"}
