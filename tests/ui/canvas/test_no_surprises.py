"""A level changes only when the user means it to."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

import editor
from editor.locations import bundled
from tests.boards import level
from tests.ui.driver import LEFT, RIGHT

BOX = level("candies", "######/#.##B#/##R..#/#..#.#/#O...#/######", max_tilts=7)
HALL = level("surveillance", "T..../...../..#../...../....S")


def leave_the_board(ui):
    QApplication.sendEvent(ui.canvas, QEvent(QEvent.Type.Leave))


def test_enter_gives_the_keys_back_to_the_board(ui):
    ui.type_into(ui.parts.rules.size_field, "12x12")
    ui.keys("Return", "4")
    ui.drag((9, 9))
    assert ui.shell.level.shape == (12, 12) and ui.shell.level.find("B") == (9, 9)
    ui.type_into(ui.panel("level").title, "Mine")
    ui.keys("Return", "3")
    assert (ui.shell.level.title, ui.parts.toolbox.ink) == ("Mine", "R")


@pytest.mark.parametrize("leave", ["new", "tool", "puzzle"])
def test_moving_on_takes_the_keys_from_the_notes(ui, leave):
    ui.open(HALL)
    ui.type_into(notes := ui.panel("level").notes, "Mine")
    if leave == "new":
        ui.with_dialog(lambda: ui.menu("new"), lambda dialog: ui.click(dialog.ok))
    elif leave == "tool":
        ui.click(next(each for each in ui.parts.tiles.findChildren(QToolButton) if each.text() == "Line"))
    else:
        ui.choose_puzzle("racetrack")
    ui.keys("3")
    assert "3" not in notes.toPlainText() and ui.parts.toolbox.ink == ui.document.puzzle.symbols[2]


@pytest.mark.parametrize("field", ["rule", "notes"])
def test_the_click_that_leaves_a_field_does_not_paint(ui, field):
    ui.open(HALL)
    ui.type_into(ui.parts.rules.fields["obstacles"] if field == "rule" else ui.panel("level").notes, "5")
    ui.drag((1, 1), (1, 3))
    assert ui.shell.level.rows == HALL.rows and ui.document.history.count() == 1
    ui.drag((1, 1), (1, 3))
    assert ui.shell.level.rows[1] == ".###."


@pytest.mark.parametrize("away", [5, 14])
@pytest.mark.parametrize("row", [0, 6.5, 13])
def test_a_stroke_from_just_outside_the_board_draws(ui, row, away):
    ui.open(editor.load(bundled("levels") / "racetrack" / "old-town.grid"))
    outside = ui.canvas.view.box(row, 14).center() + QPointF(away - ui.canvas.view.cell / 2, 0)
    ui.drag(outside.toPoint(), (row, 12), (row, 7))
    assert ui.shell.level.shape == (14, 14) and ui.shell.level.find("F") == (13, 13)
    assert "#" * 6 in {line[7:13] for line in ui.shell.level.rows[int(row) : int(row + 1.5)]}


@pytest.mark.parametrize("away", [3, 6, 12])
def test_a_drag_from_just_outside_a_corner_draws_too(ui, away):
    ui.open(HALL)
    ui.keys("Shift+R")
    ui.drag(ui.canvas.view.box(0, 4).topRight().toPoint() + QPoint(away, -away), (1, 3))
    assert ui.board == "T..##/...##/..#../...../....S"


def test_a_handle_is_visible_and_a_crop_shows_and_says_what_it_cuts(ui):
    ui.open(HALL)
    handle, view = ui.handle((1, 1)), ui.canvas.view
    bare, floor = ui.colour_at(handle), ui.colour_at((1, 3))
    ui.move((1, 1))
    assert ui.colour_at(handle) != bare
    ui.press(handle)
    ui.move(end := handle - QPoint(round(3 * view.cell), 0))
    cut_off = ui.canvas.grab().toImage().pixelColor(view.box(1, 3).center().toPoint())
    assert cut_off.name() not in (bare, floor) and cut_off.red() > cut_off.blue() + 20
    ui.release(end)
    assert ui.shell.level.shape == (5, 2)
    assert ui.notice == "Cut off: 3 columns, 1 wall. Removed: Student × 1. Undo brings them back."


@pytest.mark.parametrize(
    "key", ["Del", "Backspace", "Ctrl+X", "Ctrl+D", "Ctrl+Shift+I", "Ctrl+Shift+L", "Return", "Space"]
)
def test_keys_do_nothing_to_a_cell_that_is_not_shown_as_chosen(ui, key):
    ui.open(HALL)
    ui.keys("Left", "Right" if key in ("Del", "Backspace", "Ctrl+X") else "Up")
    ui.new_level()
    tabs = ui.parts.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(tabs.currentIndex() - 1).center() - QPoint(15, 0))
    assert ui.shell.level == HALL
    ui.keys(key)
    assert ui.shell.level == HALL


def test_delete_takes_the_keyboards_cursor_but_not_the_cell_that_the_mouse_rests_on(ui):
    ui.open(HALL)
    ui.move((2, 2))
    ui.keys("Del")
    assert ui.shell.level == HALL and "Nothing is selected" in ui.notice
    ui.keys("Left", "Right", "Del")
    assert "#" not in ui.board


def test_a_menu_command_asks_for_a_cell_when_none_is_shown(ui):
    ui.open(HALL)
    ui.move((2, 1))
    leave_the_board(ui)
    ui.menu("delete_row")
    assert ui.shell.level == HALL and "select some first" in ui.notice


def test_a_level_remembers_each_puzzles_pieces_and_rules(launch, tmp_path):
    editor.save(BOX, file := tmp_path / "box.grid")
    ui = launch(file)
    ui.choose_puzzle("racetrack")
    ui.drag((3, 1))
    ui.keys("3")
    ui.drag((4, 4))
    ui.keys("Ctrl+J")
    ui.choose_puzzle("candies")
    assert ui.board == "######/#B##.#/#..R##/#.#.##/#...O#/######" and ui.shell.level.rules == BOX.rules
    assert [each.path for each in ui.workspace.documents] == [file, None]
    ui.keys("Ctrl+S", "2")
    ui.drag((2, 1))
    ui.choose_puzzle("racetrack")
    assert ui.shell.level.find("S") == (4, 1)
    assert "S" not in file.read_text("utf-8")


def test_locks_follow_their_cells_and_are_saved(launch, tmp_path):
    editor.save(level("racetrack", "S../.../#.F"), file := tmp_path / "road.grid")
    ui = launch(file)
    ui.move((2, 0))
    ui.menu("lock")
    for key in ("Ctrl+J", "Ctrl+I", "Ctrl+Shift+I", "Ctrl+R"):
        ui.keys(key)
        assert (ui.shell.level.locked == ui.shell.level.mask("#")).all()
    ui.type_into(ui.parts.rules.size_field, "6x7")
    ui.keys("Return", "S")
    ui.drag(wall := ui.shell.level.find("#"))
    ui.keys("Alt+Right", "Ctrl+S")
    ui.menu("tidy")
    again = launch(file)
    assert again.shell.level.find("#") == (wall[0], wall[1] + 1)
    assert (again.shell.level.locked == again.shell.level.mask("#")).all() and again.scene.layers
    ui.activate()
    ui.keys(*["Ctrl+Z"] * 6)
    assert ui.shell.level.locks == ("...", "...", "x..")


def test_the_cell_menu_shows_the_cell_that_it_is_for(ui):
    ui.open(HALL)
    ui.keys("S")
    ui.drag((2, 2), button=RIGHT)
    assert ui.document.selection == (2, 2, 1, 1)
    QTest.keyClick(QApplication.activePopupWidget(), "\x1b")
    ui.until(lambda: ui.document.selection is None)


def test_erasing_past_the_edge_leaves_a_box_closed_unless_it_begins_on_the_wall(ui):
    ui.open(BOX)
    ui.drag((3, 1), (3, 8), button=RIGHT)
    assert ui.shell.level.rows[3] == "#....#"
    ui.drag((3, 5), button=RIGHT)
    assert ui.shell.level.rows[3] == "#....."


def test_choosing_a_puzzle_for_the_next_level_leaves_the_last_one_as_it_was(launch, tmp_path):
    editor.save(BOX, file := tmp_path / "box.grid")
    ui = launch(file)
    ui.choose_puzzle("racetrack")
    assert [(each.level.puzzle, each.modified) for each in ui.workspace.documents] == [
        ("candies", False),
        ("racetrack", False),
    ]
    ui.new_level()
    saved, new = ui.workspace.documents
    assert new.name == "Untitled"
    assert (saved.level, saved.modified, new.level.puzzle) == (BOX, False, "racetrack")


def test_pieces_are_remembered_though_no_wall_changed_and_an_edited_original_is_never_overwritten(launch, tmp_path):
    editor.save(BOX, file := tmp_path / "box.grid")
    ui = launch(file)
    ui.choose_puzzle("racetrack")
    ui.keys("3")
    ui.drag((4, 4))
    ui.choose_puzzle("candies")
    assert not ui.document.modified
    ui.choose_puzzle("racetrack")
    assert ui.shell.level.find("S") == (4, 4)
    ui.keys("Ctrl+PgUp")
    ui.drag((3, 1))
    edited = ui.shell.level
    ui.keys("Ctrl+PgDown")
    ui.choose_puzzle("candies")
    assert [each.level for each in ui.workspace.documents] == [edited, BOX]


@pytest.mark.parametrize("work", ["piece", "rule", "piece on the way", "nothing else"])
def test_a_copy_closes_only_if_the_original_takes_all_its_work(launch, tmp_path, work):
    editor.save(BOX, file := tmp_path / "box.grid")
    ui = launch(file)
    original = ui.document
    ui.choose_puzzle("racetrack")
    copy = ui.document
    if work == "rule":
        ui.type_into(ui.parts.rules.fields["corner_cost"], "7\r")
    elif work != "nothing else":
        copy.apply("", copy.level.with_cells({(4, 4): "S"}))
    if work == "piece on the way":
        ui.choose_puzzle("surveillance")
    copy.apply("", copy.level.with_cells({(3, 1): "#"}))
    ui.choose_puzzle("candies")
    assert ui.document is original and original.level == BOX.with_cells({(3, 1): "#"})
    assert ui.workspace.documents == [original, copy][: 1 + (work != "nothing else")]
    if work in ("piece", "rule"):
        assert copy.modified and "stays in its own tab" in ui.notice
        ui.choose_puzzle("racetrack")
        assert ui.document is copy


def test_an_unsaved_level_is_converted_in_place_and_remembers_too(ui):
    ui.open(BOX)
    ui.choose_puzzle("racetrack")
    ui.drag((3, 1))
    ui.choose_puzzle("candies")
    assert [each.level for each in ui.workspace.documents] == [BOX.with_cells({(3, 1): "#"})]
    ui.new_level()
    ui.keys("Ctrl+W")
    ui.choose_puzzle("surveillance")
    ui.new_level()
    assert [each.level.puzzle for each in ui.workspace.documents] == ["candies", "surveillance"]


def test_a_click_into_a_field_selects_its_value(ui):
    ui.click(field := ui.parts.rules.size_field)
    QTest.keyClicks(field, "9x11\r")
    assert ui.shell.level.shape == (9, 11) and ui.notice == "The board is now 9 × 11."
    ui.keys("Ctrl+Z")
    assert not ui.notice


def test_while_watching_the_arrow_keys_and_space_drive_the_timeline(ui):
    ui.open(BOX)
    ui.solve()
    timeline = ui.parts.timeline
    ui.click(next(each for each in timeline.findChildren(QToolButton) if each.accessibleName() == "Next step"))
    ui.until(lambda: timeline.position)
    ui.keys("Right")
    ui.until(lambda: not timeline.running)
    assert timeline.position == 2
    for running in (True, False):
        ui.keys("Space")
        assert timeline.running == running
    assert ui.shell.level == BOX


@pytest.mark.parametrize("holder", ["slider", "steps"])
def test_the_keys_go_to_the_board_when_the_answer_goes(ui, holder):
    ui.drag((2, 2))
    ui.solve()
    (ui.parts.timeline.slider if holder == "slider" else ui.parts.answer.steps).setFocus()
    ui.keys("Ctrl+Z")
    assert ui.canvas.hasFocus()


@pytest.mark.parametrize("typed", ["", "4"])
def test_any_command_takes_the_keys_out_of_a_field(ui, typed):
    ui.open(HALL)
    ui.type_into(ui.parts.rules.fields["obstacles"], typed)
    ui.solve()
    ui.keys("3")
    ui.drag((1, 1))
    assert (ui.shell.level.rules["obstacles"], ui.shell.level.at((1, 1))) == (int(typed or 3), "T")


def test_habitual_keys_change_nothing_and_a_tap_on_space_plays(ui):
    ui.open(BOX)
    ui.drag((3, 1))
    drawn = ui.shell.level
    ui.keys("Return", "Return", "Del", "Space", "Space", "Backspace")
    assert ui.shell.level == drawn
    ui.solve()
    QTest.keyPress(ui.canvas, " ")
    ui.drag((2, 3), (3, 4))
    QTest.keyRelease(ui.canvas, " ")
    assert not ui.parts.timeline.running and not ui.canvas.viewport.fitted
    ui.keys("Space")
    assert ui.parts.timeline.running and ui.shell.level == drawn


@pytest.mark.parametrize("board", [BOX, level("surveillance", "TS./.../...")], ids=["with steps", "without"])
def test_arrows_and_space_straight_after_solve_never_paint(ui, board):
    ui.open(board)
    steps = ui.solve().story.playback
    ui.keys("Right", "Right", "Space")
    assert ui.shell.level == board and ui.parts.timeline.running == bool(steps)
