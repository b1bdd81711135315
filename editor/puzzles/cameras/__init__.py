"""Cameras: turn each camera so that the fewest cells stay unseen."""

from random import Random

from editor.kit import Columns, Grid, Level, Line, Rows, define, msg, online_judge, plural
from editor.kit.puzzle import Parts, later
from editor.model.level import EMPTY, WALL
from editor.model.messages import Message
from editor.model.tiles import Tile
from editor.puzzles.cameras.rules import KINDS, TURNS, Watching, art_of

_NAMES = (msg("One way"), msg("Opposite"), msg("Corner"), msg("Three"), msg("All four"))


def _limits(level: Level) -> Message | None:
    return msg("its boards have at most 8 cameras") if sum(map(level.count, KINDS)) > 8 else None


def _stock(cells: int, rng: Random) -> str:
    most = max(1, min(8, cells // 3))
    return "".join(rng.choices("111223333445", k=rng.randint((most + 1) // 2, most)))


PUZZLE = define(
    Watching,
    id="cameras",
    name=msg("Cameras"),
    group="placements",
    goal=msg("Turn the cameras so that the fewest empty cells stay unseen. Only walls block their sight."),
    about=msg(
        "Each camera may be turned by quarters. Kind 1 looks one way, 2 two opposite ways, 3 round a corner, 4 three "
        "ways and 5 all four. Sight runs on until a wall, and passes other cameras. The answer counts the empty cells "
        "that none sees."
    ),
    pieces=tuple(
        Tile(kind, name, "disc", "ink", art=art_of(TURNS[kind][0])) for kind, name in zip(KINDS, _NAMES, strict=True)
    ),
    judges=[
        online_judge(
            "boj15683",
            Line(Rows(1, 8), Columns(1, 8)),
            Grid({"0": EMPTY, "6": WALL}),
            objection=_limits,
            title=msg("Baekjoon 15683"),
            problem="감시",
        )
    ],
    unit=lambda count: plural("{n:,} unseen cell", "{n:,} unseen cells", count),
    most_a_cell=1,
    example="first-watch.grid",
    size=(6, 6),
    max_side=64,
    parts=Parts(stock=_stock, is_quick=True, checks=later("editor.puzzles.cameras.checks:extended")),
)
