"""Checking a program against a judge: build it, hunt for a board on which it fails, shrink that, and say why."""

import random
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from editor.checking import boards
from editor.checking.cases import Poser
from editor.checking.diagnosis import Cause, diagnose
from editor.checking.large_boards import LargeBoards
from editor.checking.program import Builds
from editor.checking.report import HEADLINES, UNFINISHED, Attempt, Report, line_of, not_compiled
from editor.checking.running.outcomes import CompileError
from editor.checking.shrinking import Shrinker, trial_size
from editor.checking.submissions import Submission
from editor.checking.trials import PASSED, TOO_MUCH, Trial, Trials
from editor.checking.watching.sight import look
from editor.engine.jobs import Anytime, Deadline, Job, Progress, showing
from editor.model.level import Level
from editor.model.messages import msg, plural

DEFAULT_SECONDS = 20


def check(
    submission: Submission,
    judge_id: str,
    *,
    first: Sequence[Level] = (),
    seed: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    time_limit: float | None = None,
    until_complete: bool = False,
    after: Report | None = None,
    builds: Builds | None = None,
    origin: int | None = None,
) -> Anytime[Report, Report]:
    """`first` are boards to try before any other, if the judge could pose them. `after` is a check to go on from.

    With `origin`, the number of the first row and column, the program is also watched on the board that fails.
    Once a failure is known, each Progress carries a Report. Closing the job ends every process that it started.
    """
    deadline, poser = Deadline(seconds), Poser(judge_id)
    seed = after.seed if after else random.randrange(10**6) if seed is None else seed
    with nullcontext(builds) if builds else closing(Builds()) as builds:
        try:
            program = yield from builds.program(submission, poser.judge.function)
        except CompileError as error:
            return not_compiled(error, submission, seed)
        with Trials(
            program, poser, Deadline(None) if until_complete else deadline, time_limit or program.time_limit
        ) as trials:
            trials.passed_before = after.passed if after else frozenset()

            def tried() -> int:
                return len(trials.done) + len(trials.passed_before)

            def progress() -> Progress:
                return Progress(plural("{n:,} board tried…", "{n:,} boards tried…", tried()))

            order = boards.in_order(poser, seed, program.batches)
            retried = yield from _retrying(trials, first, progress)
            found = min((trial for trial in retried.values() if trial.failed), key=trial_size, default=None)
            found = found or (yield from trials.hunt(order.required, progress))
            large = LargeBoards(trials, is_patient=until_complete)
            if not (found or trials.cut_short):
                # Small failures are the better ones, but half of the time is kept for the large boards.
                whole, trials.deadline = trials.deadline, Deadline(deadline.remaining / 2)
                found = yield from trials.sweep(order.traps, progress)
                trials.deadline = whole
                found = found or (yield from large.hunt(progress))
            # A failure that was worth waiting for gets its own time to be shrunk.
            trials.deadline = Deadline(seconds) if found and until_complete else deadline
            if not found and (large.are_done or large.remark):
                found = yield from trials.sweep(chain(order.traps, order.rest), progress)
            verdicts = {level: trial.verdict for level, trial in retried.items()}
            report = Report(PASSED, HEADLINES[PASSED], program.warnings, tried(), seed, retried=verdicts)
            if found is None:
                return _right_so_far(trials, report, large)
            return (yield from _investigating(trials, found, report, submission, origin))


def _retrying(trials: Trials, levels: Sequence[Level], progress: Callable[[], Progress]) -> Job[dict[Level, Trial]]:
    """All of them, to show which an edit has mended; but waiting out one time limit is enough."""
    wanted = {level: trials.poser.rows_of(level) for level in levels if level.puzzle == trials.poser.puzzle.id}
    while (found := (yield from trials.hunt(wanted.values(), progress))) and found.verdict not in TOO_MUCH:
        pass
    return {level: trials.done[rows] for level, rows in wanted.items() if rows in trials.done}


def _right_so_far(trials: Trials, report: Report, large: LargeBoards) -> Report:
    notes = dict.fromkeys(trial.run.note for trial in trials.done.values() if trial.run.note)
    remarks = (*filter(None, [large.remark]), *notes, *report.remarks)
    if large.are_done:
        no_proof = plural(
            "It was right on the {n:,} board that was tried. That is no proof that it is right on all.",
            "It was right on all {n:,} boards that were tried. That is no proof that it is right on all.",
            report.boards,
        )
        return replace(report, remarks=(no_proof, *remarks))
    unfinished = plural(
        "The check did not finish. The program was right on {n:,} board, but has not yet got through the edge cases, "
        "the traps for known mistakes and the judge's largest boards.",
        "The check did not finish. The program was right on {n:,} boards, but has not yet got through the edge cases, "
        "the traps for known mistakes and the judge's largest boards.",
        report.boards,
    )
    return replace(
        report,
        verdict=UNFINISHED,
        headline=HEADLINES[UNFINISHED],
        remarks=(unfinished, *remarks),
        passed=trials.passed_before.union(trials.done),
    )


def _investigating(
    trials: Trials, found: Trial, opening: Report, submission: Submission, origin: int | None
) -> Anytime[Report, Report]:
    cause: Cause | None = None

    @lru_cache(maxsize=1)
    def report(trial: Trial, cause: Cause | None) -> Report:
        return replace(
            opening,
            verdict=trial.verdict,
            headline=HEADLINES[trial.verdict],
            attempt=Attempt.of(trial, trials.poser.judge),
            remarks=(*filter(None, [trial.run.note]), *(cause.remarks if cause else ()), *opening.remarks),
            cause=cause,
            line=line_of(trial.run.errors, submission),
        )

    def so_far() -> Report:
        return report(shrinker.settled, cause)

    if found.verdict in TOO_MUCH and opening.boards > 1 and (advice := trials.poser.checks.why_slow):
        cause = Cause(None, msg("What usually helps on this problem: {advice}", advice=advice))
    shrinker = Shrinker(trials, found, opening.seed)
    yield from showing(shrinker.cut_down(), so_far)
    if found.verdict not in TOO_MUCH:
        cause = yield from showing(diagnose(trials, shrinker.smallest, opening.seed), so_far)
    yield from showing(shrinker.explore(), so_far)
    final = report(shrinker.smallest, cause)
    if not shrinker.is_minimal:
        late = msg("The time ran out while the board was being shrunk. A smaller one may fail too.")
        final = replace(final, remarks=(*final.remarks, late))
    if origin is None:
        return final
    return replace(final, sight=(yield from showing(look(trials, shrinker.smallest, cause, origin), lambda: final)))
