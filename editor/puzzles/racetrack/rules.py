"""The rules of Race Track. Play, animation and the replay of every answer price a track here.

S─┐
  └─F     3 links and 2 corners: 3 × 100 + 2 × 500
"""

from editor.model.arrays import NDArray, np
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome

START, FINISH = "S", "F"

Track = NDArray["np.int64"]  # one (row, column) for each cell, from the start


def corners(track: Track) -> NDArray["np.intp"]:
    """The indices of the cells at which a track turns."""
    vertical = track[1:, 0] != track[:-1, 0]
    return np.flatnonzero(vertical[1:] != vertical[:-1]) + 1


def cost(level: Level, track: Track) -> int:
    return (len(track) - 1) * level.rules["straight_cost"] + len(corners(track)) * level.rules["corner_cost"]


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


def won(amount: int) -> Message:
    return msg("{amount:,} won", amount=amount)


def empty_field(height: int, width: int) -> tuple[str, ...]:
    cells = START + EMPTY * (height * width - 2) + FINISH
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))
