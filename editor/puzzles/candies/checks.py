"""Boards for testing solutions of Two Candies."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from editor.kit.check_part import (
    CheckPart,
    Rows,
    cells_with,
    every_orientation,
    put,
    swapped,
    transposed,
    without_column,
    without_row,
)
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles.candies import rules
from editor.puzzles.candies.mistakes import MISTAKES
from editor.puzzles.candies.rules import BLUE, HOLE, RED

_PIECES = RED + BLUE + HOLE
_SMALLEST = ("BRO", "ORB", "OBR", "ROB", "R/O/B", "RO/B.", "RB/.O")
# Popular published solutions are wrong on these.
_NOTORIOUS = ("..BR/.#../..O#", ".O./B#./.../#R#")
# By the fewest tilts that they need: around the limit, and very many.
_LONG_BOARDS = {
    10: "#......./......../#......#/#.O.#.../.....B#./..#..##./.....##./.#R..##.",
    11: "#......./.....#.#/.......#/#.O..##./#.#.B.../R.##.#../##..####/#.#...##",
    101: "..#..#.#/...#..../#....#.#/O...##../#...R##./##.#B#../##..#..#/###...##",
}


def _boxed(inside: list[str]) -> Rows:
    lid = WALL * (len(inside[0]) + 2)
    return (lid, *(WALL + row + WALL for row in inside), lid)


def _inside(rows: Rows) -> list[Cell]:
    return [(r, c) for r in range(1, len(rows) - 1) for c in range(1, len(rows[0]) - 1)]


def edge_cases() -> Iterator[Rows]:
    yield from (_boxed(inside.split("/")) for inside in _SMALLEST + _NOTORIOUS)
    yield from (_boxed(inside.split("/")) for inside in _LONG_BOARDS.values())
    corridor = _boxed(["B#R....O"])
    yield from (corridor, transposed(corridor)[::-1], rules.empty_box(10, 10))
    # Nothing can move; then much can, and never to any end.
    yield _boxed(["R#######", *["########"] * 6, "B######O"])
    yield _boxed(["R..#....", ".....#..", "#.......", "...#...#", ".#....#.", "....#...", "..#...##", "B....##O"])


def random_board(rng: Random) -> Rows:
    height, width = (rng.choice((1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 8)) for _ in range(2))
    width = max(width, 4 - height)
    density = rng.uniform(0.05, 0.4)
    rows = _boxed(["".join(WALL if rng.random() < density else EMPTY for _ in range(width)) for _ in range(height)])
    for cell, piece in zip(rng.sample(_inside(rows), 3), _PIECES, strict=True):
        rows = put(rows, cell, piece)
    return rows


def mutate(rows: Rows, rng: Random) -> Rows:
    choice, cell = rng.random(), rng.choice(_inside(rows))
    symbol = rows[cell[0]][cell[1]]
    if choice < 0.05:
        lanes = transposed(rows) if choice < 0.025 else rows
        index = rng.randrange(1, len(lanes))
        lanes = (*lanes[:index], WALL + EMPTY * (len(lanes[0]) - 2) + WALL, *lanes[index:])
        return transposed(lanes) if choice < 0.025 else lanes
    if choice < 0.35 or symbol in _PIECES:
        return swapped(rows, cell, rng.choice(cells_with(rows, _PIECES)))
    return put(rows, cell, EMPTY if symbol == WALL else WALL)


def smaller(rows: Rows) -> Iterator[Rows]:
    yield from (without_row(rows, index) for index in range(1, len(rows) - 1))
    yield from (without_column(rows, index) for index in range(1, len(rows[0]) - 1))
    yield from (put(rows, (r, c), EMPTY) for r, c in _inside(rows) if rows[r][c] == WALL)


def trickiness(level: Level, outcome: Outcome) -> float:
    """Long wins, above all those in which red waits, comes back to a cell, or leans on blue."""
    if outcome.plan is None:
        return 3 if outcome.code == "blue_falls" else 0
    trail = rules.positions(level, outcome.moves[:11])
    returns = len(trail) - len({position.red for position in trail})
    touches = sum(abs(red[0] - blue[0]) + abs(red[1] - blue[1]) == 1 for red, blue in trail)
    blue_moves = sum(before.blue != after.blue for before, after in pairwise(trail))
    return len(trail) / 2 + min(returns, 3) + min(touches, 3) / 2 + blue_moves / 10


CHECKS = CheckPart(
    edge_cases,
    random_board,
    mutate,
    smaller,
    every_orientation,
    trickiness,
    MISTAKES,
    Path(__file__).with_name("traps.txt"),
    why_slow=msg("A search that does not remember where both candies have been can go round in circles."),
)
