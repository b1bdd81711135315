"""Editing cells that hold ground, numbers, headings and several pieces."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.files.level_file import loads
from editor.files.saving import dumps
from editor.kit.cell_words import words_of
from editor.puzzles import PUZZLES
from tests.boards import level
from tests.depot import SOURCE, any_level
from tests.ui.document.test_history import edit_at_random
from tests.ui.driver import RIGHT


@pytest.fixture
def ui(install, launch):
    assert install(SOURCE) == []
    return launch()


def show(ui, puzzle, rows):
    ui.open(loads(f'format = 2\npuzzle = "{puzzle}"\ngrid = """{rows.replace(" | ", chr(10))}"""'))


def cells(ui):
    return " | ".join(map(" ".join, words_of(ui.document.puzzle, ui.shell.level.packed)))


def choose(ui, name):
    (button,) = (each for each in ui.parts.tiles.buttons if each.isVisible() and each.accessibleName() == name)
    ui.click(button)


def test_ground_is_painted_and_stays_while_pieces_are_dragged(ui):
    show(ui, "depot", "~ ~ b . | . . . .")
    ui.drag((0, 0), (1, 0))
    assert cells(ui) == "# ~ b . | # . . ."
    choose(ui, "Goal")
    ui.drag((0, 3), (0, 2))
    assert cells(ui) == "# ~ b/g g | # . . ."
    ui.drag((0, 2), (0, 1))
    assert cells(ui) == "# b/~ g g | # . . ."
    ui.drag((0, 1))
    assert cells(ui) == "# b/g g g | # . . ."
    choose(ui, "Mud")
    ui.keys("F")
    ui.drag((0, 3))
    assert cells(ui) == "# b/~ ~ ~ | # . . ."


def test_erasing_takes_one_thing_from_a_cell_in_each_stroke(ui):
    show(ui, "hills", "b4*2/g 7")
    for left in ("b4/g 0", "g4 0", "4 0", "0 0"):
        ui.drag((0, 0), (0, 1), (0, 0), (0, 1), button=RIGHT)
        assert cells(ui) == left
    assert ui.shell.level == level("hills", "..")


def test_pieces_stack_and_turn(ui):
    show(ui, "depot", "b/g . @^/~ | . . .")
    choose(ui, "Box")
    ui.drag((0, 0))
    ui.drag((0, 0))
    ui.drag((0, 0), (0, 1))
    assert cells(ui) == "b*2/g b @^/~ | . . ."
    ui.drag((0, 1), (0, 0))
    ui.drag((0, 0), (0, 2))
    assert cells(ui) == "@^/g . b*3/~ | . . ." and ui.parts.status.cell.text().endswith("Box × 3 · on Mud")
    choose(ui, "Cart")
    ui.drag((0, 0))
    ui.keys("T")
    ui.drag((1, 1))
    assert cells(ui) == "g . b*3/~ | . @v ."


def test_rotating_moving_and_pasting_take_everything_along(ui):
    show(ui, "hills", "@1>/~ b2*2 | 3 #")
    ui.keys("Ctrl+R")
    assert cells(ui) == "3 @1v/~ | # b2*2"
    ui.keys("Ctrl+J", "Ctrl+Shift+J")
    assert cells(ui) == "b2*2 # | @1^/~ 3"
    ui.keys("S")
    ui.drag((1, 0), (1, 1))
    ui.keys("Ctrl+C", "Ctrl+Shift+J", "Alt+Up")
    assert cells(ui) == "@1v/~ 3 | 0 0" and QApplication.clipboard().text() == "@1^/~\t3\n"
    ui.move((1, 0))
    ui.keys("Ctrl+V")
    assert cells(ui) == "~1 3 | @1^/~ 3"
    show(ui, "toll", "S0 F0")
    ui.keys("Ctrl+V")
    assert cells(ui) == "1 3" and "Removed" in ui.notice


def test_resizing_moves_a_corner_piece_but_not_its_number(ui):
    show(ui, "toll", "S1 2 | 3 F4")
    ui.type_into(ui.parts.rules.size_field, "2x3")
    ui.keys("Return")
    assert cells(ui) == "S1 2 0 | 3 4 F"
    ui.move((0, 1))
    ui.keys("Ctrl+Shift+D")
    assert cells(ui) == "S1 0 | 3 F"


def test_the_purifier_keeps_to_its_column(ui):
    show(ui, "dust", "1 2 | P 3 | P 4 | 5 6 | 7 8")
    ui.drag((1, 0), (4, 1))
    assert ui.board == "../../P./P./.." and ui.shell.level.number((3, 0)) == 5
    choose(ui, "Purifier")
    ui.drag((0, 1))
    assert ui.board == "../P./P./../.."
    ui.move((0, 0))
    ui.keys("Ctrl+Shift+I", "Ctrl+D")
    assert ui.document.puzzle.lacks(ui.shell.level) is None
    ui.keys("Ctrl+I", "Ctrl+R")
    ui.drag(ui.shell.level.find("P"), (0, 0))
    assert ui.shell.level.count("P") == 2 and ui.shell.level.find("P")[1] == 0


def test_switching_puzzles_and_back_loses_nothing(ui):
    show(ui, "hills", "@1>/~ b2*2 | 3 #")
    ui.document.apply("", ui.shell.level.with_entries("turns", [(3, "L")]))
    before = ui.shell.level
    for puzzle in ("toll", "racetrack"):
        ui.parts.switching.switch_to(puzzle)
        assert cells(ui) == {"toll": "1 2 | 3 0", "racetrack": ". . | . #"}[puzzle]
        ui.keys("Ctrl+J", "Ctrl+J")
        ui.parts.switching.switch_to("hills")
        assert ui.shell.level == before


def test_digits_set_the_brush_which_works_with_every_tool(ui):
    show(ui, "hills", "0 0 0 | 0 # 0 | @^ 0 0")
    ui.move((0, 0))
    ui.keys("1", "0")
    ui.drag((0, 0), (2, 0))
    assert cells(ui) == "10 0 0 | 10 # 0 | @10^ 0 0" and ui.parts.tiles.number_box.field.value() == 10
    ui.keys("-", "7", "F")
    ui.drag((0, 2))
    assert cells(ui) == "10 -7 -7 | 10 # -7 | @10^ -7 -7"
    assert ui.parts.status.cell.text() == "row 0, column 2 · Height -7"
    ui.type_into(ui.parts.tiles.number_box.field, "250")
    ui.keys("Return", "Shift+R")
    ui.drag((0, 1), (1, 2))
    assert cells(ui) == "10 250 250 | 10 # 250 | @10^ -7 -7"
    ui.drag((2, 2), modifier=Qt.KeyboardModifier.AltModifier)
    assert ui.parts.toolbox.ink == -7
    ui.keys("Q", "Q")
    assert ui.parts.toolbox.ink == "#"


def test_typing_into_cells_as_in_a_spreadsheet(ui):
    show(ui, "toll", "S 0 | 0 0 | 0 F")
    ui.keys("S")
    ui.drag((0, 0))
    ui.move((2, 1))
    QTest.keyClicks(ui.canvas, "12 3\t405")
    ui.keys("Backspace", "Down", "7", "Return", "8", "Esc")
    assert cells(ui) == "S12 3 | 40 0 | 7 F" and ui.document.history.count() == 4
    ui.keys("Ctrl+A")
    QTest.keyClicks(ui.canvas, "12345")
    assert "12345 is out of range: Toll takes 0 to 9,999" in ui.notice
    ui.keys("Ctrl+Up", "]", "[")
    assert cells(ui) == "S1235 1235 | 1235 1235 | 1235 F1235"
    ui.keys("0", "Return", "[")
    assert not ui.shell.level.layers


def test_a_random_fill_keeps_to_its_range_and_the_selection(ui):
    ui.open(PUZZLES["toll"].new_level((9, 9)))
    ui.keys("S")
    ui.drag((0, 0), (7, 8))

    def ask(dialog):
        for field, text in zip(dialog.ends, "53", strict=True):
            ui.type_into(field, text)
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.click(ui.parts.tiles.number_box.random), ask)
    numbers = ui.shell.level.numbers
    assert set(numbers[:8].flat) == {3, 4, 5} and not numbers[8].any() and ui.shell.level.at((0, 0)) == "S"


def test_a_spreadsheet_is_pasted_at_the_selection(ui):
    show(ui, "toll", "S 0 0 | 0 0 F")
    ui.keys("S")
    ui.drag((0, 1))
    ui.paste("1,200\t2.0\r\n\t4\r\n")
    assert cells(ui) == "S 1200 2 | 0 0 F4" and len(ui.workspace.documents) == 1
    for text, words in (
        ("1\t2\n3\t10000\n", "Line 2: '10000', cell 2"),
        ("1\t2\n3\t4\n5\t6\t7", "Line 3: This row has 3"),
    ):
        ui.paste(text)
        assert words in ui.notice and cells(ui) == "S 1200 2 | 0 0 F4"
    ui.paste("1\t2\t3\n4\t5\t6\n7\t8\t9\n")
    assert cells(ui) == "S1 2 3 | 4 5 6 | 7 8 F9"
    ui.open(PUZZLES["dust"].new_level((4, 2)))
    ui.paste("1\t2\n-1\t3\n-1\t4\n5\t6")
    assert cells(ui) == "1 2 | P 3 | P 4 | 5 6"


def test_a_list_is_edited_from_the_rules_form(ui):
    show(ui, "depot", "@^ g")

    def edit(dialog):
        dialog.box.setPlainText("3 D\n\n100 L")
        assert not dialog.ok.isEnabled() and dialog.fault.text() == "Line 3: second must be at most 99."
        dialog.box.setPlainText("3 d\n\n15 left")
        ui.click(dialog.ok)

    ui.place(button := ui.parts.rules.lists["turns"])
    ui.with_dialog(lambda: ui.click(button), edit)
    assert ui.shell.level.entries("turns") == ((3, "D"), (15, "L")) and button.text() == "Turns (2)…"
    ui.keys("Ctrl+Z")
    assert not ui.shell.level.lists


def test_none_of_it_shows_for_a_puzzle_that_lacks_it(ui):
    commands = [ui.action(name) for name in ("raise", "lower", "random_fill", "turn_piece", "next_tile")]
    show(ui, "hills", "1 2")
    assert all(each.isVisible() for each in commands) and ui.parts.tiles.number_box.isVisible()
    ui.open(level("racetrack", "S.F"))
    assert not any(each.isVisible() for each in (*commands, ui.parts.tiles.number_box))
    ui.keys("3")
    assert ui.parts.toolbox.ink == "S"


@pytest.mark.parametrize("puzzle", ["depot", "hills"])
def test_any_edits_leave_a_level_that_saves_and_can_be_undone(ui, puzzle):
    rng = Random(puzzle)
    ui.open(first := any_level(PUZZLES[puzzle], Random(5), largest=7))
    ui.keys("Ctrl+C")
    for _ in range(150):
        if ui.shell.level.puzzle != puzzle:
            ui.parts.switching.switch_to(puzzle)
        edit_at_random(ui, rng)
        ui.keys(rng.choice(("Q", "Q", "T", "]", "6", "7")))
        ui.canvas.settle()
        assert loads(dumps(ui.shell.level)) == ui.shell.level
    last, history = ui.shell.level, ui.document.history
    history.setIndex(0)
    assert ui.shell.level == first
    history.setIndex(history.count())
    assert ui.shell.level == last


def test_a_judges_rows_of_digits_are_not_taken_for_a_column(ui):
    show(ui, "toll", "S 0 | 0 F")
    ui.keys("Ctrl+A")
    ui.paste("1\n3\n012\n345\n670\n")
    assert cells(ui) == "S 1 2 | 3 4 5 | 6 7 F"


def test_work_in_a_copy_that_shares_no_walls_outlives_switching_back(ui, tmp_path):
    (path := tmp_path / "box.grid").write_text(dumps(ui.shell.level))
    ui.parts.opening.open_files([path])
    original = ui.document
    ui.parts.switching.switch_to("islands")
    ui.parts.switching.switch_to("candies")
    assert ui.workspace.documents == [original]
    ui.parts.switching.switch_to("islands")
    copy = ui.document
    ui.drag((1, 1), (1, 2))
    ui.parts.switching.switch_to("candies")
    assert ui.document is original and not original.modified
    assert copy in ui.workspace.documents and copy.modified and "L" in "".join(copy.level.rows)


@pytest.mark.parametrize("is_edited", [False, True])
def test_walls_outlive_a_way_round_through_a_puzzle_without_any(ui, tmp_path, is_edited):
    (path := tmp_path / "box.grid").write_text(dumps(before := ui.shell.level))
    ui.parts.opening.open_files([path])
    ui.parts.switching.switch_to("toll")
    ui.parts.switching.switch_to("racetrack")
    if is_edited:
        ui.document.apply("", ui.shell.level.with_cells({before.find("R"): "S"}))
    ui.parts.switching.switch_to("candies")
    assert ui.shell.level == before and len(ui.workspace.documents) == 1 + is_edited
