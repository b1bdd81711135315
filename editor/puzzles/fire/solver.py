"""Two breadth-first searches: the fire's, and then the runner's over the cells that it reaches first."""

from editor.engine.jobs import Job
from editor.engine.kernels import Runner
from editor.kit.flood_kernels import UNSEEN
from editor.kit.floods import spreading
from editor.model.arrays import NDArray, np
from editor.model.directions import LETTERS
from editor.model.level import WALL, Cell, Level, Mask
from editor.puzzles.fire import kernels

NEVER = UNSEEN  # less than a wall's -1


def burning(level: Level, fire: str) -> Job[NDArray["np.int32"]]:
    """A view of an array that has a rim of wall."""
    steps = yield from spreading(level.mask(fire), ~level.mask(WALL))
    return steps.astype(np.int32)[1:-1, 1:-1]


def escape(burns: NDArray["np.int32"], start: Cell, minute: int) -> Job[str | Mask]:
    assert isinstance(burns.base, np.ndarray)
    pitch, ways = burns.shape[1] + 2, np.full(np.add(burns.shape, 2), kernels.OUTSIDE, np.uint8)
    ways[1:-1, 1:-1] = kernels.UNSEEN
    queue, first = np.empty(ways.size + 1, np.uint32), (start[0] + 1) * pitch + start[1] + 1
    queue[0], ways.flat[first] = first, 0
    place, runner = np.array([0, 1, 1, minute], np.int64), Runner(expected_work=burns.size)
    status = yield from runner.run(kernels.run, burns.base.reshape(-1), pitch, ways.reshape(-1), queue, place)
    if status != kernels.ESCAPED:
        return ways[1:-1, 1:-1] < kernels.BARRED
    cell, letters, way_at = int(queue[place[kernels.TAIL]]), [], ways.reshape(-1).data
    steps = -pitch, pitch, -1, 1
    while cell != first:
        letters.append(LETTERS[way_at[cell]])
        cell -= steps[way_at[cell]]
    return "".join(reversed(letters))
