"""The rules of Surveillance for the kit's search, one sight line at a time. Spare obstacles can go anywhere."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.scoring import Cover
from editor.kit.rules import Placed
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Put
from editor.model.scene import BAND, Badges, Layer, Strokes, points
from editor.puzzles.surveillance.rules import Corridor


class SightLine(NamedTuple):
    teacher: Cell
    student: Cell
    gap: tuple[Cell, ...]


class Blocking(PlacementRules):
    seeks = "fewest"
    how_to_play: ClassVar[Message] = msg(
        "Click an empty cell to place an obstacle, and click it again to take it away."
    )

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        corridor = Corridor(level)
        ends = enumerate(zip(corridor.teachers.tolist(), corridor.students.tolist(), strict=True))
        self.lines = [SightLine(tuple(one), tuple(other), tuple(corridor.gap(line))) for line, (one, other) in ends]

    def choices(self) -> Iterator[tuple[Cell, str]]:
        return ((cell, WALL) for cell in sorted({cell for line in self.lines for cell in line.gap}))

    def won(self, placed: Placed) -> bool:
        return not any(placed.keys().isdisjoint(line.gap) for line in self.lines)

    def scoring(self) -> Cover:
        empty, allowed = self.level.find_all(EMPTY), self.level.rules["obstacles"]
        covers: dict[Put, list[int]] = {(cell, WALL): [] for cell in empty}
        for index, line in enumerate(self.lines):
            for cell in line.gap:
                covers[cell, WALL].append(index)
        seen: list[Sequence[Layer]] = [
            (Strokes(BAND, "red", points(ends, 4)), Badges("ring", "red", points(ends[1]) + points((-0.3, 0.3)), "!"))
            for *ends, _ in self.lines
        ]
        # With no room for all the obstacles, one more item is never covered.
        return Cover(covers, seen + [()] * (allowed > len(empty)), must_cover=True, most=allowed)
