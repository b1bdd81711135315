"""What the design tools need to know about Race Track."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.design_part import NO_SOLUTION, URGENT, DesignPart, Forecast
from editor.kit.patterns import any_cell, near, noise, toggled, with_switchbacks, with_walls
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.racetrack import counting, rules
from editor.puzzles.racetrack.solver import HORIZONTAL, VERTICAL, Survey

# Above any real cost, and small enough to add up.
_FAR = 1 << 60


def _forecast(level: Level, outcome: Outcome) -> Job[Forecast]:
    """A new wall matters only on the track. A wall that goes can only help, by a track through its cell."""
    there = yield from _arrivals(level, level.find(rules.START))
    back = yield from _arrivals(level, level.find(rules.FINISH))
    through = np.minimum(there[VERTICAL] + back[VERTICAL], there[HORIZONTAL] + back[HORIZONTAL])
    yield SEARCHING
    turning = np.minimum(there[VERTICAL] + back[HORIZONTAL], there[HORIZONTAL] + back[VERTICAL])
    through = np.minimum(through, turning + level.rules["corner_cost"])
    yield SEARCHING
    best = _FAR if outcome.best is None else outcome.best
    answers: Forecast = np.where(level.mask(WALL), np.minimum(through, best), best)
    answers[answers >= _FAR] = NO_SOLUTION
    if outcome.plan is not None:
        answers[tuple(rules.track_of(level, outcome).T)] = URGENT
    return answers


def _arrivals(level: Level, origin: Cell) -> Job[list[NDArray[np.int64]]]:
    """For each axis, the cost of entering each cell along it, walls included."""
    survey = Survey(level)
    yield from survey.run(origin)
    arrivals = []
    for axis in (VERTICAL, HORIZONTAL):
        costs = survey.costs[:, :, axis]
        beside = np.pad(np.where((costs < 0) | (costs > _FAR), _FAR, costs), 1, constant_values=_FAR)
        yield SEARCHING
        sides = (beside[:-2, 1:-1], beside[2:, 1:-1]) if axis == VERTICAL else (beside[1:-1, :-2], beside[1:-1, 2:])
        arrivals.append(np.minimum(*sides) + level.rules["straight_cost"])
    return arrivals


def _objection(blank: Level, target: int) -> Message | None:
    """Detours add links in pairs, and the first of them takes four corners."""
    straight, corner = blank.rules["straight_cost"], blank.rules["corner_cost"]
    shortest, cells = blank.height + blank.width - 2, blank.size
    if target < (least := rules.price(blank, shortest, 1)):
        return msg("Even with no walls, a track of this size costs {least}.", least=rules.money(least))
    if target > rules.price(blank, cells - 1, cells - 1):
        return msg("A track that costs {cost} does not fit on a board of this size.", cost=rules.money(target))
    links = np.arange(shortest, cells, 2)
    corners, rest = np.divmod(target - links * straight, corner)
    if ((rest == 0) & (corners >= np.where(links > shortest, 4, 1)) & (corners < links)).any():
        return None
    return msg(
        "No track of this size costs exactly {cost}. The cheapest costs {least}; each further corner adds {corner:,},"
        " and from four corners on each detour adds {detour:,}.",
        cost=rules.money(target),
        least=rules.money(least),
        corner=corner,
        detour=2 * straight,
    )


def _scatter(blank: Level, rng: Random) -> Level:
    """Random walls, kept off one random staircase so that there is a route."""
    walls = noise(blank.grid.shape, rng) < rng.uniform(0.1, 0.3)
    downs = [1] * (blank.height - 1) + [0] * (blank.width - 1)
    rng.shuffle(downs)
    rows = np.cumsum(downs)
    walls[rows, np.arange(1, len(rows) + 1) - rows] = False
    return with_walls(blank, walls)


def _mutate(level: Level, outcome: Outcome, rng: Random) -> dict[Cell, str]:
    """Mostly at the track, where a change tells: block it, open a wall beside it, or both to bend it."""
    row, column = rules.track_of(level, outcome)[rng.randrange(len(outcome.moves) + 1)].tolist()
    kind = rng.randrange(6)
    if kind == 0:
        return toggled(level, any_cell(level, rng))
    if kind == 1:
        return toggled(level, (row, column))
    if kind == 2:
        return toggled(level, near((row, column), 2, rng))
    around = toggled(level, *(near((row, column), 1, rng) for _ in range(kind - 1)))
    return {cell: symbol for cell, symbol in around.items() if symbol == EMPTY} | toggled(level, (row, column))


DESIGN = DesignPart(
    forecast=_forecast,
    tally=counting.tally,
    objection=_objection,
    scatter=_scatter,
    construct=with_switchbacks,
    mutate=lambda level, outcome, rng: level.with_cells(_mutate(level, outcome, rng)),
    temperature=lambda level: rules.price(level, 1, 1) * 0.7,
)
