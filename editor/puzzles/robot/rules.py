"""The rules of Long Robot, and how its moves are drawn.

RR    →    R.      a turn about the left end: it needs the cell that it
..         R.      turns into, and the diagonal one that it sweeps
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import ClassVar, NamedTuple

from editor.engine.jobs import Job
from editor.kit.art import body_of, walls_round
from editor.kit.moves.rules import MoveRules
from editor.model.directions import NAMES, STEPS, neighbour
from editor.model.level import WALL, Cell, Mask
from editor.model.messages import Message, msg
from editor.model.scene import BODY, Layer, Pen, Strokes, Tint, points
from editor.model.tiles import Tile
from editor.puzzles.robot import solver

ROBOT, FINISH = "R", "F"
ROBOT_TILE = Tile(ROBOT, msg("Robot"), "disc", "blue", single=msg("robot"), cells=2)
_ARC = Pen(0.035, 1.2)
# For each turn: which end it is about, and 1 if it is clockwise.
TURNS = {"Q": (0, -1), "E": (0, 1), "Z": (1, -1), "C": (1, 1)}
_MOST_TRACED = 400  # moves whose turns a still shows


class Robot(NamedTuple):
    """It has no front, so its top or left cell always comes first."""

    first: Cell
    second: Cell


class Steering(MoveRules[Robot]):
    moves: ClassVar[Mapping[str, str | Message]] = {
        **NAMES,
        "Q": msg("↺ Pivot top/left"),
        "E": msg("↻ Pivot top/left"),
        "Z": msg("↺ Pivot bottom/right"),
        "C": msg("↻ Pivot bottom/right"),
    }
    numbered = False
    no_way = "no_route", msg("The robot cannot get to the finish.")
    no_way_note = msg("The tinted cells are all that it can cover. It has no room to shift or turn any further.")

    def start(self) -> Robot:
        return Robot(*self.level.find_all(ROBOT))

    def move(self, state: Robot, key: str) -> Robot | None:
        after, needed = self.swept(state, key)
        return None if WALL in map(self.level.at, needed) else after

    def why_not(self, state: Robot, key: str) -> Message | None:
        if key in STEPS:
            return None
        end, _ = self.swept(state, key)[1]
        if self.level.at(end) != WALL:
            return msg("That turn would sweep a wall in the diagonal cell.")
        return (
            msg("That turn would end in a wall.") if self.level.holds(end) else msg("That turn would leave the board.")
        )

    def swept(self, state: Robot, key: str) -> tuple[Robot, tuple[Cell, ...]]:
        """Where a move leads, and the cells that it needs: for a turn, the one it ends on and the diagonal one."""
        if key in STEPS:
            after = Robot(neighbour(state.first, key), neighbour(state.second, key))
            return after, after
        end, clockwise = TURNS[key]
        pivot, tip = state[end], state[1 - end]
        down, right = clockwise * (tip[1] - pivot[1]), clockwise * (pivot[0] - tip[0])
        new = pivot[0] + down, pivot[1] + right
        return Robot(min(pivot, new), max(pivot, new)), (new, (tip[0] + down, tip[1] + right))

    def won(self, state: Robot) -> bool:
        return FINISH in map(self.level.at, state)

    def where(self, state: Robot) -> Mapping[str, Iterable[Cell]]:
        return {ROBOT: state}

    def solve(self, start: Robot) -> Job[str | Mask]:
        return solver.steer(self, start, FINISH)

    def solution(self, trail: Iterable[Robot], moves: str) -> list[tuple[Cell, ...]]:
        return [tuple(state) for state in trail]

    def spot(self, state: Robot) -> tuple[float, float]:
        return (state.first[0] + state.second[0]) / 2, (state.first[1] + state.second[1]) / 2

    def summary(self, trail: Sequence[Robot]) -> Message:
        return msg("The fewest possible. The line follows the robot's middle, and each arc is a turn.")

    def event(self, before: Robot, after: Robot, origin: int) -> Message:
        first, second = (f"({row + origin}, {column + origin})" for row, column in after)
        return msg("to {first} and {second}", first=first, second=second)

    def figures(self, before: Robot, after: Robot, fraction: float) -> Sequence[Layer]:
        if turn := _turn(before, after):
            ends = points((turn[0], _tip(*turn, fraction)))
        else:
            ends = points(before) + (points(after) - points(before)) * fraction
        return body_of(ROBOT_TILE, ends)

    def backdrop(self, trail: Sequence[Robot], moment: float) -> Iterator[Layer]:
        return self._turns(trail[max(0, math.ceil(moment) - 1) : math.ceil(moment) + 1])

    def overview(self, trail: Sequence[Robot]) -> Iterator[Layer]:
        yield Strokes(BODY._replace(is_raised=False), "blue", points(trail[-1], 4), 0.3)
        yield from self._turns(trail[: _MOST_TRACED + 1])

    def _turns(self, trail: Sequence[Robot]) -> Iterator[Layer]:
        """The arc of each, over the diagonal cell that it sweeps."""
        turns = [turn for pair in pairwise(trail) if (turn := _turn(*pair))]
        diagonals = ((old[0] + new[0] - pivot[0], old[1] + new[1] - pivot[1]) for pivot, old, new in turns)
        yield Tint("amber", self.level.mask_of(diagonals), 0.16)
        arcs = [(*_tip(*turn, part / 8), *_tip(*turn, (part + 1) / 8)) for turn in turns for part in range(8)]
        yield Strokes(_ARC, "amber", points(arcs, 4))
        yield Strokes(_ARC, "amber", points([(*pivot, *tip) for pivot, *tips in turns for tip in tips], 4), 0.45)

    def barrier(self, reached: Mask) -> Iterator[Layer]:
        yield walls_round(self.level, reached)

    def page(self, state: Robot) -> Message:
        return msg("Lying along a row") if state.first[0] == state.second[0] else msg("Lying along a column")


def _turn(before: Robot, after: Robot) -> tuple[Cell, Cell, Cell] | None:
    """The pivot, and the other end before and after."""
    if (before.first[0] == before.second[0]) == (after.first[0] == after.second[0]):
        return None
    (pivot,) = set(before) & set(after)
    return pivot, before[before.first == pivot], after[after.first == pivot]


def _tip(pivot: Cell, old: Cell, new: Cell, fraction: float) -> tuple[float, ...]:
    cos, sin = math.cos(fraction * math.pi / 2), math.sin(fraction * math.pi / 2)
    return tuple(centre + (a - centre) * cos + (b - centre) * sin for centre, a, b in zip(pivot, old, new, strict=True))
