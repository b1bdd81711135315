"""Regions and distances on a board, for any rules to call. Large boards run compiled. The results are read-only."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

from editor.engine import compiler
from editor.engine.jobs import Job, finish
from editor.engine.kernels import PLAIN_ALLOWANCE, Runner
from editor.kit import flood_kernels as kernels
from editor.kit.guard import paused
from editor.model.arrays import ArrayLike, NDArray, np
from editor.model.directions import neighbour
from editor.model.errors import UserError
from editor.model.level import Cell, Mask
from editor.model.messages import msg, quoted

Figures = NDArray["np.int64"]
# Some cells of a board: a table of true and false, or a list.
Area: TypeAlias = "Mask | Iterable[Cell]"
_MOST_COST = 1_000_000
_work_done = 0


class Regions:
    """Its labels and firsts are worked out when they are first wanted."""

    def __init__(self, shape: Cell, edges: Figures, owners: NDArray[Any], sizes: list[int], starts: Figures) -> None:
        self._shape, self._edges, self._owners, self._starts = shape, edges, owners, starts
        self.sizes = sizes  # of region 1, 2 and so on

    @cached_property
    def labels(self) -> Figures:
        """Each cell's region, from 1 in reading order; 0 for a cell in none."""
        (height, width), stretches = self._shape, np.zeros(len(self._edges) + 1, np.int64)
        stretches[1::2] = self._owners + 1
        lengths = np.diff(np.concatenate(((0,), self._edges, (height * (width + 1),))))
        return _read_only(stretches.repeat(lengths).reshape(height, width + 1)[:, :width])

    @cached_property
    def firsts(self) -> list[Cell]:
        """The first cell of each."""
        rows, columns = np.divmod(self._starts, self._shape[1] + 1)
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.labels, self.sizes, self.firsts))

    def __deepcopy__(self, memo: object) -> "Regions":
        """Only the lists could be changed."""
        twin = copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if isinstance(value, list)})
        return twin


def table_of(values: ArrayLike, shape: Cell | None = None) -> NDArray[Any]:
    table = np.asarray(values)
    if table.ndim != 2 or table.dtype.kind not in "biu" or shape not in (None, table.shape):
        raise UserError(msg("A table needs a whole number, or True or False, for each cell of the board."))
    return table


def mask_of(cells: Area, shape: Cell) -> Mask:
    """A new one. Cells off the board are left out."""
    cells = cells if isinstance(cells, np.ndarray) else list(cells)
    if isinstance(cells, np.ndarray) or (cells and isinstance(cells[0], list)):
        return table_of(cells, shape).astype(np.bool_)
    mask = np.zeros(shape, np.bool_)
    for cell in cells:
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise UserError(msg("A cell is a tuple (row, column), not {value}.", value=quoted(repr(cell), 60)))
        if 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]:
            mask[cell] = True
    return mask


