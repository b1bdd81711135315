"""Counting the shortest winning sequences of tilts.

A bounded round of the solver holds every pair that a shortest win passes through, layer by layer.
Going back through the layers keeps just those pairs, and the paths among them are the sequences.
"""

from itertools import islice

import numpy as np

from editor.engine.jobs import Job
from editor.kit.design_part import Tally
from editor.kit.paths import COUNTING, Paths, tally_of
from editor.model.directions import LETTERS
from editor.model.level import Level
from editor.model.outcome import Outcome
from editor.puzzles.candies.solver import Box

WON, LOST = -1, -2
_PAIRS_AT_ONCE = 20_000


def tally(level: Level, outcome: Outcome) -> Job[Tally]:
    box, own = Box(level), outcome.moves
    yield from box.prepare()
    yield from box.round(len(own))
    # For each pair on a shortest win, the tilts that keep it on one, and where they lead.
    tilts: dict[int, list[tuple[str, int | None]]] = {}
    wanted = np.array([WON])
    for depth, layer in reversed(list(enumerate(islice(box.depths(), len(own))))):
        useful = []
        for start in range(layer.start, layer.stop, _PAIRS_AT_ONCE):
            yield COUNTING
            pairs = box.pairs[start : min(start + _PAIRS_AT_ONCE, layer.stop)]
            reds, blues = box.tilted(pairs)
            after = np.where(blues == box.hole, LOST, np.where(reds == box.hole, WON, reds << 16 | blues))
            good = wanted[np.searchsorted(wanted, after).clip(max=len(wanted) - 1)] == after
            for index in np.flatnonzero(good.any(axis=1)).tolist():
                useful.append(int(pairs[index]))
                ways = zip(LETTERS, after[index].tolist(), good[index].tolist(), strict=True)
                kept = [(letter, None if pair == WON else pair) for letter, pair, leads_on in ways if leads_on]
                tilts[useful[-1]] = sorted(kept, key=lambda way: way[0] != own[depth])
        wanted = np.unique(useful)
    return (yield from tally_of(Paths(box.red << 16 | box.blue, tilts.__getitem__)))
