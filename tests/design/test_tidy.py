import numpy as np
import pytest

import editor
from editor.design.tidy import tidy, without_pockets
from editor.engine.jobs import finish
from tests import brute, literal, literal_processes
from tests.boards import CATALOGUE, CHANGED, NUMBERED, RELATIVES, level, random_level


def nothing_locked(board):
    return np.zeros(board.grid.shape, bool)


def answer(board):
    if board.puzzle in ("laboratory", "cameras"):
        return getattr(literal, board.puzzle)(board.rows, *board.rules.values())
    return brute.candies(board.rows) if board.puzzle == "candies" else brute.best(board)


@pytest.mark.parametrize("puzzle", ["candies", "racetrack", "surveillance", *RELATIVES])
def test_the_answer_stays_and_every_wall_left_is_needed_or_protected(puzzle):
    removed = 0
    for seed in range(100):
        board = random_level(puzzle, seed).with_rules({"obstacles": 0} if puzzle == "surveillance" else {})
        locked = np.random.RandomState(seed).random_sample(board.grid.shape) < 0.2
        tidied = finish(tidy(board, locked))
        assert answer(tidied) == answer(board)
        changed = tidied.grid != board.grid
        assert not (changed & (locked | ~board.mask("#") | ~tidied.mask("."))).any()
        removed += changed.sum()
        for r, c in brute.cells_of(tidied.rows, "#"):
            on_border = r in (0, board.height - 1) or c in (0, board.width - 1)
            if not locked[r, c] and not (puzzle == "candies" and on_border):
                assert answer(tidied.with_cells({(r, c): "."})) != answer(board), (board.rows, r, c)
    assert removed > (15 if puzzle in RELATIVES else 30)


def test_a_box_keeps_its_border():
    box = level("candies", "######/#R..O#/#.##.#/#B#..#/######")
    assert finish(tidy(box, nothing_locked(box))).rows == ("######", "#R..O#", "#....#", "#B...#", "######")


def test_a_wall_stays_if_it_is_why_there_is_no_room():
    hall = level("surveillance", "T.S#.", obstacles=3)
    assert finish(tidy(hall, nothing_locked(hall))) == hall


def test_pockets_are_filled_unless_locked():
    board = level("racetrack", "S.#../..###/.F#..")
    locked = nothing_locked(board)
    locked[2, 4] = True
    assert finish(without_pockets(board, locked)).rows == ("S.###", "..###", ".F##.")


def wanted(board):
    """Besides `best`: how many choices reach it, or whatever more its judge asks for."""
    if board.puzzle == "shops":
        return literal_processes.shop_totals(board.rows, **board.rules).count(answer(board)), answer(board)
    asks_more = board.puzzle == "runners" or board.rules.get("diagonals") == 0
    return editor.solve(board).answer if asks_more else None, answer(board)


def filled(board):
    if board.puzzle in NUMBERED:
        return board.numbers != 0
    return board.mask_of(brute.cells_of(board.rows, CHANGED.get(board.puzzle, "#")))


@pytest.mark.parametrize("puzzle", CATALOGUE)
def test_all_that_changes_nothing_is_cleared_unless_locked(puzzle):
    cleared = 0
    for seed in range(10):
        board = random_level(puzzle, seed, 7 if puzzle == "vacuum" else 4)
        locked = np.random.RandomState(seed).random_sample(board.shape) < 0.2
        tidied, gone = finish(tidy(board, locked)), 0 if puzzle in NUMBERED else "."
        if puzzle == "vacuum":  # a room keeps its walls
            locked |= np.pad(np.zeros_like(locked[1:-1, 1:-1]), 1, constant_values=True)[: board.height]
        changed = filled(board) & ~filled(tidied) & ~locked
        assert tidied == board.with_cells(dict.fromkeys(map(tuple, np.argwhere(changed).tolist()), gone))
        assert wanted(tidied) == (before := wanted(board))
        cleared += changed.sum()
        for r, c in np.argwhere(filled(tidied) & ~locked).tolist():
            assert wanted(tidied.with_cells({(r, c): gone})) != before, (board, r, c)
    assert cleared > (1 if puzzle in ("schoolrun", "vacuum") else 5)


def test_all_that_the_judge_wants_of_a_process_stays():
    sea = level("islands", "LL.L/L..L")
    assert finish(tidy(sea, nothing_locked(sea))) == sea
    counted = sea.with_rules({"diagonals": 1})  # by a judge that wants no sizes
    assert finish(tidy(counted, nothing_locked(sea))).count("L") == 2
