"""Maze: the shortest walk from start to finish, through a few walls at most."""

from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from editor.kit.art import FINISH_TILE, START_TILE
from editor.kit.judge import Judge, Notation
from editor.kit.moves.puzzle import MovesPuzzle
from editor.kit.puzzle import Rule
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg, plural
from editor.puzzles.maze import kernels
from editor.puzzles.maze.rules import FINISH, START, Walking

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart

_CORNERS = {START: ((0, 0),), FINISH: ((-1, -1),)}
_ONE_IS_OPEN = Notation({"1": EMPTY, "0": WALL}, implied=_CORNERS)
_breaking = partial(
    Judge, notation=Notation({"0": EMPTY, "1": WALL}, implied=_CORNERS), layout="unspaced", sides=(1, 1000)
)

JUDGES = (
    Judge(
        "boj2178",
        msg("Baekjoon 2178"),
        _ONE_IS_OPEN,
        "unspaced",
        sides=(2, 100),
        rules={"breaks": 0},
        needs_solution=msg("its boards always have a route"),
        problem="미로 탐색",
    ),
    Judge(
        "programmers1844",
        msg("Programmers 1844"),
        _ONE_IS_OPEN,
        "list",
        sides=(1, 100),
        rules={"breaks": 0},
        limits=lambda level: msg("its boards have at least two cells") if level.size == 1 else None,
        problem="게임 맵 최단거리",
    ),
    _breaking("boj2206", msg("Baekjoon 2206"), rules={"breaks": 1}, problem="벽 부수고 이동하기"),
    _breaking("boj14442", msg("Baekjoon 14442"), given=("breaks", range(1, 11)), problem="벽 부수고 이동하기 2"),
)


class _Maze(MovesPuzzle):
    def lacks(self, level: Level) -> Message | None:
        return None if level.rows == (START,) else super().lacks(level)

    def kernels(self) -> ModuleType:
        return kernels

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.maze.checks import extended

        return extended(super().checks(judge))

    def design(self) -> "DesignPart":
        from dataclasses import replace

        from editor.kit.patterns import with_switchbacks

        return replace(super().design(), construct=with_switchbacks, temperature=lambda level: 1.5)


PUZZLE = _Maze(
    id="maze",
    name=msg("Maze"),
    goal=msg("Walk from start to finish over the fewest cells, breaking no more walls than allowed."),
    pieces=(START_TILE, FINISH_TILE),
    rules=(Rule("breaks", msg("Breaks"), msg("The most walls that the walk may go through."), 0, highest=10),),
    judges=JUDGES,
    definition=Walking,
    measure=lambda count: plural("{n:,} cell", "{n:,} cells", count),
    example="first-maze.grid",
)
