"""A story for any outcome of any puzzle, and its words for captions and lists."""

import re
from typing import Literal

from editor.engine.jobs import Job
from editor.kit.parts import Playback, Story
from editor.kit.puzzle import Puzzle
from editor.kit.tables import tab_separated
from editor.language import show
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, plural, verbatim
from editor.model.outcome import OVER_LIMIT, Outcome
from editor.model.scene import Caption

Verdict = Literal["solved", "over_limit", "unsolvable", "gave_up"]


def verdict(outcome: Outcome) -> Verdict:
    return "over_limit" if outcome.code == OVER_LIMIT else outcome.status


def tell(puzzle: Puzzle, level: Level, outcome: Outcome) -> Job[Story]:
    if outcome.status == "gave_up" and outcome.plan is None:
        return Story(in_brief(puzzle, outcome), outcome.why or verbatim(""))
    return (yield from puzzle.explain().story(level, outcome))


def in_brief(puzzle: Puzzle, outcome: Outcome) -> Message:
    if outcome.status == "gave_up":
        if outcome.best is None:
            return msg("No answer yet")
        return msg("{best}, unproved", best=puzzle.measure(outcome.best))
    if outcome.code == OVER_LIMIT:
        if outcome.best is None:
            return msg("Past the limit")
        return msg("{best}, past the limit", best=puzzle.measure(outcome.best))
    if outcome.solved:
        return msg("Solved") if outcome.best is None else puzzle.measure(outcome.best)
    return msg("No solution")


def measured(puzzle: Puzzle, best: int, ways: int | None) -> Message:
    """All that makes a level hard."""
    words = puzzle.measure(best)
    return words if ways is None else plural("{best}, in {n:,} way", "{best}, in {n:,} ways", ways, best=words)


def caption_of(story: Story, done: int | None = None, first_index: int = 0) -> Caption:
    """Of the whole answer, or of the moment when this many steps are done."""
    if done is None or story.playback is None:
        return Caption(story.headline, story.detail, story.tag)
    if done == 0:
        return Caption(msg("At the start"), verbatim(""), "start")
    step = story.playback.step(done - 1, first_index)
    headline = joined((verbatim(f"{done:,} / {story.playback.count:,}"), step.label), "  ")
    detail = joined((step.detail, step.note), "\n") if step.note else step.detail
    return Caption(headline, detail, f"{story.tag}-step-{done}".removeprefix("answer-"))


def steps_as_text(playback: Playback, first_index: int) -> Job[str]:
    steps = (playback.step(index, first_index) for index in range(playback.count))
    rows = ((number, _as_cell(step.label), _as_cell(step.detail)) for number, step in enumerate(steps, 1))
    return tab_separated((), rows)


def _as_cell(words: Message) -> str:
    """It stays one cell of a spreadsheet, and is not taken for a formula, as a toll's "+2 = 3" would be."""
    text = re.sub(r"[\t\r\n]", " ", show(words))
    return " " + text if text.startswith(("=", "+", "-", "@", '"')) else text
