"""Race Track: the cheapest road when corners cost extra."""

from editor.kit.puzzle import Puzzle, Rule, Tile
from editor.model.messages import msg
from editor.puzzles.racetrack import judges, rules, solver

PUZZLE = Puzzle(
    id="racetrack",
    name=msg("Race Track"),
    goal=msg("Build the cheapest road from start to finish. Every corner costs extra."),
    pieces=(
        Tile(rules.START, msg("Start"), "disc", "green", single=msg("start")),
        Tile(rules.FINISH, msg("Finish"), "square", "ink", single=msg("finish")),
    ),
    rules=(
        Rule("straight_cost", msg("Straight cost"), msg("The cost of each link between two cells."), 100, 1, 10**6),
        Rule("corner_cost", msg("Corner cost"), msg("What each right-angle turn costs on top."), 500, 0, 10**6),
    ),
    judges=judges.JUDGES,
    blank=rules.empty_field,
    search=solver.search,
    verify=rules.verify,
    measure=rules.won,
    judge_notation=judges.NOTATION,
    package=__name__,
    example="first-road.grid",
)
