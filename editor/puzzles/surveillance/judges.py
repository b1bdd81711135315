"""Baekjoon 18428."""

from editor.kit.judge import Judge, Notation
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.surveillance.rules import STUDENT, TEACHER


def _limits(level: Level) -> Message | None:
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


JUDGES = (
    Judge(
        "boj18428",
        msg("Baekjoon 18428"),
        Notation({"X": EMPTY, "T": TEACHER, "S": STUDENT, "O": WALL}, square=True),
        "spaced",
        sides=(3, 6),
        rules={"obstacles": 3},
        limits=_limits,
        answer=_yes_or_no,
        problem="감시 피하기",
    ),
)
