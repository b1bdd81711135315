"""The six further puzzles against brute forces of the literal rules, which share no code with the kit."""

from itertools import islice
from random import Random

import pytest

import editor
from editor.design.counting import count_solutions
from editor.engine.jobs import Deadline, finish
from editor.kit.search import search
from editor.puzzles import PUZZLES
from tests import literal
from tests.boards import RELATIVES, level, random_level


@pytest.mark.parametrize("name", RELATIVES)
def test_answers_solutions_and_counts_agree_with_brute_force(name):
    puzzle, answers = PUZZLES[name], set()
    for seed in range(2000):
        board = random_level(name, seed)
        arguments = (board.rows, *board.rules.values())
        best, ways = getattr(literal, name)(*arguments)
        result = editor.solve(board)
        assert (result.best, result.best_known) == (best, True), board
        answers.add(best)
        if best is not None:
            assert getattr(literal, f"{name}_replay")(*arguments, result.solution) == best, board
            assert finish(count_solutions(board, finish(search(puzzle, board)))).count == ways, board
    assert len(answers) > 5 and (None in answers or name == "cameras")


@pytest.mark.parametrize("name", RELATIVES)
def test_every_best_solution_is_listed_once(name):
    puzzle = PUZZLES[name]
    for seed in range(150):
        board = random_level(name, seed)
        outcome = finish(search(puzzle, board))
        if solutions := finish(count_solutions(board, outcome)):
            listed = [puzzle.solution(board, finish(solutions.nth(n))) for n in range(min(solutions.count, 40))]
            assert listed[0] == puzzle.solution(board, outcome)
            as_sets = name in ("laboratory", "cameras")
            assert len({frozenset(each) if as_sets else tuple(each) for each in listed}) == len(listed), board


@pytest.mark.parametrize(
    ("name", "rows", "rules", "best", "solution"),
    [
        ("maze", "S", {}, 1, [(0, 0)]),
        ("maze", "S#F", {"breaks": 1}, 3, [(0, 0), (0, 1), (0, 2)]),
        ("fire", "JF", {}, 1, [(0, 0)]),
        ("ricochet", "R../##./G..", {}, 3, "RDL"),
        ("robot", "RR/F.", {}, 1, None),
        ("laboratory", "V../###", {"walls": 1}, 1, [(0, 1)]),
        ("cameras", "../3.", {}, 1, [(1, 0, "UR")]),
        ("cameras", "..", {}, 2, []),
    ],
)
def test_the_form_of_a_solution(name, rows, rules, best, solution):
    result = editor.solve(level(name, rows, **rules))
    assert result.best == best
    assert result.solution == solution or (name == "robot" and result.solution[0] == ((0, 0), (0, 1)))


def crowded(name):
    rng, symbols = Random(1), {"laboratory": "." * 60 + "#" * 14 + "V", "cameras": "." * 30 + "#1334"}[name]
    rows = "/".join("".join(rng.choices(symbols, k=48)) for _ in range(48))
    return level(name, rows, **({"walls": 10} if name == "laboratory" else {}))


@pytest.mark.parametrize("name", ["laboratory", "cameras"])
def test_out_of_time_the_best_found_is_marked_as_unproved(name):
    class AfterSlices(Deadline):
        looks = iter(range(10**6))
        passed = property(lambda self: next(self.looks) > 200)

    board = crowded(name)
    outcome = finish(search(PUZZLES[name], board, AfterSlices(None), wanted="answer"))
    assert (outcome.status, outcome.code, outcome.best_known) == ("gave_up", "time", False)
    assert "a better one may exist" in str(outcome.why)
    solution = PUZZLES[name].solution(board, outcome)
    assert getattr(literal, f"{name}_replay")(board.rows, *board.rules.values(), solution) == outcome.best


def test_out_of_memory_the_best_found_is_marked_as_unproved(monkeypatch):
    monkeypatch.setattr("editor.engine.kernels.MEMORY_BUDGET", 50_000)
    result = editor.solve(crowded("cameras"))
    assert (result.status, result.answer, result.best_known, result.reason.code) == ("gave_up", None, False, "memory")
    assert literal.cameras_replay(crowded("cameras").rows, result.solution) == result.best


def test_the_general_search_gives_up_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr("editor.engine.kernels.MEMORY_BUDGET", 50_000)
    rng = Random(2)
    rows = ["".join(rng.choices("....#", k=60)) for _ in range(60)]
    result = editor.solve(level("ricochet", "/".join(("R" + rows[0][1:], *rows[1:], "#" * 60, "G" + "#" * 59))))
    assert (result.status, result.reason.code, result.best) == ("gave_up", "memory", None)


@pytest.mark.parametrize("name", ["laboratory", "cameras"])
def test_a_long_search_reports_the_best_so_far(name):
    *_, progress = islice(PUZZLES[name].search(crowded(name)), 200)
    assert str(progress.message).startswith("Best so far")


def test_a_score_that_cannot_be_beaten_is_proved_without_counting_its_ways(monkeypatch):
    monkeypatch.setattr("editor.engine.kernels.MEMORY_BUDGET", 2**22)
    puzzle, rows = PUZZLES["cameras"], ("3..4..2..1..", ".4..3..4..3.", "..1..4..3..4")
    board = puzzle.level(rows * 4)
    outcome = finish(search(puzzle, board))
    assert (outcome.status, outcome.best, outcome.best_known, outcome.why) == ("solved", 0, True, None)
    assert not finish(count_solutions(board, outcome)).exact
    assert "0 unseen cells" in str(finish(puzzle.play().start(board).advise()).words)
    assert "There may be more" in str(finish(puzzle.explain().search_view(board, outcome)).caption)
    assert finish(search(puzzle, board, wanted="ways")).status == "gave_up"
