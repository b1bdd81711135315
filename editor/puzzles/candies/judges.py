"""The five judges that pose Two Candies. They share an input, and differ in the limit and in what they want."""

from functools import partial

from editor.kit.judge import Judge, Notation
from editor.model.directions import LETTERS
from editor.model.level import WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles.candies import rules


def _limits(level: Level) -> Message | None:
    border = level.rows[0] + level.rows[-1] + "".join(row[0] + row[-1] for row in level.rows)
    return msg("its boxes have a wall all round") if border.strip(WALL) else None


def _one_or_zero(outcome: Outcome) -> str:
    return "1" if outcome.solved else "0"


def _count_and_moves(outcome: Outcome) -> str:
    return f"{outcome.best}\n{outcome.moves}" if outcome.solved else "-1"


def _is_another_shortest(level: Level, outcome: Outcome, output: str) -> bool:
    words = output.split()
    if not outcome.solved or len(words) != 2 or words[0] != str(outcome.best):
        return False
    return len(words[1]) == outcome.best and not words[1].strip(LETTERS) and rules.wins(level, words[1])


_NOTATION = Notation({symbol: symbol for symbol in ".#RBO"}, look_alikes={"0": rules.HOLE})
_judge = partial(
    Judge,
    notation=_NOTATION,
    layout="unspaced",
    sides=(3, 10),
    rules={"max_tilts": 10},
    limits=_limits,
)

JUDGES = (
    _judge("boj13460", msg("Baekjoon 13460"), problem="구슬 탈출 2"),
    _judge("codetree", msg("CodeTree Two Candies"), problem="2개의 사탕"),
    _judge("boj13459", msg("Baekjoon 13459"), answer=_one_or_zero, problem="구슬 탈출"),
    _judge(
        "boj15644",
        msg("Baekjoon 15644"),
        answer=_count_and_moves,
        accepts_other=_is_another_shortest,
        problem="구슬 탈출 3",
    ),
    _judge("boj15653", msg("Baekjoon 15653"), rules={"max_tilts": 0}, problem="구슬 탈출 4"),
)
