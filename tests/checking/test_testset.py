import threading
from collections import Counter
from functools import cache

import pytest

from editor.checking.cases import Exam
from editor.checking.running.program import build
from editor.checking.testset import DEFAULT_COUNT, MOST_CASES, clashes, make_cases, write_cases
from editor.engine.jobs import finish
from editor.model.errors import UserError
from editor.paste.reader import read
from editor.puzzles import all_judges
from tests import brute
from tests.checking import submitted


@cache
def default_set(judge_id):
    return finish(make_cases(judge_id, seed=1))


@cache
def questions(judge_id):
    exam = Exam(judge_id)
    return [exam.pose(read(case.input)[0].level.rows) for case in default_set(judge_id)]


def right_answer(judge_id, level):
    if judge_id == "boj18428":
        return "YES" if any(True for _ in brute.hiding_placements(level.rows, 3)) else "NO"
    best = brute.best(level)
    solved = best is not None and (best <= 10 or judge_id in ("boj15653", "programmers67259"))
    return str(int(solved) if judge_id == "boj13459" else best if solved else -1)


@pytest.mark.parametrize("judge_id", all_judges())
def test_cases_are_legal_distinct_right_and_balanced(judge_id):
    cases = default_set(judge_id)
    assert len({case.input for case in cases}) == len({case.name for case in cases}) == DEFAULT_COUNT
    answers = [case.output.split()[0] for case in cases]
    assert answers == [right_answer(judge_id, question.level) for question in questions(judge_id)]
    commonest = max(Counter(answers).values()) / DEFAULT_COUNT
    assert commonest <= (0.55 if judge_id in ("boj13459", "boj18428") else 0.25)


@pytest.mark.parametrize("judge_id", all_judges())
def test_a_default_set_catches_every_model_of_every_mistake(judge_id):
    exam = Exam(judge_id)
    relevant = {trap.mistake for trap in exam.lab.traps if judge_id in trap.judges}
    for mistake in (mistake for mistake in exam.lab.mistakes if mistake.id in relevant):
        own = {rows for trap in exam.lab.traps if trap.mistake == mistake.id for rows in exam.lab.symmetries(trap.rows)}
        likeliest_first = sorted(questions(judge_id), key=lambda question: question.rows not in own)
        for model in mistake.models:
            assert any(exam.fools(question, model) for question in likeliest_first), (mistake.id, model)


@pytest.mark.parametrize("file", submitted.files("wrong"), ids=lambda file: file.name)
def test_a_default_set_catches_each_wrong_program(file):
    judge_id, stop = submitted.judge_of(file), threading.Event()
    exam = Exam(judge_id)
    limit = 1.5 if submitted.mistake_of(file) == "all-paths" else None
    with build(submitted.runnable(file), function=exam.judge.function, stop=stop) as program:
        for case, question in zip(default_set(judge_id), questions(judge_id), strict=True):
            run = program.run(case.input, stop, limit)
            if run.fault or not exam.accepts(question, run.output):
                assert run.fault == ("time_limit" if limit else None)
                return
    pytest.fail("every case passed")


def test_a_seed_fixes_the_set_and_any_count_is_met():
    one, again, other = (finish(make_cases("boj18428", 10, seed)) for seed in (1, 1, 2))
    assert one == again != other
    assert [len(finish(make_cases("boj13460", count, 0))) for count in (1, 2, 7)] == [1, 2, 7]
    with pytest.raises(UserError, match="10,000"):
        finish(make_cases("boj13460", MOST_CASES + 1))


def test_writing_makes_pairs_and_then_they_clash(tmp_path):
    cases, folder = finish(make_cases("boj13460", 3, 0)), tmp_path / "new" / "test"
    assert clashes(cases, folder) == []
    finish(write_cases(cases, folder))
    assert clashes(cases, folder) == sorted(folder.iterdir())
    for case in cases:
        assert (folder / f"{case.name}.in").read_bytes() == case.input.encode()
        assert (folder / f"{case.name}.out").read_bytes() == case.output.encode()
