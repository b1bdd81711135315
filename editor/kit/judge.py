"""An online judge: what it may pose, how it writes a board, and what it wants back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from editor.model.level import Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome


@dataclass(frozen=True, eq=False)
class Judge:
    id: str
    title: Message
    rules: Mapping[str, int]
    # The input text, ending in a newline.
    write: Callable[[Level], str]
    # Why it would not pose a finished board, judging by its shape alone.
    objection: Callable[[Level], Message | None]
    # The text that it wants, for an outcome that did not give up.
    answer: Callable[[Outcome], str]
    # Where several outputs are right: whether this one is.
    accepts_other: Callable[[Level, Outcome, str], bool] | None = None
    # Where it poses only solvable boards: why it would not pose another.
    needs_solution: Message | None = None
    # Where it calls a function instead of feeding standard input: the function's name.
    function: str | None = None

    def accepts(self, level: Level, outcome: Outcome, output: str) -> bool:
        if output.split() == self.answer(outcome).split():
            return True
        return self.accepts_other is not None and self.accepts_other(level, outcome, output)


def best_or_minus_one(outcome: Outcome) -> str:
    return str(outcome.best) if outcome.solved else "-1"


def size_objection(level: Level, smallest: int, largest: int, *, square: bool) -> Message | None:
    if square and level.height != level.width:
        return msg("its boards are square")
    if not (smallest <= level.height <= largest and smallest <= level.width <= largest):
        return msg("its boards are {smallest} to {largest} cells a side", smallest=smallest, largest=largest)
    return None
