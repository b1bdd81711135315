"""Cells that all change at once, for rules that work on whole arrays."""

from collections.abc import Iterator

from editor.kit.process.rules import Process
from editor.model.arrays import np
from editor.model.level import Mask


def all_at_once(process: Process) -> Iterator[Mask]:
    """Yields one table that is true everywhere: change the cells that it holds, each by its eight neighbours at most.

    To act out a program that updates in place, the checker has it yield a few cells at a time.
    """
    if not process._is_in_place:
        yield np.ones(process.level.shape, np.bool_)
        return
    # No two cells of a wave touch, and a cell's neighbours come before or after it as they do in reading order.
    rows, columns = np.indices(process.level.shape)
    waves = 2 * rows + columns
    for wave in range(waves[-1, -1] + 1):
        yield waves == wave
