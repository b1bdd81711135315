"""Maze: the shortest walk from start to finish, through a few walls at most."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from editor.kit import Columns, Grid, Line, Rows, Value, define, msg, online_judge, plural
from editor.kit.art import FINISH_TILE, START_TILE
from editor.kit.puzzle import Parts, later
from editor.kit.settings import Rule
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message
from editor.puzzles.maze import kernels
from editor.puzzles.maze.rules import FINISH, START, Walking

if TYPE_CHECKING:
    from editor.kit.design_part import DesignPart

_CORNERS = {START: [(0, 0)], FINISH: [(-1, -1)]}
_one_is_open = partial(Grid, {"1": EMPTY, "0": WALL}, fixed=_CORNERS)
_ZERO_IS_OPEN = Grid({"0": EMPTY, "1": WALL}, fixed=_CORNERS, spaced=False)
_LARGE = Rows(1, 1000), Columns(1, 1000)

JUDGES = (
    online_judge(
        "boj2178",
        Line(Rows(2, 100), Columns(2, 100)),
        _one_is_open(spaced=False),
        needs_solution=msg("its boards always have a route"),
        title=msg("Baekjoon 2178"),
        problem="미로 탐색",
    ),
    online_judge(
        "programmers1844",
        _one_is_open(sides=(1, 100)),
        function=True,
        objection=lambda level: msg("its boards have at least two cells") if level.size == 1 else None,
        title=msg("Programmers 1844"),
        problem="게임 맵 최단거리",
    ),
    online_judge(
        "boj2206",
        Line(*_LARGE),
        _ZERO_IS_OPEN,
        settings={"breaks": 1},
        title=msg("Baekjoon 2206"),
        problem="벽 부수고 이동하기",
    ),
    online_judge(
        "boj14442",
        Line(*_LARGE, Value("breaks", 1, 10)),
        _ZERO_IS_OPEN,
        title=msg("Baekjoon 14442"),
        problem="벽 부수고 이동하기 2",
    ),
)


def _design(general: "DesignPart") -> "DesignPart":
    from editor.kit.design_part import outside
    from editor.kit.patterns import with_switchbacks

    def objection(blank: Level, target: int) -> Message | None:
        """A new maze runs from corner to corner, and a detour adds cells in pairs."""
        return outside(range(sum(blank.shape) - 1, blank.size + 1, 2), PUZZLE.measure, target)

    return replace(general, objection=objection, construct=with_switchbacks, temperature=lambda level: 1.5)


PUZZLE = define(
    Walking,
    id="maze",
    name=msg("Maze"),
    group="paths",
    goal=msg("Walk from start to finish over the fewest cells, breaking no more walls than allowed."),
    about=msg(
        "A step goes up, down, left or right. Stepping into a wall breaks it, and only so many breaks are allowed. "
        "The answer counts the cells of the walk, the start and the finish included."
    ),
    pieces=(START_TILE, FINISH_TILE),
    settings=(Rule("breaks", msg("Breaks"), msg("The most walls that the walk may go through."), 0, highest=10),),
    judges=JUDGES,
    unit=lambda count: plural("{n:,} cell", "{n:,} cells", count),
    max_side=1024,
    example="first-maze.grid",
    parts=Parts(
        kernels=kernels,
        is_quick=True,
        checks=later("editor.puzzles.maze.checks:extended"),
        design=_design,
        excuses=lambda level: level.rows == (START,),
    ),
)
