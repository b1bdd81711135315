"""What a puzzle gives the checker: boards to test a program with, and known mistakes.

It deals in bare rows, and may offer some that a judge would not pose. Whoever uses them asks the judge.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from editor.kit import remedies
from editor.kit.judge import Judge
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome, Placement

Rows = tuple[str, ...]
# A wrong program in miniature: what it takes for `best`, or None if it takes the level for unsolvable; or the
# whole outcome of its run, where a judge wants more of that than `best`.
Model = Callable[[Level], int | Outcome | None]


class Sketch(NamedTuple):
    """A plan, right or wrong, as far as drawing it goes."""

    route: Sequence[tuple[float, float]] = ()  # of the player's piece
    puts: Placement = ()


class Guess(int):
    """A model's answer that can also show how it came about."""

    plan: Callable[[], Sketch]

    def __new__(cls, best: int, plan: Callable[[], Sketch]) -> "Guess":
        guess = super().__new__(cls, best)
        guess.plan = plan
        return guess


@dataclass(frozen=True, eq=False)
class Mistake:
    id: str
    cause: Message
    # One for each way in which people make it, such as each order of trying the directions.
    models: tuple[Model, ...]
    remedy: Message  # how it is usually mended, in two sentences


@dataclass(frozen=True)
class Trap:
    """A board on which some model of a mistake gives each of these judges a wrong answer."""

    mistake: str
    rows: Rows
    judges: tuple[str, ...]

    @classmethod
    def read(cls, line: str) -> "Trap":
        mistake, rows, judges = line.split()
        return cls(mistake, tuple(rows.split("/")), tuple(judges.split(",")))

    def __str__(self) -> str:
        return f"{self.mistake} {'/'.join(self.rows)} {','.join(self.judges)}"


@dataclass(frozen=True, eq=False)
class CheckPart:
    edge_cases: Callable[[], Iterable[Rows]]
    random_board: Callable[[Random], Rows]
    mutate: Callable[[Rows, Random], Rows]
    # The board less a row, a column or a piece, the boldest cuts first.
    smaller: Callable[[Rows], Iterable[Rows]]
    # The board, then its mirror images and rotations that have the same answer.
    symmetries: Callable[[Rows], list[Rows]]
    # How easy a board is to get wrong, from 0 to about 10.
    trickiness: Callable[[Level, Outcome], float]
    mistakes: tuple[Mistake, ...] = ()
    trap_file: Path | None = None  # one trap a line
    why_slow: Message | None = None  # the usual reason for running out of time on some boards only
    # Boards up to the judge's largest, which show a program that is too slow; the smaller come first.
    large_boards: Callable[[], Iterable[Rows]] = tuple
    # About how many steps the usual right program takes.
    effort: Callable[[Level], int] = lambda level: level.size

    @cached_property
    def traps(self) -> tuple[Trap, ...]:
        return _read_traps(self.trap_file)

    @property
    def opener_file(self) -> Path | None:
        return self.trap_file and self.trap_file.with_name("openers.txt")

    @cached_property
    def openers(self) -> tuple[Trap, ...]:
        """The few boards that catch the most mistakes between them."""
        return _read_traps(self.opener_file)

    def extended(self, home: str, mistakes: Iterable[Mistake], *edge_cases: str) -> "CheckPart":
        """With a puzzle's own mistakes and boards in front, and the traps that lie beside the file `home`."""
        return replace(
            self,
            edge_cases=lambda: chain((tuple(text.split("/")) for text in edge_cases), self.edge_cases()),
            mistakes=(*mistakes, *self.mistakes),
            trap_file=Path(home).with_name("traps.txt"),
        )


def _read_traps(file: Path | None) -> tuple[Trap, ...]:
    lines = file.read_text(encoding="utf-8").splitlines() if file and file.is_file() else []
    return tuple(Trap.read(line) for line in lines if not line.startswith("#"))


def one_off(right: Model) -> Mistake:
    def model(level: Level, by: int) -> Outcome:
        outcome = outcome_of(right, level)
        return replace(outcome, best=outcome.best + by) if outcome.solved and outcome.best is not None else outcome

    return Mistake(
        "one-off",
        msg("The count is off by one."),
        (partial(model, by=1), partial(model, by=-1)),
        remedies.COUNT_BY_HAND,
    )


def outcome_of(model: Model, level: Level) -> Outcome:
    if isinstance(best := model(level), Outcome):
        return best
    return Outcome("unsolvable") if best is None else Outcome("solved", int(best))


def words_of(model: Model, judge: Judge, level: Level) -> list[str]:
    """The opening words of a model's output, since no model spells out its moves."""
    return judge.answer(outcome_of(model, level)).split()


def predicts(model: Model, judge: Judge, level: Level, output: str) -> bool:
    words = words_of(model, judge, level)
    return output.split()[: len(words)] == words


def size_of(rows: Rows) -> tuple[int, int]:
    """What shrinking brings down: the cells, then those that are not empty."""
    cells = "".join(rows)
    return len(cells), len(cells) - cells.count(EMPTY)


def cells_with(rows: Rows, symbols: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols]


def put(rows: Rows, cell: Cell, symbol: str) -> Rows:
    r, c = cell
    return (*rows[:r], rows[r][:c] + symbol + rows[r][c + 1 :], *rows[r + 1 :])


def swapped(rows: Rows, one: Cell, other: Cell) -> Rows:
    return put(put(rows, one, rows[other[0]][other[1]]), other, rows[one[0]][one[1]])


def transposed(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def without_row(rows: Rows, index: int) -> Rows:
    return rows[:index] + rows[index + 1 :]


def without_column(rows: Rows, index: int) -> Rows:
    return tuple(row[:index] + row[index + 1 :] for row in rows)


def smaller_squares(rows: Rows) -> Iterator[Rows]:
    """A square board less one row and one column, in every way. Neighbouring tries share neither."""
    side = len(rows)
    for shift in range(side):
        for index in range(side):
            yield without_column(without_row(rows, index), (index + shift) % side)


def every_orientation(rows: Rows) -> list[Rows]:
    mirrored = tuple(row[::-1] for row in rows)
    flips = (rows, mirrored[::-1], mirrored, rows[::-1])
    return list(dict.fromkeys(board for flip in flips for board in (flip, transposed(flip))))
