"""Sets of cells as the bits of one integer, which Python shifts and masks many cells at a time.

Cell (row, column) is bit `row * pitch + column`. The pitch is one more than the width, so no shift wraps onto a cell.
"""

from collections.abc import Iterable, Iterator

from editor.model.arrays import np
from editor.model.level import Cell, Level, Mask


class Bitboard:
    def __init__(self, level: Level) -> None:
        self.level, self.pitch = level, level.width + 1

    def holding(self, symbols: str) -> int:
        digits = bytes(ord("1" if chr(code) in symbols else "0") for code in range(128)).ljust(256)
        return int("\0".join(self.level.rows).encode().translate(digits)[::-1], 2)

    def of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << row * self.pitch + column for row, column in set(cells))

    def cells(self, bits: int) -> Iterator[Cell]:
        return (divmod(bit.bit_length() - 1, self.pitch) for bit in singly(bits))

    def mask(self, bits: int) -> Mask:
        size = self.level.height * self.pitch
        flat = np.unpackbits(np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8), bitorder="little")
        return flat[:size].reshape(-1, self.pitch)[:, :-1].astype(np.bool_)

    def beside(self, bits: int) -> int:
        """Some of them off the board."""
        return bits << 1 | bits >> 1 | bits << self.pitch | bits >> self.pitch


def singly(bits: int) -> Iterator[int]:
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit
