"""The first difference between a program's table and the true search, in a puzzle of moves.

A table is read only if it starts where the search starts. It holds costs if enough of its first entries are the true
ones; otherwise an entry says no more than that the search got there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from editor.checking.watching import words
from editor.checking.watching.table import Content, Difference, Key, ProgramTable
from editor.engine.jobs import Job
from editor.kit.moves.mistakes import orders
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import Link, explore, replay
from editor.kit.puzzle import Puzzle
from editor.model.level import EMPTY, WALL, Cell
from editor.model.messages import Message, msg

Spot = tuple[Cell, ...]  # what a table is indexed by: one piece's cell, or two
_MOST_STATES = 40_000
_AS_GOOD_AS_INFINITE = 10**7
_FROM = {
    "U": msg("arriving from below"),
    "D": msg("arriving from above"),
    "L": msg("arriving from the right"),
    "R": msg("arriving from the left"),
}


class Truth:
    """Every position of a level at its least cost, and a best solution."""

    def __init__(self, puzzle: Puzzle, rules: MoveRules[Any], links: Sequence[Link], moves: str, origin: int) -> None:
        self.puzzle, self.rules, self.links, self.origin = puzzle, rules, links, origin
        states = list(replay(rules, moves))
        costs = accumulate(map(rules.cost, states, moves), initial=0)
        self.trail = [Link(*each) for each in zip(costs, states, ("", *moves), strict=True)]

    @classmethod
    def of(cls, puzzle: Puzzle, rules: MoveRules[Any], moves: str, origin: int) -> Job["Truth | None"]:
        found = yield from explore(rules, rules.start(), most_states=_MOST_STATES, past_wins=True)
        return cls(puzzle, rules, list(found.links.values()), moves, origin) if found.whole else None

    def manner(self, link: Link | None) -> Message:
        """What sets an arrival apart from others at its cell."""
        if link is not None:
            for symbol, cells in list(self.rules.where(link.state).items())[1:]:
                for cell in cells:
                    return msg("with {piece} at {cell}", piece=self.puzzle.tile(symbol).name, cell=self.named((cell,)))
        return (link and (self.rules.manner(link.state) or _FROM.get(link.key))) or msg("by another way")

    def named(self, spot: Spot) -> str:
        return " + ".join(f"({row + self.origin}, {column + self.origin})" for row, column in spot)


class _Reading:
    def __init__(self, table: ProgramTable, truth: Truth, spots: Callable[[Any], list[Spot]], is_double: bool) -> None:
        """`spots` are those at which a state may have been entered."""
        self.table, self.truth, self.spots = table, truth, spots
        self.held: defaultdict[Spot, list[tuple[Any, int | None]]] = defaultdict(list)
        for key, value, write in table.history():
            if self._is_an_entry(value) and (spot := self._spot(key, is_double)):
                self.held[spot].append((value, write))
        self.arrivals: defaultdict[Spot, list[Link]] = defaultdict(list)
        for link in sorted(truth.links, key=lambda link: link.cost):
            for spot in spots(link.state):
                self.arrivals[spot].append(link)
        self.offset = self._offset()

    def _is_an_entry(self, value: Content) -> bool:
        if isinstance(value, str):
            return not self.table.is_board
        return value is not None and value is not False and 0 <= value < _AS_GOOD_AS_INFINITE

    def _spot(self, key: Key, is_double: bool) -> Spot:
        if not is_double:
            return (key.cell,)
        first, second = (*key.rest, "", "")[:2]
        return (key.cell, self.table.place(first, second)) if isinstance(first, int) and isinstance(second, int) else ()

    @property
    def sureness(self) -> float:
        """The share of its entries that the search can reach; 0 if it is not the player's table at all."""
        first, level = next(iter(self.held), ()), self.truth.rules.level
        starts_right = any(link.before is None or link.before.before is None for link in self.arrivals.get(first, ()))
        strays = [spot for spot in self.held if spot not in self.arrivals]
        movers = (EMPTY, WALL, *self.truth.rules.where(self.truth.rules.start()))
        # An entry on a piece that the player cannot reach, such as a fire, is that piece's own.
        is_shared = any(len(spot) == 1 and level.at(spot[0]) not in movers for spot in strays[:1])
        return 0 if is_shared or not starts_right else 1 - len(strays) / len(self.held)

    def _offset(self) -> int | None:
        """By how much its figures exceed the true costs, if they are costs."""
        numbers = [(spot, value) for spot, entries in self.held.items() for value, _ in entries]
        if any(isinstance(value, bool | str) for _, value in numbers):
            return None
        for offset in (0, 1, 2, self.truth.rules.start_cost()):
            least = ((self.arrivals[spot][0].cost, value) for spot, value in numbers if spot in self.arrivals)
            agreed = sorted({cost for cost, value in least if value == cost + offset})
            first_step = min((link.cost for link in self.truth.links if link.before), default=0)
            if agreed and agreed[0] <= first_step and (len(agreed) >= 3 or agreed[-1] >= 10):
                return offset
        return None

    def entries(self, link: Link) -> list[tuple[Any, int | None, Spot]]:
        return [(*entry, spot) for spot in self.spots(link.state) for entry in self.held.get(spot, ())]

    def _found(self, spot: Spot, write: int | None, say: Callable[..., Message]) -> Difference:
        named = {"table": self.table.quoted, "cell": self.truth.named(spot), "line": self.table.source(write)}
        return Difference(spot[0], say(**named), self.table, write, self.table.writes[write or 0].line)

    def too_good(self) -> Difference | None:
        """The first entry that no legal moves account for."""
        entries = ((write, spot, value) for spot, entries in self.held.items() for value, write in entries)
        for write, spot, value in sorted(
            (each for each in entries if each[0] is not None), key=lambda each: each[0] or 0
        ):
            if not self.arrivals.get(spot):
                if WALL not in map(self.truth.rules.level.at, spot):  # many mark a wall before they test it
                    return self._found(spot, write, words.unreachable)
            elif self.offset is not None and value < (least := self.arrivals[spot][0].cost + self.offset) and value:
                return self._found(spot, write, partial(words.too_cheap, value, least))
        return None

    def lack(self, found_none: bool) -> Job[Difference | None]:
        trail, offset = self.truth.trail, self.offset
        for step, link in enumerate(trail[1:], 1):
            values = [value for value, _, _ in self.entries(link)]
            is_last = step == len(trail) - 1
            if values and (offset is None or min(values) <= link.cost + offset):
                continue
            if is_last and not values and not found_none:  # most return there without writing
                return (yield from self._shadow(step)) if offset is None else None
            return (yield from self._shadow(step)) or self._missing(step)
        return (yield from self._shadow(len(trail) - 1)) if offset is None else self.agreement()

    def _shadow(self, lacking: int) -> Job[Difference | None]:
        """Just before the lack, the table may have held another arrival in place of the one that was needed."""
        trail, found = self.truth.trail, None
        if len(self.table.layers) > 1 and len(self.spots(trail[0].state)[0]) == 1:
            return None  # with further indices, one arrival need not displace another
        kept = (yield from self._kept_by_marks()) if self.offset is None else {}
        for link in reversed(trail[1:lacking]):
            if not (entries := self.entries(link)):
                break
            if self.offset is None:
                _, write, spot = entries[0]
                other, value, needed = kept.get(spot), None, None
                if other is None or other.state == link.state:
                    break
            else:
                needed, (value, write, spot) = link.cost + self.offset, min(entries, key=lambda entry: entry[0])
                rivals = [
                    each
                    for each in self.arrivals[spot]
                    if each.cost + self.offset == value and each.state != link.state
                ]
                other = rivals[0] if len(rivals) == 1 else None
                if any(entry[0] == needed for entry in entries):
                    # Of two arrivals at one cost, a single entry cannot have kept both.
                    if found or value != needed or not rivals or len(self.table.layers) > 1 or len(entries) > 1:
                        break
                    return self._found(spot, write, partial(words.tied, value, self.truth.manner(link)))
            manners = self.truth.manner(other), self.truth.manner(link)
            found = self._found(spot, write, partial(words.thrown_away, value, needed, *manners))
        return found

    def _kept_by_marks(self) -> Job[dict[Spot, Link]]:
        """The arrival that won each mark, if a search with one mark for each spot makes just the program's marks."""
        rules = self.truth.rules
        own = [spot for spot in self.held if spot not in self.spots(rules.start())]
        for order in orders(type(rules)) if len(self.table.layers) == len(self.table.copies) == 1 else ():
            found = yield from explore(rules, rules.start(), keys=order, remember=lambda state: self.spots(state)[0])
            kept = {self.spots(link.state)[0]: link for link in found.links.values()}
            if len(own) > 1 and all(mine == theirs for mine, theirs in zip(own, list(kept)[1:], strict=False)):
                return kept
        return {}

    def _missing(self, step: int) -> Difference | None:
        before, link = self.truth.trail[step - 1 : step + 1]
        if entries := self.entries(link):
            value, write, spot = min(entries, key=lambda entry: entry[0])
            needed, manner = link.cost + (self.offset or 0), self.truth.manner(link)
            return self._found(spot, write, partial(words.too_dear, value, needed, manner))
        _, write, last = next(iter(self.entries(before)), (None, None, self.spots(before.state)[0]))
        move = self.truth.rules.name_of(link.key)
        if step == len(self.truth.trail) - 1:
            is_whole_position = len(last) == sum(
                len(list(each)) for each in self.truth.rules.where(link.state).values()
            )
            return self._found(last, write, partial(words.win_missed, move)) if is_whole_position else None
        spot = next((spot for spot in self.spots(link.state) if spot not in self.spots(before.state)), last)
        return self._found(spot, write, partial(words.never_reached, step, move, self.truth.named(last)))

    def out_of_turn(self, is_too_good: bool) -> Difference | None:
        """Marks say nothing of costs; but where every move costs 1, a right search makes the nearer ones first."""
        marks = [
            (write, spot)
            for spot, ((_, write), *_) in self.held.items()
            if write is not None and self.arrivals.get(spot)
        ]
        is_taken_back = any(not write.value for write in self.table.writes)
        is_plain = all(link.cost == link.before.cost + 1 for link in self.truth.links if link.before)
        if (
            self.offset is not None
            or is_taken_back
            or not is_plain
            or any(len(self.arrivals[spot]) > 1 for _, spot in marks)
        ):
            return None
        steps = {spot: self.arrivals[spot][0].cost for _, spot in marks if self.arrivals[spot][0].cost}
        needed = {spot for link in self.truth.trail for spot in self.spots(link.state)}
        furthest: Spot = ()
        for spot in steps:
            if furthest and steps[spot] < steps[furthest] and (is_too_good or spot in needed):
                blamed, other = (furthest, spot) if is_too_good else (spot, furthest)
                say = words.too_early if is_too_good else words.too_late
                return self._found(
                    blamed, self.held[blamed][0][1], partial(say, steps[blamed], self.truth.named(other), steps[other])
                )
            furthest = spot if steps[spot] > steps.get(furthest, 0) else furthest
        return None

    def agreement(self) -> Difference | None:
        exact = [
            [each for each in self.entries(link) if each[0] == link.cost + (self.offset or 0)]
            for link in self.truth.trail[1:]
        ]
        return self._found(exact[-1][0][2], exact[-1][0][1], words.agreeing) if exact and all(exact) else None


