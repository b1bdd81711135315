"""What Laboratory adds to the kit's boards and mistakes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import comb

from editor.kit import remedies
from editor.kit.check_part import CheckPart, Mistake
from editor.kit.placements.mistakes import best, placing, playing_by
from editor.kit.rules import Placed
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import msg
from editor.model.outcome import Put
from editor.puzzles.laboratory.rules import Walling


def _first_try_only(level: Level) -> int:
    """What the first try has flooded stays so, and no later one does better."""
    return placing(Walling(level), dict.fromkeys(level.find_all(EMPTY)[: level.rules["walls"]], WALL))


def _with_fewer(level: Level, at_most: bool) -> int | None:
    counts = range(level.rules["walls"] + 1) if at_most else [level.rules["walls"] - 1]
    return max(best(Walling, level.with_rules({"walls": count})) or 0 for count in counts)


class _ColumnNotRestarted(Walling):
    def allowed(self, placed: Placed) -> bool:
        return all(one[1] <= other[1] for one, other in pairwise(sorted(placed)))


class _ColumnPassed(Walling):
    def allowed(self, placed: Placed) -> bool:
        return all(one[1] < other[1] for one, other in pairwise(sorted(placed)))


class _OnlyBeside(Walling):
    def choices(self) -> Iterator[Put]:
        cells = self.board.beside(self.viruses | self.board.holding(WALL)) & self.empty
        return ((cell, WALL) for cell in self.board.cells(cells if cells.bit_count() >= self.count() else self.empty))


MISTAKES = (
    Mistake(
        "not-restored",
        msg("The board is not restored after a try, so the next one starts flooded."),
        (_first_try_only,),
        remedies.FRESH_COPY,
    ),
    Mistake(
        "column-not-restarted",
        msg("The loop for the next wall keeps the last wall's column on later rows too, and so skips placements."),
        playing_by(_ColumnNotRestarted, _ColumnPassed),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "fewer-walls",
        msg("Fewer than three walls are placed, but all three must be."),
        tuple(partial(_with_fewer, at_most=at_most) for at_most in (True, False)),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "only-beside",
        msg("Walls are tried only beside a virus or a wall, but the best may stand in the open."),
        playing_by(_OnlyBeside),
        remedies.EVERY_COMBINATION,
    ),
)


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.extended(__file__, MISTAKES, "VV#/###/...", "VVV/VVV/...", "V#V/###/.../...", "V../.../..V"),
        effort=lambda level: comb(level.count(EMPTY), level.rules["walls"]) * level.size,
    )
