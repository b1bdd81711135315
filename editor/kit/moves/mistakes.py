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
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import msg

Definition = type[MoveRules[Any]]
# Searches that go on for longer than this are taken to find nothing more.
PATIENCE = 20_000


def cheapest(
    definition: Definition,
    level: Level,
    keys: Iterable[str] | None = None,
    remember: Callable[[Any], Hashable] | None = None,
) -> int | None:
    """Right as it stands, for right rules."""
    rules = finish(definition.ready(level))
    goal = finish(explore(rules, rules.start(), most_states=PATIENCE, keys=keys, remember=remember)).goal
    return None if goal is None else _guess(rules, goal)


def _guess(rules: MoveRules[Any], goal: Link) -> Guess:
    def plan() -> Sketch:
        return Sketch([spot for link in goal.chain if (spot := rules.spot(link.state))])

    return Guess(rules.start_cost() + goal.cost, plan)


def first_win(definition: Definition, level: Level, keys: str) -> int | None:
    """A depth-first search that never returns to a state."""
    rules = finish(definition.ready(level))
    stack, seen = [Link(0, rules.start())], set[Hashable]()
    while stack and len(seen) < PATIENCE:
        cost, state, _, _ = link = stack.pop()
        if rules.won(state):
            return _guess(rules, link)
        if (mark := rules.remember(state)) not in seen:
            seen.add(mark)
            moves = ((key, rules.move(state, key)) for key in reversed(keys))
            stack += [
                Link(cost + rules.cost(state, key), after, key, link) for key, after in moves if after is not None
            ]
    return None


def playing_by(*definitions: Definition) -> tuple[Model, ...]:
    return tuple(partial(cheapest, definition) for definition in definitions)


def orders(definition: Definition) -> list[str]:
    """Of trying the moves. Only the first four change places."""
    keys = "".join(definition.moves)
    return ["".join(order) + keys[4:] for order in permutations(keys[:4])]


def forgetting(definition: Definition, field: str) -> tuple[Model, ...]:
    def remember(state: Any) -> Any:
        return state._replace(**{field: None})

    return tuple(partial(cheapest, definition, keys=order, remember=remember) for order in orders(definition))


def without(definition: Definition, *dropped: str) -> tuple[Model, ...]:
    """A model for each string of moves that is never tried."""
    return tuple(partial(cheapest, definition, keys=[k for k in definition.moves if k not in each]) for each in dropped)


def depth_first(definition: Definition) -> Mistake:
    cause = msg("A depth-first search stops at its first win, which need not be the shortest.")
    return Mistake(
        "first-win",
        cause,
        tuple(partial(first_win, definition, keys=keys) for keys in orders(definition)),
        remedies.BREADTH_FIRST,
    )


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
