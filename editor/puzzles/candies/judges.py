"""The five judges that pose Two Candies. They share an input, and differ in the limit and in what they want."""

from editor.kit import Columns, Grid, Line, Rows, online_judge
from editor.model.level import WALL, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles.candies import rules


def _is_another_shortest(level: Level, outcome: Outcome, output: str) -> bool:
    words = output.split()
    if not outcome.solved or len(words) != 2 or words[0] != str(outcome.best):
        return False
    return len(words[1]) == outcome.best and (tilts := rules.Tilts(level)).wins(tilts.start(), words[1])


_BOX = Line(Rows(3, 10), Columns(3, 10)), Grid(spaced=False, rim=WALL, look_alikes={"0": rules.HOLE})

JUDGES = (
    online_judge("boj13460", *_BOX, title=msg("Baekjoon 13460"), problem="구슬 탈출 2"),
    online_judge("codetree", *_BOX, title=msg("CodeTree"), problem="2개의 사탕"),
    online_judge(
        "boj13459",
        *_BOX,
        output=lambda _: 1,
        output_words=msg("`1` if it can be done"),
        no_answer="0",
        title=msg("Baekjoon 13459"),
        problem="구슬 탈출",
    ),
    online_judge(
        "boj15644",
        *_BOX,
        output=lambda outcome: (outcome.best, outcome.moves),
        output_words=msg("the fewest tilts, and on a second line those tilts as `L`, `R`, `U` and `D`, with no spaces"),
        accepts_other=_is_another_shortest,
        title=msg("Baekjoon 15644"),
        problem="구슬 탈출 3",
    ),
    online_judge("boj15653", *_BOX, settings={"max_tilts": 0}, title=msg("Baekjoon 15653"), problem="구슬 탈출 4"),
)
