"""One level as the page's data: the table of its positions, or what scoring a placement needs."""

from functools import cache, partial
from typing import Any

from editor.design.counting import count_solutions
from editor.engine.jobs import Job, Progress
from editor.exporting.page.art import Numbered, PageArt, in_every_language, numbers
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.stage import Stage
from editor.kit.moves.table import positions
from editor.kit.placements.scoring import Cover, Spread, listing
from editor.kit.puzzle import Puzzle
from editor.kit.story import tell
from editor.model.errors import UserError
from editor.model.level import Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome, Placement
from editor.model.scene import Pieces, Tint

MOST_POSITIONS = 100_000
_MOST_SOLUTIONS = 100  # that hints for placements choose among
_WORKING = Progress(msg("Working…"))
Data = dict[str, Any]


class TooManyPositionsError(UserError):
    def __init__(self) -> None:
        super().__init__(
            msg("It has more than {most:,} positions, which is the limit for a page.", most=MOST_POSITIONS)
        )


def of_moves(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[Data]:
    rules = yield from puzzle.definition.ready(level)
    if (table := (yield from positions(rules, MOST_POSITIONS))) is None:
        raise TooManyPositionsError
    stage, remarks, scenes, notes = Stage(puzzle, rules), Numbered(), [], []
    remarks(None)
    # Positions are many, but share most of what they show.
    surroundings, pieces = cache(art.of), cache(partial(_pieces, puzzle, rules, art))
    for number, state in enumerate(table.states):
        if number % 64 == 0:
            yield _WORKING
        if (own := rules.figures(state, state, 1.0)) is not None:
            figures = art.of(own)
        else:
            kinds = reversed(list(rules.where(state).items()))  # the player's on top
            figures = [layer for symbol, cells in kinds for layer in pieces(symbol, tuple(sorted(cells)))]
        scenes.append([*surroundings(rules.surroundings(state)), *figures])
        words = rules.loss(state) or rules.status(state)
        notes.append(remarks(words and in_every_language(words)))
    playback = (yield from tell(puzzle, level, outcome)).playback if with_help and outcome.solved else None
    return {
        "lifted": stage.lifted,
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
        "solution": list(playback.record()) if playback else [],
    }


def _pieces(puzzle: Puzzle, rules: MoveRules[Any], art: PageArt, symbol: str, cells: tuple[Cell, ...]) -> list[int]:
    layers = []
    for is_gone in (False, True):
        at = [cell for cell in cells if rules.is_gone(cell) == is_gone]
        layers += art.of([Pieces.like(puzzle.tile(symbol), at)], is_gone)
    return layers


def of_placements(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[Data]:
    rules = puzzle.definition(level)
    scoring = rules.scoring() or (yield from listing(rules, MOST_POSITIONS))
    if scoring is None:
        raise TooManyPositionsError
    choices = list(scoring.covers if isinstance(scoring, Cover) else rules.choices())
    index = {put: number for number, put in enumerate(choices)}

    def place(cell: Cell) -> int:
        return cell[0] * level.width + cell[1]

    data: Data
    if isinstance(scoring, Cover):
        data = {
            "kind": "cover",
            "covers": [sorted(scoring.covers[put]) for put in choices],
            "mustCover": scoring.must_cover,
        }
        data |= {"leftOver": list(map(art.of, scoring.left_over)), "most": scoring.most}
    elif isinstance(scoring, Spread):
        data = {"kind": "spread", "sources": list(map(place, scoring.sources))}
        data["links"] = {place(cell): list(map(place, ahead)) for cell, ahead in scoring.links.items()}
        data["cells"] = scoring.reached.cells.ravel().nonzero()[0].tolist()
        data |= {"reached": art.style(scoring.reached), "spared": art.style(scoring.spared)}
    else:
        # A tree, which compresses well: each node is a score, its layers, and the nodes for one more choice.
        nodes: dict[Placement, list[Any]] = {}
        tint = cache(lambda cells: art.of([Tint("amber", level.mask_of(cells), 0.22, "•")]))
        for placement, (score, affected) in scoring.entries.items():
            yield _WORKING
            nodes[placement] = [score, tint(affected), {}]
            if placement:
                nodes[placement[:-1]][2][index[placement[-1]]] = nodes[placement]
        data = {"kind": "listing", "root": nodes[()]}
    solutions = (yield from count_solutions(level, outcome)) if with_help and outcome.solved else None
    best = []
    for number in range(min(solutions.browsable, _MOST_SOLUTIONS) if solutions else 0):
        assert solutions is not None
        best.append([index[put] for put in (yield from solutions.nth(number)).placement])
    return {
        "lifted": rules.scene(puzzle, ()).lifted,
        "scoring": data,
        "count": rules.count(),
        "seeks": rules.seeks,
        "choices": [[place(cell), art.of(rules.look_of(puzzle, cell, symbol))] for cell, symbol in choices],
        "idle": {place(cell): art.of(rules.look_of(puzzle, cell, None)) for cell, _ in choices},
        "solutions": best,
    }
