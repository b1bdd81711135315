"""The last step: asks the puzzles whose a matrix is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from editor.files.board import Board, NoBoardError
from editor.files.matrix import Matrix, at_line
from editor.model.errors import LevelError
from editor.model.level import WALL, Level
from editor.model.messages import Message, msg
from editor.paste.finding.alphabet import Alphabet
from editor.paste.readings import Headings, Reading


@lru_cache(maxsize=16)
def _alphabet(readings: tuple[Reading, ...]) -> Alphabet:
    puzzles = [reading.puzzle for reading in readings]
    functions = {judge.function for puzzle in puzzles for judge in puzzle.judges if judge.function}
    spellings = list(dict.fromkeys(reading.spelling for reading in readings))
    return Alphabet(spellings, max(puzzle.max_side for puzzle in puzzles), sorted(functions))


class Claimants(ABC):
    def __init__(self, readings: Sequence[Reading], headings: Headings) -> None:
        self.readings, self._headings, self.alphabet = readings, headings, _alphabet(tuple(readings))

    @abstractmethod
    def board(self, matrix: Matrix) -> Board: ...

    def is_sound(self, matrix: Matrix) -> bool:
        try:
            return bool(self.board(matrix))
        except LevelError:
            return False

    def _fitting(self, readings: Sequence[Reading], matrix: Matrix, *, as_posed: bool) -> list[Board]:
        boards = filter(None, (reading.fit(matrix, self._headings, as_posed=as_posed) for reading in readings))
        return list({board.level: board for board in reversed(list(boards))}.values())[::-1]


class Likeliest(Claimants):
    """Takes the reading that leaves the fewest cells over, so that damage can be named. `rivals` are only noted."""

    def __init__(
        self, readings: Sequence[Reading], headings: Headings, prefer: str | None = None, rivals: Sequence[Reading] = ()
    ) -> None:
        super().__init__(readings, headings)
        self._prefer, self._rivals = prefer, rivals

    def board(self, matrix: Matrix) -> Board:
        owners = self._likeliest(matrix)
        # Of several, the roomiest is tried all the same: damage is the better thing to name.
        reading = max(owners, key=lambda owner: owner.puzzle.max_side)
        board = reading.board(matrix, self._headings)
        if len(names := list(dict.fromkeys(owner.puzzle.name for owner in owners))) > 1:
            cause = msg(
                "This board could be {one} or {other}. Add a piece that only one of them has, or use a level file.",
                one=names[0],
                other=names[1],
            )
            raise LevelError(cause, matrix.line)
        doubt = (
            None if matrix.size else _doubt(board.level, square=reading.notation.square, walled=reading.puzzle.walled)
        )
        notices = (*board.notices, at_line(matrix.line, doubt)) if doubt else board.notices
        return replace(board, notices=notices, others=tuple(self._fitting(self._rivals, matrix, as_posed=True)))

    def _likeliest(self, matrix: Matrix) -> list[Reading]:
        cells = "".join(row.cells for row in matrix.rows)
        best = self.alphabet.best(cells)[0]
        doubts = {
            reading: (
                reading.puzzle.id != self._prefer,
                any(count > 1 for count in reading.spelling.single_counts(cells)),
                len(matrix.size) == 1 and not reading.notation.square,
            )
            for reading in self.readings
            if reading.spelling in best
        }
        return [reading for reading, doubt in doubts.items() if doubt == min(doubts.values())]


class Fitting(Claimants):
    """Takes only readings that give a finished board: the first, with the rest as its others."""

    def board(self, matrix: Matrix) -> Board:
        if not (boards := self._fitting(self.readings, matrix, as_posed=False)):
            raise NoBoardError(msg("No puzzle fits this board."), matrix.line)
        return replace(boards[0], others=tuple(boards[1:]))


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
