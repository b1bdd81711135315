"""A level of placements on an exported page: what scoring one needs."""

from dataclasses import replace
from functools import cache
from typing import Any

from editor.engine.jobs import Job
from editor.kit.page_data import MOST_POSITIONS, WORKING, PageArt, PageData, TooManyPositionsError
from editor.kit.placements.scoring import Cover, Spread, listing
from editor.kit.puzzle import Puzzle
from editor.kit.search import replayed
from editor.model.level import Cell, Level
from editor.model.outcome import Outcome, Placement
from editor.model.scene import Tint

_MOST_SOLUTIONS = 100  # that hints choose among


def game(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[PageData]:
    rules = puzzle.definition(level)
    scoring = rules.scoring() or (yield from listing(rules, MOST_POSITIONS))
    if scoring is None:
        raise TooManyPositionsError(MOST_POSITIONS)
    choices = list(scoring.covers if isinstance(scoring, Cover) else rules.choices())
    index = {put: number for number, put in enumerate(choices)}

    def place(cell: Cell) -> int:
        return cell[0] * level.width + cell[1]

    data: PageData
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
            yield WORKING
            nodes[placement] = [score, tint(affected), {}]
            if placement:
                nodes[placement[:-1]][2][index[placement[-1]]] = nodes[placement]
        data = {"kind": "listing", "root": nodes[()]}
    best = []
    if with_help and outcome.solved and (counting := puzzle.design().tally):
        tally = yield from counting(level, outcome)
        for number in range(min(tally.found, _MOST_SOLUTIONS)):
            other = yield from replayed(puzzle, level, replace(outcome, plan=(yield from tally.plan(number))))
            best.append([index[put] for put in other.placement])
    return {
        "lifted": [rules.scene(puzzle, ()).lifted],
        "scoring": data,
        "count": rules.count(),
        "seeks": rules.seeks,
        "choices": [[place(cell), art.of(rules.look_of(puzzle, cell, symbol))] for cell, symbol in choices],
        "idle": {place(cell): art.of(rules.look_of(puzzle, cell, None)) for cell, _ in choices},
        "solutions": best,
    }
