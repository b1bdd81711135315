"""Surveillance: place obstacles so that no teacher sees a student."""

from editor.kit.puzzle import Puzzle, Rule, Tile
from editor.model.messages import msg
from editor.puzzles.surveillance import judges, rules, solver

PUZZLE = Puzzle(
    id="surveillance",
    name=msg("Surveillance"),
    goal=msg("Place the obstacles so that no teacher sees a student along a row or a column."),
    pieces=(
        Tile(rules.TEACHER, msg("Teacher"), "square", "red"),
        Tile(rules.STUDENT, msg("Student"), "disc", "green"),
    ),
    rules=(Rule("obstacles", msg("Obstacles"), msg("Exactly this many new obstacles are placed."), default=3),),
    judges=judges.JUDGES,
    blank=rules.empty_corridor,
    search=solver.search,
    verify=rules.verify,
    measure=rules.obstacles,
    default_size=(6, 6),
    judge_notation=judges.NOTATION,
    package=__name__,
    example="first-corridor.grid",
)
