"""The rules of Race Track. `Driving` states them link by link; the functions price a whole track at once.

S─┐
  └─F     3 links and 2 corners: 3 × 100 + 2 × 500
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from editor.kit.moves.rules import MoveRules
from editor.model.arrays import NDArray, np
from editor.model.directions import neighbour
from editor.model.level import WALL, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome

START, FINISH = "S", "F"

Track = NDArray["np.int64"]  # one (row, column) for each cell, from the start
Count = TypeVar("Count", int, NDArray["np.int64"])


class Car(NamedTuple):
    cell: Cell
    heading: str = ""  # none at the start


class Driving(MoveRules[Car]):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.finish = level.find(FINISH)

    def start(self) -> Car:
        return Car(self.level.find(START))

    def move(self, state: Car, key: str) -> Car | None:
        cell = neighbour(state.cell, key)
        return None if self.level.at(cell) == WALL else Car(cell, key)

    def cost(self, state: Car, key: str) -> int:
        return price(self.level, 1, int(state.heading not in ("", key)))

    def won(self, state: Car) -> bool:
        return state.cell == self.finish

    def where(self, state: Car) -> Mapping[str, Iterable[Cell]]:
        return {START: (state.cell,)}


def price(level: Level, links: Count, corners: Count) -> Count:
    return links * level.rules["straight_cost"] + corners * level.rules["corner_cost"]


def corners(track: Track) -> NDArray["np.intp"]:
    """The indices of the cells at which a track turns."""
    vertical = track[1:, 0] != track[:-1, 0]
    return np.flatnonzero(vertical[1:] != vertical[:-1]) + 1


def cost(level: Level, track: Track) -> int:
    return price(level, len(track) - 1, len(corners(track)))


def connects(level: Level, track: Track) -> bool:
    """Whether a track runs from start to finish, a cell at a time, through no wall."""
    rows, columns = track.T
    return bool(
        (track.min() >= 0 and rows.max() < level.height and columns.max() < level.width)
        and (tuple(track[0]), tuple(track[-1])) == (level.find(START), level.find(FINISH))
        and (np.abs(np.diff(rows)) + np.abs(np.diff(columns)) == 1).all()
        and (level.grid.take(rows * level.width + columns) != ord(WALL)).all()
    )


def verify(level: Level, outcome: Outcome) -> bool:
    return connects(level, outcome.cells) and cost(level, outcome.cells) == outcome.best


def money(amount: int) -> Message:
    return msg("{amount:,} won", amount=amount)
