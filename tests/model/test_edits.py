import random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor import LevelError
from editor.model.directions import STEPS
from editor.model.edits import regions, resizing
from editor.model.edits.converting import convert
from editor.model.edits.patch import Patch
from editor.puzzles import PUZZLES
from tests import brute
from tests.boards import level, random_level, scattered

seeds = st.integers(0, 10**6)
offsets = st.integers(-4, 4)
cells = st.tuples(st.integers(0, 19), st.integers(0, 19))


@given(seeds)
def test_a_fill_covers_what_a_walk_reaches(seed):
    rng = random.Random(seed)
    board = scattered(rng, "racetrack", rng.randint(1, 25), rng.randint(2, 25), rng.uniform(0.2, 0.6), "SF")
    start = (rng.randrange(board.height), rng.randrange(board.width))
    reached = [start]
    for row, column in reached:
        for down, right in STEPS.values():
            cell = (row + down, column + right)
            if board.holds(cell) and board.at(cell) == board.at(start) and cell not in reached:
                reached.append(cell)
    assert {tuple(cell) for cell in np.argwhere(regions.connected(board.mask(board.at(start)), start))} == set(reached)


@given(cells, cells)
def test_a_line_joins_its_ends_without_gaps(start, end):
    marked = regions.add_line(np.zeros((20, 20), bool), start, end)
    line = sorted(np.argwhere(marked).tolist(), key=lambda cell: abs(cell[0] - start[0]) + abs(cell[1] - start[1]))
    assert (tuple(line[0]), tuple(line[-1])) == (start, end)
    assert (np.abs(np.diff(line, axis=0)) <= 1).all()


@given(offsets, offsets, offsets, offsets)
@example(2, -4, -5, 3)  # more is cut than there was inside
def test_a_resized_box_keeps_its_border_and_never_loses_a_piece_silently(top, bottom, left, right):
    box = level("candies", "######/#R.#B#/#....#/#.#.O#/######")
    if min(5 + top + bottom, 6 + left + right) < 3:
        with pytest.raises(LevelError):
            resizing.resize(PUZZLES["candies"], box, top, bottom, left, right)
        return
    resized, notice = resizing.resize(PUZZLES["candies"], box, top, bottom, left, right)
    assert resized.grid.shape == (5 + top + bottom, 6 + left + right)
    assert set(resized.rows[0] + resized.rows[-1] + "".join(row[0] + row[-1] for row in resized.rows)) == {"#"}
    for symbol, name in zip("RBO", ("red", "blue", "hole"), strict=True):
        row, column = box.find(symbol)
        assert brute.cells_of(resized.rows, symbol) == [(row + top, column + left)] or name in str(notice).lower()


def test_a_finish_in_the_corner_stays_in_the_corner():
    assert resizing.resize(PUZZLES["racetrack"], level("racetrack", "S#/.F"), bottom=1, right=1).level.rows == (
        "S#.",
        "...",
        "..F",
    )


@given(seeds, seeds, st.sampled_from(list(PUZZLES)))
def test_a_patch_leads_both_ways(one, other, puzzle):
    before, after = random_level("candies", one, largest=3), random_level(puzzle, other, largest=3)
    patch = Patch(before, after)
    assert (patch.redo(before), patch.undo(after)) == (after, before)


RESIZES = [
    lambda puzzle, board: resizing.resize(puzzle, board, bottom=1, right=2),
    lambda puzzle, board: resizing.resize(puzzle, board, top=1, right=-1),
    lambda puzzle, board: resizing.insert_line(puzzle, board, resizing.ROWS, 0),
    lambda puzzle, board: resizing.delete_lines(puzzle, board, resizing.COLUMNS, 5),
]


@pytest.mark.parametrize("resize", RESIZES)
def test_a_box_that_is_resized_as_a_puzzle_without_walls_comes_back_closed(resize):
    candies, islands, box = PUZZLES["candies"], PUZZLES["islands"], level("candies", "######/#R#..#/#BO..#/######")
    resized = resize(islands, convert(candies, box, islands)).level
    assert convert(islands, resized, candies) == resize(candies, box).level


@pytest.mark.parametrize("resize", RESIZES)
def test_what_is_shelved_under_the_walls_of_a_box_stays_on_the_rim(resize):
    candies, toll = PUZZLES["candies"], PUZZLES["toll"]
    road = toll.new_level((4, 6)).with_numbers(np.arange(1, 25).reshape(4, 6))
    box = convert(toll, road, candies).with_grid(level("candies", "######/#R#..#/#BO..#/######").grid)
    back = convert(candies, resize(candies, box).level, toll)
    assert toll.lacks(back) is None and back.numbers[[0, 0, -1, -1], [0, -1, 0, -1]].tolist() == [1, 6, 19, 24]
