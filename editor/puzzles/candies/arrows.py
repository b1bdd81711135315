"""Lays out the arrows of a run of tilts so that each can be followed and its number read.

Arrows that share cells of a row or column take different lanes. Lanes are dealt once for the whole run,
so an arrow stays put while the steps around it come and go.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from editor.engine.jobs import Job, Progress
from editor.model.level import Cell
from editor.model.messages import msg
from editor.model.scene import Points, points
from editor.puzzles.candies.rules import Position

RED, BLUE = 0, 1  # as in a Position
MOST_SHOWN = 10  # steps at once
DRAWING = Progress(msg("Drawing the answer…"))

_LANES = (0.0, 0.26, -0.26, 0.13, -0.13)
_PIECE_RADIUS, _RING_RADIUS, _HEAD_LENGTH = 0.38, 0.19, 0.2
_JOINT_GAP = 0.09


@dataclass(eq=False)
class Arrow:
    """One candy's slide in one tilt."""

    step: int
    candy: int
    start: Cell
    end: Cell
    lane: float = 0.0
    before: "Arrow | None" = None
    after: "Arrow | None" = None

    @property
    def axis(self) -> int:
        """Which coordinate changes."""
        return int(self.start[0] == self.end[0])

    def overlaps(self, other: "Arrow") -> bool:
        """Whether two arrows on one row or column share a cell."""
        (low, high), (other_low, other_high) = (sorted((a.start[a.axis], a.end[a.axis])) for a in (self, other))
        return max(low, other_low) <= min(high, other_high)

    def ends(self, pieces: Collection[Cell]) -> tuple[float, float, float, float]:
        """Short of any piece at either end; otherwise meeting the candy's arrows before and after."""
        axis = self.axis
        forward = 1 if self.end[axis] > self.start[axis] else -1
        clear = forward * math.sqrt(_PIECE_RADIUS**2 - self.lane**2)
        tail = self.start[axis] + (clear if self.start in pieces else self._lane_across(self.before))
        tip = self.end[axis] + (-clear if self.end in pieces else self._lane_across(self.after) - forward * _JOINT_GAP)
        side = self.start[1 - axis] + self.lane
        return (side, tail, side, tip) if axis else (tail, side, tip, side)

    def _lane_across(self, other: "Arrow | None") -> float:
        return other.lane if other and other.axis != self.axis else 0.0


def lay_out(trail: Sequence[Position], shown: int = MOST_SHOWN) -> Job[list[list[Arrow]]]:
    """The arrows of each step, for showing up to `shown` steps at once. Red has first pick of the lanes."""
    steps: list[list[Arrow]] = [[] for _ in trail[1:]]
    lines: defaultdict[tuple[int, int, int], list[Arrow]] = defaultdict(list)
    for candy in (RED, BLUE):
        previous = None
        for step, arrows in enumerate(steps):
            if step % 256 == 255:
                yield DRAWING
            if trail[step][candy] == trail[step + 1][candy]:
                continue
            arrow = Arrow(step, candy, trail[step][candy], trail[step + 1][candy], before=previous)
            axis, line, period = arrow.axis, arrow.start[1 - arrow.axis], step // shown
            near = (other for offset in (-1, 0, 1) for other in lines.get((axis, line, period + offset), ()))
            taken = [other.lane for other in near if abs(other.step - step) < shown and arrow.overlaps(other)]
            arrow.lane = min(_LANES, key=taken.count)
            lines[axis, line, period].append(arrow)
            arrows.append(arrow)
            if previous:
                previous.after = arrow
            previous = arrow
    return steps


def ring_places(arrows: Sequence[Arrow], ends: Points, pieces: Collection[Cell]) -> dict[Arrow, Points]:
    """Where each arrow's number goes. Every step's is shown once; blue repeats red's only where there is room."""
    tails, tips = ends[:, :2], ends[:, 2:]
    lengths = np.abs(tips - tails).sum(axis=1)
    headings = (tips - tails) / lengths[:, None]
    heads = tips - headings * _HEAD_LENGTH / 2
    low, high = np.minimum(tails, tips), np.maximum(tails, tips)
    standing = points(list(pieces))
    places: dict[Arrow, Points] = {}
    red_steps = {arrow.step for arrow in arrows if arrow.candy == RED}
    repeats = [arrow.candy == BLUE and arrow.step in red_steps for arrow in arrows]
    # The shortest arrows have the least choice, so they choose first.
    for index in sorted(range(len(arrows)), key=lambda index: (repeats[index], lengths[index])):
        along = np.linspace(0, lengths[index], 21)
        spots = tails[index] + along[:, None] * headings[index]
        awkward = np.abs(along / lengths[index] - 0.5) * 0.02
        if not repeats[index]:
            beside = headings[index][::-1] * 0.24
            spots = np.vstack((spots, spots + beside, spots - beside))
            awkward = np.concatenate((awkward, awkward + 0.25, awkward + 0.25))
        hidden = (
            8 * _intrusion(spots, points(list(places.values())), 2 * _RING_RADIUS)
            + 4 * _intrusion(spots, standing, _RING_RADIUS + _PIECE_RADIUS - 0.05)
            + 3 * _intrusion(spots, heads, _RING_RADIUS + _HEAD_LENGTH / 2)
        )
        to_lines = np.linalg.norm(spots[:, None] - np.clip(spots[:, None], low, high), axis=2)
        to_lines[:, index] = np.inf
        crossed = np.maximum(0, _RING_RADIUS + 0.03 - to_lines).sum(axis=1)
        best = int(np.argmin(hidden + crossed + awkward))
        if not repeats[index] or hidden[best] + crossed[best] < 0.1:
            places[arrows[index]] = spots[best]
    return places


def _intrusion(spots: Points, others: Points, distance: float) -> Points:
    """By how much each spot is nearer than `distance` to the others, in all."""
    total: Points = np.maximum(0, distance - np.linalg.norm(spots[:, None] - others, axis=2)).sum(axis=1)
    return total
