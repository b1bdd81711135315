"""The one way in which any puzzle's solver is run: validated first, bounded in time, replayed afterwards."""

from collections.abc import Mapping

from editor.engine import compiler
from editor.engine.jobs import Deadline, Job, Progress, finish, until
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.model.arrays import np
from editor.model.errors import LevelError
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import OUT_OF_MEMORY, OUT_OF_TIME, Cells, Outcome, Reason, Result

# On a larger board the replay is long enough to be a slice of its own.
_QUICK_CELLS = 10_000
_REPLAYING = Progress(msg("Checking the answer…"))


class ReplayError(RuntimeError):
    """A solver's plan broke the rules. That is a fault in the program, and is never shown as an answer."""


def check_shape(puzzle: Puzzle, level: Level) -> None:
    """Levels that were read or edited are sound; this is for those that a program built itself."""
    puzzle.check_size(level.height, level.width if level.rows else 0)
    if len(set(map(len, level.rows))) > 1:
        raise LevelError(msg("The rows of the board differ in length."))
    if not all(map(str.isascii, level.rows)) or level.symbols.translate(None, puzzle.symbols.encode()):
        row = next(row for row in level.rows if row.strip(puzzle.symbols))
        column = len(row) - len(row.lstrip(puzzle.symbols))
        raise puzzle.stray_symbol(row[column], column, puzzle.symbols, None)
    for key, value in level.rules.items():
        puzzle.rule(key).check(value)


def posed(puzzle: Puzzle, level: Level, judge: Judge | None = None, rules: Mapping[str, int] | None = None) -> Level:
    """The level under the rules that apply: its own, or a judge's, overridden by `rules`. It must be finished."""
    check_shape(puzzle, level)
    if judge is not None and judge not in puzzle.judges:
        cause = msg(
            "The judge {judge} is for another puzzle; this board is {puzzle}.", judge=judge.id, puzzle=puzzle.name
        )
        raise LevelError(cause)
    if lack := puzzle.lacks(level):
        raise LevelError(lack)
    overrides = {key: puzzle.rule(key).check(value) for key, value in (rules or {}).items()}
    return level.with_rules({**puzzle.default_rules, **(judge.rules if judge else level.rules), **overrides})


def search(puzzle: Puzzle, level: Level, deadline: Deadline | None = None, *, settle: bool = False) -> Job[Outcome]:
    """Solve a finished level. With `settle`, stop once the judge's answer is known, even if `best` is not."""
    so_far: Outcome | None = None

    def enough(progress: Progress) -> bool:
        nonlocal so_far
        so_far = progress.so_far or so_far
        return (settle and so_far is not None) or (deadline is not None and deadline.passed)

    if deadline is not None and deadline.passed:
        return OUT_OF_TIME
    try:
        outcome = yield from until(puzzle.search(level), enough)
    except MemoryError:
        return so_far or OUT_OF_MEMORY
    if outcome is None:
        return so_far or OUT_OF_TIME
    if outcome.plan is None:
        return outcome
    if level.size > _QUICK_CELLS:
        yield _REPLAYING
    if not puzzle.verify(level, outcome):
        raise ReplayError(f"the {puzzle.id} solver's plan does not replay on {'/'.join(level.rows)[:2000]}")
    return outcome


def warm_up(puzzle: Puzzle) -> None:
    """For batch work: compile in the background. Searches stay plain until that is done, then switch."""
    if puzzle.kernels:
        compiler.start(puzzle.kernels())


def why_not_posed(puzzle: Puzzle, judge: Judge, level: Level, outcome: Outcome | None = None) -> Message | None:
    """Why a judge would not pose this board, whatever its rules. Quick: only judge-size boards are searched."""
    if puzzle.lacks(level):
        return msg("the level is unfinished")
    if objection := judge.objection(level):
        return objection
    if judge.needs_solution and (outcome or finish(search(puzzle, level))).status == "unsolvable":
        return judge.needs_solution
    return None


def report(puzzle: Puzzle, judge: Judge | None, outcome: Outcome) -> Result:
    plan = outcome.plan if outcome.solved else None
    return Result(
        puzzle=puzzle.id,
        status=outcome.status,
        answer=None if outcome.status == "gave_up" else (judge or puzzle.judges[0]).answer(outcome),
        best=outcome.best,
        best_known=outcome.best_known,
        reason=None if outcome.code is None else Reason(outcome.code, str(outcome.why)),
        solution=_listed(plan) if isinstance(plan, np.ndarray) else plan,
    )


def _listed(cells: Cells) -> list[Cell]:
    numbers = np.arange(cells.max(initial=0) + 1).astype(object)  # shared, instead of two new ints a cell
    return list(zip(numbers[cells[:, 0]].tolist(), numbers[cells[:, 1]].tolist(), strict=True))
