"""Race Track: the cheapest road when corners cost extra."""

from editor.kit import Grid, define, msg, online_judge
from editor.kit.art import FINISH_TILE, START_TILE
from editor.kit.puzzle import Parts, later
from editor.kit.search import listed
from editor.kit.settings import Rule
from editor.model.level import EMPTY, WALL
from editor.puzzles.racetrack import kernels, rules, solver

PUZZLE = define(
    rules.Driving,
    id="racetrack",
    name=msg("Race Track"),
    group="paths",
    goal=msg("Build the cheapest road from start to finish. Every corner costs extra."),
    about=msg(
        "The road goes up, down, left or right through empty cells. Each link between two cells costs the straight "
        "cost, and each right-angle turn costs the corner cost on top. The first link is never a turn."
    ),
    pieces=(START_TILE, FINISH_TILE),
    settings=(
        Rule("straight_cost", msg("Straight cost"), msg("The cost of each link between two cells."), 100, 1, 10**6),
        Rule("corner_cost", msg("Corner cost"), msg("What each right-angle turn costs on top."), 500, 0, 10**6),
    ),
    judges=[
        online_judge(
            "programmers67259",
            Grid(
                {"0": EMPTY, "1": WALL},
                fixed={rules.START: [(0, 0)], rules.FINISH: [(-1, -1)]},
                sides=(3, 25),
                square=True,
            ),
            function=True,
            needs_solution=msg("its boards always have a route"),
            title=msg("Programmers 67259"),
            problem="경주로 건설",
        )
    ],
    unit=rules.money,
    max_side=1024,
    example="first-road.grid",
    # A track may have a million cells, so its own parts take it as an array.
    parts=Parts(
        search=solver.search,
        verify=rules.verify,
        solution=lambda level, outcome: listed(rules.track_of(level, outcome)),
        kernels=kernels,
        is_quick=True,
        explain=later("editor.puzzles.racetrack.explain"),
        play=later("editor.puzzles.racetrack.play"),
        checks=later("editor.puzzles.racetrack.checks:extended"),
        design=later("editor.puzzles.racetrack.design:DESIGN"),
    ),
)
