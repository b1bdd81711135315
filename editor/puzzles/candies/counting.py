"""Counting the shortest winning sequences of tilts.

A bounded round of the solver holds every pair that a shortest win passes through, layer by layer.
Going back through the layers keeps just those pairs, and the paths among them are the sequences.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from editor.engine.jobs import Job
from editor.kit.design_part import Tally
from editor.kit.paths import COUNTING, Paths
from editor.model.directions import LETTERS
from editor.model.level import Level
from editor.model.outcome import Outcome
from editor.puzzles.candies import kernels
from editor.puzzles.candies.solver import Box

Pairs = NDArray[np.int64]
WON, LOST = -1, -2
_PAIRS_AT_ONCE = 20_000


def tally(level: Level, outcome: Outcome) -> Job[Tally]:
    box, own = Box(level), outcome.moves
    yield from box.prepare()
    yield from box.round(len(own))
    ends = [0, 1]
    while len(ends) <= len(own):
        ends.append(int(box.links[1 : box.count].searchsorted(np.int32(ends[-1] * 4))) + 1)

    # For each pair on a shortest win, the tilts that keep it on one, and where they lead.
    tilts: dict[int, list[tuple[str, int | None]]] = {}
    wanted = np.array([WON])
    for depth in reversed(range(len(own))):
        useful = []
        for start in range(ends[depth], ends[depth + 1], _PAIRS_AT_ONCE):
            yield COUNTING
            pairs = box.pairs[start : min(start + _PAIRS_AT_ONCE, ends[depth + 1])].astype(np.int64)
            after = _tilted(box, pairs)
            good = wanted[np.searchsorted(wanted, after).clip(max=len(wanted) - 1)] == after
            for index in np.flatnonzero(good.any(axis=1)).tolist():
                useful.append(int(pairs[index]))
                ways = zip(LETTERS, after[index].tolist(), good[index].tolist(), strict=True)
                kept = [(letter, None if pair == WON else pair) for letter, pair, leads_on in ways if leads_on]
                tilts[useful[-1]] = sorted(kept, key=lambda way: way[0] != own[depth])
        wanted = np.unique(useful)

    def onward(pair: int) -> Iterator[tuple[str, int | None]]:
        return iter(tilts[pair])

    paths = Paths(box.red << 16 | box.blue, onward)

    def moves(index: int) -> Job[str]:
        return "".join((yield from paths.path(index)))

    return Tally((yield from paths.count()), True, moves)


def _tilted(box: Box, pairs: Pairs) -> Pairs:
    """For each pair and each direction: the next pair, WON or LOST."""
    slides = box.slides.reshape(-1, 4)
    red, blue = pairs >> 16, pairs & kernels.CELL
    new_red, new_blue = (slides[candy].astype(np.int64) & kernels.CELL for candy in (red, blue))
    strides = np.array([kernels.stride(direction, box.level.width) for direction in range(4)])
    met, red_leads = new_red == new_blue, (red > blue)[:, None] == (strides > 0)
    after = (new_red - strides * (met & ~red_leads)) << 16 | (new_blue - strides * (met & red_leads))
    return np.where(new_blue == box.hole, LOST, np.where(new_red == box.hole, WON, after))
