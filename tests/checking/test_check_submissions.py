"""Whole programs, written as people write them: each wrong one is caught and each right one passes."""

import pytest

from editor.checking.cases import Poser
from editor.checking.check import check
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
    assert report.verdict in (TOO_MUCH if submitted.is_too_slow(file) else ("wrong_answer", "runtime_error"))
    assert report.boards < 200
    poser = Poser(submitted.judge_of(file))
    assert poser.pose(poser.rows_of(report.failure.level)).answer == report.failure.expected


def limit_for(file):
    return 1.5 if submitted.is_too_slow(file) else None


@pytest.mark.parametrize("file", submitted.files("right"), ids=name)
def test_a_right_program_passes(file):
    report = finish(check(submitted.runnable(file), submitted.judge_of(file), seed=0, seconds=2.5))
    assert (report.verdict, report.failure) == ("passed", None)
    assert "no proof" in str(report.remarks[0])
