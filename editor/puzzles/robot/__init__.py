"""Long Robot: shift and turn a robot of two cells until it reaches the finish."""

from typing import TYPE_CHECKING

from editor.kit.art import FINISH_TILE
from editor.kit.judge import Judge, Notation
from editor.kit.moves.puzzle import MovesPuzzle
from editor.model.level import EMPTY, WALL
from editor.model.messages import msg, plural
from editor.puzzles.robot.rules import FINISH, ROBOT, ROBOT_TILE, Steering

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart


class _Robot(MovesPuzzle):
    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.robot.checks import extended

        return extended(super().checks(judge))


PUZZLE = _Robot(
    id="robot",
    name=msg("Long Robot"),
    goal=msg("Shift and turn the robot until either end covers the finish, in the fewest moves."),
    pieces=(ROBOT_TILE, FINISH_TILE),
    judges=(
        Judge(
            "programmers60063",
            msg("Programmers 60063"),
            Notation({"0": EMPTY, "1": WALL}, implied={ROBOT: ((0, 0), (0, 1)), FINISH: ((-1, -1),)}, square=True),
            "list",
            sides=(5, 100),
            needs_solution=msg("its boards always have a route"),
            problem="블록 이동하기",
        ),
    ),
    definition=Steering,
    measure=lambda count: plural("{n:,} move", "{n:,} moves", count),
    example="first-turn.grid",
    default_size=(7, 7),
    max_side=256,
)
