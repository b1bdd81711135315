"""Every known spelling, and which of them some cells are written in."""

import re
from collections.abc import Iterable, Sequence

from editor.files.spelling import Spelling


class Alphabet:
    def __init__(self, spellings: list[Spelling], max_side: int, functions: Iterable[str]) -> None:
        self.spellings, self.max_side = spellings, max_side
        self.written = "".join(dict.fromkeys("".join(spelling.written for spelling in self.spellings)))
        self._codes = self.written.encode()
        self.symbol = f"[{re.escape(self.written)}]"  # for use in patterns
        firm = f"[0-9{re.escape(''.join(char for char in self.written if not char.islower()))}]"
        self.row_edge = re.compile(
            rf"{firm}[\s,]{{0,2}}{firm}|(?<!\w){self.symbol}{{3}}|\b{self.symbol}\ {self.symbol}\b"
        )
        self.board_name = re.compile("|".join(("board", "grid", *map(re.escape, functions))), re.IGNORECASE)

    def count(self, text: str) -> int:
        """How many characters are a symbol of any spelling."""
        codes = text.encode("ascii", "ignore")
        return len(codes) - len(codes.translate(None, self._codes))

    def survey(self, cells: str) -> tuple[int, int]:
        """The spellings that most of the cells fit, as bits; and the fewest cells that any spelling leaves over."""
        codes, kinds, fewest = cells.encode("ascii", "replace"), 0, len(cells)  # bytes are quickest to filter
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
            (len(rows) == len(rows[0]) or not spelling.square) and set(spelling.single_counts(cells)) <= {1}
            for spelling in self.best(cells)[0]
        )
