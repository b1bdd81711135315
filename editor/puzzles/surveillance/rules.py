"""The rules of Surveillance. Play and animation look along these sight lines, and the replay sees that none is left.

T...S     a sight line of three cells: it needs an obstacle
T.#.S     none: a standing obstacle is between them
TS        a sight line with no cells: nothing can cut it
"""

from collections.abc import Iterator
from typing import NamedTuple

from editor.model.arrays import NDArray, np
from editor.model.level import EMPTY, WALL, Codes, Level
from editor.model.messages import Message, plural
from editor.model.outcome import Outcome

TEACHER, STUDENT = "T", "S"

Cells = NDArray["np.int64"]  # one (row, column) a row


class SightLines(NamedTuple):
    """Sight lines along one axis, in reading order. A person's place is `lane * pitch + index in the lane`."""

    before: NDArray["np.int64"]
    after: NDArray["np.int64"]
    pitch: int
    vertical: bool

    @property
    def size(self) -> int:
        return len(self.before)

    def cells(self, places: NDArray["np.int64"]) -> Cells:
        lanes = places // self.pitch
        indices = places - lanes * self.pitch
        return np.stack((indices, lanes) if self.vertical else (lanes, indices), axis=1)

    def ends(self) -> NDArray["np.int64"]:
        """The row and column of the person at one end of each line, then those of the other."""
        return np.hstack((self.cells(self.before), self.cells(self.after)))


def sight_lines(grid: Codes) -> tuple[SightLines, SightLines]:
    """The horizontal and the vertical ones."""
    # Columns are read from a padded copy: rows exactly 1,024 bytes apart would evict each other from the cache.
    padded = np.empty((grid.shape[0], grid.shape[1] | 64), np.uint8)[:, : grid.shape[1]]
    padded[:] = grid
    return _along_rows(grid, vertical=False), _along_rows(padded.T, vertical=True)


def _along_rows(grid: Codes, vertical: bool) -> SightLines:
    walled = np.full((grid.shape[0], grid.shape[1] + 1), ord(WALL), np.uint8)
    walled[:, :-1] = grid
    places = _occupied(walled.reshape(-1))
    symbols = walled.reshape(-1)[places]
    # No other two symbols add up to the same.
    facing = np.flatnonzero(symbols[:-1] + symbols[1:] == ord(TEACHER) + ord(STUDENT))
    return SightLines(places[facing], places[facing + 1], walled.shape[1], vertical)


def _occupied(cells: Codes) -> NDArray["np.int64"]:
    """NumPy lists a mask that is under a tenth full by a method half as fast here. A full tail avoids it."""
    tail = cells.size // 8
    mask = np.ones(cells.size + tail, np.bool_)
    np.not_equal(cells, ord(EMPTY), out=mask[: cells.size])
    places = mask.nonzero()[0]
    return places[: places.size - tail]


def with_obstacles(level: Level, cells: Cells) -> Codes:
    grid = level.grid.copy()
    grid.reshape(-1)[cells[:, 0] * level.width + cells[:, 1]] = ord(WALL)
    return grid


def hides_everyone(level: Level, cells: Cells) -> bool:
    """Whether these are distinct empty cells whose obstacles cut every sight line."""
    if len(cells) and (cells.min() < 0 or cells[:, 0].max() >= level.height or cells[:, 1].max() >= level.width):
        return False
    grid = with_obstacles(level, cells)
    filled = level.count(EMPTY) - np.count_nonzero(grid == ord(EMPTY))
    return bool(filled == len(cells)) and not _someone_is_seen(grid)


def _someone_is_seen(grid: Codes) -> bool:
    """Whether any sight line is left. It takes a row at a time as a number, with a bit for each cell."""
    below_teachers = below_students = 0
    for empty, teachers, students in zip(*(_bits(grid, symbol) for symbol in (EMPTY, TEACHER, STUDENT)), strict=True):
        # A one that is added beside a person is carried over the empty cells, to whatever comes next.
        seen_by_teachers = (empty + (teachers << 1)) | below_teachers
        seen_by_students = (empty + (students << 1)) | below_students
        if seen_by_teachers & students or seen_by_students & teachers:
            return True
        below_teachers = below_teachers & empty | teachers
        below_students = below_students & empty | students
    return False


def _bits(grid: Codes, symbol: str) -> Iterator[int]:
    packed = np.packbits(grid == ord(symbol), axis=1)
    return map(int.from_bytes, packed.view(f"V{packed.shape[1]}").ravel().tolist())


def verify(level: Level, outcome: Outcome) -> bool:
    wanted = level.rules["obstacles"] if outcome.solved else outcome.best
    return len(outcome.cells) == wanted and hides_everyone(level, outcome.cells)


def obstacles(count: int) -> Message:
    return plural("{n:,} obstacle", "{n:,} obstacles", count)


def empty_corridor(height: int, width: int) -> tuple[str, ...]:
    return (EMPTY * width,) * height
