"""Long Robot: shift and turn a robot of two cells until it reaches the finish."""

from dataclasses import replace
from typing import TYPE_CHECKING

from editor.kit import Grid, define, msg, online_judge, plural
from editor.kit.art import FINISH_TILE
from editor.kit.puzzle import Parts, later
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message
from editor.puzzles.robot.rules import FINISH, ROBOT, ROBOT_TILE, Steering

if TYPE_CHECKING:
    from editor.kit.design_part import DesignPart

_ENDS = {ROBOT: [(0, 0), (0, 1)], FINISH: [(-1, -1)]}


def _design(general: "DesignPart") -> "DesignPart":
    from editor.kit.design_part import outside

    def objection(blank: Level, target: int) -> Message | None:
        """A move takes its leading end one cell on at most, and there are fewer than two positions a cell."""
        return outside(range(max(0, sum(blank.shape) - 3), 2 * blank.size), PUZZLE.measure, target)

    return replace(general, objection=objection)


PUZZLE = define(
    Steering,
    id="robot",
    name=msg("Long Robot"),
    group="paths",
    goal=msg("Shift and turn the robot until either end covers the finish, in the fewest moves."),
    about=msg(
        "The robot covers two cells. A move shifts it by one cell, or turns it a quarter about either end. To turn, "
        "both the cell that it turns into and the diagonal one that it sweeps must be free. Either end may reach the "
        "finish."
    ),
    pieces=(ROBOT_TILE, FINISH_TILE),
    judges=[
        online_judge(
            "programmers60063",
            Grid({"0": EMPTY, "1": WALL}, fixed=_ENDS, sides=(5, 100), square=True),
            function=True,
            needs_solution=msg("its boards always have a route"),
            title=msg("Programmers 60063"),
            problem="블록 이동하기",
        )
    ],
    unit=lambda count: plural("{n:,} move", "{n:,} moves", count),
    example="first-turn.grid",
    size=(7, 7),
    max_side=256,
    parts=Parts(is_quick=True, design=_design, checks=later("editor.puzzles.robot.checks:extended")),
)
