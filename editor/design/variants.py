"""Solving many variants of a level, as every design tool does."""

from functools import partial
from typing import TypeVar

from editor.engine.jobs import Anytime, Deadline, Progress, reported_as
from editor.kit.search import search, search_made_up, warm_up
from editor.model.errors import UserError
from editor.model.level import WALL, Level, Mask
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of

S = TypeVar("S")

# Loading the compiler slows plain searches for a while, so short jobs do without it.
_PLAIN_SECONDS = 1.0


class Variants:
    def __init__(self, level: Level, *, is_made_up: bool = False) -> None:
        self._search = search_made_up if is_made_up else partial(search, wanted="ways")
        self.puzzle = puzzle_of(level)
        self.design = self.puzzle.design()
        self.count = 0
        self._plain: Deadline | None = Deadline(_PLAIN_SECONDS)

    def solve(self, level: Level, progress: Progress[S]) -> Anytime[S, Outcome]:
        """Yields `progress` at least once."""
        if self._plain is not None and self._plain.passed:
            self._plain = None
            warm_up(self.puzzle)
        self.count += 1
        yield progress
        return (yield from reported_as(self._search(self.puzzle, level), progress))

    def baseline(self, level: Level, progress: Progress[S]) -> Anytime[S, Outcome]:
        """The outcome that variants are compared with, which has to be known in full."""
        outcome = yield from self.solve(level, progress)
        if not outcome.best_known and outcome.why is not None:
            raise UserError(outcome.why)
        return outcome

    def fixed(self, level: Level, locked: Mask) -> Mask:
        """The cells that no tool may change: those locked, and the walls round a box."""
        border = level.mask(WALL) & self.puzzle.walled
        border[1:-1, 1:-1] = False
        return locked | border
