"""The inner loops of the hunt for Two Candies levels. `annealing.py` explains the method.

Cells are numbered row by row on a board with a wall all round, and `walls` is 1 in a wall.
`stops[direction * len(walls) + cell]` is where a lone candy stops, for up, down, left and right.
All arithmetic is on whole numbers below 2⁶³, so that plain and compiled runs take the very same steps.
"""

from editor.engine.kernels import DONE, MORE, Bytes, Ints, Longs, kernel

# Fields of `place`. The pieces come first, and the record's follow in the same order.
RED, BLUE, HOLE, BEST_RED, BEST_BLUE, BEST_HOLE, BEST, BEST_MERIT, BEST_STEP = range(9)
RANDOM, STEP, LAST_STEP, MERIT, TARGET, JOINED, CYCLE, HOT, COLD, WORK = range(9, 19)
FIELDS = 19

CELL_BITS = 11
CELL = (1 << CELL_BITS) - 1
# `drops` holds this many quantiles of the exponential distribution; they and the temperatures are in 1/1024ths.
DROPS = 1024


def draw(place: Longs, below: int) -> int:
    """Marsaglia's 32-bit xorshift."""
    bits = place[RANDOM]
    bits ^= bits << 13 & 0xFFFFFFFF
    bits ^= bits >> 17
    bits ^= bits << 5 & 0xFFFFFFFF
    place[RANDOM] = bits
    number: int = bits * below >> 32
    return number


def lay_lane(walls: Bytes, stops: Ints, hole: int, cell: int, step: int, back: int) -> None:
    """Work out the stops both ways along the lane of an open cell. `back` is the offset of the first direction."""
    while not walls[cell - step]:
        cell -= step
    end = cell
    while not walls[cell]:
        if cell == hole:
            end = cell
        stops[back + cell] = end
        cell += step
    cell -= step
    end, forth = cell, back + len(walls)
    while not walls[cell]:
        if cell == hole:
            end = cell
        stops[forth + cell] = end
        cell -= step


def lay_around(walls: Bytes, stops: Ints, width: int, hole: int, cell: int) -> None:
    """Bring `stops` up to date after a change in one cell."""
    for axis in range(2):
        step, back = (1, 2 * len(walls)) if axis else (width, 0)
        if not walls[cell]:
            lay_lane(walls, stops, hole, cell, step, back)
            continue
        if not walls[cell - step]:
            lay_lane(walls, stops, hole, cell - step, step, back)
        if not walls[cell + step]:
            lay_lane(walls, stops, hole, cell + step, step, back)


def fewest_tilts(stops: Ints, width: int, seen: Bytes, queue: Ints, place: Longs) -> int:
    """Breadth first; 0 if there is no win. An entry of the queue is a pair and the axis to tilt it along."""
    cells, hole = len(stops) >> 2, place[HOLE]
    queue[0] = (place[RED] << CELL_BITS | place[BLUE]) << 1
    queue[1] = queue[0] | 1
    head, tail, layer_end, depth, fewest = 0, 2, 2, 1, 0
    while head < tail and not fewest:
        if head == layer_end:
            depth += 1
            layer_end = tail
        entry = queue[head]
        head += 1
        axis, blue, red = entry & 1, entry >> 1 & CELL, entry >> CELL_BITS + 1
        step = 1 if axis else width
        for forth in range(2):
            table = (axis * 2 + forth) * cells
            new_red, new_blue = stops[table + red], stops[table + blue]
            if new_blue == hole:
                continue
            if new_red == hole:
                fewest = depth
                break
            if new_red == new_blue:
                behind = new_red - step if forth else new_red + step
                if (red > blue) == (forth == 1):
                    new_blue = behind
                else:
                    new_red = behind
            # Written whether it is new or not: a branch here is one that the processor cannot predict.
            queue[tail] = (new_red << CELL_BITS | new_blue) << 1 | axis ^ 1
            tail += 1 - seen[new_red * cells + new_blue]
            seen[new_red * cells + new_blue] = 1
    for index in range(2, tail):
        seen[(queue[index] >> CELL_BITS + 1) * cells + (queue[index] >> 1 & CELL)] = 0
    place[WORK] += head
    return fewest


