"""Shapes and marks that several puzzles draw with."""

import math

from editor.model.arrays import np
from editor.model.colours import Colour
from editor.model.level import WALL, Level, Mask
from editor.model.messages import msg
from editor.model.scene import BODY, Layer, Pieces, Points, Strokes, Tint, points
from editor.model.tiles import Figure, Tile

PIECE_RADIUS = 0.38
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
    steps /= np.maximum(np.abs(steps[:, :1]) + np.abs(steps[:, 1:]), 1e-9)
    bends = spots[np.concatenate(([True], (steps[1:] != steps[:-1]).any(axis=1), [True]))]
    return np.hstack((bends[:-1], bends[1:]))


def short_of_pieces(lines: Points, level: Level, pieces: str) -> Points:
    """A route's lines, which leave clear any of these pieces that it starts or ends on."""
    lines = lines.copy()
    for end, other in ((lines[0, :2], lines[0, 2:]), (lines[-1, 2:], lines[-1, :2])) if len(lines) else ():
        if level.at((round(end[0]), round(end[1]))) in pieces and (length := math.dist(end, other)) > PIECE_RADIUS:
            end += (other - end) * PIECE_RADIUS / length
    return lines


def body_of(tile: Tile, ends: Points) -> tuple[Layer, ...]:
    """A piece that covers two cells, with its letter in the middle."""
    return (
        Strokes(BODY, tile.colour, points(ends, 4)),
        Pieces(tile.shape, tile.colour, ends, art=tile.art),
        Pieces("polygon", tile.colour, points(ends.mean(axis=0)), tile.lettering),
    )
