"""Comparing the answer that a text posts for a board with our own."""

from dataclasses import replace

from editor.engine.jobs import Job
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.search import search
from editor.model.level import Level
from editor.model.messages import Message, joined, msg
from editor.model.outcome import Outcome


def disagreement(
    puzzle: Puzzle, level: Level, outcome: Outcome, posted: str, judge: Judge | None = None
) -> Job[Message | None]:
    """None if they agree, or if ours is not known."""
    if outcome.status == "gave_up" or (ours := _first_value(puzzle, outcome, judge)).upper() == posted:
        return None
    words = msg("The text says {posted}; the answer is {ours}.", posted=posted, ours=ours)
    for other in puzzle.judges:
        if other.objection(level) is None:  # which also keeps the search small
            theirs = yield from search(puzzle, level.with_rules(other.rules))
            if theirs.status != "gave_up" and _first_value(puzzle, theirs, other).upper() == posted:
                return joined((words, msg("The text is right for {judge}.", judge=other.name)))
    return words


def _first_value(puzzle: Puzzle, outcome: Outcome, judge: Judge | None) -> str:
    """A text's answer is one value, without the label of its case."""
    judge = judge or next(iter(puzzle.judges), None)
    return "".join(puzzle.answer(outcome, judge and replace(judge, label="")).split()[:1])
