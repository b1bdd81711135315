"""Rows that were found in a text, and the level that they make or the reason why they make none."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from editor.files.board import Board
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg, plural, quoted
from editor.paste.alphabet import Alphabet, Spelling

ODD = "\ufffd"  # stands for a cell that is not one character
_WHOLE_FLOAT = re.compile(r"[0-9](?:\.0*)?(?:[eE]\+?0+)?")  # as spreadsheets and NumPy write a digit


class Row(NamedTuple):
    line: int
    cells: str
    tokens: Sequence[str] = ()  # the cells as written, if any is ODD
    lines: Sequence[int] = ()  # each cell's line, if the row is wrapped


@dataclass(frozen=True)
class Matrix:
    rows: Sequence[Row]
    line: int  # of its size, if it has one
    size: tuple[int, ...] = ()  # as declared: one side, or rows and columns
    # Programs and prose hold such things by chance, so it counts only where the text holds no other board.
    is_weak: bool = False
    notices: tuple[Message, ...] = ()


def cells_of(tokens: list[str]) -> tuple[str, Sequence[str]]:
    """A row's `cells` and `tokens`."""
    cells = "".join(tokens)
    if len(cells) == len(tokens) and all(tokens):
        return cells, ()
    cells = "".join(t if len(t) == 1 else t[0] if _WHOLE_FLOAT.fullmatch(t) else ODD for t in tokens)
    return cells, tokens if ODD in cells else ()


def at_line(line: int, cause: Message) -> Message:
    return LevelError(cause, line).message


def two_by_two_could_be_board(rows: Sequence[str]) -> bool:
    """For digits: anything else of that size is far more often a pair of directions."""
    return rows[0][0] == rows[1][1] == "0" and not (rows[0] + rows[1]).strip("01")


def to_board(matrix: Matrix, alphabet: Alphabet, prefer: str | None) -> Board:
    spellings = _spellings(matrix, alphabet, prefer)
    if len(spellings) == 1:
        return _with_doubts(build(matrix, spellings[0]), matrix, spellings[0])
    build(matrix, max(spellings, key=lambda spelling: spelling.puzzle.max_side))  # damage is the better thing to name
    cause = msg(
        "This board could be {one} or {other}. Add a piece that only one of them has, or use a level file.",
        one=spellings[0].puzzle.name,
        other=spellings[1].puzzle.name,
    )
    raise LevelError(cause, matrix.line)


def _with_doubts(board: Board, matrix: Matrix, spelling: Spelling) -> Board:
    """With no size to check it by, a board that has lost a row is still a board. Say so where its shape hints at it."""
    level = board.level
    if matrix.size:
        return board
    if spelling.notation.square and level.height > level.width > 2 and level.height % level.width == 0:
        doubt = msg(
            "This was read as one board of {height} × {width}. If it is several, put a blank line between them.",
            height=level.height,
            width=level.width,
        )
    elif spelling.notation.square and level.height != level.width:
        doubt = msg(
            "This board is {height} × {width}, and was read so. If it should be square, a row is missing or extra.",
            height=level.height,
            width=level.width,
        )
    elif (
        spelling.puzzle.walled
        and (level.rows[0] + level.rows[-1]).strip(WALL)
        and all(row[0] == row[-1] == WALL for row in level.rows)
    ):
        doubt = msg("This board is open at the top or bottom, and was read so. If it should not be, a row is missing.")
    else:
        return board
    return replace(board, notices=(*board.notices, at_line(matrix.line, doubt)))


def _spellings(matrix: Matrix, alphabet: Alphabet, prefer: str | None) -> list[Spelling]:
    """Those that fit best, one a puzzle."""
    cells = "".join(row.cells for row in matrix.rows)
    spellings = alphabet.best(cells)[0]
    if len(spellings) == 1:
        return spellings

    def doubt(spelling: Spelling) -> tuple[bool, ...]:
        counts = spelling.single_counts(cells)
        return (
            spelling.puzzle.id != prefer,
            any(count > 1 for count in counts),
            len(matrix.size) == 1 and not spelling.notation.square,
        )

    least = min(map(doubt, spellings))
    return list({each.puzzle: each for each in reversed(spellings) if doubt(each) == least}.values())[::-1]


