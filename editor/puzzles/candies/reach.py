"""Where the candies can get to, by the solver's own search with nothing pruned."""

from typing import NamedTuple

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


class Reach(NamedTuple):
    box: Box
    whole: bool = False  # whether it ran to a win or to the last pair
    win: str | None = None


def explore(level: Level, most: int) -> Job[Reach]:
    """Search breadth first, stopping soon after `most` pairs."""
    box = Box(level)
    yield from box.prepare()
    box.at_least[:] = 0

    def whole_round() -> Job[Reach]:
        return Reach(box, True, (yield from box.round(UNBOUNDED)))

    return (yield from until(whole_round(), lambda _: box.count > most)) or Reach(box)


def red_cells(box: Box) -> Job[Mask]:
    """Every cell that red can stop on or cross from the box's pairs, also once blue is gone."""
    stops = (box.slides & CELL).reshape(-1, 4).astype(np.int64)
    cells, alone = np.zeros(box.level.shape, np.bool_), np.zeros(len(stops), np.bool_)
    for first in range(0, box.count, _AT_ONCE):
        reds, blues = box.tilted(box.pairs[first : min(first + _AT_ONCE, box.count)])
        cells |= _swept(box.level, reds)
        alone[reds[blues == box.hole]] = True
        yield _TRACING
    yield from _roll_on(stops, alone)
    return cells | _swept(box.level, stops[alone])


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


def _swept(level: Level, ends: NDArray[np.int64]) -> Mask:
    """The cells that a candy passes, given where it ends in each of the four directions."""

    def between(lows: NDArray[np.int64], highs: NDArray[np.int64]) -> Mask:
        opened, closed = (np.bincount(cells, minlength=level.size + 1) for cells in (lows, highs + 1))
        return np.cumsum(opened - closed)[:-1] > 0

    # Numbered by columns, a slide up or down is a range too.
    top, bottom = np.arange(level.size).reshape(level.shape, order="F").take(ends.T[:2])
    return between(top, bottom).reshape(level.shape, order="F") | between(ends[:, 2], ends[:, 3]).reshape(level.shape)
