"""Taking packed cells apart and putting them together: the number, the ground, and the piece that stands on it."""

from typing import Any

from editor.model.arrays import NDArray, np
from editor.model.level import EMPTY, TILES, UNDER, WALL, Cell, Level, Mask, Packed
from editor.model.tiles import Tileset

PackedCells = NDArray[Any] | int  # many, or one
PIECE = TILES & ~(0xFF << UNDER)  # the bits of its symbol, its heading and its copies


def has_wall(puzzle: Tileset) -> bool:
    return any(tile.symbol == WALL for tile in puzzle.grounds)


def is_on_piece(puzzle: Tileset, level: Level, cell: Cell) -> bool:
    return any(tile.symbol == level.at(cell) for tile in puzzle.pieces)


def is_ground(puzzle: Tileset, cells: PackedCells) -> Mask:
    """Where no piece stands."""
    table = np.zeros(256, np.bool_)
    table[[ord(tile.symbol) for tile in puzzle.grounds]] = True
    bare: Mask = table[cells & 0xFF]
    return bare


def is_wall(cells: PackedCells) -> Mask:
    walls: Mask = np.equal(cells & 0xFF, ord(WALL))
    return walls


def ground_of(puzzle: Tileset, cells: PackedCells) -> Packed:
    """With their pieces taken off."""
    wide = np.asarray(cells, np.int64)
    under = wide >> UNDER & 0xFF
    return np.where(is_ground(puzzle, cells), wide, wide & ~TILES | np.where(under, under, ord(EMPTY)))


def standing(pieces: PackedCells, ground: PackedCells) -> Packed:
    """The pieces of some cells, on the ground of others. They replace a wall."""
    symbols = ground & 0xFF
    under = np.where(is_wall(ground) | np.equal(symbols, ord(EMPTY)), 0, symbols)
    cells: Packed = under << UNDER | pieces & PIECE | ground & ~TILES
    return cells
