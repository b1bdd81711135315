"""What a picture shows, and in what style."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.drawing.theme import DARK, LIGHT, Theme
from editor.engine.jobs import Job
from editor.kit.parts import Playback, Story
from editor.kit.settings import Choice
from editor.kit.story import caption_of
from editor.language import show
from editor.model.level import Level
from editor.model.messages import Message, msg, verbatim
from editor.model.scene import NOTHING, TRAIL, Caption, Scene, Strokes
from editor.puzzles import puzzle_of

Background = Literal["grey", "white", "clear"]
BACKGROUNDS: tuple[Background, ...] = ("grey", "white", "clear")
_MOST_STEP_PANELS, _MOST_CAPTIONS = 24, 320
_MOST_EXCERPTS, _LONGEST_EXCERPT = 30, 10


def goal_of(level: Level, say: Callable[[Message], str] = show) -> str:
    """With the rules and the lists."""
    puzzle = puzzle_of(level)
    rules = (f"{say(rule.name)}: {say(rule.shown(level.rules[rule.key]))}" for rule in puzzle.rules)
    unbroken = (rule.replace(" ", "\xa0") for rule in rules)
    goal = f"{say(puzzle.goal)} ({', '.join(unbroken)})" if puzzle.rules else say(puzzle.goal)
    for each in puzzle.lists:
        entries = (
            "\xa0".join(
                say(column.options[str(value)]) if isinstance(column, Choice) else str(value)
                for column, value in zip(each.columns, entry, strict=True)
            )
            for entry in level.entries(each.key)
        )
        goal += f" {say(each.name)}: {', '.join(entries) or '–'}"
    return goal


class PicturePanel(NamedTuple):
    scene: Scene = NOTHING
    caption: Caption | None = None


@dataclass(frozen=True)
class Style:
    dark: bool = False
    first_index: int = 0
    width: int | None = None  # in pixels; by default it follows the board
    background: Background = "grey"
    with_goal: bool = False

    @property
    def theme(self) -> Theme:
        return DARK if self.dark and self.background != "white" else LIGHT


@dataclass(frozen=True)
class Subject:
    """With neither a story nor a view it is the bare level."""

    level: Level
    story: Story | None = None
    style: Style = Style()
    view: PicturePanel | None = None  # shown in place of the whole answer

    @property
    def playback(self) -> Playback | None:
        playback = self.story.playback if self.story else None
        return playback if playback and playback.count else None

    @property
    def still(self) -> PicturePanel:
        return self.view or (PicturePanel(self.story.still, caption_of(self.story)) if self.story else PicturePanel())

    @property
    def left_out(self) -> Message | None:
        """What the one picture of the whole answer does not show."""
        if self.view or self.playback is None or self.playback.at_once is None:
            return None
        return msg("Only the first {count:,} steps have arrows.", count=self.playback.at_once)

    @property
    def tag(self) -> str:
        return self.still.caption.tag if self.still.caption else "exercise"

    @property
    def goal(self) -> str:
        return goal_of(self.level) if self.style.with_goal else ""

    def moment(self, position: float) -> Job[PicturePanel]:
        assert self.story is not None and self.playback is not None
        yield from self.playback.loaded(position)
        return PicturePanel(
            self.playback.scene(position), caption_of(self.story, math.ceil(position), self.style.first_index)
        )

    def step_captions(self) -> list[Caption]:
        """Of steps from all along, as far as their words are at hand."""
        if self.story is None or (playback := self.playback) is None:
            return []
        indices = range(0, playback.count, math.ceil(playback.count / _MOST_CAPTIONS))
        return [
            caption_of(self.story, each + 1, self.style.first_index) for each in indices if playback.has(each, False)
        ]

    def steps(self) -> Job[list[PicturePanel]]:
        """The start and each step; of a long solution, evenly spaced steps."""
        count = self.playback.count if self.playback else 0
        gaps, panels = min(count, _MOST_STEP_PANELS - 1), []
        for number in range(gaps + 1 if count else 0):
            panels.append((yield from self.moment(round(number * count / gaps))))
        return panels

    def excerpts(self) -> list[PicturePanel]:
        """A few steps each, where one picture cannot show them all. None if they would be too many to read."""
        playback = self.playback
        if self.view or playback is None or playback.at_once is None or playback.excerpt is None:
            return []
        each = max(playback.at_once, math.ceil(playback.count / _MOST_EXCERPTS))
        panels = []
        for first in range(0, playback.count if each <= max(_LONGEST_EXCERPT, playback.at_once) else 0, each):
            steps = range(first, min(first + each, playback.count))
            numbers = f"{first + 1}–{steps.stop}" if len(steps) > 1 else str(steps.stop)
            labels = " ".join(show(playback.step(index, 0).label).split()[0] for index in steps)
            scene = playback.excerpt(steps)  # the other panels show the rest of the route
            own = tuple(layer for layer in scene.layers if not (isinstance(layer, Strokes) and layer.pen == TRAIL))
            panels.append(PicturePanel(Scene(own, scene.lifted), Caption(verbatim(numbers), verbatim(labels), "")))
        return panels
