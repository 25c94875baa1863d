"""What holds for all lessons: their warnings, their notes and their layout."""

import json
import re
from itertools import combinations

import pytest

import foldlab
from foldlab.catalog import installed
from foldlab.document import read_file
from foldlab.document.notes import plain_text
from foldlab.editing.lesson_names import translated
from foldlab.plan.ports import Ports
from foldlab.plan.settings import initial_settings
from foldlab.report.diagram import diagram, note_height
from foldlab.report.takeaway import takeaway
from foldlab.values.blocks import Chart
from support.lessons import LAB, LECTURE, results
from support.scored import find

ON_PURPOSE = {
    "testing_on_training_data": [("tested-on-training-data", "On Training Data")],
    "test_sets": [("notice", "Overlapping Subsets")],
    "rebalancing": [("leakage", "Rebalance All")],
    "honest_selection": [("leakage", "Weigh (all)")],
    "groups": [("dependent-rows", "Known Patients")],
    "time": [("dependent-rows", "Shuffled Days")],
    "honest_tuning": [("tuned-on-test-data", "Best of the Search")],
}
IN_ANY_LANGUAGE = (
    r"\d+-NN|Read Simple\w+|Validation|Performance|Bayes|Bootstrap|Ranking"
    r"|.* \((\d|k-NN|oob|opt|loo|bootstrap)\)"
)
pytestmark = pytest.mark.parametrize("path", LAB + LECTURE, ids=lambda path: path.stem)


def test_it_warns_only_on_purpose(path):
    name = path.stem.partition("_")[2]
    wanted = ON_PURPOSE.get(name, [])
    assert [(warning.code, warning.operator) for warning in results(name).warnings] == wanted
    found = [(problem.code, problem.operator) for problem in foldlab.check(path)]
    assert found == [pair for pair in wanted if pair[0] != "notice"]


def test_it_opens_on_one_sentence_and_one_chart(path):
    blocks = takeaway(results(path.stem.partition("_")[2]), read_file(path)).blocks()
    assert [block.style for block in blocks[:2]] == ["note", "verdict"]
    assert len(find(blocks, Chart)) == 1


@pytest.mark.slow
def test_its_polish_names_change_no_number(path):
    def numbers(found):
        figures = re.findall(r"\d\.\d{8}", json.dumps(found.json()["results"]))
        return sorted(figures), [w.code for w in found.warnings]  # ties are listed by name

    polish = translated(read_file(path), "pl")
    assert numbers(foldlab.Process(polish).attempt()) == numbers(results(path.stem.partition("_")[2]))


def test_the_names_that_it_gives_are_listed_for_translation(path):
    english, polish = read_file(path), translated(read_file(path), "pl")
    given = [name for name, node in english.nodes.items() if name != installed()[node.kind].name]
    assert not [name for name in given if name in polish.nodes and not re.fullmatch(IN_ANY_LANGUAGE, name)]


def test_it_has_a_title_a_summary_and_notes(path):
    root = read_file(path).root
    title, summary = plain_text(root.note.markup).split("\n")
    assert len(title) <= 45
    assert summary.endswith((".", "?"))
    assert root.subprocesses[0].notes


def test_it_spells_out_its_parameters(path):
    for node in read_file(path).root.walk():
        assert node.settings.keys() >= initial_settings(installed()[node.kind]).keys(), node.name


def test_it_fits_a_laptop_with_nothing_covered_or_clipped(path):
    document = read_file(path)
    ports = Ports(document)
    for name, node in document.nodes.items():
        for place in ports.places(name):
            drawn = diagram(ports, place)
            assert drawn.right - drawn.left <= (850 if len(node.subprocesses) == 1 else 425), place
            assert drawn.bottom - drawn.top <= 480, place
            boxes = [(x, y + face.extent[1], x + 90, y + face.bottom) for x, y, face in drawn.blocks.values()]
            for note in drawn.stickies:
                assert note.height >= note_height(note.text, note.width), note.text
                boxes.append((note.x, note.y, note.x + note.width, note.y + note.height))
            for a, b in combinations(boxes, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], place
