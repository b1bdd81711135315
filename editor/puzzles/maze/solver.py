"""The shortest walk, exactly, by A*.

A step goes one nearer to the finish or one further, so a walk's length is fixed by its steps away: its detours.
Walks are taken by their number of detours, and among equals the newest first, which runs straight at the finish.
A cell is entered again only with fewer walls broken than ever before, since it was then reached no later.
"""

from editor.engine.jobs import Job
from editor.engine.kernels import Runner
from editor.model.arrays import np
from editor.model.level import WALL, Cell, Level, Mask
from editor.puzzles.maze import kernels


def walk(level: Level, start: Cell, finish: Cell, breaks: int) -> Job[str | Mask]:
    pitch = level.width + 2
    cells = np.zeros((level.height + 2, pitch), np.uint8)
    np.add(level.mask(WALL) * np.uint8(kernels.IS_WALL), np.uint8(breaks + 1), out=cells[1:-1, 1:-1])
    # Memory that is never touched costs nothing, so these are as large as they could ever need to be.
    ways = np.empty(cells.size * (breaks + 1), np.uint8)
    stacks = np.empty(6 * ways.size, np.int32)
    place, runner = np.zeros(kernels.FIELDS, np.int64), Runner(expected_work=level.size)
    first, goal = ((row + 1) * pitch + column + 1 for row, column in (start, finish))
    stacks[0], place[kernels.NOW] = first << kernels.CELL_SHIFT, 1
    if (yield from runner.run(kernels.search, cells.reshape(-1), pitch, goal, ways, stacks, place)) != kernels.ARRIVED:
        return (cells[1:-1, 1:-1] & kernels.FEWEST) <= breaks
    letters = stacks.view(np.uint8)
    yield from runner.run(kernels.walk_back, cells.reshape(-1), pitch, first, ways, letters, place)
    return letters[: place[kernels.LENGTH]][::-1].tobytes().decode()
