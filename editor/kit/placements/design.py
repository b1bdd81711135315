"""What the design tools need to know about any puzzle of placements."""

from collections.abc import Iterator
from functools import partial
from random import Random

from editor.engine.jobs import Job, reported_as
from editor.kit.boards import changed_near, scattered
from editor.kit.design_part import DesignPart, Tally
from editor.kit.paths import COUNTING
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import counted
from editor.kit.puzzle import Puzzle
from editor.model.level import Cell, Level
from editor.model.outcome import Outcome, Placement, Plan


def general_design(puzzle: Puzzle, definition: type[PlacementRules]) -> DesignPart:
    def tally(level: Level, outcome: Outcome) -> Job[Tally]:
        best = yield from reported_as(counted(definition(level).solve()), COUNTING)
        assert best is not None
        return Tally(best.ways, not best.is_unbeatable, lambda index: _nth(best.listed(), index))

    def mutate(level: Level, outcome: Outcome, rng: Random) -> dict[Cell, str]:
        return changed_near(puzzle, level, [cell for cell, _ in outcome.placement], rng)

    return DesignPart(tally=tally, scatter=partial(scattered, puzzle), mutate=mutate, ignores_pockets=False)


def _nth(placements: Iterator[Placement], index: int) -> Job[Plan]:
    for passed in range(1, index + 1):
        next(placements)
        if passed % 2048 == 0:
            yield COUNTING
    return Plan.putting(next(placements))
