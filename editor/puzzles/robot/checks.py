"""What Long Robot adds to the kit's boards and mistakes."""

from dataclasses import replace

from editor.kit.check_part import CheckPart, Mistake
from editor.kit.moves.mistakes import forgetting, playing_by, without
from editor.model.level import Cell
from editor.model.messages import msg
from editor.puzzles.robot.rules import FINISH, TURNS, Robot, Steering


class _DiagonalUnchecked(Steering):
    def swept(self, state: Robot, key: str) -> tuple[Robot, tuple[Cell, ...]]:
        after, _ = super().swept(state, key)
        return after, after


class _NoSideways(Steering):
    def move(self, state: Robot, key: str) -> Robot | None:
        after = super().move(state, key)
        return after if after and set(after) & set(state) else None


class _WithAFront(Steering):
    """The ends keep their order, and only one of them arrives."""

    front = 1

    def swept(self, state: Robot, key: str) -> tuple[Robot, tuple[Cell, ...]]:
        after, needed = super().swept(state, key)
        is_reversed = key in TURNS and after[TURNS[key][0]] != state[TURNS[key][0]]
        return Robot(after.second, after.first) if is_reversed else after, needed

    def won(self, state: Robot) -> bool:
        return self.level.at(state[self.front]) == FINISH


class _WithARear(_WithAFront):
    front = 0


_EIGHT = msg(
    "From each position try four shifts, and a turn either way about each end. A turn to one side needs both "
    "cells on that side free."
)
_UNORDERED = msg(
    "Keep the robot as a sorted pair of cells, and mark that pair as visited. It has arrived when either of "
    "them is the finish."
)

MISTAKES = (
    Mistake(
        "diagonal-unchecked",
        msg("A turn is allowed although the diagonal cell that it sweeps is a wall."),
        playing_by(_DiagonalUnchecked),
        _EIGHT,
    ),
    Mistake(
        "one-pivot", msg("The robot turns about only one of its two cells."), without(Steering, "ZC", "QE"), _EIGHT
    ),
    Mistake(
        "no-sideways",
        msg("The robot shifts only along its length, though it can go sideways too."),
        playing_by(_NoSideways),
        _EIGHT,
    ),
    Mistake(
        "no-orientation",
        msg("Only one cell is marked as visited, though which way the robot lies matters too."),
        forgetting(Steering, "second") + forgetting(Steering, "first"),
        _UNORDERED,
    ),
    Mistake(
        "one-end",
        msg("Only one end is tested for arrival, though either will do."),
        playing_by(_WithAFront, _WithARear),
        _UNORDERED,
    ),
)


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.extended(__file__, MISTAKES),
        effort=lambda level: 16 * level.size,
    )
