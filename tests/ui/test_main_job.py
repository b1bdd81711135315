"""Draw, pick the puzzle, solve, see the answer."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import editor
from editor.drawing.theme import LIGHT
from editor.model.outcome import OUT_OF_MEMORY
from editor.model.scene import ARROW, BAND, DASHED_ARROW, Badges, Pieces, Strokes
from editor.puzzles.racetrack.overlay import ASPHALT
from editor.ui.shell.commands import Command
from editor.ui.solve import solving
from editor.ui.widgets.jobs import deferred
from tests import brute
from tests.boards import level
from tests.ui.driver import RIGHT

BOX = "######/#.##B#/##R..#/#..#.#/#O...#/######"
FIELD = "S...../....../....../....../....../.....F"


def styles(scene):
    return {layer.pen for layer in scene.layers if isinstance(layer, Strokes) and len(layer.ends)}


def test_the_first_click_on_solve_shows_an_answer(ui):
    assert (ui.parts.toolbox.tool, ui.parts.toolbox.ink) == (Command.BRUSH, "#")
    assert "red candy" in ui.parts.goal.text()
    assert not ui.parts.top_bar.live.isChecked()
    assert not ui.scene.layers
    ui.solve()
    assert f"Solved {brute.best(ui.shell.level)} tilts" in ui.card
    assert styles(ui.scene) == {ARROW, DASHED_ARROW}


def test_a_drawn_road_is_solved_painted_saved_and_opened_again(ui, launch, tmp_path):
    ui.choose_puzzle("racetrack")
    ui.new_level()
    ui.drag((0, 1), (5, 1))
    ui.drag((7, 0), (7, 6))
    assert ui.colour_at((3, 1)) == LIGHT.names["wall"]
    assert ui.colour_at((3, 0.15)) == LIGHT.names["floor"]
    assert ui.solve().outcome.best == 14 * 100 + 2 * 500
    assert "14 straights × 100 + 2 corners × 500" in ui.card
    assert ui.colour_at((3, 0.15)) == ASPHALT.light
    ui.prompts.replies.append(tmp_path / "경주로")
    ui.keys("Ctrl+S")
    assert not ui.document.modified
    assert launch(tmp_path / "경주로.grid").board == ui.board


@pytest.mark.parametrize("puzzle", ["candies", "racetrack", "surveillance"])
def test_a_new_level_is_one_that_can_be_solved(ui, puzzle):
    ui.new_level()
    ui.choose_puzzle(puzzle)
    assert ui.solve().outcome.solved
    assert [(each.level.puzzle, each.name, each.modified) for each in ui.workspace.documents] == [
        (puzzle, "Untitled", False)
    ]


def test_drawn_people_get_obstacles(ui):
    ui.choose_puzzle("surveillance")
    ui.new_level()
    ui.keys("3")
    ui.drag((0, 0))
    ui.keys("4")
    ui.drag((0, 4))
    assert ui.solve().outcome.solved and "YES" in ui.card
    assert BAND in styles(ui.scene)
    assert sum(len(layer.at) for layer in ui.scene.layers if isinstance(layer, Pieces)) == 3


def test_a_fast_stroke_has_no_gaps_and_is_one_step(ui):
    ui.open(level("racetrack", FIELD))
    ui.drag((1, 0), (1, 9), (4, 5), (4, 0))
    assert ui.shell.level.rows[1] == ui.shell.level.rows[4] == "######"
    ui.drag((1, 1), (1, 4), button=RIGHT)
    assert ui.shell.level.rows[1] == "#....#"
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert ui.board == FIELD and not ui.document.modified
    ui.keys("Ctrl+Shift+Z")
    assert ui.shell.level.rows[1] == "######"


def test_pieces_move_and_survive_wall_strokes(ui):
    ui.open(level("candies", "#######/#.R..B#/#.#...#/#....O#/#######"))
    ui.drag((1, 1), (1, 4))
    assert ui.shell.level.rows[1] == "##R##B#"
    ui.drag((1, 2), (2, 2), (3, 2))
    assert ui.shell.level.rows[1:4] == ("##.##B#", "#.#...#", "#.R..O#")
    ui.keys("4")
    ui.drag((3, 1), (2, 1))
    assert ui.shell.level.rows[1:4] == ("##.##.#", "#B#...#", "#.R..O#")
    ui.drag((2, 1), (3, 2))
    assert ui.shell.level.rows[2:4] == ("#R#...#", "#.B..O#")
    assert ui.document.history.count() == 4


def test_the_selector_shows_examples_until_the_level_is_the_users(ui):
    for puzzle in ("racetrack", "surveillance", "candies"):
        ui.choose_puzzle(puzzle)
        assert ui.shell.level.puzzle == puzzle and ui.solve().outcome.solved
        assert len(ui.workspace.documents) == 1


def test_conversion_keeps_walls_flips_back_and_asks_for_a_name(launch, tmp_path):
    editor.save(level("candies", BOX, max_tilts=7), file := tmp_path / "box.grid")
    ui, before = launch(file), file.read_bytes()
    ui.choose_puzzle("racetrack")
    assert ui.board == "######/#.##.#/##...#/#..#.#/#....#/######"
    assert "copy with the walls of box.grid" in ui.notice and "no start" in ui.card
    ui.choose_puzzle("surveillance")
    ui.choose_puzzle("candies")
    assert ui.shell.level == level("candies", BOX, max_tilts=7) and not ui.document.modified
    ui.choose_puzzle("surveillance")
    ui.prompts.replies.append(tmp_path / "hall.grid")
    ui.keys("Ctrl+S")
    assert file.read_bytes() == before
    assert editor.load(tmp_path / "hall.grid").puzzle == "surveillance"


def test_a_board_too_large_for_the_other_puzzle_is_refused(ui):
    ui.open(wide := level("racetrack", "S" + "." * 299 + "F"))
    ui.choose_puzzle("candies")
    assert ui.shell.level == wide and "256" in ui.notice
    assert ui.parts.top_bar.puzzles.buttons["racetrack"].isChecked()


@pytest.mark.parametrize("apply", ["Return", "Tab", "Ctrl+Return", "button"])
def test_a_typed_rule_applies_when_it_is_complete(ui, apply):
    ui.open(level("candies", BOX))
    ui.type_into(ui.parts.rules.fields["max_tilts"], "25")
    assert ui.shell.level.rules["max_tilts"] == 10
    ui.solve() if apply == "button" else ui.keys(apply)
    assert ui.shell.level.rules["max_tilts"] == 25
    assert ui.document.history.count() == 1


@pytest.mark.parametrize(
    ("text", "said"), [("abc", "'abc'"), ("-1", "at least 0"), ("1,5", "'1,5'"), ("9" * 25, "at most")]
)
def test_a_bad_rule_is_named_and_changes_nothing(ui, text, said):
    field = ui.parts.rules.fields["max_tilts"]
    ui.type_into(field, text)
    ui.keys("Return")
    assert said in ui.notice and field.text() == "10" and not ui.document.modified


def test_a_typed_value_goes_to_its_own_tab(ui):
    ui.open(level("candies", BOX))
    first = ui.document
    ui.type_into(ui.parts.rules.fields["max_tilts"], "4")
    ui.new_level()
    assert (first.level.rules["max_tilts"], ui.shell.level.rules["max_tilts"]) == (4, 10)


def test_keypad_enter_solves(ui):
    modifiers = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.KeypadModifier
    QTest.keyClick(ui.canvas, Qt.Key.Key_Enter, modifiers)
    ui.until(lambda: ui.answer)
    assert not ui.document.modified


def test_each_verdict_looks_and_reads_differently(ui, held_search, monkeypatch):
    looks = []

    def look(words):
        assert words in ui.card
        looks.append((ui.parts.answer.card.property("tone"), ui.parts.answer.card.verdict.text()))

    ui.click(ui.parts.top_bar.solve)
    ui.until(lambda: "still looking" in ui.parts.answer.card.detail.text())
    ui.click(ui.parts.top_bar.solve)
    look("Cancelled")
    held_search.set()
    for board, limit, words in ((BOX, 10, "3 tilts"), (BOX, 2, "the limit is 2"), ("######/#O.RB#/######", 10, "blue")):
        ui.open(level("candies", board, max_tilts=limit))
        ui.solve()
        look(words)
    monkeypatch.setattr(solving, "searching", lambda *_: deferred(lambda: OUT_OF_MEMORY))
    ui.solve()
    look("memory")
    assert len({tone for tone, _ in looks}) == len({words for _, words in looks}) == 5


def test_a_solution_past_the_limit_is_offered(ui):
    ui.open(level("candies", BOX, max_tilts=2))
    ui.solve()
    ui.click(ui.parts.answer.offer)
    assert ui.parts.timeline.playback.count == 3
    assert any(isinstance(layer, Badges) for layer in ui.scene.layers)
    assert "Past the limit" in ui.card


def test_an_answer_never_lands_on_another_board(ui, held_search):
    ui.open(level("racetrack", FIELD))
    ui.click(ui.parts.top_bar.solve)
    ui.drag((0, 1))
    assert not ui.parts.solving.busy
    ui.click(ui.parts.top_bar.solve)
    ui.new_level()
    held_search.set()
    ui.until(lambda: not ui.parts.solving.worker.busy)
    assert ui.answer is None and not ui.scene.layers
    ui.keys("Ctrl+PgUp")
    assert ui.scene.layers
    ui.press((2, 2))
    assert not ui.scene.layers and "Not solved" in ui.card
    ui.release((2, 2))


def test_closing_in_mid_search_is_clean(ui, held_search):
    ui.click(ui.parts.top_bar.solve)
    assert ui.parts.solving.busy
    assert ui.window.close()
    assert not ui.parts.solving.worker.busy


def test_live_follows_the_brush_and_is_remembered(ui, launch):
    ui.open(level("racetrack", FIELD))
    ui.click(ui.parts.top_bar.live)
    ui.press((0, 3))
    for cell in ((0, 3), (3, 3), (3, 0)):
        ui.move(cell)
        ui.until(lambda: ui.answer)
        assert ui.answer.outcome.best == brute.best(ui.shell.level)
    ui.release((3, 0))
    assert "Unsolvable" in ui.card
    ui.prompts.replies.append("discard")
    ui.window.close()
    again = launch()
    again.until(lambda: again.answer)
    assert again.parts.top_bar.live.isChecked()


def test_live_waits_for_a_pause_on_a_large_board(ui):
    ui.click(ui.parts.top_bar.live)
    ui.open(level("surveillance", "/".join(["." * 60] * 60)))
    assert ui.answer is None and not ui.parts.solving.worker.busy
    ui.until(lambda: ui.answer)


def test_typing_a_title_keeps_the_answer_and_is_one_step(ui):
    answer = ui.solve()
    panel = ui.panel("level")
    ui.type_into(panel.title, "<b>R & B</b>")
    assert ui.shell.level.title == "<b>R & B</b>" and ui.answer is answer
    assert "<b>R && B</b>" in ui.parts.tabs.tabText(0)
    ui.type_into(panel.notes, "two words")
    assert ui.document.history.count() == 2
    ui.menu("undo")
    ui.menu("undo")
    assert panel.title.text() == "First box" and not ui.document.modified
