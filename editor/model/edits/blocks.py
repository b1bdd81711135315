"""Rectangles of cells, with all that is in them: erased, laid down, rotated and mirrored."""

from collections.abc import Mapping
from dataclasses import replace

from editor.model.arrays import np
from editor.model.edits import pieces
from editor.model.edits.regions import Region
from editor.model.errors import LevelError
from editor.model.level import EMPTY, Cell, Level, Packed, Turn
from editor.model.messages import msg
from editor.model.tiles import Tileset


def clockwise(cells: Packed) -> Packed:
    return np.rot90(cells, -1)


def anticlockwise(cells: Packed) -> Packed:
    return np.rot90(cells)


def left_to_right(cells: Packed) -> Packed:
    return cells[:, ::-1]


def top_to_bottom(cells: Packed) -> Packed:
    return cells[::-1]


def facing(puzzle: Tileset, cells: Packed, turn: Turn) -> Packed:
    """Their headings follow a turn, as the points of a compass do."""
    compass = turn(np.array([[4, 0, 4], [3, 4, 1], [4, 2, 4]]))
    return pieces.headed(puzzle, cells, np.argsort(compass[(0, 1, 2, 1), (1, 2, 1, 0)]))


def turned(puzzles: Mapping[str, Tileset], level: Level, turn: Turn) -> Level:
    """The whole board, and what it was in other puzzles."""

    def faced(each: Level) -> Level:
        return each.with_packed(facing(puzzles[each.puzzle], each.part(), turn)) if each.puzzle in puzzles else each

    return replace(faced(level), shelf=tuple(map(faced, level.shelf))).moved(turn)


def erase(level: Level, region: Region) -> Level:
    return stamp(level, np.full(region[2:], ord(EMPTY), np.uint8), region[:2])[0]


def stamp(level: Level, block: Packed, corner: Cell) -> tuple[Level, Region]:
    """Lay a block of cells as near to `corner` as it fits."""
    height, width = block.shape
    if height > level.height or width > level.width:
        raise LevelError(msg("{height} × {width} cells do not fit on this board.", height=height, width=width))
    region = Region(*corner, height, width).moved(0, 0, level)
    band = level.part(region.slices[0])
    band = band.astype(np.result_type(band, block))
    band[:, region.slices[1]] = block
    return level.with_band(region.top, band), region


def making_way_for(puzzle: Tileset, level: Level, block: Packed) -> Level:
    """Without the pieces that exist once and that the block brings along."""
    return pieces.without(puzzle, level, (symbol for symbol in puzzle.singles if ord(symbol) in block & 0xFF))


def carry_locks(level: Level, start: Region, end: Region, turn: Turn = lambda cells: cells) -> Level:
    """For a block of cells that has been moved or turned."""
    if not level.locks:
        return level
    locked = level.locked.copy()
    locked[start.slices] = False
    locked[end.slices] |= turn(level.locked[start.slices].view(np.uint8)).astype(np.bool_)
    return level.with_locks(locked)
