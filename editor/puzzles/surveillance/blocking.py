"""The rules of Surveillance for the kit's search, one sight line at a time. Spare obstacles can go anywhere."""

from collections.abc import Iterator

from editor.kit.placements.rules import PlacementRules
from editor.kit.rules import Placed
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.puzzles.surveillance.rules import STUDENT, TEACHER


class Blocking(PlacementRules):
    seeks = "fewest"

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._lines = []
        for teacher in level.find_all(TEACHER):
            for direction in LETTERS:
                cells = [neighbour(teacher, direction)]
                while level.at(cells[-1]) == EMPTY:
                    cells.append(neighbour(cells[-1], direction))
                if level.at(cells.pop()) == STUDENT:
                    self._lines.append(set(cells))

    def choices(self) -> Iterator[tuple[Cell, str]]:
        return ((cell, WALL) for cell in sorted(set().union(*self._lines)))

    def won(self, placed: Placed) -> bool:
        return not any(line.isdisjoint(placed) for line in self._lines)
