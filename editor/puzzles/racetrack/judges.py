"""Programmers, which calls `solution(board)` with a list of lists."""

from editor.kit.judge import Judge, Notation
from editor.model.level import EMPTY, WALL
from editor.model.messages import msg
from editor.puzzles.racetrack.rules import FINISH, START

JUDGES = (
    Judge(
        "programmers67259",
        msg("Programmers 67259"),
        Notation({"0": EMPTY, "1": WALL}, implied={START: ((0, 0),), FINISH: ((-1, -1),)}, square=True),
        "list",
        sides=(3, 25),
        rules={"straight_cost": 100, "corner_cost": 500},
        needs_solution=msg("its boards always have a route"),
        problem="경주로 건설",
    ),
)
