"""Wrong solutions of Race Track, in miniature.

Cells are indices into the rows laid end to end, with a wall all round. A heading is the step between two
cells, and 0 at the start.
"""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from editor.kit import remedies
from editor.kit.check_part import Guess, Mistake, Model, Sketch
from editor.kit.moves.mistakes import without
from editor.model.directions import LETTERS
from editor.model.level import WALL, Level
from editor.model.messages import msg
from editor.puzzles.racetrack.rules import FINISH, START, Driving

ORDERS = tuple(map("".join, permutations(LETTERS)))
State = tuple[int, int, int]  # cost, cell, heading
FAR = 10**12
# Searches that go on for longer than this are taken to find nothing more.
PATIENCE = 20_000


class Field:
    def __init__(self, level: Level, order: str) -> None:
        pitch = level.width + 1
        self.cells = WALL * pitch + WALL.join(level.rows) + WALL * (pitch + 1)
        self.step = {"": 0, "U": -pitch, "D": pitch, "L": -1, "R": 1}
        self.steps = [self.step[letter] for letter in order]
        self.start, self.finish = self.cells.index(START), self.cells.index(FINISH)
        self.straight = level.rules["straight_cost"]
        self.turn = self.straight + level.rules["corner_cost"]
        self._came_from: dict[State, State] = {}

    def links(self, cost: int, cell: int, heading: int) -> Iterator[State]:
        for step in self.steps:
            if self.cells[cell + step] != WALL:
                arrival = cost + (self.straight if heading in (0, step) else self.turn), cell + step, step
                self._came_from[arrival] = cost, cell, heading
                yield arrival

    def road(self, cost: int | None) -> Guess | None:
        """One that the search has built to the finish at this cost."""

        def plan() -> Sketch:
            states = [next(state for state in self._came_from if state[:2] == (cost, self.finish))]
            while states[-1] in self._came_from:
                states.append(self._came_from[states[-1]])
            return Sketch([divmod(cell + self.step["U"], self.step["D"]) for _, cell, _ in reversed(states)])

        return None if cost is None else Guess(cost, plan)


def one_cost(level: Level, order: str, slack: int = 0, heading: str = "", take: str = "oldest") -> int | None:
    """Keeps an arrival that costs at most `slack` more than the cell's cheapest: at -1, ties are dropped."""
    field = Field(level, order)
    costs, waiting = {field.start: 0}, [(0, field.start, field.step[heading])]
    for _ in range(PATIENCE):
        if not waiting:
            break
        state = heapq.heappop(waiting) if take == "cheapest" else waiting.pop(0)
        for arrival in field.links(*state):
            cost, cell, _ = arrival
            if cost <= costs.get(cell, FAR) + slack:
                costs[cell] = min(cost, costs.get(cell, FAR))
                (heapq.heappush if take == "cheapest" else list.append)(waiting, arrival)
    return field.road(costs.get(field.finish))


def one_cost_depth_first(level: Level, order: str) -> int | None:
    field = Field(level, order[::-1])
    costs, stack = {field.start: 0}, [(0, field.start, 0)]
    for _ in range(PATIENCE):
        if not stack:
            break
        cost, cell, heading = stack.pop()
        if cost <= costs.get(cell, FAR):
            costs[cell] = cost
            stack.extend(field.links(cost, cell, heading))
    return field.road(costs.get(field.finish))


def _once_per_first_direction(level: Level, order: str, slack: int) -> int | None:
    return min(filter(None, (one_cost(level, order, slack, heading) for heading in "DR")), default=None)


def cost_in_board(level: Level, order: str, revisits: bool = True, stops: bool = False) -> int | None:
    """The first arrival with each heading is always kept, and overwrites the cell's one cost."""
    field = Field(level, order)
    costs, visited, queue = {field.start: 0}, set(), deque([(0, field.start, 0)])
    finishes: list[int] = []
    for _ in range(PATIENCE):
        if not queue or (stops and finishes):
            break
        for cost, cell, heading in field.links(*queue.popleft()):
            if (cell, heading) not in visited or (revisits and cost <= costs[cell]):
                visited.add((cell, heading))
                costs[cell] = cost
                queue.append((cost, cell, heading))
                if cell == field.finish:
                    finishes.append(cost)
    return field.road(finishes[0] if stops and finishes else min(finishes, default=None))


