"""Cells as a spreadsheet copies and pastes them: a row a line, with tabs between the cells."""

import re
import unicodedata
from functools import cache

from editor.kit.cell_words import read_cells, words_of
from editor.kit.puzzle import Puzzle
from editor.model.level import Packed

# As a cell's format may show a whole number: 1,000 or 5.00, but not 1.000, which is a thousand in some countries.
_FORMATTED = re.compile(r"\+?(-?(?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++))(?:\.00?)?")


def written(puzzle: Puzzle, cells: Packed) -> str:
    return "".join("\t".join(row) + "\n" for row in words_of(puzzle, cells))


def is_table(text: str, is_aimed: bool) -> bool:
    """Else it may be a judge's input. Where cells are `is_aimed` at, a ragged table is one too, as is a lone column."""
    lines = text.strip("\r\n").splitlines()
    tabs = {line.count("\t") for line in lines}
    if tabs == {0}:
        # A line such as 0110 is a row of a judge's digits.
        return is_aimed and all(re.fullmatch(r"\s*+(?:-?(?!0[0-9])[0-9][0-9,.]*+)?\s*+", line) for line in lines)
    return bool(lines) and 0 not in tabs and (is_aimed or len(tabs) == 1)


def read(puzzle: Puzzle, text: str) -> Packed:
    """A blank cell is 0. What the puzzle's judge writes for a tile, such as -1, is that tile."""
    span = range(puzzle.numbers.lowest, puzzle.numbers.highest + 1) if puzzle.numbers else ()
    theirs = puzzle.judges[0].notation.symbols if puzzle.judges else {}
    judges = {word: symbol for word, symbol in theirs.items() if not (word.isdecimal() and int(word) in span)}

    @cache
    def word(cell: str) -> str:
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").strip() or "0"
        cell = number[1].replace(",", "") if (number := _FORMATTED.fullmatch(cell)) else cell
        return judges.get(cell, cell)

    lines = text.lstrip("\ufeff").rstrip("\r\n").splitlines()
    return read_cells(
        puzzle,
        [(line, list(map(word, row.split("\t")))) for line, row in enumerate(lines, 1) if row or "\t" not in text],
    )
