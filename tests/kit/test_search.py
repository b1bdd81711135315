"""Running a solver: validation, settling early, time and memory limits, cancelling and the replay."""

import gc
import tracemalloc
from itertools import islice

import pytest

import editor
from editor.engine import kernels
from editor.engine.jobs import Deadline, at_once, finish
from editor.kit.search import ReplayError, report, search
from editor.model.level import Level
from editor.model.outcome import Outcome, Plan
from editor.puzzles import PUZZLES, puzzle_of
from tests import boards, brute
from tests.benchmarks import solver_boards as shapes

CANDIES = PUZZLES["candies"]
LONG = [shapes.hopeless_box(256), shapes.random_track(1024, 0), shapes.hall(1024, 100_000)]


class AfterSlices(Deadline):
    """Runs out after so many looks at the clock."""

    def __init__(self, count):
        self._left = count

    @property
    def passed(self):
        self._left -= 1
        return self._left < 0


def ready(level):
    finish(kernels.prepared(puzzle_of(level).parts.kernels))
    return puzzle_of(level)


def test_settling_gives_the_judges_answer_without_always_finding_the_best():
    cut_short = 0
    for seed in range(1500):
        limit = 1 + seed % 5
        level = boards.random_level("candies", seed).with_rules({"max_tilts": limit})
        outcome, (best, code) = finish(search(CANDIES, level, wanted="answer")), brute.candies(level.rows)
        assert report(CANDIES, None, level, outcome).answer == str(best if best and best <= limit else -1)
        if outcome.best_known:
            assert outcome.best == best and (best or outcome.code == code)
        else:
            assert (outcome.status, outcome.code, outcome.best) == ("unsolvable", "over_limit", None)
            cut_short += 1
    assert cut_short > 100


@pytest.mark.parametrize("level", LONG, ids=lambda level: level.puzzle)
def test_running_out_of_time_is_giving_up(level):
    puzzle = ready(level)
    for result in (
        editor.solve(level, seconds=0),
        report(puzzle, None, level, finish(search(puzzle, level, AfterSlices(3)))),
    ):
        assert (result.status, result.reason.code, result.best_known) == ("gave_up", "time", False)
        assert result.answer is result.best is result.solution is None


def test_a_search_stays_within_its_memory_and_then_gives_up(monkeypatch):
    level, budget = LONG[0], 96 * 2**20
    ready(level)
    monkeypatch.setattr(kernels, "MEMORY_BUDGET", budget)
    tracemalloc.start()
    try:
        result = editor.solve(level)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (result.status, result.reason.code, result.answer, result.best_known) == ("gave_up", "memory", None, False)
    assert peak < budget + 16 * 2**20  # the tables, and the last copy, come on top


def test_a_search_cut_short_past_the_limit_still_answers(monkeypatch):
    level = LONG[0].with_rules({"max_tilts": 10})
    late = finish(search(ready(level), level, AfterSlices(400)))
    monkeypatch.setattr(kernels, "MEMORY_BUDGET", 0)
    for outcome in (late, finish(search(CANDIES, level))):
        assert (outcome.status, outcome.code, outcome.best_known) == ("unsolvable", "over_limit", False)


@pytest.mark.parametrize("level", LONG, ids=lambda level: level.puzzle)
def test_cancelling_frees_the_memory_at_once(level):
    job = search(ready(level), level)
    gc.disable()
    tracemalloc.start()
    try:
        assert len(list(islice(job, 10))) == 10
        held = tracemalloc.get_traced_memory()[0]
        job.close()
        assert tracemalloc.get_traced_memory()[0] < held - 2**20
        assert tracemalloc.get_traced_memory()[0] < 2**21  # the level keeps its symbols
    finally:
        tracemalloc.stop()
        gc.enable()


def test_a_plan_that_breaks_the_rules_is_never_an_answer(monkeypatch):
    monkeypatch.setattr(type(CANDIES), "search", lambda self, level: at_once(Outcome("solved", 1, plan=Plan("R"))))
    with pytest.raises(ReplayError):
        finish(search(CANDIES, boards.level("candies", "BRO")))


@pytest.mark.parametrize(
    ("level", "options", "words"),
    [
        (Level("candies", ("RB.",)), {}, "no hole"),
        (Level("candies", ("RRBO",)), {}, "has 2"),
        (Level("candies", ("RBO", "..")), {}, "differ in length"),
        (Level("candies", ("RBO", ".벽.")), {}, "'벽', cell 2"),
        (Level("candies", ()), {}, "at least one row"),
        (Level("candies", ("RBO" + "." * 254,)), {}, "256"),
        (Level("candies", ("RBO",)), {"judge": "boj18428"}, "another puzzle"),
        (Level("candies", ("RBO",)), {"rules": {"obstacles": 1}}, "no rule"),
        (Level("racetrack", ("SF",), {"straight_cost": 0}), {}, "at least 1"),
        (Level("racetrack", ("SF",)), {"rules": {"corner_cost": 10**6 + 1}}, "at most 1,000,000"),
    ],
)
def test_an_unsound_question_is_refused_with_the_reason(level, options, words):
    with pytest.raises(editor.LevelError, match=words):
        editor.solve(level, **options)
