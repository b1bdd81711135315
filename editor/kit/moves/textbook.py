"""The searches that programs use, as models of wrong ones need them: the caller says which arrivals are kept."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from editor.engine.jobs import finish
from editor.kit.check_part import Guess, Sketch
from editor.kit.moves.rules import MoveRules
from editor.model.level import Level

# Searches that go on for longer than this are taken to find nothing more.
PATIENCE = 20_000

Onward = Callable[[Any], Iterable[tuple[Any, int]]]  # from a state: where each move leads, and its price
Keeps = Callable[[Any, int], bool]  # given a state and the cost so far; it sets its own marks


class Arrival(NamedTuple):
    state: Any
    cost: int = 0
    moves: int = 0
    before: "Arrival | None" = None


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

    def wins(self, arrivals: Iterable[Arrival]) -> Iterator[Guess]:
        won = self.rules.won
        return (self.guess(arrival) for arrival in arrivals if won(arrival.state))

    def guess(self, last: Arrival) -> Guess:
        rules = self.rules

        def plan() -> Sketch:
            trail = [last]
            while trail[-1].before:
                trail.append(trail[-1].before)
            return Sketch([spot for arrival in reversed(trail) if (spot := rules.spot(arrival.state))])

        return Guess(rules.start_cost() + last.cost, plan)


# For rules with few states, which hundreds of models go over again and again.
shared_graph = lru_cache(maxsize=128)(Graph)


def by_queue(
    start: Any, onward: Onward, keeps: Keeps, rank: Callable[[Arrival], Any] | None = None
) -> Iterator[Arrival]:
    """Each is tested as it enters the queue. The oldest leaves first; or the one of least `rank`, if that is given."""
    queue, heap = deque([Arrival(start)]), list[tuple[Any, Arrival]]()
    keeps(start, 0)
    yield queue[0]
    for _ in range(PATIENCE):
        if not (queue or heap):
            return
        before = queue.popleft() if queue else heapq.heappop(heap)[1]
        for state, price in onward(before.state):
            if keeps(state, cost := before.cost + price):
                yield (arrival := Arrival(state, cost, before.moves + 1, before))
                if rank:
                    heapq.heappush(heap, (rank(arrival), arrival))
                else:
                    queue.append(arrival)


def by_stack(start: Any, onward: Onward, keeps: Keeps) -> Iterator[Arrival]:
    """Each is tested as it leaves the stack, so the last move is followed first."""
    stack: list[tuple[Any, int, Arrival | None]] = [(start, 0, None)]
    for _ in range(PATIENCE):
        if not stack:
            return
        state, cost, before = stack.pop()
        if keeps(state, cost):
            yield (arrival := Arrival(state, cost, before.moves + 1 if before else 0, before))
            stack += [(after, cost + price, arrival) for after, price in onward(state)]


def once(marks: Callable[[Any], Iterable[Any]]) -> Keeps:
    """Keeps a state unless all its marks are set already."""
    seen: set[Any] = set()

    def keeps(state: Any, cost: int) -> bool:
        count = len(seen)
        seen.update(marks(state))
        return len(seen) > count

    return keeps
