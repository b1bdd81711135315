from collections import Counter

import pytest

from editor.checking.cases import Examiner
from editor.checking.testset import DEFAULT_COUNT, MOST_CASES, make_pairs
from editor.checking.testset_files import replaced_by, write_pairs
from editor.engine.jobs import finish
from editor.model.errors import UserError
from tests import brute
from tests.checking import submitted
from tests.checking.default_sets import cases, default_set


def right_answer(judge_id, level):
    if judge_id == "boj18428":
        return "YES" if any(True for _ in brute.hiding_placements(level.rows, 3)) else "NO"
    best = brute.best(level)
    solved = best is not None and best <= (level.rules.get("max_tilts") or best)
    otherwise = "IMPOSSIBLE" if judge_id == "boj4179" else -1
    return str(int(solved) if judge_id == "boj13459" else best if solved else otherwise)


@pytest.mark.parametrize("judge_id", submitted.JUDGES_WITH_TRAPS)
def test_cases_are_legal_distinct_right_and_balanced(judge_id):
    pairs = default_set(judge_id)
    assert len({pair.input for pair in pairs}) == len({pair.name for pair in pairs}) == DEFAULT_COUNT
    answers = [pair.output.split()[0] for pair in pairs]
    for answer, case in zip(answers, cases(judge_id), strict=True):
        if case.level.size <= (30 if judge_id == "boj14502" else 1000):  # within reach of brute force
            assert answer == right_answer(judge_id, case.level)
    commonest = max(Counter(answers).values()) / DEFAULT_COUNT
    assert commonest <= (0.55 if judge_id in ("boj13459", "boj18428") else 0.25)


@pytest.mark.parametrize("judge_id", submitted.JUDGES_WITH_TRAPS)
def test_a_default_set_catches_every_model_of_every_mistake(judge_id):
    examiner = Examiner(judge_id)
    relevant = {trap.mistake for trap in examiner.traps}
    for mistake in (mistake for mistake in examiner.checks.mistakes if mistake.id in relevant):
        own = {
            rows
            for trap in examiner.traps
            if trap.mistake == mistake.id
            for rows in examiner.checks.symmetries(trap.level)
        }
        likeliest_first = sorted(cases(judge_id), key=lambda case: case.level not in own)
        for model in mistake.models:
            assert any(examiner.fools(case, model) for case in likeliest_first), (mistake.id, model)


def test_a_seed_fixes_the_set_and_any_count_is_met():
    one, again, other = (finish(make_pairs("boj18428", 10, seed)) for seed in (1, 1, 2))
    assert one == again != other
    assert [len(finish(make_pairs("boj13460", count, 0))) for count in (1, 2, 7)] == [1, 2, 7]
    with pytest.raises(UserError, match="10,000"):
        finish(make_pairs("boj13460", MOST_CASES + 1))


def test_writing_makes_pairs_and_then_they_clash(tmp_path):
    pairs, folder = finish(make_pairs("boj13460", 3, 0)), tmp_path / "new" / "test"
    assert finish(replaced_by(pairs, folder)) == []
    finish(write_pairs(pairs, folder))
    assert finish(replaced_by(pairs, folder)) == sorted(folder.iterdir())
    for pair in pairs:
        assert (folder / f"{pair.name}.in").read_bytes() == pair.input.encode()
        assert (folder / f"{pair.name}.out").read_bytes() == pair.output.encode()
