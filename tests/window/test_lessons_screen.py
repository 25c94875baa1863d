"""The welcome screen's lessons, and the teacher's data in them."""

import pytest
from PySide6.QtTest import QTest

from foldlab.datafiles.readers import with_file
from foldlab.gui.window.lessons import OTHER_TOPIC, TOPICS, lessons
from support.window import LEFT, answering, click_button, press, run, write_data


def open_lesson(qtbot, window, key):
    window.show_page(window.welcome)
    with qtbot.waitSignal(window.files.began):
        QTest.mouseClick(window.welcome.cards[key], LEFT)


def choose_data(window, *paths):
    def answer(dialog):
        if not dialog.fields[0].text():
            for field, path in zip(dialog.fields, paths, strict=True):
                QTest.keyClicks(field, str(path))
                field.editingFinished.emit()
            click_button(dialog, "Use These Files")
        return False

    with answering(answer) as left:
        press(window, "Ctrl+U")
        left.clear()


@pytest.fixture
def course(tmp_path):
    return write_data(tmp_path / "kurs_a.csv", 60), write_data(tmp_path / "kurs_b.csv", 40, seed=1)


def test_every_lesson_has_a_topic_and_a_picture():
    found = lessons()
    assert [
        lesson.key for lesson in found if lesson.topic is OTHER_TOPIC or not lesson.picture.is_file()
    ] == []
    assert sorted(key for keys in TOPICS.values() for key in keys) == sorted(lesson.key for lesson in found)


def test_a_lesson_is_ticked_once_it_has_run(qtbot, window, open_window):
    open_lesson(qtbot, window, "true_accuracy")
    assert not any(card.done for card in open_window().welcome.cards.values())
    run(qtbot, window)
    assert [key for key, card in open_window().welcome.cards.items() if card.done] == ["true_accuracy"]


def test_data_chosen_in_one_lesson_holds_in_the_others_and_in_a_new_window(
    qtbot, window, open_window, course
):
    open_lesson(qtbot, window, "true_accuracy")
    assert window.design.canvas.data_button.text() == "Sample data: SimpleTrain, SimpleTest"
    choose_data(window, *course)
    other = open_window()
    open_lesson(qtbot, other, "cross_validation")
    assert other.design.canvas.data_button.text().startswith("Data: kurs_a.csv")
    assert {read.path for read in run(qtbot, other).reads} <= set(course)
    assert not other.files.modified

    other.show_page(other.design)
    other.commands["sample data"].trigger()
    assert other.design.canvas.data_button.text().startswith("Sample data: SimpleTrain")


def test_a_lost_file_gives_the_samples_and_says_so(qtbot, window, course):
    choose_data(window, *course)
    course[1].unlink()
    open_lesson(qtbot, window, "true_accuracy")
    assert "sample data, not on yours" in window.banner.text and "kurs_b.csv" in window.banner.text
    assert window.design.canvas.data_button.text() == "Sample data: SimpleTrain, SimpleTest"


def test_a_file_chosen_in_a_reader_is_offered_for_all_lessons(qtbot, window, course):
    open_lesson(qtbot, window, "true_accuracy")
    window.editor.edit("", with_file(window.editor.document, "Read SimpleTrain", course[0]))
    assert window.course.files is None
    qtbot.waitUntil(window.banner.buttons[0].isVisible)
    click_button(window.banner, "Use in All Lessons")
    assert window.course.files == (course[0], None, None)
    window.editor.history.setClean()
    open_lesson(qtbot, window, "true_accuracy")
    assert "also needs a test file" in window.banner.text
