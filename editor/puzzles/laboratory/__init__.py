"""Laboratory: build a few walls so that the virus reaches as little as possible."""

from random import Random
from typing import TYPE_CHECKING

from editor.kit.art import star
from editor.kit.judge import Judge, Notation
from editor.kit.placements.puzzle import PlacementsPuzzle
from editor.kit.puzzle import Rule
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg, plural
from editor.model.tiles import Figure, Tile
from editor.puzzles.laboratory.rules import PLAGUE, VIRUS, Walling

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart

_SPIKY = (star(PLAGUE, 10, 0.24, 0.45), Figure("disc", PLAGUE, 0.92))


def _limits(level: Level) -> Message | None:
    if not 2 <= level.count(VIRUS) <= 10:
        return msg("its boards have 2 to 10 viruses")
    return msg("its boards have at least 3 empty cells") if level.count(EMPTY) < 3 else None


class _Laboratory(PlacementsPuzzle):
    def stock(self, cells: int, rng: Random) -> str:
        return VIRUS * rng.choice((2, 2, 2, 3, 4))

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.laboratory.checks import extended

        return extended(super().checks(judge))


PUZZLE = _Laboratory(
    id="laboratory",
    name=msg("Laboratory"),
    goal=msg("Place the new walls so that the virus leaves the most empty cells clean."),
    pieces=(Tile(VIRUS, msg("Virus"), "disc", PLAGUE, art=_SPIKY),),
    rules=(Rule("walls", msg("New walls"), msg("Exactly this many new walls are placed."), 3, highest=10),),
    judges=(
        Judge(
            "boj14502",
            msg("Baekjoon 14502"),
            Notation({"0": EMPTY, "1": WALL, "2": VIRUS}),
            "spaced",
            sides=(3, 8),
            rules={"walls": 3},
            limits=_limits,
            problem="연구소",
        ),
    ),
    definition=Walling,
    measure=lambda count: plural("{n:,} clean cell", "{n:,} clean cells", count),
    example="first-outbreak.grid",
    default_size=(7, 7),
    max_side=64,
)
