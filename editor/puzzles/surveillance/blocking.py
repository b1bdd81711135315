"""The rules of Surveillance for the kit's search, one sight line at a time. Spare obstacles can go anywhere."""

from collections.abc import Iterator, Sequence

from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.scoring import Cover
from editor.kit.rules import Placed
from editor.kit.search import listed
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.outcome import Outcome, Placement
from editor.model.scene import BAND, Badges, Layer, Strokes, points
from editor.puzzles.surveillance.rules import STUDENT, TEACHER


class Blocking(PlacementRules):
    seeks = "fewest"

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._lines: list[set[Cell]] = []
        self._ends: list[tuple[Cell, Cell]] = []
        for teacher in level.find_all(TEACHER):
            for direction in LETTERS:
                cells = [neighbour(teacher, direction)]
                while level.at(cells[-1]) == EMPTY:
                    cells.append(neighbour(cells[-1], direction))
                if level.at(end := cells.pop()) == STUDENT:
                    self._ends.append((teacher, end))
                    self._lines.append(set(cells))

    def choices(self) -> Iterator[tuple[Cell, str]]:
        return ((cell, WALL) for cell in sorted(set().union(*self._lines)))

    def won(self, placed: Placed) -> bool:
        return not any(line.isdisjoint(placed) for line in self._lines)

    def puts(self, outcome: Outcome) -> Placement:
        return tuple((cell, WALL) for cell in listed(outcome.cells[: outcome.best]))

    def scoring(self) -> Cover:
        empty, allowed = self.level.find_all(EMPTY), self.level.rules["obstacles"]
        covers = {(cell, WALL): [index for index, line in enumerate(self._lines) if cell in line] for cell in empty}
        seen: list[Sequence[Layer]] = [
            (Strokes(BAND, "red", points(ends, 4)), Badges("ring", "red", points(ends[1]) + points((-0.3, 0.3)), "!"))
            for ends in self._ends
        ]
        # With no room for all the obstacles, one more item is never covered.
        return Cover(covers, seen + [()] * (allowed > len(empty)), must_cover=True, most=allowed)
