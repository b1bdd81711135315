"""The difference between two levels, small enough to keep without limit."""

import zlib
from dataclasses import replace

from editor.model.arrays import np
from editor.model.level import Codes, Level


class Patch:
    """Boards of one size are kept as their compressed exclusive-or, which is almost all zeros and leads both ways."""

    def __init__(self, before: Level, after: Level) -> None:
        self._words = tuple(replace(level, rows=()) for level in (before, after))
        self._shapes = (before.grid.shape, after.grid.shape)
        self._cells: tuple[bytes, ...] = ()
        if self._shapes[0] != self._shapes[1]:
            self._cells = (zlib.compress(before.symbols, 1), zlib.compress(after.symbols, 1))
        elif before.rows != after.rows:
            self._cells = (zlib.compress((before.grid ^ after.grid).tobytes(), 1),)

    def undo(self, level: Level) -> Level:
        return self._towards(0, level)

    def redo(self, level: Level) -> Level:
        return self._towards(1, level)

    def _towards(self, side: int, level: Level) -> Level:
        words = replace(self._words[side], rows=level.rows, source=level.source)
        if not self._cells:
            return words
        if len(self._cells) == 2:
            return words.with_grid(self._unpacked(side, side))
        return words.with_grid(level.grid ^ self._unpacked(0, side))

    def _unpacked(self, index: int, side: int) -> Codes:
        return np.frombuffer(zlib.decompress(self._cells[index]), np.uint8).reshape(self._shapes[side])
