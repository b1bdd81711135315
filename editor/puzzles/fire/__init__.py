"""Fire Escape: get off the board before the fire arrives."""

from editor.kit import define, msg, online_judge, plural
from editor.kit.puzzle import Parts, later
from editor.model.tiles import Tile
from editor.puzzles.fire import kernels
from editor.puzzles.fire.rules import FIRE, FIRE_TILE, RUNNER, Escaping

PUZZLE = define(
    Escaping,
    id="fire",
    name=msg("Fire Escape"),
    group="spreading",
    goal=msg("Run off the board in the fewest minutes. Every minute the fire spreads by one cell."),
    about=msg(
        "Each minute every fire spreads to the cells that share a side with it, but not into walls. The runner takes "
        "one step, and never into a cell that burns by then. Stepping off the board is the escape, and takes a minute "
        "too."
    ),
    pieces=(Tile(RUNNER, msg("Runner"), "disc", "blue", single=msg("runner")), FIRE_TILE),
    judges=[
        online_judge("boj4179", sides=(1, 1000), no_answer="IMPOSSIBLE", title=msg("Baekjoon 4179"), problem="불!")
    ],
    unit=lambda count: plural("{n:,} minute", "{n:,} minutes", count),
    most_a_cell=1,
    example="first-alarm.grid",
    size=(9, 9),
    max_side=1024,
    parts=Parts(
        kernels=kernels,
        stock=lambda cells, rng: RUNNER + FIRE * rng.choice((1, 1, 2, 3)),
        is_quick=True,
        checks=later("editor.puzzles.fire.checks:extended"),
    ),
)
