from itertools import pairwise
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from foldlab.bundled import bundled
from foldlab.document import Place, parse, read_file
from foldlab.editing.layout import TITLE, WIDTH
from foldlab.gui.canvas.export import export
from foldlab.messages import UserError
from foldlab.plan.ports import Ports
from foldlab.report.colors import DARK, LIGHT
from foldlab.report.diagram import diagram
from foldlab.report.diagram_shapes import Bezier, Group, picture
from foldlab.report.diagram_svg import svg_of
from foldlab.report.diagram_text import text_width, wrapped
from foldlab.report.diagram_wires import points_along, wire_paths

FOREIGN = parse("""<process version="9.10.001"><operator class="process" name="Process"><process>
  <operator class="text:tokenize" name="&lt;b&gt;x&lt;/b&gt; &amp; y" x="45" y="34">
    <process>
      <operator class="multiply" name="Inner"/><connect from_port="odd" to_op="Inner" to_port="input"/>
    </process>
    <description>Hello &lt;i&gt;there&lt;/i&gt;</description>
  </operator>
  <operator class="multiply" name="Off" activated="false" x="179" y="34"/>
  <operator class="multiply" name="First"/><operator class="multiply" name="Second"/>
  <connect from_op="&lt;b&gt;x&lt;/b&gt; &amp; y" from_port="words" to_op="Off" to_port="input"/>
  <connect from_op="First" from_port="output 1" to_op="Second" to_port="input"/>
  <connect from_op="Second" from_port="output 1" to_op="First" to_port="input"/>
  <connect from_op="Nobody" from_port="output" to_port="result 1"/>
  <description x="-200" y="400" width="300" height="60" color="&quot;/&gt;">
    &amp;lt;script&amp;gt;</description>
</process><description>About it all</description></operator></process>""")
ODD = "<b>x</b> & y"


def test_a_foreign_process_is_drawn_as_authored():
    drawn = diagram(Ports(FOREIGN), Place("Process"))
    x, y, face = drawn.blocks[ODD]
    assert (x, y, face.known, face.nested, face.caption) == (45, 34, False, True, ("Hello there",))
    assert [placed.name for placed in face.pins] == ["words"]
    assert [link.live for link in drawn.links.values()] == [False, True, True]
    assert drawn.left < -200 and drawn.bottom > 460


def test_the_note_on_the_process_itself_is_shown_and_edited(hand, editor):
    editor.reset(FOREIGN)
    note = hand.canvas.pane.notes[1]
    hand.double_click(hand.at(note.x() + 30, note.y() + 12))
    hand.type("!", "Ctrl+Return")
    assert editor.document.root.note.markup == "About it all!"


def test_operators_without_positions_go_below_the_others():
    blocks = diagram(Ports(FOREIGN), Place("Process")).blocks
    assert min(blocks["First"].y, blocks["Second"].y) > 100 and blocks["First"][:2] != blocks["Second"][:2]


def test_svg_has_every_subprocess_and_keeps_text_as_text():
    pictures = {
        name: fromstring(svg_of(FOREIGN, name)) for name, node in FOREIGN.nodes.items() if node.subprocesses
    }
    assert pictures.keys() == {"Process", ODD}
    assert {ODD, "<script>", "Off", "wor"} <= set(pictures["Process"].itertext())
    assert {"Inner", "odd"} <= set(pictures[ODD].itertext())


def test_the_canvas_opens_and_edits_a_foreign_process(hand, editor):
    editor.reset(FOREIGN)
    hand.double_click(ODD)
    assert list(hand.canvas.pane.operators) == ["Inner"]
    hand.go_up()
    before = hand.canvas.pane.operators["Second"].pos()
    hand.click(hand.operator("First"))
    hand.press("Del")
    assert "First" not in editor.document.nodes and hand.canvas.pane.operators["Second"].pos() == before


@pytest.mark.parametrize(
    "text", ["Performance (Binominal Classification) (2)", "W" * 500, "a " * 10_000, "模型" * 30]
)
def test_long_names_stay_in_their_column(text):
    lines = wrapped(text, 124, 11.5, 2, bold=True)
    assert len(lines) == 2 and all(text_width(line, 11.5, bold=True) <= 124 for line in lines)


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_text_is_readable_on_every_fill(scheme):
    def luminance(color):
        channels = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in bytes.fromhex(color[1:])]
        return 0.05 + sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True))

    for hue in scheme.hues:
        dark, light = sorted([luminance(scheme.muted), luminance(scheme.fill(hue))])
        assert light / dark >= 4.5


def test_export_writes_png_and_svg_or_says_why_not(qapp, tmp_path):
    for name, start in (("p.png", b"\x89PNG"), ("p.svg", b"<svg")):
        export(FOREIGN, "Process", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
        with pytest.raises(UserError):
            export(FOREIGN, "Process", tmp_path / name / name)


@pytest.mark.parametrize("path", sorted(bundled("workflows").glob("*/*.xml")), ids=lambda path: path.stem)
def test_no_wire_of_a_lesson_passes_through_an_operator(path):
    ports = Ports(read_file(path))
    for place in (place for owner in ports.document.nodes for place in ports.places(owner)):
        drawn = diagram(ports, place)
        [group] = (shape for shape in picture({place: drawn}, LIGHT).shapes if isinstance(shape, Group))
        boxes = [(x + 2, y + TITLE, x + WIDTH - 2, y + face.bottom) for x, y, face in drawn.blocks.values()]
        for wire in (shape for shape in group.shapes if isinstance(shape, Bezier)):
            assert not crossed(wire.points, boxes), place


def crossed(path, boxes):
    points = list(points_along(path, 2))
    return [box for box in boxes if any(box[0] < x < box[2] and box[1] < y < box[3] for x, y in points)]


def test_wires_find_their_way_among_scattered_operators():
    random = Random(3)
    for _ in range(30):
        cells = random.sample([(column, row) for column in range(6) for row in range(4)], 12)
        corners = [
            (134 * column + random.randrange(8), 102 * row + random.randrange(8)) for column, row in cells
        ]
        boxes = [(x, y, x + 90, y + 66) for x, y in corners]
        ends = {i: ((a[2], a[1] + 30), (b[0], b[1] + 48)) for i, (a, b) in enumerate(pairwise(boxes))}
        for index, path in wire_paths(ends, boxes).items():
            assert (path[0], path[-1]) == ends[index]
            assert not crossed(path, [(x + 2, y + 2, x + 88, y + 64) for x, y in corners])


def test_the_canvas_leads_a_wire_around_an_operator_dragged_onto_it(hand, editor):
    editor.reset(read_file(bundled("workflows") / "lab" / "5_true_accuracy.xml"))
    hand.drag(hand.operator("Performance"), hand.wire_into(0, "result 1", along=0.4))
    pane = hand.canvas.pane
    for item in pane.operators.values():
        inside = item.mapRectToScene(item.box).adjusted(4, 0, -4, 0)
        assert pane.wires_in(inside) == []
