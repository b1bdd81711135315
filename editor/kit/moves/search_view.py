"""The general search made visible: the least cost at which the player's piece reaches each cell."""

import numpy as np

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.moves.search import explore, replay
from editor.kit.moves.stage import Stage
from editor.kit.parts import SearchView
from editor.kit.tables import Table, view_of
from editor.model.messages import joined, msg
from editor.model.outcome import Outcome

MOST_STATES = 300_000


def search_view(stage: Stage, outcome: Outcome) -> Job[SearchView]:
    rules, level = stage.rules, stage.rules.level
    found = yield from explore(rules, rules.start(), most_states=MOST_STATES)
    least = msg("The least cost of each cell")
    pages = {str(least): Table(least, np.full(level.shape, -1, np.int64))}
    links = sorted((link for link in found.links.values() if link.cost <= found.settled), key=lambda link: link.cost)
    for work, link in enumerate(links, 1):
        for title in filter(None, (least, rules.page(link.state))):
            if (name := str(title)) not in pages:
                pages[name] = Table(title, np.full(level.shape, -1, np.int64))
            for cell in filter(level.holds, rules.player(link.state)):
                if pages[name].values[cell] < 0:
                    pages[name].values[cell] = rules.start_cost() + link.cost
        if work % 1024 == 0:
            yield SEARCHING
    caption = msg("Each figure is the least cost at which the search reached that cell. It ends at the first win.")
    if not found.whole:
        note = msg("The board has too many positions to list: the figures stop at {cost:,}.", cost=found.settled)
        caption = joined((caption, note))
    trail = replay(rules, outcome.moves) if outcome.plan is not None else ()
    best = level.mask_of(cell for state in trail for cell in rules.player(state))
    if best.any():
        caption = joined((caption, msg("The best solution is tinted.")))
    return (yield from view_of(stage.puzzle.pieces, level, [*pages.values(), *rules.tables()], caption, best))
