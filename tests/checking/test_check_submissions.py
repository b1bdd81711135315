"""Whole programs, written as people write them: each wrong one is caught and each right one passes."""

from contextlib import closing

import pytest

from editor.checking.boards import in_order
from editor.checking.cases import Examiner
from editor.checking.check import check
from editor.checking.languages.build import CAN_FORK
from editor.checking.submissions import Source
from editor.checking.trials import TOO_MUCH
from editor.engine.jobs import finish, until
from tests.checking import submitted


def name(file):
    return file.name


@pytest.mark.parametrize("file", submitted.files("wrong"), ids=name)
def test_a_wrong_program_is_caught(file):
    reports = []
    job = check(submitted.runnable(file), submitted.judge_of(file), seed=0, seconds=120, time_limit=limit_for(file))
    report = finish(until(job, lambda progress: reports.append(progress.so_far) or progress.so_far)) or reports[-1]
    if submitted.mistake_of(file) == "marked-late":  # its queue grows, so a fast machine may run out of memory first
        assert report.verdict in TOO_MUCH
    else:
        assert report.verdict == ("time_limit" if submitted.is_too_slow(file) else "wrong_answer")
    assert report.boards < 200
    examiner = Examiner(submitted.judge_of(file))
    assert examiner.pose(report.failure.level).answer == report.failure.expected


def limit_for(file):
    return 1.5 if submitted.is_too_slow(file) else None


@pytest.mark.parametrize("file", submitted.files("right"), ids=name)
def test_a_right_program_passes(file):
    report = finish(check(submitted.runnable(file), submitted.judge_of(file), seed=0, seconds=1.5, until_complete=True))
    assert (report.verdict, report.failure) == ("passed", None)
    assert "no proof" in str(report.remarks[0])


def test_a_failure_in_a_batch_counts_only_if_a_new_process_fails_too():
    right = submitted.source_of(submitted.FOLDER / "right" / "boj15644-bfs.py.txt")
    moody = Source(f"import os\nif 'GRIDWRIGHT_BATCH' in os.environ: print(0)\n{right.code}", "python")
    job = check(moody, "boj15644", seed=0, seconds=600)
    assert finish(until(job, lambda progress: progress.message.arguments.get("n", 0) > 70)) is None


def test_a_rare_failure_is_found_at_the_same_board_with_batches_as_without(monkeypatch):
    right = submitted.source_of(submitted.FOLDER / "right" / "boj15644-bfs.py.txt")
    examiner = Examiner("boj15644")
    text = examiner.judge.write(*in_order(examiner, 0).traps[-1])
    code = f"import io, sys\nt = sys.stdin.read()\nif t == {text!r}: print(0)\nsys.stdin = io.StringIO(t)\n{right.code}"
    found = []
    for can_fork in (CAN_FORK, False):
        monkeypatch.setattr("editor.checking.languages.python.CAN_FORK", can_fork)
        with closing(check(Source(code, "python"), "boj15644", seed=0, seconds=600)) as job:
            report = next(progress.so_far for progress in job if progress.so_far)
        found.append((report.boards, report.failure.input))
    assert found[0] == found[1] and found[0][1] == text
