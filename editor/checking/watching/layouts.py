"""The ways in which a container may lie on the board: which indices are the row and the column, with what margin."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from editor.checking.watching.containers import Path
from editor.model.level import Cell, Level

_MOST_PER_CELL = 11  # entries, in a flat list
_MOST_INDICES = 6


class Key(NamedTuple):
    cell: Cell
    rest: Path = ()  # its further indices


class Nested(NamedTuple):
    length: int  # of a path
    row_at: int
    column_at: int
    margin: int

    def place(self, first: int, second: int) -> Cell:
        """Of a further pair of indices."""
        row, column = (first, second) if self.row_at < self.column_at else (second, first)
        return row - self.margin, column - self.margin

    def key(self, path: Path, level: Level) -> Key | None:
        if len(path) != self.length:
            return None
        row, column = path[self.row_at], path[self.column_at]
        if isinstance(row, str) or isinstance(column, str):
            return None
        rest = (
            () if self.length == 2 else tuple(i for at, i in enumerate(path) if at not in (self.row_at, self.column_at))
        )
        return Key((row - self.margin, column - self.margin), rest)

    def is_snug(self, shape: Sequence[int], level: Level) -> bool:
        sides = [
            shape[at] - side
            for at, side in zip((self.row_at, self.column_at), level.shape, strict=True)
            if at < len(shape)
        ]
        return sides in ([self.margin] * 2, [2 * self.margin] * 2)

    @property
    def spelling(self) -> str:
        return "".join({self.row_at: "[r]", self.column_at: "[c]"}.get(at, "[{}]") for at in range(self.length))


class Flat(NamedTuple):
    length: int
    at: int
    per_cell: int  # entries that lie side by side for one cell
    margin: int
    is_flat: bool = True  # so that it equals no Nested

    def place(self, first: int, second: int) -> Cell:
        return first, second

    def cells(self, level: Level) -> int:
        return (level.height + 2 * self.margin) * (level.width + 2 * self.margin)

    def key(self, path: Path, level: Level) -> Key | None:
        if len(path) != self.length or isinstance(index := path[self.at], str):
            return None
        (layer, cell), inner = divmod(index // self.per_cell, self.cells(level)), index % self.per_cell
        row, column = divmod(cell, level.width + 2 * self.margin)
        rest = (*path[: self.at], *path[self.at + 1 :], layer * self.per_cell + inner)
        return Key((row - self.margin, column - self.margin), rest)

    def is_snug(self, shape: Sequence[int], level: Level) -> bool:
        count, left = divmod(shape[self.at], self.cells(level)) if self.at < len(shape) else (0, 1)
        return not left and count <= _MOST_PER_CELL and self.per_cell in (1, count)

    @property
    def spelling(self) -> str:
        return "[{}]" * self.at + "[cell]" + "[{}]" * (self.length - self.at)


Layout = Nested | Flat


def layouts(length: int, shape: Sequence[int], level: Level) -> Iterator[Layout]:
    """Those that a container's lists are long enough for, the plainest first."""
    pairs = sorted(permutations(range(length if length <= _MOST_INDICES else 0), 2), key=lambda at: abs(at[0] - at[1]))
    for margin, axes in product((0, 1, 2), pairs):
        if all(shape[at] >= side + margin for at, side in zip(axes, level.shape, strict=True) if at < len(shape)):
            yield Nested(length, *axes, margin)
    for margin, at, per_cell in product((0, 1), range(length), range(1, _MOST_PER_CELL + 1)):
        flat = Flat(length, at, per_cell, margin)
        is_roomy = at >= len(shape) or shape[at] >= per_cell * level.size
        if flat.is_snug(shape, level) or (length == 1 and not margin and per_cell in (1, 4) and is_roomy):
            yield flat
