"""Tilts as scenes: numbered arrows, and the candies sliding along them."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from editor.engine.jobs import finish
from editor.model.colours import Colour
from editor.model.level import Cell, Level
from editor.model.scene import (
    ARROW,
    DASHED_ARROW,
    TRAIL,
    Badges,
    Layer,
    Pieces,
    Points,
    Scene,
    Strokes,
    points,
)
from editor.puzzles.candies import rules
from editor.puzzles.candies.arrows import MOST_SHOWN, RED, Arrow, lay_out, ring_places
from editor.puzzles.candies.rules import Position

COLOURS: tuple[Colour, Colour] = ("red", "blue")
SYMBOLS = rules.RED + rules.BLUE
# Of a run too long or too crowded to show whole: the steps brought forward, and how many are behind the current one.
NEARBY, _BEHIND = 4, 2
_ALWAYS_WHOLE, _MOST_ON_A_CELL = 6, 2
_ASIDE = 0.08  # so that routes along the same cells keep their colours


def shown_at_once(trail: Sequence[Position]) -> int:
    count = len(trail) - 1
    if not _ALWAYS_WHOLE < count <= MOST_SHOWN:
        return count if count <= _ALWAYS_WHOLE else NEARBY
    crossings = Counter(cell for before, after in pairwise(trail) for cell in _cells_passed(before, after))
    return NEARBY if max(crossings.values()) > _MOST_ON_A_CELL else count


def _cells_passed(before: Position, after: Position) -> Iterator[Cell]:
    """By either candy, leaving out where it starts."""
    for (row, column), (last_row, last_column) in zip(before, after, strict=True):
        rows, columns = (range(min(ends), max(ends) + 1) for ends in ((row, last_row), (column, last_column)))
        yield from (cell for cell in product(rows, columns) if cell != (row, column))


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


def _merged(slides: Points, side: int) -> Points:
    """The same ground in lines that do not overlap, or a much-used corridor would be drawn darker."""
    lines = []
    low, high = (bound(slides[:, :2], slides[:, 2:]).astype(np.intp) for bound in (np.minimum, np.maximum))
    for along in (0, 1):
        changes = np.zeros((side, side), np.intp)
        np.add.at(changes, (low[:, 1 - along], low[:, along]), 1)
        np.add.at(changes, (low[:, 1 - along], high[:, along]), -1)
        ends = np.argwhere(np.diff(changes.cumsum(axis=1) > 0, axis=1, prepend=False))
        lines.append(points(ends if along else ends[:, ::-1], 4))
    return np.vstack(lines)


class Film:
    """A run of tilts from the opening position, as a still and at any moment."""

    def __init__(self, level: Level, trail: Sequence[Position], steps: Sequence[list[Arrow]], shown: int) -> None:
        self._level, self._trail, self._steps, self._shown = level, trail, steps, shown
        self._hole = level.find(rules.HOLE)
        self._around = lru_cache(maxsize=4)(self._diagram_around)
        places = points([(*red, *blue) for red, blue in trail], 4)
        self._slides = [np.hstack((places[:-1, side], places[1:, side])) for side in (slice(0, 2), slice(2, 4))]
        self._route: tuple[Layer, ...] = ()
        if shown < len(steps):
            self._route = tuple(
                Strokes(TRAIL, colour, _merged(slides, max(level.shape)) + aside)
                for colour, slides, aside in zip(COLOURS, self._slides, (-_ASIDE, _ASIDE), strict=True)
            )

    def excerpt(self, steps: range) -> Scene:
        """The candies stand where these steps find them."""
        trail = self._trail[steps.start : steps.stop + 1]
        arrows = Diagram(finish(lay_out(trail)), {self._hole, *trail[0]}, steps.start + 1).layers()
        if steps.start == 0:
            return Scene((*self._route, *arrows))
        return Scene((*self._route, *arrows, *standing(self._level, trail[0])), lifted=SYMBOLS)

    def step_at(self, cell: Cell) -> int | None:
        """The first in which red passes through, or else blue."""
        for slides in self._slides:
            low, high = np.minimum(slides[:, :2], slides[:, 2:]), np.maximum(slides[:, :2], slides[:, 2:])
            passing = ((low <= cell) & (cell <= high)).all(axis=1) & (low != high).any(axis=1)
            if passing.any():
                return int(passing.argmax())
        return None

    def at(self, moment: float) -> Scene:
        moment = min(max(moment, 0.0), len(self._steps))
        current = max(0, math.ceil(moment) - 1)
        candies = sliding(self._level, self._trail[current], self._trail[current + 1], moment - current)

        def opacity(step: int) -> float:
            return 1.0 if step == current else 0.55 if step < current else 0.25

        return Scene((*self._route, *self._around(current).layers(opacity, candies), *candies), lifted=SYMBOLS)

    def _diagram_around(self, current: int) -> Diagram:
        first = max(0, min(current - _BEHIND, len(self._steps) - self._shown))
        pieces = {self._hole, *self._trail[current + 1], *(self._trail[0] if current == 0 else ())}
        return Diagram(self._steps[first : first + self._shown], pieces)
