import random

import pytest

from editor.design import whatif
from editor.design.whatif import LEGEND, what_if
from editor.engine.jobs import finish
from editor.puzzles import PUZZLES
from tests import brute, literal
from tests.boards import level, random_level, scattered


def signs(picture):
    return {(r, c): tint.sign for tint in picture.scene.layers for r, c in zip(*tint.cells.nonzero(), strict=True)}


def hardness(board):
    if board.puzzle in ("laboratory", "cameras") and brute.best(board) is not None:
        return -getattr(literal, board.puzzle)(board.rows, *board.rules.values())[1]
    return brute.best(board)


def check_against_brute_force(board):
    picture, before, expected = finish(what_if(board)), hardness(board), {}
    assert picture.complete
    for cell in brute.cells_of(board.rows, ".#"):
        after = brute.best(changed := board.with_cells({cell: "#" if board.at(cell) == "." else "."}))
        assert picture.answers[cell] == (-1 if after is None else after), (board.rows, cell)
        words = str(picture.about(cell))
        assert ("impossible" if after is None else str(PUZZLES[board.puzzle].measure(after))) in words
        if (after := hardness(changed)) != before:
            expected[cell] = "✓" if before is None else "×" if after is None else "+" if after > before else "−"
    assert signs(picture) == expected
    return set(expected.values())


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_cell_agrees_with_brute_force(puzzle):
    seen = set().union(*(check_against_brute_force(random_level(puzzle, seed)) for seed in range(50)))
    fewer = {"surveillance": "−", "cameras": "+−", "laboratory": "+−×"}
    assert seen >= set(fewer.get(puzzle) or (sign for _, sign, _ in LEGEND))


@pytest.mark.parametrize("costs", [(100, 500), (1, 0), (7, 3)])
def test_the_track_shortcut_holds_for_any_costs(costs):
    for seed in range(12):
        board = scattered(random.Random(seed), "racetrack", 7, 8, 0.3, "SF")
        check_against_brute_force(board.with_rules(dict(zip(("straight_cost", "corner_cost"), costs, strict=True))))


def test_taking_away_a_screen_makes_surveillance_harder():
    assert "+" in check_against_brute_force(level("surveillance", "T.#.S/#..../S#T##/....S"))


def test_hovering_says_when_the_limit_is_crossed():
    hall = finish(what_if(level("surveillance", "T.S.T#S/.......", obstacles=2)))
    assert (
        str(hall.about((0, 5)))
        == "Without this wall: harder, 3 obstacles (+1). The level's limit would not allow that."
    )
    assert str(hall.about((0, 1))) == "With a wall here: easier, 1 obstacle (−1)."
    tight = finish(what_if(level("surveillance", "T.S.T", obstacles=1)))
    assert str(tight.about((0, 1))).endswith("That is within the level's limit.")


def test_pieces_and_cells_off_the_board_say_nothing():
    picture = finish(what_if(level("racetrack", "S./.F")))
    assert [picture.about(cell) for cell in ((0, 0), (1, 1), (-1, 0), (0, 2))] == [None] * 4


def test_partial_maps_are_snapshots_that_fill_in(monkeypatch):
    monkeypatch.setattr(whatif, "_SECONDS_A_SNAPSHOT", 0)
    partial = []
    whole = finish(what_if(PUZZLES["candies"].new_level((5, 5))), lambda progress: partial.append(progress.so_far))
    partial = list(dict.fromkeys(filter(None, partial)))
    assert [int((picture.answers == whole.answers).sum()) for picture in partial] == list(range(3, 25))
    assert not any(picture.complete for picture in partial)
    assert "not been tried" in str(partial[0].about((0, 0)))
