"""One way to write a board's cells, as plain data that names no puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(eq=False)
class Spelling:
    """Either letter case will do."""

    symbols: Mapping[str, str]
    look_alikes: Mapping[str, str]
    singles: Mapping[str, int]  # the pieces of which a whole board writes exactly one, and the cells that it covers
    square: bool
    has_numbers_for_answers: bool

    def __post_init__(self) -> None:
        meanings = {written.swapcase(): symbol for written, symbol in self.symbols.items()} | {**self.symbols}
        self.written, self.table = "".join(meanings), str.maketrans(meanings)
        self.codes = self.written.encode()

    def repairs(self, cells: str) -> dict[str, str]:
        """The look-alikes that can only be a single piece: there is one of them, and the piece is missing."""
        return {
            written: piece
            for written, piece in self.look_alikes.items()
            if cells.count(written) == 1 and piece not in cells.translate(self.table)
        }

    def misfits(self, cells: str) -> int:
        count = len(cells.encode("ascii", "replace").translate(None, self.codes))
        return count - len(self.repairs(cells)) if self.look_alikes and 0 < count < len(cells) else count

    def single_counts(self, cells: str) -> list[float]:
        symbols = cells.translate(self.table) + "".join(self.repairs(cells).values())
        return [symbols.count(piece) / size for piece, size in self.singles.items()]
