"""Placing, moving and turning pieces. The ground and the numbers under them stay."""

from collections.abc import Iterable, Mapping

from editor.model.arrays import np
from editor.model.directions import neighbour
from editor.model.edits.contents import PIECE, ground_of, is_on_piece, standing
from editor.model.edits.painting import changed
from editor.model.edits.regions import Region, rectangle
from editor.model.level import COPIES, HEADING, MOST_COPIES, WALL, Cell, Level, Packed
from editor.model.messages import Message, joined, msg
from editor.model.tiles import Tile, Tileset

_ONE_MORE = 1 << COPIES
_SINGLE = PIECE & (_ONE_MORE - 1)  # the bits of a piece without its copies


def with_pieces(puzzle: Tileset, level: Level, pieces: Mapping[Cell, int]) -> Level:
    """Each cell gets the piece of a packed cell, or none for 0."""
    for (row, column), piece in pieces.items():
        band = level.part(slice(row, row + 1)).astype(np.int64)
        ground = ground_of(puzzle, band[0, column])
        band[0, column] = standing(piece, ground) if piece else ground
        level = level.with_band(row, band)
    return level


def without(puzzle: Tileset, level: Level, symbols: Iterable[str]) -> Level:
    for symbol in symbols:
        level = changed(level, level.mask(symbol), lambda cells: ground_of(puzzle, cells))
    return level


def _room(tile: Tile, level: Level) -> tuple[range, range]:
    """All of a board that is too small to have the piece's own."""
    rows, columns = tile.room(*level.shape)
    return (rows, columns) if len(rows) * len(columns) >= tile.cells else (range(level.height), range(level.width))


def _nearest(tile: Tile, level: Level, cell: Cell) -> Cell:
    rows, columns = _room(tile, level)
    return max(rows[0], min(cell[0], rows[-1])), max(columns[0], min(cell[1], columns[-1]))


def place(puzzle: Tileset, level: Level, cell: Cell, symbol: str) -> Level:
    """Put a piece in a cell, or as near as it may stand. One that exists once moves there."""
    tile = puzzle.tile(symbol)
    cell = _nearest(tile, level, cell)
    if tile.cells == 2:
        return _place_long(puzzle, level, cell, tile)
    if tile.single and level.count(symbol) == 1:
        return _move(puzzle, level, level.find(symbol), cell)
    return with_pieces(puzzle, without(puzzle, level, symbol if tile.single else ""), {cell: ord(symbol)})


def place_again(puzzle: Tileset, level: Level, cell: Cell) -> Level:
    """A piece on one of its own kind: there is one more of it, or else it turns."""
    tile = puzzle.tile(level.at(cell))
    if tile.shares and not tile.single:
        return with_pieces(
            puzzle, level, {cell: level.packed_at(cell) + _ONE_MORE * (level.copies(cell) < MOST_COPIES)}
        )
    return turned(puzzle, level, Region(*cell, 1, 1)) if tile.turns else place(puzzle, level, cell, tile.symbol)


def _place_long(puzzle: Tileset, level: Level, cell: Cell, tile: Tile) -> Level:
    """Beside one of its old cells it turns about that one. Elsewhere it takes a neighbour, an empty one if it can."""

    def reluctance(other: Cell) -> int:
        return (
            0
            if level.at(other) == tile.symbol
            else 3
            if is_on_piece(puzzle, level, other)
            else 1 + (level.at(other) == WALL)
        )

    beside = [other for other in (neighbour(cell, way) for way in "RLDU") if other == _nearest(tile, level, other)]
    piece = level.packed_at(level.find(tile.symbol)) if level.count(tile.symbol) else ord(tile.symbol)
    cells = (cell, min(beside, key=reluctance, default=cell))
    return with_pieces(puzzle, without(puzzle, level, tile.symbol), dict.fromkeys(cells, piece))


def drag(puzzle: Tileset, level: Level, start: Cell, end: Cell) -> Level:
    """As far as the piece may go. One of two cells moves whole."""
    tile = puzzle.tile(level.at(start))
    if tile.cells != 2 or level.count(tile.symbol) != 2:
        return _move(puzzle, level, start, start if start == end else _nearest(tile, level, end))
    old, (rows, columns) = np.argwhere(level.mask(tile.symbol)), _room(tile, level)
    least, most = (rows[0], columns[0]) - old.min(axis=0), (rows[-1], columns[-1]) - old.max(axis=0)
    if (least > most).any():  # it lies across the room that it may stand in
        return place(puzzle, level, end, tile.symbol)
    new = [(row, column) for row, column in (old + np.clip(np.subtract(end, start), least, most)).tolist()]
    others = [cell for cell in new if is_on_piece(puzzle, level, cell) and level.at(cell) != tile.symbol]
    left = [(row, column) for row, column in old.tolist() if (row, column) not in new]
    swapped = dict(zip(left, [*map(level.packed_at, others), 0, 0], strict=False))
    return with_pieces(puzzle, level, swapped | dict.fromkeys(new, level.packed_at(start)))


def _move(puzzle: Tileset, level: Level, start: Cell, end: Cell) -> Level:
    """It replaces a wall, and changes places with another piece. Of several in a cell, one moves."""
    piece, there = level.packed_at(start), level.packed_at(end)
    rest = piece - _ONE_MORE if level.copies(start) > 1 else 0
    is_joining = level.at(end) == level.at(start) and puzzle.tile(level.at(start)).shares
    if start == end:
        return level
    if not is_on_piece(puzzle, level, end):
        return with_pieces(puzzle, level, {start: rest, end: piece & _SINGLE})
    if is_joining and level.copies(end) < MOST_COPIES:
        return with_pieces(puzzle, level, {start: rest, end: there + _ONE_MORE})
    return with_pieces(puzzle, level, {start: there, end: piece})


def headed(puzzle: Tileset, cells: Packed, headings: Iterable[int]) -> Packed:
    """With a new heading for each old one."""
    if not (turning := [ord(tile.symbol) for tile in puzzle.pieces if tile.turns]):
        return cells
    cells = cells.astype(np.int64)
    new = cells & ~(0xFF << HEADING) | np.array(list(headings))[cells >> HEADING & 3] << HEADING
    return np.where(np.isin(cells & 0xFF, turning), new, cells)


def turned(puzzle: Tileset, level: Level, region: Region) -> Level:
    """Each piece in a region that has a heading, a quarter clockwise where it stands."""
    cells = rectangle(level, region)
    for tile in puzzle.pieces:
        if tile.cells == 2 and (cells & level.mask(tile.symbol)).any():
            cells |= level.mask(tile.symbol)
    return changed(level, cells, lambda old: headed(puzzle, old, (1, 2, 3, 0)))


def lost(puzzle: Tileset, before: Level, after: Level) -> Message | None:
    """For edits that remove pieces as a side effect."""
    losses = [
        msg("{piece} × {count:,}", piece=tile.name, count=count)
        for tile in puzzle.pieces
        if (count := before.count(tile.symbol) - after.count(tile.symbol)) > 0
    ]
    return msg("Removed: {pieces}. Undo brings them back.", pieces=joined(losses, ", ")) if losses else None
