"""The rules of Cameras, and how their sight is drawn.

.2.1.#.     the 2 looks left and right, through the 1 and as far as the wall
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from editor.engine.jobs import Anytime
from editor.kit.art import polygon
from editor.kit.bitboards import Bitboard
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.scoring import Cover
from editor.kit.placements.search import Best
from editor.kit.puzzle import Puzzle
from editor.kit.rules import Placed
from editor.model.directions import ARROWS, LETTERS, STEPS, neighbour
from editor.model.level import EMPTY, WALL, Cell, Level, Mask
from editor.model.messages import Message, msg
from editor.model.outcome import Placement, Put
from editor.model.scene import BAND, Layer, Pieces, Scene, Strokes, Tint, points
from editor.model.tiles import Figure
from editor.puzzles.cameras import solver

# The ways that each kind can look, clockwise.
TURNS = {
    "1": ("R", "D", "L", "U"),
    "2": ("LR", "UD"),
    "3": ("UR", "DR", "DL", "UL"),
    "4": ("ULR", "UDR", "DLR", "UDL"),
    "5": ("UDLR",),
}
KINDS = "".join(TURNS)


def art_of(directions: str) -> tuple[Figure, ...]:
    """A lens for each direction, round a body."""
    steps = (STEPS[letter] for letter in directions)
    lenses = (
        polygon("amber", (0, 0), (0.46 * d - 0.2 * r, 0.46 * r - 0.2 * d), (0.46 * d + 0.2 * r, 0.46 * r + 0.2 * d))
        for d, r in steps
    )
    return *lenses, Figure("disc", "ink", 0.82)


class Watching(PlacementRules):
    seeks = "fewest"
    affecting = msg("Placements that see the cell")
    how_to_play = msg("Click a camera to switch it on, and click it again to turn it. Every camera must be on.")
    typed_example = "(1, 2) UR (3, 4) L"

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board, self.cameras = Bitboard(level), level.find_all(KINDS)
        self.empty = self.board.holding(EMPTY)
        self._rays = {(cell, way): self.ray(cell, way) for cell in self.cameras for way in LETTERS}
        self._sights = {ray: self.board.of(cells) & self.empty for ray, cells in self._rays.items()}

    def ray(self, camera: Cell, direction: str) -> list[Cell]:
        cells = [camera]
        while self.level.at(ahead := neighbour(cells[-1], direction)) != WALL:
            cells.append(ahead)
        return cells

    def choices(self) -> Iterator[Put]:
        return ((cell, turn) for cell in self.cameras for turn in TURNS[self.level.at(cell)])

    def count(self) -> int:
        return len(self.cameras)

    def seen(self, placed: Placed) -> int:
        return reduce(or_, (self._sights[cell, way] for cell, turn in placed.items() for way in turn), 0)

    def score(self, placed: Placed) -> int:
        return (self.empty ^ self.seen(placed)).bit_count()

    def affected(self, placed: Placed) -> Iterator[Cell]:
        return self.board.cells(self.seen(placed))

    def solve(self, fixed: Placement = ()) -> Anytime[Best, Best | None]:
        options: dict[Cell, dict[Put, int]] = {cell: {} for cell in self.cameras}
        turned = dict(fixed)
        for cell, turn in self.choices():
            if turned.get(cell, turn) == turn:
                options[cell][cell, turn] = self.seen({cell: turn})
        return solver.best_turns(list(options.values()), self.empty.bit_count())

    def solution(self, placement: Placement) -> list[Any]:
        return [(*cell, turn) for cell, turn in placement]

    def name_of(self, puzzle: Puzzle, put: Put) -> Message:
        return msg(
            "Camera {kind}: {arrows}", kind=self.level.at(put[0]), arrows="".join(map(ARROWS.__getitem__, put[1]))
        )

    def summary(self, placement: Placement) -> Message:
        return msg("The fewest possible. The bands are what the cameras see, and unseen cells are marked ?.")

    def scoring(self) -> Cover:
        items = {cell: index for index, cell in enumerate(self.level.find_all(EMPTY))}
        covers = {put: [items[cell] for cell in self.affected(dict([put]))] for put in self.choices()}
        return Cover(covers, [[_unseen(self.level.mask_of([cell]))] for cell in items])

    def look_of(self, puzzle: Puzzle, cell: Cell, symbol: str | None) -> Iterator[Layer]:
        yield self._bands(((cell, symbol or ""),))
        yield self._turned([cell], symbol or "")

    def scene(self, puzzle: Puzzle, placement: Placement, aftermath: float = 1.0) -> Scene:
        turned = dict(placement)
        seen = self.seen(turned)
        layers: list[Layer] = [Tint("amber", self.board.mask(seen), 0.1), self._bands(placement)]
        if len(turned) == len(self.cameras):
            layers.append(_unseen(self.board.mask(self.empty ^ seen)))
        for turn in {"", *turned.values()}:
            layers.append(self._turned([cell for cell in self.cameras if turned.get(cell, "") == turn], turn))
        return Scene(tuple(layers), lifted=KINDS)

    def _bands(self, placement: Placement) -> Strokes:
        rays = [(*cell, *self._rays[cell, way][-1], *STEPS[way]) for cell, turn in placement for way in turn]
        ends = points(rays, 6)
        ends[:, 2:4] += 0.45 * ends[:, 4:]
        return Strokes(BAND, "amber", ends[:, :4], 0.8)

    def _turned(self, cells: list[Cell], turn: str) -> Pieces:
        return Pieces("disc", "ink", points(cells), list(map(self.level.at, cells)), art=art_of(turn))


def _unseen(cells: Mask) -> Tint:
    return Tint("red", cells, 0.2, "?")
