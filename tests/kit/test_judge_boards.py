"""The boards that follow from a declared input: legal, varied, and able to shrink."""

from functools import cache
from random import Random

import pytest

from editor.kit.boards.space import size_of
from editor.kit.inputs.sources import Arguments, Lines, Words
from editor.kit.reader import read_cases
from editor.paste.exact.arguments import arguments
from editor.puzzles import judge_named
from tests.declared import FORMS

FULL = ("heights", "letters", "vacuum")  # of cells that are not empty
each_form = pytest.mark.parametrize("form", [*FORMS, "boj1012", "boj7576", "swea1249", "boj17144"])


@cache
def made(form):
    puzzle, judge = (own := FORMS[form](), own.judges[0]) if form in FORMS else judge_named(form)
    checks, rng = puzzle.checks(judge), Random(1)
    return puzzle, judge, checks, [checks.random_board(rng) for _ in range(60)]


def read_back(puzzle, judge, text):
    lines = (Words(line.split(), 1) for line in text.splitlines())
    source = Arguments(filter(None, arguments(text, 1))) if judge.function else Lines(lines)
    return [case.level for case in read_cases(puzzle, judge.input, source)]


def boards(form):
    return made(form)[3]


@each_form
def test_boards_are_legal_and_read_back_as_they_are(form):
    puzzle, judge, checks, random = made(form)
    rng = Random(2)
    changed = [checks.mutate(level, rng) for level in random]
    assert sum(map(checks.space.holds, random)) >= 57 and len(set(random)) >= 45
    assert sum(checks.space.holds(level) and level not in random for level in changed) >= 20
    for level in filter(checks.space.holds, (*random[:20], *changed[:20], *list(checks.edge_cases())[::3])):
        assert read_back(puzzle, judge, judge.write(level)) == [level]


@pytest.mark.parametrize("form", [*FORMS, "boj1012", "swea1249", "boj17144", "programmers42898"])
def test_the_smallest_and_the_largest_boards_are_made(form):
    _, judge, checks, _ = made(form)
    (least, most), (narrowest, widest) = judge.input.heights, judge.input.widths
    assert min(level.size for level in checks.edge_cases() if checks.space.holds(level)) <= least * narrowest + 1
    large = list(checks.large_boards())
    assert all(map(checks.space.holds, large)) and large[-1].shape == (most, widest)


@each_form
def test_cuts_lead_to_the_plainest_board(form):
    _, judge, checks, random = made(form)
    level = max(filter(checks.space.holds, random), key=size_of)
    while cut := next(filter(checks.space.holds, checks.smaller(level)), None):
        assert size_of(cut) < size_of(level)
        level = cut
    assert level.size <= (judge.input.heights[0] + 1) * (judge.input.widths[0] + 1)
    assert all(level.rules[key] == values[0] for key, values in judge.input.given.items())
    assert all(entries == ((1, entries[0][1]),) for entries in level.lists.values())
    assert level.numbers.max() <= 1 and size_of(level).things <= max(6, level.size * (form in FULL))


def test_numbers_come_in_many_mixes():
    mixes = [(level.numbers, level.size) for level in boards("boj17144")]
    assert any((numbers == 0).mean() > 0.8 for numbers, _ in mixes)
    assert any((numbers == 1000).mean() > 0.3 for numbers, _ in mixes)
    assert any(0 < numbers.max() < 10 for numbers, _ in mixes)
    assert any(len(set(numbers.flat)) > 0.8 * size for numbers, size in mixes)


def test_what_a_judge_refuses_is_mended_and_stays_varied():
    assert len({level.find("P")[0] for level in boards("purifier")}) >= 4
    assert sum((level.numbers > 0).sum() >= 10 for level in boards("iceberg")) >= 15
    assert len(set(next(iter(made("swea1249")[2].large_boards())).numbers.flat)) == 10
    assert max(level.count("B") for level in boards("crates")) >= 3
    assert any(level.under(cell) == "G" for level in boards("crates") for cell in level.find_all("B"))


def test_a_ground_that_is_counted_comes_in_many_numbers():
    assert len({level.count("P") for level in boards("puddles")}) >= 8
    assert any(level.count("P") > 3 for level in made("puddles")[2].large_boards())


def test_pieces_turn_and_share_cells_and_lists_and_settings_vary():
    assert {level.heading(level.find("V")) for level in boards("vacuum")} == set("URDL")
    assert any(level.copies(cell) > 1 for level in boards("runners") for cell in level.find_all("R"))
    assert len({level.rules["keep"] for level in boards("shops")}) >= 4
    assert len({len(level.entries("turns")) for level in boards("snake")}) >= 8
    assert len(next(iter(made("snake")[2].large_boards())).entries("turns")) == 100
    assert max(level.rules["seconds"] for level in made("boj17144")[2].large_boards()) == 1000


def test_like_often_meets_like_among_many_kinds():
    def has_square(level):
        grid = level.grid
        return (
            (grid[1:, 1:] == grid[:-1, :-1]) & (grid[1:, 1:] == grid[1:, :-1]) & (grid[1:, 1:] == grid[:-1, 1:])
        ).any()

    assert sum(map(has_square, boards("letters"))) >= 25


def test_numbers_are_held_to_their_range_where_the_empty_cell_has_a_word():
    _, judge, checks, _ = made("dotted")
    board = checks.space.board(("..", ".."))
    assert judge.write(board.with_cells({(0, 1): 7})) == "2\n.7\n..\n"
    assert "1 to 9" in str(judge.objection(board.with_cells({(0, 1): 12})))
