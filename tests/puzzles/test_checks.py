"""Each puzzle's test boards and models of mistakes."""

from random import Random

import pytest

from editor.checking.cases import Exam
from editor.kit.check_part import size_of
from editor.puzzles import PUZZLES, all_judges
from editor.puzzles.candies import mistakes as candies
from editor.puzzles.racetrack import mistakes as racetrack
from editor.puzzles.surveillance import mistakes as surveillance
from tests import brute

EXAMS = {puzzle.id: Exam(puzzle.judges[0].id) for puzzle in PUZZLES.values()}
MISTAKES = [(name, mistake.id) for name, exam in EXAMS.items() for mistake in exam.lab.mistakes]
each_puzzle = pytest.mark.parametrize("exam", EXAMS.values(), ids=EXAMS)


def models_of(exam, mistake_id):
    return next(mistake.models for mistake in exam.lab.mistakes if mistake.id == mistake_id)


def random_questions(exam, count):
    rng = Random(7)
    return [question for _ in range(count) if (question := exam.pose(exam.lab.random_board(rng)))]


def edge_questions(judge_id):
    exam = Exam(judge_id)
    return [exam.pose(rows) for rows in exam.lab.edge_cases()]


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
    question = EXAMS[puzzle].pose(tuple(board.split("/")))
    assert question.outcome.best == right
    assert models_of(EXAMS[puzzle], mistake)[0](question.level) == wrong


@each_puzzle
def test_a_model_without_its_flaw_is_right(exam):
    flawless = {
        "candies": (candies.breadth_first, candies.depth_first),
        "racetrack": (racetrack.cheapest_first,),
        "surveillance": (lambda level: 3 if surveillance.cuts(level) else None,),
    }[exam.puzzle.id]
    questions = random_questions(exam, 150)
    assert len({question.answer for question in questions}) > 1
    assert not [question.rows for question in questions for model in flawless if exam.fools(question, model)]


@pytest.mark.parametrize("judge_id", all_judges())
def test_every_trap_is_legal_and_separates_its_mistake(judge_id):
    exam = Exam(judge_id)
    traps = [trap for trap in exam.lab.traps if judge_id in trap.judges]
    assert traps
    for trap in traps:
        question = exam.pose(trap.rows)
        assert question is not None, trap
        assert any(exam.fools(question, model) for model in models_of(exam, trap.mistake)), trap


@pytest.mark.parametrize(("puzzle", "mistake"), MISTAKES)
def test_every_model_of_a_mistake_has_a_trap(puzzle, mistake):
    lab = EXAMS[puzzle].lab
    traps = [trap for trap in lab.traps if trap.mistake == mistake]
    judges = {judge for trap in traps for judge in trap.judges}
    assert judges
    for exam in map(Exam, judges):
        questions = [exam.pose(rows) for t in traps if exam.judge.id in t.judges for rows in lab.symmetries(t.rows)]
        for model in models_of(exam, mistake):
            assert any(exam.fools(question, model) for question in questions), (exam.judge.id, model)


@each_puzzle
def test_the_answers_to_traps_agree_with_brute_force(exam):
    for trap in exam.lab.traps:
        question = exam.pose(trap.rows)
        if exam.puzzle.id == "surveillance":
            assert any(True for _ in brute.hiding_placements(trap.rows, 3)) == question.outcome.solved
        else:
            assert brute.best(question.level) == question.outcome.best


@each_puzzle
def test_symmetries_keep_the_answer(exam):
    for question in random_questions(exam, 30):
        images = exam.lab.symmetries(question.rows)
        assert images[0] == question.rows
        assert {exam.pose(rows).answer for rows in images} == {question.answer}


@each_puzzle
def test_cuts_are_smaller_and_mutants_stay_rectangular(exam):
    rng = Random(3)
    for question in random_questions(exam, 20):
        rows = question.rows
        assert all(size_of(cut) < size_of(rows) for cut in exam.lab.smaller(rows))
        for _ in range(100):
            rows = exam.lab.mutate(rows, rng)
            assert len(set(map(len, rows))) == 1


def test_candy_edge_cases_reach_the_extremes():
    questions = edge_questions("boj15653")
    assert {(3, 5), (5, 3), (4, 4), (10, 10)} <= {(q.level.height, q.level.width) for q in questions}
    assert {"-1", "1", "10", "11"} <= {question.answer for question in questions}
    assert max(int(question.answer) for question in questions) > 60


def test_track_edge_cases_reach_the_extremes():
    questions = edge_questions("programmers67259")
    assert {3, 25} <= {question.level.height for question in questions}
    assert max(question.outcome.best for question in questions) > 200_000


def test_corridor_edge_cases_reach_the_extremes():
    questions = edge_questions("boj18428")
    assert {0, 3, 4, None} <= {question.outcome.best for question in questions}
    for symbol, counts in (("T", {1, 5}), ("S", {1, 30}), (".", {3, 34})):
        assert counts <= {question.level.count(symbol) for question in questions}
