"""The rules of the puzzles that are each one file, stated literally. Nothing here uses the product's code.

A board is a list of rows of whole numbers, as the puzzle's first judge writes it; `rows` are level symbols.
"""

from functools import cache
from itertools import combinations, product

SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def cells(board):
    return {(r, c): value for r, row in enumerate(board) for c, value in enumerate(row)}


def around(cell, among, steps=SIDES):
    return [other for down, right in steps if (other := (cell[0] + down, cell[1] + right)) in among]


def groups(among, steps=SIDES):
    """In reading order."""
    left, found = set(among), []
    while left:
        found.append(group := [min(left)])
        left.remove(group[0])
        for cell in group:
            group += (new := around(cell, left, steps))
            left -= set(new)
    return found


def islands(board, diagonals=0):
    return len(groups([cell for cell, value in cells(board).items() if value], SIDES + CORNERS * diagonals))


def tomatoes(board):
    box, days = cells(board), 0
    while 0 in box.values():
        today = [cell for cell in box if box[cell] == 0 and any(box[other] == 1 for other in around(cell, box))]
        if not today:
            return None
        box, days = box | dict.fromkeys(today, 1), days + 1
    return days


def least_sums(board, start):
    tolls = cells(board)
    least, before = {start: tolls[start]}, None
    while least != before:
        before = dict(least)
        for cell, paid in before.items():
            for other in around(cell, tolls):
                least[other] = min(least.get(other, paid + tolls[other]), paid + tolls[other])
    return least


def toll(board, start=(0, 0), finish=None):
    return least_sums(board, start)[finish or (len(board) - 1, len(board[0]) - 1)]


def dust(board, seconds):
    room, height, width = cells(board), len(board), len(board[0])
    upper, lower = (r for (r, _), value in room.items() if value == -1)
    room = {cell: value for cell, value in room.items() if value >= 0}

    def downwind(r, c):
        edge, outwards = (0, -1) if r <= upper else (height - 1, 1)
        if r in (upper, lower) and c < width - 1:
            return r, c + 1
        if c == width - 1 and r != edge:
            return r + outwards, c
        if r == edge and c > 0:
            return r, c - 1
        return (r - outwards, c) if c == 0 else (r, c)

    for _ in range(seconds):
        room = {
            cell: value + sum(room[other] // 5 - value // 5 for other in around(cell, room))
            for cell, value in room.items()
        }
        room = dict.fromkeys(room, 0) | {downwind(*cell): v for cell, v in room.items() if downwind(*cell) in room}
    return sum(room.values())


def highground(board):
    heights = cells(board)
    waters = range(max(heights.values()) + 1)
    return max(len(groups([cell for cell in heights if heights[cell] > water])) for water in waters)


def iceberg(board):
    ice = cells(board)
    if all(ice.values()):
        return None
    year = 0
    while True:
        year += 1
        ice = {cell: max(0, ice[cell] - [ice[other] for other in around(cell, ice)].count(0)) for cell in ice}
        if (pieces := len(groups([cell for cell in ice if ice[cell]]))) != 1:
            return year if pieces else 0


def steps_from(start, among):
    steps, queue = {start: 0}, [start]
    for cell in queue:
        queue += (new := [other for other in around(cell, among) if other not in steps])
        steps |= dict.fromkeys(new, steps[cell] + 1)
    return steps


def where(board, symbol):
    return [cell for cell, value in cells(board).items() if value == symbol]


def lever(rows):
    steps = steps_from(*where(rows, "L"), cells(rows).keys() - where(rows, "#"))
    legs = [steps.get(*where(rows, end)) for end in "SE"]
    return None if None in legs else sum(legs)


def schoolrun(rows):
    dry, school = cells(rows).keys() - where(rows, "#"), (len(rows) - 1, len(rows[0]) - 1)

    @cache
    def walks_from(cell):
        return 1 if cell == school else sum(map(walks_from, around(cell, dry, ((0, 1), (1, 0)))))

    return walks_from((0, 0))


def shop_totals(rows, keep):
    """For each choice."""
    kept = where(rows, "K")
    choices = combinations(where(rows, "C"), keep - len(kept)) if keep >= len(kept) else ()
    paid = ([min(abs(r - y) + abs(c - x) for y, x in (*kept, *more)) for r, c in where(rows, "H")] for more in choices)
    return list(map(sum, paid))


def shops(rows, keep):
    return min(shop_totals(rows, keep), default=None)


def blocks(rows):
    removed = 0
    while True:
        letters, marked = cells(rows), set()
        for r, c in letters:
            square = [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)]
            if letters[r, c] != "." and all(letters.get(cell) == letters[r, c] for cell in square):
                marked |= set(square)
        if not marked:
            return removed
        removed += len(marked)
        columns = (
            "".join(letters[r, c] for r in range(len(rows)) if (r, c) not in marked) for c in range(len(rows[0]))
        )
        rows = list(zip(*(column.replace(".", "").rjust(len(rows), ".") for column in columns), strict=True))


