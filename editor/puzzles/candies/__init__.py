"""Two Candies: tilt a box so that only the red candy leaves."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Notation, Puzzle, Rule
from editor.model.colours import OwnColour
from editor.model.messages import msg
from editor.model.tiles import Figure, Tile
from editor.puzzles.candies import judges, rules, solver

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart

_DEPTH = OwnColour("#11141d", "#05060a")
_HOLE = (Figure("disc", OwnColour("#c5cad8", "#8f98b2"), 1.18), Figure("disc", _DEPTH, 0.92))


def _kernels() -> ModuleType:
    from editor.puzzles.candies import kernels

    return kernels


def _explain() -> ExplainPart:
    from editor.puzzles.candies import explain

    return explain


def _play() -> PlayPart:
    from editor.puzzles.candies import play

    return play


def _checks() -> "CheckPart":
    from editor.puzzles.candies import checks

    return checks.CHECKS


def _design() -> "DesignPart":
    from editor.puzzles.candies import design

    return design.DESIGN


PUZZLE = Puzzle(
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
    blank=rules.empty_box,
    search=solver.search,
    verify=rules.verify,
    measure=rules.tilts,
    min_blank_side=3,
    max_side=256,
    walled=True,
    judge_notation=Notation({symbol: symbol for symbol in ".#RBO"}, look_alikes={"0": rules.HOLE}),
    example="first-box.grid",
    kernels=_kernels,
    explain=_explain,
    play=_play,
    checks=_checks,
    design=_design,
)