def regions(cells: ArrayLike, diagonals: bool = False) -> Regions:
    """The groups of true cells that share a side, or with `diagonals` also a corner."""
    with paused():
        height, width = (table := table_of(cells)).shape
        flat = np.zeros(height * (width + 1) + 1, np.bool_)  # with a gap before the first row, and after each
        flat[1:].reshape(height, width + 1)[:, :width] = table
        edges = np.flatnonzero(flat[1:] != flat[:-1]).astype(np.int64, copy=False)
        owners, runner = np.empty(len(edges) // 2, np.uint32), _runner(2 * len(edges))
        finish(runner.run(kernels.join, edges, width + 1, int(bool(diagonals)), owners, _place()))
        sizes, starts = np.zeros((2, len(owners)), np.int64)
        finish(runner.run(kernels.number, edges, owners, sizes, starts, place := _place()))
        count = place[kernels.TAIL]
        return Regions((height, width), edges, owners, sizes[:count].tolist(), starts[:count])


def distances(
    sources: Area, through: "ArrayLike | None" = None, costs: "ArrayLike | None" = None, *, small: bool = False
) -> Figures:
    """The fewest steps from any source to each cell, entering only true cells of `through`; -1 where there is no way.

    With `costs`, the least sum over the cells entered; `through` may then be left out.
    With `small`, steps may be 16-bit numbers: those are quicker to look through, but arithmetic on them can overflow.
    """
    with paused():
        table = table_of(through if through is not None else costs if costs is not None else ())
        starts, is_open = mask_of(sources, table.shape), table.astype(np.bool_, copy=False)
        if costs is None:
            steps = finish(spreading(starts, is_open))
            steps |= steps >> (8 * steps.itemsize - 1)  # all that is negative becomes -1
            return _read_only(steps if small else steps.astype(np.int64))[1:-1, 1:-1]
        totals = _cheapest(starts, table_of(costs, table.shape), None if through is None else is_open)
        return _read_only(totals)[1:-1, 1:-1]


def spreading(starts: Mask, is_open: Mask) -> Job[NDArray[Any]]:
    """The fewest steps, on the board with a rim: CLOSED in the rim and the walls, and UNSEEN where no way leads.

    They are 16-bit numbers if those will do.
    """
    steps = _rimmed(starts.shape, np.int16)
    np.subtract(kernels.CLOSED, is_open, out=steps[1:-1, 1:-1], dtype=np.int16)  # one less is UNSEEN
    first, queue, flat = _numbered(starts), np.empty(steps.size + 1, np.uint32), steps.reshape(-1)
    flat[first], queue[: len(first)], place = 0, first, _place(len(first))
    runner, laps = _runner(3 * steps.size), None
    while (yield from runner.run(kernels.spread, flat, steps.shape[1], queue, place)) == kernels.LAPPED:
        laps = (steps == kernels.UNSEEN).astype(np.int32) + (0 if laps is None else laps)
    return steps if laps is None else steps + laps * (steps >= 0) * kernels.LAP


def _cheapest(starts: Mask, costs: NDArray[Any], is_open: "Mask | None") -> Figures:
    """The least totals, on the board with a rim."""
    if not 0 <= costs.min(initial=0) <= (most := int(costs.max(initial=0))) <= _MOST_COST:
        raise UserError(msg("A cell's cost must be from 0 to {most:,}.", most=_MOST_COST))
    totals = _rimmed(costs.shape, np.int64)
    np.subtract(kernels.CLOSED - 1, costs, out=totals[1:-1, 1:-1], dtype=np.int64)
    if is_open is not None:
        totals[1:-1, 1:-1][~is_open] = kernels.CLOSED
    first, flat, (found, links) = _numbered(starts), totals.reshape(-1), np.empty((2, totals.size + 2), np.uint32)
    flat[first], found[1 : len(first) + 1], place = 0, first, _place(len(first) + 1)
    place[kernels.FILED], buckets = 1, np.zeros(1 << most.bit_length(), np.uint32)
    tables = found, links, buckets, np.empty(len(buckets), np.int64), place
    finish(_runner(6 * flat.size).run(kernels.cheapest, flat, totals.shape[1], *tables))
    return totals if is_open is None and len(first) else np.maximum(totals, kernels.CLOSED, out=totals)


def cheapest_moves(start: Cell, end: Cell, costs: ArrayLike) -> str:
    """Of the ways with the least sum over the cells entered, one with the fewest steps, as U, D, L and R."""
    with paused():
        table = table_of(costs)
        ends = [mask_of([cell], table.shape) for cell in (start, end)]
        if not all(mask.any() for mask in ends):
            raise UserError(msg("A way must start and end on the board."))
        totals, pitch = _cheapest(ends[0], table, None).reshape(-1), table.shape[1] + 2
        way, last = [(start[0] + 1) * pitch + start[1] + 1], (end[0] + 1) * pitch + end[1] + 1
        onward, queue = np.zeros(totals.size, np.uint32), np.empty(totals.size, np.uint32)
        onward[last] = queue[0] = last
        finish(_runner(totals.size).run(kernels.retrace, totals, pitch, way[0], onward, queue, _place(1)))
        while way[-1] != last:
            way.append(onward.item(way[-1]))
        letters = {-pitch: "U", pitch: "D", -1: "L", 1: "R"}
        return "".join(letters[after - cell] for cell, after in pairwise(way))


def way_to(cell: Cell, steps: Figures) -> list[Cell]:
    """A shortest way from a source to a cell that `distances` reached, given its table of steps."""
    way = [cell]
    while steps[way[-1]] > 0:
        beside = (neighbour(way[-1], key) for key in "ULRD")
        inside = (each for each in beside if 0 <= each[0] < steps.shape[0] and 0 <= each[1] < steps.shape[1])
        way.append(next(each for each in inside if steps[each] == steps[way[-1]] - 1))
    return way[::-1]


def _runner(work: int) -> Runner:
    """Many small floods are worth compiling for too, but none of them waits for that."""
    global _work_done
    _work_done += work
    if _work_done > 4 * PLAIN_ALLOWANCE:
        compiler.start(kernels)
    return Runner(expected_work=work)


def _place(tail: int = 0) -> Figures:
    place = np.zeros(kernels.FIELDS, np.int64)
    place[kernels.TAIL] = tail
    return place


def _rimmed(shape: tuple[int, ...], kind: type) -> NDArray[Any]:
    """With a CLOSED rim, and the rest still to fill."""
    table: NDArray[Any] = np.empty((shape[0] + 2, shape[1] + 2), kind)
    table[0] = table[-1] = table[:, 0] = table[:, -1] = kernels.CLOSED
    return table


def _numbered(cells: Mask) -> NDArray["np.intp"]:
    """As the kernels have them."""
    places, width = np.flatnonzero(cells), cells.shape[1]
    places += 2 * (places // width) + width + 3
    return places


def _read_only(table: Figures) -> Figures:
    table.flags.writeable = False
    return table
