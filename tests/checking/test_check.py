"""The checker's loop. Most tests stand a Python function in for the program, so that thousands of runs are quick."""

import json
import random
import sys
import threading
import time
from itertools import chain, islice

import psutil
import pytest

from editor.checking import boards
from editor.checking import check as checker
from editor.checking.cases import Poser
from editor.checking.running.commands import CommandLine
from editor.checking.running.outcomes import Run
from editor.checking.submissions import Source
from editor.engine.jobs import finish
from editor.kit.check_part import size_of
from editor.puzzles import PUZZLES, all_judges
from tests import brute
from tests.boards import level

SPIN = "while True: pass"


class Pretend:
    """A program whose answer is `answer(rows)`: its output, or a whole Run."""

    warnings, time_limit, most_effort = (), 8.0, 10**6

    def __init__(self, answer):
        self.answer, self.seen, self.running = answer, [], 0

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def run(self, text, stop, time_limit):
        rows = rows_in(text)
        self.seen.append(rows)
        self.running += 1
        try:
            result = self.answer(rows)
        finally:
            self.running -= 1
        return result if isinstance(result, Run) else Run(None, None, str(result), "", 0.001, False)


def rows_in(text):
    if text.startswith("["):
        board = "/".join("".join(".#"[cell] for cell in row) for row in json.loads(text))
        return tuple(f"S{board[1:-1]}F".split("/"))
    return tuple(line.replace(" ", "").replace("X", ".") for line in text.splitlines()[1:])


@pytest.fixture
def pretend(monkeypatch):
    def run(judge_id, answer, seconds=60, seed=1, **options):
        run.program = Pretend(answer)
        monkeypatch.setattr(checker, "build", lambda *arguments, **named: run.program)
        return finish(checker.check(Source("", "python"), judge_id, seconds=seconds, seed=seed, **options))

    return run


def tilts(rows):
    best = brute.candies(rows)[0]
    return best if best and best <= 10 else -1


def like(judge_id, mistake_id, variant=0):
    poser = Poser(judge_id)
    model = next(mistake for mistake in poser.checks.mistakes if mistake.id == mistake_id).models[variant]

    def answer(rows):
        best = model(poser.puzzle.level(rows))
        return ("YES" if best else "NO") if judge_id == "boj18428" else best or -1

    return answer


def remarks(report):
    return " ".join(map(str, report.remarks))


@pytest.mark.parametrize(
    ("judge_id", "mistake_id", "words"),
    [
        ("boj13460", "eleventh-tilt", "11th tilt"),
        ("boj13460", "marks-apart", "separately"),
        ("boj13460", "wrong-push", "pushed back"),
        ("programmers67259", "cost-in-board", "marks each cell and heading"),
        ("programmers67259", "cheap-turn", "charged 500"),
        ("boj18428", "lines-counted", "counts the sight lines"),
    ],
)
def test_a_failure_is_shrunk_to_a_local_minimum_and_explained(pretend, judge_id, mistake_id, words):
    poser, answer = Poser(judge_id), like(judge_id, mistake_id)
    report = pretend(judge_id, answer)
    failure = report.failure
    assert report.verdict == "wrong_answer"
    assert failure.got == str(answer(rows_in(failure.input))) != failure.expected
    assert report.failing[0] == failure.level
    assert words in remarks(report)
    for case in filter(None, map(poser.pose, poser.checks.smaller(failure.level.rows))):
        assert str(answer(case.rows)) == case.answer
    assert all(poser.pose(rows) for rows in pretend.program.seen)


def test_shrinking_gets_past_a_board_from_which_nothing_can_be_deleted(pretend):
    large = level("racetrack", "S..###../.#..####/...#..../.#....#./.....#../...###../...##.../.##....F")

    def answer(rows):
        return like("programmers67259", "one-cost")(rows) + (rows == large.rows)

    report = pretend("programmers67259", answer, first=[large])
    assert report.boards == 1
    assert report.failure.level.height <= 5


def test_an_unknown_mistake_is_given_no_cause(pretend):
    report = pretend("boj13460", lambda rows: -1 if "".join(rows).count("#") % 3 == 0 else tilts(rows))
    assert report.verdict == "wrong_answer"
    assert "cause" not in remarks(report)
    assert "No known mistake" in remarks(report)


def test_thread_timing_does_not_change_the_result(pretend):
    wrong = like("boj13460", "red-only")

    def jittery(rows):
        time.sleep(random.random() / 500)
        return wrong(rows)

    assert pretend("boj13460", jittery, seed=5) == pretend("boj13460", wrong, seed=5)


@pytest.mark.parametrize("judge_id", all_judges())
def test_a_seed_fixes_the_order_and_every_kind_of_trap_comes_early(judge_id):
    poser = Poser(judge_id)
    early, again, other = (list(islice(chain(*boards.in_order(poser, seed)), 130)) for seed in (1, 1, 2))
    assert early == again != other
    traps = poser.traps
    soon = early[: 70 if poser.judge.given else 45]
    assert {trap.mistake for trap in traps if trap.rows in soon} == {trap.mistake for trap in traps}


