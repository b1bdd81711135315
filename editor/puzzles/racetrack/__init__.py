"""Race Track: the cheapest road when corners cost extra."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.engine.jobs import Job
from editor.kit.art import FINISH_TILE, START_TILE
from editor.kit.judge import Judge
from editor.kit.moves.puzzle import MovesPuzzle
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Rule
from editor.kit.search import listed
from editor.model.level import Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles.racetrack import judges, kernels, rules, solver

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


class _RaceTrack(MovesPuzzle):
    """A track may have a million cells, so its plan is an array, and all that reads one is its own."""

    def search(self, level: Level) -> Job[Outcome]:
        return solver.search(level)

    def verify(self, level: Level, outcome: Outcome) -> bool:
        return rules.verify(level, outcome)

    def solution(self, level: Level, outcome: Outcome) -> list[Cell]:
        return listed(outcome.cells)

    def kernels(self) -> ModuleType:
        return kernels

    def explain(self) -> ExplainPart:
        from editor.puzzles.racetrack import explain

        return explain

    def play(self) -> PlayPart:
        from editor.puzzles.racetrack import play

        return play

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.racetrack.checks import CHECKS

        return CHECKS

    def design(self) -> "DesignPart":
        from editor.puzzles.racetrack.design import DESIGN

        return DESIGN


PUZZLE = _RaceTrack(
    id="racetrack",
    name=msg("Race Track"),
    goal=msg("Build the cheapest road from start to finish. Every corner costs extra."),
    pieces=(START_TILE, FINISH_TILE),
    rules=(
        Rule("straight_cost", msg("Straight cost"), msg("The cost of each link between two cells."), 100, 1, 10**6),
        Rule("corner_cost", msg("Corner cost"), msg("What each right-angle turn costs on top."), 500, 0, 10**6),
    ),
    judges=judges.JUDGES,
    definition=rules.Driving,
    measure=rules.money,
    example="first-road.grid",
)