def shark(rows):
    sea = {cell: int(value) if value.isdigit() else 0 for cell, value in cells(rows).items()}
    (at,), size, meals, seconds = where(rows, "S"), 2, 0, 0
    while True:
        steps = steps_from(at, {cell for cell in sea if sea[cell] <= size})
        if not (prey := [(steps[cell], cell) for cell in steps if 0 < sea[cell] < size]):
            return seconds
        took, at = min(prey)
        sea[at], seconds, meals = 0, seconds + took, meals + 1
        if meals == size:
            size, meals = size + 1, 0


def borders(board, low, high):
    people = cells(board)
    day = -1
    while True:
        day += 1
        unions = {cell: {cell} for cell in people}
        for cell in people:
            for other in around(cell, people):
                if low <= abs(people[cell] - people[other]) <= high:
                    unions |= dict.fromkeys(union := unions[cell] | unions[other], union)
        if all(len(union) == 1 for union in unions.values()):
            return day
        people = {cell: sum(people[each] for each in unions[cell]) // len(unions[cell]) for cell in people}


def vacuum(rows, heading):
    floor, (at,), cleaned = cells(rows).keys() - where(rows, "#"), where(rows, "V"), set()
    down, right = dict(zip("UDLR", SIDES, strict=True))[heading]
    while at in floor:
        cleaned.add(at)
        if not around(at, floor - cleaned):
            at = at[0] - down, at[1] - right
            continue
        down, right = -right, down
        if (at[0] + down, at[1] + right) in floor - cleaned:
            at = at[0] + down, at[1] + right
    return len(cleaned)


def snake(rows, turns):
    body, apples, (down, right) = [(0, 0)], where(rows, "A"), (0, 1)
    second = 0
    while True:
        second += 1
        head = body[0][0] + down, body[0][1] + right
        if head in body or head not in cells(rows):
            return second
        body = [head, *(body if head in apples else body[:-1])]
        apples = [cell for cell in apples if cell != head]
        for way in (way for when, way in turns if when == second):
            down, right = (right, -down) if way == "D" else (-right, down)


def runners(board, places, seconds):
    """Each cell is a list of its wall and of who stands there, and turns whole. Gives the steps and the exit."""
    maze, steps = (
        {cell: [wall, *(symbol for at, symbol in places if at == cell)] for cell, wall in cells(board).items()},
        0,
    )

    def exit_cell():
        return next(cell for cell in maze if "E" in maze[cell])

    for _ in range(seconds):
        (y, x), standing = exit_cell(), [cell for cell in maze for each in maze[cell] if each == "R"]
        for r, c in standing:
            nearer = [(a, b) for a, b in around((r, c), maze) if abs(a - y) + abs(b - x) < abs(r - y) + abs(c - x)]
            for to in [cell for cell in nearer if maze[cell][0] == 0][:1]:
                maze[r, c].remove("R")
                maze[to] += ["R"] * (to != (y, x))
                steps += 1
        for side, (top, left) in product(range(1, len(board) + 1), list(maze)):
            square = list(product(range(top, top + side), range(left, left + side)))
            if square[-1] in maze and (y, x) in square and any("R" in maze[cell] for cell in square):
                maze |= {
                    (top + c - left, left + side - 1 - r + top): [max(0, maze[r, c][0] - 1), *maze[r, c][1:]]
                    for r, c in square
                }
                break
    return steps, exit_cell()


def best(level):
    """Of a level, from what it holds alone."""
    name, rows = level.puzzle, level.rows
    words = {"islands": {"L": 1}, "tomatoes": {"R": 1, "#": -1}, "dust": {"P": -1}}.get(name, {})
    board = [[words.get(symbol, level.number((r, c))) for c, symbol in enumerate(row)] for r, row in enumerate(rows)]
    if name == "toll":
        return toll(board, *where(rows, "S"), *where(rows, "F"))
    if name == "vacuum":
        return vacuum(rows, level.heading(*where(rows, "V")))
    if name == "snake":
        return snake(rows, level.entries("turns"))
    if name == "runners":
        places = [(cell, symbol) for symbol in "RE" for cell in where(rows, symbol) for _ in range(level.copies(cell))]
        return runners(board, places, **level.rules)[0]
    return globals()[name](rows if name in ("lever", "schoolrun", "shops", "blocks", "shark") else board, **level.rules)
