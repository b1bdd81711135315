"""What the design tools need to know about any puzzle of placements."""

from collections.abc import Iterator
from dataclasses import replace

from editor.engine.jobs import Job, reported_as
from editor.kit.design_part import DesignPart, Tally
from editor.kit.general_design import general_design
from editor.kit.paths import COUNTING
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import counted
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.outcome import Outcome, Placement, Plan


def design_of(puzzle: Puzzle, definition: type[PlacementRules]) -> DesignPart:
    def tally(level: Level, outcome: Outcome) -> Job[Tally]:
        best = yield from reported_as(counted(definition(level).solve()), COUNTING)
        assert best is not None
        return Tally(best.ways, not best.is_unbeatable, lambda index: _nth(best.listed(), index))

    general = general_design(puzzle, lambda level, outcome, rng: [cell for cell, _ in outcome.placement])
    return replace(general, tally=tally)


def _nth(placements: Iterator[Placement], index: int) -> Job[Plan]:
    for passed in range(1, index + 1):
        next(placements)
        if passed % 2048 == 0:
            yield COUNTING
    return Plan.putting(next(placements))