def candies_can_meet(walls: Bytes, width: int, seen: Bytes, queue: Ints, place: Longs) -> bool:
    queue[0], seen[place[RED]] = place[RED], 1
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        for beside in (cell - width, cell + width, cell - 1, cell + 1):
            if not walls[beside] and not seen[beside]:
                seen[beside] = 1
                queue[tail] = beside
                tail += 1
    met: bool = seen[place[BLUE]] == 1
    for index in range(tail):
        seen[queue[index]] = 0
    return met


def holds_piece(place: Longs, cell: int) -> bool:
    held: bool = cell == place[RED] or cell == place[BLUE] or cell == place[HOLE]
    return held


def toggle(walls: Bytes, stops: Ints, width: int, place: Longs, cell: int) -> None:
    if cell:
        walls[cell] ^= 1
        lay_around(walls, stops, width, place[HOLE], cell)


def move(walls: Bytes, stops: Ints, width: int, place: Longs, piece: int, cell: int) -> None:
    before, place[piece] = place[piece], cell
    if piece == HOLE and cell != before:
        lay_around(walls, stops, width, cell, before)
        lay_around(walls, stops, width, cell, cell)


@kernel
def anneal(
    walls: Bytes,
    width: int,
    free: Bytes,
    choices: Ints,
    drops: Ints,
    best_walls: Bytes,
    stops: Ints,
    seen: Bytes,
    queue: Ints,
    place: Longs,
    budget: int,
) -> int:
    """Try changes to the `free` cells, which `choices` lists, until LAST_STEP or a board that meets TARGET."""
    if place[STEP] == 0:
        for cell in range(len(walls)):
            if not walls[cell]:
                lay_around(walls, stops, width, place[HOLE], cell)
    place[WORK] = 0
    while place[STEP] < place[LAST_STEP] and not 0 < place[TARGET] == place[BEST]:
        if place[WORK] >= budget:
            return MORE
        place[WORK] += 8
        place[STEP] += 1

        # A change toggles up to two cells (0 for none), and may move a piece.
        first, second, piece, kind = choices[draw(place, len(choices))], 0, RED, draw(place, 16)
        origin = destination = place[RED]
        if place[STEP] == 1:
            first = 0
        elif holds_piece(place, first):
            continue
        elif kind < 3:
            piece = kind
            origin, destination = place[piece], first
            if not free[origin]:
                continue
            if not walls[first]:
                first = 0
        elif kind < 9:
            second = first + (draw(place, 3) - 1) * width + draw(place, 3) - 1
            if second == first or not free[second] or holds_piece(place, second):
                second = 0
        toggle(walls, stops, width, place, first)
        toggle(walls, stops, width, place, second)
        move(walls, stops, width, place, piece, destination)

        tilts = fewest_tilts(stops, width, seen, queue, place)
        # In sixteenths of a tilt. Overshooting a target by some factor is as bad as falling short by it.
        target = place[TARGET]
        merit = max(1, 16 * target * target // tilts) if 0 < target < tilts else 16 * tilts
        heat = place[HOT] - (place[HOT] - place[COLD]) * (place[STEP] % place[CYCLE]) // place[CYCLE]
        drop = (place[MERIT] + 16 * 8) * heat * drops[draw(place, DROPS)] >> 20
        if merit < place[MERIT] - drop or (tilts == 0 and place[MERIT] > 0):
            move(walls, stops, width, place, piece, origin)
            toggle(walls, stops, width, place, second)
            toggle(walls, stops, width, place, first)
            continue
        place[MERIT] = merit
        if merit > place[BEST_MERIT] and (not place[JOINED] or candies_can_meet(walls, width, seen, queue, place)):
            place[BEST], place[BEST_MERIT], place[BEST_STEP] = tilts, merit, place[STEP]
            for index in range(3):
                place[BEST_RED + index] = place[index]
            for cell in range(len(walls)):
                best_walls[cell] = walls[cell]
    return DONE
