"""What a cell holds, in words."""

from collections.abc import Iterator

from editor.kit.puzzle import Puzzle
from editor.model.directions import ARROWS
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, joined, msg, verbatim


def beyond_symbol(puzzle: Puzzle, level: Level, cell: Cell) -> Iterator[Message]:
    """What a small cell cannot show."""
    tile = puzzle.tile(level.at(cell))
    if puzzle.numbers and tile.symbol != WALL:
        yield joined((puzzle.numbers.name, verbatim(f"{level.number(cell):,}")), " ")
    if tile.turns:
        yield verbatim(ARROWS[level.heading(cell)])
    if level.copies(cell) > 1:
        yield msg("{piece} × {count:,}", piece=tile.name, count=level.copies(cell))
    if level.under(cell) != EMPTY:
        yield msg("on {ground}", ground=puzzle.tile(level.under(cell)).name)
