"""Cameras: turn each camera so that the fewest cells stay unseen."""

from random import Random
from typing import TYPE_CHECKING

from editor.kit.judge import Judge, Notation
from editor.kit.placements.puzzle import PlacementsPuzzle
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg, plural
from editor.model.tiles import Tile
from editor.puzzles.cameras.rules import KINDS, TURNS, Watching, art_of

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart

_NAMES = (msg("One way"), msg("Opposite"), msg("Corner"), msg("Three"), msg("All four"))


def _limits(level: Level) -> Message | None:
    return msg("its boards have at most 8 cameras") if sum(map(level.count, KINDS)) > 8 else None


class _Cameras(PlacementsPuzzle):
    def stock(self, cells: int, rng: Random) -> str:
        most = max(1, min(8, cells // 3))
        return "".join(rng.choices("111223333445", k=rng.randint((most + 1) // 2, most)))

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.cameras.checks import extended

        return extended(super().checks(judge))


PUZZLE = _Cameras(
    id="cameras",
    name=msg("Cameras"),
    goal=msg("Turn the cameras so that the fewest empty cells stay unseen. Only walls block their sight."),
    pieces=tuple(
        Tile(kind, name, "disc", "ink", art=art_of(TURNS[kind][0])) for kind, name in zip(KINDS, _NAMES, strict=True)
    ),
    judges=(
        Judge(
            "boj15683",
            msg("Baekjoon 15683"),
            Notation({"0": EMPTY, "6": WALL} | {kind: kind for kind in KINDS}),
            "spaced",
            sides=(1, 8),
            limits=_limits,
            problem="감시",
        ),
    ),
    definition=Watching,
    measure=lambda count: plural("{n:,} unseen cell", "{n:,} unseen cells", count),
    example="first-watch.grid",
    default_size=(6, 6),
    max_side=64,
)
