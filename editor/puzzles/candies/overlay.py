"""Tilts as scenes: numbered arrows, and the candies sliding along them."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from editor.model.colours import Colour
from editor.model.level import Cell, Level
from editor.model.scene import (
    ARROW,
    DASHED_ARROW,
    Badges,
    Layer,
    Pieces,
    Points,
    Scene,
    Strokes,
    points,
)
from editor.puzzles.candies import rules
from editor.puzzles.candies.arrows import MOST_SHOWN, RED, Arrow, ring_places
from editor.puzzles.candies.rules import Position

COLOURS: tuple[Colour, Colour] = ("red", "blue")
SYMBOLS = rules.RED + rules.BLUE
# Of a run too long to show whole: the steps shown at once, and how many of them are behind the current one.
NEARBY, _BEHIND = 6, 3


def shown_at_once(count: int) -> int:
    return max(1, count) if count <= MOST_SHOWN else NEARBY


class Diagram:
    """The arrows of a few steps, kept clear of the pieces that stand on the board."""

    def __init__(self, steps: Sequence[list[Arrow]], pieces: Collection[Cell], first_number: int = 1) -> None:
        self._arrows = [arrow for arrows in steps for arrow in arrows]
        self._ends = points([arrow.ends(pieces) for arrow in self._arrows], 4)
        self._rings = ring_places(self._arrows, self._ends, pieces)
        self._first_number = first_number

    def layers(
        self, opacity: Callable[[int], float] = lambda step: 1.0, candies: Sequence[Pieces] = ()
    ) -> tuple[Layer, ...]:
        """`opacity` is by step. A number fades while one of `candies` passes under it."""
        layers: list[Layer] = []
        for arrow, ends in zip(self._arrows, self._ends, strict=True):
            colour, strength = COLOURS[arrow.candy], opacity(arrow.step)
            layers.append(Strokes(ARROW if arrow.candy == RED else DASHED_ARROW, colour, points(ends, 4), strength))
            if (ring := self._rings.get(arrow)) is not None:
                number = [arrow.step + self._first_number]
                # A faint ring would let its arrow show through the number, so it turns grey instead.
                colour = colour if strength > 0.5 else "muted"
                layers.append(Badges("ring", colour, points(ring), number, opacity=_clear(ring, candies)))
        return tuple(layers)


def _clear(ring: Points, candies: Sequence[Pieces]) -> float:
    nearest = min((math.dist(ring, candy.at[0]) for candy in candies), default=1.0)
    return min(1.0, max(0.0, (nearest - 0.2) / 0.2))


def sliding(level: Level, before: Position, after: Position, fraction: float) -> tuple[Pieces, ...]:
    """The candies part of the way through a tilt. Both have one speed, so each stops when it meets something."""
    distances = [math.dist(start, end) for start, end in zip(before, after, strict=True)]
    if not any(distances):
        return standing(level, after)
    drop = max(0.8, max(distances) / 5)  # shrinking into the hole lasts as long as sliding this far
    falls = [rules.is_out(level, end) for end in after]
    travelled = fraction * max(far + drop * fell for far, fell in zip(distances, falls, strict=True) if far)
    candies = []
    for candy, (start, end, distance) in enumerate(zip(before, after, distances, strict=True)):
        share = min(1.0, travelled / distance) if distance else 1.0
        scale = min(1.0, 1 - (travelled - distance) / drop) if falls[candy] else 1.0
        if scale > 1e-6 and not rules.is_out(level, start):
            at = points([a + (b - a) * share for a, b in zip(start, end, strict=True)])
            candies.append(Pieces("disc", COLOURS[candy], at, SYMBOLS[candy], scale))
    return tuple(candies)


def standing(level: Level, position: Position) -> tuple[Pieces, ...]:
    return tuple(
        Pieces("disc", colour, points(cell), symbol)
        for colour, cell, symbol in zip(COLOURS, position, SYMBOLS, strict=True)
        if not rules.is_out(level, cell)
    )


class Film:
    """A run of tilts from the opening position, as a still and at any moment."""

    def __init__(self, level: Level, trail: Sequence[Position], steps: Sequence[list[Arrow]]) -> None:
        self._level, self._trail, self._steps = level, trail, steps
        self._hole = level.find(rules.HOLE)
        self._shown = shown_at_once(len(steps))
        self._around = lru_cache(maxsize=4)(self._diagram_around)

    def still(self) -> Scene:
        return Scene(Diagram(self._steps[: self._shown], {self._hole, *self._trail[0]}).layers())

    def at(self, moment: float) -> Scene:
        moment = min(max(moment, 0.0), len(self._steps))
        current = max(0, math.ceil(moment) - 1)
        candies = sliding(self._level, self._trail[current], self._trail[current + 1], moment - current)

        def opacity(step: int) -> float:
            return 1.0 if step == current else 0.55 if step < current else 0.25

        return Scene((*self._around(current).layers(opacity, candies), *candies), lifted=SYMBOLS)

    def _diagram_around(self, current: int) -> Diagram:
        first = max(0, min(current - _BEHIND, len(self._steps) - self._shown))
        pieces = {self._hole, *self._trail[current + 1], *(self._trail[0] if current == 0 else ())}
        return Diagram(self._steps[first : first + self._shown], pieces)
