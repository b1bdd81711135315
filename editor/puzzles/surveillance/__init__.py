"""Surveillance: place obstacles so that no teacher sees a student."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.engine.jobs import Job
from editor.kit.judge import Judge
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.placements.puzzle import PlacementsPuzzle
from editor.kit.puzzle import Rule
from editor.kit.search import listed
from editor.model.level import WALL, Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome, Placement
from editor.model.tiles import Tile
from editor.puzzles.surveillance import judges, kernels, rules, solver
from editor.puzzles.surveillance.blocking import Blocking

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


class _Surveillance(PlacementsPuzzle):
    """There may be 100,000 obstacles, so its plan is an array, and all that reads one is its own."""

    def search(self, level: Level) -> Job[Outcome]:
        return solver.search(level)

    def verify(self, level: Level, outcome: Outcome) -> bool:
        return rules.verify(level, outcome)

    def solution(self, level: Level, outcome: Outcome) -> list[Cell]:
        return listed(outcome.cells)

    def puts(self, outcome: Outcome) -> Placement:
        return tuple((cell, WALL) for cell in listed(outcome.cells[: outcome.best]))

    def kernels(self) -> ModuleType:
        return kernels

    def explain(self) -> ExplainPart:
        from editor.puzzles.surveillance import explain

        return explain

    def play(self) -> PlayPart:
        from editor.puzzles.surveillance import play

        return play

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.surveillance.checks import CHECKS

        return CHECKS

    def design(self) -> "DesignPart":
        from editor.puzzles.surveillance.design import DESIGN

        return DESIGN


PUZZLE = _Surveillance(
    id="surveillance",
    name=msg("Surveillance"),
    goal=msg("Place the obstacles so that no teacher sees a student along a row or a column."),
    pieces=(
        Tile(rules.TEACHER, msg("Teacher"), "square", "red"),
        Tile(rules.STUDENT, msg("Student"), "disc", "green"),
    ),
    rules=(Rule("obstacles", msg("Obstacles"), msg("Exactly this many new obstacles are placed."), default=3),),
    judges=judges.JUDGES,
    definition=Blocking,
    measure=rules.obstacles,
    default_size=(6, 6),
    example="first-corridor.grid",
)
