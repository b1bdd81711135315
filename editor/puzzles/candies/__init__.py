"""Two Candies: tilt a box so that only the red candy leaves."""

from editor.kit import Figure, define, msg
from editor.kit.puzzle import Parts, later
from editor.kit.settings import Rule
from editor.model.colours import OwnColour
from editor.model.tiles import Tile
from editor.puzzles.candies import judges, kernels, rules, solver

_DEPTH = OwnColour("#11141d", "#05060a")
_HOLE = (Figure("disc", OwnColour("#c5cad8", "#8f98b2"), 1.18), Figure("disc", _DEPTH, 0.92))


PUZZLE = define(
    rules.Tilts,
    id="candies",
    name=msg("Two Candies"),
    group="paths",
    goal=msg("Tilt the box so that only the red candy drops through the hole, in the fewest tilts."),
    about=msg(
        "A tilt goes up, down, left or right, and both candies slide until a wall or the other candy stops them. A "
        "candy that reaches the hole is gone at once. You win if red is out and blue is still in when a tilt ends, "
        "and lose whenever blue drops."
    ),
    pieces=(
        Tile(rules.RED, msg("Red"), "disc", "red", single=msg("red candy")),
        Tile(rules.BLUE, msg("Blue"), "disc", "blue", single=msg("blue candy")),
        Tile(rules.HOLE, msg("Hole"), "disc", _DEPTH, single=msg("hole"), art=_HOLE, is_flat=True),
    ),
    settings=(
        Rule(
            "max_tilts",
            msg("Tilt limit"),
            msg("The most tilts allowed; 0 means no limit."),
            default=10,
            zero=msg("none"),
        ),
    ),
    judges=judges.JUDGES,
    unit=rules.tilts,
    max_side=256,
    walled=True,
    example="first-box.grid",
    parts=Parts(
        search=solver.search,
        kernels=kernels,
        is_quick=True,
        blank=rules.empty_box,
        explain=later("editor.puzzles.candies.explain:explaining"),
        play=later("editor.puzzles.candies.play:playing"),
        checks=later("editor.puzzles.candies.checks:extended"),
        design=later("editor.puzzles.candies.design:DESIGN"),
    ),
)
