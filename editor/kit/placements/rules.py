"""Rules of placements, with all that a built-in puzzle may add to them: a tuned solver, words and art."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from editor.engine.jobs import Anytime
from editor.kit.placements.scoring import Cover, Spread
from editor.kit.placements.search import Best, best_of_all
from editor.kit.puzzle import Puzzle
from editor.kit.rules import Placements
from editor.model.level import EMPTY, WALL, Cell
from editor.model.messages import Message, msg
from editor.model.outcome import Placement, Put
from editor.model.scene import Layer, Pieces, Scene, Tint, points


class PlacementRules(Placements):
    # The code and the words for a level with no solution.
    no_way = "no_placement", msg("No placement obeys the rules.")
    # A step that follows the last put, in which `scene` shows what comes of them.
    finale: Message | None = None
    affecting = msg("Placements that affect the cell")  # a page of the search view
    typed_example = "(1, 2) (3, 4)"

    @property
    def scores_by_count(self) -> bool:
        return type(self).score is Placements.score

    @property
    def has_goal(self) -> bool:
        """Whether any solution is a win. Where the score is the whole point, only a best one is."""
        return self.scores_by_count and type(self).won is not Placements.won

    @cached_property
    def is_choosing(self) -> bool:
        """Whether the player chooses among what stands on the board, such as cameras' turns, and adds nothing."""
        cells = dict(self.choices())
        return bool(cells) and EMPTY not in map(self.level.at, cells)

    @cached_property
    def has_one_symbol(self) -> bool:
        return len({symbol for _, symbol in self.choices()}) <= 1

    def solve(self, fixed: Placement = ()) -> Anytime[Best, Best | None]:
        """The best of the placements that hold `fixed`."""
        if self.count() is None and self.seeks == "fewest" and self.scores_by_count:
            for count in range(len(fixed), len(dict(self.choices())) + 1):
                if best := (yield from best_of_all(self, fixed, count, by_count=True)):
                    return best
            return None
        return (yield from best_of_all(self, fixed, self.count(), by_count=self.scores_by_count))

    def keep(self, placement: Placement) -> None:
        """Any slow work for drawing a placement, which the window then does on its own thread."""

    def solution(self, placement: Placement) -> list[Any]:
        """Cells, each with its symbol where there is more than one to choose from."""
        return [cell if self.has_one_symbol else (*cell, symbol) for cell, symbol in placement]

    def record(self, placement: Placement) -> str:
        import json

        return json.dumps(self.solution(placement))

    def name_of(self, puzzle: Puzzle, put: Put) -> Message:
        return puzzle.tile(put[1]).name

    def summary(self, placement: Placement) -> Message:
        return msg("The most possible.") if self.seeks == "most" else msg("The fewest possible.")

    def scene(self, puzzle: Puzzle, placement: Placement, aftermath: float = 1.0) -> Scene:
        """`aftermath` runs from 0 to 1 through the finale."""
        tint = Tint("amber", self.level.mask_of(self.affected(dict(placement))), 0.22, "•")
        return Scene((tint, *self.pieces(puzzle, placement)))

    def scoring(self) -> Cover | Spread | None:
        """For a playable page, where there are too many placements to list."""
        return None

    def look_of(self, puzzle: Puzzle, cell: Cell, symbol: str | None) -> Iterator[Layer]:
        """On such a page: a cell with this put, or with none."""
        if symbol is not None:
            yield from (
                replace(layer, labels="") if symbol == WALL else layer
                for layer in self.pieces(puzzle, ((cell, symbol),))
            )

    def pieces(self, puzzle: Puzzle, placement: Placement) -> Iterator[Pieces]:
        """New walls are coloured, to tell them from the level's own."""
        for symbol in dict.fromkeys(symbol for _, symbol in placement):
            at = points([cell for cell, each in placement if each == symbol])
            numbers = [number for number, (_, each) in enumerate(placement, 1) if each == symbol]
            yield Pieces("block", "accent", at, numbers) if symbol == WALL else Pieces.like(puzzle.tile(symbol), at)
