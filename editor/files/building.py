"""The level that a matrix makes for one puzzle, or the reason why it makes none."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from editor.files.board import Board
from editor.files.matrix import Matrix, Row, at_line
from editor.files.spelling import Spelling
from editor.kit.inputs.notation import Notation
from editor.kit.puzzle import Puzzle
from editor.model.errors import LevelError, ragged_row
from editor.model.level import EMPTY, Level
from editor.model.messages import Message, msg, plural, quoted


@lru_cache(maxsize=256)
def spelling_of(puzzle: Puzzle, notation: Notation) -> Spelling:
    return Spelling(
        notation.symbols,
        notation.look_alikes,
        singles={piece: puzzle.tile(piece).cells for piece in puzzle.singles if piece not in notation.implied},
        square=notation.square,
        has_numbers_for_answers=all(judge.prints_best for judge in puzzle.judges[:1]),
    )


def build(matrix: Matrix, puzzle: Puzzle, notation: Notation) -> Board:
    spelling, rows = spelling_of(puzzle, notation), matrix.rows
    width = _usual_width(matrix)
    is_wide = any(len(row.cells) > puzzle.max_side and not spelling.misfits(row.cells) for row in rows)
    if is_wide or max(len(rows), width) > puzzle.max_side:
        cause = msg(
            "This board is too large: the limit for {puzzle} is {limit} cells a side.",
            puzzle=puzzle.name,
            limit=puzzle.max_side,
        )
        raise LevelError(cause, matrix.line)
    if len(matrix.size) == 2:
        puzzle.check_size(matrix.size[0], matrix.size[1], matrix.line)
    cells = "".join(row.cells for row in rows)
    repairs = spelling.repairs(cells)
    has_strays = bool(repairs or spelling.misfits(cells))
    notices = list(matrix.notices)
    for row in rows:
        if has_strays:
            notices += _check_symbols(row, puzzle, spelling, repairs)
        if len(row.cells) != width:
            raise LevelError(ragged_row(len(row.cells), width), row.line)
    _check_size(matrix, width, square=notation.square)
    table = spelling.table | str.maketrans(repairs)
    level = puzzle.level(tuple(row.cells.translate(table) for row in rows))
    return Board(
        _with_implied_pieces(level, rows, puzzle, notation),
        matrix.line,
        tuple(notices),
        last_line=max((rows[-1].line, *rows[-1].lines)),
    )


def _usual_width(matrix: Matrix) -> int:
    widths = Counter(len(row.cells) for row in matrix.rows)
    if matrix.size and matrix.size[-1] in widths:
        return matrix.size[-1]
    return max(widths, key=lambda width: (widths[width], width == len(matrix.rows), width))


def _check_symbols(row: Row, puzzle: Puzzle, spelling: Spelling, repairs: dict[str, str]) -> list[Message]:
    column = len(row.cells) - len(row.cells.lstrip(spelling.written + "".join(repairs)))
    if column < len(row.cells):
        line = row.lines[column] if row.lines else row.line
        symbol = (row.tokens or row.cells)[column]
        if not symbol:
            raise LevelError(msg("Cell {column} of this row has nothing in it.", column=column + 1), line)
        raise puzzle.stray_symbol(symbol, column, "".join(spelling.symbols), line)
    return [
        at_line(
            row.line,
            msg(
                "{written} was read as {symbol}, the {piece}.",
                written=quoted(written),
                symbol=quoted(piece),
                piece=puzzle.tile(piece).single,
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


def _with_implied_pieces(level: Level, rows: Sequence[Row], puzzle: Puzzle, notation: Notation) -> Level:
    implied = notation.implied_on(*level.shape)
    for (row, column), piece in sorted(implied.items()):
        if level.at((row, column)) != EMPTY:
            tile = puzzle.tile(piece)
            cause = msg(
                "The {piece} stands on cell {column} of this row, so that cell must be empty, not {symbol}.",
                piece=tile.single or tile.name,
                column=column + 1,
                symbol=quoted(rows[row].cells[column]),
            )
            raise LevelError(cause, rows[row].line)
    level = level.with_cells(implied)
    if len(implied) < sum(map(len, notation.implied.values())) and puzzle.lacks(level):
        raise LevelError(msg("The board is too small to hold its pieces."), rows[-1].line)
    return level
