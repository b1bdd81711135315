"""More, the question which puzzle a text holds, and the main job in every puzzle."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import editor
from editor.model.scene import Tint
from editor.puzzles import PUZZLES, built_in
from tests.puzzles.scenes import layers
from tests.tutorial import SOURCES

DIGITS = "3 4\n0100\n0110\n0000\n"


@pytest.mark.parametrize("puzzle", [*(puzzle.id for puzzle in built_in()), *SOURCES])
def test_draw_solve_save_and_reopen(install, launch, tmp_path, puzzle):
    if puzzle in SOURCES:
        install(SOURCES[puzzle])
    ui = launch(replies=[file := tmp_path / "mine.grid"])
    ui.choose_puzzle(puzzle)
    checked = next(button for button in ui.parts.top_bar.puzzles.buttons.values() if button.isChecked())
    assert str(PUZZLES[puzzle].name) in checked.text()
    ui.keys("2")
    level, grounds = ui.shell.level, [tile.symbol for tile in PUZZLES[puzzle].grounds]
    ui.drag(cell := level.find_all("." if level.count(".") else grounds[2])[-1])
    if PUZZLES[puzzle].numbers:
        assert ui.shell.level.number(cell) == 2
    else:
        symbols = PUZZLES[puzzle].symbols  # a tile that bears the digit has its key
        assert ui.shell.level.at(cell) == ("2" if "2" in symbols else symbols[1])
    best = ui.solve().outcome.best
    ui.keys("Ctrl+S")
    assert editor.load(file) == ui.shell.level == launch(file).shell.level
    assert editor.solve(editor.load(file)).best == best


@pytest.mark.parametrize(
    ("query", "puzzle"), [("14442", "maze"), ("robot long", "robot"), ("FIRE", "fire"), ("18428", "surveillance")]
)
def test_the_search_box_takes_names_and_numbers(ui, query, puzzle):
    def search(picker):
        QTest.keyClicks(picker.search, query)
        assert [each.puzzle.id for each in picker.listed] == [puzzle]
        QTest.keyClick(picker.search, Qt.Key.Key_Return)

    ui.with_dialog(lambda: ui.keys("Ctrl+Shift+U"), search)
    assert ui.shell.level.puzzle == puzzle


def test_korean_names_are_found_in_english_and_no_match_chooses_nothing(ui):
    def search(picker):
        picker.search.setText("연구소")
        assert [each.puzzle.id for each in picker.listed] == ["laboratory"]
        picker.search.setText("zzz")
        assert not picker.ok.isEnabled()
        QTest.keyClick(picker.search, Qt.Key.Key_Escape)

    ui.with_dialog(lambda: ui.click(ui.parts.top_bar.more), search)
    assert ui.shell.level.puzzle == "candies" and ui.parts.top_bar.puzzles.buttons["candies"].isChecked()


def test_a_text_that_fits_several_is_asked_about_unless_one_is_current(ui):
    def likeliest(dialog):
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            QTest.keyClick(dialog.gallery, key)
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.paste(DIGITS), likeliest)
    assert (ui.shell.level.puzzle, dict(ui.shell.level.rules)) == ("maze", {"breaks": 1})
    ui.paste(DIGITS.replace("0110", "0010"))
    assert (ui.shell.level.puzzle, ui.board) == ("maze", "S#../..#./...F")


def test_the_what_if_map_is_not_mixed_with_the_answers_tints(ui):
    ui.choose_puzzle("laboratory")
    tints = layers(ui.solve().story.still, Tint)
    ui.menu("what_if")
    ui.until(lambda: tints and not any(layer is tint for layer in ui.scene.layers for tint in tints))
