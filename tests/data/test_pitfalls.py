"""Faults with data files that users met in similar tools."""

import ntpath
from pathlib import PureWindowsPath

import pytest

from foldlab.datafiles import relocation
from foldlab.datafiles.preview import preview
from foldlab.document import serialize
from foldlab.messages import UserError
from support.files import columns, read
from support.processes import apply, op, process, run


def labelled(path, text):
    return read(path, text).table.assigning("y", "label")


def predict(training, test, learner="naive_bayes"):
    model = apply(learner, {"training set": training})["model"]
    return apply("apply_model", {"model": model, "unlabelled data": test})["labelled data"]


def test_pitfall_1_decimal_commas_are_numbers(tmp_path):
    table = read(tmp_path / "d.csv", "t;y / 28,7;a / 29,08;b").table
    assert columns(table) == {"t": [28.7, 29.08], "y": ["a", "b"]}


def test_pitfall_2_the_decimal_setting_holds_in_preview_and_import(tmp_path):
    (tmp_path / "d.csv").write_text("A\n-9999,0", encoding="utf-8")
    reader = op("read_csv", "Read", csv_file="d.csv", decimal_character=",")
    document = process(reader, wires=["Read.output > result 1"], folder=tmp_path)
    assert columns(run(document)[0]) == columns(preview(document, "Read").reading.table) == {"A": [-9999.0]}


@pytest.mark.parametrize("encoding", ["SYSTEM", "UTF-8", "windows-1252"])
def test_pitfall_3_the_bom_is_no_part_of_the_first_name(tmp_path, encoding):
    table = read(tmp_path / "d.csv", b"\xef\xbb\xbfclass,x\na,1", encoding=encoding).table
    outputs = apply("set_role", {"example set input": table}, attribute_name="class", target_role="label")
    assert outputs["example set output"].label.tolist() == ["a"]


def test_pitfall_9_new_data_needs_no_label(tmp_path):
    training = labelled(tmp_path / "train.csv", "c,y / red,a / red,a / blue,b / blue,b")
    for text in ("c / red", "y,c / ,red"):
        scored = predict(training, read(tmp_path / "test.csv", text).table)
        assert scored["prediction(y)"].tolist() == ["a"]
        with pytest.raises(UserError, match="label"):
            apply("performance", {"labelled data": scored})


@pytest.mark.parametrize("learner", ["naive_bayes", "k_nn", "decision_tree"])
def test_pitfall_10_confidences_stand_under_their_own_class(tmp_path, learner):
    rows = " / ".join(f"{10 + n / 10},c / {n / 10},a" for n in range(8))
    table = labelled(
        tmp_path / "d.arff", f"@relation r / @attribute x real / @attribute y {{a,b,c}} / @data / {rows}"
    )
    scored = predict(table, table, learner)
    confidences = {value: scored[f"confidence({value})"].data[0] for value in "abc"}
    assert sum(confidences.values()) == pytest.approx(1)
    assert max(confidences, key=confidences.get) == "c"


def test_pitfall_13_a_shared_process_finds_the_file_beside_it(tmp_path):
    (tmp_path / "d.csv").write_text("x:y\n1:a\n", encoding="utf-8")
    reader = op(
        "read_csv",
        "Read",
        csv_file=r"C:\Users\user\lab\d.csv",
        column_separators=":",
        data_set_meta_data_information=[("1", "y.true.nominal.label")],
    )
    results = run(process(reader, wires=["Read.output > result 1"], folder=tmp_path))
    assert (columns(results[0]), results[0].roles) == ({"x": [1], "y": ["a"]}, {"y": "label"})
    assert ['so "d.csv" was used' in str(warning.message) for warning in results.warnings] == [True]


def test_pitfall_14_data_on_another_drive_keeps_its_absolute_path(tmp_path, monkeypatch):
    document = process(op("read_csv", "Read", csv_file="Z:/data/d.csv"), folder=tmp_path)
    assert 'value="Z:/data/d.csv"' in serialize(relocation.relocated(document, tmp_path / "new"))
    with monkeypatch.context() as patch:
        patch.setattr(relocation.os.path, "relpath", ntpath.relpath)
        stored = relocation.stored_path(PureWindowsPath(r"Z:\data\d.csv"), PureWindowsPath(r"C:\lab"))
    assert stored == "Z:/data/d.csv"
