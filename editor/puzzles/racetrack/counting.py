"""Counting the cheapest tracks: the paths on which every link uses up exactly its share of the cost."""

from collections.abc import Iterator

import numpy as np

from editor.engine.jobs import Job
from editor.kit.design_part import Tally
from editor.kit.paths import Paths
from editor.model.level import Level
from editor.model.outcome import Outcome
from editor.puzzles.racetrack import rules
from editor.puzzles.racetrack.solver import HORIZONTAL, VERTICAL, Survey


def tally(level: Level, outcome: Outcome) -> Job[Tally]:
    """A state is `cell * 2 + axis` on a board with a wall all round, and a step is the cell that it enters."""
    survey = Survey(level)
    yield from survey.run(level.find(rules.FINISH))
    to_go = np.pad(survey.costs, ((1, 1), (1, 1), (0, 0)), constant_values=-1).reshape(-1).data
    pitch, straight, corner = level.width + 2, level.rules["straight_cost"], level.rules["corner_cost"]
    own = (outcome.cells[:, 0] + 1) * pitch + outcome.cells[:, 1] + 1
    start, finish = int(own[0]), int(own[-1])
    own_next = np.zeros(len(to_go) // 2, np.int64)
    own_next[own[:-1]] = own[1:]
    links = ((-pitch, VERTICAL), (pitch, VERTICAL), (-1, HORIZONTAL), (1, HORIZONTAL))

    def onward(state: int) -> Iterator[tuple[int, int | None]]:
        cell = state >> 1
        left = outcome.best if cell == start else to_go[state]
        found: list[tuple[int, int | None]] = []
        for step, axis in links:
            after = (cell + step) * 2 + axis
            price = straight if cell == start or axis == state & 1 else straight + corner
            if to_go[after] >= 0 and to_go[after] + price == left:
                link = (cell + step, None if cell + step == finish else after)
                found.insert(0 if cell + step == own_next[cell] else len(found), link)
        return iter(found)

    paths = Paths(start * 2, onward)

    def track(index: int) -> Job[rules.Track]:
        cells = np.array([start, *(yield from paths.path(index))], np.int64)
        return np.stack((cells // pitch - 1, cells % pitch - 1), axis=1)

    return Tally((yield from paths.count()), True, track)
