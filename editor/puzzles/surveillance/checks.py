"""Boards for testing solutions of Surveillance."""

from dataclasses import replace
from functools import partial
from random import Random

from editor.kit.boards.space import JudgeSpace
from editor.kit.check_part import CheckPart
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, Cell, Level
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


def random_board(space: JudgeSpace, rng: Random) -> Level:
    """Scattered blindly, nearly every board would have a student beside a teacher, and be an easy NO."""
    side = rng.choice((3, 4, 4, 5, 5, 5, 6, 6, 6, 6))
    level, people = space.board([EMPTY * side] * side), dict[Cell, str]()
    students = rng.randint(1, rng.choice((side, side, 2 * side, side * (side - 1))))
    careless = rng.random() < 0.05
    cells = rng.sample(level.find_all(EMPTY), side * side)
    for person in TEACHER * rng.randint(1, min(5, side)) + STUDENT * students:
        apart = (cell for cell in cells if all(people.get(neighbour(cell, way), person) == person for way in LETTERS))
        if cell := next(iter(cells) if careless else apart, None):
            people[cell] = person
            cells.remove(cell)
    return level.with_cells(people)


def trickiness(level: Level, outcome: Outcome) -> float:
    """No slack: the obstacles only just suffice, or only just fail, and crossings have to be used."""
    if outcome.best is None:
        return 0
    lines = sum(along.size for along in rules.sight_lines(level.grid))
    return max(0, 5 - abs(outcome.best - level.rules["obstacles"] - 0.4)) + 2 * (lines - outcome.best)


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.tuned(__file__, MISTAKES, (text.split("/") for text in _EDGE_CASES)),
        random_board=partial(random_board, general.space),
        trickiness=trickiness,
    )
