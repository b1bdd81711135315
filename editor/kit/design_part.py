"""What a puzzle tells the design tools. `editor.design` owns the loops."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.engine.jobs import Anytime, Job, at_once
from editor.model.level import Level, Mask
from editor.model.messages import Message, msg
from editor.model.outcome import LEAST_BEST, Outcome, Plan

# For each cell, `best` once the what-if map's change is made there, or one of these. A search is owed for the last two.
Forecast = NDArray[np.int64]
NO_SOLUTION, UNKNOWN, URGENT = LEAST_BEST - 1, LEAST_BEST - 2, LEAST_BEST - 3

COUNT_LIMIT = 1_000_000


class Tally(NamedTuple):
    """Best plans. A count past COUNT_LIMIT, or one that is not `complete`, is a lower bound."""

    found: int
    complete: bool
    # By index, below both `found` and COUNT_LIMIT. The first is the outcome's own.
    plan: Callable[[int], Job[Plan]]


class Find(NamedTuple):
    level: Level
    best: int
    ways: int | None = None

    @property
    def hardness(self) -> float:
        return hardness(self.best, self.ways)


def hardness(best: int, ways: int | None) -> float:
    """The higher the best; or, where the ways to reach it are counted, the fewer those are."""
    return best if ways is None else -math.log(ways)


@dataclass(frozen=True, eq=False)
class Brief:
    """What a hunt for a level is after."""

    start: Level
    fixed: Mask
    target: int | None  # None for the hardest
    seed: int
    steps: int | None  # how many boards to try; None for no end
    fresh: bool  # whether `start` is a blank that only gives the size, or the user's own level

    def merit(self, best: int, ways: int | None = None) -> float:
        return hardness(best, ways) if self.target is None else -abs(best - self.target)


# Its progress holds the best Find so far, and it returns the last. The same brief always gives the same result.
Hunt = Anytime[Find, Find | None]


def outside(answers: range, measure: Callable[[int], Message], target: int) -> Message | None:
    """An objection to a target that is not among the only answers that there can be."""
    if target in answers:
        return None
    if target < answers.start:
        return msg("On a board of this size the answer is at least {least}.", least=measure(answers.start))
    if target > answers[-1]:
        return msg("On a board of this size the answer is never more than {most}.", most=measure(answers[-1]))
    below = target - (target - answers.start) % answers.step
    return msg(
        "No board of this size gives {target}. Try {below:,} or {above:,}.",
        target=measure(target),
        below=below,
        above=below + answers.step,
    )


def nothing_known(level: Level, outcome: Outcome) -> Job[Forecast]:
    return at_once(np.full(level.shape, UNKNOWN, np.int64))


@dataclass(frozen=True, eq=False, kw_only=True)
class DesignPart:
    # For an outcome with a plan.
    tally: Callable[[Level, Outcome], Job[Tally]] | None = None
    # A random, natural board of a blank's size. It need not be solvable.
    scatter: Callable[[Level, Random], Level]
    # A level that has a `best`, with a small random change, or perhaps with none.
    mutate: Callable[[Level, Outcome, Random], Level]
    # For a target, in place of those two. A sample is in any style, sparse or dense, and with a freedom from 0 to 1 its
    # numbers go further past the usual. An adjustment may also raise or lower a number, and add or remove a piece.
    sample: Callable[[Level, float, Random], Level] | None = None
    adjust: Callable[[Level, Outcome, Random], Level] | None = None
    # What can be told about the what-if map without a search for each.
    forecast: Callable[[Level, Outcome], Job[Forecast]] = nothing_known
    # The level with its limit moved, if need be, so that it is solvable with this `best`.
    fitted: Callable[[Level, int], Level] = lambda level, best: level
    # Why no level of a blank's size and rules can have this `best`, where that is easily proved.
    objection: Callable[[Level, int], Message | None] = lambda blank, target: None
    # A board built to a pattern, whose `best` grows with an effort from 0 to 1 for the same random numbers.
    construct: Callable[[Level, float, Random], Level] | None = None
    # Pieces that can all be taken away without changing `best`.
    bystanders: Callable[[Level], Mask] = lambda level: np.zeros(level.shape, np.bool_)
    # Whether empty cells that are sealed off from every piece can be filled without changing `best`.
    ignores_pockets: bool = True
    # How much `best` an annealing step may typically give up.
    temperature: Callable[[Level], float] = lambda level: 0.5
    # A faster hunt than annealing over the solver, for the briefs that it suits.
    hunt: Callable[[Brief], Hunt | None] = lambda brief: None
