"""Ricochet: slide a robot from wall to wall until it comes to rest on the goal."""

from editor.kit import Figure, Grid, define, msg, online_judge, plural, star
from editor.kit.puzzle import Parts, later
from editor.model.level import EMPTY, WALL
from editor.model.tiles import Tile
from editor.puzzles.ricochet.rules import GOAL, ROBOT, Sliding

_BUMPERS = (star("ink", 4, 0.2, 0.47), Figure("disc", "blue"))
_TARGET = (Figure("disc", "green", 1.25), Figure("disc", "floor", 1.03), Figure("disc", "green", 0.8))


PUZZLE = define(
    Sliding,
    id="ricochet",
    name=msg("Ricochet"),
    group="paths",
    goal=msg("Bring the robot to rest on the goal in the fewest slides. Only a wall or the edge stops it."),
    about=msg(
        "The robot slides up, down, left or right until a wall or the edge stops it. That is one slide, however long. "
        "It must come to rest on the goal: passing over it does not count."
    ),
    pieces=(
        Tile(ROBOT, msg("Robot"), "disc", "blue", single=msg("robot"), art=_BUMPERS),
        Tile(GOAL, msg("Goal"), "disc", "green", single=msg("goal"), art=_TARGET),
    ),
    judges=[
        online_judge(
            "programmers169199",
            Grid({".": EMPTY, "D": WALL}, sides=(3, 100)),
            function=True,
            title=msg("Programmers 169199"),
            problem="리코쳇 로봇",
        )
    ],
    unit=lambda count: plural("{n:,} slide", "{n:,} slides", count),
    most_a_cell=1,
    example="first-bounce.grid",
    max_side=256,
    parts=Parts(is_quick=True, checks=later("editor.puzzles.ricochet.checks:extended")),
)
