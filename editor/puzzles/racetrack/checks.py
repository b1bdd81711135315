"""Boards for testing solutions of Race Track."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from editor.engine.jobs import finish
from editor.kit.check_part import CheckPart, Rows, cells_with, put, smaller_squares, swapped, transposed
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles.racetrack import rules
from editor.puzzles.racetrack.mistakes import MISTAKES
from editor.puzzles.racetrack.rules import FINISH, START
from editor.puzzles.racetrack.solver import Survey

_LARGEST = 25
# The road with five corners is 100 cheaper than the one with four.
_SHORT_CUT = ("S.......", ".######.", ".###....", "..##.###", "#.##.###", "#..#.###", "##.#.###", "##.....F")
# Popular published solutions are wrong on these.
_NOTORIOUS = (
    ("S..#.", ".#..#", "..#..", ".#...", "...#F"),
    ("S..###..", ".#..####", "...#....", ".#....#.", ".....#..", "...###..", "...##...", "..#....F"),
)
_NO_ENDS = str.maketrans(START + FINISH, EMPTY * 2)


def _with_ends(rows: Rows) -> Rows:
    rows = tuple(row.translate(_NO_ENDS) for row in rows)
    return put(put(rows, (0, 0), START), (len(rows) - 1, len(rows[0]) - 1), FINISH)


def _field(side: int, is_wall: Callable[[int, int], bool]) -> Rows:
    return _with_ends(tuple("".join(WALL if is_wall(r, c) else EMPTY for c in range(side)) for r in range(side)))


def _hairpins(r: int, c: int) -> bool:
    """The longest road: to and fro along every other row."""
    return r % 2 == 1 and c != (_LARGEST - 1 if r % 4 == 1 else 0)


def _stairs(r: int, c: int) -> bool:
    """A very dear road: to and fro along the diagonals, turning at nearly every cell."""
    to_edge = min(r, _LARGEST - 1 - c) if (r + c) % 2 else min(c, _LARGEST - 1 - r)
    return (r + c) % 3 == 2 and to_edge > 0


def edge_cases() -> Iterator[Rows]:
    yield _field(3, lambda r, c: False)
    for rows in (("S#.", ".#.", "..F"), ("S.#", "#..", "##F"), _field(_LARGEST, _hairpins), _field(_LARGEST, _stairs)):
        yield from (rows, transposed(rows))
    yield from (_SHORT_CUT, *_NOTORIOUS)
    # A search over all paths runs out of time on these; the small one first, to be the board that is shown.
    yield from (_field(side, lambda r, c: False) for side in (8, _LARGEST))
    yield _field(_LARGEST, lambda r, c: r % 2 == c % 2 == 1)
    yield _field(_LARGEST, lambda r, c: c - r not in (0, 1))


def random_board(rng: Random) -> Rows:
    side = rng.randint(4, 10) if rng.random() < 0.7 else rng.randint(3, _LARGEST)
    density = rng.uniform(0.1, 0.38)
    return _field(side, lambda r, c: rng.random() < density)


def mutate(rows: Rows, rng: Random) -> Rows:
    side, choice = len(rows), rng.random()
    r, c = rng.randrange(side), rng.randrange(side)
    if choice < 0.05:
        return _with_ends(tuple(row[: c + 1] + row[c:] for row in rows[: r + 1] + rows[r:]))
    if choice < 0.08:  # behind a forced first link
        behind = (EMPTY * 2 + WALL * (side - 1), *(WALL + row for row in rows))
        return _with_ends(transposed(behind) if r % 2 else behind)
    if choice < 0.35:
        return _with_ends(swapped(rows, (r, c), rng.choice(((r - 1 if r else 1, c), (r, c - 1 if c else 1)))))
    return _with_ends(put(rows, (r, c), EMPTY if rows[r][c] == WALL else WALL))


def _without_block(rows: Rows, block: tuple[int, ...]) -> Rows:
    return _field(len(rows), lambda r, c: rows[r][c] == WALL and (r // 4, c // 4) != block)


def smaller(rows: Rows) -> Iterator[Rows]:
    side, walls = len(rows), cells_with(rows, WALL)
    for kept in range(3, side):
        for part in (slice(kept), slice(-kept, None)):
            yield _with_ends(tuple(row[part] for row in rows[part]))
    yield from map(_with_ends, smaller_squares(rows))
    if len(walls) > 20:
        for block in product(range(side // 4 + 1), repeat=2):
            if (cleared := _without_block(rows, block)) != rows:
                yield cleared
    yield from (put(rows, cell, EMPTY) for cell in walls)


def symmetries(rows: Rows) -> list[Rows]:
    """A road costs the same driven backwards."""
    backwards = _with_ends(tuple(row[::-1] for row in rows[::-1]))
    return list(dict.fromkeys((rows, transposed(rows), backwards, transposed(backwards))))


def trickiness(level: Level, outcome: Outcome) -> float:
    """Detours that win: the best road goes backwards, or leaves cells that could have been reached for less."""
    track = rules.track_of(level, outcome)
    survey = Survey(level)
    finish(survey.run(level.find(START)))
    corners = rules.corners(track)
    overpaid = rules.running_costs(level, track) - survey.costs[track[:, 0], track[:, 1]].min(axis=1)
    # Overpaying by a whole corner is only a tie with turning there, which no program minds.
    overpaid = overpaid[overpaid < level.rules["corner_cost"]]
    backwards = (len(track) - level.height - level.width + 1) // 2
    return float(
        overpaid.max() / 70 + min(np.count_nonzero(overpaid), 2) + min(backwards, 2) + min(len(corners), 6) / 3
    )


CHECKS = CheckPart(
    edge_cases,
    random_board,
    mutate,
    smaller,
    symmetries,
    trickiness,
    MISTAKES,
    Path(__file__).with_name("traps.txt"),
    why_slow=msg("A search over all roads is too slow. Keep the cheapest cost for each cell and heading."),
)
