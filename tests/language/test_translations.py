"""The .po files: complete, current and safe to fill in."""

import runpy
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages import Message

import foldlab_operators
from foldlab.catalog import installed
from foldlab.catalog.search import listed, search
from foldlab.document import read_file
from foldlab.messages import Number, UserError, _
from foldlab.plan.ports import Ports
from foldlab.report.diagram import diagram, note_height
from foldlab.report.text import cell_text
from support.lessons import LAB, LECTURE
from support.processes import apply, table

update = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "resources/translations/update.py"))
)
updated = cache(update.updated)
REMEDY = "run `python resources/translations/update.py` and translate what it lists"
every_file = pytest.mark.parametrize(
    ("domain", "language"), [(domain, language) for domain in update.DOMAINS for language in update.TARGETS]
)


@every_file
def test_every_message_is_translated(domain, language):
    faults = {m.id: update.fault(m) for m in updated(domain, language) if m.id and update.fault(m)}
    assert not faults, REMEDY


@every_file
def test_no_message_is_obsolete(domain, language):
    kept, used = update.read(domain, language), updated(domain, language)
    assert not [*kept.obsolete, *(m.id for m in kept if m.id and used.get(m.id, m.context) is None)], REMEDY


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (Message("Add {name}", "Dodaj {name}"), None),
        (Message("Add {name}", ""), "untranslated"),
        (Message("Add {name}", "Dodaj {name}", flags=["fuzzy"]), "fuzzy"),
        (Message("Add {name}", "Dodaj {nazwa}"), "other placeholders"),
        (Message("Add {name}", "Dodaj {name"), "other placeholders"),
        (Message("{share:.0%}", "{share}"), "other placeholders"),
        (Message("{count:,} rows", "wiersze: {count}"), None),
        (Message("&Save", "Zapisz"), "other mnemonics"),
        (Message(("{n} row", "{n} rows"), ("jeden wiersz", "{n} wiersze", "{n} wierszy")), None),
        (Message(("{n} row", "{n} rows"), ("{n} wiersz", "{n} wiersze", "")), "untranslated"),
        (Message(("{n} row", "{n} rows"), ("{n} wiersz", "{n} wiersze", "wierszy")), "other placeholders"),
    ],
)
def test_faults_are_recognised(message, fault):
    assert update.fault(message) == fault


def test_a_message_that_is_not_a_literal_is_refused(tmp_path):
    (tmp_path / "module.py").write_text('tr(f"Add {name}")', encoding="utf-8")
    with pytest.raises(ValueError, match=r"module\.py:1"):
        list(update.in_package(tmp_path))


def test_templates_are_searched(tmp_path):
    (tmp_path / "page.html").write_text('{{ _("Title") }} {{ ngettext("a", "b", n) }}', encoding="utf-8")
    assert [texts for _path, texts, _context in update.in_package(tmp_path)] == [("Title",), ("a", "b")]


def test_a_context_keeps_two_meanings_apart(tmp_path, polish):
    (tmp_path / "module.py").write_text('_("mean"); pgettext("keywords", "mean")', encoding="utf-8")
    assert [found[1:] for found in update.in_package(tmp_path)] == [
        (("mean",), None),
        (("mean",), "keywords"),
    ]
    assert str(foldlab_operators._("mean")) == "średnia"
    assert "," in str(foldlab_operators.pgettext("keywords", "mean"))


def test_search_keywords_share_no_translation_with_other_text():
    uses = Counter(found[1:] for found in update.DOMAINS["foldlab_operators"]())
    keywords = Counter(((o.keywords.id,), o.keywords.context) for o in listed(installed()) if o.keywords)
    assert not [key for key, count in keywords.items() if uses[key] > count], "give these a context"


def test_numbers_follow_the_language_but_not_into_files(polish):
    message = _("{rows}, {columns}", rows=Number(0.701, ".1%", 0.008), columns=0.05)
    assert (str(message), message.english()) == ("70,1% ± 0,8, 0,05", "70.1% ± 0.8, 0.05")
    assert [cell_text(cell) for cell in (1234.5, 3, "1.5", Number(12345, ",d"))] == [
        "1234,5",
        "3",
        "1.5",
        "12\xa0345",
    ]


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("aggregate", {"aggregation_attributes": {"town": "sum"}}),
        ("numerical_to_date", {"attribute_name": "town"}),
        ("k_nn", {"measure_types": "NumericalMeasures"}),
    ],
)
def test_an_error_names_a_columns_type_in_polish(polish, kind, settings):
    with pytest.raises(UserError, match="typu „nominalna”"):
        apply(
            kind,
            {installed()[kind].inputs[0].name: table(town="abc", y="pqp", roles={"y": "label"})},
            **settings,
        )


def test_every_operator_has_a_polish_name(polish):
    nameless = [
        o.name for o in listed(installed()) if not o.keywords or str(o.keywords) == o.keywords.english()
    ]
    assert not nameless


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("walidacja krzyżowa", "X-Validation"),
        ("test krzyzowy", "X-Validation"),
        ("naiwny", "Naive Bayes"),
        ("drzewo decyzyjne", "Decision Tree"),
        ("normalizacja", "Normalize"),
        ("Split Validation", "Split Validation"),
    ],
)
def test_search_takes_polish_and_english(polish, typed, name):
    assert name in [operator.name for operator in search(installed(), typed)[:3]]


def test_polish_notes_fit_their_boxes(polish):
    """The canvas has smaller type for a note that is one line too long."""
    crowded = []
    for document in map(read_file, LAB + LECTURE):
        ports = Ports(document)
        places = [place for name in document.nodes for place in ports.places(name)]
        notes = [note for place in places for note in diagram(ports, place).stickies]
        crowded += [note.text for note in notes if note_height(note.text, note.width) > note.height + 16]
    assert not crowded
