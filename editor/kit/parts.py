"""A puzzle's `explain` and `play` parts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from editor.engine.jobs import Job, at_once
from editor.model.colours import Colour
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.model.scene import NOTHING, Scene


class Step(NamedTuple):
    label: Message  # such as "→ Right"
    detail: Message  # such as "red to (1, 3)"
    note: Message | None = None  # how things stand after it, such as a search's queue


@dataclass(frozen=True)
class Playback:
    """Steps that can be listed and animated. Its functions are quick for every step that it `has`."""

    count: int
    # By index from 0; the second argument is the number of the first row and column, 0 or 1.
    step: Callable[[int, int], Step]
    # At any moment from 0.0 (nothing has happened) to `count`; step i plays from i to i + 1.
    scene: Callable[[float], Scene]
    # The solution as text, in the form in which Play takes it.
    record: Callable[[], str]
    colour: Colour = "accent"
    # The whole answer, with these steps brought forward; and a step that passes through a cell.
    excerpt: Callable[[range], Scene] | None = None
    step_at: Callable[[Cell], int | None] = lambda cell: None
    # Where one picture cannot show every step: how many it can.
    at_once: int | None = None
    # Whether a step's words are at hand, or also its scenes. The window has a job load the others before it asks.
    has: Callable[[int, bool], bool] = lambda index, drawn: True
    load: Callable[[int, bool], Job[None]] = lambda index, drawn: at_once(None)
    is_process: bool = False  # a step may change every cell

    def loaded(self, moment: float) -> Job[None]:
        """Until the scene and the words of a moment are at hand."""
        while not self.has(index := max(0, min(math.ceil(moment), self.count) - 1), True):
            yield from self.load(index, True)

    @property
    def step_seconds(self) -> float:
        """How long a step plays: leisurely when there are few, and never more than 40 s for them all."""
        count = max(1, self.count)
        return min(0.64, max(0.32, 8 / count), 40 / count)


class Story(NamedTuple):
    """An outcome, told in words and drawn on the board."""

    headline: Message  # large and short: "3 tilts", "₩2,200", "NO"
    detail: Message  # the arithmetic, or the reason, in a sentence or two that name no coordinates
    still: Scene = NOTHING
    playback: Playback | None = None
    # For a level that is solvable only past its limit: the words on a button, and the story that it shows.
    offer: "tuple[Message, Story] | None" = None
    tag: str = "answer"  # for a picture's name


class Growth(NamedTuple):
    """A search as a process, in small steps and in waves of them."""

    singly: Playback
    wave_ends: Sequence[int]  # how many small steps are done after each wave
    waves: Playback

    @classmethod
    def of(
        cls,
        wave_ends: Sequence[int],
        step: Callable[[range, bool, int], Step],
        scene: Callable[[range, bool, float], Scene],
        load: Callable[[int], Job[None] | None] = lambda last: None,
    ) -> "Growth":
        """`step` words a run of small steps, as a wave or not, and `scene` draws it part of the way through.
        `load` gives the work, if any, that must come before a run that ends with this step is drawn."""

        def playback(ends: Sequence[int], is_wave: bool) -> Playback:
            def run(index: int) -> range:
                return range(ends[index - 1] if index else 0, ends[index])

            def at(moment: float) -> Scene:
                index = max(0, min(math.ceil(moment), len(ends)) - 1)
                return scene(run(index), is_wave, min(1.0, moment - index)) if moment > 0 else NOTHING

            return Playback(
                len(ends),
                lambda index, origin: step(run(index), is_wave, origin),
                at,
                lambda: "",
                has=lambda index, drawn: not drawn or load(ends[index] - 1) is None,
                load=lambda index, drawn: load(ends[index] - 1) or at_once(None),
                is_process=True,
            )

        return cls(playback(range(1, wave_ends[-1] + 1), False), wave_ends, playback(wave_ends, True))


class SearchView(NamedTuple):
    """The search made visible. `scene` and `title` are quick; the jobs may be slow."""

    caption: Message  # how to read the picture
    pages: int
    scene: Callable[[int], Scene]
    title: Callable[[int], Message]
    # Every page as tab-separated text, given the number of the first row and column.
    table: Callable[[int], Job[str]]
    growth: Callable[[int], Job[Growth]]  # by page
    # What to say about a cell under the cursor, given the page.
    about: Callable[[int, Cell], Message | None] = lambda page, cell: None
    pages_are_moments: bool = False  # of one growth; otherwise each page shows its own side of any moment

    def story(self, page: int, playback: Playback | None = None) -> Story:
        tag = f"search-{page + 1}" if self.pages > 1 else "search"
        return Story(self.title(page), self.caption, self.scene(page), playback, tag=tag)


class ExplainPart(Protocol):
    def story(self, level: Level, outcome: Outcome) -> Job[Story]:
        """For any outcome but giving up with nothing found."""

    def search_view(self, level: Level, outcome: Outcome) -> Job[SearchView]: ...


class Accepted(Protocol):
    """A program that stands in for a puzzle's rules. It does not run until it is allowed to."""

    code: str
    most_cases: int  # to pose in one input, once it is prepared

    @property
    def is_trusted(self) -> bool:
        """Whether the user gave it, or has been shown it."""

    def trust(self) -> None: ...
    def allow(self) -> None: ...
    def prepare(self) -> Job[None]: ...

    def expect(self, levels: Sequence[Level]) -> None:
        """The boards that will be asked for next, since many at once are much quicker."""

    def answer(self, level: Level) -> Outcome:
        """For a made-up board. It gives up where the program crashes or runs long."""

    def stages(self, level: Level) -> Job[Any]:
        """Its chief table after each turn."""


