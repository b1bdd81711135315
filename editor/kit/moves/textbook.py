"""The searches that programs use, as models of wrong ones need them: the caller says which arrivals are kept."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from editor.engine.jobs import finish
from editor.kit.check_part import Sketch, SketchedBest
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import Link
from editor.model.level import Level

# Searches that go on for longer than this are taken to find nothing more.
PATIENCE = 20_000
_new = tuple.__new__  # twice as quick as calling a named tuple

Onward = Callable[[Any], Iterable[tuple[Any, int]]]  # from a state: where each move leads, and its price
Keeps = Callable[[Any, int], bool]  # given a state and the cost so far; it sets its own marks


def sketched(rules: MoveRules[Any], goal: Link) -> SketchedBest:
    def plan() -> Sketch:
        return Sketch([spot for link in goal.chain if (spot := rules.spot(link.state))])

    return SketchedBest(rules.start_cost() + goal.cost, plan)


class Graph:
    """A level's moves, each worked out once."""

    def __init__(self, definition: type[MoveRules[Any]], level: Level) -> None:
        self.rules = rules = finish(definition.ready(level))
        self.start = rules.start()

        def moves(state: Any) -> dict[str, tuple[Any, int]]:
            ends = ((key, rules.move(state, key)) for key in rules.moves)
            return {key: (after, rules.cost(state, key)) for key, after in ends if after is not None}

        self.moves = cache(moves)

    def trying(self, keys: str) -> Onward:
        moves = self.moves
        return lambda state: filter(None, map(moves(state).get, keys))

    def wins(self, links: Iterable[Link]) -> Iterator[SketchedBest]:
        won = self.rules.won
        return (sketched(self.rules, link) for link in links if won(link.state))


# For rules with few states, which hundreds of models go over again and again.
shared_graph = lru_cache(maxsize=128)(Graph)


def by_queue(start: Any, onward: Onward, keeps: Keeps, rank: Callable[[Link], Any] | None = None) -> Iterator[Link]:
    """Each is tested as it enters the queue. The oldest leaves first; or the one of least `rank`, if that is given."""
    queue, heap = deque([Link(0, start)]), list[tuple[Any, Link]]()
    keeps(start, 0)
    yield queue[0]
    for _turn in range(PATIENCE):
        if not (queue or heap):
            return
        paid, here, _, _ = before = queue.popleft() if queue else heapq.heappop(heap)[1]
        for state, price in onward(here):
            if keeps(state, paid + price):
                yield (link := _new(Link, (paid + price, state, "", before)))
                if rank:
                    heapq.heappush(heap, (rank(link), link))
                else:
                    queue.append(link)


def by_stack(start: Any, onward: Onward, keeps: Keeps) -> Iterator[Link]:
    """Each is tested as it leaves the stack, so the last move is followed first."""
    stack: list[tuple[int, Any, str, Link | None]] = [(0, start, "", None)]
    for _turn in range(PATIENCE):
        if not stack:
            return
        paid, here, _, _ = fields = stack.pop()
        if keeps(here, paid):
            yield (link := _new(Link, fields))
            stack += [(paid + price, state, "", link) for state, price in onward(here)]


def once(marks: Callable[[Any], Iterable[Any]]) -> Keeps:
    """Keeps a state unless all its marks are set already."""
    seen: set[Any] = set()

    def keeps(state: Any, cost: int) -> bool:
        count = len(seen)
        seen.update(marks(state))
        return len(seen) > count

    return keeps
