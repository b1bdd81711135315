"""What the design tools need to know about Two Candies."""

from random import Random

import numpy as np

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.design_part import UNKNOWN, URGENT, Brief, DesignPart, Forecast, Hunt
from editor.kit.patterns import any_cell, near, noise, toggled, with_walls
from editor.model.directions import STEPS
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.candies import annealing, counting, rules
from editor.puzzles.candies.rules import BLUE, HOLE, RED


def _forecast(level: Level, outcome: Outcome) -> Job[Forecast]:
    """Any wall can open a shortcut, so every cell needs its search. Those that the solution touches come first."""
    answers = np.full(level.shape, UNKNOWN, np.int64)
    tilts = rules.Tilts(level)
    position = tilts.start()
    for count, move in enumerate(outcome.moves, 1):
        before, position = position, tilts.tilt(position, move)
        for start, end in zip(before, position, strict=True):
            (top, bottom), (left, right) = (sorted((start[axis], end[axis] + STEPS[move][axis])) for axis in (0, 1))
            answers[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = URGENT
        if count % 200 == 0:
            yield SEARCHING
    return answers


def _fitted(level: Level, best: int) -> Level:
    return level if rules.within_limit(level, best) else level.with_rules({"max_tilts": best})


def _objection(blank: Level, target: int) -> Message | None:
    """A shortest win never repeats a position, and in a single lane a second tilt undoes the first."""
    cells = (blank.height - 2) * (blank.width - 2) - 1
    most = 1 if min(blank.height, blank.width) == 3 else cells * (cells - 1)
    return None if 1 <= target <= most else msg("No box of this size needs {tilts}.", tilts=rules.tilts(target))


def _emptied(blank: Level) -> Level:
    return blank.with_cells({blank.find(piece): EMPTY for piece in (RED, BLUE, HOLE)})


def _scatter(blank: Level, rng: Random) -> Level:
    box = _emptied(blank)
    inside = np.flatnonzero(box.mask(EMPTY))
    cells = (divmod(int(inside[index]), box.width) for index in rng.sample(range(len(inside)), 3))
    box = box.with_cells(dict(zip(cells, (RED, BLUE, HOLE), strict=True)))
    return with_walls(box, noise(box.grid.shape, rng) < rng.uniform(0.1, 0.25))


def _construct(blank: Level, effort: float, rng: Random) -> Level:
    """One winding corridor, in which every bend takes a tilt. Blue starts behind red, and the hole is at the end.

    ..#...#...
    #...#...#.      bands of zigzag, three rows each, joined at alternate ends
    """
    height, width = blank.height, blank.width
    corridor: list[Cell] = []
    for band, top in enumerate(range(1, height - 2, 3)):
        cells, row = [], top
        for column in range(1, width - 1):
            cells.append((row, column))
            if column % 2 == 0 and column < width - 2 and rng.random() < 0.95:
                row = 2 * top + 1 - row
                cells.append((row, column))
        cells = cells[::-1] if band % 2 else cells
        if corridor:
            corridor += [(row, cells[0][1]) for row in range(corridor[-1][0] + 1, cells[0][0])]
        corridor += cells
    corridor = corridor[: max(8, round(effort * len(corridor)))]
    if len(corridor) < 8:
        return _scatter(blank, rng)
    grid = np.full((height, width), ord(WALL), np.uint8)
    grid[tuple(np.transpose(corridor))] = ord(EMPTY)
    grid[corridor[0]], grid[corridor[4]], grid[corridor[-1]] = ord(BLUE), ord(RED), ord(HOLE)
    return blank.with_grid(grid)


def _mutate(level: Level, outcome: Outcome, rng: Random) -> dict[Cell, str]:
    kind = rng.randrange(6)
    if kind == 0:
        return toggled(level, any_cell(level, rng))
    if kind < 3:
        piece = rng.choice((RED, BLUE, HOLE))
        cell = near(level.find(piece), rng.choice((1, 2, 8)), rng)
        return {level.find(piece): EMPTY, cell: piece} if level.at(cell) == EMPTY else {}
    # Where a candy stops on the way to the win.
    position = rules.positions(level, outcome.moves[: rng.randint(1, min(len(outcome.moves), 300))])[-1]
    return toggled(level, near(position.red if kind < 5 else position.blue, 1, rng))


def _hunt(brief: Brief) -> Hunt | None:
    start, rng = brief.start, Random(brief.seed)
    # In the tiniest boxes the pieces have no room to move round each other.
    if start.count(EMPTY) < 2 or (start.height + 2) * (start.width + 2) > annealing.MOST_CELLS:
        return None
    if not brief.fresh:
        return annealing.hunt(brief, (start, start), rng)
    # A whole corridor takes about a tilt for every four cells. Chance alone is slow to get that far in a large box.
    cells = start.size
    effort = 1.0 if brief.target is None else min(1.0, 4 * brief.target / cells)
    second = _construct(start, effort, rng) if cells > 200 and effort > 0.4 else _scatter(start, rng)
    return annealing.hunt(brief, (_scatter(start, rng), second), rng)


DESIGN = DesignPart(
    forecast=_forecast,
    tally=counting.tally,
    fitted=_fitted,
    objection=_objection,
    scatter=_scatter,
    construct=_construct,
    mutate=lambda level, outcome, rng: level.with_cells(_mutate(level, outcome, rng)),
    temperature=lambda level: 1.0,
    hunt=_hunt,
)
