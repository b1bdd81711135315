"""The puzzles that are each one file, built with only what users have."""

import ast
import importlib
from pathlib import Path

import pytest

import editor
from editor import kit
from editor.engine.jobs import finish
from editor.kit.search import search
from editor.kit.story import tell
from editor.model.errors import UserError
from editor.model.scene import Heat, Pieces
from editor.puzzles import PUZZLES, judge_named
from tests import literal_processes
from tests.boards import CATALOGUE, level, random_level


def source_of(name):
    return Path(importlib.import_module(f"editor.puzzles.{name}").__file__).read_text("utf-8")


@pytest.mark.parametrize("name", CATALOGUE)
def test_it_agrees_with_a_literal_statement_of_its_rules(name):
    for seed in range(250):
        board = random_level(name, seed)
        assert editor.solve(board).best == literal_processes.best(board), board


@pytest.mark.parametrize("name", CATALOGUE)
def test_its_file_works_as_a_users_own_and_then_keeps_the_id(install, name):
    imported = [node for node in ast.walk(ast.parse(source_of(name))) if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imported if node.module.startswith("editor")]
    assert [node.module for node in ours] == ["editor.kit"]
    assert {each.name for each in ours[0].names} <= set(kit.__all__)
    bundled = PUZZLES[name]
    assert install(source_of(name)) == []
    assert PUZZLES[name].file and judge_named(bundled.judges[0].id)[0] is PUZZLES[name]
    assert editor.solve(bundled.example).best == literal_processes.best(bundled.example)


def test_a_users_judge_keeps_an_id_that_came_to_be_bundled(install):
    assert install(source_of("islands").replace('id="islands"', 'id="mine"').replace("boj1012", "other")) == []
    assert judge_named("boj2667")[0].id == "mine"
    assert [judge.id for judge in PUZZLES["islands"].judges] == ["boj1012"]


def told(board):
    puzzle = PUZZLES[board.puzzle]
    return finish(tell(puzzle, board, finish(search(puzzle, board))))


def figures(scene):
    (heat,) = (layer for layer in scene.layers if isinstance(layer, Heat))
    return (heat.values * heat.shown).tolist()


def test_islands_are_numbered_and_sized():
    board = level("islands", "LL.L./...L./L..../...../....L")
    assert editor.solve(board).answer == "4\n1\n1\n2\n2"
    story = told(board)
    assert story.still.layers[-1].labels == ["#1: 2", "#2: 2", "#3: 1", "#4: 1"]
    assert list(map(str, story.playback.step(1, 1)[:2])) == ["Island 2", "2 cells, from (1, 4)"]


def test_each_tomato_shows_its_day_and_those_that_never_ripen_are_crossed():
    story = told(level("tomatoes", "R..#."))
    assert figures(story.still) == [[0, 1, 2, 0, 0]] and figures(story.playback.scene(1)) == [[0, 1, 0, 0, 0]]
    assert story.still.layers[1].cells.tolist() == [[False, False, False, False, True]]
    assert "never ripen" in str(story.detail)


def test_dust_is_shown_after_each_phase():
    board = level("dust", ".../P../P../...", seconds=1).with_cells({(0, 1): 10})
    playback = told(board).playback
    assert figures(playback.scene(1)) == [[2, 4, 2], [0, 2, 0], [0, 0, 0], [0, 0, 0]]
    assert figures(playback.scene(2)) == [[4, 2, 0], [0, 0, 2], [0, 0, 0], [0, 0, 0]]
    assert list(map(str, playback.step(1, 0)[:2])) == ["Second 1 · Blow", "2 caught, 8 left"]


def test_the_air_moves_while_it_is_blown_and_only_then():
    playback = told(level("dust", ".../P../P../...", seconds=2).with_cells({(0, 1): 10})).playback
    assert [playback.scene(moment).layers[0].drift for moment in (0.5, 1, 2, 2.5)] == [None] * 4
    blowing = playback.scene(1.75)
    assert figures(blowing) == figures(playback.scene(1))
    assert blowing.layers[0].drift[0].tolist() == [[0.75, 0], [0, -0.75], [0, -0.75]]


def places(scene):
    return [layer.at.round(2).tolist() for layer in scene.layers if isinstance(layer, Pieces)]


def test_blocks_fall():
    assert places(told(level("blocks", "B./AA/AA")).playback.scene(1.25)) == [[], [[0.5, 0]]]


def test_runners_step_even_as_one_leaves_and_the_square_turns_with_its_walls():
    playback = told(level("runners", "R.E/..R/...", seconds=1).with_cells({(1, 1): 5})).playback
    assert places(playback.scene(0.5)) == [[[0, 2]], [[0, 0.5], [0.5, 2]]]
    turning = playback.scene(1.5)
    assert places(turning) == [[[0.5, 2.21]], [[-0.21, 1.5]]]
    assert turning.layers[0].drift[1, 1].round(2).tolist() == [-0.5, -0.21]


@pytest.mark.parametrize("rows", [".../PP./.../...", "P../P../.../...", ".../.P./.P./..."])
def test_the_purifier_must_stand_where_both_rings_exist(rows):
    with pytest.raises(editor.LevelError, match="rows 2 to 3 and columns 1 to 1"):
        editor.solve(level("dust", rows))


def test_each_step_of_a_toll_road_says_what_it_costs():
    playback = told(level("toll", "S.F").with_numbers([[5, 0, 2]])).playback
    assert [str(playback.step(index, 0).detail).split(" · ")[0] for index in (0, 1)] == ["+0 = 5", "+2 = 7"]


def test_a_toll_road_goes_straight_across_what_is_free():
    board = level("toll", "....S/...../F....").with_numbers([[0, 0, 9, 0, 0], [0] * 5, [0, 0, 9, 0, 0]])
    result = editor.solve(board)
    assert (result.best, len(result.solution)) == (0, 6)


@pytest.mark.parametrize(("moves", "words"), [("'U'", "does not win"), ("'?'", "does not win"), ("[1]", "one string")])
def test_a_users_best_moves_that_do_not_win_give_no_answer(install, moves, words):
    assert install(source_of("toll").replace("return cheapest_moves(", f"return {moves} or cheapest_moves(")) == []
    with pytest.raises(UserError, match=words):
        editor.solve(PUZZLES["toll"].example)
