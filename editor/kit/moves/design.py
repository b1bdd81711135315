"""What the design tools need to know about any puzzle of moves."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from editor.engine.jobs import Job, at_once, finish
from editor.kit.boards import changed_near, scattered
from editor.kit.design_part import DesignPart, Tally
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import explore, replay
from editor.kit.paths import Paths
from editor.kit.puzzle import Puzzle
from editor.model.level import Cell, Level
from editor.model.outcome import Outcome

MOST_STATES = 500_000


def general_design(puzzle: Puzzle, definition: type[MoveRules[Any]]) -> DesignPart:
    def mutate(level: Level, outcome: Outcome, rng: Random) -> dict[Cell, str]:
        """Mostly along the solution, where a change tells."""
        rules = finish(definition.ready(level, outcome))
        state = next(islice(replay(rules, outcome.moves), rng.randint(0, len(outcome.moves)), None))
        return changed_near(puzzle, level, rules.player(state), rng)

    # Pieces may jump, or break walls.
    return DesignPart(partial(_tally, definition), partial(scattered, puzzle), mutate, ignores_pockets=False)


def _tally(definition: type[MoveRules[Any]], level: Level, outcome: Outcome) -> Job[Tally]:
    """The best solutions are the paths on which every state is reached at its least cost."""
    rules = yield from definition.ready(level, outcome)
    found = yield from explore(rules, rules.start(), most_states=MOST_STATES)
    if found.goal is None or not outcome.moves:
        return Tally(1, found.whole, lambda index: at_once(outcome.moves))
    links, best = found.links, found.goal.cost
    own = dict(zip(map(rules.remember, replay(rules, outcome.moves)), outcome.moves, strict=False))

    def onward(mark: Hashable) -> Iterator[tuple[str, Hashable | None]]:
        cost, state, _, _ = links[mark]
        met = set()  # two moves with one effect are one solution
        for key in sorted(rules.moves, key=lambda key: key != own.get(mark)):
            if (after := rules.move(state, key)) is None or (new := rules.remember(after)) in met:
                continue
            total = cost + rules.cost(state, key)
            if total <= best and links[new].cost == total and (total < best or rules.won(after)):
                met.add(new)
                yield key, None if total == best else new

    paths = Paths(rules.remember(rules.start()), onward)

    def moves(index: int) -> Job[str]:
        return "".join((yield from paths.path(index)))

    return Tally((yield from paths.count()), True, moves)