class Advice(NamedTuple):
    """What the solver makes of a game's position."""

    winnable: bool  # within the level's rules
    # If winnable, the hint in words; if not, why not.
    words: Message
    hint: Scene = NOTHING  # drawn on top of the game's own scene
    may_stop: bool = False  # the position is a solution, which playing on cannot better


def no_hint(gave_up: Outcome) -> Advice:
    return Advice(True, msg("There is no hint, and it may or may not be winnable. {why}", why=gave_up.why))


# A game that is "finished" has a score, and is won only if that is the best.
GameState = Literal["playing", "won", "finished", "lost"]


class Game(Protocol):
    """A position in a game played by hand. It never changes: a move returns the next, or this one if it is idle.

    A user's rules may be slow, so the window asks for all this on a job's thread. After that, `scene` is quick.
    """

    @property
    def state(self) -> GameState: ...

    @property
    def score(self) -> int:
        """So far, in the unit of `Outcome.best`."""

    @property
    def headline(self) -> Message: ...

    @property
    def detail(self) -> Message: ...

    @property
    def record(self) -> str:
        """The moves so far, such that `typed` on a new game leads here."""

    def press(self, direction: str) -> "Game":
        """An arrow key, as U, D, L or R."""

    def touch(self, cell: Cell, dragging: bool) -> "Game":
        """A click on a cell, or the cursor entering one with the button held."""

    def why_not(self, tried: str | Cell) -> Message | None:
        """Why that arrow key or that click is idle, in a game that is not over."""

    def typed(self, text: str, first_index: int) -> "Game":
        """Several moves at once. Raises UserError, naming the move, if one cannot be read or made."""

    def scene(self, arrival: float = 1.0) -> Scene:
        """`arrival` runs from 0 to 1 while the last move is animated."""

    def advise(self) -> Job[Advice]: ...


class PlayPart(Protocol):
    INSTRUCTIONS: Message
    MOVES_EXAMPLE: str
    # Whether arrow keys are moves. If not, they move the cell cursor and Space touches its cell.
    STEERED: bool

    def start(self, level: Level) -> Game: ...
