"""Why a move is refused or a game is lost: in the rules' own words, or else from what lies in the way."""

from typing import Any

from editor.kit.moves.rules import MoveRules
from editor.kit.puzzle import Puzzle
from editor.kit.vetting import words
from editor.model.directions import STEPS, neighbour
from editor.model.level import WALL, Cell, Level
from editor.model.messages import Message, joined, msg

_EDGE, _WALL = msg("The board ends there."), msg("A wall is in the way.")
NO_SUCH_MOVE = msg("This puzzle has no such move.")


def barred(level: Level, cell: Cell) -> Message | None:
    return _EDGE if not level.holds(cell) else _WALL if level.at(cell) == WALL else None


def why_refused(puzzle: Puzzle, rules: MoveRules[Any], state: Any, key: str) -> Message:
    """Of a move that is not allowed, or that changes nothing."""
    if key not in rules.moves:
        return NO_SUCH_MOVE
    if rules.move(state, key) is not None:
        return msg("Nothing moves that way.")
    if own := rules.why_not(state, key):
        return words(own)
    here = rules.player(state) if key in STEPS else []
    ahead = [cell for cell in (neighbour(each, key) for each in here) if cell not in here]
    for cause in filter(None, (barred(rules.level, cell) for cell in ahead)):
        return cause
    moving = rules.where(state)
    met = [symbol for symbol, cells in moving.items() if any(cell in ahead for cell in cells)]
    met += [symbol for symbol in map(rules.level.at, ahead) if symbol not in moving and symbol != puzzle.symbols[0]]
    if met:
        return msg("The rules do not allow that move now. That cell holds: {piece}.", piece=puzzle.tile(met[0]).name)
    return msg("The rules do not allow that move from here.")


def why_stuck(rules: MoveRules[Any], state: Any) -> Message:
    """Of a state from which no move leads on."""
    causes = (rules.why_not(state, key) for key in rules.moves if rules.move(state, key) is None)
    own = {str(cause): words(cause) for cause in causes if cause}
    return joined((msg("No move is left."), *own.values())) if own else msg("The rules allow no move from here.")


def past_limit(puzzle: Puzzle, limit: int) -> Message:
    return msg("That is past the limit of {tilts}.", tilts=puzzle.measure(limit))
