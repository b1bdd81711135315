"""The last step: asks the puzzles whose a matrix is."""

from dataclasses import replace

from editor.files.board import Board
from editor.files.building import build, spelling_of
from editor.files.matrix import Matrix, at_line
from editor.files.spelling import Spelling
from editor.kit.puzzle import Puzzle
from editor.model.errors import LevelError
from editor.model.level import WALL, Level
from editor.model.messages import Message, msg
from editor.paste.finding.alphabet import Alphabet


class Claimants:
    def __init__(self, *puzzles: Puzzle) -> None:
        self._owners = {spelling_of(puzzle, each): (puzzle, each) for puzzle in puzzles for each in puzzle.notations}
        functions = {judge.function for puzzle in puzzles for judge in puzzle.judges if judge.function}
        self.alphabet = Alphabet(list(self._owners), max(puzzle.max_side for puzzle in puzzles), sorted(functions))

    def board(self, matrix: Matrix, prefer: str | None) -> Board:
        owners = [self._owners[spelling] for spelling in self._likeliest(matrix, prefer)]
        # Of several, the roomiest is tried all the same: damage is the better thing to name.
        puzzle, notation = max(owners, key=lambda owner: owner[0].max_side)
        board = build(matrix, puzzle, notation)
        if len(names := list(dict.fromkeys(owner[0].name for owner in owners))) > 1:
            cause = msg(
                "This board could be {one} or {other}. Add a piece that only one of them has, or use a level file.",
                one=names[0],
                other=names[1],
            )
            raise LevelError(cause, matrix.line)
        doubt = None if matrix.size else _doubt(board.level, square=notation.square, walled=puzzle.walled)
        return replace(board, notices=(*board.notices, at_line(matrix.line, doubt))) if doubt else board

    def is_sound(self, matrix: Matrix, prefer: str | None) -> bool:
        try:
            return bool(self.board(matrix, prefer))
        except LevelError:
            return False

    def _likeliest(self, matrix: Matrix, prefer: str | None) -> list[Spelling]:
        cells = "".join(row.cells for row in matrix.rows)
        doubts = {
            spelling: (
                self._owners[spelling][0].id != prefer,
                any(count > 1 for count in spelling.single_counts(cells)),
                len(matrix.size) == 1 and not spelling.square,
            )
            for spelling in self.alphabet.best(cells)[0]
        }
        return [spelling for spelling, doubt in doubts.items() if doubt == min(doubts.values())]


def _doubt(level: Level, *, square: bool, walled: bool) -> Message | None:
    """With no size to check it by, a board that has lost a row is still a board. Say so where its shape hints at it."""
    size, rows = {"height": level.height, "width": level.width}, level.rows
    if square and level.height > level.width > 2 and level.height % level.width == 0:
        return msg(
            "This was read as one board of {height} × {width}. If it is several, put a blank line between them.", **size
        )
    if square and level.height != level.width:
        return msg(
            "This board is {height} × {width}, and was read so. If it should be square, a row is missing or extra.",
            **size,
        )
    if walled and (rows[0] + rows[-1]).strip(WALL) and all(row[0] == row[-1] == WALL for row in rows):
        return msg("This board is open at the top or bottom, and was read so. If it should not be, a row is missing.")
    return None
