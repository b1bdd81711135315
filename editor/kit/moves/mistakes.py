"""Wrong programs as small changes to the general search, or to the rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import permutations
from typing import Any

from editor.engine.jobs import finish
from editor.kit import remedies
from editor.kit.check_part import Guess, Mistake, Model, Sketch, one_off
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import Link, explore
from editor.kit.moves.textbook import PATIENCE, Graph, by_stack, once
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import msg

Definition = type[MoveRules[Any]]


def cheapest(
    definition: Definition,
    level: Level,
    keys: Iterable[str] | None = None,
    remember: Callable[[Any], Hashable] | None = None,
) -> int | None:
    """Right as it stands, for right rules."""
    rules = finish(definition.ready(level))
    goal = finish(explore(rules, rules.start(), most_states=PATIENCE, keys=keys, remember=remember)).goal
    return None if goal is None or goal.cost > (rules.limit or goal.cost) else _guess(rules, goal)


def _guess(rules: MoveRules[Any], goal: Link) -> Guess:
    def plan() -> Sketch:
        return Sketch([spot for link in goal.chain if (spot := rules.spot(link.state))])

    return Guess(rules.start_cost() + goal.cost, plan)


def first_win(definition: Definition, level: Level, keys: str) -> int | None:
    """A depth-first search that never returns to a state."""
    graph = Graph(definition, level)
    keeps = once(lambda state: (graph.rules.remember(state),))
    return next(graph.wins(by_stack(graph.start, graph.trying(keys[::-1]), keeps)), None)


def playing_by(*definitions: Definition) -> tuple[Model, ...]:
    return tuple(partial(cheapest, definition) for definition in definitions)


def orders(definition: Definition) -> list[str]:
    """Of trying the moves. Only the first four change places."""
    keys = "".join(definition.moves)
    return ["".join(order) + keys[4:] for order in permutations(keys[:4])]


def in_any_order(definition: Definition, model: Callable[..., int | None], **flaw: object) -> tuple[Model, ...]:
    return tuple(partial(model, keys=keys, **flaw) for keys in orders(definition))


def varied(definition: Definition, name: str, *values: object) -> list[Definition]:
    """A subclass for each value of one attribute."""
    return [type(definition.__name__, (definition,), {name: value}) for value in values]


def forgetting(definition: Definition, field: str) -> tuple[Model, ...]:
    def remember(state: Any) -> Any:
        return state._replace(**{field: None})

    return in_any_order(definition, partial(cheapest, definition), remember=remember)


def without(definition: Definition, *dropped: str) -> tuple[Model, ...]:
    """A model for each string of moves that is never tried."""
    return tuple(partial(cheapest, definition, keys=[k for k in definition.moves if k not in each]) for each in dropped)


def depth_first(definition: Definition) -> Mistake:
    cause = msg("A depth-first search stops at its first win, which need not be the shortest.")
    return Mistake("first-win", cause, in_any_order(definition, partial(first_win, definition)), remedies.BREADTH_FIRST)


def general_mistakes(puzzle: Puzzle, definition: Definition) -> Iterator[Mistake]:
    if isinstance(puzzle.example, Level):
        fields = getattr(finish(definition.ready(puzzle.example)).start(), "_fields", ())
        for field in fields if len(fields) > 1 else ():
            cause = msg("The visited marks leave out {field}, so different positions share one.", field=field)
            yield Mistake(f"forgets-{field}", cause, forgetting(definition, field), remedies.FULL_STATE)
    yield depth_first(definition)
    yield Mistake(
        "move-missing",
        msg("One of the moves is never tried."),
        without(definition, *definition.moves),
        remedies.EVERY_MOVE,
    )
    yield one_off(partial(cheapest, definition))
