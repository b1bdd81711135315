"""Changing cells: painting, and moving pieces and blocks of cells."""

from dataclasses import replace

from editor.model.arrays import np
from editor.model.directions import neighbour
from editor.model.edits.regions import Region
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Cell, Codes, Level, Mask, Turn
from editor.model.messages import Message, joined, msg
from editor.model.tiles import Tileset


def clockwise(grid: Codes) -> Codes:
    return np.rot90(grid, -1)


def anticlockwise(grid: Codes) -> Codes:
    return np.rot90(grid)


def left_to_right(grid: Codes) -> Codes:
    return grid[:, ::-1]


def top_to_bottom(grid: Codes) -> Codes:
    return grid[::-1]


def is_piece(symbol: str) -> bool:
    return symbol not in (EMPTY, WALL)


def terrain(grid: Codes) -> Mask:
    cells: Mask = (grid == ord(EMPTY)) | (grid == ord(WALL))
    return cells


def paint(level: Level, cells: Mask, symbol: str) -> Level:
    """Erasing takes pieces too. Any other tile goes round them."""
    touched = np.flatnonzero(cells.any(axis=1)).tolist() or [0]
    band = slice(touched[0], touched[-1] + 1)
    grid, cells = level.grid[band], cells[band]
    chosen = cells if symbol == EMPTY else cells & terrain(grid)
    # Arithmetic instead of a masked copy, which branches on every cell and is several times slower.
    return level.with_band(band.start, grid + chosen.view(np.uint8) * (np.uint8(ord(symbol)) - grid))


def place(puzzle: Tileset, level: Level, cell: Cell, symbol: str) -> Level:
    """Put one tile in one cell. A piece that exists once moves there."""
    if puzzle.tile(symbol).cells == 2:
        return _place_long(level, cell, symbol)
    if symbol in puzzle.singles and level.count(symbol) == 1:
        return move_piece(level, level.find(symbol), cell)
    if symbol in puzzle.singles:
        level = paint(level, level.mask(symbol), EMPTY)
    return level.with_cells({cell: symbol})


def _place_long(level: Level, cell: Cell, symbol: str) -> Level:
    """Beside one of its old cells it turns about that one. Elsewhere it takes a neighbour, an empty one if it can."""
    beside = [other for other in (neighbour(cell, way) for way in "RLDU") if level.holds(other)]
    order = {symbol: 0, EMPTY: 1, WALL: 2}
    other = min(beside, key=lambda each: order.get(level.at(each), 3), default=cell)
    return paint(level, level.mask(symbol), EMPTY).with_cells({cell: symbol, other: symbol})


def drag_piece(puzzle: Tileset, level: Level, start: Cell, end: Cell) -> Level:
    """A piece of two cells moves whole, as far as the board allows."""
    symbol = level.at(start)
    if puzzle.tile(symbol).cells != 2 or level.count(symbol) != 2:
        return move_piece(level, start, end)
    old = np.argwhere(level.mask(symbol))
    shift = np.clip(np.subtract(end, start), -old.min(axis=0), np.subtract(level.shape, 1) - old.max(axis=0))
    new = [(row, column) for row, column in (old + shift).tolist()]
    displaced = [level.at(cell) for cell in new if is_piece(level.at(cell)) and level.at(cell) != symbol]
    left = [(row, column) for row, column in old.tolist() if (row, column) not in new]
    return level.with_cells(dict(zip(left, [*displaced, EMPTY, EMPTY], strict=False)) | dict.fromkeys(new, symbol))


def move_piece(level: Level, start: Cell, end: Cell) -> Level:
    """It replaces a wall, and changes places with another piece."""
    there = level.at(end)
    return level.with_cells({start: there if is_piece(there) else EMPTY, end: level.at(start)})


def erase(level: Level, region: Region) -> Level:
    grid = level.grid.copy()
    grid[region.slices] = ord(EMPTY)
    return level.with_grid(grid)


def stamp(level: Level, block: Codes, corner: Cell) -> tuple[Level, Region]:
    """Lay a block of cells as near to `corner` as it fits."""
    height, width = block.shape
    if height > level.height or width > level.width:
        raise LevelError(msg("{height} × {width} cells do not fit on this board.", height=height, width=width))
    region = Region(*corner, height, width).moved(0, 0, level)
    grid = level.grid.copy()
    grid[region.slices] = block
    return level.with_grid(grid), region


def making_way_for(puzzle: Tileset, level: Level, block: Codes) -> Level:
    """Without the pieces that exist once and that the block brings along."""
    for symbol in puzzle.singles:
        if ord(symbol) in block:
            level = paint(level, level.mask(symbol), EMPTY)
    return level


def walls_only(grid: Codes) -> Codes:
    return np.where(grid == ord(WALL), grid, np.uint8(ord(EMPTY)))


def carry_locks(level: Level, start: Region, end: Region, turn: Turn = lambda cells: cells) -> Level:
    """For a block of cells that has been moved or turned."""
    if not level.locks:
        return level
    locked = level.locked.copy()
    locked[start.slices] = False
    locked[end.slices] |= turn(level.locked[start.slices].view(np.uint8)).astype(np.bool_)
    return level.with_locks(locked)


def convert(level: Level, puzzle: Tileset) -> Level:
    """The same walls in another puzzle, with the pieces and rules that it last had there.

    A board that is too large for it is refused, never cropped.
    """
    puzzle.check_size(level.height, level.width)
    grid, rules = walls_only(level.grid), puzzle.default_rules
    if earlier := level.shelved(puzzle.id):
        grid, rules = np.where(terrain(earlier.grid), grid, earlier.grid), earlier.rules
    shelf = (*(each for each in level.shelf if each is not earlier), Level(level.puzzle, level.rows, level.rules))
    return replace(level, puzzle=puzzle.id, rules=rules, shelf=shelf).with_grid(grid)


def lost_pieces(puzzle: Tileset, before: Level, after: Level) -> Message | None:
    """For edits that remove pieces as a side effect."""
    losses = [
        msg("{piece} × {count:,}", piece=tile.name, count=count)
        for tile in puzzle.pieces
        if (count := before.count(tile.symbol) - after.count(tile.symbol)) > 0
    ]
    return msg("Removed: {pieces}. Undo brings them back.", pieces=joined(losses, ", ")) if losses else None
