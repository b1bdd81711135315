"""Each judge's default test set, made once."""

from functools import cache

from editor.checking.cases import Examiner
from editor.checking.testset import make_pairs
from editor.engine.jobs import finish
from editor.paste.reader import read


@cache
def default_set(judge_id):
    return finish(make_pairs(judge_id, seed=1))


@cache
def cases(judge_id):
    return [case_of(judge_id, pair) for pair in default_set(judge_id)]


@cache
def case_of(judge_id, pair):
    examiner = examiner_of(judge_id)
    return examiner.pose(examiner.space.adopted(read(pair.input, judge=judge_id)[0].level))


examiner_of = cache(Examiner)
