"""Where the candies can get to, by the solver's own search with nothing pruned."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.engine.jobs import Job, Progress, until
from editor.model.level import Level, Mask
from editor.model.messages import msg
from editor.puzzles.candies.kernels import CELL
from editor.puzzles.candies.solver import UNBOUNDED, Box

MOST_POSITIONS = 4_000_000
_AT_ONCE = 2**16
_TRACING = Progress(msg("Tracing where red can go…"))


@dataclass(frozen=True, eq=False)
class Region:
    cells: Mask
    whole: bool  # false if the search was stopped at its bound, so that red may reach other cells too


@dataclass(frozen=True, eq=False)
class Exploration:
    box: Box
    whole: bool = False  # whether it ran to a win or to the last pair
    win: str | None = None


def explore(level: Level, most: int) -> Job[Exploration]:
    """Search breadth first, stopping soon after `most` pairs."""
    box = Box(level)
    yield from box.prepare()
    box.at_least[:] = 0

    def whole_round() -> Job[Exploration]:
        return Exploration(box, True, (yield from box.round(UNBOUNDED)))

    return (yield from until(whole_round(), lambda _: box.count > most)) or Exploration(box)


def red_region(level: Level) -> Job[Region]:
    """Every cell that red can stop on or cross, with blue in the box or gone, where red cannot leave."""
    found = yield from explore(level, MOST_POSITIONS)
    box = found.box
    stops = (box.slides & CELL).reshape(-1, 4).astype(np.int64)
    strides = (-level.width, level.width, -1, 1)
    # By cell and direction: whether red makes the whole slide from there, and whether blue stops it a cell short.
    free, blocked = np.zeros((2, *stops.shape), np.bool_)
    alone = np.zeros(len(stops), np.bool_)
    for first in range(0, box.count, _AT_ONCE):
        pairs = box.pairs[first : min(first + _AT_ONCE, box.count)].astype(np.int64)
        red, blue = pairs >> 16, pairs & CELL
        for direction, stride in enumerate(strides):
            red_stop, blue_stop = stops[red, direction], stops[blue, direction]
            behind = (red_stop == blue_stop) & ((blue - red) * stride > 0)
            free[red[~behind], direction] = blocked[red[behind], direction] = True
            alone[red_stop[blue_stop == box.hole]] = True
        yield _TRACING
    yield from _roll_on(stops, alone)
    free[alone] = True
    cells = np.zeros(level.shape, np.bool_)
    for direction, stride in enumerate(strides):
        for slides, short in ((free, 0), (blocked, stride)):
            starts = np.flatnonzero(slides[:, direction])
            cells |= _swept(level, starts, stops[starts, direction] - short, vertical=direction < 2)
        yield _TRACING
    return Region(cells, found.whole)


def _roll_on(stops: NDArray[np.int64], reached: Mask) -> Job[None]:
    """Add every cell at which a lone candy can stop, from those reached."""
    queue = np.flatnonzero(reached).tolist()
    for count, cell in enumerate(queue, 1):
        for stop in stops[cell].tolist():
            if not reached[stop]:
                reached[stop] = True
                queue.append(stop)
        if count % 4096 == 0:
            yield _TRACING


def _swept(level: Level, starts: NDArray[np.int64], ends: NDArray[np.int64], vertical: bool) -> Mask:
    """The cells from each start to its end, both included."""
    if vertical:  # number the cells by columns, so that each slide is a range
        starts, ends = (cells % level.width * level.height + cells // level.width for cells in (starts, ends))
    size = level.size + 1
    opened = np.bincount(np.minimum(starts, ends), minlength=size)
    closed = np.bincount(np.maximum(starts, ends) + 1, minlength=size)
    return (np.cumsum(opened - closed)[:-1] > 0).reshape(level.shape, order="F" if vertical else "C")
