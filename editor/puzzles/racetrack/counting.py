"""Counting the cheapest tracks: the paths on which every link uses up exactly its share of the cost."""

import numpy as np

from editor.engine.jobs import Job
from editor.kit.design_part import Tally
from editor.kit.paths import Paths, tally_of
from editor.model.directions import STEPS
from editor.model.level import Level
from editor.model.outcome import Outcome
from editor.puzzles.racetrack import rules
from editor.puzzles.racetrack.solver import HORIZONTAL, VERTICAL, Survey


def tally(level: Level, outcome: Outcome) -> Job[Tally]:
    """A state is `cell * 2 + axis` on a board with a wall all round, since a track may have a million of them."""
    survey, pitch = Survey(level), level.width + 2
    yield from survey.run(level.find(rules.FINISH))
    to_go = np.pad(survey.costs, ((1, 1), (1, 1), (0, 0)), constant_values=-1).reshape(-1).data
    track = (rules.track_of(level, outcome) + 1) @ (pitch, 1)
    start, finish, steps = int(track[0]), int(track[-1]), np.zeros(len(to_go) // 2, np.int64)
    steps[track[:-1]] = np.diff(track)
    own, straight, turning = steps.data, rules.price(level, 1, 0), rules.price(level, 1, 1)
    links = [(key, down * pitch + right, VERTICAL if down else HORIZONTAL) for key, (down, right) in STEPS.items()]

    def onward(state: int) -> list[tuple[str, int | None]]:
        cell, found = state >> 1, list[tuple[str, int | None]]()
        left = outcome.best if cell == start else to_go[state]
        for key, step, axis in links:
            rest = to_go[after := (cell + step) * 2 + axis]
            if rest >= 0 and rest + (straight if axis == state & 1 or cell == start else turning) == left:
                found.insert(0 if step == own[cell] else len(found), (key, None if cell + step == finish else after))
        return found

    return (yield from tally_of(Paths(start * 2, onward)))
