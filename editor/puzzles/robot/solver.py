"""The fewest moves, exactly: a breadth-first search that moves a whole layer at once, as bitboards.

A position is the bit of the robot's top or left cell, on one board for lying along a row and one for a column.
It can turn exactly where a 2 × 2 block is free, from either of its two rows into either of its two columns.
Every move can be undone, so knowing each position's distance modulo 3 is enough to find the way back.
"""

from collections.abc import Callable
from typing import Any

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.bitboards import Bitboard
from editor.kit.rules import Moves
from editor.model.level import WALL, Cell, Mask


def steer(rules: Moves[Any], start: Any, finish: str) -> Job[str | Mask]:
    board = Bitboard(rules.level)
    pitch, goal = board.pitch, board.holding(finish)
    free = board.holding("".join(set(rules.level.symbols.decode()) - {WALL}))
    fits = free & free >> 1, free & free >> pitch
    blocks, goals = fits[0] & fits[0] >> pitch, (goal | goal >> 1, goal | goal >> pitch)
    flat, upright = (0, board.of(start[:1])) if _is_upright(start) else (board.of(start[:1]), 0)
    (new_flat, new_upright), thirds, distance = fits, [[0, 0], [0, 0], [0, 0]], 0
    while flat | upright:
        new_flat, new_upright = new_flat ^ flat, new_upright ^ upright
        thirds[distance % 3][0] |= flat
        thirds[distance % 3][1] |= upright
        for axis, arrived in enumerate((flat & goals[0], upright & goals[1])):
            for row, column in board.cells(arrived):
                end = start._replace(first=(row, column), second=(row + axis, column + 1 - axis))
                return (yield from _way_back(rules, end, distance, _lookup(board, thirds)))
        from_flat, from_upright = (flat | flat >> pitch) & blocks, (upright | upright >> 1) & blocks
        flat = (board.beside(flat) | from_upright | from_upright << pitch) & new_flat
        upright = (board.beside(upright) | from_flat | from_flat << 1) & new_upright
        distance += 1
        if distance % 32 == 0:
            yield SEARCHING
    flat, upright = fits[0] ^ new_flat, fits[1] ^ new_upright
    return board.mask(flat | flat << 1 | upright | upright << pitch)


def _is_upright(state: tuple[Cell, Cell]) -> bool:
    return state[0][1] == state[1][1]


def _lookup(board: Bitboard, thirds: list[list[int]]) -> Callable[[Any, int], bool]:
    masks = [[board.mask(bits) for bits in third] for third in thirds]
    return lambda state, distance: masks[distance % 3][_is_upright(state)].item(state[0])


def _way_back(rules: Moves[Any], state: Any, distance: int, is_at: Callable[[Any, int], bool]) -> Job[str]:
    keys = []
    for earlier in reversed(range(distance)):
        before = next(other for key in rules.moves if (other := rules.move(state, key)) and is_at(other, earlier))
        keys.append(next(key for key in rules.moves if rules.move(before, key) == state))
        state = before
        if earlier % 256 == 255:
            yield SEARCHING
    return "".join(reversed(keys))
