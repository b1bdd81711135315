"""Changing a board's size. A walled box keeps its border, and pieces that exist once are kept on the board."""

from collections.abc import Callable
from typing import NamedTuple

from editor.model.arrays import np
from editor.model.edits.painting import lost_pieces
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Cell, Codes, Level
from editor.model.messages import Message, joined, msg, plural
from editor.model.tiles import Tileset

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

    def change(inside: Codes) -> Codes:
        margins = ((max(0, top), max(0, bottom)), (max(0, left), max(0, right)))
        grown = np.pad(inside, margins, constant_values=ord(EMPTY))
        height, width = grown.shape
        return grown[max(0, -top) : height + min(0, bottom), max(0, -left) : width + min(0, right)]

    size = (level.height + top + bottom, level.width + left + right)
    return _reshaped(puzzle, level, size, change, (top, left))


def insert_line(puzzle: Tileset, level: Level, axis: int, index: int) -> Resized:
    """A new, empty row or column that gets this index."""
    edge = border(puzzle, level)

    def change(inside: Codes) -> Codes:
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
    edge, grid = border(puzzle, level), level.grid.copy()
    grid[edge : level.height - edge, edge : level.width - edge] = ord(EMPTY)
    return level.with_grid(grid)


def _reshaped(
    puzzle: Tileset, level: Level, size: Cell, change: Callable[[Codes], Codes], shift: Cell = (0, 0)
) -> Resized:
    puzzle.check_size(*size)
    edge = border(puzzle, level)
    if min(size) < 2 * edge + 1:
        raise LevelError(msg("A box needs at least one row and one column inside its walls."))
    inside = (slice(edge, level.height - edge), slice(edge, level.width - edge))
    changed = change(level.grid[inside])
    grid = np.pad(changed, edge, constant_values=ord(WALL))
    lost_walls = np.count_nonzero(level.grid[inside] == ord(WALL)) - np.count_nonzero(changed == ord(WALL))
    notices = _what_was_cut(level.height - size[0], level.width - size[1], int(lost_walls))
    corners = puzzle.fixed_cells
    for symbol in puzzle.singles:
        if level.count(symbol) != 1:
            continue
        row, column = level.find(symbol)
        # A piece that the judge has in a corner stays in that corner.
        cornered = symbol in corners and level.grid[corners[symbol]] == ord(symbol)
        if cornered and grid[corners[symbol]] == ord(EMPTY):
            grid[grid == ord(symbol)] = ord(EMPTY)
            grid[corners[symbol]] = ord(symbol)
        elif ord(symbol) not in grid and _put_near(grid, (row + shift[0], column + shift[1]), symbol):
            notices.append(msg("The {piece} was moved, to keep it on the board.", piece=puzzle.tile(symbol).single))
    resized = level.moved(lambda cells: np.pad(change(cells[inside]), edge, constant_values=ord(EMPTY)), grid)
    if loss := lost_pieces(puzzle, level, resized):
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


def _put_near(grid: Codes, cell: Cell, symbol: str) -> bool:
    rows, columns = np.nonzero(grid == ord(EMPTY))
    if len(rows):
        nearest = np.argmin(np.abs(rows - cell[0]) + np.abs(columns - cell[1]))
        grid[rows[nearest], columns[nearest]] = ord(symbol)
    return bool(len(rows))
