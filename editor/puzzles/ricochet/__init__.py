"""Ricochet: slide a robot from wall to wall until it comes to rest on the goal."""

from typing import TYPE_CHECKING

from editor.kit.art import star
from editor.kit.judge import Judge, Notation
from editor.kit.moves.puzzle import MovesPuzzle
from editor.model.level import EMPTY, WALL
from editor.model.messages import msg, plural
from editor.model.tiles import Figure, Tile
from editor.puzzles.ricochet.rules import GOAL, ROBOT, Sliding

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart

_BUMPERS = (star("ink", 4, 0.2, 0.47), Figure("disc", "blue"))
_TARGET = (Figure("disc", "green", 1.25), Figure("disc", "floor", 1.03), Figure("disc", "green", 0.8))


class _Ricochet(MovesPuzzle):
    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.ricochet.checks import extended

        return extended(super().checks(judge))


PUZZLE = _Ricochet(
    id="ricochet",
    name=msg("Ricochet"),
    goal=msg("Bring the robot to rest on the goal in the fewest slides. Only a wall or the edge stops it."),
    pieces=(
        Tile(ROBOT, msg("Robot"), "disc", "blue", single=msg("robot"), art=_BUMPERS),
        Tile(GOAL, msg("Goal"), "disc", "green", single=msg("goal"), art=_TARGET),
    ),
    judges=(
        Judge(
            "programmers169199",
            msg("Programmers 169199"),
            Notation({".": EMPTY, "D": WALL, "R": ROBOT, "G": GOAL}),
            "list",
            sides=(3, 100),
            problem="리코쳇 로봇",
        ),
    ),
    definition=Sliding,
    measure=lambda count: plural("{n:,} slide", "{n:,} slides", count),
    example="first-bounce.grid",
    max_side=256,
)
