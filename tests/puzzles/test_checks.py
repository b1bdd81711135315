"""Each puzzle's test boards and models of mistakes."""

from functools import partial
from random import Random

import pytest

from editor.checking.cases import Poser
from editor.kit.check_part import size_of
from editor.kit.moves.mistakes import cheapest
from editor.kit.placements.mistakes import playing_by
from editor.kit.rules import Moves
from editor.puzzles import PUZZLES, all_judges
from editor.puzzles.candies import mistakes as candies
from editor.puzzles.surveillance import mistakes as surveillance
from tests import brute

POSERS = {puzzle.id: Poser(puzzle.judges[0].id) for puzzle in PUZZLES.values()}
MISTAKES = [(name, mistake.id) for name, poser in POSERS.items() for mistake in poser.checks.mistakes]
each_puzzle = pytest.mark.parametrize("poser", POSERS.values(), ids=POSERS)


def models_of(poser, mistake_id):
    return next(mistake.models for mistake in poser.checks.mistakes if mistake.id == mistake_id)


def general_model(puzzle):
    return cheapest if issubclass(puzzle.definition, Moves) else lambda rules, level: playing_by(rules)[0](level)


def random_cases(poser, count):
    rng = Random(7)
    return [case for _ in range(count) if (case := poser.pose(poser.checks.random_board(rng)))]


def edge_cases(judge_id):
    poser = Poser(judge_id)
    return [poser.pose(rows) for rows in poser.checks.edge_cases()]


@pytest.mark.parametrize(
    ("puzzle", "mistake", "board", "wrong", "right"),
    [
        ("candies", "marks-apart", "######/#..BR#/#.#..#/#..O##/######", None, 8),
        ("candies", "marks-apart", "#####/#.O.#/#B#.#/#...#/##R##/#####", 8, 6),
        ("racetrack", "one-cost", "00010/01001/00100/01000/00010", 3300, 3000),
        (
            "racetrack",
            "cost-in-board",
            "00011100/01001111/00010000/01000010/00000100/00011100/00011000/00100000",
            4100,
            3800,
        ),
    ],
)
def test_models_give_the_wrong_answers_of_published_solutions(puzzle, mistake, board, wrong, right):
    if puzzle == "racetrack":
        board = "S" + board[1:-1].replace("0", ".").replace("1", "#") + "F"
    case = POSERS[puzzle].pose(tuple(board.split("/")))
    assert case.outcome.best == right
    assert models_of(POSERS[puzzle], mistake)[0](case.level) == wrong


@each_puzzle
def test_a_model_without_its_flaw_is_right(poser):
    flawless = {
        "candies": (candies.breadth_first, candies.depth_first),
        "surveillance": (lambda level: 3 if surveillance.cuts(level) else None,),
    }.get(poser.puzzle.id) or [partial(general_model(poser.puzzle), poser.puzzle.definition)]
    cases = random_cases(poser, 20 if poser.puzzle.id == "laboratory" else 150)
    assert len({case.answer for case in cases}) > 1
    assert not [case.rows for case in cases for model in flawless if poser.fools(case, model)]


@pytest.mark.parametrize("judge_id", all_judges())
def test_every_trap_is_legal_and_separates_its_mistake(judge_id):
    poser = Poser(judge_id)
    assert poser.traps
    for trap in poser.traps:
        case = poser.pose(trap.rows)
        assert case is not None, trap
        assert any(poser.fools(case, model) for model in models_of(poser, trap.mistake)), trap


@pytest.mark.parametrize(("puzzle", "mistake"), MISTAKES)
def test_every_model_of_a_mistake_has_a_trap(puzzle, mistake):
    checks = POSERS[puzzle].checks
    traps = [trap for trap in checks.traps if trap.mistake == mistake]
    judges = {judge for trap in traps for judge in trap.judges}
    assert judges
    for poser in map(Poser, judges):
        cases = [
            poser.pose(rows) for t in traps if poser.judge.id in t.judges for rows in poser.checks.symmetries(t.rows)
        ]
        for model in models_of(poser, mistake):
            assert any(poser.fools(case, model) for case in cases), (poser.judge.id, model)


@each_puzzle
def test_the_answers_to_traps_agree_with_brute_force(poser):
    for trap in poser.checks.traps:
        case = Poser(trap.judges[0]).pose(trap.rows)
        if poser.puzzle.id == "surveillance":
            assert any(True for _ in brute.hiding_placements(trap.rows, 3)) == case.outcome.solved
        else:
            assert brute.best(case.level) == case.outcome.best


@each_puzzle
def test_symmetries_keep_the_answer(poser):
    for case in random_cases(poser, 30):
        images = poser.checks.symmetries(case.rows)
        assert images[0] == case.rows
        assert {poser.pose(rows).answer for rows in images} == {case.answer}


@each_puzzle
def test_cuts_are_smaller_and_mutants_stay_rectangular(poser):
    rng = Random(3)
    for case in random_cases(poser, 20):
        rows = case.rows
        assert all(size_of(cut) < size_of(rows) for cut in poser.checks.smaller(rows))
        for _ in range(100):
            rows = poser.checks.mutate(rows, rng)
            assert len(set(map(len, rows))) == 1


def test_candy_edge_cases_reach_the_extremes():
    cases = edge_cases("boj15653")
    assert {(3, 5), (5, 3), (4, 4), (10, 10)} <= {(q.level.height, q.level.width) for q in cases}
    assert {"-1", "1", "10", "11"} <= {case.answer for case in cases}
    assert max(int(case.answer) for case in cases) > 60


def test_track_edge_cases_reach_the_extremes():
    cases = edge_cases("programmers67259")
    assert {3, 25} <= {case.level.height for case in cases}
    assert max(case.outcome.best for case in cases) > 200_000


def test_corridor_edge_cases_reach_the_extremes():
    cases = edge_cases("boj18428")
    assert {0, 3, 4, None} <= {case.outcome.best for case in cases}
    for symbol, counts in (("T", {1, 5}), ("S", {1, 30}), (".", {3, 34})):
        assert counts <= {case.level.count(symbol) for case in cases}
