"""A track as a road, whole or partly laid."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from editor.model.colours import OwnColour
from editor.model.directions import LETTERS
from editor.model.level import Level
from editor.model.messages import Message, msg, plural
from editor.model.scene import Badges, Layer, Pen, Pieces, Points, Strokes, points
from editor.puzzles.racetrack import rules
from editor.puzzles.racetrack.rules import Track

ASPHALT = OwnColour("#7c849c", "#4f5873")
ROAD = Pen(0.42, 2.5, colour_from_afar="amber")
_CENTRE_LINE = Pen(0.03, 1.0, 0.9, is_round=False, dashes=(5, 10 / 3), smallest_cell=14)


def _paved(runs: Points) -> tuple[Layer, ...]:
    return Strokes(ROAD, ASPHALT, runs), Strokes(_CENTRE_LINE, "white", runs)


def headings(track: Track) -> NDArray[np.intp]:
    """The direction of each link, as an index into LETTERS."""
    down, right = np.diff(track[:, 0]), np.diff(track[:, 1])
    return np.where(down != 0, down > 0, 2 + (right > 0))


def letters(track: Track) -> str:
    return np.frombuffer(LETTERS.encode(), np.uint8)[headings(track)].tobytes().decode()


class Road:
    """A track cut into runs, each straight from one bend to the next. Distances count links from the start."""

    def __init__(self, level: Level, track: Track) -> None:
        self.track = track
        self.links = len(track) - 1
        self._straight, self._corner = level.rules["straight_cost"], level.rules["corner_cost"]
        self._open_ended = level.at((track[-1, 0], track[-1, 1])) != rules.FINISH
        self._corners = rules.corners(track)
        self.bends = np.concatenate(([0], self._corners, [self.links]))
        self._places = points(track.take(self.bends, axis=0))
        self.runs: Points = np.hstack((self._places[:-1], self._places[1:]))
        # The same layers from frame to frame, so that the painter can reuse its work on them.
        self._finished = lru_cache(maxsize=2)(self._first_runs)

    def cost(self, distance: int) -> int:
        return distance * self._straight + int(self._corners.searchsorted(distance)) * self._corner

    def running_costs(self) -> NDArray[np.int64]:
        """On arriving at each cell."""
        distances = np.arange(self.links + 1)
        return distances * self._straight + self._corners.searchsorted(distances) * self._corner

    def arithmetic(self) -> Message:
        return msg(
            "{straights} × {straight_cost:,} + {corners} × {corner_cost:,}",
            straights=plural("{n:,} straight", "{n:,} straights", self.links),
            straight_cost=self._straight,
            corners=plural("{n:,} corner", "{n:,} corners", len(self._corners)),
            corner_cost=self._corner,
        )

    def whole(self) -> tuple[Layer, ...]:
        return self._first_runs(len(self.runs))

    def laid(self, distance: float) -> tuple[Layer, ...]:
        """The road so far, with its running cost."""
        if distance <= 0:
            return ()
        done = int(self._corners.searchsorted(int(np.ceil(distance))))
        start, end = self._places[done], self._places[done + 1]
        head = start + np.sign(end - start) * (distance - self.bends[done])
        paid = int(distance + 1e-9) * self._straight + done * self._corner
        layers: list[Layer] = [
            *self._finished(done),
            *_paved(points((start, head), 4)),
            Badges("pill", "accent", points((head[0] - 0.36, head[1])), f"{paid:,}"),
        ]
        if distance < self.links or self._open_ended:
            layers.append(Pieces("disc", "accent", points(head), scale=0.5))
        return tuple(layers)

    def _first_runs(self, count: int) -> tuple[Layer, ...]:
        road = _paved(self.runs[:count])
        if not self._corner:
            return road
        return *road, Badges("pill", "amber", self._places[1:-1][:count], f"+{self._corner:,}")
