"""An online judge: what it may pose, how it writes a board, and what it wants back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome

# Rows under a line with their size, with or without spaces between the cells; or a list, which a function is given.
Layout = Literal["unspaced", "spaced", "list"]


@dataclass(frozen=True, eq=False)
class Notation:
    """One way to spell a puzzle's boards in text."""

    # Written symbol to level symbol. The first written symbol for each is the one that we write.
    symbols: Mapping[str, str]
    # Look-alikes for a single piece, such as 0 for O: taken for it only where the piece is otherwise missing.
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    # Pieces that are not written, and their cells; negative numbers count from the far edge.
    implied: Mapping[str, tuple[Cell, ...]] = field(default_factory=dict)
    square: bool = False

    @property
    def is_digits(self) -> bool:
        return "".join(self.symbols).isdigit()

    def implied_on(self, height: int, width: int) -> dict[Cell, str]:
        """Where two fall on one cell, the first stands there."""
        cells = ((cell, symbol) for symbol, cells in reversed(list(self.implied.items())) for cell in cells)
        return {(row % height, column % width): symbol for (row, column), symbol in cells}

    def written(self, level: Level) -> list[str]:
        spelling = {symbol: written for written, symbol in reversed(list(self.symbols.items()))}
        table = str.maketrans(spelling | dict.fromkeys(self.implied, spelling[EMPTY]))
        return [row.translate(table) for row in level.rows]


def best_or_minus_one(outcome: Outcome) -> str:
    return str(outcome.best) if outcome.solved else "-1"


@dataclass(frozen=True, eq=False)
class Judge:
    id: str
    title: Message
    notation: Notation
    layout: Layout
    sides: tuple[int, int]  # the least and the most
    rules: Mapping[str, int] = field(default_factory=dict)
    # A rule that each input gives after its size, and the values that it takes.
    given: tuple[str, range] | None = None
    # Why else it would not pose a finished board, judging by its shape alone.
    limits: Callable[[Level], Message | None] = lambda level: None
    # The text that it wants, for an outcome that did not give up.
    answer: Callable[[Outcome], str] = best_or_minus_one
    # Where several outputs are right: whether this one is.
    accepts_other: Callable[[Level, Outcome, str], bool] | None = None
    # Where it poses only solvable boards: why it would not pose another.
    needs_solution: Message | None = None
    # The problem's own title, by which a text may name it.
    problem: str = ""

    @property
    def function(self) -> str | None:
        """What it calls, if it does not feed standard input."""
        return "solution" if self.layout == "list" else None

    @property
    def number(self) -> str:
        return self.id[len(self.id.rstrip("0123456789")) :]

    def write(self, level: Level) -> str:
        """The input text, ending in a newline."""
        rows = self.notation.written(level)
        if self.layout == "list":
            items = (f"[{','.join(row)}]" if self.notation.is_digits else as_string(row) for row in rows)
            return f"[{','.join(items)}]\n"
        size = level.shape[:1] if self.notation.square and level.height == level.width else level.shape
        first = " ".join(map(str, (*size, *([level.rules[self.given[0]]] if self.given else ()))))
        return "\n".join((first, *(map(" ".join, rows) if self.layout == "spaced" else rows), ""))

    def objection(self, level: Level) -> Message | None:
        """Why it would not pose a finished board, judging by its shape alone."""
        implied, (smallest, largest) = self.notation.implied_on(*level.shape), self.sides
        if any(level.at(cell) != symbol for cell, symbol in implied.items()):
            return msg("its boards run from top left to bottom right")
        if self.notation.square and level.height != level.width:
            return msg("its boards are square")
        if not smallest <= min(level.shape) <= max(level.shape) <= largest:
            return msg("its boards are {smallest} to {largest} cells a side", smallest=smallest, largest=largest)
        if self.given and level.rules[self.given[0]] not in (values := self.given[1]):
            return msg("its {key} are {least} to {most}", key=self.given[0], least=values[0], most=values[-1])
        return self.limits(level)

    def has_rules_of(self, level: Level) -> bool:
        is_given = self.given is None or level.rules.get(self.given[0]) in self.given[1]
        return is_given and all(level.rules.get(key, value) == value for key, value in self.rules.items())

    def words(self, output: str) -> list[str]:
        """What a function returns is a value, so 900.0 is 900. What a program prints must be spelt as wanted."""
        return [_plain_number(word) if self.function else word for word in output.split()]

    def accepts(self, level: Level, outcome: Outcome, output: str) -> bool:
        if self.words(output) == self.answer(outcome).split():
            return True
        return self.accepts_other is not None and self.accepts_other(level, outcome, output)


def _plain_number(word: str) -> str:
    is_float = re.fullmatch(r"-?[0-9]+\.[0-9]*(?:[eE]\+?[0-9]{1,2})?|-?[0-9]+[eE]\+?[0-9]{1,2}", word)
    return str(int(float(word))) if is_float and float(word).is_integer() else word


def as_string(row: str) -> str:
    """A literal in any of the languages that judges take."""
    return '"' + row.replace("\\", "\\\\").replace('"', '\\"') + '"'