def _readings(table: ProgramTable, truth: Truth) -> Iterator[_Reading]:
    """Those by two cells come first, as they say more."""
    where = truth.rules.where

    def pair(state: Any, by: int) -> Spot:
        return tuple(cell for cells in where(state).values() for cell in cells)[::by]

    def either(symbol: str) -> Callable[[Any], list[Spot]]:
        return lambda state: [(cell,) for cell in where(state).get(symbol, ())] or [()]

    start = where(truth.rules.start())
    if len(pair(truth.rules.start(), 1)) == 2:
        for ways in ((1, -1),) if len(start) == 1 else ((1,), (-1,)):
            yield _Reading(table, truth, partial(lambda ways, state: [pair(state, by) for by in ways], ways), True)
    yield from (_Reading(table, truth, either(symbol), False) for symbol in start)


def first_difference(table: ProgramTable, truth: Truth, is_too_good: bool, found_none: bool) -> Job[Difference | None]:
    reading = next((each for each in _readings(table, truth) if each.sureness >= 0.5), None)
    if reading is None:
        return None
    if is_too_good:
        return reading.too_good() or (reading.out_of_turn(True) if reading.offset is None else reading.agreement())
    return reading.out_of_turn(False) or (yield from reading.lack(found_none)) or reading.too_good()
