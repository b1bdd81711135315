"""Saying why a program's answers are wrong, where its answers on several boards leave little doubt."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import TypeVar

from editor.checking import boards
from editor.checking.cases import Poser
from editor.checking.shrinking import trial_size
from editor.checking.trials import PASSED, WRONG_ANSWER, Trial, Trials
from editor.engine.jobs import Job, Progress, until
from editor.kit.check_part import Mistake, Model, Rows, predicts, size_of
from editor.model.messages import Message, msg

T = TypeVar("T")

_AIMED_PROBES = 20
_OTHER_PROBES = 16
_MOST_EVIDENCE = 30
# Models are plain Python, and too slow on boards with more cells than this.
_LARGEST_EVIDENCE = 150
_FEWEST_MATCHES = 3
# Of the boards on which the program or the model is wrong, the share on which they must give the same answer.
_AGREEMENT = 0.8

Suspects = dict[Mistake, list[Model]]


def diagnose(trials: Trials, failure: Trial, seed: int, progress: Progress) -> Job[Message | None]:
    """Tries the program on traps for the mistakes that would explain one wrong answer, and on others as a control."""
    poser, rng = trials.poser, Random(seed)

    def in_time(job: Job[T]) -> Job[T | None]:
        return until(job, lambda _: trials.deadline.passed)

    suspects = (yield from in_time(_suspects(poser, failure, progress))) or {}
    aimed = (yield from in_time(_aimed(poser, suspects, rng, progress))) or []
    others = islice(boards.every_trap(poser, rng), _OTHER_PROBES)
    yield from trials.find(boards.taking_turns(aimed, others), lambda trial: False, progress)

    answered = [trial for trial in trials.done.values() if trial.verdict in (PASSED, WRONG_ANSWER)]
    wrong = [trial for trial in answered if trial.failed]
    if all(_has_right_lines(poser, trial) for trial in wrong):
        return msg("The right answer is there: only extra lines of output spoil it. Remove the debug prints.")
    if _has_right_lines(poser, failure):
        return msg("Extra lines of output spoil the right answer here. On other boards the answer is missing or wrong.")
    if not failure.run.output.strip():
        return msg("It gave no answer at all.")
    if poser.judge.accepts_other and failure.run.output.split()[0] == failure.case.answer.split()[0]:
        return msg("The count is right, but the moves after it do not win in that many. Any that do are accepted.")
    evidence = _sample(wrong) + _sample(trial for trial in answered if not trial.failed)
    cause = yield from in_time(_likeliest(poser, suspects, evidence, progress))
    return cause or msg("No known mistake was found to match. Follow your program through this board by hand.")


def _suspects(poser: Poser, failure: Trial, progress: Progress) -> Job[Suspects]:
    suspects: Suspects = {}
    for mistake in poser.checks.mistakes if trial_size(failure)[0] <= _LARGEST_EVIDENCE else ():
        for model in mistake.models:
            if _explains(poser, model, failure):
                suspects.setdefault(mistake, []).append(model)
            yield progress
    return suspects


def _aimed(poser: Poser, suspects: Suspects, rng: Random, progress: Progress) -> Job[list[Rows]]:
    """Traps on which the suspects would fail too. The smallest come first, which serves shrinking as well."""
    traps = (
        [(mistake, rows) for rows in sorted(boards.traps_for(poser, mistake.id, rng), key=size_of)]
        for mistake in suspects
    )
    aimed: list[Rows] = []
    for mistake, rows in boards.taking_turns(*traps):
        if (case := poser.pose(rows)) and poser.fools(case, rng.choice(suspects[mistake])):
            aimed.append(rows)
        if len(aimed) == _AIMED_PROBES:
            break
        yield progress
    return aimed


def _sample(trials: Iterable[Trial]) -> list[Trial]:
    """Of all sizes, since the many near copies that shrinking makes say little."""
    ordered = sorted((trial for trial in trials if trial_size(trial)[0] <= _LARGEST_EVIDENCE), key=trial_size)
    return ordered[:: len(ordered) // _MOST_EVIDENCE + 1]


def _likeliest(poser: Poser, suspects: Suspects, evidence: list[Trial], progress: Progress) -> Job[Message | None]:
    failures = sum(trial.failed for trial in evidence)
    tolerated, cause = round(failures * (1 - _AGREEMENT)), None
    for mistake, models in suspects.items():
        for model in models:
            matches, differences = yield from _compare(poser, model, evidence, tolerated, progress)
            if differences <= tolerated and matches >= _FEWEST_MATCHES:
                tolerated = differences - 1
                cause = msg(
                    "Likely cause: {cause} (A solver with this mistake gave the same wrong answers as your program "
                    "on {count} boards. That is a clue, not a proof.)",
                    count=matches,
                    cause=mistake.cause,
                )
    return cause


def _compare(
    poser: Poser, model: Model, evidence: list[Trial], tolerated: int, progress: Progress
) -> Job[tuple[int, int]]:
    """The wrong answers that a model shares with the program, and the boards on which the two differ."""
    matches = differences = 0
    for trial in evidence:
        if differences > tolerated:
            break
        if trial.failed and _explains(poser, model, trial):
            matches += 1
        elif trial.failed or poser.fools(trial.case, model):
            differences += 1
        yield progress
    return matches, differences


def _explains(poser: Poser, model: Model, failure: Trial) -> bool:
    """A right count with wrong moves after it is what every model would print, and points to none."""
    case = failure.case
    return predicts(model, poser.judge, case.level, failure.run.output) and poser.fools(case, model)


def _has_right_lines(poser: Poser, trial: Trial) -> bool:
    lines = [line for line in trial.run.output.splitlines() if line.strip()]
    answer = trial.case.answer.splitlines()
    starts = [index for index, line in enumerate(lines) if line.split() == answer[0].split()]
    stretches = ("\n".join(lines[start : start + len(answer)]) for start in starts[:20] + starts[-20:])
    return any(poser.accepts(trial.case, stretch) for stretch in stretches)
