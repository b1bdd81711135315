"""Each judge's examiner and default test set, made once."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

from editor.checking.cases import Examiner
from editor.checking.testset import make_pairs
from editor.engine.jobs import finish
from editor.paste.reader import read


@cache
def examiner_of(judge_id):
    """It makes and solves each board only once."""
    examiner = Examiner(judge_id)
    checks, examiner.pose = examiner.checks, cache(examiner.pose)
    lists = {name: cache(lambda name=name: list(getattr(checks, name)())) for name in ("edge_cases", "large_boards")}
    examiner.checks = replace(checks, **lists)
    return examiner


@cache
def default_set(judge_id):
    with patch("editor.checking.testset.Examiner", examiner_of):
        return finish(make_pairs(judge_id, seed=1))


@cache
def cases(judge_id):
    return [case_of(judge_id, pair) for pair in default_set(judge_id)]


@cache
def case_of(judge_id, pair):
    examiner = examiner_of(judge_id)
    return examiner.pose(examiner.space.adopted(read(pair.input, judge=judge_id)[0].level))
