"""The general search: Dijkstra's algorithm over the states of any rules, with a list for each cost."""

import heapq
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from editor.engine import kernels as engine
from editor.engine.jobs import Job, Progress
from editor.kit.rules import Moves
from editor.model.messages import msg

_STATES_AT_ONCE = 256
# Bytes for a state's link and its entries, with room for the dictionary to double.
_BOOKKEEPING = 320


class Link(NamedTuple):
    cost: int
    state: Any
    key: str = ""
    before: "Link | None" = None

    @property
    def chain(self) -> "list[Link]":
        """From the start to here."""
        links = [self]
        while (before := links[-1].before) is not None:
            links.append(before)
        return links[::-1]

    @property
    def moves(self) -> str:
        return "".join(link.key for link in self.chain)


@dataclass
class Exploration:
    links: dict[Hashable, Link] = field(default_factory=dict)  # the cheapest way found to each mark
    goal: Link | None = None
    whole: bool = True  # false if it stopped at `most_states`
    settled: int = 0  # no link up to this cost can get cheaper


def explore(
    rules: Moves[Any],
    start: Hashable,
    *,
    most_states: int | None = None,
    keys: Iterable[str] | None = None,
    remember: Callable[[Any], Hashable] | None = None,
    past_wins: bool = False,
) -> Job[Exploration]:
    """Up to the first win, unless `past_wins`. Raises MemoryError where the states would not fit."""
    move, price, won, mark_of = rules.move, rules.cost, rules.won, remember or rules.remember
    keys, first = tuple(rules.moves if keys is None else keys), Link(0, start)
    found = Exploration({mark_of(start): first})
    links, waiting, costs, work = found.links, {0: [(mark_of(start), first)]}, [0], 0
    while costs:
        cost = found.settled = heapq.heappop(costs)
        for mark, link in waiting.pop(cost):
            if links[mark] is not link:
                continue
            state = link.state
            if not past_wins and won(state):
                found.goal = link
                return found
            work += 1
            if work % _STATES_AT_ONCE == 0:
                if len(links) * (_BOOKKEEPING + _bytes_of(state)) > engine.MEMORY_BUDGET:
                    raise MemoryError
                if most_states is not None and len(links) > most_states:
                    found.whole = False
                    return found
                yield Progress(msg("{count:,} positions…", count=len(links)))
            for key in keys:
                if (after := move(state, key)) is None:
                    continue
                known = links.get(new_mark := mark_of(after))
                if known is not None and known.cost <= cost + 1:
                    continue
                total = cost + price(state, key)
                if known is None or total < known.cost:
                    if total not in waiting:
                        waiting[total] = []
                        heapq.heappush(costs, total)
                    links[new_mark] = onward = Link(total, after, key, link)
                    waiting[total].append((new_mark, onward))
    return found


def _bytes_of(value: object) -> int:
    parts = value if isinstance(value, tuple | frozenset) else getattr(value, "__dict__", {}).values()
    return sys.getsizeof(value) + sum(map(_bytes_of, parts))


def replay(rules: Moves[Any], moves: str) -> Iterator[Any]:
    """The start and the state after each move, ending early at one that is not allowed or that follows a win."""
    state, move, won = rules.start(), rules.move, rules.won
    yield state
    for key in moves:
        if won(state) or (state := move(state, key)) is None:
            return
        yield state
