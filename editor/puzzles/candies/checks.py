"""Boards for testing solutions of Two Candies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from random import Random

from editor.kit.boards.space import JudgeSpace
from editor.kit.check_part import CheckPart
from editor.model.level import EMPTY, WALL, Level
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


def _boxed(inside: Sequence[str]) -> Sequence[str]:
    lid = WALL * (len(inside[0]) + 2)
    return (lid, *(WALL + row + WALL for row in inside), lid)


def edge_cases() -> Iterator[Sequence[str]]:
    yield from (_boxed(inside.split("/")) for inside in _SMALLEST + _NOTORIOUS)
    yield from (_boxed(inside.split("/")) for inside in _LONG_BOARDS.values())
    yield from (_boxed(["B#R....O"]), _boxed(list("O....R#B")), rules.empty_box(10, 10))
    # Nothing can move; then much can, and never to any end.
    yield _boxed(["R#######", *["########"] * 6, "B######O"])
    yield _boxed(["R..#....", ".....#..", "#.......", "...#...#", ".#....#.", "....#...", "..#...##", "B....##O"])


def random_board(space: JudgeSpace, rng: Random) -> Level:
    height, width = (rng.choice((1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 8)) for _ in range(2))
    width = max(width, 4 - height)
    density = rng.uniform(0.05, 0.4)
    rows = _boxed(["".join(WALL if rng.random() < density else EMPTY for _ in range(width)) for _ in range(height)])
    cells = rng.sample(list(product(range(1, height + 1), range(1, width + 1))), 3)
    return space.board(rows).with_cells(dict(zip(cells, _PIECES, strict=True)))


def trickiness(level: Level, outcome: Outcome) -> float:
    """Long wins, above all those in which red waits, comes back to a cell, or leans on blue."""
    if outcome.plan is None:
        return 3 if outcome.code == "blue_falls" else 0
    trail = rules.positions(level, outcome.moves[:11])
    returns = len(trail) - len({position.red for position in trail})
    touches = sum(abs(red[0] - blue[0]) + abs(red[1] - blue[1]) == 1 for red, blue in trail)
    blue_moves = sum(before.blue != after.blue for before, after in pairwise(trail))
    return len(trail) / 2 + min(returns, 3) + min(touches, 3) / 2 + blue_moves / 10


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.tuned(__file__, MISTAKES, edge_cases()),
        random_board=partial(random_board, general.space),
        trickiness=trickiness,
    )
