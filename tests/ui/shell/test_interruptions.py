"""Things that happen in the middle of other things."""

import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import editor
from editor.checking.report import Report
from editor.files.saving import save_level
from editor.model.messages import verbatim
from tests.boards import level

ROAD = level("racetrack", "S../.../..F")


@pytest.fixture
def file(tmp_path):
    editor.save(ROAD, path := tmp_path / "road.grid")
    return path


def test_a_slow_save_cannot_be_dismissed_or_interrupted(launch, file, monkeypatch):
    ui, release, save, seen = launch(file), threading.Event(), save_level, []
    monkeypatch.setattr("editor.ui.files.saving.save_level", lambda *arguments: release.wait(60) and save(*arguments))

    def try_to_dismiss():
        if dialog := QApplication.activeModalWidget():
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
            dialog.close()
            seen.append(dialog.isVisible())
            release.set()
        seen.append(ui.shell.occupied)

    ui.drag((1, 1))
    timer = QTimer(ui.window, interval=20)
    timer.timeout.connect(try_to_dismiss)
    timer.start()
    ui.keys("Ctrl+S")
    timer.stop()
    assert release.is_set() and all(seen)
    assert editor.load(file).rows[1] == ".#." and not ui.shell.occupied


def test_background_events_wait_for_a_half_typed_value_and_escape_abandons_it(launch, file):
    ui, ran = launch(file), []
    ui.type_into(ui.parts.rules.size_field, "2")
    editor.save(level("racetrack", "S#./.../..F"), file)
    ui.shell.when_free(lambda: ran.append(True))
    ui.parts.watcher.look()
    QTest.qWait(300)
    assert not ran and not ui.prompts.asked
    ui.prompts.replies.append("mine")
    ui.keys("Esc")
    ui.until(lambda: ran and ui.prompts.asked)
    assert ui.shell.level == ROAD and ui.parts.rules.size_field.text() == "3 × 3"


def test_undoing_a_reload_does_not_let_a_conversion_replace_the_file(launch, file):
    ui = launch(file, replies=["theirs"])
    editor.save(theirs := level("candies", "RBO"), file)
    ui.until(lambda: ui.prompts.asked)
    ui.prompts.replies.append(None)
    ui.keys("Ctrl+Z", "Ctrl+S")
    assert ui.shell.level == ROAD and editor.load(file) == theirs


def test_keys_in_a_text_box_or_a_list_leave_the_board_alone(ui):
    ui.drag((2, 2))
    board, panel = ui.board, ui.code_mode().results.console
    panel.present(Report("compile_error", verbatim(""), (), compiler_output="IndexError"))
    panel.prints.setFocus()
    ui.keys("Ctrl+A", "Ctrl+C", "Backspace")
    ui.panel("library").gallery.setFocus()
    ui.keys("Del")
    assert (QApplication.clipboard().text(), ui.board) == ("IndexError", board)


def test_cursor_keys_do_nothing_in_mid_drag(ui):
    ui.open(ROAD)
    edge = ui.handle((1, 1))
    ui.press(edge)
    ui.keys("End", "Down")
    ui.release(edge)
    assert ui.shell.level == ROAD


def test_a_search_that_gives_way_to_another_tabs_says_so(ui, held_search):
    ui.open(ROAD)
    ui.keys("Ctrl+Return")
    ui.new_level()
    ui.keys("Ctrl+Return", "Ctrl+PgUp")
    assert "Cancelled" in ui.card


def test_the_next_puzzle_is_one_that_the_board_fits(ui):
    ui.open(level("fire", "." * 300))
    ui.keys("Ctrl+U")
    assert ui.shell.level.puzzle == "islands"


def test_leaving_a_panel_gives_the_keys_to_the_board(ui):
    ui.panel("library").gallery.setFocus()
    ui.solve()
    assert ui.canvas.hasFocus()


def test_tab_follows_the_layout(ui):
    ui.solve()
    answer, visited = ui.parts.answer, []
    ui.parts.side.tabs.setFocus()
    for _ in range(6):
        ui.keys("Tab")
        visited.append(QApplication.focusWidget())
    assert visited == [
        answer.copy,
        answer.search_view.switch,
        answer.steps,
        answer.copy_picture,
        ui.parts.rules.size_field,
        ui.parts.rules.fields["max_tilts"],
    ]


def test_several_unsaved_levels_have_names_of_their_own_and_can_go_at_once(ui):
    for _ in range(3):
        ui.new_level()
        ui.drag((3, 3))
    assert [document.name for document in ui.workspace.documents] == ["Untitled", "Untitled (2)", "Untitled (3)"]
    ui.prompts.replies.append("discard_all")
    assert ui.window.close() and "2 other levels" in ui.prompts.asked[0]
