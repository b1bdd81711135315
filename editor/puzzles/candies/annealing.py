"""A fast hunt for small Two Candies levels: simulated annealing with a search of its own.

A step toggles a wall, toggles two neighbouring cells or moves a piece, mends the table of stops along
the lanes that changed, and searches the pairs. A step that loses tilts is kept by chance, the more rarely
the more it loses and the later it comes in a cycle of cooling.

Two chains run on two threads whatever the machine, and never exchange anything. Of their records the
better wins, or the one found in fewer steps, so that the result does not depend on timing.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from editor.engine.jobs import Deadline, Progress
from editor.engine.kernels import SEARCHING, Runner
from editor.kit.design_part import Brief, Find, Hunt
from editor.model.level import EMPTY, WALL, Level
from editor.puzzles.candies import annealing_kernels as kernels
from editor.puzzles.candies.rules import BLUE, HOLE, RED

# Counting a wall all round. Past this a single step takes too long, and the table of pairs too much memory.
MOST_CELLS = 34 * 34

_PIECES = (RED, BLUE, HOLE)
_STEPS_A_CYCLE = 400_000
# The typical loss that is let through, in 1/1024ths of the tilts, in a box of 10 × 10. Larger boxes run colder.
_HOT, _COLD = 42, 22
_SECONDS_A_TURN = 0.015
_DROPS = np.array([round(-1024 * math.log((n + 0.5) / kernels.DROPS)) for n in range(kernels.DROPS)], np.int32)


class Chain:
    def __init__(self, brief: Brief, start: Level, rng: Random, steps: int) -> None:
        self._start, self._width = start, start.width + 2
        walls = np.pad(start.mask(WALL), 1, constant_values=True).astype(np.uint8).reshape(-1)
        free = np.pad(~brief.fixed, 1).astype(np.uint8).reshape(-1)
        self._best_walls = walls.copy()
        self.place = place = np.zeros(kernels.FIELDS, np.int64)
        for index, piece in enumerate(_PIECES):
            row, column = start.find(piece)
            place[index] = (row + 1) * self._width + column + 1
        place[kernels.RANDOM], place[kernels.LAST_STEP] = rng.randrange(1, 2**32), min(steps, 2**62)
        place[kernels.TARGET], place[kernels.JOINED] = brief.target or 0, brief.fresh
        place[kernels.CYCLE] = _STEPS_A_CYCLE
        cells = max(100, brief.fixed.size)
        place[kernels.HOT], place[kernels.COLD] = _HOT * 100 // cells, _COLD * 100 // cells
        board = (walls, self._width, free, np.flatnonzero(free).astype(np.int32), _DROPS, self._best_walls)
        pairs = walls.size**2
        scratch = (np.zeros(4 * walls.size, np.int32), np.zeros(pairs, np.uint8), np.empty(pairs + 3, np.int32))
        self._job = Runner().run(kernels.anneal, *board, *scratch, place)
        self.progress: Progress | None = SEARCHING  # None once it has ended

    def take_turn(self) -> None:
        turn = Deadline(_SECONDS_A_TURN)
        while self.progress is not None and not turn.passed:
            self.progress = next(self._job, None)

    @property
    def rank(self) -> tuple[int, int]:
        return int(self.place[kernels.BEST_MERIT]), -int(self.place[kernels.BEST_STEP])

    def find(self) -> Find:
        grid = np.where(self._best_walls, ord(WALL), ord(EMPTY)).astype(np.uint8)
        grid[self.place[kernels.BEST_RED : kernels.BEST_HOLE + 1]] = [ord(piece) for piece in _PIECES]
        return Find(self._start.with_grid(grid.reshape(-1, self._width)[1:-1, 1:-1]), int(self.place[kernels.BEST]))


def hunt(brief: Brief, starts: tuple[Level, Level], rng: Random) -> Hunt:
    steps = 2**63 if brief.steps is None else brief.steps
    chains = [Chain(brief, starts[0], rng, (steps + 1) // 2), Chain(brief, starts[1], rng, steps // 2)]
    find, shown = None, None
    with ThreadPoolExecutor(1, "annealing") as pool:
        while any(chain.progress for chain in chains):
            other = pool.submit(chains[1].take_turn)
            chains[0].take_turn()
            other.result()
            leader = max(chains, key=lambda chain: chain.rank)
            if leader.place[kernels.BEST] and (leader, leader.rank) != shown:
                find, shown = leader.find(), (leader, leader.rank)
            if find is not None and find.best == brief.target:
                # The other chain can still win, by getting there in fewer steps.
                for chain in chains:
                    chain.place[kernels.LAST_STEP] = min(chain.place[kernels.LAST_STEP], -leader.rank[1])
            done = sum(int(chain.place[kernels.STEP]) for chain in chains)
            message = (chains[0].progress or chains[1].progress or SEARCHING).message
            yield Progress(message, done / steps if brief.steps else None, find)
    return find
