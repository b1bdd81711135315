"""Every notation of every puzzle, and which of them some cells are written in."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from editor.kit.puzzle import Notation, Puzzle
from editor.puzzles import PUZZLES


class Spelling:
    """One notation of one puzzle, in either letter case."""

    def __init__(self, puzzle: Puzzle, notation: Notation) -> None:
        self.puzzle = puzzle
        self.notation = notation
        meanings = {written.swapcase(): symbol for written, symbol in notation.symbols.items()} | {**notation.symbols}
        self.written = "".join(meanings)
        self.table = str.maketrans(meanings)
        self.is_numeric = self.written.isdigit()
        self.codes = self.written.encode()

    def repairs(self, cells: str) -> dict[str, str]:
        """The look-alikes that can only be a single piece: there is one of them, and the piece is missing."""
        return {
            written: piece
            for written, piece in self.notation.look_alikes.items()
            if cells.count(written) == 1 and piece not in cells.translate(self.table)
        }

    def misfits(self, cells: str) -> int:
        count = len(_codes(cells).translate(None, self.codes))
        return count - len(self.repairs(cells)) if self.notation.look_alikes and 0 < count < len(cells) else count

    def single_counts(self, cells: str) -> list[int]:
        symbols = cells.translate(self.table) + "".join(self.repairs(cells).values())
        return [symbols.count(piece) for piece in self.puzzle.singles if piece not in self.notation.implied]


class Alphabet:
    def __init__(self, puzzles: Iterable[Puzzle]) -> None:
        puzzles = list(puzzles)
        self.spellings = [Spelling(puzzle, notation) for puzzle in puzzles for notation in puzzle.notations]
        self.written = "".join(dict.fromkeys("".join(spelling.written for spelling in self.spellings)))
        self._codes = self.written.encode()
        self.symbol = f"[{re.escape(self.written)}]"  # for use in patterns
        firm = f"[0-9{re.escape(''.join(char for char in self.written if not char.islower()))}]"
        self.row_edge = re.compile(
            rf"{firm}[\s,]{{0,2}}{firm}|(?<!\w){self.symbol}{{3}}|\b{self.symbol}\ {self.symbol}\b"
        )
        self.max_side = max(puzzle.max_side for puzzle in puzzles)
        functions = {re.escape(judge.function) for puzzle in puzzles for judge in puzzle.judges if judge.function}
        self.board_name = re.compile("|".join(("board", "grid", *sorted(functions))), re.IGNORECASE)

    def count(self, text: str) -> int:
        """How many characters are a symbol of any puzzle."""
        codes = text.encode("ascii", "ignore")
        return len(codes) - len(codes.translate(None, self._codes))

    def survey(self, cells: str) -> tuple[int, int]:
        """The spellings that most of the cells fit, as bits; and the fewest cells that any spelling leaves over."""
        codes, kinds, fewest = _codes(cells), 0, len(cells)
        if 2 * len(codes.translate(None, self._codes)) >= fewest:  # most lines of prose and code end here
            return kinds, fewest
        for index, spelling in enumerate(self.spellings):
            count = len(codes.translate(None, spelling.codes))
            if 2 * count < len(codes):
                kinds |= 1 << index
                fewest = min(fewest, count)
        return kinds, fewest

    def best(self, cells: str) -> tuple[list[Spelling], int]:
        """The spellings that leave the fewest cells over, and how many that is."""
        counts = [spelling.misfits(cells) for spelling in self.spellings]
        fewest = min(counts)
        return [spelling for spelling, count in zip(self.spellings, counts, strict=True) if count == fewest], fewest

    def is_whole(self, rows: Sequence[str]) -> bool:
        """Whether the rows are a board with nothing missing: square where that is usual, each single piece once."""
        cells = "".join(rows)
        return len(rows) > 1 and any(
            (len(rows) == len(rows[0]) or not spelling.notation.square) and set(spelling.single_counts(cells)) <= {1}
            for spelling in self.best(cells)[0]
        )


def current_alphabet() -> Alphabet:
    return _alphabet_of(tuple(PUZZLES.values()))


_alphabet_of = lru_cache(maxsize=2)(Alphabet)


def _codes(cells: str) -> bytes:
    """One byte a cell, since bytes are much the quickest to filter."""
    return (
        cells.encode() if cells.isascii() else cells.replace("?", "\1").encode("ascii", "replace").replace(b"?", b"\0")
    )