def cheapest_first(
    level: Level,
    order: str = LETTERS,
    heading: str = "",
    last: str = LETTERS,
    rebate: int = 0,
    rank: Callable[[int, int], int] = lambda cost, links: cost,
    marks_early: bool = False,
) -> int | None:
    """Right as it stands: Dijkstra's algorithm over cell and heading."""
    field = Field(level, order)
    field.turn -= rebate
    endings = [field.step[letter] for letter in last]
    heap, done, queued = [(0, 0, 0, field.start, field.step[heading])], set(), set()
    while heap:
        _, links, cost, cell, step = heapq.heappop(heap)
        if cell == field.finish and step in endings:
            return field.road(cost)
        if (cell, step) not in done:
            done.add((cell, step))
            for arrival in field.links(cost, cell, step):
                if not (marks_early and arrival[1:] in queued):
                    queued.add(arrival[1:])
                    heapq.heappush(heap, (rank(arrival[0], links + 1), links + 1, *arrival))
    return None


def _each(search: Callable[..., int | None], name: str, *values: object) -> tuple[Model, ...]:
    return tuple(partial(search, **{name: value}) for value in values)


def _in_any_order(search: Callable[..., int | None], **flaw: object) -> tuple[Model, ...]:
    return _each(partial(search, **flaw), "order", *ORDERS)


_PER_HEADING = msg(
    "Give the cost table a third index for the heading, as in cost[row][column][heading]. Compare and update "
    "only that entry, and answer with the least of the finish's four."
)
_PRICES = msg(
    "Charge 100 for every link, and 500 more where the heading changes. Start with no heading, or with both "
    "down and right at cost 0."
)
_BY_COST = msg(
    "Queue a cell and heading again whenever its cost falls, and do not stop at the first arrival. When the "
    "queue is empty, answer with the least of the finish's four costs."
)

MISTAKES = (
    Mistake(
        "one-cost",
        msg("It keeps one cost per cell. A dearer arrival can win by saving a corner, so keep one per heading."),
        (
            *_in_any_order(one_cost),
            *_in_any_order(one_cost_depth_first),
            partial(one_cost, order=LETTERS, take="cheapest"),
        ),
        _PER_HEADING,
    ),
    Mistake(
        "cost-in-board",
        msg("It marks each cell and heading as visited, but still keeps one cost per cell. Keep one per heading."),
        _in_any_order(cost_in_board),
        _PER_HEADING,
    ),
    Mistake(
        "slack",
        msg("It keeps one cost per cell, with some slack that is not always enough. Keep one cost per heading."),
        tuple(model for slack in (100, 200, 300) for model in _in_any_order(one_cost, slack=slack)),
        _PER_HEADING,
    ),
    Mistake(
        "run-per-direction",
        msg("It searches once for each first direction, but with one cost per cell. Keep one per heading."),
        _in_any_order(_once_per_first_direction, slack=0) + _in_any_order(_once_per_first_direction, slack=-1),
        _PER_HEADING,
    ),
    Mistake(
        "ties-dropped",
        msg("An arrival that ties with a cell's cost is dropped, though its heading may be the better one."),
        (*_in_any_order(one_cost, slack=-1), partial(one_cost, order=LETTERS, slack=-1, take="cheapest")),
        _PER_HEADING,
    ),
    Mistake(
        "right-and-down",
        msg("Not all four directions are tried. The cheapest road may have to go up or left."),
        without(Driving, "UL", "U", "L"),
        remedies.EVERY_MOVE,
    ),
    Mistake(
        "cheap-turn",
        msg("A link that turns is charged 500. It costs 600: 100 for the link and 500 for the corner."),
        _each(cheapest_first, "rebate", 100),
        _PRICES,
    ),
    Mistake(
        "first-link",
        msg("The first link is charged as a turn in one direction. It is never a turn."),
        _each(cheapest_first, "heading", *"DR"),
        _PRICES,
    ),
    Mistake(
        "last-link",
        msg("Only one of the ways into the finish is counted."),
        _each(cheapest_first, "last", *"DR"),
        _BY_COST,
    ),
    Mistake(
        "never-improved",
        msg("A cell and heading are marked as visited when first reached, so a cheaper arrival is lost."),
        (*_in_any_order(cost_in_board, revisits=False), partial(cheapest_first, marks_early=True)),
        _BY_COST,
    ),
    Mistake(
        "fewest-links",
        msg("It takes a road with the fewest links. A longer one with fewer corners can be cheaper."),
        (
            partial(cheapest_first, rank=lambda cost, links: links),
            *_in_any_order(cost_in_board, stops=True),
        ),
        _BY_COST,
    ),
    Mistake(
        "fewest-corners",
        msg("It takes a road with the fewest corners. A shorter one with more corners can be cheaper."),
        _each(cheapest_first, "rank", lambda cost, links: cost - 100 * links),
        _BY_COST,
    ),
)