def build(matrix: Matrix, spelling: Spelling) -> Board:
    puzzle, rows = spelling.puzzle, matrix.rows
    width = _usual_width(matrix)
    if max(len(rows), width) > puzzle.max_side:
        raise too_large(spelling, matrix.line)
    if len(matrix.size) == 2:
        puzzle.check_size(matrix.size[0], matrix.size[1], matrix.line)
    cells = "".join(row.cells for row in rows)
    repairs = spelling.repairs(cells)
    has_strays = bool(repairs or spelling.misfits(cells))
    notices = list(matrix.notices)
    for row in rows:
        if has_strays:
            notices += _check_symbols(row, spelling, repairs)
        if len(row.cells) != width:
            cause = plural(
                "This row has {n} cell, but the board's rows have {width}.",
                "This row has {n} cells, but the board's rows have {width}.",
                len(row.cells),
                width=width,
            )
            raise LevelError(cause, row.line)
    _check_size(matrix, width, square=spelling.notation.square)
    table = spelling.table | str.maketrans(repairs)
    level = puzzle.level(tuple(row.cells.translate(table) for row in rows))
    return Board(_with_implied_pieces(level, rows, spelling), matrix.line, tuple(notices))


def too_large(spelling: Spelling, line: int) -> LevelError:
    cause = msg(
        "This board is too large: the limit for {puzzle} is {limit} cells a side.",
        puzzle=spelling.puzzle.name,
        limit=spelling.puzzle.max_side,
    )
    return LevelError(cause, line)


def _usual_width(matrix: Matrix) -> int:
    widths = Counter(len(row.cells) for row in matrix.rows)
    if matrix.size and matrix.size[-1] in widths:
        return matrix.size[-1]
    return max(widths, key=lambda width: (widths[width], width == len(matrix.rows), width))


def _check_symbols(row: Row, spelling: Spelling, repairs: dict[str, str]) -> list[Message]:
    column = len(row.cells) - len(row.cells.lstrip(spelling.written + "".join(repairs)))
    if column < len(row.cells):
        line = row.lines[column] if row.lines else row.line
        symbol = (row.tokens or row.cells)[column]
        if not symbol:
            raise LevelError(msg("Cell {column} of this row has nothing in it.", column=column + 1), line)
        raise spelling.puzzle.stray_symbol(symbol, column, "".join(spelling.notation.symbols), line)
    return [
        at_line(
            row.line,
            msg(
                "{written} was read as {symbol}, the {piece}.",
                written=quoted(written),
                symbol=quoted(piece),
                piece=spelling.puzzle.tile(piece).single,
            ),
        )
        for written, piece in repairs.items()
        if written in row.cells
    ]


def _check_size(matrix: Matrix, width: int, *, square: bool) -> None:
    size, height = matrix.size, len(matrix.rows)
    if not size or size == (height, width) or (size == (height,) and (height == width or not square)):
        return
    if size == (width, height):
        cause = msg(
            "The size says {width} rows of {height}, but the board has {height} rows of {width}. "
            "Either the two numbers are swapped, or this is not their board.",
            height=height,
            width=width,
        )
    elif len(size) == 1 and size[0] not in (height, width):
        cause = msg(
            "If {number} is the size, it is wrong: the board has {height} rows of {width}. "
            "If it is the answer to a board above, put a blank line after it.",
            number=size[0],
            height=height,
            width=width,
        )
    elif size[0] != height:
        cause = plural(
            "The size says {n} row, but the board has {height}, ending on line {last}.",
            "The size says {n} rows, but the board has {height}, ending on line {last}.",
            size[0],
            height=height,
            last=matrix.rows[-1].line,
        )
    else:
        cause = plural(
            "The size says {n} column, but the rows have {width}.",
            "The size says {n} columns, but the rows have {width}.",
            size[-1],
            width=width,
        )
    raise LevelError(cause, matrix.line)


def _with_implied_pieces(level: Level, rows: Sequence[Row], spelling: Spelling) -> Level:
    for piece, (row, column) in spelling.notation.implied.items():
        row, column = row % level.height, column % level.width
        if level.at((row, column)) != EMPTY:
            tile = spelling.puzzle.tile(piece)
            cause = msg(
                "The {piece} stands on cell {column} of this row, so that cell must be empty, not {symbol}.",
                piece=tile.single or tile.name,
                column=column + 1,
                symbol=quoted(rows[row].cells[column]),
            )
            if level.at((row, column)) in spelling.notation.implied:
                cause = msg("The board is too small to hold its pieces.")
            raise LevelError(cause, rows[row].line)
        level = level.with_cells({(row, column): piece})
    return level
