"""Playback, the search view, play and pictures."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import editor
from editor.locations import bundled
from editor.model.scene import Badges, Pieces
from editor.puzzles import PUZZLES
from editor.ui.shell.packs import marks
from tests.boards import level
from tests.puzzles.scenes import labelled
from tests.tutorial import LAMPS
from tests.ui.driver import LEFT, PLAIN

BOX = "######/#.##B#/##R..#/#..#.#/#O...#/######"


def red_at(scene):
    return next(
        tuple(each.at[0])
        for each in scene.layers
        if isinstance(each, Pieces) and each.colour == "red" and each.opacity == 1
    )


@pytest.fixture
def box(ui):
    ui.open(level("candies", BOX))
    return ui


def test_playback_keeps_in_step_with_the_list_and_painting_rewinds_it(box):
    timeline, steps = box.parts.timeline, box.parts.answer.steps
    still = box.solve().story.still
    box.keys("Ctrl+Right")
    box.until(lambda: not timeline.running)
    assert (timeline.counter.text(), steps.currentIndex().row(), red_at(box.scene)) == ("1 / 3", 0, (2, 4))
    timeline.slider.setValue(timeline.slider.maximum() // 2)
    assert 2 < red_at(box.scene)[0] < 4 and steps.currentIndex().row() == 1
    QTest.mouseClick(steps.viewport(), LEFT, PLAIN, steps.visualRect(steps.model().index(2, 0)).center())
    box.until(lambda: timeline.position == 3)
    box.keys("Ctrl+K")
    assert timeline.running and timeline.position < 1
    box.keys("Ctrl+K")
    assert not timeline.running
    box.keys("Ctrl+Left")
    assert box.scene.layers == still.layers
    box.keys("Ctrl+K")
    box.drag((1, 1))
    assert (timeline.position, timeline.running, box.scene.layers) == (0, False, ())


def test_the_search_view_pages_and_copies(box):
    search_view = box.parts.answer.search_view
    box.keys("Ctrl+F")
    box.until(search_view.copy.isVisible)
    first = search_view.pager.text.text()
    box.click(search_view.pager.forward)
    assert search_view.pager.text.text() != first
    box.click(search_view.copy)
    assert "\t" in QApplication.clipboard().text()
    box.solve()
    assert not search_view.is_on


def test_playing_with_the_arrow_keys_never_changes_the_level(box):
    play = box.parts.play
    box.click(box.parts.top_bar.modes.buttons["play"])
    box.drag((1, 1))
    box.keys("H")
    box.until(lambda: "right" in play.advice.text().lower())
    box.keys("Right", "Down", "Up", "Ctrl+Z", "Left")
    box.until(lambda: "That is the best" in play.advice.text())
    assert "You won" in play.card.verdict.text() and play.moves.text() == "RDL"
    box.menu("restart")
    assert play.moves.text() == ""
    box.keys("Ctrl+P")
    assert (box.board, box.document.history.count(), box.scene.layers) == (BOX, 0, ())


def test_typed_moves_and_the_notice_that_the_game_is_lost(ui):
    ui.open(level("candies", BOX, max_tilts=3))
    play = ui.parts.play
    ui.keys("Ctrl+P")
    ui.type_into(play.moves, "rx")
    ui.keys("Return")
    assert "Move 2" in play.error.text()
    ui.type_into(play.moves, "d")
    ui.keys("Return")
    ui.until(lambda: "cannot be won" in play.card.verdict.text())


def test_a_dragged_road_is_priced_against_the_best(ui):
    ui.open(level("racetrack", "S../.../..F"))
    ui.keys("Ctrl+P")
    ui.drag((0, 0), (0, 1), (2, 1), (2, 2))
    ui.until(lambda: ui.parts.play.advice.text() == "The best possible is ₩900.")
    assert "1,400" in ui.parts.play.card.headline.text()


def test_obstacles_are_placed_by_mouse_and_by_keyboard(ui):
    ui.open(level("surveillance", "T.S/.../S..", obstacles=2))
    ui.keys("Ctrl+P")
    ui.drag((0, 1))
    ui.keys("Down", "Left", "Return")
    assert "You won" in ui.parts.play.card.verdict.text() and not ui.document.modified


def test_a_refusal_is_explained_and_only_the_best_score_earns_a_mark(ui):
    ui.open(level("laboratory", "V.../####", walls=1))
    play = ui.parts.play
    ui.keys("Ctrl+P")
    ui.drag((0, 3))
    ui.until(lambda: play.card.verdict.text() == "Not the best yet")
    ui.drag((0, 1))
    ui.until(lambda: play.advice.text().startswith("None is left."))
    assert not marks(ui.shell)
    ui.drag((0, 3))
    ui.drag((0, 1))
    ui.until(lambda: list(marks(ui.shell).values()) == ["best"])


def test_a_level_that_is_won_as_it_stands_earns_no_mark(ui):
    ui.open(level("surveillance", "T../.S./...", obstacles=2))
    ui.keys("Ctrl+P")
    ui.until(lambda: ui.parts.play.card.verdict.text() == "Won as it stands")
    assert not marks(ui.shell)


def test_the_best_placement_wins_though_there_is_room_for_more(install, ui):
    rules = "    def won(self, placed): return True\n    def score(self, placed): return -abs(len(placed) - 2)\n"
    assert install(LAMPS.replace('    seeks = "fewest"\n', "").replace("\n\nPUZZLE =", rules + "\n\nPUZZLE =")) == []
    ui.open(level("lamps", ".../..."))
    play = ui.parts.play
    ui.keys("Ctrl+P")
    ui.drag((0, 0))
    ui.keys("H")
    ui.until(lambda: play.advice.text().startswith("Try the marked cell"))
    assert play.card.verdict.text() == "Playing" and not marks(ui.shell)
    ui.drag((1, 2))
    ui.until(lambda: "You won" in play.card.verdict.text())
    assert list(marks(ui.shell).values()) == ["best"]


def test_an_unfinished_level_cannot_be_played(ui):
    ui.open(level("racetrack", "S.."))
    ui.click(ui.parts.top_bar.modes.buttons["play"])
    assert not ui.shell.playing and "no finish" in ui.notice
    assert not ui.action("play_mode").isChecked()


def test_a_click_on_the_timeline_jumps_there_and_the_step_is_in_sight(ui):
    ui.open(editor.load(bundled("levels") / "candies" / "hardest-box.grid"))
    ui.solve()
    slider, steps = ui.parts.timeline.slider, ui.parts.answer.steps
    ui.until(lambda: steps.height() > 80)
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(slider.width() * 3 // 4, slider.height() // 2))
    assert ui.parts.timeline.position == steps.currentIndex().row() + 1
    assert 0.7 < steps.currentIndex().row() / steps.model().rowCount() < 0.8
    assert steps.viewport().visibleRegion().contains(steps.visualRect(steps.currentIndex()).center())


def test_the_steps_under_the_pointer_are_brought_forward(ui):
    ui.open(editor.load(bundled("levels") / "candies" / "pinwheel.grid"))
    ui.solve()
    steps = ui.parts.answer.steps
    assert set(labelled(ui.scene, Badges)) == {1, 2, 3, 4}
    ui.place(steps)
    ui.hover(steps.viewport(), steps.visualRect(steps.model().index(8, 0)).center())
    assert set(labelled(ui.scene, Badges)) == {8, 9, 10, 11}
    ui.move((1, 7))
    assert 19 in labelled(ui.scene, Badges) and not ui.scene.lifted


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_steps_and_the_solution_are_copied_as_text(ui, puzzle):
    ui.switch_to(puzzle)
    count = ui.solve().story.playback.count
    ui.parts.answer.steps.setFocus()
    ui.keys("Ctrl+C")
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [int(line[0]) for line in lines] == list(range(1, count + 1))
    assert (
        "  ".join(cell.removeprefix(" ") for cell in lines[0][1:]) == ui.parts.answer.steps.model().index(0, 0).data()
    )
    ui.menu("copy_solution")
    if not ui.document.puzzle.has_plan:
        assert QApplication.clipboard().text() == ui.document.puzzle.answer(ui.answer.outcome)
        return
    ui.keys("Ctrl+P")
    ui.type_into(ui.parts.play.moves, QApplication.clipboard().text())
    ui.keys("Return")
    ui.until(lambda: "That is the best" in ui.parts.play.advice.text())
