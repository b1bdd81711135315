"""What the design tools need to know about Surveillance. New levels hold people and no standing obstacles."""

from random import Random

import numpy as np

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.design_part import NO_SOLUTION, UNKNOWN, DesignPart, Forecast
from editor.kit.patterns import any_cell, near, noise
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, WALL, Cell, Codes, Level, Mask
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.surveillance import counting, rules
from editor.puzzles.surveillance.rules import STUDENT, TEACHER


def _forecast(level: Level, outcome: Outcome) -> Job[Forecast]:
    """A new obstacle matters only on a sight line, and an old one only between a teacher and a student."""
    if outcome.best is None:
        return np.full(level.shape, NO_SOLUTION, np.int64)
    answers = np.full(level.shape, outcome.best, np.int64)
    for table in rules.Corridor(level).numbers:
        yield SEARCHING
        answers[table != rules.NO_LINE] = UNKNOWN
    answers[_screens(level.grid) | _screens(level.grid.T).T] = UNKNOWN
    answers[tuple(outcome.cells.T)] = outcome.best - 1
    return answers


def _screens(grid: Codes) -> Mask:
    """The standing obstacles that are all that is between a teacher and a student of one row."""
    places, symbols = rules.occupants(grid)
    screening = (symbols[1:-1] == ord(WALL)) & (symbols[:-2] + symbols[2:] == rules.FACING)
    screens = np.zeros((grid.shape[0], grid.shape[1] + 1), np.bool_)
    screens.flat[places[1:-1][screening]] = True
    return screens[:, :-1]


def _bystanders(level: Level) -> Mask:
    """People on no sight line. They stand between no teacher and student, or they would face one of the two."""
    ends = np.vstack([lines.ends() for lines in rules.sight_lines(level.grid)]).reshape(-1, 2)
    idle = (level.mask(TEACHER) | level.mask(STUDENT)) & bool(len(ends))  # with no lines, they are all there is
    idle[ends[:, 0], ends[:, 1]] = False
    return idle


def _fitted(level: Level, best: int) -> Level:
    return level.with_rules({"obstacles": max(best, min(level.rules["obstacles"], level.count(EMPTY)))})


def _objection(blank: Level, target: int) -> Message | None:
    """A line takes a cell of its own and one side each of two people, and a lane has room for only so many."""
    height, width = blank.height, blank.width
    most = min(height * ((width - 1) // 2) + width * ((height - 1) // 2), 2 * height * width // 3)
    if 0 <= target <= most:
        return None
    return msg("No board of this size needs {count}.", count=rules.obstacles(target))


def _scatter(blank: Level, rng: Random) -> Level:
    """People on cells of one chessboard colour, so that nobody starts beside anybody."""
    rows, columns = np.indices(blank.grid.shape)
    places = np.flatnonzero((rows + columns) % 2 == rng.randrange(2))
    count = min(len(places), max(2, (blank.height + blank.width) // 3))
    grid = blank.grid.copy()
    for index, place in enumerate(rng.sample(range(len(places)), count)):
        grid.flat[places[place]] = ord(STUDENT if index % 2 else TEACHER)
    return blank.with_grid(grid)


def _construct(blank: Level, effort: float, rng: Random) -> Level:
    """A share of the densest seating: teachers and students by turns, on every other cell of every other row."""
    grid = blank.grid.copy()
    seats = grid[::2, ::2]
    people = np.where(np.indices(seats.shape).sum(axis=0) % 2 == rng.randrange(2), ord(TEACHER), ord(STUDENT))
    seats[:] = np.where(noise(seats.shape, rng) < effort, people, ord(EMPTY))
    return blank.with_grid(grid)


def _mutate(level: Level, outcome: Outcome, rng: Random) -> dict[Cell, str]:
    cell = any_cell(level, rng)
    symbol = level.at(cell)
    if symbol == EMPTY:
        changes = {cell: rng.choice((TEACHER, STUDENT))}
    elif rng.random() < 0.6 and level.at(beside := near(cell, 2, rng)) == EMPTY:
        changes = {cell: EMPTY, beside: symbol}
    elif symbol != WALL and level.count(symbol) == 1:
        return {}
    else:
        changes = {cell: rng.choice([other for other in (EMPTY, EMPTY, TEACHER, STUDENT) if other != symbol])}
    for place, person in changes.items():
        around = (neighbour(place, direction) for direction in LETTERS)
        if any({person, changes.get(other, level.at(other))} == {TEACHER, STUDENT} for other in around):
            return {}
    return changes


DESIGN = DesignPart(
    forecast=_forecast,
    tally=counting.tally,
    fitted=_fitted,
    objection=_objection,
    scatter=_scatter,
    construct=_construct,
    mutate=lambda level, outcome, rng: level.with_cells(_mutate(level, outcome, rng)),
    bystanders=_bystanders,
    temperature=lambda level: 0.45,
)
