"""Whatever the user does, in whatever order, the canvas shows the document and nothing raises."""

import graphlib
import random

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QSignalSpy
from PySide6.QtWidgets import QApplication

from foldlab.document import parse, serialize
from foldlab.editing import wrap
from foldlab.engine import Options
from foldlab.gui.canvas.items import NoteItem, OperatorItem, PinItem, WireItem
from foldlab.plan.ports import Ports, end_of, start_of
from foldlab.report.diagram import diagram

KINDS = [
    "generate_data", "set_role", "multiply", "naive_bayes", "apply_model", "performance", "x_validation",
    "split_validation", "loop_parameters", "log", "select_subprocess",
]  # fmt: skip
KEYS = [
    "Del", "Del", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+E", "Ctrl+A", "Esc", "Return", "Backspace",
    "Left", "Right", "Shift+Down", "Ctrl+Right", "Ctrl+Shift+L", "Ctrl+0", "Ctrl+-", "Ctrl+=", "F2",
    "Ctrl+Space", "F7",
]  # fmt: skip
Modifier = Qt.KeyboardModifier


class Monkey:
    def __init__(self, hand, seed):
        self.hand, self.canvas, self.editor = hand, hand.canvas, hand.canvas.editor
        self.random = random.Random(seed)

    def spot(self, pane=None, kinds=("empty", "port", "operator", "wire", "note")):
        pane = pane or self.random.choice(self.canvas.panes)
        area = pane.visible_rect()
        empty = area.topLeft() + QPointF(
            self.random.random() * area.width(), self.random.random() * area.height()
        )
        points = {
            "port": [placed.centre for placed in pane.pin_items()],
            "operator": [item.mapToScene(item.box.center()) for item in pane.operators.values()],
            "wire": [item.path().pointAtPercent(0.5) for item in pane.wires.values()],
            "note": [
                item.mapToScene(item.box.bottomRight() - QPointF(d, d))
                for item in pane.notes
                for d in (4, 20)
            ],
        }.get(self.random.choice(kinds), [])
        return pane, self.random.choice([point for point in points if area.contains(point)] or [empty])

    def drag(self, starts, ends, modifier=Modifier.NoModifier):
        start = self.spot(kinds=starts)
        interruptions = [self.editor.history.undo, lambda: self.hand.press(self.random.choice(KEYS))]
        midway = self.random.choice(interruptions) if self.random.random() < 0.1 else None
        self.hand.drag(start, self.spot(start[0], ends), modifier, midway)

    def restructure(self):
        if names := self.canvas.selected()[1]:
            if self.random.random() < 0.5:
                self.canvas.commands.wrap(names, self.random.choice(wrap.containers()).kind)
            else:
                self.canvas.commands.replace(names[0], self.random.choice(KINDS))

    def run(self):
        error = self.editor.process.attempt(Options(jobs=1)).error
        assert error is None or error.code != "internal", error
        self.editor.set_statuses(
            {error.operator: "failed"} if error else dict.fromkeys(self.editor.plan.steps, "done")
        )
        self.canvas.show_problems(self.editor.plan.problems)
        if error and error.operator:
            self.editor.reveal(error.operator)

    def act(self):
        hand, choice, history = self.hand, self.random.choice, self.editor.history
        if len(self.editor.document.nodes) > 40:
            history.setIndex(self.random.randrange(history.index() + 1))
        choice(
            [
                lambda: hand.drag_in(choice(KINDS), self.spot()),
                lambda: self.canvas.add_operator(choice(KINDS)),
                lambda: hand.type(choice(["naive", "x-val", "apply", "norm", "zzzz"])),
                *[lambda: self.drag(["port"], ["port", "port", "operator", "empty"])] * 4,
                *[lambda: self.drag(["operator", "note", "empty"], ["empty", "wire"])] * 2,
                lambda: self.drag(["empty"], ["empty"], Modifier.AltModifier | Modifier.ShiftModifier),
                *[lambda: hand.click(self.spot(), choice([Modifier.NoModifier, Modifier.ControlModifier]))]
                * 2,
                lambda: hand.double_click(self.spot()),
                *[lambda: hand.press(choice(KEYS))] * 4,
                lambda: (hand.press("Ctrl+L"), hand.press("Down"), hand.press("Return")),
                lambda: (hand.press("Ctrl+Shift+N"), hand.type("n", "Ctrl+Return")),
                self.restructure,
                self.run,
                history.undo,
                history.undo,
                history.redo,
            ]
        )()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def assert_shows_the_document(canvas):
    document = canvas.editor.document
    ports = Ports(document)
    assert len(document.nodes) == len(list(document.root.walk()))
    assert [pane.place for pane in canvas.panes] == ports.places(canvas.editor.owner)
    for pane in canvas.panes:
        subprocess, drawn, items = (
            document.subprocess(pane.place),
            diagram(ports, pane.place),
            pane.scene().items(),
        )
        operators = [item for item in items if isinstance(item, OperatorItem)]
        assert sorted((o.node, o.x(), o.y()) for o in operators) == sorted(
            (n.name, n.x, n.y) for n in subprocess.nodes
        )
        assert all(item.face == drawn.blocks[item.node].face for item in operators)
        assert {item.node for item in operators if item.isSelected()} == set(canvas.editor.selection) & set(
            drawn.blocks
        )
        assert sum(isinstance(item, PinItem) for item in items) == len(pane.pin_items())
        assert sorted(item.sticky for item in items if isinstance(item, NoteItem)) == sorted(drawn.stickies)
        wires = [item for item in items if isinstance(item, WireItem) and item.wire]
        assert len(wires) == len(subprocess.wires) == len({(w.to_op, w.to_port) for w in subprocess.wires})
        assert len(wires) == len({(wire.from_op, wire.from_port) for wire in subprocess.wires})
        for item in wires:
            assert item.wire in subprocess.wires and (item.isVisible() or pane.gesture)
            assert item.path().pointAtPercent(0) == pane.pin_item(start_of(pane.place, item.wire)).centre
            assert item.path().currentPosition() == pane.pin_item(end_of(pane.place, item.wire)).centre
        graphlib.TopologicalSorter(ports.suppliers(pane.place)).prepare()


@pytest.mark.parametrize(
    ("seed", "gestures"),
    [(1, 200), *(pytest.param(seed, 1000, marks=pytest.mark.slow) for seed in range(2, 7))],
)
def test_random_gestures_leave_canvas_and_document_equal(hand, editor, seed, gestures):
    empty, monkey = editor.document, Monkey(hand, seed)
    changes = QSignalSpy(editor.changed)
    for _ in range(gestures):
        monkey.act()
        if not any(pane.gesture for pane in hand.canvas.panes):
            assert_shows_the_document(hand.canvas)
    assert changes.count() > gestures / 5
    assert parse(serialize(editor.document)).root == editor.document.root
    editor.history.setIndex(0)
    assert editor.document == empty
    assert_shows_the_document(hand.canvas)
