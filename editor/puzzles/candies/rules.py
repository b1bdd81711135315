"""The rules of Two Candies. Play, animation and the replay of every answer go through `tilt`.

A candy that reaches the hole leaves at once, so the other can follow it in the same tilt:

    #O.RB#   tilt left: red drops, blue follows, and the game is lost
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from editor.kit.moves.rules import MoveRules
from editor.model.directions import STEPS
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, joined, msg, plural

RED, BLUE, HOLE = "R", "B", "O"


class Position(NamedTuple):
    """Where the candies are. One that has left is on the hole's cell."""

    red: Cell
    blue: Cell


def opening(level: Level) -> Position:
    return Position(level.find(RED), level.find(BLUE))


def is_out(level: Level, candy: Cell) -> bool:
    return level.at(candy) == HOLE


def is_won(level: Level, position: Position) -> bool:
    return is_out(level, position.red) and not is_out(level, position.blue)


def tilt(level: Level, position: Position, direction: str) -> Position:
    red, blue = position
    down, right = STEPS[direction]
    red_leads = (red[0] - blue[0]) * down + (red[1] - blue[1]) * right > 0
    if red_leads:
        red = _slide(level, red, direction, blue)
        return Position(red, _slide(level, blue, direction, red))
    blue = _slide(level, blue, direction, red)
    return Position(_slide(level, red, direction, blue), blue)


def _slide(level: Level, candy: Cell, direction: str, other: Cell) -> Cell:
    rows, (row, column), (down, right) = level.rows, candy, STEPS[direction]
    height, width, symbol = len(rows), len(rows[0]), rows[row][column]
    while symbol != HOLE and 0 <= row + down < height and 0 <= column + right < width:
        symbol = rows[row + down][column + right]
        if symbol == WALL or (symbol != HOLE and row + down == other[0] and column + right == other[1]):
            break
        row, column = row + down, column + right
    return row, column


def positions(level: Level, moves: str) -> list[Position]:
    """The opening position, and the one after each move."""
    trail = [opening(level)]
    for move in moves:
        trail.append(tilt(level, trail[-1], move))
    return trail


def wins(level: Level, moves: str) -> bool:
    """Whether the last of these moves, and none before it, wins."""
    position, hole = opening(level), level.find(HOLE)
    for move in moves:
        if hole in position:
            return False
        position = tilt(level, position, move)
    return is_won(level, position)


def within_limit(level: Level, count: int) -> bool:
    return level.rules["max_tilts"] == 0 or count <= level.rules["max_tilts"]


class Tilts(MoveRules[Position]):
    """Red may roll on after blue has left, so that a losing try can be shown to its end."""

    numbered = True

    def start(self) -> Position:
        return opening(self.level)

    def move(self, state: Position, key: str) -> Position | None:
        return None if self.is_gone(state.red) else tilt(self.level, state, key)

    def won(self, state: Position) -> bool:
        return is_won(self.level, state)

    def where(self, state: Position) -> Mapping[str, Iterable[Cell]]:
        return {RED: (state.red,), BLUE: (state.blue,)}

    def is_gone(self, cell: Cell) -> bool:
        return is_out(self.level, cell)

    @property
    def limit(self) -> int | None:
        return self.level.rules["max_tilts"] or None

    def loss(self, state: Position) -> Message | None:
        if not self.is_gone(state.blue):
            return None
        return msg("Both candies dropped out.") if self.is_gone(state.red) else msg("The blue candy dropped out.")

    def summary(self, trail: Sequence[Position]) -> Message:
        limit = self.level.rules["max_tilts"]
        return msg("The fewest possible. The limit is {limit:,}.", limit=limit) if limit else super().summary(trail)

    def event(self, before: Position, after: Position, origin: int) -> Message:
        (red_row, red_column), (blue_row, blue_column) = ((row + origin, column + origin) for row, column in after)
        ways = (
            (msg("red to ({row}, {column})", row=red_row, column=red_column), msg("red drops out")),
            (msg("blue to ({row}, {column})", row=blue_row, column=blue_column), msg("blue drops out")),
        )
        moved = (way[self.is_gone(end)] for way, start, end in zip(ways, before, after, strict=True) if start != end)
        return joined(moved, ", ")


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
