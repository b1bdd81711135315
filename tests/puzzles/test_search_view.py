"""Each search view and its table, held to brute force."""

import random
from itertools import combinations

import pytest

from editor.engine.jobs import finish
from editor.model.scene import BAND, Badges, Pieces
from editor.puzzles import puzzle_of
from editor.puzzles.candies import search_view as candies_search_view
from editor.puzzles.racetrack import search_view as racetrack_search_view
from tests import brute
from tests.boards import level, random_level, scattered
from tests.puzzles.scenes import cells_in, labelled, layers, lines_of, marks, solve, strokes, tinted


def view(board):
    return finish(puzzle_of(board).explain().search_view(board, solve(board)))


def body(table):
    return [line.split("\t") for line in table.splitlines()[1:]]


def pairs_by_depth(search_view, origin=0):
    found = [[] for _ in range(search_view.pages)]
    for depth, _, *numbers in body(finish(search_view.table(origin))):
        a, b, c, d = (int(number) - origin for number in numbers)
        found[int(depth)].append(((a, b), (c, d)))
    return found


def test_each_depth_lists_the_pairs_first_reached():
    for seed in range(500):
        board = random_level("candies", seed)
        search_view, fewest = view(board), brute.best(board)
        pages = pairs_by_depth(search_view, seed % 2)
        if fewest:
            assert [red for red, _ in pages.pop()] == [board.find("O")]
        assert [sorted(page) for page in pages] == [sorted(layer) for layer in brute.candy_layers(board.rows)[:fewest]]
        for depth, page in enumerate(pages):
            scene = search_view.scene(depth)
            for side, colour in enumerate(("red", "blue")):
                drawn = labelled(scene, Pieces, colour)
                assert all((round(r), round(c)) == page[number - 1][side] for number, (r, c) in drawn.items())
                assert len(drawn) + sum(layers(scene, Badges, colour)[0].labels) == len(page)
            assert "red here: 1" in str(search_view.about(depth, page[0][0]))


@pytest.mark.parametrize("most", [5, 40, 90])
def test_a_bounded_view_keeps_only_whole_depths_and_says_so(monkeypatch, most):
    rows = (*scattered(random.Random(1), "candies", 20, 20, 0.2, "RB").rows, "#" * 20, "O" + "#" * 19)
    monkeypatch.setattr(candies_search_view, "MOST_PAIRS", most)
    monkeypatch.setattr("editor.engine.kernels.PLAIN_SLICE", 9)
    monkeypatch.setattr("editor.engine.kernels.COMPILED_SLICE", 9)
    search_view, expected = view(level("candies", "/".join(rows))), brute.candy_layers(rows)
    assert search_view.pages < len(expected) and f"stop at depth {search_view.pages - 1}" in str(search_view.caption)
    assert [set(page) for page in pairs_by_depth(search_view)] == expected[: search_view.pages]


def test_arrival_costs_and_the_cells_where_the_best_track_pays_more(monkeypatch):
    monkeypatch.setattr(racetrack_search_view, "_ROWS_AT_ONCE", 7)
    marked = 0
    for seed in range(400):
        prices = ((100, 500), (1, 0), (7, 3), (1, 10**6))[seed % 4]
        board = random_level("racetrack", seed, 10).with_rules({"straight_cost": prices[0], "corner_cost": prices[1]})
        expected = brute.textbook_costs(board.rows, *prices)
        search_view, outcome = view(board), solve(board)
        rows = [((int(row) - 1, int(column) - 1), rest) for row, column, *rest in body(finish(search_view.table(1)))]
        listed = {
            (cell, way): int(cost) for cell, rest in rows for way, cost in zip("UDLR", rest, strict=False) if cost
        }
        assert listed == expected, board.rows
        drawn = {
            ((round(row), round(column)), "UDLR"["↑↓←→".index(layer.template[0])]): cost
            for layer in layers(search_view.scene(0), Badges)
            for (row, column), cost in zip(layer.at.tolist(), layer.labels, strict=True)
        }
        assert drawn == expected
        least = {cell: min(expected.get((cell, way), 2**62) for way in "UDLR") for cell, _ in expected}
        last_page = layers(search_view.scene(1), Badges)
        assert {
            tuple(at): cost for each in last_page for at, cost in zip(each.at.tolist(), each.labels, strict=True)
        } == least
        assert {cell: int(rest[4]) for cell, rest in rows} == least
        track = brute.track(board.rows, outcome.moves)
        dearer = {
            cell
            for count, cell in enumerate(track[1:], 2)
            if any(expected.get((cell, way), 2**62) < brute.track_cost(track[:count], *prices) for way in "UDLR")
        }
        assert tinted(search_view.scene(0), "amber") == {cell for cell, rest in rows if rest[-1]} == dearer
        marked += len(dearer)
    assert marked


def test_the_board_on_which_one_cost_a_cell_fails_shows_why():
    search_view = view(level("racetrack", "S..#./.#..#/..#../.#.../...#F"))
    (cell,) = tinted(search_view.scene(0), "amber")
    assert "The best track pays" in str(search_view.about(0, cell))
    assert search_view.about(0, (1, 1)) is None and search_view.about(0, (9, 9)) is None


def test_a_large_track_has_a_page_a_direction(monkeypatch):
    monkeypatch.setattr(racetrack_search_view, "MOST_CELLS_ON_ONE_PAGE", 2)
    search_view = view(level("racetrack", "S.F"))
    pages = [
        [int(cost) for each in layers(search_view.scene(page), Badges) for cost in each.labels] for page in range(5)
    ]
    assert list(map(sorted, pages)) == [[0], [0], [0, 800], [0, 100, 200], [0, 100, 200]]


def test_all_sight_lines_and_crossings():
    met = 0
    for seed in range(500):
        board = scattered(random.Random(seed), "surveillance", 4, 5 + seed % 5, 0.05, "TS" * (2 + seed % 4))
        search_view, lines = view(board), lines_of(board.rows)
        inner = [set(cells_in(*line)[1:-1]) for line in lines]
        crossings = sorted(cell for a, b in combinations(inner, 2) for cell in a & b)
        assert set(strokes(search_view.scene(0), BAND)) == lines
        assert sorted(marks(search_view.scene(0), Pieces)) == crossings
        listed, crossed = map(body, finish(search_view.table(0)).split("\n\n"))
        named = {name: ((int(a), int(b)), (int(c), int(d))) for name, a, b, c, d in listed}
        assert set(named.values()) == lines and len(crossed) == len(crossings)
        for across, down, row, column, _ in crossed:
            cell = int(row), int(column)
            assert cell in cells_in(*named[across]) and cell in cells_in(*named[down])
            assert str(search_view.about(0, cell)) == f"Sight lines {across} and {down} cross here."
            met += 1
        if board.count(".") <= 14 and (fewest := brute.best(board)) is not None:
            assert str(search_view.caption).endswith(f"= {fewest}.")
    assert met > 20
