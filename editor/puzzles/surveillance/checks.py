"""Boards for testing solutions of Surveillance."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from editor.kit.check_part import CheckPart, Rows, cells_with, every_orientation, put, smaller_squares, swapped
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles.surveillance import rules
from editor.puzzles.surveillance.mistakes import MISTAKES
from editor.puzzles.surveillance.rules import STUDENT, TEACHER

_EDGE_CASES = (
    # The fewest people: never in sight, in sight, side by side.
    "T../.../..S",
    "T.S/.../...",
    "TS./.../...",
    "T....S/....../....../....../....../......",
    "ST..../....../....../....../....../......",
    # Exactly three obstacles, and four.
    "T.S/T.S/T.S",
    "T.S/.../S.T",
    "..S../...../S.T.S/...../.....",
    "..S../...../S.T.S/...../..S..",
    # Exactly three empty cells, and the most people.
    "SSSSSS/SSSSSS/SSSSSS/SSSSSS/SSS.SS/TT.T.S",
    "TT.SSS/T.SSSS/.SSSSS/SSSSSS/SSSSSS/SSSSSS",
    "TTT.SS/TT.SSS/..SSSS/SSSSSS/SSSSSS/SSSSSS",
    # Six lines that three obstacles only just cut, and a seventh.
    "...T../.S..../S.T.S./.T.S../..S.../......",
    ".S.T./S.T.S/.T.S./..S../.....",
)


def edge_cases() -> Iterator[Rows]:
    return (tuple(text.split("/")) for text in _EDGE_CASES)


def _meets_other_kind(rows: Rows, cell: Cell, person: str) -> bool:
    around = (neighbour(cell, direction) for direction in LETTERS)
    return any(0 <= r < len(rows) and 0 <= c < len(rows) and rows[r][c] not in (EMPTY, person) for r, c in around)


def random_board(rng: Random) -> Rows:
    """Scattered blindly, nearly every board would have a student beside a teacher, and be an easy NO."""
    side = rng.choice((3, 4, 4, 5, 5, 5, 6, 6, 6, 6))
    rows = rules.empty_corridor(side, side)
    students = rng.randint(1, rng.choice((side, side, 2 * side, side * (side - 1))))
    careless = rng.random() < 0.05
    cells = rng.sample(cells_with(rows, EMPTY), side * side)
    for person in TEACHER * rng.randint(1, min(5, side)) + STUDENT * students:
        if cell := next((cell for cell in cells if careless or not _meets_other_kind(rows, cell, person)), None):
            rows = put(rows, cell, person)
            cells.remove(cell)
    return rows


def mutate(rows: Rows, rng: Random) -> Rows:
    side, choice = len(rows), rng.random()
    r, c = cell = rng.randrange(side), rng.randrange(side)
    if choice < 0.04:
        wider = tuple(row[:c] + EMPTY + row[c:] for row in rows)
        return (*wider[:r], EMPTY * (side + 1), *wider[r:])
    if choice < 0.06:
        return tuple(row.translate(str.maketrans(TEACHER + STUDENT, STUDENT + TEACHER)) for row in rows)
    if choice < 0.5:
        return swapped(rows, cell, rng.choice(cells_with(rows, TEACHER + STUDENT) or [cell]))
    return put(rows, cell, rng.choice((TEACHER + STUDENT + EMPTY).replace(rows[r][c], "")))


def smaller(rows: Rows) -> Iterator[Rows]:
    yield from smaller_squares(rows)
    yield from (put(rows, cell, EMPTY) for cell in cells_with(rows, TEACHER + STUDENT))


def trickiness(level: Level, outcome: Outcome) -> float:
    """No slack: the obstacles only just suffice, or only just fail, and crossings have to be used."""
    if outcome.best is None:
        return 0
    lines = sum(along.size for along in rules.sight_lines(level.grid))
    return max(0, 5 - abs(outcome.best - level.rules["obstacles"] - 0.4)) + 2 * (lines - outcome.best)


CHECKS = CheckPart(
    edge_cases,
    random_board,
    mutate,
    smaller,
    every_orientation,
    trickiness,
    MISTAKES,
    Path(__file__).with_name("traps.txt"),
    why_slow=msg("Trying the same three cells in every order, or copying the board for each try, can be too slow."),
)
