"""Shapes and marks that several puzzles draw with."""

import math

from editor.model.arrays import np
from editor.model.colours import Colour
from editor.model.level import WALL, Level, Mask
from editor.model.messages import msg
from editor.model.scene import Points, Tint, points
from editor.model.tiles import Figure, Tile

START_TILE = Tile("S", msg("Start"), "disc", "green", single=msg("start"))
FINISH_TILE = Tile("F", msg("Finish"), "square", "ink", single=msg("finish"))


def polygon(colour: Colour, *corners: tuple[float, float], scale: float = 1.0) -> Figure:
    return Figure("polygon", colour, scale, corners)


def star(colour: Colour, tips: int, inner: float, outer: float) -> Figure:
    rays = ((math.pi * index / tips, inner if index % 2 else outer) for index in range(2 * tips))
    return polygon(colour, *((-math.cos(angle) * radius, math.sin(angle) * radius) for angle, radius in rays))


def beside(cells: Mask) -> Mask:
    padded = np.pad(cells, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def walls_round(level: Level, cells: Mask) -> Tint:
    return Tint("red", beside(cells) & ~cells & level.mask(WALL), 0.3, "×")


def straightened(spots: Points) -> Points:
    """The lines through some points, with those that go straight on joined up."""
    if len(spots) < 2:
        return points((), 4)
    steps = np.diff(spots, axis=0)
    bends = spots[np.concatenate(([True], (steps[1:] != steps[:-1]).any(axis=1), [True]))]
    return np.hstack((bends[:-1], bends[1:]))
