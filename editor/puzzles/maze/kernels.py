"""The inner loops of the Maze search. `solver.py` explains the method.

Cells are numbered row by row on a board with a rim. Each holds IS_WALL and the fewest walls broken on any arrival
so far, which is 0 on the rim. An entry is `cell << 6 | broken << 2 | direction`, with directions as in "UDLR".
"""

from editor.engine.kernels import DONE, MORE, Bytes, Ints, Longs, kernel

FEWEST, IS_WALL, CELL_SHIFT = 15, 16, 6
ARRIVED = 2
# Fields of `place`.
NOW, LATER, FLIPPED, CELL, BROKEN, LENGTH = range(6)
FIELDS = 6
_LETTERS = int.from_bytes(b"UDLR", "little")


@kernel
def search(cells: Bytes, pitch: int, goal: int, ways: Bytes, stacks: Ints, place: Longs, budget: int) -> int:
    """The halves of `stacks` take turns to hold the entries with the present number of detours, and with one more."""
    half, size = len(stacks) // 2, len(cells)
    goal_row, goal_column = goal // pitch, goal % pitch
    base = half * place[FLIPPED]
    now, later = base + place[NOW], half - base + place[LATER]
    while budget > 0:
        if now == base:
            base = half - base
            now, later = later, half - base
            if now == base:
                return DONE
        now -= 1
        budget -= 1
        entry = stacks[now]
        cell, broken = entry >> CELL_SHIFT, entry >> 2 & FEWEST
        if broken >= cells[cell] & FEWEST:
            continue
        cells[cell] = cells[cell] & IS_WALL | broken
        ways[broken * size + cell] = entry & 3
        if cell == goal:
            place[CELL], place[BROKEN] = cell, broken
            return ARRIVED
        row = cell // pitch
        down, right = goal_row - row, goal_column - (cell - row * pitch)
        # What is pushed last is tried first: the axis with further to go, which keeps both open for longest.
        last_axis = 2 * (abs(down) > abs(right))
        for turn in range(4):
            direction = turn ^ last_axis
            sign = (direction & 1) * 2 - 1
            beside = cell + (sign if direction & 2 else sign * pitch)
            more = broken + (cells[beside] >> 4)
            # Written in any case and kept only if wanted, since walls come at random and a branch would miss.
            wanted, nearer = more < cells[beside] & FEWEST, (right if direction & 2 else down) * sign > 0
            stacks[now if nearer else later] = beside << CELL_SHIFT | more << 2 | direction
            now += wanted & nearer
            later += wanted & (not nearer)
        budget -= 4
    place[NOW], place[LATER], place[FLIPPED] = now - base, later - (half - base), base // half
    return MORE


@kernel
def walk_back(cells: Bytes, pitch: int, start: int, ways: Bytes, letters: Bytes, place: Longs, budget: int) -> int:
    cell, broken, length = place[CELL], place[BROKEN], place[LENGTH]
    while cell != start and budget > 0:
        direction = int(ways[broken * len(cells) + cell])
        letters[length] = _LETTERS >> 8 * direction & 255
        broken -= cells[cell] >> 4
        cell -= ((direction & 1) * 2 - 1) * (1 if direction & 2 else pitch)
        length += 1
        budget -= 2
    place[CELL], place[BROKEN], place[LENGTH] = cell, broken, length
    return DONE if cell == start else MORE