def test_given_boards_come_first_unless_the_judge_could_not_pose_them(pretend):
    legal = level("candies", "#######/#R...O#/#.###B#/#######", max_tilts=0)
    first = [level("candies", "RBO"), level("candies", "####/#R.#/####"), level("racetrack", "S../.../..F"), legal]
    report = pretend("boj13460", lambda rows: 0 if rows == legal.rows else tilts(rows), first=first)
    assert (report.boards, report.failure.level) == (1, legal.with_rules({"max_tilts": 10}))


def test_any_shortest_sequence_is_right_but_a_losing_one_is_not(pretend):
    poser = Poser("boj15644")
    both = poser.pose(("######", "#R..##", "#...##", "#..O##", "####B#", "######"))
    assert poser.accepts(both, "2\nRD") and poser.accepts(both, "2\nDR") and not poser.accepts(both, "2\nUL")
    report = pretend("boj15644", lambda rows: poser.pose(rows).answer.replace("L", "R"))
    assert report.verdict == "wrong_answer"
    assert "The count is right" in remarks(report) and "cause" not in remarks(report)


def test_debug_lines_are_blamed_only_when_nothing_else_is_wrong(pretend):
    assert "only extra lines" in remarks(pretend("boj13460", lambda rows: f"start {len(rows)}\n{tilts(rows)}\ndone"))
    assert "only extra lines" not in remarks(pretend("boj13460", lambda rows: "start\n-1"))


def test_a_run_that_is_slow_only_in_company_is_not_accused(pretend):
    def answer(rows):
        if pretend.program.seen.count(rows) == 1 and len(pretend.program.seen) < 6:
            return Run("time_limit", None, "", "", 0.001, False)
        return tilts(rows)

    assert pretend("boj13460", answer, seconds=1).verdict == "passed"


def test_a_time_limit_is_confirmed_alone(pretend):
    company = []

    def answer(rows):
        time.sleep(0.01)
        if size_of(rows)[0] < 100:
            return tilts(rows)
        company.append((rows, pretend.program.running))
        return Run("time_limit", None, "", "", 0.001, False)

    report = pretend("boj13460", answer, seconds=2)
    assert report.verdict == "time_limit"
    assert [running for rows, running in company if rows == report.failure.level.rows][1:] == [1]


def test_shrinking_that_is_cut_short_says_so(pretend):
    report = pretend("boj13460", lambda rows: 0, seconds=0, first=[PUZZLES["candies"].new_level((10, 10))])
    assert (report.verdict, report.failure.level.height) == ("wrong_answer", 10)
    assert "time ran out" in remarks(report)
    assert "time ran out" not in remarks(pretend("boj13460", lambda rows: 0, seconds=0))


def test_an_endless_loop_does_not_pass_when_the_check_is_shorter_than_its_limit():
    report = finish(checker.check(Source(SPIN, "python"), "boj13460", seconds=0.1, time_limit=0.5))
    assert (report.verdict, report.boards) == ("time_limit", 1)


def test_a_slow_right_program_passes_on_the_boards_that_there_is_time_for():
    slow = Source("import time; time.sleep(0.6); print(-1)", "python")
    report = finish(checker.check(slow, "boj13460", seconds=0.1))
    assert report.verdict == "passed" and report.boards >= 1


def test_a_child_left_behind_is_remarked_on():
    code = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']); print(-1)"
    report = finish(checker.check(Source(code, "python"), "boj13460", seconds=0))
    assert report.verdict == "passed"
    assert "child process" in remarks(report)


def test_a_crash_comes_with_its_error_output():
    report = finish(checker.check(Source("[][0]", "python"), "boj18428", seconds=0))
    assert report.verdict == "runtime_error"
    assert "IndexError" in report.failure.errors and "IndexError" in remarks(report)


def test_a_compile_error_comes_with_the_compilers_words():
    report = finish(checker.check(Source("print(", "python"), "boj18428"))
    assert (report.verdict, report.boards, report.failure) == ("compile_error", 0, None)
    assert "SyntaxError" in report.compiler_output


@pytest.mark.parametrize("once_running", [False, True])
def test_closing_the_job_ends_every_process_and_thread(tmp_path, once_running):
    started = tmp_path / "started"
    threads, children = set(threading.enumerate()), set(psutil.Process().children(recursive=True))
    command = CommandLine((sys.executable, "-c", f"open({str(started)!r}, 'w').close()\n{SPIN}"), tmp_path)
    job = checker.check(command, "boj13460", time_limit=600)
    next(job)
    while once_running and not started.exists():
        next(job)
    job.close()
    assert set(psutil.Process().children(recursive=True)) <= children
    assert not [thread for thread in set(threading.enumerate()) - threads if not thread.daemon]
