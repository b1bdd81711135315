"""A judge's problem in our own words: its rules, its input and its output, and an example."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from editor.checking.boards import casual
from editor.checking.cases import Case, Examiner
from editor.engine.jobs import Anytime, Job, Progress, showing
from editor.kit.inputs.wording import Wording
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import Message, joined, msg

_MOST_TRIED, _SMALL, _LARGEST_EXAMPLE = 60, 36, 100  # boards, and cells
_SITES = {
    "boj": "https://www.acmicpc.net/problem/{}",
    "programmers": "https://school.programmers.co.kr/learn/courses/30/lessons/{}",
    # These do not address a problem by its number.
    "swea": "https://swexpertacademy.com/",
    "codetree": "https://www.codetree.ai/",
}


class Statement(NamedTuple):
    rules: Sequence[Message]
    input: Sequence[Message]
    output: Sequence[Message]
    example: tuple[str, str] | None  # an input, and its answer if that is known


def address(judge: Judge) -> str | None:
    site = _SITES.get(judge.id.removesuffix(judge.number).partition("-")[0], "")
    return site.format(judge.number) if site and (judge.number or "{}" not in site) else None


def statement(judge_id: str) -> Anytime[Statement, Statement]:
    """Its rules and its input come at once, and the rest when some boards have been solved."""
    examiner = Examiner(judge_id)
    puzzle, judge = examiner.puzzle, examiner.judge
    names, numbers = {rule.key: rule.name for rule in puzzle.rules}, puzzle.numbers.name if puzzle.numbers else None
    told = Statement(list(_rules(puzzle, judge)), list(Wording(judge.input, names, numbers).paragraphs()), (), None)
    own = [examiner.space.adopted(puzzle.example)] if isinstance(puzzle.example, Level) else []
    if puzzle.parts.reference:  # which runs only on Solve, Run or Check
        output = [msg("Whatever the accepted program gives. Solve shows that for the board in view.")]
        return told._replace(output=output, example=(judge.write(own[0]), ""))
    cases = yield from showing(_posed(examiner, own), lambda: told)

    def worth(case: Case) -> tuple[object, ...]:
        return not examiner.oddness(case), case.level in own, case.level.size <= _SMALL, case.outcome.best or 0

    shown = max(cases, key=worth, default=None)
    may_fail = not judge.needs_solution and (puzzle.has_plan or any(not case.outcome.solved for case in cases))
    example = (examiner.input([shown]), shown.answer) if shown else None
    return told._replace(output=list(_output(judge, may_fail)), example=example)


def _posed(examiner: Examiner, own: list[Level]) -> Job[list[Case]]:
    cases = []
    for level in chain(own, islice(casual(examiner, Random(0)), _MOST_TRIED)):
        yield Progress(msg("Reading…"))
        if level.size <= _LARGEST_EXAMPLE and (case := examiner.pose(level)):
            cases.append(case)
    return cases


def _rules(puzzle: Puzzle, judge: Judge) -> Iterator[Message]:
    yield from dict.fromkeys((puzzle.goal, puzzle.about))
    for rule in puzzle.rules:
        if rule.key in judge.rules:
            yield msg(
                "{name}: {value} in this problem. {hint}",
                name=rule.name,
                value=rule.shown(judge.rules[rule.key]),
                hint=rule.hint,
            )
        else:
            yield msg("{name}: given in the input. {hint}", name=rule.name, hint=rule.hint)


def _output(judge: Judge, may_fail: bool) -> Iterator[Message]:
    wanted = judge.output_words or (
        msg("the answer, as in the example") if judge.output else msg("the answer, a whole number")
    )
    said = [msg("Return {wanted}.", wanted=wanted) if judge.function else msg("Print {wanted}.", wanted=wanted)]
    said += [msg("If there is no solution, the answer is `{word}`.", word=judge.no_answer)] * may_fail
    said += [msg("There is always a solution.")] * bool(judge.needs_solution)
    said += [msg("Where several answers are right, any will do.")] * bool(judge.accepts_other)
    said += [msg("The answer is at most {most:,}.", most=judge.most_answer)] if judge.most_answer else []
    yield joined(said)
    if judge.label:
        first, second = (judge.label.replace("{}", number) for number in "12")
        yield msg(
            "Each case's answer has a line, which begins `{first}`, then `{second}`, and so on.",
            first=first,
            second=second,
        )
    elif judge.input.cases:
        yield msg("Each case's answer begins on a new line.")
