"""Regions and distances on a board, for any rules to call. Large boards run compiled. The results are read-only."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from editor.engine import compiler
from editor.engine.jobs import finish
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


class Regions(NamedTuple):
    labels: Figures  # each cell's region, from 1 in reading order; 0 for a cell in none
    sizes: list[int]  # of region 1, 2 and so on
    firsts: list[Cell]  # the first cell of each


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
        rimmed = _rimmed(table_of(cells) != 0, 0, np.uint8)
        pitch, runner = rimmed.shape[1], _runner(2 * rimmed.size)
        labels, parents = np.zeros(rimmed.size, np.int32), np.zeros(rimmed.size // 2 + 2, np.int32)
        place = np.array([pitch + 1, 0], np.int64)
        finish(runner.run(kernels.label, rimmed.reshape(-1), pitch, int(bool(diagonals)), labels, parents, place))
        parents = parents[: place[kernels.COUNT] + 1]
        finish(runner.run(kernels.renumber, parents, np.array([1, 0], np.int64)))
        final = _read_only(parents.astype(np.int64)[labels.reshape(rimmed.shape)[1:-1, 1:-1]])
        # In reading order, a region starts wherever the highest number so far rises.
        starts = np.flatnonzero(np.diff(np.maximum.accumulate(final.reshape(-1)), prepend=0))
        rows, columns = np.divmod(starts, final.shape[1])
        firsts = list(zip(rows.tolist(), columns.tolist(), strict=True))
        return Regions(final, np.bincount(final.reshape(-1))[1:].tolist(), firsts)


def distances(sources: Area, through: "ArrayLike | None" = None, costs: "ArrayLike | None" = None) -> Figures:
    """The fewest steps from any source to each cell, entering only true cells of `through`; -1 where there is no way.

    With `costs`, the least sum over the cells entered; `through` may then be left out.
    """
    with paused():
        table = table_of(through if through is not None else costs if costs is not None else ())
        is_open: Mask = (table != 0) | (through is None)
        totals = _rimmed(is_open.astype(np.int64) + kernels.CLOSED, kernels.CLOSED, np.int64)
        starts = np.flatnonzero(_rimmed(mask_of(sources, is_open.shape), 0, np.uint8))
        flat, pitch, waiting = totals.reshape(-1), totals.shape[1], np.empty(totals.size, np.int64)
        flat[starts], waiting[: len(starts)], place = 0, starts, np.array([0, len(starts)], np.int64)
        if costs is None:
            finish(_runner(3 * flat.size).run(kernels.spread, flat, pitch, waiting, place))
        else:
            prices = _rimmed(table_of(costs, is_open.shape), 0, np.int64).reshape(-1)
            if not 0 <= prices.min() <= prices.max() <= _MOST_COST:
                raise UserError(msg("A cell's cost must be from 0 to {most:,}.", most=_MOST_COST))
            finish(_runner(10 * flat.size).run(kernels.cheapest, flat, pitch, prices, waiting, place))
        return _read_only(np.maximum(totals[1:-1, 1:-1], kernels.UNREACHED))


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


def _rimmed(table: NDArray[Any], rim: int, kind: type) -> NDArray[Any]:
    rimmed = np.full((table.shape[0] + 2, table.shape[1] + 2), rim, kind)
    rimmed[1:-1, 1:-1] = table
    return rimmed


def _read_only(table: Figures) -> Figures:
    table.flags.writeable = False
    return table
