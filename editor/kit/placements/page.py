"""A level of placements on an exported page: what scoring one needs."""

from dataclasses import replace
from functools import cache
from typing import Any

from editor.engine.jobs import Job
from editor.kit.page_data import MOST_POSITIONS, WORKING, PageArt, PageData, in_every_language
from editor.kit.placements.play import how_many, no_choice, why_lost
from editor.kit.placements.scoring import Cover, Spread, listing
from editor.kit.puzzle import Puzzle
from editor.kit.search import replayed
from editor.kit.vetting import words
from editor.model.level import EMPTY, Cell, Level
from editor.model.outcome import Outcome, Placement
from editor.model.scene import Tint

_MOST_SOLUTIONS = 100  # that hints choose among


def game(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[PageData | None]:
    rules = puzzle.definition(level)
    scoring = rules.scoring() or (yield from listing(rules, MOST_POSITIONS))
    if scoring is None:
        return None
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
    best = [[index[put] for put in outcome.placement]] if with_help and outcome.solved else []
    if best and (counting := puzzle.design().tally):
        tally = yield from counting(level, outcome)
        for number in range(min(tally.found, _MOST_SOLUTIONS)):
            other = yield from replayed(puzzle, level, replace(outcome, plan=(yield from tally.plan(number))))
            best.append([index[put] for put in other.placement])
    return {
        "lifted": rules.scene(puzzle, ()).lifted,
        "scoring": data,
        "count": rules.count(),
        "seeks": rules.seeks,
        "choices": [[place(cell), art.of(rules.look_of(puzzle, cell, symbol))] for cell, symbol in choices],
        "idle": {place(cell): art.of(rules.look_of(puzzle, cell, None)) for cell, _ in choices},
        "solutions": best,
        "names": [in_every_language(rules.name_of(puzzle, choices[number])) for number in best[0]] if best else [],
        "hasGoal": rules.has_goal,
        "filled": (~level.mask(EMPTY)).ravel().nonzero()[0].tolist(),
        "howToPlay": in_every_language(words(rules.how_to_play)),
        "howMany": in_every_language(how_many(rules, "{placed}", data.get("most") or rules.count())),
        "noChoice": [in_every_language(no_choice(rules, is_empty)) for is_empty in (False, True)],
        "whyLost": [in_every_language(why_lost(rules, is_short)) for is_short in (False, True)],
    }
