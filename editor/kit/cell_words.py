"""Cells as words that stand apart: in a level file of format 2, on the clipboard, and in an example with numbers.

A word is a symbol, a number, or both: `#`, `12`, `S5`. A piece may go on with its heading, how many of it there
are, and the ground that it stands on: `V>`, `R*3`, `B/g`, `B5>*3/g`. Each part is known by its place, so any
sign may also be a symbol.
"""

import re
from collections.abc import Sequence
from functools import cache, partial

from editor.kit.puzzle import Puzzle
from editor.model.arrays import np
from editor.model.errors import LevelError, ragged_row
from editor.model.level import COPIES, EMPTY, HEADING, MOST_COPIES, NUMBER, UNDER, WALL, Packed
from editor.model.messages import Message, msg, quoted
from editor.model.tiles import Tile

_POINTS = "^>v<"  # in the order of HEADINGS
_REST = r"([\^>v<]?)(?:\*([1-9][0-9]{0,8}))?(?:/(.))?"
_PLAIN = re.compile(rf"(.)(){_REST}")
_NUMBERED = re.compile(rf"(?=.)([^-0-9])?+(-?(?:0|[1-9][0-9]{{0,19}}))?{_REST}")


def words_of(puzzle: Puzzle, cells: Packed) -> list[list[str]]:
    word = cache(partial(_word, puzzle))
    return [list(map(word, row.tolist())) for row in cells]


def _word(puzzle: Puzzle, code: int) -> str:
    symbol, number = chr(code & 0xFF), code >> NUMBER
    if symbol == EMPTY and puzzle.numbers:
        return str(number)
    under, heading, copies = (code >> shift & 0xFF for shift in (UNDER, HEADING, COPIES))
    point = _POINTS[heading] if puzzle.tile(symbol).turns else ""
    return f"{symbol}{number or ''}{point}{f'*{copies + 1}' if copies else ''}{f'/{chr(under)}' if under else ''}"


def read_cells(puzzle: Puzzle, rows: Sequence[tuple[int, Sequence[str]]]) -> Packed:
    """Each row comes with its line."""
    widths, known = [len(words) for _, words in rows], dict[str, int]()
    width = max(dict.fromkeys(widths), key=widths.count, default=0)
    puzzle.check_size(len(rows), width, rows[0][0] if rows else None)
    cells = np.empty((len(rows), width), np.int64)
    for index, (line, words) in enumerate(rows):
        for word in dict.fromkeys(words):
            if word not in known:
                known[word] = _code(puzzle, word, words, line)
        if len(words) != width:
            raise LevelError(ragged_row(len(words), width), line)
        cells[index] = list(map(known.__getitem__, words))
    return cells


def _code(puzzle: Puzzle, word: str, row: Sequence[str], line: int) -> int:
    def refusal(why: Message) -> LevelError:
        words = {"word": quoted(word), "column": row.index(word) + 1, "why": why}
        return LevelError(msg("{word}, cell {column} of this row, cannot be read. {why}", **words), line)

    def tile_of(symbol: str) -> Tile:
        if not {symbol, symbol.swapcase()} & set(puzzle.symbols):
            allowed = [*puzzle.symbols, *([f"{numbers.lowest}…{numbers.highest}"] if numbers else ())]
            raise puzzle.stray_symbol(symbol, row.index(word), allowed, line)
        return puzzle.tile(symbol if symbol in puzzle.symbols else symbol.swapcase())

    numbers = puzzle.numbers
    if (found := (_NUMBERED if numbers else _PLAIN).fullmatch(word)) is None:
        whole = msg("A cell is a symbol or a whole number, and spaces part the cells.")
        raise refusal(whole if numbers else msg("Put spaces between the cells."))
    symbol, digits, point, copies, under = found.groups()
    number = int(digits or 0)
    if numbers and not numbers.lowest <= number <= numbers.highest:
        raise puzzle.stray_number(number, row.index(word), line)
    tile, ground = tile_of(symbol) if symbol else puzzle.grounds[0], tile_of(under) if under else None
    if point and not tile.turns:
        raise refusal(msg("{piece} has no heading.", piece=tile.name))
    if copies and int(copies) > (most := MOST_COPIES if tile.shares else 1):
        raise refusal(msg("A cell holds at most {most} of {piece}.", most=most, piece=tile.name))
    if ground and (tile.is_ground or not ground.is_ground or ground.symbol == WALL):
        raise refusal(msg("{piece} cannot stand on {ground}.", piece=tile.name, ground=ground.name))
    beneath = ord(ground.symbol) if ground and ground.symbol != EMPTY else 0
    heading, more = _POINTS.index(point), int(copies or 1) - 1
    return number << NUMBER | more << COPIES | heading << HEADING | beneath << UNDER | ord(tile.symbol)
