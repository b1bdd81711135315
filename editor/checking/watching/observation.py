"""All that can be shown of a program on one board. Watching is a second run, so it never changes a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from editor.checking.diagnosis import Cause, can_be_modelled
from editor.checking.program import on_a_thread
from editor.checking.trials import TOO_MUCH, WRONG_ANSWER, Trial, Trials
from editor.checking.watching import moves, placements, sources
from editor.checking.watching.fitting import Container, laid_on
from editor.checking.watching.table import Difference, ProgramTable
from editor.engine.jobs import Job, Progress, reported_as
from editor.kit.check_part import Sketch, SketchedBest, predicts
from editor.kit.inputs.declared import is_integer
from editor.kit.inputs.writing import cells
from editor.kit.moves.search import replay
from editor.language import show
from editor.model.level import WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome

LARGEST_WATCHED = 128 * 128
_MOST_TABLES = 12
_WATCHING = Progress(msg("Watching the run…"))


@dataclass(frozen=True, eq=False)
class Observation:
    level: Level
    tables: Sequence[ProgramTable] = ()
    difference: Difference | None = None
    right: Sketch | None = None  # a best solution
    wrong: Sketch | None = None  # what the named mistake leads to
    note: Message | None = None


def look(trials: Trials, trial: Trial, cause: Cause | None, origin: int, may_claim: bool = True) -> Job[Observation]:
    return reported_as(_looking(trials, trial, cause, origin, may_claim), _WATCHING)


def _looking(trials: Trials, trial: Trial, cause: Cause | None, origin: int, may_claim: bool) -> Job[Observation]:
    examiner, level, run = trials.examiner, trial.case.level, trial.run
    if len(trial.cases) > 1:  # its tables could be those of any of them
        return Observation(level)
    if level.size > LARGEST_WATCHED:
        return Observation(
            level, note=msg("Tables are drawn on boards of up to {cells:,} cells.", cells=LARGEST_WATCHED)
        )
    is_more_than_answer = len(run.output.split()) > len(trial.case.answer.split())
    containers = sources.printed(f"{run.output * is_more_than_answer}\n{run.prints}", level, show(sources.UNNAMED))
    is_whole, note = False, None
    if trials.program.can_be_watched:
        watched, is_whole = yield from _watching(trials, trial)
        containers = watched + containers
        if not is_whole and trial.verdict not in TOO_MUCH:
            note = msg("The tables show only the start of the run, and nothing is claimed of them.")
    tables, spelled = list[ProgramTable](), cells(examiner.judge.input, level)
    for container in containers[: 5 * _MOST_TABLES]:
        yield _WATCHING
        tables += filter(None, [laid_on(container, level, spelled)])
    tables = tables[:_MOST_TABLES]
    difference = wrong = None
    if may_claim and is_whole and trial.verdict == WRONG_ANSWER:
        own = [table for table in tables if table.writes and table.writes[0].line is not None]
        difference = yield from _first_difference(trials, trial, own, origin)
    for model in cause.models if cause and can_be_modelled(examiner, level) else ():
        yield _WATCHING
        if predicts(model, examiner.judge, level, run.output):
            wrong = guess.plan() if isinstance(guess := model(level), SketchedBest) else None
            break
    return Observation(
        level, tables, difference, (yield from _right_plan(trials, trial)), wrong, note if tables else None
    )


def _watching(trials: Trials, trial: Trial) -> Job[tuple[list[Container], bool]]:
    level = trial.case.level
    watch = partial(trials.program.watch, trials.examiner.judge.write(level), max(level.shape))
    if (watched := (yield from on_a_thread(watch, _WATCHING))) is None:
        return [], False
    run, _, notes = watched
    containers, is_whole = sources.noted(notes)
    return containers, is_whole and (run.fault, run.output) == (trial.run.fault, trial.run.output)


def _right_plan(trials: Trials, trial: Trial) -> Job[Sketch]:
    case, moving = trial.case, trials.examiner.checks.moving
    if not (case.outcome.solved and moving):
        return Sketch(puts=case.outcome.placement if case.outcome.solved else ())
    rules = yield from moving(case.level)
    return Sketch([spot for state in replay(rules, case.outcome.moves) if (spot := rules.spot(state))])


def _first_difference(
    trials: Trials, trial: Trial, tables: Sequence[ProgramTable], origin: int
) -> Job[Difference | None]:
    examiner, case = trials.examiner, trial.case
    judge, checks, label = examiner.judge, examiner.checks, len(examiner.judge.label.split())
    words, expected = examiner.meant(trial.run.output)[label:], judge.words(case.answer)[label:]
    found_none = words == judge.words(judge.answer(Outcome("unsolvable")))[label:]
    is_number = bool(words) and is_integer(words[0])
    if not words or len(words) > max(2, len(expected)) or words[:1] == expected[:1]:
        return None
    excess = int(words[0]) - (case.outcome.best or 0) if is_number and not found_none else 0
    rules = checks.placing and checks.placing(case.level)
    if rules and all(symbol == WALL for _, symbol in rules.choices()):
        wall = next((written for written, symbol in judge.notation.symbols.items() if symbol == WALL), "")
        best = [cell for cell, _ in (yield from _right_plan(trials, trial)).puts]
        is_too_good = not case.outcome.solved or excess * (1 if rules.seeks == "most" else -1) > 0
        return placements.first_difference(tables, rules, best, wall, is_too_good, origin)
    if checks.moving is None:
        return None
    truth = yield from moves.Truth.of(
        examiner.puzzle, (yield from checks.moving(case.level)), case.outcome.moves, origin
    )
    found: list[Difference] = []
    for table in tables if truth else ():
        assert truth is not None
        is_too_good = not case.outcome.solved or excess < 0
        found += filter(None, [(yield from moves.first_difference(table, truth, is_too_good, found_none))])
    # A table of figures says more than one of marks.
    return max(found, key=lambda each: len({write.value for write in each.table.writes}) > 2, default=None)
