"""Fire Escape: get off the board before the fire arrives."""

from random import Random
from types import ModuleType
from typing import TYPE_CHECKING

from editor.kit.judge import Judge, Notation
from editor.kit.moves.puzzle import MovesPuzzle
from editor.model.messages import msg, plural
from editor.model.tiles import Tile
from editor.puzzles.fire import kernels
from editor.puzzles.fire.rules import FIRE, FIRE_TILE, RUNNER, Escaping

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart


class _Fire(MovesPuzzle):
    def stock(self, cells: int, rng: Random) -> str:
        return RUNNER + FIRE * rng.choice((1, 1, 2, 3))

    def kernels(self) -> ModuleType:
        return kernels

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.fire.checks import extended

        return extended(super().checks(judge))


PUZZLE = _Fire(
    id="fire",
    name=msg("Fire Escape"),
    goal=msg("Run off the board in the fewest minutes. Every minute the fire spreads by one cell."),
    pieces=(Tile(RUNNER, msg("Runner"), "disc", "blue", single=msg("runner")), FIRE_TILE),
    judges=(
        Judge(
            "boj4179",
            msg("Baekjoon 4179"),
            Notation({symbol: symbol for symbol in ".#JF"}),
            "unspaced",
            sides=(1, 1000),
            answer=lambda outcome: str(outcome.best) if outcome.solved else "IMPOSSIBLE",
            problem="불!",
        ),
    ),
    definition=Escaping,
    measure=lambda count: plural("{n:,} minute", "{n:,} minutes", count),
    example="first-alarm.grid",
    default_size=(9, 9),
)
