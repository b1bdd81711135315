"""The one small change to a cell that suits a puzzle. The what-if map tries it everywhere; Tidy only clears."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.kit.puzzle import Puzzle
from editor.model.errors import UserError
from editor.model.level import EMPTY, WALL, Cell, Level, Mask
from editor.model.messages import Message, msg, plural
from editor.model.tiles import WALL_TILE, Tile

FlatCells = NDArray[np.intp]  # cells, counted in reading order


@dataclass(frozen=True)
class Toggle:
    """A tile is put into an empty cell; it, or one of the others, is taken away."""

    tile: Tile
    others: tuple[Tile, ...] = ()

    @property
    def caption(self) -> Message:
        if self.tile is WALL_TILE:
            return msg("What adding or removing a wall would do:")
        if self.others:
            return msg("What adding “{name}”, or removing what is in a cell, would do:", name=self.tile.name)
        return msg("What adding or removing “{name}” would do:", name=self.tile.name)

    def filled(self, level: Level) -> Mask:
        return np.isin(level.grid, [ord(tile.symbol) for tile in (self.tile, *self.others)], kind="sort")

    def cells(self, level: Level) -> Mask:
        return self.filled(level) | level.mask(EMPTY)

    def made(self, level: Level, cell: Cell) -> Level:
        return level.with_cells({cell: self.tile.symbol if level.at(cell) == EMPTY else level.under(cell)})

    def cleared(self, level: Level, places: FlatCells) -> Level:
        if level.layers:
            cells = (divmod(place, level.width) for place in places.tolist())
            return level.with_cells({cell: level.under(cell) for cell in cells})
        grid = level.grid.copy()
        grid.flat[places] = ord(EMPTY)
        return level.with_grid(grid)

    def told(self, level: Level, cell: Cell, result: Message) -> Message:
        if self.tile is not WALL_TILE:
            if level.at(cell) == EMPTY:
                return msg("With “{name}” here: {result}.", name=self.tile.name, result=result)
            name = next(tile.name for tile in (self.tile, *self.others) if tile.symbol == level.at(cell))
            return msg("Without “{name}” here: {result}.", name=name, result=result)
        if level.at(cell) == WALL:
            return msg("Without this wall: {result}.", result=result)
        return msg("With a wall here: {result}.", result=result)

    def tidied(self, count: int) -> Message:
        if self.tile is WALL_TILE and count:
            return plural(
                "Removed {n:,} wall that changed nothing.", "Removed {n:,} walls that changed nothing.", count
            )
        if self.tile is WALL_TILE:
            return msg("There is nothing to remove: every wall that may go matters.")
        return _cleared(count)


@dataclass(frozen=True)
class Zeroing:
    """A number becomes 0, and a 0 becomes the board's highest."""

    most: int

    @property
    def caption(self) -> Message:
        return msg("What setting a number to 0, or a 0 to the board's highest, would do:")

    def filled(self, level: Level) -> Mask:
        return np.not_equal(level.numbers, 0) & self.cells(level)

    def cells(self, level: Level) -> Mask:
        return ~level.mask(WALL)

    def made(self, level: Level, cell: Cell) -> Level:
        return level.with_cells({cell: 0 if level.number(cell) else int(level.numbers.max()) or min(1, self.most)})

    def cleared(self, level: Level, places: FlatCells) -> Level:
        numbers = level.numbers.copy()
        numbers.flat[places] = 0
        return level.with_numbers(numbers)

    def told(self, level: Level, cell: Cell, result: Message) -> Message:
        return msg("With {number:,} here: {result}.", number=self.made(level, cell).number(cell), result=result)

    def tidied(self, count: int) -> Message:
        return _cleared(count)


Tweak = Toggle | Zeroing


def _cleared(count: int) -> Message:
    if not count:
        return msg("There is nothing to clear: every cell that may change matters.")
    return plural("Cleared {n:,} cell that changed nothing.", "Cleared {n:,} cells that changed nothing.", count)


def tweak_of(puzzle: Puzzle) -> Tweak:
    """Its numbers; or else its wall; or else its other grounds, and the pieces of which there may be many."""
    if puzzle.numbers:
        return Zeroing(puzzle.numbers.highest)
    if WALL in puzzle.symbols:
        return Toggle(puzzle.tile(WALL))
    if tiles := [tile for tile in puzzle.tiles[1:] if not tile.single]:
        return Toggle(tiles[0], tuple(tiles[1:]))
    raise UserError(msg("{puzzle} has nothing that could be added to a cell, or taken away.", puzzle=puzzle.name))
