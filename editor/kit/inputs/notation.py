"""One way to spell a board's cells in text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from editor.model.level import EMPTY, Cell, Level


@dataclass(frozen=True, eq=False)
class Notation:
    """One way to spell a puzzle's boards in text."""

    # Written symbol to level symbol. The first written symbol for each is the one that we write.
    symbols: Mapping[str, str]
    # Look-alikes for a single piece, such as 0 for O: taken for it only where the piece is otherwise missing.
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    # Pieces that are not written, and their cells; negative numbers count from the far edge.
    implied: Mapping[str, tuple[Cell, ...]] = field(default_factory=dict)
    square: bool = False

    @property
    def is_digits(self) -> bool:
        return "".join(self.symbols).isdigit()

    def implied_on(self, height: int, width: int) -> dict[Cell, str]:
        return on_board(self.implied, height, width)

    def written(self, level: Level) -> list[str]:
        spelling = {symbol: written for written, symbol in reversed(list(self.symbols.items()))}
        table = str.maketrans(spelling | dict.fromkeys(self.implied, spelling[EMPTY]))
        return [row.translate(table) for row in level.rows]


def on_board(fixed: Mapping[str, tuple[Cell, ...]], height: int, width: int) -> dict[Cell, str]:
    """Negative numbers count from the far edge. Where two pieces fall on one cell, the first stands there."""
    cells = ((cell, symbol) for symbol, cells in reversed(list(fixed.items())) for cell in cells)
    return {(row % height, column % width): symbol for (row, column), symbol in cells}


def as_string(row: str) -> str:
    """A literal in any of the languages that judges take."""
    return '"' + row.replace("\\", "\\\\").replace('"', '\\"') + '"'
