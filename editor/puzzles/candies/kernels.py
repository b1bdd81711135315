"""The inner loops of the Two Candies search. `solver.py` explains the method.

Cells are numbered row by row, and directions are 0 to 3 for up, down, left and right.
`slides[cell * 4 + direction]` holds, in its low 16 bits, the cell where a lone candy stops, and above
them the number of its lane: the run of open cells that it slides along. A pair is `red << 16 | blue`.
"""

from editor.engine.kernels import DONE, MORE, Bytes, Ints, Longs, Words, kernel

WALL = ord("#")
CELL = 0xFFFF
NEVER = 1 << 29

# Fields of `place`.
CURSOR, HEAD, TAIL, LANES, DEPTH, LAYER_END, PRUNED, WINNER, SEEN_END = range(9)
FIELDS = 9

WON, FULL = 2, 3


def stride(direction: int, width: int) -> int:
    size = width if direction < 2 else 1
    return size if direction & 1 else -size


@kernel
def tabulate(grid: Bytes, width: int, hole: int, slides: Ints, place: Longs, budget: int) -> int:
    """Fill `slides`, a line of the board at a time: the columns, then the rows."""
    height = len(grid) // width
    while place[CURSOR] < width + height:
        if budget <= 0:
            return MORE
        line = place[CURSOR]
        if line < width:
            first, step, length, back = line, width, height, 0
        else:
            first, step, length, back = (line - width) * width, 1, width, 2
        lane = 0 if line == width else place[HEAD]
        # Walls come at random, so `closed` (all ones or zero) picks values with masks instead of branches.
        end, closed = 0, -1
        for index in range(length):
            cell = first + index * step
            end = cell if cell == hole else end ^ ((end ^ cell) & closed)
            opens, closed = closed, 0 - (grid[cell] == WALL)
            lane -= opens & ~closed
            slides[cell * 4 + back] = ((lane - 1) << 16 | end) & ~closed
        closed = -1
        for index in range(length - 1, -1, -1):
            cell = first + index * step
            end = cell if cell == hole else end ^ ((end ^ cell) & closed)
            closed = 0 - (grid[cell] == WALL)
            slides[cell * 4 + back + 1] = (slides[cell * 4 + back] & ~CELL | end) & ~closed
        place[HEAD] = lane
        place[LANES] = max(place[LANES], lane)
        place[CURSOR] += 1
        budget -= length
    return DONE


@kernel
def measure_back(
    slides: Ints, width: int, helped: int, tilts: Ints, lane_tilts: Ints, queue: Ints, place: Longs, budget: int
) -> int:
    """Search back from the hole for the tilts that red needs: alone, or `helped` by a blue wherever it suits.

    A lane is one tilt further than any lane that crosses it where red can stop. `queue` holds a lane as
    the index in `slides` of any of its cells, going up or left; `lane_tilts` is by `lane * 2 + axis`.
    """
    head, tail = place[HEAD], place[TAIL]
    while head < tail and budget > 0:
        entry = queue[head]
        head += 1
        axis = entry >> 1 & 1
        count = lane_tilts[(slides[entry] >> 16) * 2 + axis]
        step, leeway = (1, helped * width) if axis else (width, helped)
        cell, last = slides[entry] & CELL, slides[entry + 1] & CELL
        while cell <= last:
            tilts[cell] = min(tilts[cell], count)
            across = cell * 4 + 2 - axis * 2
            lane = (slides[across] >> 16) * 2 + 1 - axis
            to_end = min(cell - (slides[across] & CELL), (slides[across + 1] & CELL) - cell)
            found = (to_end <= leeway) & (lane_tilts[lane] == NEVER)
            lane_tilts[lane] -= found * (NEVER - count - 1)
            queue[tail] = across
            tail += found
            cell += step
            budget -= 2
    place[HEAD], place[TAIL] = head, tail
    return MORE if head < tail else DONE


def clear(page: Bytes) -> None:
    for index in range(len(page)):
        page[index] = 0


@kernel
def spread(
    slides: Ints,
    width: int,
    hole: int,
    at_least: Ints,
    falls: Ints,
    bound: int,
    pages: Ints,
    seen: Bytes,
    pairs: Words,
    links: Ints,
    place: Longs,
    budget: int,
) -> int:
    """Breadth-first search over pairs, leaving out those that cannot win within `bound` tilts.

    A link is `parent * 4 + direction`: the way to a pair, to the win, or to a tilt that drops blue.
    `falls` keeps the first such tilt for each cell that it leaves red on.

    After a tilt each candy is at its lane's end or right behind the other, so two lanes and a direction
    name a pair. `seen` has a page for each lane and direction of red's, with a bit for each lane of blue's.
    Pages are handed out and cleared as red gets there, so a small round touches little memory.
    """
    head, tail, lanes = place[HEAD], place[TAIL], place[LANES]
    depth, layer_end = place[DEPTH], place[LAYER_END]
    room, page_size = len(pairs) - 4, lanes // 8 + 1
    status = MORE
    while budget > 0 and status == MORE:
        if head == tail:
            status = DONE
            break
        if tail > room:
            status = FULL
            break
        if head == layer_end:
            depth += 1
            layer_end = tail
        red, blue = pairs[head] >> 16, pairs[head] & CELL
        first, last = 0, 4
        if head:
            first = (links[head] & 2) ^ 2
            last = first + 2
        for direction in range(first, last):
            red_slide, blue_slide = slides[red * 4 + direction], slides[blue * 4 + direction]
            new_red, new_blue, blue_lane = red_slide & CELL, blue_slide & CELL, blue_slide >> 16
            if new_blue == hole:
                falls[new_red] = min(falls[new_red], head * 4 + direction)
                continue
            if new_red == hole:
                place[WINNER] = head * 4 + direction
                status = WON
                break
            if new_red == new_blue:
                if (red > blue) == (direction & 1 == 1):
                    new_blue -= stride(direction, width)
                    blue_lane = lanes
                else:
                    new_red -= stride(direction, width)
            if depth + 1 + at_least[new_red] > bound:
                if at_least[new_red] != NEVER:
                    place[PRUNED] = min(place[PRUNED], depth + 1 + at_least[new_red])
                continue
            page = pages[(red_slide >> 16) * 4 + direction]
            if page < 0:
                page = place[SEEN_END]
                pages[(red_slide >> 16) * 4 + direction] = page
                place[SEEN_END] += page_size
                clear(seen[page : page + page_size])
                budget -= page_size >> 3
            byte, bit = page + (blue_lane >> 3), 1 << (blue_lane & 7)
            if not seen[byte] & bit:
                seen[byte] |= bit
                pairs[tail] = new_red << 16 | new_blue
                links[tail] = head * 4 + direction
                tail += 1
        head += 1
        budget -= 3
    place[HEAD], place[TAIL], place[DEPTH], place[LAYER_END] = head, tail, depth, layer_end
    return status
