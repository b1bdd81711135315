"""Solving many variants of a level, as every design tool does."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from editor.engine.jobs import Anytime, Deadline, Progress, reported_as, retold
from editor.kit.made_up import naming_the_board
from editor.kit.search import search_made_up, searching, warm_up
from editor.model.errors import UserError
from editor.model.level import WALL, Level, Mask
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of

S = TypeVar("S")

# Loading the compiler slows plain searches for a while, so short jobs do without it.
_PLAIN_SECONDS = 1.0
# A search ends, if only for want of memory, but a changed process may not. It may run this many times as long.
_PATIENCE = 20


class Variants:
    def __init__(self, level: Level, *, is_made_up: bool = False) -> None:
        self._patience = 0 if is_made_up else None  # in slices, beyond those that any made-up board gets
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
        if self._patience is not None:
            return (yield from reported_as(search_made_up(self.puzzle, level, self._patience), progress))
        with naming_the_board(self.puzzle, level):
            return (yield from reported_as(searching(self.puzzle, level, wanted="ways"), progress))

    def baseline(self, level: Level, progress: Progress[S]) -> Anytime[S, Outcome]:
        """The outcome that variants are compared with, which has to be known in full."""
        slices = 0

        def counted(inner: Progress[Outcome]) -> Progress[S]:
            nonlocal slices
            slices += inner.is_counted
            return progress

        yield progress
        outcome = yield from retold(searching(self.puzzle, level, wanted="ways"), counted)
        if not self.puzzle.has_plan:
            self._patience = _PATIENCE * slices
        if not outcome.best_known and outcome.why is not None:
            raise UserError(outcome.why)
        return outcome

    def fixed(self, level: Level, locked: Mask) -> Mask:
        """The cells that no tool may change: those locked, and the walls round a box."""
        border = level.mask(WALL) & self.puzzle.walled
        border[1:-1, 1:-1] = False
        return locked | border


def varied(
    mutate: Callable[[Level, Outcome, Random], Level], level: Level, outcome: Outcome, fixed: Mask, rng: Random
) -> Level:
    """The level itself, if a few draws bring no change that is allowed."""
    for _ in range(20):
        variant = mutate(level, outcome, rng)
        changed = variant.packed != level.packed if level.layers or variant.layers else variant.grid != level.grid
        if (changed.any() or variant.lists != level.lists) and not (changed & fixed).any():
            return variant
    return level
