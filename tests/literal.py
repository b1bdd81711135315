"""The rules of Maze, Fire Escape, Ricochet, Long Robot, Laboratory and Cameras, solved by brute force.

Nothing here uses the product's code: these are what the solvers are held to. A board is a tuple of strings in
level-file symbols. Each puzzle's function returns (best, the number of different best solutions), or (None, 0).
Its `_replay` asserts that a solution obeys the rules, and returns the `best` that it achieves.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations, pairwise, product

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
TURNS = {
    "1": ("U", "R", "D", "L"),
    "2": ("UD", "LR"),
    "3": ("UR", "RD", "DL", "LU"),
    "4": ("URD", "RDL", "DLU", "LUR"),
    "5": ("URDL",),
}


def cells_of(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols]


def inside(rows, cell):
    return 0 <= cell[0] < len(rows) and 0 <= cell[1] < len(rows[0])


def free(rows, cell):
    r, c = cell
    return 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != "#"


def ahead(cell, direction):
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]


@lru_cache(maxsize=2**12)
def neighbours(cell):
    return tuple(ahead(cell, direction) for direction in STEPS)


def fewest_moves(start, following, arrived):
    """(fewest moves, how many sequences of that many moves arrive). `following` gives one state for each move."""
    layer, seen, moves = Counter([start]), {start}, 0
    while layer:
        if ways := sum(count for state, count in layer.items() if arrived(state)):
            return moves, ways
        reached = Counter()
        for state, count in layer.items():
            for after in following(state):
                if after not in seen:
                    reached[after] += count
        seen.update(reached)
        layer, moves = reached, moves + 1
    return None, 0


def best_of(choose, scores):
    scores = list(scores)
    return (choose(scores), scores.count(choose(scores))) if scores else (None, 0)


def maze_ends(rows):
    (start,) = cells_of(rows, "S")
    (finish,) = [start] if len(rows) == len(rows[0]) == 1 else cells_of(rows, "F")
    return start, finish


def maze(rows, breaks):
    start, finish = maze_ends(rows)

    def following(state):
        cell, broken = state
        steps = [(near, broken + (not free(rows, near))) for near in neighbours(cell) if inside(rows, near)]
        return [(near, total) for near, total in steps if total <= breaks]

    steps, ways = fewest_moves((start, 0), following, lambda state: state[0] == finish)
    return (steps + 1, ways) if ways else (None, 0)


def maze_replay(rows, breaks, solution):
    walk = [tuple(cell) for cell in solution]
    assert walk, "no cells"
    assert (walk[0], walk[-1]) == maze_ends(rows), "not from the start to the finish"
    assert all(inside(rows, cell) for cell in walk), "leaves the board"
    assert all(after in neighbours(before) for before, after in pairwise(walk)), "not a step"
    assert len({cell for cell in walk if not free(rows, cell)}) <= breaks, "through too many walls"
    return len(walk)


def spread(rows, cells):
    """The cells, with those of their neighbours that are not walls."""
    return cells | {near for cell in cells for near in neighbours(cell) if free(rows, near)}


def on_edge(rows, cell):
    return any(not inside(rows, near) for near in neighbours(cell))


def fire(rows):
    """Follows every walk, even one that doubles back, for as many minutes as there are cells."""
    walks, burning = Counter(cells_of(rows, "J")), set(cells_of(rows, "F"))
    for minute in range(1, len(rows) * len(rows[0]) + 1):
        if ways := sum(count for cell, count in walks.items() if on_edge(rows, cell)):
            return minute, ways
        burning = spread(rows, burning)
        longer = Counter()
        for cell, count in walks.items():
            for near in neighbours(cell):
                if free(rows, near) and near not in burning:
                    longer[near] += count
        if not longer:
            break
        walks = longer
    return None, 0


def fire_replay(rows, solution):
    walk, burning = [tuple(cell) for cell in solution], set(cells_of(rows, "F"))
    assert walk[:1] == cells_of(rows, "J"), "not from the runner's cell"
    for before, after in pairwise(walk):
        burning = spread(rows, burning)
        assert after in neighbours(before), "not a step"
        assert free(rows, after), "into a wall or off the board"
        assert after not in burning, "into the fire"
    assert on_edge(rows, walk[-1]), "does not end on the edge"
    return len(walk)


def slide(rows, cell, direction):
    while free(rows, ahead(cell, direction)):
        cell = ahead(cell, direction)
    return cell


def ricochet(rows):
    (start,), (goal,) = cells_of(rows, "R"), cells_of(rows, "G")
    return fewest_moves(start, lambda cell: [slide(rows, cell, way) for way in STEPS], lambda cell: cell == goal)


def ricochet_replay(rows, solution):
    (cell,), (goal,) = cells_of(rows, "R"), cells_of(rows, "G")
    for direction in solution:
        assert direction in STEPS, "not a direction"
        cell = slide(rows, cell, direction)
    assert cell == goal, "does not come to rest on the goal"
    return len(solution)


def robot_moves(rows, pair):
    """The pairs one move away. A pair is a frozenset, as the robot has no front."""
    first, second = pair
    shifted = [frozenset(ahead(cell, direction) for cell in pair) for direction in STEPS]
    moves = [after for after in shifted if all(free(rows, cell) for cell in after)]
    for pivot, end in ((first, second), (second, first)):
        for direction in "UD" if first[0] == second[0] else "LR":
            into, swept = ahead(pivot, direction), ahead(end, direction)
            if free(rows, into) and free(rows, swept):
                moves.append(frozenset((pivot, into)))
    return moves


def robot(rows):
    (finish,) = cells_of(rows, "F")
    return fewest_moves(frozenset(cells_of(rows, "R")), lambda pair: robot_moves(rows, pair), lambda p: finish in p)


def robot_replay(rows, solution):
    (finish,) = cells_of(rows, "F")
    pairs = [frozenset((tuple(first), tuple(second))) for first, second in solution]
    assert pairs[:1] == [frozenset(cells_of(rows, "R"))], "not from the robot's cells"
    assert all(after in robot_moves(rows, before) for before, after in pairwise(pairs)), "not a move"
    assert finish in pairs[-1], "does not end on the finish"
    return len(pairs) - 1


def clean_cells(empty, viruses, new_walls):
    clean, infected = set(empty) - set(new_walls), list(viruses)
    while infected:
        for near in neighbours(infected.pop()):
            if near in clean:
                clean.remove(near)
                infected.append(near)
    return len(clean)


def laboratory(rows, walls):
    empty, viruses = cells_of(rows, "."), cells_of(rows, "V")
    return best_of(max, (clean_cells(empty, viruses, chosen) for chosen in combinations(empty, walls)))


def laboratory_replay(rows, walls, solution):
    chosen = [tuple(cell) for cell in solution]
    assert len(chosen) == len(set(chosen)) == walls, "not exactly that many walls"
    assert set(chosen) <= set(cells_of(rows, ".")), "a wall on a cell that is not empty"
    return clean_cells(cells_of(rows, "."), cells_of(rows, "V"), chosen)


def sight(rows, camera, directions):
    seen = set()
    for direction in directions:
        cell = ahead(camera, direction)
        while free(rows, cell):
            seen.add(cell)
            cell = ahead(cell, direction)
    return seen


def cameras(rows):
    empty = set(cells_of(rows, "."))
    choices = [[sight(rows, (r, c), turn) for turn in TURNS[rows[r][c]]] for r, c in cells_of(rows, TURNS)]
    return best_of(min, (len(empty.difference(*sights)) for sights in product(*choices)))


def cameras_replay(rows, solution):
    assert sorted((r, c) for r, c, _ in solution) == cells_of(rows, TURNS), "not each camera once"
    unseen = set(cells_of(rows, "."))
    for r, c, directions in solution:
        assert sorted(directions) in [sorted(turn) for turn in TURNS[rows[r][c]]], "not a turn of that kind of camera"
        unseen -= sight(rows, (r, c), directions)
    return len(unseen)
