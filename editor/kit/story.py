"""A story for any outcome of any puzzle, whether or not the puzzle can explain itself."""

from typing import Literal

from editor.engine.jobs import Job
from editor.kit.parts import Story
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import Message, msg, verbatim
from editor.model.outcome import OVER_LIMIT, Outcome

Verdict = Literal["solved", "over_limit", "unsolvable", "gave_up"]


def verdict(outcome: Outcome) -> Verdict:
    return "over_limit" if outcome.code == OVER_LIMIT else outcome.status


def tell(puzzle: Puzzle, level: Level, outcome: Outcome) -> Job[Story]:
    if outcome.status == "gave_up" or puzzle.explain is None:
        return Story(in_brief(puzzle, outcome), outcome.why or verbatim(""))
    return (yield from puzzle.explain().story(level, outcome))


def in_brief(puzzle: Puzzle, outcome: Outcome) -> Message:
    if outcome.status == "gave_up":
        return msg("No answer yet")
    if outcome.code == OVER_LIMIT:
        if outcome.best is None:
            return msg("Past the limit")
        return msg("{best}, past the limit", best=puzzle.measure(outcome.best))
    if outcome.solved:
        return msg("Solved") if outcome.best is None else puzzle.measure(outcome.best)
    return msg("No solution")
