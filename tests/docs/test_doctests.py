import doctest
import importlib
import inspect
import warnings
from pathlib import Path
from typing import get_origin

import pytest

import foldlab
from support.submissions import validated, write, write_data

ROOT = Path(__file__).parents[2]
MODULES = [
    ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
    for folder in (ROOT / "app", ROOT / "operators")
    for path in sorted(folder.rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name, tmp_path, monkeypatch):
    """They run beside `task.xml`, a cross-validated Naive Bayes."""
    write(tmp_path / "task.xml", validated())
    write_data(tmp_path / "data.csv")
    write_data(tmp_path / "mine.csv", header="a,b,klasa")
    if name == "foldlab.saved_model":
        training = write(tmp_path / "training.xml", validated(wires=["Validation.model > result 2"]))
        foldlab.save_model(foldlab.run(training)[1], tmp_path / "task.model")
    monkeypatch.chdir(tmp_path)
    # For each docstring, doctest would ask the disk about every source file read so far: minutes under Wine.
    monkeypatch.setattr("linecache.checkcache", lambda filename=None: None)
    with warnings.catch_warnings():
        failed, tried = doctest.testmod(importlib.import_module(name))
    assert tried and not failed


@pytest.mark.parametrize("name", ["foldlab", "foldlab.catalog", "foldlab.values"])
def test_every_public_class_and_function_has_an_example(name):
    """In its own docstring or a method's; one that it inherits does not count."""
    module, finder = importlib.import_module(name), doctest.DocTestFinder()
    exported = {each: getattr(module, each) for each in module.__all__}
    defined = {
        each: found
        for each, found in exported.items()
        if (inspect.isclass(found) or inspect.isroutine(found)) and not get_origin(found)
    }
    assert defined
    lacking = [each for each, found in defined.items() if not any(t.examples for t in finder.find(found))]
    assert lacking == []
