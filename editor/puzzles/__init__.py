"""The registry of puzzles. A new puzzle is one file or folder here and one entry below."""

import importlib
import threading
from collections.abc import Iterable, Iterator, MutableMapping

from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, quoted
from editor.puzzles import candies, racetrack, surveillance

# These have buttons of their own.
FIRST: tuple[Puzzle, ...] = (candies.PUZZLE, racetrack.PUZZLE, surveillance.PUZZLE)
OPENING = candies.PUZZLE


# The rest are modules of this package, in the order in which they are listed.
_RELATIVES = ("maze", "fire", "ricochet", "robot", "laboratory", "cameras")
# These came after users could write their own, so a user's puzzle or judge may have had such an id first.
_YIELDING = (
    "islands",
    "tomatoes",
    "toll",
    "dust",
    "highground",
    "iceberg",
    "lever",
    "schoolrun",
    "shops",
    "blocks",
    "shark",
    "borders",
    "vacuum",
    "snake",
    "runners",
)


def built_in() -> tuple[Puzzle, ...]:
    return *FIRST, *(importlib.import_module(f"{__name__}.{name}").PUZZLE for name in (*_RELATIVES, *_YIELDING))


class Registry(MutableMapping[str, Puzzle]):
    """All but the first three are loaded when one is first asked for, which the first screen need not wait for."""

    def __init__(self) -> None:
        self._puzzles = {puzzle.id: puzzle for puzzle in FIRST}
        self._known = dict(self._puzzles)  # also those whose file has gone: open levels and their undo need them
        self._lock, self._is_loaded = threading.RLock(), False
        self.faults: tuple[Message, ...] = ()  # of the user's files that did not load

    def reload(self, in_use: Iterable[Level] = ()) -> None:
        """A puzzle keeps its old rules while a level that is in use does not fit the new."""
        from editor.puzzles.own import load_folder

        with self._lock:
            puzzles, faults = load_folder(built_in(), _YIELDING)
            for level in in_use:
                try:
                    check_shape(puzzles.get(level.puzzle, self._known[level.puzzle]), level)
                except LevelError as error:
                    puzzles[level.puzzle] = old = self._known[level.puzzle]
                    cause = msg(
                        "{puzzle} keeps its old rules while a level that does not fit the new is open.", puzzle=old.name
                    )
                    faults += (joined((cause, error.message)),)
            self._puzzles, self.faults, self._is_loaded = puzzles, faults, True
            self._known |= puzzles

    def load(self) -> tuple[Message, ...]:
        """If that is still to do. Returns the faults."""
        self._all()
        return self.faults

    def _all(self) -> dict[str, Puzzle]:
        with self._lock:
            if not self._is_loaded:
                self.reload()
        return self._puzzles

    def __getitem__(self, key: str) -> Puzzle:
        return self._known.get(key) or self._all()[key]

    def __setitem__(self, key: str, puzzle: Puzzle) -> None:
        self._all()[key] = self._known[key] = puzzle

    def __delitem__(self, key: str) -> None:
        del self._all()[key], self._known[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


PUZZLES = Registry()


def puzzle_named(name: str, line: int | None = None) -> Puzzle:
    if name not in PUZZLES:
        cause = msg(
            "The puzzle {name} is not installed. Choose from: {known}.", name=quoted(name), known=", ".join(PUZZLES)
        )
        raise LevelError(cause, line)
    return PUZZLES[name]


def puzzle_of(level: Level) -> Puzzle:
    return puzzle_named(level.puzzle)


def all_judges() -> dict[str, tuple[Puzzle, Judge]]:
    return {judge.id: (puzzle, judge) for puzzle in PUZZLES.values() for judge in puzzle.judges}


def judge_named(name: str) -> tuple[Puzzle, Judge]:
    judges = all_judges()
    if name not in judges:
        raise LevelError(
            msg("There is no judge {name}. Choose from: {known}.", name=quoted(name), known=", ".join(judges))
        )
    return judges[name]
