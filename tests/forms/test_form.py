"""The parameter form, with real mouse and key events."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foldlab.catalog import installed
from foldlab.document import EnumerationSetting, ListSetting, Place
from foldlab.editing.new_nodes import new_document
from foldlab.editing.placement import add_plain
from foldlab.gui.panels.help import HelpPanel
from support.advice import chain, cross
from support.forms import choose, click, pick, right_click, tick, type_in
from support.processes import op

FOLDS = "number_of_validations"


def test_an_edit_is_one_step_and_keeps_the_focus(desk):
    line = desk.field(FOLDS).line
    type_in(line, "25")
    desk.checked()
    assert (desk.settings("Validation")[FOLDS], desk.editor.history.count()) == ("25", 1)
    assert desk.field(FOLDS).line is line and line.hasFocus()
    QTest.keyClick(line, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert FOLDS not in desk.settings("Validation") and line.text() == "10"


@pytest.mark.parametrize(
    "command",
    [lambda desk: QTest.keyClick(desk.focusWidget(), Qt.Key.Key_F5), lambda desk: click(desk.run_button)],
)
def test_a_half_typed_value_is_committed_before_a_command(desk, command):
    type_in(desk.field(FOLDS).line, "4", enter=False)
    command(desk)
    assert desk.ran[0].nodes["Validation"].settings[FOLDS] == "4"


def test_a_half_typed_value_stays_with_its_operator(desk):
    type_in(desk.field(FOLDS).line, "4", enter=False)
    desk.editor.select(["Read"])
    assert desk.settings("Validation")[FOLDS] == "4" and desk.form.name.text() == "Read"


def test_a_half_typed_value_survives_another_edit(desk, qtbot):
    type_in(desk.field(FOLDS).line, "4", enter=False)
    document, name = add_plain(desk.editor.document, Place("Process"), "sort")
    desk.editor.edit("Add", document, [name])
    qtbot.waitUntil(lambda: desk.settings("Validation").get(FOLDS) == "4")
    assert name in desk.editor.document.nodes and desk.editor.history.count() == 2


def test_escape_takes_typing_back(desk):
    line = desk.field(FOLDS).line
    type_in(line, "4", enter=False)
    QTest.keyClick(line, Qt.Key.Key_Escape)
    assert (line.text(), desk.editor.history.count()) == ("10", 0)


def test_invalid_input_is_kept_and_explained(desk):
    type_in(desk.field(FOLDS).line, "ten")
    note = desk.form.rows[FOLDS].note
    assert desk.settings("Validation")[FOLDS] == "ten"
    assert note.isVisible() and "a whole number from 2 up" in note.text()
    type_in(desk.field(FOLDS).line, "%{k}")
    assert note.isHidden()


def test_a_decimal_comma(desk):
    desk.open(chain(desk.folder, last=cross(kind="split_validation")), "Validation")
    type_in(desk.field("split_ratio").line, "0,8")
    assert desk.settings("Validation")["split_ratio"] == "0.8"


def test_a_tick_hides_what_no_longer_applies(desk):
    click(desk.field("leave_one_out").box)
    assert desk.settings("Validation")["leave_one_out"] == "true" and desk.form.rows[FOLDS].isHidden()


def test_a_choice_is_picked_but_never_wheeled(desk):
    combo = desk.field("sampling_type").combo
    combo.setFocus()
    wheel = QWheelEvent(
        QPointF(5, 5),
        QPointF(5, 5),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(combo, wheel)
    assert desk.editor.history.count() == 0
    pick(combo, "linear sampling")
    assert desk.settings("Validation")["sampling_type"] == "linear sampling"


def test_a_macro_in_a_tick_box(desk):
    right_click(desk.field("leave_one_out").box)
    choose("Type a macro")
    type_in(desk.field("leave_one_out").combo, "%{loo}")
    assert desk.settings("Validation")["leave_one_out"] == "%{loo}"


def test_tab_follows_the_eye(desk):
    click(desk.field("leave_one_out").box)
    click(desk.field("leave_one_out").box)
    desk.form.name.setFocus()
    for expected in (
        desk.field("leave_one_out").box,
        desk.field(FOLDS).line,
        desk.field("sampling_type").combo,
    ):
        QTest.keyClick(desk.focusWidget(), Qt.Key.Key_Tab)
        assert expected.hasFocus()


def test_tab_leads_from_a_new_columns_name_to_its_expression(desk):
    generate = op("generate_attributes", "Generate", function_descriptions=[("a", "1"), ("b", "2")])
    desk.open(chain(desk.folder, generate), "Generate")
    first, second = desk.form.rows["function_descriptions"].field.entries
    QApplication.processEvents()
    first.setFocus()
    for expected in (first.second.box, first.remove, second.first.line):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        assert QApplication.focusWidget() is expected


def test_with_nothing_selected_the_open_operator_shows(desk):
    desk.editor.select([])
    assert desk.form.rows["random_seed"].isVisible()
    desk.editor.enter("Validation")
    assert desk.form.rows[FOLDS].isVisible()


def test_renaming(desk):
    type_in(desk.form.name.line, "Read")
    assert "Another operator" in desk.form.remark.text() and desk.editor.history.count() == 0
    desk.editor.enter("Validation")
    type_in(desk.form.name.line, "Ten folds")
    assert desk.editor.owner == "Ten folds" and desk.editor.plan.problems == ()


def test_advanced_settings_fold_unless_they_are_at_fault(desk):
    desk.editor.reveal("Validation Score")
    row = desk.form.rows["use_example_weights"]
    assert row.isHidden()
    click(desk.form.advanced)
    assert row.isVisible()
    click(desk.form.advanced)
    desk.open(
        chain(desk.folder, last=cross(scorer=op("performance", "Score", use_example_weights="maybe"))),
        "Score",
    )
    assert desk.form.rows["use_example_weights"].isVisible()


def test_real_columns_and_classes_are_offered(desk):
    desk.open(
        chain(
            desk.folder,
            op("set_role", "Role"),
            op("select_attributes", "Pick", attribute_filter_type="subset"),
        ),
        "Role",
    )
    pick(desk.field("attribute_name").combo, "v")
    assert desk.settings("Role")["attribute_name"] == "v"
    desk.editor.reveal("Pick")
    desk.checked()
    tick(desk.field("attributes").list, "u")
    type_in(desk.field("attributes").search, "later")
    assert desk.settings("Pick")["attributes"] == "u|later"
    desk.open(chain(desk.folder), "Validation Score")
    combo = desk.field("positive_class").combo
    assert [combo.itemText(index) for index in range(combo.count())] == ["a", "b"]


def test_lists_gain_and_lose_entries(desk):
    desk.open(chain(desk.folder, op("split_data", "Split", partitions=[0.5])), "Split")
    field = desk.field("partitions")
    click(field.add)
    type_in(field.entries[1].second.line, "0,25")
    click(field.entries[0].remove)
    assert desk.settings("Split")["partitions"] == EnumerationSetting((("ratio", "0.25"),))


def test_a_placeholder_shows_its_settings(desk):
    desk.open(chain(desk.folder, op("vendor:magic", "Magic", level="<b>3</b>", pairs={"a": "b"})), "Magic")
    assert desk.field("level").text() == "<b>3</b>"
    type_in(desk.field("pairs").entries[0].second.line, "c")
    assert desk.settings("Magic")["pairs"] == ListSetting((("a", "c"),))


def test_a_detected_switch_stays_unset_until_it_is_picked(desk):
    desk.editor.reveal("Read")
    assert desk.form.importer.isVisible()
    pick(desk.field("first_row_as_names").combo, "no")
    assert desk.settings("Read")["first_row_as_names"] == "false"
    pick(desk.field("first_row_as_names").combo, "detected")
    assert "first_row_as_names" not in desk.settings("Read")


def test_every_operator_has_a_form_and_help_and_showing_them_changes_nothing(desk, qtbot):
    help_panel = HelpPanel()
    qtbot.addWidget(help_panel)
    for kind, operator in installed().items():
        if operator.path and not operator.spelling_of:
            document, name = add_plain(new_document(), Place("Process"), kind)
            desk.editor.show(document, "Process", (name,))
            help_panel.show_operator(operator)
            assert set(desk.form.rows) == set(operator.by_key) and desk.editor.document is document
            assert operator.name in help_panel.toPlainText()
