"""Programmers, which calls `solution(board)` with a list of lists."""

from editor.kit.judge import Judge, best_or_minus_one, size_objection
from editor.kit.puzzle import Notation
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg
from editor.puzzles.racetrack.rules import FINISH, START

NOTATION = Notation({"0": EMPTY, "1": WALL}, implied={START: (0, 0), FINISH: (-1, -1)}, square=True)
_DIGITS = str.maketrans({EMPTY: "0", WALL: "1", START: "0", FINISH: "0"})


def _write(level: Level) -> str:
    return "[" + ",".join(f"[{','.join(row.translate(_DIGITS))}]" for row in level.rows) + "]\n"


def _objection(level: Level) -> Message | None:
    if level.rows[0][0] != START or level.rows[-1][-1] != FINISH:
        return msg("its tracks run from top left to bottom right")
    return size_objection(level, 3, 25, square=True)


JUDGES = (
    Judge(
        "programmers67259",
        msg("Programmers 67259"),
        rules={"straight_cost": 100, "corner_cost": 500},
        write=_write,
        objection=_objection,
        answer=best_or_minus_one,
        needs_solution=msg("its boards always have a route"),
        function="solution",
    ),
)
