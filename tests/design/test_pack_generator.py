import time

import numpy as np
import pytest

from editor.design.counting import count_solutions
from editor.design.generator import TargetError
from editor.design.likeness import likeness
from editor.design.pack_generator import generate_pack
from editor.engine.jobs import finish
from editor.kit.search import search
from editor.model.errors import UserError
from editor.puzzles import puzzle_of
from tests import brute, depot
from tests.boards import level


def turned_every_way(board):
    images = (np.rot90(cells, turns) for cells in (board.packed, board.packed.T) for turns in range(4))
    return frozenset(image.tobytes() for image in images)


@pytest.mark.parametrize(
    ("puzzle", "side", "low", "high"),
    [
        ("candies", 7, 2, 6),
        ("racetrack", 5, 1300, 2800),
        ("ricochet", 5, 2, 5),
        ("cameras", 4, 1, 5),
        ("surveillance", 5, 1, 4),
        ("toll", 4, 10, 30),
    ],
)
def test_different_levels_rise_from_end_to_end_with_one_solution_each(puzzle, side, low, high):
    made = finish(generate_pack(puzzle, (side, side), 6, low, high, unique=True, seed=3, steps=20_000))
    levels = [each.level for each in made.levels]
    outcomes = [finish(search(puzzle_of(each), each)) for each in levels]
    bests = [outcome.best for outcome in outcomes]
    assert made.is_whole and bests == sorted(bests) and (bests[0], bests[-1]) == (low, high) and len(set(bests)) >= 4
    assert len(set(map(turned_every_way, levels))) == 6
    assert [finish(count_solutions(*each)).count for each in zip(levels, outcomes, strict=True)] == [1] * 6


def test_a_seed_repeats_its_levels():
    one, again, other = (finish(generate_pack("candies", (6, 6), 4, 2, 4, seed=seed, steps=9000)) for seed in (1, 1, 2))
    assert one == again != other
    assert [brute.best(each.level) for each in one.levels] == [2, 3, 3, 4]


def test_a_range_that_cannot_give_enough_says_what_it_could():
    made = finish(generate_pack("candies", (3, 5), 9, 1, 5, seed=1, steps=200))
    assert not made.is_whole and f"Only {len(made.levels)} of 9" in str(made.words)
    with pytest.raises(TargetError, match="Even with no walls"):
        finish(generate_pack("racetrack", (9, 9), 3, 1, 500, seed=1, steps=200))


def test_waiting_for_the_compiler_takes_none_of_the_time(monkeypatch):
    def for_an_hour(kernels):
        monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 3600)
        yield from ()

    monkeypatch.setattr("editor.design.pack_generator.prepared", for_an_hour)
    assert finish(generate_pack("candies", (7, 7), 2, 2, 3, seed=1, seconds=600, steps=20_000)).is_whole


def test_a_pack_of_a_process_rises_and_has_no_solutions_to_count():
    made = finish(generate_pack("islands", (6, 6), 4, 2, 8, seed=1, steps=2000))
    assert [brute.best(each.level) for each in made.levels] == [2, 4, 6, 8]
    with pytest.raises(UserError, match="nothing to choose"):
        finish(generate_pack("islands", (6, 6), 4, 2, 8, unique=True))


def test_likeness_turns_numbers_and_headings_with_the_board(install):
    install(depot.SOURCE)
    board = level("hills", ".==/...").with_numbers([[1, 2, 3], [4, 5, 6]])
    turned = board.moved(np.rot90)
    twins = board.with_pieces("@", [(0, 0)], "R"), turned.with_pieces("@", [(2, 0)], "U")
    assert likeness(twins[0]) == likeness(twins[1])
    others = (
        turned.with_pieces("@", [(2, 0)], "R"),
        twins[0].with_cells({(1, 1): 0}),
        twins[0].with_entries("turns", [(1, "L")]),
    )
    assert len(set(map(likeness, (twins[0], *others)))) == 4
