"""The rules of Laboratory, and how the flood is drawn.

V.+..     one new wall (+) keeps two cells clean; against the virus it would keep three
"""

from collections.abc import Iterator

from editor.engine.jobs import Anytime
from editor.kit.bitboards import Bitboard
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.scoring import Spread
from editor.kit.placements.search import Best
from editor.kit.puzzle import Puzzle
from editor.kit.rules import Placed
from editor.model.colours import OwnColour
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Placement, Put
from editor.model.scene import Scene, Tint
from editor.puzzles.laboratory import solver

VIRUS = "V"
PLAGUE = OwnColour("#b4309f", "#d457c0")


class Walling(PlacementRules):
    no_way = "too_few_cells", msg("There are fewer empty cells than new walls.")
    how_to_play = msg("Click an empty cell to build a wall, and click it again to take it away.")
    finale = msg("The virus spreads")
    affecting = msg("Placements that let the virus in")

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Bitboard(level)
        self.empty, self.viruses = self.board.holding(EMPTY), self.board.holding(VIRUS)

    def choices(self) -> Iterator[Put]:
        return ((cell, WALL) for cell in self.level.find_all(EMPTY))

    def count(self) -> int:
        return self.level.rules["walls"]

    def waves(self, placed: Placed) -> list[int]:
        """The empty cells that are clean at first, and after each step of the flood."""
        clean, wave = [self.empty & ~self.board.of(placed)], self.viruses
        while wave := self.board.beside(wave) & clean[-1]:
            clean.append(clean[-1] ^ wave)
        return clean

    def score(self, placed: Placed) -> int:
        return self.waves(placed)[-1].bit_count()

    def affected(self, placed: Placed) -> Iterator[Cell]:
        waves = self.waves(placed)
        return self.board.cells(waves[0] ^ waves[-1])

    def solve(self, fixed: Placement = ()) -> Anytime[Best, Best | None]:
        empty = self.empty & ~self.board.of(dict(fixed))
        return solver.best_walls(self.board, empty, self.viruses, self.count() - len(fixed), fixed)

    def name_of(self, puzzle: Puzzle, put: Put) -> Message:
        return msg("New wall")

    def summary(self, placement: Placement) -> Message:
        return msg(
            "The most possible. With no new walls it would be {bare:,}. The ticked cells stay clean.",
            bare=self.score({}),
        )

    def scoring(self) -> Spread:
        level, empty = self.level, self.level.mask(EMPTY)
        links = {
            cell: list(self.board.cells(self.board.beside(self.board.of([cell])) & self.empty))
            for cell in level.find_all(EMPTY + VIRUS)
        }
        return Spread(level.find_all(VIRUS), links, Tint(PLAGUE, empty, 0.22), Tint("green", empty, 0.16, "✓"))

    def scene(self, puzzle: Puzzle, placement: Placement, aftermath: float = 1.0) -> Scene:
        waves = self.waves(dict(placement))
        flooded = waves[0] ^ waves[round(aftermath * (len(waves) - 1))]
        clean = Tint("green", self.board.mask(waves[-1] if aftermath == 1 else 0), 0.16, "✓")
        return Scene((Tint(PLAGUE, self.board.mask(flooded), 0.22), clean, *self.pieces(puzzle, placement)))
