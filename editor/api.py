"""The functions of the public API."""

import math
import os
from collections.abc import Mapping
from pathlib import Path

from editor import problems
from editor.engine.jobs import Deadline, finish
from editor.files.disk import read_bytes
from editor.files.saving import save_level
from editor.kit import search
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Reason, Result
from editor.paste.reader import read
from editor.puzzles import judge_named, puzzle_of

__all__ = ["Level", "LevelError", "Reason", "Result", "load", "parse", "save", "solve"]

problems.register()


def load(path: str | os.PathLike[str], *, puzzle: str | None = None, judge: str | None = None) -> Level:
    """The one level in a file: a level file, or any text that holds exactly one board."""
    boards = read(read_bytes(Path(path)), puzzle=puzzle, judge=judge)
    if len(boards) > 1:
        cause = msg("The file holds {count:,} boards, not one. Use parse() to get them all.", count=len(boards))
        raise LevelError(cause, boards[1].line)
    return boards[0].level


def parse(text: str | bytes, *, puzzle: str | None = None, judge: str | None = None) -> list[Level]:
    """Every board in a text, in order. `judge`, or else `puzzle`, says whose they are."""
    return [board.level for board in read(text, puzzle=puzzle, judge=judge)]


def save(level: Level, path: str | os.PathLike[str]) -> None:
    """Write a level file. If that fails with an OSError, any file already there is left whole."""
    save_level(level, Path(path))


def solve(
    level: Level,
    *,
    judge: str | None = None,
    rules: Mapping[str, int] | None = None,
    seconds: float | None = None,
) -> Result:
    """Solve a level under its own rules or a judge's, overridden by `rules`, giving up after `seconds`."""
    if seconds is not None and (math.isnan(seconds) or seconds < 0):
        raise LevelError(msg("The time must be a number of seconds, 0 or more."))
    deadline = Deadline(seconds)
    puzzle = puzzle_of(level)
    if (reference := puzzle.parts.reference) and reference.is_trusted:
        reference.allow()
    chosen = None if judge is None else judge_named(judge)[1]
    level = search.posed(puzzle, level, chosen, rules)
    return search.report(puzzle, chosen, level, finish(search.search(puzzle, level, deadline)))
