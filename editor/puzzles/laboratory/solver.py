"""The best walls, exactly, and how many placements are as good.

The flood is followed wave by wave, and at each cell that it is about to enter the search either builds a wall or lets
it in. A branch ends when too few cells are left to match the best, or when the flood has closed round one of its walls,
which then holds nothing back. Once the walls in hand can stop a whole wave, nothing later can do better.

What is found is a dam: walls that each stand between the flood and a clean cell. Any left over go on flooded cells.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from editor.engine import kernels as engine
from editor.engine.jobs import Anytime, Progress
from editor.kit.bitboards import Bitboard
from editor.kit.placements.search import Best
from editor.model.level import WALL
from editor.model.outcome import Placement

_AT_ONCE = 256


class _Dam(NamedTuple):
    walls: int
    room: int  # where the spare walls may go


def best_walls(board: Bitboard, empty: int, viruses: int, count: int, fixed: Placement) -> Anytime[Best, Best | None]:
    def best(score: int, dams: list[_Dam]) -> Best:
        def listed() -> Iterator[Placement]:
            for walls, room in dams:
                for spare in combinations(board.cells(room), count - walls.bit_count()):
                    yield (*fixed, *((cell, WALL) for cell in (*board.cells(walls), *spare)))

        return Best(score, sum(comb(room.bit_count(), count - walls.bit_count()) for walls, room in dams), listed)

    if empty.bit_count() < count:
        return None
    wave, pitch = board.beside(viruses) & empty, board.pitch
    if wave.bit_count() <= count:  # nothing is flooded, so the spare walls take up clean cells
        return best(empty.bit_count() - count, [_Dam(wave, empty ^ wave)])
    most_dams = engine.MEMORY_BUDGET // (200 + empty.bit_length() // 3)
    score, dams, so_far, work = -1, list[_Dam](), None, 0
    # The cells beyond the wave; the wave; those of its cells that may yet get a wall; the walls; those in hand.
    stack = [(empty ^ wave, wave, wave, 0, count)]
    while stack:
        beyond, wave, undecided, walls, left = stack.pop()
        if (work := work + 1) % _AT_ONCE == 0:
            yield Progress(engine.SEARCHING.message, None, so_far)
        while beyond.bit_count() >= score:
            guarding = beyond << 1 | beyond >> 1 | beyond << pitch | beyond >> pitch
            if walls & guarding != walls:
                break
            if not (undecided := undecided & guarding if left else 0):
                if not wave & guarding:
                    if beyond.bit_count() > score:
                        score, dams = beyond.bit_count(), []
                    dams.append(_Dam(walls, empty ^ beyond ^ walls))
                    so_far = so_far if len(dams) > 1 else best(score, dams[:])
                    if len(dams) > most_dams:
                        raise MemoryError
                    break
                undecided = wave = (wave << 1 | wave >> 1 | wave << pitch | wave >> pitch) & beyond
                beyond ^= wave
            elif wave & guarding == undecided and undecided.bit_count() <= left:
                walls, wave, undecided = walls | undecided, 0, 0
            else:
                bit = undecided & -undecided
                undecided ^= bit
                stack.append((beyond, wave ^ bit, undecided, walls | bit, left - 1))
    return best(score, dams)
