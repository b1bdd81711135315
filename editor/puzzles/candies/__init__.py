"""Two Candies: tilt a box so that only the red candy leaves."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.engine.jobs import Anytime
from editor.kit.judge import Judge
from editor.kit.moves.puzzle import MovesPuzzle
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Rule
from editor.model.colours import OwnColour
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.model.tiles import Figure, Tile
from editor.puzzles.candies import judges, kernels, rules, solver

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart

_DEPTH = OwnColour("#11141d", "#05060a")
_HOLE = (Figure("disc", OwnColour("#c5cad8", "#8f98b2"), 1.18), Figure("disc", _DEPTH, 0.92))


class _Candies(MovesPuzzle):
    def search(self, level: Level) -> Anytime[Outcome, Outcome]:
        return solver.search(level)

    def verify(self, level: Level, outcome: Outcome) -> bool:
        is_within = rules.within_limit(level, len(outcome.moves))
        return super().verify(level, outcome) and is_within == outcome.solved

    def blank(self, height: int, width: int) -> tuple[str, ...]:
        return rules.empty_box(height, width)

    def kernels(self) -> ModuleType:
        return kernels

    def explain(self) -> ExplainPart:
        from editor.puzzles.candies.explain import Tilted

        return Tilted(self, self.definition)

    def play(self) -> PlayPart:
        from editor.puzzles.candies.play import playing

        return playing(self)

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.puzzles.candies.checks import CHECKS

        return CHECKS

    def design(self) -> "DesignPart":
        from editor.puzzles.candies.design import DESIGN

        return DESIGN


PUZZLE = _Candies(
    id="candies",
    name=msg("Two Candies"),
    goal=msg("Tilt the box so that only the red candy drops through the hole, in the fewest tilts."),
    pieces=(
        Tile(rules.RED, msg("Red"), "disc", "red", single=msg("red candy")),
        Tile(rules.BLUE, msg("Blue"), "disc", "blue", single=msg("blue candy")),
        Tile(rules.HOLE, msg("Hole"), "disc", _DEPTH, single=msg("hole"), art=_HOLE, is_ground=True),
    ),
    rules=(
        Rule(
            "max_tilts",
            msg("Tilt limit"),
            msg("The most tilts allowed; 0 means no limit."),
            default=10,
            zero=msg("none"),
        ),
    ),
    judges=judges.JUDGES,
    definition=rules.Tilts,
    measure=rules.tilts,
    min_blank_side=3,
    max_side=256,
    walled=True,
    example="first-box.grid",
)
