"""Sets of cells: lines, rectangles and connected regions."""

from typing import NamedTuple

from editor.model.arrays import np
from editor.model.level import Cell, Level, Mask


class Region(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Region":
        top, left = min(one[0], other[0]), min(one[1], other[1])
        return cls(top, left, abs(one[0] - other[0]) + 1, abs(one[1] - other[1]) + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.height and 0 <= cell[1] - self.left < self.width

    def opposite(self, cell: Cell) -> Cell:
        """The cell that mirrors this one through the centre: for a corner, the far corner."""
        return 2 * self.top + self.height - 1 - cell[0], 2 * self.left + self.width - 1 - cell[1]

    def moved(self, down: int, right: int, level: Level) -> "Region":
        """As far as it can go while staying on the board."""
        top = max(0, min(self.top + down, level.height - self.height))
        return self._replace(top=top, left=max(0, min(self.left + right, level.width - self.width)))


def whole(level: Level) -> Region:
    return Region(0, 0, level.height, level.width)


def clamped(level: Level, cell: Cell) -> Cell:
    return max(0, min(cell[0], level.height - 1)), max(0, min(cell[1], level.width - 1))


def no_cells(level: Level) -> Mask:
    return np.zeros(level.shape, np.bool_)


def add_line(cells: Mask, start: Cell, end: Cell) -> Mask:
    """Mark the cells of a line, whose ends may lie off the board."""
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    rows, columns = (np.floor(np.linspace(start[axis], end[axis], count) + 0.5).astype(np.intp) for axis in (0, 1))
    inside = (rows >= 0) & (rows < cells.shape[0]) & (columns >= 0) & (columns < cells.shape[1])
    cells[rows[inside], columns[inside]] = True
    return cells


def rectangle(level: Level, region: Region, filled: bool = True) -> Mask:
    cells = no_cells(level)
    cells[region.slices] = True
    if not filled:
        cells[region.slices][1:-1, 1:-1] = False
    return cells


def connected(same: Mask, seed: Cell) -> Mask:
    """Those of some cells that join the seed side to side.

    Runs within rows are merged in rounds, each of which at least halves their number, so even
    a maze of a million cells takes a few array operations and no Python loop over cells.
    """
    starts = same.copy()
    starts[:, 1:] &= ~same[:, :-1]
    run = np.cumsum(starts, dtype=np.int32).reshape(same.shape)
    touching = same[1:] & same[:-1] & (starts[1:] | starts[:-1])
    upper, lower = run[:-1][touching], run[1:][touching]
    group = np.arange(run[-1, -1] + 1, dtype=np.int32)
    while len(upper):
        np.minimum.at(group, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(leaders := group[group], group):
            group = leaders
        upper, lower = group[upper], group[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    joined: Mask = same & (group == group[run[seed]])[run]
    return joined
