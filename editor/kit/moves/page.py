"""A level of moves on an exported page: the table of its positions."""

from functools import cache, partial
from typing import Any

from editor.engine.jobs import Job
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.stage import Stage
from editor.kit.moves.table import positions
from editor.kit.page_data import (
    MOST_POSITIONS,
    WORKING,
    Numbered,
    PageArt,
    PageData,
    TooManyPositionsError,
    in_every_language,
    numbers,
)
from editor.kit.puzzle import Puzzle
from editor.model.level import Cell, Level
from editor.model.outcome import Outcome
from editor.model.scene import Pieces


def game(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[PageData]:
    rules = yield from puzzle.definition.ready(level)
    if (table := (yield from positions(rules, MOST_POSITIONS))) is None:
        raise TooManyPositionsError(MOST_POSITIONS)
    stage, remarks, scenes, notes = Stage(puzzle, rules), Numbered(), [], []
    remarks(None)
    # Positions are many, but share most of what they show.
    surroundings, pieces = cache(art.of), cache(partial(_pieces, puzzle, rules, art))
    for number, state in enumerate(table.states):
        if number % 64 == 0:
            yield WORKING
        if (own := rules.figures(state, state, 1.0)) is not None:
            figures = art.of(own)
        else:
            kinds = reversed(list(rules.where(state).items()))  # the player's on top
            figures = [layer for symbol, cells in kinds for layer in pieces(symbol, tuple(sorted(cells)))]
        scenes.append([*surroundings(rules.surroundings(state)), *figures])
        words = rules.loss(state) or rules.status(state)
        notes.append(remarks(words and in_every_language(words)))
    return {
        "lifted": [stage.lifted],
        "colour": stage.colour,
        "keys": {key: in_every_language(rules.name_of(key)) for key in rules.moves},
        "order": list(rules.moves),
        "firstCost": rules.start_cost(),
        "limit": rules.limit,
        # How far on the next state lies, which compresses far better than its number.
        "next": [[move and move[0] - number for move in row] for number, row in enumerate(table.moves)],
        "costs": [[move[1] if move else 0 for move in row] for row in table.moves],
        "won": [number for number, state in enumerate(table.states) if rules.won(state)],
        "player": [numbers(rules.player(state)) for state in table.states],
        "scenes": scenes,
        "notes": notes,
        "remarks": remarks.items,
        "solution": list(outcome.moves) if with_help and outcome.solved else [],
    }


def _pieces(puzzle: Puzzle, rules: MoveRules[Any], art: PageArt, symbol: str, cells: tuple[Cell, ...]) -> list[int]:
    layers = []
    for is_gone in (False, True):
        at = [cell for cell in cells if rules.is_gone(cell) == is_gone]
        layers += art.of([Pieces.like(puzzle.tile(symbol), at)], gone=is_gone)
    return layers
