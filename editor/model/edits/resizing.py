"""Changing a board's size. A walled box keeps its border, and pieces that exist once are kept on the board."""

from collections.abc import Callable
from typing import NamedTuple

from editor.model.arrays import np
from editor.model.edits import pieces
from editor.model.edits.blocks import erase
from editor.model.edits.contents import is_ground, is_wall
from editor.model.edits.regions import Region
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Cell, Level, Mask, Packed
from editor.model.messages import Message, joined, msg, plural
from editor.model.tiles import Tile, Tileset

ROWS, COLUMNS = 0, 1


class Resized(NamedTuple):
    level: Level
    notice: Message | None


def border(puzzle: Tileset, level: Level) -> int:
    """1 if the board is a box with its wall all round, else 0."""
    grid = level.grid
    if not puzzle.walled or min(grid.shape) < 3:
        return 0
    return int(all((edge == ord(WALL)).all() for edge in (grid[0], grid[-1], grid[:, 0], grid[:, -1])))


def resize(puzzle: Tileset, level: Level, top: int = 0, bottom: int = 0, left: int = 0, right: int = 0) -> Resized:
    """Add this many rows or columns at each edge; negative numbers take them away."""

    def change(inside: Packed) -> Packed:
        margins = ((max(0, top), max(0, bottom)), (max(0, left), max(0, right)))
        grown = np.pad(inside, margins, constant_values=ord(EMPTY))
        height, width = grown.shape
        return grown[max(0, -top) : height + min(0, bottom), max(0, -left) : width + min(0, right)]

    size = (level.height + top + bottom, level.width + left + right)
    return _reshaped(puzzle, level, size, change, (top, left))


def insert_line(puzzle: Tileset, level: Level, axis: int, index: int) -> Resized:
    """A new, empty row or column that gets this index."""
    edge = border(puzzle, level)

    def change(inside: Packed) -> Packed:
        return np.insert(inside, max(0, min(index - edge, inside.shape[axis])), ord(EMPTY), axis)

    return _reshaped(puzzle, level, (level.height + (axis == ROWS), level.width + (axis == COLUMNS)), change)


def delete_lines(puzzle: Tileset, level: Level, axis: int, index: int, count: int = 1) -> Resized:
    """A box's own walls stay: a line of them stands for the one inside it."""
    edge = border(puzzle, level)
    first, last = (max(0, min(end - edge, level.shape[axis] - 2 * edge - 1)) for end in (index, index + count - 1))
    size = list(level.shape)
    size[axis] -= last - first + 1
    return _reshaped(puzzle, level, (size[0], size[1]), lambda inside: np.delete(inside, slice(first, last + 1), axis))


def clear(puzzle: Tileset, level: Level) -> Level:
    """Everything goes but a box's border."""
    edge = border(puzzle, level)
    return erase(level, Region(edge, edge, level.height - 2 * edge, level.width - 2 * edge))


def _reshaped(
    puzzle: Tileset, level: Level, size: Cell, change: Callable[[Packed], Packed], shift: Cell = (0, 0)
) -> Resized:
    puzzle.check_size(*size)
    edge = border(puzzle, level)
    if min(size) < 2 * edge + 1:
        raise LevelError(msg("A box needs at least one row and one column inside its walls."))
    inside = (slice(edge, level.height - edge), slice(edge, level.width - edge))
    changed = change(level.part(*inside))
    lost_walls = np.count_nonzero(is_wall(level.grid[inside])) - np.count_nonzero(is_wall(changed))
    notices = _what_was_cut(level.height - size[0], level.width - size[1], int(lost_walls))
    boxed = np.pad(changed, edge, constant_values=ord(WALL))
    resized = level.moved(lambda cells: np.pad(change(cells[inside]), edge, constant_values=ord(EMPTY)), boxed)
    for tile in map(puzzle.tile, puzzle.singles):
        if level.count(tile.symbol) != tile.cells:
            continue
        row, column = level.find(tile.symbol)
        piece, corner = level.packed_at((row, column)), puzzle.fixed_cells.get(tile.symbol)
        # A piece that the judge has in a corner stays in that corner.
        if tile.cells == 1 and corner and level.grid[corner] == ord(tile.symbol) and _free(puzzle, resized)[corner]:
            place = corner[0] % size[0], corner[1] % size[1]
            resized = pieces.with_pieces(puzzle, pieces.without(puzzle, resized, tile.symbol), {place: piece})
        elif kept := _kept(puzzle, resized, tile, (row + shift[0], column + shift[1]), piece):
            resized = kept
            notices.append(msg("The {piece} was moved, to keep it on the board.", piece=tile.single))
    if loss := pieces.lost(puzzle, level, resized):
        notices.append(loss)
    return Resized(resized, joined(notices) if notices else None)


def _what_was_cut(rows: int, columns: int, walls: int) -> list[Message]:
    counts = (
        plural("{n:,} row", "{n:,} rows", rows),
        plural("{n:,} column", "{n:,} columns", columns),
        plural("{n:,} wall", "{n:,} walls", walls),
    )
    parts = [words for words, count in zip(counts, (rows, columns, walls), strict=True) if count > 0]
    return [msg("Cut off: {parts}.", parts=joined(parts, ", "))] if parts else []


def _free(puzzle: Tileset, level: Level) -> Mask:
    return is_ground(puzzle, level.grid) & ~is_wall(level.grid)


def _kept(puzzle: Tileset, level: Level, tile: Tile, cell: Cell, piece: int) -> Level | None:
    """With a piece that was cut off, or pushed out of where it may stand, put back near its old cell."""
    if tile.within:
        (rows, columns), cells = tile.room(*level.shape), level.find_all(tile.symbol)
        if len(cells) == tile.cells == sum(row in rows and column in columns for row, column in cells):
            return None
        return pieces.place(puzzle, level, cell, tile.symbol)
    if tile.cells == 2 or level.count(tile.symbol) or not len(free := np.argwhere(_free(puzzle, level))):
        return None
    row, column = free[np.abs(free - cell).sum(axis=1).argmin()].tolist()
    return pieces.with_pieces(puzzle, level, {(row, column): piece})
