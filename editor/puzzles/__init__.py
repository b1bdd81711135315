"""The registry of puzzles. A new puzzle is one folder here and one entry below."""

from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg, quoted
from editor.puzzles import candies, racetrack, surveillance

PUZZLES: dict[str, Puzzle] = {puzzle.id: puzzle for puzzle in (candies.PUZZLE, racetrack.PUZZLE, surveillance.PUZZLE)}


def puzzle_named(name: str, line: int | None = None) -> Puzzle:
    if name not in PUZZLES:
        cause = msg("There is no puzzle {name}. Choose from: {known}.", name=quoted(name), known=", ".join(PUZZLES))
        raise LevelError(cause, line)
    return PUZZLES[name]


def puzzle_of(level: Level) -> Puzzle:
    return puzzle_named(level.puzzle)


def all_judges() -> dict[str, tuple[Puzzle, Judge]]:
    return {judge.id: (puzzle, judge) for puzzle in PUZZLES.values() for judge in puzzle.judges}


def judge_named(name: str) -> tuple[Puzzle, Judge]:
    judges = all_judges()
    if name not in judges:
        raise LevelError(
            msg("There is no judge {name}. Choose from: {known}.", name=quoted(name), known=", ".join(judges))
        )
    return judges[name]
