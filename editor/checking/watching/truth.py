"""The true search in a puzzle of moves: every position at its least cost, from the start or from the goal."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, count
from typing import Any, NamedTuple

from editor.engine.jobs import Job
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import Link, explore, replay
from editor.kit.puzzle import Puzzle
from editor.model.level import Cell
from editor.model.messages import Message, msg

Spot = tuple[Cell, ...]  # what a table is indexed by: one piece's cell, or two
_MOST_STATES = 40_000
_FROM = {
    "U": msg("arriving from below"),
    "D": msg("arriving from above"),
    "L": msg("arriving from the right"),
    "R": msg("arriving from the left"),
}


class Indexing(NamedTuple):
    spots: Callable[[Any], list[Spot]]  # those at which a state may have been entered
    is_double: bool


class Truth:
    def __init__(self, puzzle: Puzzle, rules: MoveRules[Any], links: Sequence[Link], trail: Sequence[Link]) -> None:
        """`trail` is a best solution, or only the start if there is none."""
        self.puzzle, self.rules, self.links, self.trail = puzzle, rules, links, trail

    @classmethod
    def of(cls, puzzle: Puzzle, rules: MoveRules[Any], moves: str) -> Job["Truth | None"]:
        found = yield from explore(rules, rules.start(), most_states=_MOST_STATES, past_wins=True)
        states = list(replay(rules, moves))
        costs = accumulate(map(rules.cost, states, moves), initial=0)
        trail = [Link(*each) for each in zip(costs, states, ("", *moves), strict=True)]
        return cls(puzzle, rules, list(found.links.values()), trail) if found.whole else None

    def steps(self, state: Any) -> Iterator[tuple[int, Any]]:
        for key in self.rules.moves:
            if (after := self.rules.move(state, key)) is not None:
                yield self.rules.cost(state, key), after

    def is_followed(self, holds: Callable[[Link], bool]) -> bool:
        """Whether some best solution holds all along, but for its ends."""
        least = {self.rules.remember(link.state): link.cost for link in self.links}
        waiting, met = [self.trail[0]], set[Hashable]()
        for link in waiting:
            for price, state in self.steps(link.state):
                mark, after = self.rules.remember(state), Link(link.cost + price, state)
                if after.cost == self.trail[-1].cost and self.is_end(state):
                    return True
                if least.get(mark) == after.cost and mark not in met and holds(after):
                    met.add(mark)
                    waiting.append(after)
        return len(self.trail) == 1

    def is_end(self, state: Any) -> bool:
        return bool(self.rules.won(state))

    @cached_property
    def backwards(self) -> "Truth | None":
        """Only where a position is no more than a cell, and there is a way."""
        cells = {tuple(self.rules.player(link.state)) for link in self.links}
        return _Backwards(self) if len(self.trail) > 1 and len(cells) == len(self.links) else None

    @cached_property
    def indexings(self) -> list[Indexing]:
        """Those by two cells come first, as they say more."""
        where, found = self.rules.where, []

        def pairs(ways: Sequence[int], state: Any) -> list[Spot]:
            return [tuple(cell for cells in where(state).values() for cell in cells)[::way] for way in ways]

        def either(symbol: str, state: Any) -> list[Spot]:
            return [(cell,) for cell in where(state).get(symbol, ())] or [()]

        if len(pairs([1], start := self.rules.start())[0]) == 2:
            found = [
                Indexing(partial(pairs, ways), True) for ways in ([[1, -1]] if len(where(start)) == 1 else [[1], [-1]])
            ]
        return found + [Indexing(partial(either, symbol), False) for symbol in where(start)]

    def manner(self, link: Link | None, named: Callable[[Cell], str]) -> Message:
        """What sets an arrival apart from others at its cell."""
        if link is not None:
            for symbol, cells in list(self.rules.where(link.state).items())[1:]:
                for cell in cells:
                    return msg("with {piece} at {cell}", piece=self.puzzle.tile(symbol).name, cell=named(cell))
        return (link and (self.rules.manner(link.state) or _FROM.get(link.key))) or msg("by another way")


class _Backwards(Truth):
    """A cost is what is left to pay."""

    def __init__(self, forwards: Truth) -> None:
        rules, total = forwards.rules, forwards.trail[-1].cost
        self._into = defaultdict[Hashable, list[tuple[int, Any]]](list)
        for link in forwards.links:
            for price, state in forwards.steps(link.state):
                self._into[rules.remember(state)].append((price, link.state))
        trail = [Link(total - link.cost, link.state) for link in reversed(forwards.trail)]
        links, order = dict[Hashable, Link](), count(1)
        super().__init__(forwards.puzzle, rules, (), trail)
        waiting = [(0, 0, trail[0])]
        while waiting:
            *_, link = heapq.heappop(waiting)
            if links.setdefault(rules.remember(link.state), link) is link:
                for price, state in self.steps(link.state):
                    heapq.heappush(waiting, (link.cost + price, next(order), Link(link.cost + price, state, "", link)))
        self.links = list(links.values())

    def steps(self, state: Any) -> Iterator[tuple[int, Any]]:
        return iter(self._into[self.rules.remember(state)])

    def is_end(self, state: Any) -> bool:
        return self.rules.remember(state) == self.rules.remember(self.trail[-1].state)
