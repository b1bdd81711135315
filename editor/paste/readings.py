"""The ways in which a matrix may be read: each a puzzle's notation, perhaps under one judge's rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from editor.files.board import Board
from editor.files.building import build, spelling_of
from editor.files.matrix import Matrix
from editor.files.spelling import Spelling
from editor.kit.judge import Judge, Notation
from editor.kit.puzzle import Puzzle
from editor.model.errors import LevelError
from editor.model.messages import msg

_NUMBER, _GAP = "([1-9][0-9]{0,8})", r"[^\S\n]"
_HEADING = re.compile(
    rf"(?m)^[^\w\n]{{0,12}}{_NUMBER}{_GAP}++{_NUMBER}({_GAP}++([0-9]{{1,9}}))\W*?\n(?=[^\w\n]{{0,12}}[01]++{_GAP}*+$)"
)


class Headings:
    """The size lines of a text that have a third number: a rule that the judge gives with each board."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def by_first_row(self) -> dict[int, tuple[int, int, int]]:
        found, line, done = {}, 1, 0
        for match in _HEADING.finditer(self._text):
            line, done = line + self._text.count("\n", done, match.end()), match.end()
            found[line] = int(match[1]), int(match[2]), int(match[4])
        return found

    def as_sizes(self) -> str:
        """The text without those third numbers."""

        def size(match: re.Match[str]) -> str:
            return match.string[match.start() : match.start(3)] + match.string[match.end(3) : match.end()]

        return _HEADING.sub(size, self._text)


class Reading(NamedTuple):
    puzzle: Puzzle
    notation: Notation
    judge: Judge | None = None

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.puzzle, self.notation)

    @property
    def has_digits(self) -> bool:
        return any(map(str.isdigit, self.notation.symbols))

    def board(self, matrix: Matrix, headings: Headings) -> Board:
        if (judge := self.judge) is None:
            return build(matrix, self.puzzle, self.notation)
        rules = dict(judge.rules)
        heading = headings.by_first_row.get(matrix.rows[0].line) if matrix.layout == "unspaced" else None
        if heading and judge.given:
            matrix = replace(matrix, size=heading[:2])
            rules[judge.given[0]] = self.puzzle.rule(judge.given[0]).check(heading[2], matrix.line)
        board = build(matrix, self.puzzle, self.notation)
        if heading and not judge.given and heading[:2] == board.level.shape:
            raise LevelError(
                msg("The size line has three numbers, but {judge} gives two.", judge=judge.title), matrix.line
            )
        if judge.given and not heading and self.notation is judge.notation:
            cause = msg("{judge} starts with a line of three numbers: ROWS COLUMNS K.", judge=judge.title)
            raise LevelError(cause, matrix.line)
        return replace(board, level=board.level.with_rules(rules), judge=judge.id)

    def fit(self, matrix: Matrix, headings: Headings, *, as_posed: bool) -> Board | None:
        """The finished board, if this reading gives one. With `as_posed`, digits must be just as a judge poses them."""
        judge = self.judge if as_posed and self.notation.is_digits else None
        if judge and not (judge.function or (judge.layout == matrix.layout and len(matrix.size) != 1)):
            return None
        if self.spelling.misfits(matrix.rows[0].cells) or (judge and len(matrix.rows) > judge.sides[1]):
            return None
        try:
            board = self.board(matrix, headings)
        except LevelError:
            return None
        if self.puzzle.lacks(board.level) or (judge and judge.objection(board.level)):
            return None
        if self.notation.is_digits:
            return board
        has_pieces = any(board.level.count(tile.symbol) for tile in self.puzzle.pieces)
        return board if has_pieces and not all(row.cells.isdigit() for row in matrix.rows) else None


def chosen_readings(puzzle: Puzzle, judge: Judge | None) -> tuple[Reading, ...]:
    """A judge's notation, and that of level files."""
    notations = dict.fromkeys((*([judge.notation] if judge else []), puzzle.notations[-1]))
    return tuple(Reading(puzzle, notation, judge) for notation in notations)


def every_reading(puzzles: Iterable[Puzzle]) -> Iterator[Reading]:
    for puzzle in puzzles:
        yield from (Reading(puzzle, judge.notation, judge) for judge in puzzle.judges)
        if all(judge.notation is not puzzle.notations[-1] for judge in puzzle.judges):
            yield Reading(puzzle, puzzle.notations[-1])
