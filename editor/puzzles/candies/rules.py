"""The rules of Two Candies.

A candy that reaches the hole leaves at once, so the other can follow it in the same tilt:

    #O.RB#   tilt left: red drops, blue follows, and the game is lost
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from editor.kit.moves.rules import MoveRules
from editor.model.directions import STEPS
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, joined, msg, plural

RED, BLUE, HOLE = "R", "B", "O"


class Candies(NamedTuple):
    """Where the candies are. One that has left is on the hole's cell."""

    red: Cell
    blue: Cell


class Tilts(MoveRules[Candies]):
    """Red may roll on after blue has left, so that a losing try can be shown to its end."""

    numbered = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.rows, self.hole = level.rows, level.find(HOLE)

    def start(self) -> Candies:
        return Candies(self.level.find(RED), self.level.find(BLUE))

    def move(self, state: Candies, key: str) -> Candies | None:
        return None if state.red == self.hole else self.tilt(state, key)

    def tilt(self, state: Candies, key: str) -> Candies:
        """Each candy rolls as if it were alone. If they end on one cell, the one behind stops a cell short."""
        red, blue = self.roll(state.red, key), self.roll(state.blue, key)
        if red != blue or red == self.hole:
            return Candies(red, blue)
        return Candies(red, behind(red, key)) if self.red_leads(state, key) else Candies(behind(blue, key), blue)

    def roll(self, candy: Cell, key: str) -> Cell:
        rows, (row, column), (down, right) = self.rows, candy, STEPS[key]
        height, width, symbol = len(rows), len(rows[0]), rows[row][column]
        while symbol != HOLE and 0 <= row + down < height and 0 <= column + right < width:
            if (symbol := rows[row + down][column + right]) == WALL:
                break
            row, column = row + down, column + right
        return row, column

    def red_leads(self, state: Candies, key: str) -> bool:
        """Of two candies in one lane."""
        return state.red > state.blue if key in "DR" else state.red < state.blue

    def won(self, state: Candies) -> bool:
        return state.red == self.hole != state.blue

    def where(self, state: Candies) -> Mapping[str, Iterable[Cell]]:
        return {RED: (state.red,), BLUE: (state.blue,)}

    def is_gone(self, cell: Cell) -> bool:
        return cell == self.hole

    @property
    def limit(self) -> int | None:
        return self.level.rules["max_tilts"] or None

    def loss(self, state: Candies) -> Message | None:
        if not self.is_gone(state.blue):
            return None
        return msg("Both candies dropped out.") if self.is_gone(state.red) else msg("The blue candy dropped out.")

    def summary(self, trail: Sequence[Candies]) -> Message:
        limit = self.level.rules["max_tilts"]
        return msg("The fewest possible. The limit is {limit:,}.", limit=limit) if limit else super().summary(trail)

    def event(self, before: Candies, after: Candies, origin: int) -> Message:
        (red_row, red_column), (blue_row, blue_column) = ((row + origin, column + origin) for row, column in after)
        ways = (
            (msg("red to ({row}, {column})", row=red_row, column=red_column), msg("red drops out")),
            (msg("blue to ({row}, {column})", row=blue_row, column=blue_column), msg("blue drops out")),
        )
        moved = (way[self.is_gone(end)] for way, start, end in zip(ways, before, after, strict=True) if start != end)
        return joined(moved, ", ")


def behind(cell: Cell, key: str) -> Cell:
    return cell[0] - STEPS[key][0], cell[1] - STEPS[key][1]


def positions(level: Level, moves: str) -> list[Candies]:
    """The opening position, and the one after each move."""
    rules = Tilts(level)
    return list(accumulate(moves, rules.tilt, initial=rules.start()))


def within_limit(level: Level, count: int) -> bool:
    return level.rules["max_tilts"] == 0 or count <= level.rules["max_tilts"]


def tilts(count: int) -> Message:
    return plural("{n:,} tilt", "{n:,} tilts", count)


def empty_box(height: int, width: int) -> tuple[str, ...]:
    inner = width - 2
    if height < 3 or inner < 1 or (height - 2) * inner < 3:
        raise LevelError(msg("A box needs three cells inside its walls: it is at least 3 × 5 or 4 × 4."))
    cells = [EMPTY] * ((height - 2) * inner)
    cells[0], cells[inner - 1 if height > 3 and inner > 1 else 1], cells[-1] = RED, HOLE, BLUE
    inside = (WALL + "".join(cells[start : start + inner]) + WALL for start in range(0, len(cells), inner))
    return (WALL * width, *inside, WALL * width)
