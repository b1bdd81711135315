"""Cells of one puzzle as cells of another."""

from dataclasses import replace

from editor.model.arrays import np
from editor.model.edits.contents import has_wall, is_ground, is_wall
from editor.model.level import EMPTY, NUMBER, WALL, Level, Packed
from editor.model.tiles import Tileset


def carried_over(puzzle: Tileset, cells: Packed) -> Packed:
    """All that means the same in another puzzle: walls, and numbers if they are all in its range."""
    kept: Packed = np.where(is_wall(cells) & has_wall(puzzle), np.uint8(ord(WALL)), np.uint8(ord(EMPTY)))
    if puzzle.numbers and cells.itemsize > 1:
        numbers = cells >> NUMBER
        if puzzle.numbers.lowest <= numbers.min() and numbers.max() <= puzzle.numbers.highest:
            return numbers << NUMBER | kept
    return kept


def convert(old: Tileset, level: Level, puzzle: Tileset) -> Level:
    """The same walls in another puzzle, with all else that it last had there.

    A board that is too large for it is refused, never cropped.
    """
    puzzle.check_size(level.height, level.width)
    cells, rules, lists = carried_over(puzzle, level.part()), puzzle.default_rules, puzzle.default_lists
    if earlier := level.shelved(puzzle.id):
        had, rules, lists = earlier.part(), earlier.rules, earlier.lists
        is_redrawn = (is_wall(cells) != is_wall(had)) & is_ground(puzzle, had) & has_wall(old)
        cells = np.where(is_redrawn, cells & 0xFF, had)
    elif has_wall(puzzle) and not has_wall(old):  # they have waited on the shelf
        walled = next((each for each in reversed(level.shelf) if each.count(WALL)), level)
        cells = np.where(is_wall(walled.grid), np.uint8(ord(WALL)), cells)
    shelved = Level(level.puzzle, level.rows, level.rules, layers=level.layers, lists=level.lists)
    shelf = (*(each for each in level.shelf if each is not earlier), shelved)
    return replace(level, puzzle=puzzle.id, rules=rules, lists=lists, shelf=shelf).with_packed(cells)
