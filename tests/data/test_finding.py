"""Finding, relocating and replacing a process's data."""

import os
from dataclasses import replace

import pytest

import foldlab
from foldlab import Process
from foldlab.datafiles.paths import destination, locate
from foldlab.datafiles.readers import reader_for
from foldlab.datafiles.relocation import relinked, relocated
from foldlab.engine import Options
from foldlab.messages import UserError
from support.processes import op, process, run


def put(path, text="x,y\n1,a\n2,b\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def reading(folder, kind="read_csv", **settings):
    return process(op(kind, "Read", **settings), wires=["Read.output > result 1"], folder=folder)


@pytest.mark.parametrize(
    ("written", "there"),
    [
        (r"C:\Users\ann\lab\d.csv", "lab/d.csv"),
        (r"C:\Users\ann\D.CSV", "lab/d.csv"),
        ("/home/ann/Sets/d.csv", "lab/sets/d.csv"),
        ("d.csv", "lab/inputs/d.csv"),
        ("d.csv", "dane/d.csv"),
        ("//Local Repository/data/d", "data/d.csv"),
    ],
)
def test_a_file_of_that_name_nearby_is_used_and_named(tmp_path, written, there):
    (tmp_path / "lab").mkdir()
    path = put(tmp_path / there)
    found, notice = locate(process(folder=tmp_path / "lab"), written, [".csv"])
    assert found.samefile(path)
    assert os.path.relpath(path, tmp_path / "lab").replace("\\", "/") in str(notice).lower()


def test_the_longest_match_of_the_path_wins(tmp_path):
    put(tmp_path / "d.csv")
    path = put(tmp_path / "test" / "d.csv")
    assert locate(process(folder=tmp_path), r"D:\lab\test\d.csv")[0] == path
    assert locate(process(folder=tmp_path), r"test\d.csv") == (path, None)


def test_a_path_with_two_slashes_is_never_followed(tmp_path):
    (tmp_path / "lab").mkdir()
    path = put(tmp_path / "lab" / "far" / "away" / "again" / "d.csv")
    document = process(folder=tmp_path / "lab")
    doubled = "/" + path.as_posix().removeprefix(path.drive)
    for text in (doubled, doubled.replace("/", "\\")):
        with pytest.raises(UserError):
            locate(process(folder=tmp_path / "other" / "place" / "here"), text)
        with pytest.raises(UserError, match="network"):
            destination(document, text, Options(write_anywhere=True))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(UserError, match="does not exist"):
        locate(process(folder=tmp_path), "pipe.csv")
    with pytest.raises(UserError, match="not an ordinary file"):
        destination(process(folder=tmp_path), "pipe.csv", Options())


@pytest.mark.parametrize("text", ["x" * 5000, "a\0b", "..", "C:"])
def test_odd_paths_are_missing_data(tmp_path, text):
    with pytest.raises(UserError) as raised:
        locate(process(folder=tmp_path), text)
    assert raised.value.code == "missing-data"


def test_writing_stays_in_the_folder(tmp_path):
    with pytest.raises(UserError, match="outside the folder"):
        destination(process(folder=tmp_path / "lab"), r"..\x.csv", Options())


@pytest.mark.parametrize(
    ("kind", "key", "written", "saved"),
    [
        ("read_csv", "csv_file", "../sets/d.csv", "../../../a/sets/d.csv"),
        ("read_csv", "csv_file", r"C:\sets\d.csv", r"C:\sets\d.csv"),
        ("retrieve", "repository_entry", "../sets/d", "../sets/d"),
    ],
)
def test_a_process_saved_elsewhere_finds_the_same_data(tmp_path, kind, key, written, saved):
    put(tmp_path / "a" / "sets" / "d.csv")
    (tmp_path / "a" / "lab").mkdir()
    target = put(tmp_path / "b" / "c" / "lab" / "d.csv", "other\n1\n").with_name("p.xml")
    Process(reading(tmp_path / "a" / "lab", kind, **{key: written})).save(target)
    assert foldlab.load(target).document.nodes["Read"].settings[key] == saved
    assert foldlab.run(target)[0].names == ["x", "y"]
    assert run(relocated(foldlab.load(target).document, None))[0].names == ["x", "y"]


def test_what_a_process_writes_and_reads_back_moves_with_it(tmp_path):
    put(tmp_path / "out.csv")
    nodes = op("write_csv", "Write", csv_file="out.csv"), op("read_csv", "Read", csv_file="out.csv")
    assert relocated(process(*nodes, folder=tmp_path), tmp_path / "new").root == process(*nodes).root


def test_one_answer_relinks_every_reader_that_needs_it(tmp_path):
    folder, train = tmp_path / "p" / "q" / "r", put(tmp_path / "far" / "train.csv")
    put(tmp_path / "far" / "test.csv")
    put(folder / "own.csv")
    files = {
        "A": r"C:\train.csv",
        "B": r"D:\x\train.csv",
        "C": r"C:\test.csv",
        "D": "own.csv",
        "E": "gone.csv",
    }
    nodes = [op("read_csv", name, csv_file=file, column_separators=",") for name, file in files.items()]
    document = relinked(process(*nodes, folder=folder), "A", train)
    far = "../../../far/"
    expected = [far + "train.csv", far + "train.csv", far + "test.csv", "own.csv", "gone.csv"]
    assert [document.nodes[name].settings for name in files] == [
        {"csv_file": file, "column_separators": ","} for file in expected
    ]


def test_other_files_with_another_label(tmp_path):
    put(tmp_path / "old.csv")
    document = process(
        op("read_csv", "Train", csv_file="old.csv", column_separators=","),
        op("set_role", "Role", attribute_name="y", target_role="label"),
        op(
            "read_csv",
            "Test",
            csv_file="old.csv",
            data_set_meta_data_information=[("1", "y.true.nominal.label")],
        ),
        wires=[
            "Train.output > Role.example set input",
            "Role.example set output > result 1",
            "Test.output > result 2",
        ],
        folder=tmp_path,
    )
    files = {
        "Train": put(tmp_path / "a.csv", "klasa;u;v\n0;1,5;2\n1;2,5;3\n"),
        "Test": put(tmp_path / "b.csv", "u,v,answer\n1.5,2,1\n"),
    }
    train, test = Process(document).with_data(files).run()
    assert (train.label.name, train.label.values) == ("klasa", ("0", "1"))
    assert (test.names, test.label.tolist()) == (["u", "v", "klasa"], ["1"])
    with pytest.raises(UserError, match="choose one of: Train, Test"):
        Process(document).with_data({"Role": files["Train"]})


def test_reader_for(tmp_path):
    names = ["a.CSV", "a.txt", "a.ods", "a.arff", "a.table.csv"]
    kinds = [reader_for(tmp_path / name).kind for name in names]
    assert kinds == ["read_csv", "read_csv", "read_excel", "read_arff", "retrieve"]
    assert reader_for(tmp_path / "a.xml") is None


@pytest.mark.parametrize("entry", ["//Local Repository/data/x", "/data/x", "//Local Repository/x"])
def test_an_entry_is_found_from_deep_in_a_renamed_repository(tmp_path, entry):
    document = replace(process(folder=tmp_path / "mine/processes/lab/one"), imported=True)
    with pytest.raises(UserError, match=r'Copy "x\.ioo"'):
        locate(document, entry, [".ioo"])
    path = put(tmp_path / "mine" / f"{entry.removeprefix('//Local Repository')[1:]}.ioo")
    assert locate(document, entry, [".ioo"])[0] == path
