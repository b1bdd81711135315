"""Rules of moves, with all that a built-in puzzle may add to them: a tuned solver, words and art."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self, cast

from editor.engine.collector import without_full_collections
from editor.engine.jobs import Job, at_once
from editor.engine.kernels import SEARCHING
from editor.kit.moves.search import explore, one_for_each_place
from editor.kit.rules import Moves, State
from editor.kit.tables import Table
from editor.model.directions import ARROWS
from editor.model.errors import UserError
from editor.model.level import Cell, Level, Mask
from editor.model.messages import Message, joined, msg, quoted, verbatim
from editor.model.outcome import Outcome
from editor.model.scene import Layer


class MoveRules(Moves[State]):
    # Whether moves are drawn as numbered arrows, or as one route. By default, arrows where a piece passes over cells.
    numbered: ClassVar[bool | None] = None
    # The code and the words for a level that cannot be won, and how to read its picture.
    no_way = "no_way", msg("No sequence of moves wins.")
    no_way_note = msg("The tinted cells are all that can be reached.")

    @classmethod
    def ready(cls, level: Level, outcome: Outcome | None = None) -> Job[Self]:
        if outcome is not None and isinstance(outcome.prepared, cls) and outcome.prepared.level is level:
            return outcome.prepared
        rules = cls(level)
        yield from rules.prepare()
        return rules

    @classmethod
    def name_of(cls, key: str) -> Message:
        given = cls.moves[key]
        name = given if isinstance(given, Message) else verbatim(given)
        return joined((verbatim(ARROWS[key]), name)) if key in ARROWS else name

    def prepare(self) -> Job[None]:
        """Any slow work on the level, before another method is called."""
        return at_once(None)

    def keep(self, state: State) -> None:
        """Any slow work for drawing a state, which the window then does on its own thread."""

    def solve(self, start: State) -> Job[str | Mask]:
        """The cheapest moves that win; if there are none, the cells that the player's piece can reach."""
        if (moves := self.best_moves(start)) is not None:
            if getattr(self, "file", "") and not self.wins(start, moves):  # a user's; ours have their tests
                raise UserError(msg("best_moves() gives {moves}, which does not win.", moves=quoted(moves, 60)))
            return moves
        with without_full_collections():  # until the states are let go
            found = yield from explore(self, start, guided=True)
            if found.goal is not None:
                return found.goal.moves
            states = yield from one_for_each_place(self, found)
            del found
        cells = []
        for work, state in enumerate(states, 1):
            cells += self.player(state)
            if work % 1024 == 0:
                yield SEARCHING
        return self.level.mask_of(cells)

    def wins(self, state: Any, moves: str) -> bool:
        """With the last of these moves, and with none before it."""
        for key in moves:
            if key not in self.moves or self.won(state) or (state := self.move(state, key)) is None:
                return False
        return self.won(state)

    def price(self, state: State, moves: str) -> int:
        """Of allowed moves."""
        if type(self).cost is Moves.cost:
            return len(moves)
        total = 0
        for key in moves:
            total, state = total + self.cost(state, key), cast(State, self.move(state, key))
        return total

    def solution(self, trail: Iterable[State], moves: str) -> str | list[Any]:
        return moves

    def player(self, state: State) -> list[Cell]:
        return list(next(iter(self.where(state).values()), ()))

    def spot(self, state: State) -> tuple[float, float] | None:
        """Where the route passes."""
        return next(iter(self.player(state)), None)

    def is_gone(self, cell: Cell) -> bool:
        """Whether a piece that `where` has in this cell has left the board."""
        return not self.level.holds(cell)

    @property
    def limit(self) -> int | None:
        """The most that a win may cost."""
        return None

    def loss(self, state: State) -> Message | None:
        """Why a game is over, in a state from which moves could still be made."""
        return None

    def folded(self, state: State) -> State:
        """One state for all that play and look alike, where there would otherwise be no end of them."""
        return state

    def surroundings(self, state: State) -> tuple[Layer, ...]:
        """The part of the backdrop that follows from the state alone; the very same layers for states that share it."""
        return ()

    def summary(self, trail: Sequence[State]) -> Message:
        return msg("The fewest possible.") if type(self).cost is Moves.cost else msg("The cheapest possible.")

    def event(self, before: State, after: State, origin: int) -> Message | None:
        """What a move does, where saying which pieces go where is not enough."""
        return None

    def status(self, state: State) -> Message | None:
        """What a player should know."""
        return None

    def figures(self, before: State, after: State, fraction: float) -> Sequence[Layer] | None:
        """The pieces part of the way through a move, where they do not simply slide."""
        return None

    def backdrop(self, trail: Sequence[State], moment: float) -> Iterator[Layer]:
        """What else is drawn when this many moves are made."""
        yield from ()

    def overview(self, trail: Sequence[State]) -> Iterator[Layer]:
        """What else is drawn on the picture of a whole solution."""
        return self.backdrop(trail, len(trail) - 1)

    def barrier(self, reached: Mask) -> Iterator[Layer]:
        """What keeps the player within these cells."""
        yield from ()

    def manner(self, state: State) -> Message | None:
        """What sets this arrival at a cell apart, where that is not its direction: "with one wall broken"."""
        return None

    def page(self, state: State) -> Message | None:
        """The search view's page for a state, where one cost a cell would hide what matters."""
        return None

    def sign(self, state: State) -> str:
        """What tells a state from others in its cell, where a search's queue lists it."""
        return ""

    def meanwhile(self, cost: int) -> Iterator[Layer]:
        """What else is on the board when a search has got as far as this cost."""
        yield from ()

    def tables(self) -> Iterator[Table]:
        """Further pages of the search view."""
        yield from ()
