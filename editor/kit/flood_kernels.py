"""The inner loops of `regions` and `distances`. Cells are numbered row by row, on a board with a rim."""

from editor.engine.kernels import DONE, MORE, Bytes, Ints, Longs, kernel

UNREACHED, CLOSED = -1, -2
CELL_BITS = 21  # a heap's item is a distance, and below that a cell
# Fields of `place`.
NEXT, COUNT = range(2)


def root(parents: Ints, label: int) -> int:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


def unite(parents: Ints, one: int, other: int) -> int:
    """The earlier label stays, so that regions are numbered in reading order."""
    one, other = root(parents, one), root(parents, other)
    parents[max(one, other)] = min(one, other)
    return min(one, other)


@kernel
def label(cells: Bytes, pitch: int, diagonals: int, labels: Ints, parents: Ints, place: Longs, budget: int) -> int:
    """Gives each cell the label of a neighbour before it, or a new one, and unites the labels that meet."""
    first, count = place[NEXT], place[COUNT]
    end = min(first + budget, len(cells) - pitch)
    for cell in range(first, end):
        if cells[cell]:
            own, other = labels[cell - 1], labels[cell - pitch]
            if diagonals and not other:
                own, other = own or labels[cell - pitch - 1], labels[cell - pitch + 1]
            if own and other and own != other:
                own = unite(parents, own, other)
            elif not (own or other):
                count += 1
                own = parents[count] = count
            labels[cell] = own or other
    place[NEXT], place[COUNT] = end, count
    return MORE if end < len(cells) - pitch else DONE


@kernel
def renumber(parents: Ints, place: Longs, budget: int) -> int:
    """Replaces each label's parent, which comes before it, with the number of its region."""
    first, count = place[NEXT], place[COUNT]
    end = min(first + budget, len(parents))
    for each in range(first, end):
        is_root = parents[each] == each
        count += is_root
        parents[each] = count if is_root else parents[parents[each]]
    place[NEXT], place[COUNT] = end, count
    return MORE if end < len(parents) else DONE


@kernel
def spread(steps: Longs, pitch: int, queue: Longs, place: Longs, budget: int) -> int:
    head, tail = place[NEXT], place[COUNT]
    while head < tail and budget > 0:
        cell = queue[head]
        for beside in (cell - pitch, cell + pitch, cell - 1, cell + 1):
            if steps[beside] == UNREACHED:
                steps[beside], queue[tail] = steps[cell] + 1, beside
                tail += 1
        head += 1
        budget -= 3
    place[NEXT], place[COUNT] = head, tail
    return MORE if head < tail else DONE


@kernel
def cheapest(totals: Longs, pitch: int, costs: Longs, heap: Longs, place: Longs, budget: int) -> int:
    """A cell costs the same from every side, so its first arrival is its cheapest."""
    size = place[COUNT]
    while size > 0 and budget > 0:
        cell, size = heap[0] & ((1 << CELL_BITS) - 1), size - 1
        last, hole, child = heap[size], 0, 1
        while child < size:
            child += child + 1 < size and heap[child + 1] < heap[child]
            if heap[child] >= last:
                break
            heap[hole], hole, child = heap[child], child, 2 * child + 1
        heap[hole] = last
        for beside in (cell - pitch, cell + pitch, cell - 1, cell + 1):
            if totals[beside] == UNREACHED:
                totals[beside] = total = totals[cell] + costs[beside]
                item, hole, size = total << CELL_BITS | beside, size, size + 1
                while hole > 0 and heap[(hole - 1) >> 1] > item:
                    heap[hole], hole = heap[(hole - 1) >> 1], (hole - 1) >> 1
                heap[hole] = item
        budget -= 10
    place[COUNT] = size
    return MORE if size > 0 else DONE
