"""Boards of any size for timing and testing the solvers: seeded random ones, and shapes that hurt."""

import random

import numpy as np

import editor
from editor.kit import distances
from editor.puzzles import PUZZLES

EMPTY, WALL, TEACHER, STUDENT = b".#TS"


def level_of(puzzle, grid, pieces=(), **rules):
    grid = grid.astype(np.uint8)
    for symbol, cell in dict(pieces).items():
        grid[cell] = ord(symbol)
    return PUZZLES[puzzle].level(()).with_grid(grid).with_rules(rules)


def scattered_walls(side, seed, density=0.2):
    return np.where(np.random.default_rng(seed).random((side, side)) < density, WALL, EMPTY)


def maze(side, seed=0):
    """One route between any two cells, with long corridors. `side` is made odd."""
    rng, rooms = random.Random(seed), (side + 1) // 2
    grid = np.full((2 * rooms - 1,) * 2, WALL)
    grid[::2, ::2] = EMPTY
    unvisited, trail = {(r, c) for r in range(rooms) for c in range(rooms)} - {(0, 0)}, [(0, 0)]
    while trail:
        r, c = trail[-1]
        if doors := [room for room in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if room in unvisited]:
            trail.append(rng.choice(doors))
            unvisited.remove(trail[-1])
            grid[r + trail[-1][0], c + trail[-1][1]] = EMPTY
        else:
            trail.pop()
    return grid


def spiral(side):
    """One corridor from the top left corner, and the cell at its inner end."""
    grid = np.full((side, side), WALL)
    r, c, down, right = 0, 0, 0, 1
    for length in [side - 1, *(n for n in range(side - 1, 0, -2) for _ in range(2))]:
        grid[r + down * np.arange(length + 1), c + right * np.arange(length + 1)] = EMPTY
        r, c, down, right = r + down * length, c + right * length, right, -down
    return grid, (r, c)


def stairs(side):
    """One corridor that turns at nearly every cell as it winds down the board, and its last cell."""
    grid = np.full((side, side), WALL)
    last = (side - 1) // 4 * 4
    for band, top in enumerate(range(0, side - 1, 3)):
        grid[top : top + 2, 0 : last + 1 : 2] = EMPTY
        grid[top + 1, 1:last:4] = grid[top, 3:last:4] = EMPTY
        if band % 2:
            grid[top + 1, last] = WALL
        if band:
            grid[top - 1, last if band % 2 else 0] = EMPTY
    return grid, (top + 1, 0 if band % 2 else last)


def track(grid, finish=(-1, -1), **rules):
    return level_of("racetrack", grid, {"S": (0, 0), "F": finish}, **rules)


def random_track(side, seed):
    grid = scattered_walls(side, seed)
    grid[:3, :3] = grid[-3:, -3:] = EMPTY  # so that there is nearly always a route
    return track(grid)


def box(grid, red, blue, hole):
    return level_of("candies", grid, {"R": red, "B": blue, "O": hole}, max_tilts=0)


def random_box(side, seed, density=0.2):
    grid = np.pad(scattered_walls(side - 2, seed, density), 1, constant_values=WALL)
    return box(grid, *map(tuple, np.random.default_rng(seed).choice(np.argwhere(grid == EMPTY), 3, replace=False)))


def hopeless_box(side, seed=0, density=0.2):
    """No bound sees that this cannot be won, so every pair is searched. In the corner:

    .........   Either candy can stop the other above the shaft, but the hole takes both of them in it.
    #.######.
    #.O#####.
    #.######.
    """
    grid = scattered_walls(side - 2, seed, density)
    grid[:5, :10] = WALL
    grid[0, :9] = grid[:4, 1] = grid[:4, 8] = grid[3, 8:16] = grid[3:12, 15] = grid[3:12, 12] = EMPTY
    grid[2, 15] = grid[3, 16] = grid[12, 12] = WALL
    return box(np.pad(grid, 1, constant_values=WALL), (4, 13), (4, 15), (3, 3))


def hall(side, people, seed=0):
    """Teachers and students at random, less the students who would stand beside a teacher."""
    rng = np.random.default_rng(seed)
    grid = np.full(side * side, EMPTY)
    grid[rng.choice(grid.size, people, replace=False)] = rng.choice([TEACHER, STUDENT], people)
    grid = grid.reshape(side, side)
    near = np.pad(grid == TEACHER, 1)
    grid[(grid == STUDENT) & (near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:])] = EMPTY
    return level_of("surveillance", grid)


def just_enough(level):
    return level.with_rules({"obstacles": editor.solve(level).best})


def lattice(side):
    """Every row's sight line crosses every column's."""
    grid = np.full((side, side), EMPTY)
    grid[0, 1:-1] = grid[1:-1, 0] = TEACHER
    grid[-1, 1:-1] = grid[1:-1, -1] = STUDENT
    return level_of("surveillance", grid)


def chains(side):
    """Diagonal staircases of sight lines, each crossing only the next: one wrong pair shifts a whole chain."""
    rows, columns = np.indices((side, side))
    grid = np.array([EMPTY, EMPTY, TEACHER, WALL, STUDENT])[(rows + columns) % 5]
    return level_of("surveillance", grid)


def random_maze(side, breaks, density, seed):
    grid = scattered_walls(side, seed, density)
    grid[:3, :3] = grid[-3:, -3:] = EMPTY
    return level_of("maze", grid, {"S": (0, 0), "F": (-1, -1)}, breaks=breaks)


def _with_pieces(grid, symbols, seed):
    grid.flat[np.random.default_rng(seed).choice(grid.size, len(symbols), replace=False)] = list(symbols.encode())
    return grid


def burning_hall(side, fires, seed):
    return level_of("fire", _with_pieces(scattered_walls(side, seed), "F" * fires, seed), {"J": (side // 2,) * 2})


def random_rink(side, seed):
    return level_of("ricochet", _with_pieces(scattered_walls(side, seed), "RG", seed))


def random_yard(side, seed):
    grid = scattered_walls(side, seed, 0.12)
    grid[:3, :3] = grid[-3:, -3:] = EMPTY
    grid[0, :2] = ord("R")
    return level_of("robot", grid, {"F": (-1, -1)})


def random_laboratory(side, seed):
    return level_of("laboratory", _with_pieces(scattered_walls(side, seed, seed % 4 / 10), "VV", seed))


def random_office(side, seed):
    """Eight cameras of the kinds that have four turns."""
    kinds = "".join(random.Random(seed).choices("134", k=8))
    return level_of("cameras", _with_pieces(scattered_walls(side, seed, seed % 3 / 10), kinds, seed))


def crate(side, seed, vacant):
    """Twenty ripe tomatoes. A cell that they would never reach is vacant too, so that there is an answer."""
    grid = _with_pieces(scattered_walls(side, seed, vacant), "R" * 20, seed)
    return level_of("tomatoes", np.where(distances(grid == ord("R"), grid != WALL) < 0, WALL, grid))


def archipelago(side, seed):
    return level_of("islands", np.where(scattered_walls(side, seed, 0.5) == WALL, ord("L"), EMPTY))


def toll_road(side, seed, free=0.1):
    """Tolls from 1 to 9, but for this share of 0."""
    rng = np.random.default_rng(seed)
    tolls = rng.integers(1, 10, (side, side)) * (rng.random((side, side)) >= free)
    return level_of("toll", np.full((side, side), EMPTY), {"S": (0, 0), "F": (-1, -1)}).with_numbers(tolls)
