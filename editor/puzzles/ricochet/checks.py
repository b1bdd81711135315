"""What Ricochet adds to the kit's boards and mistakes."""

from collections.abc import Callable
from functools import partial
from itertools import product
from operator import itemgetter

from editor.kit import remedies
from editor.kit.check_part import CheckPart, Mistake
from editor.kit.moves.mistakes import cheapest, orders, playing_by
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import msg
from editor.puzzles.ricochet.rules import GOAL, ROBOT, Sliding


class _StopsInPassing(Sliding):
    def move(self, state: Cell, key: str) -> Cell | None:
        after = super().move(state, key)
        return self.level.find(GOAL) if after and self.passes_goal(state, after) else after


class _MarksPassed(Sliding):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._passed: set[tuple[int, ...]] = {self.start()}

    def move(self, state: Cell, key: str) -> Cell | None:
        if (after := super().move(state, key)) is None:
            return None
        is_marked = after in self._passed
        self._passed.update(product(*(range(min(ends), max(ends) + 1) for ends in zip(state, after, strict=True))))
        return None if is_marked else after


def _as_a_square(level: Level, side_of: Callable[[Cell], int]) -> int | None:
    """Some languages read past the end of a row without complaint, and find no wall there."""
    side = side_of(level.shape)
    square = Level(level.puzzle, tuple(row.ljust(side, EMPTY)[:side] for row in level.rows[:side]))
    return cheapest(Sliding, square) if square.count(ROBOT) and square.count(GOAL) else None


_AT_REST = msg(
    "Slide to the wall or the edge first, looking at nothing else. Test for the goal and mark as visited only"
    " the cell where the robot stops."
)

MISTAKES = (
    Mistake(
        "stops-in-passing",
        msg("Sliding over the goal is taken for a win, but the robot must come to rest there."),
        playing_by(_StopsInPassing),
        _AT_REST,
    ),
    Mistake(
        "marks-passed",
        msg("Cells that the robot slides over are marked as visited."),
        tuple(partial(cheapest, _MarksPassed, keys=keys) for keys in orders(Sliding)),
        _AT_REST,
    ),
    Mistake(
        "assumed-square",
        msg("The board is taken to be square."),
        tuple(partial(_as_a_square, side_of=side_of) for side_of in (min, itemgetter(0))),
        remedies.TWO_SIDES,
    ),
)


def extended(general: CheckPart) -> CheckPart:
    return general.extended(__file__, MISTAKES, "R.G/.../...", "RG./.../...", "R##/###/##G", "R../.G./...")
