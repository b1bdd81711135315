"""Baekjoon 18428."""

from editor.kit.judge import Judge, size_objection
from editor.kit.puzzle import Notation
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.surveillance.rules import STUDENT, TEACHER

NOTATION = Notation({"X": EMPTY, "T": TEACHER, "S": STUDENT, "O": WALL}, square=True)
_LETTERS = str.maketrans({EMPTY: "X", WALL: "O"})


def _write(level: Level) -> str:
    size = str(level.height) if level.height == level.width else f"{level.height} {level.width}"
    return "\n".join((size, *(" ".join(row.translate(_LETTERS)) for row in level.rows), ""))


def _objection(level: Level) -> Message | None:
    if objection := size_objection(level, 3, 6, square=True):
        return objection
    cells = "".join(level.rows)
    if WALL in cells:
        return msg("its boards start with no obstacles")
    if not 1 <= cells.count(TEACHER) <= 5:
        return msg("its boards have 1 to 5 teachers")
    if not 1 <= cells.count(STUDENT) <= 30:
        return msg("its boards have 1 to 30 students")
    return msg("its boards have at least 3 empty cells") if cells.count(EMPTY) < 3 else None


def _yes_or_no(outcome: Outcome) -> str:
    return "YES" if outcome.solved else "NO"


JUDGES = (Judge("boj18428", msg("Baekjoon 18428"), {"obstacles": 3}, _write, _objection, _yes_or_no),)
