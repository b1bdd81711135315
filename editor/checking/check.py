"""Checking a program against a judge: build it, hunt for a board on which it fails, shrink that, and say why."""

import random
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import chain

from editor.checking import boards
from editor.checking.cases import Poser
from editor.checking.diagnosis import diagnose
from editor.checking.program import Program, build
from editor.checking.running.outcomes import CompileError
from editor.checking.shrinking import Shrinker
from editor.checking.submissions import Submission
from editor.checking.trials import PASSED, TICK_SECONDS, TIME_LIMIT, TOO_MUCH, WRONG_ANSWER, Trial, Trials
from editor.engine.jobs import Deadline, Job, Progress
from editor.model.level import Level
from editor.model.messages import Message, msg, plural

DEFAULT_SECONDS = 20
COMPILE_ERROR = "compile_error"
HEADLINES = {
    PASSED: msg("Passed"),
    WRONG_ANSWER: msg("Wrong answer"),
    TIME_LIMIT: msg("Time limit exceeded"),
    "memory_limit": msg("Memory limit exceeded"),
    "runtime_error": msg("Runtime error"),
    COMPILE_ERROR: msg("Compile error"),
}
_MOST_FAILING = 10
_LONGEST_OUTPUT = 4000


@dataclass(frozen=True)
class Failure:
    level: Level  # under the judge's rules
    input: str
    expected: str
    got: str
    errors: str


@dataclass(frozen=True)
class Report:
    verdict: str
    boards: int  # those tried up to the first that failed
    failure: Failure | None
    compiler_output: str
    headline: Message
    remarks: tuple[Message, ...]
    failing: tuple[Level, ...]  # to try first next time
    seed: int


def check(
    submission: Submission,
    judge_id: str,
    *,
    first: Sequence[Level] = (),
    seed: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    time_limit: float | None = None,
) -> Job[Report]:
    """`first` are boards to try before any other, if the judge could pose them.

    Once a failure is known, each Progress carries a Report. Closing the job ends every process that it started.
    """
    deadline, poser = Deadline(seconds), Poser(judge_id)
    seed = random.randrange(10**6) if seed is None else seed
    try:
        program = yield from _building(submission, poser.judge.function)
    except CompileError as error:
        return Report(COMPILE_ERROR, 0, None, error.output, HEADLINES[COMPILE_ERROR], (error.message,), (), seed)
    with program, Trials(program, poser, deadline, program.time_limit if time_limit is None else time_limit) as trials:
        given = (poser.rows_of(level) for level in first if level.puzzle == poser.puzzle.id)
        telling, rest = boards.in_order(poser, seed)

        def progress() -> Progress:
            return Progress(plural("{n:,} board tried…", "{n:,} boards tried…", len(trials.done)))

        found = (
            (yield from trials.hunt(chain(given, telling, poser.checks.large_boards()), progress))
            or (yield from trials.strain(poser.checks.large_boards(), progress))
            or (yield from trials.hunt(rest, progress))
        )
        report = Report(PASSED, len(trials.done), None, "", HEADLINES[PASSED], program.warnings, (), seed)
        if found is not None:
            return (yield from _investigating(trials, found, report))
        no_proof = plural(
            "It was right on the {n:,} board that was tried. That is no proof that it is right on all.",
            "It was right on all {n:,} boards that were tried. That is no proof that it is right on all.",
            report.boards,
        )
        notes = dict.fromkeys(trial.run.note for trial in trials.done.values() if trial.run.note)
        return replace(report, remarks=(no_proof, *_on_strain(trials), *notes, *report.remarks))


def _on_strain(trials: Trials) -> Iterator[Message]:
    if (trial := trials.strained) is not None:
        height, width = trial.case.level.shape
        yield msg(
            "On a board of {height} × {width}: {fault}. That is not held against it, since the usual right program "
            "in this language may do no better. The judge's largest boards may need a faster language, or PyPy.",
            height=height,
            width=width,
            fault=HEADLINES[trial.verdict],
        )


def _building(submission: Submission, function: str | None) -> Job[Program]:
    stop = threading.Event()
    with ThreadPoolExecutor(1, thread_name_prefix="build") as thread:
        future = thread.submit(build, submission, function=function, stop=stop)
        try:
            while not wait([future], TICK_SECONDS).done:
                yield Progress(msg("Preparing the program…"))
        except BaseException:
            stop.set()
            if future.exception() is None:
                future.result().close()
            raise
        return future.result()


def _investigating(trials: Trials, found: Trial, opening: Report) -> Job[Report]:
    cause: Message | None = None

    def report(trial: Trial, *remarks: Message) -> Report:
        case, run = trial.case, trial.run
        got = run.output.strip()
        if len(got) > _LONGEST_OUTPUT:
            got = f"{got[: _LONGEST_OUTPUT // 2]}\n…\n{got[-_LONGEST_OUTPUT // 2 :]}"
        failing = dict.fromkeys((trial, found, *shrinker.failures))
        return replace(
            opening,
            verdict=trial.verdict,
            headline=HEADLINES[trial.verdict],
            failure=Failure(case.level, trials.poser.judge.write(case.level), case.answer, got, run.errors),
            remarks=(*filter(None, (run.note, cause)), *opening.remarks, *remarks),
            failing=tuple(each.case.level for each in failing)[:_MOST_FAILING],
        )

    def progress(trial: Trial) -> Progress:
        return Progress(msg("It fails on a board. Looking for a smaller one…"), None, report(trial))

    if found.verdict in TOO_MUCH and opening.boards > 1:
        cause = trials.poser.checks.why_slow
    shrinker = Shrinker(trials, found, opening.seed, progress)
    yield from shrinker.cut_down()
    if found.verdict == WRONG_ANSWER:
        cause = yield from diagnose(trials, shrinker.smallest, opening.seed, progress(shrinker.smallest))
    yield from shrinker.explore()
    if shrinker.is_minimal:
        return report(shrinker.smallest)
    return report(
        shrinker.smallest, msg("The time ran out while the board was being shrunk. A smaller one may fail too.")
    )
