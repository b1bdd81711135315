"""Counting the cheapest tracks: the paths on which every link uses up exactly its share of the cost."""

import numpy as np

from editor.engine.jobs import Job
from editor.kit.design_part import Tally
from editor.kit.paths import Paths, tally_of
from editor.model.directions import LETTERS
from editor.model.level import Level
from editor.model.outcome import Outcome
from editor.puzzles.racetrack.rules import Car, Driving, track_of
from editor.puzzles.racetrack.solver import Survey


def tally(level: Level, outcome: Outcome) -> Job[Tally]:
    rules, survey = Driving(level), Survey(level)
    yield from survey.run(rules.finish)
    costs, own = survey.costs, np.zeros(level.shape, np.uint8)
    own[tuple(track_of(level, outcome)[:-1].T)] = np.frombuffer(outcome.moves.encode(), np.uint8)

    def to_go(car: Car) -> int:
        return int(costs.item(*car.cell, int(car.heading in "LR")) if car.heading else costs[car.cell].min())

    def onward(car: Car) -> list[tuple[str, Car | None]]:
        left, links = to_go(car), list[tuple[str, Car | None]]()
        for key in LETTERS:
            if (after := rules.move(car, key)) and to_go(after) + rules.cost(car, key) == left:
                is_own = ord(key) == own.item(car.cell)
                links.insert(0 if is_own else len(links), (key, None if rules.won(after) else after))
        return links

    return (yield from tally_of(Paths(rules.start(), onward)))
