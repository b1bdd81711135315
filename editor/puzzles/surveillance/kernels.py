"""The inner loops of the Surveillance search. `solver.py` explains the method.

Horizontal sight lines are `across` and vertical ones `down`. The lines that across line `a` crosses
are `crossed[first[a]:first[a + 1]]`; `crossing` and `down_first` list the same pairs from the other side.
"""

from editor.engine.kernels import DONE, MORE, Ints, Longs, kernel

FREE = -1
FAR = 1 << 30

# Fields of `place`.
CURSOR, COUNT, HEAD, TAIL, WAITING, PUSHES = range(6)
FIELDS = 6

STALE = 2


@kernel
def find_crossings(
    before: Longs,
    after: Longs,
    pitch: int,
    down_before: Longs,
    down_after: Longs,
    down_pitch: int,
    column_line: Longs,
    first: Ints,
    crossed: Ints,
    down_first: Ints,
    place: Longs,
    budget: int,
) -> int:
    """Walk the across lines from the top, keeping for each column the next down line that has not ended."""
    line, count = place[CURSOR], place[COUNT]
    while line < len(before) and budget > 0:
        row = before[line] // pitch
        start = before[line] - row * pitch + 1
        length = after[line] - before[line] - 1
        for column in range(start, start + length):
            here = column * down_pitch + row
            down = column_line[column]
            while down_after[down] <= here:
                down += 1
            column_line[column] = down
            # Written whether or not it crosses: a branch here is a coin toss, and costs more.
            crosses = down_before[down] < here
            crossed[count] = down
            down_first[down] += crosses
            count += crosses
        line += 1
        first[line] = count
        budget -= length + 1
    place[CURSOR], place[COUNT] = line, count
    return MORE if line < len(before) else DONE


@kernel
def reverse(first: Ints, crossed: Ints, down_first: Ints, crossing: Ints, place: Longs, budget: int) -> int:
    """`down_first` comes in holding the end of each list, and is counted down to its start."""
    line = place[CURSOR]
    while line > 0 and budget > 0:
        line -= 1
        for index in range(first[line], first[line + 1]):
            down = crossed[index]
            down_first[down] -= 1
            crossing[down_first[down]] = line
        budget -= first[line + 1] - first[line] + 1
    place[CURSOR] = line
    return MORE if line else DONE


@kernel
def relabel(
    down_first: Ints, crossing: Ints, partner: Ints, labels: Ints, queue: Ints, place: Longs, budget: int
) -> int:
    """Label each down line with how many pairs must be re-paired to free it, searching from the free ones."""
    head, tail = place[HEAD], place[TAIL]
    while head < tail and budget > 0:
        down = queue[head]
        head += 1
        for index in range(down_first[down], down_first[down + 1]):
            taken = partner[crossing[index]]
            if taken != FREE and labels[taken] == FAR:
                labels[taken] = labels[down] + 1
                queue[tail] = taken
                tail += 1
        budget -= down_first[down + 1] - down_first[down] + 1
    place[HEAD], place[TAIL] = head, tail
    return MORE if head < tail else DONE


@kernel
def push(
    first: Ints,
    crossed: Ints,
    partner: Ints,
    down_partner: Ints,
    labels: Ints,
    waiting: Ints,
    place: Longs,
    budget: int,
) -> int:
    """Each waiting across line takes its lowest-labelled crossing, and whoever had that one waits again."""
    cursor, count, pushes = place[CURSOR], place[WAITING], place[PUSHES]
    size = len(waiting)
    while count and pushes and budget > 0:
        line = waiting[cursor]
        cursor = cursor + 1 if cursor + 1 < size else 0
        count -= 1
        best, lowest, second = FREE, FAR, FAR
        for index in range(first[line], first[line + 1]):
            label = labels[crossed[index]]
            second = min(second, max(lowest, label))
            best = crossed[index] if label < lowest else best
            lowest = min(lowest, label)
        budget -= first[line + 1] - first[line] + 2
        if best == FREE:
            continue
        ousted = down_partner[best]
        partner[line], down_partner[best] = best, line
        labels[best] = second + 1 if second < size else FAR
        pushes -= 1
        if ousted != FREE:
            partner[ousted] = FREE
            end = cursor + count
            waiting[end if end < size else end - size] = ousted
            count += 1
    place[CURSOR], place[WAITING], place[PUSHES] = cursor, count, pushes
    if count == 0:
        return DONE
    return MORE if pushes else STALE
