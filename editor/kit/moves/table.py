"""Every position of a level, and where each move leads: a game that can be played without its rules."""

from typing import Any, NamedTuple

from editor.engine.jobs import Job, Progress
from editor.kit.moves.rules import MoveRules
from editor.model.messages import msg


class Positions(NamedTuple):
    states: list[Any]  # the start comes first
    # For each state and move: the index of the next state and the cost, or None. Empty where the game is over.
    moves: list[list[tuple[int, int] | None]]


def positions(rules: MoveRules[Any], most: int) -> Job[Positions | None]:
    """None if there are more than `most`."""
    states = [rules.folded(rules.start())]
    index, table = {states[0]: 0}, Positions(states, [])
    for state in states:
        if len(states) > most:
            return None
        if len(table.moves) % 256 == 0:
            yield Progress(msg("{count:,} positions…", count=len(states)))
        table.moves.append(row := list[tuple[int, int] | None]())
        for key in () if rules.won(state) or rules.loss(state) else rules.moves:
            if (after := rules.move(state, key)) is None or after == state:
                row.append(None)
                continue
            if (after := rules.folded(after)) not in index:
                index[after] = len(states)
                states.append(after)
            row.append((index[after], rules.cost(state, key)))
    return table
