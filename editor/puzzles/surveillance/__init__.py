"""Surveillance: place obstacles so that no teacher sees a student."""

from editor.kit import Grid, Line, Side, define, msg, online_judge
from editor.kit.inputs.parts import ANY_NUMBER
from editor.kit.puzzle import Parts, later
from editor.kit.search import listed
from editor.kit.settings import Rule
from editor.model.level import EMPTY, WALL
from editor.model.tiles import Tile
from editor.puzzles.surveillance import kernels, rules, solver
from editor.puzzles.surveillance.blocking import Blocking

_COUNTS = {WALL: (0, 0), rules.TEACHER: (1, 5), rules.STUDENT: (1, 30), EMPTY: (3, ANY_NUMBER)}

PUZZLE = define(
    Blocking,
    id="surveillance",
    name=msg("Surveillance"),
    group="placements",
    goal=msg("Place the obstacles so that no teacher sees a student along a row or a column."),
    about=msg(
        "A teacher sees any distance along the row and the column, until an obstacle is in the way. Exactly the given "
        "number of new obstacles go on empty cells, and spare ones may go anywhere. A student beside a teacher can "
        "never be hidden."
    ),
    pieces=(
        Tile(rules.TEACHER, msg("Teacher"), "square", "red"),
        Tile(rules.STUDENT, msg("Student"), "disc", "green"),
    ),
    settings=(Rule("obstacles", msg("Obstacles"), msg("Exactly this many new obstacles are placed."), default=3),),
    judges=[
        online_judge(
            "boj18428",
            Line(Side(3, 6)),
            Grid({"X": EMPTY, "T": rules.TEACHER, "S": rules.STUDENT, "O": WALL}, counts=_COUNTS),
            output=lambda _: "YES",
            output_words=msg("`YES` if it can be done"),
            no_answer="NO",
            title=msg("Baekjoon 18428"),
            problem="감시 피하기",
        )
    ],
    unit=rules.obstacles,
    size=(6, 6),
    max_side=1024,
    example="first-corridor.grid",
    # There may be 100,000 obstacles, so its own parts take them as an array.
    parts=Parts(
        search=solver.search,
        verify=rules.verify,
        solution=lambda level, outcome: listed(rules.with_spares(level, outcome)),
        kernels=kernels,
        is_quick=True,
        explain=later("editor.puzzles.surveillance.explain"),
        play=later("editor.puzzles.surveillance.play"),
        checks=later("editor.puzzles.surveillance.checks:extended"),
        design=later("editor.puzzles.surveillance.design:DESIGN"),
    ),
)
