"""Wrong programs as small changes to the general search, or to the rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import combinations, islice, permutations
from typing import Any

from editor.engine.jobs import finish
from editor.kit import remedies
from editor.kit.check_part import Mistake, Model, one_off
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import explore
from editor.kit.moves.textbook import PATIENCE, Graph, by_queue, by_stack, once, sketched
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import msg

MovesClass = type[MoveRules[Any]]


def cheapest(
    definition: MovesClass,
    level: Level,
    keys: Iterable[str] | None = None,
    remember: Callable[[Any], Hashable] | None = None,
) -> int | None:
    """Right as it stands, for right rules."""
    rules = finish(definition.ready(level))
    goal = finish(explore(rules, rules.start(), most_states=PATIENCE, keys=keys, remember=remember)).goal
    return None if goal is None or goal.cost > (rules.limit or goal.cost) else sketched(rules, goal)


def first_win(definition: MovesClass, level: Level, keys: str) -> int | None:
    """A depth-first search that never returns to a state."""
    graph = Graph(definition, level)
    keeps = once(lambda state: (graph.rules.remember(state),))
    return next(graph.wins(by_stack(graph.start, graph.trying(keys[::-1]), keeps)), None)


def first_arrival(definition: MovesClass, level: Level, keys: str) -> int | None:
    """A breadth-first search that keeps the first arrival at each state, whatever it cost."""
    graph = Graph(definition, level)
    keeps = once(lambda state: (graph.rules.remember(state),))
    return next(graph.wins(by_queue(graph.start, graph.trying(keys), keeps)), None)


def playing_by(*definitions: MovesClass) -> tuple[Model, ...]:
    return tuple(partial(cheapest, definition) for definition in definitions)


def orders(definition: MovesClass) -> list[str]:
    """Of trying the moves. Only the first four change places."""
    keys = "".join(definition.moves)
    return ["".join(order) + keys[4:] for order in permutations(keys[:4])]


def in_any_order(definition: MovesClass, model: Callable[..., int | None], **flaw: object) -> tuple[Model, ...]:
    return tuple(partial(model, keys=keys, **flaw) for keys in orders(definition))


def varied(definition: MovesClass, name: str, *values: object) -> list[MovesClass]:
    """A subclass for each value of one attribute."""
    return [type(definition.__name__, (definition,), {name: value}) for value in values]


def forgetting(definition: MovesClass, field: str) -> tuple[Model, ...]:
    def remember(state: Any) -> Any:
        return state._replace(**{field: None})

    return in_any_order(definition, partial(cheapest, definition), remember=remember)


def without(definition: MovesClass, *dropped: str) -> tuple[Model, ...]:
    """A model for each string of moves that is never tried."""
    return tuple(partial(cheapest, definition, keys=[k for k in definition.moves if k not in each]) for each in dropped)


def depth_first(definition: MovesClass) -> Mistake:
    cause = msg("A depth-first search stops at its first win, which need not be the shortest.")
    return Mistake("first-win", cause, in_any_order(definition, partial(first_win, definition)), remedies.BREADTH_FIRST)


def general_mistakes(puzzle: Puzzle, definition: MovesClass) -> Iterator[Mistake]:
    if isinstance(puzzle.example, Level):
        graph = Graph(definition, puzzle.example)
        fields = getattr(graph.start, "_fields", ())
        for field in fields if len(fields) > 1 else ():
            cause = msg("The visited marks leave out {field}, so different positions share one.", field=field)
            yield Mistake(f"forgets-{field}", cause, forgetting(definition, field), remedies.FULL_STATE)
        links = by_queue(graph.start, graph.trying("".join(definition.moves)), once(lambda state: (state,)))
        if len({link.cost - link.before.cost for link in islice(links, 200) if link.before}) > 1:
            cause = msg("The first arrival is kept, although moves differ in cost and a later one may be cheaper.")
            models = in_any_order(definition, partial(first_arrival, definition))
            yield Mistake("first-arrival", cause, models, remedies.CHEAPEST_FIRST)
    yield depth_first(definition)
    yield Mistake(
        "move-missing",
        msg("It answers as if one of the moves were never made."),
        without(definition, *definition.moves),
        remedies.EVERY_MOVE,
    )
    if isinstance(puzzle.example, Level) and len(definition.moves) == 4:
        pairs = map("".join, combinations(definition.moves, 2))
        yield Mistake(
            "moves-missing",
            msg("It answers as if only two of the four moves were ever made."),
            without(definition, *pairs),
            remedies.EVERY_MOVE,
        )
    yield one_off(partial(cheapest, definition))
