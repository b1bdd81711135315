"""Counting the paths through a graph without cycles, and picking one out by its number."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from editor.engine.jobs import Job, Progress
from editor.kit.design_part import COUNT_LIMIT, Tally
from editor.model.messages import msg
from editor.model.outcome import Plan

Node = TypeVar("Node", bound=Hashable)
Edge = TypeVar("Edge")

COUNTING = Progress(msg("Counting the best solutions…"))
_STATES_AT_ONCE = 500


class Paths(Generic[Node, Edge]):
    """`onward` lists the steps from a state and where each leads, in a fixed order; None is the goal.

    The search is depth first and stops adding once a state has more than COUNT_LIMIT paths, so a graph
    with astronomically many is hardly looked at.
    """

    def __init__(self, start: Node, onward: Callable[[Node], Iterable[tuple[Edge, Node | None]]]) -> None:
        self._start, self._onward = start, onward
        self._counts: dict[Node | None, int] = {None: 1}
        self.complete = True

    @property
    def states(self) -> int:
        return len(self._counts)

    def count(self, most_states: int | None = None) -> Job[int]:
        """Past `most_states`, the paths found by then are counted and `complete` is false."""
        counts = self._counts
        trail, branches, totals = [self._start], [iter(self._onward(self._start))], [0]
        work = 0
        while trail:
            work += 1
            if work % _STATES_AT_ONCE == 0:
                yield COUNTING
            branch = next(branches[-1], None) if totals[-1] <= COUNT_LIMIT and self.complete else None
            if branch is None:
                branches.pop()
                total = counts[trail.pop()] = totals.pop()
                if totals:
                    totals[-1] += total
            elif (state := branch[1]) is None or state in counts:
                totals[-1] += counts[state]
            elif most_states is not None and len(counts) > most_states:
                self.complete = False
            else:
                trail.append(state)
                branches.append(iter(self._onward(state)))
                totals.append(0)
        return counts[self._start]

    def path(self, index: int) -> Job[list[Edge]]:
        """For an index below what `count` returned."""
        steps: list[Edge] = []
        state: Node | None = self._start
        while state is not None:
            for step, after in self._onward(state):
                if index < self._counts[after]:
                    steps.append(step)
                    state = after
                    break
                index -= self._counts[after]
            else:
                raise IndexError(index)
            if len(steps) % _STATES_AT_ONCE == 0:
                yield COUNTING
        return steps


def tally_of(paths: Paths[Node, str], most_states: int | None = None) -> Job[Tally]:
    """Of paths whose steps are moves."""

    def plan(index: int) -> Job[Plan]:
        return Plan("".join((yield from paths.path(index))))

    return Tally((yield from paths.count(most_states)), paths.complete, plan)
