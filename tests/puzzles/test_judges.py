"""What each judge prints, accepts and would pose."""

from itertools import product

import pytest

import editor
from editor.engine.jobs import finish
from editor.kit.search import search, why_not_posed
from editor.puzzles import judge_named
from tests import brute
from tests.benchmarks import solver_boards
from tests.boards import level

THREE = "######/#.##B#/##R..#/#..#.#/#O...#/######"
NEVER = "######/#.##B#/###.R#/#..#.#/#...O#/######"
TEN = "########/#R....##/#....#.#/#.##.O.#/#...##.#/#.#B...#/##.....#/########"
ELEVEN = "########/#..##..#/#.#.O..#/#......#/#......#/#....#R#/#..##.B#/########"


@pytest.mark.parametrize(
    ("judge", "answers"),
    [
        ("boj13460", ["3", "-1", "10", "-1"]),
        ("codetree", ["3", "-1", "10", "-1"]),
        ("boj13459", ["1", "0", "1", "0"]),
        ("boj15644", ["3\nRDL", "-1", "10\nULURULDRDR", "-1"]),
        ("boj15653", ["3", "-1", "10", "11"]),
    ],
)
def test_candy_judges_replace_the_levels_limit_with_their_own(judge, answers):
    levels = [level("candies", text, max_tilts=1) for text in (THREE, NEVER, TEN, ELEVEN)]
    assert [editor.solve(box, judge=judge).answer for box in levels] == answers


@pytest.mark.parametrize(
    ("puzzle", "text", "answer"),
    [
        ("racetrack", "S../.../..F", "900"),
        ("racetrack", "S#/#F", "-1"),
        ("surveillance", "T.S/.../...", "YES"),
        ("surveillance", "TS./.../...", "NO"),
        ("surveillance", "T.S/#.#", "NO"),
    ],
)
def test_the_other_judges(puzzle, text, answer):
    assert editor.solve(level(puzzle, text)).answer == answer


def test_any_shortest_sequence_is_accepted_and_no_other():
    puzzle, judge = judge_named("boj15644")
    with_a_choice = 0
    for seed in range(150):
        box = solver_boards.random_box(6, seed).with_rules(judge.rules)
        outcome = finish(search(puzzle, box))
        assert judge.accepts(box, outcome, "-1\n") != outcome.solved
        if outcome.solved and outcome.best <= 4:
            tries = ["".join(moves) for extra in (0, 1) for moves in product("UDLR", repeat=outcome.best + extra)]
            accepted = {moves for moves in tries if judge.accepts(box, outcome, f"{len(moves)}\r\n{moves}\n")}
            assert accepted == brute.winning_sequences(box.rows, outcome.best)
            for wrong in ("", f"{outcome.best}", outcome.moves, f"{outcome.best}\n{outcome.moves.lower()}"):
                assert not judge.accepts(box, outcome, wrong)
            with_a_choice += len(accepted) > 1
    assert with_a_choice


@pytest.mark.parametrize(
    ("judge", "text", "written"),
    [
        ("boj13460", "#####/#RBO#/#####", "3 5\n#####\n#RBO#\n#####\n"),
        ("programmers67259", "S.#/.../#.F", "[[0,0,1],[0,0,0],[1,0,0]]\n"),
        ("boj18428", "T.S/.../..S", "3\nT X S\nX X X\nX X S\n"),
    ],
)
def test_a_legal_board_is_posed_in_the_judges_format(judge, text, written):
    puzzle, judge = judge_named(judge)
    assert why_not_posed(puzzle, judge, level(puzzle.id, text)) is None
    assert judge.write(level(puzzle.id, text)) == written


@pytest.mark.parametrize(
    ("judge", "text", "words"),
    [
        ("boj13460", "#####/#RBO./#####", "wall all round"),
        ("boj13460", "###########/#RBO......#/###########", "3 to 10"),
        ("boj13460", "#####/#RB.#/#####", "unfinished"),
        ("programmers67259", "S.../..../...F", "square"),
        ("programmers67259", "S./.F", "3 to 25"),
        ("programmers67259", "F../.../..S", "top left"),
        ("programmers67259", "S../###/..F", "route"),
        ("boj18428", "T.S/.#./...", "no “Wall” cells"),
        ("boj18428", "..S/.../...", "1 to 5 “Teacher”"),
        ("boj18428", "TTTT/TT../..../...S", "1 to 5 “Teacher”"),
        ("boj18428", "T../.../...", "1 to 30 “Student”"),
        ("boj18428", "TSS/SSS/S..", "at least 3 “Empty”"),
    ],
)
def test_why_a_judge_would_not_pose_a_board(judge, text, words):
    puzzle, judge = judge_named(judge)
    assert words in str(why_not_posed(puzzle, judge, level(puzzle.id, text)))
