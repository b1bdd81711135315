"""Patterns of ground and random picks from which puzzles build new levels."""

import threading
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from editor.model.level import EMPTY, WALL, Cell, Level, Mask


class _Source(threading.local):
    """Seeding a generator again is many times as quick as making one."""

    def __init__(self) -> None:
        self.generator = np.random.RandomState(0)


_source = cache(_Source)  # made when first wanted, since numpy.random is slow to load


def noise(shape: tuple[int, ...], rng: Random) -> NDArray[np.float64]:
    """Uniform numbers from 0 to 1. Unlike NumPy's newer generators, this one is the same in every release."""
    generator = _source().generator
    generator.seed(rng.getrandbits(32))
    return generator.random_sample(shape)


def clouds(shape: Cell, grain: float, rng: Random) -> NDArray[np.float64]:
    """Like noise, but alike in cells that are less than `grain` apart. Those below 0.3 make patches over 30% of it."""
    total = np.zeros(shape)
    for width, weight in ((grain, 1.0), (grain / 2, 0.4)):
        rows, columns = (np.arange(side) / width + rng.random() for side in shape)
        table = noise((int(rows[-1]) + 2, int(columns[-1]) + 2), rng)
        for places in (rows, columns):
            whole, part = places.astype(np.intp), places[:, None] % 1
            table = (table[whole] * (1 - part) + table[whole + 1] * part).T
        total += weight * table
    ranks = np.empty(total.size)
    ranks[total.argsort(axis=None, kind="stable")] = np.arange(total.size) / total.size
    return ranks.reshape(shape)


def any_cell(level: Level, rng: Random) -> Cell:
    return rng.randrange(level.height), rng.randrange(level.width)


def near(cell: Cell, reach: int, rng: Random) -> Cell:
    """Perhaps off the board."""
    return cell[0] + rng.randint(-reach, reach), cell[1] + rng.randint(-reach, reach)


def toggled(level: Level, *cells: Cell) -> dict[Cell, str]:
    """The changes that toggle a wall in each of these cells that is on the board and holds no piece."""
    opposite = {EMPTY: WALL, WALL: EMPTY}
    return {cell: opposite[level.at(cell)] for cell in cells if level.holds(cell) and level.at(cell) in opposite}


def with_walls(level: Level, walls: Mask) -> Level:
    grid = level.grid.copy()
    grid[walls & level.mask(EMPTY)] = ord(WALL)
    return level.with_grid(grid)


def with_switchbacks(blank: Level, effort: float, rng: Random) -> Level:
    """Diagonal walls between the top left and the bottom right, each with one gap.

    The staircase between two walls turns at every cell. The gaps lie to alternate sides, and the greater
    the effort, from 0 to 1, the more walls there are and the further out their gaps.

        ..#..#
        .#..#.
        ...#..
    """
    (height, width), walls = blank.shape, np.zeros(blank.shape, np.bool_)
    side = rng.choice((-1, 1))
    for diagonal in range(rng.randint(2, 4), height + width - 3, 3):
        rows = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        chance, spread = rng.random(), rng.random()
        if chance < 2 * effort:
            reach = min(1.0, effort * (1 + spread))
            rows = np.delete(rows, round((len(rows) - 1) * (1 + side * reach) / 2))
            walls[rows, diagonal - rows] = True
            side = -side
    return with_walls(blank, walls)
