"""The inner loops of the Fire Escape search. Cells are numbered row by row, on a board with a rim."""

from editor.engine.kernels import DONE, MORE, Bytes, Ints, Longs, kernel

NEVER = 1 << 30
UNSEEN, OUTSIDE = 4, 5  # a cell that has been reached holds the direction that entered it
ESCAPED = 2
# Fields of `place`.
HEAD, TAIL, MINUTE_END, MINUTE = range(4)


@kernel
def spread(minutes: Ints, pitch: int, queue: Ints, place: Longs, budget: int) -> int:
    head, tail = place[HEAD], place[TAIL]
    while head < tail and budget > 0:
        cell = queue[head]
        minute = minutes[cell] + 1
        for step in (-pitch, pitch, -1, 1):
            # Written in any case and kept only if new, since walls come at random and a branch would miss.
            known = minutes[cell + step]
            minutes[cell + step] = min(known, minute)
            queue[tail] = cell + step
            tail += known == NEVER
        head += 1
        budget -= 3
    place[HEAD], place[TAIL] = head, tail
    return MORE if head < tail else DONE


@kernel
def run(burns: Ints, pitch: int, ways: Bytes, queue: Ints, place: Longs, budget: int) -> int:
    """The cell outside that the runner steps onto is left at the queue's tail."""
    head, tail, minute_end, minute = place[HEAD], place[TAIL], place[MINUTE_END], place[MINUTE]
    while head < tail and budget > 0:
        if head == minute_end:
            minute_end, minute = tail, minute + 1
        cell = queue[head]
        for direction in range(4):
            beside = cell + ((direction & 1) * 2 - 1) * (1 if direction & 2 else pitch)
            way, queue[tail] = ways[beside], beside
            if way == OUTSIDE:
                ways[beside], place[TAIL] = direction, tail
                return ESCAPED
            is_new = (way == UNSEEN) & (burns[beside] > minute + 1)
            ways[beside] = direction if is_new else way
            tail += is_new
        head += 1
        budget -= 4
    place[HEAD], place[TAIL], place[MINUTE_END], place[MINUTE] = head, tail, minute_end, minute
    return MORE if head < tail else DONE
