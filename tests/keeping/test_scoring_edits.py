"""Which operators a dropped model or data file adds."""

from pathlib import Path

from foldlab.catalog import installed
from foldlab.editing.new_nodes import new_document
from foldlab.editing.scoring import awaits_tables, with_scoring
from foldlab.plan import bind
from support.saved_models import validated


def scored(document, *names):
    """The new document, and for each new Apply Model the operators that give it its model and its table."""
    models, tables = (
        [Path(name).resolve() for name in names if name.endswith(end)] for end in ("model", "csv")
    )
    document, added = with_scoring(document, models, tables)
    plan = bind(document, installed())
    assert not plan.problems
    return document, [sorted(map(plan.origin, plan.steps[name].incoming)) for name in added]


def test_a_model_beside_a_training_process_waits_for_one_file():
    document, pairs = scored(validated([]), "a.model")
    assert pairs == [] and awaits_tables(document)
    document, pairs = scored(document, "new.csv")
    assert pairs == [["Read CSV", "Read Model"]] and not awaits_tables(document)


def test_further_files_join_the_last_of_the_other_kind():
    document, _pairs = scored(new_document(), "a.model", "new.csv")
    document, pairs = scored(document, "b.model")
    assert pairs == [["Read CSV", "Read Model (2)"]] and awaits_tables(document)
    assert scored(document, "more.csv")[1] == [["Read CSV (2)", "Read Model (2)"]]
