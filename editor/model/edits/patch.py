"""The difference between two levels, small enough to keep without limit."""

import zlib
from dataclasses import replace

from editor.model.arrays import np
from editor.model.level import Level, Packed


class _Compressed:
    def __init__(self, cells: Packed) -> None:
        self._data, self._type, self._shape = zlib.compress(cells.tobytes(), 1), cells.dtype, cells.shape

    def cells(self) -> Packed:
        return np.frombuffer(zlib.decompress(self._data), self._type).reshape(self._shape)


class Patch:
    """Boards of one size are kept as the exclusive-or of the rows that differ: almost all zeros, it leads both ways."""

    def __init__(self, before: Level, after: Level) -> None:
        self._words = tuple(replace(level, rows=(), layers=b"") for level in (before, after))
        self._boards: tuple[_Compressed, ...] = ()
        self._difference: tuple[slice, _Compressed] | None = None
        if before.shape != after.shape:
            self._boards = (_Compressed(before.part()), _Compressed(after.part()))
        elif (before.rows, before.layers) != (after.rows, after.layers):
            difference = before.part() ^ after.part()
            touched = np.flatnonzero(difference.any(axis=1)).tolist()
            rows = slice(touched[0], touched[-1] + 1)
            self._difference = rows, _Compressed(difference[rows])

    def undo(self, level: Level) -> Level:
        return self._towards(0, level)

    def redo(self, level: Level) -> Level:
        return self._towards(1, level)

    def _towards(self, side: int, level: Level) -> Level:
        words = replace(self._words[side], rows=level.rows, layers=level.layers, source=level.source)
        if self._difference is not None:
            rows, difference = self._difference
            return words.with_band(rows.start, level.part(rows) ^ difference.cells())
        return words.with_packed(self._boards[side].cells()) if self._boards else words
