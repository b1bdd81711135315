"""Two Candies: tilt a box so that only the red candy leaves."""

from editor.kit.puzzle import Notation, Puzzle, Rule, Tile
from editor.model.messages import msg
from editor.puzzles.candies import judges, rules, solver

PUZZLE = Puzzle(
    id="candies",
    name=msg("Two Candies"),
    goal=msg("Tilt the box so that only the red candy drops through the hole, in the fewest tilts."),
    pieces=(
        Tile(rules.RED, msg("Red"), "disc", "red", single=msg("red candy")),
        Tile(rules.BLUE, msg("Blue"), "disc", "blue", single=msg("blue candy")),
        Tile(rules.HOLE, msg("Hole"), "hole", "hole", single=msg("hole")),
    ),
    rules=(Rule("max_tilts", msg("Tilt limit"), msg("The most tilts allowed; 0 means no limit."), default=10),),
    judges=judges.JUDGES,
    blank=rules.empty_box,
    search=solver.search,
    verify=rules.verify,
    measure=rules.tilts,
    min_blank_side=3,
    max_side=256,
    walled=True,
    judge_notation=Notation({symbol: symbol for symbol in ".#RBO"}, look_alikes={"0": rules.HOLE}),
    package=__name__,
    example="first-box.grid",
)
