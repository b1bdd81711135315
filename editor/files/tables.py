"""A board as a table and nothing else, in a judge's words or in the puzzle's own."""

from dataclasses import replace

from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import Grid
from editor.kit.puzzle import Puzzle


def judges_table(declared: Input) -> Input | None:
    if declared.grid is None:
        return None
    is_spaced = declared.has_integer_cells if declared.is_function else declared.grid.spaced
    grid = replace(declared.grid, sides=(1, 2), square=False, spaced=is_spaced)
    return replace(declared, parts=(grid,), cases=None, is_function=False)


def own_table(puzzle: Puzzle) -> Input:
    """In the symbols of level files; with numbers, in their words."""
    numbers = puzzle.numbers and puzzle.numbers[1:3]
    symbols = {symbol: symbol for symbol in puzzle.symbols[bool(numbers) :]}  # a number stands for the empty cell
    tiles = {tile.symbol: tile for tile in puzzle.tiles}
    return Input((Grid(symbols, numbers=numbers, spaced=bool(numbers)),), is_in_words=bool(numbers), tiles=tiles)
